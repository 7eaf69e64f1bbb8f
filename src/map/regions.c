#include "map/regions.h"

#include "map/owners.h"

const char *region_kind_name(RegionKind kind)
{
    static const char *const NAMES[] = {"rom",     "hardware",  "system", "screen",  "stack",  "code",
                                        "overlay", "workspace", "heap",   "unknown", "unused", "free"};
    return NAMES[kind];
}

const char *group_id(Group group)
{
    static const char *const IDS[] = {"rom", "system", "shared", "code", "workspace", "free"};
    return IDS[group];
}

const char *group_title(Group group)
{
    static const char *const TITLES[] = {"ROM and hardware", "system workspace", "screen and stack",
                                         "code and data",    "workspaces",       "free"};
    return TITLES[group];
}

static bool is_same(const Owner *a, const Owner *b)
{
    return a->kind == b->kind && a->group == b->group && a->identity == b->identity &&
           a->is_absent == b->is_absent && g_strcmp0(a->name, b->name) == 0;
}

static void add_layer(GArray *regions, const Owner *owners, const Layer *layer, const GArray *findings,
                      const Watch *watch)
{
    g_autofree bool *is_unused = g_new0(bool, ADDRESSES);
    for (unsigned i = 0; i < findings->len; i++) {
        const Advice *advice = &g_array_index(findings, Advice, i);
        if (advice->layer == layer && advice->kind <= ADVICE_UNREACHABLE)
            memset(is_unused + advice->at, true, advice->bytes);
    }
    for (uint32_t at = 0; at < ADDRESSES; at++) {
        const Owner *owner = &owners[at];
        if (owner->is_absent)
            continue;
        if (at == 0 || !is_same(owner, owner - 1))
            g_array_append_vals(
                regions,
                &(Region){(RegionKind)owner->kind, (Group)owner->group, owner->name, layer, .start = at}, 1);
        Region *region = &g_array_index(regions, Region, regions->len - 1);
        region->bytes++;
        region->unused += is_unused[at] || owner->kind == REGION_FREE;
        for (unsigned touch = 0; touch < TOUCH_KINDS && watch != NULL; touch++)
            region->touched[touch] += watch->counts[touch][at] > 0;
    }
}

GArray *regions_find(const Graph *graph, const Hints *hints, const Watch *watch, GArray *findings)
{
    GArray *regions = g_array_new(FALSE, FALSE, sizeof(Region));
    g_autofree Owner *owners = g_new(Owner, ADDRESSES);
    for (unsigned i = 0; i < graph->contents->layers->len; i++) {
        const Layer *layer = contents_layer(graph->contents, i);
        owners_fill(owners, graph, layer, hints, watch);
        owners_settle(owners, graph, layer, findings);
        add_layer(regions, owners, layer, findings, watch);
    }
    return regions;
}
