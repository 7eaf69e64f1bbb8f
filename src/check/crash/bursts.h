/* The 6502's IRQs that come with nothing between them, for each machine's detector of interrupt-storm. */
#ifndef CHECK_CRASH_BURSTS_H
#define CHECK_CRASH_BURSTS_H

#include "check/detector.h"

typedef struct {
    uint64_t began, entries;
    Moment exit;       /* from the first */
    FbAddress handler; /* nowhere, if the firmware's alone runs */
    /* Since the last IRQ. */
    unsigned free_instructions; /* that could have been interrupted */
    unsigned main_instructions; /* since the handler returned */
    FbEvent irq;
    Moment last_own; /* instruction that is not the firmware's */
} Burst;

/* A machine's detector. */
typedef struct {
    uint8_t irq; /* the value of its interrupt's event */
    void (*take_irq)(void *storm, Watch *watch, const FbEvent *irq);
    void (*take_access)(void *storm, const Watch *watch, const FbEvent *access); /* to a register */
} StormRules;

/* Goes through the frame, and keeps the burst up to each IRQ. */
void burst_follow(Burst *burst, Watch *watch, const StormRules *rules, void *storm);
/* Returns whether it begins a new burst. */
bool burst_take_irq(Burst *burst, const FbEvent *event);
bool burst_has_lasted(const Burst *burst, const Watch *watch, const FbEvent *irq, unsigned frames);
/* As log_raise, with all but the hint. `source` is such as "the raster". */
Finding *burst_raise(const Burst *burst, Watch *watch, const FbEvent *irq, const char *source);

/* Where the finding has no other place. */
void burst_add_last_place(const Burst *burst, Finding *finding);

#endif
