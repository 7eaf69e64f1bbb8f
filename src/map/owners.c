#include "map/owners.h"

enum { USUAL_STACK = 256, LOADERS_STACK = 24, SMALLEST_SCREEN = 1000, WIDEST_SCREEN_HOLE = 64 };

static void give(Owner *owners, uint32_t start, uint32_t end, Owner owner)
{
    for (uint32_t at = start; at < end; at++)
        owners[at] = owner;
}

static Owner owner_of(RegionKind kind, Group group, const char *name, const void *identity)
{
    return (Owner){(uint8_t)kind, (uint8_t)group, .name = name, .identity = identity};
}

static bool is_taken_over(const Contents *contents, uint32_t start, uint32_t end)
{
    uint32_t listed = 0;
    for (uint32_t at = start; at < end; at++)
        listed += contents->depth[at] > 0;
    return 2 * listed >= end - start;
}

static void give_areas(Owner *owners, const Contents *contents, bool knows_screen)
{
    for (const Area *area = contents->space->areas; area_start(contents->space, area) < ADDRESSES; area++) {
        uint32_t start = area_start(contents->space, area);
        const AreaKind kind = area->kind;
        give(owners, start, area->end, owner_of(REGION_FREE, GROUP_FREE, NULL, NULL));
        for (uint32_t at = start; at < area->end && kind == AREA_LIKELY_SCREEN; at++)
            start = contents->depth[at] > 0 || knows_screen ? at + 1 : start;
        for (uint32_t at = area_start(contents->space, area);
             kind == AREA_LIKELY_SCREEN && !knows_screen && area->end - start < SMALLEST_SCREEN && at < start;
             at++)
            owners[at] = owner_of(REGION_UNKNOWN, GROUP_SHARED, "the screen may be here", NULL);
        if (kind == AREA_SYSTEM || (kind == AREA_LENT && !is_taken_over(contents, start, area->end)))
            give(owners, start, area->end, owner_of(REGION_SYSTEM, GROUP_SYSTEM, area->name, area));
        else if (kind == AREA_STACK || kind == AREA_SCREEN || kind == AREA_LIKELY_SCREEN)
            give(owners, start, area->end,
                 owner_of(kind == AREA_STACK ? REGION_STACK : REGION_SCREEN, GROUP_SHARED, area->name, NULL));
        else if (kind == AREA_FIRMWARE || kind == AREA_COVERED || kind == AREA_HARDWARE)
            give(owners, start, area->end,
                 owner_of(kind == AREA_HARDWARE ? REGION_HARDWARE : REGION_ROM, GROUP_ROM, area->name, area));
        else if (kind == AREA_CARTRIDGE)
            give(owners, start + contents->mirror - contents->mirror_value,
                 start + 2U * contents->mirror - contents->mirror_value,
                 owner_of(REGION_HARDWARE, GROUP_ROM, "mirrors", area));
    }
    for (unsigned i = 0; i < contents->inventory->linked->len; i++) {
        const Linked *linked = &g_array_index(contents->inventory->linked, Linked, i);
        give(owners, linked->start, linked->start + linked->size,
             owner_of(REGION_CODE, GROUP_CODE, "linked without source", NULL));
    }
}

static void give_stretches(Owner *owners, const Contents *contents, const Layer *layer)
{
    for (uint32_t at = 0; at < ADDRESSES; at++) {
        const Atom *atom = atom_at(contents, layer, at);
        const Stretch *stretch = atom != NULL ? atom->stretch : NULL;
        const bool is_cartridge = contents_area(contents, (uint16_t)at)->kind == AREA_CARTRIDGE;
        if (stretch != NULL)
            owners[at] = stretch->is_written
                             ? owner_of(REGION_CODE, GROUP_CODE,
                                        stretch->name != NULL ? stretch->name : "code", stretch)
                             : owner_of(REGION_WORKSPACE, GROUP_WORKSPACE,
                                        stretch->name != NULL ? stretch->name : "variables", stretch);
        else if (layer->number > 0)
            owners[at].is_absent = !layer->is_bank || !is_cartridge;
        else if (contents->depth[at] > 0 && !(is_cartridge && layer->is_bank))
            owners[at] = owner_of(REGION_OVERLAY, GROUP_CODE, "overlays", NULL);
    }
}

static bool is_written(const Contents *contents, uint32_t at)
{
    const Atom *atom = atom_at(contents, contents_layer(contents, 0), at);
    return atom != NULL && atom->role != ATOM_SPACE && !atom->is_unwritten;
}

/* A heap that shares the stack's page ends where a run took it. */
static uint32_t heap_end(const Contents *contents, const RegionHint *hint, const Watch *watch)
{
    if (watch == NULL || !watch->has_stack || watch->stack_low < hint->start ||
        watch->stack_low >= hint->end || contents_area(contents, watch->stack_low)->kind != AREA_STACK)
        return hint->end;
    uint32_t end = watch->stack_low;
    while (end > hint->start && !(watch->seen[end - 1] & SEEN_STORED))
        end--;
    return end;
}

