#include "check/splits/sight.h"

/* Fewer pixels than the picture's width over these are a speck. */
enum { LEAST_SHARE = 48, LEAST_SOLID_SHARE = 64 };

enum {
    FAINT = 32, /* a difference in luma, of 255 */
    AREA_LINES = 3
};

static void see(Sight *sight, const Watch *watch, const Edges *edges, int spot)
{
    const int x = spot % edges->stride;
    const int y = spot / edges->stride - watch->runner->model->first_line;
    Damage *damage = &sight->damage;
    if (sight->pixels++ == 0)
        *damage = (Damage){watch->runner->number, x, y, 1, 1};
    const int right = MAX(damage->x + damage->width, x + 1);
    damage->x = MIN(damage->x, x);
    damage->width = right - damage->x;
    damage->height = y + 1 - damage->y;
}

static Sight differences(const Watch *watch, const Edges *edges, int from, int to)
{
    Sight sight = {0};
    for (int spot = from; spot < to; spot++)
        if (pixel_at(watch, edges, watch->runner->frame.pixels, spot) !=
            pixel_at(watch, edges, edges->picture_before, spot))
            see(&sight, watch, edges, spot);
    return sight;
}

Sight sight_of_lines(const Watch *watch, const Edges *edges, int line, int count)
{
    return differences(watch, edges, line * edges->stride, (line + count) * edges->stride);
}

static bool is_as_bright(const FbModel *model, int one, int other)
{
    const FbColour a = model->colour((uint8_t)one);
    const FbColour b = model->colour((uint8_t)other);
    return ABS(299 * (a.red - b.red) + 587 * (a.green - b.green) + 114 * (a.blue - b.blue)) < 1000 * FAINT;
}

static bool is_under_area(const Watch *watch, const Edges *edges, const uint8_t *picture, int spot)
{
    for (int line = 1; line <= AREA_LINES; line++)
        if (pixel_at(watch, edges, picture, spot - line * edges->stride) !=
            pixel_at(watch, edges, picture, spot))
            return false;
    return true;
}

/* The eye finds a change of hue alone at the edge of an area, but not in a thin line. */
static bool is_faint(const Watch *watch, const Edges *edges, const uint8_t *const pictures[2], int spot)
{
    return !is_under_area(watch, edges, pictures[0], spot) &&
           !is_under_area(watch, edges, pictures[1], spot) &&
           is_as_bright(watch->runner->model, pixel_at(watch, edges, pictures[0], spot),
                        pixel_at(watch, edges, pictures[1], spot));
}

/* Something of the same two colours that moves would change pixels both ways. */
static Sight colour_move(const Watch *watch, const Edges *edges, const Edge *early, const Edge *late,
                         const uint8_t *const pictures[2])
{
    bool (*is_colour)(uint8_t, uint8_t) = edges->rules->is_colour;
    Sight sight = {0};
    unsigned contrary = 0;
    for (int spot = early->spot; spot < late->spot; spot++) {
        const int in_early = pixel_at(watch, edges, pictures[0], spot);
        const int in_late = pixel_at(watch, edges, pictures[1], spot);
        if (in_early == in_late || is_faint(watch, edges, pictures, spot))
            continue;
        if (is_colour((uint8_t)in_early, early->value) && is_colour((uint8_t)in_late, late->previous))
            see(&sight, watch, edges, spot);
        else
            contrary +=
                is_colour((uint8_t)in_early, early->previous) && is_colour((uint8_t)in_late, late->value);
    }
    return sight.pixels > 4 * contrary ? sight : (Sight){0};
}

/* A mode has no colour to look for. So the line before and the line after must be as they were, unless the
 * register itself has another value there, as on the side of a split that scrolls. */
static Sight mode_move(const Watch *watch, const Edges *edges, const Edge *early, const Edge *late)
{
    const int settling = 2 * (int)edges->cycle_pixels;
    const Sight sight = differences(watch, edges, early->spot, late->spot);
    if (sight.pixels == 0)
        return sight;
    const int length = MIN(late->spot - early->spot, edges->stride);
    const int above = early->spot - edges->stride;
    const int below = late->spot + edges->stride;
    const bool is_still_above =
        differences(watch, edges, above, above + MIN(length, edges->stride - settling)).pixels == 0;
    const bool is_still_below =
        differences(watch, edges, MAX(below - length, late->spot + settling), below).pixels == 0;
    const uint8_t bits = edge_register(edges, late)->mode;
    const bool is_shown = is_still_above ? is_still_below || (early->value ^ late->value) & bits
                                         : is_still_below && (early->previous ^ late->previous) & bits;
    return is_shown ? sight : (Sight){0};
}

Sight sight_of_move(const Watch *watch, const Edges *edges, const Edge *edge, const Edge *before)
{
    const VideoRegister *kind = edge_register(edges, edge);
    const bool is_later = edge->spot > before->spot;
    const Edge *early = is_later ? before : edge;
    const Edge *late = is_later ? edge : before;
    const uint8_t *pictures[2];
    pictures[is_later] = watch->runner->frame.pixels;
    pictures[!is_later] = edges->picture_before;
    const Sight sight = kind->colour != 0                ? colour_move(watch, edges, early, late, pictures)
                        : edge_changes(edge, kind->mode) ? mode_move(watch, edges, early, late)
                                                         : (Sight){0};
    const bool is_solid = kind->colour != 0 && 2 * (int)sight.pixels >= late->spot - early->spot;
    const unsigned share = is_solid ? LEAST_SOLID_SHARE : LEAST_SHARE;
    return sight.pixels >= watch->runner->model->width / share ? sight : (Sight){0};
}

Stair sight_of_stair(const Watch *watch, const Edges *edges, const Edge *edge)
{
    const uint8_t *picture = watch->runner->frame.pixels;
    const int start = edge->spot - edge->spot % edges->stride;
    Stair stair = {0};
    for (int spot = start; spot < start + watch->runner->model->width; spot++) {
        const bool is_stale = spot < edge->spot;
        const int upper = pixel_at(watch, edges, picture, is_stale ? spot : spot - edges->stride);
        const int lower = pixel_at(watch, edges, picture, is_stale ? spot + edges->stride : spot);
        if (upper >= 0 && lower >= 0 && upper != lower &&
            edges->rules->is_colour((uint8_t)upper, edge->previous) &&
            edges->rules->is_colour((uint8_t)lower, edge->value))
            see(is_stale ? &stair.stale : &stair.fresh, watch, edges, spot);
    }
    return stair;
}
