/* Where a program can be entered, other than from its own instructions. */
#ifndef MAP_ENTRIES_H
#define MAP_ENTRIES_H

#include "map/graph.h"
#include "map/hints.h"
#include "map/uses.h"

typedef enum {
    START_UNKNOWN,
    START_HINTED /* unless the hints name only handlers */,
    START_KNOWN
} StartKnowledge;

/* Marks those that are known beforehand. `program` may be NULL. Fails if a hint names no instruction. */
bool entries_mark(Contents *contents, const Hints *hints, const Program *program, StartKnowledge *start,
                  GError **error);
/* Marks the code that may be the program's start, if no entry seems to be. Returns whether that was all of
 * it. */
bool entries_add_start(const Graph *graph, StartKnowledge start);
/* Marks the code that nothing was seen to reach, but that may be reached. */
void entries_add_doubtful(const Graph *graph, const Uses *uses);
/* Marks all that nothing was seen to reach. */
void entries_add_all(const Graph *graph);

#endif
