/* Each wait that a loop leaves at a steady pace is a beat. A pass that reaches it late has overrun, if it ran
 * the same code as the passes before it, and the time went in work. A handler overruns by outlasting a frame.
 */
#include "check/pace/overrun.h"

#include "base/text.h"
#include "check/pace/profile.h"
#include "check/pace/scenery.h"
#include "check/pace/waits.h"

enum {
    BEATS = 8,
    FULL_PACE_PASSES = 3,  /* on time in a row show that a loop is meant to run in every frame */
    SLOW_PACE_PASSES = 24, /* ... or in every second, third or fourth */
    SLOWEST_PACE = 4,
    MOST_MISSED = 3, /* frames; any more is a pause */
    LEAST_CATCH_UPS = 2,
    LEAST_SHARED_PERCENT = 60
};

typedef struct {
    FbAddress pc, owner;
    uint64_t left, left_in; /* the clock and the frame, when the loop last left it */
    uint64_t opened;        /* when the first of the waits that count as this one ended */
    uint64_t work;          /* of the main program since */
    unsigned period, run;   /* the frames that the last passes took, and how many in a row did */
    unsigned pace;          /* 0 until it has kept one */
    /* A wait for a flag that is set already takes no time, and lets the loop catch up. */
    unsigned passed;
    uint64_t passed_at, first_passed_at;
    Moment first_passed;
    unsigned catch_ups;
    bool is_bypassed; /* the loop has gone on without it */
} Beat;

typedef struct {
    uint64_t frame_cycles, longest_turn;
    Beat beats[BEATS];
    /* Waits with no work between them count as one, and go by the first. */
    bool is_waiting;
    Stretch wait;
    Moment arrival;
    uint64_t first_wait_ended, wait_ended, wait_ended_in, work;

    uint64_t handler_began_in, calm_frames, calm_before_handler;
    bool handler_misses;
    Parts good, bad;
} Overrun;

typedef struct {
    Moment moment;
    FbAddress wait;
    uint64_t began_in, over;
    unsigned frames, pace;
    bool follows_good; /* the frames before it kept the pace */
} Miss;

static void start(void *state, Watch *watch)
{
    Overrun *overrun = state;
    overrun->frame_cycles = (uint64_t)watch->runner->model->lines * watch->runner->model->line_cycles;
    overrun->longest_turn = watch->checks->waits->longest_turn;
}

/* The part that grew most; but where the load has crept up, the largest. */
static const Part *find_cause(const Overrun *overrun, bool *grew)
{
    const Part *largest = overrun->bad.at;
    const Part *grown = overrun->bad.at;
    int64_t most_growth = 0;
    for (const Part *part = overrun->bad.at; part < overrun->bad.at + overrun->bad.count; part++) {
        const Part *before = parts_find(&overrun->good, part);
        const int64_t growth = (int64_t)part->cycles - (before != NULL ? 3 * (int64_t)before->cycles : 0);
        largest = part->cycles > largest->cycles ? part : largest;
        grown = growth > most_growth ? part : grown;
        most_growth = MAX(most_growth, growth);
    }
    *grew = most_growth > (int64_t)overrun->frame_cycles / 50;
    return *grew ? grown : largest;
}

static void describe(const Overrun *overrun, const Watch *watch, Finding *finding, const Miss *miss)
{
    const bool is_handler = miss->wait.space == FB_SPACE_NOTHING;
    const unsigned missed = miss->frames - miss->pace;
    g_autofree char *pace =
        miss->pace == 1 ? g_strdup("in every frame") : g_strdup_printf("every %u frames", miss->pace);
    g_autofree char *harm = missed > 0 ? g_strdup_printf("misses %u frame%s", missed, plural(missed))
                                       : g_strdup("is late for a frame, and then catches up");
    finding->message =
        g_strdup_printf("%s that ran %s %s", is_handler ? "an interrupt handler" : "a loop", pace, harm);
    finding->detail =
        g_strdup_printf("The pass that began in frame %" PRIu64 " is about %" PRIu64 " cycle%s too long.",
                        miss->began_in, miss->over, plural(miss->over));
    bool grew = false;
    const Part *cause = find_cause(overrun, &grew);
    finding->hint =
        grew ? "spread this work over several frames, or make it quicker"
             : "the load has crept up; make this quicker, or put a limit on how much it does in a pass";
    if (!is_firmware(watch, cause->start))
        finding_at(finding, cause->start,
                   grew ? "takes far longer than in a good pass" : "takes most of the pass");
    finding_at(finding, cause->caller, "calls the slow code");
    finding_at(finding, miss->wait, "the wait that comes too late");
    finding_at(finding, cause->routine, "the slow routine");
}

