#include "report/map.h"

static json_t *json_place(const Contents *contents, const Atom *atom)
{
    g_autofree char *symbol = contents_name(contents, atom->stretch->layer, atom->start);
    const SourceLine *line = source_line_to_show(atom->source);
    return json_pack("{s:i, s:o, s:o, s:o}", "address", atom->address, "symbol", json_text(symbol), "file",
                     json_text(line != NULL ? line->file : NULL), "line",
                     line != NULL ? json_integer(line->line) : json_null());
}

static json_t *json_layer(const Layer *layer)
{
    g_autofree char *title = layer->number > 0 ? layer_title(layer) : NULL;
    return json_text(title);
}

static json_t *json_advice(const Contents *contents, const GArray *list)
{
    json_t *array = json_array();
    for (unsigned i = 0; i < list->len; i++) {
        const Advice *advice = &g_array_index(list, Advice, i);
        json_t *where = json_array();
        for (unsigned place = 0; place < MOST_ADVICE_PLACES && advice->where[place] != NULL; place++)
            json_array_append_new(where, json_place(contents, advice->where[place]));
        json_array_append_new(array,
                              json_pack("{s:s, s:i, s:i, s:o, s:o, s:o, s:o}", "id", advice_id(advice->kind),
                                        "start", advice->address, "bytes", advice->bytes, "overlay",
                                        json_layer(advice->layer), "names", json_texts(advice->names),
                                        "message", json_text(advice->message), "where", where));
    }
    return array;
}

static json_t *json_region(const Map *map, const Region *region)
{
    json_t *object = json_pack("{s:o, s:i, s:i, s:s, s:s, s:i}", "name", json_text(region->name), "start",
                               region->start, "bytes", region->bytes, "kind", region_kind_name(region->kind),
                               "group", group_id(region->group), "unused", region->unused);
    if (map->watch != NULL && region->layer->number == 0)
        json_object_update_new(
            object, json_pack("{s:i, s:i, s:i}", "executed", region->touched[TOUCH_EXECUTED], "read",
                              region->touched[TOUCH_READ], "written", region->touched[TOUCH_WRITTEN]));
    return object;
}

/* From the top of memory down. */
static void add_regions(json_t *report, const Map *map)
{
    json_t *main = json_array();
    json_t *overlays = json_array();
    json_t *list = main;
    for (unsigned i = 0; i < map->regions->len; i++) {
        const Region *region = map_region(map, i);
        if (i > 0 && region->layer != region[-1].layer) {
            list = json_array();
            json_array_append_new(
                overlays, json_pack("{s:o, s:o}", "name", json_layer(region->layer), "regions", list));
        }
        json_array_insert_new(list, 0, json_region(map, region));
    }
    json_object_update_new(report, json_pack("{s:o, s:o}", "regions", main, "overlays", overlays));
}

static json_t *json_parts(const Map *map)
{
    static const char *const KINDS[] = {"routine", "table", "variable"};
    json_t *array = json_array();
    for (unsigned i = 0; i < map->parts->len; i++) {
        const Part *part = &g_array_index(map->parts, Part, i);
        json_array_append_new(array,
                              json_pack("{s:o, s:s, s:i, s:i, s:o}", "name", json_text(part->name), "kind",
                                        KINDS[part->kind], "start", part->first->address, "bytes",
                                        part->bytes, "overlay", json_layer(part->first->stretch->layer)));
    }
    return array;
}

static json_t *json_address(int address)
{
    return address != NO_ADDRESS ? json_integer(address) : json_null();
}

static json_t *json_run(const Map *map)
{
    const Watch *watch = map->watch;
    json_t *heaps = json_array();
    for (unsigned i = 0; i < map->heaps->len; i++) {
        const Heap *heap = &g_array_index(map->heaps, Heap, i);
        json_array_append_new(heaps, json_pack("{s:o, s:i, s:i, s:o, s:o}", "name",
                                               json_text(heap->hint->name), "start", heap->hint->start,
                                               "bytes", heap->hint->end - heap->hint->start, "low",
                                               json_address(heap->low), "high", json_address(heap->high)));
    }
    json_t *stack = json_pack(
        "{s:o, s:o, s:i, s:o, s:o}", "low", json_address(watch->has_stack ? watch->stack_low : NO_ADDRESS),
        "high", json_address(watch->has_stack ? watch->stack_high : NO_ADDRESS), "bytes",
        watch->has_stack ? watch->stack_high - watch->stack_low + 1 : 0, "room",
        watch->has_stack ? json_integer(map->stack_room) : json_null(), "below", json_text(map->below_stack));
    return json_pack("{s:I, s:o, s:o, s:o}", "frames", (json_int_t)watch->frames, "stack", stack, "heaps",
                     heaps, "withdrawn", json_advice(map->contents, map->withdrawn));
}

json_t *json_map_summary(const Map *map)
{
    json_t *totals = json_object();
    const Total all = map_total(map);
    for (Group group = 0; group < GROUPS; group++) {
        const Total total = map->totals[group];
        json_object_set_new(totals, group_id(group),
                            json_pack("{s:i, s:i}", "bytes", total.bytes, "unused", total.unused));
    }
    json_object_set_new(totals, "all", json_pack("{s:i, s:i}", "bytes", all.bytes, "unused", all.unused));
    return json_pack("{s:o, s:i}", "totals", totals, "free", map->free);
}

json_t *json_map(const Map *map, const Program *program)
{
    json_t *report = json_pack("{s:o, s:s}", "path", json_text(program != NULL ? program->path : NULL),
                               "machine", map->contents->machine->name);
    add_regions(report, map);
    json_object_update_new(report, json_map_summary(map));
    json_object_update_new(report,
                           json_pack("{s:o, s:o, s:o, s:o}", "findings",
                                     json_advice(map->contents, map->findings), "parts", json_parts(map),
                                     "notes", json_texts(map->notes), "warnings", json_texts(map->warnings)));
    if (map->watch != NULL)
        json_object_update_new(report, json_run(map));
    return report;
}
