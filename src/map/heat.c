#include "map/pictures.h"

#include <math.h>

#include "map/canvas.h"

enum {
    PAGE = 256,
    DOT = 3,
    MARGIN = 16,
    LEFT = MARGIN + 6 * LETTER_WIDTH,
    TOP = MARGIN + 2 * LETTER_HEIGHT,
    SIDE = PAGE * DOT,
    RULED_PAGES = 16,
    DIMMEST = 110
};

static uint8_t brightness(uint32_t count, uint32_t greatest)
{
    return count == 0 ? 0 : (uint8_t)(DIMMEST + (UINT8_MAX - DIMMEST) * log(count) / log(MAX(greatest, 2)));
}

Picture *map_heat(const Map *map)
{
    static const Rgba LISTED = {0x34, 0x36, 0x3C, 0xFF};
    static const struct {
        const char *name;
        Rgba colour;
    } KEY[] = {{"executed", {0, 0xE0, 0, 0xFF}},
               {"read", {0x40, 0x60, 0xFF, 0xFF}},
               {"written", {0xF0, 0, 0, 0xFF}},
               {"both", {0xF0, 0x40, 0xFF, 0xFF}},
               {"listed, and untouched", {0x34, 0x36, 0x3C, 0xFF}}};
    const Watch *watch = map->watch;
    Picture *picture = picture_new(LEFT + SIDE + MARGIN, TOP + SIDE + MARGIN);
    canvas_fill(picture, 0, 0, picture->width, picture->height, CANVAS_PAPER);
    for (unsigned i = 0, x = LEFT; i < G_N_ELEMENTS(KEY);
         x += ((unsigned)strlen(KEY[i++].name) + 5) * LETTER_WIDTH) {
        canvas_fill(picture, x, MARGIN + 2, 10, 10, KEY[i].colour);
        canvas_write(picture, x + 2 * LETTER_WIDTH, MARGIN, CANVAS_FAINT, PAGE, "%s", KEY[i].name);
    }
    uint32_t greatest = 0;
    for (uint32_t at = 0; at < ADDRESSES; at++)
        for (unsigned touch = 0; touch < TOUCH_KINDS; touch++)
            greatest = MAX(greatest, watch->counts[touch][at]);
    for (uint32_t at = 0; at < ADDRESSES; at++) {
        const uint8_t read = brightness(watch->counts[TOUCH_READ][at], greatest);
        const Rgba colour = {brightness(watch->counts[TOUCH_WRITTEN][at], greatest),
                             MAX(brightness(watch->counts[TOUCH_EXECUTED][at], greatest), read / 3), read,
                             UINT8_MAX};
        const bool is_cold = colour.red == 0 && colour.green == 0;
        const unsigned y = TOP + SIDE - DOT * (at / PAGE + 1);
        canvas_fill(picture, LEFT + DOT * (at % PAGE), y, DOT, DOT,
                    is_cold && map->contents->depth[at] > 0 ? LISTED : colour);
        if (at % (RULED_PAGES * PAGE) == 0)
            canvas_write(picture, MARGIN, y + DOT - LETTER_HEIGHT + 2, CANVAS_FAINT, 5, "$%04X", at);
    }
    return picture;
}
