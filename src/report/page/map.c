/* A map, for the page: what `--json` gives, with the groups' titles, source text, and a run's counts. */
#include "report/map.h"
#include "film/rows.h"
#include "report/page/parts.h"

static void add_source_texts(json_t *told, const GArray *list)
{
    for (unsigned i = 0; i < list->len; i++) {
        const Advice *advice = &g_array_index(list, Advice, i);
        json_t *where = json_object_get(json_array_get(told, i), "where");
        for (unsigned place = 0; place < json_array_size(where); place++) {
            const SourceLine *line = advice->where[place]->source;
            json_object_set_new(json_array_get(where, place), "text",
                                json_source_text(source_line_to_show(line)));
        }
    }
}

/* For each address: whether it is listed, and how often it was executed, read and written. */
static json_t *json_heat(const Map *map)
{
    g_autoptr(GByteArray) row = g_byte_array_new();
    for (uint32_t at = 0; at < ADDRESSES; at++)
        row_put(row, map->contents->depth[at] > 0);
    for (unsigned touch = 0; touch < TOUCH_KINDS; touch++)
        for (uint32_t at = 0; at < ADDRESSES; at++)
            row_put(row, map->watch->counts[touch][at]);
    g_autoptr(GBytes) bytes = deflated(row->data, row->len);
    return json_base64(bytes);
}

json_t *page_map(const Map *map)
{
    json_t *report = json_map(map, NULL);
    json_t *titles = json_object();
    for (Group group = 0; group < GROUPS; group++)
        json_object_set_new(titles, group_id(group), json_string(group_title(group)));
    json_object_set_new(report, "group_titles", titles);
    add_source_texts(json_object_get(report, "findings"), map->findings);
    if (map->watch != NULL) {
        add_source_texts(json_object_get(report, "withdrawn"), map->withdrawn);
        json_object_set_new(report, "heat", json_heat(map));
    }
    return report;
}
