#include "map/pictures.h"

#include <math.h>

#include "map/canvas.h"

enum {
    MARGIN = 16,
    ADDRESS_WIDTH = 6 * LETTER_WIDTH,
    NAME_LETTERS = 34,
    FIGURES = 24,
    BOX_WIDTH = (NAME_LETTERS + FIGURES + 2) * LETTER_WIDTH,
    COLUMN_WIDTH = ADDRESS_WIDTH + BOX_WIDTH + MARGIN,
    LEAST_HEIGHT = LETTER_HEIGHT + 4,
    TOP = MARGIN + 2 * LETTER_HEIGHT
};

static const Rgba INK = {0xF2, 0xF2, 0xF2, 0xFF}, SPARE = {0xFF, 0xD7, 0x5E, 0xFF};

static Rgba colour_of(RegionKind kind)
{
    static const Rgba COLOURS[] = {
        [REGION_ROM] = {0x3A, 0x3F, 0x4A, 0xFF},     [REGION_HARDWARE] = {0x30, 0x34, 0x3D, 0xFF},
        [REGION_SYSTEM] = {0x55, 0x4A, 0x70, 0xFF},  [REGION_SCREEN] = {0x1F, 0x66, 0x72, 0xFF},
        [REGION_STACK] = {0x8A, 0x3C, 0x55, 0xFF},   [REGION_CODE] = {0x27, 0x54, 0x9E, 0xFF},
        [REGION_OVERLAY] = {0x35, 0x48, 0x78, 0xFF}, [REGION_WORKSPACE] = {0x2B, 0x6B, 0x3F, 0xFF},
        [REGION_HEAP] = {0x4F, 0x6B, 0x24, 0xFF},    [REGION_UNKNOWN] = {0x5E, 0x4B, 0x34, 0xFF},
        [REGION_UNUSED] = {0x21, 0x22, 0x24, 0xFF},  [REGION_FREE] = {0x21, 0x22, 0x24, 0xFF}};
    return COLOURS[kind];
}

/* By the root of its size, so that a byte has room for its name and a ROM does not fill the picture. */
static unsigned height_of(const Region *region)
{
    return LEAST_HEIGHT + (unsigned)(sqrt(region->bytes) * (region->group == GROUP_ROM ? 0.1 : 0.6));
}

static void draw_region(Picture *picture, const Region *region, unsigned left, unsigned top)
{
    const unsigned height = height_of(region);
    const unsigned box = left + ADDRESS_WIDTH;
    const unsigned middle = top + (height - LETTER_HEIGHT) / 2;
    canvas_fill(picture, box, top, BOX_WIDTH, height - 1, colour_of(region->kind));
    canvas_fill(picture, box, top, region->unused > 0 ? 4 : 0, height - 1, SPARE);
    canvas_write(picture, left, top + height - LETTER_HEIGHT - 1, CANVAS_FAINT, 5, "$%04X", region->start);
    canvas_write(picture, box + LETTER_WIDTH, middle, INK, NAME_LETTERS, "%s", region->name);
    canvas_write(picture, box + (NAME_LETTERS + FIGURES - 5) * LETTER_WIDTH, middle, INK, 6, "%6u",
                 region->bytes);
    if (region->unused > 0 && region->unused < region->bytes)
        canvas_write(picture, box + (NAME_LETTERS + 4) * LETTER_WIDTH, middle, SPARE, 12, "%5u unused",
                     region->unused);
}

/* Without a picture, it only measures. The main layer has the first column, and the others share the rest. */
static void lay_out(Picture *picture, const Map *map, unsigned *width, unsigned *height)
{
    unsigned left = MARGIN;
    unsigned top = MARGIN;
    for (unsigned first = 0, end = 0; first < map->regions->len; first = end) {
        const Layer *layer = map_region(map, first)->layer;
        unsigned needed = TOP - MARGIN;
        for (; end < map->regions->len && map_region(map, end)->layer == layer; end++)
            needed += height_of(map_region(map, end));
        if (layer->number == 1 || (layer->number > 1 && top + needed > *height)) {
            left += COLUMN_WIDTH;
            top = MARGIN;
        }
        g_autofree char *title =
            layer->number > 0
                ? layer_title(layer)
                : g_strdup_printf("%s: %u bytes to be had", map->contents->machine->title, map->free);
        if (picture != NULL)
            canvas_write(picture, left + ADDRESS_WIDTH, top + 4, INK, NAME_LETTERS + FIGURES, "%s", title);
        top += TOP - MARGIN;
        for (unsigned i = end; i-- > first; top += height_of(map_region(map, i)))
            if (picture != NULL)
                draw_region(picture, map_region(map, i), left, top);
        top += MARGIN;
        *height = MAX(*height, top);
    }
    *width = left + COLUMN_WIDTH;
}

Picture *map_diagram(const Map *map)
{
    unsigned width = 0;
    unsigned height = 0;
    lay_out(NULL, map, &width, &height);
    Picture *picture = picture_new(MIN(width, MAX_PICTURE_SIDE), MIN(height, MAX_PICTURE_SIDE));
    canvas_fill(picture, 0, 0, width, height, CANVAS_PAPER);
    height = 0;
    lay_out(picture, map, &width, &height);
    return picture;
}
