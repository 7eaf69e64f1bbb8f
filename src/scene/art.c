#include "scene/art.h"

#include <glib/gstdio.h>

#include "base/text.h"

static uint32_t packed(const Rgba *pixel)
{
    return pixel->alpha == 0
               ? 0
               : 1U << 24 | (uint32_t)pixel->red << 16 | (uint32_t)pixel->green << 8 | pixel->blue;
}

/* The picture goes to the system's temporary folder, so that a refusal touches none of the user's. */
static void attach_marked_picture(const Picture *picture, unsigned x, unsigned y, Scale size, GError **error)
{
    g_autofree char *path = NULL;
    const int descriptor = g_file_open_tmp("flyback-XXXXXX.png", &path, NULL);
    g_autoptr(Picture) marked = picture_marked(picture, x, y, size.across, size.down);
    if (descriptor >= 0 && g_close(descriptor, NULL) && picture_write_png(marked, path, NULL)) {
        g_autofree char *message = (*error)->message;
        (*error)->message = g_strdup_printf("%s; see %s", message, path);
    }
}

static bool check_groups(const char *path, const Picture *picture, Box box, Scale scale, const char *rule,
                         GError **error)
{
    if (box.width % scale.across != 0 || box.height % scale.down != 0)
        return FAIL(error, FB_UNUSABLE,
                    "%s is %u x %u, which does not divide into groups of %u x %u pixels; %s", path, box.width,
                    box.height, scale.across, scale.down, rule);
    for (unsigned y = box.y; y < box.y + box.height; y++) {
        for (unsigned x = box.x; x < box.x + box.width; x++) {
            const unsigned left = x - (x - box.x) % scale.across;
            const unsigned top = y - (y - box.y) % scale.down;
            if (packed(picture_at(picture, x, y)) == packed(picture_at(picture, left, top)))
                continue;
            g_set_error(error, FB_ERROR, FB_UNUSABLE, "%s: the pixels at (%u, %u) and (%u, %u) differ; %s",
                        path, left, top, x, y, rule);
            attach_marked_picture(picture, left, top, scale, error);
            return false;
        }
    }
    return true;
}

static Art *blank_art(const char *path, Scale scale, unsigned width, unsigned height)
{
    Art *art = g_new(Art, 1);
    *art = (Art){g_strdup(path), scale, width, height, g_malloc_n(width, height), 0, 0};
    return art;
}

enum { MOST_SAMPLED = 256 };

/* The box's first so many different colours. */
static unsigned sample_colours(const Picture *picture, Box box, FbColour colours[MOST_SAMPLED])
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    unsigned count = 0;
    for (unsigned y = box.y; y < box.y + box.height; y++) {
        const Rgba *row = picture_at(picture, box.x, y);
        for (const Rgba *pixel = row; pixel < row + box.width && count < MOST_SAMPLED; pixel++)
            if (pixel->alpha != 0 && (pixel == row || packed(pixel) != packed(pixel - 1)) &&
                g_hash_table_add(seen, GUINT_TO_POINTER(packed(pixel))))
                colours[count++] = (FbColour){pixel->red, pixel->green, pixel->blue};
    }
    return count;
}

Art *art_new(const char *path, const Picture *picture, Scale scale, const char *rule, const FbModel *model,
             GError **error)
{
    return art_cut(path, picture, (Box){0, 0, picture->width, picture->height}, scale, rule, model, error);
}

Art *art_cut(const char *path, const Picture *picture, Box box, Scale scale, const char *rule,
             const FbModel *model, GError **error)
{
    if (!check_groups(path, picture, box, scale, rule, error))
        return NULL;
    Art *art = blank_art(path, scale, box.width / scale.across, box.height / scale.down);
    art->left = box.x;
    art->top = box.y;
    FbColour colours[MOST_SAMPLED];
    const Palette palette = likeliest_palette(model, colours, sample_colours(picture, box, colours));
    const Rgba *last = NULL;
    uint8_t index = ART_CLEAR;
    for (unsigned y = 0; y < art->height; y++) {
        for (unsigned x = 0; x < art->width; x++) {
            const Rgba *pixel = picture_at(picture, box.x + x * scale.across, box.y + y * scale.down);
            if (last == NULL || packed(pixel) != packed(last))
                index = pixel->alpha == 0
                            ? ART_CLEAR
                            : nearest_in(&palette, (FbColour){pixel->red, pixel->green, pixel->blue}).index;
            last = pixel;
            art->pixels[(size_t)y * art->width + x] = index;
        }
    }
    return art;
}

Art *art_upside_down(const Art *art)
{
    Art *flipped = blank_art(art->path, art->scale, art->width, art->height);
    for (size_t y = 0; y < art->height; y++)
        memcpy(flipped->pixels + y * art->width, art->pixels + (art->height - 1 - y) * art->width,
               art->width);
    return flipped;
}

void art_free(Art *art)
{
    g_free(art->path);
    g_free(art->pixels);
    g_free(art);
}

unsigned art_colours(const Art *art, Box box, uint8_t colours[256])
{
    unsigned count = 0;
    for (unsigned i = 0; i < box.width * box.height; i++) {
        const uint8_t colour = art_at(art, box.x + i % box.width, box.y + i / box.width);
        if (colour != ART_CLEAR && memchr(colours, colour, count) == NULL)
            colours[count++] = colour;
    }
    return count;
}

bool art_refuse(const Art *art, Box box, const char *limit, GError **error)
{
    enum { MOST_NAMED = 6 };
    g_autoptr(Picture) picture = picture_read_png(art->path, error);
    if (picture == NULL)
        return false;
    const Scale scale = art->scale;
    const bool is_row = box.height == 1;
    uint8_t colours[256];
    const unsigned count = art_colours(art, box, colours);
    g_autoptr(GString) names = g_string_new(NULL);
    for (unsigned i = 0, at = 0; i < MIN(count, MOST_NAMED); i++) {
        while (art_at(art, box.x + at % box.width, box.y + at / box.width) != colours[i])
            at++;
        const unsigned x = MIN((box.x + at % box.width) * scale.across, picture->width - 1);
        const unsigned y = MIN((box.y + at / box.width) * scale.down, picture->height - 1);
        g_string_append_printf(names, "%s#%06X at ", i > 0 ? ", " : "",
                               packed(picture_at(picture, x, y)) & 0xFFFFFF);
        if (is_row)
            g_string_append_printf(names, "x = %u", x);
        else
            g_string_append_printf(names, "%u, %u", x, y);
    }
    g_autofree char *place =
        is_row ? g_strdup("row at") : g_strdup_printf("cell at x = %u,", box.x * scale.across);
    g_set_error(error, FB_ERROR, FB_UNUSABLE, "%s: the %s y = %u has %u colour%s (%s%s), and %s", art->path,
                place, box.y * scale.down, count, plural(count), names->str,
                count > MOST_NAMED ? ", ..." : "", limit);
    attach_marked_picture(picture, box.x * scale.across, box.y * scale.down,
                          (Scale){box.width * scale.across, box.height * scale.down}, error);
    return false;
}

bool art_refuse_pixel(const Art *art, unsigned x, unsigned y, const char *fault, GError **error)
{
    g_autoptr(Picture) picture = picture_read_png(art->path, error);
    if (picture == NULL)
        return false;
    const unsigned left = art->left + x * art->scale.across;
    const unsigned top = art->top + y * art->scale.down;
    g_set_error(error, FB_ERROR, FB_UNUSABLE, "%s: the pixel at (%u, %u) %s", art->path, left, top, fault);
    attach_marked_picture(picture, left, top, art->scale, error);
    return false;
}
