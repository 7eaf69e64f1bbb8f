/* Statements that nothing touches. The gaps between statements are found with the regions. */
#include "map/advice.h"

enum {
    SMALLEST_SHAPE = 64 /* that a video chip might fetch from a place of its own */,
    STACK_ROOM = 16,
    SMALLEST_PAGED = 16 /* that may be known by its page alone */
};

/* Its bytes may be meant for the hardware or the firmware, which no instruction shows. */
static bool may_be_for_others(const Contents *contents, const Atom *atom, uint32_t size)
{
    const AddressSpace *space = contents->space;
    const AreaKind area = contents_area(contents, atom->start)->kind;
    const bool is_alone = atom->stretch->limit - atom->stretch->start == size;
    bool is_shared = false;
    for (uint32_t at = atom->start; at < atom->start + size; at++)
        is_shared |= contents->depth[at] > 1 && !atom->stretch->layer->is_bank;
    return is_shared || area == AREA_STACK || area == AREA_SCREEN || area == AREA_HARDWARE ||
           (area == AREA_SYSTEM && !atom->stretch->is_written) ||
           (space->has_screen_anywhere && size >= SMALLEST_SHAPE - 1 && atom->start % SMALLEST_SHAPE == 0) ||
           (size >= SMALLEST_PAGED && atom->start % INDEX_RANGE == 0 && atom->stretch->is_written) ||
           (is_alone && size >= INDEX_RANGE) ||
           (space->stack_top != 0 && atom->start <= space->stack_top &&
            atom->start + size + STACK_ROOM > space->stack_top);
}

static bool is_untouched(const Contents *contents, const Atom *first, const Atom *end)
{
    for (const Atom *atom = first; atom < end; atom++)
        if (marks_of(contents, atom) != 0)
            return false;
    return !may_be_for_others(contents, first, atom_end(end - 1) - first->start);
}

/* Those after it that have its role, and no label. */
static const Atom *end_of_run(const Atom *atom)
{
    const Atom *end = atom + 1;
    while (end < atom->stretch->end && end->role == atom->role && end->labels == NULL)
        end++;
    return end;
}

static void judge_space(GArray *list, const Contents *contents, const Atom *atom)
{
    const Atom *before = atom_before(atom);
    const Atom *after = atom_after(atom);
    const char *name = atom_name(atom);
    if (atom_is_named(atom) || atom->shares_line || !is_untouched(contents, atom, atom + 1))
        return;
    if (name != NULL) {
        g_ptr_array_add(
            advice_add(list, ADVICE_UNUSED, atom, atom->size, "%s is reserved, and never used", name)->names,
            g_strdup(name));
    } else if (atom->labels == NULL && before != NULL && before->role != ATOM_OPAQUE &&
               (after == NULL || after->labels != NULL || after->role == ATOM_CODE) &&
               (atom->is_unwritten || before->role != ATOM_DATA)) {
        g_autofree char *place = contents_name(contents, atom->stretch->layer, atom->start);
        Advice *advice = advice_add(list, ADVICE_UNUSED, atom, atom->size,
                                    "this space has no name, and nothing reaches it");
        g_ptr_array_add(advice->names,
                        place != NULL ? g_steal_pointer(&place) : g_strdup_printf("$%04X", atom->address));
    }
}

/* Data that has no name, straight after a routine. */
static void judge_data(GArray *list, const Graph *graph, const Atom *atom)
{
    const Contents *contents = graph->contents;
    const Atom *before = atom_before(atom);
    const Atom *end = end_of_run(atom);
    if (atom->labels != NULL || before == NULL || before->role != ATOM_CODE || end == atom->stretch->end ||
        atom->source == NULL || atom->source->caller != NULL)
        return;
    const Effect effect = atom_effect(contents, before);
    if (effect_ends_path(&effect) &&
        !(marks_of(contents, before) & (MARK_READ | MARK_EXPOSED | MARK_NAMED)) &&
        is_untouched(contents, atom, end))
        advice_add(list, ADVICE_UNUSED, atom, atom_end(end - 1) - atom->start,
                   "this data has no name, and nothing reaches it");
}

static bool looks_like_variable(const Atom *first, const Atom *end)
{
    bool is_blank = true;
    for (const Atom *atom = first; atom < end; atom++)
        for (uint32_t i = 0; i < atom->known; i++)
            is_blank &= atom->bytes[i] == 0;
    return is_scalar(first) || is_blank;
}

/* A variable with a first value. A table may be reached from anywhere before it, and data that lies apart
 * from the code is there for something else. */
static void judge_named_data(GArray *list, const Graph *graph, const Atom *atom, bool is_among_code)
{
    const Atom *end = end_of_run(atom);
    const char *name = atom_name(atom);
    if (name == NULL || !is_among_code || !looks_like_variable(atom, end) || atom_is_named(atom) ||
        atom->source == NULL || atom->source->caller != NULL || !is_untouched(graph->contents, atom, end))
        return;
    /* It may be a part of the table before it. */
    const Atom *before = atom_before(atom);
    if (before != NULL && (before->role == ATOM_OPAQUE || (marks_of(graph->contents, before) & MARK_EXPOSED)))
        return;
    const Effect effect = atom_effect(graph->contents, before);
    if (effect_ends_path(&effect))
        g_ptr_array_add(
            advice_add(list, ADVICE_UNUSED, atom, atom_end(end - 1) - atom->start, "%s is never used", name)
                ->names,
            g_strdup(name));
}

void find_unused(GArray *list, const Graph *graph)
{
    const Contents *contents = graph->contents;
    bool follows_code = false;
    for (const Atom *atom = contents->atoms; atom < contents->atoms + contents->atom_count; atom++) {
        follows_code = atom->role == ATOM_CODE || (follows_code && atom_before(atom) != NULL &&
                                                   atom->role != ATOM_OPAQUE && atom->role != ATOM_PADDING);
        if (atom->role == ATOM_SPACE)
            judge_space(list, contents, atom);
        else if (atom->role == ATOM_DATA && atom->labels != NULL)
            judge_named_data(list, graph, atom, follows_code);
        else if (atom->role == ATOM_DATA)
            judge_data(list, graph, atom);
        else if (atom->role == ATOM_PADDING && !atom_is_named(atom) && marks_of(contents, atom) == 0)
            advice_add(list, ADVICE_UNUSED, atom, atom->size, "padding, up to an alignment");
    }
}
