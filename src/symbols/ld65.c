/* A line claims spans of a segment, and a macro's lines claim parts of its call's. The file has no bytes, so
 * it is held against the program by the mnemonics in the sources, and against the sources by their sizes. */
#include "symbols/ld65.h"

#include "symbols/inventory.h"
#include "symbols/ld65_records.h"
#include "symbols/m6502_text.h"
#include "symbols/marks.h"
#include "symbols/placement.h"

enum { DEEPEST = 64, LONGEST_INSTRUCTION = 3, FARTHEST_LABEL = 32 /* lines before its statement */ };

typedef struct {
    const Ld65Line *line;
    const Ld65Span *span;
    Ld65File *file;
    Ld65Segment *segment;
    const SourceLine *source;
    bool is_in_doubt;
} Claim;

typedef struct {
    const Reading *reading;
    Ld65Records records;
    GArray *claims, *marks;
    GArray *all_marks;   /* with the local ones */
    const char *output;  /* the one that is the program; or NULL */
    GHashTable *outputs; /* their numbers, by name */
    Layout layout;
} Reader;

bool ld65_is_debug_file(const char *text)
{
    return g_str_has_prefix(text, "version\tmajor=2,");
}

/* From the outermost in. Of lines that claim the same bytes, C comes first, and macros last. */
static int by_nesting(const void *a, const void *b)
{
    const Claim *pair[] = {a, b};
    int64_t keys[2][4];
    for (unsigned i = 0; i < 2; i++) {
        keys[i][0] = pair[i]->span->segment;
        keys[i][1] = pair[i]->span->start;
        keys[i][2] = -pair[i]->span->size;
        keys[i][3] = pair[i]->line->type == LD65_C ? -1 : pair[i]->line->type << 32 | pair[i]->line->depth;
    }
    unsigned key = 0;
    while (key < 3 && keys[0][key] == keys[1][key])
        key++;
    return (keys[0][key] > keys[1][key]) - (keys[0][key] < keys[1][key]);
}

static void gather_claims(Reader *reader)
{
    const Ld65Records *records = &reader->records;
    for (unsigned i = 0; i < records->ordered_lines->len; i++) {
        Claim claim = {.line = records->ordered_lines->pdata[i]};
        claim.file = ld65_record(records->files, claim.line->file);
        if (claim.file == NULL || claim.line->type > LD65_MACRO || claim.line->number <= 0)
            continue;
        for (const char *id = claim.line->spans; id != NULL; id = strchr(id, '+')) {
            id += *id == '+';
            claim.span = ld65_record(records->spans, g_ascii_strtoll(id, NULL, 10));
            claim.segment = claim.span != NULL ? ld65_record(records->segments, claim.span->segment) : NULL;
            if (claim.segment == NULL || claim.span->start < 0 || claim.span->size <= 0)
                continue;
            claim.file->has_statements |= claim.line->type != LD65_MACRO;
            g_array_append_val(reader->claims, claim);
        }
    }
    g_array_sort(reader->claims, by_nesting);
}

/* A checkout may have changed the ends of its lines. */
static bool has_size(const SourceFile *source, const void *file)
{
    const int64_t change = llabs((int64_t)source->size - ((const Ld65File *)file)->size);
    return change == 0 || change == (int64_t)source->lines->len - source->ends_abruptly;
}

/* After any labels. */
static const char *operation_in(const char *text)
{
    for (;;) {
        text += strspn(text, " \t");
        const char *end = text + (*text == '@');
        end += name_length(end);
        if (*end != ':' || end[1] == ':')
            return text;
        text = end + 1;
    }
}

static bool is_directive(const char *text, const char *words)
{
    text = operation_in(text);
    return *text == '.' && starts_with_word(text + 1, words);
}

/* Gives a file that has changed, if one has. One that only defines macros may be another version's library.
 */
