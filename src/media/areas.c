#include "media/areas.h"

#include "machines/atari2600.h"
#include "machines/bbc.h"
#include "machines/c64.h"
#include "machines/spectrum.h"

static const Area ATARI2600_AREAS[] = {
    {0x0080, AREA_HARDWARE, "TIA"},     {0x0100, AREA_RAM, "RAM"},
    {0x0280, AREA_HARDWARE, "mirrors"}, {0x0300, AREA_HARDWARE, "RIOT"},
    {0xF000, AREA_HARDWARE, "mirrors"}, {ADDRESSES, AREA_CARTRIDGE, "cartridge"}};

static const Area BBC_AREAS[] = {{0x0090, AREA_RAM, "zero page"},
                                 {0x00B0, AREA_LENT, "network, NMI and command workspace"},
                                 {0x00D0, AREA_SYSTEM, "filing system's zero page"},
                                 {0x00E2, AREA_SYSTEM, "VDU driver's zero page"},
                                 {0x0100, AREA_SYSTEM, "OS zero page"},
                                 {0x0200, AREA_STACK, "stack"},
                                 {0x0300, AREA_SYSTEM, "OS vectors and workspace"},
                                 {0x0380, AREA_LENT, "VDU variables"},
                                 {0x0400, AREA_SYSTEM, "tape workspace and keyboard buffer"},
                                 {0x0800, AREA_RAM, "language workspace"},
                                 {0x0880, AREA_SYSTEM, "sound workspace and buffers"},
                                 {0x08C0, AREA_LENT, "printer buffer"},
                                 {0x0900, AREA_SYSTEM, "envelopes"},
                                 {0x0B00, AREA_LENT, "tape and serial buffers"},
                                 {0x0C00, AREA_LENT, "function keys"},
                                 {0x0D00, AREA_LENT, "defined characters"},
                                 {0x0E00, AREA_LENT, "NMI routine and ROM tables"},
                                 {0x1100, AREA_LENT, "disc catalogue and workspace"},
                                 {0x1900, AREA_LENT, "disc file buffers"},
                                 {0x3000, AREA_RAM, "RAM"},
                                 {0x8000, AREA_LIKELY_SCREEN, "screen, at most"},
                                 {0xC000, AREA_COVERED, "paged ROMs"},
                                 {0xFC00, AREA_FIRMWARE, "OS ROM"},
                                 {0xFF00, AREA_HARDWARE, "hardware, in the OS ROM's place"},
                                 {ADDRESSES, AREA_FIRMWARE, "OS ROM"}};

static const Area C64_AREAS[] = {{0x0002, AREA_HARDWARE, "processor port"},
                                 {0x0090, AREA_RAM, "BASIC's zero page"},
                                 {0x00FB, AREA_LENT, "KERNAL's zero page"},
                                 {0x0100, AREA_RAM, "zero page"},
                                 {0x0200, AREA_STACK, "stack"},
                                 {0x0334, AREA_SYSTEM, "KERNAL's workspace and vectors"},
                                 {0x0400, AREA_LENT, "tape buffer"},
                                 {0x0800, AREA_LIKELY_SCREEN, "screen"},
                                 {0xA000, AREA_RAM, "RAM"},
                                 {0xC000, AREA_COVERED, "BASIC ROM"},
                                 {0xD000, AREA_RAM, "RAM"},
                                 {0xE000, AREA_HARDWARE, "VIC-II, SID, colour RAM and CIAs"},
                                 {ADDRESSES, AREA_COVERED, "KERNAL ROM"}};

static const Area SPECTRUM_AREAS[] = {{0x4000, AREA_FIRMWARE, "ROM"},
                                      {0x5B00, AREA_SCREEN, "screen"},
                                      {0x5C00, AREA_LENT, "printer buffer, or the 128K's variables"},
                                      {0x5CCB, AREA_SYSTEM, "system variables"},
                                      {0x5E00, AREA_LENT, "BASIC loader"},
                                      {ADDRESSES, AREA_RAM, "RAM"}};

