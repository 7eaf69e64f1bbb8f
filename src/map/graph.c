#include "map/graph.h"

enum { BRANCH_RANGE = 130, LONGEST_SKIP = 2 /* bytes of data that may be the opcode of one */ };

typedef struct {
    Contents *contents;
    GArray *nodes;
    GArray *waiting; /* the last is taken first, so that instructions are numbered in their order */
} Builder;

typedef struct {
    Layer *layer;
    uint16_t at;
    uint32_t from; /* the node that leads there; or NO_NODE */
    bool is_jump;
} Step;

static Node *node_numbered(const Builder *builder, uint32_t index)
{
    return &g_array_index(builder->nodes, Node, index);
}

static void go(Builder *builder, Step step)
{
    g_array_append_val(builder->waiting, step);
}

static void enter(Builder *builder, Layer *layer, uint32_t at)
{
    const Atom *atom = atom_at(builder->contents, layer, at);
    if (atom == NULL || atom->role != ATOM_CODE || atom->start != at ||
        (marks_at(builder->contents, layer, at) & MARK_ENTRY))
        return;
    marks_add(builder->contents, layer, at, at + 1, MARK_ENTRY);
    go(builder, (Step){layer, (uint16_t)at, NO_NODE, true});
}

static void enter_range(Builder *builder, Layer *layer, int start, int end)
{
    for (int at = MAX(start, 0); at < end; at++)
        enter(builder, layer, (uint32_t)at);
}

static void enter_every_layer(Builder *builder, uint32_t at, const Layer *but)
{
    for (unsigned i = 0; i < builder->contents->layers->len; i++)
        if (contents_layer(builder->contents, i) != but)
            enter(builder, contents_layer(builder->contents, i), at);
}

static void enter_next_code(Builder *builder, const Atom *atom)
{
    while (atom != NULL && atom->role != ATOM_CODE)
        atom = atom_after(atom);
    if (atom != NULL)
        enter(builder, atom->stretch->layer, atom->start);
}

static bool decode(const Contents *contents, const Layer *layer, uint16_t at, Effect *effect)
{
    uint8_t bytes[EFFECT_BYTES] = {0};
    unsigned known = 0;
    for (const Atom *atom; known < sizeof bytes && (atom = atom_at(contents, layer, at + known)) != NULL &&
                           at + known - atom->start < atom->known;
         known++)
        bytes[known] = atom->bytes[at + known - atom->start];
    const Atom *first = atom_at(contents, layer, at);
    *effect = effect_of(contents->machine->processor, (uint16_t)(first->address + at - first->start), bytes);
    return effect->length <= known;
}

/* As BIT's opcode does, in a byte of data. */
static bool swallows_instruction(const Contents *contents, const Atom *atom)
{
    Effect effect;
    if (atom->role != ATOM_DATA || atom->size > LONGEST_SKIP ||
        !decode(contents, atom->stretch->layer, atom->start, &effect))
        return false;
    const Atom *next = atom_after(atom);
    const Atom *landing = atom_at(contents, atom->stretch->layer, atom->start + (uint32_t)effect.length);
    return effect.flow == FLOW_ON && next != NULL && next->role == ATOM_CODE && landing != NULL &&
           landing->start == atom->start + effect.length;
}

static void follow_jump(Builder *builder, uint32_t index)
{
    Contents *contents = builder->contents;
    Node *node = node_numbered(builder, index);
    const uint16_t at = contents_fold(contents, node->effect.target);
    Layer *layer = layer_seen(contents, node->atom, at);
    if (layer != NULL && atom_at(contents, layer, at) != NULL) {
        go(builder, (Step){layer, at, index, true});
        return;
    }
    node->leaves = true;
    marks_add(contents, NULL, at, at + 1U, contents->depth[at] == 0 ? MARK_USED | MARK_POINTED : 0);
    enter_every_layer(builder, at, NULL);
}

