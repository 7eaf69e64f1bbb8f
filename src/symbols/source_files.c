#include "symbols/source_files.h"

#include <glib/gstdio.h>

#include "base/files.h"
#include "base/text.h"
#include "symbols/inventory.h"

enum { LONGEST_TAIL = 6 /* names */, LONGEST_QUOTE = 1024 };

struct SourceFiles {
    const Reading *reading;
    char *folder;
    GHashTable *by_path; /* a file that was not found is under its name */
    GHashTable *by_name;
};

static void source_file_free(void *item)
{
    SourceFile *file = item;
    g_free(file->text);
    g_ptr_array_unref(file->lines);
    g_free(file);
}

SourceFiles *source_files_new(const Reading *reading, const char *path)
{
    SourceFiles *files = g_new(SourceFiles, 1);
    *files = (SourceFiles){reading, g_path_get_dirname(path),
                           g_hash_table_new_full(NULL, NULL, NULL, source_file_free),
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return files;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const SourceFile *)a)->name, ((const SourceFile *)b)->name);
}

void source_files_free(SourceFiles *files)
{
    g_autoptr(GList) used = g_list_sort(g_hash_table_get_values(files->by_name), by_name);
    for (const GList *at = used; at != NULL; at = at->next)
        inventory_add_source(files->reading->symbols->inventory, ((const SourceFile *)at->data)->name);
    g_hash_table_unref(files->by_path);
    g_hash_table_unref(files->by_name);
    g_free(files->folder);
    g_free(files);
}

static void add_path(GPtrArray *paths, char *path)
{
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        g_ptr_array_add(paths, path);
    else
        g_free(path);
}

/* A name from the root of any system is cut after each of its last folders. Gives their number. */
static size_t find_tails(const char *name, const char *tails[LONGEST_TAIL])
{
    size_t count = 0;
    if (name[0] != '/' && name[0] != '\\' && !(g_ascii_isalpha(name[0]) && name[1] == ':')) {
        tails[count++] = name;
        return count;
    }
    for (size_t at = strlen(name); at > 0 && count < LONGEST_TAIL; at--)
        if (strchr("/\\", name[at - 1]) != NULL && strchr("/\\", name[at]) == NULL)
            tails[count++] = name + at;
    return count;
}

/* Outputs are often put in a folder below the sources, or beside them. */
static GPtrArray *source_paths(const Reading *reading, const char *folder, const char *name)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *home = reading->source != NULL ? g_path_get_dirname(reading->source) : g_strdup(folder);
    g_autofree char *parent = g_build_filename(folder, "..", NULL);
    g_autofree char *grandparent = g_build_filename(parent, "..", NULL);
    const char *tails[LONGEST_TAIL];
    const size_t count = find_tails(name, tails);
    const bool is_relative = count == 1 && tails[0] == name;
    const char *const folders[] = {folder, home, is_relative ? "." : parent, is_relative ? parent : ".",
                                   grandparent};
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++)
        for (size_t tail = count; tail-- > 0;)
            add_path(paths, file_resolve(folders[i], tails[tail]));
    if (g_path_is_absolute(name))
        add_path(paths, g_strdup(name));
    return paths;
}

char *source_path(const Reading *reading, const char *folder, const char *name)
{
    if (g_path_is_absolute(name) && g_file_test(name, G_FILE_TEST_IS_REGULAR))
        return g_strdup(name);
    g_autoptr(GPtrArray) paths = source_paths(reading, folder, name);
    return paths->len > 0 ? g_strdup(paths->pdata[0]) : NULL;
}

const char *source_base_name(const char *name)
{
    const char *base = name + strlen(name);
    while (base > name && base[-1] != '/' && base[-1] != '\\')
        base--;
    return base;
}

static void add_top_beside(GPtrArray *tops, const char *path, const char *extension, const Program *program)
{
    g_autofree char *top = file_beside(path, extension);
    g_autofree char *text = top != NULL && (program == NULL || !file_is_same(top, program->path))
                                ? file_read_text(top, NULL)
                                : NULL;
    for (unsigned known = 0; text != NULL && known < tops->len; known++)
        if (file_is_same(top, tops->pdata[known]))
            g_clear_pointer(&text, g_free);
    if (text != NULL)
        g_ptr_array_add(tops, g_steal_pointer(&top));
}

void source_add_tops(GPtrArray *tops, const Reading *reading, const char *path, const char *const *extensions)
{
    if (reading->source != NULL)
        g_ptr_array_add(tops, g_strdup(reading->source));
    for (const char *const *extension = extensions; *extension != NULL; extension++)
        add_top_beside(tops, path, *extension, reading->program);
    for (const char *const *extension = extensions; reading->program != NULL && *extension != NULL;
         extension++)
        add_top_beside(tops, reading->program->path, *extension, reading->program);
}

