/* The records of ld65's debugging file. Each kind is kept by its id. */
#ifndef SYMBOLS_LD65_RECORDS_H
#define SYMBOLS_LD65_RECORDS_H

#include "symbols/source_files.h"

enum { LD65_NONE = -1 };
typedef enum { LD65_ASSEMBLY, LD65_C, LD65_MACRO } Ld65LineType;

typedef struct {
    const char *name;
    int64_t size;
    /* For the reader's own use. */
    const SourceFile *source;
    bool has_statements, sets_origin, differs;
} Ld65File;

typedef struct {
    int64_t file, number, type;
    int64_t depth;     /* of macros and repeats */
    const char *spans; /* ids with + between; or NULL */
} Ld65Line;

typedef struct {
    const char *output; /* the file that it is written to; or NULL */
    int64_t start, offset, size;
    /* For the reader's own use. */
    int64_t claimed;
    bool sets_origin;
} Ld65Segment;

typedef struct {
    int64_t segment, start, size;
    bool is_data;
} Ld65Span;

typedef struct {
    const char *name;
    int64_t value, segment, scope;
    int64_t line; /* that defines it */
    bool is_label, is_local;
} Ld65Symbol;

typedef struct {
    const char *name;
    int64_t parent;
} Ld65Scope;

typedef struct {
    GHashTable *files, *lines, *segments, *spans, *scopes;
    GArray *symbols;
    GPtrArray *ordered_lines;
} Ld65Records;

/* The records point into the text. */
Ld65Records ld65_records_read(char *text);
void ld65_records_clear(Ld65Records *records);

/* Each symbol by its scopes, as "enemy::init", and by its own name if that has only one value. */
void ld65_add_values(const Ld65Records *records, Symbols *symbols);

/* NULL if there is none. */
static inline void *ld65_record(GHashTable *kind, int64_t id)
{
    return id >= 0 ? g_hash_table_lookup(kind, GUINT_TO_POINTER((unsigned)id)) : NULL;
}

#endif
