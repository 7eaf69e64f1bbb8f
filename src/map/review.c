#include "map/review.h"

static gpointer key_of(const Advice *advice)
{
    return GUINT_TO_POINTER(advice->kind << 24 | advice->layer->number << 16 | advice->at);
}

static void keep_withdrawn(const Map *map)
{
    g_autoptr(GHashTable) sizes = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < map->findings->len; i++) {
        const Advice *advice = &g_array_index(map->findings, Advice, i);
        g_hash_table_insert(sizes, key_of(advice), GUINT_TO_POINTER(advice->bytes));
    }
    for (unsigned i = map->withdrawn->len; i-- > 0;) {
        const Advice *advice = &g_array_index(map->withdrawn, Advice, i);
        if (GPOINTER_TO_UINT(g_hash_table_lookup(sizes, key_of(advice))) >= advice->bytes)
            g_array_remove_index_fast(map->withdrawn, i);
    }
    advice_sort(map->withdrawn);
}

static void measure_heaps(Map *map)
{
    map->heaps = g_array_new(FALSE, FALSE, sizeof(Heap));
    for (unsigned i = 0; i < map->hints->regions->len; i++) {
        Heap heap = {region_hint(map->hints, i), NO_ADDRESS, NO_ADDRESS};
        for (uint32_t at = heap.hint->start; at < heap.hint->end; at++) {
            if (map->watch->seen[contents_fold(map->contents, at)] & SEEN_STORED) {
                heap.low = heap.low == NO_ADDRESS ? (int)at : heap.low;
                heap.high = (int)at;
            }
        }
        if (heap.hint->kind == HINT_HEAP)
            g_array_append_val(map->heaps, heap);
    }
}

static void measure_stack(Map *map)
{
    const Watch *watch = map->watch;
    uint32_t at = watch->stack_low;
    for (unsigned i = map->regions->len; i-- > 0 && map->below_stack == NULL;) {
        const Region *region = map_region(map, i);
        const bool may_be_room =
            region->kind == REGION_STACK || region->kind == REGION_HEAP || region->kind >= REGION_UNKNOWN ||
            (region->start + region->bytes > watch->stack_low && map->contents->depth[watch->stack_low] == 0);
        if (region->layer->number > 0 || region->start >= at)
            continue;
        const Atom *atom = atom_at(map->contents, region->layer, watch->stack_low);
        const uint32_t floor = may_be_room                                ? region->start
                               : atom != NULL && atom->role == ATOM_SPACE ? MIN(atom->start, at)
                                                                          : at;
        while (at > floor && !(watch->seen[at - 1] & SEEN_STORED))
            at--;
        const bool ends_page = region->kind == REGION_STACK && at == region->start &&
                               contents_area(map->contents, (uint16_t)at)->kind == AREA_STACK &&
                               at % INDEX_RANGE == 0;
        map->below_stack = ends_page ? "the end of its page" : at > region->start ? region->name : NULL;
    }
    map->stack_room = watch->stack_low - at;
}

void review_run(Map *map)
{
    keep_withdrawn(map);
    measure_heaps(map);
    if (map->watch->has_stack)
        measure_stack(map);
    if (!map->watch->has_begun)
        g_ptr_array_add(map->warnings, g_strdup_printf("none of the listing's code ran in %" PRIu64
                                                       " frames; the loader may need more, or --input",
                                                       map->watch->frames));
}
