/* Which registers, flags and variables are still needed after each instruction, across calls. They are taken
 * 64 at a time. Once an instruction is idle, so may be those that fed it, and all is done again. */
#include "map/analyses.h"

#include "map/variables.h"
#include "map/worklist.h"

enum { MOST_ROUNDS = 5 };

typedef uint64_t Bits;

/* As much of a node as the solver needs, kept small so that a large program stays in the cache. */
typedef struct {
    Bits reads, kills;
    Bits needs;          /* before it, on some way to its routine's return */
    Bits keeps;          /* not overwritten on some way there */
    Bits returned;       /* needed after that return */
    uint32_t next, jump; /* the graph's count for none, whose sets are empty */
    bool goes_on, falls_out, calls, returns;
    bool is_unknown;   /* it leaves, or makes an irregular call */
    bool loses_caller; /* so that anything may follow a return */
} Sets;

typedef struct {
    const Graph *graph;
    Sets *sets;
    Bits unknown; /* what code that cannot be seen needs */
} Solver;

typedef struct {
    Bits needs, keeps;
} Summary;

static Sets *sets_new(const Graph *graph)
{
    Sets *all = g_new0(Sets, graph->count + 1);
    for (uint32_t i = 0; i < graph->count; i++) {
        const Node *node = &graph->nodes[i];
        const bool calls = node_calls(node);
        all[i] = (Sets){.next = MIN(node->next, graph->count),
                        .jump = MIN(node->jump, graph->count),
                        .goes_on = !node->always_jumps && (!calls || node->effect.is_conditional),
                        .falls_out = node->falls_out,
                        .calls = calls,
                        .returns = node->effect.flow == FLOW_RETURN || node->has_patched_opcode,
                        .is_unknown = calls ? call_is_irregular(graph, node) : node->leaves,
                        .loses_caller = node->is_entry || node->effect.sets_stack_pointer};
    }
    return all;
}

static inline Summary summary_after(const Solver *solver, const Sets *sets)
{
    const Sets *next = &solver->sets[sets->next];
    const Sets *jump = &solver->sets[sets->jump];
    const Summary onward = {next->needs | (sets->falls_out ? solver->unknown : 0),
                            sets->falls_out ? UINT64_MAX : next->keeps};
    const Bits through = sets->goes_on || (sets->calls && sets->is_unknown) ? UINT64_MAX
                         : sets->calls                                      ? jump->keeps
                                                                            : 0;
    return (Summary){jump->needs | (through & onward.needs) | (sets->is_unknown ? solver->unknown : 0),
                     (sets->calls ? 0 : jump->keeps) | (through & onward.keeps) |
                         (sets->is_unknown || sets->returns ? UINT64_MAX : 0)};
}

static Bits live_after(const Solver *solver, uint32_t index)
{
    const Summary after = summary_after(solver, &solver->sets[index]);
    return after.needs | (after.keeps & solver->sets[index].returned);
}

static void summarise_routines(const Solver *solver)
{
    g_auto(Worklist) list = worklist_new(solver->graph, true);
    for (uint32_t index; (index = worklist_next(&list)) != NO_NODE;) {
        Sets *sets = &solver->sets[index];
        const Summary after = summary_after(solver, sets);
        const Summary before = {sets->reads | (after.needs & ~sets->kills), after.keeps & ~sets->kills};
        if (before.needs != sets->needs || before.keeps != sets->keeps)
            worklist_add_sources(&list, index);
        sets->needs = before.needs;
        sets->keeps = before.keeps;
    }
}

static void add_returned(const Solver *solver, Worklist *list, uint32_t index, Bits bits)
{
    if (index < solver->graph->count && (bits & ~solver->sets[index].returned) != 0) {
        solver->sets[index].returned |= bits;
        worklist_add(list, index);
    }
}

