/* What is fuzzed. A target aborts if a parser breaks a promise that the sanitizers cannot see. */
#ifndef FUZZ_TARGETS_H
#define FUZZ_TARGETS_H

#include "bundle.h"

/* A program's file. */
Target fuzz_media;
/* A program, and then its listings and sources. */
Target fuzz_listings;
/* Recorded input, named after its machine. */
Target fuzz_recordings;
/* A map of Tiled's, and then the files that it names; or a .json of `flyback map`. */
Target fuzz_maps;

/* A refusal has one message, and it has exit status 2. Gives `is_taken`. */
static inline bool verdict(bool is_taken, GError **error)
{
    g_assert(is_taken ? *error == NULL
                      : g_error_matches(*error, FB_ERROR, FB_UNUSABLE) && (*error)->message[0] != '\0');
    g_clear_error(error);
    return is_taken;
}

#endif
