#include "scene/palettes.h"

#include <limits.h>

static Palette palette_of(const FbModel *model, FbPalette colour)
{
    Palette palette = {.count = model->colours};
    for (unsigned index = 0; index < palette.count; index++)
        palette.colours[index] = colour((uint8_t)index);
    return palette;
}

ColourMatch nearest_in(const Palette *palette, FbColour colour)
{
    ColourMatch nearest = {0, INT_MAX};
    for (unsigned index = 0; index < palette->count; index++) {
        const int red = palette->colours[index].red - colour.red;
        const int green = palette->colours[index].green - colour.green;
        const int blue = palette->colours[index].blue - colour.blue;
        const int distance = 3 * red * red + 4 * green * green + 2 * blue * blue; /* as the eye weighs them */
        if (distance < nearest.distance)
            nearest = (ColourMatch){(uint8_t)index, distance};
    }
    return nearest;
}

/* Colours that all lie very close to another emulator's were taken from it. Any others go to our nearest. */
Palette likeliest_palette(const FbModel *model, const FbColour *colours, unsigned count)
{
    enum { CLOSE = 9 * 5 * 5 };
    Palette best = palette_of(model, model->colour);
    int least = 0;
    for (unsigned i = 0; i < count; i++)
        least += nearest_in(&best, colours[i]).distance;
    least /= 2; /* a near tie is ours */
    for (const FbPalette *other = model->other_palettes; *other != NULL; other++) {
        const Palette palette = palette_of(model, *other);
        int total = 0;
        for (unsigned i = 0; i < count; i++)
            total += nearest_in(&palette, colours[i]).distance;
        if (total < least && total <= CLOSE * (int)count) {
            best = palette;
            least = total;
        }
    }
    return best;
}

uint8_t nearest_colour(const FbModel *model, FbColour colour)
{
    const Palette palette = likeliest_palette(model, &colour, 1);
    return nearest_in(&palette, colour).index;
}
