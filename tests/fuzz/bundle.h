/* A fuzzer has one input, and a parser may read several files. A bundle is files end to end, each after a
 * line feed and a line ">>>> NAME". */
#ifndef FUZZ_BUNDLE_H
#define FUZZ_BUNDLE_H

#include "base/error.h"

enum { MOST_BUNDLED = 16 };

typedef struct {
    char name[64];
    size_t start, size;
} Bundled;

/* Gives their number. A name that could lead out of the folder ends the list. */
size_t bundle_list(const uint8_t *bytes, size_t size, Bundled files[MOST_BUNDLED]);

/* It has the files' paths, ending with NULL, and says whether the parser took them. */
typedef bool Target(const char *const *paths);

/* Puts the files in the current folder while the target runs. */
bool bundle_try(const uint8_t *bytes, size_t size, Target *target);

#endif
