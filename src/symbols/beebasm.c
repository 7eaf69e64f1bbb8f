/* A row is an address with bytes and an instruction, a label, or the start or end of a macro. It has no file,
 * no line and no origin, and whatever the source prints lies between the rows. */
#include "symbols/beebasm.h"

#include "base/text.h"
#include "symbols/beebasm_source.h"
#include "symbols/placement.h"

enum { ADDRESS_COLUMN = 5, ADDRESS_END = 9, BYTES_COLUMN = 12, TEXT_COLUMN = 23 };
enum { LONGEST_GUESS = 256 /* at the size of a SKIP, which may have an ORG after it */ };

static const char *const SOURCE_EXTENSIONS[] = {".asm", ".6502", ".s", ".basm", NULL};

bool beebasm_is_listing(const char *text)
{
    return g_regex_match_simple("^ {5}[0-9A-F]{4} {3}[0-9A-F]{2}( |$)", text, G_REGEX_MULTILINE | G_REGEX_RAW,
                                0);
}

bool beebasm_is_too_long(const char *text)
{
    size_t lines = 0;
    for (const char *at = text; *at != '\0'; at++)
        lines += *at == '\n';
    return lines > BEEBASM_MOST_LINES && beebasm_is_listing(text);
}

static const char *find_dump(const char *text)
{
    const char *dump = strstr(text, "[{");
    while (dump != NULL && !((dump == text || dump[-1] == '\n') && (dump[2] == '\'' || dump[2] == '}')))
        dump = strstr(dump + 1, "[{");
    return dump;
}

bool beebasm_is_dump(const char *text)
{
    return find_dump(text) != NULL && !beebasm_is_listing(text);
}

/* [{'name':8192L,...}]. With -dd a name is a path of scopes, ".outer.name", and "._1" is a scope without one.
 * Those can be in hexadecimal after a listing. */
static void take_dump(Symbols *symbols, const char *dump, bool takes_paths)
{
    g_autofree char *line = g_strndup(dump, strcspn(dump, "\n"));
    g_auto(GStrv) parts = g_strsplit(line, "'", -1);
    for (char **part = parts; part[1] != NULL && part[2] != NULL; part += 2) {
        const bool is_path = part[1][0] == '.';
        if (part[2][0] == ':' &&
            (!is_path || (takes_paths && !g_regex_match_simple("\\._\\d", part[1], 0, 0))))
            symbols_add_value(symbols, part[1] + is_path, (unsigned)g_ascii_strtoull(part[2] + 1, NULL, 10));
    }
}

bool beebasm_read_dump(Reading *reading, G_GNUC_UNUSED const char *path, char *text)
{
    take_dump(reading->symbols, find_dump(text), true);
    return true;
}

static bool is_name(const char *text, const char *ending)
{
    const size_t length = constant_name_length(text);
    return length > 0 && !g_ascii_isdigit(*text) && strcmp(text + length, ending) == 0;
}

static bool take_address_row(BeebasmRow *row, char *line)
{
    static const char DIGITS[] = "0123456789ABCDEF";
    const size_t length = strlen(line);
    if (strspn(line, " ") != ADDRESS_COLUMN ||
        strspn(line + ADDRESS_COLUMN, DIGITS) != ADDRESS_END - ADDRESS_COLUMN ||
        (length > ADDRESS_END && !g_str_has_prefix(line + ADDRESS_END, "   ")))
        return false;
    row->address = (uint16_t)g_ascii_strtoull(line + ADDRESS_COLUMN, NULL, 16);
    row->hex = line + MIN(length, BYTES_COLUMN);
    const char *at = row->hex;
    for (; row->byte_count < 4 && strspn(at, DIGITS) == 2; at += 2 + (at[2] == ' '))
        row->value |= (uint32_t)g_ascii_strtoull(at, NULL, 16) << 8 * row->byte_count++;
    row->is_cut = g_str_has_prefix(at, "...");
    char *text = line + (at - line) + strspn(at, ". ");
    row->text = text;
    if (g_str_has_prefix(text, "INCBIN \"")) {
        row->kind = BEEBASM_BINARY;
        row->text = g_strdelimit(text + strlen("INCBIN \""), "\"", '\0');
    } else if (*text == '\0') {
        row->kind = row->byte_count > 0 ? BEEBASM_DATA : BEEBASM_SKIP;
    } else {
        const char *operand = strchr(text, '&');
        row->value = operand != NULL ? (uint32_t)g_ascii_strtoull(operand + 1, NULL, 16) : 0;
        text[-1] = '\0'; /* a mnemonic can look like hexadecimal */
        return row->byte_count > 0 && text == line + TEXT_COLUMN && strlen(text) >= strlen("LDA");
    }
    return true;
}

