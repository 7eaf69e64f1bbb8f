#include "kits/spectrum/design.h"

#include "kits/objects.h"

static unsigned panel_lines(const Extras *extras, unsigned side)
{
    return extras->panels[side].art != NULL ? extras->panels[side].art->height : 0;
}

static bool overlaps_play(const Design *design, Box box)
{
    return box.y < design->top + design->lines && box.y + box.height > design->top;
}

/* A score without a panel has the last row, and leaves the one above it for the marker. */
static bool lay_out(Design *design, GError **error)
{
    const Extras *extras = design->extras;
    const unsigned above = panel_lines(extras, ABOVE);
    const unsigned below = panel_lines(extras, BELOW);
    const unsigned score_y = extras->score.y >= 0      ? (unsigned)extras->score.y
                             : above > 0 && below == 0 ? 0
                                                       : SCREEN_LINES - CELL;
    const bool has_score = extras->score.digits > 0;
    design->top = MAX(above, has_score && score_y == 0 ? CELL : 0);
    const bool score_below = has_score && below == 0 && score_y > design->top + CELL;
    const unsigned foot = score_below && extras->screen.lines == 0 ? score_y - CELL : SCREEN_LINES - below;
    design->lines = extras->screen.lines != 0 ? extras->screen.lines : foot - MIN(foot, design->top);
    if (design->lines == 0 || design->top + design->lines > foot)
        return scene_fail(
            design->scene, MAX(extras->screen.line, extras->panels[BELOW].line), error, FB_UNUSABLE,
            "the screen has 192 lines, which is too few for %u above the play area, %u in it and %u below",
            design->top, MAX(design->lines, CELL), below);
    const unsigned width = extras->score.digits * CELL;
    design->score =
        (Box){extras->score.x >= 0 ? (unsigned)extras->score.x : (SCREEN_WIDTH - width) / 2 / CELL * CELL,
              score_y, width, CELL};
    if (has_score && overlaps_play(design, design->score))
        return scene_fail(
            design->scene, extras->score.line, error, FB_UNUSABLE,
            "the score at y = %u is in the play area, lines %u to %u; move it, or give screen fewer lines",
            score_y, design->top, design->top + design->lines - 1);
    return true;
}

static bool check_places(const Design *design, GError **error)
{
    const Scene *scene = design->scene;
    for (unsigned i = 0; i < design->scene->areas->len; i++) {
        const GameArea *area = scene_area(design->scene, i);
        if (overlaps_play(design, area->box))
            return scene_fail(
                scene, area->line, error, FB_UNUSABLE,
                "the area %s reaches into the play area, lines %u to %u; move it, or give screen "
                "fewer lines",
                area->name, design->top, design->top + design->lines - 1);
    }
    for (unsigned i = 0; i < scene->objects->len; i++)
        if (!kit_check_object(scene, i, MOST_OBJECTS, SCREEN_LINES, "screen", error))
            return false;
    return true;
}

static bool gather_sprite(const Design *design, const Sprite *sprite, Pair *pair, GError **error)
{
    const PairRule rule = {ART_CLEAR, false,
                           design->scrolls
                               ? "a whole sprite can have only two"
                               : "without a backdrop a whole sprite can have only one besides the "
                                 "background's"};
    *pair = design->scrolls ? (Pair){0} : (Pair){{design->background}, 1};
    return pair_gather(pair, sprite->art, (Box){0, 0, sprite->art->width, sprite->art->height}, rule, error);
}

/* Whether a sprite of one colour looks better on a line as its ink than as its paper. If the colour is
 * neither, it must not vanish into the one that covers most of the line. */
static bool suits_ink(const Level *level, unsigned line, uint8_t colour)
{
    const Inks inks = level->shown[line / CELL];
    if ((colour & WHITE) == (inks.ink & WHITE) || (colour & WHITE) == (inks.paper & WHITE))
        return colour != inks.paper && (colour & WHITE) == (inks.ink & WHITE);
    unsigned inked = 0;
    for (unsigned x = 0; x < TILE_WIDTH; x++)
        inked += level->rows[level->sources[line].row][x / CELL] >> x % CELL & 1;
    return inked <= TILE_WIDTH * (is_light(colour) ? 5 : 3) / 8;
}

static bool mostly_suits_ink(const Design *design, uint8_t colour)
{
    unsigned lines = 0;
    for (const Level *level = design->levels; level < design->levels + design->level_count; level++)
        for (unsigned line = design->top; line < design->top + design->lines; line++)
            lines += suits_ink(level, line, colour);
    return 2 * lines >= design->level_count * design->lines;
}

/* Over a backdrop a sprite takes each row's colours, the lighter for its lighter. */
static int sprite_ink(const Design *design, Pair pair)
{
    if (!design->scrolls)
        return pair.count == 2 ? pair.colours[1] : NO_COLOUR;
    if (pair.count == 2)
        return inks_of(pair.colours[0], pair.colours[1]).ink;
    return pair.count == 1 && mostly_suits_ink(design, pair.colours[0]) ? pair.colours[0] : NO_COLOUR;
}

static void add_looks(Design *design, const Sprite *sprite, Pair pair)
{
    const unsigned first = design->look_count;
    const int ink = sprite_ink(design, pair);
    const Inks plain = design->levels[0].shown[design->top / CELL];
    const Inks inks =
        ink == NO_COLOUR ? plain : (Inks){design->background, ink_over(design->background, (uint8_t)ink)};
    design->paints |= !design->scrolls && inks.ink != plain.ink;
    for (unsigned frame = 0; frame < sprite->frames; frame++)
        design->looks[design->look_count++] =
            (Look){sprite, frame, first + (frame + 1) % sprite->frames, pair, ink, inks};
}

static bool make_levels_and_looks(Design *design, GError **error)
{
    const Scene *scene = design->scene;
    Pair pairs[MOST_LOOKS];
    Pair leading = {0}; /* the colours of the first sprite that has any but the background's */
    for (unsigned i = 0; i < scene->sprites->len; i++) {
        if (!gather_sprite(design, scene_sprite(scene, i), &pairs[i], error))
            return false;
        if (leading.count == 0 && (pairs[i].count == 2 || pairs[i].colours[0] != design->background))
            leading = pairs[i];
    }
    design->level_count = MAX(design->extras->backdrop_count, 1);
    for (unsigned i = 0; i < design->level_count; i++) {
        design->levels[i].backdrop = &design->extras->backdrops[i];
        if (!level_make(design, &design->levels[i], leading, error))
            return false;
    }
    for (unsigned i = 0; i < scene->sprites->len; i++)
        add_looks(design, scene_sprite(scene, i), pairs[i]);
    return true;
}

Design *scroller_design(const Scene *scene, GError **error)
{
    g_autofree Design *design = g_new0(Design, 1);
    const Extras *extras = scene->extras;
    design->scene = scene;
    design->extras = extras;
    design->background = (uint8_t)extras->screen.background;
    for (unsigned band = 0; band < BANDS; band++) {
        for (unsigned i = 0; i < extras->backdrop_count; i++)
            design->has_band[band] |= extras->backdrops[i].bands[band].tile != NULL;
        design->scrolls |= design->has_band[band];
    }
    return lay_out(design, error) && check_places(design, error) && make_levels_and_looks(design, error) &&
                   still_make(design, error)
               ? g_steal_pointer(&design)
               : NULL;
}
