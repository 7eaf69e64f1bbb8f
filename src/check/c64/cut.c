/* A trait changes once while a sprite is being drawn, and it shows. Whose the two values are says what went
 * wrong: sprite-cut if the new one is the next object's, late-write if the old one is the last object's, and
 * tearing if they are this object's in two frames. If neither neighbour has them, it is an effect. */
#include "check/c64/sprites.h"

enum {
    SAME_JOB = 6,    /* lines between two writes of one hand-over */
    FIRST_LINES = 5, /* of a use, in which a change seems meant for it */
    FASTEST = 12,    /* lines, or twice as many pixels, that an object moves in a frame */
    LEAST_STACKED_ROWS = 3,
    LEAST_TORN_ROWS = 2, /* on each side */
    LEAST_TEARS = 6,
    SLOWEST_ANIMATION = 16, /* frames between steps */
    TEAR_DRIFT = 2,         /* lines */
    EDGE_LINE = 247,        /* from which an object is leaving the window */
    LEAST_EDGE_ROWS = 4
};

static const char *const TRAIT_NAMES[TRAIT_Y] = {"pointer",          "X",           "X high bit", "colour",
                                                 "multicolour mode", "X expansion", "Y expansion"};

/* What the nearest write to Y was for. */
typedef enum { JOB_UNKNOWN, JOB_THIS_USE, JOB_NEXT_USE } Job;

typedef struct {
    Moment moment;
    unsigned line; /* the first with the new value; 0 if there is no such change */
    Job job;
    bool follows_y, leads_to_y;      /* this use's, or the next's: in one run of code, however long */
    unsigned rows_above, rows_below; /* that would be different with the other value */
    Damage above, below;
} Change;

/* A use that was seen. */
typedef struct {
    uint64_t frame;
    Use use;
    Look first, last;
    Change changes[TRAIT_Y];
    bool swaps_pointer;
} Drawing;

typedef struct {
    Drawing last[SPRITE_COUNT];
    Moment tears[SPRITE_COUNT]; /* the last of each */
} Cuts;

typedef struct {
    Watch *watch;
    Sprites *sprites;
    const Sprite *sprite;
    unsigned number;
    Moment *tear;
} Inquiry;

static bool row_would_differ(const Inquiry *inquiry, unsigned line, Trait trait, uint8_t value)
{
    const SpriteRow *row = &inquiry->sprite->rows[line];
    Look other = row->look;
    other.of[trait] = value;
    const uint32_t bits = look_bits(inquiry->watch, &row->look, row->row);
    const uint32_t other_bits = look_bits(inquiry->watch, &other, row->row);
    if (trait == TRAIT_POINTER && bits == other_bits)
        return false;
    if (trait == TRAIT_COLOUR && other.of[TRAIT_MULTICOLOUR] && (bits & ~(bits << 1) & 0xAAAAAA) == 0)
        return false;
    return look_pixels(inquiry->sprites, &row->look, bits, line) != 0
               ? row_is_seen(inquiry->watch, inquiry->sprites, inquiry->sprite, line)
               : look_pixels(inquiry->sprites, &other, other_bits, line) != 0;
}

static unsigned rows_that_differ(const Inquiry *inquiry, unsigned line, unsigned end, Trait trait,
                                 uint8_t value)
{
    unsigned count = 0;
    for (; line < end; line++)
        count += row_would_differ(inquiry, line, trait, value);
    return count;
}

/* NULL if the sprite has another screen's pointer, or the trait is changed on other lines too. */
static const FbEvent *write_of(const Inquiry *inquiry, const Use *use, Trait trait, unsigned line)
{
    const Sprite *sprite = inquiry->sprite;
    const SpriteRow *row = &sprite->rows[line];
    if (trait == TRAIT_POINTER)
        return row->look.pointer_cell == row[-1].look.pointer_cell ? pointer_write(inquiry->watch, row->fetch)
                                                                   : NULL;
    const FbEvent *write = NULL;
    for (unsigned i = 0; i < sprite->settings->len; i++) {
        const Setting *setting = setting_at(sprite, i);
        const unsigned when = setting->event->line;
        const bool is_near = when <= line && when + 2 >= line;
        if (setting->trait == trait && !is_near && when > use->y && when + 1 < use->end)
            return NULL;
        if (setting->trait == trait && is_near && setting->value == row->look.of[trait])
            write = setting->event;
    }
    return write;
}

static Job job_of(const Inquiry *inquiry, const Use *use, const FbEvent *write)
{
    uint64_t nearest = (uint64_t)SAME_JOB * inquiry->watch->runner->model->line_cycles;
    Job job = JOB_UNKNOWN;
    for (unsigned i = 0; i < inquiry->sprite->settings->len; i++) {
        const Setting *setting = setting_at(inquiry->sprite, i);
        const uint64_t gap = distance_between(setting->event->clock, write->clock);
        if (setting->trait != TRAIT_Y || gap >= nearest)
            continue;
        nearest = gap;
        job = ABS(setting->value - (int)use->y) > FASTEST                  ? JOB_NEXT_USE
              : setting->value == use->y && setting->event->line <= use->y ? JOB_THIS_USE
                                                                           : JOB_UNKNOWN;
    }
    return job;
}

