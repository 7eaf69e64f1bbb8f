#include "map/overlaps.h"

#include "base/text.h"

static bool is_hinted(const Hints *hints, uint16_t address)
{
    for (unsigned i = 0; i < hints->regions->len; i++)
        if (address >= region_hint(hints, i)->start && address < region_hint(hints, i)->end)
            return true;
    return false;
}

void warn_of_overlaps(const Map *map)
{
    const Contents *contents = map->contents;
    for (unsigned i = 0; i < contents->overlaps->len; i++) {
        const Overlap *overlap = &g_array_index(contents->overlaps, Overlap, i);
        g_autofree char *lower = atom_place(overlap->lower);
        g_autofree char *upper = atom_place(overlap->upper);
        if (!is_hinted(map->hints, overlap->upper->address))
            g_ptr_array_add(
                map->warnings,
                g_strdup_printf("%s overlaps %s, by %u byte%s from $%04X; one is mapped as an overlay", lower,
                                upper, overlap->bytes, plural(overlap->bytes), overlap->upper->address));
    }
    for (unsigned i = 0; i < map->hints->regions->len; i++) {
        const RegionHint *hint = region_hint(map->hints, i);
        const Atom *code = NULL;
        for (uint32_t at = hint->end; at-- > hint->start && hint->kind <= HINT_HEAP;) {
            const Atom *atom = atom_at(contents, contents_layer(contents, 0), contents_fold(contents, at));
            /* Code that lies wholly in a screen or a heap is there until it has done its work. */
            const bool runs_in =
                atom != NULL && (atom->stretch->start < hint->start || atom->stretch->limit > hint->end);
            code = runs_in && atom->role != ATOM_SPACE && !atom->is_unwritten ? atom : code;
        }
        g_autofree char *place = code != NULL ? atom_place(code) : NULL;
        if (code != NULL)
            g_ptr_array_add(map->warnings,
                            g_strdup_printf("%s:%u: the region \"%s\" overlaps %s, at $%04X",
                                            map->hints->path, hint->line, hint->name, place, code->address));
    }
}
