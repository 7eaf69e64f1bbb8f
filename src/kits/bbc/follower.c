/* The twin beside a running program. It holds the slots and the screen's memory against its own in every
 * frame, and works out which picture each change belongs to. */
#include "kits/bbc/twin_input.h"

enum {
    INIT,
    WAIT,
    TICK,
    FRAME,
    TENDED,
    AFRESH,
    STEPPING,
    OFFERED,
    TAKEN,
    REDRAW_BEGINS,
    REDRAW_ENDS,
    SCORE_DRAWN,
    UPDATED,
    FRAME_DONE
};
static const char *const LABELS[] = {
    "fb_init",         "fb_wait",        "fb_ticks",        "fb_frame",      "fb_tended",
    "fb_start_afresh", "fb_stepping",    "fb_view_offered", "fb_view_taken", "fb_redraw_begins",
    "fb_redraw_ends",  "fb_score_drawn", "fb_updated",      "fb_frame_done", NULL};

enum { LONGEST_ABSENCE = 100 };

typedef struct {
    Sight sight;
    bool has_view, has_figures;
} Forecast;

typedef struct {
    Memory memory;
    Stage expected;
    bool expects;
    unsigned idle_frames; /* since the game last called the kit */

    Forecast now, next; /* this frame's picture, and the next's */
    Sight offered;
    bool has_offer, is_stepping;
    int redraw_began; /* a line of this frame, or below 0 in one before */

    Sight drawn; /* in `screen` */
    bool has_drawn;
    uint8_t screen[SCREEN_BYTES];
} Twin;

static void *begin(const void *plan, const Symbols *symbols)
{
    Twin *twin = g_new0(Twin, 1);
    twin->memory = (Memory){plan, symbols, NULL};
    return twin;
}

static bool is_same_place(Point a, Point b)
{
    return a.x == b.x && a.y == b.y;
}

static bool is_same_slot(const Slot *a, const Slot *b)
{
    return slot_is_live(a) == slot_is_live(b) &&
           (!slot_is_live(a) || (memcmp(&a->figure, &b->figure, sizeof a->figure) == 0 &&
                                 a->kind == b->kind && a->state == b->state && a->home == b->home));
}

static bool check_stage(const Twin *twin, GError **error)
{
    const Stage *expected = &twin->expected;
    Stage found;
    if (!memory_stage(&twin->memory, &found, error))
        return false;
    for (unsigned i = 0; i < SLOTS; i++)
        if (!is_same_slot(&found.slots[i], &expected->slots[i]))
            return FAIL(error, FB_FALLS_SHORT, "slot %u differs from the twin's", i);
    if (memcmp(found.parked, expected->parked, sizeof found.parked) != 0)
        return FAIL(error, FB_FALLS_SHORT, "the secondary table differs from the twin's");
    if (memcmp(found.data, expected->data, sizeof found.data) != 0)
        return FAIL(error, FB_FALLS_SHORT, "the tertiary table differs from the twin's");
    return (is_same_place(found.origin, expected->origin) && is_same_place(found.goal, expected->goal) &&
            found.is_stepping == expected->is_stepping) ||
           FAIL(error, FB_FALLS_SHORT, "the screen goes to ($%04X, $%04X), and the twin's to ($%04X, $%04X)",
                found.goal.x, found.goal.y, expected->goal.x, expected->goal.y);
}

static void draw_screen(Twin *twin, const Sight *sight)
{
    if (!twin->has_drawn || !is_same_place(sight->origin, twin->drawn.origin) ||
        memcmp(sight->figures, twin->drawn.figures, sizeof sight->figures) != 0)
        pipeline_draw_screen(twin->memory.plan, sight, twin->screen);
    twin->drawn = *sight;
    twin->has_drawn = true;
}

/* A change is in this frame's picture if it began above the object and ended before the beam had left it. If
 * the picture still has the object from before its last change, it has both. */
static void note_redraw(Twin *twin, int line)
{
    const unsigned slot = *memory_at(&twin->memory, "fb_slot") % SLOTS;
    const Point origin = twin->now.sight.origin;
    Figure wanted[SLOTS];
    memory_figures(&twin->memory, false, wanted);
    int top = SCREEN_LINES;
    int bottom = 0;
    for (unsigned i = 0; i < 2; i++) {
        const Figure figure = i == 0 ? twin->next.sight.figures[slot] : wanted[slot];
        const Patch patch = twin_patch(twin->memory.plan->tables.sheet.sprites[figure.sprite]);
        const int x = (int16_t)(figure.place.x - origin.x) / PIXEL;
        const int y = (int16_t)(figure.place.y - origin.y) / LINE;
        if (figure.place.y >= TILE && x > -(int)patch.width && x < SCREEN_WIDTH && y > -(int)patch.height &&
            y < SCREEN_LINES) {
            top = MIN(top, MAX(y, 0));
            bottom = MAX(bottom, MIN(y + (int)patch.height, SCREEN_LINES));
        }
    }
    Figure *figures = twin->now.sight.figures;
    const bool is_behind = memcmp(&figures[slot], &twin->next.sight.figures[slot], sizeof *figures) != 0;
    twin->next.sight.figures[slot] = wanted[slot];
    if (twin->redraw_began < FIRST_LINE + top && line < FIRST_LINE + (bottom > 0 ? bottom : SCREEN_LINES))
        figures[is_behind ? SLOTS + slot : slot] = wanted[slot];
}

