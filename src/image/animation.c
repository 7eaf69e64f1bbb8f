#include "image/animation.h"

#include <cgif.h>

#include "base/files.h"
#include "image/blend.h"

/* Viewers slow a GIF down if its frames last under 2/100 s, so 60 frames a second become 50. */
enum { GIF_RATE = 50 };

struct Animation {
    const FbModel *model;
    char *path;
    FILE *partial; /* it has no name, so nothing is left of it if the run is cut short */
    CGIF *gif;
    uint8_t *enlarged;
    BlendTable *blends;  /* or NULL */
    bool has_own_tables; /* each frame, since one table cannot hold every blend */
    uint64_t frames_seen, frames_written;
};

static int write_partial(void *file, const uint8_t *bytes, const size_t size)
{
    return fwrite(bytes, 1, size, file) == size ? 0 : -1;
}

Animation *animation_begin(const char *path, const FbModel *model, bool blend, GError **error)
{
    g_autoptr(Animation) animation = g_new0(Animation, 1);
    animation->model = model;
    animation->path = g_strdup(path);
    animation->partial = tmpfile();

    /* The table needs room for the index that means "as in the last frame". */
    FbColour palette[256] = {0};
    for (unsigned index = 0; index < model->colours; index++)
        palette[index] = model->colour((uint8_t)index);
    animation->blends = blend ? g_new0(BlendTable, 1) : NULL;
    const bool all_blends = blend && blend_table_of_model(animation->blends, model);
    animation->has_own_tables = blend && !all_blends;
    CGIF_Config config = {.pGlobalPalette = (uint8_t *)(all_blends ? animation->blends->colours : palette),
                          .numGlobalPaletteEntries =
                              (uint16_t)((all_blends ? animation->blends->count : model->colours) + 1),
                          .pWriteFn = write_partial,
                          .pContext = animation->partial,
                          .attrFlags = CGIF_ATTR_IS_ANIMATED,
                          .width = (uint16_t)(model->width * model->pixel_width),
                          .height = (uint16_t)(model->height * model->pixel_height)};
    animation->enlarged = g_malloc_n(config.width, config.height);
    animation->gif = animation->partial != NULL ? cgif_newgif(&config) : NULL;
    if (animation->gif != NULL)
        return g_steal_pointer(&animation);
    g_set_error(error, FB_ERROR, FB_UNUSABLE, "%s: cannot be written", path);
    return NULL;
}

bool animation_add(Animation *animation, const uint8_t *pixels, const uint8_t *before, GError **error)
{
    const FbModel *model = animation->model;
    const uint64_t cycles = animation->frames_seen++ * model->lines * model->line_cycles;
    if (cycles * GIF_RATE / model->cycles_per_second < animation->frames_written)
        return true;
    animation->frames_written++;

    BlendTable *blends = animation->blends;
    const bool has_own_table = blends != NULL && animation->has_own_tables;
    if (has_own_table)
        blend_table_of_frames(blends, model, pixels, before);
    uint8_t *out = animation->enlarged;
    for (unsigned y = 0; y < (unsigned)model->height * model->pixel_height; y++) {
        for (unsigned x = 0; x < model->width; x++, out += model->pixel_width) {
            const unsigned at = y / model->pixel_height * model->width + x;
            memset(out, blends != NULL ? blends->entry_of[pixels[at]][before[at]] : pixels[at],
                   model->pixel_width);
        }
    }
    CGIF_FrameConfig frame = {.pImageData = animation->enlarged,
                              .genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW,
                              .delay = 100 / GIF_RATE};
    if (has_own_table) {
        frame.attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE;
        frame.genFlags = 0;
        frame.pLocalPalette = (uint8_t *)blends->colours;
        frame.numLocalPaletteEntries = (uint16_t)blends->count;
    }
    return cgif_addframe(animation->gif, &frame) == CGIF_OK ||
           FAIL(error, FB_UNUSABLE, "%s: cannot be written", animation->path);
}

bool animation_finish(Animation *animation, GError **error)
{
    if (cgif_close(g_steal_pointer(&animation->gif)) != CGIF_OK || fflush(animation->partial) != 0)
        return FAIL(error, FB_UNUSABLE, "%s: %s", animation->path, g_strerror(errno));
    return file_write_copy(animation->path, animation->partial, error);
}

void animation_free(Animation *animation)
{
    if (animation->gif != NULL)
        cgif_close(animation->gif);
    if (animation->partial != NULL)
        fclose(animation->partial);
    g_free(animation->path);
    g_free(animation->enlarged);
    g_free(animation->blends);
    g_free(animation);
}
