/* A disturbance lasts from a frame unlike the one before until three in a row are alike. It is excused if
 * it is the start-up or a restart, or if it is short, comes alone, and leads to another screen or has no sync
 * at all. */
#include "check/frames.h"

#include "check/pace/profile.h"
#include "check/screen.h"

enum { LONGEST_LOAD = 240 /* blank frames */, STEADY_OFF_SPEC = 30 };

typedef struct {
    uint64_t lines, cycles; /* from sync to sync */
    uint64_t sync_cycles;
} Shape;

typedef struct {
    uint64_t lines;
    Load load; /* with its shares, if it may be the worst */
} Figures;

typedef struct {
    const SyncRules *rules;
    void *blame_state;
    unsigned line_cycles;
    uint64_t sync_began, sync_ended, unsynced_lines, unsynced_frames;
    Moment sync_moment;
    uint64_t restart_asked; /* the last frame in which the player did */
    FbAddress off_spec_pc;
    uint64_t off_spec_lines;
    bool entered, entry_is_in_loop; /* the first instruction ran in this frame; in the last steady one */
    bool has_previous, has_baseline;
    Shape previous, baseline;
    uint64_t alike, alike_since; /* the run of frames like `previous` */

    bool disturbed, starting, reloading, waited_in_vain, excusable;
    unsigned disturbed_frames, disturbed_pictures;
    uint64_t last_disturbed;
    Screen before, lately;

    GArray *held; /* of Figures */
} FrameJudge;

static void start(void *state, Watch *watch)
{
    FrameJudge *judge = state;
    judge->rules = watch->checks->sync;
    judge->blame_state = watch_state(watch, judge->rules->blame);
    judge->line_cycles = watch->runner->model->line_cycles;
    judge->disturbed = judge->starting = judge->excusable = true;
    judge->held = g_array_new(FALSE, FALSE, sizeof(Figures));
    /* A run that is joined late has had its first picture. */
    if (watch->runner->number > STEADY_FRAMES && watch->runner->frame.synced)
        watch->first_picture = watch->runner->number;
}

/* Interlaced fields last a whole number of lines and a half, so their line counts alternate. */
static bool is_interlaced(const FrameJudge *judge, Shape shape)
{
    return distance_between(shape.cycles % judge->line_cycles, judge->line_cycles / 2) <= 6;
}

static bool same_length(const FrameJudge *judge, Shape a, Shape b)
{
    return a.lines == b.lines ||
           (is_interlaced(judge, a) && is_interlaced(judge, b) && distance_between(a.cycles, b.cycles) <= 12);
}

static bool alike(const FrameJudge *judge, Shape a, Shape b)
{
    return same_length(judge, a, b) &&
           distance_between(a.sync_cycles, b.sync_cycles) < judge->line_cycles * 3 / 4;
}

static Shape measure(FrameJudge *judge, const Watch *watch)
{
    const FbTrace *trace = &watch->runner->trace;
    const uint64_t last_ended = judge->sync_ended;
    judge->entered = false;
    for (const FbEvent *event = trace->events; event < trace->events + trace->count; event++) {
        if (event->kind == FB_EVENT_READ && event->access.is_input && judge->rules->asks_restart(event))
            judge->restart_asked = watch->runner->number;
        judge->entered |= event->kind == FB_EVENT_INSTRUCTION && same_place(event->pc, watch->entry);
        if (event->kind != FB_EVENT_SYNC)
            continue;
        *(event->value ? &judge->sync_began : &judge->sync_ended) = event->clock;
        judge->sync_moment = moment_of(watch, event);
    }
    return (Shape){judge->unsynced_lines + watch->runner->frame.lines, judge->sync_ended - last_ended,
                   judge->sync_ended - judge->sync_began};
}

static void raise_unstable(const FrameJudge *judge, Watch *watch, Shape shape, Shape usual)
{
    Finding cause = {.first = judge->sync_moment};
    judge->rules->explain_length(judge->blame_state, &cause);
    cause.first.frame = watch->runner->number;
    Finding *finding = log_raise(watch->log, FINDING_UNSTABLE_FRAME, cause.first);
    if (finding == NULL)
        return;
    if (shape.lines > usual.lines && shape.lines % MAX(usual.lines, 1) == 0)
        finding->detail = g_strdup("That is a whole number of frames, so a sync may have been skipped.");
    if (same_length(judge, shape, usual))
        finding->message = g_strdup_printf("vertical sync lasts %" PRIu64 " cycles, after %" PRIu64 " before",
                                           shape.sync_cycles, usual.sync_cycles);
    else
        finding->message = g_strdup_printf("the frame has %" PRIu64 " lines, after %" PRIu64 " before",
                                           shape.lines, usual.lines);
    finding->hint = cause.hint;
    for (unsigned i = 0; i < cause.places; i++)
        finding_at(finding, cause.where[i].address, cause.where[i].role);
    finding_at(finding, judge->sync_moment.pc, "the sync");
}

