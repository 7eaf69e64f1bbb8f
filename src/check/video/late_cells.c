/* late-write, of video memory: a line's colours in multicolour, or the strip that scrolling uncovers. */
#include "check/video/parts.h"

enum {
    LEAST_FRAMES = 3,
    LEAST_LINES = 4,
    NEIGHBOURS = 3,     /* cells to each side that may belong to one run of writes */
    LONGEST_SHIFT = 64, /* lines by which scrolling moves a cell that stays in view */
    LEAST_STRIP = 3 * CHARACTER_AREA
};

static const Showing *showing_at(const Cells *cells, uint32_t index)
{
    return index > 0 ? &g_array_index(cells->showings, Showing, index - 1) : NULL;
}

/* One written in the same breath, which did show on the line above. */
static const Showing *timely_neighbour(const Cells *cells, const Watch *watch, const Showing *late)
{
    const uint64_t frame = watch->runner->number;
    const unsigned breath = watch->runner->model->line_cycles / 6;
    for (uint32_t number = late->cell - MIN(late->cell, NEIGHBOURS);
         number <= late->cell + NEIGHBOURS && number < cells->words * WORD_CELLS; number++) {
        const Cell *cell = &cells->cells[number];
        if (number == late->cell || cell->shown_in != frame + 1 || !cell_is_raced(cell, frame))
            continue;
        for (const Showing *other = showing_at(cells, cell->showing); other != NULL;
             other = showing_at(cells, other->earlier))
            if (other->spot.y == late->spot.y - 1 && other->change.clock + breath >= late->change.clock &&
                other->change.clock <= late->change.clock + breath)
                return other;
    }
    return NULL;
}

/* An engine may well write some cells for the next line among those for this one. But then they do not have
 * the colours of their neighbours on the line above. */
void judge_multicolour(Video *video, Watch *watch)
{
    const Cells *cells = &video->cells;
    const Showing *first = NULL;
    Damage damage = {.frame = watch->runner->number};
    unsigned pairs = 0;
    unsigned alike = 0;
    for (uint32_t i = 1; i <= cells->showings->len; i++) {
        const Showing *showing = showing_at(cells, i);
        if (!cell_is_raced(&cells->cells[showing->cell], damage.frame) || !showing->change.is_timed ||
            !cells->rules->layers[showing->spot.layer].is_colour)
            continue;
        const Showing *timely =
            showing->change.clock + watch->runner->model->line_cycles * 2U / 3 > showing->clock
                ? NULL
                : timely_neighbour(cells, watch, showing);
        pairs += timely != NULL;
        if (timely == NULL || timely->change.value != showing->change.value)
            continue;
        alike++;
        first = first != NULL ? first : showing;
        Spot spot = showing->spot;
        spot.y--;
        damage_add(&damage, cells, spot);
    }
    if (first == NULL || !first->change.is_regular || alike < LEAST_LINES || 8 * alike < 7 * pairs)
        return;
    damage.height -= (int)spot_height(cells, first->spot) - 1;
    Suspect *suspect = suspects_note(&video->suspects, FINDING_LATE_WRITE, first->change.pc, damage);
    Finding *finding = suspect != NULL && suspect->in_place >= LEAST_FRAMES
                           ? suspect_raise(suspect, watch, change_moment(watch, &first->change))
                           : NULL;
    if (finding == NULL)
        return;
    const uint64_t missed = first->clock - watch->runner->model->line_cycles;
    finding->message = g_strdup_printf("a colour for line %d is written after the beam has fetched it",
                                       line_of_row(watch, first->spot.y - 1));
    finding->detail = g_strdup_printf(
        "It is about %" PRIu64 " cycles late. Its neighbours are in time, so the line has colours from two.",
        MAX(first->change.clock, missed + 1) - missed);
    finding->hint = "start the line's writes sooner, write fewer cells, or write them in an order that keeps "
                    "ahead of the beam";
    finding_at(finding, first->change.pc, "the write");
}

typedef struct {
    Video *video;
    int width;
} Comparison;

