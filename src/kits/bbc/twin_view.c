#include "kits/bbc/twin_view.h"

#include <string.h>

#include "kits/font.h"

void twin_show(Raster raster, const Canvas *canvas, unsigned skip, unsigned width, Weather weather)
{
    for (unsigned y = 0; y < canvas->lines; y++) {
        const unsigned line = canvas->corner.y / LINE + y;
        const uint8_t background = !weather.has_water || line < weather.water / LINE ? weather.sky
                                   : line == weather.water / LINE                    ? weather.shore
                                                                                     : weather.sea;
        uint8_t *pixel = raster.pixels + y * raster.stride;
        for (unsigned x = 0; x < width; x++) {
            const unsigned colour = twin_pixel(canvas, skip + x, y);
            for (unsigned dot = 0; dot < raster.dots; dot++)
                *pixel++ = colour == 0 ? background : colour % IN_FRONT;
        }
    }
}

static unsigned panel_pixel(const Panel *panel, unsigned x, unsigned y)
{
    enum { PITCH = BLOCK_DIGIT_WIDTH + 1, TOP = 1 };
    const unsigned along = x - panel->score_x;
    if (along >= panel->digits * PITCH || y - TOP >= BLOCK_DIGIT_HEIGHT)
        return panel->art != NULL && panel->art[y * SCREEN_WIDTH + x] < IN_FRONT
                   ? panel->art[y * SCREEN_WIDTH + x]
                   : 0;
    long score = panel->score;
    for (unsigned place = along / PITCH + 1; place < panel->digits; place++)
        score /= 10;
    return along % PITCH < BLOCK_DIGIT_WIDTH &&
                   block_digit_lit((unsigned)(score % 10), along % PITCH, y - TOP)
               ? panel->ink
               : 0;
}

void twin_show_panel(Raster raster, const Panel *panel)
{
    for (size_t y = 0; y < PANEL_LINES; y++)
        for (size_t x = 0; x < SCREEN_WIDTH; x++)
            memset(raster.pixels + y * raster.stride + x * raster.dots,
                   (int)panel_pixel(panel, (unsigned)x, (unsigned)y), raster.dots);
}
