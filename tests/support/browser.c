#include "support/browser.h"

#include <gio/gio.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/files.h"

enum { PATIENCE_SECONDS = 120 };

struct Browser {
    char *profile; /* not in the test's folder, which is removed while the browser still writes */
    GSubprocess *process;
    GSocketConnection *connection;
    GDataInputStream *replies;
    json_int_t last_id;
    const char *session, *address;
    bool has_loaded;
};

static void stop(void *any)
{
    Browser *browser = any;
    g_object_unref(browser->replies);
    g_object_unref(browser->connection); /* which it takes as the word to quit */
    g_subprocess_wait(browser->process, NULL, NULL);
    g_object_unref(browser->process);
    folder_remove(browser->profile);
    g_free(browser->profile);
    g_free(browser);
}

static json_t *next_message(Browser *browser)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *text = g_data_input_stream_read_upto(browser->replies, "", 1, NULL, NULL, &error);
    if (text == NULL)
        FAIL_TEST("the browser does not answer: %s", error != NULL ? error->message : "it has quit");
    g_data_input_stream_read_byte(browser->replies, NULL, NULL);
    json_t *message = keep(json_loads(text, 0, NULL), (GDestroyNotify)json_delete);
    const char *method = json_string_value(json_object_get(message, "method"));
    const char *url = json_string_value(json_at(message, "params.request.url"));
    if (g_strv_contains(
            (const char *[]){"Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded", NULL},
            method != NULL ? method : "") ||
        json_object_get(message, "error") != NULL ||
        (url != NULL && !g_str_has_prefix(url, "data:") && g_strcmp0(url, browser->address) != 0))
        FAIL_TEST("the browser says: %.1500s", text);
    browser->has_loaded |= g_strcmp0(method, "Page.loadEventFired") == 0;
    return message;
}

/* Takes over the parameters, which may be NULL. */
static json_t *call(Browser *browser, const char *method, json_t *parameters)
{
    json_auto_t *request = json_pack("{s:I, s:s, s:o*, s:s*}", "id", ++browser->last_id, "method", method,
                                     "params", parameters, "sessionId", browser->session);
    g_autofree char *text = json_dumps(request, JSON_COMPACT);
    assert_true(g_output_stream_write_all(g_io_stream_get_output_stream(G_IO_STREAM(browser->connection)),
                                          text, strlen(text) + 1, NULL, NULL, NULL));
    json_t *message = NULL;
    while (json_integer_value(json_object_get(message, "id")) != browser->last_id)
        message = next_message(browser);
    return json_object_get(message, "result");
}

static GSubprocess *launch(int end, const char *profile)
{
    const char *command = g_getenv("FLYBACK_TEST_BROWSER");
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
    g_subprocess_launcher_take_fd(launcher, dup(end), 3);
    g_subprocess_launcher_take_fd(launcher, end, 4);
    g_subprocess_launcher_setenv(launcher, "HOME", profile, TRUE);
    g_autoptr(GError) error = NULL;
    /* It does not start as root with its sandbox. */
    GSubprocess *process = g_subprocess_launcher_spawn(
        launcher, &error, command != NULL ? command : "chromium", "--headless", "--remote-debugging-pipe",
        "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
        "--disable-component-update", "--disable-sync", "--disable-dev-shm-usage",
        "--host-resolver-rules=MAP * ~NOTFOUND", "--window-size=1600,1400",
        format("--user-data-dir=%s", profile), "about:blank", geteuid() == 0 ? "--no-sandbox" : NULL, NULL);
    if (process == NULL)
        FAIL_TEST("%s", error->message);
    return process;
}

