/* The report gives a line's first address and its first eight bytes, as the line ends. So a macro's bytes are
 * all on its call, and a loop's on its last line; they are shared out by walking the source. A line with a
 * !source, and a file's last line if it has no end, are left out, and their bytes go to the next row. */
#include "symbols/acme.h"

#include "base/text.h"
#include "symbols/acme_rows.h"
#include "symbols/acme_source.h"
#include "symbols/inventory.h"
#include "symbols/placement.h"

enum { ADDRESS_COLUMN = 8, BYTES_COLUMN = 13, TEXT_COLUMN = 32, LONGEST_GUESS = 4096 };

/* Where a statement of the layout came from. */
typedef struct {
    unsigned first_item, end_item;
    bool is_open;  /* its size is only the least that it can be */
    bool is_plain; /* one statement made it all */
} Row;

typedef struct {
    const char *name;
    const SourceFile *file;
    unsigned last_line, floor;
} OpenFile;

typedef struct {
    AcmeSource source;
    Layout layout;
    GArray *rows, *open_files;
    bool has_lost_lines; /* which may have made the first bytes of the next row */
    bool may_grow;       /* the last statement, up to the next row's address */
    uint16_t next_address;
} Report;

bool acme_is_report(const char *text)
{
    return g_str_has_prefix(text + strspn(text, "\n"), ACME_FILE_MARK);
}

static OpenFile *open_file(const Report *report, unsigned outward)
{
    const unsigned count = report->open_files->len;
    return outward < count ? &g_array_index(report->open_files, OpenFile, count - 1 - outward) : NULL;
}

static SourceLine line_of(const Report *report, unsigned number, const char *text)
{
    return (SourceLine){
        open_file(report, 0)->file->name, number,
        g_string_chunk_insert_const(report->source.symbols->strings, text + strspn(text, " \t")), NULL};
}

static void lose_lines(Report *report)
{
    script_add(report->source.script, (Item){.kind = ITEM_ANYTHING, .makes = SPAN_BINARY});
    report->has_lost_lines = true;
}

/* Takes the line after the last that was shown from the file itself. */
static bool recover_line(Report *report, bool to_include)
{
    const OpenFile *open = open_file(report, 0);
    const SourceLine line =
        line_of(report, open->last_line + 1, source_file_line(open->file, open->last_line + 1));
    const bool includes = acme_source_add_line(&report->source, line, to_include);
    report->has_lost_lines |= report->source.group.makes_bytes;
    return includes;
}

static uint16_t run_address(Report *report, unsigned index, uint16_t stored)
{
    AcmeOrigin *origin = &g_array_index(report->source.origins, AcmeOrigin, index);
    if (origin->stored < 0)
        origin->stored = stored;
    return index == 0 || origin->stored == ADDRESSES ? stored
                                                     : (uint16_t)(origin->address + stored - origin->stored);
}

static void close_last_statement(Report *report, uint16_t stored)
{
    if (!report->may_grow)
        return;
    Statement *last = layout_statement(&report->layout, report->rows->len - 1);
    if (stored >= last->stored + last->size) {
        last->size = (uint32_t)stored - last->stored;
        last->is_open = false;
        g_array_index(report->rows, Row, report->rows->len - 1).is_open = false;
    }
}

/* `line` is NULL if the bytes may be from others too. */
static void add_statement(Report *report, uint16_t stored, const char *hex, const SourceLine *line)
{
    AcmeSource *source = &report->source;
    const AcmeGroup *group = &source->group;
    const AcmeScope *scope = group->makes_bytes ? &group->scope : &source->scope;
    const unsigned end = script_length(source->script);
    const Item *only = end == group->first_item + 1 ? script_item(source->script, end - 1) : NULL;
    const Row row = {group->first_item, end,
                     .is_open = *hex == '\0' || strstr(hex, "...") != NULL || group->moves,
                     .is_plain = only != NULL && only->kind != ITEM_CALL && line != NULL};
    report->may_grow &= !source->has_moved;
    close_last_statement(report, stored);
    const uint16_t address = run_address(report, scope->origin, stored);
    if (address - stored != report->layout.displacement ||
        (stored != report->next_address && !report->may_grow))
        layout_move(&report->layout);
    if (group->label != NULL && !group->moves)
        layout_set_label(&report->layout, group->label, address);
    report->layout.displacement = address - stored;
    Statement *statement = layout_add(&report->layout, address, row.is_plain ? only->makes : SPAN_CODE);
    statement->source = line != NULL ? symbols_add_line(source->symbols, *line) : NULL;
    layout_add_bytes(&report->layout, hex);
    if (group->moves)
        statement->size = statement->byte_count = MIN(statement->byte_count, 1);
    if (row.is_open && row.is_plain)
        statement->size = MAX(statement->size, only->size);
    if (scope->is_scrambled)
        statement->byte_count = 0;
    g_array_append_val(report->rows, row);
    report->may_grow = row.is_open && !group->moves;
    report->next_address = (uint16_t)(stored + statement->size);
    const bool is_whole = !row.is_open || (row.is_plain && only->size > 0);
    source->space.next = is_whole ? address + (int)statement->size : NO_ADDRESS;
    statement->is_open = !is_whole;
    report->has_lost_lines = source->has_moved = false;
}

