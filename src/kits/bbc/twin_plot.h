/* The twin's plotter: Exile's rules, a pixel at a time. */
#ifndef KITS_BBC_TWIN_PLOT_H
#define KITS_BBC_TWIN_PLOT_H

#include "kits/bbc/tables.h"

/* A part of the world, in bytes of two pixels. Its left edge is at an even pixel. */
typedef struct {
    uint8_t *bytes;
    Point corner;
    unsigned width, lines;
    bool is_ring; /* the bytes are the BBC Micro's screen; otherwise they go line by line */
} Canvas;

typedef struct {
    Point place;
    uint8_t sprite, palette, flips, shrink;
} Figure;

/* A sprite's part of the sheet. */
typedef struct {
    unsigned x, y, width, height;
    bool mirrored, upside_down;
} Patch;

Patch twin_patch(Geometry geometry);
unsigned twin_sheet_value(const Sheet *sheet, unsigned x, unsigned y);
/* The colour, from 0 to 15, of a value from 0 to 3. */
unsigned twin_colour(const Sheet *sheet, uint8_t palette, unsigned value);

uint8_t *twin_byte(const Canvas *canvas, unsigned x, unsigned y);
unsigned twin_pixel(const Canvas *canvas, unsigned x, unsigned y);
void twin_plot(const Canvas *canvas, const Sheet *sheet, Figure figure, bool is_tile);

#endif
