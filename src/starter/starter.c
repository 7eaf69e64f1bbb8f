#include "starter/starter.h"

#include "base/files.h"
#include "kits/kit.h"
#include "resources.h"

static int compare_paths(const void *a, const void *b, G_GNUC_UNUSED void *context)
{
    return strcmp(a, b);
}

static GTree *files_new(void)
{
    return g_tree_new_full(compare_paths, NULL, g_free, (GDestroyNotify)g_bytes_unref);
}

/* "dot-" in a name stands for a dot, so that a .gitignore does not act on Flyback's own tree. */
static GTree *embedded_files(const char *set)
{
    GTree *files = files_new();
    g_autofree char *root = g_strconcat("starter/files/", set, "/", NULL);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(paths, g_strdup(root));
    for (unsigned i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        g_autofree char *resource = g_strconcat("/flyback/", path, NULL);
        g_auto(GStrv) children = g_resource_enumerate_children(embedded_get_resource(), resource,
                                                               G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
        for (char **child = children; child != NULL && *child != NULL; child++)
            g_ptr_array_add(paths, g_strconcat(path, *child, NULL));
        if (children != NULL)
            continue;
        GString *name = g_string_new(path + strlen(root));
        g_string_replace(name, "dot-", ".", 0);
        g_tree_insert(files, g_string_free(name, FALSE), file_embedded(path));
    }
    return files;
}

static void append_bytes(GString *text, GBytes *bytes)
{
    g_string_append_len(text, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
}

/* The common files are text with blanks to fill in. One that the machine has too follows the machine's. */
GTree *starter_files(const FbMachine *machine, const char *flyback_url)
{
    GTree *files = embedded_files(machine->name);
    g_autoptr(GTree) common = embedded_files("common");
    for (GTreeNode *file = g_tree_node_first(common); file != NULL; file = g_tree_node_next(file)) {
        GString *text = g_string_new(NULL);
        GBytes *beginning = g_tree_lookup(files, g_tree_node_key(file));
        if (beginning != NULL)
            append_bytes(text, beginning);
        append_bytes(text, g_tree_node_value(file));
        g_string_replace(text, "@EXTENSION@", kit_for_machine(machine)->program_extension, 0);
        g_string_replace(text, "@FLYBACK_URL@", flyback_url != NULL ? flyback_url : "", 0);
        g_tree_insert(files, g_strdup(g_tree_node_key(file)), g_string_free_to_bytes(text));
    }
    return files;
}
