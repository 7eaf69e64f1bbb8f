#include "run/recording.h"

#include "base/files.h"
#include "base/text.h"

enum { FORMAT_VERSION = 1, EVENT_WORDS = 3 };

Recording *recording_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(InputEvent));
}

bool recording_control_named(const FbMachine *machine, const char *name, unsigned *control, GError **error)
{
    for (*control = 0; machine->controls[*control] != NULL; ++*control)
        if (g_ascii_strcasecmp(machine->controls[*control], name) == 0)
            return true;
    g_autofree char *choices = text_choices(machine->controls);
    return FAIL(error, FB_UNUSABLE, "the %s has no control \"%.60s\"; use %s", machine->title, name, choices);
}

static bool parse_event(char **words, unsigned count, const FbMachine *machine, InputEvent *event,
                        GError **error)
{
    guint64 frame = 0;
    if (count != EVENT_WORDS || !g_ascii_string_to_unsigned(words[0], 10, 0, G_MAXUINT64, &frame, NULL))
        return FAIL(error, FB_UNUSABLE,
                    "expected a frame, a control and down or up, such as \"120 p1.fire down\"");
    *event = (InputEvent){.frame = frame, .held = g_ascii_strcasecmp(words[2], "down") == 0};
    if (!recording_control_named(machine, words[1], &event->control, error))
        return false;
    return event->held || g_ascii_strcasecmp(words[2], "up") == 0 ||
           FAIL(error, FB_UNUSABLE, "expected down or up, not \"%.60s\"", words[2]);
}

static bool parse_line(char *line, const FbMachine *machine, Recording *recording, GError **error)
{
    line[strcspn(line, "#")] = '\0';
    char *words[EVENT_WORDS + 1];
    unsigned count = 0;
    while (count < G_N_ELEMENTS(words) && *(line += strspn(line, " \t")) != '\0') {
        words[count++] = line;
        line += strcspn(line, " \t");
        if (*line != '\0')
            *line++ = '\0';
    }
    if (count == 0)
        return true;
    if (count == 2 && g_ascii_strcasecmp(words[0], "flyback-input") == 0)
        return g_ascii_strtoull(words[1], NULL, 10) == FORMAT_VERSION ||
               FAIL(error, FB_UNUSABLE, "format version %.60s needs a newer Flyback", words[1]);
    InputEvent event;
    if (!parse_event(words, count, machine, &event, error))
        return false;
    g_array_append_val(recording, event);
    return true;
}

static int by_frame(const void *a, const void *b)
{
    const InputEvent *first = a;
    const InputEvent *second = b;
    return (first->frame > second->frame) - (first->frame < second->frame);
}

Recording *recording_read(const char *path, const FbMachine *machine, GError **error)
{
    g_autofree char *text = file_read_text(path, error);
    if (text == NULL)
        return NULL;
    g_autoptr(Recording) recording = recording_new();
    char *rest = text;
    unsigned number = 1;
    for (char *line; (line = text_next_line(&rest)) != NULL; number++) {
        if (!parse_line(line, machine, recording, error)) {
            g_prefix_error(error, "%s:%u: ", path, number);
            return NULL;
        }
    }
    g_array_sort(recording, by_frame);
    return g_steal_pointer(&recording);
}

GBytes *recording_text(const Recording *recording, const FbMachine *machine, const char *about)
{
    g_autofree char *comment = text_printable(about);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "flyback-input %d\n# %s\n", FORMAT_VERSION, comment);
    for (unsigned i = 0; i < recording->len; i++) {
        const InputEvent *event = &g_array_index(recording, InputEvent, i);
        g_string_append_printf(text, "%" PRIu64 " %s %s\n", event->frame, machine->controls[event->control],
                               event->held ? "down" : "up");
    }
    return g_string_free_to_bytes(text);
}

bool recording_write(const char *path, const Recording *recording, const FbMachine *machine,
                     const char *about, GError **error)
{
    g_autoptr(GBytes) text = recording_text(recording, machine, about);
    return file_write(path, g_bytes_get_data(text, NULL), g_bytes_get_size(text), error);
}

void recording_sort(Recording *recording)
{
    g_array_sort(recording, by_frame);
}

Recording *recording_random(const FbMachine *machine, uint64_t frames, uint32_t seed)
{
    enum { MEAN_HOLD = 24, MEAN_REST = 40 };
    g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
    Recording *recording = recording_new();
    for (unsigned control = 0; machine->controls[control] != NULL; control++) {
        static const char *const STICK[] = {".up", ".down", ".left", ".right", ".fire", NULL};
        const char *part = strchr(machine->controls[control], '.');
        if (part == NULL || !g_strv_contains(STICK, part))
            continue;
        for (InputEvent event = {.control = control}; event.frame < frames;) {
            event.frame += (uint64_t)g_rand_int_range(dice, 1, 2 * (event.held ? MEAN_HOLD : MEAN_REST));
            event.held = !event.held;
            g_array_append_val(recording, event);
        }
    }
    g_array_sort(recording, by_frame);
    return recording;
}
