/* One row of a dasm listing, split into its columns. */
#ifndef SYMBOLS_DASM_ROW_H
#define SYMBOLS_DASM_ROW_H

#include "base/error.h"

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

bool dasm_row_parse(const char *line, DasmRow *row);

#endif
