/* The TIA's registers and geometry, for the chip and for the tools that reason about it. */
#ifndef CHIPS_TIA_REGISTERS_H
#define CHIPS_TIA_REGISTERS_H

#include <stdbool.h>
#include <stdint.h>

enum {
    TIA_WIDTH = 160,
    TIA_HBLANK = 68,
    TIA_LINE_CLOCKS = 228,
    TIA_CLOCKS_PER_CYCLE = 3,
    TIA_LINE_CYCLES = 76,
    TIA_BLOCK = 4, /* pixels to a playfield bit */
    TIA_BLOCKS = 40
};

/* clang-format off */
typedef enum {
    TIA_VSYNC, TIA_VBLANK, TIA_WSYNC, TIA_RSYNC, TIA_NUSIZ0, TIA_NUSIZ1, TIA_COLUP0, TIA_COLUP1,
    TIA_COLUPF, TIA_COLUBK, TIA_CTRLPF, TIA_REFP0, TIA_REFP1, TIA_PF0, TIA_PF1, TIA_PF2,
    TIA_RESP0, TIA_RESP1, TIA_RESM0, TIA_RESM1, TIA_RESBL, TIA_AUDC0, TIA_AUDC1, TIA_AUDF0,
    TIA_AUDF1, TIA_AUDV0, TIA_AUDV1, TIA_GRP0, TIA_GRP1, TIA_ENAM0, TIA_ENAM1, TIA_ENABL,
    TIA_HMP0, TIA_HMP1, TIA_HMM0, TIA_HMM1, TIA_HMBL, TIA_VDELP0, TIA_VDELP1, TIA_VDELBL,
    TIA_RESMP0, TIA_RESMP1, TIA_HMOVE, TIA_HMCLR, TIA_CXCLR, TIA_NAMED_REGISTERS,
    TIA_REGISTERS = 0x40
} TiaRegister;
/* clang-format on */

enum { TIA_INPT0 = 0x8, TIA_INPT4 = 0xC, TIA_INPT5 = 0xD };

/* In the order of their RES, GRP/ENA and HM registers. */
typedef enum { TIA_P0, TIA_P1, TIA_M0, TIA_M1, TIA_BL, TIA_OBJECTS } TiaObjectId;

enum { TIA_ON = 0x02 }; /* the bit that counts in VSYNC, VBLANK, RESMPx and the enables */
enum { TIA_REFLECT = 0x01, TIA_SCORE = 0x02, TIA_PRIORITY = 0x04 }; /* CTRLPF */

const char *tia_register_name(unsigned number);
const char *tia_object_name(unsigned object);
/* The bits of a written value that the chip looks at: none for a strobe. */
uint8_t tia_register_bits(unsigned number);
/* Colour clocks from a write to its effect. */
unsigned tia_register_delay(unsigned number);
/* The bits of a read that the chip supplies. */
uint8_t tia_driven_bits(unsigned number);

uint8_t tia_mirror(uint8_t bits);
/* The line that PF0, PF1 and PF2 draw: bit n is the block at x = 4n. */
uint64_t tia_playfield_blocks(const uint8_t playfield[3], bool reflected);

#endif
