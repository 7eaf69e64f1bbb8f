/* Finds where neighbouring cells, changed by one pass at about the same time, first show in different frames.
 */
#include "check/video/parts.h"

enum {
    NEAR_LINES = 32,
    CLOSE_LINES = 4,
    STRIPE_LINES = 8,
    SEAM_LINES = 16,
    RING_START = 24, /* lines of time, in which its first few lines are drawn */
    LEAST_RING = 32, /* lines of time; a sprite takes fewer */
    LEAST_SIDE = 3 * CHARACTER_AREA / 8,
    LEAST_AREA = 7 * CHARACTER_AREA / 8,
    LARGE_SIDE = 8 * CHARACTER_AREA,
    LONGEST_ROW_CODE = 512, /* bytes, unrolled */
    LEAST_BITS = 24
};

static const Showing *showing_at(const Video *video, unsigned index)
{
    return &g_array_index(video->cells.showings, Showing, index);
}

static uint32_t *grid_at(const Video *video, const FbModel *model, unsigned layer, int x, int y)
{
    const bool is_inside = x >= 0 && x < model->width && y >= 0 && y < model->height;
    return is_inside ? &video->grid[(((size_t)layer * model->height + (size_t)y) * model->width + (size_t)x) /
                                    GRID_STEP]
                     : NULL;
}

static bool still_stands(const Video *video, const Watch *watch, const Showing *showing)
{
    const Cell *cell = &video->cells.cells[showing->cell];
    return cell->undone_clock != showing->change.clock && !cell_is_raced(cell, watch->runner->number);
}

static void fill_grid(Video *video, const Watch *watch, bool fills)
{
    for (unsigned i = 0; i < video->cells.showings->len; i++) {
        const Showing *showing = showing_at(video, i);
        uint32_t *place =
            grid_at(video, watch->runner->model, showing->spot.layer, showing->spot.x, showing->spot.y);
        if (place != NULL)
            *place = fills && still_stands(video, watch, showing) ? i + 1 : 0;
    }
}

static uint64_t time_between(const Change *a, const Change *b)
{
    return distance_between(a->clock, b->clock);
}

static bool leaves_gap(Video *video, const Watch *watch, const Showing *fresh, const Cell *late)
{
    const uint8_t background = cells_background(&video->cells, watch, fresh->spot.layer);
    return fresh->change.value == late->shown &&
           (late->shown == background || late->change.value == fresh->before) &&
           fresh->change.clock < late->change.clock;
}

/* A pass may finish one picture and then begin the next, but in other code, or further apart in time. */
static bool is_one_drawing(const Cells *cells, const Change *a, const Change *b)
{
    return time_between(a, b) <= cells->frame_cycles / 4 && a->is_push == b->is_push &&
           distance_between(a->pc.cell, b->pc.cell) <= LONGEST_ROW_CODE;
}

static const Showing *of_same_pass(const Video *video, const uint32_t *place, const Cell *late)
{
    const Showing *fresh = place != NULL && *place > 0 ? showing_at(video, *place - 1) : NULL;
    return fresh != NULL && fresh->change.pass == late->change.pass &&
                   &video->cells.cells[fresh->cell] != late
               ? fresh
               : NULL;
}

static bool is_in_stripe(const Video *video, const FbModel *model, const Showing *showing)
{
    const Spot spot = showing->spot;
    for (int along = -2; along <= 2; along++) {
        const uint32_t *place = grid_at(video, model, spot.layer, spot.x + along * spot.width, spot.y);
        if (place == NULL || *place == 0)
            return false;
    }
    return true;
}

static const Showing *fresh_neighbour(Video *video, const Watch *watch, const Straggler *straggler)
{
    const FbModel *model = watch->runner->model;
    const Cell *late = &video->cells.cells[straggler->cell];
    const Spot spot = straggler->spot;
    const int height = (int)spot_height(&video->cells, spot);
    for (int step = 0; step < 3; step++) {
        /* Stripes that move up or down change only some lines. A tall cell may change as late as its last. */
        const int reach = MAX(height + 1, step == 0 ? STRIPE_LINES : 0);
        for (int i = 0; i <= 2 * MAX(reach, 2 * height - 1); i++) {
            const int y = spot.y + (i % 2 ? -(i + 1) / 2 : i / 2);
            const int x = spot.x + (step == 2 ? -1 : step) * spot.width;
            const Showing *fresh = y < spot.y - reach
                                       ? NULL
                                       : of_same_pass(video, grid_at(video, model, spot.layer, x, y), late);
            if (fresh != NULL && (abs(y - spot.y) <= 2 * height || is_in_stripe(video, model, fresh)) &&
                (is_one_drawing(&video->cells, &fresh->change, &late->change) ||
                 (late->change.is_timed && leaves_gap(video, watch, fresh, late))))
                return fresh;
        }
    }
    /* Its shape and then its colours may be drawn by different code. */
    const Showing *shape = NULL;
    for (unsigned layer = 0; layer < spot.layer && shape == NULL && late->change.is_timed &&
                             video->cells.rules->layers[spot.layer].is_colour;
         layer++)
        shape = of_same_pass(video, grid_at(video, model, layer, spot.x, spot.y), late);
    return shape;
}

