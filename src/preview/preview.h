/* A scene as its twin draws it, a frame at a time. It needs no window. */
#ifndef PREVIEW_PREVIEW_H
#define PREVIEW_PREVIEW_H

#include "build/build.h"
#include "build/observer.h"

typedef struct {
    Build build;
    Recording *input;
    size_t next_input;
    bool *held; /* each of the machine's controls */

    uint64_t frame;
    FbModel model;
    const uint8_t *pixels;

    /* A kit with a viewer flies. */
    ViewOptions options;
    void *flight;
    uint8_t *flight_pixels;
    ViewStatus status;

    /* Any other's twin draws from the object tables, so its program runs out of sight. */
    Runner *runner;
    Observer *observer;
} Preview;

/* As far as the plan. `model` may be NULL. */
Preview *preview_open(const char *scene, const char *model, GError **error);
/* Makes it ready for its first frame. `input` is a file, or NULL. */
bool preview_start(Preview *preview, ViewOptions options, const char *input, GError **error);
void preview_hold(Preview *preview, unsigned control, bool held);
bool preview_step(Preview *preview, GError **error);
/* Such as "frame 5, origin (1744, 1920) at &5B40, 14 free slots". */
char *preview_describe(const Preview *preview);
void preview_free(Preview *preview);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Preview, preview_free)

static inline const FbMachine *preview_machine(const Preview *preview)
{
    return preview->build.scene->dialect->machine;
}

#endif
