/* unstable-frame and off-spec-frame. The 6845 makes the sync, so a frame's length is only as steady as the
 * writes to it. Changes of length that come close together are one upset. A change of mode is an upset too,
 * so one counts only if it goes on, or if it comes again with the screen as it was. */
#include "check/bbc.h"
#include "check/screen.h"
#include "check/splits/edges.h"
#include "check/splits/holders.h"
#include "chips/crtc.h"

enum {
    SLACK = BBC_LINE_CYCLES * 3 / 4, /* interlace adds half a line */
    STANDARD = BBC_HEIGHT * BBC_LINE_CYCLES,
    CALM_FRAMES = 6,   /* alike in a row end an upset */
    MOST_CHANGES = 12, /* in one upset */
    LONGEST_GLITCH = 12,
    GLITCH_PATIENCE = 500, /* frames for which one is remembered */
    UPSET_PATIENCE = 40,
    MOST_UPSETS = 4,
    STEADY_OFF_SPEC = 30,
    STEADY_WITHOUT_SYNC = 100,
    MOST_WRITES = 64
};

typedef struct {
    Moment moment;
    unsigned since_sync; /* cycles */
    uint8_t number, value;
    const FbEvent *event; /* in its own frame only */
} Write;

typedef struct {
    Write at[MOST_WRITES];
    unsigned count;
    uint32_t writers;  /* a digest of their places */
    bool sets_columns; /* R0 or R1 is written */
    bool only_moves_sync;
} Writes;

typedef struct {
    Writes good, last, now;
    Write setters[CRTC_REGISTERS][2]; /* the last two instructions to have written each */
    uint64_t synced_at;
    unsigned length, lines; /* of the last frame; the length, in cycles, is 0 without sync */
    unsigned alike;
    uint64_t mode_set; /* the last frame in which it was */

    /* The upset under way. */
    unsigned changes, usual, odd;
    uint32_t usual_writers;
    uint64_t began;
    Finding cause;

    uint64_t last_glitch, last_upset;
    unsigned upsets;
} FrameLength;

static bool is_alike(unsigned a, unsigned b)
{
    return distance_between(a, b) < SLACK;
}

static bool sets_length(unsigned number)
{
    return number == CRTC_LAST_COLUMN || number == CRTC_LAST_ROW || number == CRTC_EXTRA_LINES ||
           number == CRTC_VSYNC_ROW || number == CRTC_LAST_RASTER;
}

/* The program's call, if the firmware makes the write. */
static FbAddress own_place(const Watch *watch, const FbEvent *event)
{
    const Events steps = watch->index.instructions;
    for (size_t i = events_before(steps, event); i-- > 0;)
        if (!is_firmware(watch, steps.at[i]->pc))
            return steps.at[i]->pc;
    return event->pc;
}

static void take_write(FrameLength *state, const Watch *watch, const FbEvent *event)
{
    Writes *now = &state->now;
    const unsigned number = event->write.number;
    now->sets_columns |= number <= CRTC_COLUMNS_SHOWN;
    if (!sets_length(number))
        return;
    Write write = {moment_of(watch, event), (unsigned)(event->clock - state->synced_at), (uint8_t)number,
                   event->value, event};
    write.moment.pc = own_place(watch, event);
    Write *setters = state->setters[number];
    setters[1] = same_place(setters[0].moment.pc, write.moment.pc) ? setters[1] : setters[0];
    setters[0] = write;
    now->writers = digest(now->writers, place_key(event->pc));
    now->only_moves_sync &= number == CRTC_VSYNC_ROW;
    if (now->count < MOST_WRITES)
        now->at[now->count++] = write;
}

/* Returns the frame's length, or 0. */
static unsigned measure(FrameLength *state, const Watch *watch)
{
    state->last = state->now;
    state->now = (Writes){.only_moves_sync = true};
    const uint64_t from = state->synced_at;
    FOR_EACH_EVENT (event, watch->index.signals) {
        if (event->kind == FB_EVENT_REGISTER && event->write.number < CRTC_REGISTERS)
            take_write(state, watch, event);
        else if (event->kind == FB_EVENT_SYNC && event->value)
            state->synced_at = event->clock;
    }
    if (state->now.sets_columns && !state->last.sets_columns)
        state->mode_set = watch->runner->number;
    return watch->runner->frame.synced && from > 0 ? (unsigned)MIN(state->synced_at - from, UINT_MAX) : 0;
}

static void blame(Finding *cause, const Write *write, const char *role, const char *hint)
{
    if (cause->places == 0) {
        cause->first = write->moment;
        cause->hint = hint;
    }
    finding_at(cause, write->moment.pc, role);
}

/* Returns how many writes the frame begins with that are as a good frame's, but for their values and times.
 */
