#include "chips/tia.h"

#include <string.h>

#include "chips/tia_paint.h"

enum { COMB = 8, HMOVE_DELAY = 6, PULSE_PERIOD = 4, LATCH_FIRE = 0x40, REPEATING = 2 };

void tia_power_on(Tia *tia)
{
    memset(tia, 0, sizeof *tia);
    tia->line_end = TIA_LINE_CLOCKS;
    tia->blank_end = TIA_HBLANK;
    for (unsigned id = 0; id < TIA_OBJECTS; id++)
        tia_object_power_on(&tia->objects[id], id);
}

static bool in_hblank(const Tia *tia)
{
    return tia->beam < tia->blank_end;
}

/* The objects lose 8 clocks under the comb, so a motion of 0 takes 8 pulses. */
static unsigned pulses_wanted(uint8_t motion)
{
    return (motion >> 4) ^ 8U;
}

static void catch_up(Tia *tia, TiaScreen *screen)
{
    unsigned from = tia->painted > TIA_HBLANK ? tia->painted : TIA_HBLANK;
    tia->painted = tia->beam;
    if (from < tia->blank_end && tia->beam > tia->blank_end) {
        tia_paint(tia, screen, from - TIA_HBLANK, tia->blank_end - (unsigned)TIA_HBLANK);
        from = tia->blank_end;
    }
    if (tia->beam > from)
        tia_paint(tia, screen, from - TIA_HBLANK, tia->beam - (unsigned)TIA_HBLANK);
}

static void disturb(Tia *tia, TiaScreen *screen)
{
    tia->calm_lines = 0;
    catch_up(tia, screen);
}

static void begin_motion(Tia *tia)
{
    tia->pulses = 0;
    tia->moving = true;
    for (unsigned id = 0; id < TIA_OBJECTS; id++)
        tia->objects[id].moving = true;
    if (tia->beam > 0 && tia->beam < TIA_HBLANK)
        tia->blank_end = TIA_HBLANK + COMB;
}

static void collide_in_hblank(Tia *tia)
{
    /* The playfield has begun under the comb. */
    const bool begins_block = tia->beam >= TIA_HBLANK && tia->beam % TIA_BLOCK == 0;
    const bool playfield =
        begins_block ? tia->blocks >> (tia->beam - TIA_HBLANK) / TIA_BLOCK & 1 : tia->block_lit;
    unsigned layers = playfield ? TIA_PLAYFIELD_LAYER : 0;
    for (unsigned id = 0; id < TIA_OBJECTS; id++)
        layers |= (unsigned)tia_object_holds_pixel(&tia->objects[id]) << id;
    tia_collide(tia, layers);
}

/* An object stops when the count equals its register. If a write makes the two miss each other, it goes
 * on moving on every line. A pulse outside blanking merges with a pixel's clock and is lost. */
static void give_pulse(Tia *tia)
{
    tia->moving = false;
    tia->objects[TIA_BL].count_at_pulse = tia->objects[TIA_BL].counter;
    for (unsigned id = 0; id < TIA_OBJECTS; id++) {
        TiaObject *object = &tia->objects[id];
        if (tia->pulses % 16U == pulses_wanted(tia->registers[TIA_HMP0 + id]))
            object->moving = false;
        tia->moving |= object->moving;
        if (in_hblank(tia) && object->moving)
            tia_object_pulse(object);
    }
    if (tia->moving && in_hblank(tia))
        collide_in_hblank(tia);
    if (tia->pulses < 16)
        tia->pulses++;
}

static void blacken_rest_of_row(const Tia *tia, TiaScreen *screen)
{
    const unsigned x = tia->beam > TIA_HBLANK ? tia->beam - (unsigned)TIA_HBLANK : 0;
    memset(tia_row(tia, screen) + x, 0, TIA_WIDTH - x);
}

static void repeat_line(const Tia *tia, TiaScreen *screen)
{
    if (screen->trace != NULL) {
        Tia stand_in = *tia; /* draws the line only to report its fetches */
        catch_up(&stand_in, screen);
    }
    uint8_t *row = tia_row(tia, screen);
    if (row != screen->unseen_row)
        memcpy(row, row - TIA_WIDTH, TIA_WIDTH);
}

