#include "map/effect.h"

#include "cpu/z80_opcodes.h"

enum { IN_A, IN_B, IN_C };
enum {
    A = FIRST_REGISTER << IN_A,
    B = FIRST_REGISTER << IN_B,
    C = FIRST_REGISTER << IN_C,
    D = C << 1,
    E = C << 2,
    H = C << 3,
    L = C << 4,
    IXH = C << 5,
    IXL = C << 6,
    IYH = C << 7,
    IYL = C << 8,
    BC = B | C,
    DE = D | E,
    HL = H | L,
    BUT_CARRY = ALL_FLAGS & ~FLAG_CARRY,
    OF_ROTATION = FLAG_CARRY | FLAG_OTHERS
};

static Resources pair_of(const Z80Instruction *instruction)
{
    return instruction->index == 0 ? HL : instruction->index == Z80_PREFIX_IX ? IXH | IXL : IYH | IYL;
}

/* 0 for an operand that is no register, or one that is not kept track of. */
static Resources registers_of(const Z80Instruction *instruction, Z80Operand operand)
{
    static const Resources PLAIN[Z80_NUMBER] = {
        [Z80_B] = B, [Z80_C] = C,   [Z80_D] = D,   [Z80_E] = E,
        [Z80_A] = A, [Z80_BC] = BC, [Z80_DE] = DE, [Z80_AF] = A | ALL_FLAGS};
    const Resources pair = z80_uses_at_hl(instruction) ? HL : pair_of(instruction);
    if (operand == Z80_H || operand == Z80_L || operand == Z80_HL)
        return pair & (operand == Z80_H ? H | IXH | IYH : operand == Z80_L ? L | IXL | IYL : ALL_RESOURCES);
    return operand < Z80_NUMBER ? PLAIN[operand] : 0;
}

static void use_operand(Effect *effect, const Z80Instruction *instruction, Z80Operand operand, bool reads,
                        bool writes)
{
    const Resources registers = registers_of(instruction, operand);
    effect->reads |= reads ? registers : 0;
    effect->writes |= writes ? registers : 0;
    effect->uses_stack_pointer |= (operand == Z80_SP && reads) || operand == Z80_AT_SP;
    effect->sets_stack_pointer |= operand == Z80_SP && writes;
    /* The firmware's interrupt routine counts on IY. */
    effect->is_kept |= operand == Z80_I || operand == Z80_R || operand == Z80_SP ||
                       (writes && (registers & (IYH | IYL)) != 0);
    if (operand == Z80_BYTE || operand == Z80_WORD) {
        effect->immediate = instruction->value;
        effect->is_word = operand == Z80_WORD;
    } else if (operand == Z80_AT_HL || operand == Z80_AT_BC || operand == Z80_AT_DE ||
               operand >= Z80_BYTE_AT) {
        effect->reach = operand >= Z80_BYTE_AT ? REACH_DIRECT : REACH_POINTER;
        effect->reads |= operand == Z80_AT_HL   ? pair_of(instruction)
                         : operand == Z80_AT_BC ? BC
                         : operand == Z80_AT_DE ? DE
                                                : 0;
        effect->width = operand == Z80_WORD_AT ? 2 : operand == Z80_BYTE_AT;
        effect->address = instruction->value;
        effect->loads = reads;
        effect->stores = writes;
    }
}

static uint8_t followed(Z80Operand operand)
{
    return operand == Z80_A ? IN_A : operand == Z80_B ? IN_B : operand == Z80_C ? IN_C : NO_REGISTER;
}

static void follow(Effect *effect, Z80Operand operand, ValueChange change, bool tests_result)
{
    if (followed(operand) == NO_REGISTER)
        return;
    effect->changed = followed(operand);
    effect->change = (uint8_t)(effect->immediate != NO_VALUE || change == VALUE_ADD || change == VALUE_COPY
                                   ? change
                                   : VALUE_UNKNOWN);
    effect->tests_result = tests_result;
}

static void add_load(Effect *effect, const Z80Instruction *instruction)
{
    const Z80Operand from = instruction->operands[1];
    use_operand(effect, instruction, instruction->operands[0], false, true);
    use_operand(effect, instruction, from, true, false);
    effect->writes |= from == Z80_I || from == Z80_R ? BUT_CARRY : 0;
    effect->source = followed(from);
    follow(effect, instruction->operands[0], effect->source != NO_REGISTER ? VALUE_COPY : VALUE_SET, false);
}

