/* One row of a sjasmplus listing, and one statement of its source. */
#ifndef SYMBOLS_SJASMPLUS_ROW_H
#define SYMBOLS_SJASMPLUS_ROW_H

#include "base/error.h"

enum { LONGEST_WORD = 128 };

typedef struct {
    char label[LONGEST_WORD];
    char operation[LONGEST_WORD]; /* without a leading dot or at sign */
    const char *operands;
    int times; /* as in ".3 rlca"; negative if that is not a plain number */
} SjasmplusStatement;

typedef struct {
    unsigned number; /* in a macro, that of the line that used the outermost; 0 if unknown */
    uint16_t address;
    const char *bytes;
    bool more_bytes; /* than are shown */
    bool skipped;    /* by a condition, or as part of a definition */
    bool expanded;   /* from a macro or a repeat */
    bool filtered;   /* rows without bytes are not listed */
    const char *text;
    SjasmplusStatement statement;
} SjasmplusRow;

SjasmplusStatement sjasmplus_split(const char *text);
/* The row points into the line, which it cuts up. */
bool sjasmplus_row_parse(char *line, SjasmplusRow *row);

#endif
