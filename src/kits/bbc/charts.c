/* Pictures of the whole world, and of the sheet. */
#include "image/rgb_palette.h"
#include "kits/bbc/flight.h"
#include "kits/bbc/twin_input.h"

static Rgba rgba_of(unsigned colour)
{
    const FbColour rgb = rgb_colour(colour % COLOURS);
    return (Rgba){rgb.red, rgb.green, rgb.blue, UINT8_MAX};
}

/* Every object that starts or waits in that row of cells, or reaches into it. */
static GArray *figures_near(const Plan *plan, unsigned row)
{
    const Tables *tables = &plan->tables;
    GArray *figures = g_array_new(FALSE, FALSE, sizeof(Figure));
    for (unsigned i = 0; i < SLOTS + plan->item_count; i++) {
        const Figure figure =
            twin_dressed(tables, i < SLOTS ? plan->first.slots[i].figure
                                           : twin_parked_figure(tables, plan->first.parked[i - SLOTS]));
        g_array_append_val(figures, figure);
    }
    for (unsigned x = 0; x < WORLD_TILES; x++) {
        const Cell cell = twin_cell(tables, (uint8_t)x, (uint8_t)row);
        if (cell.entry == 0)
            continue;
        const Figure figure = twin_dressed(tables, twin_entry_figure(tables, cell));
        g_array_append_val(figures, figure);
    }
    return figures;
}

/* Unless it is raw, each two lines are averaged, which makes a tile square and keeps a dither's tone. */
Picture *pipeline_draw_world(const void *any_plan, bool raw)
{
    enum { WIDTH = WORLD_TILES * CELL_WIDTH, HALF = WIDTH / 2 };
    const Plan *plan = any_plan;
    const unsigned merged = raw ? 1 : 2;
    Picture *picture = picture_new(WIDTH, WORLD_TILES * CELL_LINES / merged);
    g_autofree uint8_t *bytes = g_malloc((size_t)HALF / 2 * CELL_LINES);
    g_autofree uint8_t *colours = g_malloc((size_t)WIDTH * CELL_LINES);
    for (unsigned row = 0; row < WORLD_TILES; row++) {
        g_autoptr(GArray) figures = figures_near(plan, row);
        for (unsigned left = 0; left < WIDTH; left += HALF) {
            const Canvas canvas = {
                bytes, {(uint16_t)(left * PIXEL), (uint16_t)(row * TILE)}, HALF, CELL_LINES, false};
            twin_draw_world(&canvas, &plan->tables, (const Figure *)(void *)figures->data, figures->len);
            twin_show((Raster){colours + left, WIDTH, 1}, &canvas, 0, HALF,
                      pipeline_weather(plan, plan->backdrops[0].sky, plan->backdrops[0].water));
        }
        for (unsigned y = 0; y < CELL_LINES; y += merged) {
            for (unsigned x = 0; x < WIDTH; x++) {
                const Rgba a = rgba_of(colours[y * WIDTH + x]);
                const Rgba b = rgba_of(colours[(y + merged - 1) * WIDTH + x]);
                *picture_at(picture, x, (row * CELL_LINES + y) / merged) =
                    (Rgba){(uint8_t)((a.red + b.red) / 2), (uint8_t)((a.green + b.green) / 2),
                           (uint8_t)((a.blue + b.blue) / 2), UINT8_MAX};
            }
        }
    }
    return picture;
}

enum { ACROSS = 8, DOWN = 4 };

static void paint_sprite(const Picture *picture, const Sheet *sheet, unsigned sprite, uint8_t palette)
{
    const Patch patch = twin_patch(sheet->sprites[sprite]);
    for (unsigned y = patch.y * DOWN; y < (patch.y + patch.height) * DOWN; y++) {
        for (unsigned x = patch.x * ACROSS; x < (patch.x + patch.width) * ACROSS; x++) {
            const unsigned value = twin_sheet_value(sheet, x / ACROSS, y / DOWN);
            *picture_at(picture, x, y) =
                value != 0 ? rgba_of(twin_colour(sheet, palette, value)) : (Rgba){56, 56, 56, 255};
        }
    }
}

static void outline(const Picture *picture, Patch patch, Rgba ink)
{
    const Box box = {patch.x * ACROSS, patch.y * DOWN, patch.width * ACROSS, patch.height * DOWN};
    for (unsigned x = box.x; x < box.x + box.width; x++)
        *picture_at(picture, x, box.y) = *picture_at(picture, x, box.y + box.height - 1) = ink;
    for (unsigned y = box.y; y < box.y + box.height; y++)
        *picture_at(picture, box.x, y) = *picture_at(picture, box.x + box.width - 1, y) = ink;
}

/* Each sprite is in its own colours, on grey, in a box: orange for a tile, and pale for a look. */
Picture *pipeline_draw_sheet(const void *any_plan)
{
    const Tables *tables = &((const Plan *)any_plan)->tables;
    const Sheet *sheet = &tables->sheet;
    Picture *picture = picture_new(SHEET_WIDTH * ACROSS, MAX(sheet->rows, 1) * DOWN);
    for (size_t i = 0; i < (size_t)picture->width * picture->height; i++)
        picture->pixels[i] = (Rgba){24, 24, 40, 255};
    for (unsigned type = PLACEHOLDERS; type < tables->type_count; type++) {
        const TileType *tile = &tables->types[type];
        if (type != EMPTY)
            paint_sprite(picture, sheet, tile->sprite,
                         tile->palette < tables->class_count ? tables->classes[tile->palette].palettes[0]
                                                             : tile->palette);
    }
    for (unsigned look = 0; look < tables->look_count; look++)
        paint_sprite(picture, sheet, look, tables->look_palettes[look]);
    for (unsigned sprite = sheet->sprite_count; sprite-- > 0;)
        outline(picture, twin_patch(sheet->sprites[sprite]),
                sprite < tables->look_count ? (Rgba){200, 200, 255, 255} : (Rgba){255, 140, 0, 255});
    return picture;
}
