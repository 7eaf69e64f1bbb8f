#include "map/map.h"

#include "map/analyses.h"
#include "map/entries.h"
#include "map/escapes.h"
#include "map/notes.h"
#include "map/overlaps.h"
#include "map/review.h"

enum { MOST_ROUNDS = 12 };

char *layer_title(const Layer *layer)
{
    return layer->bank != ANY_BANK ? g_strdup_printf("bank %d", layer->bank)
                                   : g_strdup_printf("overlay %u", layer->number);
}

/* It grows whenever a mark is added that bears on the graph. */
static uint64_t weigh_marks(const Contents *contents)
{
    uint64_t weight = 0;
    for (const Atom *atom = contents->atoms; atom < contents->atoms + contents->atom_count; atom++)
        for (uint32_t at = atom->start; at < atom_end(atom); at++)
            weight +=
                marks_at(contents, atom->stretch->layer, at) &
                (atom->role == ATOM_CODE || atom->stretch->layer->nodes[at] != 0 ? MARK_ENTRY | MARK_WRITTEN
                                                                                 : MARK_ENTRY);
    return weight;
}

/* What the instructions touch may be other instructions, so it goes round until nothing new is marked.
 * Returns whether all code had to be taken as reached. */
static bool analyse(Map *map, StartKnowledge start)
{
    bool lacks_start = false;
    for (unsigned round = 0;; round++) {
        g_clear_pointer(&map->graph, graph_free);
        map->graph = graph_new(map->contents);
        const uint64_t weight = weigh_marks(map->contents);
        find_routines(map->graph);
        find_values(map->graph);
        find_touches(map->graph);
        entries_add_doubtful(map->graph, map->uses);
        const bool is_settled = weigh_marks(map->contents) == weight;
        lacks_start |= is_settled && entries_add_start(map->graph, start);
        if (round >= MOST_ROUNDS)
            entries_add_all(map->graph);
        if (weigh_marks(map->contents) == weight)
            break;
    }
    find_pointed_pages(map->graph);
    find_shown(map->graph);
    find_timed_code(map->graph);
    find_idle_code(map->graph);
    return lacks_start;
}

static void advise(Map *map)
{
    map->findings = advice_list_new();
    find_unused(map->findings, map->graph);
    find_unreachable(map->findings, map->graph);
    find_duplicates(map->findings, map->graph);
    find_no_effect(map->findings, map->graph);
    find_aliases(map->findings, map->contents, map->uses);
    g_clear_pointer(&map->regions, g_array_unref);
    map->regions = regions_find(map->graph, map->hints, map->watch, map->findings);
    advice_sort(map->findings);
}

static GHashTable *addresses_by_name(const Map *map)
{
    GHashTable *addresses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, map->symbols->values);
    for (gpointer name, value; g_hash_table_iter_next(&iterator, &name, &value);)
        if (GPOINTER_TO_UINT(value) < ADDRESSES)
            g_hash_table_insert(addresses, g_strdup(name), value);
    for (unsigned i = 0; i < map->contents->labels->len; i++) {
        const Label *label = map->contents->labels->pdata[i];
        g_hash_table_insert(addresses, g_strdup(label->name), GUINT_TO_POINTER(label->at));
    }
    return addresses;
}

static void mark_region(Contents *contents, const RegionHint *hint)
{
    for (uint32_t address = hint->start; address < hint->end && hint->kind != HINT_FREE; address++) {
        const uint16_t at = contents_fold(contents, address);
        marks_add(contents, NULL, at, at + 1U, MARK_EXPOSED);
    }
}

static bool read_inputs(Map *map, const MapRequest *request, StartKnowledge *start, GError **error)
{
    const Program *program = request->run.program;
    if ((map->symbols = symbols_take_inventory(request->machine, program, request->listings, request->source,
                                               error)) == NULL)
        return false;
    for (unsigned i = 0; i < map->symbols->warnings->len; i++)
        g_ptr_array_add(map->warnings, g_strdup(map->symbols->warnings->pdata[i]));
    if (map->symbols->inventory->entries->len == 0 && request->run.frames == 0)
        return FAIL(error, FB_UNUSABLE,
                    "a map needs the assembler's listing, or a run: give --symbols FILE, or --frames N");
    if ((map->contents = contents_new(request->machine, map->symbols->inventory, program, error)) == NULL ||
        (map->uses = uses_find(map->contents, error)) == NULL)
        return false;
    g_autoptr(GHashTable) addresses = addresses_by_name(map);
    if ((map->hints = hints_read(request->hints, addresses, error)) == NULL)
        return false;
    for (unsigned i = 0; i < map->hints->regions->len; i++)
        mark_region(map->contents, region_hint(map->hints, i));
    escape_numbers(map->contents);
    return entries_mark(map->contents, map->hints, program, start, error);
}

static void add_up(Map *map)
{
    for (unsigned i = 0; i < map->regions->len; i++) {
        const Region *region = map_region(map, i);
        map->free += region->layer->number == 0 || region->layer->bank != ANY_BANK ? region->unused : 0;
        if (region->layer->number == 0) {
            map->totals[region->group].bytes += region->bytes;
            map->totals[region->group].unused += region->unused;
        }
    }
}

Map *map_make(const MapRequest *request, GError **error)
{
    g_autoptr(Map) map = g_new0(Map, 1);
    map->warnings = g_ptr_array_new_with_free_func(g_free);
    map->notes = g_ptr_array_new_with_free_func(g_free);
    StartKnowledge start = START_UNKNOWN;
    if (!read_inputs(map, request, &start, error))
        return NULL;
    const bool lacks_start = analyse(map, start);
    advise(map);
    if (request->run.frames > 0) {
        if ((map->watch = watch_run(map->graph, &request->run, error)) == NULL)
            return NULL;
        map->withdrawn = g_steal_pointer(&map->findings);
        analyse(map, START_KNOWN);
        advise(map);
        review_run(map);
    }
    map->parts = map_parts_find(map->graph);
    add_up(map);
    warn_of_overlaps(map);
    notes_write(map, lacks_start);
    return g_steal_pointer(&map);
}

void map_free(Map *map)
{
    GArray *const arrays[] = {map->regions, map->parts, map->findings, map->withdrawn, map->heaps};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        if (arrays[i] != NULL)
            g_array_unref(arrays[i]);
    g_ptr_array_unref(map->warnings);
    g_ptr_array_unref(map->notes);
    g_free(map->watch);
    g_clear_pointer(&map->graph, graph_free);
    g_clear_pointer(&map->uses, uses_free);
    g_clear_pointer(&map->hints, hints_free);
    g_clear_pointer(&map->contents, contents_free);
    g_clear_pointer(&map->symbols, symbols_free);
    g_free(map);
}
