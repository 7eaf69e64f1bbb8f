#include "symbols/sjasmplus.h"

#include "base/files.h"
#include "base/text.h"
#include "symbols/inventory.h"
#include "symbols/placement.h"
#include "symbols/sjasmplus_lines.h"
#include "symbols/sld.h"
#include "symbols/source_files.h"

static const char OPENED[] = "# file opened: ";
static const char CLOSED[] = "# file closed: ";

static const char DATA[] =
    " abyte abytec abytez byte d24 db dc dd defb defd defg defh defm defp defw dg dh dm dp dw "
    "dword dz hex text word ";
static const char FILLERS[] = " align block defs ds ";
static const char BINARIES[] = " binary incbin inchob inctrd insert ";

typedef struct {
    Reading *reading;
    const char *folder;
    Layout layout;
    SjasmplusLines *lines;
    GHashTable *structures; /* by name */
    GString *module;        /* with a dot after each name */
    char *included;         /* as the last INCLUDE named it */
    bool size_open;         /* the last statement runs up to the next row's address */
    /* In a DISP block, how far the bytes are stored from their addresses; and where the next will be, if the
     * address has just been changed. */
    bool displaced, moved;
    uint16_t displacement, next_stored;
} Listing;

bool sjasmplus_is_listing(const char *text)
{
    /* Messages about the command line come first. */
    const char *opened = strstr(text, OPENED);
    return opened != NULL && (opened == text || opened[-1] == '\n');
}

/* The INCLUDE may have more of the path than the mark has. */
static void enter_file(Listing *listing, const char *name)
{
    Symbols *symbols = listing->reading->symbols;
    const char *outer = sjasmplus_lines_file(listing->lines);
    g_autofree char *written = g_steal_pointer(&listing->included);
    const char *fullest =
        outer != NULL && written != NULL && g_str_has_suffix(written, name) ? written : name;
    g_autofree char *beside = outer != NULL && fullest == written ? g_path_get_dirname(outer) : NULL;
    g_autofree char *near = beside != NULL ? file_resolve(beside, fullest) : NULL;
    g_autofree char *path = near != NULL && g_file_test(near, G_FILE_TEST_IS_REGULAR)
                                ? g_steal_pointer(&near)
                                : source_path(listing->reading, listing->folder, fullest);
    sjasmplus_lines_enter_file(listing->lines, path != NULL
                                                   ? symbols_file_name(symbols, path)
                                                   : g_string_chunk_insert_const(symbols->strings, fullest));
}

static void take_label(Listing *listing, const SjasmplusRow *row)
{
    const char *label = row->statement.label;
    GStringChunk *strings = listing->reading->symbols->strings;
    const bool is_local = !g_ascii_isalpha(label[0]) && label[0] != '_' && label[0] != '@';
    if (label[0] == '\0' || is_among_words(row->statement.operation, " = equ defl macro "))
        return;
    layout_name(&listing->layout, g_string_chunk_insert_const(strings, label), row->address, is_local);
    if (is_local)
        return;
    g_autofree char *name =
        label[0] == '@' ? g_strdup(label + 1) : g_strconcat(listing->module->str, label, NULL);
    layout_set_label(&listing->layout, g_string_chunk_insert_const(strings, name), row->address);
}

static void take_directive(Listing *listing, const SjasmplusRow *row)
{
    const char *operation = row->statement.operation;
    const char *operands = row->statement.operands;
    const size_t length = strcspn(operands, " \t,;");
    if (is_among_words(operation, " include ")) {
        const bool quoted = strspn(operands, "\"'<") > 0;
        g_free(listing->included);
        listing->included = g_strndup(operands + quoted, quoted ? strcspn(operands + 1, "\"'>") : length);
    } else if (is_among_words(operation, " struct ")) {
        g_hash_table_add(listing->structures, g_strndup(operands, length));
    } else if (is_among_words(operation, " module ")) {
        g_string_append_printf(listing->module, "%.*s.", (int)length, operands);
    } else if (is_among_words(operation, " endmodule endmod ") && listing->module->len > 0) {
        const char *dot = g_strrstr_len(listing->module->str, (gssize)listing->module->len - 1, ".");
        g_string_truncate(listing->module, dot != NULL ? (size_t)(dot + 1 - listing->module->str) : 0);
    } else if (is_among_words(operation, " ent dephase unphase endt ")) {
        listing->displaced = false;
        listing->displacement = 0;
        layout_move(&listing->layout);
    } else if (is_among_words(operation, " org page mmu disp phase textarea ")) {
        listing->displaced |= !is_among_words(operation, " org page mmu ");
        listing->moved = listing->displaced;
        listing->next_stored = (uint16_t)(row->address + listing->displacement);
        layout_move(&listing->layout);
    }
}

