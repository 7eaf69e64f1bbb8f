/* The stock driver's work for each object. */
#include "kits/objects.h"
#include "kits/spectrum/emit.h"

static void write_object(const Design *design, unsigned number, GString *text)
{
    const Object *object = scene_object(design->scene, number);
    const Mover *mover = &object->mover;
    const Sprite *sprite = scene_sprite(design->scene, object->sprite);
    const Limits across = limits_of(mover->x, 0, SCREEN_WIDTH - (int)sprite->width);
    const Limits down =
        limits_of(mover->y, (int)design->top,
                  (int)(design->top + design->lines - MIN(sprite->art->height, design->lines)));
    g_autofree char *record = g_strdup_printf("fb_objects+%u", number * OBJECT_SIZE);
    if (mover->dx != 0)
        g_string_append_printf(text, "        FB_DRIFT %s+FB_X,%s+FB_STEP_X,%d,%d\n", record, record,
                               across.least, across.most);
    if (mover->dy != 0)
        g_string_append_printf(text, "        FB_DRIFT %s+FB_Y,%s+FB_STEP_Y,%d,%d\n", record, record,
                               down.least, down.most);
    if (mover->joystick != 0)
        g_string_append_printf(text, "        FB_STEER %u,%s,%d,%d,%d,%d\n", mover->joystick - 1, record,
                               across.least, across.most, down.least, down.most);
    if (object->animate != 0)
        g_string_append_printf(text, "        FB_ANIMATE %s,%u\n", record, object->animate);
}

void write_drive(const Design *design, GString *text)
{
    g_string_append(text, "\nFB_DRIVE macro\n");
    for (unsigned i = 0; i < design->scene->objects->len && design->scene->code_path == NULL; i++)
        write_object(design, i, text);
    g_string_append(text, "        endm\n");
}
