#include "kits/bbc/twin_plot.h"

#include <stddef.h>

Patch twin_patch(Geometry geometry)
{
    return (Patch){.x = (geometry.x & 7U) * 16 + geometry.x / 16U,
                   .y = (geometry.y & 3U) * 32 + geometry.y / 8U,
                   .width = geometry.width / 16U + 1,
                   .height = geometry.height / 8U + 1,
                   .mirrored = geometry.width & 1,
                   .upside_down = geometry.height & 1};
}

unsigned twin_sheet_value(const Sheet *sheet, unsigned x, unsigned y)
{
    const unsigned bits = (unsigned)sheet->pixels[y * SHEET_ROW_BYTES + x / 4] << x % 4;
    return (bits >> 6 & 2) | (bits >> 3 & 1);
}

/* A screen byte has its right pixel in the even bits. */
static unsigned right_pixel(unsigned byte)
{
    return (byte & 1) | (byte >> 1 & 2) | (byte >> 2 & 4) | (byte >> 3 & 8);
}

static unsigned as_right_pixel(unsigned colour)
{
    return (colour & 1) | (colour & 2) << 1 | (colour & 4) << 2 | (colour & 8) << 3;
}

unsigned twin_colour(const Sheet *sheet, uint8_t palette, unsigned value)
{
    return value == 0   ? 0
           : value == 3 ? palette / 16U
                        : right_pixel((unsigned)sheet->pairs[palette % 16] >> (value - 1));
}

uint8_t *twin_byte(const Canvas *canvas, unsigned x, unsigned y)
{
    if (!canvas->is_ring)
        return &canvas->bytes[((size_t)y * canvas->width + x) / 2];
    const unsigned column = (canvas->corner.x / PIXEL + x) / 2;
    const unsigned line = canvas->corner.y / LINE + y;
    return &canvas->bytes[(line / 8 * 512 + column * 8 + line % 8) % SCREEN_BYTES];
}

unsigned twin_pixel(const Canvas *canvas, unsigned x, unsigned y)
{
    return right_pixel((unsigned)*twin_byte(canvas, x, y) >> (1 - x % 2));
}

/* A crop of one axis. The halvings keep a place's fraction. Gives how much is cut from the near side. */
static unsigned shrink(unsigned *size, unsigned halvings, unsigned unit)
{
    const unsigned whole = (*size - 1) * unit;
    const unsigned kept = whole >> halvings % 8;
    *size = kept / unit + 1;
    return (whole - kept) / 2 / unit;
}

/* The world goes round, so a thing is where it is nearest. */
static int distance(uint16_t from, uint16_t to, unsigned unit)
{
    const unsigned round = WORLD_TILES * TILE / unit;
    const unsigned ahead = (to / unit + round - from / unit) % round;
    return ahead < round - CELL_LINES ? (int)ahead : (int)ahead - (int)round;
}

void twin_plot(const Canvas *canvas, const Sheet *sheet, Figure figure, bool is_tile)
{
    Patch patch = twin_patch(sheet->sprites[figure.sprite]);
    const unsigned time = figure.shrink;
    const unsigned across = shrink(&patch.width, time + time / 4 + (time / 2 & 1), PIXEL);
    const unsigned down = shrink(&patch.height, time, LINE);
    const int left = distance(canvas->corner.x, figure.place.x, PIXEL) + (int)across;
    const int top = distance(canvas->corner.y, figure.place.y, LINE) + (int)down;
    const bool mirrored = patch.mirrored != ((figure.flips & MIRRORED) != 0);
    const bool upside_down = patch.upside_down != ((figure.flips & UPSIDE_DOWN) != 0);
    unsigned pixels[4];
    for (unsigned value = 0; value < 4; value++)
        pixels[value] = as_right_pixel(twin_colour(sheet, figure.palette, value) &
                                       (is_tile || value == 3 ? 15 : IN_FRONT - 1));
    for (int y = top > 0 ? top : 0; y < top + (int)patch.height && y < (int)canvas->lines; y++) {
        const unsigned row = upside_down ? patch.height - 1 - (unsigned)(y - top) : (unsigned)(y - top);
        for (int x = left > 0 ? left / 2 * 2 : 0; x < left + (int)patch.width && x < (int)canvas->width;
             x += 2) {
            unsigned byte = 0;
            for (int half = 0; half < 2; half++) {
                const unsigned along = (unsigned)(x + half - left);
                const unsigned column = mirrored ? patch.width - 1 - along : along;
                if (along < patch.width)
                    byte |= pixels[twin_sheet_value(sheet, patch.x + across + column, patch.y + down + row)]
                            << (1 - half);
            }
            uint8_t *screen = twin_byte(canvas, (unsigned)x, (unsigned)y);
            if (is_tile && byte >= 0x80)
                *screen = (uint8_t)byte;
            else if (is_tile || (byte ^ *screen) < 0x80)
                *screen ^= (uint8_t)byte;
        }
    }
}
