#include "map/pictures.h"

Picture *bytes_image(const uint8_t *bytes, size_t size)
{
    unsigned side = 1;
    while ((size_t)side * side < size)
        side++;
    Picture *picture = picture_new(side, side);
    for (size_t i = 0; i < (size_t)side * side; i++) {
        const uint8_t grey = i < size ? bytes[i] : 0;
        picture->pixels[i] = (Rgba){grey, grey, grey, UINT8_MAX};
    }
    return picture;
}
