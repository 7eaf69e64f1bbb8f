/* An animated GIF of a machine's frames, written as they come. */
#ifndef IMAGE_ANIMATION_H
#define IMAGE_ANIMATION_H

#include "base/error.h"
#include "flyback/machine.h"

typedef struct Animation Animation;

Animation *animation_begin(const char *path, const FbModel *model, GError **error);
bool animation_add(Animation *animation, const uint8_t *pixels, GError **error);
/* The file at `path` changes only when this succeeds. */
bool animation_finish(Animation *animation, GError **error);
void animation_free(Animation *animation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Animation, animation_free)

#endif
