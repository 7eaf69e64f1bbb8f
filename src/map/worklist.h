/* The nodes that an analysis has still to look at. It sweeps through them in order until none is left. */
#ifndef MAP_WORKLIST_H
#define MAP_WORKLIST_H

#include "map/graph.h"

typedef struct {
    const Graph *graph;
    uint64_t *waiting; /* a bit for each, in the order of the sweep */
    uint32_t position, count;
    bool goes_backwards;
} Worklist;

/* It begins with every node. */
Worklist worklist_new(const Graph *graph, bool goes_backwards);
void worklist_clear(Worklist *list);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Worklist, worklist_clear)

/* It may be NO_NODE. */
void worklist_add(Worklist *list, uint32_t node);
void worklist_add_sources(Worklist *list, uint32_t node);
/* NO_NODE once it is empty. */
uint32_t worklist_next(Worklist *list);

#endif