static void give_hint(Owner *owners, const Contents *contents, const RegionHint *hint, const Watch *watch)
{
    const uint32_t end = hint->kind == HINT_HEAP ? heap_end(contents, hint, watch) : hint->end;
    for (uint32_t address = hint->start; address < hint->end; address++) {
        const uint16_t at = contents_fold(contents, address);
        Owner *owner = &owners[at];
        const bool is_listed = contents->depth[at] > 0;
        const Group group = owner->group == GROUP_SYSTEM ? GROUP_SYSTEM : GROUP_WORKSPACE;
        if (hint->kind == HINT_FREE && !is_listed) {
            *owner = owner_of(REGION_FREE, group, hint->name, hint);
            owner->is_hinted = true;
        } else if (hint->kind == HINT_USED && !is_listed && owner->kind != REGION_HARDWARE) {
            *owner =
                owner_of(group == GROUP_SYSTEM ? REGION_SYSTEM : REGION_WORKSPACE, group, hint->name, hint);
        } else if (hint->kind <= HINT_HEAP && !is_written(contents, at)) {
            *owner = address >= end ? owner_of(REGION_STACK, GROUP_SHARED, "stack", NULL)
                     : hint->kind == HINT_HEAP
                         ? owner_of(REGION_HEAP, GROUP_WORKSPACE, hint->name, hint)
                         : owner_of(hint->kind == HINT_SCREEN ? REGION_SCREEN : REGION_STACK, GROUP_SHARED,
                                    hint->name, hint);
        }
    }
}

static bool is_open(const Owner *owner)
{
    return owner->kind == REGION_FREE && !owner->is_hinted;
}

static void give_stack(Owner *owners, uint32_t end, uint32_t least)
{
    for (uint32_t at = end; at-- > least && (is_open(&owners[at]) || owners[at].kind == REGION_STACK);)
        if (is_open(&owners[at]))
            owners[at] = owner_of(REGION_STACK, GROUP_SHARED, "stack", NULL);
}

/* Nothing bounds the stack but what lies below it, since a run may not have taken it to its deepest. */
static void give_stacks(Owner *owners, const Graph *graph, const Watch *watch)
{
    const uint32_t top = graph->contents->space->stack_top;
    give_stack(owners, top > 0 ? top + 1 : 0, 0);
    if (watch != NULL && watch->has_stack)
        give_stack(owners, watch->stack_high + 1U,
                   watch->stack_low > USUAL_STACK / 2 ? watch->stack_low - USUAL_STACK / 2U : 0);
    bool is_loaders = graph->contents->first_stack_pointer >= USUAL_STACK;
    for (const Node *node = graph->nodes; node < graph->nodes + graph->count; node++) {
        const uint32_t above = node->effect.immediate > 0 ? (uint32_t)node->effect.immediate : ADDRESSES;
        if (!node->effect.sets_stack_pointer || !node->effect.is_word || node->is_patched)
            continue;
        give_stack(owners, above, above > USUAL_STACK ? above - USUAL_STACK : 0);
        is_loaders &= node->stack_use != STACK_NEVER_RETURNS;
    }
    /* What the loader has on it lies above the pointer. */
    uint32_t end = graph->contents->first_stack_pointer;
    while (is_loaders &&
           end < MIN(graph->contents->first_stack_pointer + (uint32_t)LOADERS_STACK, (uint32_t)ADDRESSES) &&
           is_open(&owners[end]))
        end++;
    if (is_loaders)
        give_stack(owners, end, graph->contents->first_stack_pointer - (uint32_t)USUAL_STACK);
}

static void give_shown(Owner *owners, const Contents *contents)
{
    for (uint32_t at = 0, last = ADDRESSES; at < ADDRESSES; at++) {
        if (!contents->is_shown[at])
            continue;
        for (uint32_t hole = last < at && at - last <= WIDEST_SCREEN_HOLE ? last + 1 : at; hole <= at; hole++)
            if (is_open(&owners[hole]) || owners[hole].kind == REGION_ROM ||
                owners[hole].kind == REGION_UNKNOWN ||
                (owners[hole].kind == REGION_SCREEN && owners[hole].identity == NULL))
                owners[hole] = owner_of(REGION_SCREEN, GROUP_SHARED, "shown by the video chip", NULL);
        last = at;
    }
}

void owners_fill(Owner *owners, const Graph *graph, const Layer *layer, const Hints *hints,
                 const Watch *watch)
{
    const Contents *contents = graph->contents;
    bool knows_screen = false;
    for (unsigned i = 0; i < hints->regions->len; i++)
        knows_screen |= region_hint(hints, i)->kind == HINT_SCREEN;
    give_areas(owners, contents, knows_screen);
    give_stretches(owners, contents, layer);
    if (layer->number > 0)
        return;
    for (unsigned i = 0; i < hints->regions->len; i++)
        give_hint(owners, contents, region_hint(hints, i), watch);
    give_stacks(owners, graph, watch);
    give_shown(owners, contents);
}
