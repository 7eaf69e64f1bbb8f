#include "base/files.h"

#include <gio/gio.h>
#include <glib/gstdio.h>

#include "resources.h"

#define NOT_TEXT "not a text file in UTF-8, or in UTF-16 with a byte-order mark"

static bool is_within(const char *path, unsigned limit_mib, GError **error)
{
    GStatBuf status;
    if (g_stat(path, &status) != 0)
        return FAIL(error, FB_UNUSABLE, "%s: %s", path, g_strerror(errno));
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return FAIL(error, FB_UNUSABLE, "%s: %s", path,
                    g_file_test(path, G_FILE_TEST_IS_DIR) ? "a folder, not a file" : "not a regular file");
    return status.st_size <= (goffset)limit_mib << 20 ||
           FAIL(error, FB_UNUSABLE, "%s: larger than the limit of %u MiB", path, limit_mib);
}

GBytes *file_read(const char *path, unsigned limit_mib, GError **error)
{
    char *bytes = NULL;
    gsize size = 0;
    return is_within(path, limit_mib, error) && g_file_get_contents(path, &bytes, &size, error)
               ? g_bytes_new_take(bytes, size)
               : NULL;
}

FILE *file_open(const char *path, unsigned limit_mib, GError **error)
{
    if (!is_within(path, limit_mib, error))
        return NULL;
    FILE *file = g_fopen(path, "rb");
    if (file == NULL)
        g_set_error(error, FB_ERROR, FB_UNUSABLE, "%s: %s", path, g_strerror(errno));
    return file;
}

static bool begins_with(GBytes *bytes, const char *mark)
{
    return g_bytes_get_size(bytes) >= strlen(mark) &&
           memcmp(g_bytes_get_data(bytes, NULL), mark, strlen(mark)) == 0;
}

/* PowerShell saves what an assembler prints as UTF-16. */
GBytes *file_read_unmarked(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = file_read(path, MAX_TEXT_MIB, error);
    if (bytes == NULL)
        return NULL;
    gsize size = g_bytes_get_size(bytes);
    if (!begins_with(bytes, "\xFF\xFE") && !begins_with(bytes, "\xFE\xFF")) {
        const size_t mark = begins_with(bytes, "\xEF\xBB\xBF") ? 3 : 0;
        return g_bytes_new_from_bytes(bytes, mark, size - mark);
    }
    char *text = g_convert(g_bytes_get_data(bytes, NULL), (gssize)size, "UTF-8", "UTF-16", NULL, &size, NULL);
    if (text == NULL)
        g_set_error(error, FB_ERROR, FB_UNUSABLE, "%s: " NOT_TEXT, path);
    return text != NULL ? g_bytes_new_take(text, size) : NULL;
}

static char *read_text(const char *path, bool is_listing, GError **error)
{
    g_autoptr(GBytes) bytes = file_read_unmarked(path, error);
    if (bytes == NULL)
        return NULL;
    gsize size = 0;
    const char *text = g_bytes_get_data(bytes, &size);
    const char *zero = size > 0 ? memchr(text, '\0', size) : NULL;
    if (zero != NULL && !(is_listing && memchr(text, '\n', (size_t)(zero - text)) != NULL)) {
        g_set_error(error, FB_ERROR, FB_UNUSABLE, "%s: " NOT_TEXT, path);
        return NULL;
    }
    char *clean = size == 0 ? g_strdup("") : g_utf8_make_valid(text, (gssize)size);
    char *out = clean;
    for (const char *in = clean; *in != '\0'; in++)
        if (in[0] != '\r' || in[1] != '\n')
            *out++ = (char)(*in == '\r' ? '\n' : *in);
    *out = '\0';
    return clean;
}

char *file_read_text(const char *path, GError **error)
{
    return read_text(path, false, error);
}

char *file_read_listing(const char *path, GError **error)
{
    return read_text(path, true, error);
}

/* g_file_new_for_path would load the desktop's modules, which start services and may print. */
static GFile *local_file(const char *path)
{
    return g_vfs_get_file_for_path(g_vfs_get_local(), path);
}

