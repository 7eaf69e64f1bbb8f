#include "map/effect.h"

#include "cpu/m6502_opcodes.h"

enum { IN_A, IN_X, IN_Y };
enum {
    C = FLAG_CARRY,
    Z = FLAG_ZERO,
    N = FLAG_SIGN,
    V = FLAG_OVERFLOW,
    NZ = N | Z,
    A = FIRST_REGISTER << IN_A,
    X = FIRST_REGISTER << IN_X,
    Y = FIRST_REGISTER << IN_Y
};

typedef struct {
    Resources reads, writes;
    uint8_t change, changed, source;
    int8_t step;
} Work;

/* Without the addressing mode's share. A shift's is for memory. */
static const Work WORK[M6502_TYA + 1] = {
    [M6502_ADC] = {.reads = A | C, .writes = A | NZ | C | V},
    [M6502_SBC] = {.reads = A | C, .writes = A | NZ | C | V},
    [M6502_AND] = {.reads = A, .writes = A | NZ, .change = VALUE_AND, .changed = IN_A},
    [M6502_ORA] = {.reads = A, .writes = A | NZ, .change = VALUE_OR, .changed = IN_A},
    [M6502_EOR] = {.reads = A, .writes = A | NZ, .change = VALUE_XOR, .changed = IN_A},
    [M6502_ASL] = {.writes = NZ | C},
    [M6502_LSR] = {.writes = NZ | C},
    [M6502_ROL] = {.reads = C, .writes = NZ | C},
    [M6502_ROR] = {.reads = C, .writes = NZ | C},
    [M6502_BIT] = {.reads = A, .writes = NZ | V},
    [M6502_CLC] = {.writes = C},
    [M6502_SEC] = {.writes = C},
    [M6502_CLV] = {.writes = V},
    [M6502_CMP] = {.reads = A, .writes = NZ | C, .change = VALUE_COMPARE, .changed = IN_A},
    [M6502_CPX] = {.reads = X, .writes = NZ | C, .change = VALUE_COMPARE, .changed = IN_X},
    [M6502_CPY] = {.reads = Y, .writes = NZ | C, .change = VALUE_COMPARE, .changed = IN_Y},
    [M6502_DEC] = {.writes = NZ},
    [M6502_INC] = {.writes = NZ},
    [M6502_DEX] = {.reads = X, .writes = X | NZ, .change = VALUE_ADD, .changed = IN_X, .step = -1},
    [M6502_DEY] = {.reads = Y, .writes = Y | NZ, .change = VALUE_ADD, .changed = IN_Y, .step = -1},
    [M6502_INX] = {.reads = X, .writes = X | NZ, .change = VALUE_ADD, .changed = IN_X, .step = 1},
    [M6502_INY] = {.reads = Y, .writes = Y | NZ, .change = VALUE_ADD, .changed = IN_Y, .step = 1},
    [M6502_LDA] = {.writes = A | NZ, .change = VALUE_SET, .changed = IN_A},
    [M6502_LDX] = {.writes = X | NZ, .change = VALUE_SET, .changed = IN_X},
    [M6502_LDY] = {.writes = Y | NZ, .change = VALUE_SET, .changed = IN_Y},
    [M6502_STA] = {.reads = A, .source = IN_A},
    [M6502_STX] = {.reads = X, .source = IN_X},
    [M6502_STY] = {.reads = Y, .source = IN_Y},
    [M6502_TAX] = {.reads = A, .writes = X | NZ, .change = VALUE_COPY, .changed = IN_X, .source = IN_A},
    [M6502_TAY] = {.reads = A, .writes = Y | NZ, .change = VALUE_COPY, .changed = IN_Y, .source = IN_A},
    [M6502_TXA] = {.reads = X, .writes = A | NZ, .change = VALUE_COPY, .changed = IN_A, .source = IN_X},
    [M6502_TYA] = {.reads = Y, .writes = A | NZ, .change = VALUE_COPY, .changed = IN_A, .source = IN_Y},
    [M6502_TSX] = {.writes = X | NZ, .changed = IN_X},
    [M6502_TXS] = {.reads = X, .source = IN_X},
    [M6502_PHA] = {.reads = A},
    [M6502_PHP] = {.reads = NZ | C | V},
    [M6502_PLA] = {.writes = A | NZ},
    [M6502_PLP] = {.writes = NZ | C | V}};

