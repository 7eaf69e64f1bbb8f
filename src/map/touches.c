#include "map/analyses.h"

enum { LEAST_BLOCK = 4 /* variables */, NEAR = 8, PAGE = 256 };

/* From a base that lies in no statement, up to the first that does and through its table. */
static uint32_t guessed_end(const Contents *contents, const Node *node, uint32_t start)
{
    const Layer *layer = node->atom->stretch->layer;
    uint32_t at = start;
    while (at < MIN(start + INDEX_RANGE, (uint32_t)ADDRESSES) && contents->depth[at] == 0)
        at++;
    const Atom *atom = atom_meant(contents, layer, at);
    if (atom == NULL || (at > start && atom->role == ATOM_CODE))
        return at;
    /* As in TABLE-1,X. */
    const Atom *next = atom_after(atom);
    const bool is_just_short = node->atom->operand == NULL && atom->labels == NULL && next != NULL &&
                               at + 1 == next->start && next->role != ATOM_CODE;
    return is_just_short ? table_end(next, next->start) : table_end(atom, at);
}

static Extent indexed_extent(const Contents *contents, const Node *node, uint32_t base)
{
    const uint32_t width = node->effect.width;
    const Extent possible = {base + node->least_index, base + node->greatest_index + width};
    if (node->has_told_index && !node->is_patched)
        return possible;
    const Label *label = node->atom->operand;
    const bool is_short = label != NULL && label->at > base && label->at < base + INDEX_RANGE;
    const Layer *layer = node->atom->stretch->layer;
    const Atom *before = atom_meant(contents, layer, base);
    const uint32_t start =
        is_short && (before == NULL || before->role == ATOM_CODE || label->at > base + NEAR) ? label->at
                                                                                             : base;
    uint32_t end = guessed_end(contents, node, is_short ? label->at : base);
    for (const Atom *atom; end < base + (uint32_t)(node->seen_index + 1) + width - 1 &&
                           (atom = atom_meant(contents, layer, end)) != NULL && atom->role != ATOM_CODE;)
        end++;
    return (Extent){start, node->is_patched ? end : MAX(MIN(end, possible.end), start + 1)};
}

static bool is_indexed(const Node *node, bool stores, unsigned index)
{
    return node != NULL && node->effect.reach == REACH_INDEXED && node->effect.index == index &&
           node->effect.stores == stores && node->effect.loads != stores;
}

static bool sweeps(const Graph *graph, const Node *node)
{
    const Effect *effect = &node->effect;
    if (!node->is_listed || !node->has_told_index || effect->reach != REACH_INDEXED)
        return false;
    const Node *before = node_of(graph, atom_before(node->atom));
    const bool only_moves =
        effect->stores
            ? node_stores_zero(node) || (!effect->loads && (is_indexed(before, false, effect->index) ||
                                                            is_indexed(before, true, effect->index)))
            : effect->reads == register_bit(effect->index) &&
                  is_indexed(node_of(graph, atom_after(node->atom)), true, effect->index);
    unsigned variables = 0;
    for (uint32_t at = node->touches.start; at < node->touches.end && only_moves; at++) {
        const Atom *atom = atom_meant(graph->contents, node->atom->stretch->layer, at);
        variables += atom != NULL && atom->role == ATOM_SPACE && atom->start == at && atom_is_named(atom);
    }
    return variables >= LEAST_BLOCK;
}

/* A variable may lie over code that has done its work. */
static Layer *layer_touched(const Contents *contents, const Node *node, uint16_t at)
{
    const Label *label = node->atom->operand;
    const Atom *atom = label != NULL ? atom_at(contents, label->layer, at) : NULL;
    return atom != NULL && atom->is_unwritten ? label->layer : layer_seen(contents, node->atom, at);
}

static void mark_touched(Contents *contents, Node *node)
{
    const Effect *effect = &node->effect;
    const bool is_pointer = effect->reach >= REACH_POINTER;
    const unsigned marks = MARK_USED | (effect->loads || is_pointer ? MARK_READ : 0) |
                           (effect->stores && !is_pointer ? MARK_WRITTEN : 0);
    bool (*may_switch)(uint16_t) = contents->space->may_switch_banks;
    for (uint32_t address = node->touches.start; address < node->touches.end; address++) {
        const uint16_t at = contents_fold(contents, effect->wraps ? address % PAGE : address);
        const AreaKind area = contents_area(contents, at)->kind;
        const bool switches = may_switch != NULL && may_switch(at);
        node->meets_hardware |=
            switches ||
            (area == AREA_HARDWARE && (contents->depth[at] == 0 || address == node->touches.start)) ||
            (area == AREA_SCREEN && effect->stores);
        if (node->is_skip || node->is_sweep)
            continue;
        /* What is written in a cartridge is its RAM, which is read at as many bytes higher. */
        if (area == AREA_CARTRIDGE && effect->stores && !switches) {
            const uint32_t start = area_start(contents->space, contents_area(contents, at));
            marks_add(contents, NULL, start, start + contents->space->cartridge_ram, MARK_EXPOSED);
        }
        marks_add(contents, switches ? NULL : layer_touched(contents, node, at), at, at + 1U,
                  area == AREA_CARTRIDGE ? marks & ~(unsigned)MARK_WRITTEN : marks);
    }
}

void find_touches(Graph *graph)
{
    Contents *contents = graph->contents;
    for (Node *node = graph->nodes; node < graph->nodes + graph->count; node++) {
        const Effect *effect = &node->effect;
        node->meets_hardware = effect->reads_port || effect->writes_port;
        if (effect->width == 0)
            continue;
        const uint32_t base = contents_fold(contents, effect->address);
        const bool is_indexed = effect->reach == REACH_INDEXED || effect->reach == REACH_INDEXED_POINTER;
        const Atom *atom = atom_meant(contents, node->atom->stretch->layer, base);
        /* A patched address that is only a placeholder tells nothing. */
        const bool roams = node->is_patched && atom != NULL && atom->role != ATOM_CODE;
        node->touches = is_indexed && (!node->is_patched || roams) ? indexed_extent(contents, node, base)
                        : roams ? (Extent){base, MAX(table_end(atom, base), base + effect->width)}
                                : (Extent){base, base + effect->width};
        /* A 2600 starts by clearing its RAM and its registers alike. */
        const bool clears_all = node_stores_zero(node) && is_indexed && effect->wraps &&
                                node->greatest_index > PAGE / 2 && atom == NULL &&
                                (base < 2 || contents_area(contents, (uint16_t)base)->kind == AREA_HARDWARE);
        node->touches.end = clears_all ? base + PAGE : node->touches.end;
        node->is_sweep = clears_all || sweeps(graph, node);
        mark_touched(contents, node);
        if (node->is_patched && atom == NULL && base >= PAGE)
            marks_add(contents, NULL, base, base + 1, MARK_POINTED);
        if (roams)
            marks_add(contents, NULL, node->touches.start, node->touches.end, MARK_EXPOSED);
    }
}
