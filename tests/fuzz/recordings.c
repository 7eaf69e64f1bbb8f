#include <glib/gstdio.h>

#include "base/files.h"
#include "run/recording.h"
#include "targets.h"

/* What is read is in order, and reads the same once it has been written. */
bool fuzz_recordings(const char *const *paths)
{
    g_autofree char *name = file_stem(paths[0]);
    const FbMachine *machine = fb_machine_find(name);
    GError *error = NULL;
    g_autoptr(Recording) recording = machine != NULL ? recording_read(paths[0], machine, &error) : NULL;
    if (machine == NULL || !verdict(recording != NULL, &error))
        return false;
    const InputEvent *events = (const void *)recording->data;
    for (unsigned i = 1; i < recording->len; i++)
        g_assert(events[i - 1].frame <= events[i].frame);
    g_autofree char *comment = file_read_text(paths[0], NULL);
    g_autoptr(GBytes) text = recording_text(recording, machine, comment);
    g_remove(paths[0]);
    g_file_set_contents_full(paths[0], g_bytes_get_data(text, NULL), (gssize)g_bytes_get_size(text),
                             G_FILE_SET_CONTENTS_NONE, 0600, NULL);
    g_autoptr(Recording) again = recording_read(paths[0], machine, NULL);
    g_assert(again != NULL);
    g_autoptr(GBytes) text_again = recording_text(again, machine, comment);
    g_assert(g_bytes_equal(text, text_again));
    return true;
}