static void end_line(Tia *tia, TiaScreen *screen)
{
    if (tia->calm_lines == REPEATING)
        repeat_line(tia, screen);
    else
        catch_up(tia, screen);
    if (tia->line_end != TIA_LINE_CLOCKS)
        blacken_rest_of_row(tia, screen);
    if (!tia->moving && tia->calm_lines < REPEATING)
        tia->calm_lines++;
    if (++tia->line == screen->first_line)
        tia->calm_lines = 0;
    tia->beam = tia->painted = 0;
    tia->line_end = TIA_LINE_CLOCKS;
    tia->blank_end = TIA_HBLANK;
    tia->block_lit = false;
    for (TiaObject *object = tia->objects; object < tia->objects + TIA_OBJECTS; object++)
        if (object->drawing || object->held)
            tia_object_hold(object);
}

static unsigned lesser(unsigned a, unsigned b)
{
    return a < b ? a : b;
}

/* Does HMOVE's work on this clock, and returns where the beam must next stop. */
static unsigned follow_motion(Tia *tia, TiaScreen *screen)
{
    unsigned stop = tia->line_end;
    if (tia->hmove_due & 1) {
        disturb(tia, screen);
        begin_motion(tia);
    }
    if (tia->hmove_due > 1)
        stop = lesser(stop, tia->beam + (unsigned)__builtin_ctz(tia->hmove_due & ~1U));
    if (tia->moving && tia->line_end == TIA_LINE_CLOCKS) {
        if (tia->beam % PULSE_PERIOD == 0) {
            catch_up(tia, screen);
            give_pulse(tia);
        }
        stop = lesser(stop, (tia->beam / PULSE_PERIOD + 1U) * PULSE_PERIOD);
    }
    return stop;
}

static inline void run_to(Tia *tia, TiaScreen *screen, uint64_t time)
{
    while (tia->time < time) {
        unsigned clocks =
            (tia->moving || tia->hmove_due ? follow_motion(tia, screen) : tia->line_end) - tia->beam;
        if (clocks > time - tia->time)
            clocks = (unsigned)(time - tia->time);
        tia->hmove_due = (uint8_t)(clocks > HMOVE_DELAY ? 0 : tia->hmove_due >> clocks);
        tia->time += clocks;
        tia->beam = (uint8_t)(tia->beam + clocks);
        if (tia->beam == tia->line_end)
            end_line(tia, screen);
    }
}

uint16_t tia_end_picture(Tia *tia, TiaScreen *screen, uint64_t cycle)
{
    run_to(tia, screen, cycle * TIA_CLOCKS_PER_CYCLE);
    disturb(tia, screen);
    blacken_rest_of_row(tia, screen);
    const size_t done = tia->line < screen->first_line ? 0 : tia->line - screen->first_line + 1U;
    if (done < screen->rows)
        memset(screen->pixels + done * TIA_WIDTH, 0, (screen->rows - done) * TIA_WIDTH);
    const uint16_t lines = tia->line;
    tia->line = 0;
    return lines;
}

static void refresh_pattern(Tia *tia, unsigned id)
{
    const uint8_t *registers = tia->registers;
    uint8_t pattern = registers[TIA_GRP0 + id];
    if (id <= TIA_P1) {
        pattern = registers[TIA_VDELP0 + id] ? tia->delayed[id] : pattern;
        pattern = registers[TIA_REFP0 + id] ? tia_mirror(pattern) : pattern;
    } else if (id == TIA_BL) {
        pattern = (registers[TIA_VDELBL] ? tia->delayed[id] : pattern) ? 0xFF : 0;
    } else {
        pattern = pattern && !registers[TIA_RESMP0 + id - TIA_M0] ? 0xFF : 0;
    }
    if (pattern == tia->objects[id].pattern)
        return;
    tia->objects[id].pattern = pattern;
    TiaObject next = tia->objects[id];
    if (!in_hblank(tia) || (id <= TIA_P1 && !tia_object_hold(&next)))
        return;
    tia->objects[id] = next;
    collide_in_hblank(tia);
}

/* Writing one player's graphics releases what waits in the other's delay, and GRP1 the ball's too. */
static void release_delayed(Tia *tia, unsigned id)
{
    tia->delayed[id] = tia->registers[TIA_GRP0 + id];
    refresh_pattern(tia, id);
}

