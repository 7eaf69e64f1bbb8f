#include "symbols/dasm.h"

#include "base/text.h"
#include "symbols/dasm_lines.h"
#include "symbols/dasm_stock.h"
#include "symbols/difference.h"
#include "symbols/inventory.h"
#include "symbols/patterns.h"
#include "symbols/placement.h"
#include "symbols/source_files.h"

/* A span as listed, before the program's origin is known. */
typedef struct {
    Span span;
    uint8_t bytes[4];
    unsigned byte_count;
} Listed;

typedef struct {
    Symbols *symbols;
    DasmLines *lines;
    GArray *listed;
    bool size_open; /* the last span runs up to the next row's address */
    const char *label;
    uint32_t label_address;
} Reader;

bool dasm_is_listing(const char *text)
{
    return g_str_has_prefix(text, DASM_FILE_MARK);
}

static void take_label(Reader *reader, const DasmRow *row)
{
    if (row->label[0] == '\0' || row->label[0] == '.' || strchr(row->label, '$') != NULL)
        return;
    const char *name = g_string_chunk_insert_const(reader->symbols->strings, row->label);
    if (row->uninitialised) {
        g_hash_table_insert(reader->symbols->variables, GUINT_TO_POINTER(row->address), (gpointer)name);
    } else {
        reader->label = name;
        reader->label_address = row->address;
    }
}

static void take_row(Reader *reader, const DasmRow *row)
{
    const bool moves = dasm_row_is(row, " org seg align ");
    if (reader->size_open && !moves && !row->uninitialised) {
        Span *last = &g_array_index(reader->listed, Listed, reader->listed->len - 1).span;
        last->size = row->address > last->cell ? row->address - last->cell : last->size;
    }
    reader->size_open = false;
    if (moves || dasm_row_is(row, DASM_EQUATES))
        return;
    take_label(reader, row);
    const bool binary = dasm_row_kind(row) == SPAN_BINARY;
    if (row->uninitialised || (row->byte_count == 0 && !binary))
        return;

    const bool labelled = reader->label != NULL && reader->label_address <= row->address;
    Listed listed = {.span = {.space = FB_SPACE_ROM,
                              .cell = row->address,
                              .size = MAX(row->byte_count, 1),
                              .kind = dasm_row_kind(row),
                              .source = dasm_lines_source(reader->lines, row),
                              .label = labelled ? reader->label : NULL,
                              .label_cell = reader->label_address},
                     .byte_count = binary ? 0 : row->byte_count};
    memcpy(listed.bytes, row->bytes, sizeof listed.bytes);
    g_array_append_val(reader->listed, listed);
    reader->size_open = binary || row->more_bytes;
}

/* Returns
 * whether a pass begins. */
static bool take_file_mark(Reader *reader, char *mark, const Reading *reading, const char *folder)
{
    char *level = g_strrstr(mark, " LEVEL ");
    if (level == NULL || strstr(level, " PASS ") == NULL) {
        dasm_lines_leave_file(reader->lines);
        return false;
    }
    const bool is_top = g_str_has_prefix(level, " LEVEL 1 ");
    if (is_top) { /* -L lists every pass */
        dasm_lines_free(reader->lines);
        g_array_set_size(reader->listed, 0);
        *reader = (Reader){
            .symbols = reader->symbols, .lines = dasm_lines_new(reader->symbols), .listed = reader->listed};
    }
    *level = '\0';
    g_autofree char *found = reading != NULL ? source_path(reading, folder, mark) : NULL;
    dasm_lines_enter_file(reader->lines, found != NULL ? symbols_file_name(reader->symbols, found) : mark);
    return is_top;
}

static bool matches(const GArray *listed, const Program *program, uint32_t origin)
{
    for (unsigned i = 0; i < listed->len; i++) {
        const Listed *row = &g_array_index(listed, Listed, i);
        const size_t cell = (uint32_t)(row->span.cell - origin);
        /* An image may have lost its last bytes, or been padded over them. */
        if (cell + 2 >= program->medium.size && cell <= program->medium.size)
            continue;
        if (cell >= program->medium.size ||
            memcmp(program->medium.bytes + cell, row->bytes,
                   MIN(row->byte_count, program->medium.size - 2 - cell)) != 0)
            return false;
    }
    return true;
}

/* For code that is copied to RAM. The listing does not show where RORG has it run. */
static void add_pattern(Symbols *symbols, Span span, const Program *program)
{
    enum { CARTRIDGE = 0x1000, CELLS = 0x8000 };
    const uint16_t address = (uint16_t)(CARTRIDGE + span.cell % CELLS);
    const Pattern pattern = {span, .address = address, .stored = address};
    if (span.cell < program->medium.size)
        patterns_add(symbols->patterns, pattern, span.kind == SPAN_CODE ? BYTE_OPCODE : BYTE_DATA,
                     program->medium.bytes + span.cell, (uint32_t)program->medium.size - span.cell);
}

/* The image begins with the first byte made; if LIST OFF hid that, most likely on the bank's boundary. */
static bool place_in_image(Symbols *symbols, GArray *listed, const Program *program)
{
    if (listed->len == 0)
        return false;
    const uint32_t first = g_array_index(listed, Listed, 0).span.cell;
    const uint32_t origins[] = {first - (uint32_t)program->lead_in, first & ~0x7FFU, first & ~0xFFFU};
    for (size_t i = 0; i < G_N_ELEMENTS(origins); i++) {
        if (!matches(listed, program, origins[i]))
            continue;
        for (unsigned row = 0; row < listed->len; row++) {
            Span span = g_array_index(listed, Listed, row).span;
            span.cell -= origins[i];
            span.label_cell -= origins[i];
            g_array_append_val(symbols->spans, span);
            add_pattern(symbols, span, program);
        }
        return true;
    }
    return false;
}

