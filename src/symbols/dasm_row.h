/* One row of a dasm listing, split into its columns. */
#ifndef SYMBOLS_DASM_ROW_H
#define SYMBOLS_DASM_ROW_H

#include "symbols/symbols.h"

typedef struct {
    unsigned number;
    uint32_t address;   /* by ORG, not RORG */
    bool uninitialised; /* in a SEG.U */
    bool skipped;       /* by IF or REPEAT 0 */
    uint8_t bytes[4];
    unsigned byte_count;
    bool more_bytes;
    char label[64];
    char operation[64]; /* in lower case, without a leading dot or a size suffix */
    char operand[64];   /* its first word, in lower case */
    char text[200];     /* the statement and its comment */
} DasmRow;

#define DASM_EQUATES " = equ eqm set "

bool dasm_row_parse(const char *line, DasmRow *row);
/* The operations have spaces between and around them. */
bool dasm_row_is(const DasmRow *row, const char *operations);
SpanKind dasm_row_kind(const DasmRow *row);

#endif