/* `calls` has the indices of those that are under way. */
static void take_line(GArray *rows, GArray *calls, char *line)
{
    BeebasmRow row = {.end = rows->len + 1};
    if (line[0] == '.' && is_name(line + 1, "")) {
        row.kind = BEEBASM_LABEL;
        row.text = line + 1;
    } else if (g_str_has_prefix(line, "Macro ") && is_name(line + strlen("Macro "), ":")) {
        row.kind = BEEBASM_CALL;
        row.text = g_strdelimit(line + strlen("Macro "), ":", '\0');
        g_array_append_val(calls, rows->len);
    } else if (g_str_has_prefix(line, "End macro ") && calls->len > 0) {
        g_array_index(rows, BeebasmRow, g_array_index(calls, unsigned, calls->len - 1)).end = rows->len;
        g_array_set_size(calls, calls->len - 1);
        return;
    } else if (g_str_has_prefix(line, "Saving file '")) {
        row.kind = BEEBASM_SAVE;
    } else if (!take_address_row(&row, line)) {
        return;
    }
    g_array_append_val(rows, row);
}

typedef struct {
    const Reading *reading;
    SourceFiles *files;
    GArray *rows;
    Layout layout;
    /* Labels that wait for an address. One in a macro ends with the outermost call. */
    const char *next_label, *next_in_macro;
    const char *label; /* the last outside a macro */
    uint16_t label_address;
} Builder;

static bool use_source(void *context, const char *top, const char *path, char **warning)
{
    const Builder *builder = context;
    return beebasm_match_lines(builder->rows, builder->reading->symbols, builder->files, top, path, warning);
}

/* A size that the listing does not show must leave room for the next row, unless that goes back. */
static uint32_t size_of(const Builder *builder, const BeebasmRow *row, const BeebasmRow *end, bool *is_open)
{
    const BeebasmRow *next = row + 1;
    while (next < end && next->kind > BEEBASM_SKIP)
        next++;
    const uint32_t room =
        (next < end && next->address >= row->address ? next->address : (uint32_t)ADDRESSES) - row->address;
    if (row->kind != BEEBASM_SKIP && !row->is_cut)
        return row->byte_count;
    const size_t size =
        row->kind == BEEBASM_BINARY ? source_files_size(builder->files, row->text) : row->size;
    if ((size > 0 || row->has_size) && size <= room)
        return MAX((uint32_t)size, row->byte_count);
    *is_open = true;
    return row->kind == BEEBASM_SKIP && room <= LONGEST_GUESS ? room : row->byte_count;
}

/* The rows of labels have no addresses. Those before an ORG end what came before it. */
static void name_labels(Builder *builder, const BeebasmRow *first, const BeebasmRow *row)
{
    Layout *layout = &builder->layout;
    const unsigned count = layout->statements->len;
    const Statement *last = count > 0 ? layout_statement(layout, count - 1) : NULL;
    const int end = last != NULL ? (uint16_t)(last->address + last->size) : NO_ADDRESS;
    const bool is_last = row == (const BeebasmRow *)(void *)builder->rows->data + builder->rows->len;
    const BeebasmRow *moved = is_last ? row : NULL;
    for (const BeebasmRow *at = first; at <= row && !is_last; at++)
        moved = at->follows_move ? at : moved;
    for (const BeebasmRow *at = first; at < row; at++) {
        if (at->kind != BEEBASM_LABEL)
            continue;
        const char *name = g_string_chunk_insert_const(builder->reading->symbols->strings, at->text);
        const bool is_local = at->source != NULL && at->source->caller != NULL;
        if (moved == NULL || at >= moved)
            layout_name(layout, name, row->address, is_local);
        if (last != NULL && (moved != NULL ? at < moved : end != row->address))
            layout_name(layout, name, end, is_local || moved == NULL);
    }
}

