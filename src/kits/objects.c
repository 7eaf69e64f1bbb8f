#include "kits/objects.h"

bool kit_check_object(const Scene *scene, unsigned number, unsigned most, int lines, const char *area,
                      GError **error)
{
    const Mover *mover = &scene_object(scene, number)->mover;
    if (number >= most)
        return scene_fail(scene, mover->line, error, FB_FALLS_SHORT, "more than %u objects", most);
    return mover->y < lines || scene_fail(scene, mover->line, error, FB_UNUSABLE,
                                          "y is %d, and the %s's last line is %d", mover->y, area, lines - 1);
}
