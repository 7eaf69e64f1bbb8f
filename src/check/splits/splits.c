/* unstable-split, and the late-write of a split that misses the chip's latch in some frames. An edge must go
 * to and fro where that can be seen, while the program aims it at the same place. */
#include "base/text.h"
#include "check/splits/moves.h"
#include "check/splits/sight.h"

enum {
    LEAST_MOVES = 4,
    LEAST_TURNS = 2,
    MOVES_TO_A_TURN = 5, /* with more, it sweeps */
    LEAST_MISSED_PIXELS = 64,
    LEAST_MISSES = 2,
    LATCH_LINES = 8,
    SPLIT_LINES = 10,
    MOST_REPORTS = 32,
    PATIENCE = 300 /* frames for which a move is remembered */
};

/* The evidence against an edge. */
typedef struct {
    uint64_t last_frame;
    unsigned moves, turns, detours, misses, holds;
    int heading;
    int latch;            /* the line of the last that it missed */
    int earliest, latest; /* spots */
    Sight worst;
    Holder holder;
    FbAddress fork, overtaken, timer;
} Record;

typedef struct {
    const Edges *edges;
    Record records[2][MOST_EDGES];
    LeadIns lead_ins[2];
    Moves moves;
    unsigned side;      /* of both, for this frame */
    unsigned suspicion; /* frames for which lead-ins are worth finding */
    Moment reported[MOST_REPORTS];
    unsigned reports;
} Splits;

static void start(void *state, Watch *watch)
{
    Splits *splits = state;
    splits->edges = edges_of(watch);
    for (unsigned i = 0; i < 2; i++)
        lead_ins_init(&splits->lead_ins[i]);
}

static void note_cause(const Splits *splits, const Watch *watch, unsigned index, Reason reason, int shift,
                       Record *record)
{
    if (reason == MOVED_UNKNOWN)
        return;
    const LeadIn *late = shift > 0 ? lead_now(&splits->moves, index) : lead_before(&splits->moves, index);
    const LeadIn *early = shift > 0 ? lead_before(&splits->moves, index) : lead_now(&splits->moves, index);
    const bool is_like_early = same_place(late->holder.pc, early->holder.pc) && reason == MOVED_DETOUR;
    if (late->holder.cycles > record->holder.cycles && !is_like_early)
        record->holder = late->holder;
    record->timer = late->timer;
    if (late->anchor == ANCHOR_OVERTAKEN) {
        record->overtaken = late->anchor_pc;
        record->holder.call = record->holder.role == NULL ? late->holder.call : record->holder.call;
    }
    if (reason == MOVED_DETOUR)
        record->fork = place_of_fork(&splits->moves, watch, index);
}

/* Writes that come close together, or from one instruction, are one split. */
static Finding *raise_split(Splits *splits, Watch *watch, FindingKind kind, Moment moment)
{
    const Moment *known = splits->reported;
    const Moment *end = known + splits->reports;
    while (known < end && !same_place(known->pc, moment.pc) && ABS(known->line - moment.line) > SPLIT_LINES)
        known++;
    if (known < end)
        moment.pc = known->pc;
    else if (splits->reports < MOST_REPORTS)
        splits->reported[splits->reports++] = moment;
    return log_raise(watch->log, kind, moment);
}

static void explain(Finding *finding, const Record *record, const Edge *edge, GString *detail,
                    const char *hint)
{
    const Holder *holder = &record->holder;
    if (holder->role != NULL)
        g_string_append_printf(
            detail, " %s the processor for up to %u cycles.",
            holder->pc.space == FB_SPACE_NOTHING ? "The firmware holds" : "Other code holds", holder->cycles);
    finding->detail = g_string_free(detail, FALSE);
    finding->hint = holder->role != NULL
                        ? "keep other handlers, and stretches with interrupts off, clear of the split"
                    : record->fork.space != FB_SPACE_NOTHING
                        ? "make the write first, and do the work of varying length after it"
                    : record->overtaken.space != FB_SPACE_NOTHING
                        ? "reach the wait in time in every frame, or make the split in an interrupt"
                        : hint;
    finding_at(finding, holder->pc, holder->role);
    finding_at(finding, record->fork, "takes a varying time");
    finding_at(finding, edge->moment.pc, "the write");
    finding_at(finding, record->overtaken, "the wait, reached too late");
    finding_at(finding, holder->call, "takes most of that time");
    finding_at(finding, record->timer, "starts the timer");
}

