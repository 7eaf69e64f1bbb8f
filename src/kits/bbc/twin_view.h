/* The twin's picture: the screen through the palette, the water, and the panel. */
#ifndef KITS_BBC_TWIN_VIEW_H
#define KITS_BBC_TWIN_VIEW_H

#include <stddef.h>

#include "kits/bbc/twin_plot.h"

/* What colour 0 looks like. */
typedef struct {
    uint8_t sky, shore, sea;
    bool has_water;
    uint16_t water;
} Weather;

typedef struct {
    const uint8_t *art; /* 128 x 8 colours, of which any above 7 is black; or NULL */
    unsigned score_x, digits, ink;
    long score;
} Panel;

/* Where a picture goes. Each pixel is `dots` wide. */
typedef struct {
    uint8_t *pixels;
    size_t stride;
    unsigned dots;
} Raster;

/* Shows `width` pixels of each line of the canvas, from its pixel `skip`. */
void twin_show(Raster raster, const Canvas *canvas, unsigned skip, unsigned width, Weather weather);
void twin_show_panel(Raster raster, const Panel *panel);

#endif
