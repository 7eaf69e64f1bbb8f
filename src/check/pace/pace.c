/* A disturbance lasts from a frame without a wait until three in a row have one. It is excused if it is the
 * start-up, or if it comes alone and leads to another screen. One in which the waits go on coming, though
 * not in every frame, is the program's own slower pace. Where a program sets the frame's length, a
 * frame that is unlike the last by more than interlace disturbs too.
 *
 * A change of screen begins after a wait, so the frame before a disturbance shares its fate. One that the end
 * of the run cuts short is judged by what there is of it, unless that is too little to tell.
 *
 * That decides which frames give the figures. Findings stand unless they are raised as the screen changes. */
#include "check/pace/pace.h"

#include "check/pace/profile.h"
#include "check/pace/scenery.h"
#include "check/screen.h"

typedef struct {
    Spread spare, lines;
    Load worst;
} Tally;

typedef struct {
    bool disturbed, starting, excusable;
    unsigned waits, waits_in_a_row; /* frames of this disturbance */
    uint64_t began, last_disturbed, last_spare;
    unsigned last_lines[2];
    Tally held;   /* the last calm frame, and all that are disturbed since */
    Tally steady; /* those since it began to calm */
    Sketch before;
} Pace;

static void start(void *state, G_GNUC_UNUSED Watch *watch)
{
    Pace *pace = state;
    pace->disturbed = pace->starting = pace->excusable = true;
}

static void tally_frame(Tally *tally, const Watch *watch)
{
    if ((tally->spare.count == 0 || watch->spare_cycles < tally->spare.min) &&
        (watch->spare.count == 0 || watch->spare_cycles < watch->spare.min))
        tally->worst = profile_load(watch);
    spread_add(&tally->spare, watch->spare_cycles);
    spread_add(&tally->lines, watch->runner->frame.lines);
}

static void merge(Spread *spread, Spread more)
{
    if (more.count > 0)
        *spread = (Spread){.min = spread->count > 0 ? MIN(spread->min, more.min) : more.min,
                           .max = MAX(spread->max, more.max),
                           .sum = spread->sum + more.sum,
                           .count = spread->count + more.count};
}

static void count(Watch *watch, const Tally *tally)
{
    if (tally->spare.count > 0 && (watch->spare.count == 0 || tally->spare.min < watch->spare.min))
        watch->worst = tally->worst;
    merge(&watch->spare, tally->spare);
    merge(&watch->lines, tally->lines);
}

static bool is_like(unsigned lines, unsigned other)
{
    return distance_between(lines, other) <= 1;
}

static bool is_calm(const Pace *pace, const Watch *watch)
{
    return watch->spare_cycles > 0 && is_like(watch->runner->frame.lines, pace->last_lines[0]);
}

static void settle(Pace *pace, Watch *watch, bool excused)
{
    count(watch, excused ? &pace->steady : &pace->held);
    /* Before its first wait, a program may well unpack itself through the screen. */
    if (pace->starting)
        log_forget_kinds(watch->log, KIND(TEARING) | KIND(FLICKER) | KIND(STRAY_WRITE));
    if (pace->starting)
        watch->first_picture = MIN(watch->runner->number - pace->waits_in_a_row + 1, LONGEST_CHANGE);
    else
        pace->last_disturbed = watch->runner->number;
    pace->held = pace->steady = (Tally){0};
    pace->starting = pace->excusable = false;
}

static bool is_far(const Watch *watch, uint64_t spare, uint64_t other)
{
    const FbModel *model = watch->runner->model;
    return distance_between(spare, other) > (uint64_t)model->lines * model->line_cycles / 32;
}

static bool changes_screen(const Pace *pace, const Watch *watch)
{
    const Scenery *scenery = scenery_of(watch);
    const int64_t now = (int64_t)watch->runner->number;
    return (pace->excusable &&
            sketch_is_new(&pace->before, scenery_sketch(scenery, now - 1), scenery_sketch(scenery, now))) ||
           scenery_is_wiped(scenery, (int64_t)pace->began - SCENERY_BEFORE, now);
}

static void follow_disturbance(Pace *pace, Watch *watch)
{
    /* Start-up may wait too, between the steps of drawing its first screen. */
    if (pace->starting && is_far(watch, watch->spare_cycles, pace->last_spare))
        pace->waits_in_a_row = 0;
    pace->last_spare = watch->spare_cycles;
    pace->waits += watch->spare_cycles > 0;
    pace->waits_in_a_row = is_calm(pace, watch) ? pace->waits_in_a_row + 1 : 0;
    tally_frame(&pace->held, watch);
    if (pace->waits_in_a_row > 1)
        tally_frame(&pace->steady, watch);
    else
        pace->steady = (Tally){0};
    pace->disturbed = pace->waits_in_a_row < STEADY_FRAMES;
    if (!pace->disturbed)
        settle(pace, watch, pace->starting || changes_screen(pace, watch));
    else if (pace->waits > LONGEST_CHANGE)
        settle(pace, watch, pace->starting);
}

/* Those raised at least `age` frames ago. */
static void judge_findings(Watch *watch, unsigned age)
{
    for (uint64_t frame;
         (frame = log_oldest_held(watch->log)) != UINT64_MAX && frame + age <= watch->runner->number;)
        log_judge_frame(watch->log, frame, !scenery_changes_at(scenery_of(watch), frame));
}

static void frame(void *state, Watch *watch)
{
    Pace *pace = state;
    judge_findings(watch, SCENERY_DELAY);
    if (!pace->disturbed && !is_calm(pace, watch)) {
        pace->began = watch->runner->number;
        pace->before = *scenery_sketch(scenery_of(watch), (int64_t)pace->began - SCENERY_BEFORE);
        pace->disturbed = true;
        pace->excusable =
            pace->last_disturbed == 0 || watch->runner->number - pace->last_disturbed >= LEAST_CALM;
        pace->waits = 0;
    }
    if (pace->disturbed) {
        follow_disturbance(pace, watch);
    } else {
        count(watch, &pace->held);
        pace->held = (Tally){0};
        tally_frame(&pace->held, watch);
    }
    pace->last_lines[1] = pace->last_lines[0];
    pace->last_lines[0] = watch->runner->frame.lines;
}

/* Whether the frames that are held at the end of the run are a change of screen, or may be the start of one.
 */
static bool ends_in_change(const Pace *pace, const Watch *watch)
{
    const uint64_t age = watch->runner->number - pace->began;
    if (watch->crashed || watch->hung || watch->spare.count == 0)
        return false;
    if (!pace->disturbed)
        return watch->spare_cycles < watch->spare.min && is_far(watch, watch->spare_cycles, watch->spare.min);
    return (age < LEAST_CALM && (changes_screen(pace, watch) || screen_is_blank(watch->runner))) ||
           (age < SCENERY_AFTER && watch->last_overrun < pace->began);
}

static void finish(void *state, Watch *watch)
{
    Pace *pace = state;
    judge_findings(watch, 0);
    if (!pace->starting)
        settle(pace, watch, ends_in_change(pace, watch));
    else if (pace->last_spare > 0) /* too short a run has only its last frame to go by */
        spread_add(&watch->spare, pace->last_spare);
    if (watch->lines.count == 0) {
        spread_add(&watch->lines, pace->last_lines[0]);
        spread_add(&watch->lines, pace->last_lines[is_like(pace->last_lines[0], pace->last_lines[1])]);
    }
}

const Detector PACE_JUDGE = {sizeof(Pace), start, frame, finish, 0};
