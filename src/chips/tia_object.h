/* One of the TIA's five movable objects.
 *
 * An object has no x. It has a counter that goes round once in 160 clocks, and runs only on visible pixels
 * and on HMOVE's extra pulses. Passing zero (and, for copies, 16, 32 or 64) sends a start signal, which
 * takes a few clocks to reach the circuit that shifts out the pixels. Andrew Towers's "TIA Hardware Notes"
 * describe it. What happens when a write disturbs a copy under way is as observed in Stella 6.7, not on a
 * console. */
#ifndef CHIPS_TIA_OBJECT_H
#define CHIPS_TIA_OBJECT_H

#include "chips/tia_registers.h"

typedef struct {
    uint8_t id;      /* TiaObjectId */
    uint8_t counter; /* 0..159 */
    uint8_t copies;  /* bit n: a copy starts at count 16n */
    uint8_t pattern; /* leftmost pixel in the top bit; all ones or none for a missile or the ball */
    uint8_t size;    /* a player's pixels to a bit; otherwise the width */
    bool drawing;
    int8_t age;  /* clocks since the start signal arrived; negative while it is on its way */
    bool held;   /* its output in horizontal blanking; a bar's before its enable */
    bool moving; /* HMOVE's pulses still reach it */

    uint8_t bit;       /* player: which bit is being drawn */
    uint8_t next_size; /* player: a size that takes over in `resize_in` clocks */
    uint8_t resize_in;
    uint8_t moving_size;    /* missile, ball: this copy's width if HMOVE's pulses fall on it */
    uint8_t count_at_pulse; /* ball: the counter when the last pulse came */
} TiaObject;

/* Where a clock comes from: TIA_PULSE, or a pixel's place between two of HMOVE's pulses (0..3). */
enum { TIA_PULSE = 4 };

/* A stretch of pixels in which an object's shifter was at work, lit or not. */
typedef struct {
    uint8_t x, width, skipped;
} TiaStroke;

enum { TIA_MAX_STROKES = 5 };

void tia_object_power_on(TiaObject *object, TiaObjectId id);

/* In horizontal blanking an object's clock stops, and its output stays as it was: unseen, but able to
 * collide. */
static inline bool tia_object_holds_pixel(const TiaObject *object)
{
    return object->held && (object->id <= TIA_P1 || object->pattern != 0);
}

/* Sets that output to the pixel that the next clock would show. Returns whether the object is in mid-copy. */
bool tia_object_hold(TiaObject *object);
/* Gives one of HMOVE's pulses, in horizontal blanking. */
void tia_object_pulse(TiaObject *object);
/* Clocks the object over pixels `x` to `end`. It sets its own bit in `cover` for each that it lights, and
 * returns how many strokes it made. */
unsigned tia_object_draw(TiaObject *shared, unsigned x, unsigned end, uint8_t *cover, TiaStroke *strokes);

/* The cheap case of tia_object_draw: moves on if no copy is under way or starts within `clocks`. */
static inline bool tia_object_coast(TiaObject *object, unsigned clocks)
{
    const unsigned last_start = object->copies > 1 ? 64 : 0;
    if (object->drawing || object->counter <= last_start || object->counter + clocks >= TIA_WIDTH)
        return false;
    object->counter = (uint8_t)(object->counter + clocks);
    return true;
}

/* RESxx. `head_start` is how far the counter gets before the next pixel: up to 2 in blanking, else 0. */
void tia_object_reset(TiaObject *object, unsigned head_start);
/* NUSIZx, or CTRLPF for the ball. */
void tia_object_resize(TiaObject *object, uint8_t value, bool blanking);
/* RESMPx: a locked missile never starts, and is let go at the middle of its player. */
void tia_missile_lock(TiaObject *missile);
void tia_missile_release(TiaObject *missile, const TiaObject *player, uint8_t nusiz);

#endif
