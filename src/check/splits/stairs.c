/* A change of colour that leaves a step in its line in every frame. That is page-cross if the crossings in a
 * delay loop account for it, and late-write if it only just misses the line's start. For the 6502. */
#include "base/text.h"
#include "check/splits/sight.h"
#include "cpu/m6502_opcodes.h"

enum {
    STEADY_AGE = 16, /* frames */
    LEAST_PIXELS = 8,
    NEAR_MISS = 5,          /* the new colour has this many times the old one's share of the line */
    LONGEST_DELAY_LOOP = 16 /* bytes */
};

typedef struct {
    const Edges *edges;
    unsigned still[2][MOST_EDGES]; /* frames for which an edge has kept its place */
    unsigned side;
} Stairs;

typedef struct {
    const FbEvent *branch;
    unsigned cycles;
} Crossings;

static void start(void *state, Watch *watch)
{
    ((Stairs *)state)->edges = edges_of(watch);
}

/* In the loops that run between the write and whatever last touched a chip or memory. */
static Crossings crossings_before(const Watch *watch, const FbEvent *write)
{
    const Index *index = &watch->index;
    const size_t end = events_before(index->instructions, write);
    if (end == 0)
        return (Crossings){0};
    const FbEvent *since = watch->runner->trace.events;
    for (size_t i = events_before(index->signals, index->instructions.at[end - 1]); i-- > 0;) {
        const FbEvent *signal = index->signals.at[i];
        /* Several registers may be written together. */
        if (signal->kind == FB_EVENT_INTERRUPT || signal->kind == FB_EVENT_READ ||
            write->clock - signal->clock > watch->runner->model->line_cycles / 2U) {
            since = signal;
            break;
        }
    }
    for (size_t i = events_before(index->writes, write); i-- > 0 && index->writes.at[i] > since;)
        if (index->writes.at[i]->access.role != FB_ROLE_STACK)
            since = index->writes.at[i];
    Crossings crossings = {0};
    const FbEvent *last = NULL;
    for (size_t i = events_before(index->instructions, since); i + 1 < end; i++) {
        const FbEvent *step = index->instructions.at[i];
        const unsigned after = step->pc.offset + 2U;
        const unsigned next = index->instructions.at[i + 1]->pc.offset;
        if (next < after && after - next <= LONGEST_DELAY_LOOP && next >> 8 != after >> 8 &&
            m6502_opcode(step->value)->mode == M6502_RELATIVE) {
            /* An inner loop's branch comes twice in a row. */
            if (last == NULL || same_place(last->pc, step->pc))
                crossings.branch = step;
            crossings.cycles++;
            last = step;
        }
    }
    return crossings;
}

/* Without them it would land out of sight, or straight below the change before it. */
static bool crossings_explain(const Edges *edges, const Edge *edge, const Stair *stair, unsigned cycles)
{
    const int spot = edge->spot - (int)(cycles * edges->cycle_pixels);
    const int x = spot % edges->stride;
    const Edge *last = edge_neighbour(edges->now, edge, -1);
    if (last != NULL && same_place(last->moment.pc, edge->moment.pc))
        return (spot - last->spot) % edges->stride == 0;
    return x <= stair->stale.damage.x || x >= stair->fresh.damage.x + stair->fresh.damage.width;
}

static void raise_page_cross(Watch *watch, const Edges *edges, const Edge *edge, const Stair *stair,
                             Crossings crossings)
{
    Finding *finding = log_raise(watch->log, FINDING_PAGE_CROSS, moment_of(watch, crossings.branch));
    if (finding == NULL)
        return;
    finding->message = g_strdup_printf(
        "the loop that times the change of %s crosses a page, which adds a cycle to each turn",
        edge_register(edges, edge)->name);
    finding->detail = g_strdup_printf("The write comes %u cycle%s late, and leaves a step in line %d.",
                                      crossings.cycles, plural(crossings.cycles), edge->spot / edges->stride);
    finding->hint = "move the loop, or align it, so that it lies within one page";
    finding->damage = stair->stale.damage;
    finding_at(finding, crossings.branch->pc, "the crossing");
    finding_at(finding, edge->moment.pc, "the write");
}

