/* Where the parts of a program fell. */
#ifndef KITS_RANGES_H
#define KITS_RANGES_H

#include "scene/scene.h"
#include "symbols/symbols.h"

typedef struct {
    const char *name;
    unsigned start, end;
    unsigned line; /* of the scene, if that is what put it there */
} Range;

/* From LABEL to LABEL_end; empty if the assembler did not get so far. */
Range range_between(const Symbols *symbols, const char *name, const char *label, unsigned line);

/* From `start` to fb_zero_page_end; empty likewise. */
Range range_of_zero_page(const Symbols *symbols, unsigned start, unsigned line);
Range range_reserved(const Scene *scene, unsigned index);

static inline unsigned range_size(Range range)
{
    return range.end - range.start;
}

/* Fails if any two of these, or of the scene's reserved ranges, overlap. */
bool check_overlaps(const Scene *scene, const Range *ranges, unsigned count, GError **error);

/* Adds a line to a file of hints for `map`. */
void range_add_hint(GString *hints, Range range, const char *kind);

#endif
