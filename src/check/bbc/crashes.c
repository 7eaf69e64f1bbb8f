/* The rules by which crash/ judges jumps, waits and stray writes. */
#include "check/bbc.h"
#include "check/crash/crash.h"
#include "chips/via.h"

/* What is latent: for each VIA a byte of enabled sources that neither a timer nor the beam drives. */
enum {
    SETS = 0x80,
    SYSTEM_UNTIMED = VIA_CA2 | VIA_CB2,
    USER_UNTIMED = VIA_CA1 | VIA_CA2 | VIA_CB1 | VIA_CB2 | VIA_SHIFTED,
    USER_SHIFT = 8
};

/* The operating system's variables. */
enum { FRAME_COUNTER = 0x240, EVENT_FLAGS = 0x2BF, EVENTS = 10, VSYNC_EVENT = 4 };

static bool is_paging(uint32_t cell)
{
    return cell == BBC_BANK_SELECT;
}

/* BRK, a number, some text and a zero. */
static bool is_error_call(const Runner *runner, FbAddress trap)
{
    enum { TEXT = 2, LONGEST = 255 };
    int end = TEXT;
    while (end < LONGEST && runner_peek(runner, trap, end) != 0)
        end++;
    return end == TEXT ? runner_peek(runner, trap, 1) != 0
                       : g_ascii_isprint(runner_peek(runner, trap, TEXT)) &&
                             g_ascii_isprint(runner_peek(runner, trap, end - 1));
}

static unsigned latent_after(unsigned latent, const FbEvent *write)
{
    const uint32_t cell = write->access.address.cell;
    const unsigned value = write->value;
    const unsigned named = cell == BBC_SYSTEM_VIA + VIA_ENABLES ? value & SYSTEM_UNTIMED
                           : cell == BBC_USER_VIA + VIA_ENABLES ? (value & USER_UNTIMED) << USER_SHIFT
                                                                : 0;
    return value & SETS ? latent | named : latent & ~named;
}

static uint8_t slow_bits(uint32_t cell, unsigned latent)
{
    const unsigned number = is_via(cell) ? cell % VIA_REGISTERS : VIA_PORT_A;
    if (number == VIA_FLAGS && cell < BBC_USER_VIA)
        return SYSTEM_UNTIMED | VIA_CB1 | SETS;
    if (number == VIA_FLAGS)
        return latent >> USER_SHIFT != 0 ? USER_UNTIMED | SETS : USER_UNTIMED;
    return is_via_timer(cell) ? 0 : 0xFF;
}

/* The count of frames changes in each, or never. Any other event than vsync's may be long in coming. */
static bool firmware_may_set(const Runner *runner, uint16_t address)
{
    for (int event = 0; event < EVENTS && address != FRAME_COUNTER; event++)
        if (event != VSYNC_EVENT &&
            runner_peek(runner, (FbAddress){.space = FB_SPACE_RAM, .cell = EVENT_FLAGS}, event) != 0)
            return true;
    return (address >= 0xA0 && address < 0x100) ||
           (address >= 0x200 && address < 0x400 && address != FRAME_COUNTER) ||
           (address >= 0x800 && address < 0xE00);
}

static const char *stuck_hint(G_GNUC_UNUSED uint32_t cell)
{
    return "see that the timer has been started or the 6845 makes its vsync, and that no handler clears the "
           "flag first; the operating system's does, unless interrupts are off";
}

/* From the lowest character cell that shows to the highest. A ruptured frame may show a panel that lies far
 * from the rest, and what is between them is no screen. */
static unsigned find_areas(const Watch *watch, ScreenArea areas[MOST_AREAS])
{
    enum { ROW = 640, LEAST_SIZE = 0x380, CELL = 8, LOWEST_SCREEN = 0x3000, FAR = 0x1000 };
    typedef struct {
        uint32_t start, end;
    } Extent;
    Extent parts[2] = {{BBC_MAIN_RAM, 0},
                       {BBC_MAIN_RAM, 0}}; /* above and below the lowest that a mode begins */
    uint32_t last = 0;
    bool wraps = false;
    FOR_EACH_EVENT (event, watch->index.fetches) {
        const FbFetch *fetch = &event->fetch;
        Extent *part = &parts[fetch->cell < LOWEST_SCREEN];
        wraps |= last >= BBC_MAIN_RAM - CELL && fetch->cell < BBC_MAIN_RAM - 2 * ROW && part == parts;
        last = fetch->cell + (uint32_t)fetch->more * fetch->stride;
        *part =
            (Extent){MIN(part->start, fetch->cell / CELL * CELL), MAX(part->end, last / CELL * CELL + CELL)};
    }
    const bool is_apart = parts[0].end > 0 && parts[1].end + FAR <= parts[0].start;
    const uint32_t start = is_apart ? parts[0].start : MIN(parts[0].start, parts[1].start);
    const uint32_t end = MAX(parts[0].end, parts[1].end);
    areas[0] = (ScreenArea){
        "the screen", start, end, start, 3 * ROW, end == BBC_MAIN_RAM ? 8 * ROW : 3 * ROW, 0, wraps, true};
    return end >= start + LEAST_SIZE;
}

const CrashRules BBC_CRASHES = {
    .processor = &M6502_CRASHES,
    .is_paging = is_paging,
    .is_error_call = is_error_call,
    .jam_hint = "the 65C02 has an instruction with this opcode, so the program may be for a later machine",
    .latent_at_start = VIA_CA2,
    .latent_after = latent_after,
    .slow_bits = slow_bits,
    .firmware_may_set = firmware_may_set,
    .stuck_hint = stuck_hint,
    .find_areas = find_areas,
};