static void add_arithmetic(Effect *effect, const Z80Instruction *instruction)
{
    const Z80Mnemonic mnemonic = instruction->mnemonic;
    const Z80Operand first = instruction->operands[0];
    const bool is_logic = mnemonic == Z80_AND || mnemonic == Z80_OR || mnemonic == Z80_XOR;
    const bool is_self = first == Z80_A && instruction->operands[1] == Z80_A;
    const bool zeroes = is_self && (mnemonic == Z80_XOR || mnemonic == Z80_SUB);
    use_operand(effect, instruction, first, !zeroes, mnemonic != Z80_CP && !(is_self && is_logic && !zeroes));
    use_operand(effect, instruction, instruction->operands[1], !zeroes, false);
    effect->reads |= mnemonic == Z80_ADC || mnemonic == Z80_SBC ? FLAG_CARRY : 0;
    effect->writes |= mnemonic == Z80_ADD && first != Z80_A ? OF_ROTATION : ALL_FLAGS;
    effect->clears = is_logic || zeroes ? FLAG_CARRY : 0;
    effect->calculates = mnemonic != Z80_CP && mnemonic != Z80_AND && !is_self;
    effect->immediate = zeroes ? 0 : effect->immediate;
    follow(effect, first,
           zeroes                ? VALUE_SET
           : mnemonic == Z80_AND ? VALUE_AND
           : mnemonic == Z80_OR  ? VALUE_OR
           : mnemonic == Z80_XOR ? VALUE_XOR
                                 : VALUE_UNKNOWN,
           mnemonic != Z80_CP);
}

static void add_flow(Effect *effect, const Z80Instruction *instruction)
{
    static const uint8_t TESTED[] = {FLAG_ZERO, FLAG_CARRY, FLAG_OVERFLOW, FLAG_SIGN};
    const Z80Mnemonic mnemonic = instruction->mnemonic;
    const Z80Operand condition = instruction->operands[0];
    effect->flow = mnemonic == Z80_CALL || mnemonic == Z80_RST                           ? FLOW_CALL
                   : mnemonic == Z80_RET || mnemonic == Z80_RETI || mnemonic == Z80_RETN ? FLOW_RETURN
                   : instruction->operands[1] == Z80_HL                                  ? FLOW_INDIRECT
                                                                                         : FLOW_JUMP;
    effect->target = instruction->value;
    effect->reads = effect->flow == FLOW_INDIRECT ? pair_of(instruction) : 0;
    effect->is_conditional = condition >= Z80_IF_B && condition <= Z80_IF_M;
    effect->is_kept = !effect->is_conditional || condition == Z80_IF_B;
    if (condition == Z80_IF_B) {
        effect->reads = effect->writes = B;
    } else if (effect->is_conditional) {
        effect->reads = effect->condition = TESTED[(condition - Z80_IF_NZ) / 2];
        effect->is_taken_if_set = (condition - Z80_IF_NZ) % 2;
    }
}

/* Shifts, and the bits' instructions. */
static void add_bitwise(Effect *effect, const Z80Instruction *instruction)
{
    const Z80Mnemonic mnemonic = instruction->mnemonic;
    use_operand(effect, instruction, instruction->operands[mnemonic >= Z80_BIT], true, mnemonic != Z80_BIT);
    use_operand(effect, instruction, instruction->copy, false, true);
    effect->reads |= mnemonic == Z80_RL || mnemonic == Z80_RR ? FLAG_CARRY : 0;
    effect->writes |= mnemonic == Z80_BIT ? BUT_CARRY : mnemonic < Z80_BIT ? ALL_FLAGS : 0;
}

