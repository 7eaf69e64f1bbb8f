#include "base/files.h"
#include "base/text.h"
#include "check/pages.h"
#include "cli/check_programs.h"
#include "cli/outputs.h"
#include "cli/page.h"
#include "report/exhibits.h"
#include "report/sarif.h"
#include "report/verdict.h"
#include "symbols/reading.h"

#define USUAL_RECORDINGS "flyback-recordings"

enum { MOST_SECONDS = 24 * 60 * 60 };

static const ReportKind SARIF = {"--sarif", ".sarif", "{", "sarif", false};

typedef struct {
    CommonOptions common;
    OpeningOptions opening;
    char **allow;
    char *explain, *explore, *seed, *min_spare, *recordings, *pictures, *sarif, *html;
    gboolean strict;

    uint64_t margin;
    json_t *programs, *results; /* for --json and --sarif */
    Page *page;
    bool failed;
} Check;

static void check_clear(Check *check)
{
    common_options_clear(&check->common);
    char *texts[] = {check->opening.source, check->opening.setup, check->explain,    check->explore,
                     check->seed,           check->min_spare,     check->recordings, check->pictures,
                     check->sarif,          check->html};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_strfreev(check->opening.symbols);
    g_strfreev(check->opening.keys);
    g_strfreev(check->allow);
    json_decref(check->programs);
    json_decref(check->results);
    g_clear_pointer(&check->page, page_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Check, check_clear)

static bool parse_call(GOptionContext *context, char **arguments, Check *check, GError **error)
{
    OpeningOptions *opening = &check->opening;
    const GOptionEntry entries[] = {
        {"symbols", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &opening->symbols,
         "A listing or symbol file; repeatable (default: those beside PROGRAM)", "FILE"},
        {"source", 0, 0, G_OPTION_ARG_FILENAME, &opening->source,
         "The top source file, for BeebAsm, pasmo or 64tass (default: the one beside PROGRAM)", "FILE"},
        {"strict", 0, 0, G_OPTION_ARG_NONE, &check->strict, "Fail on warnings too", NULL},
        {"allow", 0, 0, G_OPTION_ARG_STRING_ARRAY, &check->allow, "Accept this kind of finding; repeatable",
         "ID"},
        {"min-spare", 0, 0, G_OPTION_ARG_STRING, &check->min_spare,
         "Fail if a frame has fewer cycles to spare", "N"},
        {"setup", 0, 0, G_OPTION_ARG_FILENAME, &opening->setup, "Start where this Lua script leaves off",
         "SCRIPT"},
        {"explore", 0, 0, G_OPTION_ARG_STRING, &check->explore,
         "Also play for so long, with fire and the joysticks, in search of findings", "SECONDS"},
        {"keys", 0, 0, G_OPTION_ARG_STRING_ARRAY, &opening->keys, "Other controls for --explore to press",
         "KEY,..."},
        {"seed", 0, 0, G_OPTION_ARG_STRING, &check->seed, "For --explore (default: 1)", "N"},
        {"recordings", 0, 0, G_OPTION_ARG_FILENAME, &check->recordings,
         "Where --explore saves each finding's input (default: " USUAL_RECORDINGS ")", "DIR"},
        {"pictures", 0, 0, G_OPTION_ARG_FILENAME, &check->pictures,
         "Save each finding's frame, with the damage marked", "DIR"},
        {"sarif", 0, 0, G_OPTION_ARG_FILENAME, &check->sarif,
         "Also write the findings as SARIF, for code review", "FILE"},
        HTML_OPTION(&check->html),
        {"explain", 0, 0, G_OPTION_ARG_STRING, &check->explain,
         "Say what a kind of finding means, and how to cure it", "ID"},
        G_OPTION_ENTRY_NULL};
    return parse_options(context, arguments, entries, true, &check->common, error);
}

static bool explain(const Check *check, GError **error)
{
    FindingKind kind;
    if (check->common.operands != NULL)
        return FAIL(error, FB_UNUSABLE, "--explain takes one ID and no program, so \"%s\" is one too many",
                    check->common.operands[0]);
    if (!finding_kind_named(check->explain, &kind, error))
        return false;
    g_autofree char *page = finding_page(kind);
    if (page == NULL)
        return FAIL(error, FB_UNUSABLE, "this Flyback was built without docs/findings/%s.md",
                    finding_id(kind));
    if (check->common.json)
        say_json(json_pack("{s:s, s:s}", "id", finding_id(kind), "page", page));
    char *rest = page;
    for (const char *line; !check->common.json && (line = text_next_line(&rest)) != NULL; end_line(stdout))
        say(stdout, line[0] == '#' ? STYLE_BOLD : STYLE_PLAIN, "%s", line);
    return true;
}

/* Leaves the number as it is if the option was not given. */
static bool parse_number(const char *option, const char *text, uint64_t least, uint64_t most,
                         uint64_t *number, GError **error)
{
    guint64 value = *number;
    if (text != NULL && !g_ascii_string_to_unsigned(text, 10, least, most, &value, NULL))
        return FAIL(error, FB_UNUSABLE, "%s needs a whole number from %" PRIu64 " to %" PRIu64 ", not \"%s\"",
                    option, least, most, text);
    *number = value;
    return true;
}

static bool parse_allowed(char **lists, unsigned *allowed, GError **error)
{
    g_auto(GStrv) ids = listed_words(lists);
    for (char **id = ids; *id != NULL; id++) {
        FindingKind kind;
        if (!finding_kind_named(*id, &kind, error))
            return false;
        *allowed |= 1U << kind;
    }
    return true;
}

static bool parse_values(Check *check, InquiryOptions *options, GError **error)
{
    uint64_t seconds = 0;
    uint64_t seed = 1;
    if (!parse_allowed(check->allow, &options->allowed, error) ||
        !parse_number("--explore", check->explore, 1, MOST_SECONDS, &seconds, error) ||
        !parse_number("--seed", check->seed, 0, UINT32_MAX, &seed, error) ||
        !parse_number("--min-spare", check->min_spare, 0, UINT32_MAX, &check->margin, error))
        return false;
    options->seconds = (unsigned)seconds;
    options->seed = (uint32_t)seed;
    options->wants_pictures = check->pictures != NULL;
    const char *idle = check->opening.keys != NULL ? "--keys"
                       : check->seed != NULL       ? "--seed"
                       : check->recordings != NULL ? "--recordings"
                                                   : NULL;
    if (idle != NULL && seconds == 0)
        return FAIL(error, FB_UNUSABLE, "%s is for --explore SECONDS", idle);
    if (seconds > 0 && check->recordings == NULL)
        check->recordings = g_strdup(USUAL_RECORDINGS);
    return expect_folder("--recordings", check->recordings, error) &&
           expect_folder("--pictures", check->pictures, error) &&
           expect_report(&SARIF, check->sarif, error) &&
           spares_inputs(check->sarif, check->html, &check->common, error) &&
           expect_page(check->html, false, &check->common, error);
}

static void add_inquiry_to_page(const Check *check, const Inquiry *inquiry)
{
    const Program *program = inquiry->program;
    const Inspector inspector = {program, inquiry->symbols, .start = inquiry->start};
    g_autofree char *hints = file_beside(program->path, HINTS_EXTENSION);
    add_to_page(
        check->page, (Dossier){program->path, .verdict = inquiry->verdict, &inspector, inquiry->replay},
        (MapRequest){program->machine, (const char *const *)check->opening.symbols, check->opening.source,
                     hints, .run = {program, inquiry->replay.input, .frames = inquiry->replay.frames}},
        check->common.loads);
}

static bool report(void *context, Inquiry *inquiry, GError **error)
{
    Check *check = context;
    const Program *program = inquiry->program;
    Verdict *verdict = inquiry->verdict;
    verdict->has_margin = check->min_spare != NULL;
    verdict->margin = check->margin;
    const bool is_saved =
        (check->explore == NULL || save_recordings(program, verdict, check->recordings, error)) &&
        (check->pictures == NULL || save_pictures(program, verdict, check->pictures, error));
    g_autofree char *warning = symbols_late_warning(inquiry->symbols, program);
    if (warning != NULL)
        say_warning(NULL, warning);
    check->failed |= verdict_count(verdict, true) > 0 || (check->strict && verdict->findings->len > 0) ||
                     verdict->shortfall != NULL || verdict_misses_margin(verdict);
    if (check->sarif != NULL)
        sarif_add_results(check->results, program, verdict);
    if (check->common.json)
        json_array_append_new(check->programs, json_verdict(program, verdict));
    else
        say_verdict(program, verdict);
    if (check->page != NULL)
        add_inquiry_to_page(check, inquiry);
    return is_saved;
}

static int run(GOptionContext *context, char **arguments, GError **error)
{
    g_auto(Check) check = {.common = {.frames = JUDGED_FRAMES, .takes_models = true},
                           .programs = json_array(),
                           .results = json_array()};
    InquiryOptions options = {.progress = show_progress, .report = report, .context = &check};
    if (!parse_call(context, arguments, &check, error))
        return FB_UNUSABLE;
    if (check.explain != NULL)
        return explain(&check, error) ? EXIT_SUCCESS : FB_UNUSABLE;
    if (!expect_operands(&check.common, G_MAXUINT, "program", error) ||
        !parse_values(&check, &options, error))
        return FB_UNUSABLE;
    g_autoptr(GPtrArray) inquiries =
        open_inquiries(&check.common, &check.opening, options.seconds > 0, error);
    check.page = inquiries != NULL && check.html != NULL ? page_new("beam", inquiries->len) : NULL;
    if (inquiries == NULL || !inquiries_run(inquiries, &options, error) ||
        (check.page != NULL && !save_page(check.page, check.html, error)) ||
        (check.sarif != NULL && !sarif_write(check.sarif, check.results, error)))
        return FB_UNUSABLE;
    if (check.common.json)
        say_json(json_pack("{s:O}", "programs", check.programs));
    return check.failed ? FB_FALLS_SHORT : EXIT_SUCCESS;
}

const Command CHECK_COMMAND = {"check", "PROGRAM...", "Say where a program loses the race with the beam",
                               run};
