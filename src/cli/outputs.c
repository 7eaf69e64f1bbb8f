#include "cli/outputs.h"

#include <glib/gstdio.h>
#include <string.h>

#include "base/files.h"

/* What access() is asked, with the same numbers everywhere. */
enum { MAY_ENTER = 1, MAY_WRITE = 2 };

bool expect_outputs(const char *const *paths, size_t count, const CommonOptions *options, GError **error)
{
    for (size_t i = 0; i < count; i++) {
        if (!spares_inputs(paths[i], NULL, options, error) || !file_expect_place(paths[i], error))
            return false;
        for (size_t other = i + 1; other < count; other++)
            if (!spares_inputs(paths[i], paths[other], options, error))
                return false;
    }
    return true;
}

static bool expect_writable(const char *option, const char *folder, GError **error)
{
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
        return FAIL(error, FB_UNUSABLE, "%s needs a folder, and \"%s\" is none", option, folder);
    return g_access(folder, MAY_WRITE | MAY_ENTER) == 0 ||
           FAIL(error, FB_UNUSABLE, "%s cannot write in \"%s\": %s", option, folder, g_strerror(errno));
}

bool expect_folder(const char *option, const char *path, GError **error)
{
    g_autofree char *there = g_strdup(path);
    while (there != NULL && *there != '\0' && strcmp(there, ".") != 0 &&
           !g_file_test(there, G_FILE_TEST_EXISTS)) {
        g_autofree char *child = there;
        there = g_path_get_dirname(child);
    }
    return there == NULL || expect_writable(option, there, error);
}

static bool is_report(const ReportKind *kind, const char *path)
{
    g_autoptr(GBytes) there = file_read(path, MAX_PICTURE_MIB, NULL);
    gsize size = 0;
    const char *text = there != NULL ? g_bytes_get_data(there, &size) : NULL;
    const size_t opening = strlen(kind->opening);
    return (there != NULL && size == 0) ||
           (kind->suffix != NULL && g_str_has_suffix(path, kind->suffix) &&
            !g_file_test(path, G_FILE_TEST_IS_SYMLINK)) ||
           (size > opening && memcmp(text, kind->opening, opening) == 0 &&
            g_strstr_len(text, (gssize)size, kind->signature) != NULL);
}

bool expect_report(const ReportKind *kind, const char *path, GError **error)
{
    if (path == NULL)
        return true;
    if (*path == '\0' || strcmp(path, "-") == 0 || G_IS_DIR_SEPARATOR(path[strlen(path) - 1]) ||
        g_file_test(path, G_FILE_TEST_IS_DIR))
        return FAIL(error, FB_UNUSABLE, "%s needs a file's name, not \"%s\"", kind->option, path);
    g_autofree char *folder = g_path_get_dirname(path);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return (kind->makes_folder ? expect_folder : expect_writable)(kind->option, folder, error);
    if (!file_expect_place(path, error))
        return false;
    return is_report(kind, path) ||
           FAIL(error, FB_UNUSABLE,
                "%s names the report, and %s is something else, which would be written over", kind->option,
                path);
}
