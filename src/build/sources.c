#include "build/sources.h"

#include "base/files.h"
#include "build/assemblers.h"

typedef struct {
    const char *home, *workshop;
    const GRegex *directives;
    bool escapes_names;
    GPtrArray *folders;      /* in the order in which the assembler searches them */
    GPtrArray *texts, *data; /* the names of included source, and of binaries */
    GHashTable *originals;
} Search;

static bool names_text(const char *directive)
{
    static const char *const WORDS[] = {"include", "source", "src", NULL};
    g_autofree char *word = g_ascii_strdown(directive, -1);
    return g_strv_contains(WORDS, word);
}

static void note_directives(Search *search, GBytes *source)
{
    gsize size = 0;
    const char *text = g_bytes_get_data(source, &size);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match_full(search->directives, size > 0 ? text : "", (gssize)size, 0, 0, &match, NULL);
         g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *word = g_match_info_fetch(match, 1);
        g_autofree char *written = g_match_info_fetch(match, 2);
        g_auto(GStrv) parts = g_strsplit(written, "\\\\", search->escapes_names ? -1 : 1);
        g_autofree char *name = g_strjoinv("\\", parts);
        if (g_ascii_strcasecmp(word, "incdir") == 0)
            g_ptr_array_add(search->folders, file_resolve(search->home, name));
        else
            g_ptr_array_add(names_text(word) ? search->texts : search->data, g_steal_pointer(&name));
    }
}

/* A copy must stay inside the workshop, and leave the kit's files alone. The assembler finds the rest. */
static bool may_copy(const char *name)
{
    g_autofree char *tidy = g_canonicalize_filename(name, G_DIR_SEPARATOR_S);
    g_autofree char *slashed = g_strdelimit(g_strdup(name), G_DIR_SEPARATOR_S, '/');
    return !g_path_is_absolute(name) && strstr(slashed, "../") == NULL &&
           !g_str_has_prefix(tidy, G_DIR_SEPARATOR_S KIT_FILE_PREFIX);
}

static char *find_original(const Search *search, const char *name)
{
    for (unsigned i = 0; i < search->folders->len; i++) {
        g_autofree char *path = file_resolve(search->folders->pdata[i], name);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_canonicalize_filename(path, NULL);
    }
    return NULL;
}

/* Strings keep their bytes, whatever the encoding. Old editors end a line with a bare carriage return, and
 * a file with Ctrl-Z. A last line that has no end is lost from acme's report. */
static GBytes *read_source(const char *path, GError **error)
{
    GBytes *bytes = file_read_unmarked(path, error);
    if (bytes == NULL)
        return NULL;
    gsize size = 0;
    char *text = g_bytes_unref_to_data(bytes, &size);
    while (size > 0 && text[size - 1] == '\x1A')
        size--;
    for (size_t i = 0; i < size; i++)
        if (text[i] == '\r' && (i + 1 == size || text[i + 1] != '\n'))
            text[i] = '\n';
    if (size > 0 && text[size - 1] != '\n') {
        text = g_realloc(text, size + 1);
        text[size++] = '\n';
    }
    return g_bytes_new_take(text, size);
}

static bool copy_file(Search *search, const char *name, bool is_text, GError **error)
{
    char *original = may_copy(name) && !g_hash_table_contains(search->originals, name)
                         ? find_original(search, name)
                         : NULL;
    if (original == NULL)
        return true;
    g_hash_table_insert(search->originals, g_strdup(name), original);
    g_autoptr(GBytes) bytes =
        is_text ? read_source(original, error) : file_read(original, MAX_PROGRAM_MIB, error);
    if (bytes == NULL)
        return false;
    if (is_text)
        note_directives(search, bytes);
    g_autofree char *copy = g_build_filename(search->workshop, name, NULL);
    g_autofree char *folder = g_path_get_dirname(copy);
    g_mkdir_with_parents(folder, 0700);
    return file_write_into(search->workshop, name, bytes, error);
}

static bool copy_files(Search *search, const GPtrArray *names, GError **error)
{
    for (unsigned i = 0; i < names->len; i++)
        if (!copy_file(search, names->pdata[i], names == search->texts, error))
            return false;
    return true;
}

GHashTable *sources_copy(AssemblerKind assembler, const char *path, const char *workshop, GError **error)
{
    g_autofree char *home = g_path_get_dirname(path);
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) data = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) originals = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GRegex) directives = assembler_directives(assembler_of_kind(assembler));
    Search search = {home,    workshop, directives, assembler_of_kind(assembler)->escapes_names,
                     folders, texts,    data,       originals};
    g_ptr_array_add(folders, g_strdup(home));
    g_ptr_array_add(texts, g_path_get_basename(path));
    /* A file that is read later may name the folder of one that was not found. */
    for (unsigned searched = 0; searched < folders->len;) {
        searched = folders->len;
        if (!copy_files(&search, texts, error))
            return NULL;
    }
    return copy_files(&search, data, error) ? g_steal_pointer(&originals) : NULL;
}
