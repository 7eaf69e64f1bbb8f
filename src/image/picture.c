#include "image/picture.h"

#include <spng.h>

#include "base/files.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(spng_ctx, spng_ctx_free)

Picture *picture_new(unsigned width, unsigned height)
{
    Picture *picture = g_new(Picture, 1);
    *picture = (Picture){width, height, g_new0(Rgba, (size_t)width * height)};
    return picture;
}

void picture_free(Picture *picture)
{
    if (picture != NULL)
        g_free(picture->pixels);
    g_free(picture);
}

static Picture *decode(const char *path, FILE *file, GError **error)
{
    enum { MOST_METADATA_MIB = 64 }; /* text and profiles are unpacked, although nothing reads them */
    g_autoptr(spng_ctx) png = spng_ctx_new(0);
    spng_set_chunk_limits(png, (size_t)MOST_METADATA_MIB << 20, (size_t)MOST_METADATA_MIB << 20);
    struct spng_ihdr header;
    if (spng_set_png_file(png, file) != 0 || spng_get_ihdr(png, &header) != 0) {
        g_set_error(error, FB_ERROR, FB_UNUSABLE, "%s: not a PNG file", path);
        return NULL;
    }
    if (header.width > MAX_PICTURE_SIDE || header.height > MAX_PICTURE_SIDE) {
        g_set_error(error, FB_ERROR, FB_UNUSABLE, "%s: %u x %u pixels, larger than the limit of %d x %d",
                    path, header.width, header.height, MAX_PICTURE_SIDE, MAX_PICTURE_SIDE);
        return NULL;
    }
    const size_t count = (size_t)header.width * header.height;
    g_autoptr(Picture) picture = g_new(Picture, 1);
    *picture = (Picture){header.width, header.height, g_try_new0(Rgba, count)};
    const int status = picture->pixels == NULL ? SPNG_EMEM
                                               : spng_decode_image(png, picture->pixels, count * sizeof(Rgba),
                                                                   SPNG_FMT_RGBA8, SPNG_DECODE_TRNS);
    if (status == SPNG_EMEM || status == SPNG_ECHUNK_LIMITS) {
        g_set_error(error, FB_ERROR, FB_UNUSABLE,
                    "%s: too little memory for %u x %u pixels, or more than %d MiB of text and profiles",
                    path, header.width, header.height, MOST_METADATA_MIB);
        return NULL;
    }
    if (status != 0) {
        g_set_error(error, FB_ERROR, FB_UNUSABLE, "%s: damaged or cut-off PNG file (%s)", path,
                    spng_strerror(status));
        return NULL;
    }
    for (size_t i = 0; i < count; i++)
        if (picture->pixels[i].alpha == 0)
            picture->pixels[i] = (Rgba){0};
    return g_steal_pointer(&picture);
}

Picture *picture_read_png(const char *path, GError **error)
{
    FILE *file = file_open(path, MAX_PICTURE_MIB, error);
    if (file == NULL)
        return NULL;
    Picture *picture = decode(path, file, error);
    fclose(file);
    return picture;
}

GBytes *picture_encode_png(const Picture *picture, GError **error)
{
    g_autoptr(spng_ctx) png = spng_ctx_new(SPNG_CTX_ENCODER);
    struct spng_ihdr header = {.width = picture->width,
                               .height = picture->height,
                               .bit_depth = 8,
                               .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    spng_set_option(png, SPNG_ENCODE_TO_BUFFER, 1);
    spng_set_option(png, SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_NONE); /* best for flat colours */
    spng_set_ihdr(png, &header);
    int status = spng_encode_image(png, picture->pixels, sizeof(Rgba) * picture->width * picture->height,
                                   SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
    size_t size = 0;
    void *bytes = status == 0 ? spng_get_png_buffer(png, &size, &status) : NULL;
    if (bytes != NULL)
        return g_bytes_new_with_free_func(bytes, size, free, bytes);
    g_set_error(error, FB_ERROR, FB_UNUSABLE, "cannot make a PNG: %s", spng_strerror(status));
    return NULL;
}

bool picture_write_png(const Picture *picture, const char *path, GError **error)
{
    g_autoptr(GBytes) png = picture_encode_png(picture, error);
    return png != NULL && file_write(path, g_bytes_get_data(png, NULL), g_bytes_get_size(png), error);
}

Picture *picture_of_frame(const FbModel *model, const uint8_t *pixels, bool raw)
{
    Rgba palette[256] = {0};
    for (unsigned index = 0; index < model->colours; index++) {
        const FbColour colour = model->colour((uint8_t)index);
        palette[index] = (Rgba){colour.red, colour.green, colour.blue, 255};
    }
    const unsigned across = raw ? 1 : model->pixel_width;
    const unsigned down = raw ? 1 : model->pixel_height;
    Picture *picture = picture_new(model->width * across, model->height * down);
    for (unsigned y = 0; y < picture->height; y++)
        for (unsigned x = 0; x < picture->width; x++)
            *picture_at(picture, x, y) = palette[pixels[y / down * model->width + x / across]];
    return picture;
}

enum { LARGEST_MARKED = 2048 };

/* The first of the rows or columns that are shown, which have those from `start` near their middle. */
static unsigned first_shown(unsigned start, unsigned count, unsigned side)
{
    const unsigned before = (LARGEST_MARKED - MIN(count, LARGEST_MARKED)) / 2;
    return MIN(start - MIN(start, before), side - MIN(side, LARGEST_MARKED));
}

Picture *picture_marked(const Picture *picture, unsigned x, unsigned y, unsigned width, unsigned height)
{
    enum { MARGIN = 3, GOOD_SIZE = 640 };
    const unsigned zoom = CLAMP(GOOD_SIZE / MAX(picture->width, picture->height), 1, 24);
    const unsigned left = first_shown(x, width, picture->width);
    const unsigned top = first_shown(y, height, picture->height);
    Picture *marked = picture_new(MIN(picture->width, LARGEST_MARKED) * zoom + 2 * MARGIN,
                                  MIN(picture->height, LARGEST_MARKED) * zoom + 2 * MARGIN);
    for (unsigned row = top; row < top + marked->height; row++) {
        for (unsigned column = left; column < left + marked->width; column++) {
            const unsigned from_x = column < MARGIN ? G_MAXUINT : (column - MARGIN) / zoom;
            const unsigned from_y = row < MARGIN ? G_MAXUINT : (row - MARGIN) / zoom;
            const bool inside = from_x - x < width && from_y - y < height;
            const bool near =
                column - x * zoom < width * zoom + 2 * MARGIN && row - y * zoom < height * zoom + 2 * MARGIN;
            const uint8_t ground = (column / 6 + row / 6) % 2 ? 0x60 : 0x78;
            Rgba pixel = {ground, ground, ground, 255};
            if (near && !inside)
                pixel = (column + row) / 4 % 2 ? (Rgba){255, 0, 255, 255} : (Rgba){255, 255, 255, 255};
            else if (from_x < picture->width && from_y < picture->height &&
                     picture_at(picture, from_x, from_y)->alpha)
                pixel = *picture_at(picture, from_x, from_y);
            *picture_at(marked, column - left, row - top) = pixel;
        }
    }
    return marked;
}
