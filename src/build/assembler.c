#include "build/assembler.h"

#include <gio/gio.h>

#include "base/files.h"
#include "base/text.h"
#include "kits/kit.h"
#include "symbols/dasm.h"

enum { MOST_ERRORS = 10, MOST_SECONDS = 5 };

static char *include_folder(const Assembly *assembly)
{
    g_autofree char *game =
        assembly->originals != NULL ? g_path_get_dirname(assembly->scene->code_path) : NULL;
    return g_canonicalize_filename(game != NULL ? game : assembly->folder, NULL);
}

static char *read_listing(const Assembly *assembly, GError **error)
{
    g_autofree char *path = g_strdup_printf("%s/%s.lst", assembly->folder, assembly->stem);
    return file_read_text(path, error);
}

/* NULL unless the file is one of the author's. */
static char *included_path(const Assembly *assembly, const char *name)
{
    if (assembly->originals == NULL || g_str_has_prefix(name, KIT_FILE_PREFIX))
        return NULL;
    if (g_hash_table_contains(assembly->originals, name))
        return g_strdup(g_hash_table_lookup(assembly->originals, name));
    g_autofree char *folder = include_folder(assembly);
    g_autofree char *path = g_canonicalize_filename(name, folder);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&path) : NULL;
}

static void add_error_line(GString *text, const Assembly *assembly, const char *line)
{
    const size_t length = strcspn(line, ":");
    g_autofree char *name = g_strndup(line, length);
    g_autofree char *path = included_path(assembly, name);
    g_autofree char *shown = path != NULL ? file_short_path(path) : g_strdup(name);
    g_string_append_printf(text, "\n%s%s", shown, line + length);
}

static const Hook *hook_named(const Scene *scene, const char *name)
{
    for (unsigned i = 0; i < scene->hooks->len; i++)
        if (strcmp(g_array_index(scene->hooks, Hook, i).name, name) == 0)
            return &g_array_index(scene->hooks, Hook, i);
    return NULL;
}

static void add_undefined(GString *text, const Assembly *assembly, const char *name)
{
    g_autofree char *listing = read_listing(assembly, NULL);
    bool is_label = false;
    g_autofree char *place = listing != NULL ? dasm_find_name(listing, name, &is_label) : NULL;
    const Hook *hook = is_label ? NULL : hook_named(assembly->scene, name);
    if (hook != NULL) {
        g_string_append_printf(text, "\n%s:%u: error: the game's code has no routine %s for this hook",
                               assembly->scene->path, hook->line, name);
        return;
    }
    g_autofree char *line = g_strdup_printf(
        is_label
            ? "%s%serror: %s has no address; before it, go back with \"SEG code\" (vcs.h, for one, leaves "
              "that segment)"
            : "%s%serror: %s is not defined",
        place != NULL ? place : "", place != NULL ? ": " : "", name);
    add_error_line(text, assembly, line);
}

/* dasm reports each error on every pass, and names that it could not find without their lines. */
static char *summarise(const Assembly *assembly, char *output)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) undefined = g_ptr_array_new_with_free_func(g_free);
    GString *text = g_string_new(NULL);
    const char *last = "";
    for (char *line; (line = text_next_line(&output)) != NULL;) {
        last = *g_strstrip(line) != '\0' ? line : last;
        if (g_str_has_prefix(line, "--- Unresolved Symbol List"))
            g_ptr_array_set_size(undefined, 0);
        else if (strstr(line, " ???? ") != NULL && undefined->len < MOST_ERRORS)
            g_ptr_array_add(undefined, g_strndup(line, strcspn(line, " ")));
        else if ((strstr(line, ": error: ") != NULL || strstr(line, "Unable to open") != NULL) &&
                 g_hash_table_size(seen) < MOST_ERRORS && g_hash_table_add(seen, line))
            add_error_line(text, assembly, line);
    }
    for (unsigned i = 0; i < undefined->len; i++)
        add_undefined(text, assembly, undefined->pdata[i]);
    if (text->len == 0)
        g_string_append_printf(text, "\n%s", last);
    return g_string_free(text, FALSE);
}

