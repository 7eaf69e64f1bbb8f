#include "map/analyses.h"

#include "map/worklist.h"

enum { DEEPEST = 64 /* bytes */ };

typedef struct {
    StackUse use;
    int net, lowest;
} Stack;

bool call_is_irregular(const Graph *graph, const Node *call)
{
    const Node *callee = call->jump != NO_NODE ? &graph->nodes[call->jump] : NULL;
    return call->leaves || callee == NULL || callee->stack_use == STACK_WILD ||
           (callee->stack_use == STACK_KNOWN && (callee->net != 0 || callee->lowest < 0));
}

static Stack join(Stack a, Stack b)
{
    if (a.use == STACK_NEVER_RETURNS || b.use == STACK_NEVER_RETURNS)
        return a.use == STACK_NEVER_RETURNS ? b : a;
    return a.use == STACK_WILD || b.use == STACK_WILD || a.net != b.net
               ? (Stack){STACK_WILD, 0, 0}
               : (Stack){STACK_KNOWN, a.net, MIN(a.lowest, b.lowest)};
}

static Stack stack_from(const Graph *graph, uint32_t index)
{
    const Node *node = index != NO_NODE ? &graph->nodes[index] : NULL;
    return node != NULL ? (Stack){(StackUse)node->stack_use, node->net, node->lowest} : (Stack){0};
}

/* A 6502 that loads its stack pointer with a constant has given up whatever was on the stack. */
static bool resets_stack(const Graph *graph, const Node *node)
{
    const Node *before = node->is_listed ? node_of(graph, atom_before(node->atom)) : NULL;
    return node->effect.sets_stack_pointer && before != NULL && before->effect.change == VALUE_SET &&
           !before->is_patched && before->effect.changed == node->effect.source;
}

/* No return address is made with PHP, or dropped with one PLP. Where their paths do not pair up, a flag does.
 */
static int pushes_of(const Graph *graph, const Node *node)
{
    const Effect *effect = &node->effect;
    const bool of_flags = effect->flow == FLOW_ON && abs(effect->pushes) == 1 &&
                          (effect->reads | effect->writes) < FIRST_REGISTER;
    const bool is_repeated = node->next != NO_NODE &&
                             graph->nodes[node->next].effect.pushes == effect->pushes &&
                             graph->nodes[node->next].effect.writes == effect->writes && effect->pushes < 0;
    return of_flags && !is_repeated ? 0 : effect->pushes;
}

static Stack stack_of(const Graph *graph, const Node *node)
{
    const Effect *effect = &node->effect;
    Stack stack = stack_from(graph, node->next);
    if (!node_calls(node))
        stack = join(stack, stack_from(graph, node->jump));
    if (effect->flow == FLOW_RETURN || (node->leaves && !node_calls(node)) ||
        (node->falls_out && effect->flow == FLOW_ON) || (node->falls_out && node_calls(node)))
        stack = join(stack, (Stack){STACK_KNOWN, 0, 0});
    if (stack.use == STACK_NEVER_RETURNS || resets_stack(graph, node))
        return (Stack){0};
    stack.net += pushes_of(graph, node);
    stack.lowest = MIN(0, stack.lowest + pushes_of(graph, node));
    const bool is_wild = effect->uses_stack_pointer || effect->sets_stack_pointer ||
                         abs(stack.net) > DEEPEST || stack.lowest < -DEEPEST;
    return is_wild || stack.use == STACK_WILD ? (Stack){STACK_WILD, 0, 0} : stack;
}

static void find_stack_uses(Graph *graph)
{
    g_auto(Worklist) list = worklist_new(graph, true);
    for (uint32_t index; (index = worklist_next(&list)) != NO_NODE;) {
        Node *node = &graph->nodes[index];
        const Stack stack = stack_of(graph, node);
        if (stack.use == node->stack_use && stack.net == node->net && stack.lowest == node->lowest)
            continue;
        node->stack_use = (uint8_t)stack.use;
        node->net = (int8_t)stack.net;
        node->lowest = (int8_t)stack.lowest;
        worklist_add_sources(&list, index);
    }
}

void find_routines(Graph *graph)
{
    find_stack_uses(graph);
    g_auto(Worklist) list = worklist_new(graph, true);
    for (uint32_t index; (index = worklist_next(&list)) != NO_NODE;) {
        Node *node = &graph->nodes[index];
        const bool is_unknown = node->leaves || node->falls_out || node->has_patched_opcode ||
                                (node_calls(node) && call_is_irregular(graph, node));
        const Resources spoils = (is_unknown ? ALL_RESOURCES : node->effect.writes) |
                                 (node->next != NO_NODE ? graph->nodes[node->next].spoils : 0) |
                                 (node->jump != NO_NODE ? graph->nodes[node->jump].spoils : 0);
        if (spoils != node->spoils)
            worklist_add_sources(&list, index);
        node->spoils = spoils;
    }
}
