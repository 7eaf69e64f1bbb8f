/* Which registers, flags and variables are still needed after each instruction, across calls. They are taken
 * 64 at a time. Once an instruction is idle, so may be those that fed it, and all is done again. */
#include "map/analyses.h"

#include "map/variables.h"
#include "map/worklist.h"

enum { MOST_ROUNDS = 8 };

typedef uint64_t Bits;

typedef struct {
    Bits reads, kills;
    Bits needs;    /* before it, on some way to its routine's return */
    Bits keeps;    /* not overwritten on some way there */
    Bits returned; /* needed after that return */
    Bits live;     /* before it */
} Sets;

typedef struct {
    const Graph *graph;
    Sets *sets;
    Bits unknown; /* what code that cannot be seen needs */
} Solver;

typedef enum { NEEDS, KEEPS, LIVE } Set;

static Bits set_of(const Solver *solver, uint32_t index, Set set)
{
    const Sets *sets = index != NO_NODE ? &solver->sets[index] : NULL;
    return sets == NULL ? 0 : set == NEEDS ? sets->needs : set == KEEPS ? sets->keeps : sets->live;
}

static Bits set_after(const Solver *solver, const Node *node, Set set)
{
    const Bits outside = set == KEEPS ? UINT64_MAX : solver->unknown;
    const Bits onward = set_of(solver, node->next, set) | (node->falls_out ? outside : 0);
    const Bits untaken =
        node->always_jumps || (node_calls(node) && !node->effect.is_conditional) ? 0 : onward;
    if (node_calls(node) && call_is_irregular(solver->graph, node))
        return outside | onward | set_of(solver, node->jump, NEEDS);
    if (node_calls(node))
        return untaken | (set != KEEPS ? set_of(solver, node->jump, NEEDS) : 0) |
               (set_of(solver, node->jump, KEEPS) & onward);
    const Bits returned = node->effect.flow != FLOW_RETURN && !node->has_patched_opcode ? 0
                          : set == KEEPS                                                ? UINT64_MAX
                          : set == LIVE ? solver->sets[node - solver->graph->nodes].returned
                                        : 0;
    return untaken | returned | set_of(solver, node->jump, set) | (node->leaves ? outside : 0);
}

static void summarise_routines(const Solver *solver)
{
    g_auto(Worklist) list = worklist_new(solver->graph, true);
    for (uint32_t i = 0; i < solver->graph->count; i++)
        solver->sets[i].needs = solver->sets[i].keeps = 0;
    for (uint32_t index; (index = worklist_next(&list)) != NO_NODE;) {
        const Node *node = &solver->graph->nodes[index];
        Sets *sets = &solver->sets[index];
        const Bits needs = sets->reads | (set_after(solver, node, NEEDS) & ~sets->kills);
        const Bits keeps = set_after(solver, node, KEEPS) & ~sets->kills;
        if (needs != sets->needs || keeps != sets->keeps)
            worklist_add_sources(&list, index);
        sets->needs = needs;
        sets->keeps = keeps;
    }
}

static void add_returned(const Solver *solver, Worklist *list, uint32_t index, Bits bits)
{
    if (index != NO_NODE && (bits & ~solver->sets[index].returned) != 0) {
        solver->sets[index].returned |= bits;
        worklist_add(list, index);
    }
}

static void pass_returned_on(const Solver *solver, Worklist *list)
{
    const Graph *graph = solver->graph;
    for (uint32_t index; (index = worklist_next(list)) != NO_NODE;) {
        const Node *node = &graph->nodes[index];
        const Bits returned = node->effect.sets_stack_pointer ? UINT64_MAX : solver->sets[index].returned;
        add_returned(solver, list, node->next, returned);
        add_returned(solver, list, node->jump,
                     !node_calls(node)                                   ? returned
                     : call_is_irregular(graph, node) || node->falls_out ? UINT64_MAX
                     : node->next != NO_NODE
                         ? solver->sets[node->next].needs | (solver->sets[node->next].keeps & returned)
                         : 0);
    }
}