static void lock_missile(Tia *tia, unsigned side, bool was_locked)
{
    TiaObject *missile = &tia->objects[TIA_M0 + side];
    if (tia->registers[TIA_RESMP0 + side])
        tia_missile_lock(missile);
    else if (was_locked)
        tia_missile_release(missile, &tia->objects[side], tia->registers[TIA_NUSIZ0 + side]);
    refresh_pattern(tia, TIA_M0 + side);
}

static unsigned reset_head_start(const Tia *tia)
{
    return !in_hblank(tia) ? 0 : tia->beam + TIA_CLOCKS_PER_CYCLE >= TIA_HBLANK + COMB ? 1 : 2;
}

static void take_write(Tia *tia, unsigned number, uint8_t previous)
{
    const uint8_t value = tia->registers[number];
    switch (number) {
    case TIA_VBLANK:
        tia->fire_latched = value & LATCH_FIRE ? tia->fire_latched | tia->fire_held : 0;
        break;
    case TIA_RSYNC:
        tia->line_end = (uint8_t)(tia->beam + TIA_CLOCKS_PER_CYCLE);
        if (in_hblank(tia))
            tia->blank_end = tia->line_end;
        break;
    case TIA_NUSIZ0:
    case TIA_NUSIZ1:
        tia_object_resize(&tia->objects[TIA_P0 + number - TIA_NUSIZ0], value, in_hblank(tia));
        tia_object_resize(&tia->objects[TIA_M0 + number - TIA_NUSIZ0], value, in_hblank(tia));
        break;
    case TIA_CTRLPF:
        tia_object_resize(&tia->objects[TIA_BL], value, in_hblank(tia));
        break;
    case TIA_REFP0:
    case TIA_REFP1:
        refresh_pattern(tia, number - TIA_REFP0);
        break;
    case TIA_PF0:
    case TIA_PF1:
    case TIA_PF2:
        tia->blocks = tia_playfield_blocks(&tia->registers[TIA_PF0], tia->reflected);
        break;
    case TIA_RESP0:
    case TIA_RESP1:
    case TIA_RESM0:
    case TIA_RESM1:
    case TIA_RESBL:
        tia_object_reset(&tia->objects[number - TIA_RESP0], reset_head_start(tia));
        break;
    case TIA_GRP0:
        refresh_pattern(tia, TIA_P0);
        release_delayed(tia, TIA_P1);
        break;
    case TIA_GRP1:
        refresh_pattern(tia, TIA_P1);
        release_delayed(tia, TIA_P0);
        release_delayed(tia, TIA_BL);
        break;
    case TIA_ENAM0:
    case TIA_ENAM1:
    case TIA_ENABL:
        refresh_pattern(tia, number - TIA_GRP0);
        break;
    case TIA_VDELP0:
    case TIA_VDELP1:
    case TIA_VDELBL:
        refresh_pattern(tia, number == TIA_VDELBL ? TIA_BL : number - TIA_VDELP0);
        break;
    case TIA_RESMP0:
    case TIA_RESMP1:
        lock_missile(tia, number - TIA_RESMP0, previous);
        break;
    case TIA_HMOVE:
        tia->hmove_due |= 1U << HMOVE_DELAY;
        break;
    case TIA_HMCLR:
        memset(&tia->registers[TIA_HMP0], 0, TIA_OBJECTS);
        break;
    case TIA_CXCLR:
        tia->overlaps = 0;
        break;
    default:
        break;
    }
}

/* How far a motion register's value would still carry an object; past 16 if it would never stop. */
static unsigned pulses_left(const Tia *tia, uint8_t motion)
{
    const unsigned given = tia->hmove_due ? 0 : tia->pulses;
    const unsigned wanted = pulses_wanted(motion);
    if (wanted < given && wanted != 0)
        return UINT8_MAX;
    unsigned beam = tia->beam + (tia->hmove_due ? (unsigned)__builtin_ctz(tia->hmove_due) : 0);
    beam = (beam + PULSE_PERIOD - 1) / PULSE_PERIOD * PULSE_PERIOD;
    const unsigned blank_end = tia->hmove_due ? TIA_HBLANK + COMB : tia->blank_end;
    unsigned left = 0;
    for (unsigned pulse = given; pulse % 16 != wanted; pulse++, beam += PULSE_PERIOD)
        left += beam < blank_end || beam >= TIA_LINE_CLOCKS;
    return left;
}

