/* A program's routines and tables. */
#ifndef MAP_PARTS_H
#define MAP_PARTS_H

#include "map/graph.h"

typedef enum { PART_ROUTINE, PART_TABLE, PART_VARIABLE } PartKind;

typedef struct {
    PartKind kind;
    const char *name;
    const Atom *first;
    uint32_t bytes;
} Part;

/* Those that have names, the largest first. */
GArray *map_parts_find(const Graph *graph);

#endif