static bool runs_same_code(Overrun *overrun, const Watch *watch, const Miss *miss)
{
    if (miss->follows_good && miss->began_in >= miss->pace)
        profile_gather(watch, miss->began_in - miss->pace, miss->began_in - 1, &overrun->good);
    profile_gather(watch, miss->began_in, watch->runner->number, &overrun->bad);
    return parts_shared(&overrun->good, &overrun->bad) >= LEAST_SHARED_PERCENT;
}

/* All the waits of a loop see the one miss. Returns false if it is another loop by now. */
static bool raise_miss(Overrun *overrun, Watch *watch, const Miss *miss)
{
    if (watch->last_overrun > miss->began_in)
        return true;
    if (miss->frames > miss->pace + MOST_MISSED || !runs_same_code(overrun, watch, miss))
        return false;
    watch->last_overrun = watch->runner->number;
    watch->charged_frame = profile_busiest_frame(watch, miss->began_in);
    Finding *finding = log_raise(watch->log, FINDING_FRAME_OVERRUN, miss->moment);
    if (finding != NULL)
        describe(overrun, watch, finding, miss);
    return true;
}

static Miss miss_of(const Overrun *overrun, const Watch *watch, const Beat *beat, unsigned frames,
                    uint64_t arrived)
{
    const uint64_t due = beat->left + (beat->passed + 1) * beat->pace * overrun->frame_cycles;
    Miss miss = {.moment = overrun->arrival,
                 .wait = is_firmware(watch, beat->pc) ? beat->owner : beat->pc,
                 .began_in = beat->left_in,
                 .over =
                     arrived > due ? arrived - due : MAX(arrived + beat->left - beat->opened, due + 1) - due,
                 .frames = frames - beat->passed * beat->pace,
                 .pace = beat->pace,
                 .follows_good = beat->period == beat->pace && beat->run > 1};
    miss.moment.pc = beat->owner.space != FB_SPACE_NOTHING ? beat->owner : beat->pc;
    return miss;
}

static Beat *beat_of(Overrun *overrun, const Stretch *wait)
{
    Beat *oldest = overrun->beats;
    for (Beat *beat = overrun->beats; beat < overrun->beats + BEATS; beat++) {
        if (same_place(beat->pc, wait->pc) && same_place(beat->owner, wait->owner))
            return beat;
        oldest = beat->left < oldest->left ? beat : oldest;
    }
    *oldest = (Beat){.pc = wait->pc, .owner = wait->owner};
    return oldest;
}

static void keep_pace(Beat *beat, unsigned frames)
{
    beat->run = frames == beat->period ? beat->run + 1 : 1;
    beat->period = frames;
    if (frames > 0 && frames <= SLOWEST_PACE &&
        beat->run >= (frames == 1 && beat->pace <= 1 ? FULL_PACE_PASSES : SLOW_PACE_PASSES))
        beat->pace = frames;
}

/* No frame is lost in the end, but what the next pass draws may be late for its own. */
static void judge_catch_up(Overrun *overrun, Watch *watch, Beat *beat)
{
    const uint64_t due = beat->left + beat->pace * overrun->frame_cycles;
    if (beat->first_passed_at < due + overrun->frame_cycles / 8 ||
        !scenery_stutters(scenery_of(watch), beat->left_in, beat->pace) ||
        ++beat->catch_ups < LEAST_CATCH_UPS)
        return;
    Miss miss = miss_of(overrun, watch, beat, 0, due);
    miss.moment =
        (Moment){miss.moment.pc, beat->first_passed.frame, beat->first_passed.line, beat->first_passed.cycle};
    miss.frames = beat->pace;
    miss.over = beat->first_passed_at - due;
    raise_miss(overrun, watch, &miss);
}

