#include "symbols/pasmo.h"

#include <glib/gstdio.h>

#include "base/files.h"
#include "base/text.h"
#include "symbols/pasmo_lines.h"
#include "symbols/placement.h"
#include "symbols/source_files.h"

static const char HEX[] = G_CSET_DIGITS "ABCDEF";
static const char *const SOURCE_EXTENSIONS[] = {".asm", ".z80", ".a80", ".s", NULL};

static const struct {
    const char *opening;
    PasmoRowKind kind;
} ROWS[] = {
    {"\t\tINCBIN ", PASMO_INCBIN},
    {"\t\tINCLUDE ", PASMO_INCLUDE},
    {"\t\tEnd of INCLUDE", PASMO_INCLUDE_END},
    {"\t\tIF (true)", PASMO_IF_TRUE},
    {"\t\tIF (false)", PASMO_IF_FALSE},
    {"\t\tELSE ", PASMO_ELSE},
    {"\t\tENDIF", PASMO_ENDIF},
    {"Defining MACRO ", PASMO_DEFINITION},
    {"Expanding MACRO ", PASMO_EXPANSION},
    {"End of MACRO ", PASMO_EXPANSION_END},
    {"\t\tREPT ", PASMO_REPT},
    {"\t\tIRP", PASMO_IRP},
    {"\t\tENDM", PASMO_ENDM},
    {"\t\tEXITM", PASMO_EXITM},
};

typedef struct {
    Symbols *symbols;
    GArray *rows;
    Layout layout; /* a statement for each PASMO_BYTES and PASMO_INCBIN row */
    PasmoSearch search;
    GPtrArray *sources; /* that may be the top one */
    char *folder;
    uint16_t address;
    unsigned binaries; /* since the trace last gave an address */
} Trace;

bool pasmo_is_trace(const char *text)
{
    return g_regex_match_simple("^[0-9A-F]{4}:([0-9A-F]{2}){0,4}\t", text, G_REGEX_MULTILINE | G_REGEX_RAW,
                                0);
}

static void add_row(Trace *trace, PasmoRowKind kind, const char *text)
{
    g_array_append_vals(trace->rows, &(PasmoRow){kind, text, NULL}, 1);
}

static Statement *add_statement(Trace *trace, PasmoRowKind kind, const char *text)
{
    const bool is_data = g_str_has_prefix(text, "DEF");
    add_row(trace, kind, text);
    return layout_add(&trace->layout, trace->address,
                      kind == PASMO_INCBIN ? SPAN_BINARY
                      : is_data            ? SPAN_DATA
                                           : SPAN_CODE);
}

/* The trace gives an included binary no size. The file's must do, until the next address says otherwise. */
static void take_binary(Trace *trace, const char *name)
{
    g_autofree char *path = pasmo_find_file(&trace->search, name);
    GStatBuf status;
    const uint16_t size = path != NULL && g_stat(path, &status) == 0 ? (uint16_t)status.st_size : 0;
    const bool lost =
        trace->binaries > 0 && layout_statement(&trace->layout, trace->layout.statements->len - 1)->size == 0;
    Statement *statement = add_statement(trace, PASMO_INCBIN, name);
    statement->size = lost ? 0 : size;
    statement->is_open = statement->size == 0;
    trace->address += size;
    trace->binaries++;
}

static void take_address(Trace *trace, uint16_t address)
{
    for (unsigned i = 1; i <= trace->binaries && address != trace->address; i++) {
        Statement *binary = layout_statement(&trace->layout, trace->layout.statements->len - i);
        binary->size = trace->binaries == 1 ? (uint16_t)(address - binary->address) : 0;
    }
    trace->address = address;
    trace->binaries = 0;
}

/* "8000:3E01<tab>LD A, 01", more bytes of the row before, a label, or END. */
static void take_addressed(Trace *trace, const char *line)
{
    const char *bytes = line + strlen("8000:");
    const size_t digits = strspn(bytes, HEX);
    const char *text = bytes + digits + strspn(bytes + digits, "\t");
    take_address(trace, (uint16_t)g_ascii_strtoull(line, NULL, 16));
    if (digits > 0) {
        if (*text != '\0')
            add_statement(trace, PASMO_BYTES, text)->reserved = g_str_has_prefix(text, "DEFS");
        layout_add_bytes(&trace->layout, bytes);
        trace->address += (uint16_t)(digits / 2);
    } else if (g_str_has_prefix(text, "END")) {
        add_row(trace, PASMO_END, text);
    } else if (g_str_has_prefix(text, "local label ")) {
        add_row(trace, PASMO_LABEL, text + strlen("local label "));
        layout_name(&trace->layout, text + strlen("local label "), trace->address, true);
    } else if (g_str_has_prefix(text, "label ")) {
        const char *name = g_string_chunk_insert_const(trace->symbols->strings, text + strlen("label "));
        add_row(trace, PASMO_LABEL, name);
        layout_set_label(&trace->layout, name, trace->address);
        layout_name(&trace->layout, name, trace->address, false);
        symbols_add_value(trace->symbols, name, trace->address);
    }
}

