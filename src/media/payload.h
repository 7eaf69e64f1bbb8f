/* A program's own bytes, without what carries them. */
#ifndef MEDIA_PAYLOAD_H
#define MEDIA_PAYLOAD_H

#include "base/error.h"

/* A file's bytes; or if it is a BBC Micro's disc, those of its files in the order in which they lie. */
GBytes *program_payload(const char *path, GError **error);

#endif