/* A branch may always be taken, and a call may be followed by its arguments. */
static void follow_next(Builder *builder, uint32_t index)
{
    Contents *contents = builder->contents;
    Node *node = node_numbered(builder, index);
    Layer *layer = node->atom->stretch->layer;
    const uint32_t at = node->at + (uint32_t)node->effect.length;
    const Atom *atom = atom_at(contents, layer, at);
    const bool must_go_on = node->effect.flow == FLOW_ON;
    if (atom != NULL && (must_go_on || atom->role == ATOM_CODE || atom->role == ATOM_OPAQUE ||
                         atom == node->atom || swallows_instruction(contents, atom)))
        go(builder, (Step){layer, (uint16_t)at, index, false});
    else
        node->falls_out = true;
    if (atom == NULL && at < ADDRESSES) {
        enter_every_layer(builder, at, NULL);
        marks_add(contents, NULL, at, at + 1,
                  must_go_on && contents->depth[at] == 0 ? MARK_USED | MARK_POINTED : 0);
    }
    if (atom != NULL && atom->role != ATOM_CODE && node_calls(node))
        enter_next_code(builder, atom);
    if (node->effect.flow == FLOW_TRAP) {
        enter(builder, layer, at + 1);
        node->leaves = true;
    }
}

/* A jump whose low byte alone is changed stays in its page. */
static void take_patches(Builder *builder, Node *node)
{
    const Contents *contents = builder->contents;
    Layer *layer = node->atom->stretch->layer;
    unsigned patched = 0;
    for (unsigned i = 0; i < node->effect.length; i++)
        patched |= (marks_at(contents, layer, node->at + i) & MARK_WRITTEN) != 0 ? 1U << i : 0;
    node->is_patched = patched != 0;
    node->has_patched_opcode = (patched & 1) != 0 || (patched & 2 && contents->machine->processor == FB_Z80 &&
                                                      node->effect.length > 3);
    const Effect *effect = &node->effect;
    /* It may become a longer instruction. */
    for (uint32_t at = node->at + (uint32_t)effect->length; node->has_patched_opcode && at < node->at + 3U;
         at++)
        if (atom_at(contents, layer, at) != NULL && atom_at(contents, layer, at)->role != ATOM_CODE)
            marks_add(builder->contents, layer, at, at + 1, MARK_USED);
    if (patched == 0 || (effect->flow != FLOW_JUMP && effect->flow != FLOW_CALL))
        return;
    const int page = contents_fold(contents, effect->target) & 0xFF00;
    node->leaves = true;
    if (effect->length == 2)
        enter_range(builder, layer, node->at - BRANCH_RANGE, node->at + BRANCH_RANGE);
    else if (patched >> 1 == 1)
        enter_range(builder, layer, page, page + INDEX_RANGE);
}

/* The next instruction may come from another bank. */
static void take_bank_switch(Builder *builder, Node *node)
{
    const Contents *contents = builder->contents;
    const Effect *effect = &node->effect;
    const uint32_t next = node->at + (uint32_t)effect->length;
    bool (*may_switch)(uint16_t) = contents->space->may_switch_banks;
    const bool switches = may_switch == NULL
                              ? effect->writes_port
                              : effect->width > 0 && may_switch(contents_fold(contents, effect->address));
    if (switches && next < ADDRESSES &&
        contents->depth[next] > (node->atom->stretch->layer->atoms[next] != 0)) {
        node->leaves = true;
        enter_every_layer(builder, next, node->atom->stretch->layer);
        /* Whatever lies before it keeps the banks in step. */
        for (unsigned i = 0; i < contents->layers->len; i++) {
            const Atom *atom = atom_at(contents, contents_layer(contents, i), next);
            atom = atom != NULL ? atom : atom_at(contents, contents_layer(contents, i), node->at);
            if (atom != NULL)
                marks_add(builder->contents, atom->stretch->layer, atom->stretch->start, next, MARK_USED);
        }
    }
}

/* Code whose bytes are not known may branch to anything near it. */
static void take_unknown(Builder *builder, const Atom *atom)
{
    Layer *layer = atom->stretch->layer;
    if (layer->marks[atom->start] & MARK_POINTED)
        return;
    marks_add(builder->contents, layer, atom->start, atom_end(atom), MARK_EXPOSED | MARK_POINTED);
    enter_next_code(builder, atom);
    if (atom->role == ATOM_OPAQUE)
        enter_range(builder, layer, atom->start - BRANCH_RANGE, (int)atom_end(atom) + BRANCH_RANGE);
}