/* The 6507 has 13 address lines, and its chips heed only some of those. */
static uint16_t fold_atari2600(uint16_t address)
{
    if (address & 0x1000)
        return 0xF000 | address;
    return (address & 0x280) == 0x280 ? address & 0x2FF : address & 0x80 ? address & 0xFF : address & 0x3F;
}

static bool switches_atari2600(uint16_t address)
{
    return (address >= 0xFFE0 && address < 0xFFFC) || address == 0x3E || address == 0x3F;
}

static bool switches_bbc(uint16_t address)
{
    return address >= 0xFE30 && address < 0xFE40;
}

static bool switches_c64(uint16_t address)
{
    return address <= 1 || (address >= 0xDE00 && address < 0xE000);
}

static void note_values(bool *values, const RegisterStore *store, uint16_t address, uint8_t mask)
{
    if (store->address == address && ((store->ones | store->zeros) & mask) == mask)
        values[store->ones & mask] = true;
}

static void find_shown_by_c64(const RegisterStore *stores, size_t count, bool *is_shown)
{
    enum {
        BANK = 0x4000,
        MATRIX = 0x400,
        CHARACTERS = 0x800,
        BITMAP = 8000,
        BITMAP_MODE = 0x20,
        FIRST_BANK = 3,
        USUAL_MEMORY = 0x14
    };
    bool banks[4] = {false};
    bool memories[UINT8_MAX + 1] = {false};
    bool modes[BITMAP_MODE + 1] = {false};
    for (size_t i = 0; i < count; i++) {
        note_values(banks, &stores[i], 0xDD00, 3);
        note_values(memories, &stores[i], 0xD018, 0xFE);
        note_values(modes, &stores[i], 0xD011, BITMAP_MODE);
        /* As by ORA and AND on what the register held. */
        if (stores[i].address == 0xD018 && (stores[i].ones | stores[i].zeros) != 0)
            memories[((USUAL_MEMORY & ~stores[i].zeros) | stores[i].ones) & 0xFE] = true;
    }
    banks[FIRST_BANK] |= !banks[0] && !banks[1] && !banks[2];
    for (unsigned bank = 0; bank < 4; bank++) {
        bool *base = is_shown + (FIRST_BANK - bank) * BANK;
        for (unsigned memory = 0; memory <= UINT8_MAX && banks[bank]; memory++) {
            const bool is_rom = bank % 2 == 1 && (memory & 0x0C) == 0x04;
            memset(base + (memory >> 4) * MATRIX, true, memories[memory] ? MATRIX : 0);
            for (unsigned at = 0; memories[memory] && at < BITMAP; at++) {
                base[(memory & 0x0E) / 2 * CHARACTERS + at % CHARACTERS] |= !is_rom;
                base[(memory & 0x08) / 2 * CHARACTERS + at] |=
                    modes[BITMAP_MODE] && (bank % 2 == 0 || (memory & 0x08) != 0);
            }
        }
    }
}

static uint16_t unmirrored(uint16_t address)
{
    return address;
}

static const struct {
    const FbMachine *machine;
    AddressSpace space;
} MACHINES[] = {
    {&ATARI2600,
     {ATARI2600_AREAS, fold_atari2600, switches_atari2600, 0xFFFC, 0x80, .stack_top = 0xFF,
      .halting_register = 0x02, .cartridge_ram = 0x100}},
    {&BBC,
     {BBC_AREAS, unmirrored, switches_bbc, ADDRESSES, 0xFE30, .halting_register = NO_ADDRESS,
      .has_screen_anywhere = true}},
    {&C64,
     {C64_AREAS, unmirrored, switches_c64, 0xFFFA, 0xD400, .halting_register = NO_ADDRESS,
      .has_screen_anywhere = true, .find_shown = find_shown_by_c64}},
    {&SPECTRUM, {SPECTRUM_AREAS, unmirrored, NULL, ADDRESSES, 0x5B00, .halting_register = NO_ADDRESS}}};

const AddressSpace *address_space(const FbMachine *machine)
{
    size_t index = 0;
    while (MACHINES[index].machine != machine)
        index++;
    return &MACHINES[index].space;
}

const Area *area_at(const AddressSpace *space, uint16_t address)
{
    const Area *area = space->areas;
    while (area->end <= address)
        area++;
    return area;
}
