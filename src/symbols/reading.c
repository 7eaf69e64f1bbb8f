#include "symbols/reading.h"

#include "base/files.h"
#include "symbols/acme.h"
#include "symbols/beebasm.h"
#include "symbols/dasm.h"
#include "symbols/equates.h"
#include "symbols/inventory.h"
#include "symbols/kick.h"
#include "symbols/labels.h"
#include "symbols/ld65.h"
#include "symbols/pasmo.h"
#include "symbols/review.h"
#include "symbols/sjasmplus.h"
#include "symbols/sld.h"
#include "symbols/spans.h"
#include "symbols/tass.h"

/* Files are read in this order. The first to recognise one decides its kind. */
static const struct {
    bool (*recognises)(const char *text);
    FileReader *read;
    bool only_values;
    CommentStyle comments;
} READERS[] = {
    {beebasm_is_dump, beebasm_read_dump, true, COMMENTS_SEMICOLON},
    {beebasm_is_listing, beebasm_read_listing, false, COMMENTS_BEEBASM},
    {dasm_is_listing, dasm_read_listing, false, COMMENTS_SEMICOLON},
    {dasm_is_symbol_list, dasm_read_symbol_list, true, COMMENTS_SEMICOLON},
    {is_equates, read_equates, true, COMMENTS_SEMICOLON},
    {is_label_list, read_label_list, true, COMMENTS_SEMICOLON},
    {acme_is_report, acme_read_report, false, COMMENTS_SEMICOLON},
    {tass_is_listing, tass_read_listing, false, COMMENTS_SEMICOLON},
    {ld65_is_debug_file, ld65_read_debug_file, false, COMMENTS_SEMICOLON},
    {kick_is_debug_dump, kick_read_debug_dump, false, COMMENTS_SLASHES},
    {is_sld, sld_read_banks, false, COMMENTS_SEMICOLON},
    {sjasmplus_is_listing, sjasmplus_read_listing, false, COMMENTS_SEMICOLON},
    {is_sld, sld_read_lines, false, COMMENTS_SEMICOLON},
    {pasmo_is_trace, pasmo_read_trace, false, COMMENTS_SEMICOLON},
};

static const char *const EXTENSIONS[] = {".lst", ".sld", ".sym", ".dbg", ".rep", ".lbl", ".vs", ".labels"};

typedef struct {
    char *path, *text;
    size_t reader;
} File;

char *file_beside(const char *path, const char *extension)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *base = g_path_get_basename(path);
    g_autofree char *stem = file_stem(base);
    g_autofree char *name = g_strconcat(stem, extension, NULL);
    g_autofree char *found = file_resolve(folder, name);
    return g_file_test(found, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&found) : NULL;
}

const char *symbols_file_name(Symbols *symbols, const char *path)
{
    g_autofree char *full = g_canonicalize_filename(path, NULL);
    g_autofree char *name = file_short_path(full);
    return g_string_chunk_insert_const(symbols->strings, name);
}

SourceLine *symbols_add_line(Symbols *symbols, SourceLine line)
{
    SourceLine *kept = g_memdup2(&line, sizeof line);
    g_ptr_array_add(symbols->lines, kept);
    return kept;
}

void symbols_add_value(Symbols *symbols, const char *name, unsigned value)
{
    g_hash_table_insert(symbols->values, g_string_chunk_insert_const(symbols->strings, name),
                        GUINT_TO_POINTER(value));
}

void symbols_add_label(Symbols *symbols, const char *name, uint16_t address)
{
    gpointer known = NULL;
    const bool differs = g_hash_table_lookup_extended(symbols->labels, name, NULL, &known) &&
                         GPOINTER_TO_UINT(known) != address;
    g_hash_table_insert(symbols->labels, g_string_chunk_insert_const(symbols->strings, name),
                        GUINT_TO_POINTER(differs ? SEVERAL_ADDRESSES : address));
}

char *stale_listing_warning(const char *listing, const Program *program)
{
    return g_strdup_printf("%s is from another build than %s, so no source lines or names are given", listing,
                           program->path);
}

static void clear_file(void *item)
{
    g_free(((File *)item)->path);
    g_free(((File *)item)->text);
}

/* G_N_ELEMENTS(READERS) if there is none. */
static size_t reader_for(const char *text)
{
    size_t index = 0;
    while (index < G_N_ELEMENTS(READERS) && !READERS[index].recognises(text))
        index++;
    return index;
}

static bool open_file(GArray *files, const char *path, bool must_be_known, GError **error)
{
    for (unsigned i = 0; i < files->len; i++)
        if (file_is_same(g_array_index(files, File, i).path, path))
            return true;
    char *text = file_read_listing(path, error);
    if (text == NULL)
        return false;
    if (beebasm_is_too_long(text)) {
        g_free(text);
        return FAIL(error, FB_UNUSABLE, "%s: BeebAsm's listing may have at most %d lines", path,
                    BEEBASM_MOST_LINES);
    }
    const File file = {g_strdup(path), text, reader_for(text)};
    g_array_append_val(files, file);
    /* A source without labels leaves an empty symbol file. */
    return file.reader < G_N_ELEMENTS(READERS) || *text == '\0' || !must_be_known ||
           FAIL(error, FB_UNUSABLE,
                "%s: not a listing or symbol file that Flyback reads; for ca65, give ld65's --dbgfile", path);
}

