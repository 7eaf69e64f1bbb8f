/* A run of generated 6502 code that keeps count of its bytes and cycles. */
#ifndef KITS_ATARI2600_CODE_H
#define KITS_ATARI2600_CODE_H

#include "base/error.h"
#include "cpu/m6502_opcodes.h"

typedef struct {
    GString *text;        /* NULL: only count */
    unsigned least, most; /* cycles, with no page crossed and with every one */
    unsigned bytes;
    bool timed; /* the cycles count from the start of a line, and go into the comments */
    const char *note;
    unsigned labels;
} Code;

void code_add(Code *code, M6502Mnemonic mnemonic, M6502Mode mode, const char *operand, ...)
    G_GNUC_PRINTF(4, 5);
/* Comments the next instruction. */
void code_note(Code *code, const char *note);
/* After DCP: loads the row if the carry is set and 0 if not, in the same time. */
void code_add_skip_draw(Code *code, bool into_x, const char *pointer);
/* Wastes at least that many cycles, and changes nothing. */
void code_add_delay(Code *code, unsigned cycles);
unsigned code_delay_cycles(unsigned cycles);
/* Adds `sta WSYNC`, and counts from 0 again. Returns the most cycles that the line it ends can take. */
unsigned code_add_wsync(Code *code);
/* A line that is no instruction, such as a label or a comment. */
void code_add_line(Code *code, const char *format, ...) G_GNUC_PRINTF(2, 3);

#endif
