#include "chips/riot.h"

#include <string.h>

enum { TIMER_FLAG = 0x80, EDGE_FLAG = 0x40, PA7 = 0x80 };

static const uint8_t DIVIDER_BITS[4] = {0, 3, 6, 10};

/* A real timer starts anywhere. Not zero, because programs seed their random numbers from it. */
void riot_power_on(Riot *riot)
{
    memset(riot, 0, sizeof *riot);
    riot_write(riot, 0, RIOT_T1024T, 0x5B);
}

RiotRegister riot_decode(unsigned address, bool writing)
{
    if (!(address & 0x04))
        return address & 0x03;
    if (!writing)
        return address & 0x05;
    return address & 0x10 ? address & 0x17 : RIOT_EDGE_FALLING | (address & 1);
}

unsigned riot_timer_cycles(RiotRegister number, uint8_t value)
{
    return ((unsigned)value << DIVIDER_BITS[number & 3]) + 1;
}

/* Port B drives its outputs both ways; on port A a switch can still pull one low. */
static uint8_t pins(const Riot *riot, unsigned port)
{
    const unsigned low = port == 0 ? riot->grounded[0] : riot->grounded[1] & ~(unsigned)riot->direction[1];
    return (uint8_t)((riot->output[port] | ~(unsigned)riot->direction[port]) & ~low);
}

static void watch_edge(Riot *riot, uint8_t before)
{
    const uint8_t now = pins(riot, 0);
    if (((before ^ now) & PA7) && (bool)(now & PA7) == riot->rising_edge)
        riot->edge_seen = true;
}

/* Past zero the timer counts every cycle. A read then clears the flag and brings back the divider, which
 * has kept its phase; a read on the very cycle of a wrap does neither. */
static uint8_t read_timer(Riot *riot, uint64_t cycle)
{
    if (cycle < riot->runs_out)
        return (uint8_t)((riot->runs_out - 1 - cycle) >> riot->divider_bits);
    const uint64_t late = cycle - riot->runs_out;
    const uint8_t count = (uint8_t)~late;
    if (count != 0xFF)
        riot->runs_out += ((late >> riot->divider_bits) + count + 1) << riot->divider_bits;
    return count;
}

uint8_t riot_read(Riot *riot, uint64_t cycle, RiotRegister number)
{
    if (number == RIOT_INTIM)
        return read_timer(riot, cycle);
    if (number == RIOT_TIMINT) {
        const int flags = (cycle >= riot->runs_out ? TIMER_FLAG : 0) | (riot->edge_seen ? EDGE_FLAG : 0);
        riot->edge_seen = false;
        return (uint8_t)flags;
    }
    return number & 1 ? riot->direction[number / 2] : pins(riot, number / 2);
}

/* A write on the very cycle of a wrap cannot clear the flag, so the new count runs down undivided. */
static void set_timer(Riot *riot, uint64_t cycle, RiotRegister number, uint8_t value)
{
    const bool wrapping = cycle >= 0x100 && cycle >= riot->runs_out && (uint8_t)(cycle - riot->runs_out) == 0;
    riot->divider_bits = DIVIDER_BITS[number & 3];
    if (wrapping)
        riot->runs_out = cycle - (uint8_t)~value;
    else
        riot->runs_out = cycle + riot_timer_cycles(number, value);
}

void riot_write(Riot *riot, uint64_t cycle, RiotRegister number, uint8_t value)
{
    const uint8_t before = pins(riot, 0);
    if (number >= RIOT_TIM1T)
        set_timer(riot, cycle, number, value);
    else if (number >= RIOT_EDGE_FALLING)
        riot->rising_edge = number == RIOT_EDGE_RISING;
    else if (number & 1)
        riot->direction[number / 2] = value;
    else
        riot->output[number / 2] = value;
    watch_edge(riot, before);
}

void riot_ground(Riot *riot, unsigned port, uint8_t pins_held, bool grounded)
{
    const uint8_t before = pins(riot, 0);
    riot->grounded[port] =
        (uint8_t)(grounded ? riot->grounded[port] | pins_held : riot->grounded[port] & ~pins_held);
    watch_edge(riot, before);
}
