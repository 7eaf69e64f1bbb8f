/* The passes over a graph, in the order in which they must run. Each fills its own fields of the nodes. */
#ifndef MAP_ANALYSES_H
#define MAP_ANALYSES_H

#include "map/graph.h"

/* What each routine does to the stack, and which registers it may change. */
void find_routines(Graph *graph);
/* Whether a call may come back to somewhere else than the next instruction, or the analysis cannot follow it.
 */
bool call_is_irregular(const Graph *graph, const Node *call);

/* The values that the flags and the followed registers can have. */
void find_values(Graph *graph);
/* The bytes that each instruction may read or write, which it marks. */
void find_touches(Graph *graph);
/* Marks the pages, of those that no listing has, that a pointer may be aimed at. */
void find_pointed_pages(const Graph *graph);
/* Marks what the program's constants point the video chip at. */
void find_shown(const Graph *graph);
/* The instructions whose time may matter. */
void find_timed_code(Graph *graph);
/* The instructions whose results nothing needs. */
void find_idle_code(Graph *graph);

#endif