/* These are never called idle, and are taken to use whatever they change. */
static void add_other(Effect *effect, const Z80Instruction *instruction)
{
    const Z80Mnemonic mnemonic = instruction->mnemonic;
    effect->is_kept = true;
    effect->is_delay = mnemonic == Z80_NOP;
    effect->reads_port = mnemonic == Z80_HALT || (mnemonic >= Z80_IN && mnemonic <= Z80_INIR);
    effect->writes_port = mnemonic >= Z80_OTDR && mnemonic <= Z80_OUTI;
    if (mnemonic == Z80_IN || mnemonic == Z80_OUT) {
        const bool by_pair = instruction->operands[mnemonic == Z80_IN] == Z80_PORT_C;
        use_operand(effect, instruction, instruction->operands[mnemonic == Z80_OUT], mnemonic == Z80_OUT,
                    mnemonic == Z80_IN);
        effect->reads |= by_pair ? BC : A;
        effect->writes |= by_pair && mnemonic == Z80_IN ? BUT_CARRY : 0;
    } else if (mnemonic == Z80_EX) {
        use_operand(effect, instruction, instruction->operands[0], true, true);
        use_operand(effect, instruction, instruction->operands[1], true, true);
    } else if (mnemonic == Z80_EXX) {
        effect->reads = effect->writes = BC | DE | HL;
    } else if (mnemonic != Z80_NOP && mnemonic != Z80_HALT && mnemonic != Z80_DI && mnemonic != Z80_EI &&
               mnemonic != Z80_IM) {
        const bool moves = mnemonic >= Z80_LDD && mnemonic <= Z80_LDIR;
        effect->writes = BC | HL | (moves ? DE | FLAG_OVERFLOW | FLAG_OTHERS : A | ALL_FLAGS);
        effect->reads = moves ? A | BC | DE | HL : effect->writes;
        effect->step = (int8_t)(mnemonic == Z80_LDI || mnemonic == Z80_LDIR);
        effect->reach = REACH_POINTER;
        effect->loads = effect->stores = true;
    }
}

static void add_on_accumulator(Effect *effect, Z80Mnemonic mnemonic)
{
    const bool of_carry = mnemonic == Z80_SCF || mnemonic == Z80_CCF;
    const bool sets_all = mnemonic == Z80_DAA || mnemonic == Z80_NEG;
    effect->reads =
        (of_carry ? 0 : A) | (mnemonic == Z80_DAA ? OF_ROTATION
                              : mnemonic == Z80_RLA || mnemonic == Z80_RRA || mnemonic == Z80_CCF ? FLAG_CARRY
                                                                                                  : 0);
    effect->writes = (of_carry ? 0 : A) | (sets_all              ? ALL_FLAGS
                                           : mnemonic == Z80_CPL ? FLAG_OTHERS
                                                                 : OF_ROTATION);
    effect->sets = mnemonic == Z80_SCF ? FLAG_CARRY : 0;
}

Effect z80_effect(uint16_t pc, const uint8_t bytes[EFFECT_BYTES])
{
    const Z80Instruction instruction = z80_decode(pc, bytes);
    const Z80Mnemonic mnemonic = instruction.mnemonic;
    const Z80Operand first = instruction.operands[0];
    Effect effect = {instruction.length, instruction.cycles, .index = NO_REGISTER, .immediate = NO_VALUE,
                     .source = NO_REGISTER};
    switch (mnemonic) {
    case Z80_LD:
        add_load(&effect, &instruction);
        break;
    case Z80_ADC:
    case Z80_ADD:
    case Z80_AND:
    case Z80_CP:
    case Z80_OR:
    case Z80_SBC:
    case Z80_SUB:
    case Z80_XOR:
        add_arithmetic(&effect, &instruction);
        break;
    case Z80_INC:
    case Z80_DEC:
        use_operand(&effect, &instruction, first, true, true);
        effect.writes |= first <= Z80_A ? BUT_CARRY : 0;
        effect.step = mnemonic == Z80_INC ? 1 : -1;
        follow(&effect, first, VALUE_ADD, true);
        break;
    case Z80_PUSH:
    case Z80_POP:
        use_operand(&effect, &instruction, first, mnemonic == Z80_PUSH, mnemonic == Z80_POP);
        effect.pushes = mnemonic == Z80_PUSH ? 2 : -2;
        effect.is_kept = true;
        break;
    case Z80_CALL:
    case Z80_DJNZ:
    case Z80_JP:
    case Z80_JR:
    case Z80_RET:
    case Z80_RETI:
    case Z80_RETN:
    case Z80_RST:
        add_flow(&effect, &instruction);
        break;
    case Z80_CCF:
    case Z80_CPL:
    case Z80_DAA:
    case Z80_NEG:
    case Z80_RLA:
    case Z80_RLCA:
    case Z80_RRA:
    case Z80_RRCA:
    case Z80_SCF:
        add_on_accumulator(&effect, mnemonic);
        break;
    default:
        (mnemonic >= Z80_RLC ? add_bitwise : add_other)(&effect, &instruction);
    }
    return effect;
}
