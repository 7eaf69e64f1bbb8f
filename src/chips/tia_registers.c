#include "chips/tia_registers.h"

static const struct {
    char name[7];
    uint8_t bits, delay;
} REGISTERS[TIA_REGISTERS] = {
    {"VSYNC", 0x02, 0},  {"VBLANK", 0xC2, 1}, {"WSYNC", 0, 0},     {"RSYNC", 0, 0},     {"NUSIZ0", 0x37, 0},
    {"NUSIZ1", 0x37, 0}, {"COLUP0", 0xFE, 0}, {"COLUP1", 0xFE, 0}, {"COLUPF", 0xFE, 0}, {"COLUBK", 0xFE, 0},
    {"CTRLPF", 0x37, 0}, {"REFP0", 0x08, 1},  {"REFP1", 0x08, 1},  {"PF0", 0xF0, 2},    {"PF1", 0xFF, 2},
    {"PF2", 0xFF, 2},    {"RESP0", 0, 0},     {"RESP1", 0, 0},     {"RESM0", 0, 0},     {"RESM1", 0, 0},
    {"RESBL", 0, 0},     {"AUDC0", 0x0F, 0},  {"AUDC1", 0x0F, 0},  {"AUDF0", 0x1F, 0},  {"AUDF1", 0x1F, 0},
    {"AUDV0", 0x0F, 0},  {"AUDV1", 0x0F, 0},  {"GRP0", 0xFF, 1},   {"GRP1", 0xFF, 1},   {"ENAM0", 0x02, 1},
    {"ENAM1", 0x02, 1},  {"ENABL", 0x02, 1},  {"HMP0", 0xF0, 2},   {"HMP1", 0xF0, 2},   {"HMM0", 0xF0, 2},
    {"HMM1", 0xF0, 2},   {"HMBL", 0xF0, 2},   {"VDELP0", 0x01, 0}, {"VDELP1", 0x01, 0}, {"VDELBL", 0x01, 0},
    {"RESMP0", 0x02, 0}, {"RESMP1", 0x02, 0}, {"HMOVE", 0, 0},     {"HMCLR", 0, 2},     {"CXCLR", 0, 0},
};

const char *tia_register_name(unsigned number)
{
    return REGISTERS[number].name;
}

const char *tia_object_name(unsigned object)
{
    static const char *const NAMES[TIA_OBJECTS] = {"player 0", "player 1", "missile 0", "missile 1",
                                                   "the ball"};
    return NAMES[object];
}

uint8_t tia_register_bits(unsigned number)
{
    return REGISTERS[number].bits;
}

unsigned tia_register_delay(unsigned number)
{
    return REGISTERS[number].delay;
}

uint8_t tia_driven_bits(unsigned number)
{
    return number > TIA_INPT5 ? 0x00 : 0xC0;
}

uint8_t tia_mirror(uint8_t bits)
{
    static const uint8_t NIBBLES[16] = {0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15};
    return (uint8_t)(NIBBLES[bits & 0x0F] << 4 | NIBBLES[bits >> 4]);
}

/* PF0 (its top four bits) and PF2 are drawn from their low bit up, PF1 from its high bit down. */
uint64_t tia_playfield_blocks(const uint8_t playfield[3], bool reflected)
{
    const uint64_t left = (uint64_t)(playfield[0] >> 4 | tia_mirror(playfield[1]) << 4 | playfield[2] << 12);
    if (!reflected)
        return left | left << 20;
    const uint64_t right =
        (uint64_t)(tia_mirror(playfield[2]) | playfield[1] << 8 | tia_mirror(playfield[0] & 0xF0) << 16);
    return left | right << 20;
}
