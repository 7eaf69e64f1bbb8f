#include "kits/atari2600/code.h"

static void write_instruction(Code *code, const char *label, const char *instruction, bool with_cycles)
{
    const char *note = code->note != NULL ? code->note : "";
    code->note = NULL;
    if (code->text == NULL)
        return;
    char cycles[16] = "";
    if (with_cycles && code->timed)
        g_snprintf(cycles, sizeof cycles, code->least == code->most ? "%2u" : "%2u-%u", code->least,
                   code->most);
    g_autofree char *line = g_strdup_printf("%-7s %-28s%s%-*s%s", label, instruction,
                                            *cycles || *note ? "; " : "", code->timed ? 7 : 0, cycles, note);
    g_string_append_printf(code->text, "%s\n", g_strchomp(line));
}

static void add(Code *code, const char *label, const M6502Opcode *opcode, const char *operand, bool counts)
{
    char instruction[64];
    m6502_format(opcode, operand, instruction, sizeof instruction);
    code->bytes += m6502_length(opcode);
    if (counts) {
        code->least += m6502_cycles(opcode);
        code->most += m6502_cycles(opcode) + m6502_page_crossing_costs(opcode);
    }
    write_instruction(code, label, instruction, counts);
}

void code_add(Code *code, M6502Mnemonic mnemonic, M6502Mode mode, const char *operand, ...)
{
    char text[48];
    va_list arguments;
    va_start(arguments, operand);
    g_vsnprintf(text, sizeof text, operand, arguments);
    va_end(arguments);
    if (mode == M6502_RELATIVE) { /* counted as taken */
        code->least++;
        code->most++;
    }
    add(code, "", m6502_opcode_for(mnemonic, mode), text, true);
}

void code_note(Code *code, const char *note)
{
    code->note = note;
}

void code_add_skip_draw(Code *code, bool into_x, const char *pointer)
{
    char label[16];
    g_snprintf(label, sizeof label, ".row%u", code->labels++);
    code_add(code, M6502_BCS, M6502_RELATIVE, "%s", label);
    add(code, "", m6502_opcode_for(into_x ? M6502_LDX : M6502_LDA, M6502_IMMEDIATE), "0", false);
    code_note(code, "a BIT that swallows the load");
    code->bytes++;
    write_instruction(code, "", ".byte $2C", false);
    add(code, label, m6502_opcode_for(into_x ? M6502_LAX : M6502_LDA, M6502_INDIRECT_Y), pointer, true);
}

unsigned code_delay_cycles(unsigned cycles)
{
    return cycles == 1 ? 2 : cycles;
}

void code_add_delay(Code *code, unsigned cycles)
{
    cycles = code_delay_cycles(cycles);
    if (cycles % 2 == 1) {
        code_add(code, M6502_NOP, M6502_ZP, "$80");
        cycles -= 3;
    }
    for (; cycles > 0; cycles -= 2)
        code_add(code, M6502_NOP, M6502_IMPLIED, "%s", "");
}

unsigned code_add_wsync(Code *code)
{
    code_add(code, M6502_STA, M6502_ZP, "WSYNC");
    const unsigned cycles = code->most;
    code->least = code->most = 0;
    code->timed = true;
    return cycles;
}

void code_add_line(Code *code, const char *format, ...)
{
    if (code->text == NULL)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(code->text, format, arguments);
    va_end(arguments);
    g_string_append_c(code->text, '\n');
}
