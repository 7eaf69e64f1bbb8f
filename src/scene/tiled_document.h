/* Tiled's files, XML or JSON, in the one shape of its JSON. From XML, numbers are strings. */
#ifndef SCENE_TILED_DOCUMENT_H
#define SCENE_TILED_DOCUMENT_H

#include <jansson.h>

#include "base/error.h"

json_t *tiled_document(const char *path, GError **error);

/* "" if there is none. */
const char *tiled_text(const json_t *object, const char *key);
/* True is 1. Never outside the range of 32 bits, signed or not. */
int64_t tiled_number(const json_t *object, const char *key, int64_t otherwise);
/* A tile layer's `count` numbers. Free them with g_free. */
uint32_t *tiled_layer_data(const json_t *layer, size_t count, GError **error);

#endif
