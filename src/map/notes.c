#include "map/notes.h"

#include "base/text.h"

enum { MOST_OF_A_KIND = 4 };

static void note_jumps(const Map *map)
{
    const Graph *graph = map->graph;
    const Node *first = NULL;
    unsigned count = 0;
    for (const Node *node = graph->nodes; node < graph->nodes + graph->count; node++) {
        if (node->effect.flow != FLOW_INDIRECT && !(node->is_patched && node->leaves))
            continue;
        first = first != NULL ? first : node;
        count++;
    }
    if (first == NULL)
        return;
    g_autofree char *place = atom_place(first->atom);
    g_autofree char *others =
        count > 1 ? g_strdup_printf(", like %u other%s,", count - 1, plural(count - 1)) : g_strdup("");
    g_ptr_array_add(
        map->notes,
        g_strdup_printf("%s: this jump%s may go to any code whose address the program takes. If it can go "
                        "elsewhere, name that with entry \"LABEL\"",
                        place, others));
}

static void note_unknown_code(const Map *map)
{
    const Contents *contents = map->contents;
    for (const Atom *atom = contents->atoms; atom < contents->atoms + contents->atom_count; atom++) {
        if (!atom->lacks_code)
            continue;
        g_autofree char *place = atom_place(atom);
        g_ptr_array_add(map->notes, g_strdup_printf("%s: the listing does not have this code's bytes, so all "
                                                    "near it counts as used. Name the program too",
                                                    place));
        return;
    }
}

static void note_regions(const Map *map)
{
    for (unsigned i = 0, count = 0; i < map->regions->len && count < MOST_OF_A_KIND; i++) {
        const Region *region = map_region(map, i);
        const bool is_guess = region->kind == REGION_SCREEN &&
                              region->name == contents_area(map->contents, (uint16_t)region->start)->name &&
                              map->contents->space->has_screen_anywhere;
        if (region->layer->number > 0 || (region->kind != REGION_UNKNOWN && !is_guess) ||
            region->group == GROUP_CODE)
            continue;
        g_ptr_array_add(map->notes,
                        g_strdup_printf("$%04X-$%04X %s%s. If you know better, say so with region "
                                        "{ \"NAME\", start = 0x%04X, bytes = %u, kind = ... }",
                                        region->start, region->start + region->bytes - 1,
                                        is_guess ? "is taken for the screen" : "counts as used, since ",
                                        is_guess ? "" : region->name, region->start, region->bytes));
        count++;
    }
}

void notes_write(const Map *map, bool lacks_start)
{
    if (map->uses->lacking != NULL)
        g_ptr_array_add(map->notes,
                        g_strdup_printf("%s is not to be found. It may use any label, so all count as used",
                                        map->uses->lacking));
    else if (map->uses->lacks_sources && map->contents->atom_count > 0)
        g_ptr_array_add(map->notes,
                        g_strdup("without the source, every label counts as used. Name it with --source"));
    else if (lacks_start)
        g_ptr_array_add(
            map->notes,
            g_strdup("nothing says where the program starts, and it does not seem to be at its first "
                     "instruction, so all code counts as used. Name its starts with entry \"LABEL\""));
    if (map->contents->inventory->linked->len > 0)
        g_ptr_array_add(map->notes, g_strdup("code that was linked in without its source may use whatever is "
                                             "exported, so that counts as used"));
    note_unknown_code(map);
    note_jumps(map);
    note_regions(map);
}
