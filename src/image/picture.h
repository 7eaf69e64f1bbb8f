/* Pictures in full colour, as PNG files hold them. */
#ifndef IMAGE_PICTURE_H
#define IMAGE_PICTURE_H

#include "base/error.h"
#include "base/machine.h"

enum { MAX_PICTURE_SIDE = 8192 };

typedef struct {
    uint8_t red, green, blue, alpha;
} Rgba;

typedef struct {
    unsigned width, height;
    Rgba *pixels; /* a transparent one is all zero */
} Picture;

Picture *picture_new(unsigned width, unsigned height);
void picture_free(Picture *picture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Picture, picture_free)

static inline Rgba *picture_at(const Picture *picture, unsigned x, unsigned y)
{
    return &picture->pixels[(size_t)y * picture->width + x];
}

/* Takes the stored values as they are: gamma and colour profiles would move art off the palette. */
Picture *picture_read_png(const char *path, GError **error);
GBytes *picture_encode_png(const Picture *picture, GError **error);
bool picture_write_png(const Picture *picture, const char *path, GError **error);

/* A machine's frame: one pixel for each of its own if `raw`, otherwise with the television's aspect. */
Picture *picture_of_frame(const FbModel *model, const uint8_t *pixels, bool raw);
/* An enlarged copy on a chequered ground, with a box round the given pixels. Of a very large picture, only
 * the part near them. */
Picture *picture_marked(const Picture *picture, unsigned x, unsigned y, unsigned width, unsigned height);

#endif
