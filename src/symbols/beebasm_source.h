/* BeebAsm's source files as a script, whose units of output are a listing's rows. */
#ifndef SYMBOLS_BEEBASM_SOURCE_H
#define SYMBOLS_BEEBASM_SOURCE_H

#include "symbols/beebasm.h"
#include "symbols/beebasm_lines.h"
#include "symbols/constants.h"
#include "symbols/script.h"

/* What a statement, or one item of its list, can make. */
typedef struct {
    unsigned kinds;   /* a bit for each BeebasmKind */
    const char *text; /* its mnemonic or name, and what follows; NULL if that can be anything */
    int64_t value;    /* negative if it is not known */
    int64_t size;     /* the same */
    const SourceFile *file;
    unsigned line;
    const char *count; /* the argument of a SKIP */
    bool follows_move; /* an ORG or its like */
} BeebasmPattern;

typedef struct {
    Script *script; /* an item's `size` is the index of its pattern */
    GArray *patterns;
    Symbols *symbols;
    SourceFiles *files;
    /* A first script gathers these. A second can use them, to count its loops and decide its conditions. */
    GHashTable *names;
    bool uses_names;
    bool has_moved;      /* since the last pattern */
    unsigned statements; /* and items of lists, in this script */
    const char *lacking; /* the first include that cannot be read */
} BeebasmSource;

/* The rest of a source that fills the script is left out. */
static inline bool beebasm_is_full(const BeebasmSource *source)
{
    return source->statements > BEEBASM_MOST_LINES;
}

/* Adds a file and all that it includes. Gives the item that stands for them. */
unsigned beebasm_write_script(BeebasmSource *source, const SourceFile *top);

#endif
