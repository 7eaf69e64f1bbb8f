/* Which bank-switching hardware an Atari 2600 image was written for. */
#ifndef MEDIA_ATARI2600_SCHEME_H
#define MEDIA_ATARI2600_SCHEME_H

#include "base/error.h"
#include "machines/atari2600_cartridge.h"

typedef struct {
    const char *name;
    unsigned format; /* for the FbMedium */
    unsigned least_kb, most_kb, step_kb;
} NamedScheme;

const NamedScheme *scheme_named(const char *name, size_t size, GError **error);
const NamedScheme *scheme_detect(FbMedium medium, GError **error);
/* Sets the error for hardware that is not emulated, and returns false. */
bool scheme_refuse(const char *hardware, GError **error);

#endif