static void solve(const Solver *solver)
{
    const Graph *graph = solver->graph;
    summarise_routines(solver);
    for (uint32_t i = 0; i < graph->count; i++)
        solver->sets[i].returned = graph->nodes[i].is_entry ? UINT64_MAX : 0;
    g_auto(Worklist) list = worklist_new(graph, false);
    pass_returned_on(solver, &list);
    for (uint32_t i = 0; i < graph->count; i++)
        solver->sets[i].live = solver->sets[i].needs | (solver->sets[i].keeps & solver->sets[i].returned);
}

/* What an interrupt may read at any time. */
static Bits needed_by_handlers(Solver solver)
{
    Bits needed = 0;
    solver.unknown = 0;
    summarise_routines(&solver);
    for (uint32_t i = 0; i < solver.graph->count; i++)
        if (solver.graph->nodes[i].is_handler && solver.graph->nodes[i].stack_use != STACK_NEVER_RETURNS)
            needed |= solver.sets[i].needs;
    return needed;
}

static bool may_be_idle(const Graph *graph, const Variables *variables, const Node *node)
{
    const Effect *effect = &node->effect;
    if (!node->is_listed || effect->is_kept || node->is_patched || node->meets_hardware || node->is_timed ||
        node->leaves || node->atom->shares_line || node->atom->source == NULL ||
        (marks_of(graph->contents, node->atom) & (MARK_USED | MARK_EXPOSED)))
        return false;
    if (effect->flow != FLOW_ON)
        return node->never_jumps;
    /* A 6502's pointer may be aimed at a register. */
    return effect->stores ? variables_hold(variables, node)
                          : effect->reach < REACH_POINTER || effect->width == 0;
}

/* One that is idle because of the values that it is given still needs them, so that it may be left in. */
static void take_registers(const Solver *solver)
{
    for (uint32_t i = 0; i < solver->graph->count; i++) {
        const Node *node = &solver->graph->nodes[i];
        const bool is_gone = node->is_idle && node->effect.flow == FLOW_ON && node->leaves_same == 0;
        solver->sets[i].reads = node->has_patched_opcode ? ALL_RESOURCES : is_gone ? 0 : node->effect.reads;
        solver->sets[i].kills =
            node->has_patched_opcode || node->is_idle ? 0 : node->effect.writes & ~(Bits)node->leaves_same;
    }
}

static void take_variables(const Solver *solver, const Variables *variables, unsigned word)
{
    for (uint32_t i = 0; i < solver->graph->count; i++) {
        const Node *node = &solver->graph->nodes[i];
        solver->sets[i].reads = node->is_idle ? 0 : variables_read(variables, node, word);
        solver->sets[i].kills = node->is_idle ? 0 : variables_written(variables, node, word);
    }
}

static bool find_more(Graph *graph, const Variables *variables, Solver *solver, const Bits *volatiles)
{
    g_autofree bool *is_idle = g_new(bool, graph->count + 1);
    take_registers(solver);
    solve(solver);
    for (uint32_t i = 0; i < graph->count; i++) {
        const Node *node = &graph->nodes[i];
        is_idle[i] = !node->is_idle && may_be_idle(graph, variables, node) &&
                     (solver->sets[i].kills & set_after(solver, node, LIVE)) == 0;
    }
    for (unsigned word = 0; word < variables_words(variables); word++) {
        take_variables(solver, variables, word);
        solve(solver);
        for (uint32_t i = 0; i < graph->count; i++)
            if (is_idle[i] && solver->sets[i].kills != 0)
                is_idle[i] = (solver->sets[i].kills &
                              (volatiles[word] | set_after(solver, &graph->nodes[i], LIVE))) == 0;
    }
    bool has_more = false;
    for (uint32_t i = 0; i < graph->count; i++) {
        graph->nodes[i].is_idle |= is_idle[i];
        has_more |= is_idle[i];
    }
    return has_more;
}

void find_idle_code(Graph *graph)
{
    g_autoptr(Variables) variables = variables_new(graph);
    g_autofree Sets *sets = g_new0(Sets, graph->count + 1);
    g_autofree Bits *volatiles = g_new(Bits, variables_words(variables) + 1);
    Solver solver = {graph, sets, UINT64_MAX};
    for (unsigned word = 0; word < variables_words(variables); word++) {
        take_variables(&solver, variables, word);
        volatiles[word] = needed_by_handlers(solver);
    }
    for (unsigned round = 0; round < MOST_ROUNDS && find_more(graph, variables, &solver, volatiles); round++)
        continue;
}
