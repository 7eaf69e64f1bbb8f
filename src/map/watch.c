#include "map/watch.h"

enum {
    PROOF = 4 /* listed instructions in a row, which a loader does not have by chance */,
    WIDEST_STACK_HOLE = 16
};

typedef struct {
    const Graph *graph;
    Contents *contents;
    Watch *watch;
    const Node *node; /* that is running; or NULL */
    unsigned streak;
    bool is_calling;
    bool was_pushed[ADDRESSES], may_resume[ADDRESSES];
    uint32_t calls[ADDRESSES]; /* return addresses that were put there */
} Watcher;

static void count(Watch *watch, Touch touch, uint16_t at)
{
    watch->counts[touch][at] += watch->counts[touch][at] < UINT32_MAX;
}

/* How many of the instruction's bytes, from the first on, the layer has there. */
static unsigned agreement(const Contents *contents, const Layer *layer, uint16_t at, const FbEvent *event,
                          unsigned length)
{
    const Atom *atom = atom_at(contents, layer, at);
    unsigned same = 0;
    while (atom != NULL && same < length && at + same - atom->start < atom->known &&
           atom->bytes[at + same - atom->start] == (same == 0 ? event->value : event->rest[same - 1]))
        same++;
    return same;
}

static bool is_foreseen(const Watcher *watcher, const Node *node)
{
    const Graph *graph = watcher->graph;
    const Node *from = watcher->node;
    const uint32_t index = (uint32_t)(node - graph->nodes);
    if (node->is_entry || watcher->may_resume[node->at] ||
        (from != NULL && (from->next == index || from->jump == index || from == node)))
        return true;
    for (uint32_t i = graph->first_source[index]; i < graph->first_source[index + 1]; i++)
        if (node_calls(&graph->nodes[graph->sources[i]]) && graph->nodes[graph->sources[i]].next == index)
            return from == NULL || from->effect.flow == FLOW_RETURN;
    return false;
}

static void take_instruction(Watcher *watcher, const FbEvent *event)
{
    Contents *contents = watcher->contents;
    const uint16_t at = contents_fold(contents, event->pc.offset);
    const uint8_t bytes[LONGEST_INSTRUCTION] = {event->value, event->rest[0], event->rest[1], event->rest[2]};
    const Effect effect = effect_of(contents->machine->processor, event->pc.offset, bytes);
    Layer *best = NULL;
    unsigned most = 0;
    for (unsigned i = 0; i < contents->layers->len && contents->depth[at] > 0; i++) {
        Layer *layer = contents_layer(contents, i);
        const unsigned same = agreement(contents, layer, at, event, effect.length);
        const bool is_current = watcher->node != NULL && watcher->node->atom->stretch->layer == layer;
        best = same > most || (same > 0 && same == most && is_current) ? layer : best;
        most = MAX(most, same);
    }
    watcher->streak = most == effect.length ? watcher->streak + 1 : 0;
    const bool had_begun = watcher->watch->has_begun;
    watcher->watch->has_begun |=
        watcher->streak >= PROOF || (watcher->streak > 0 && event->pc.space == FB_SPACE_ROM &&
                                     contents_area(contents, at)->kind == AREA_CARTRIDGE);
    const Node *node = best != NULL ? node_at(watcher->graph, best, at) : NULL;
    for (unsigned i = 0; i < effect.length && (had_begun || watcher->streak > 0); i++)
        count(watcher->watch, TOUCH_EXECUTED, (uint16_t)(at + i));
    if (best != NULL && watcher->watch->has_begun && (most == effect.length || node != NULL) &&
        (node == NULL || (had_begun && !is_foreseen(watcher, node))))
        marks_add(contents, best, at, at + 1U, MARK_ENTRY | MARK_HANDLER);
    if (best == NULL && had_begun && event->pc.space == FB_SPACE_RAM)
        marks_add(contents, NULL, at, at + (uint32_t)effect.length, MARK_USED);
    watcher->node = node;
    watcher->is_calling = effect.flow == FLOW_CALL || effect.flow == FLOW_TRAP;
}

static bool is_within(const Node *node, uint16_t at)
{
    const Extent extent = node->touches;
    return (at >= extent.start && at < extent.end) ||
           (node->effect.wraps && at < INDEX_RANGE && at + (uint32_t)INDEX_RANGE < extent.end);
}

static void take_stack_access(Watcher *watcher, uint16_t at, bool writes)
{
    const bool counts = writes ? watcher->is_calling : watcher->was_pushed[at];
    watcher->calls[at] += writes && watcher->is_calling && watcher->calls[at] < UINT32_MAX;
    watcher->was_pushed[at] = writes;
    watcher->watch->seen[at] |= counts ? SEEN_STACKED : 0;
    if (counts)
        marks_add(watcher->contents, NULL, at, at + 1U, MARK_EXPOSED);
}

