/* From a program's bytes back to its source, whichever assembler made it. */
#ifndef SYMBOLS_SYMBOLS_H
#define SYMBOLS_SYMBOLS_H

#include "media/program.h"

typedef struct SourceLine {
    const char *file;
    unsigned line; /* 0 if it could not be told for certain */
    const char *text;
    const struct SourceLine *caller; /* for a line of a macro, the line that used the macro */
} SourceLine;

typedef enum { SPAN_CODE, SPAN_DATA, SPAN_BINARY /* an included file, which may hold either */ } SpanKind;

/* The bytes that one statement made. */
typedef struct {
    FbSpace space;
    uint32_t cell, size;
    SpanKind kind;
    const SourceLine *source;
    const char *label; /* the nearest at or before it, or NULL */
    uint32_t label_cell;
    bool is_presumed;    /* nothing showed it to be there, so it gives way to others */
    bool has_first_byte; /* by which to tell that RAM no longer holds the statement */
    uint8_t first_byte;
    bool is_transient; /* it is loaded or unpacked as the program runs, so its cells are only likely */
} Span;

enum { SEVERAL_ADDRESSES = 0x10000 };

typedef struct AcmeRows AcmeRows;
typedef struct Inventory Inventory;
typedef struct Patterns Patterns;
typedef struct Review Review;

typedef struct {
    FbSpace space;      /* where the program lies: ROM or RAM */
    GArray *spans;      /* of Span, as the program starts, by space and cell; none overlap */
    GArray *transients; /* of Span: the other statements, in the listing's order */
    Patterns *patterns; /* of them all */
    Review *review;
    AcmeRows *acme_rows;
    Inventory *inventory;  /* NULL unless it was asked for */
    GHashTable *values;    /* name to value */
    GHashTable *labels;    /* a listing's, to their addresses or to SEVERAL_ADDRESSES */
    GHashTable *variables; /* address to the name of the variable reserved there */
    GPtrArray *warnings;
    unsigned banked_from; /* the lowest address that does not say which bank it is in */
    GPtrArray *lines;
    GStringChunk *strings;
} Symbols;

Symbols *symbols_new(void);
/* Reads the files named, or if there are none, those beside the program that share its stem. A listing
 * that does not match the program adds a warning and nothing else. */
Symbols *symbols_load(const Program *program, const char *const *paths, GError **error);
/* The same, given the top source file for a listing that lacks lines. */
Symbols *symbols_load_with_source(const Program *program, const char *const *paths, const char *source,
                                  GError **error);
/* Only the values in a symbol file, which an assembler leaves even when it fails. */
Symbols *symbols_load_values(const char *path);
void symbols_free(Symbols *symbols);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Symbols, symbols_free)

static inline bool symbols_have_statements(const Symbols *symbols)
{
    return symbols->spans->len > 0 || symbols->transients->len > 0;
}

/* The line and the name of the instruction that the runner has at the address now. Either may be NULL. */
const SourceLine *symbols_describe(const Symbols *symbols, const Runner *runner, FbAddress address,
                                   char **name);

/* The statement that the runner has at the address now. */
bool symbols_find(const Symbols *symbols, const Runner *runner, FbAddress address, Span *found);

/* A listing of packed code can be judged only once that is in RAM. Call this now and then as the program
 * runs, and before a place is described. */
void symbols_review(const Symbols *symbols, const Runner *runner);
/* Whether a review has shown a listing to be from another build. Nothing is described then. */
bool symbols_are_stale(const Symbols *symbols);
/* What there is to say of the reviews at the end of a run; or NULL. */
char *symbols_late_warning(const Symbols *symbols, const Program *program);

/* The spans and then the transients, until it returns false. */
bool symbols_statement(const Symbols *symbols, unsigned index, Span *span);
/* As the program starts: RAM may hold something else by now. */
const Span *symbols_span(const Symbols *symbols, FbAddress address);
/* Such as "Line+20"; NULL if unknown. */
char *symbols_name(const Symbols *symbols, FbAddress address);
bool symbols_value(const Symbols *symbols, const char *name, unsigned *value);

/* The line to send the author to. A macro from another file is taken for a library's, and named by its use.
 * NULL gives NULL. */
const SourceLine *source_line_to_show(const SourceLine *line);

#endif