typedef bool Filler(GOutputStream *out, void *source, GError **error);

/* g_file_replace_contents would put the part that it had written in the old file's place. A stream that is
 * cancelled as it closes does not. */
static bool write_whole(const char *path, Filler *fill, void *source, GError **error)
{
    g_autoptr(GFile) file = local_file(path);
    g_autoptr(GError) failure = NULL;
    g_autoptr(GCancellable) undo = g_cancellable_new();
    const bool is_new = !g_file_test(path, G_FILE_TEST_EXISTS);
    g_autoptr(GOutputStream) out =
        G_OUTPUT_STREAM(g_file_replace(file, NULL, FALSE, G_FILE_CREATE_NONE, NULL, &failure));
    if (out != NULL) {
        if (!fill(out, source, &failure))
            g_cancellable_cancel(undo);
        g_output_stream_close(out, undo, failure == NULL ? &failure : NULL);
        if (failure != NULL && is_new)
            g_remove(path);
    }
    return failure == NULL || FAIL(error, FB_UNUSABLE, "cannot write \"%s\": %s", path, failure->message);
}

static bool fill_from_memory(GOutputStream *out, void *source, GError **error)
{
    const GOutputVector *bytes = source;
    return g_output_stream_write_all(out, bytes->buffer, bytes->size, NULL, NULL, error);
}

static bool fill_from_file(GOutputStream *out, void *source, GError **error)
{
    char part[BUFSIZ];
    rewind(source);
    for (size_t size; (size = fread(part, 1, sizeof part, source)) > 0;)
        if (!g_output_stream_write_all(out, part, size, NULL, NULL, error))
            return false;
    return !ferror(source) || FAIL(error, FB_UNUSABLE, "%s", g_strerror(errno));
}

bool file_write(const char *path, const void *bytes, size_t size, GError **error)
{
    return write_whole(path, fill_from_memory, &(GOutputVector){size > 0 ? bytes : "", size}, error);
}

bool file_write_copy(const char *path, FILE *source, GError **error)
{
    return write_whole(path, fill_from_file, source, error);
}

bool file_expect_place(const char *path, GError **error)
{
    if (path == NULL)
        return true;
    g_autofree char *folder = g_path_get_dirname(path);
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
        return FAIL(error, FB_UNUSABLE, "cannot write \"%s\": there is no folder \"%s\"", path, folder);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) || !g_file_test(path, G_FILE_TEST_EXISTS) ||
           FAIL(error, FB_UNUSABLE, "cannot write \"%s\": it is a folder, or no regular file", path);
}

