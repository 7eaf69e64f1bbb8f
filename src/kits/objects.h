/* Where a scene's objects may start, and how far the stock driver lets them go. */
#ifndef KITS_OBJECTS_H
#define KITS_OBJECTS_H

#include "scene/scene.h"

/* Fails for one too many, or one that starts below the `lines` of the `area`, such as "window". */
bool kit_check_object(const Scene *scene, unsigned number, unsigned most, int lines, const char *area,
                      GError **error);

typedef struct {
    int least, most;
} Limits;

/* An object stays from `first` to `last`, or no further out than it starts. */
static inline Limits limits_of(int place, int first, int last)
{
    return (Limits){MIN(place, first), MAX(place, last)};
}

#endif
