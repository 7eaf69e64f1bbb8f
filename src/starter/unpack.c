#include "starter/unpack.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "base/files.h"

/* A link counts, wherever it leads. */
static bool is_taken(const char *path)
{
    GStatBuf status;
    return g_lstat(path, &status) == 0;
}

static bool replaces_nothing(GTree *files, const char *folder, GError **error)
{
    g_autoptr(GString) taken = g_string_new(NULL);
    for (GTreeNode *file = g_tree_node_first(files); file != NULL; file = g_tree_node_next(file)) {
        const char *name = g_tree_node_key(file);
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (is_taken(path))
            g_string_append_printf(taken, "%s%s", taken->len > 0 ? ", " : "", name);
    }
    return taken->len == 0 ||
           FAIL(error, FB_UNUSABLE, "%s: a new game would replace %s; move that away, or name another folder",
                folder, taken->str);
}

/* Makes each folder on the way to a file, and adds those that are new to `made`. */
static bool make_way(const char *path, GPtrArray *made, GError **error)
{
    for (const char *end = path + 1; *end != '\0'; end++) {
        g_autofree char *folder = G_IS_DIR_SEPARATOR(*end) ? g_strndup(path, (gsize)(end - path)) : NULL;
        if (folder == NULL || g_file_test(folder, G_FILE_TEST_IS_DIR))
            continue;
        if (is_taken(folder))
            return FAIL(error, FB_UNUSABLE, "%s: not a folder", folder);
        if (g_mkdir(folder, 0777) != 0)
            return FAIL(error, FB_UNUSABLE, "cannot make the folder \"%s\": %s", folder, g_strerror(errno));
        g_ptr_array_add(made, g_steal_pointer(&folder));
    }
    return true;
}

static bool write_all(GTree *files, const char *folder, GPtrArray *made, GError **error)
{
    /* The folder comes first: until it is there, a path such as "new/.." hides what it holds. */
    g_autofree char *inside = g_strconcat(folder, G_DIR_SEPARATOR_S, NULL);
    if (!make_way(inside, made, error) || !replaces_nothing(files, folder, error))
        return false;
    for (GTreeNode *file = g_tree_node_first(files); file != NULL; file = g_tree_node_next(file)) {
        g_autofree char *path = g_build_filename(folder, g_tree_node_key(file), NULL);
        if (!make_way(path, made, error))
            return false;
        g_ptr_array_add(made, g_strdup(path));
        gsize size = 0;
        const void *bytes = g_bytes_get_data(g_tree_node_value(file), &size);
        if (!file_write(path, bytes, size, error))
            return false;
    }
    return true;
}

bool unpack(GTree *files, const char *folder, GError **error)
{
    g_autoptr(GPtrArray) made = g_ptr_array_new_with_free_func(g_free);
    if (write_all(files, folder, made, error))
        return true;
    for (unsigned i = made->len; i > 0; i--)
        g_remove(made->pdata[i - 1]);
    return false;
}
