#include "cpu/z80_opcodes.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    Z80Mnemonic mnemonic;
    Z80Operand first, second;
    uint8_t cycles;
} Opcode;

static const Opcode OPCODES[2][256] = {
#define OPCODE(code, name, first, second, form, cycles) \
    [0][code] = {Z80_##name, Z80_##first, Z80_##second, cycles},
#define EXTENDED(code, name, first, second, form, cycles) \
    [1][code] = {Z80_##name, Z80_##first, Z80_##second, cycles},
#include "cpu/z80_opcodes.def"
#undef OPCODE
#undef EXTENDED
};

/* One bit for each operand; the index never reaches EX DE,HL. */
#define INDEXING(operands)                                                             \
    ((operands) >> Z80_AT_HL & 1                               ? Z80_INDEX_DISPLACED   \
     : (operands) & (1U << Z80_H | 1U << Z80_L | 1U << Z80_HL) ? Z80_INDEX_REPLACES_HL \
                                                               : Z80_INDEX_IGNORED)

const uint8_t Z80_INDEXING[256] = {
#define OPCODE(code, name, first, second, form, cycles) \
    [code] = INDEXING(                                  \
        Z80_##name == Z80_EX && Z80_##first == Z80_DE ? 0 : 1ULL << Z80_##first | 1ULL << Z80_##second),
#define EXTENDED(...)
#include "cpu/z80_opcodes.def"
#undef OPCODE
#undef EXTENDED
};

/* clang-format off */
static const char MNEMONICS[][5] = {
    "nop", "adc", "add", "and", "call", "ccf", "cp", "cpd", "cpdr", "cpi", "cpir",
    "cpl", "daa", "dec", "di", "djnz", "ei", "ex", "exx", "halt", "im", "in", "inc",
    "ind", "indr", "ini", "inir", "jp", "jr", "ld", "ldd", "lddr", "ldi", "ldir",
    "neg", "or", "otdr", "otir", "out", "outd", "outi", "pop", "push", "ret", "reti",
    "retn", "rla", "rlca", "rld", "rra", "rrca", "rrd", "rst", "sbc", "scf", "sub",
    "xor",
    "rlc", "rrc", "rl", "rr", "sla", "sra", "sll", "srl", "bit", "res", "set"};

static const char OPERANDS[Z80_NUMBER][5] = {
    "",
    "b", "c", "d", "e", "h", "l", "(hl)", "a",
    "f", "i", "r", "bc", "de", "hl", "sp", "af", "af'",
    "(bc)", "(de)", "(sp)", "(c)", "0",
    "", "", "nz", "z", "nc", "c", "po", "pe", "p", "m"};
/* clang-format on */

static Z80Instruction decode_bits(uint8_t code, bool indexed)
{
    const unsigned group = code >> 6;
    const unsigned number = code >> 3 & 7;
    const Z80Operand named = (Z80Operand)(Z80_B + (code & 7));
    const Z80Operand target = indexed ? Z80_AT_HL : named;
    const Z80Mnemonic mnemonic = (Z80Mnemonic)(group == 0 ? Z80_RLC + number : Z80_SRL + group);
    const unsigned cycles = (target != Z80_AT_HL   ? 8U
                             : mnemonic == Z80_BIT ? 12U
                                                   : 15U) +
                            (indexed ? 8U : 0U);
    return (Z80Instruction){.mnemonic = mnemonic,
                            .operands = {group == 0 ? target : Z80_NUMBER, group == 0 ? Z80_NONE : target},
                            .copy = named != target && mnemonic != Z80_BIT ? named : Z80_NONE,
                            .value = (uint16_t)(group == 0 ? 0 : number),
                            .length = indexed ? 4 : 2,
                            .cycles = (uint8_t)cycles,
                            .cycles_taken = (uint8_t)cycles};
}

static unsigned cycles_to_branch(const Opcode *opcode)
{
    switch (opcode->mnemonic) {
    case Z80_CALL:
        return opcode->first == Z80_ALWAYS ? 0 : 7;
    case Z80_RET:
        return opcode->first == Z80_ALWAYS ? 0 : 6;
    case Z80_JR:
    case Z80_DJNZ:
    case Z80_LDIR:
    case Z80_LDDR:
    case Z80_CPIR:
    case Z80_CPDR:
    case Z80_INIR:
    case Z80_INDR:
    case Z80_OTIR:
    case Z80_OTDR:
        return opcode->first == Z80_ALWAYS ? 0 : 5;
    default:
        return 0;
    }
}

static Z80Instruction decode_listed(uint16_t pc, const uint8_t *bytes, bool indexed)
{
    const bool extended = bytes[0] == Z80_PREFIX_EXTENDED;
    unsigned at = indexed || extended;
    const uint8_t code = bytes[at++];
    const Opcode *opcode = &OPCODES[extended][code];
    Z80Instruction instruction = {.mnemonic = opcode->mnemonic, .operands = {opcode->first, opcode->second}};
    unsigned cycles = (opcode->cycles != 0 ? opcode->cycles : 8U) + (indexed ? 4U : 0U);
    if (indexed && Z80_INDEXING[code] != Z80_INDEX_IGNORED)
        instruction.index = bytes[0];
    if (indexed && Z80_INDEXING[code] == Z80_INDEX_DISPLACED) {
        instruction.displacement = (int8_t)bytes[at++];
        cycles += opcode->second == Z80_BYTE ? 5 : 8;
    }
    const Z80Operand valued = opcode->first > opcode->second ? opcode->first : opcode->second;
    if (valued == Z80_NUMBER)
        instruction.value = extended ? z80_interrupt_mode(code) : code & 0x38;
    if (valued >= Z80_BYTE)
        instruction.value = bytes[at++];
    if (valued >= Z80_WORD)
        instruction.value |= (uint16_t)(bytes[at++] << 8);
    if (valued == Z80_RELATIVE)
        instruction.value = (uint16_t)(pc + (int)at + (int8_t)instruction.value);
    instruction.length = (uint8_t)at;
    instruction.cycles = (uint8_t)cycles;
    instruction.cycles_taken = (uint8_t)(cycles + cycles_to_branch(opcode));
    return instruction;
}

Z80Instruction z80_decode(uint16_t pc, const uint8_t bytes[Z80_LONGEST])
{
    const bool indexed = bytes[0] == Z80_PREFIX_IX || bytes[0] == Z80_PREFIX_IY;
    if (indexed && z80_cancels_index(bytes[1]))
        return (Z80Instruction){.mnemonic = Z80_NOP, .length = 1, .cycles = 4, .cycles_taken = 4};
    if (bytes[indexed] != Z80_PREFIX_BITS)
        return decode_listed(pc, bytes, indexed);
    Z80Instruction instruction = decode_bits(bytes[indexed ? 3 : 1], indexed);
    if (indexed) {
        instruction.index = bytes[0];
        instruction.displacement = (int8_t)bytes[2];
    }
    return instruction;
}

static void format_operand(const Z80Instruction *instruction, Z80Operand operand, char *text, size_t size)
{
    const char *pair = instruction->index == 0 ? "hl" : instruction->index == Z80_PREFIX_IX ? "ix" : "iy";
    const bool displaced = z80_uses_at_hl(instruction);
    const bool enclosed = operand == Z80_PORT || operand >= Z80_BYTE_AT;
    if (operand == Z80_HL)
        snprintf(text, size, instruction->mnemonic == Z80_JP ? "(%s)" : "%s", pair);
    else if (operand == Z80_AT_HL && instruction->index != 0)
        snprintf(text, size, "(%s%+d)", pair, instruction->displacement);
    else if (operand < Z80_NUMBER)
        snprintf(text, size, "%s%s",
                 (operand == Z80_H || operand == Z80_L) && instruction->index != 0 && !displaced ? pair : "",
                 OPERANDS[operand]);
    else if (operand == Z80_NUMBER && instruction->mnemonic != Z80_RST)
        snprintf(text, size, "%u", instruction->value);
    else
        snprintf(text, size, enclosed ? "($%0*X)" : "$%0*X", operand >= Z80_RELATIVE ? 4 : 2,
                 instruction->value);
}

bool z80_mnemonic_named(const char *name, Z80Mnemonic *mnemonic)
{
    char lower[sizeof MNEMONICS[0] + 1] = {0};
    for (size_t i = 0; i < sizeof MNEMONICS[0] && name[i] != '\0'; i++)
        lower[i] = (char)tolower((unsigned char)name[i]);
    for (*mnemonic = Z80_NOP; *mnemonic <= Z80_SET; ++*mnemonic)
        if (strcmp(lower, MNEMONICS[*mnemonic]) == 0)
            return true;
    return false;
}

void z80_disassemble(uint16_t pc, const uint8_t bytes[Z80_LONGEST], char *text, size_t size)
{
    const Z80Instruction instruction = z80_decode(pc, bytes);
    const Z80Mnemonic mnemonic = instruction.mnemonic;
    const bool implies_a = mnemonic == Z80_SUB || mnemonic == Z80_AND || mnemonic == Z80_XOR ||
                           mnemonic == Z80_OR || mnemonic == Z80_CP;
    const Z80Operand operands[] = {implies_a ? Z80_NONE : instruction.operands[0], instruction.operands[1],
                                   instruction.copy};
    snprintf(text, size, "%s", MNEMONICS[mnemonic]);
    for (size_t i = 0, shown = 0; i < sizeof operands / sizeof *operands; i++) {
        char operand[12];
        format_operand(&instruction, operands[i], operand, sizeof operand);
        const size_t used = strlen(text);
        if (operand[0] != '\0')
            snprintf(text + used, size - used, "%c%s", shown++ == 0 ? ' ' : ',', operand);
    }
}
