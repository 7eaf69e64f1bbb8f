/* All that is decided about a scene: which sprites are compiled, the schedules, and where things go. */
#ifndef KITS_SPECTRUM_PLAN_H
#define KITS_SPECTRUM_PLAN_H

#include "kits/spectrum/schedule.h"
#include "symbols/symbols.h"

typedef struct {
    Design *design;
    Drawings drawings;
    Schedule bus, interrupt; /* the first is used where it is possible and the machine has a floating bus */
    unsigned store_bytes, kit_at;
    /* What is not on the tape: the shifted copies, the unrolled code, and two pages for the interrupt and the
     * stack. */
    unsigned work_at, unrolled_at, vectors_at, work_end;
    unsigned uncompiled_bytes; /* how much more room it would take to compile every sprite */
} Plan;

/* A first plan, with no sprite compiled. */
void *scroller_plan(const Scene *scene, GError **error);
/* Compiles what fits in the room that the first plan's program left. Fails if a frame is then too short. */
bool scroller_refit(void *plan, const Symbols *values, GError **error);
void scroller_free(void *plan);

static inline const Schedule *schedule_for(const Plan *plan, unsigned model)
{
    return plan->bus.possible && model != SPECTRUM_PLUS2A ? &plan->bus : &plan->interrupt;
}

#endif
