/* Matches the rows of BeebAsm's listing to its source. */
#ifndef SYMBOLS_BEEBASM_LINES_H
#define SYMBOLS_BEEBASM_LINES_H

#include "symbols/source_files.h"

typedef enum {
    BEEBASM_INSTRUCTION,
    BEEBASM_DATA, /* one number or string */
    BEEBASM_BINARY,
    BEEBASM_SKIP,
    BEEBASM_LABEL,
    BEEBASM_CALL,
    BEEBASM_SAVE
} BeebasmKind;

typedef struct {
    BeebasmKind kind;
    const char *text; /* an instruction; or the name of a label, a macro or an included file */
    const char *hex;
    uint16_t address;
    uint8_t byte_count;
    bool is_cut;    /* it has more bytes than it shows */
    uint32_t value; /* of the operand or the data */
    unsigned end;   /* the row after it, or after a call's rows */
    /* From the source, if it tells. */
    const SourceLine *source;
    uint32_t size;
    bool has_size, follows_move;
} BeebasmRow;

/* Gives the rows their lines, unless it returns false. Either way it may give a warning. */
bool beebasm_match_lines(GArray *rows, Symbols *symbols, SourceFiles *files, const char *top,
                         const char *listing, char **warning);

#endif