/* Gives the first file that is from another build, if any is. */
static const char *read_files(Reading *reading, const GArray *files)
{
    for (size_t reader = 0; reader < G_N_ELEMENTS(READERS); reader++) {
        for (unsigned i = 0; i < files->len; i++) {
            const File *file = &g_array_index(files, File, i);
            patterns_begin_listing(reading->symbols->patterns,
                                   g_string_chunk_insert_const(reading->symbols->strings, file->path));
            reading->path = file->path;
            if (reading->symbols->inventory != NULL) {
                reading->symbols->inventory->listing = i;
                reading->symbols->inventory->comments = READERS[reader].comments;
            }
            if (file->reader < G_N_ELEMENTS(READERS) &&
                READERS[file->reader].recognises == READERS[reader].recognises &&
                !READERS[reader].read(reading, file->path, file->text))
                return file->path;
        }
    }
    return NULL;
}

/* A file beside the program that cannot be read gives a warning, since nobody asked for it. */
static GArray *open_files(Symbols *symbols, const Program *program, const char *const *paths,
                          const char *source, GError **error)
{
    g_autoptr(GArray) files = g_array_new(FALSE, FALSE, sizeof(File));
    g_array_set_clear_func(files, clear_file);
    for (size_t i = 0; paths != NULL && paths[i] != NULL; i++)
        if (!open_file(files, paths[i], true, error))
            return NULL;
    for (size_t i = 0; paths == NULL && program != NULL && i < G_N_ELEMENTS(EXTENSIONS); i++) {
        g_autofree char *path = file_beside(program->path, EXTENSIONS[i]);
        g_autoptr(GError) failure = NULL;
        if (path != NULL && !file_is_same(path, program->path) && !open_file(files, path, false, &failure))
            g_ptr_array_add(symbols->warnings, g_strdup_printf("%s, so it is not read", failure->message));
    }
    g_autofree char *source_text = source != NULL ? file_read_text(source, error) : NULL;
    return source == NULL || source_text != NULL ? g_steal_pointer(&files) : NULL;
}

static const char *read_all(Symbols *symbols, const Program *program, const ProgramMemory *memory,
                            const GArray *files, const char *source)
{
    symbols->space = memory->rom != NULL ? FB_SPACE_ROM : FB_SPACE_RAM;
    symbols->banked_from = memory->banked_from;
    Reading reading = {.symbols = symbols, .program = program, .memory = memory, .source = source};
    const char *stale = read_files(&reading, files);
    g_clear_pointer(&reading.sld, sld_free);
    return stale;
}

Symbols *symbols_take_inventory(const FbMachine *machine, const Program *program, const char *const *paths,
                                const char *source, GError **error)
{
    g_autoptr(Symbols) symbols = symbols_new();
    g_autoptr(GArray) files = open_files(symbols, program, paths, source, error);
    if (files == NULL)
        return NULL;
    const char *unread = symbols->warnings->len > 0 ? symbols->warnings->pdata[0] : NULL;
    g_autoptr(ProgramMemory) memory = program != NULL ? program_memory(program) : blank_memory(machine);
    symbols->inventory = inventory_new();
    const char *stale = read_all(symbols, program, memory, files, source);
    if (stale != NULL && program != NULL)
        inventory_note_mismatch(symbols->inventory, "%s is from another build than %s", stale, program->path);
    else if (stale != NULL)
        inventory_note_mismatch(symbols->inventory, "%s has no code for the %s", stale, machine->title);
    else if (unread != NULL && symbols->inventory->entries->len == 0)
        inventory_note_mismatch(symbols->inventory, "%s", unread);
    if (symbols->inventory->mismatch == NULL)
        return g_steal_pointer(&symbols);
    g_set_error_literal(error, FB_ERROR, FB_UNUSABLE, symbols->inventory->mismatch);
    return NULL;
}

Symbols *symbols_load_with_source(const Program *program, const char *const *paths, const char *source,
                                  GError **error)
{
    g_autoptr(Symbols) symbols = symbols_new();
    g_autoptr(GArray) files = open_files(symbols, program, paths, source, error);
    if (files == NULL)
        return NULL;
    g_autoptr(ProgramMemory) memory = program_memory(program);
    const char *stale = read_all(symbols, program, memory, files, source);
    /* A symbol file cannot be checked against the program, but it is as old as its listing. */
    if (stale != NULL) {
        g_ptr_array_add(symbols->warnings, stale_listing_warning(stale, program));
        g_array_set_size(symbols->spans, 0);
        g_array_set_size(symbols->transients, 0);
        patterns_free(symbols->patterns);
        symbols->patterns = patterns_new();
        g_hash_table_remove_all(symbols->values);
        g_hash_table_remove_all(symbols->labels);
        g_hash_table_remove_all(symbols->variables);
    } else if (source != NULL && !symbols_have_statements(symbols) && symbols->warnings->len == 0) {
        g_ptr_array_add(
            symbols->warnings,
            g_strdup(
                "--source gives no lines without pasmo's trace (-d) or a listing; name that with --symbols"));
    }
    spans_settle(symbols->spans);
    review_free(symbols->review);
    symbols->review = review_new(symbols->patterns);
    return g_steal_pointer(&symbols);
}

Symbols *symbols_load(const Program *program, const char *const *paths, GError **error)
{
    return symbols_load_with_source(program, paths, NULL, error);
}

Symbols *symbols_load_values(const char *path)
{
    Reading reading = {.symbols = symbols_new()};
    g_autofree char *text = file_read_text(path, NULL);
    const size_t reader = reader_for(text != NULL ? text : "");
    if (reader < G_N_ELEMENTS(READERS) && READERS[reader].only_values)
        READERS[reader].read(&reading, path, text);
    return reading.symbols;
}