/* Clearing memory is no use of it. */
static void take_access(Watcher *watcher, const FbEvent *event)
{
    Contents *contents = watcher->contents;
    const FbAccess *access = &event->access;
    const uint16_t at = contents_fold(contents, access->address.offset);
    const bool writes = event->kind == FB_EVENT_WRITE;
    const Node *node = watcher->node;
    if (access->role == FB_ROLE_OPCODE || access->role == FB_ROLE_OPERAND || access->role == FB_ROLE_DUMMY ||
        (node != NULL && node->is_skip))
        return;
    count(watcher->watch, writes ? TOUCH_WRITTEN : TOUCH_READ, at);
    const Atom *atom =
        atom_meant(contents, node != NULL ? node->atom->stretch->layer : contents_layer(contents, 0), at);
    const bool is_firmware = access->address.space == FB_SPACE_ROM &&
                             contents_area(contents, at)->kind == AREA_COVERED &&
                             (atom == NULL || at - atom->start >= (int)atom->known ||
                              atom->bytes[at - atom->start] != event->value);
    if (access->address.space == FB_SPACE_REGISTER || is_firmware)
        return;
    if (access->role == FB_ROLE_STACK) {
        take_stack_access(watcher, at, writes);
    } else if (writes) {
        watcher->was_pushed[at] = false;
        watcher->watch->seen[at] |= event->value != 0 ? SEEN_STORED : 0;
    }
    if ((node != NULL && is_within(node, at)) ||
        (writes && event->value == 0 && (atom == NULL || atom->role != ATOM_CODE)))
        return;
    marks_add(contents, node != NULL ? layer_seen(contents, node->atom, at) : NULL, at, at + 1U,
              MARK_USED | (!writes                                 ? MARK_READ | MARK_EXPOSED
                           : access->address.space == FB_SPACE_RAM ? MARK_WRITTEN
                                                                   : 0));
}

static void take_fetch(Watcher *watcher, const FbFetch *fetch)
{
    for (uint32_t i = 0, cell = fetch->cell; i <= fetch->more && cell < ADDRESSES;
         i++, cell += fetch->stride) {
        watcher->watch->seen[cell] |= SEEN_SHOWN;
        watcher->contents->marks[cell] |= MARK_EXPOSED;
    }
}

static void take_frame(Watcher *watcher, const FbTrace *trace)
{
    for (const FbEvent *event = trace->events; event < trace->events + trace->count; event++) {
        if (event->kind == FB_EVENT_INSTRUCTION) {
            take_instruction(watcher, event);
        } else if (event->kind == FB_EVENT_INTERRUPT) {
            watcher->may_resume[contents_fold(watcher->contents, event->pc.offset)] = true;
            watcher->node = NULL;
            watcher->is_calling = true;
        } else if (watcher->watch->has_begun &&
                   (event->kind == FB_EVENT_READ || event->kind == FB_EVENT_WRITE)) {
            take_access(watcher, event);
        } else if (watcher->watch->has_begun && event->kind == FB_EVENT_FETCH &&
                   watcher->contents->space->has_screen_anywhere) {
            take_fetch(watcher, &event->fetch);
        }
    }
}

static uint16_t stack_end(const Watch *watch, int at, int step)
{
    for (int next = at + step; next >= 0 && next < ADDRESSES && abs(next - at) <= WIDEST_STACK_HOLE;
         next += step)
        at = watch->seen[next] & SEEN_STACKED ? next : at;
    return (uint16_t)at;
}

/* A program may move its stack, or point it at a table. The stack is where most calls were made. */
static void find_stack(const Watcher *watcher)
{
    Watch *watch = watcher->watch;
    int busiest = 0;
    for (int at = 0; at < ADDRESSES; at++)
        busiest = watcher->calls[at] > watcher->calls[busiest] ? at : busiest;
    watch->has_stack = watcher->calls[busiest] > 0;
    watch->stack_low = stack_end(watch, busiest, -1);
    watch->stack_high = stack_end(watch, busiest, 1);
    const Area *area = contents_area(watcher->contents, (uint16_t)busiest);
    for (uint32_t at = area->end;
         area->kind == AREA_STACK && at-- > area_start(watcher->contents->space, area);) {
        watch->stack_low = watch->seen[at] & SEEN_STACKED ? (uint16_t)at : watch->stack_low;
        watch->stack_high =
            watch->seen[at] & SEEN_STACKED ? MAX(watch->stack_high, (uint16_t)at) : watch->stack_high;
    }
}

Watch *watch_run(const Graph *graph, const WatchRequest *request, GError **error)
{
    g_autofree Watch *watch = g_new0(Watch, 1);
    g_autofree Watcher *watcher = g_new0(Watcher, 1);
    g_autoptr(Runner) runner = program_start(request->program, true);
    watcher->graph = graph;
    watcher->contents = graph->contents;
    watcher->watch = watch;
    watch->has_begun = graph->count == 0;
    runner->input = request->input;
    do {
        runner_step(runner);
        take_frame(watcher, &runner->trace);
        if (request->progress != NULL)
            request->progress(runner->frame.stopped != NULL ? request->frames : runner->number,
                              request->frames);
    } while (runner->number < request->frames && runner->frame.stopped == NULL);
    if (!runner_goes_on(runner, false, error)) {
        g_prefix_error(error, "%s: ", request->program->path);
        return NULL;
    }
    watch->frames = runner->number;
    find_stack(watcher);
    return g_steal_pointer(&watch);
}
