#include "map/worklist.h"

enum { BITS = 64 };

Worklist worklist_new(const Graph *graph, bool goes_backwards)
{
    Worklist list = {graph, g_new0(uint64_t, graph->count / BITS + 1), 0, graph->count, goes_backwards};
    memset(list.waiting, UINT8_MAX, graph->count / BITS * sizeof *list.waiting);
    list.waiting[graph->count / BITS] = (UINT64_C(1) << graph->count % BITS) - 1;
    return list;
}

void worklist_clear(Worklist *list)
{
    g_free(list->waiting);
}

static uint32_t turned(const Worklist *list, uint32_t index)
{
    return list->goes_backwards ? list->graph->count - 1 - index : index;
}

void worklist_add(Worklist *list, uint32_t node)
{
    if (node == NO_NODE)
        return;
    const uint32_t place = turned(list, node);
    list->count += !(list->waiting[place / BITS] >> place % BITS & 1);
    list->waiting[place / BITS] |= UINT64_C(1) << place % BITS;
}

void worklist_add_sources(Worklist *list, uint32_t node)
{
    for (uint32_t i = list->graph->first_source[node]; i < list->graph->first_source[node + 1]; i++)
        worklist_add(list, list->graph->sources[i]);
}

uint32_t worklist_next(Worklist *list)
{
    if (list->count == 0)
        return NO_NODE;
    while (list->waiting[list->position] == 0)
        list->position = list->position == list->graph->count / BITS ? 0 : list->position + 1;
    uint64_t *word = &list->waiting[list->position];
    const uint32_t place = list->position * BITS + (uint32_t)__builtin_ctzll(*word);
    *word &= *word - 1;
    list->count--;
    return turned(list, place);
}
