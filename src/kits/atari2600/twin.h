/* The kit's C twin: what the picture should be, said in pixels, with no knowledge of the TIA or the kernel.
 */
#ifndef KITS_ATARI2600_TWIN_H
#define KITS_ATARI2600_TWIN_H

#include <stdbool.h>
#include <stdint.h>

enum { TWIN_WIDTH = 160, TWIN_BLOCKS = 40, TWIN_CLEAR = 0xFF, TWIN_SHOWN = 0x80, TWIN_MIRRORED = 0x08 };

/* A frame of a sprite, or the solid box of a missile or the ball. */
typedef struct {
    const uint8_t *pixels; /* colours or TWIN_CLEAR; NULL for a box */
    unsigned stride, width, height, stretch;
} TwinLook;

typedef struct {
    uint8_t x, y, flags;
    TwinLook look;
} TwinThing;

/* The machine shows at most one of each in a frame. In order from the front. */
typedef enum { TWIN_PLAYER0, TWIN_MISSILE0, TWIN_PLAYER1, TWIN_MISSILE1, TWIN_BALL, TWIN_THINGS } TwinRole;

typedef struct {
    unsigned lines, band, border;
    uint8_t border_colour;
    bool sides;
    unsigned scores, digits;
    uint8_t score_colours[2];
    uint8_t score[3]; /* BCD */

    /* For each line between the borders. */
    const uint8_t (*backdrop)[TWIN_BLOCKS];
    const uint8_t *wall_colours;

    TwinThing things[TWIN_THINGS];
    int y_parity[TWIN_THINGS]; /* what replaces the lowest bit of y; -1: nothing */
    int missile_colours[2];    /* away from their players' rows; -1: the colour of the player's look */
} TwinFrame;

/* With more objects than players: the first two that are shown, going round from `turn`. -1 for none. */
void twin_take_turns(const uint8_t *flags, unsigned count, unsigned turn, int chosen[2]);
/* Fills `lines` rows of TWIN_WIDTH colours. */
void twin_draw(const TwinFrame *frame, uint8_t *pixels);

#endif