char *source_try_tops(Symbols *symbols, const GPtrArray *tops, const char *path,
                      bool (*agrees)(void *context, const char *top, const char *path, char **warning),
                      void *context)
{
    g_autofree char *first = NULL;
    for (unsigned i = 0; i < tops->len; i++) {
        g_autofree char *warning = NULL;
        if (agrees(context, tops->pdata[i], path, &warning))
            return g_steal_pointer(&warning);
        if (first == NULL)
            first = g_steal_pointer(&warning);
    }
    if (first != NULL && g_str_has_suffix(first, NO_SOURCE_LINES))
        inventory_note_mismatch(symbols->inventory, "%.*s", (int)(strlen(first) - strlen(NO_SOURCE_LINES)),
                                first);
    return first != NULL
               ? g_steal_pointer(&first)
               : g_strdup_printf(
                     "%s has no line numbers; for source lines, name the top source file with --source",
                     path);
}

static size_t size_of(const char *path)
{
    GStatBuf status;
    return g_stat(path, &status) == 0 ? (size_t)status.st_size : 0;
}

static const SourceFile *read_file(SourceFiles *files, const char *path, bool exists)
{
    Symbols *symbols = files->reading->symbols;
    const char *name =
        exists ? symbols_file_name(symbols, path) : g_string_chunk_insert_const(symbols->strings, path);
    SourceFile *file = g_hash_table_lookup(files->by_path, name);
    if (file != NULL)
        return file;
    file = g_new(SourceFile, 1);
    *file = (SourceFile){name, exists ? file_read_listing(path, NULL) : NULL, g_ptr_array_new(),
                         .size = exists ? size_of(path) : 0};
    char *rest = file->text;
    file->ends_abruptly = rest != NULL && *rest != '\0' && !g_str_has_suffix(rest, "\n");
    for (char *line; rest != NULL && (line = text_next_line(&rest)) != NULL;)
        g_ptr_array_add(file->lines, line);
    g_hash_table_insert(files->by_path, (gpointer)name, file);
    return file;
}

const SourceFile *source_files_choose(SourceFiles *files, const char *name,
                                      bool (*fits)(const SourceFile *file, const void *context),
                                      const void *context)
{
    g_autoptr(GPtrArray) paths = source_paths(files->reading, files->folder, name);
    for (unsigned i = 0; i < paths->len; i++) {
        const SourceFile *file = read_file(files, paths->pdata[i], true);
        if (fits(file, context))
            return file;
    }
    return source_files_open(files, name);
}

const SourceFile *source_files_open(SourceFiles *files, const char *name)
{
    const SourceFile *file = g_hash_table_lookup(files->by_name, name);
    if (file == NULL) {
        g_autofree char *path = source_path(files->reading, files->folder, name);
        file = read_file(files, path != NULL ? path : name, path != NULL);
        g_hash_table_insert(files->by_name, g_strdup(name), (gpointer)file);
    }
    return file;
}

const SourceFile *source_files_put(SourceFiles *files, const char *name, const char *path)
{
    const SourceFile *file = read_file(files, path, true);
    g_hash_table_insert(files->by_name, g_strdup(name), (gpointer)file);
    return file;
}

void source_files_offer(SourceFiles *files, const char *name)
{
    g_autofree char *path =
        files->reading->symbols->inventory != NULL ? source_path(files->reading, files->folder, name) : NULL;
    if (path != NULL)
        source_files_open(files, name);
}

size_t source_files_size(const SourceFiles *files, const char *name)
{
    g_autofree char *path = source_path(files->reading, files->folder, name);
    return path != NULL ? size_of(path) : 0;
}

const SourceLine *symbols_quote_line(Symbols *symbols, const SourceFile *file, unsigned number,
                                     const SourceLine *caller)
{
    const char *line = source_file_line(file, number);
    g_autofree char *text = g_strndup(line, strnlen(line, LONGEST_QUOTE));
    return symbols_add_line(
        symbols, (SourceLine){file->name, number,
                              g_string_chunk_insert_const(symbols->strings, g_strchug(text)), caller});
}

void symbols_warn_of_change(Symbols *symbols, const char *source, const char *listing)
{
    inventory_note_mismatch(symbols->inventory, "%s has changed since %s was written", source, listing);
    g_ptr_array_add(symbols->warnings,
                    g_strdup_printf("%s has changed since %s was written" NO_SOURCE_LINES, source, listing));
}
