/* The 6532 RIOT: 128 bytes of RAM, two ports and a timer.
 *
 * `cycle` is the one that an access ends on, and `address` carries the lines A0 to A4. The IRQ pin is left
 * out, since the 6507 has none. */
#ifndef CHIPS_RIOT_H
#define CHIPS_RIOT_H

#include <stdbool.h>
#include <stdint.h>

enum { RIOT_RAM_SIZE = 128 };

/* What an access reaches, whichever mirror it used. */
typedef enum {
    RIOT_SWCHA = 0x00,
    RIOT_SWACNT = 0x01,
    RIOT_SWCHB = 0x02,
    RIOT_SWBCNT = 0x03,
    RIOT_INTIM = 0x04,
    RIOT_TIMINT = 0x05,
    RIOT_EDGE_FALLING = 0x06,
    RIOT_EDGE_RISING = 0x07,
    RIOT_TIM1T = 0x14,
    RIOT_T1024T = 0x17
} RiotRegister;

typedef struct {
    uint8_t ram[RIOT_RAM_SIZE];
    uint8_t output[2], direction[2];
    uint8_t grounded[2]; /* pins that a switch holds low */
    uint8_t divider_bits;
    uint64_t runs_out; /* the cycle on which the timer passes zero */
    bool rising_edge;  /* which change of PA7 sets `edge_seen` */
    bool edge_seen;
} Riot;

void riot_power_on(Riot *riot);
RiotRegister riot_decode(unsigned address, bool writing);
uint8_t riot_read(Riot *riot, uint64_t cycle, RiotRegister number);
void riot_write(Riot *riot, uint64_t cycle, RiotRegister number, uint8_t value);
void riot_ground(Riot *riot, unsigned port, uint8_t pins_held, bool grounded);

/* Cycles from a write to one of the four timer registers until the timer passes zero. */
unsigned riot_timer_cycles(RiotRegister number, uint8_t value);

#endif
