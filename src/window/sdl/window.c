#include "window/window.h"

#include <signal.h>

#include "window/sdl/gamepads.h"
#include "window/sdl/screen.h"

/* In nanoseconds. Frames that are late are run without being drawn; time lost beyond that is not made up. */
enum { LONGEST_UNDRAWN = 30000000, MOST_LATE = 100000000 };

static const int ENDING_SIGNALS[] = {
    SIGINT,
    SIGTERM,
#ifdef G_OS_UNIX
    SIGHUP,
    SIGPIPE,
#endif
};
static volatile sig_atomic_t is_closing;

typedef struct {
    const Show *show;
    Screen screen;
    Gamepad pads[GAMEPADS];
    char *pressed_as[SDL_NUM_SCANCODES]; /* a key is released by the same name, whatever Alt does meanwhile */
} Window;

static void close_soon(G_GNUC_UNUSED int signal_number)
{
    is_closing = true;
}

static int64_t nanoseconds(void)
{
    return g_get_monotonic_time() * 1000;
}

static char *name_key(const SDL_Keysym *key)
{
    const char *place = sdl.GetScancodeName(key->scancode);
    if ((key->mod & KMOD_LALT) == 0)
        return g_strdup(place);
    return key->sym >= 'a' && key->sym <= 'z' ? g_strdup_printf("Alt+%c", g_ascii_toupper((char)key->sym))
                                              : g_strconcat("Alt+", place, NULL);
}

static void handle_key(Window *window, const SDL_KeyboardEvent *event)
{
    char **name = &window->pressed_as[event->keysym.scancode];
    const bool down = event->state == SDL_PRESSED;
    if (down && *name == NULL)
        *name = name_key(&event->keysym);
    if (*name == NULL || (event->repeat && !g_str_has_prefix(*name, "Alt+")))
        return;
    if (strcmp(*name, "Alt+Q") == 0)
        is_closing = true;
    else if (strcmp(*name, "Alt+Return") != 0)
        window->show->press(window->show->self, *name, down);
    else if (down && !event->repeat)
        screen_toggle_full(&window->screen);
    if (!down)
        g_clear_pointer(name, g_free);
}

static void handle_events(Window *window)
{
    for (SDL_Event event; !is_closing && sdl.PollEvent(&event);) {
        if (event.type == SDL_QUIT)
            is_closing = true;
        else if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP)
            handle_key(window, &event.key);
        else if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_FOCUS_LOST)
            window->show->lose_focus(window->show->self);
        else if (event.type == SDL_WINDOWEVENT)
            window->screen.is_stale = true;
        else
            gamepads_handle(window->pads, &event, window->show);
    }
}

static bool run(Window *window, GError **error)
{
    const Show *show = window->show;
    View view = show->view(show->self);
    if (!screen_open(&window->screen, &view, error))
        return false;
    for (int64_t due = nanoseconds(); !is_closing && !view.is_over;) {
        handle_events(window);
        const int64_t began = nanoseconds();
        due = MAX(due, began - MOST_LATE);
        for (int64_t now = began; !is_closing && due <= now && now < began + LONGEST_UNDRAWN;
             now = nanoseconds()) {
            const int64_t lasts = show->advance(show->self, now);
            due = lasts > 0 ? due + lasts : now;
        }
        view = show->view(show->self);
        if (!screen_show(&window->screen, &view, nanoseconds(), error))
            return false;
        const int64_t spare = due - nanoseconds();
        if (spare > 0)
            g_usleep((gulong)spare / 1000 + 1);
    }
    return true;
}

bool window_run(const Show *show, GError **error)
{
    if (!sdl_start(error))
        return false;
    /* The handler stays, so that a second Ctrl-C does not cut short what the caller then saves. */
    is_closing = false;
    for (size_t i = 0; i < G_N_ELEMENTS(ENDING_SIGNALS); i++)
        signal(ENDING_SIGNALS[i], close_soon);
    Window window = {.show = show};
    const bool shown = run(&window, error);
    for (size_t i = 0; i < G_N_ELEMENTS(window.pressed_as); i++)
        g_free(window.pressed_as[i]);
    screen_close(&window.screen);
    sdl.Quit();
    return shown;
}
