/* A pointer's high byte is traced back, through the instructions before each store to it, to constants and
 * tables. That tells a heap or a bitmap from free memory without a hint, though it proves nothing. */
#include "map/analyses.h"

enum { LOOK_BACK = 12, PAGE = 256, MOST_ROUNDS = 4 };

typedef struct {
    const Graph *graph;
    bool is_high_byte[ADDRESSES];
    bool found_more;
} Tracer;

static void note_page(const Graph *graph, unsigned page)
{
    const uint16_t start = contents_fold(graph->contents, page * PAGE);
    graph->contents->pointed_pages[start / PAGE] = true;
}

static void take_source(Tracer *tracer, const Node *node)
{
    const Contents *contents = tracer->graph->contents;
    const Effect *effect = &node->effect;
    if (effect->immediate != NO_VALUE)
        note_page(tracer->graph, (uint8_t)effect->immediate);
    for (uint32_t at = node->touches.start;
         effect->loads && effect->reach < REACH_POINTER && at < MIN(node->touches.end, (uint32_t)ADDRESSES);
         at++) {
        const Atom *atom = atom_meant(contents, node->atom->stretch->layer, at);
        if (atom != NULL && atom->role != ATOM_CODE && at - atom->start < atom->known)
            note_page(tracer->graph, atom->bytes[at - atom->start]);
        tracer->found_more |= !tracer->is_high_byte[at];
        tracer->is_high_byte[at] = true;
    }
}

static void trace(Tracer *tracer, const Node *store)
{
    Resources wanted = register_bit(store->effect.source);
    const Atom *atom = store->atom;
    for (unsigned i = 0; i < LOOK_BACK && wanted != 0 && (atom = atom_before(atom)) != NULL; i++) {
        const Node *node = node_of(tracer->graph, atom);
        if (node == NULL || (node->effect.writes & wanted) == 0)
            continue;
        take_source(tracer, node);
        const Resources index = node->effect.index != NO_REGISTER ? register_bit(node->effect.index) : 0;
        wanted = (wanted & (Resources)~node->effect.writes) |
                 (node->effect.reads & (Resources) ~(ALL_FLAGS | index));
    }
}

void find_pointed_pages(const Graph *graph)
{
    g_autofree Tracer *tracer = g_new0(Tracer, 1);
    const Node *end = graph->nodes + graph->count;
    tracer->graph = graph;
    for (const Node *node = graph->nodes; node < end; node++) {
        const Effect *effect = &node->effect;
        if (effect->reach >= REACH_POINTER && effect->width > 0)
            tracer->is_high_byte[(uint16_t)(contents_fold(graph->contents, effect->address) + 1)] = true;
        if (node->is_patched && effect->length == 3)
            tracer->is_high_byte[(uint16_t)(node->at + 2)] = true;
        /* Such as a Z80's LD H,n. */
        if (effect->immediate != NO_VALUE && !effect->is_word && effect->writes >= register_bit(NO_REGISTER))
            note_page(graph, (uint8_t)effect->immediate);
    }
    tracer->found_more = true;
    for (unsigned round = 0; round < MOST_ROUNDS && tracer->found_more; round++) {
        tracer->found_more = false;
        for (const Node *node = graph->nodes; node < end; node++)
            if (node->effect.stores && !node->effect.loads && node->effect.reach < REACH_POINTER &&
                node->effect.source != NO_REGISTER && tracer->is_high_byte[(uint16_t)node->touches.start])
                trace(tracer, node);
    }
}
