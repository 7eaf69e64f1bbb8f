#include "base/files.h"
#include "cli/command.h"
#include "report/junit.h"
#include "report/tests.h"

enum { USUAL_SECONDS = 60 };

typedef struct {
    json_t *tests;
    unsigned counts[TEST_STATUSES];
    bool is_quiet;
} Tally;

static void report(void *context, const char *script, const TestResult *result)
{
    Tally *tally = context;
    tally->counts[test_status(result)]++;
    json_array_append_new(tally->tests, json_test(script, result));
    if (!tally->is_quiet)
        say_test(script, result);
}

/* A script that is stuck keeps a core busy, so none is run after it. */
static void run_scripts(char **scripts, const SuiteOptions *options)
{
    for (bool abandoned = false; *scripts != NULL && !abandoned; scripts++) {
        g_autoptr(GError) mistake = NULL;
        if (!suite_run(*scripts, options, &abandoned, &mistake))
            report(options->context, *scripts, &(TestResult){.error = mistake});
    }
}

static bool check_call(char **scripts, const char *junit, int seconds, GError **error)
{
    if (!expect_operands(&(CommonOptions){.operands = scripts}, G_MAXUINT, "script", error) ||
        !file_expect_place(junit, error))
        return false;
    for (; junit != NULL && *scripts != NULL; scripts++)
        if (file_is_same(junit, *scripts) || g_str_has_suffix(junit, ".lua"))
            return FAIL(error, FB_UNUSABLE,
                        "--junit names the report, and %s is a script, which would be written over", junit);
    return seconds > 0 || FAIL(error, FB_UNUSABLE, "--timeout needs a whole number of seconds from 1 up");
}

static bool write_junit(const char *path, const json_t *tests, GError **error)
{
    g_autofree char *xml = junit_of_tests(tests);
    return file_write(path, xml, strlen(xml), error);
}

static int run(GOptionContext *context, char **arguments, GError **error)
{
    g_auto(GStrv) scripts = NULL;
    g_autofree char *only = NULL;
    g_autofree char *junit = NULL;
    g_autofree char *roms = NULL;
    gboolean update = FALSE;
    gboolean json = FALSE;
    gint64 seed = 1;
    int seconds = USUAL_SECONDS;
    const GOptionEntry entries[] = {
        {"only", 0, 0, G_OPTION_ARG_FILENAME, &only, "Run only the tests whose names contain this", "TEXT"},
        {"update", 0, 0, G_OPTION_ARG_NONE, &update, "Accept the pictures that differ or are missing", NULL},
        {"seed", 0, 0, G_OPTION_ARG_INT64, &seed, "For the random cases (default: 1)", "N"},
        {"timeout", 0, 0, G_OPTION_ARG_INT, &seconds, "For each test (default: 60)", "SECONDS"},
        {"roms", 0, 0, G_OPTION_ARG_FILENAME, &roms,
         "Your own firmware (default: $FLYBACK_ROMS, or the free one)", "DIR"},
        {"junit", 0, 0, G_OPTION_ARG_FILENAME, &junit, "Also write the results as JUnit's XML", "FILE"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Print one JSON document instead of text", NULL},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &scripts, NULL, NULL},
        G_OPTION_ENTRY_NULL};
    g_option_context_add_main_entries(context, entries, NULL);
    g_auto(GStrv) words = g_strdupv(arguments);
    if (!g_option_context_parse_strv(context, &words, error) || !check_call(scripts, junit, seconds, error))
        return FB_UNUSABLE;

    Tally tally = {.tests = json_array(), .is_quiet = json};
    run_scripts(scripts, &(SuiteOptions){only, roms, usual_roms(), update, (uint64_t)seed, (unsigned)seconds,
                                         report, &tally});
    const unsigned *counts = tally.counts;
    if (json_array_size(tally.tests) == 0)
        g_set_error(error, FB_ERROR, FB_UNUSABLE, "no test has \"%s\" in its name", only);
    else if (junit != NULL)
        write_junit(junit, tally.tests, error);
    if (*error == NULL && json)
        say_json(json_pack("{s:O, s:i, s:i, s:i}", "tests", tally.tests, "passed", counts[TEST_PASSED],
                           "failed", counts[TEST_FAILED], "errors", counts[TEST_MISTAKEN]));
    else if (*error == NULL)
        say_test_totals(counts);
    json_decref(tally.tests);
    return counts[TEST_MISTAKEN] > 0 ? FB_UNUSABLE : counts[TEST_FAILED] > 0 ? FB_FALLS_SHORT : EXIT_SUCCESS;
}

const Command TEST_COMMAND = {"test", "SCRIPT...",
                              "Run Lua tests of native code, and prove routines against a model", run};
