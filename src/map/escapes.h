/* What follows when a program takes an address. */
#ifndef MAP_ESCAPES_H
#define MAP_ESCAPES_H

#include "map/contents.h"

typedef enum {
    ESCAPE_NAMED,    /* by a line that was not assembled */
    ESCAPE_START,    /* the program may start there */
    ESCAPE_DISTANCE, /* between two labels; or a pointer that is known to go no farther than its statement */
    ESCAPE_TABLE,    /* in data */
    ESCAPE_VALUE,    /* by an instruction */
    ESCAPE_PATCH,    /* ... which may write through it */
    ESCAPE_SUM       /* ... and something is added to it */
} Escape;

void escape_address(Contents *contents, Layer *layer, uint16_t at, int offset, Escape escape);
/* Addresses that are plain numbers: words of data, a Z80's constants, a 6502's pairs of bytes, and the calls
 * in what has no source. */
void escape_numbers(Contents *contents);
/* How an instruction that takes an address goes on to use it. */
Escape escape_by_instruction(const Contents *contents, const Atom *atom);

#endif
