/* What is known of each byte. Marks are only ever added. */
#ifndef MAP_MARKS_H
#define MAP_MARKS_H

#include "map/contents.h"

typedef enum {
    MARK_USED = 1,
    MARK_READ = 2, /* as data */
    MARK_WRITTEN = 4,
    MARK_EXPOSED = 8,  /* to a pointer, or to something outside the listing */
    MARK_ENTRY = 16,   /* execution may come here from anywhere */
    MARK_HANDLER = 32, /* ... and at any time */
    MARK_NAMED = 64,   /* code that is to be kept, though nothing is seen to reach it */
    MARK_POINTED = 128 /* a pointer starts here */
} Mark;

enum { INDEX_RANGE = 256 };

/* In one layer; or in all, if it is NULL. */
void marks_add(Contents *contents, Layer *layer, uint32_t start, uint32_t end, unsigned marks);
/* The one layer in which code at `from` finds the address; NULL if it may be any. */
Layer *layer_seen(const Contents *contents, const Atom *from, uint32_t at);

static inline unsigned marks_at(const Contents *contents, const Layer *layer, uint32_t at)
{
    return contents->marks[at] | layer->marks[at];
}

/* Those of any of its bytes. */
unsigned marks_of(const Contents *contents, const Atom *atom);

/* How far an index or a pointer whose values are not known is taken to go, from a place in the atom. */
uint32_t table_end(const Atom *atom, uint32_t at);
/* A variable of a byte or two. */
bool is_scalar(const Atom *atom);

#endif
