#include "map/advice.h"

static bool is_unreachable(const Graph *graph, const Atom *atom)
{
    return atom != NULL && atom->role == ATOM_CODE && node_of(graph, atom) == NULL;
}

static const SourceLine *outermost(const Atom *atom)
{
    const SourceLine *line = atom != NULL ? atom->source : NULL;
    while (line != NULL && line->caller != NULL)
        line = line->caller;
    return line;
}

/* Part of what a macro or a loop makes cannot be taken out of the source by itself. */
static bool are_made_together(const Atom *a, const Atom *b)
{
    const SourceLine *first = outermost(a);
    const SourceLine *second = outermost(b);
    return first != NULL && second != NULL && a->shares_line && b->shares_line &&
           first->line == second->line && g_strcmp0(first->file, second->file) == 0;
}

static bool begins_routine(const Contents *contents, const Atom *atom)
{
    const Effect before = atom_effect(contents, atom - 1);
    return atom_name(atom) != NULL && !atom_is_named(atom) && effect_ends_path(&before) &&
           !are_made_together(atom - 1, atom);
}

static void report(GArray *list, const Atom *first, const Atom *last)
{
    const char *name = atom_name(first);
    Advice *advice = advice_add(list, ADVICE_UNREACHABLE, first, atom_end(last) - first->start,
                                "nothing reaches %s", name != NULL ? name : "this code");
    for (const Atom *atom = first; atom <= last; atom++)
        if (atom_name(atom) != NULL)
            g_ptr_array_add(advice->names, g_strdup(atom_name(atom)));
    advice->where[1] = last != first ? last : NULL;
}

void find_unreachable(GArray *list, const Graph *graph)
{
    const Contents *contents = graph->contents;
    for (const Atom *first = contents->atoms, *end; first < contents->atoms + contents->atom_count;
         first = end) {
        end = first + 1;
        if (!is_unreachable(graph, first))
            continue;
        while (is_unreachable(graph, atom_after(end - 1)) && !begins_routine(contents, end))
            end++;
        const Atom *start = first;
        const Atom *last = end - 1;
        while (start <= last && are_made_together(atom_before(first), start))
            start++;
        while (last >= start && are_made_together(last, atom_after(end - 1)))
            last--;
        if (start <= last)
            report(list, start, last);
    }
}
