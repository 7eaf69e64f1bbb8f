#include "scene/art.h"

#include <glib/gstdio.h>

uint8_t nearest_colour(const FbModel *model, FbColour colour)
{
    unsigned nearest = 0;
    int least = G_MAXINT;
    for (unsigned index = 0; index < model->colours; index++) {
        const FbColour other = model->colour((uint8_t)index);
        const int red = other.red - colour.red;
        const int green = other.green - colour.green;
        const int blue = other.blue - colour.blue;
        const int distance = 3 * red * red + 4 * green * green + 2 * blue * blue; /* as the eye weighs them */
        if (distance < least) {
            least = distance;
            nearest = index;
        }
    }
    return (uint8_t)nearest;
}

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

static bool check_groups(const char *path, const Picture *picture, Scale scale, const char *rule,
                         GError **error)
{
    if (picture->width % scale.across != 0 || picture->height % scale.down != 0)
        return FAIL(error, FB_UNUSABLE,
                    "%s is %u x %u, which does not divide into groups of %u x %u pixels; %s", path,
                    picture->width, picture->height, scale.across, scale.down, rule);
    for (unsigned y = 0; y < picture->height; y++) {
        for (unsigned x = 0; x < picture->width; x++) {
            const unsigned left = x - x % scale.across;
            const unsigned top = y - y % scale.down;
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
    *art = (Art){g_strdup(path), scale, width, height, g_malloc_n(width, height)};
    return art;
}

Art *art_new(const char *path, const Picture *picture, Scale scale, const char *rule, const FbModel *model,
             GError **error)
{
    if (!check_groups(path, picture, scale, rule, error))
        return NULL;
    Art *art = blank_art(path, scale, picture->width / scale.across, picture->height / scale.down);
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    g_hash_table_insert(known, NULL, GUINT_TO_POINTER(ART_CLEAR));
    for (unsigned y = 0; y < art->height; y++) {
        for (unsigned x = 0; x < art->width; x++) {
            const Rgba *pixel = picture_at(picture, x * scale.across, y * scale.down);
            gpointer index = NULL;
            if (!g_hash_table_lookup_extended(known, GUINT_TO_POINTER(packed(pixel)), NULL, &index)) {
                index = GUINT_TO_POINTER(
                    nearest_colour(model, (FbColour){pixel->red, pixel->green, pixel->blue}));
                g_hash_table_insert(known, GUINT_TO_POINTER(packed(pixel)), index);
            }
            art->pixels[(size_t)y * art->width + x] = (uint8_t)GPOINTER_TO_UINT(index);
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

unsigned art_row_colours(const Art *art, unsigned x, unsigned y, unsigned width, uint8_t colours[256])
{
    unsigned count = 0;
    for (unsigned column = x; column < x + width; column++) {
        const uint8_t colour = art_at(art, column, y);
        if (colour != ART_CLEAR && memchr(colours, colour, count) == NULL)
            colours[count++] = colour;
    }
    return count;
}

bool art_refuse_row(const Art *art, unsigned x, unsigned y, unsigned width, const char *limit, GError **error)
{
    enum { MOST_NAMED = 6 };
    g_autoptr(Picture) picture = picture_read_png(art->path, error);
    if (picture == NULL)
        return false;
    const Scale scale = art->scale;
    uint8_t colours[256];
    const unsigned count = art_row_colours(art, x, y, width, colours);
    g_autoptr(GString) names = g_string_new(NULL);
    for (unsigned i = 0, column = x; i < MIN(count, MOST_NAMED); i++) {
        while (art_at(art, column, y) != colours[i])
            column++;
        const Rgba *pixel = picture_at(picture, MIN(column * scale.across, picture->width - 1),
                                       MIN(y * scale.down, picture->height - 1));
        g_string_append_printf(names, "%s#%06X at x = %u", i > 0 ? ", " : "", packed(pixel) & 0xFFFFFF,
                               column * scale.across);
    }
    g_set_error(error, FB_ERROR, FB_UNUSABLE, "%s: the row at y = %u has %u colours (%s%s), and %s",
                art->path, y * scale.down, count, names->str, count > MOST_NAMED ? ", ..." : "", limit);
    attach_marked_picture(picture, x * scale.across, y * scale.down,
                          (Scale){width * scale.across, scale.down}, error);
    return false;
}