static void keep_in_view(void *context, uint32_t cell, Spot before, G_GNUC_UNUSED uint64_t clock)
{
    const Comparison *comparison = context;
    const Video *video = comparison->video;
    if (video->marks[cell] == 0)
        return;
    Straggler *straggler = &g_array_index(video->stragglers, Straggler, video->marks[cell] - 1);
    if (abs(straggler->spot.x - before.x) < comparison->width / 4 &&
        abs(straggler->spot.y - before.y) < LONGEST_SHIFT)
        straggler->is_exposed = false;
}

/* Another page has little memory in common with the last. */
static bool is_same_page(const Video *video)
{
    const Cells *cells = &video->cells;
    if (video->stragglers->len == 0 || video->last_fetches->len == 0)
        return false;
    unsigned shown = 0;
    unsigned kept = 0;
    for (size_t word = 0; word < cells->words; word++) {
        shown += cells->fetched[word] != 0;
        kept += cells->fetched[word] != 0 && cells->fetched_before[word] != 0;
    }
    return 4 * kept >= 3 * shown;
}

/* A cell that was written in time, even with the sky that it had, has had its strip, and now has a sprite. */
static void find_exposed(Video *video, const Watch *watch)
{
    for (unsigned i = 0; i < video->stragglers->len; i++) {
        Straggler *straggler = &g_array_index(video->stragglers, Straggler, i);
        straggler->is_exposed =
            video->cells.cells[straggler->cell].shown_in != watch->runner->number + 1 &&
            (video->cells.renewed[straggler->cell / WORD_CELLS] >> straggler->cell % WORD_CELLS & 1) == 0;
    }
    Comparison comparison = {video, watch->runner->model->width};
    for (unsigned i = 0; i < video->last_fetches->len; i++)
        cells_visit_pending(&video->cells, watch, &g_array_index(video->last_fetches, FbEvent, i),
                            keep_in_view, &comparison);
}

static void raise_late_strip(Video *video, Watch *watch)
{
    const Cells *cells = &video->cells;
    Damage damage = {.frame = watch->runner->number};
    const Change *first = NULL;
    unsigned area = 0;
    uint64_t behind = 0;
    for (unsigned i = 0; i < video->stragglers->len; i++) {
        const Straggler *straggler = &g_array_index(video->stragglers, Straggler, i);
        const Change *change = &cells->cells[straggler->cell].change;
        if (!straggler->is_exposed || !change->is_regular)
            continue;
        first = first != NULL ? first : change;
        area += spot_area(cells, straggler->spot);
        behind = MAX(behind, change->clock - MIN(change->clock, straggler->fetched));
        damage_add(&damage, cells, straggler->spot);
    }
    Suspect *suspect = first != NULL && area >= LEAST_STRIP
                           ? suspects_note(&video->suspects, FINDING_LATE_WRITE, first->pc, damage)
                           : NULL;
    Finding *finding = suspect != NULL && suspect->count >= LEAST_FRAMES
                           ? suspect_raise(suspect, watch, change_moment(watch, first))
                           : NULL;
    if (finding == NULL)
        return;
    finding->message = g_strdup_printf(
        "the strip that scrolling uncovers is drawn after the beam has shown lines %d to %d of it",
        line_of_row(watch, damage.y), line_of_row(watch, damage.y + damage.height - 1));
    finding->detail = g_strdup_printf(
        "It is up to %" PRIu64 " cycles late, so they show what left at the other edge.", behind);
    finding->hint =
        "draw the strip first in the pass; or draw it behind the beam, and move the screen's start only then";
    finding_at(finding, first->pc, "draws the strip");
}

void judge_exposed_strip(Video *video, Watch *watch)
{
    if (is_same_page(video)) {
        find_exposed(video, watch);
        raise_late_strip(video, watch);
    }
    g_array_set_size(video->last_fetches, (unsigned)watch->index.fetches.count);
    for (size_t i = 0; i < watch->index.fetches.count; i++)
        g_array_index(video->last_fetches, FbEvent, i) = *watch->index.fetches.at[i];
}
