/* What each mnemonic does to the registers. Private to the core. */
#ifndef CPU_M6502_OPERATIONS_H
#define CPU_M6502_OPERATIONS_H

#include "cpu/m6502_core.h"

enum { UNSTABLE_BITS = 0xEE };

INLINE void set_flag(Core *c, uint8_t flag, bool on)
{
    c->p = (uint8_t)((c->p & ~flag) | (on ? flag : 0));
}

/* Sets N and Z by a result, and returns it. */
INLINE uint8_t result(Core *c, int value)
{
    const uint8_t byte = (uint8_t)value;
    c->p = (uint8_t)((c->p & ~(M6502_NEGATIVE | M6502_ZERO)) | (byte & M6502_NEGATIVE) |
                     (byte == 0 ? M6502_ZERO : 0));
    return byte;
}

INLINE uint8_t shifted(Core *c, int value, bool carry)
{
    set_flag(c, M6502_CARRY, carry);
    return result(c, value);
}

INLINE uint8_t compare(Core *c, uint8_t left, uint8_t right)
{
    return shifted(c, left - right, left >= right);
}

INLINE void add_binary(Core *c, uint8_t value)
{
    const int sum = c->a + value + (c->p & M6502_CARRY);
    set_flag(c, M6502_OVERFLOW, (c->a ^ sum) & (value ^ sum) & 0x80);
    c->a = shifted(c, sum, sum > 0xFF);
}

/* In decimal mode Z follows the binary sum, and N and V the sum with only its low digit corrected. */
INLINE void add(Core *c, uint8_t value)
{
    if (!(c->p & M6502_DECIMAL)) {
        add_binary(c, value);
        return;
    }
    const int carry = c->p & M6502_CARRY;
    const int units = (c->a & 0x0F) + (value & 0x0F) + carry;
    const int sum = (c->a & 0xF0) + (value & 0xF0) + (units > 9 ? 0x10 | ((units + 6) & 0x0F) : units);
    set_flag(c, M6502_ZERO, (uint8_t)(c->a + value + carry) == 0);
    set_flag(c, M6502_NEGATIVE, sum & 0x80);
    set_flag(c, M6502_OVERFLOW, (c->a ^ sum) & (value ^ sum) & 0x80);
    set_flag(c, M6502_CARRY, sum >= 0xA0);
    c->a = (uint8_t)(sum >= 0xA0 ? sum + 0x60 : sum);
}

/* The flags follow the binary difference in either mode; each digit that borrowed then loses 6. */
INLINE void subtract(Core *c, uint8_t value)
{
    const bool units_borrow = (c->a & 0x0F) < (value & 0x0F) + !(c->p & M6502_CARRY);
    add_binary(c, (uint8_t)~value);
    if (c->p & M6502_DECIMAL) {
        const int tens = c->p & M6502_CARRY ? c->a : c->a - 0x60;
        c->a = (uint8_t)((tens & 0xF0) | ((units_borrow ? c->a - 6 : c->a) & 0x0F));
    }
}

/* ARR rotates through the adder, so it picks up an overflow and decimal corrections. */
INLINE void and_rotate(Core *c, uint8_t value)
{
    const int masked = c->a & value;
    c->a = shifted(c, masked >> 1 | (c->p & M6502_CARRY) << 7, masked & 0x80);
    set_flag(c, M6502_OVERFLOW, (masked ^ c->a) & 0x40);
    if (!(c->p & M6502_DECIMAL))
        return;
    if ((masked & 0x0F) >= 0x05)
        c->a = (uint8_t)((c->a & 0xF0) | ((c->a + 6) & 0x0F));
    set_flag(c, M6502_CARRY, masked >= 0x50);
    if (masked >= 0x50)
        c->a = (uint8_t)(c->a + 0x60);
}

INLINE void test_bits(Core *c, uint8_t value)
{
    set_flag(c, M6502_NEGATIVE, value & 0x80);
    set_flag(c, M6502_OVERFLOW, value & 0x40);
    set_flag(c, M6502_ZERO, (value & c->a) == 0);
}

/* One line a mnemonic; `v` is the byte that the instruction read. */
/* clang-format off */
#define TAKES(name, effect) INLINE void do_##name(Core *c, uint8_t v) { (void)c; (void)v; effect; }
#define GIVES(name, value) INLINE uint8_t do_##name(Core *c) { return (uint8_t)(value); }
#define CHANGES(name, value) INLINE uint8_t do_##name(Core *c, uint8_t v) { return value; }
#define COMBINES(name, first, then) \
    INLINE uint8_t do_##name(Core *c, uint8_t v) { v = do_##first(c, v); do_##then(c, v); return v; }

