/* Chooses the kernel for a design. */
#ifndef KITS_ATARI2600_PLAN_H
#define KITS_ATARI2600_PLAN_H

#include "kits/atari2600/schedule.h"

typedef struct {
    Design *design;
    Schedule schedule;
} Plan;

void *plan_new(const Scene *scene, GError **error);
void plan_free(void *plan);

/* NULL if the kernel does not refill it. */
const Feed *plan_feed(const Schedule *schedule, FeedKind kind, unsigned index);

/* For an object that changes every second line: what its y is on. */
static inline unsigned feed_y_parity(const Design *design, const Feed *feed)
{
    return (design->field_top + feed->phase) % 2;
}

#endif
