/* A palette byte names one colour, and one of sixteen pairs for the other two. */
#include "kits/bbc/piece.h"

enum { ANY = 0xFF };

static uint8_t spread(unsigned colour)
{
    uint8_t bits = 0;
    for (unsigned bit = 0; bit < 4; bit++)
        bits |= (uint8_t)((colour >> bit & 1) << 2 * bit);
    return bits;
}

Values pipeline_values(const Piece *piece, unsigned order)
{
    static const uint8_t VALUES[ORDERS][MOST_INKS] = {{3, 1, 2}, {3, 2, 1}, {1, 3, 2},
                                                      {2, 3, 1}, {1, 2, 3}, {2, 1, 3}};
    Values values = {{0}};
    for (unsigned i = 0; i < piece->ink_count; i++)
        values.of[piece->inks[i]] = VALUES[order][i];
    return values;
}

/* `colours` is by value. The plotter takes the priority off an object's pair, so it can share a tile's. */
static int palette_for(Sheet *sheet, Layer layer, const uint8_t colours[4], bool may_add)
{
    const unsigned front = layer == LAYER_FRONT ? IN_FRONT : 0;
    const uint8_t bits = spread(layer == LAYER_OBJECT ? COLOURS - 1 : 15);
    uint8_t pair = 0;
    uint8_t mask = 0;
    for (unsigned value = 1; value <= 2; value++) {
        const unsigned colour = colours[value] != ANY ? colours[value] : WHITE;
        pair |= (uint8_t)(spread(colour | (layer != LAYER_BEHIND ? IN_FRONT : 0)) << (value - 1));
        mask |= (uint8_t)(colours[value] != ANY ? bits << (value - 1) : 0);
    }
    unsigned index = 0;
    while (mask != 0 && index < sheet->pair_count && ((sheet->pairs[index] ^ pair) & mask) != 0)
        index++;
    if (mask != 0 && index == sheet->pair_count) {
        if (!may_add || index == PAIRS)
            return -1;
        sheet->pairs[sheet->pair_count++] = pair;
    }
    return (int)(((colours[3] != ANY ? colours[3] : WHITE) | front) << 4 | index);
}

int pipeline_palette(Sheet *sheet, const Piece *piece, Values values, bool may_add)
{
    uint8_t colours[4] = {ANY, ANY, ANY, ANY};
    for (unsigned i = 0; i < piece->ink_count; i++)
        colours[values.of[piece->inks[i]]] = piece->inks[i];
    return palette_for(sheet, piece->layer, colours, may_add);
}

static char *name_inks(const uint8_t *inks, unsigned count)
{
    GString *text = g_string_new(NULL);
    for (unsigned i = 0; i < count; i++)
        g_string_append_printf(text, "%s%s",
                               i == 0          ? ""
                               : i + 1 < count ? ", "
                                               : " and ",
                               COLOUR_NAMES[inks[i]]);
    return g_string_free(text, FALSE);
}

static bool refuse_ink(const Scene *scene, const Piece *piece, uint8_t ink, const char *why, GError **error)
{
    unsigned at = 0;
    while (piece_ink(piece, at % piece->box.width, at / piece->box.width) != ink)
        at++;
    g_autofree char *fault = g_strdup_printf("is %s, %s", COLOUR_NAMES[ink], why);
    art_refuse_pixel(piece->art, piece->box.x + at % piece->box.width, piece->box.y + at / piece->box.width,
                     fault, error);
    g_prefix_error(error, "%s:%u: ", scene->path, piece->line);
    return false;
}

static bool find_inks(const Scene *scene, Piece *piece, GError **error)
{
    const ClassCall *palette_class = piece->palette_class != NO_CLASS
                                         ? &((const Extras *)scene->extras)->classes[piece->palette_class]
                                         : NULL;
    if (palette_class != NULL)
        memcpy(piece->inks, palette_class->colours[0], piece->ink_count = palette_class->inks);
    for (unsigned at = 0; at < piece->box.width * piece->box.height; at++) {
        const uint8_t ink = piece_ink(piece, at % piece->box.width, at / piece->box.width);
        if (ink == ART_CLEAR || memchr(piece->inks, ink, piece->ink_count) != NULL)
            continue;
        if (palette_class == NULL && piece->ink_count < MOST_INKS) {
            piece->inks[piece->ink_count++] = ink;
            continue;
        }
        g_autofree char *inks = name_inks(piece->inks, piece->ink_count);
        g_autofree char *why =
            palette_class != NULL
                ? g_strdup_printf("and the art of the class on line %u is %s", palette_class->line, inks)
                : g_strdup_printf("a fourth colour after %s; a %s has three", inks,
                                  piece->layer == LAYER_OBJECT ? "frame" : "tile");
        return refuse_ink(scene, piece, ink, why, error);
    }
    return true;
}