static void take_row(Report *report, char *text)
{
    AcmeSource *source = &report->source;
    OpenFile *open = open_file(report, 0);
    char *end = NULL;
    const unsigned number = (unsigned)g_ascii_strtoull(text, &end, 10);
    if (open == NULL || number == 0 || end != text + ADDRESS_COLUMN - 2 || strlen(text) < TEXT_COLUMN)
        return;
    const bool has_bytes = g_ascii_isxdigit(text[ADDRESS_COLUMN]);
    const SourceLine line = line_of(report, number, text + TEXT_COLUMN);
    /* A file that a loop includes is shown for each turn, with whatever the loop made before it. */
    const bool is_amid_loop =
        source->scope.repeats && open->floor > 0 && has_bytes && source->group.loop.file != line.file;
    if (is_amid_loop)
        lose_lines(report);
    open->last_line = number;
    inventory_echo(source->symbols->inventory, line.file, number, text + TEXT_COLUMN);
    acme_source_add_line(source, line, false);
    text[TEXT_COLUMN] = '\0';
    if (has_bytes)
        add_statement(report, (uint16_t)g_ascii_strtoull(text + ADDRESS_COLUMN, NULL, 16),
                      text + BYTES_COLUMN,
                      report->has_lost_lines || source->scope.repeats ? NULL
                      : source->group.loop.file != NULL               ? &source->group.loop
                                                                      : &line);
    if (has_bytes || !source->scope.repeats) {
        report->has_lost_lines = false;
        acme_source_begin_group(source);
    }
}

static void leave_file(Report *report)
{
    const OpenFile *open = open_file(report, 0);
    if (open->file->ends_abruptly && open->last_line + 1 == open->file->lines->len)
        recover_line(report, false);
    else if (open->file->text == NULL || open->file->ends_abruptly)
        lose_lines(report);
    acme_source_end_file(&report->source);
    g_array_set_size(report->open_files, report->open_files->len - 1);
    report->source.floor = report->open_files->len > 0 ? open_file(report, 0)->floor : 0;
}

static void take_file_mark(Report *report, const char *name)
{
    OpenFile *outer = open_file(report, 1);
    if (outer != NULL && strcmp(outer->name, name) == 0) {
        leave_file(report);
        open_file(report, 0)->last_line++;
        return;
    }
    if (report->open_files->len > 0 && (report->source.scope.repeats || !recover_line(report, true))) {
        /* The line that is lost calls a macro, or cannot be read. */
        acme_source_begin_group(&report->source);
        lose_lines(report);
    }
    report->source.floor = report->source.blocks->len;
    const OpenFile entered = {name, source_files_open(report->source.files, name), 0, report->source.floor};
    g_array_append_val(report->open_files, entered);
}

/* The top file's last line has no row after it to take its bytes. */
static void end_report(Report *report)
{
    while (report->open_files->len > 0)
        leave_file(report);
    if (report->source.group.makes_bytes && !report->source.has_moved && report->rows->len > 0 &&
        !g_array_index(report->rows, Row, report->rows->len - 1).is_open)
        add_statement(report, report->next_address, "", NULL);
}

static void add_spans(const Report *report, const Reading *reading, const Statement *statement,
                      const Row *row)
{
    const uint32_t most = row->is_open ? MAX(statement->size, LONGEST_GUESS) : statement->size;
    Walk walk = {row->first_item, row->end_item,         MAX(statement->size, 1), most,
                 acme_measure,    statement->place.bytes};
    if (statement->place.is_awaited && !row->is_plain && most > statement->place.room) {
        acme_rows_add(reading->symbols->acme_rows, statement->address, statement->source, walk);
        statement_add_spans(statement, reading);
        return;
    }
    walk.most = MIN(most, statement->place.room);
    g_autoptr(GArray) pieces = row->is_plain ? NULL : script_walk(report->source.script, &walk);
    const Piece whole = {.size = statement->size};
    for (unsigned i = 0; i < (pieces != NULL ? pieces->len : 1); i++) {
        const Piece *piece = pieces != NULL ? &g_array_index(pieces, Piece, i) : &whole;
        Statement part = statement_part(statement, piece->start, piece->size);
        part.is_open &= pieces == NULL || i + 1 == pieces->len;
        if (!row->is_plain)
            part.kind = piece->item != NULL ? piece->item->makes : SPAN_BINARY;
        if (piece->source != NULL)
            part.source = piece->source;
        statement_add_spans(&part, reading);
    }
}

bool acme_read_report(Reading *reading, const char *path, char *text)
{
    g_autoptr(SourceFiles) files = source_files_new(reading, path);
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(Row));
    g_autoptr(GArray) open_files = g_array_new(FALSE, FALSE, sizeof(OpenFile));
    Report report = {.layout = layout_new(FB_6502), .rows = rows, .open_files = open_files};
    report.source = acme_source_new(reading->symbols, &report.layout, files);
    for (char *line; (line = text_next_line(&text)) != NULL;) {
        if (g_str_has_prefix(line, ACME_FILE_MARK))
            take_file_mark(&report, line + strlen(ACME_FILE_MARK));
        else
            take_row(&report, line);
    }
    end_report(&report);
    acme_rows_keep_script(reading->symbols->acme_rows, report.source.script);
    const bool found = layout_find(&report.layout, reading);
    for (unsigned i = 0; found && i <= rows->len; i++) {
        acme_space_add_to_inventory(&report.source.space, i, reading);
        if (i < rows->len)
            add_spans(&report, reading, layout_statement(&report.layout, i), &g_array_index(rows, Row, i));
    }
    inventory_add_last_labels(reading->symbols->inventory, &report.layout);
    inventory_add_last_labels(reading->symbols->inventory, &report.source.space.layout);
    layout_clear(&report.layout);
    acme_source_clear(&report.source);
    return found;
}
