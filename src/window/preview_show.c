#include "window/preview_show.h"

#include "base/text.h"
#include "window/hands.h"
#include "window/window.h"

typedef struct {
    Preview *preview;
    uint64_t last_frame;
    Hands hands;
    bool *was_down;
    char *title;
    GError *failure;
} Showing;

static void press(void *self, const char *key, bool down)
{
    static const char *const ARROWS[][2] = {{"W", "Up"}, {"A", "Left"}, {"S", "Down"}, {"D", "Right"}};
    Showing *showing = self;
    for (size_t i = 0; i < G_N_ELEMENTS(ARROWS); i++)
        key = strcmp(key, ARROWS[i][0]) == 0 ? ARROWS[i][1] : key;
    hands_press(&showing->hands, key, down);
}

static void lose_focus(void *self)
{
    hands_release_all(&((Showing *)self)->hands);
}

/* Only a change is passed on, so that the keys do not undo recorded input. */
static int64_t advance(void *self, G_GNUC_UNUSED int64_t now)
{
    Showing *showing = self;
    Preview *preview = showing->preview;
    for (unsigned control = 0; showing->hands.machine->controls[control] != NULL; control++) {
        const bool is_down = hands_take(&showing->hands, control, showing->was_down[control]);
        if (is_down != showing->was_down[control])
            preview_hold(preview, control, is_down);
        showing->was_down[control] = is_down;
    }
    if (showing->failure == NULL)
        preview_step(preview, &showing->failure);
    return nanoseconds_of_lines(&preview->model, preview->model.lines);
}

static View view(void *self)
{
    Showing *showing = self;
    const Preview *preview = showing->preview;
    g_autofree char *name = text_printable(preview->build.name);
    g_autofree char *status = preview_describe(preview);
    g_free(showing->title);
    showing->title = g_strdup_printf("%s - %s - Flyback", name, status);
    return (View){&preview->model, preview->pixels, showing->title,
                  showing->failure != NULL ||
                      (showing->last_frame > 0 && preview->frame >= showing->last_frame)};
}

bool preview_in_window(Preview *preview, uint64_t last_frame, GError **error)
{
    const FbMachine *machine = preview_machine(preview);
    g_autofree bool *was_down = g_new0(bool, g_strv_length((char **)machine->controls));
    Showing showing = {preview, last_frame, .was_down = was_down};
    hands_init(&showing.hands, machine);
    const bool shown = window_run(&(Show){&showing, press, lose_focus, advance, view}, error);
    const bool went_well = shown && showing.failure == NULL;
    if (shown && !went_well)
        g_propagate_error(error, g_steal_pointer(&showing.failure));
    g_clear_error(&showing.failure);
    hands_clear(&showing.hands);
    g_free(showing.title);
    return went_well;
}