static void narrow_fades(Seam *seam, const Cells *cells, Spot spot, uint8_t from, uint8_t to)
{
    if (seam->from[spot.layer] < 0) {
        seam->from[spot.layer] = from;
        seam->to[spot.layer] = to;
    }
    const int gained = __builtin_popcount(to) - __builtin_popcount(from);
    const bool is_bitmap = spot_height(cells, spot) == 1;
    seam->fades &= (to == seam->to[spot.layer] ? FADE_TO_PLAIN : 0U) |
                   (from == seam->from[spot.layer] ? FADE_FROM_PLAIN : 0U) |
                   (is_bitmap && gained >= 0 ? FADE_IN_PIXELS : 0U) |
                   (is_bitmap && gained <= 0 ? FADE_OUT_PIXELS : 0U);
}

static void add_to_seam(Video *video, const Watch *watch, const Straggler *straggler, const Showing *fresh)
{
    const Cell *late = &video->cells.cells[straggler->cell];
    Seam *seam = video->seams;
    Seam *end = seam + video->seam_count;
    while (seam < end &&
           (seam->late.pass != late->change.pass ||
            !damage_is_near(&seam->line, straggler->spot, watch->runner->model->width, SEAM_LINES)))
        seam++;
    if (seam == video->seams + MOST_SEAMS)
        return;
    if (seam == end)
        video->seams[video->seam_count++] =
            (Seam){.line.frame = watch->runner->number,
                   .stale.frame = watch->runner->number,
                   .early = fresh->change,
                   .late = late->change,
                   .way = fresh->change.clock > late->change.clock ? DRAWING_OVERTAKES
                          : fresh->spot.y > straggler->spot.y      ? DRAWING_GOES_UP
                                                                   : BEAM_OVERTAKES,
                   .fades = ANY_FADE,
                   .only_tints = true,
                   .from = {-1, -1, -1},
                   .is_gap = true};
    damage_add(&seam->line, &video->cells, straggler->spot);
    seam->is_gap =
        seam->is_gap && fresh->spot.layer == straggler->spot.layer && leaves_gap(video, watch, fresh, late);
    narrow_fades(seam, &video->cells, straggler->spot, late->shown, late->change.value);
    narrow_fades(seam, &video->cells, fresh->spot, fresh->before, fresh->change.value);
    seam->only_tints &=
        fresh->spot.layer != straggler->spot.layer && spot_height(&video->cells, fresh->spot) == 1;
    seam->is_split |= fresh->spot.layer != straggler->spot.layer ||
                      is_one_drawing(&video->cells, &fresh->change, &late->change);
    const unsigned sample = seam->count++ % SEAM_SAMPLES;
    seam->samples[sample].fresh_cell = fresh->cell;
    seam->samples[sample].fresh_clock = fresh->change.clock;
    seam->samples[sample].late_cell = straggler->cell;
    seam->samples[sample].spot = straggler->spot;
    seam->samples[sample].pixels = cells_pixels(&video->cells, watch, straggler->spot);
}

static FbAddress wait_before(const Watch *watch, uint32_t pass)
{
    for (const Stretch *stretch = watch->passes.at; stretch < watch->passes.at + watch->passes.count;
         stretch++)
        if (stretch->kind == STRETCH_MAIN && stretch->pass == pass)
            return is_firmware(watch, stretch->pc) ? (FbAddress){0} : stretch->pc;
    return (FbAddress){0};
}

/* The area that a drawing has on one side of its seam. */
typedef struct {
    unsigned near, close;
    unsigned bits; /* that change, close to it */
} Side;

/* Returns whether the spot is close. */
static bool add_to_side(Side *side, const Cells *cells, const Seam *seam, Spot spot, unsigned change)
{
    const int across = (int)cells->rules->character_width;
    const bool is_close =
        damage_is_near(&seam->line, spot, across, CLOSE_LINES + (int)spot_height(cells, spot) - 1);
    side->near += damage_is_near(&seam->line, spot, across, NEAR_LINES) ? spot_area(cells, spot) : 0;
    side->close += is_close ? spot_area(cells, spot) : 0;
    side->bits += !is_close                      ? 0
                  : spot_height(cells, spot) > 1 ? LEAST_BITS
                                                 : (unsigned)__builtin_popcount(change);
    return is_close;
}

/* A drawing that begins just below the seam, ahead of the beam, and comes round to end just above it, is a
 * ring: it finishes one picture and begins the next. */
