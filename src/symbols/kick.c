/* A row gives the place of its mnemonic or directive, by which a source is known to be the right one. The
 * dump has no bytes, so it is held against the program by those mnemonics, or without the source by their
 * sizes alone. A macro's rows name its body, and nothing names its call. */
#include "symbols/kick.h"

#include "symbols/kick_source.h"
#include "symbols/m6502_text.h"
#include "symbols/marks.h"
#include "symbols/placement.h"

enum { MNEMONIC_LENGTH = 3, LONGEST_INSTRUCTION = 3 };

typedef struct {
    const SourceFile *source; /* NULL for the assembler's own */
    GPtrArray *rows, *labels;
    GArray *regions;
} File;

typedef struct {
    const Reading *reading;
    KickDump dump;
    GHashTable *files; /* by index */
    GArray *origins;   /* of the .pseudopc blocks */
    GArray *shifts;    /* for each row, from where it is stored to where it runs */
    GArray *marks;
} Reader;

bool kick_is_debug_dump(const char *text)
{
    return g_str_has_prefix(text + strspn(text, " \t\n"), "<C64debugger");
}

static void file_free(void *item)
{
    File *file = item;
    g_ptr_array_unref(file->rows);
    g_ptr_array_unref(file->labels);
    g_clear_pointer(&file->regions, g_array_unref);
    g_free(file);
}

static File *file_of(const Reader *reader, KickWord word)
{
    File *file = g_hash_table_lookup(reader->files, GUINT_TO_POINTER(word.file));
    if (file == NULL) {
        file = g_new(File, 1);
        *file = (File){.rows = g_ptr_array_new(), .labels = g_ptr_array_new()};
        g_hash_table_insert(reader->files, GUINT_TO_POINTER(word.file), file);
    }
    return file;
}

static bool may_be_instruction(const KickRow *row)
{
    return row->word.last_column + 1 - row->word.column == MNEMONIC_LENGTH &&
           row->size <= LONGEST_INSTRUCTION;
}

static bool has_its_words(const SourceFile *source, const void *context)
{
    const File *file = context;
    for (unsigned i = 0; i < file->rows->len; i++) {
        const KickRow *row = file->rows->pdata[i];
        const char *text = kick_source_at(source, row->word);
        const bool is_short_directive = text[0] == '.' && name_length(text + 1) == MNEMONIC_LENGTH - 1;
        if (may_be_instruction(row) ? name_length(text) != MNEMONIC_LENGTH && !is_short_directive
                                    : !g_ascii_isgraph(*text))
            return false;
    }
    for (unsigned i = 0; i < file->labels->len; i++) {
        const KickLabel *label = file->labels->pdata[i];
        const char *text = kick_source_at(source, label->word);
        const bool spans_name = label->word.last_column - label->word.column == strlen(label->name);
        if (spans_name && name_length(label->name) == strlen(label->name) &&
            !g_str_has_prefix(text, label->name))
            return false;
    }
    return true;
}

/* Gives a source that has changed, if one has. */
static const char *open_sources(const Reader *reader, SourceFiles *sources)
{
    const KickDump *dump = &reader->dump;
    for (unsigned i = 0; i < dump->rows->len; i++)
        g_ptr_array_add(file_of(reader, g_array_index(dump->rows, KickRow, i).word)->rows,
                        &g_array_index(dump->rows, KickRow, i));
    for (unsigned i = 0; i < dump->labels->len; i++) {
        KickLabel *label = &g_array_index(dump->labels, KickLabel, i);
        g_ptr_array_add(file_of(reader, label->word)->labels, label);
    }
    for (unsigned i = 0; i < dump->rows->len; i++) {
        const KickWord word = g_array_index(dump->rows, KickRow, i).word;
        const char *name = g_hash_table_lookup(dump->file_names, GUINT_TO_POINTER(word.file));
        File *file = file_of(reader, word);
        if (file->source != NULL || name == NULL || strstr(name, ".jar:") != NULL)
            continue;
        file->source = source_files_choose(sources, name, has_its_words, file);
        if (file->source->text != NULL && !has_its_words(file->source, file))
            return file->source->name;
        file->regions = kick_source_regions(file->source, reader->reading->symbols->values, reader->origins);
    }
    for (unsigned i = 0; i <= g_hash_table_size(dump->file_names); i++) {
        const char *name = g_hash_table_lookup(dump->file_names, GUINT_TO_POINTER(i));
        if (name != NULL && file_of(reader, (KickWord){.file = i})->source == NULL)
            source_files_offer(sources, name);
    }
    return NULL;
}

