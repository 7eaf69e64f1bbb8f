/* The twin's slots and scroller: which objects are live, and where the screen goes next. */
#ifndef KITS_BBC_TWIN_STAGE_H
#define KITS_BBC_TWIN_STAGE_H

#include "kits/bbc/twin_world.h"

enum { NEST_NEEDS = 5, STEP_ACROSS = 2 * PIXEL, STEP_DOWN = 8 * LINE };

typedef struct {
    Figure figure; /* its palette is 0 for its look's own. In row 0 of the world, the slot is free */
    uint8_t kind, state, home;
} Slot;

typedef struct {
    uint8_t kind, x, y, rest;
} Parked;

typedef struct {
    Slot slots[SLOTS];
    Parked parked[PARKED];
    uint8_t data[MOST_ENTRIES];
    Point origin, goal, camera;
    uint8_t follow, turns, patrol_x, patrol_y;
    bool is_stepping, is_stale;
    unsigned births;   /* from nests, so far */
    unsigned widening; /* tiles that the activation window has beyond the native one's */
} Stage;

static inline bool slot_is_live(const Slot *slot)
{
    return slot->figure.place.y >= TILE;
}

/* A widening is shared between the sides; the right has the odd tile. */
static inline unsigned left_share(unsigned widening)
{
    return widening / 2;
}

unsigned twin_free_slots(const Tables *tables, const Stage *stage);
/* As they come to life. */
Figure twin_parked_figure(const Tables *tables, Parked parked);
Figure twin_entry_figure(const Tables *tables, Cell cell);
/* As it is plotted. */
Figure twin_dressed(const Tables *tables, Figure figure);
/* A frame's housekeeping. It may begin a step, which the caller takes by making the goal the origin. */
void twin_tend(const Tables *tables, Stage *stage);
/* Call it before twin_tend. The widening gives way when slots run short, and grows again up to `most`. */
void twin_yield(const Tables *tables, Stage *stage, unsigned most);

#endif
