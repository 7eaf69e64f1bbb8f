#include "report/tests.h"

#include "base/text.h"

const char *const TEST_STATUS_NAMES[TEST_STATUSES] = {"passed", "failed", "error"};

TestStatus test_status(const TestResult *result)
{
    return result->error == NULL                                                              ? TEST_PASSED
           : g_error_matches(result->error, FB_ERROR, FB_FALLS_SHORT) && result->name != NULL ? TEST_FAILED
                                                                                              : TEST_MISTAKEN;
}

static void describe_cycles(GString *text, const Spread *cycles)
{
    if (cycles->min == cycles->max)
        g_string_append_printf(text, "%" PRIu64 " cycles", cycles->min);
    else
        g_string_append_printf(text,
                               "%" PRIu64 " cycles at best, %" PRIu64 " on average and %" PRIu64 " at worst",
                               cycles->min, spread_mean(cycles), cycles->max);
}

static void describe_evidence(GString *text, const Evidence *evidence)
{
    enum { LONGEST_CASE = 160, MOST_BRANCHES = 20 };
    g_string_append_printf(text, "%s: %s%" PRIu64 " case%s",
                           evidence->routine != NULL ? evidence->routine : "the twin",
                           evidence->is_exhaustive && evidence->cases > 1 ? "all " : "", evidence->cases,
                           plural(evidence->cases));
    if (evidence->routine != NULL)
        describe_cycles(g_string_append(text, "; "), &evidence->cycles);
    if (evidence->cycles.min < evidence->cycles.max)
        g_string_append_printf(text, ", for %.*s%s", LONGEST_CASE, evidence->worst_case,
                               strlen(evidence->worst_case) > LONGEST_CASE ? "... (--json has it all)" : "");
    if (evidence->other_routine != NULL) {
        g_string_append_printf(text, "\n  against %s: ", evidence->other_routine);
        describe_cycles(text, &evidence->other_cycles);
    }
    for (unsigned i = 0; i < MIN(evidence->lone_branches->len, MOST_BRANCHES); i++) {
        const LoneBranch *branch = &g_array_index(evidence->lone_branches, LoneBranch, i);
        g_string_append_printf(text, "\n  no case %s %s at %s", branch->was_taken ? "goes past" : "takes",
                               branch->instruction, branch->place);
    }
    if (evidence->lone_branches->len > MOST_BRANCHES)
        g_string_append_printf(text, "\n  and %u more such branches",
                               evidence->lone_branches->len - MOST_BRANCHES);
    g_string_append_c(text, '\n');
}

static char *describe_output(const TestResult *result)
{
    GString *text = g_string_new(result->notes != NULL ? result->notes->str : NULL);
    for (unsigned i = 0; result->evidence != NULL && i < result->evidence->len; i++)
        if (g_array_index(result->evidence, Evidence, i).lone_branches != NULL)
            describe_evidence(text, &g_array_index(result->evidence, Evidence, i));
    return g_string_free(text, FALSE);
}

static char *describe_error(const char *script, const TestResult *result)
{
    return result->name != NULL
               ? g_strdup_printf("%s:%u: %s", script, result->error_line, result->error->message)
               : g_strdup(result->error->message);
}

static void say_lines(char *text, Style style, const char *later_indent)
{
    for (char *rest = text, *line; (line = text_next_line(&rest)) != NULL;) {
        say(stdout, style, "      %s%s", line == text ? "" : later_indent, line);
        end_line(stdout);
    }
}

void say_test(const char *script, const TestResult *result)
{
    static const char *const MARKS[] = {"ok   ", "FAIL ", "ERROR"};
    say(stdout, result->error == NULL ? STYLE_GOOD : STYLE_ERROR, "%s ", MARKS[test_status(result)]);
    say(stdout, STYLE_PLAIN, "%s%s%s", script, result->name != NULL ? ": " : "",
        result->name != NULL ? result->name : "");
    end_line(stdout);
    g_autofree char *output = describe_output(result);
    say_lines(output, STYLE_FAINT, "");
    g_autofree char *fault = result->error != NULL ? describe_error(script, result) : g_strdup("");
    say_lines(fault, STYLE_PLAIN, "  ");
    fflush(stdout);
}

void say_test_totals(const unsigned counts[TEST_STATUSES])
{
    say(stdout, counts[TEST_FAILED] + counts[TEST_MISTAKEN] == 0 ? STYLE_GOOD : STYLE_ERROR,
        "%u passed, %u failed", counts[TEST_PASSED], counts[TEST_FAILED]);
    if (counts[TEST_MISTAKEN] > 0)
        say(stdout, STYLE_ERROR, ", %u error%s", counts[TEST_MISTAKEN], plural(counts[TEST_MISTAKEN]));
    end_line(stdout);
}

static json_t *json_cycles(const Spread *cycles, bool is_measured)
{
    return is_measured && cycles->count > 0
               ? json_pack("{s:I, s:I, s:I}", "best", (json_int_t)cycles->min, "mean",
                           (json_int_t)spread_mean(cycles), "worst", (json_int_t)cycles->max)
               : json_null();
}

static json_t *json_evidence(const Evidence *evidence)
{
    json_t *branches = json_array();
    for (unsigned i = 0; evidence->lone_branches != NULL && i < evidence->lone_branches->len; i++) {
        const LoneBranch *branch = &g_array_index(evidence->lone_branches, LoneBranch, i);
        json_array_append_new(branches,
                              json_pack("{s:i, s:o, s:s, s:s}", "address", branch->address, "place",
                                        json_text(branch->place), "instruction", branch->instruction, "never",
                                        branch->was_taken ? "passed" : "taken"));
    }
    return json_pack("{s:o, s:I, s:b, s:o, s:o, s:o, s:o, s:o, s:o}", "routine", json_text(evidence->routine),
                     "cases", (json_int_t)evidence->cases, "exhaustive", evidence->is_exhaustive, "cycles",
                     json_cycles(&evidence->cycles, evidence->routine != NULL), "worst_case",
                     json_text(evidence->routine != NULL ? evidence->worst_case : NULL), "against",
                     json_text(evidence->other_routine), "against_cycles",
                     json_cycles(&evidence->other_cycles, evidence->other_routine != NULL),
                     "untaken_branches", branches, "failing_case", json_text(evidence->failing_case));
}

json_t *json_test(const char *script, const TestResult *result)
{
    json_t *proofs = json_array();
    for (unsigned i = 0; result->evidence != NULL && i < result->evidence->len; i++)
        json_array_append_new(proofs, json_evidence(&g_array_index(result->evidence, Evidence, i)));
    g_autofree char *output = describe_output(result);
    g_autofree char *message = result->error != NULL ? describe_error(script, result) : NULL;
    return json_pack("{s:o, s:i, s:o, s:s, s:o, s:o, s:o}", "script", json_text(script), "line",
                     (int)result->line, "name", json_text(result->name), "status",
                     TEST_STATUS_NAMES[test_status(result)], "message", json_text(message), "output",
                     json_text(output), "proofs", proofs);
}
