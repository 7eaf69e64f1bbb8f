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

static unsigned count_up_to(const GArray *marks, Mark at, bool inclusive)
{
    unsigned low = 0;
    for (unsigned high = marks->len; low < high;) {
        const unsigned middle = low + (high - low) / 2;
        if (by_position(&g_array_index(marks, Mark, middle), &at) < inclusive)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void marks_label(const GArray *marks, Statement *statement, Mark at, uint32_t lowest)
{
    const unsigned low = count_up_to(marks, at, true);
    const Mark *mark = low > 0 ? &g_array_index(marks, Mark, low - 1) : NULL;
    if (mark == NULL || mark->segment != at.segment || mark->position < lowest ||
        at.position - mark->position > statement->address)
        return;
    statement->label = mark->name;
    statement->label_address = (uint16_t)(statement->address - (at.position - mark->position));
}

/* Each statement at a place gets all of the place's names, so without a limit those would grow as a square.
 */
void marks_name(const GArray *marks, Layout *layout, Mark at, uint32_t size, uint16_t address)
{
    enum { MOST_AT_ONE_PLACE = 256 };
    const unsigned first = count_up_to(marks, at, false);
    const unsigned end = count_up_to(marks, (Mark){at.segment, .position = at.position + size}, true);
    for (unsigned i = first, alike = 0; i < end; i++) {
        const Mark *mark = &g_array_index(marks, Mark, i);
        layout_name(layout, mark->name, (uint16_t)(address + mark->position - at.position), mark->is_local);
        alike = i > first && by_position(mark - 1, mark) == 0 ? alike + 1 : 1;
        if (alike == MOST_AT_ONE_PLACE)
            i = count_up_to(marks, *mark, true) - 1;
    }
}
