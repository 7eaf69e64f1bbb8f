#include "check/splits/edges.h"

enum {
    FURTHEST_MOVE = 100, /* lines, from one frame to the next */
    KEPT_FRAMES = 64     /* after the last change to the whole screen, in case of another */
};

typedef struct {
    Edges edges;
    EdgeList lists[2];
    uint8_t *pictures[2];
    bool kept;
    unsigned lines; /* in the last frame */
    uint8_t port;   /* the speaker's, as last written */
    bool sounds;    /* that write moved the speaker */
    unsigned frames_to_keep;
    Aims aims; /* as the frame ended */
} Gatherer;

const Edges *edges_of(const Watch *watch)
{
    return &((const Gatherer *)watch_state(watch, &EDGE_GATHERER))->edges;
}

void aims_take(Aims *aims, AimKind kind, const FbEvent *write)
{
    if (kind == AIM_LINE)
        aims->line = write->value;
    else if (kind == AIM_TIMER)
        aims->timers = digest(aims->timers, write->access.address.cell << 8 | write->value);
}

const Edge *edge_neighbour(const EdgeList *list, const Edge *edge, int way)
{
    for (ptrdiff_t i = edge - list->at + way; i >= 0 && i < (ptrdiff_t)list->count; i += way)
        if (list->at[i].number == edge->number)
            return &list->at[i];
    return NULL;
}

size_t first_fetch_from(const Watch *watch, int line)
{
    const Events fetches = watch->index.fetches;
    size_t low = 0;
    for (size_t high = fetches.count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (fetches.at[middle]->fetch.line < line)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void start(void *state, Watch *watch)
{
    Gatherer *gatherer = state;
    const int cycle_pixels = watch->checks->beam.cycle_pixels;
    gatherer->edges = (Edges){.rules = watch->checks->edges,
                              .cycle_pixels = (unsigned)cycle_pixels,
                              .stride = watch->runner->model->line_cycles * cycle_pixels,
                              .now = &gatherer->lists[0],
                              .before = &gatherer->lists[1]};
    for (unsigned i = 0; i < 2; i++) {
        gatherer->pictures[i] = g_malloc(runner_picture_size(watch->runner));
        g_ptr_array_add(watch->memory, gatherer->pictures[i]);
    }
}

static void take_write(Gatherer *gatherer, EdgeList *list, const Watch *watch, const FbEvent *event)
{
    const EdgeRules *rules = gatherer->edges.rules;
    const FbRegisterWrite *write = &event->write;
    const VideoRegister *kind = &rules->registers[write->number];
    const uint8_t changed = event->value ^ write->previous;
    gatherer->edges.values[write->number] = event->value;
    if (!(changed & (kind->colour | kind->mode | kind->latched | kind->page | kind->scroll)) ||
        is_firmware(watch, event->pc) || (kind->colour != 0 && gatherer->sounds))
        return;
    if (changed & (kind->page | kind->scroll | (kind->is_border ? 0 : kind->colour)))
        gatherer->frames_to_keep = KEPT_FRAMES;
    if (list->count < MOST_EDGES)
        list->at[list->count] = (Edge){.event = event,
                                       .moment = moment_of(watch, event),
                                       .spot = write->line * gatherer->edges.stride + write->x,
                                       .number = write->number,
                                       .value = event->value,
                                       .previous = write->previous,
                                       .match = -1};
    list->count++;
}

static void take_access(Gatherer *gatherer, const FbEvent *write)
{
    const EdgeRules *rules = gatherer->edges.rules;
    const uint32_t cell = write->access.address.cell;
    if (rules->aim_of != NULL)
        aims_take(&gatherer->aims, rules->aim_of(cell), write);
    if (cell < VIDEO_REGISTERS && rules->registers[cell].colour != 0) {
        gatherer->sounds = (write->value ^ gatherer->port) & rules->speaker;
        gatherer->port = write->value;
    }
}

/* One side of a split may be animated. A register that is latched may count on, as a scroll does. */
static bool is_same_edge(const Edges *edges, const Edge *a, const Edge *b)
{
    return a->number == b->number && same_place(a->moment.pc, b->moment.pc) &&
           (a->value == b->value || a->previous == b->previous || a->previous == b->value ||
            edge_register(edges, a)->colour == 0);
}

/* Outwards from `next`, the first of the last frame's that is not before it. */
static int nearest(const Edges *edges, const Edge *edge, int next)
{
    const EdgeList *before = edges->before;
    for (int back = next - 1;;) {
        const int behind = back >= 0 ? edge->spot - before->at[back].spot : INT_MAX;
        const int ahead = next < (int)before->count ? before->at[next].spot - edge->spot : INT_MAX;
        if (MIN(behind, ahead) > FURTHEST_MOVE * edges->stride)
            return -1;
        const int other = ahead <= behind ? next++ : back--;
        if (is_same_edge(edges, edge, &before->at[other]))
            return other;
    }
}

static void match(const Edges *edges, EdgeList *list)
{
    const EdgeList *before = edges->before;
    bool in_step = list->count == before->count;
    for (unsigned i = 0; in_step && i < list->count; i++)
        in_step = is_same_edge(edges, &list->at[i], &before->at[i]);
    for (unsigned i = 0, next = 0; i < list->count; i++) {
        Edge *edge = &list->at[i];
        while (next < before->count && before->at[next].spot < edge->spot)
            next++;
        edge->match = in_step ? (int)i : nearest(edges, edge, (int)next);
        edge->age = edge->match >= 0 ? before->at[edge->match].age + 1 : 0;
    }
}

static void frame(void *state, Watch *watch)
{
    Gatherer *gatherer = state;
    Edges *edges = &gatherer->edges;
    const unsigned side = edges->now == &gatherer->lists[0];
    EdgeList *list = &gatherer->lists[side];
    edges->before = edges->now;
    edges->now = list;
    edges->aims = gatherer->aims =
        (Aims){.line = gatherer->aims.line, .timers_before = gatherer->aims.timers};
    list->count = 0;
    bool is_loading = false;
    FOR_EACH_EVENT (event, watch->index.signals) {
        if (event->kind == FB_EVENT_REGISTER && event->write.number < VIDEO_REGISTERS)
            take_write(gatherer, list, watch, event);
        else if (event->kind == FB_EVENT_WRITE)
            take_access(gatherer, event);
        else if (event->kind == FB_EVENT_INTERRUPT && edges->rules->is_loader != NULL)
            is_loading |= edges->rules->is_loader(event);
    }
    edges->is_interlaced = ABS((int)watch->runner->frame.lines - (int)gatherer->lines) == 1;
    gatherer->lines = watch->runner->frame.lines;
    if (list->count > MOST_EDGES || is_loading || !watch->runner->frame.synced)
        list->count = 0;
    match(edges, list);

    edges->picture_before = gatherer->kept ? gatherer->pictures[!side] : NULL;
    gatherer->kept = list->count > 0 || gatherer->frames_to_keep > 0;
    gatherer->frames_to_keep -= gatherer->frames_to_keep > 0;
    if (gatherer->kept)
        memcpy(gatherer->pictures[side], watch->runner->frame.pixels, runner_picture_size(watch->runner));
}

const Detector EDGE_GATHERER = {sizeof(Gatherer), start, frame, NULL, 0};
