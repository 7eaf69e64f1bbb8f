/* An instruction may be there for its cycles. That is so if it lies on a short way from one meeting with the
 * hardware to the next, once the program may have found the beam; or among NOPs, or in a loop that only
 * counts.
 */
#include "map/analyses.h"

#include "map/worklist.h"

enum {
    WINDOW_LINES = 3,
    OTHER_WINDOW = 64 /* cycles, before what is not the video chip */,
    NEIGHBOURS = 3,
    LONGEST_DELAY_LOOP = 8 /* instructions */
};

/* The fewest cycles from an instruction on, each no more than the window. */
typedef struct {
    unsigned to_return, to_hardware;
    unsigned hardware_to_return;
} Times;

static bool waits_for_line(const Graph *graph, const Node *node)
{
    return node->effect.stores && node->effect.reach == REACH_DIRECT &&
           (int)node->touches.start == graph->contents->space->halting_register;
}

static bool may_be_timed(const Node *node)
{
    return node->meets_hardware || node->effect.is_delay ||
           (node->effect.sets_stack_pointer && node->effect.is_word);
}

static unsigned urgency(const Graph *graph, const Node *node, unsigned window)
{
    const bool is_other = node->effect.width > 0 &&
                          node->touches.start >= graph->contents->space->video_end &&
                          !node->effect.sets_stack_pointer;
    return !may_be_timed(node) ? window : is_other ? window - MIN(window, OTHER_WINDOW) : 0;
}

static bool interrupts(const Node *node)
{
    return node->is_handler && node->stack_use != STACK_NEVER_RETURNS;
}

static Times times_of(const Graph *graph, const Times *all, const Node *node, unsigned window)
{
    const Times never = {window, window, window};
    const Times next = node->next != NO_NODE ? all[node->next] : never;
    const Times jump = node->jump != NO_NODE ? all[node->jump] : never;
    const unsigned call = node->effect.is_conditional || node->leaves ? 0 : jump.to_return;
    Times times = node_calls(node)
                      ? (Times){call + next.to_return, MIN(jump.to_hardware, call + next.to_hardware),
                                MIN(jump.hardware_to_return + next.to_return, next.hardware_to_return)}
                      : (Times){MIN(next.to_return, jump.to_return), MIN(next.to_hardware, jump.to_hardware),
                                MIN(next.hardware_to_return, jump.hardware_to_return)};
    if (node->effect.flow == FLOW_RETURN || (node->leaves && !node_calls(node)))
        times.to_return = 0;
    if (waits_for_line(graph, node))
        return (Times){window, window, MIN(times.to_return, window)};
    return (Times){MIN(times.to_return + node->effect.cycles, window),
                   MIN(times.to_hardware + node->effect.cycles, urgency(graph, node, window)),
                   MIN(MIN(times.hardware_to_return, may_be_timed(node) ? times.to_return : window), window)};
}

static Times *find_times(const Graph *graph, unsigned window)
{
    Times *all = g_new(Times, graph->count + 1);
    for (uint32_t i = 0; i < graph->count; i++)
        all[i] = (Times){window, window, window};
    g_auto(Worklist) list = worklist_new(graph, true);
    for (uint32_t index; (index = worklist_next(&list)) != NO_NODE;) {
        const Times times = times_of(graph, all, &graph->nodes[index], window);
        if (memcmp(&times, &all[index], sizeof times) != 0)
            worklist_add_sources(&list, index);
        all[index] = times;
    }
    return all;
}

static void raise_to(unsigned *left, Worklist *list, uint32_t index, unsigned most, unsigned spent)
{
    if (index != NO_NODE && left[index] + spent < most) {
        left[index] = most - spent;
        worklist_add(list, index);
    }
}

