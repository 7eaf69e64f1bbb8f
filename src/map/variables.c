#include "map/variables.h"

enum { BITS = 64, MOST_VARIABLES = 512, LARGEST_TABLE = 48, ZERO_PAGE_END = 256 };

struct Variables {
    const Contents *contents;
    uint16_t below[ADDRESSES + 1];            /* how many lie below each address */
    uint64_t unlisted[MOST_VARIABLES / BITS]; /* known only by their addresses, so a pointer may reach them */
};

static bool is_private(const Contents *contents, uint32_t at)
{
    const AreaKind area = contents_area(contents, (uint16_t)at)->kind;
    const Atom *atom = atom_meant(contents, contents_layer(contents, 0), at);
    if (atom == NULL)
        return at < ZERO_PAGE_END && area == AREA_RAM && !(contents->marks[at] & MARK_EXPOSED);
    const bool may_be_systems =
        area == AREA_SYSTEM && atom->stretch->limit - atom->stretch->start < LARGEST_TABLE / 4;
    return contents->depth[at] == 1 && !may_be_systems && area != AREA_STACK && area != AREA_SCREEN &&
           area != AREA_HARDWARE && area != AREA_CARTRIDGE &&
           (is_scalar(atom) || (atom->role == ATOM_SPACE && atom->size <= LARGEST_TABLE)) &&
           !(marks_at(contents, atom->stretch->layer, at) & MARK_EXPOSED);
}

Variables *variables_new(const Graph *graph)
{
    enum { LOADED = 1, STORED = 2 };
    g_autofree uint8_t *uses = g_malloc0(ADDRESSES + 2);
    for (const Node *node = graph->nodes; node < graph->nodes + graph->count; node++) {
        const Effect *effect = &node->effect;
        for (uint32_t at = node->touches.start;
             (effect->reach == REACH_DIRECT || effect->reach == REACH_POINTER) &&
             at < MIN(node->touches.end, (uint32_t)ADDRESSES);
             at++)
            uses[at] |= effect->reach == REACH_POINTER || !effect->stores ? LOADED : STORED;
    }
    Variables *variables = g_new0(Variables, 1);
    variables->contents = graph->contents;
    for (uint32_t at = 0; at < ADDRESSES; at++) {
        const uint16_t count = variables->below[at];
        const bool is_one =
            count < MOST_VARIABLES && uses[at] == (LOADED | STORED) && is_private(graph->contents, at);
        variables->below[at + 1] = (uint16_t)(count + is_one);
        if (is_one && graph->contents->depth[at] == 0)
            variables->unlisted[count / BITS] |= UINT64_C(1) << count % BITS;
    }
    return variables;
}

void variables_free(Variables *variables)
{
    g_free(variables);
}

unsigned variables_words(const Variables *variables)
{
    return (variables->below[ADDRESSES] + BITS - 1U) / BITS;
}

static uint64_t bits_below(const Variables *variables, uint32_t at, unsigned word)
{
    const int count = variables->below[MIN(at, (uint32_t)ADDRESSES)] - (int)(word * BITS);
    return count <= 0 ? 0 : count >= BITS ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

static uint64_t bits_in(const Variables *variables, uint32_t start, uint32_t end, unsigned word)
{
    return bits_below(variables, end, word) & ~bits_below(variables, start, word);
}

bool variables_hold(const Variables *variables, const Node *node)
{
    const Extent extent = node->touches;
    return node->effect.reach == REACH_DIRECT && extent.end <= ADDRESSES &&
           variables->below[extent.end] - variables->below[extent.start] == node->effect.width;
}

uint64_t variables_read(const Variables *variables, const Node *node, unsigned word)
{
    const Effect *effect = &node->effect;
    const bool is_pointer = effect->reach >= REACH_POINTER;
    if (node->has_patched_opcode || (node->is_patched && effect->width > 0 && (effect->wraps || is_pointer)))
        return UINT64_MAX;
    if (!effect->loads && !is_pointer)
        return 0;
    Extent extent = node->touches;
    /* A table that has no statement has no end either. */
    if (effect->index != NO_REGISTER && effect->reach != REACH_POINTER && !node->has_told_index &&
        variables->contents->depth[(uint16_t)extent.start] == 0)
        extent.end = extent.start + INDEX_RANGE;
    return bits_in(variables, extent.start, extent.end, word) |
           (effect->wraps && extent.end > ZERO_PAGE_END
                ? bits_in(variables, 0, extent.end - ZERO_PAGE_END, word)
                : 0) |
           (effect->loads && (is_pointer || node->is_patched) ? variables->unlisted[word] : 0);
}

uint64_t variables_written(const Variables *variables, const Node *node, unsigned word)
{
    const bool is_sure = node->effect.stores && node->effect.reach == REACH_DIRECT && !node->is_patched;
    return is_sure ? bits_in(variables, node->touches.start, node->touches.end, word) : 0;
}
