#include "image/animation.h"

#include <cgif.h>
#include <fcntl.h>
#include <glib/gstdio.h>

/* Viewers slow a GIF down if its frames last under 2/100 s, so 60 frames a second become 50. */
enum { GIF_RATE = 50 };

struct Animation {
    const FbModel *model;
    char *path, *partial_path;
    CGIF *gif;
    uint8_t *enlarged;
    uint64_t frames_seen, frames_written;
};

Animation *animation_begin(const char *path, const FbModel *model, GError **error)
{
    g_autoptr(Animation) animation = g_new0(Animation, 1);
    animation->model = model;
    animation->path = g_strdup(path);
    g_autofree char *partial = g_strconcat(path, ".XXXXXX", NULL);
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        g_set_error(error, FB_ERROR, FB_UNUSABLE, "%s: not a regular file", path);
        return NULL;
    }
    const int descriptor = g_mkstemp_full(partial, O_WRONLY, 0666);
    if (descriptor < 0) {
        g_set_error(error, FB_ERROR, FB_UNUSABLE, "%s: %s", path, g_strerror(errno));
        return NULL;
    }
    g_close(descriptor, NULL);
    animation->partial_path = g_steal_pointer(&partial);

    FbColour palette[256];
    for (unsigned index = 0; index < model->colours; index++)
        palette[index] = model->colour((uint8_t)index);
    CGIF_Config config = {.pGlobalPalette = (uint8_t *)palette,
                          .numGlobalPaletteEntries = model->colours,
                          .path = animation->partial_path,
                          .attrFlags = CGIF_ATTR_IS_ANIMATED,
                          .width = (uint16_t)(model->width * model->pixel_width),
                          .height = (uint16_t)(model->height * model->pixel_height)};
    animation->enlarged = g_malloc_n(config.width, config.height);
    animation->gif = cgif_newgif(&config);
    if (animation->gif != NULL)
        return g_steal_pointer(&animation);
    g_set_error(error, FB_ERROR, FB_UNUSABLE, "%s: cannot be written", path);
    return NULL;
}

bool animation_add(Animation *animation, const uint8_t *pixels, GError **error)
{
    const FbModel *model = animation->model;
    const uint64_t cycles = animation->frames_seen++ * model->lines * model->line_cycles;
    if (cycles * GIF_RATE / model->cycles_per_second < animation->frames_written)
        return true;
    animation->frames_written++;

    uint8_t *out = animation->enlarged;
    for (unsigned y = 0; y < (unsigned)model->height * model->pixel_height; y++)
        for (unsigned x = 0; x < model->width; x++, out += model->pixel_width)
            memset(out, pixels[y / model->pixel_height * model->width + x], model->pixel_width);
    CGIF_FrameConfig frame = {.pImageData = animation->enlarged,
                              .genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW,
                              .delay = 100 / GIF_RATE};
    return cgif_addframe(animation->gif, &frame) == CGIF_OK ||
           FAIL(error, FB_UNUSABLE, "%s: cannot be written", animation->path);
}

bool animation_finish(Animation *animation, GError **error)
{
    if (cgif_close(g_steal_pointer(&animation->gif)) != CGIF_OK ||
        g_rename(animation->partial_path, animation->path) != 0)
        return FAIL(error, FB_UNUSABLE, "%s: %s", animation->path, g_strerror(errno));
    g_clear_pointer(&animation->partial_path, g_free);
    return true;
}

void animation_free(Animation *animation)
{
    if (animation->gif != NULL)
        cgif_close(animation->gif);
    if (animation->partial_path != NULL)
        g_remove(animation->partial_path);
    g_free(animation->partial_path);
    g_free(animation->path);
    g_free(animation->enlarged);
    g_free(animation);
}