static SpanKind kind_of(const Listing *listing, const char *operation)
{
    const char *dot = strrchr(operation, '.');
    if (is_among_words(operation, BINARIES))
        return SPAN_BINARY;
    return operation[0] == '\0' || is_among_words(operation, DATA) || is_among_words(operation, FILLERS) ||
                   g_hash_table_contains(listing->structures, dot != NULL ? dot + 1 : operation)
               ? SPAN_DATA
               : SPAN_CODE;
}

static void take_statement(Listing *listing, const SjasmplusRow *row, const SourceLine *source)
{
    const SpanKind kind = kind_of(listing, row->statement.operation);
    if (!g_ascii_isxdigit(row->bytes[0]) && !row->more_bytes && kind != SPAN_BINARY)
        return;
    Statement *statement = layout_add(&listing->layout, row->address, kind);
    statement->stored += listing->displacement;
    statement->bank = sld_bank(listing->reading->sld, row->number, row->address);
    statement->reserved = is_among_words(row->statement.operation, FILLERS);
    statement->source = source;
    layout_add_bytes(&listing->layout, row->bytes);
    statement->is_open = listing->size_open = row->more_bytes || kind == SPAN_BINARY;
}

static void take_row(Listing *listing, const SjasmplusRow *row)
{
    const unsigned count = listing->layout.statements->len;
    Statement *last = count > 0 ? layout_statement(&listing->layout, count - 1) : NULL;
    if (listing->size_open && last != NULL && !row->filtered) {
        last->size = MAX(last->size, (uint16_t)(row->address - last->address));
        last->is_open = false;
    }
    if (listing->moved)
        listing->displacement = (uint16_t)(listing->next_stored - row->address);
    listing->size_open = listing->moved = false;
    const SourceLine *source = sjasmplus_lines_follow(listing->lines, row);
    if (row->skipped)
        return;
    if (row->text[0] != '\0') {
        if (source != NULL && !row->expanded)
            inventory_echo(listing->reading->symbols->inventory, source->file, source->line, source->text);
        take_directive(listing, row);
        take_label(listing, row);
        take_statement(listing, row, source);
    } else if (last != NULL && row->address == last->address + last->byte_count) {
        layout_add_bytes(&listing->layout, row->bytes);
        last->is_open = listing->size_open = row->more_bytes;
    }
}

bool sjasmplus_read_listing(Reading *reading, const char *path, char *text)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(SjasmplusLines) lines = sjasmplus_lines_new(reading->symbols);
    g_autoptr(GHashTable) structures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) module = g_string_new(NULL);
    Listing listing = {reading, folder, layout_new(FB_Z80), lines, structures, .module = module};
    for (char *line; (line = text_next_line(&text)) != NULL;) {
        SjasmplusRow row;
        if (g_str_has_prefix(line, OPENED))
            enter_file(&listing, line + strlen(OPENED));
        else if (g_str_has_prefix(line, CLOSED))
            sjasmplus_lines_leave_file(lines);
        else if (sjasmplus_row_parse(line, &row))
            take_row(&listing, &row);
    }
    reading->has_sjasmplus_listing = true;
    const bool placed = layout_place(&listing.layout, reading);
    layout_clear(&listing.layout);
    g_free(listing.included);
    return placed;
}
