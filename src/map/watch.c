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
    uint64_t instructions;
    unsigned streak;
    bool is_calling, is_jumping;
    bool is_stranger; /* it is in RAM, and in no listing */
    bool has_taken_over;
    uint8_t (*marks)[ADDRESSES]; /* for all layers, and then for each */
    /* The last read that was not foreseen, until it is known not to be a loader's. */
    bool has_read;
    uint16_t read_at;
    uint8_t read_value;
    Layer *read_layer;
    bool was_pushed[ADDRESSES], may_resume[ADDRESSES];
    uint32_t calls[ADDRESSES]; /* return addresses that were put there */
} Watcher;

static void note(Watcher *watcher, const Layer *layer, uint16_t at, unsigned marks)
{
    watcher->marks[layer != NULL ? layer->number + 1 : 0][at] |= (uint8_t)marks;
}

/* A loader may run the program's interrupts and vectors before it jumps to the program. Until then it was the
 * loader's memory. */
static void take_over(Watcher *watcher)
{
    memset(watcher->marks, 0, (watcher->contents->layers->len + 1) * sizeof *watcher->marks);
    memset(watcher->watch->counts, 0, sizeof watcher->watch->counts);
    memset(watcher->watch->seen, 0, sizeof watcher->watch->seen);
    memset(watcher->calls, 0, sizeof watcher->calls);
    memset(watcher->was_pushed, 0, sizeof watcher->was_pushed);
    watcher->has_read = false;
    watcher->has_taken_over = true;
}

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
    const uint8_t bytes[EFFECT_BYTES] = {event->value, event->rest[0], event->rest[1], event->rest[2]};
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
    watcher->streak = most == effect.length             ? watcher->streak + 1
                      : event->pc.space == FB_SPACE_ROM ? watcher->streak
                                                        : 0;
    const bool had_begun = watcher->watch->has_begun;
    watcher->watch->has_begun |=
        watcher->streak >= PROOF || (watcher->streak > 0 && watcher->instructions == 0);
    watcher->instructions++;
    const Node *node = best != NULL ? node_at(watcher->graph, best, at) : NULL;
    if (node != NULL && node->is_entry && watcher->is_stranger && watcher->is_jumping &&
        !watcher->has_taken_over && watcher->watch->counts[TOUCH_EXECUTED][at] == 0)
        take_over(watcher);
    for (unsigned i = 0; i < effect.length && (had_begun || most == effect.length); i++)
        count(watcher->watch, TOUCH_EXECUTED, (uint16_t)(at + i));
    if (best != NULL && watcher->watch->has_begun && (most == effect.length || node != NULL) &&
        (node == NULL || (had_begun && !is_foreseen(watcher, node))))
        marks_add(contents, best, at, at + 1U, MARK_ENTRY | MARK_HANDLER);
    watcher->is_stranger = best == NULL && event->pc.space == FB_SPACE_RAM;
    for (unsigned i = 0; i < effect.length && had_begun && watcher->is_stranger; i++)
        note(watcher, NULL, (uint16_t)(at + i), MARK_USED);
    watcher->is_jumping = effect.flow == FLOW_JUMP || effect.flow == FLOW_INDIRECT;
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
        note(watcher, NULL, at, MARK_EXPOSED);
}

static bool is_listed_byte(const Contents *contents, uint16_t at, uint8_t value)
{
    for (unsigned i = 0; i < contents->layers->len && contents->depth[at] > 0; i++) {
        const Atom *atom = atom_at(contents, contents_layer(contents, i), at);
        const uint32_t offset = atom != NULL ? (uint32_t)(at - atom->start) : 0;
        if (atom != NULL && (offset < atom->known ? atom->bytes[offset] == value
                             : atom->role == ATOM_SPACE || atom->role == ATOM_PADDING ? value == 0
                                                                                      : true))
            return true;
    }
    return false;
}