/* Whether the wait has ended where in the frame the beat last did, to within a part of the frame. */
static bool ends_in_step(const Overrun *overrun, const Beat *beat, unsigned parts)
{
    const uint64_t length = overrun->frame_cycles;
    return (overrun->wait_ended - beat->left + length / parts) % length <= 2 * length / parts;
}

/* Whether the loop has gone on without `other`: it has come round to `beat` again, or has waited there for
 * the moment that `other` waits for. */
static bool takes_place_of(const Overrun *overrun, const Beat *beat, const Beat *other)
{
    enum { SAME_MOMENT = 64 };
    return (beat->pace > 0 && beat->left > other->left) ||
           ((beat->pace == 0 || other->pace == 1) && ends_in_step(overrun, other, SAME_MOMENT));
}

static void leave_wait(Overrun *overrun, Watch *watch)
{
    Beat *beat = beat_of(overrun, &overrun->wait);
    const uint64_t length = overrun->frame_cycles;
    const unsigned frames =
        (unsigned)MIN((overrun->wait_ended - beat->left + length / 2) / length, UINT16_MAX);
    const bool is_stranger = beat->left == 0 || frames > SLOWEST_PACE + MOST_MISSED;
    for (Beat *other = overrun->beats; other < overrun->beats + BEATS; other++)
        other->is_bypassed |= other != beat && (is_stranger || takes_place_of(overrun, beat, other));
    if (beat->passed > 0 && overrun->wait.clock - beat->passed_at <= 2 * overrun->longest_turn)
        beat->passed--; /* that was the start of this wait */

    /* A loop that goes by a timer of its own has no frames to miss. */
    const bool is_in_step = ends_in_step(overrun, beat, 8);
    const bool is_late = overrun->wait.clock + overrun->longest_turn > beat->opened + beat->pace * length;
    /* A longer wait than the pace needs is a pause. */
    const uint64_t allowed = beat->pace * length;
    const bool is_pause =
        overrun->wait_ended - overrun->wait.clock > allowed + length / 50 && beat->work < allowed;
    if (beat->pace > 0 && frames > (beat->passed + 1) * beat->pace && !beat->is_bypassed && !is_pause &&
        is_late && is_in_step) {
        const Miss miss = miss_of(overrun, watch, beat, frames, overrun->wait.clock);
        beat->pace = raise_miss(overrun, watch, &miss) ? beat->pace : 0;
    } else if (beat->pace > 0 && beat->passed > 0 && !beat->is_bypassed && is_in_step) {
        judge_catch_up(overrun, watch, beat);
    }
    keep_pace(beat, beat->passed > 0 || !is_in_step ? 0 : frames);
    beat->left = beat->passed_at = overrun->wait_ended;
    beat->opened = overrun->first_wait_ended;
    beat->left_in = overrun->wait_ended_in;
    beat->work = beat->passed = 0;
    beat->is_bypassed = overrun->is_waiting = false;
}

static void count_passing(const Overrun *overrun, const Watch *watch, Beat *beat, const Stretch *stretch)
{
    const Events *instructions = &watch->index.instructions;
    for (size_t i = events_before(*instructions, stretch->from);
         i < instructions->count && instructions->at[i] < stretch[1].from; i++) {
        const FbEvent *event = instructions->at[i];
        if (same_place(event->pc, beat->pc)) {
            const bool passes = event->clock > beat->passed_at + 2 * overrun->longest_turn;
            if (passes && beat->passed == 0) {
                beat->first_passed_at = event->clock;
                beat->first_passed = moment_of(watch, event);
            }
            beat->passed += passes;
            beat->passed_at = event->clock;
        }
    }
}