/* The rest is of no use: constants, skipped lines, and the echo of each line of a macro. */
static void take_line(Trace *trace, const char *line)
{
    if (strspn(line, HEX) == 4 && line[4] == ':') {
        take_addressed(trace, line);
    } else if (g_str_has_prefix(line, "\tDEF")) { /* of no bytes */
        add_row(trace, PASMO_BYTES, line + 1);
        layout_add(&trace->layout, trace->address, SPAN_DATA);
    } else if (g_str_has_prefix(line, "\t\tORG ")) {
        const uint16_t origin = (uint16_t)g_ascii_strtoull(line + strlen("\t\tORG "), NULL, 16);
        if (origin != trace->address)
            layout_move(&trace->layout);
        trace->address = origin;
        trace->binaries = 0;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++) {
        if (!g_str_has_prefix(line, ROWS[i].opening))
            continue;
        if (ROWS[i].kind == PASMO_INCBIN)
            take_binary(trace, line + strlen(ROWS[i].opening));
        else
            add_row(trace, ROWS[i].kind, line + strlen(ROWS[i].opening));
    }
}

static void take_header(Trace *trace, char *line)
{
    char *tab = strchr(line, '\t');
    if (g_str_has_prefix(line, PASMO_SOURCE_MARK))
        g_ptr_array_add(trace->sources,
                        g_canonicalize_filename(line + strlen(PASMO_SOURCE_MARK), trace->folder));
    else if (g_str_has_prefix(line, PASMO_FOLDER_MARK))
        g_ptr_array_add(trace->search.folders,
                        g_canonicalize_filename(line + strlen(PASMO_FOLDER_MARK), trace->folder));
    else if (g_str_has_prefix(line, PASMO_FILE_MARK) && tab != NULL)
        g_hash_table_insert(trace->search.paths, g_strdelimit(line, "\t", '\0') + strlen(PASMO_FILE_MARK),
                            g_canonicalize_filename(tab + 1, trace->folder));
}

/* With -1 in place of -d, pasmo traces both its passes. */
static void drop_first_pass(Trace *trace)
{
    GArray *statements = trace->layout.statements;
    const unsigned half = statements->len / 2;
    bool twice = half > 0 && statements->len % 2 == 0 && trace->rows->len % 2 == 0;
    for (unsigned i = 0; i < trace->rows->len / 2 && twice; i++)
        twice = g_array_index(trace->rows, PasmoRow, i).kind ==
                g_array_index(trace->rows, PasmoRow, trace->rows->len / 2 + i).kind;
    for (unsigned i = 0; i < half && twice; i++)
        twice = layout_statement(&trace->layout, i)->address ==
                layout_statement(&trace->layout, half + i)->address;
    if (twice) {
        g_array_remove_range(statements, 0, half);
        g_array_remove_range(trace->rows, 0, trace->rows->len / 2);
    }
}

/* Gives the statements their lines, or says why not. It may do both. */
static bool use_source(void *context, const char *top, const char *path, char **warning)
{
    Trace *trace = context;
    g_autoptr(GError) error = NULL;
    g_autoptr(PasmoSource) source = pasmo_source_read(trace->symbols, top, &trace->search, &error);
    g_autofree char *parting = source != NULL ? pasmo_match_lines(trace->rows, source, trace->symbols) : NULL;
    if (source == NULL)
        *warning = g_strdup_printf("%s" NO_SOURCE_LINES, error->message);
    else if (source->lacking != NULL)
        *warning = g_strdup_printf("%s is not to be found, so %s source lines are given", source->lacking,
                                   parting != NULL ? "no" : "not all");
    else if (parting != NULL)
        *warning =
            g_strdup_printf("the source differs from the trace %s at %s" NO_SOURCE_LINES, path, parting);
    if (source == NULL || parting != NULL)
        return false;
    for (unsigned i = 0, statement = 0; i < trace->rows->len; i++) {
        const PasmoRow *row = &g_array_index(trace->rows, PasmoRow, i);
        if (row->kind == PASMO_BYTES || row->kind == PASMO_INCBIN)
            layout_statement(&trace->layout, statement++)->source = row->source;
    }
    return true;
}

bool pasmo_read_trace(Reading *reading, const char *path, char *text)
{
    g_autofree char *full_path = g_canonicalize_filename(path, NULL);
    g_autofree char *folder = g_path_get_dirname(full_path);
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(PasmoRow));
    g_autoptr(GHashTable) paths = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func(g_free);
    Trace trace = {reading->symbols, rows, layout_new(FB_Z80), {paths, folders}, sources, .folder = folder};
    while (g_str_has_prefix(text, PASMO_MARK))
        take_header(&trace, text_next_line(&text));
    const unsigned named = sources->len;
    source_add_tops(sources, reading, path, SOURCE_EXTENSIONS);
    for (unsigned i = 0; i < sources->len; i++)
        g_ptr_array_insert(folders, i < named ? (int)i : -1, g_path_get_dirname(sources->pdata[i]));
    g_ptr_array_add(folders, g_strdup(folder));
    g_ptr_array_add(folders, g_strdup("."));

    for (const char *line; (line = text_next_line(&text)) != NULL;)
        take_line(&trace, line);
    drop_first_pass(&trace);
    g_autofree char *warning =
        rows->len > 0 ? source_try_tops(reading->symbols, sources, path, use_source, &trace) : NULL;
    const bool placed = layout_place(&trace.layout, reading);
    if (placed && warning != NULL)
        g_ptr_array_add(reading->symbols->warnings, g_steal_pointer(&warning));
    layout_clear(&trace.layout);
    return placed;
}