/* A name that stands for two things has no one value. */
static void take_values(const Reader *reader)
{
    Symbols *symbols = reader->reading->symbols;
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < reader->dump.labels->len; i++) {
        const KickLabel *label = &g_array_index(reader->dump.labels, KickLabel, i);
        if (g_hash_table_add(counts, (gpointer)label->name))
            symbols_add_value(symbols, label->name, label->address);
        else
            g_hash_table_remove(symbols->values, label->name);
        g_array_append_vals(reader->marks, &(Mark){label->segment, label->address, label->name, false},
                            label->name[0] != '!');
    }
    marks_sort(reader->marks);
}

static unsigned block_of(const Reader *reader, KickWord word)
{
    const File *file = file_of(reader, word);
    return file->regions != NULL ? kick_block_at(file->regions, word) : 0;
}

/* A block's first label gives its address, whatever the source calls it. */
static GHashTable *first_labels(const Reader *reader)
{
    GHashTable *labels = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < reader->dump.labels->len; i++) {
        KickLabel *label = &g_array_index(reader->dump.labels, KickLabel, i);
        gpointer block = GUINT_TO_POINTER(block_of(reader, label->word));
        if (block != NULL && !g_hash_table_contains(labels, block))
            g_hash_table_insert(labels, block, label);
    }
    return labels;
}

/* The rows of one .pseudopc block, from `first` on, with those of the macros and imports between them. A
 * block that is assembled more than once is left where it is stored. */
static unsigned shift_block(const Reader *reader, unsigned first, unsigned block, const KickLabel *label)
{
    const KickRow *rows = &g_array_index(reader->dump.rows, KickRow, 0);
    const File *file = file_of(reader, rows[first].word);
    const KickRow *labelled = NULL;
    unsigned last = first;
    for (unsigned i = first; i < reader->dump.rows->len && rows[i].block == rows[first].block; i++) {
        const unsigned here = block_of(reader, rows[i].word);
        if (here != block && here != 0)
            break;
        last = here == block ? i : last;
        if (here == block && labelled == NULL && label != NULL && label->word.file == rows[i].word.file &&
            kick_leads_to(file->source, label->word, rows[i].word))
            labelled = &rows[i];
    }
    const int64_t origin = g_array_index(reader->origins, int64_t, block - 1);
    const bool is_first = kick_block_begins_with(file->source, file->regions, rows[first].word);
    const int64_t shift = labelled != NULL          ? (int64_t)label->address - labelled->address
                          : origin >= 0 && is_first ? origin - rows[first].address
                                                    : 0;
    for (unsigned i = first; i <= last; i++)
        g_array_index(reader->shifts, int64_t, i) = shift;
    return last + 1;
}