static uint8_t objects_displaced(const Tia *tia, unsigned number, uint8_t value)
{
    unsigned displaced = 0;
    for (unsigned id = 0; id < TIA_OBJECTS; id++)
        if ((number == TIA_HMCLR || number == TIA_HMP0 + id) &&
            (tia->hmove_due || (tia->objects[id].moving && tia->pulses < 16)) &&
            pulses_left(tia, value) != pulses_left(tia, tia->registers[TIA_HMP0 + id]))
            displaced |= 1U << id;
    return (uint8_t)displaced;
}

static bool release_shows(const Tia *tia, unsigned id, TiaRegister delay)
{
    return tia->registers[delay] && tia->delayed[id] != tia->registers[TIA_GRP0 + id];
}

/* Whether the pixels after a write might differ from what they would have been. */
static bool disturbs(const Tia *tia, unsigned number, uint8_t value)
{
    const uint8_t *registers = tia->registers;
    const bool changes = value != registers[number];
    switch (number) {
    case TIA_VBLANK:
    case TIA_RSYNC:
    case TIA_NUSIZ0:
    case TIA_NUSIZ1:
    case TIA_COLUPF:
    case TIA_CTRLPF:
    case TIA_CXCLR:
        return true;
    case TIA_COLUP0:
    case TIA_COLUP1:
        return changes && (tia->objects[TIA_P0 + number - TIA_COLUP0].pattern ||
                           tia->objects[TIA_M0 + number - TIA_COLUP0].pattern ||
                           (registers[TIA_CTRLPF] & (TIA_SCORE | TIA_PRIORITY)) == TIA_SCORE);
    case TIA_GRP0:
        return (changes && !registers[TIA_VDELP0]) || release_shows(tia, TIA_P1, TIA_VDELP1);
    case TIA_GRP1:
        return (changes && !registers[TIA_VDELP1]) || release_shows(tia, TIA_P0, TIA_VDELP0) ||
               release_shows(tia, TIA_BL, TIA_VDELBL);
    case TIA_ENABL:
        return changes && !registers[TIA_VDELBL];
    default:
        if (number >= TIA_RESP0 && number <= TIA_RESBL)
            return true;
        return changes && number != TIA_VSYNC && (number < TIA_AUDC0 || number > TIA_AUDV1) &&
               (number < TIA_HMP0 || number > TIA_HMBL);
    }
}

/* The processor's next access is three clocks away, so the chip can run ahead through a register's delay. */
void tia_write(Tia *tia, TiaScreen *screen, uint64_t cycle, unsigned number, uint8_t value)
{
    run_to(tia, screen, cycle * TIA_CLOCKS_PER_CYCLE + tia_register_delay(number));
    const uint8_t previous = tia->registers[number];
    value &= tia_register_bits(number);
    if (disturbs(tia, number, value))
        disturb(tia, screen);
    if (screen->trace != NULL)
        fb_trace_add(screen->trace, FB_EVENT_REGISTER, value)->write = (FbRegisterWrite){
            .number = (uint16_t)number,
            .line = tia->line,
            .x = (int16_t)(tia->beam - TIA_HBLANK),
            .previous = previous,
            .displaced = objects_displaced(tia, number, value),
        };
    tia->registers[number] = value;
    take_write(tia, number, previous);
}

uint8_t tia_read(Tia *tia, TiaScreen *screen, uint64_t cycle, unsigned number)
{
    if (number < TIA_INPT0) {
        run_to(tia, screen, cycle * TIA_CLOCKS_PER_CYCLE);
        if (tia->calm_lines < REPEATING)
            catch_up(tia, screen);
        return tia_collisions(tia, number);
    }
    if (number == TIA_INPT4 || number == TIA_INPT5)
        return (tia->fire_held | tia->fire_latched) >> (number - TIA_INPT4) & 1 ? 0x00 : 0x80;
    return 0; /* with joysticks plugged in, the paddle capacitors never charge */
}

void tia_set_fire(Tia *tia, unsigned port, bool held)
{
    const unsigned bit = 1U << port;
    tia->fire_held = (uint8_t)(held ? tia->fire_held | bit : tia->fire_held & ~bit);
    if (tia->registers[TIA_VBLANK] & LATCH_FIRE)
        tia->fire_latched |= tia->fire_held;
}
