/* The instructions that can run, and the ways between them. */
#ifndef MAP_GRAPH_H
#define MAP_GRAPH_H

#include "map/marks.h"

#define NO_NODE UINT32_MAX

/* What a routine does to the stack, from an instruction to its return. */
typedef enum { STACK_NEVER_RETURNS, STACK_KNOWN, STACK_WILD } StackUse;

typedef struct {
    uint32_t start, end; /* in the zero page, it may wrap round */
} Extent;

typedef struct {
    Effect effect;
    const Atom *atom;
    uint16_t at;
    uint32_t next, jump; /* or NO_NODE */
    bool is_listed;      /* it is the atom, and not something within it */
    bool is_entry, is_handler;
    bool leaves;    /* it may go where the analysis cannot follow */
    bool falls_out; /* ... if it does not jump */
    bool is_patched, has_patched_opcode;
    bool is_skip; /* it is there only to swallow the next instruction */

    /* routines.c */
    uint8_t stack_use; /* StackUse */
    int8_t net, lowest;
    Resources spoils;

    /* values.c */
    bool always_jumps, never_jumps;
    Resources leaves_same; /* of those that it writes */
    bool has_told_index;   /* by the program's constants */
    uint8_t least_index, greatest_index;
    int16_t seen_index;                /* the greatest that is known to occur; or -1 */
    uint8_t stored_ones, stored_zeros; /* the bits that are known of what it stores */

    /* touches.c */
    Extent touches;
    bool is_sweep; /* it only copies or clears a block of variables */
    bool meets_hardware;

    bool is_timed;
    bool is_idle;
} Node;

typedef struct {
    Contents *contents;
    Node *nodes;
    uint32_t count;
    /* Those that lead to each node, by a call too. */
    uint32_t *first_source, *sources;
} Graph;

/* From the bytes that are marked as entries. It may mark others. */
Graph *graph_new(Contents *contents);
void graph_free(Graph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Graph, graph_free)

/* NULL if none starts there. */
static inline Node *node_at(const Graph *graph, const Layer *layer, uint32_t at)
{
    return at < ADDRESSES && layer->nodes[at] != 0 ? &graph->nodes[layer->nodes[at] - 1] : NULL;
}

static inline Node *node_of(const Graph *graph, const Atom *atom)
{
    return atom != NULL && atom->role == ATOM_CODE ? node_at(graph, atom->stretch->layer, atom->start) : NULL;
}

static inline bool node_stores_zero(const Node *node)
{
    return node->stored_zeros == UINT8_MAX;
}

static inline bool node_calls(const Node *node)
{
    return node->effect.flow == FLOW_CALL || node->effect.flow == FLOW_TRAP;
}

#endif
