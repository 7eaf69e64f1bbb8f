/* What a run does with each address, from the first instruction of the listing's on. */
#ifndef MAP_WATCH_H
#define MAP_WATCH_H

#include "base/progress.h"
#include "map/graph.h"

typedef enum { TOUCH_EXECUTED, TOUCH_READ, TOUCH_WRITTEN, TOUCH_KINDS } Touch;

typedef enum {
    SEEN_SHOWN = 1,   /* by the video chip */
    SEEN_STACKED = 2, /* it held a return address, or something that was pulled again */
    SEEN_STORED = 4   /* other than by a push, or to clear it */
} Seen;

typedef struct {
    uint64_t frames;
    bool has_begun;
    uint32_t counts[TOUCH_KINDS][ADDRESSES]; /* they stop at their greatest value */
    uint8_t seen[ADDRESSES];
    bool has_stack;
    uint16_t stack_low, stack_high;
} Watch;

typedef struct {
    const Program *program;
    const Recording *input; /* or NULL */
    uint64_t frames;
    Progress progress; /* or NULL */
} WatchRequest;

/* Marks whatever the graph did not foresee. Free the result with g_free. */
Watch *watch_run(const Graph *graph, const WatchRequest *request, GError **error);

#endif
