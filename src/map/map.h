/* Where a program's bytes went, and which can be had back. */
#ifndef MAP_MAP_H
#define MAP_MAP_H

#include "map/parts.h"
#include "map/regions.h"

typedef struct {
    const FbMachine *machine;
    const char *const *listings; /* ending with NULL; or NULL for those beside the program */
    const char *source, *hints;  /* either may be NULL */
    WatchRequest run;            /* its program may be NULL, and it has 0 frames if there is to be none */
} MapRequest;

typedef struct {
    uint32_t bytes, unused;
} Total;

/* A heap of the hints', as a run filled it. */
typedef struct {
    const RegionHint *hint;
    int low, high; /* NO_ADDRESS if nothing was written */
} Heap;

typedef struct {
    Symbols *symbols;
    Contents *contents;
    Hints *hints;
    Uses *uses;
    Graph *graph;
    GArray *regions, *parts;
    GArray *findings;
    GPtrArray *warnings, *notes; /* a note says where a hint would help */
    Total totals[GROUPS];        /* of the main layer */
    uint32_t free;               /* unused in all, with those of other banks */
    /* From a run. */
    Watch *watch; /* or NULL */
    GArray *withdrawn, *heaps;
    uint32_t stack_room;     /* between the stack's low point and the highest byte in use below it */
    const char *below_stack; /* whose that is */
} Map;

Map *map_make(const MapRequest *request, GError **error);
void map_free(Map *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Map, map_free)

static inline const Region *map_region(const Map *map, unsigned index)
{
    return &g_array_index(map->regions, Region, index);
}

static inline Total map_total(const Map *map)
{
    Total all = {0};
    for (Group group = 0; group < GROUPS; group++)
        all = (Total){all.bytes + map->totals[group].bytes, all.unused + map->totals[group].unused};
    return all;
}

/* Such as "bank 1" or "overlay 2". */
char *layer_title(const Layer *layer);

#endif