Browser *browser_start(void)
{
    int ends[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    g_autoptr(GSocket) socket = g_socket_new_from_fd(ends[0], NULL);
    g_socket_set_timeout(socket, PATIENCE_SECONDS);
    Browser *browser = g_new0(Browser, 1);
    browser->profile = g_dir_make_tmp("flyback-browser-XXXXXX", NULL);
    browser->process = launch(ends[1], browser->profile);
    browser->connection = g_socket_connection_factory_create_connection(socket);
    browser->replies =
        g_data_input_stream_new(g_io_stream_get_input_stream(G_IO_STREAM(browser->connection)));
    keep(browser, stop);
    const char *target =
        text_at(call(browser, "Target.createTarget", json_pack("{s:s}", "url", "about:blank")), "targetId");
    browser->session = text_at(
        call(browser, "Target.attachToTarget", json_pack("{s:s, s:b}", "targetId", target, "flatten", true)),
        "sessionId");
    for (const char *const *domain = (const char *[]){"Page", "Runtime", "Log", "Network", NULL};
         *domain != NULL; domain++)
        call(browser, format("%s.enable", *domain), NULL);
    return browser;
}

const char *browser_ask(Browser *browser, const char *expression)
{
    json_t *result =
        call(browser, "Runtime.evaluate",
             json_pack("{s:s, s:b}", "expression", format("Promise.resolve(%s).then(String)", expression),
                       "awaitPromise", true));
    if (json_object_get(result, "exceptionDetails") != NULL)
        FAIL_TEST("%s: %s", expression, text_at(result, "exceptionDetails.exception.description"));
    return text_at(result, "result.value");
}

const char *browser_text(Browser *browser, const char *selector)
{
    return browser_ask(browser, format("document.querySelector('%s').innerText", selector));
}

static void settle(Browser *browser)
{
    const char *busy =
        "new Promise(requestAnimationFrame).then(() => document.querySelector('[aria-busy=true]') !== null)";
    const gint64 deadline = g_get_monotonic_time() + (gint64)PATIENCE_SECONDS * G_USEC_PER_SEC;
    while (strcmp(browser_ask(browser, busy), "true") == 0)
        assert_true(g_get_monotonic_time() < deadline);
}

void browser_open(Browser *browser, const char *path)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    browser->address = keep(g_filename_to_uri(whole, NULL, NULL), g_free);
    browser->has_loaded = false;
    call(browser, "Page.navigate", json_pack("{s:s}", "url", browser->address));
    while (!browser->has_loaded)
        next_message(browser);
    settle(browser);
}

static void send_mouse(Browser *browser, const char *selector, double across, double down,
                       const char *const *kinds)
{
    const char *place = browser_ask(
        browser, format("(e => (e.scrollIntoView({block: 'center'}), "
                        "JSON.stringify(e.getBoundingClientRect())))(document.querySelector('%s'))",
                        selector));
    json_auto_t *box = json_loads(place, 0, NULL);
    const double x = json_number_value(json_at(box, "x")) + across * json_number_value(json_at(box, "width"));
    const double y = json_number_value(json_at(box, "y")) + down * json_number_value(json_at(box, "height"));
    for (; *kinds != NULL; kinds++)
        call(browser, "Input.dispatchMouseEvent",
             json_pack("{s:s, s:f, s:f, s:s, s:i}", "type", *kinds, "x", x, "y", y, "button",
                       strcmp(*kinds, "mouseMoved") == 0 ? "none" : "left", "clickCount", 1));
    settle(browser);
}

void browser_point(Browser *browser, const char *selector, double across, double down)
{
    send_mouse(browser, selector, across, down, (const char *[]){"mouseMoved", NULL});
}

void browser_click(Browser *browser, const char *selector, double across, double down)
{
    send_mouse(browser, selector, across, down,
               (const char *[]){"mouseMoved", "mousePressed", "mouseReleased", NULL});
}

/* A control's own behaviour goes by the key's old code. */
void browser_press(Browser *browser, const char *key)
{
    static const struct {
        const char *key, *text;
        int code;
    } KEYS[] = {{"Tab", "", 9},      {"Enter", "\r", 13},    {"Escape", "", 27},
                {"End", "", 35},     {"Home", "", 36},       {"ArrowLeft", "", 37},
                {"ArrowUp", "", 38}, {"ArrowRight", "", 39}, {"ArrowDown", "", 40}};
    size_t i = 0;
    while (i < G_N_ELEMENTS(KEYS) && strcmp(KEYS[i].key, key) != 0)
        i++;
    const bool is_named = i < G_N_ELEMENTS(KEYS);
    for (const char *const *kind = (const char *[]){"keyDown", "keyUp", NULL}; *kind != NULL; kind++)
        call(browser, "Input.dispatchKeyEvent",
             json_pack("{s:s, s:s, s:s, s:i}", "type", *kind, "key", key, "text",
                       is_named ? KEYS[i].text : key, "windowsVirtualKeyCode", is_named ? KEYS[i].code : 0));
    settle(browser);
}

void browser_prefer(Browser *browser, const char *colour_scheme)
{
    call(browser, "Emulation.setEmulatedMedia",
         json_pack("{s:[{s:s, s:s}]}", "features", "name", "prefers-color-scheme", "value", colour_scheme));
    settle(browser);
}
