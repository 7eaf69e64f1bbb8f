/* Where the cycles of the last few frames went. Waits are left out. */
#ifndef CHECK_PROFILE_H
#define CHECK_PROFILE_H

#include "check/detector.h"

/* The code from a call, a return or a jump back, up to the next. So a loop's part starts at its head. */
typedef struct {
    FbAddress start;
    FbAddress routine, caller; /* nowhere, in the main loop itself; a handler has no caller */
    uint32_t cycles;
    bool is_handler;
} Part;

enum { PROFILED_FRAMES = 12, MOST_PARTS = 1024 };

typedef struct {
    Part at[MOST_PARTS];
    unsigned count;
} Parts;

/* It needs the passes. */
extern const Detector PROFILER;

/* Adds up the frames from `first` to `last`, as far as they are kept. */
void profile_gather(const Watch *watch, uint64_t first, uint64_t last, Parts *parts);
const Part *parts_find(const Parts *parts, const Part *like);
/* In percent: how many of the parts that `some` has are also in `others`. */
unsigned parts_shared(const Parts *some, const Parts *others);
/* From `first` to this one. */
uint64_t profile_busiest_frame(const Watch *watch, uint64_t first);
#define MAIN_LOOP_ROLE "main loop"
/* Of Share, the busiest first, and not yet named. The frame must be one of those kept. */
GArray *profile_shares(const Watch *watch, uint64_t frame);
/* The busiest routines of the charged frame. */
Load profile_load(const Watch *watch);

#endif