static void add_statement(Builder *builder, const BeebasmRow *row, const BeebasmRow *end)
{
    Layout *layout = &builder->layout;
    Symbols *symbols = builder->reading->symbols;
    const Statement *last =
        layout->statements->len > 0 ? layout_statement(layout, layout->statements->len - 1) : NULL;
    if (last != NULL && last->address + last->size != row->address) {
        layout_move(layout);
        builder->label = NULL;
    } else if (last != NULL) {
        for (const BeebasmRow *before = row - 1; before->kind == BEEBASM_LABEL; before--)
            symbols_add_label(symbols, before->text, row->address);
    }
    if (builder->next_label != NULL) {
        builder->label = g_string_chunk_insert_const(symbols->strings, builder->next_label);
        builder->label_address = row->address;
        layout_set_label(layout, builder->label, row->address);
        if (row->kind == BEEBASM_SKIP)
            g_hash_table_insert(symbols->variables, GUINT_TO_POINTER(row->address), (gpointer)builder->label);
    } else if (builder->next_in_macro != NULL) {
        layout_set_label(layout, g_string_chunk_insert_const(symbols->strings, builder->next_in_macro),
                         row->address);
    }
    builder->next_label = builder->next_in_macro = NULL;
    Statement *statement = layout_add(layout, row->address,
                                      row->kind == BEEBASM_INSTRUCTION ? SPAN_CODE
                                      : row->kind == BEEBASM_BINARY    ? SPAN_BINARY
                                                                       : SPAN_DATA);
    layout_add_bytes(layout, row->hex);
    statement->size = size_of(builder, row, end, &statement->is_open);
    statement->is_unwritten = statement->reserved = row->kind == BEEBASM_SKIP;
    statement->source = row->source;
}

static void add_statements(Builder *builder)
{
    const BeebasmRow *rows = (const BeebasmRow *)(void *)builder->rows->data;
    const BeebasmRow *unnamed = rows;
    for (unsigned i = 0, outermost_end = 0; i < builder->rows->len; i++) {
        const BeebasmRow *row = &rows[i];
        const bool is_outermost = i == outermost_end;
        if (is_outermost) {
            outermost_end = row->end;
            builder->next_in_macro = NULL;
            layout_set_label(&builder->layout, builder->label, builder->label_address);
        }
        if (row->kind <= BEEBASM_SKIP) {
            name_labels(builder, unnamed, row);
            add_statement(builder, row, rows + builder->rows->len);
            unnamed = row + 1;
        } else if (row->kind == BEEBASM_LABEL) {
            *(is_outermost ? &builder->next_label : &builder->next_in_macro) = row->text;
        } else if (row->kind == BEEBASM_SAVE) {
            builder->next_label = NULL;
        }
    }
    name_labels(builder, unnamed, rows + builder->rows->len);
}

bool beebasm_read_listing(Reading *reading, const char *path, char *text)
{
    g_autoptr(SourceFiles) files = source_files_new(reading, path);
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(BeebasmRow));
    g_autoptr(GArray) calls = g_array_new(FALSE, FALSE, sizeof(unsigned));
    if (find_dump(text) != NULL)
        take_dump(reading->symbols, find_dump(text), false);
    for (char *line; (line = text_next_line(&text)) != NULL;)
        take_line(rows, calls, g_strchomp(line));

    Builder builder = {reading, files, rows, .layout = layout_new(FB_6502)};
    g_autoptr(GPtrArray) tops = g_ptr_array_new_with_free_func(g_free);
    source_add_tops(tops, reading, path, SOURCE_EXTENSIONS);
    g_autofree char *warning = source_try_tops(reading->symbols, tops, path, use_source, &builder);
    add_statements(&builder);
    const bool placed = layout_place(&builder.layout, reading);
    if (placed && warning != NULL)
        g_ptr_array_add(reading->symbols->warnings, g_steal_pointer(&warning));
    layout_clear(&builder.layout);
    return placed;
}
