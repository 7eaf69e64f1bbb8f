#include "support/desktop.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <gio/gio.h>

enum { PATIENCE_SECONDS = 120, LOOK_EVERY_MICROSECONDS = 5000 };

static Display *display;
static Window window;
static GSubprocess *play;
static char title[512];

#define AWAIT(condition, ...)                                                                               \
    for (const gint64 limit = g_get_monotonic_time() + PATIENCE_SECONDS * G_TIME_SPAN_SECOND; !(condition); \
         g_usleep(LOOK_EVERY_MICROSECONDS))                                                                 \
        if (g_get_monotonic_time() > limit)                                                                 \
    FAIL_TEST(__VA_ARGS__)

static void stop_play(void *process)
{
    g_subprocess_force_exit(process);
    g_subprocess_wait(process, NULL, NULL);
    g_object_unref(process);
}

/* The server ends when its last client has gone. */
static void stop_server(void *process)
{
    g_clear_pointer(&display, XCloseDisplay);
    g_subprocess_wait(process, NULL, NULL);
    g_object_unref(process);
    g_unsetenv("DISPLAY");
}

/* A window may go while it is being asked about. */
static int ignore_error(G_GNUC_UNUSED Display *source, G_GNUC_UNUSED XErrorEvent *event)
{
    return 0;
}

void start_desktop(void)
{
    /* Keys do not repeat, or a slow xdotool would press them twice. */
    GSubprocess *server = g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE,
                                           NULL, "Xvfb", "-displayfd", "1", "-screen", "0", "1400x1100x24",
                                           "-nolisten", "tcp", "-extension", "GLX", "-terminate", "-r", NULL);
    assert_non_null(server);
    g_autoptr(GDataInputStream) output = g_data_input_stream_new(g_subprocess_get_stdout_pipe(server));
    const char *number = keep(g_data_input_stream_read_line(output, NULL, NULL, NULL), g_free);
    assert_non_null(number);
    g_setenv("DISPLAY", format(":%s", number), TRUE);
    display = XOpenDisplay(NULL);
    assert_non_null(display);
    keep(server, stop_server);
    XSetErrorHandler(ignore_error);
}

static bool has_title(const char *pattern)
{
    XTextProperty name = {0};
    XGetWMName(display, window, &name);
    g_strlcpy(title, name.value != NULL ? (const char *)name.value : "", sizeof title);
    XFree(name.value);
    return g_pattern_match_simple(pattern, title);
}

static bool find_window(void)
{
    Window root = None;
    Window *children = NULL;
    unsigned count = 0;
    XQueryTree(display, DefaultRootWindow(display), &root, &root, &children, &count);
    bool found = false;
    for (unsigned i = 0; !found && i < count; i++) {
        XWindowAttributes attributes;
        window = children[i];
        found = has_title("* - Flyback") && XGetWindowAttributes(display, window, &attributes) &&
                attributes.map_state == IsViewable;
    }
    XFree(children);
    return found;
}

static bool has_exited(void)
{
    return g_subprocess_get_identifier(play) == NULL;
}

static const char *messages(void)
{
    return read_text("err.txt");
}

void start_play(const char *arguments)
{
    start_window(format("play %s", arguments));
    focus_window(true);
}

void start_window(const char *arguments)
{
    g_auto(GStrv) words = NULL;
    assert_true(g_shell_parse_argv(format("'%s' %s", FLYBACK_PATH, arguments), NULL, &words, NULL));
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_NONE);
    write_text("out.txt", "");
    write_text("err.txt", "");
    g_subprocess_launcher_set_stdout_file_path(launcher, "out.txt");
    g_subprocess_launcher_set_stderr_file_path(launcher, "err.txt");
    play = keep(g_subprocess_launcher_spawnv(launcher, (const char *const *)words, NULL), stop_play);
    assert_non_null(play);
    AWAIT(find_window() || has_exited(), "no window came: %s", messages());
    XSetInputFocus(display, window, RevertToNone, CurrentTime);
    XSync(display, False);
}

