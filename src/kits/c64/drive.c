/* The stock driver's work for each object. */
#include "kits/c64/emit.h"
#include "kits/objects.h"

static void write_drift(GString *text, const char *axis, unsigned number, int place, int step, Limits limits)
{
    const int size = MAX(ABS(step), 1);
    const Limits turns = {place - (place - limits.least) / size * size,
                          place + (limits.most - place) / size * size};
    if (step != 0 && turns.least < turns.most)
        g_string_append_printf(text, "        +fb_drift_%s %u, %d, %d, %d\n", axis, number,
                               place == turns.most    ? -size
                               : place == turns.least ? size
                                                      : step,
                               turns.least, turns.most);
}

static void write_object(const Plan *plan, unsigned number, GString *text)
{
    const Object *object = scene_object(plan->scene, number);
    const Mover *mover = &object->mover;
    const Look *look = &plan->looks.all[first_look_of(plan, number)];
    const Zone *zone = plan->zones[number];
    const int lowest = WINDOW_LINES - (int)look_height(look);
    const int x = LEFT_X + mover->x;
    const int y = TOP_Y + mover->y;
    const Limits across = limits_of(x, LEFT_X, LEFT_X + WINDOW_WIDTH - (int)look_width(look));
    const Limits down = zone != NULL ? limits_of(y, TOP_Y + (int)zone->y,
                                                 TOP_Y + MIN(lowest, (int)(zone->y + zone->height) - 1))
                                     : limits_of(y, TOP_Y, TOP_Y + lowest);
    write_drift(text, "across", number, x, mover->dx, across);
    write_drift(text, "down", number, y, mover->dy, down);
    if (mover->joystick != 0)
        g_string_append_printf(text, "        +fb_steer %u, %u, %d, %d, %d, %d\n", number,
                               mover->joystick - 1, across.least, across.most, down.least, down.most);
    if (object->animate != 0)
        g_string_append_printf(text, "        +fb_animate_every %u, %u\n", number, object->animate);
}

void multiplexer_write_drive(const Plan *plan, GString *text)
{
    g_string_append(text, "\n!macro fb_drive {\n");
    for (unsigned i = 0; i < plan->scene->objects->len; i++)
        if (!scene_object(plan->scene, i)->mover.hidden)
            write_object(plan, i, text);
    g_string_append(text, "}\n");
}
