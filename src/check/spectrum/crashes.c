/* The rules by which crash/ judges jumps, waits and stray writes. */
#include "check/crash/crash.h"
#include "check/spectrum.h"

enum { THIRD = 0x800, NORMAL_BANK = 5 };
enum { SYSTEM_VARIABLES = 0x5C00, SYSTEM_VARIABLES_END = 0x5CB6 };

static bool is_paging(uint32_t cell)
{
    return cell == SPECTRUM_PORT_PAGING || cell == SPECTRUM_PORT_PLUS2A_PAGING;
}

static uint8_t slow_bits(uint32_t cell, G_GNUC_UNUSED unsigned latent)
{
    return cell == SPECTRUM_PORT_FLOATING || cell == SPECTRUM_PORT_NONE ? 0 : 0xFF;
}

static bool firmware_may_set(G_GNUC_UNUSED const Runner *runner, uint16_t address)
{
    return address >= SYSTEM_VARIABLES && address < SYSTEM_VARIABLES_END;
}

static const char *stuck_hint(uint32_t cell)
{
    return cell == SPECTRUM_PORT_NONE
               ? "this model has no floating bus on that port; try it once with a time limit, and fall back "
                 "on HALT"
               : "see that the byte is on the screen, and that the loop's length lets it meet the fetch";
}

/* Lines below the bitmap's last lie in the first rows of a fourth third, which begins with the attributes. */
static unsigned find_areas(const Watch *watch, ScreenArea areas[MOST_AREAS])
{
    enum { LOWER_ROWS = 0x80 };
    if (watch->index.fetches.count == 0)
        return 0;
    const uint32_t bank = watch->index.fetches.at[0]->fetch.cell / SPECTRUM_BANK_SIZE;
    const uint32_t cell = bank * SPECTRUM_BANK_SIZE;
    const uint32_t start = bank == NORMAL_BANK ? 0x4000 : 0xC000;
    const uint32_t attributes = start + ULA_BITMAP_SIZE;
    areas[0] = (ScreenArea){"the bitmap", start, attributes, cell, THIRD, THIRD, LOWER_ROWS, false, false};
    areas[1] = (ScreenArea){"the attributes",
                            attributes,
                            start + ULA_SCREEN_SIZE,
                            cell + ULA_BITMAP_SIZE,
                            0x80,
                            0x100,
                            0,
                            false,
                            false};
    return 2;
}

const CrashRules SPECTRUM_CRASHES = {
    .processor = &Z80_CRASHES,
    .is_paging = is_paging,
    .slow_bits = slow_bits,
    .firmware_may_set = firmware_may_set,
    .stuck_hint = stuck_hint,
    .find_areas = find_areas,
};