static void raise_off_spec(FrameJudge *judge, Watch *watch, Shape shape)
{
    const FbModel *model = watch->runner->model;
    const uint64_t lines = is_interlaced(judge, shape) ? shape.cycles / judge->line_cycles : shape.lines;
    /* Several screens may have the one length, each with a sync of its own. */
    if (lines != judge->off_spec_lines)
        judge->off_spec_pc = judge->sync_moment.pc;
    judge->off_spec_lines = lines;
    Moment moment = judge->sync_moment;
    moment.pc = judge->off_spec_pc;
    /* A short stretch of another length is unstable-frame's business. */
    const bool from_start = judge->starting || (!judge->disturbed && judge->last_disturbed == 0);
    const bool steady = judge->alike >= (from_start ? STEADY_FRAMES : STEADY_OFF_SPEC);
    Finding *finding = (lines != model->lines || shape.sync_cycles < judge->line_cycles * 7 / 4) && steady
                           ? log_raise(watch->log, FINDING_OFF_SPEC_FRAME, moment)
                           : NULL;
    if (finding == NULL)
        return;
    g_autofree char *standard = g_ascii_strup(model->name, -1);
    finding->count = judge->alike;
    finding->first.frame = judge->alike_since;
    if (lines != model->lines) {
        finding->message = g_strdup_printf("the frame is a steady %" PRIu64 " lines, where %s has %u",
                                           shape.lines, standard, model->lines);
        finding->hint =
            "count the lines of each part of the frame again; on PAL an odd number loses the colour";
    } else {
        finding->message =
            g_strdup_printf("vertical sync lasts only %" PRIu64 " cycles, where the standard has three lines",
                            shape.sync_cycles);
        finding->hint = "keep it on for three whole lines, or some televisions will roll";
    }
    finding_at(finding, judge->sync_moment.pc, "the sync");
}

static void settle(FrameJudge *judge, Watch *watch, uint64_t first_frame)
{
    log_settle(watch->log, first_frame);
    for (unsigned i = 0; i < judge->held->len; i++) {
        const Figures *figures = &g_array_index(judge->held, Figures, i);
        if (figures->load.frame >= first_frame) {
            if (watch->spare.count == 0 || figures->load.spare < watch->spare.min)
                watch->worst = figures->load;
            spread_add(&watch->lines, figures->lines);
            spread_add(&watch->spare, figures->load.spare);
        }
    }
    g_array_set_size(judge->held, 0);
}

static void end_disturbance(FrameJudge *judge, Watch *watch)
{
    const bool excused = judge->excusable && (judge->starting || judge->reloading ||
                                              screen_changed(&judge->before, &judge->lately, watch->runner));
    if (excused)
        log_excuse_kind(watch->log, FINDING_UNSTABLE_FRAME);
    settle(judge, watch, excused ? judge->alike_since : 0);
    if (!judge->starting || !excused)
        judge->last_disturbed = watch->runner->number;
    judge->disturbed = judge->starting = false;
}

static void begin_disturbance(FrameJudge *judge, uint64_t frame)
{
    if (judge->disturbed)
        return;
    judge->disturbed = true;
    judge->excusable = judge->last_disturbed == 0 || frame - judge->last_disturbed >= LEAST_CALM;
    judge->reloading = judge->waited_in_vain = false;
    judge->disturbed_frames = judge->disturbed_pictures = 0;
}

/* Too long to be anything but a fault. */
static void stop_excusing(FrameJudge *judge, Watch *watch)
{
    settle(judge, watch, judge->starting ? watch->first_picture + 2 : 0);
    judge->excusable = false;
}

static void follow_disturbance(FrameJudge *judge, Watch *watch, Shape shape)
{
    const Shape usual = judge->has_baseline ? judge->baseline : judge->previous;
    if (judge->has_previous && !alike(judge, shape, usual))
        raise_unstable(judge, watch, shape, usual);
    if (judge->alike == 1)
        screen_keep(&judge->lately, watch->runner);
    const bool asked = judge->restart_asked > 0 && watch->runner->number <= judge->restart_asked + 2;
    if (judge->has_baseline && (asked || (judge->entered && !judge->entry_is_in_loop))) {
        /* A restart, perhaps again and again while the reset switch is held. */
        log_settle(watch->log, UINT64_MAX);
        g_array_set_size(judge->held, 0);
        judge->reloading = judge->excusable = true;
        judge->disturbed_frames = judge->disturbed_pictures = 0;
    }
    judge->disturbed_frames++;
    judge->disturbed_pictures += !screen_is_blank(watch->runner);
    if (judge->alike >= STEADY_FRAMES)
        end_disturbance(judge, watch);
    else if (judge->disturbed_pictures > LONGEST_CHANGE || judge->disturbed_frames > LONGEST_LOAD)
        stop_excusing(judge, watch);
}

