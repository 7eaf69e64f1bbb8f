/* The Television Interface Adaptor, to the colour clock.
 *
 * It does nothing until asked: each call first catches up with the processor's `cycle` (the one that the
 * access ends on), drawing whole spans in which no register changed. Sound and paddles are left out. */
#ifndef CHIPS_TIA_H
#define CHIPS_TIA_H

#include "chips/tia_object.h"
#include "flyback/trace.h"

typedef struct {
    uint64_t time;    /* colour clocks done since power-on */
    uint16_t line;    /* since VSYNC last went off */
    uint8_t beam;     /* colour clocks done in this line */
    uint8_t line_end; /* 228, unless RSYNC cut the line short */
    uint8_t blank_end; /* 68, or 76 after an HMOVE: the comb */

    uint8_t registers[TIA_REGISTERS];
    uint8_t delayed[TIA_OBJECTS]; /* the copies of GRP0, GRP1 and ENABL that VDEL shows */
    TiaObject objects[TIA_OBJECTS];

    uint8_t hmove_due;  /* bit n: an HMOVE takes effect in n clocks */
    uint8_t pulses;     /* given since then, up to 16 */
    bool moving;        /* some object is */
    bool reflected;     /* CTRLPF's bit, as sampled before the middle of the line */
    bool block_lit;     /* the playfield bit, as sampled at the start of this block */
    uint64_t blocks;    /* the playfield's line */
    uint64_t overlaps;  /* bit n: the objects (and, as 0x20, the playfield) in mask n have met */
    uint8_t fire_held;    /* bit n: the button on port n */
    uint8_t fire_latched; /* the same, since VBLANK's bit 6 was set */
} Tia;

/* Where the picture goes. */
typedef struct {
    uint8_t *pixels;
    uint16_t first_line, rows;
    FbTrace *trace;               /* may be NULL */
    uint8_t cover[TIA_WIDTH];     /* scratch; zero between calls */
    uint8_t unseen_row[TIA_WIDTH];
} TiaScreen;

void tia_power_on(Tia *tia);
void tia_run(Tia *tia, TiaScreen *screen, uint64_t cycle);
void tia_write(Tia *tia, TiaScreen *screen, uint64_t cycle, unsigned number, uint8_t value);
/* Only the top two bits mean anything. */
uint8_t tia_read(Tia *tia, TiaScreen *screen, uint64_t cycle, unsigned number);
void tia_set_fire(Tia *tia, unsigned port, bool held);

/* The cycle on which the line under way began. */
static inline uint64_t tia_line_start(const Tia *tia)
{
    return (tia->time - tia->beam) / TIA_CLOCKS_PER_CYCLE;
}

/* The cycle on which a WSYNC written just now lets the processor go. */
static inline uint64_t tia_wsync_release(const Tia *tia)
{
    return tia_line_start(tia) + (tia->beam == 0 ? 0U : tia->line_end / TIA_CLOCKS_PER_CYCLE);
}

/* The beam flies back: the rest of the picture stays black, and this becomes line 0. */
void tia_end_picture(Tia *tia, TiaScreen *screen);

#endif
