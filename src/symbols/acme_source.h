/* acme's source, a line at a time as its report echoes it, into a script and what is in force there. */
#ifndef SYMBOLS_ACME_SOURCE_H
#define SYMBOLS_ACME_SOURCE_H

#include "symbols/acme_space.h"
#include "symbols/script.h"
#include "symbols/source_files.h"

/* What holds for the statements of a block. */
typedef struct {
    unsigned origin;   /* the !pseudopc in force, as an index of `origins`; 0 if none is, or it is unknown */
    bool is_scrambled; /* by !xor, which the report does not show */
    bool repeats;
    const char *macro; /* that is being defined */
} AcmeScope;

typedef struct {
    uint16_t address;
    int32_t stored; /* negative until the block's first byte; ADDRESSES if that was missed */
} AcmeOrigin;

/* The statements since the report last showed bytes, or since the last line that plainly made none. */
typedef struct {
    unsigned first_item;
    SourceLine loop; /* the line that opened a loop among them, if one did */
    AcmeScope scope; /* at the first that makes bytes */
    bool makes_bytes, moves;
    const char *label; /* of the first byte */
} AcmeGroup;

typedef struct {
    Symbols *symbols;
    Layout *layout; /* which is told of every label */
    AcmeSpace space;
    SourceFiles *files;
    Script *script; /* which its reader must free */
    GArray *blocks, *origins;
    GHashTable *moving_macros; /* which set the address */
    AcmeScope scope;
    AcmeGroup group;
    unsigned floor;    /* the blocks that were open when this file was entered */
    const char *label; /* that waits for its first byte */
    bool has_moved;    /* since the reader last cleared it */
} AcmeSource;

AcmeSource acme_source_new(Symbols *symbols, Layout *layout, SourceFiles *files);
void acme_source_clear(AcmeSource *source);
/* With `to_include`, only as far as the end of its first !source; returns whether there was one. */
bool acme_source_add_line(AcmeSource *source, SourceLine line, bool to_include);
void acme_source_begin_group(AcmeSource *source);
/* Closes the blocks that the file has left open. */
void acme_source_end_file(AcmeSource *source);

#endif