/* On a computer. */
static bool place_in_memory(const Reading *reading, const GArray *listed)
{
    g_auto(Layout) layout = layout_new(FB_6502);
    for (unsigned i = 0; i < listed->len; i++) {
        const Listed *row = &g_array_index(listed, Listed, i);
        layout_set_label(&layout, row->span.label, (uint16_t)row->span.label_cell);
        Statement *statement = layout_add(&layout, (uint16_t)row->span.cell, row->span.kind);
        statement->output = row->span.cell;
        statement->size = row->span.size;
        statement->source = row->span.source;
        statement->byte_count = row->byte_count;
        g_byte_array_append(layout.bytes, row->bytes, row->byte_count);
    }
    return layout_place(&layout, reading);
}

/* The spans go by other addresses than the inventory, so they must not add to it. */
static bool place(const Reading *reading, GArray *listed, Layout *stock)
{
    Symbols *symbols = reading->symbols;
    Inventory *inventory = g_steal_pointer(&symbols->inventory);
    const bool placed = reading->memory->rom_is_output ? place_in_image(symbols, listed, reading->program)
                                                       : place_in_memory(reading, listed);
    symbols->inventory = inventory;
    if (!placed && reading->program != NULL)
        layout_note_difference(stock, reading);
    layout_await_rest(stock);
    for (unsigned i = 0; i < stock->statements->len; i++)
        inventory_add(inventory, layout_statement(stock, i), reading->memory);
    inventory_add_last_labels(inventory, stock);
    return placed;
}

bool dasm_read_listing(Reading *reading, const char *path, char *text)
{
    Symbols *symbols = reading->symbols;
    g_autofree char *full_path = g_canonicalize_filename(path, NULL);
    g_autofree char *folder = g_path_get_dirname(full_path);
    g_autoptr(GArray) listed = g_array_new(FALSE, FALSE, sizeof(Listed));
    Reader reader = {.symbols = symbols, .lines = dasm_lines_new(symbols), .listed = listed};
    DasmStock stock = dasm_stock_new();
    for (char *line; (line = text_next_line(&text)) != NULL;) {
        DasmRow row;
        if (g_str_has_prefix(line, DASM_FILE_MARK)) {
            if (take_file_mark(&reader, line + strlen(DASM_FILE_MARK), reading, folder)) {
                dasm_stock_clear(&stock);
                stock = dasm_stock_new();
            }
        } else if (dasm_row_parse(line, &row) && dasm_lines_follow(reader.lines, &row)) {
            take_row(&reader, &row);
            if (symbols->inventory != NULL)
                dasm_stock_take(&stock, &row, dasm_lines_source(reader.lines, &row), symbols);
        }
    }
    dasm_lines_free(reader.lines);
    const bool placed = place(reading, listed, &stock.layout);
    dasm_stock_clear(&stock);
    return placed;
}

static bool uses_name(const DasmRow *row, const char *name)
{
    static const char NAME_CHARACTERS[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_.";
    for (const char *at = row->text; *at != '\0' && *at != ';'; at += MAX(strspn(at, NAME_CHARACTERS), 1))
        if (strspn(at, NAME_CHARACTERS) == strlen(name) && g_str_has_prefix(at, name))
            return true;
    return false;
}

char *dasm_find_name(char *listing, const char *name, bool *is_label)
{
    g_autoptr(Symbols) symbols = symbols_new();
    g_autoptr(GArray) listed = g_array_new(FALSE, FALSE, sizeof(Listed));
    Reader reader = {.symbols = symbols, .lines = dasm_lines_new(symbols), .listed = listed};
    const SourceLine *found = NULL;
    name += g_ascii_isdigit(*name) ? strcspn(name, ".") : 0; /* a local label's scope */
    *is_label = false;
    for (char *line; !*is_label && (line = text_next_line(&listing)) != NULL;) {
        DasmRow row;
        if (g_str_has_prefix(line, DASM_FILE_MARK)) {
            take_file_mark(&reader, line + strlen(DASM_FILE_MARK), NULL, NULL);
        } else if (dasm_row_parse(line, &row) && dasm_lines_follow(reader.lines, &row) && row.number > 0) {
            *is_label = *name != '.' && strcmp(row.label, name) == 0 && !dasm_row_is(&row, DASM_EQUATES);
            if (*is_label || (found == NULL && uses_name(&row, name)))
                found = dasm_lines_source(reader.lines, &row);
        }
    }
    dasm_lines_free(reader.lines);
    return found != NULL && found->line > 0 ? g_strdup_printf("%s:%u", found->file, found->line) : NULL;
}

bool dasm_is_symbol_list(const char *text)
{
    return g_str_has_prefix(text, "--- Symbol List");
}

bool dasm_read_symbol_list(Reading *reading, G_GNUC_UNUSED const char *path, char *text)
{
    for (char *line; (line = text_next_line(&text)) != NULL;) {
        char *gap = strchr(line, ' ');
        /* Local labels start with their scope's number. */
        if (gap == NULL || gap == line || line[0] == '-' || g_ascii_isdigit(line[0]) ||
            strstr(gap, "????") != NULL)
            continue;
        *gap = '\0';
        symbols_add_value(reading->symbols, line, (unsigned)g_ascii_strtoull(gap + 1, NULL, 16));
    }
    return true;
}