int await_exit(void)
{
    AWAIT(has_exited(), "play did not end: %s", messages());
    g_subprocess_wait(play, NULL, NULL);
    if (!g_subprocess_get_if_exited(play) || strstr(messages(), "Sanitizer") != NULL)
        FAIL_TEST("play died: %s", messages());
    return g_subprocess_get_exit_status(play);
}

void xdotool(const char *arguments)
{
    assert_int_equal(run_command(format("xdotool %s", arguments)).status, 0);
}

static uint64_t title_frame(void)
{
    if (has_exited())
        FAIL_TEST("play has ended: %s", messages());
    return g_ascii_strtoull(strstr(title, "frame ") + strlen("frame "), NULL, 10);
}

uint64_t await_title(const char *pattern)
{
    AWAIT(has_title(pattern) || has_exited(), "the title is \"%s\", not \"%s\"", title, pattern);
    return title_frame();
}

void await_frame(uint64_t frame)
{
    AWAIT(await_title("*frame *") >= frame, "the title is still \"%s\"", title);
}

void await_message(const char *part)
{
    AWAIT(strstr(messages(), part) != NULL || has_exited(), "no \"%s\" in: %s", part, messages());
    assert_contains(messages(), part);
}

static bool shows(const Picture *picture, unsigned zoom, unsigned width, unsigned height)
{
    XWindowAttributes attributes;
    XGetWindowAttributes(display, window, &attributes);
    XImage *image = attributes.width == (int)width && attributes.height == (int)height
                        ? XGetImage(display, window, 0, 0, width, height, AllPlanes, ZPixmap)
                        : NULL;
    if (image == NULL)
        return false;
    bool same = true;
    for (unsigned i = 0; same && i < width * height; i++) {
        const unsigned x = (i % width - (width - picture->width * zoom) / 2) / zoom;
        const unsigned y = (i / width - (height - picture->height * zoom) / 2) / zoom;
        const Rgba pixel = x < picture->width && y < picture->height ? *picture_at(picture, x, y) : (Rgba){0};
        same = (XGetPixel(image, (int)(i % width), (int)(i / width)) & 0xFFFFFF) ==
               (unsigned)(pixel.red << 16 | pixel.green << 8 | pixel.blue);
    }
    XDestroyImage(image);
    return same;
}

void await_picture(const char *path, unsigned zoom, unsigned width, unsigned height)
{
    const Picture *picture = keep(picture_read_png(path, NULL), (GDestroyNotify)picture_free);
    assert_non_null(picture);
    AWAIT(shows(picture, zoom, width > 0 ? width : picture->width, height > 0 ? height : picture->height),
          "the window does not show %s", path);
}

void resize_window(unsigned width, unsigned height)
{
    XMoveResizeWindow(display, window, 0, 0, width, height);
    XSync(display, False);
}

/* On gaining the focus, SDL asks which keys are down at that moment, and so may learn of Alt too early. A key
 * that shows in the title tells when that is past. */
void focus_window(bool has_focus)
{
    XSetInputFocus(display, has_focus ? window : None, RevertToNone, CurrentTime);
    XSync(display, False);
    if (!has_focus)
        return;
    xdotool("key alt+j");
    await_title("*swapped*");
    xdotool("key alt+j");
    AWAIT(!has_title("*swapped*"), "the title is still \"%s\"", title);
}

void close_window(void)
{
    XEvent event = {.xclient = {.type = ClientMessage,
                                .window = window,
                                .message_type = XInternAtom(display, "WM_PROTOCOLS", False),
                                .format = 32,
                                .data.l = {(long)XInternAtom(display, "WM_DELETE_WINDOW", False)}}};
    XSendEvent(display, window, False, NoEventMask, &event);
    XSync(display, False);
}

void cut_connection(void)
{
    XKillClient(display, window);
    XSync(display, False);
}

void signal_play(int signal_number)
{
    g_subprocess_send_signal(play, signal_number);
}
