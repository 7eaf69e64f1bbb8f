/* The TIA's video output: layers, priorities and collisions. Private to tia.c. */
#ifndef CHIPS_TIA_PAINT_H
#define CHIPS_TIA_PAINT_H

#include "chips/tia.h"

enum { TIA_PLAYFIELD_LAYER = 1 << TIA_OBJECTS };

uint8_t *tia_row(const Tia *tia, TiaScreen *screen);
/* Draws pixels `x` to `end` of the line under way, which lie all inside the comb or all after it. */
void tia_paint(Tia *tia, TiaScreen *screen, unsigned x, unsigned end);
/* Notes that the layers in a mask are lit together. */
void tia_collide(Tia *tia, unsigned layers);
/* The value of a collision register. */
uint8_t tia_collisions(const Tia *tia, unsigned number);

#endif