/* Time without sync is loading, unless it goes in a wait that missed its moment. */
static void follow_silence(FrameJudge *judge, Watch *watch)
{
    const Runner *runner = watch->runner;
    const bool lost =
        judge->has_baseline && watch->lost_cycles > (uint64_t)runner->frame.lines * judge->line_cycles / 2;
    begin_disturbance(judge, runner->number);
    if (!lost)
        log_excuse_frame(watch->log, runner->number);
    judge->waited_in_vain |= lost && !judge->reloading;
    judge->reloading = !watch->crashed && !judge->waited_in_vain;
}

static void frame(void *state, Watch *watch)
{
    FrameJudge *judge = state;
    const Runner *runner = watch->runner;
    const Shape shape = measure(judge, watch);
    const bool whole = runner->frame.synced && watch->first_picture > 0 && !watch->crashed;
    if (runner->frame.synced && watch->first_picture == 0)
        watch->first_picture = runner->number + 1;
    watch->previous_lines = runner->frame.synced ? runner->frame.lines : 0;
    watch->more_frames = runner->frame.synced ? 0 : SILENT_FRAMES + 1;
    judge->unsynced_lines = runner->frame.synced ? 0 : shape.lines;
    judge->unsynced_frames = runner->frame.synced ? 0 : judge->unsynced_frames + 1;
    if (!whole) {
        follow_silence(judge, watch);
        return;
    }
    if (!judge->has_previous || !alike(judge, shape, judge->previous)) {
        judge->alike = 0;
        judge->alike_since = runner->number;
        begin_disturbance(judge, runner->number);
    }
    judge->alike++;
    Figures figures = {shape.lines, {.frame = runner->number, .spare = watch->spare_cycles}};
    if (watch->spare.count == 0 || watch->spare_cycles < watch->spare.min)
        figures.load = profile_load(watch);
    g_array_append_val(judge->held, figures);
    raise_off_spec(judge, watch, shape);
    if (judge->disturbed)
        follow_disturbance(judge, watch, shape);
    if (!judge->disturbed) {
        settle(judge, watch, 0);
        screen_keep(&judge->before, runner);
        judge->baseline = shape;
        judge->has_baseline = true;
        judge->entry_is_in_loop = judge->entered;
    }
    if (!judge->disturbed || !judge->has_baseline)
        judge->rules->keep_as_good(judge->blame_state);
    judge->previous = shape;
    judge->has_previous = true;
}

static void raise_no_sync(const FrameJudge *judge, Watch *watch)
{
    const FbTrace *trace = &watch->runner->trace;
    const Moment end = moment_of(watch, &trace->now);
    Finding *finding = log_raise(watch->log, FINDING_UNSTABLE_FRAME, end);
    if (finding == NULL)
        return;
    finding->last_frame = UINT64_MAX;
    finding->first = (Moment){end.pc, .frame = end.frame + 1 - judge->unsynced_frames};
    finding->count = judge->unsynced_frames;
    finding->message = g_strdup_printf(
        "there is no vertical sync for %" PRIu64 " lines, up to the end of the run", judge->unsynced_lines);
    finding->hint = "the picture rolls unless every frame has its sync, also while the program waits";
    for (const FbEvent *event = trace->events; event < trace->events + trace->count; event++) {
        if (event->kind == FB_EVENT_REGISTER && event->write.number == judge->rules->sync_register)
            finding_at(finding, event->pc, "writes the sync's register, to no effect");
        if (event->kind == FB_EVENT_READ && event->access.is_input && finding->detail == NULL)
            finding->detail = g_strdup("It is reading the controls; --input can work them.");
    }
    finding_at(finding, end.pc, "running at the end");
    finding_at(finding, judge->sync_moment.pc, "the last sync");
}

static void finish(void *state, Watch *watch)
{
    FrameJudge *judge = state;
    if (judge->disturbed && judge->disturbed_frames > LONGEST_CHANGE)
        stop_excusing(judge, watch);
    else if (judge->disturbed && judge->disturbed_frames > 0)
        end_disturbance(judge, watch);
    if (!watch->crashed && !watch->hung &&
        (watch->first_picture == 0 || judge->unsynced_frames >= SILENT_FRAMES)) {
        raise_no_sync(judge, watch);
        log_settle(watch->log, 0);
    }
    g_array_unref(judge->held);
    g_free(judge->before.pixels);
    g_free(judge->lately.pixels);
}

const Detector SYNC_JUDGE = {sizeof(FrameJudge), start, frame, finish,
                             KIND(UNSTABLE_FRAME) | KIND(OFF_SPEC_FRAME)};