static bool is_near_miss(const Stair *stair, const Edge *edge, int stride)
{
    const int late = edge->spot % stride - stair->stale.damage.x;
    return stair->fresh.damage.width >= NEAR_MISS * late && stair->fresh.pixels >= 3 * stair->stale.pixels;
}

/* A program that changes the colour twice in a line, or further in, means to do it in mid-line. */
static bool draws_in_mid_line(const Watch *watch, const Edges *edges, const Edge *edge)
{
    for (const Edge *other = edges->now->at; other < edges->now->at + edges->now->count; other++) {
        if (other->number != edge->number)
            continue;
        const Edge *next = edge_neighbour(edges->now, other, 1);
        if (next != NULL && next->spot - other->spot < edges->stride * 3 / 4)
            return true;
        const Stair stair = sight_of_stair(watch, edges, other);
        if (stair.stale.pixels > 0 && stair.fresh.pixels > 0 && !is_near_miss(&stair, other, edges->stride))
            return true;
    }
    return false;
}

static void raise_late_write(Watch *watch, const Edges *edges, const Edge *edge, const Stair *stair)
{
    Finding *finding = log_raise(watch->log, FINDING_LATE_WRITE, edge->moment);
    if (finding == NULL)
        return;
    const unsigned pixels = edges->cycle_pixels;
    const unsigned cycles =
        ((unsigned)(edge->spot % edges->stride - stair->stale.damage.x) + pixels - 1) / pixels;
    finding->message = g_strdup_printf("%s is written %u cycle%s after the beam began the line",
                                       edge_register(edges, edge)->name, cycles, plural(cycles));
    finding->detail = g_strdup_printf("The line's first %d pixels keep the old colour. Safe up to cycle %d.",
                                      stair->stale.damage.width, edge->moment.cycle - (int)cycles);
    finding->hint = "have the value ready on the line before, and write it while the beam is in the border";
    finding->damage = stair->stale.damage;
    finding_at(finding, edge->moment.pc, "the write");
}

static void frame(void *state, Watch *watch)
{
    Stairs *stairs = state;
    const Edges *edges = stairs->edges;
    const unsigned *before = stairs->still[stairs->side];
    unsigned *still = stairs->still[stairs->side = !stairs->side];
    bool is_judged = watch->runner->number % STEADY_AGE != 0;
    bool may_be_late = true;
    for (unsigned i = 0; i < edges->now->count; i++) {
        const Edge *edge = &edges->now->at[i];
        still[i] = edge->match >= 0 && edges->before->at[edge->match].spot == edge->spot
                       ? before[edge->match] + 1
                       : 0;
        if (is_judged || edge->age < STEADY_AGE || edge_register(edges, edge)->colour == 0)
            continue;
        const Stair stair = sight_of_stair(watch, edges, edge);
        if (stair.stale.pixels < LEAST_PIXELS || stair.fresh.pixels < LEAST_PIXELS)
            continue;
        const Crossings crossings = crossings_before(watch, edge->event);
        if (crossings.cycles > 0 && crossings_explain(edges, edge, &stair, crossings.cycles)) {
            raise_page_cross(watch, edges, edge, &stair, crossings);
            is_judged = true;
        } else if (may_be_late && still[i] >= STEADY_AGE && is_near_miss(&stair, edge, edges->stride)) {
            may_be_late = false;
            if (!draws_in_mid_line(watch, edges, edge))
                raise_late_write(watch, edges, edge, &stair);
        }
    }
}

const Detector STAIR_DETECTOR = {sizeof(Stairs), start, frame, NULL, KIND(LATE_WRITE) | KIND(PAGE_CROSS)};