static void find_shifts(const Reader *reader)
{
    g_autoptr(GHashTable) labels = first_labels(reader);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) repeated = g_hash_table_new(NULL, NULL);
    const GArray *rows = reader->dump.rows;
    g_array_set_size(reader->shifts, rows->len);
    for (unsigned i = 0; i < rows->len; i++) {
        const KickWord word = g_array_index(rows, KickRow, i).word;
        const unsigned block = block_of(reader, word);
        if (block != 0 &&
            kick_block_begins_with(file_of(reader, word)->source, file_of(reader, word)->regions, word) &&
            !g_hash_table_add(seen, GUINT_TO_POINTER(block)))
            g_hash_table_add(repeated, GUINT_TO_POINTER(block));
    }
    for (unsigned i = 0; i < rows->len;) {
        const unsigned block = block_of(reader, g_array_index(rows, KickRow, i).word);
        const bool is_plain = block == 0 || g_hash_table_contains(repeated, GUINT_TO_POINTER(block));
        i = is_plain ? i + 1
                     : shift_block(reader, i, block, g_hash_table_lookup(labels, GUINT_TO_POINTER(block)));
    }
}

static void add_statement(const Reader *reader, Layout *layout, unsigned index)
{
    const KickRow *row = &g_array_index(reader->dump.rows, KickRow, index);
    const SourceFile *source = file_of(reader, row->word)->source;
    const char *text = source != NULL ? kick_source_at(source, row->word) : "";
    const bool is_data =
        *text == '.' &&
        starts_with_word(text + 1, " byte by word wo dword dw text te fill fillword lohifill align ");
    const uint8_t spelling =
        *text == '\0' && may_be_instruction(row) ? SPELLING_UNKNOWN : m6502_spelling(text);
    layout->displacement = (int)g_array_index(reader->shifts, int64_t, index);
    const uint16_t address = (uint16_t)(row->address + (uint32_t)layout->displacement);
    marks_name(reader->marks, layout, (Mark){row->segment, .position = address}, row->size, address);
    Statement *statement = layout_add(layout, address, is_data ? SPAN_DATA : SPAN_BINARY);
    statement->output = row->address;
    statement->segment = row->segment;
    statement->size = row->size;
    statement->begins_stretch = index > 0 && row[-1].block != row->block;
    statement->source =
        source != NULL ? symbols_quote_line(reader->reading->symbols, source, row->word.line, NULL) : NULL;
    if (spelling != SPELLING_NONE && row->size <= LONGEST_INSTRUCTION)
        layout_spell(layout, spelling, row->size);
}

static bool place_rows(const Reader *reader)
{
    g_auto(Layout) layout = layout_new(FB_6502);
    uint32_t lowest = 0;
    find_shifts(reader);
    for (unsigned i = 0; i < reader->dump.rows->len; i++) {
        add_statement(reader, &layout, i);
        Statement *statement = layout_statement(&layout, i);
        lowest = i > 0 && statement_follows_on(statement) ? lowest : statement->address;
        marks_label(reader->marks, statement, (Mark){statement->segment, .position = statement->address},
                    lowest);
    }
    return layout_place(&layout, reader->reading);
}

bool kick_read_debug_dump(Reading *reading, const char *path, char *text)
{
    g_autoptr(SourceFiles) sources = source_files_new(reading, path);
    g_autoptr(GHashTable) files = g_hash_table_new_full(NULL, NULL, NULL, file_free);
    g_autoptr(GArray) origins = g_array_new(FALSE, FALSE, sizeof(int64_t));
    g_autoptr(GArray) shifts = g_array_new(FALSE, TRUE, sizeof(int64_t));
    g_autoptr(GArray) marks = g_array_new(FALSE, FALSE, sizeof(Mark));
    g_autoptr(GError) error = NULL;
    Reader reader = {reading, {0}, files, origins, shifts, marks};
    bool placed = true;
    if (!kick_dump_read(&reader.dump, text, reading->symbols->strings, &error)) {
        g_ptr_array_add(reading->symbols->warnings,
                        g_strdup_printf("%s is damaged or cut off, so no source lines are given (%s)", path,
                                        error->message));
    } else {
        take_values(&reader);
        const char *changed = open_sources(&reader, sources);
        if (changed != NULL)
            symbols_warn_of_change(reading->symbols, changed, path);
        else
            placed = place_rows(&reader);
    }
    kick_dump_clear(&reader.dump);
    return placed;
}