/* Gives how many of its lists find a pair. */
static unsigned add_class(Sheet *sheet, const ClassCall *call, Values values, PaletteClass *palette_class)
{
    *palette_class = (PaletteClass){call->rule, call->height, call->count, {0}};
    for (unsigned i = 0; i < call->count; i++) {
        uint8_t colours[4] = {ANY, ANY, ANY, ANY};
        for (unsigned ink = 0; ink < call->inks; ink++)
            colours[values.of[call->colours[0][ink]]] = call->colours[i][ink];
        const int palette = palette_for(sheet, call->is_behind ? LAYER_BEHIND : LAYER_FRONT, colours, true);
        if (palette < 0)
            return i;
        palette_class->palettes[i] = (uint8_t)palette;
    }
    return call->count;
}

/* All the tiles of a class give their colours the same values: those that take the fewest new pairs. */
static bool settle_class(const Scene *scene, unsigned number, Tables *tables, Values *values, GError **error)
{
    const ClassCall *call = &((const Extras *)scene->extras)->classes[number];
    Piece model = {.ink_count = call->inks};
    memcpy(model.inks, call->colours[0], MOST_INKS);
    Sheet *sheet = &tables->sheet;
    const unsigned before = sheet->pair_count;
    unsigned fewest = PAIRS + 1;
    *values = pipeline_values(&model, 0);
    for (unsigned order = 0; order < ORDERS; order++, sheet->pair_count = before) {
        if (add_class(sheet, call, pipeline_values(&model, order), &tables->classes[number]) == call->count &&
            sheet->pair_count < fewest) {
            fewest = sheet->pair_count;
            *values = pipeline_values(&model, order);
        }
    }
    const unsigned fitted = add_class(sheet, call, *values, &tables->classes[number]);
    if (fitted == call->count)
        return true;
    g_autofree char *inks = name_inks(call->colours[fitted], call->inks);
    return scene_fail(scene, call->line, error, FB_FALLS_SHORT,
                      "list %u of this class (%s) needs a pair of colours beyond the table's %d", fitted + 1,
                      inks, PAIRS);
}

static bool is_served(Sheet *sheet, const Piece *piece)
{
    for (unsigned order = 0; order < ORDERS; order++)
        if (piece->palette_class != NO_CLASS ||
            pipeline_palette(sheet, piece, pipeline_values(piece, order), false) >= 0)
            return true;
    return false;
}

static unsigned count_unserved(Sheet *sheet, const Piece *pieces, unsigned count)
{
    unsigned unserved = 0;
    for (unsigned i = 0; i < count; i++)
        unserved += !is_served(sheet, &pieces[i]);
    return unserved;
}

/* Adds the pair that serves most, until all are served. Of any three colours, two lie in the same half of the
 * eight; so with `in_halves`, twelve pairs serve all that is in front, and every object. */
static bool cover(Sheet *sheet, const Piece *pieces, unsigned count, bool in_halves)
{
    for (unsigned unserved = count_unserved(sheet, pieces, count); unserved > 0;) {
        if (sheet->pair_count == PAIRS)
            return false;
        uint8_t *pair = &sheet->pairs[sheet->pair_count++];
        uint8_t best = 0;
        for (unsigned first = 16; first-- > 0;) {
            for (unsigned second = first & (in_halves ? 12 : 8); second < first; second++) {
                *pair = (uint8_t)(spread(first) | spread(second) << 1);
                const unsigned left = count_unserved(sheet, pieces, count);
                best = left < unserved ? *pair : best;
                unserved = MIN(unserved, left);
            }
        }
        *pair = best;
    }
    return true;
}

bool pipeline_choose_pairs(const Scene *scene, Piece *pieces, unsigned count, Tables *tables, GError **error)
{
    Sheet *sheet = &tables->sheet;
    Values values[MOST_CLASSES];
    tables->class_count = ((const Extras *)scene->extras)->class_count;
    for (unsigned i = 0; i < tables->class_count; i++)
        if (!settle_class(scene, i, tables, &values[i], error))
            return false;
    for (Piece *piece = pieces; piece < pieces + count; piece++) {
        if (!find_inks(scene, piece, error))
            return false;
        if (piece->palette_class != NO_CLASS)
            piece->values = values[piece->palette_class];
    }
    const unsigned of_classes = sheet->pair_count;
    if (cover(sheet, pieces, count, false))
        return true;
    sheet->pair_count = of_classes;
    if (cover(sheet, pieces, count, true))
        return true;
    const Piece *piece = pieces;
    while (is_served(sheet, piece))
        piece++;
    g_autofree char *others = name_inks(piece->inks, piece->ink_count - 1);
    g_autofree char *why =
        g_strdup_printf("which with %s needs a pair of colours beyond the table's %d; the classes take %u",
                        others, PAIRS, of_classes);
    refuse_ink(scene, piece, piece->inks[piece->ink_count - 1], why, error);
    if (error != NULL)
        (*error)->code = FB_FALLS_SHORT;
    return false;
}
