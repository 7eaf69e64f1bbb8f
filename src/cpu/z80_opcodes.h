/* What is known of a Z80 instruction without running it. */
#ifndef CPU_Z80_OPCODES_H
#define CPU_Z80_OPCODES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { Z80_LONGEST = 4 };
enum { Z80_PREFIX_BITS = 0xCB, Z80_PREFIX_IX = 0xDD, Z80_PREFIX_EXTENDED = 0xED, Z80_PREFIX_IY = 0xFD };

/* clang-format off */
typedef enum {
    Z80_NOP, Z80_ADC, Z80_ADD, Z80_AND, Z80_CALL, Z80_CCF, Z80_CP, Z80_CPD, Z80_CPDR, Z80_CPI, Z80_CPIR,
    Z80_CPL, Z80_DAA, Z80_DEC, Z80_DI, Z80_DJNZ, Z80_EI, Z80_EX, Z80_EXX, Z80_HALT, Z80_IM, Z80_IN, Z80_INC,
    Z80_IND, Z80_INDR, Z80_INI, Z80_INIR, Z80_JP, Z80_JR, Z80_LD, Z80_LDD, Z80_LDDR, Z80_LDI, Z80_LDIR,
    Z80_NEG, Z80_OR, Z80_OTDR, Z80_OTIR, Z80_OUT, Z80_OUTD, Z80_OUTI, Z80_POP, Z80_PUSH, Z80_RET, Z80_RETI,
    Z80_RETN, Z80_RLA, Z80_RLCA, Z80_RLD, Z80_RRA, Z80_RRCA, Z80_RRD, Z80_RST, Z80_SBC, Z80_SCF, Z80_SUB,
    Z80_XOR,
    /* After CB, in the order of their codes. */
    Z80_RLC, Z80_RRC, Z80_RL, Z80_RR, Z80_SLA, Z80_SRA, Z80_SLL, Z80_SRL, Z80_BIT, Z80_RES, Z80_SET
} Z80Mnemonic;

typedef enum {
    Z80_NONE,
    Z80_B, Z80_C, Z80_D, Z80_E, Z80_H, Z80_L, Z80_AT_HL, Z80_A, /* in the order of their codes */
    Z80_F, Z80_I, Z80_R, Z80_BC, Z80_DE, Z80_HL, Z80_SP, Z80_AF, Z80_OTHER_AF,
    Z80_AT_BC, Z80_AT_DE, Z80_AT_SP, Z80_PORT_C, Z80_ZERO,
    Z80_ALWAYS, Z80_IF_B, Z80_IF_NZ, Z80_IF_Z, Z80_IF_NC, Z80_IF_C, Z80_IF_PO, Z80_IF_PE, Z80_IF_P, Z80_IF_M,
    Z80_NUMBER, /* held in the opcode: a bit, a restart or an interrupt mode */
    Z80_BYTE, Z80_PORT, Z80_RELATIVE,  /* a byte follows the opcode */
    Z80_WORD, Z80_BYTE_AT, Z80_WORD_AT /* two do */
} Z80Operand;
/* clang-format on */

/* What DD or FD does to the opcode after it. */
typedef enum { Z80_INDEX_IGNORED, Z80_INDEX_REPLACES_HL, Z80_INDEX_DISPLACED } Z80Indexing;

extern const uint8_t Z80_INDEXING[256];

typedef struct {
    Z80Mnemonic mnemonic;
    Z80Operand operands[2];
    Z80Operand copy;     /* the register that also gets the result, after DD CB or FD CB */
    uint8_t index;       /* Z80_PREFIX_IX or Z80_PREFIX_IY if one stands for HL, otherwise 0 */
    int8_t displacement; /* of the index register */
    uint16_t value;      /* of the operand from Z80_NUMBER on; for a relative jump, its target */
    uint8_t length;
    uint8_t cycles, cycles_taken; /* without contention; the second if it branches or repeats */
} Z80Instruction;

/* Its index register then stands for the address alone, and not for H or L. */
static inline bool z80_uses_at_hl(const Z80Instruction *instruction)
{
    return instruction->operands[0] == Z80_AT_HL || instruction->operands[1] == Z80_AT_HL;
}

/* DD or FD before another prefix but CB is an instruction of its own, which does nothing. */
static inline bool z80_cancels_index(uint8_t code)
{
    return code == Z80_PREFIX_IX || code == Z80_PREFIX_IY || code == Z80_PREFIX_EXTENDED;
}

static inline uint8_t z80_interrupt_mode(uint8_t code)
{
    return (uint8_t)((code >> 3 & 3) - ((code >> 3 & 3) != 0));
}

Z80Instruction z80_decode(uint16_t pc, const uint8_t bytes[Z80_LONGEST]);
/* Letter case does not matter. */
bool z80_mnemonic_named(const char *name, Z80Mnemonic *mnemonic);
void z80_disassemble(uint16_t pc, const uint8_t bytes[Z80_LONGEST], char *text, size_t size);

#endif
