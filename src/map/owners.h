/* Whose each address is, in one layer. */
#ifndef MAP_OWNERS_H
#define MAP_OWNERS_H

#include "map/regions.h"

typedef struct {
    uint8_t kind;   /* RegionKind; REGION_FREE until it is settled */
    uint8_t group;  /* Group */
    bool is_absent; /* from a layer that is not the main one */
    bool is_hinted; /* to be free */
    const char *name;
    const void *identity; /* neighbours that are otherwise alike are one region if they have the same */
} Owner;

/* Gives what the machine, the listing, the hints and a run say. */
void owners_fill(Owner *owners, const Graph *graph, const Layer *layer, const Hints *hints,
                 const Watch *watch);
/* Settles the rest, and adds its gaps to the findings. */
void owners_settle(Owner *owners, const Graph *graph, const Layer *layer, GArray *findings);

#endif