static unsigned blame_values(Finding *cause, const Writes *good, const Writes *writes, bool is_whole)
{
    static const char HINT[] = "make the rows and extra lines of all the parts add up to 312 in every frame";
    unsigned same = 0;
    bool differs = false;
    for (; same < MIN(good->count, writes->count) && good->at[same].number == writes->at[same].number;
         same++) {
        if (!differs && good->at[same].value != writes->at[same].value) {
            blame(cause, &writes->at[same], "writes another value than in a good frame", HINT);
            differs = true;
        }
    }
    if (same < good->count && is_whole)
        blame(cause, &good->at[same], "is left out, or comes too late", HINT);
    else if (same < writes->count)
        blame(cause, &writes->at[same], "does not run in a good frame", HINT);
    return same;
}

/* A write may act on its own frame or on the next. Of those that are late, R4's is the likeliest to matter.
 */
static void find_cause(FrameLength *state, const Watch *watch)
{
    static const char HINT[] =
        "write it earlier: the 6845 runs on to row 127 if it has passed the new last row";
    const Writes *now = &state->now;
    Finding *cause = &state->cause;
    Finding values = {0};
    const unsigned same = blame_values(&values, &state->good, now, true);
    blame_values(&values, &state->good, &state->last, false);
    const Write *late = NULL;
    unsigned most = 0;
    for (unsigned i = 0; i < same; i++) {
        const unsigned due = state->good.at[i].since_sync;
        const unsigned shift = (unsigned)distance_between(now->at[i].since_sync, due);
        const unsigned weight = now->at[i].number == CRTC_LAST_ROW ? 2 * shift : shift;
        if (weight > most + most / 4) {
            most = weight;
            late = &now->at[i];
        }
    }
    *cause = (Finding){0};
    if (late != NULL && (values.places == 0 || most > 4 * BBC_LINE_CYCLES)) {
        const Holder holder = holder_before(watch, late->event);
        blame(cause, late, "comes at another time than in a good frame", HINT);
        finding_at(cause, holder.pc, holder.role);
    }
    for (unsigned i = 0; i < values.places; i++)
        blame(cause, &(Write){.moment = i == 0 ? values.first : (Moment){.pc = values.where[i].address}},
              values.where[i].role, values.hint);
    if (cause->places == 0)
        blame(cause, &state->setters[CRTC_LAST_ROW][0], "the last write to R4", HINT);
}

static unsigned lines_in(unsigned cycles)
{
    return (cycles + BBC_LINE_CYCLES / 4) / BBC_LINE_CYCLES;
}

static void raise_unstable(const FrameLength *state, Watch *watch)
{
    Moment moment = state->cause.first;
    moment.frame = watch->runner->number;
    Finding *finding = log_raise(watch->log, FINDING_UNSTABLE_FRAME, moment);
    if (finding == NULL)
        return;
    finding->message = state->odd == 0 ? g_strdup("a frame has no vertical sync")
                                       : g_strdup_printf("a frame has %u lines, after %u before",
                                                         lines_in(state->odd), lines_in(state->usual));
    finding->detail =
        g_strdup_printf("That is frame %" PRIu64 ". A television's picture jumps or rolls.", state->began);
    finding->hint = state->cause.hint;
    for (unsigned i = 0; i < state->cause.places; i++)
        finding_at(finding, state->cause.where[i].address, state->cause.where[i].role);
}

/* Moving R7 alone shakes or slides the picture, and is meant to. */
static void take_change(FrameLength *state, Watch *watch, unsigned length)
{
    if (state->now.only_moves_sync && state->last.only_moves_sync)
        return;
    if (state->changes++ == 0) {
        state->usual = state->length;
        state->usual_writers = state->good.writers;
        state->odd = length;
        state->began = watch->runner->number;
        find_cause(state, watch);
    }
    if (state->mode_set == watch->runner->number || screen_is_blank(watch->runner))
        state->changes = 1;
    /* The upset may have begun with start-up. */
    if (state->changes == MOST_CHANGES) {
        state->usual = state->length;
        state->odd = length;
        state->began = watch->runner->number;
        state->good = state->last;
        find_cause(state, watch);
    }
    if (state->changes >= MOST_CHANGES)
        raise_unstable(state, watch);
}

static void end_upset(FrameLength *state, Watch *watch)
{
    const uint64_t now = watch->runner->number;
    const bool counts = state->changes < MOST_CHANGES && state->mode_set + 2 < state->began &&
                        state->usual != 0 && !screen_is_blank(watch->runner);
    const bool is_glitch = is_alike(state->length, state->usual) &&
                           state->now.writers == state->usual_writers &&
                           now - state->began <= LONGEST_GLITCH + CALM_FRAMES;
    state->changes = 0;
    if (!counts)
        return;
    state->upsets = state->last_upset + UPSET_PATIENCE > state->began ? state->upsets + 1 : 1;
    state->last_upset = now;
    if (state->upsets >= MOST_UPSETS ||
        (is_glitch && state->last_glitch > 0 && state->last_glitch + GLITCH_PATIENCE > now))
        raise_unstable(state, watch);
    state->last_glitch = is_glitch ? now : state->last_glitch;
}

