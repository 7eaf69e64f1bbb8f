#include "map/marks.h"

enum { LARGEST_SCALAR = 2, LEAST_FULL_TABLE = 128 };

void marks_add(Contents *contents, Layer *layer, uint32_t start, uint32_t end, unsigned marks)
{
    uint8_t *bytes = layer != NULL ? layer->marks : contents->marks;
    for (uint32_t at = start; at < MIN(end, (uint32_t)ADDRESSES); at++)
        bytes[at] |= (uint8_t)marks;
}

Layer *layer_seen(const Contents *contents, const Atom *from, uint32_t at)
{
    const Stretch *own = from->stretch;
    if ((at >= own->start && at < own->limit) ||
        (own->layer->is_bank &&
         contents_area(contents, (uint16_t)at) == contents_area(contents, from->start)))
        return own->layer;
    return contents->depth[at] == 1 ? atom_meant(contents, own->layer, at)->stretch->layer : NULL;
}

unsigned marks_of(const Contents *contents, const Atom *atom)
{
    unsigned marks = 0;
    for (uint32_t at = atom->start; at < atom_end(atom); at++)
        marks |= marks_at(contents, atom->stretch->layer, at);
    return marks;
}

bool is_scalar(const Atom *atom)
{
    const Atom *next = atom_after(atom);
    const bool goes_on =
        atom->role == ATOM_DATA && next != NULL && next->role == ATOM_DATA && next->labels == NULL;
    return (atom->role == ATOM_SPACE || atom->role == ATOM_DATA) && atom->size <= LARGEST_SCALAR &&
           atom->labels != NULL && !goes_on;
}

/* Space without a label is a table's own if it is as large as the part before it, or may end a text. */
static bool is_slack(const Atom *atom, const Atom *first)
{
    const Atom *before = atom - 1;
    if (atom == first || atom->labels != NULL)
        return false;
    return atom->role == ATOM_PADDING ||
           (atom->role == ATOM_SPACE && atom->is_unwritten &&
            (before->role == ATOM_SPACE ? atom->size < before->size : atom->size > 1));
}

uint32_t table_end(const Atom *atom, uint32_t at)
{
    /* An index on a single variable must be meant for those after it. */
    const Atom *last = atom;
    while (is_scalar(atom) && atom_after(last) != NULL && last[1].role != ATOM_CODE &&
           (is_scalar(last) || last->labels == NULL) && atom_end(last) < at + INDEX_RANGE)
        last++;
    const Atom *first = last;
    while (atom_after(last) != NULL && !atom_is_named(last + 1) &&
           (last[1].role != ATOM_CODE || last->role == ATOM_CODE))
        last++;
    const uint32_t end = is_slack(last, first) ? last->start : atom_end(last);
    /* The last few places of a page may have names of their own. */
    const bool is_nearly_full = atom->role != ATOM_CODE && !is_scalar(atom) && end >= at + LEAST_FULL_TABLE;
    while (is_nearly_full && atom_after(last) != NULL && last[1].role != ATOM_CODE &&
           last[1].start < at + INDEX_RANGE)
        last++;
    return is_nearly_full && atom_end(last) > end && !is_slack(last, first)
               ? MAX(end, MIN(at + INDEX_RANGE, atom_end(last)))
               : end;
}
