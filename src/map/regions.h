/* The address space cut into regions, each of one owner. */
#ifndef MAP_REGIONS_H
#define MAP_REGIONS_H

#include "map/advice.h"
#include "map/hints.h"
#include "map/watch.h"

typedef enum { GROUP_ROM, GROUP_SYSTEM, GROUP_SHARED, GROUP_CODE, GROUP_WORKSPACE, GROUP_FREE, GROUPS } Group;

typedef enum {
    REGION_ROM,
    REGION_HARDWARE,
    REGION_SYSTEM,
    REGION_SCREEN,
    REGION_STACK,
    REGION_CODE,    /* with its data */
    REGION_OVERLAY, /* only other layers have it */
    REGION_WORKSPACE,
    REGION_HEAP,
    REGION_UNKNOWN, /* no listing has it, but a pointer may reach it */
    REGION_UNUSED,  /* a gap, which is also a finding */
    REGION_FREE     /* no listing has it, and nothing is seen to reach it */
} RegionKind;

typedef struct {
    RegionKind kind;
    Group group;
    const char *name;
    const Layer *layer;
    uint32_t start, bytes;
    uint32_t unused;
    uint32_t touched[TOUCH_KINDS]; /* bytes, in a run */
} Region;

const char *region_kind_name(RegionKind kind);
const char *group_id(Group group);
const char *group_title(Group group);

/* By layer and address. Those of the main layer cover every address. It adds the gaps to the findings.
 * `watch` may be NULL. */
GArray *regions_find(const Graph *graph, const Hints *hints, const Watch *watch, GArray *findings);

#endif