static bool note_score(Twin *twin, int line, GError **error)
{
    if (!kit_read_score(memory_at(&twin->memory, "fb_score"), &twin->next.sight.score, error))
        return false;
    twin->now.sight.score = line < FIRST_LINE + SCREEN_LINES ? twin->next.sight.score : twin->now.sight.score;
    return true;
}

static bool check_shown(const Twin *twin, unsigned first, unsigned end, GError **error)
{
    Figure wanted[SLOTS];
    memory_figures(&twin->memory, false, wanted);
    for (unsigned i = first; i < end && twin->next.has_figures; i++)
        if (memcmp(&wanted[i], &twin->next.sight.figures[i], sizeof *wanted) != 0)
            return FAIL(error, FB_FALLS_SHORT, "the update ends without redrawing slot %u", i);
    return true;
}

static bool check_screen(Twin *twin, GError **error)
{
    const Memory *memory = &twin->memory;
    if (!twin->next.has_figures) {
        const uint8_t *score = memory_at(memory, "fb_shown_score");
        memory_figures(memory, true, twin->next.sight.figures);
        twin->next.has_figures =
            memory->plan->extras->score.digits == 0 || kit_read_score(score, &twin->next.sight.score, NULL);
    }
    if (*memory_at(memory, "fb_lag") == UINT8_MAX)
        return FAIL(error, FB_FALLS_SHORT, "an update has gone on for %d frames", UINT8_MAX);
    if (!twin->next.has_figures)
        return true;
    Sight sight = twin->next.sight;
    sight.origin = memory_place(memory, "fb_origin");
    draw_screen(twin, &sight);
    const uint8_t *screen = memory->ram + SCREEN_AT;
    if (memcmp(screen, twin->screen, SCREEN_BYTES) == 0)
        return check_shown(twin, 0, 1, error);
    unsigned at = 0;
    while (screen[at] == twin->screen[at])
        at++;
    return FAIL(error, FB_FALLS_SHORT,
                "the screen has $%02X at $%04X, and the twin's $%02X; only the kit may write there",
                screen[at], SCREEN_AT + at, twin->screen[at]);
}

static bool see(void *self, unsigned label, unsigned line, const uint8_t *ram, GError **error)
{
    Twin *twin = self;
    twin->memory.ram = ram;
    switch (label) {
    case INIT:
        twin->now = twin->next = (Forecast){0};
        twin->expects = twin->has_offer = false;
        return true;
    case WAIT:
        twin->idle_frames = 0;
        return true;
    case TICK:
        return ++twin->idle_frames < LONGEST_ABSENCE ||
               FAIL(error, FB_FALLS_SHORT, "the game has called neither fb_frame nor fb_wait for %d frames",
                    LONGEST_ABSENCE);
    case FRAME:
        twin->idle_frames = 0;
        if ((twin->expects = memory_stage(&twin->memory, &twin->expected, error)))
            twin_tend(&twin->memory.plan->tables, &twin->expected);
        return twin->expects;
    case TENDED:
        return !twin->expects || check_stage(twin, error);
    case AFRESH:
        twin->now.has_figures = twin->next.has_figures = false;
        return true;
    case STEPPING:
        twin->is_stepping = true;
        return true;
    case OFFERED:
        twin->offered.origin = memory_place(&twin->memory, twin->is_stepping ? "fb_goal" : "fb_origin");
        twin->offered.weather = memory_weather(&twin->memory);
        twin->has_offer = twin->expects;
        twin->is_stepping = false;
        return true;
    case TAKEN:
        twin->next.sight.origin = twin->offered.origin;
        twin->next.sight.weather = twin->offered.weather;
        twin->next.has_view = twin->has_offer;
        return true;
    case REDRAW_BEGINS:
        twin->redraw_began = (int)line;
        return true;
    case REDRAW_ENDS:
        note_redraw(twin, (int)line);
        return true;
    case SCORE_DRAWN:
        return note_score(twin, (int)line, error);
    case UPDATED: /* one that has taken longer may have been overtaken */
        return *memory_at(&twin->memory, "fb_lag") > 1 || check_shown(twin, 1, SLOTS, error);
    default:
        return check_screen(twin, error);
    }
}

static bool end_frame(void *self, uint8_t *pixels)
{
    Twin *twin = self;
    const bool knows = twin->now.has_view && twin->now.has_figures;
    if (knows) {
        draw_screen(twin, &twin->now.sight);
        pipeline_draw_picture(twin->memory.plan, &twin->now.sight, twin->screen, pixels);
    }
    twin->now = twin->next;
    twin->redraw_began = -1;
    return knows;
}

const Follower PIPELINE_FOLLOWER = {LABELS, begin, see, end_frame};