static const char *open_sources(const Reader *reader, SourceFiles *files)
{
    for (unsigned i = 0; i < reader->claims->len; i++) {
        const Claim *claim = &g_array_index(reader->claims, Claim, i);
        Ld65File *file = claim->file;
        if (file->source == NULL) {
            file->source = source_files_choose(files, file->name, has_size, file);
            file->differs = file->source->text != NULL && !has_size(file->source, file);
            for (unsigned line = 1; line <= file->source->lines->len && !file->sets_origin; line++)
                file->sets_origin = is_directive(source_file_line(file->source, line), " org ");
        }
        if (file->differs && file->has_statements)
            return file->source->name;
        claim->segment->sets_origin |= file->sets_origin;
    }
    return NULL;
}

static gpointer line_key(int64_t file, int64_t number)
{
    return GSIZE_TO_POINTER((gsize)file << 32 | (gsize)number);
}

/* After .org a label has no segment. It belongs to the statement on its line, or on the next that is not
 * empty. */
static const Claim *claim_of_label(const Reader *reader, GHashTable *by_line, const Ld65Symbol *symbol)
{
    const Ld65Line *line = ld65_record(reader->records.lines, symbol->line);
    const Ld65File *file = line != NULL ? ld65_record(reader->records.files, line->file) : NULL;
    if (file == NULL || file->source == NULL || line->depth > 0)
        return NULL;
    for (int64_t number = line->number; number < line->number + FARTHEST_LABEL; number++) {
        const Claim *claim = g_hash_table_lookup(by_line, line_key(line->file, number));
        if (claim != NULL || file->source->text == NULL ||
            strchr(";", *operation_in(source_file_line(file->source, (unsigned)number))) == NULL)
            return claim;
    }
    return NULL;
}

static void take_symbols(const Reader *reader)
{
    Symbols *symbols = reader->reading->symbols;
    ld65_add_values(&reader->records, symbols);
    g_autoptr(GHashTable) by_line = g_hash_table_new(NULL, NULL);
    for (unsigned i = reader->claims->len; i-- > 0;) {
        Claim *claim = &g_array_index(reader->claims, Claim, i);
        g_hash_table_insert(by_line, line_key(claim->line->file, claim->line->number), claim);
    }
    for (unsigned i = 0; i < reader->records.symbols->len; i++) {
        const Ld65Symbol *symbol = &g_array_index(reader->records.symbols, Ld65Symbol, i);
        const Ld65Segment *segment = ld65_record(reader->records.segments, symbol->segment);
        Mark mark = {.name = g_string_chunk_insert_const(symbols->strings, symbol->name),
                     .is_local = symbol->is_local};
        const Claim *claim =
            symbol->is_label && segment == NULL ? claim_of_label(reader, by_line, symbol) : NULL;
        if (claim != NULL)
            claim->segment->sets_origin = true;
        else if (!symbol->is_label || segment == NULL || symbol->value < segment->start)
            continue;
        mark.segment = (unsigned)(claim != NULL ? claim->span->segment : symbol->segment);
        mark.position = (uint32_t)(claim != NULL ? claim->span->start : symbol->value - segment->start);
        g_array_append_val(reader->all_marks, mark);
        if (symbol->is_local)
            continue;
        g_array_append_val(reader->marks, mark);
        if (segment != NULL && segment->output == NULL)
            g_hash_table_insert(symbols->variables, GUINT_TO_POINTER((unsigned)symbol->value),
                                (gpointer)mark.name);
    }
    marks_sort(reader->marks);
    marks_sort(reader->all_marks);
}

/* The program is the only output, or the one with its name. */
static void find_outputs(Reader *reader)
{
    const Program *program = reader->reading->program;
    g_autofree char *base = g_path_get_basename(program != NULL ? program->path : "");
    const char *last = NULL;
    for (unsigned i = 0; i < reader->claims->len; i++) {
        const char *output = g_array_index(reader->claims, Claim, i).segment->output;
        if (output == NULL || g_hash_table_contains(reader->outputs, output))
            continue;
        g_hash_table_insert(reader->outputs, (gpointer)output,
                            GUINT_TO_POINTER(g_hash_table_size(reader->outputs)));
        reader->output = g_ascii_strcasecmp(source_base_name(output), base) == 0 ? output : reader->output;
        last = output;
    }
    reader->output = g_hash_table_size(reader->outputs) == 1 ? last : reader->output;
}

