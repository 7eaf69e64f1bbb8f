#include "bundle.h"

#include <glib/gstdio.h>

static const char MARK[] = "\n>>>> ";
enum { MARK_SIZE = sizeof MARK - 1 };

static size_t next_mark(const uint8_t *bytes, size_t size, size_t from)
{
    for (const uint8_t *at = bytes + from; (at = memchr(at, '\n', (size_t)(bytes + size - at))) != NULL; at++)
        if (bytes + size - at >= MARK_SIZE && memcmp(at, MARK, MARK_SIZE) == 0)
            return (size_t)(at - bytes);
    return size;
}

static bool is_safe(const char *name)
{
    return g_ascii_isalnum(name[0]) && strstr(name, "..") == NULL &&
           name[strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "./_-")] == '\0';
}

size_t bundle_list(const uint8_t *bytes, size_t size, Bundled files[MOST_BUNDLED])
{
    size_t count = 0;
    for (size_t at = size > 0 ? next_mark(bytes, size, 0) : 0; at < size && count < MOST_BUNDLED; count++) {
        Bundled *file = &files[count];
        const uint8_t *name = bytes + at + MARK_SIZE;
        const uint8_t *end = memchr(name, '\n', MIN((size_t)(bytes + size - name), sizeof file->name));
        if (end == NULL)
            break;
        *file = (Bundled){.start = (size_t)(end + 1 - bytes)};
        memcpy(file->name, name, (size_t)(end - name));
        if (!is_safe(file->name))
            break;
        at = next_mark(bytes, size, file->start);
        file->size = at - file->start;
    }
    return count;
}

bool bundle_try(const uint8_t *bytes, size_t size, Target *target)
{
    Bundled files[MOST_BUNDLED];
    const char *paths[MOST_BUNDLED + 1] = {0};
    const size_t count = bundle_list(bytes, size, files);
    bool is_written = count > 0;
    for (size_t i = 0; i < count; i++) {
        paths[i] = files[i].name;
        g_remove(paths[i]); /* some versions of GLib would leave the end of a longer one */
        g_autofree char *folder = g_path_get_dirname(paths[i]);
        is_written = is_written && g_mkdir_with_parents(folder, 0700) == 0 &&
                     g_file_set_contents_full(paths[i], (const char *)bytes + files[i].start,
                                              (gssize)files[i].size, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
    }
    const bool is_taken = is_written && target(paths);
    for (size_t i = 0; i < count; i++)
        g_remove(paths[i]);
    return is_taken;
}