/* Whole rows too many or too few point at R4, and odd lines at R5. */
static void blame_setters(const FrameLength *state, Finding *finding, bool is_line_wrong)
{
    static const char *const ROLES[] = {[CRTC_LAST_COLUMN] = "sets R0",
                                        [CRTC_LAST_ROW] = "sets R4",
                                        [CRTC_EXTRA_LINES] = "sets R5",
                                        [CRTC_VSYNC_ROW] = "sets R7",
                                        [CRTC_LAST_RASTER] = "sets R9"};
    const Write *suspects[CRTC_REGISTERS * 2];
    unsigned scores[CRTC_REGISTERS * 2];
    unsigned count = 0;
    const unsigned likeliest = state->length == 0                 ? CRTC_VSYNC_ROW
                               : is_line_wrong                    ? CRTC_LAST_COLUMN
                               : lines_in(state->length) % 8 == 0 ? CRTC_LAST_ROW
                                                                  : CRTC_EXTRA_LINES;
    for (unsigned number = 0; number < G_N_ELEMENTS(ROLES); number++) {
        for (unsigned age = 0; age < 2; age++) {
            const Write *write = &state->setters[number][age];
            const bool is_live =
                write->moment.frame + 2 >= state->setters[number][0].moment.frame && state->now.count > 0;
            if (write->moment.pc.space == FB_SPACE_NOTHING || (age > 0 && !is_live))
                continue;
            const bool is_recent =
                write->moment.frame + 3 >= state->began && write->moment.frame > state->mode_set;
            scores[count] = 8U * (number == likeliest) + 4U * (is_recent && number != CRTC_VSYNC_ROW) +
                            2U * (number == CRTC_LAST_ROW || number == CRTC_LAST_RASTER) + (age == 0);
            suspects[count++] = write;
        }
    }
    for (unsigned score = 16; score-- > 0;)
        for (unsigned i = 0; i < count; i++)
            if (scores[i] == score)
                finding_at(finding, suspects[i]->moment.pc, ROLES[suspects[i]->number]);
}

static void judge_steady(const FrameLength *state, Watch *watch)
{
    const unsigned length = state->length;
    const int excess = (int)length - (int)state->lines * BBC_LINE_CYCLES;
    const bool is_line_wrong = length > 0 && ABS(excess) > 2 * BBC_LINE_CYCLES;
    const bool is_standard = length + SLACK > STANDARD && length < STANDARD + BBC_LINE_CYCLES + SLACK / 2;
    if ((is_standard && !is_line_wrong) ||
        state->alike < (length > 0 ? STEADY_OFF_SPEC : STEADY_WITHOUT_SYNC) || screen_is_blank(watch->runner))
        return;
    Finding cause = {0};
    blame_setters(state, &cause, is_line_wrong);
    const Moment moment = {cause.where[0].address, watch->runner->number, 0, 0};
    Finding *finding =
        log_raise(watch->log, length > 0 ? FINDING_OFF_SPEC_FRAME : FINDING_UNSTABLE_FRAME, moment);
    if (finding == NULL)
        return;
    if (length == 0) {
        finding->message = g_strdup("there is no vertical sync, frame after frame");
        finding->hint = "R7 must name a row that the 6845 reaches once in every 312 lines";
    } else if (is_line_wrong) {
        finding->message =
            g_strdup_printf("a line lasts %u cycles, where the standard has %d",
                            (length + state->lines / 2) / MAX(state->lines, 1), BBC_LINE_CYCLES);
        finding->hint = "R0 is one less than the characters in a line: 127 at 2 MHz, and 63 at 1 MHz";
    } else {
        finding->message =
            g_strdup_printf("the frame is a steady %u lines, where the standard has 312", lines_in(length));
        finding->hint = "each part of the frame has (R4 + 1) x (R9 + 1) + R5 lines; make them add up to 312";
    }
    for (unsigned i = 0; i < cause.places; i++)
        finding_at(finding, cause.where[i].address, cause.where[i].role);
}

static void frame(void *context, Watch *watch)
{
    FrameLength *state = context;
    const bool is_first = state->synced_at == 0;
    const unsigned length = measure(state, watch);
    if (is_first && watch->runner->frame.synced)
        return;
    const bool changes = state->alike > 0 && !is_alike(length, state->length);
    if (changes)
        take_change(state, watch, length);
    state->alike = changes ? 1 : state->alike + 1;
    state->length = length;
    state->lines = watch->runner->frame.lines;
    if (state->changes > 0 && state->alike == CALM_FRAMES)
        end_upset(state, watch);
    if (state->changes == 0)
        state->good = state->last;
    judge_steady(state, watch);
}

const Detector FRAME_LENGTH_DETECTOR = {sizeof(FrameLength), NULL, frame, NULL,
                                        KIND(UNSTABLE_FRAME) | KIND(OFF_SPEC_FRAME)};