static void find_runs(const Inquiry *inquiry, const Use *use, const FbEvent *write, Change *change)
{
    for (unsigned i = 0; i < inquiry->sprite->settings->len; i++) {
        const Setting *y = setting_at(inquiry->sprite, i);
        if (y->trait != TRAIT_Y)
            continue;
        if (y->event > write) {
            change->leads_to_y = y->value > use->y + FASTEST && runs_on(inquiry->watch, write, y->event);
            return;
        }
        change->follows_y =
            y->value == use->y && y->event->line <= use->y && runs_on(inquiry->watch, y->event, write);
    }
}

static void find_change(const Inquiry *inquiry, Drawing *drawing, Trait trait)
{
    const Use *use = &drawing->use;
    const SpriteRow *rows = inquiry->sprite->rows;
    unsigned line = use->y + 2;
    while (rows[line].look.of[trait] == drawing->first.of[trait])
        line++;
    for (unsigned below = line; below < use->end; below++)
        if (rows[below].look.of[trait] != drawing->last.of[trait])
            return;
    const FbEvent *write = write_of(inquiry, use, trait, line);
    if (write == NULL)
        return;
    drawing->changes[trait] =
        (Change){.moment = moment_of(inquiry->watch, write),
                 .line = line,
                 .job = job_of(inquiry, use, write),
                 .rows_above = rows_that_differ(inquiry, use->y + 1, line, trait, drawing->last.of[trait]),
                 .rows_below = rows_that_differ(inquiry, line, use->end, trait, drawing->first.of[trait]),
                 .above = look_damage(inquiry->watch, &drawing->first, use->y + 1, line),
                 .below = look_damage(inquiry->watch, &drawing->first, line, use->end)};
    find_runs(inquiry, use, write, &drawing->changes[trait]);
}

static void describe(Finding *finding, unsigned number, const Drawing *drawing, Trait trait)
{
    const Change *change = &drawing->changes[trait];
    const unsigned drawn = change->line - drawing->use.y - 1;
    const unsigned left = drawing->use.end - change->line;
    finding->damage = finding->kind == FINDING_LATE_WRITE ? change->above : change->below;
    if (finding->kind == FINDING_SPRITE_CUT) {
        finding->message =
            g_strdup_printf("sprite %u's %s is changed for its next use with %u %s still to draw", number,
                            TRAIT_NAMES[trait], left, left == 1 ? "line" : "lines");
        finding->detail = g_strdup_printf("Its use at Y = %u lasts to the end of line %u.", drawing->use.y,
                                          drawing->use.end - 1);
        finding->hint = "only Y may be written early; write the rest once the sprite's last line is drawn";
    } else if (finding->kind == FINDING_LATE_WRITE) {
        finding->message =
            g_strdup_printf("sprite %u's %s is written after %u %s drawn with the last object's", number,
                            TRAIT_NAMES[trait], drawn, drawn == 1 ? "line was" : "lines were");
        finding->detail = g_strdup_printf("With Y = %u it is due on that line.", drawing->use.y);
        finding->hint = "take the interrupt earlier, or leave more lines between the sprite's two uses";
    } else {
        finding->message = g_strdup_printf("sprite %u is %s while it is being drawn", number,
                                           trait == TRAIT_POINTER ? "animated" : "moved");
        finding->detail =
            g_strdup_printf("Lines %u to %u have the old %s, and lines %u to %u the new.", drawing->use.y + 1,
                            change->line - 1, TRAIT_NAMES[trait], change->line, drawing->use.end - 1);
        finding->hint =
            "keep the values in variables, and copy them to the VIC-II while the beam is in the border";
    }
}

/* `traits` has a bit for each that is at fault. */
static void report(const Inquiry *inquiry, FindingKind kind, const Drawing *drawing, unsigned traits,
                   unsigned frames)
{
    if (traits == 0)
        return;
    const Trait first = (Trait)__builtin_ctz(traits);
    Finding *finding =
        sprites_raise(inquiry->sprites, inquiry->watch, kind, drawing->changes[first].moment, frames);
    if (finding == NULL)
        return;
    describe(finding, inquiry->number, drawing, first);
    for (; traits != 0; traits &= traits - 1)
        finding_at(finding, drawing->changes[__builtin_ctz(traits)].moment.pc, "the write");
}

static bool is_same_object(const Drawing *earlier, const Drawing *later)
{
    return earlier->frame != later->frame && ABS((int)earlier->use.y - (int)later->use.y) <= FASTEST &&
           ABS(look_left(&earlier->first) - look_left(&later->first)) <= 2 * FASTEST;
}

