#include "check/crash/crash.h"
#include "check/crash/m6502_steps.h"
#include "cpu/m6502.h"
#include "cpu/m6502_opcodes.h"

enum { BRK = 0x00, JSR = 0x20, PLP = 0x28, PLA = 0x68 };

static ActKind kind_of(const M6502Opcode *opcode)
{
    switch (opcode->mnemonic) {
    case M6502_JSR:
        return ACT_CALL;
    case M6502_RTS:
    case M6502_RTI:
        return ACT_RETURN;
    case M6502_JMP:
        return opcode->mode == M6502_INDIRECT ? ACT_INDIRECT_JUMP : ACT_OTHER;
    case M6502_BRK:
        return ACT_TRAP;
    case M6502_JAM:
        return ACT_JAM;
    case M6502_SEI:
        return ACT_MASKS;
    case M6502_TSX:
        return ACT_READS_STACK_POINTER;
    default:
        return ACT_OTHER;
    }
}

static Act act_of(const FbEvent *instruction)
{
    const M6502Opcode *opcode = m6502_opcode(instruction->value);
    return (Act){kind_of(opcode), (uint8_t)m6502_length(opcode),
                 opcode->mode == M6502_ABSOLUTE || opcode->mode == M6502_ZP};
}

static bool is_call(uint8_t opcode)
{
    return opcode == JSR || opcode == BRK;
}

static bool is_pull(uint8_t opcode)
{
    return opcode == PLA || opcode == PLP;
}

static uint8_t tested_bits(const FbEvent *const *instructions, size_t count)
{
    const M6502Mnemonic reader = m6502_opcode(instructions[0]->value)->mnemonic;
    const M6502Opcode *next = m6502_opcode(instructions[count > 1]->value);
    const bool is_plain = reader == M6502_BIT || reader == M6502_LDA;
    if (is_plain && (next->mnemonic == M6502_BPL || next->mnemonic == M6502_BMI))
        return 0x80;
    if (reader == M6502_BIT && (next->mnemonic == M6502_BVC || next->mnemonic == M6502_BVS))
        return 0x40;
    if (reader == M6502_BIT || reader == M6502_AND)
        return instructions[0]->registers.a;
    const M6502Mnemonic after = m6502_opcode(instructions[MIN(2, count - 1)]->value)->mnemonic;
    if (next->mode == M6502_ACCUMULATOR &&
        (after == M6502_BCC || after == M6502_BCS || after == M6502_BPL || after == M6502_BMI))
        return next->mnemonic == M6502_LSR || next->mnemonic == M6502_ROR ? 0x01 : 0xC0;
    if (next->mnemonic == M6502_AND && next->mode == M6502_IMMEDIATE)
        return instructions[1]->rest[0];
    return 0xFF;
}

const CrashProcessor M6502_CRASHES = {act_of,      is_call, is_pull, m6502_is_masked,
                                      tested_bits, 0xFF,    0x101,   0x100};
