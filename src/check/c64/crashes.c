/* The rules by which crash/ judges jumps, waits and stray writes. */
#include "check/c64.h"
#include "check/crash/crash.h"
#include "chips/cia.h"

/* What is latent. Each CIA has a byte: its enabled sources that no timer drives, and whether timer B counts
 * something slower than cycles. */
enum {
    CIA_SETS = 0x80,

    CIA_UNTIMED = 0x1C,
    COUNTS_SLOWLY = 0x60,
    VIC_UNTIMED = 0x0E,
    VIC_SHIFT = 16
};

enum {
    MATRIX_SIZE = 1000,
    MATRIX_BLOCK = 0x400,
    BITMAP_SIZE = 8000,
    BITMAP_BLOCK = 0x2000,
    COLOURS = 0xD800
};

static bool is_paging(uint32_t cell)
{
    return cell == 1 || cell >= 0xDE00;
}

static unsigned latent_after(unsigned latent, const FbEvent *write)
{
    const uint32_t cell = write->access.address.cell;
    const unsigned value = write->value;
    const unsigned shift = cell >= C64_CIA2 ? 8 : 0;
    if (cell == C64_VIC_ENABLES)
        return (latent & ((1U << VIC_SHIFT) - 1)) | (value & VIC_UNTIMED) << VIC_SHIFT;
    if (is_cia(cell) && cell % CIA_REGISTERS == CIA_CONTROL_B)
        return (latent & ~((unsigned)COUNTS_SLOWLY << shift)) | (value & COUNTS_SLOWLY) << shift;
    if (is_cia(cell) && cell % CIA_REGISTERS == CIA_INTERRUPTS)
        return value & CIA_SETS ? latent | (value & CIA_UNTIMED) << shift
                                : latent & ~((value & CIA_UNTIMED) << shift);
    return latent;
}

static uint8_t slow_bits(uint32_t cell, unsigned latent)
{
    if (cell == C64_VIC_CONTROL || cell == C64_VIC_RASTER)
        return 0;
    if (cell == C64_VIC_REQUESTS)
        return latent >> VIC_SHIFT != 0 ? (uint8_t)~1U : VIC_UNTIMED;
    const unsigned own = latent >> (cell >= C64_CIA2 ? 8 : 0) & 0xFF;
    const unsigned number = is_cia(cell) ? cell % CIA_REGISTERS : 0;
    if (number == CIA_INTERRUPTS)
        return own != 0 ? (uint8_t)~1U : CIA_UNTIMED;
    if (number == CIA_TIMER_B || number == CIA_TIMER_B + 1 || number == CIA_CONTROL_B)
        return own & COUNTS_SLOWLY ? 0xFF : 0;
    return number == CIA_TIMER_A || number == CIA_TIMER_A + 1 || number == CIA_CONTROL_A ? 0 : 0xFF;
}

/* The KERNAL's clock, keyboard and cursor. */
static bool firmware_may_set(G_GNUC_UNUSED const Runner *runner, uint16_t address)
{
    return (address >= 0x90 && address < 0xF7) || (address >= 0x277 && address < 0x2A7);
}

static const char *stuck_hint(uint32_t cell)
{
    if (cell == C64_VIC_CONTROL || cell == C64_VIC_RASTER)
        return "NTSC has lines 0 to 262 and PAL 0 to 311; an interrupt, or a slow loop, can also hide a line "
               "in every frame";
    return is_cia(cell) ? "see that the timer has been started, and that nothing else reads its flag away"
                        : "see that the line exists, and that no handler acknowledges the flag first";
}

static unsigned add_area(ScreenArea *areas, unsigned count, ScreenArea area)
{
    for (unsigned i = 0; i < count; i++)
        if (areas[i].start == area.start)
            return count;
    if (count < MOST_AREAS && (area.cell < C64_COLOUR_RAM || area.start == COLOURS))
        areas[count++] = area;
    return count;
}

static unsigned find_areas(const Watch *watch, ScreenArea areas[MOST_AREAS])
{
    const Events fetches = watch->index.fetches;
    unsigned count = 0;
    for (size_t i = 0; i < fetches.count; i++) {
        const FbFetch *fetch = &fetches.at[i]->fetch;
        if (fetch->object == C64_FETCH_MATRIX) {
            const uint32_t start = fetch->cell / MATRIX_BLOCK * MATRIX_BLOCK;
            count = add_area(
                areas, count,
                (ScreenArea){"the screen", start, start + MATRIX_SIZE, start, 120, 280, 0, false, false});
            count = add_area(areas, count,
                             (ScreenArea){"colour RAM", COLOURS, COLOURS + MATRIX_SIZE, C64_COLOUR_RAM, 120,
                                          280, 0, false, false});
        } else if (fetch->object == C64_FETCH_PIXELS && fetch->stride > 0) {
            const uint32_t start = fetch->cell / BITMAP_BLOCK * BITMAP_BLOCK;
            count = add_area(
                areas, count,
                (ScreenArea){"the bitmap", start, start + BITMAP_SIZE, start, 960, 1280, 0, false, false});
        }
    }
    return count;
}

/* A pointer counts if its sprite then shows within the borders. */
static const FbFetch *seen(const FbEvent *const *fetches, size_t count)
{
    enum { WIDTH = 320, HEIGHT = 200, A_LINE = 128 /* fetches */ };
    const unsigned object = fetches[0]->fetch.object;
    if (object >= C64_FETCH_PIXELS)
        return &fetches[0]->fetch;
    for (size_t i = 0; i < MIN(count, A_LINE); i++) {
        const FbFetch *row = &fetches[i]->fetch;
        if (row->object == object % C64_FETCH_POINTER)
            return row->x + row->width > C64_SCREEN_X && row->x < C64_SCREEN_X + WIDTH &&
                           (unsigned)(row->line - C64_SCREEN_LINE) < HEIGHT
                       ? row
                       : NULL;
    }
    return NULL;
}

const CrashRules C64_CRASHES = {
    .processor = &M6502_CRASHES,
    .is_paging = is_paging,
    .latent_after = latent_after,
    .slow_bits = slow_bits,
    .firmware_may_set = firmware_may_set,
    .stuck_hint = stuck_hint,
    .find_areas = find_areas,
    .seen = seen,
};
