/* The atoms that each line of the sources made, itself or through macros. */
#ifndef MAP_LINES_H
#define MAP_LINES_H

#include "map/contents.h"

typedef struct {
    Atom *atom;
    bool is_by_macro;
} Made;

typedef struct Lines Lines;

Lines *lines_new(const Contents *contents);
void lines_free(Lines *lines);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lines, lines_free)

/* Gives their number. */
unsigned lines_made(const Lines *lines, const SourceText *text, unsigned number, const Made **made);
/* The first that a later line of the file made, or with a direction of -1 the last before it; or NULL. */
const Atom *lines_nearest(const Lines *lines, const SourceText *text, unsigned number, int direction);

/* Fails if a listing that repeats its source shows other words than the file has now. */
bool lines_are_current(const Contents *contents, GError **error);

#endif
