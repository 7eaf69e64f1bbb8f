#include "window/sentry.h"

#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gstdio.h>
#include <signal.h>

/* It asks by name each time, and so follows renames, links and folders that are made anew. */
struct Sentry {
    char **paths;
    bool *existed;
    char *looks;
    int64_t looked_at, disturbed_at;
    bool has_changed;
};

static char *look(const Sentry *sentry)
{
    GString *looks = g_string_new(NULL);
    for (char **path = sentry->paths; *path != NULL; path++) {
        g_autoptr(GFile) file = g_vfs_get_file_for_path(g_vfs_get_local(), *path);
        g_autoptr(GFileInfo) info =
            g_file_query_info(file, "etag::value,id::file,standard::size", 0, NULL, NULL);
        if (info != NULL)
            g_string_append_printf(looks, "%s %s %" G_GOFFSET_FORMAT, g_file_info_get_etag(info),
                                   g_file_info_get_attribute_string(info, "id::file"),
                                   g_file_info_get_size(info));
        g_string_append_c(looks, ';');
    }
    return g_string_free(looks, FALSE);
}

/* Linux gives no lease for reading while any process has the file open for writing. One that opens it during
 * the lease sends us a signal, so that is made one which does nothing. */
static bool is_being_written(G_GNUC_UNUSED const char *path)
{
#ifdef F_SETLEASE
    const int file = g_open(path, O_RDONLY | O_NONBLOCK, 0);
    if (file < 0)
        return false;
    fcntl(file, F_SETSIG, SIGURG);
    const bool is_refused = fcntl(file, F_SETLEASE, F_RDLCK) != 0 && errno == EAGAIN;
    g_close(file, NULL);
    return is_refused;
#else
    return false;
#endif
}

Sentry *sentry_new(const char *const *paths)
{
    Sentry *sentry = g_new0(Sentry, 1);
    sentry->paths = g_strdupv((char **)paths);
    sentry->existed = g_new(bool, g_strv_length(sentry->paths));
    for (size_t i = 0; paths[i] != NULL; i++)
        sentry->existed[i] = g_file_test(paths[i], G_FILE_TEST_EXISTS);
    sentry->looks = look(sentry);
    return sentry;
}

void sentry_free(Sentry *sentry)
{
    g_strfreev(sentry->paths);
    g_free(sentry->existed);
    g_free(sentry->looks);
    g_free(sentry);
}

bool sentry_is_behind(const Sentry *sentry)
{
    g_autofree char *looks = look(sentry);
    return strcmp(looks, sentry->looks) != 0;
}

bool sentry_poll(Sentry *sentry, int64_t now)
{
    if (now < sentry->looked_at + SENTRY_EVERY)
        return false;
    sentry->looked_at = now;
    if (sentry_is_behind(sentry)) {
        g_free(sentry->looks);
        sentry->looks = look(sentry);
        sentry->has_changed = true;
        sentry->disturbed_at = now;
    }
    const int64_t quiet = now - sentry->disturbed_at;
    if (!sentry->has_changed || quiet < SENTRY_QUIET)
        return false;
    for (char **path = sentry->paths; quiet < SENTRY_PATIENCE && *path != NULL; path++)
        if (is_being_written(*path))
            return false;
    sentry->has_changed = false;
    return true;
}

const char *sentry_missing(const Sentry *sentry)
{
    for (size_t i = 0; sentry->paths[i] != NULL; i++)
        if (sentry->existed[i] && !g_file_test(sentry->paths[i], G_FILE_TEST_EXISTS))
            return sentry->paths[i];
    return NULL;
}
