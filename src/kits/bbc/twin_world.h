/* The twin's world: from a cell to its tile, its palette and its pixels. */
#ifndef KITS_BBC_TWIN_WORLD_H
#define KITS_BBC_TWIN_WORLD_H

#include "kits/bbc/twin_plot.h"

/* A cell, after each step. */
typedef struct {
    uint8_t x, y;
    bool is_mapped;
    uint8_t found;   /* in the overlay or the caves */
    uint8_t real;    /* what a placeholder stands for */
    unsigned entry;  /* that says so, or 0 */
    uint8_t tile;    /* as its class leaves it */
    unsigned choice; /* among the class's palettes */
    uint8_t palette;
} Cell;

Cell twin_cell(const Tables *tables, uint8_t x, uint8_t y);
/* Of a cell that is not empty. */
Figure twin_tile_figure(const Tables *tables, Cell cell);
bool twin_is_solid(const Tables *tables, Point place);

/* Clears the canvas, and draws its tiles and then the objects. One whose y is in row 0 is not there. */
void twin_draw_world(const Canvas *canvas, const Tables *tables, const Figure *objects, unsigned count);

#endif