static void follow_work(Overrun *overrun, Watch *watch, const Stretch *stretch)
{
    const uint64_t cycles = stretch[1].clock - stretch->clock;
    overrun->work += cycles;
    if (overrun->is_waiting && (stretch->has_work || overrun->work > 2 * overrun->longest_turn))
        leave_wait(overrun, watch);
    for (Beat *beat = overrun->beats; beat < overrun->beats + BEATS && !overrun->is_waiting; beat++) {
        const uint64_t since = stretch[1].clock - beat->left;
        beat->work += cycles;
        if (beat->pace > 0 && since >= beat->pace * overrun->frame_cycles &&
            since < PROFILED_FRAMES * overrun->frame_cycles)
            count_passing(overrun, watch, beat, stretch);
    }
}

static void follow_wait(Overrun *overrun, const Watch *watch, const Stretch *stretch)
{
    if (!overrun->is_waiting) {
        overrun->wait = *stretch;
        overrun->arrival = moment_of(watch, stretch->from);
    }
    overrun->is_waiting = true;
    overrun->wait_ended = stretch[1].clock;
    if (same_place(stretch->pc, overrun->wait.pc) && same_place(stretch->owner, overrun->wait.owner))
        overrun->first_wait_ended = overrun->wait_ended;
    overrun->wait_ended_in =
        watch->runner->number + (stretch[1].from == watch->passes.at[watch->passes.count].from);
    overrun->work = 0;
}

/* One that seems to last two frames has not returned at all. */
static void follow_handler(Overrun *overrun, Watch *watch, const Stretch *stretch)
{
    if (stretch->clock == stretch->began) {
        overrun->handler_began_in = watch->runner->number;
        overrun->calm_before_handler = overrun->calm_frames;
    }
    const uint64_t cycles = stretch[1].clock - stretch->began;
    if (stretch == passes_current(&watch->passes) || cycles <= overrun->frame_cycles)
        return;
    const size_t before = events_before(watch->index.instructions, stretch[1].from);
    const bool follows_good = overrun->calm_before_handler >= FULL_PACE_PASSES;
    overrun->calm_frames = 0;
    overrun->handler_misses =
        (follows_good || overrun->handler_misses) && cycles < 2 * overrun->frame_cycles && before > 0 &&
        raise_miss(overrun, watch,
                   &(Miss){.moment = moment_of(watch, watch->index.instructions.at[before - 1]),
                           .began_in = overrun->handler_began_in,
                           .over = cycles - overrun->frame_cycles,
                           .frames = 2,
                           .pace = 1,
                           .follows_good = follows_good});
}

/* A loop that is always late never waits again, and falls a whole frame behind now and then. */
static void judge_lag(Overrun *overrun, Watch *watch, Beat *beat)
{
    const uint64_t since = beat->passed_at - beat->left;
    const uint64_t frames = since / overrun->frame_cycles;
    if (beat->passed == 0 || beat->is_bypassed || frames <= (uint64_t)beat->passed * beat->pace)
        return;
    const unsigned passes = beat->passed--;
    Miss miss = miss_of(overrun, watch, beat, (unsigned)frames, beat->passed_at);
    miss.moment.frame = watch->runner->number;
    miss.over /= passes;
    beat->pace = raise_miss(overrun, watch, &miss) ? beat->pace : 0;
    beat->left = beat->opened = beat->passed_at;
    beat->left_in = watch->runner->number;
    beat->passed = beat->run = 0;
}

static void frame(void *state, Watch *watch)
{
    Overrun *overrun = state;
    for (const Stretch *stretch = watch->passes.at; stretch < watch->passes.at + watch->passes.count;
         stretch++) {
        if (stretch->kind == STRETCH_WAITING)
            follow_wait(overrun, watch, stretch);
        else if (stretch->kind == STRETCH_MAIN)
            follow_work(overrun, watch, stretch);
        else
            follow_handler(overrun, watch, stretch);
    }
    for (Beat *beat = overrun->beats; beat < overrun->beats + BEATS && watch->spare_cycles == 0; beat++)
        judge_lag(overrun, watch, beat);
    overrun->calm_frames += watch->spare_cycles > 0;
    /* The long wait that follows a miss is no margin. */
    if (watch->last_overrun > 0 && watch->last_overrun == watch->runner->number)
        watch->spare_cycles = 0;
}

const Detector OVERRUN_DETECTOR = {sizeof(Overrun), start, frame, NULL, KIND(FRAME_OVERRUN)};
