/* Boxes and lettering. What falls outside the picture is left out. */
#ifndef MAP_CANVAS_H
#define MAP_CANVAS_H

#include "image/picture.h"

enum { LETTER_WIDTH = 8, LETTER_HEIGHT = 14 };

extern const Rgba CANVAS_PAPER, CANVAS_FAINT;

void canvas_fill(Picture *picture, unsigned x, unsigned y, unsigned width, unsigned height, Rgba colour);
/* At most `most` letters. */
void canvas_write(Picture *picture, unsigned x, unsigned y, Rgba colour, unsigned most, const char *format,
                  ...) G_GNUC_PRINTF(6, 7);

#endif