static bool is_ring(const Video *video, const Watch *watch, const Seam *seam)
{
    const Cells *cells = &video->cells;
    const uint64_t line_cycles = watch->runner->model->line_cycles;
    if (seam->way != DRAWING_GOES_UP || !seam->late.is_timed)
        return false;
    for (unsigned i = 0; i < cells->showings->len; i++) {
        const Change *change = &showing_at(video, i)->change;
        if (change->pass == seam->late.pass && is_one_drawing(cells, change, &seam->early) &&
            change->clock + RING_START * line_cycles < seam->early.clock)
            return false;
    }
    uint64_t ended = 0;
    int last_line = 0;
    for (unsigned i = 0; i < video->stragglers->len; i++) {
        const Straggler *straggler = &g_array_index(video->stragglers, Straggler, i);
        const Change *change = &cells->cells[straggler->cell].change;
        if (change->pass == seam->late.pass && change->clock >= ended &&
            is_one_drawing(cells, change, &seam->late)) {
            ended = change->clock;
            last_line = straggler->spot.y;
        }
    }
    return last_line >= seam->line.y && ended > seam->early.clock + LEAST_RING * line_cycles;
}

/* Returns whether there is enough of the drawing on each side to be seen. */
static bool measure_seam(Video *video, const Watch *watch, Seam *seam)
{
    Cells *cells = &video->cells;
    const int across = (int)cells->rules->character_width;
    Side fresh = {0};
    Side stale = {0};
    for (unsigned i = 0; i < cells->showings->len; i++) {
        const Showing *showing = showing_at(video, i);
        if (showing->change.pass == seam->late.pass && still_stands(video, watch, showing) &&
            add_to_side(&fresh, cells, seam, showing->spot, showing->change.value ^ showing->before) &&
            seam->is_gap && showing->spot.layer == seam->samples[0].spot.layer)
            seam->is_gap = showing->change.value == seam->early.value;
    }
    for (unsigned i = 0; i < video->stragglers->len; i++) {
        const Straggler *straggler = &g_array_index(video->stragglers, Straggler, i);
        const Change *change = &cells->cells[straggler->cell].change;
        if (change->pass != seam->late.pass ||
            !damage_is_near(seam->stale.width > 0 ? &seam->stale : &seam->line, straggler->spot,
                            seam->line.width + across, NEAR_LINES))
            continue;
        const uint8_t shown = cells->cells[straggler->cell].shown;
        if (add_to_side(&stale, cells, seam, straggler->spot, change->value ^ shown) &&
            straggler->spot.layer == seam->samples[0].spot.layer)
            seam->is_gap &= shown == seam->early.value;
        damage_add(&seam->stale, cells, straggler->spot);
        seam->behind = MAX(seam->behind, change->clock - MIN(change->clock, straggler->fetched));
    }
    seam->is_gap &=
        2 * MIN(fresh.near, stale.near) >= MAX(fresh.near, stale.near); /* the thing keeps its size */
    seam->is_large = MIN(fresh.near, stale.near) >= LARGE_SIDE;
    seam->is_dense =
        MIN(fresh.close, stale.close) >= LARGE_SIDE * MAX((unsigned)seam->line.height / SEAM_LINES, 1U);
    seam->moment = change_moment(watch, &seam->late);
    seam->wait = wait_before(watch, seam->late.pass);
    const bool is_tall = MIN(fresh.near, stale.near) >= 2 * CHARACTER_AREA && seam->line.width <= 2 * across;
    return (seam->is_large && seam->count >= SEAM_SAMPLES) ||
           (MIN(fresh.close, stale.close) >= LEAST_SIDE && fresh.close + stale.close >= LEAST_AREA &&
            fresh.bits + stale.bits >= (is_tall ? LEAST_BITS / 2 : LEAST_BITS));
}

void find_seams(Video *video, const Watch *watch)
{
    video->seam_count = 0;
    if (video->stragglers->len == 0 || video->cells.showings->len == 0)
        return;
    fill_grid(video, watch, true);
    uint64_t passes = 0; /* a bit for each that shows, by its low bits */
    for (unsigned i = 0; i < video->cells.showings->len; i++)
        passes |= UINT64_C(1) << showing_at(video, i)->change.pass % 64;
    for (unsigned i = 0; i < video->stragglers->len; i++) {
        const Straggler *straggler = &g_array_index(video->stragglers, Straggler, i);
        const Cell *cell = &video->cells.cells[straggler->cell];
        const bool may_tear = cell->change.is_regular && !straggler->is_exposed &&
                              spot_is_in_view(&video->cells, watch, straggler->spot) &&
                              !cell_is_raced(cell, watch->runner->number) &&
                              (passes >> cell->change.pass % 64 & 1);
        const Showing *fresh = may_tear ? fresh_neighbour(video, watch, straggler) : NULL;
        if (fresh != NULL)
            add_to_seam(video, watch, straggler, fresh);
    }
    fill_grid(video, watch, false);
    for (unsigned i = video->seam_count; i-- > 0;)
        if (!measure_seam(video, watch, &video->seams[i]) || is_ring(video, watch, &video->seams[i]))
            video->seams[i] = video->seams[--video->seam_count];
}
