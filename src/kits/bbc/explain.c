/* One cell's way through the pipeline's five steps. */
#include "kits/bbc/flight.h"
#include "kits/bbc/plan.h"

static void add_tile(GString *text, const Plan *plan, uint8_t tile)
{
    const unsigned type = tile & TYPE_BITS;
    const TileCall *call = &plan->extras->tiles[type];
    g_string_append_printf(text, "&%02X, ", tile);
    if (type == EMPTY)
        g_string_append(text, "empty");
    else
        g_string_append_printf(text, "%s %u", type < PLACEHOLDERS ? "placeholder" : "type", type);
    if (call->line != 0)
        g_string_append_printf(text, " (%s%sline %u)", call->name != NULL ? call->name : "",
                               call->name != NULL ? ", " : "", call->line);
    g_string_append_printf(text, "%s%s", tile & MIRRORED ? ", mirrored" : "",
                           tile & UPSIDE_DOWN ? ", upside down" : "");
}

static void add_placeholder(GString *text, const Plan *plan, const Cell *cell)
{
    g_string_append(text, "\n2. placeholder  ");
    if ((cell->found & TYPE_BITS) >= PLACEHOLDERS) {
        g_string_append(text, "it is none");
        return;
    }
    if (cell->entry == 0) {
        g_string_append_printf(text, "its list has nothing in column %u, so it is the default, ", cell->x);
    } else {
        const Entry *entry = &plan->tables.entries[cell->entry - 1];
        const Sprite *sprite = scene_sprite(plan->scene, entry->kind);
        g_string_append_printf(
            text, "entry %u, for column %u, has a %s of %s (line %u) with %s %d, and gives ", cell->entry,
            cell->x, entry->is_nest ? "nest" : "fixture", sprite->name != NULL ? sprite->name : "a sprite",
            sprite->line, entry->is_nest ? "count" : "state", entry->data & ~NOT_LIVE);
    }
    add_tile(text, plan, cell->real);
}

static void add_palette(GString *text, const Plan *plan, const Cell *cell)
{
    static const char *const RULES[] = {"strata", "flip", "hash", "leaves"};
    const unsigned number = plan->tables.types[cell->real & TYPE_BITS].palette;
    g_string_append(text, "\n3. palette      ");
    if (cell->real != EMPTY && number < plan->tables.class_count)
        g_string_append_printf(text, "the class of line %u, by %s, ", plan->extras->classes[number].line,
                               RULES[plan->tables.classes[number].rule]);
    if (cell->tile == EMPTY) {
        g_string_append(text, cell->real == EMPTY ? "none" : "takes the tile away");
        return;
    }
    if (number < plan->tables.class_count)
        g_string_append_printf(text, "%stakes its list %u: ",
                               cell->tile != cell->real ? "turns the tile over and " : "", cell->choice + 1);
    g_string_append_printf(text, "&%02X, so values 1 to 3 are", cell->palette);
    for (unsigned value = 1; value <= 3; value++) {
        const unsigned colour = twin_colour(&plan->tables.sheet, cell->palette, value);
        g_string_append_printf(text, "%s %s (%u)", value > 1 ? "," : "", COLOUR_NAMES[colour % COLOURS],
                               colour);
    }
}

static void add_plot(GString *text, const Plan *plan, const Cell *cell)
{
    const Figure figure = twin_tile_figure(&plan->tables, *cell);
    const Patch patch = twin_patch(plan->tables.sheet.sprites[figure.sprite]);
    g_string_append_printf(
        text, "\n4. sprite       %u: %u x %u at (%u, %u) in the sheet%s%s; it goes at (%d, %d) in the cell",
        figure.sprite, patch.width, patch.height, patch.x, patch.y, patch.mirrored ? ", stored mirrored" : "",
        patch.upside_down ? ", stored upside down" : "", figure.place.x % TILE / PIXEL,
        figure.place.y % TILE / LINE);
    g_autofree uint8_t *screen = g_malloc0(SCREEN_BYTES);
    const Canvas canvas = {
        screen, {(uint16_t)(cell->x * TILE), (uint16_t)(cell->y * TILE)}, CELL_WIDTH, CELL_LINES, true};
    twin_plot(&canvas, &plan->tables.sheet, figure, true);
    g_string_append(text, "\n5. screen       each line's address, bytes and colours; a capital is in front");
    for (unsigned y = 0; y < CELL_LINES; y++) {
        g_string_append_printf(text, "\n   &%04X ",
                               SCREEN_AT + (unsigned)(twin_byte(&canvas, 0, y) - screen));
        for (unsigned x = 0; x < CELL_WIDTH; x += 2)
            g_string_append_printf(text, " %02X", *twin_byte(&canvas, x, y));
        g_string_append(text, "  ");
        for (unsigned x = 0; x < CELL_WIDTH; x++)
            g_string_append_c(text, ".rgybmcwKRGYBMCW"[twin_pixel(&canvas, x, y)]);
    }
}

char *pipeline_explain(const void *any_plan, uint8_t x, uint8_t y)
{
    const Plan *plan = any_plan;
    const Cell cell = twin_cell(&plan->tables, x, y);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "the cell at (%u, %u)\n1. tile         %s ", x, y,
                    cell.is_mapped                      ? "the overlay gives"
                    : plan->tables.caves.rock_count > 0 ? "the caves give"
                                                        : "nothing is there, so it is");
    add_tile(text, plan, cell.found);
    add_placeholder(text, plan, &cell);
    add_palette(text, plan, &cell);
    if (cell.tile != EMPTY)
        add_plot(text, plan, &cell);
    else
        g_string_append(text, "\n4. sprite       none\n5. screen       the cell is cleared");
    return g_string_free(text, FALSE);
}