static void keep_result(G_GNUC_UNUSED GObject *process, GAsyncResult *result, gpointer kept)
{
    *(GAsyncResult **)kept = g_object_ref(result);
}

static gboolean stop_process(gpointer process)
{
    g_subprocess_force_exit(process);
    return G_SOURCE_CONTINUE;
}

/* Gives what it printed. dasm has no limit of its own on includes, repeats or macros. */
static char *run_dasm(const char *folder, const char *const *words, bool *succeeded, GError **error)
{
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
    g_subprocess_launcher_set_cwd(launcher, folder);
    g_autoptr(GSubprocess) process = g_subprocess_launcher_spawnv(launcher, words, error);
    if (process == NULL)
        return NULL;
    g_autoptr(GAsyncResult) result = NULL;
    const guint timer = g_timeout_add(MOST_SECONDS * 1000, stop_process, process);
    g_subprocess_communicate_async(process, NULL, NULL, keep_result, &result);
    while (result == NULL)
        g_main_context_iteration(NULL, TRUE);
    g_source_remove(timer);
    g_autoptr(GBytes) output = NULL;
    if (!g_subprocess_communicate_finish(process, result, &output, NULL, error))
        return NULL;
    if (g_subprocess_get_if_signaled(process)) {
        g_set_error(
            error, FB_ERROR, FB_FALLS_SHORT,
            "dasm crashed, or was still running after %d seconds; does a file or a macro include itself?",
            MOST_SECONDS);
        return NULL;
    }
    *succeeded = g_subprocess_get_successful(process);
    return g_bytes_get_size(output) > 0 ? g_strndup(g_bytes_get_data(output, NULL), g_bytes_get_size(output))
                                        : g_strdup("");
}

bool assemble(const Assembly *assembly, GError **error)
{
    g_autofree char *found = g_find_program_in_path("dasm");
    if (found == NULL)
        return FAIL(error, FB_UNUSABLE,
                    "the assembler dasm is not installed, or not on the PATH; on Debian: apt install dasm");
    g_autofree char *dasm = g_canonicalize_filename(found, NULL);
    g_autofree char *binary = g_strdup_printf("-o%s.bin", assembly->stem);
    g_autofree char *listing = g_strdup_printf("-l%s.lst", assembly->stem);
    g_autofree char *symbols = g_strdup_printf("-s%s.sym", assembly->stem);
    g_autofree char *folder = include_folder(assembly);
    g_autofree char *include = g_strconcat("-I", folder, NULL);
    const char *words[] = {dasm, assembly->source, "-f3", "-E2", binary, listing, symbols, include, NULL};
    bool succeeded = false;
    g_autofree char *output = run_dasm(assembly->folder, words, &succeeded, error);
    if (output == NULL)
        return false;
    /* An include that it cannot find is only a warning to dasm. */
    if (succeeded && strstr(output, "Unable to open") == NULL)
        return true;
    g_autofree char *summary = summarise(assembly, output);
    return FAIL(error, FB_FALLS_SHORT, "dasm cannot assemble the program:%s", summary);
}

GBytes *listing_with_paths(const Assembly *assembly, const char *from, GError **error)
{
    g_autofree char *text = read_listing(assembly, error);
    if (text == NULL)
        return NULL;
    GString *listing = g_string_new(NULL);
    char *rest = text;
    for (char *line; (line = text_next_line(&rest)) != NULL;) {
        const char *level = g_str_has_prefix(line, DASM_FILE_MARK) ? g_strrstr(line, " LEVEL ") : NULL;
        g_autofree char *name = level != NULL ? g_strndup(line + strlen(DASM_FILE_MARK),
                                                          (size_t)(level - line) - strlen(DASM_FILE_MARK))
                                              : NULL;
        g_autofree char *full = name != NULL ? included_path(assembly, name) : NULL;
        g_autofree char *way = full != NULL && from != NULL ? file_relative_path(from, full) : NULL;
        if (full != NULL)
            g_string_append_printf(listing, "%s%s%s\n", DASM_FILE_MARK, way != NULL ? way : full, level);
        else
            g_string_append_printf(listing, "%s\n", line);
    }
    return g_string_free_to_bytes(listing);
}
