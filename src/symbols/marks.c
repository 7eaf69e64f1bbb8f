#include "symbols/marks.h"

static int by_position(const void *a, const void *b)
{
    const Mark *first = a;
    const Mark *second = b;
    if (first->segment != second->segment)
        return first->segment < second->segment ? -1 : 1;
    return (first->position > second->position) - (first->position < second->position);
}

void marks_sort(GArray *marks)
{
    g_array_sort(marks, by_position);
}

static unsigned count_up_to(const GArray *marks, Mark at)
{
    unsigned low = 0;
    for (unsigned high = marks->len; low < high;) {
        const unsigned middle = low + (high - low) / 2;
        if (by_position(&g_array_index(marks, Mark, middle), &at) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void marks_label(const GArray *marks, Statement *statement, Mark at, uint32_t lowest)
{
    const unsigned low = count_up_to(marks, at);
    const Mark *mark = low > 0 ? &g_array_index(marks, Mark, low - 1) : NULL;
    if (mark == NULL || mark->segment != at.segment || mark->position < lowest ||
        at.position - mark->position > statement->address)
        return;
    statement->label = mark->name;
    statement->label_address = (uint16_t)(statement->address - (at.position - mark->position));
}

void marks_name(const GArray *marks, Layout *layout, Mark at, uint32_t size, uint16_t address)
{
    const unsigned end = count_up_to(marks, (Mark){at.segment, .position = at.position + size});
    unsigned first = end;
    while (first > 0 && by_position(&g_array_index(marks, Mark, first - 1), &at) >= 0)
        first--;
    for (unsigned i = first; i < end; i++) {
        const Mark *mark = &g_array_index(marks, Mark, i);
        layout_name(layout, mark->name, (uint16_t)(address + mark->position - at.position), mark->is_local);
    }
}