/* Where .org has hidden the address at which a segment runs, it is taken to run where it is stored. */
static void add_statement(Reader *reader, const Claim *claim)
{
    const Ld65Segment *segment = claim->segment;
    const int32_t origin = reader->reading->memory->file_origin;
    const int64_t output = segment->offset + claim->span->start;
    const int64_t address = segment->start + claim->span->start;
    const int64_t stored =
        origin >= 0 && segment->output != NULL && g_strcmp0(segment->output, reader->output) == 0
            ? origin + output
            : address;
    const char *operation = operation_in(claim->source->text);
    const bool is_space = is_directive(operation, " res align tag ");
    if (stored >= ADDRESSES || (segment->output == NULL && reader->reading->memory->rom != NULL &&
                                reader->reading->symbols->inventory == NULL))
        return;
    const uint16_t run = (uint16_t)(segment->sets_origin ? stored : address);
    const Mark at = {(unsigned)claim->span->segment, .position = (uint32_t)claim->span->start};
    marks_name(reader->all_marks, &reader->layout, at, (uint32_t)claim->span->size, run);
    claim->segment->claimed += claim->span->size;
    Statement *statement =
        layout_add(&reader->layout, run, claim->span->is_data || is_space ? SPAN_DATA : SPAN_BINARY);
    statement->stored = (uint16_t)stored;
    statement->output = (uint32_t)output;
    statement->segment =
        segment->output != NULL ? GPOINTER_TO_UINT(g_hash_table_lookup(reader->outputs, segment->output)) : 0;
    statement->size = (uint32_t)claim->span->size;
    statement->reserved = is_space;
    statement->is_unwritten = segment->output == NULL;
    statement->source = claim->source;
    marks_label(reader->marks, statement, at, 0);
    const uint8_t spelling = m6502_spelling(operation);
    if (spelling != SPELLING_NONE && statement->kind == SPAN_BINARY && !statement->is_unwritten &&
        claim->line->type != LD65_C && statement->size <= LONGEST_INSTRUCTION)
        layout_spell(&reader->layout, spelling, statement->size);
}

static bool holds(const Claim *outer, const Claim *inner)
{
    return outer->segment == inner->segment &&
           inner->span->start + inner->span->size <= outer->span->start + outer->span->size;
}

/* The end of a .repeat claims all its turns, but calls nothing. Its lines are no macro's, even within one. */
static const SourceLine *caller_in(const Claim *outer, const Claim *claim)
{
    if (outer == NULL)
        return NULL;
    return claim->line->type == LD65_MACRO || outer->line->type == LD65_C ? outer->source
                                                                          : outer->source->caller;
}

/* Macros and repeats count their depths apart. So where both claim the same bytes, only the line outside them
 * tells which comes next. Returns false if that cannot be read. */
static bool bring_forward(const Claim *outer, Claim *claim, const Claim *end)
{
    if (outer == NULL || outer->line->type == LD65_C || claim->line->type != LD65_ASSEMBLY ||
        is_directive(outer->source->text, " endrep endrepeat "))
        return true;
    for (Claim *other = claim + 1; other < end && other < claim + DEEPEST && holds(claim, other) &&
                                   other->span->size == claim->span->size;
         other++) {
        if (other->line->type == LD65_MACRO) {
            const Claim macro = *other;
            memmove(claim + 1, claim, (size_t)(other - claim) * sizeof *claim);
            *claim = macro;
            return outer->file->source->text != NULL;
        }
    }
    return true;
}

