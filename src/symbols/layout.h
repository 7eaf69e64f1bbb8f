/* The statements of a listing, by address, until they have been found in the program. */
#ifndef SYMBOLS_LAYOUT_H
#define SYMBOLS_LAYOUT_H

#include "symbols/reading.h"

enum { ANY_BANK = -1 };

/* Where a statement was found. */
typedef struct {
    const uint8_t *bytes; /* the program's, as it starts; NULL until it is found */
    uint32_t room;        /* from there to the end of the memory */
    int bank;             /* of RAM, in which it runs */
    int first_byte;       /* as in Span; or negative */
    bool in_rom;
    bool is_copied;   /* from there to its address */
    bool is_presumed; /* as in Span */
    bool is_awaited;  /* as in Pattern; the bytes are then the listing's */
} Whereabouts;

/* Any label, for an inventory. */
typedef struct {
    const char *name;
    int address; /* NO_ADDRESS for that of the next statement */
    bool is_local;
} LayoutName;

typedef struct {
    uint16_t address;
    uint16_t stored; /* where it lies until the program copies it to `address` */
    uint32_t output; /* its position in what the assembler wrote for its segment, from any start */
    unsigned segment;
    int bank; /* that is paged in for it, or ANY_BANK */
    uint32_t size;
    SpanKind kind;
    bool reserved;       /* its bytes only fill space */
    bool is_unwritten;   /* it has none */
    bool is_spelt;       /* in place of its bytes, the layout has one m6502_spelling or Z80Mnemonic */
    bool is_open;        /* it may be longer than `size` */
    bool begins_stretch; /* although it may follow on from the last one's address */
    uint32_t first_byte, byte_count; /* those that the listing shows, in the layout's */
    const SourceLine *source;
    const char *label;
    uint16_t label_address;
    const GArray *names; /* the layout's, of which these came since the last statement */
    unsigned first_name, end_name;
    Whereabouts place;
} Statement;

typedef struct {
    GArray *statements;
    GByteArray *bytes;
    GArray *names;
    FbProcessor processor;
    bool counts_from_file; /* `output` is the position in the file */
    /* These pass to the statements that come next. */
    const char *label;
    uint16_t label_address;
    unsigned first_name;
    bool moved;
    int displacement; /* from where they are stored to their addresses */
} Layout;

Layout layout_new(FbProcessor processor);
void layout_clear(Layout *layout);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Layout, layout_clear)

static inline Statement *layout_statement(const Layout *layout, unsigned index)
{
    return &g_array_index(layout->statements, Statement, index);
}

/* The result lasts until the next is added. */
Statement *layout_add(Layout *layout, uint16_t address, SpanKind kind);
/* Adds to the last statement the bytes that `hex` starts with, which may have single spaces between. */
void layout_add_bytes(Layout *layout, const char *hex);
/* Says that the last statement is an instruction of this size, whose bytes are not known. */
void layout_spell(Layout *layout, uint8_t spelling, uint32_t size);
void layout_set_label(Layout *layout, const char *label, uint16_t address);
void layout_name(Layout *layout, const char *name, int address, bool is_local);
/* What follows is at a new origin, or in another bank. */
void layout_move(Layout *layout);

void layout_add_labels(const Layout *layout, Symbols *symbols);

/* Whether the program's `byte` can be the one that the listing has at that offset. */
bool layout_has_byte(const Layout *layout, const Statement *statement, uint32_t offset, uint8_t byte);

static inline bool statement_is_code(const Statement *statement)
{
    return statement->kind == SPAN_CODE && statement->byte_count > 0;
}

/* From the one before it. */
bool statement_follows_on(const Statement *statement);

/* Gives those that have not been found the bytes that the listing shows. */
void layout_await_rest(Layout *layout);

/* These are for a statement that has been found, or is awaited. */
Statement statement_part(const Statement *statement, uint32_t start, uint32_t size);
void statement_add_spans(const Statement *statement, const Reading *reading);

static inline uint32_t shown_bytes(const Statement *statement)
{
    return statement->reserved ? 0 : statement->byte_count;
}

#endif
