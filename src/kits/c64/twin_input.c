#include "kits/c64/twin_input.h"

#include "kits/c64/plan.h"
#include "kits/c64/twin.h"
#include "kits/twin_input.h"
#include "machines/c64.h"

enum { LEAST_X = -100, MOST_X = 440, STILL_FINE = 7, NARROW_LEFT = 7, NARROW_RIGHT = 9, END_OF_ORDER = 0xFF };

static const uint8_t *table(const Ram *memory, const char *name)
{
    return memory->ram + kit_address(memory->symbols, name);
}

static bool read_thing(const Plan *plan, const Ram *memory, unsigned number, TwinThing *thing, GError **error)
{
    const Object *object = scene_object(plan->scene, number);
    const Zone *zone = plan->zones[number];
    const int x = (int8_t)table(memory, "fb_x_high")[number] * 256 + table(memory, "fb_x")[number];
    const int y = table(memory, "fb_y")[number];
    *thing = (TwinThing){.x = x - LEFT_X,
                         .y = y - TOP_Y,
                         .counts = y >= (int)plan->highest && y < TOP_Y + WINDOW_LINES,
                         .sprite = -1,
                         .solid = nature_of(plan, number) == NATURE_SOLID,
                         .never_solid = nature_of(plan, number) == NATURE_FLAME,
                         .claim = zone != NULL ? MOST_PRIORITY + 1 : (int)object->priority};
    if (!thing->counts)
        return true;
    const unsigned pointer = table(memory, "fb_look")[number];
    if (pointer - plan->first_look >= plan->looks.count)
        return FAIL(error, FB_FALLS_SHORT,
                    "the game gives the object of line %u look %u; the looks are %u to %u",
                    object->mover.line, pointer, plan->first_look, plan->first_look + plan->looks.count - 1);
    if (x < LEAST_X || x > MOST_X)
        return FAIL(
            error, FB_FALLS_SHORT,
            "the game shows the object of line %u at x = %d; outside %d to %d it can come round the screen",
            object->mover.line, x, LEAST_X, MOST_X);
    if (zone != NULL && (unsigned)thing->y - zone->y >= zone->height)
        return FAIL(error, FB_FALLS_SHORT, "the game shows the object of line %u at y = %d, outside its zone",
                    object->mover.line, y);
    const Look *look = &plan->looks.all[pointer - plan->first_look];
    const Sprite *sprite = look->sprite;
    const int width = (int)sprite->width;
    thing->picture = (TwinPicture){sprite->art->pixels + (size_t)look->frame * sprite->width,
                                   (int)sprite->art->width, width, (int)sprite->art->height};
    thing->across = (int)(look->pixel_width * sprite->stretch);
    thing->down = sprite->tall ? 2 : 1;
    thing->span = !look->mirrored                               ? 0
                  : look->multicolour && look->pixel_width == 1 ? width + width % 2
                                                                : width;
    return true;
}

/* Which of a crowd go without is the engine's choice, and so is read from it; the twin then judges that
 * choice. */
static bool read_things(const Plan *plan, const Ram *memory, TwinThing *things, GError **error)
{
    const unsigned count = plan->scene->objects->len;
    for (unsigned i = 0; i < count; i++)
        if (!read_thing(plan, memory, i, &things[i], error))
            return false;
    const uint8_t *order = table(memory, "fb_order");
    for (unsigned i = 0; i < count && order[i] != END_OF_ORDER; i++) {
        if (order[i] >= count || !things[order[i]].counts)
            return FAIL(error, FB_FALLS_SHORT, "something has written over the kit's part of the zero page");
        things[order[i]].sprite = (int)(i % HARDWARE_SPRITES);
    }
    for (unsigned i = 0; i < plan->extras->toggles->len; i++) {
        const unsigned *pair = g_array_index(plan->extras->toggles, Toggle, i).objects;
        const unsigned resting = *table(memory, "fb_tick") % 2;
        things[pair[resting]].may_rest = table(memory, "fb_y")[pair[1 - resting]] != 0;
    }
    return true;
}

static int read_strips(const Level *level, const Ram *memory, TwinStrip strips[ROWS])
{
    int count = 0;
    for (unsigned row = 0; row < ROWS; row++) {
        if (!starts_strip(level, row))
            continue;
        const Strip *strip = level->strips[row];
        const Art *art = strip->art;
        strips[count] =
            (TwinStrip){{art->pixels, (int)art->width, (int)art->width, (int)art->height}, (int)strip->y, 0};
        for (unsigned i = 0; i < level->band_count; i++)
            if (level->bands[i].strip == strip)
                strips[count].scroll = table(memory, "fb_column")[i] * CELL +
                                       table(memory, "fb_fine")[i] / SPEED_STEPS - STILL_FINE;
        count++;
    }
    return count;
}

bool multiplexer_draw_twin(const void *any_plan, const Symbols *symbols, const uint8_t *ram, uint8_t *pixels,
                           GError **error)
{
    const Plan *plan = any_plan;
    const Extras *extras = plan->extras;
    const Ram memory = {symbols, ram};
    const unsigned number = *table(&memory, "fb_backdrop");
    TwinThing things[MOST_OBJECTS];
    TwinStrip strips[ROWS];
    long score = 0;
    if (!kit_check_backdrop(number, plan->level_count, error) || !read_things(plan, &memory, things, error) ||
        (extras->score.digits > 0 && !kit_read_score(table(&memory, "fb_score"), &score, error)))
        return false;
    const Level *level = &plan->levels[number];
    const TwinWindow window = {level->backgrounds,
                               strips,
                               read_strips(level, &memory, strips),
                               things,
                               (int)plan->scene->objects->len,
                               (int)plan->crowd,
                               {(int)extras->score.x, (int)extras->score.y, (int)extras->score.digits, score,
                                (uint8_t)extras->score.colour, level->schemes[extras->score.y / CELL].paper}};
    const int wronged = twin_find_wronged(&window);
    if (wronged >= 0)
        return FAIL(error, FB_FALLS_SHORT,
                    "the object of line %u has no sprite, though no crowd keeps it from one",
                    scene_object(plan->scene, (unsigned)wronged)->mover.line);
    uint8_t inside[TWIN_LINES][TWIN_COLUMNS];
    twin_draw_window(&window, inside);
    kit_add_border(plan->scene,
                   (TwinInside){(uint8_t *)inside, TWIN_COLUMNS, TWIN_LINES, C64_SCREEN_X,
                                C64_SCREEN_LINE - (unsigned)plan->scene->model->first_line,
                                plan->narrow ? NARROW_LEFT : 0, plan->narrow ? NARROW_RIGHT : 0,
                                (uint8_t)extras->screen.border},
                   pixels);
    return true;
}
