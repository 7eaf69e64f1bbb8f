/* An instruction may be there for its cycles. That is so if the program may have found the beam before it,
 * and meets the hardware soon after it; or if it is among NOPs, or in a loop that only counts. */
#include "map/analyses.h"

#include "map/worklist.h"

enum { WINDOW_LINES = 2, NEIGHBOURS = 3, LONGEST_DELAY_LOOP = 8 /* instructions */ };

static bool waits_for_line(const Graph *graph, const Node *node)
{
    return node->effect.stores && node->effect.reach == REACH_DIRECT &&
           (int)node->touches.start == graph->contents->space->halting_register;
}

static bool finds_beam(const Graph *graph, const Node *node)
{
    return node->effect.reads_port || (node->meets_hardware && node->effect.loads) ||
           waits_for_line(graph, node) || (node->is_handler && node->stack_use != STACK_NEVER_RETURNS);
}

/* It sets what is reached from those that are set already. */
static void spread(const Graph *graph, bool *is_set, bool stops_at_waits)
{
    g_auto(Worklist) list = worklist_new(graph, false);
    for (uint32_t index; (index = worklist_next(&list)) != NO_NODE;) {
        const Node *node = &graph->nodes[index];
        const uint32_t targets[] = {node->next, node->jump};
        for (unsigned i = 0; i < 2 && is_set[index] && !(stops_at_waits && waits_for_line(graph, node));
             i++) {
            if (targets[i] != NO_NODE && !is_set[targets[i]]) {
                is_set[targets[i]] = true;
                worklist_add(&list, targets[i]);
            }
        }
    }
}

/* A wait in a subroutine also holds for what follows its calls. */
static bool *find_synchronised(const Graph *graph)
{
    bool *waits = g_new0(bool, graph->count + 1);
    g_auto(Worklist) list = worklist_new(graph, true);
    for (uint32_t index; (index = worklist_next(&list)) != NO_NODE;) {
        const Node *node = &graph->nodes[index];
        if (!waits[index] && (finds_beam(graph, node) || (node->next != NO_NODE && waits[node->next]) ||
                              (node->jump != NO_NODE && waits[node->jump]))) {
            waits[index] = true;
            worklist_add_sources(&list, index);
        }
    }
    bool *is_synchronised = g_new0(bool, graph->count + 1);
    for (uint32_t i = 0; i < graph->count; i++) {
        const Node *node = &graph->nodes[i];
        is_synchronised[i] |= finds_beam(graph, node);
        if (node_calls(node) && node->next != NO_NODE && node->jump != NO_NODE && waits[node->jump])
            is_synchronised[node->next] = true;
    }
    g_free(waits);
    spread(graph, is_synchronised, false);
    return is_synchronised;
}

/* The fewest cycles from each instruction to the hardware, up to the window. */
static unsigned *find_distances(const Graph *graph, unsigned window)
{
    unsigned *distances = g_new(unsigned, graph->count + 1);
    for (uint32_t i = 0; i < graph->count; i++)
        distances[i] = window;
    g_auto(Worklist) list = worklist_new(graph, true);
    for (uint32_t index; (index = worklist_next(&list)) != NO_NODE;) {
        const Node *node = &graph->nodes[index];
        const unsigned onward = MIN(node->next != NO_NODE ? distances[node->next] : window,
                                    node->jump != NO_NODE ? distances[node->jump] : window);
        const unsigned distance = node->meets_hardware || node->effect.is_delay ||
                                          (node->effect.sets_stack_pointer && node->effect.is_word)
                                      ? 0
                                      : onward + node->effect.cycles;
        if (distance < distances[index] && !waits_for_line(graph, node)) {
            distances[index] = distance;
            worklist_add_sources(&list, index);
        }
    }
    return distances;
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
    const unsigned window = WINDOW_LINES * graph->contents->machine->models->line_cycles;
    g_autofree bool *is_synchronised = find_synchronised(graph);
    g_autofree unsigned *distances = find_distances(graph, window);
    g_autofree bool *is_called_in_time = g_new0(bool, graph->count + 1);
    for (uint32_t i = 0; i < graph->count; i++) {
        const Node *node = &graph->nodes[i];
        if (is_synchronised[i] && node_calls(node) && node->jump != NO_NODE && node->next != NO_NODE &&
            distances[node->next] < window)
            is_called_in_time[node->jump] = true;
    }
    spread(graph, is_called_in_time, true);
    for (uint32_t i = 0; i < graph->count; i++) {
        graph->nodes[i].is_timed |= is_called_in_time[i] || (is_synchronised[i] && distances[i] < window);
        if (graph->nodes[i].is_listed)
            time_delays(graph, &graph->nodes[i]);
    }
}