static void solve(const Solver *solver)
{
    summarise_routines(solver);
    g_auto(Worklist) list = worklist_new(solver->graph, false);
    for (uint32_t index; (index = worklist_next(&list)) != NO_NODE;) {
        const Sets *sets = &solver->sets[index];
        const Sets *next = &solver->sets[sets->next];
        add_returned(solver, &list, sets->next, sets->returned);
        add_returned(solver, &list, sets->jump,
                     !sets->calls                          ? sets->returned
                     : sets->is_unknown || sets->falls_out ? UINT64_MAX
                                                           : next->needs | (next->keeps & sets->returned));
    }
}

static void begin(Sets *sets, Bits reads, Bits kills)
{
    sets->reads = reads;
    sets->kills = kills;
    sets->needs = sets->keeps = 0;
    sets->returned = sets->loses_caller ? UINT64_MAX : 0;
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
        begin(&solver->sets[i],
              node->has_patched_opcode ? ALL_RESOURCES
              : is_gone                ? 0
                                       : node->effect.reads,
              node->has_patched_opcode || node->is_idle ? 0 : node->effect.writes & ~(Bits)node->leaves_same);
    }
}

static void take_variables(const Solver *solver, const Variables *variables, unsigned word)
{
    for (uint32_t i = 0; i < solver->graph->count; i++) {
        const Node *node = &solver->graph->nodes[i];
        begin(&solver->sets[i], node->is_idle ? 0 : variables_read(variables, node, word),
              node->is_idle ? 0 : variables_written(variables, node, word));
    }
}

static bool find_more(Graph *graph, const Variables *variables, const Solver *solver, const bool *may_be,
                      const Bits *volatiles)
{
    g_autofree bool *is_idle = g_new(bool, graph->count + 1);
    take_registers(solver);
    solve(solver);
    for (uint32_t i = 0; i < graph->count; i++)
        is_idle[i] =
            may_be[i] && !graph->nodes[i].is_idle && (solver->sets[i].kills & live_after(solver, i)) == 0;
    for (unsigned word = 0; word < variables_words(variables); word++) {
        take_variables(solver, variables, word);
        solve(solver);
        for (uint32_t i = 0; i < graph->count; i++)
            if (is_idle[i] && solver->sets[i].kills != 0)
                is_idle[i] = (solver->sets[i].kills & (volatiles[word] | live_after(solver, i))) == 0;
    }
    bool has_more = false;
    for (uint32_t i = 0; i < graph->count; i++) {
        if (is_idle[i])
            has_more = graph->nodes[i].is_idle = true;
    }
    return has_more;
}

void find_idle_code(Graph *graph)
{
    g_autoptr(Variables) variables = variables_new(graph);
    g_autofree Sets *sets = sets_new(graph);
    g_autofree Bits *volatiles = g_new(Bits, variables_words(variables) + 1);
    g_autofree bool *may_be = g_new0(bool, graph->count + 1);
    const Solver solver = {graph, sets, UINT64_MAX};
    for (uint32_t i = 0; i < graph->count; i++)
        may_be[i] = may_be_idle(graph, variables, &graph->nodes[i]);
    for (unsigned word = 0; word < variables_words(variables); word++) {
        take_variables(&solver, variables, word);
        volatiles[word] = needed_by_handlers(solver);
    }
    /* An instruction cannot both make an earlier one idle and be idle for repeating it. So first go those
     * whose results are not needed; and then, with nothing known of those results, the ones that repeat. */
    for (uint32_t i = 0; i < graph->count; i++)
        graph->nodes[i].leaves_same = 0;
    for (unsigned round = 0; round < MOST_ROUNDS && find_more(graph, variables, &solver, may_be, volatiles);
         round++)
        continue;
    find_values(graph);
    for (uint32_t i = 0; i < graph->count; i++)
        if (!may_be[i] || graph->nodes[i].is_idle)
            graph->nodes[i].leaves_same = 0;
    find_more(graph, variables, &solver, may_be, volatiles);
}
