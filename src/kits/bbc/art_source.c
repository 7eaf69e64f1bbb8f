#include "kits/bbc/emit.h"
#include "kits/font.h"
#include "kits/source.h"

enum { BYTES_TO_A_LINE = 16 };

static void write_sprites(const Plan *plan, GString *text)
{
    const Tables *tables = &plan->tables;
    const Sheet *sheet = &tables->sheet;
    uint8_t quads[MOST_LOOKS];
    for (unsigned look = 0; look < tables->look_count; look++)
        quads[look] = (uint8_t)((pipeline_plot_cycles(plan, look) + QUAD_CYCLES - 1) / QUAD_CYCLES);
    g_string_append(text, "\n; For each sprite; the looks come first.\n");
    acme_column(text, "fb_widths", &sheet->sprites->width, sizeof(Geometry), sheet->sprite_count);
    acme_column(text, "fb_heights", &sheet->sprites->height, sizeof(Geometry), sheet->sprite_count);
    acme_column(text, "fb_sheet_xs", &sheet->sprites->x, sizeof(Geometry), sheet->sprite_count);
    acme_column(text, "fb_sheet_ys", &sheet->sprites->y, sizeof(Geometry), sheet->sprite_count);
    g_string_append(text, "\n; For each look. The last is the most that it takes to plot.\n");
    acme_column(text, "fb_look_palettes", tables->look_palettes, 1, tables->look_count);
    acme_column(text, "fb_look_next", tables->next_looks, 1, tables->look_count);
    acme_column(text, "fb_look_quads", quads, 1, tables->look_count);
    g_string_append_c(text, '\n');
    acme_column(text, "fb_pairs", sheet->pairs, 1, PAIRS);
}

static void write_tiles(const Tables *tables, GString *text)
{
    const TileType *types = &tables->types[PLACEHOLDERS];
    const unsigned count = tables->type_count - PLACEHOLDERS;
    g_string_append(text, "\n; For each type of tile, from FB_FIRST_TYPE.\n");
    acme_column(text, "fb_tile_sprites", &types->sprite, sizeof *types, count);
    acme_column(text, "fb_tile_offsets", &types->offset, sizeof *types, count);
    acme_column(text, "fb_tile_palettes", &types->palette, sizeof *types, count);
    acme_column(text, "fb_tile_outlines", &types->outline, sizeof *types, count);
    acme_column(text, "fb_outlines", tables->outlines, 1, tables->outline_count * sizeof *tables->outlines);
}

/* A short list of palettes is repeated, so that the engine need not divide. */
static void write_classes(const Tables *tables, GString *text)
{
    static const uint8_t RULES[] = {[BY_FLIP] = 0, [BY_HASH] = 0xFF, [BY_LEAVES] = 0x80};
    uint8_t rows[MOST_CLASSES][2];
    uint8_t palettes[MOST_CLASSES * MOST_STRATA];
    unsigned used = 0;
    for (unsigned i = 0; i < tables->class_count; i++) {
        const PaletteClass *palette_class = &tables->classes[i];
        const ClassRule rule = palette_class->rule;
        const unsigned choices = class_choices(rule, palette_class->height);
        rows[i][0] = rule == BY_STRATA ? (uint8_t)g_bit_nth_lsf(palette_class->height, -1) : RULES[rule];
        rows[i][1] = (uint8_t)used;
        for (unsigned choice = 0; choice < choices; choice++)
            palettes[used++] = palette_class->palettes[choice % palette_class->count];
    }
    g_string_append(
        text, "\n; A class's rule is 0 by flip, $FF by hash, $80 for leaves, or else how far to shift y.\n");
    acme_column(text, "fb_class_rules", &rows[0][0], 2, tables->class_count);
    acme_column(text, "fb_class_starts", &rows[0][1], 2, tables->class_count);
    acme_column(text, "fb_class_palettes", palettes, 1, used);
}

void pipeline_write_art(const Plan *plan, GString *text)
{
    const Sheet *sheet = &plan->tables.sheet;
    g_string_append(text, "\nfb_art_tables\n");
    write_sprites(plan, text);
    write_tiles(&plan->tables, text);
    write_classes(&plan->tables, text);
    g_string_append(text, "fb_art_tables_end\n\n        !align 255, 0, 0\nfb_sheet\n");
    source_bytes(text, "!byte", sheet->pixels, (size_t)sheet->rows * SHEET_ROW_BYTES, BYTES_TO_A_LINE);
    g_string_append(text, "fb_sheet_end\n");
}

/* The panel's colours are those in front, so the water does not change its black. */
static uint8_t screen_byte(unsigned left, unsigned right)
{
    unsigned byte = 0xC0;
    for (unsigned bit = 0; bit < 3; bit++)
        byte |= ((left >> bit & 1) << 1 | (right >> bit & 1)) << 2 * bit;
    return (uint8_t)byte;
}

static unsigned panel_colour(const Extras *extras, unsigned x, unsigned y)
{
    const bool in_score = x - extras->score.x < 4 * extras->score.digits && y - 1 < BLOCK_DIGIT_HEIGHT;
    const unsigned colour = extras->panel.art != NULL && !in_score ? art_at(extras->panel.art, x, y) : BLACK;
    return colour == ART_CLEAR ? BLACK : colour;
}

void pipeline_write_panel(const Plan *plan, GString *text)
{
    const Extras *extras = plan->extras;
    uint8_t bytes[SCREEN_WIDTH / 2 * PANEL_LINES];
    for (unsigned i = 0; i < sizeof bytes; i++)
        bytes[i] =
            screen_byte(panel_colour(extras, i / 8 * 2, i % 8), panel_colour(extras, i / 8 * 2 + 1, i % 8));
    g_string_append_c(text, '\n');
    acme_column(text, "fb_panel", bytes, 1, sizeof bytes);
    if (extras->score.digits == 0)
        return;
    const unsigned ink = extras->score.colour;
    for (unsigned i = 0; i < 10 * BLOCK_DIGIT_HEIGHT; i++) {
        const unsigned digit = i / BLOCK_DIGIT_HEIGHT;
        const unsigned y = i % BLOCK_DIGIT_HEIGHT;
        bytes[i] = screen_byte(ink * block_digit_lit(digit, 0, y), ink * block_digit_lit(digit, 1, y)) &
                   (block_digit_lit(digit, 2, y) ? 0xFF : 0x7F);
    }
    g_string_append_printf(text, "\nFB_SCORE_LEFT_PIXEL = $%02X\n!macro fb_digits {\n",
                           screen_byte(ink, BLACK));
    acme_column(text, "fb_digits", bytes, 1, (size_t)10 * BLOCK_DIGIT_HEIGHT);
    g_string_append(text, "}\n");
}
