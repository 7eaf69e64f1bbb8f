/* From a picture's colours to a machine's, whichever emulator's palette they were taken from. */
#ifndef SCENE_PALETTES_H
#define SCENE_PALETTES_H

#include "base/machine.h"

typedef struct {
    FbColour colours[256];
    unsigned count;
} Palette;

typedef struct {
    uint8_t index;
    int distance;
} ColourMatch;

ColourMatch nearest_in(const Palette *palette, FbColour colour);
Palette likeliest_palette(const FbModel *model, const FbColour *colours, unsigned count);
uint8_t nearest_colour(const FbModel *model, FbColour colour);

#endif
