#include "media/firmware.h"

#include "base/files.h"

char *firmware_free_folder(const char *name)
{
    for (const char *const *data = g_get_system_data_dirs(); *data != NULL; data++) {
        g_autofree char *folder = g_build_filename(*data, name, NULL);
        if (g_file_test(folder, G_FILE_TEST_IS_DIR))
            return g_steal_pointer(&folder);
    }
    return g_build_filename("/usr/share", name, NULL);
}

bool firmware_expect_folder(const char *folder, GError **error)
{
    return g_file_test(folder, G_FILE_TEST_IS_DIR) ||
           FAIL(error, FB_UNUSABLE, "--roms needs a folder, and \"%s\" is none", folder);
}

char *firmware_find(const char *folder, const char *const *patterns)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autofree char *found = NULL;
    for (; listing != NULL && found == NULL && *patterns != NULL; patterns++, g_dir_rewind(listing)) {
        for (const char *name = NULL; (name = g_dir_read_name(listing)) != NULL;) {
            g_autofree char *lower = g_ascii_strdown(name, -1);
            if (g_pattern_match_simple(*patterns, lower) && (found == NULL || strcmp(name, found) < 0)) {
                g_free(found);
                found = g_strdup(name);
            }
        }
    }
    return found != NULL ? g_build_filename(folder, found, NULL) : NULL;
}

bool firmware_read(const char *path, uint8_t *into, size_t size, GError **error)
{
    g_autoptr(GBytes) file = file_read(path, 1, error);
    if (file == NULL)
        return false;
    if (g_bytes_get_size(file) != size)
        return FAIL(error, FB_UNUSABLE, "the firmware %s has %zu bytes, not %zu", path,
                    g_bytes_get_size(file), size);
    memcpy(into, g_bytes_get_data(file, NULL), size);
    return true;
}
