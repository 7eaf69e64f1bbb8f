#include "build/publish.h"

#include <glib/gstdio.h>

#include "base/files.h"
#include "base/text.h"

/* It lists what the last build wrote, as sha256sum would. */
static const char MANIFEST[] = ".flyback-build";

enum { DIGEST_LENGTH = 64 };

/* The lines of the manifest, as a set. */
static GHashTable *read_manifest(const char *folder)
{
    GHashTable *lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char *path = g_build_filename(folder, MANIFEST, NULL);
    g_autofree char *text = file_read_text(path, NULL);
    char *rest = text;
    for (const char *line; text != NULL && (line = text_next_line(&rest)) != NULL;)
        if (strlen(line) > DIGEST_LENGTH + 2 && strchr(line, G_DIR_SEPARATOR) == NULL)
            g_hash_table_add(lines, g_strdup(line));
    return lines;
}

static char *manifest_line(GBytes *bytes, const char *name)
{
    g_autofree char *digest = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
    return g_strconcat(digest, "  ", name, NULL);
}

/* The line for the file as it is now, or NULL if it is not a plain file that can be read. */
static char *line_on_disc(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GBytes) bytes =
        g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : file_read(path, MAX_TEXT_MIB, NULL);
    return bytes != NULL ? manifest_line(bytes, name) : NULL;
}

static bool may_replace(const KitFile *file, const char *folder, GHashTable *written, GError **error)
{
    g_autofree char *path = g_build_filename(folder, file->name, NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
        return true;
    g_autofree char *present = line_on_disc(folder, file->name);
    g_autofree char *coming = manifest_line(file->bytes, file->name);
    return (present != NULL && (g_hash_table_contains(written, present) || strcmp(present, coming) == 0)) ||
           FAIL(error, FB_UNUSABLE,
                "%s was not written by a build, or has been changed since; move it, or choose another folder",
                path);
}

static void remove_leftovers(const char *folder, GHashTable *written, GHashTable *names)
{
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, written);
    for (gpointer line; g_hash_table_iter_next(&iterator, &line, NULL);) {
        const char *name = (const char *)line + DIGEST_LENGTH + 2;
        g_autofree char *present = g_hash_table_contains(names, name) ? NULL : line_on_disc(folder, name);
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_strcmp0(present, line) == 0)
            g_remove(path);
    }
}

static bool move_file(const char *incoming, const char *name, const char *folder, GError **error)
{
    g_autofree char *from = g_build_filename(incoming, name, NULL);
    g_autofree char *to = g_build_filename(folder, name, NULL);
    return g_rename(from, to) == 0 || FAIL(error, FB_UNUSABLE, "%s: %s", to, g_strerror(errno));
}

/* Everything is written to a folder inside first, so that a full disc leaves the last build whole. */
static bool move_in(const char *folder, GHashTable *names, const char *incoming, GError **error)
{
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, names);
    for (gpointer name; g_hash_table_iter_next(&iterator, &name, NULL);)
        if (!move_file(incoming, name, folder, error))
            return false;
    return move_file(incoming, MANIFEST, folder, error);
}

bool publish(const GArray *files, const char *folder, GError **error)
{
    g_autoptr(GHashTable) written = read_manifest(folder);
    const KitFile *all = (const KitFile *)(void *)files->data;
    for (unsigned i = 0; i < files->len; i++)
        if (all[i].published && !may_replace(&all[i], folder, written, error))
            return false;
    g_autofree char *incoming = g_build_filename(folder, ".flyback-XXXXXX", NULL);
    if (g_mkdir_with_parents(folder, 0777) != 0 || g_mkdtemp(incoming) == NULL)
        return FAIL(error, FB_UNUSABLE, "%s: %s", folder, g_strerror(errno));

    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    GString *manifest = g_string_new(NULL);
    bool fine = true;
    for (unsigned i = 0; i < files->len && fine; i++) {
        if (!all[i].published)
            continue;
        g_autofree char *line = manifest_line(all[i].bytes, all[i].name);
        g_string_append_printf(manifest, "%s\n", line);
        g_hash_table_add(names, all[i].name);
        fine = file_write_into(incoming, all[i].name, all[i].bytes, error);
    }
    g_autoptr(GBytes) manifest_bytes = g_string_free_to_bytes(manifest);
    fine = fine && file_write_into(incoming, MANIFEST, manifest_bytes, error) &&
           move_in(folder, names, incoming, error);
    folder_remove(incoming);
    if (fine)
        remove_leftovers(folder, written, names);
    return fine;
}
