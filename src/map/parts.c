#include "map/parts.h"

/* It is called, entered from outside, or jumped to from afar; or nothing reaches it. */
static bool begins_routine(const Graph *graph, const Atom *atom)
{
    const Node *node = node_of(graph, atom);
    if (node == NULL)
        return !atom_is_named(atom);
    const uint32_t index = (uint32_t)(node - graph->nodes);
    bool begins = node->is_entry;
    for (uint32_t i = graph->first_source[index]; i < graph->first_source[index + 1]; i++) {
        const Node *source = &graph->nodes[graph->sources[i]];
        begins |= source->jump == index && (node_calls(source) || abs(source->at - node->at) > INDEX_RANGE);
    }
    return begins;
}

/* What cannot be told is code if it runs. */
static PartKind kind_of(const Graph *graph, const Atom *atom, const Part *current)
{
    const bool runs = node_at(graph, atom->stretch->layer, atom->start) != NULL;
    const bool is_within = current != NULL && current->kind == PART_ROUTINE && atom->labels == NULL &&
                           atom_after(atom) != NULL && atom[1].role == ATOM_CODE && atom[1].labels == NULL;
    return atom->role == ATOM_CODE || runs || is_within       ? PART_ROUTINE
           : atom->role == ATOM_SPACE && atom->labels != NULL ? PART_VARIABLE
                                                              : PART_TABLE;
}

static int by_size(const void *a, const void *b)
{
    return (int)((const Part *)b)->bytes - (int)((const Part *)a)->bytes;
}

GArray *map_parts_find(const Graph *graph)
{
    const Contents *contents = graph->contents;
    GArray *parts = g_array_new(FALSE, FALSE, sizeof(Part));
    Part *current = NULL;
    for (const Atom *atom = contents->atoms; atom < contents->atoms + contents->atom_count; atom++) {
        const char *name = atom_name(atom);
        const PartKind kind = kind_of(graph, atom, current);
        if (atom_before(atom) == NULL || atom->role == ATOM_PADDING ||
            (current != NULL && (current->kind == PART_ROUTINE) != (kind == PART_ROUTINE)))
            current = NULL;
        if (name != NULL && atom->role != ATOM_PADDING &&
            (current == NULL || kind != PART_ROUTINE ||
             (atom->role == ATOM_CODE && begins_routine(graph, atom)))) {
            g_array_append_vals(parts, &(Part){kind, name, atom, 0}, 1);
            current = &g_array_index(parts, Part, parts->len - 1);
        }
        if (current != NULL)
            current->bytes += atom->size;
    }
    g_array_sort(parts, by_size);
    return parts;
}
