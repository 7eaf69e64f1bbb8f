/* Where a program can be entered, other than from its own instructions. */
#ifndef MAP_ENTRIES_H
#define MAP_ENTRIES_H

#include "map/graph.h"
#include "map/hints.h"
#include "map/uses.h"

/* Marks those that are known beforehand, and tells whether the program's start is among them. `start` may be
 * NO_ADDRESS. Fails if a hint names no instruction. */
bool entries_mark(Contents *contents, const Hints *hints, int start, bool *knows_start, GError **error);
/* Marks the code that nothing was seen to reach, but that may be reached. */
void entries_add_doubtful(const Graph *graph, const Uses *uses);
/* Marks all that nothing was seen to reach. */
void entries_add_all(const Graph *graph);

#endif
