/* All that the listings lay out, with every label and the text of the sources. It needs no program. */
#ifndef SYMBOLS_INVENTORY_H
#define SYMBOLS_INVENTORY_H

#include "symbols/layout.h"

typedef struct {
    uint16_t address, stored; /* as in Statement */
    uint32_t output;          /* the same; in a cartridge that was given, its offset in the ROM */
    unsigned listing;
    int bank;
    uint32_t size;
    SpanKind kind;
    bool is_reserved, is_unwritten;
    bool is_open;                    /* it may be longer than `size` */
    uint32_t first_byte, byte_count; /* those that are known, in the inventory's */
    const SourceLine *source;
} Entry;

typedef struct {
    const char *name;
    uint16_t address;
    unsigned entry; /* the one that it came before; or the number of entries so far */
    bool is_local;
} EntryLabel;

typedef struct {
    const char *name;
    CommentStyle comments;
    GPtrArray *lines; /* a NULL one is not known */
    bool is_echoed;   /* the listing repeats its lines */
    bool is_absent;   /* so those are all that it has */
} SourceText;

/* A segment that has more in it than its entries: code that was linked in without its source. */
typedef struct {
    uint16_t start;
    uint32_t size;
} Linked;

struct Inventory {
    GArray *entries, *labels;
    GArray *linked;
    GByteArray *bytes;
    GPtrArray *texts;
    GHashTable *texts_by_name;
    GHashTable *expansions; /* a set; they are also the lines of a text without a name */
    GStringChunk *strings;
    /* Of the listing that is being read. */
    unsigned listing;
    CommentStyle comments;
    char *mismatch; /* how a listing differs from its source or its program; or NULL */
};

Inventory *inventory_new(void);
void inventory_free(Inventory *inventory);

/* All of these do nothing if the inventory is NULL. */

/* For one that has been found, or is awaited. */
void inventory_add(Inventory *inventory, const Statement *statement, const ProgramMemory *memory);
/* The labels that follow a layout's last statement. */
void inventory_add_last_labels(Inventory *inventory, const Layout *layout);
void inventory_add_source(Inventory *inventory, const char *file);
void inventory_echo(Inventory *inventory, const char *file, unsigned line, const char *text);
/* Text that was assembled, but may be in no file as it stands: a line of a macro, with its arguments put in.
 */
void inventory_add_expansion(Inventory *inventory, const char *text);
/* Only the first is kept. */
void inventory_note_mismatch(Inventory *inventory, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Reads the files named, or those beside the program. Without a program, the listings are taken on trust.
 * Fails if one differs from its source or from the program. */
Symbols *symbols_take_inventory(const FbMachine *machine, const Program *program, const char *const *paths,
                                const char *source, GError **error);

#endif
