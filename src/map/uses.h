/* What the sources do with each label. A use that an instruction's address accounts for is followed by the
 * analysis. Any other hands the address on, and it may then be used in any way. */
#ifndef MAP_USES_H
#define MAP_USES_H

#include "map/contents.h"

/* An operand that is a name, or a name and a number. */
typedef struct {
    const char *name;
    int offset;
    const Atom *user;
    uint16_t at;
    bool is_constant; /* not a label */
} Spelling;

typedef struct {
    GArray *spellings;
    GStringChunk *strings;
    const char *lacking; /* a source that is not to be found, so that any label may be used; or NULL */
    bool lacks_sources;  /* ... or none is known at all */
    uint8_t unnamed_low_bytes[256]; /* of addresses that are taken by no name that is known */
} Uses;

/* Marks the labels and the bytes. Fails if a source is not what its listing shows. */
Uses *uses_find(Contents *contents, GError **error);
void uses_free(Uses *uses);

#endif
