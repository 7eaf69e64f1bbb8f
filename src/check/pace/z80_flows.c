#include "check/pace/polls.h"
#include "cpu/z80_opcodes.h"

/* A set of registers has a bit for each, by its operand; IX, IY and I borrow the places of pairs. */
#define REGISTER(name) (1U << Z80_##name)

enum {
    FLAGS = REGISTER(F),
    PAIR_BC = REGISTER(B) | REGISTER(C),
    PAIR_DE = REGISTER(D) | REGISTER(E),
    PAIR_HL = REGISTER(H) | REGISTER(L),
    INDEX_X = REGISTER(BC),
    INDEX_Y = REGISTER(DE),
    PAGE = REGISTER(HL) /* I */
};

static unsigned hl_or_index(const Z80Instruction *instruction, unsigned halves)
{
    return instruction->index == 0 ? halves : instruction->index == Z80_PREFIX_IX ? INDEX_X : INDEX_Y;
}

static unsigned registers_in(const Z80Instruction *instruction, Z80Operand operand)
{
    const bool displaced = z80_uses_at_hl(instruction);
    switch (operand) {
    case Z80_BC:
        return PAIR_BC;
    case Z80_DE:
        return PAIR_DE;
    case Z80_HL:
        return hl_or_index(instruction, PAIR_HL);
    case Z80_AF:
        return REGISTER(A) | FLAGS;
    case Z80_H:
    case Z80_L:
        return displaced ? 1U << operand : hl_or_index(instruction, 1U << operand);
    default:
        return operand >= Z80_B && operand <= Z80_F && operand != Z80_AT_HL ? 1U << operand : 0;
    }
}

static unsigned pointer_in(const Z80Instruction *instruction, Z80Operand operand)
{
    return operand == Z80_AT_HL   ? hl_or_index(instruction, PAIR_HL)
           : operand == Z80_AT_BC ? PAIR_BC
           : operand == Z80_AT_DE ? PAIR_DE
                                  : 0;
}

static Flow flow_of(const Z80Instruction *instruction)
{
    const Z80Operand *operands = instruction->operands;
    const unsigned first = registers_in(instruction, operands[0]);
    const unsigned second = registers_in(instruction, operands[1]);
    const unsigned pointer = pointer_in(instruction, operands[0]) | pointer_in(instruction, operands[1]);
    switch (instruction->mnemonic) {
    case Z80_LD:
    case Z80_POP:
        return (Flow){second, first, .pointer = pointer};
    case Z80_IN:
        return (Flow){0, first | (operands[1] == Z80_PORT_C ? FLAGS : 0), .pointer = 0};
    case Z80_CP:
    case Z80_BIT:
        return (Flow){first | second, FLAGS, .pointer = pointer};
    case Z80_INC:
    case Z80_DEC:
        return (Flow){first, first | (operands[0] <= Z80_A ? FLAGS : 0), .pointer = pointer};
    case Z80_RLA:
    case Z80_RLCA:
    case Z80_RRA:
    case Z80_RRCA:
    case Z80_NEG:
        return (Flow){REGISTER(A), REGISTER(A) | FLAGS, .pointer = 0};
    case Z80_EX:
    case Z80_SET:
    case Z80_RES:
        return (Flow){first | second, first | second, .pointer = pointer};
    case Z80_PUSH:
    case Z80_JP:
        return (Flow){0};
    default:
        return (Flow){first | second, first != 0 ? first | FLAGS : 0, .pointer = pointer};
    }
}

static unsigned pair_differs(unsigned a, unsigned b, unsigned high, unsigned low)
{
    return ((a ^ b) >> 8 ? high : 0) | ((a ^ b) & 0xFF ? low : 0);
}

static unsigned changed_registers(const FbRegisters *a, const FbRegisters *b)
{
    return (a->a != b->a ? REGISTER(A) : 0) | pair_differs(a->bc, b->bc, REGISTER(B), REGISTER(C)) |
           pair_differs(a->de, b->de, REGISTER(D), REGISTER(E)) |
           pair_differs(a->hl, b->hl, REGISTER(H), REGISTER(L)) | (a->ix != b->ix ? INDEX_X : 0) |
           (a->iy != b->iy ? INDEX_Y : 0) | (a->i != b->i ? PAGE : 0);
}

static Flow decode(uint16_t pc, const uint8_t bytes[LONGEST_INSTRUCTION])
{
    const Z80Instruction instruction = z80_decode(pc, bytes);
    const Z80Operand condition = instruction.operands[0];
    Flow flow = flow_of(&instruction);
    flow.tests =
        condition >= Z80_IF_NZ && condition <= Z80_IF_M && instruction.mnemonic != Z80_CALL ? FLAGS : 0;
    flow.length = instruction.length;
    flow.target = instruction.mnemonic == Z80_RET ? -1 : instruction.value;
    return flow;
}

const ProcessorFlows Z80_FLOWS = {decode, changed_registers};
