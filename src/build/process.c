/* An assembler as a child process. */
#include "build/assemblers.h"

#include <gio/gio.h>
#include <signal.h>

#include "base/files.h"

enum { MOST_SECONDS = 5 };

static bool ignores_children(void)
{
#ifdef G_OS_UNIX
    struct sigaction on_child;
    return sigaction(SIGCHLD, NULL, &on_child) == 0 &&
           (on_child.sa_handler == SIG_IGN || (on_child.sa_flags & SA_NOCLDWAIT));
#else
    return false;
#endif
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

/* The assemblers have no limit of their own on includes, repeats or macros. The default context is not ours
 * to run: it may belong to another thread, or to a program that uses the library. */
static GAsyncResult *await_process(GSubprocess *process)
{
    g_autoptr(GMainContext) context = g_main_context_new();
    g_autoptr(GSource) timer = g_timeout_source_new(MOST_SECONDS * 1000);
    GAsyncResult *result = NULL;
    g_source_set_callback(timer, stop_process, process, NULL);
    g_source_attach(timer, context);
    g_main_context_push_thread_default(context);
    g_subprocess_communicate_async(process, NULL, NULL, keep_result, &result);
    while (result == NULL || g_main_context_pending(context))
        g_main_context_iteration(context, TRUE);
    g_main_context_pop_thread_default(context);
    g_source_destroy(timer);
    return result;
}

char *assembly_run(const Assembly *assembly, const char *const *words, const char *output, bool *succeeded,
                   GError **error)
{
    const char *name = assembler_of_kind(assembly->assembler)->name;
    if (ignores_children()) {
        g_set_error(error, FB_ERROR, FB_UNUSABLE,
                    "this process ignores SIGCHLD, so it could not tell whether %s succeeded", name);
        return NULL;
    }
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(
        G_SUBPROCESS_FLAGS_STDOUT_PIPE |
        (output != NULL ? G_SUBPROCESS_FLAGS_STDERR_PIPE : G_SUBPROCESS_FLAGS_STDERR_SILENCE));
    g_subprocess_launcher_set_cwd(launcher, assembly->folder);
    g_autoptr(GSubprocess) process = g_subprocess_launcher_spawnv(launcher, words, error);
    if (process == NULL)
        return NULL;
    g_autoptr(GAsyncResult) result = await_process(process);
    g_autoptr(GBytes) printed = NULL;
    g_autoptr(GBytes) errors = NULL;
    if (!g_subprocess_communicate_finish(process, result, &printed, &errors, error))
        return NULL;
    if (g_subprocess_get_if_signaled(process)) {
        g_set_error(error, FB_ERROR, FB_FALLS_SHORT,
                    "%s crashed, or was still running after %d seconds; does a loop never end, or a file or "
                    "a macro include itself?",
                    name, MOST_SECONDS);
        return NULL;
    }
    if (output != NULL &&
        !file_write(output, g_bytes_get_data(printed, NULL), g_bytes_get_size(printed), error))
        return NULL;
    *succeeded = g_subprocess_get_successful(process);
    GBytes *said = output != NULL ? errors : printed;
    return g_bytes_get_size(said) > 0 ? g_strndup(g_bytes_get_data(said, NULL), g_bytes_get_size(said))
                                      : g_strdup("");
}
