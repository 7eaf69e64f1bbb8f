#include "build/assembler.h"

#include "base/files.h"
#include "base/text.h"
#include "kits/kit.h"

enum { MOST_ERRORS = 10 };

/* NULL unless the file is one of the author's. */
static char *included_path(const Assembly *assembly, const char *name)
{
    if (assembly->include_folder == NULL || g_str_has_prefix(name, KIT_FILE_PREFIX))
        return NULL;
    g_autofree char *folder = g_canonicalize_filename(assembly->include_folder, NULL);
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

/* dasm reports each error on every pass, and names that it could not find without their lines. */
static char *summarise(const Assembly *assembly, char *output)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    GString *text = g_string_new(NULL);
    g_autoptr(GString) undefined = g_string_new(NULL);
    const char *last = "";
    for (char *line; (line = text_next_line(&output)) != NULL;) {
        last = *g_strstrip(line) != '\0' ? line : last;
        if (g_str_has_prefix(line, "--- Unresolved Symbol List"))
            g_string_truncate(undefined, 0);
        else if (strstr(line, " ???? ") != NULL)
            g_string_append_printf(undefined, "%s%.*s", undefined->len > 0 ? ", " : "",
                                   (int)strcspn(line, " "), line);
        else if ((strstr(line, ": error: ") != NULL || strstr(line, "Unable to open") != NULL) &&
                 g_hash_table_size(seen) < MOST_ERRORS && g_hash_table_add(seen, line))
            add_error_line(text, assembly, line);
    }
    if (undefined->len > 0)
        g_string_append_printf(text, "\nnot defined: %s", undefined->str);
    if (text->len == 0)
        g_string_append_printf(text, "\n%s", last);
    return g_string_free(text, FALSE);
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
    g_autofree char *folder = g_canonicalize_filename(
        assembly->include_folder != NULL ? assembly->include_folder : assembly->folder, NULL);
    g_autofree char *include = g_strconcat("-I", folder, NULL);
    const char *words[] = {dasm, assembly->source, "-f3", "-E2", binary, listing, symbols, include, NULL};
    g_auto(GStrv) command = g_strdupv((char **)words);
    g_autofree char *output = NULL;
    int status = 0;
    if (!g_spawn_sync(assembly->folder, command, NULL, G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &output, NULL,
                      &status, error))
        return false;
    /* An include that it cannot find is only a warning to dasm. */
    if (g_spawn_check_wait_status(status, NULL) && strstr(output, "Unable to open") == NULL)
        return true;
    g_autofree char *summary = summarise(assembly, output);
    return FAIL(error, FB_FALLS_SHORT, "dasm cannot assemble the program:%s", summary);
}

GBytes *listing_with_paths(const Assembly *assembly, const char *from, GError **error)
{
    static const char MARK[] = "------- FILE ";
    g_autofree char *path = g_strdup_printf("%s/%s.lst", assembly->folder, assembly->stem);
    g_autofree char *text = file_read_text(path, error);
    if (text == NULL)
        return NULL;
    GString *listing = g_string_new(NULL);
    char *rest = text;
    for (char *line; (line = text_next_line(&rest)) != NULL;) {
        const char *level = g_str_has_prefix(line, MARK) ? g_strrstr(line, " LEVEL ") : NULL;
        g_autofree char *name =
            level != NULL ? g_strndup(line + strlen(MARK), (size_t)(level - line) - strlen(MARK)) : NULL;
        g_autofree char *full = name != NULL ? included_path(assembly, name) : NULL;
        g_autofree char *way = full != NULL && from != NULL ? file_relative_path(from, full) : NULL;
        if (full != NULL)
            g_string_append_printf(listing, "%s%s%s\n", MARK, way != NULL ? way : full, level);
        else
            g_string_append_printf(listing, "%s\n", line);
    }
    return g_string_free_to_bytes(listing);
}
