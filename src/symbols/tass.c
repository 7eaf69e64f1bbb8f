/* A row has the text of its line, with a macro's arguments put in. It may have no number, and it never names
 * a macro's call, so the rows are matched to the source. */
#include "symbols/tass.h"

#include "base/text.h"
#include "symbols/inventory.h"
#include "symbols/m6502_text.h"
#include "symbols/placement.h"
#include "symbols/tass_source.h"

enum { USUAL_TAB = 8, ZERO_PAGE_END = 0x100 };

/* A row with bytes, or with space for them. */
typedef struct {
    const char *text; /* NULL if the listing leaves the source out */
    const SourceFile *file;
    unsigned number; /* or 0 */
    unsigned first_statement;
} Row;

typedef struct {
    const Reading *reading;
    SourceFiles *files;
    Layout layout;
    GArray *rows;
    GHashTable *numbered; /* the files, by their numbers */
    TassListed listed;
    const SourceFile *file;
    unsigned tab, pc_column, source_column; /* a column that the listing lacks is 0 */
    bool has_numbers;
    SourceLine farthest; /* that was held against a row */
    uint32_t farthest_row;
} Listing;

bool tass_is_listing(const char *text)
{
    return g_str_has_prefix(text + strspn(text, "\n"), "; 64tass ");
}

static unsigned next_column(const Listing *listing, unsigned column, char character)
{
    return character == '\t' ? column + listing->tab - column % listing->tab : column + 1;
}

static unsigned column_of(const Listing *listing, const char *line, const char *place)
{
    unsigned column = 0;
    for (; place != NULL && line < place; line++)
        column = next_column(listing, column, *line);
    return column;
}

static char *at_column(const Listing *listing, char *line, unsigned wanted)
{
    for (unsigned column = 0; column < wanted && *line != '\0'; line++)
        column = next_column(listing, column, *line);
    return line;
}

/* The command line, and then the heads of the columns. */
static void take_heading(Listing *listing, const char *line)
{
    const char *tab = strstr(line, "--tab-size");
    if (tab != NULL)
        listing->tab = (unsigned)CLAMP(g_ascii_strtoull(tab + strcspn(tab, "0123456789"), NULL, 10), 1, 64);
    if (strstr(line, ";Offset") == NULL)
        return;
    listing->has_numbers = g_str_has_prefix(line, ";Line");
    listing->pc_column = column_of(listing, line, strstr(line, ";PC"));
    listing->source_column = column_of(listing, line, strstr(line, ";Source"));
}

static const char *unquoted(char *name)
{
    return *name == '"' ? g_strdelimit(name + 1, "\"", '\0') : name;
}

/* ":1<tab>;******  Processing file: NAME", and the same for "input file" and "Return to file". */
static void take_file_mark(Listing *listing, const char *line, const char *name)
{
    const bool is_top = strstr(line, "Processing input file: ") != NULL;
    const char *source = listing->reading->source;
    const SourceFile *file = source_files_open(listing->files, name);
    if (is_top && source != NULL && listing->listed.top_files->len == 0) {
        g_autofree char *path = g_canonicalize_filename(source, NULL);
        file = source_files_put(listing->files, name, path);
    }
    if (is_top)
        g_ptr_array_add(listing->listed.top_files, (gpointer)file);
    listing->file = file;
    g_hash_table_insert(listing->numbered, GSIZE_TO_POINTER(g_ascii_strtoull(line + 1, NULL, 10)),
                        (gpointer)file);
    char *base = g_ascii_strdown(source_base_name(name), -1);
    GSList *namesakes = g_hash_table_lookup(listing->listed.files, base);
    if (namesakes == NULL) {
        g_hash_table_insert(listing->listed.files, base, g_slist_prepend(NULL, (gpointer)file));
        return;
    }
    if (g_slist_length(namesakes) < MOST_NAMESAKES && g_slist_find(namesakes, file) == NULL)
        namesakes->next = g_slist_prepend(namesakes->next, (gpointer)file);
    g_free(base);
}

/* "4:1" is line 4 of file 1, which later rows keep to. */
static unsigned take_number(Listing *listing, char **line)
{
    const unsigned number =
        listing->has_numbers && g_ascii_isdigit(**line) ? (unsigned)g_ascii_strtoull(*line, line, 10) : 0;
    if (number > 0 && **line == ':')
        listing->file =
            g_hash_table_lookup(listing->numbered, GSIZE_TO_POINTER(g_ascii_strtoull(*line + 1, line, 10)));
    *line += listing->has_numbers ? strspn(*line, " \t") : 0;
    return number;
}

static size_t hex_length(const char *text)
{
    size_t length = 0;
    while (g_ascii_isxdigit(text[length]) && g_ascii_isxdigit(text[length + 1]) &&
           strchr(" \t", text[length + 2]) != NULL) {
        if (text[length + 2] != ' ')
            return length + 2;
        length += 3;
    }
    return length;
}

