/* Memory that nobody has claimed. A small gap after a statement is a finding. A large one only counts as
 * free, since a pointer that is worked out could go anywhere. */
#include "map/owners.h"

#include "base/text.h"

enum { PAGE = 256, LEAST_LIBRARY = 48, HOTSPOTS = 0xFFF4 };

typedef struct {
    Owner *owners;
    const Contents *contents;
    const Layer *layer;
    GArray *findings;
    bool has_pointers;
    bool has_strangers; /* code that cannot be read, such as a C library with its stack and its heap */
} Settler;

static const Atom *listed_at(const Settler *settler, uint32_t at)
{
    const bool is_own =
        settler->layer->is_bank && contents_area(settler->contents, (uint16_t)at)->kind == AREA_CARTRIDGE;
    return is_own ? atom_at(settler->contents, settler->layer, at)
                  : atom_meant(settler->contents, settler->layer, at);
}

/* A pointer goes up from where it starts, unless that is the last byte. */
static uint32_t first_pointed(const Settler *settler, uint32_t start, uint32_t end)
{
    const Contents *contents = settler->contents;
    if (end - start > 1 && (contents->marks[end - 1] & MARK_POINTED))
        return start;
    for (uint32_t at = start; at < end; at++)
        if ((contents->marks[at] & MARK_POINTED) ||
            (at % PAGE == 0 && at + PAGE <= end && contents->pointed_pages[at / PAGE]))
            return at;
    return end;
}

static void report(const Settler *settler, uint32_t start, uint32_t end)
{
    const Owner *owner = &settler->owners[start];
    const Atom *before = start > 0 && !owner->is_hinted ? listed_at(settler, start - 1) : NULL;
    const Atom *after = owner->is_hinted ? NULL : listed_at(settler, end);
    const Atom *beside = before != NULL ? before : after;
    const Atom *named = beside;
    while (named != NULL && atom_name(named) == NULL)
        named = before != NULL ? atom_before(named) : NULL;
    const char *neighbour = named != NULL ? atom_name(named) : "this line";
    Advice *advice = owner->is_hinted
                         ? advice_add(settler->findings, ADVICE_UNUSED, NULL, end - start,
                                      "%s is free, by a hint", owner->name)
                         : advice_add(settler->findings, ADVICE_UNUSED, beside, end - start, "a gap %s %s",
                                      before != NULL ? "after" : "before", neighbour);
    advice->layer = settler->layer;
    advice->at = (uint16_t)start;
    advice->address = (uint16_t)(beside != NULL ? start + beside->address - beside->start : start);
    if (owner->is_hinted)
        g_ptr_array_add(advice->names, g_strdup(owner->name));
    const Owner gap = {REGION_UNUSED,
                       owner->is_hinted ? owner->group
                       : beside != NULL ? settler->owners[beside->start].group
                                        : (uint8_t)GROUP_FREE,
                       .name = owner->is_hinted ? owner->name : "unused"};
    for (uint32_t at = start; at < end; at++)
        settler->owners[at] = gap;
}

static bool is_touched(const Settler *settler, uint32_t at)
{
    const Contents *contents = settler->contents;
    const bool is_hotspot = at >= HOTSPOTS && settler->layer->is_bank && contents->layers->len > 1;
    return is_hotspot || (marks_at(contents, settler->layer, at) & (MARK_USED | MARK_EXPOSED)) != 0;
}

static void settle_run(const Settler *settler, uint32_t start, uint32_t end)
{
    const bool is_hinted = settler->owners[start].is_hinted;
    const bool is_rom = contents_area(settler->contents, (uint16_t)start)->kind == AREA_CARTRIDGE;
    const bool is_foreign = is_rom && (!settler->layer->is_bank || settler->contents->atom_count == 0);
    const bool may_be_anyones = settler->has_strangers && !is_rom && end - start >= PAGE;
    const uint32_t pointed = is_hinted                      ? end
                             : is_foreign || may_be_anyones ? start
                                                            : first_pointed(settler, start, end);
    const bool follows_statement = start > 0 && listed_at(settler, start - 1) != NULL;
    const bool is_gap = follows_statement &&
                        (end - start < PAGE || (!settler->has_pointers && listed_at(settler, end) != NULL));
    for (uint32_t first = start, last = start; first < end; first = last) {
        const bool touched = is_touched(settler, first);
        while (last < end && is_touched(settler, last) == touched && (last < pointed) == (first < pointed))
            last++;
        const bool is_hole =
            !touched && !is_rom && !is_hinted && first > start && first >= PAGE && last - first < PAGE;
        const Group group = is_rom                                         ? GROUP_CODE
                            : settler->owners[first].group == GROUP_SYSTEM ? GROUP_SYSTEM
                                                                           : GROUP_WORKSPACE;
        if (!touched && first < pointed && (is_hinted || is_rom || (is_gap && last - first == end - start))) {
            report(settler, first, last);
            continue;
        }
        for (uint32_t at = first; at < last; at++)
            settler->owners[at] =
                first >= pointed     ? (Owner){REGION_UNKNOWN, (uint8_t)group,
                                               .name = is_rom ? "not in the listing" : "a pointer may reach it"}
                : touched || is_hole ? (Owner){REGION_WORKSPACE, (uint8_t)group, .name = "used by address"}
                                     : (Owner){REGION_FREE, GROUP_FREE, .name = "free"};
    }
}

void owners_settle(Owner *owners, const Graph *graph, const Layer *layer, GArray *findings)
{
    Settler settler = {owners, graph->contents, layer, findings, false, false};
    for (unsigned i = 0; i < graph->contents->inventory->linked->len; i++)
        settler.has_strangers |=
            g_array_index(graph->contents->inventory->linked, Linked, i).size >= LEAST_LIBRARY;
    for (uint32_t i = 0; i < graph->count; i++)
        settler.has_pointers |= graph->nodes[i].effect.reach >= REACH_POINTER || graph->nodes[i].is_patched ||
                                graph->nodes[i].leaves;
    for (uint32_t start = 0, end = 1; start < ADDRESSES; start = end++) {
        if (owners[start].kind != REGION_FREE || owners[start].is_absent)
            continue;
        while (end < ADDRESSES && owners[end].kind == REGION_FREE && !owners[end].is_absent &&
               owners[end].identity == owners[start].identity)
            end++;
        settle_run(&settler, start, end);
    }
}