TAKES(ADC, add(c, v))
TAKES(SBC, subtract(c, v))
TAKES(AND, c->a = result(c, c->a & v))
TAKES(EOR, c->a = result(c, c->a ^ v))
TAKES(ORA, c->a = result(c, c->a | v))
TAKES(BIT, test_bits(c, v))
TAKES(CMP, compare(c, c->a, v))
TAKES(CPX, compare(c, c->x, v))
TAKES(CPY, compare(c, c->y, v))
TAKES(LDA, c->a = result(c, v))
TAKES(LDX, c->x = result(c, v))
TAKES(LDY, c->y = result(c, v))
TAKES(PLA, c->a = result(c, v))
TAKES(PLP, c->p = (uint8_t)((v & ~M6502_BREAK) | M6502_ALWAYS_SET))
TAKES(NOP, (void)0)

TAKES(CLC, set_flag(c, M6502_CARRY, false))
TAKES(CLD, set_flag(c, M6502_DECIMAL, false))
TAKES(CLI, set_flag(c, M6502_IRQ_MASKED, false))
TAKES(CLV, set_flag(c, M6502_OVERFLOW, false))
TAKES(SEC, set_flag(c, M6502_CARRY, true))
TAKES(SED, set_flag(c, M6502_DECIMAL, true))
TAKES(SEI, set_flag(c, M6502_IRQ_MASKED, true))
TAKES(DEX, c->x = result(c, c->x - 1))
TAKES(DEY, c->y = result(c, c->y - 1))
TAKES(INX, c->x = result(c, c->x + 1))
TAKES(INY, c->y = result(c, c->y + 1))
TAKES(TAX, c->x = result(c, c->a))
TAKES(TAY, c->y = result(c, c->a))
TAKES(TSX, c->x = result(c, c->s))
TAKES(TXA, c->a = result(c, c->x))
TAKES(TYA, c->a = result(c, c->y))
TAKES(TXS, c->s = c->x)

CHANGES(ASL, shifted(c, v << 1, v & 0x80))
CHANGES(LSR, shifted(c, v >> 1, v & 0x01))
CHANGES(ROL, shifted(c, v << 1 | (c->p & M6502_CARRY), v & 0x80))
CHANGES(ROR, shifted(c, v >> 1 | (c->p & M6502_CARRY) << 7, v & 0x01))
CHANGES(DEC, result(c, v - 1))
CHANGES(INC, result(c, v + 1))

GIVES(STA, c->a)
GIVES(STX, c->x)
GIVES(STY, c->y)
GIVES(PHA, c->a)
GIVES(PHP, c->p | M6502_BREAK)

GIVES(BCC, !(c->p & M6502_CARRY))
GIVES(BCS, c->p & M6502_CARRY)
GIVES(BNE, !(c->p & M6502_ZERO))
GIVES(BEQ, c->p & M6502_ZERO)
GIVES(BPL, !(c->p & M6502_NEGATIVE))
GIVES(BMI, c->p & M6502_NEGATIVE)
GIVES(BVC, !(c->p & M6502_OVERFLOW))
GIVES(BVS, c->p & M6502_OVERFLOW)

/* Undocumented: mostly two operations that the decoder starts at once. */
COMBINES(SLO, ASL, ORA)
COMBINES(RLA, ROL, AND)
COMBINES(SRE, LSR, EOR)
COMBINES(RRA, ROR, ADC)
COMBINES(DCP, DEC, CMP)
COMBINES(ISB, INC, SBC)
TAKES(LAX, c->a = c->x = result(c, v))
TAKES(LAS, c->a = c->x = c->s = result(c, c->s & v))
TAKES(ALR, c->a = do_LSR(c, c->a & v))
TAKES(ANC, c->a = shifted(c, c->a & v, c->a & v & 0x80))
TAKES(ARR, and_rotate(c, v))
TAKES(SBX, c->x = compare(c, c->a & c->x, v))
TAKES(ANE, c->a = result(c, (c->a | c->cpu->ane_bits) & c->x & v))
TAKES(LXA, c->a = c->x = result(c, (c->a | UNSTABLE_BITS) & v))
GIVES(SAX, c->a & c->x)
GIVES(SHA, c->a & c->x)
GIVES(SHX, c->x)
GIVES(SHY, c->y)
GIVES(TAS, c->s = c->a & c->x)
/* clang-format on */

#endif
