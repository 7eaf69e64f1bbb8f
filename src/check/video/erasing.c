/* flicker, of the kind that comes of erasing: the beam shows a step on the way from one picture to the next.
 * Some programs draw ahead of the beam and erase behind it, so that the step is the picture, and the fault is
 * that it goes unseen. A step that is shown is a fault if it and most like it are blank, or if its
 * instruction's steps mostly go unseen. */
#include "check/video/parts.h"

enum { LEAST_FRAMES = 3, LEAST_AREA = CHARACTER_AREA / 2, LEAST_BITS = 12, MOST_GAPS = 8 };

typedef struct {
    Damage damage;
    const Glimpse *first;
    unsigned area, bits;
} Gap;

void raise_flicker(Video *video, Watch *watch, Damage damage, const Change *erasing, const Change *late)
{
    const bool is_too_soon = late->clock < erasing->clock;
    painter_of(&video->cells, erasing->pc)->flickers = painter_of(&video->cells, late->pc)->flickers = true;
    Suspect *suspect = suspects_note(&video->suspects, FINDING_FLICKER, erasing->pc, damage);
    Finding *finding = suspect != NULL && suspect->count >= LEAST_FRAMES
                           ? suspect_raise(suspect, watch, change_moment(watch, erasing))
                           : NULL;
    if (finding == NULL)
        return;
    finding_at(finding, erasing->pc, "erases");
    finding_at(finding, late->pc, is_too_soon ? "draws" : "draws again");
    if (is_too_soon) {
        finding->message =
            g_strdup_printf("lines %d to %d are drawn and erased again without the beam passing them",
                            line_of_row(watch, damage.y), line_of_row(watch, damage.y + damage.height - 1));
        finding->detail = g_strdup_printf("They stay drawn for %" PRIu64
                                          " cycles. In other frames the beam comes in time to show them.",
                                          erasing->clock - late->clock);
        finding->hint = "draw before the beam gets there, and wait for it to pass before erasing";
        return;
    }
    finding->message = g_strdup_printf(
        "the beam passes lines %d to %d after they are erased, and before they are drawn again",
        line_of_row(watch, damage.y), line_of_row(watch, damage.y + damage.height - 1));
    finding->detail =
        g_strdup_printf("They stay erased for %" PRIu64 " cycles, and frame %" PRIu64 " shows that.",
                        late->clock - erasing->clock, damage.frame);
    finding->hint = "erase and redraw each thing together while the beam is elsewhere, and do the game's "
                    "logic afterwards";
}

static bool is_fault(Cells *cells, const Watch *watch, const Glimpse *glimpse)
{
    if (!glimpse->step.is_regular || !spot_is_in_view(cells, watch, glimpse->spot) ||
        cell_is_raced(&cells->cells[glimpse->cell], watch->runner->number) ||
        (cells->rules->is_hidden != NULL && cells->rules->is_hidden(watch, glimpse->cell)))
        return false;
    const Painter *painter = painter_of(cells, glimpse->step.pc);
    const uint8_t background = cells_background(cells, watch, glimpse->spot.layer);
    if (!glimpse->was_shown)
        return glimpse->before == background;
    if (glimpse->before == background) /* nothing was there to go missing */
        return false;
    const bool is_erased = glimpse->step.value == background &&
                           4 * (uint64_t)painter->blank_glimpses >= 3 * (uint64_t)painter->glimpses;
    /* One that lasts most of a frame is more likely a picture in its own right. */
    const bool is_brief = glimpse->next.clock - glimpse->step.clock < cells->frame_cycles * 3 / 4;
    return is_erased || (is_brief && painter->steps_unseen > painter->steps_shown &&
                         painter_of(cells, glimpse->next.pc)->covers > 0);
}

/* Those that the screen had both before and after. A character's code or colour counts for a whole shape. */
static unsigned missing_bits(Cells *cells, const Watch *watch, const Glimpse *glimpse)
{
    const unsigned background = cells_background(cells, watch, glimpse->spot.layer);
    if (spot_height(cells, glimpse->spot) > 1)
        return glimpse->before == glimpse->next.value || glimpse->step.value == background ? LEAST_BITS : 0;
    const unsigned kept = ~(unsigned)(glimpse->before ^ glimpse->next.value);
    const unsigned lost = kept & (unsigned)(glimpse->before ^ glimpse->step.value);
    return (unsigned)__builtin_popcount(glimpse->was_shown ? lost & (glimpse->before ^ background) : lost);
}