/* What is left at each instruction, of the window that the last meeting with the hardware opened. */
static unsigned *find_left(const Graph *graph, const Times *all, unsigned window)
{
    unsigned *left = g_new0(unsigned, graph->count + 1);
    g_auto(Worklist) list = worklist_new(graph, false);
    for (uint32_t index; (index = worklist_next(&list)) != NO_NODE;) {
        const Node *node = &graph->nodes[index];
        const Times *callee = node_calls(node) && node->jump != NO_NODE ? &all[node->jump] : NULL;
        left[index] = interrupts(node) ? window : left[index];
        const unsigned own = may_be_timed(node) ? window : left[index];
        raise_to(left, &list, node->jump, own, node->effect.cycles);
        raise_to(left, &list, node->next, own,
                 node->effect.cycles +
                     (callee != NULL && !node->effect.is_conditional ? callee->to_return : 0));
        if (callee != NULL)
            raise_to(left, &list, node->next, window, callee->hardware_to_return);
    }
    return left;
}

/* By how much less than the window the hardware may be met, after each instruction's routine has returned. */
static unsigned *find_haste(const Graph *graph, const Times *all, unsigned window)
{
    unsigned *haste = g_new0(unsigned, graph->count + 1);
    g_auto(Worklist) list = worklist_new(graph, false);
    for (uint32_t index; (index = worklist_next(&list)) != NO_NODE;) {
        const Node *node = &graph->nodes[index];
        raise_to(haste, &list, node->next, haste[index], 0);
        if (!node_calls(node)) {
            raise_to(haste, &list, node->jump, haste[index], 0);
        } else if (node->next != NO_NODE) {
            raise_to(haste, &list, node->jump, window, all[node->next].to_hardware);
            raise_to(haste, &list, node->jump, haste[index], all[node->next].to_return);
        }
    }
    return haste;
}

static bool can_find_beam(const Graph *graph)
{
    for (const Node *node = graph->nodes; node < graph->nodes + graph->count; node++)
        if (node->effect.reads_port || (node->meets_hardware && node->effect.loads) ||
            waits_for_line(graph, node) || interrupts(node))
            return true;
    return false;
}

static void time_delays(const Graph *graph, const Node *node)
{
    const Atom *atom = node->atom;
    for (int i = -NEIGHBOURS; node->effect.is_delay && i <= NEIGHBOURS; i++)
        if (i >= atom->stretch->first - atom && i < atom->stretch->end - atom &&
            node_of(graph, atom + i) != NULL)
            node_of(graph, atom + i)->is_timed = true;
    const Atom *top = node->effect.flow == FLOW_JUMP && node->effect.is_conditional && node->jump != NO_NODE
                          ? graph->nodes[node->jump].atom
                          : NULL;
    if (top == NULL || top > atom || atom - top > LONGEST_DELAY_LOOP)
        return;
    bool only_counts = true;
    for (const Atom *at = top; at < atom && only_counts; at++) {
        const Node *inner = node_of(graph, at);
        only_counts = inner != NULL && !node_calls(inner) &&
                      !(inner->effect.stores && !inner->effect.loads) &&
                      !(inner->effect.loads && inner->effect.reach != REACH_DIRECT &&
                        inner->effect.reads != register_bit(inner->effect.index));
    }
    for (const Atom *at = top; at < atom && only_counts; at++)
        node_of(graph, at)->is_timed = true;
}

void find_timed_code(Graph *graph)
{
    const unsigned window =
        can_find_beam(graph) ? WINDOW_LINES * graph->contents->machine->models->line_cycles : 0;
    g_autofree Times *all = find_times(graph, window);
    g_autofree unsigned *left = find_left(graph, all, window);
    g_autofree unsigned *haste = find_haste(graph, all, window);
    for (uint32_t i = 0; i < graph->count; i++) {
        graph->nodes[i].is_timed |= MIN(all[i].to_hardware, all[i].to_return + window - haste[i]) < left[i];
        if (graph->nodes[i].is_listed)
            time_delays(graph, &graph->nodes[i]);
    }
}
