#include "report/terminal.h"

#include "base/text.h"

static bool is_terminal(FILE *stream)
{
    return g_log_writer_supports_color(fileno(stream)) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

void say(FILE *stream, Style style, const char *format, ...)
{
    static const char *const CODES[] = {[STYLE_BOLD] = "1",
                                        [STYLE_ERROR] = "1;31",
                                        [STYLE_WARNING] = "1;35",
                                        [STYLE_GOOD] = "1;32",
                                        [STYLE_FAINT] = "2"};
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *printable = text_printable(text);
    const char *no_colour = g_getenv("NO_COLOR");
    if (style != STYLE_PLAIN && is_terminal(stream) && (no_colour == NULL || *no_colour == '\0'))
        fprintf(stream, "\033[%sm%s\033[0m", CODES[style], printable);
    else
        fputs(printable, stream);
}

void end_line(FILE *stream)
{
    fputc('\n', stream);
}

void say_error(const GError *error)
{
    g_auto(GStrv) lines = g_strsplit(error->message, "\n", -1);
    say(stderr, STYLE_ERROR, "flyback: error: ");
    for (char **line = lines; *line != NULL; line++) {
        say(stderr, STYLE_PLAIN, "%s%s", line == lines ? "" : "    ", *line);
        end_line(stderr);
    }
}

void say_warning(const char *about, const char *warning)
{
    say(stderr, STYLE_WARNING, "flyback: warning: ");
    say(stderr, STYLE_PLAIN, "%s%s%s", about != NULL ? about : "", about != NULL ? ": " : "", warning);
    end_line(stderr);
}

void show_progress(uint64_t done, uint64_t total)
{
    enum { WIDTH = 30, FIRST_AFTER = G_USEC_PER_SEC / 2, THEN_EVERY = G_USEC_PER_SEC / 10 };
    static gint64 due;
    static bool showing;
    if (done >= total) {
        if (showing)
            fputs("\r\033[K", stderr);
        showing = false;
        due = 0;
        return;
    }
    const gint64 now = g_get_monotonic_time();
    if (due == 0)
        due = now + FIRST_AFTER;
    if (now < due)
        return;
    due = now + THEN_EVERY;
    showing = is_terminal(stderr);
    const int filled = (int)((double)done / (double)total * WIDTH);
    if (showing)
        fprintf(stderr, "\r[%-*.*s] frame %" PRIu64 " of %" PRIu64, WIDTH, filled,
                "##############################", done, total);
}

void say_json(json_t *document)
{
    json_dumpf(document, stdout, JSON_INDENT(2) | JSON_ENSURE_ASCII);
    end_line(stdout);
    json_decref(document);
}