static void add_statements(Reader *reader)
{
    Symbols *symbols = reader->reading->symbols;
    const Claim *outer[DEEPEST];
    unsigned depth = 0;
    for (unsigned i = 0; i < reader->claims->len; i++) {
        Claim *claim = &g_array_index(reader->claims, Claim, i);
        while (depth > 0 && !holds(outer[depth - 1], claim))
            depth--;
        const Claim *around = depth > 0 ? outer[depth - 1] : NULL;
        const bool is_sure = bring_forward(around, claim, claim + (reader->claims->len - i));
        claim->is_in_doubt = !is_sure || (around != NULL && around->is_in_doubt);
        const SourceLine *caller = caller_in(around, claim);
        claim->source = symbols_quote_line(
            symbols, claim->file->source,
            claim->file->differs || claim->is_in_doubt ? 0 : (unsigned)claim->line->number, caller);
        if (depth < DEEPEST)
            outer[depth++] = claim;
        if (i + 1 == reader->claims->len || !holds(claim, claim + 1))
            add_statement(reader, claim);
    }
}

/* A library's modules have no lines, and a file of constants has no statements. */
static void add_rest_to_inventory(const Reader *reader, SourceFiles *files)
{
    Inventory *inventory = reader->reading->symbols->inventory;
    const Ld65Records *records = &reader->records;
    for (unsigned id = 0; id < g_hash_table_size(records->files); id++) {
        const Ld65File *file = ld65_record(records->files, id);
        if (file != NULL && file->source == NULL)
            source_files_offer(files, file->name);
    }
    for (unsigned id = 0; id < g_hash_table_size(records->segments); id++) {
        const Ld65Segment *segment = ld65_record(records->segments, id);
        const bool is_load_address =
            segment != NULL && segment->output != NULL && segment->offset == 0 && segment->size == 2;
        if (segment == NULL || is_load_address || segment->claimed >= segment->size ||
            segment->start >= ADDRESSES)
            continue;
        g_array_append_vals(
            inventory->linked,
            &(Linked){(uint16_t)segment->start, (uint32_t)MIN(segment->size, ADDRESSES - segment->start)}, 1);
    }
}

static int by_output(const void *a, const void *b)
{
    const Statement *first = a;
    const Statement *second = b;
    if (first->is_unwritten != second->is_unwritten || first->segment != second->segment)
        return first->is_unwritten != second->is_unwritten ? first->is_unwritten - second->is_unwritten
                                                           : (int)first->segment - (int)second->segment;
    return first->is_unwritten ? 0 : (first->output > second->output) - (first->output < second->output);
}

bool ld65_read_debug_file(Reading *reading, const char *path, char *text)
{
    g_autoptr(SourceFiles) files = source_files_new(reading, path);
    g_autoptr(GArray) claims = g_array_new(FALSE, FALSE, sizeof(Claim));
    g_autoptr(GArray) marks = g_array_new(FALSE, FALSE, sizeof(Mark));
    g_autoptr(GHashTable) outputs = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GArray) all_marks = g_array_new(FALSE, FALSE, sizeof(Mark));
    Reader reader = {reading, ld65_records_read(text), claims, marks, all_marks, NULL,
                     outputs, layout_new(FB_6502)};
    gather_claims(&reader);
    const char *changed = open_sources(&reader, files);
    if (changed != NULL) {
        symbols_warn_of_change(reading->symbols, changed, path);
    } else {
        take_symbols(&reader);
        find_outputs(&reader);
        add_statements(&reader);
    }
    if (reading->symbols->inventory != NULL)
        add_rest_to_inventory(&reader, files);
    if (claims->len == 0)
        g_ptr_array_add(reading->symbols->warnings,
                        g_strdup_printf("%s has no source lines; assemble with -g", path));
    reader.layout.counts_from_file = true;
    g_array_sort(reader.layout.statements, by_output);
    const bool placed = layout_place(&reader.layout, reading);
    layout_clear(&reader.layout);
    ld65_records_clear(&reader.records);
    return placed;
}