bool file_write_into(const char *folder, const char *name, GBytes *bytes, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return file_write(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

char *file_add(const char *folder, const char *stem, const char *extension, GBytes *bytes, GError **error)
{
    if (g_mkdir_with_parents(folder, 0777) != 0) {
        g_set_error(error, FB_ERROR, FB_UNUSABLE, "cannot make the folder \"%s\": %s", folder,
                    g_strerror(errno));
        return NULL;
    }
    for (unsigned number = 1;; number++) {
        g_autofree char *name = number == 1 ? g_strdup_printf("%s.%s", stem, extension)
                                            : g_strdup_printf("%s-%u.%s", stem, number, extension);
        g_autofree char *path = g_build_filename(folder, name, NULL);
        GStatBuf status;
        if (g_lstat(path, &status) != 0)
            return file_write_into(folder, name, bytes, error) ? g_steal_pointer(&path) : NULL;
        g_autoptr(GBytes) there = file_read(path, MAX_TEXT_MIB, NULL);
        if (there != NULL && g_bytes_equal(there, bytes))
            return g_steal_pointer(&path);
    }
}

static char *resolve_entry(const char *folder, const char *name)
{
    char *exact = g_build_filename(folder, name, NULL);
    if (g_file_test(exact, G_FILE_TEST_EXISTS))
        return exact;
    g_autoptr(GDir) dir = g_dir_open(*folder != '\0' ? folder : ".", 0, NULL);
    g_autofree char *wanted = g_utf8_casefold(name, -1);
    g_autofree char *match = NULL;
    unsigned matches = 0;
    for (const char *entry; dir != NULL && (entry = g_dir_read_name(dir)) != NULL;) {
        g_autofree char *folded = g_utf8_validate(entry, -1, NULL) ? g_utf8_casefold(entry, -1) : NULL;
        if (folded != NULL && g_utf8_collate(folded, wanted) == 0 && matches++ == 0)
            match = g_build_filename(folder, entry, NULL);
    }
    if (matches != 1)
        return exact;
    g_free(exact);
    return g_steal_pointer(&match);
}

char *file_resolve(const char *folder, const char *name)
{
    if (g_path_is_absolute(name) || !g_utf8_validate(name, -1, NULL))
        return g_build_filename(g_path_is_absolute(name) ? "" : folder, name, NULL);
    g_auto(GStrv) parts = g_strsplit_set(name, "/\\", -1);
    char *path = g_strdup(strcmp(folder, ".") == 0 ? "" : folder);
    for (char **part = parts; *part != NULL; part++) {
        g_autofree char *parent = path;
        path = resolve_entry(parent, *part);
    }
    return path;
}

bool file_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot != NULL && g_ascii_strcasecmp(dot + 1, extension) == 0;
}

char *file_stem(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot == NULL || strchr(dot, G_DIR_SEPARATOR) != NULL ? g_strdup(path)
                                                               : g_strndup(path, (gsize)(dot - path));
}

char *file_relative_path(const char *folder, const char *path)
{
    g_autoptr(GFile) target = local_file(path);
    g_autoptr(GFile) from = local_file(folder);
    GString *way = g_string_new(NULL);
    g_autofree char *rest = NULL;
    while (from != NULL && (rest = g_file_get_relative_path(from, target)) == NULL) {
        g_autoptr(GFile) child = from;
        from = g_file_get_parent(child);
        g_string_append(way, "../");
    }
    return g_string_free(rest != NULL ? g_string_append(way, rest) : g_string_assign(way, path), FALSE);
}

char *file_short_path(const char *path)
{
    g_autofree char *relative = file_relative_path(".", path);
    return g_strdup(g_str_has_prefix(relative, "../") ? path : relative);
}

/* For a file that is not there, or where files have no numbers, its full path. GIO's own identifier would
 * load the desktop's modules. */
static char *identity_of(const char *path)
{
    GStatBuf status;
    return g_stat(path, &status) == 0 && status.st_ino != 0
               ? g_strdup_printf("%" G_GUINT64_FORMAT ":%" G_GUINT64_FORMAT, (guint64)status.st_dev,
                                 (guint64)status.st_ino)
               : g_canonicalize_filename(path, NULL);
}

bool file_is_same(const char *a, const char *b)
{
    g_autofree char *first = identity_of(a);
    g_autofree char *second = identity_of(b);
    return strcmp(first, second) == 0;
}

void folder_remove(const char *path)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(paths, g_strdup(path));
    for (unsigned i = 0; i < paths->len; i++) {
        /* What is left after this is a folder that has something in it, never a link. */
        g_autoptr(GDir) dir = g_remove(paths->pdata[i]) != 0 && errno == ENOTEMPTY
                                  ? g_dir_open(paths->pdata[i], 0, NULL)
                                  : NULL;
        for (const char *entry; dir != NULL && (entry = g_dir_read_name(dir)) != NULL;)
            g_ptr_array_add(paths, g_build_filename(paths->pdata[i], entry, NULL));
    }
    for (unsigned i = paths->len; i > 0; i--)
        g_rmdir(paths->pdata[i - 1]);
}

GBytes *file_embedded(const char *path)
{
    g_autofree char *name = g_strconcat("/flyback/", path, NULL);
    return g_resource_lookup_data(embedded_get_resource(), name, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
}