static void raise_wander(Splits *splits, Watch *watch, unsigned index, const Record *record)
{
    const Edges *edges = splits->edges;
    const Edge *edge = &edges->now->at[index];
    Finding *finding = raise_split(splits, watch, FINDING_UNSTABLE_SPLIT, edge->moment);
    if (finding == NULL)
        return;
    const unsigned cycles = (unsigned)(record->latest - record->earliest) / edges->cycle_pixels;
    finding->message = g_strdup_printf("the change of %s wanders by %u cycle%s from frame to frame, in view",
                                       edge_register(edges, edge)->name, cycles, plural(cycles));
    GString *detail = g_string_new(NULL);
    g_string_printf(detail, "It lands anywhere from line %d, x = %d to line %d, x = %d.",
                    record->earliest / edges->stride, record->earliest % edges->stride,
                    record->latest / edges->stride, record->latest % edges->stride);
    explain(finding, record, edge, detail,
            "delay the write until the beam is out of the picture, or take the jitter out of its timing");
    finding->damage = record->worst.damage;
}

static void raise_miss(Splits *splits, Watch *watch, unsigned index, const Record *record, int line,
                       Sight sight)
{
    const Edges *edges = splits->edges;
    const Edge *edge = &edges->now->at[index];
    Finding *finding = raise_split(splits, watch, FINDING_LATE_WRITE, edge->moment);
    if (finding == NULL)
        return;
    finding->message = g_strdup_printf("%s is written after %s on line %d, but only in some frames",
                                       edge_register(edges, edge)->name, edges->rules->latch, line);
    GString *detail = g_string_new(NULL);
    g_string_printf(detail, "It comes %d cycles later than in the frame before.",
                    (edge->spot - edges->before->at[edge->match].spot) / (int)edges->cycle_pixels);
    explain(finding, record, edge, detail, "aim the write a line or two earlier");
    finding->damage = sight.damage;
}

static void note_move(Record *record, const Edge *edge, const Edge *before, Sight sight, Reason reason)
{
    const int heading = edge->spot > before->spot ? 1 : -1;
    record->moves += reason != MOVED_HELD;
    record->holds += reason == MOVED_HELD;
    record->turns += record->heading == -heading;
    record->heading = heading;
    record->detours += reason == MOVED_DETOUR;
    if (reason == MOVED_UNKNOWN)
        return;
    record->earliest =
        MIN(record->worst.pixels > 0 ? record->earliest : INT_MAX, MIN(edge->spot, before->spot));
    record->latest = MAX(record->latest, MAX(edge->spot, before->spot));
    if (sight.pixels >= record->worst.pixels)
        record->worst = sight;
}

static bool is_proven(const Record *record, const EdgeRules *rules)
{
    if (record->holds >= 2 * LEAST_MOVES)
        return true;
    return record->latest - record->earliest > rules->least_jitter && record->moves >= LEAST_MOVES &&
           record->turns >= LEAST_TURNS &&
           (record->detours == 0 ||
            (record->turns >= 2 * LEAST_TURNS && record->turns * MOVES_TO_A_TURN >= record->moves));
}

