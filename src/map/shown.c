#include "map/analyses.h"

void find_shown(const Graph *graph)
{
    Contents *contents = graph->contents;
    g_autoptr(GArray) stores = g_array_new(FALSE, FALSE, sizeof(RegisterStore));
    for (const Node *node = graph->nodes; node < graph->nodes + graph->count; node++)
        if (node->meets_hardware && node->effect.stores && node->effect.reach == REACH_DIRECT)
            g_array_append_vals(
                stores,
                &(RegisterStore){(uint16_t)node->touches.start, node->stored_ones, node->stored_zeros}, 1);
    if (contents->space->find_shown != NULL)
        contents->space->find_shown((const RegisterStore *)(void *)stores->data, stores->len,
                                    contents->is_shown);
    /* A character set's unused end may hold code. */
    for (uint32_t at = 0; at < ADDRESSES; at++) {
        const Atom *atom =
            contents->is_shown[at] ? atom_meant(contents, contents_layer(contents, 0), at) : NULL;
        if (contents->is_shown[at] && (atom == NULL || atom->role != ATOM_CODE))
            contents->marks[at] |= MARK_EXPOSED;
    }
}