static void take_label(Listing *listing, const char *text, uint16_t address, bool is_variable)
{
    const TassStatement statement = tass_split(text);
    Symbols *symbols = listing->reading->symbols;
    if (statement.label_length == 0 || strchr("+-*", *statement.label) != NULL)
        return;
    g_autofree char *name = g_strndup(statement.label, statement.label_length);
    layout_name(&listing->layout, g_string_chunk_insert_const(symbols->strings, name), address, *name == '_');
    if (*name == '_')
        return;
    layout_set_label(&listing->layout, g_string_chunk_insert_const(symbols->strings, name), address);
    g_hash_table_add(listing->listed.labels, (gpointer)tass_key(symbols, name));
    unsigned value = 0;
    if (is_variable && symbols_value(symbols, name, &value) && value == address)
        g_hash_table_insert(symbols->variables, GUINT_TO_POINTER(address), (gpointer)listing->layout.label);
}

/* Space has no size in the listing. Gives 0 if the source does not tell it either. */
static uint32_t reserved_size(const Listing *listing, const char *operation)
{
    const int64_t size = *operation == '.' && starts_with_word(operation + 1, " fill ")
                             ? sum_at(operation + strlen(".fill"), listing->reading->symbols->values)
                             : -1;
    return (uint32_t)CLAMP(size, 0, ADDRESSES);
}

static void add_statement(Listing *listing, uint32_t output, bool is_code, const char *hex, const char *text)
{
    Layout *layout = &listing->layout;
    const char *operation = tass_split(text).operation;
    const bool is_binary = *operation == '.' && starts_with_word(operation + 1, " binary ");
    Statement *statement = layout_add(layout, (uint16_t)(output + (uint32_t)layout->displacement),
                                      is_code     ? SPAN_CODE
                                      : is_binary ? SPAN_BINARY
                                                  : SPAN_DATA);
    statement->output = output;
    statement->reserved = statement->is_unwritten = *hex == '\0';
    /* A structure's definition lists its fields as if they lay from address 0. */
    const bool may_be_field =
        output < ZERO_PAGE_END &&
        !g_hash_table_contains(listing->reading->symbols->variables, GUINT_TO_POINTER(output));
    const uint32_t size = statement->reserved ? reserved_size(listing, operation) : 0;
    /* Only an inventory needs every variable, and the worst that a field can do there is to take up room. */
    statement->size = may_be_field && listing->reading->symbols->inventory == NULL ? 0 : MAX(size, 1);
    statement->is_open = statement->reserved && size == 0;
    layout_add_bytes(layout, hex);
}

/* [LINE] .OFFSET or >OFFSET [PC] [BYTES] [DISASSEMBLY] [SOURCE]; a row without source goes on from the last.
 */
static void take_row(Listing *listing, char *line)
{
    Layout *layout = &listing->layout;
    char *at = line;
    const unsigned number = take_number(listing, &at);
    if ((*at != '.' && *at != '>') || !g_ascii_isxdigit(at[1]) ||
        column_of(listing, line, at) > listing->has_numbers * (unsigned)USUAL_TAB)
        return;
    const bool is_code = *at == '.';
    const uint32_t output = (uint32_t)g_ascii_strtoull(at + 1, &at, 16);
    at += strspn(at, " \t");
    const bool has_pc = listing->pc_column > 0 && column_of(listing, line, at) == listing->pc_column;
    const uint16_t address = (uint16_t)(has_pc ? g_ascii_strtoull(at, &at, 16) : output);
    at += strspn(at, " \t");
    char *source =
        listing->source_column > 0 ? at_column(listing, line, listing->source_column) : at + strlen(at);
    g_autofree char *hex = g_strndup(at, at < source ? hex_length(at) : 0);
    const char *text = *hex != '\0' && at + strlen(hex) > source ? "" : g_strchomp(source);
    const Statement *last =
        layout->statements->len > 0 ? layout_statement(layout, layout->statements->len - 1) : NULL;
    const bool continues = *text == '\0' && last != NULL &&
                           (listing->source_column > 0 || (number == 0 && !is_code && listing->has_numbers));
    if (continues && last->byte_count > 0 && last->byte_count == last->size &&
        output == last->output + last->size) {
        layout_add_bytes(layout, hex);
        return;
    }
    if (address - (uint16_t)output != layout->displacement ||
        (last != NULL && last->byte_count > 0 && output != last->output + last->size &&
         address != layout->label_address))
        layout_move(layout);
    layout->displacement = address - (uint16_t)output;
    take_label(listing, text, address, !is_code && *hex == '\0');
    if (is_code && *hex == '\0')
        return;
    const Row row = {listing->source_column > 0 ? text + strspn(text, " \t") : NULL, listing->file, number,
                     layout->statements->len};
    if (!continues)
        g_array_append_val(listing->rows, row);
    add_statement(listing, output, is_code, hex, text);
}

/* ";<tab>...repeated 63 times (1008 bytes)..." stands for more rows like the last. */
static void take_repeats(const Listing *listing, const char *line)
{
    const Layout *layout = &listing->layout;
    const char *bracket = strchr(line, '(');
    Statement *last =
        layout->statements->len > 0 ? layout_statement(layout, layout->statements->len - 1) : NULL;
    if (last != NULL && bracket != NULL)
        last->size += (uint32_t)MIN(g_ascii_strtoull(bracket + 1, NULL, 10), ADDRESSES);
}

