/* A user's picture in a machine's own pixels and colours. */
#ifndef SCENE_ART_H
#define SCENE_ART_H

#include "image/picture.h"
#include "scene/palettes.h"

enum { ART_CLEAR = 0xFF };

/* How many of a PNG's pixels make one of the art's. */
typedef struct {
    unsigned across, down;
} Scale;

typedef struct {
    unsigned x, y, width, height;
} Box;

typedef struct {
    char *path;
    Scale scale;
    unsigned width, height;
    uint8_t *pixels;    /* indices into the model's colours, or ART_CLEAR */
    unsigned left, top; /* where it lies in the file */
} Art;

/* Fails if the picture is not made of equal groups of that many pixels; `rule` then says why it must be. */
Art *art_new(const char *path, const Picture *picture, Scale scale, const char *rule, const FbModel *model,
             GError **error);
/* The same, for a part of the picture. */
Art *art_cut(const char *path, const Picture *picture, Box box, Scale scale, const char *rule,
             const FbModel *model, GError **error);
Art *art_upside_down(const Art *art);
void art_free(Art *art);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Art, art_free)

static inline uint8_t art_at(const Art *art, unsigned x, unsigned y)
{
    return art->pixels[(size_t)y * art->width + x];
}

/* The colours in a box, other than ART_CLEAR, in the order met. Returns their number. */
unsigned art_colours(const Art *art, Box box, uint8_t colours[256]);
/* Sets the error for a row or a cell whose colours break `limit` (a phrase), with a marked picture. Returns
 * false. */
bool art_refuse(const Art *art, Box box, const char *limit, GError **error);
/* The same for one pixel, of which `fault` says the rest: "is green, and ...". */
bool art_refuse_pixel(const Art *art, unsigned x, unsigned y, const char *fault, GError **error);

#endif