static void settle_read(Watcher *watcher)
{
    if (watcher->has_read)
        note(watcher, watcher->read_layer, watcher->read_at, MARK_USED | MARK_READ | MARK_EXPOSED);
    watcher->has_read = false;
}

/* A program that loads or moves itself, or clears its variables, makes no use of them by that. */
static void take_write(Watcher *watcher, uint16_t at, const FbEvent *event)
{
    Contents *contents = watcher->contents;
    const Node *node = watcher->node;
    const bool is_push = event->access.role == FB_ROLE_STACK;
    const bool only_loads = is_listed_byte(contents, at, event->value) || (is_push && event->value == 0);
    watcher->has_read &= !(only_loads && event->value == watcher->read_value &&
                           watcher->watch->counts[TOUCH_WRITTEN][at] <= 2 && !is_push);
    settle_read(watcher);
    watcher->watch->seen[at] |=
        (event->value != 0 || (node != NULL && !node_stores_zero(node) && !node->is_sweep)) && !is_push
            ? SEEN_STORED
            : 0;
    if (!only_loads && !(node != NULL && is_within(node, at)))
        note(watcher, node != NULL ? layer_seen(contents, node->atom, at) : NULL, at,
             MARK_USED | (event->access.address.space == FB_SPACE_RAM ? MARK_WRITTEN : 0));
}

static void take_read(Watcher *watcher, uint16_t at, const FbEvent *event)
{
    const Contents *contents = watcher->contents;
    const Node *node = watcher->node;
    const bool is_firmware = event->access.address.space == FB_SPACE_ROM &&
                             contents_area(contents, at)->kind == AREA_COVERED &&
                             !is_listed_byte(contents, at, event->value);
    if (is_firmware || (node != NULL && is_within(node, at)))
        return;
    settle_read(watcher);
    watcher->has_read = true;
    watcher->read_at = at;
    watcher->read_value = event->value;
    watcher->read_layer = node != NULL ? layer_seen(contents, node->atom, at) : NULL;
}

static void take_access(Watcher *watcher, const FbEvent *event)
{
    const FbAccess *access = &event->access;
    const uint16_t at = contents_fold(watcher->contents, access->address.offset);
    const bool writes = event->kind == FB_EVENT_WRITE;
    if (access->role == FB_ROLE_OPCODE || access->role == FB_ROLE_OPERAND || access->role == FB_ROLE_DUMMY ||
        (watcher->node != NULL && watcher->node->is_skip))
        return;
    count(watcher->watch, writes ? TOUCH_WRITTEN : TOUCH_READ, at);
    if (access->address.space == FB_SPACE_REGISTER)
        return;
    if (access->role == FB_ROLE_STACK)
        take_stack_access(watcher, at, writes);
    else
        watcher->was_pushed[at] &= !writes;
    (writes ? take_write : take_read)(watcher, at, event);
}

static void take_fetch(Watcher *watcher, const FbFetch *fetch)
{
    for (uint32_t i = 0, cell = fetch->cell; i <= fetch->more && cell < ADDRESSES; i++, cell += fetch->stride)
        watcher->watch->seen[cell] |= SEEN_SHOWN;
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
    const unsigned layers = graph->contents->layers->len;
    g_autofree void *marks = g_malloc0_n(layers + 1, ADDRESSES);
    watcher->marks = marks;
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
    settle_read(watcher);
    for (unsigned i = 0; i <= layers; i++)
        for (uint32_t at = 0; at < ADDRESSES; at++)
            marks_add(graph->contents, i > 0 ? contents_layer(graph->contents, i - 1) : NULL, at, at + 1,
                      watcher->marks[i][at]);
    for (uint32_t at = 0; at < ADDRESSES; at++)
        graph->contents->is_shown[at] |= (watch->seen[at] & SEEN_SHOWN) != 0;
    watch->frames = runner->number;
    find_stack(watcher);
    return g_steal_pointer(&watch);
}