static void judge(Splits *splits, Watch *watch, unsigned index, Record *record)
{
    const Edges *edges = splits->edges;
    const Edge *edge = &edges->now->at[index];
    const Edge *before = &edges->before->at[edge->match];
    const int shift = edge->spot - before->spot;
    LeadIns *lead_ins = splits->moves.now;
    if (edge_register(edges, edge)->colour != 0 && edges->rules->margin > 0 &&
        MAX(edge->spot, before->spot) % edges->stride <= edges->rules->margin)
        return;
    /* Whatever is timed from the sync lies half a line apart in the two fields, each on a line of its own. */
    if (edges->is_interlaced && ABS(ABS(shift) - edges->stride / 2) <= edges->stride / 8)
        return;
    /* It is cheaper to ask why than to look, once the lead-ins are there. */
    if (lead_ins->known && reason_for(&splits->moves, watch, index, shift) == MOVED_ON_PURPOSE) {
        *record = (Record){.last_frame = record->last_frame, .holds = record->holds};
        return;
    }
    const Sight sight = sight_of_move(watch, edges, edge, before);
    const int latch = shift > 0 && edge_changes(edge, edge_register(edges, edge)->latched)
                          ? edges->rules->missed_latch(watch, edges, edge, before->spot, edge->spot)
                          : -1;
    const Sight missed = latch >= 0 ? sight_of_lines(watch, edges, latch, LATCH_LINES) : (Sight){0};
    const bool misses = missed.pixels >= LEAST_MISSED_PIXELS;
    if ((sight.pixels == 0 && !misses) || !edge_is_split(edges->now, edge))
        return;
    splits->suspicion = PATIENCE;
    if (!lead_ins->known)
        lead_ins_find(lead_ins, splits->moves.before, watch, edges);
    const Reason reason = reason_for(&splits->moves, watch, index, shift);
    if (reason == MOVED_ON_PURPOSE || is_in_time_bar(&splits->moves, watch, index)) {
        *record = (Record){0};
        return;
    }
    if (reason == MOVED_UNKNOWN && record->moves + record->misses > 0)
        return;
    record->last_frame = watch->runner->number;
    note_cause(splits, watch, index, reason, shift, record);
    if (sight.pixels > 0)
        note_move(record, edge, before, sight, reason);
    if (misses && reason != MOVED_HELD) {
        /* A split that sweeps the screen passes one latch after another. */
        record->misses = latch == record->latch || reason == MOVED_LATE ? record->misses + 1 : 1;
        record->latch = latch;
    }
    if (misses && record->misses >= LEAST_MISSES + (unsigned)(reason != MOVED_LATE))
        raise_miss(splits, watch, index, record, latch, missed);
    else if (sight.pixels > 0 && record->misses < LEAST_MISSES && is_proven(record, edges->rules))
        raise_wander(splits, watch, index, record);
}

static void frame(void *state, Watch *watch)
{
    Splits *splits = state;
    const Edges *edges = splits->edges;
    splits->side = !splits->side;
    splits->moves = (Moves){edges, &splits->lead_ins[splits->side], &splits->lead_ins[!splits->side]};
    splits->moves.now->known = false;
    if (splits->suspicion > 0) {
        splits->suspicion--;
        if (edges->now->count > 0)
            lead_ins_find(splits->moves.now, splits->moves.before, watch, edges);
    }
    for (unsigned i = 0; i < edges->now->count; i++) {
        const Edge *edge = &edges->now->at[i];
        const Record *last = edge->match >= 0 ? &splits->records[!splits->side][edge->match] : NULL;
        Record *record = &splits->records[splits->side][i];
        *record = last != NULL && last->last_frame + PATIENCE > watch->runner->number ? *last : (Record){0};
        if (last != NULL && edge->spot != edges->before->at[edge->match].spot)
            judge(splits, watch, i, record);
    }
}

static void finish(void *state, G_GNUC_UNUSED Watch *watch)
{
    Splits *splits = state;
    for (unsigned i = 0; i < 2; i++)
        lead_ins_clear(&splits->lead_ins[i]);
}

const Detector SPLIT_DETECTOR = {sizeof(Splits), start, frame, finish, KIND(UNSTABLE_SPLIT)};