static uint32_t add_node(Builder *builder, Layer *layer, uint16_t at)
{
    Contents *contents = builder->contents;
    const Atom *atom = atom_at(contents, layer, at);
    Node node = {.atom = atom,
                 .at = at,
                 .next = NO_NODE,
                 .jump = NO_NODE,
                 .is_listed = atom->role == ATOM_CODE && atom->start == at};
    if (!decode(contents, layer, at, &node.effect)) {
        take_unknown(builder, atom);
        return NO_NODE;
    }
    if (!node.is_listed)
        marks_add(contents, layer, at, at + (uint32_t)node.effect.length, MARK_USED | MARK_READ);
    node.is_skip = atom->start == at && !node.effect.stores && swallows_instruction(contents, atom);
    node.leaves = node.effect.flow == FLOW_INDIRECT;
    take_patches(builder, &node);
    take_bank_switch(builder, &node);
    const uint32_t index = builder->nodes->len;
    g_array_append_val(builder->nodes, node);
    layer->nodes[at] = index + 1;
    if (node.effect.flow == FLOW_JUMP || node.effect.flow == FLOW_CALL)
        follow_jump(builder, index);
    if (!effect_ends_path(&node.effect) ||
        (node.has_patched_opcode && atom_after(atom) != NULL && atom[1].role == ATOM_CODE))
        follow_next(builder, index);
    return index;
}

static void take_steps(Builder *builder)
{
    while (builder->waiting->len > 0) {
        const Step step = g_array_index(builder->waiting, Step, builder->waiting->len - 1);
        g_array_set_size(builder->waiting, builder->waiting->len - 1);
        const uint32_t index = step.layer->nodes[step.at] != 0 ? step.layer->nodes[step.at] - 1
                                                               : add_node(builder, step.layer, step.at);
        if (step.from == NO_NODE)
            continue;
        Node *from = node_numbered(builder, step.from);
        *(step.is_jump ? &from->jump : &from->next) = index;
        *(step.is_jump ? &from->leaves : &from->falls_out) |= index == NO_NODE;
    }
}

static void find_sources(Graph *graph)
{
    graph->first_source = g_new0(uint32_t, graph->count + 2);
    graph->sources = g_new(uint32_t, 2 * (size_t)graph->count + 1);
    for (unsigned pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < graph->count; i++) {
            const uint32_t targets[] = {graph->nodes[i].next, graph->nodes[i].jump};
            for (unsigned way = 0; way < 2; way++) {
                if (targets[way] != NO_NODE && pass == 0)
                    graph->first_source[targets[way]]++;
                else if (targets[way] != NO_NODE)
                    graph->sources[--graph->first_source[targets[way]]] = i;
            }
        }
        for (uint32_t i = 1; i <= graph->count && pass == 0; i++)
            graph->first_source[i] += graph->first_source[i - 1];
    }
}

Graph *graph_new(Contents *contents)
{
    g_autoptr(GArray) waiting = g_array_new(FALSE, FALSE, sizeof(Step));
    Builder builder = {contents, g_array_sized_new(FALSE, FALSE, sizeof(Node), contents->atom_count),
                       waiting};
    for (const Atom *atom = contents->atoms; atom < contents->atoms + contents->atom_count; atom++)
        memset(atom->stretch->layer->nodes + atom->start, 0, atom->size * sizeof(uint32_t));
    for (const Atom *atom = contents->atoms; atom < contents->atoms + contents->atom_count; atom++) {
        for (uint32_t at = atom->start; at < atom_end(atom); at++)
            if ((marks_at(contents, atom->stretch->layer, at) & MARK_ENTRY) != 0)
                go(&builder, (Step){atom->stretch->layer, (uint16_t)at, NO_NODE, true});
        take_steps(&builder);
    }
    Graph *graph = g_new(Graph, 1);
    *graph = (Graph){contents, .count = builder.nodes->len};
    graph->nodes = (Node *)(void *)g_array_free(builder.nodes, FALSE);
    for (Node *node = graph->nodes; node < graph->nodes + graph->count; node++) {
        const unsigned marks = marks_at(contents, node->atom->stretch->layer, node->at);
        node->is_entry = marks & MARK_ENTRY;
        node->is_handler = marks & MARK_HANDLER;
    }
    find_sources(graph);
    return graph;
}

void graph_free(Graph *graph)
{
    g_free(graph->nodes);
    g_free(graph->first_source);
    g_free(graph->sources);
    g_free(graph);
}