/* One tall figure may have its shapes interleaved, so that every piece changes pointer in mid-draw. */
static unsigned least_rows(const Drawing *earlier, const Drawing *later, Trait trait)
{
    if (earlier->frame != later->frame || earlier->use.end != later->use.y + 1 ||
        look_left(&earlier->first) != look_left(&later->first))
        return 1;
    return trait != TRAIT_POINTER || (earlier->swaps_pointer && later->swaps_pointer) ? UINT_MAX
                                                                                      : LEAST_STACKED_ROWS;
}

/* A value that comes too late to show at all, as under the lower border, is as likely for the next frame. */
static bool is_late(const Drawing *drawing, const Change *change)
{
    return change->rows_below > 0 &&
           (change->job == JOB_THIS_USE ||
            (change->job == JOB_UNKNOWN &&
             (change->follows_y || change->line <= drawing->use.y + 1 + FIRST_LINES)));
}

/* A lone frame that mixes two steps of a motion is not noticed; a tear that stays, or keeps its line, is. */
static bool tear_persists(const Inquiry *inquiry, Moment tear)
{
    const Moment last = *inquiry->tear;
    *inquiry->tear = tear;
    return tear.frame == last.frame + 1 ||
           (tear.frame <= last.frame + SLOWEST_ANIMATION && ABS(tear.line - last.line) <= TEAR_DRIFT);
}

static bool is_trimmed_at_edge(const Drawing *drawing, const Change *change)
{
    return drawing->use.y < EDGE_LINE && change->line >= EDGE_LINE && change->rows_below < LEAST_EDGE_ROWS;
}

/* Judges the values that two uses in a row have in common. */
static void judge(const Inquiry *inquiry, const Drawing *earlier, Drawing *later)
{
    const bool is_same = is_same_object(earlier, later);
    const bool in_one_frame = earlier->frame == later->frame;
    unsigned cut = 0;
    unsigned late = 0;
    unsigned torn = 0;
    for (Trait trait = 0; trait < TRAIT_Y; trait++) {
        if (earlier->last.of[trait] != later->first.of[trait])
            continue;
        const unsigned least = least_rows(earlier, later, trait);
        const bool is_figure = trait <= TRAIT_X_HIGH;
        const Change *change = &earlier->changes[trait];
        if (is_same && is_figure && MIN(change->rows_above, change->rows_below) >= LEAST_TORN_ROWS)
            torn |= 1U << trait;
        else if (change->rows_below >= least && !is_same && !is_trimmed_at_edge(earlier, change) &&
                 (change->job == JOB_NEXT_USE ||
                  (change->job == JOB_UNKNOWN && (trait != TRAIT_COLOUR || change->leads_to_y) &&
                   in_one_frame)))
            cut |= 1U << trait;
        Change *own = &later->changes[trait];
        if (own->line > 0 && !is_same && is_late(later, own)) {
            late |= (unsigned)(own->rows_above >= least) << trait;
            own->rows_below = 0;
        }
    }
    report(inquiry, FINDING_SPRITE_CUT, earlier, cut, in_one_frame ? 1 : 2);
    if (torn != 0 && tear_persists(inquiry, earlier->changes[__builtin_ctz(torn)].moment))
        report(inquiry, FINDING_TEARING, earlier, torn, LEAST_TEARS);
    report(inquiry, FINDING_LATE_WRITE, later, late, in_one_frame ? 1 : 2);
}

static void take_use(const Inquiry *inquiry, Drawing *last, const Use *use)
{
    Drawing drawing = {.frame = inquiry->watch->runner->number,
                       .use = *use,
                       .first = *use_look(inquiry->sprite, use),
                       .last = inquiry->sprite->rows[use->end - 1].look};
    drawing.swaps_pointer = drawing.first.of[TRAIT_POINTER] != drawing.last.of[TRAIT_POINTER];
    for (Trait trait = 0; trait < TRAIT_Y && !use->is_effect; trait++)
        if (drawing.first.of[trait] != drawing.last.of[trait])
            find_change(inquiry, &drawing, trait);
    if (last->use.is_seen && last->frame + 1 >= drawing.frame)
        judge(inquiry, last, &drawing);
    *last = drawing;
}

static void frame(void *state, Watch *watch)
{
    Cuts *cuts = state;
    Sprites *sprites = watch_state(watch, &SPRITE_GATHERER);
    for (unsigned number = 0; number < SPRITE_COUNT; number++) {
        const Sprite *sprite = &sprites->of[number];
        for (const Use *use = sprite->uses; use < sprite->uses + sprite->use_count; use++)
            if (use->is_seen)
                take_use(&(Inquiry){watch, sprites, sprite, number, &cuts->tears[number]},
                         &cuts->last[number], use);
    }
}

const Detector CUT_SPRITE_DETECTOR = {sizeof(Cuts), NULL, frame, NULL,
                                      KIND(SPRITE_CUT) | KIND(LATE_WRITE) | KIND(TEARING)};