/* As far as a macro's first parameter. */
static uint32_t measure(const void *context, const Item *item, uint32_t position)
{
    Listing *listing = *(Listing *const *)context;
    const Row *row = &g_array_index(listing->rows, Row, position);
    if (position >= listing->farthest_row) {
        listing->farthest = item->line;
        listing->farthest_row = position + 1;
    }
    const size_t fixed = strcspn(item->line.text, "\\@");
    if (row->number > 0 &&
        (row->number != item->line.line || row->file == NULL || row->file->name != item->line.file))
        return 0;
    return row->text == NULL ||
           strncmp(row->text, item->line.text, item->line.text[fixed] == '\0' ? fixed + 1 : fixed) == 0;
}

static void set_source(Listing *listing, unsigned index, const SourceLine *source)
{
    const Row *row = &g_array_index(listing->rows, Row, index);
    const unsigned end =
        index + 1 < listing->rows->len ? row[1].first_statement : listing->layout.statements->len;
    for (unsigned i = row->first_statement; i < end; i++)
        layout_statement(&listing->layout, i)->source = source;
}

static void use_numbers(Listing *listing)
{
    Symbols *symbols = listing->reading->symbols;
    for (unsigned i = 0; i < listing->rows->len; i++) {
        const Row *row = &g_array_index(listing->rows, Row, i);
        if (row->number > 0 && row->file != NULL)
            set_source(listing, i,
                       symbols_add_line(
                           symbols, (SourceLine){row->file->name, row->number,
                                                 g_string_chunk_insert_const(
                                                     symbols->strings, row->text != NULL ? row->text : ""),
                                                 NULL}));
    }
}

/* Gives a warning if the source is of no use. */
static char *use_source(Listing *listing, const char *path)
{
    const SourceFile *top = listing->listed.top_files->len > 0 ? listing->listed.top_files->pdata[0] : NULL;
    if (top == NULL || top->text == NULL)
        return g_strdup_printf(
            "%s lacks line numbers; for source lines, name the top source file with --source", path);
    g_autoptr(Script) script = script_new(listing->reading->symbols);
    const unsigned first = tass_write_script(script, listing->reading->symbols, &listing->listed);
    const Walk walk = {first,   script_length(script), listing->rows->len, listing->rows->len, measure,
                       &listing};
    g_autoptr(GArray) pieces = script_walk(script, &walk);
    if (pieces == NULL)
        inventory_note_mismatch(listing->reading->symbols->inventory,
                                "the source differs from the listing %s near %s:%u", path,
                                listing->farthest.file != NULL ? listing->farthest.file : top->name,
                                MAX(listing->farthest.line, 1));
    if (pieces == NULL)
        return g_strdup_printf("%s cannot be matched to %s, which may have changed since; only the lines "
                               "that it numbers are given",
                               path, top->name);
    for (unsigned i = 0; i < pieces->len; i++) {
        const Piece *piece = &g_array_index(pieces, Piece, i);
        const bool is_vague = piece->item == NULL || piece->item->kind != ITEM_OUTPUT;
        for (uint32_t row = piece->start; row < piece->start + piece->size; row++)
            if (!is_vague || (piece->item != NULL && piece->item->kind == ITEM_CALL &&
                              g_array_index(listing->rows, Row, row).number == 0))
                set_source(listing, row, piece->source);
    }
    return NULL;
}

bool tass_read_listing(Reading *reading, const char *path, char *text)
{
    g_autoptr(SourceFiles) files = source_files_new(reading, path);
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(Row));
    g_autoptr(GPtrArray) top_files = g_ptr_array_new();
    g_autoptr(GHashTable) numbered = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) listed =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_slist_free);
    g_autoptr(GHashTable) labels = g_hash_table_new(NULL, NULL);
    Listing listing = {
        reading, files, layout_new(FB_6502), rows, numbered, {top_files, listed, labels}, .tab = USUAL_TAB};
    for (char *line; (line = text_next_line(&text)) != NULL;) {
        const char *mark = line + (*line == ':' ? strspn(line, ":0123456789 \t") : 0);
        const char *name = g_str_has_prefix(mark, ";******  ") ? strstr(mark, " file: ") : NULL;
        if (name != NULL)
            take_file_mark(&listing, line, unquoted(line + (name - line) + strlen(" file: ")));
        else if (*line == ';' && top_files->len == 0)
            take_heading(&listing, line);
        else if (*line == ';' && strstr(line, "...repeated ") != NULL)
            take_repeats(&listing, line);
        else
            take_row(&listing, line);
    }
    use_numbers(&listing);
    g_autofree char *warning = rows->len > 0 ? use_source(&listing, path) : NULL;
    bool lacks_lines = false;
    for (unsigned i = 0; i < rows->len; i++)
        lacks_lines |= g_array_index(rows, Row, i).number == 0;
    const bool placed = layout_place(&listing.layout, reading);
    if (placed && warning != NULL && lacks_lines)
        g_ptr_array_add(reading->symbols->warnings, g_steal_pointer(&warning));
    layout_clear(&listing.layout);
    return placed;
}