static void add_operand(Effect *effect, const M6502Opcode *opcode, const uint8_t *bytes)
{
    const M6502Mode mode = opcode->mode;
    if (mode == M6502_IMMEDIATE)
        effect->immediate = bytes[1];
    if (mode < M6502_ZP || mode == M6502_RELATIVE)
        return;
    effect->address = effect->target = (uint16_t)(effect->length == 2 ? bytes[1] : bytes[1] | bytes[2] << 8);
    if (opcode->class == M6502_JUMP && mode == M6502_ABSOLUTE)
        return;
    effect->index = mode == M6502_ZP_X || mode == M6502_ABSOLUTE_X || mode == M6502_INDIRECT_X ? IN_X
                    : mode == M6502_ZP_Y || mode == M6502_ABSOLUTE_Y || mode == M6502_INDIRECT_Y
                        ? IN_Y
                        : NO_REGISTER;
    effect->reads |= effect->index != NO_REGISTER ? register_bit(effect->index) : 0;
    effect->reach = mode == M6502_INDIRECT_X       ? REACH_INDEXED_POINTER
                    : mode == M6502_INDIRECT_Y     ? REACH_POINTER
                    : effect->index != NO_REGISTER ? REACH_INDEXED
                                                   : REACH_DIRECT;
    effect->width = mode >= M6502_INDIRECT ? 2 : 1;
    effect->wraps = effect->length == 2;
    effect->stores =
        opcode->class == M6502_STORE || opcode->class == M6502_STORE_HIGH || opcode->class == M6502_MODIFY;
    effect->loads = !effect->stores || opcode->class == M6502_MODIFY;
}

static void add_flow(Effect *effect, const M6502Opcode *opcode, uint16_t pc, const uint8_t *bytes)
{
    static const uint8_t TESTED[] = {N, V, C, Z};
    if (opcode->class == M6502_BRANCH) {
        effect->flow = FLOW_JUMP;
        effect->is_conditional = true;
        effect->reads = effect->condition = TESTED[bytes[0] >> 6];
        effect->is_taken_if_set = bytes[0] & 0x20;
        effect->target = m6502_branch_target(pc, bytes[1]);
    } else if (opcode->class == M6502_JUMP) {
        const M6502Mnemonic mnemonic = opcode->mnemonic;
        effect->flow = mnemonic == M6502_JSR            ? FLOW_CALL
                       : mnemonic == M6502_BRK          ? FLOW_TRAP
                       : mnemonic == M6502_JAM          ? FLOW_STOP
                       : mnemonic != M6502_JMP          ? FLOW_RETURN
                       : opcode->mode == M6502_INDIRECT ? FLOW_INDIRECT
                                                        : FLOW_JUMP;
        effect->pushes = mnemonic == M6502_RTI ? -1 : 0;
        effect->writes = mnemonic == M6502_RTI ? NZ | C | V : 0;
        effect->is_kept = true;
    }
}

Effect m6502_effect(uint16_t pc, const uint8_t bytes[EFFECT_BYTES])
{
    const M6502Opcode *opcode = m6502_opcode(bytes[0]);
    const M6502Mnemonic mnemonic = opcode->mnemonic;
    /* The undocumented ones are taken to use and to change everything. */
    const Work work = mnemonic <= M6502_TYA
                          ? WORK[mnemonic]
                          : (Work){.reads = A | X | Y | NZ | C | V, .writes = A | X | NZ | C | V};
    const Resources shifted = opcode->mode == M6502_ACCUMULATOR ? A : 0;
    const bool needs_value = work.change != VALUE_COPY && work.change != VALUE_ADD;
    Effect effect = {.length = (uint8_t)m6502_length(opcode),
                     .cycles = (uint8_t)m6502_cycles(opcode),
                     .reads = work.reads | shifted,
                     .writes = work.writes | shifted,
                     .clears = mnemonic == M6502_CLC   ? C
                               : mnemonic == M6502_CLV ? V
                               : mnemonic == M6502_LSR ? N
                                                       : 0,
                     .sets = mnemonic == M6502_SEC ? C : 0,
                     .index = NO_REGISTER,
                     .immediate = NO_VALUE,
                     .change = needs_value && opcode->mode != M6502_IMMEDIATE ? VALUE_UNKNOWN : work.change,
                     .changed = work.changed,
                     .source = mnemonic <= M6502_TYA ? work.source : NO_REGISTER,
                     .step = work.step,
                     .pushes = (int8_t)((opcode->class == M6502_PUSH) - (opcode->class == M6502_PULL)),
                     .uses_stack_pointer =
                         mnemonic == M6502_TSX || mnemonic == M6502_LAS || mnemonic == M6502_TAS,
                     .sets_stack_pointer = mnemonic == M6502_TXS,
                     .calculates = mnemonic == M6502_ADC || mnemonic == M6502_SBC || mnemonic == M6502_ORA ||
                                   mnemonic == M6502_EOR,
                     .is_delay = mnemonic == M6502_NOP};
    effect.tests_result = mnemonic <= M6502_TYA && (effect.writes & register_bit(effect.changed)) != 0;
    effect.is_kept = mnemonic > M6502_TYA || effect.pushes != 0 ||
                     (effect.writes == 0 && opcode->class != M6502_STORE && opcode->class != M6502_BRANCH);
    add_operand(&effect, opcode, bytes);
    add_flow(&effect, opcode, pc, bytes);
    return effect;
}
