/* What can be judged of a plan only through its twin. */
#include "kits/bbc/plan.h"

/* `front` is added to each colour that shows. */
static bool shows_art(const Plan *plan, Figure figure, bool is_tile, const Art *art, Box box, unsigned front)
{
    uint8_t bytes[CELL_WIDTH / 2 * CELL_LINES] = {0};
    const Canvas canvas = {bytes, {0, 0}, CELL_WIDTH, CELL_LINES, false};
    twin_plot(&canvas, &plan->tables.sheet, figure, is_tile);
    for (unsigned y = 0; y < CELL_LINES; y++) {
        for (unsigned x = 0; x < CELL_WIDTH; x++) {
            const uint8_t colour = x < box.width && y < box.height ? art_at(art, box.x + x, y) : ART_CLEAR;
            if (twin_pixel(&canvas, x, y) != (colour == ART_CLEAR ? 0 : colour + front))
                return false;
        }
    }
    return true;
}

static bool check_dwellers(const Plan *plan, GError **error)
{
    const GArray *dwellers = plan->extras->dwellers;
    for (unsigned i = 0; i < dwellers->len; i++) {
        const Dweller *dweller = &g_array_index(dwellers, Dweller, i);
        bool is_there = dweller->placeholder == NO_PLACEHOLDER;
        for (unsigned y = 1; y < WORLD_TILES && !is_there; y++)
            is_there = (twin_cell(&plan->tables, (uint8_t)(dweller->place.x / TILE), (uint8_t)y).found &
                        TYPE_BITS) == dweller->placeholder;
        if (!is_there)
            return scene_fail(plan->scene, dweller->line, error, FB_UNUSABLE,
                              "that placeholder is nowhere in column %d", dweller->place.x / TILE);
    }
    return true;
}

/* The twin works from the sheet, so this holds the sheet against the art. */
static bool check_packing(const Plan *plan, GError **error)
{
    const Tables *tables = &plan->tables;
    unsigned wrong = 0;
    for (unsigned kind = 0, look = 0; kind < tables->kind_count; kind++) {
        const Sprite *sprite = scene_sprite(plan->scene, kind);
        for (unsigned frame = 0; frame < sprite->frames; frame++, look++)
            if (!shows_art(plan, (Figure){.sprite = (uint8_t)look, tables->look_palettes[look]}, false,
                           sprite->art, (Box){frame * sprite->width, 0, sprite->width, sprite->art->height},
                           0))
                wrong = sprite->line;
    }
    for (unsigned type = PLACEHOLDERS; type < tables->type_count; type++) {
        const TileCall *tile = &plan->extras->tiles[type];
        if (type == EMPTY)
            continue;
        const Cell cell = {.tile = (uint8_t)type,
                           .palette = tile->palette_class != NO_CLASS
                                          ? tables->classes[tile->palette_class].palettes[0]
                                          : tables->types[type].palette};
        if (!shows_art(plan, twin_tile_figure(tables, cell), true, tile->art,
                       (Box){0, 0, CELL_WIDTH, CELL_LINES}, tile->is_behind ? 0 : IN_FRONT))
            wrong = tile->line;
    }
    return wrong == 0 || scene_fail(plan->scene, wrong, error, FB_FALLS_SHORT,
                                    "the sheet does not give this art back; the fault is Flyback's");
}

bool pipeline_audit(const Plan *plan, GError **error)
{
    return check_dwellers(plan, error) && check_packing(plan, error);
}