/* A shape that changes twice in a pass is blank in places by chance. */
static unsigned innocent_area(Cells *cells, const Watch *watch, const Gap *gap)
{
    unsigned area = 0;
    for (unsigned i = 0; i < cells->glimpses->len; i++) {
        const Glimpse *glimpse = &g_array_index(cells->glimpses, Glimpse, i);
        if (glimpse->spot.layer == gap->first->spot.layer &&
            damage_is_near(&gap->damage, glimpse->spot, 0, 0) && !is_fault(cells, watch, glimpse))
            area += spot_area(cells, glimpse->spot);
    }
    return area;
}

/* Sprites that are each redrawn whole, some before the beam and some behind it, change a place twice in quick
 * succession. That is no gap if what the beam showed had just been redrawn there; or if the sprite that left
 * shows on as much new ground nearby, or beside the gap in the very lines. */
static bool is_shown_whole(Cells *cells, const Watch *watch, const Gap *gap)
{
    enum { REACH = 24 /* lines */ };
    const Glimpse *first = gap->first;
    const uint64_t age = watch->runner->number - gap->damage.frame;
    const GArray *showings = age == 0 ? cells->showings : cells->showings_before;
    const uint8_t background = cells_background(cells, watch, first->spot.layer);
    unsigned redrawn = 0;
    unsigned moved = 0;
    for (unsigned i = 0; i < showings->len && first->was_shown && age <= 1; i++) {
        const Showing *showing = &g_array_index(showings, Showing, i);
        if (showing->spot.layer != first->spot.layer || showing->change.value == background)
            continue;
        if (showing->change.redraws && damage_is_near(&gap->damage, showing->spot, 0, 0))
            redrawn += spot_area(cells, showing->spot);
        if (first->step.value == background &&
            (uint64_t)llabs((long long)(showing->change.clock - first->step.clock)) <
                cells->frame_cycles / 3 &&
            damage_is_near(&gap->damage, showing->spot, 2 * (int)cells->rules->character_width,
                           showing->before == background ? REACH : 0))
            moved += spot_area(cells, showing->spot);
    }
    return 2 * redrawn >= gap->area || moved >= gap->area;
}

void judge_glimpses(Video *video, Watch *watch)
{
    Cells *cells = &video->cells;
    Gap gaps[MOST_GAPS];
    Gap *end = gaps;
    for (unsigned i = 0; i < cells->glimpses->len; i++) {
        const Glimpse *glimpse = &g_array_index(cells->glimpses, Glimpse, i);
        Painter *painter = painter_of(cells, glimpse->step.pc);
        painter->glimpses += glimpse->was_shown;
        painter->blank_glimpses +=
            glimpse->was_shown && glimpse->step.value == cells_background(cells, watch, glimpse->spot.layer);
    }
    for (unsigned i = 0; i < cells->glimpses->len; i++) {
        const Glimpse *glimpse = &g_array_index(cells->glimpses, Glimpse, i);
        if (!is_fault(cells, watch, glimpse))
            continue;
        Gap *gap = gaps;
        while (gap < end &&
               (gap->damage.frame != glimpse->frame ||
                !damage_is_near(&gap->damage, glimpse->spot, (int)cells->rules->character_width, 8)))
            gap++;
        if (gap == gaps + MOST_GAPS)
            continue;
        if (gap == end)
            *end++ = (Gap){{.frame = glimpse->frame}, glimpse, 0, 0};
        damage_add(&gap->damage, cells, glimpse->spot);
        gap->bits += missing_bits(cells, watch, glimpse);
        gap->area += spot_area(cells, glimpse->spot);
    }
    for (const Gap *gap = gaps; gap < end; gap++)
        if (gap->area >= LEAST_AREA && gap->bits >= LEAST_BITS &&
            gap->area >= 2 * innocent_area(cells, watch, gap) && !is_shown_whole(cells, watch, gap))
            raise_flicker(video, watch, gap->damage,
                          gap->first->was_shown ? &gap->first->step : &gap->first->next,
                          gap->first->was_shown ? &gap->first->next : &gap->first->step);
}
