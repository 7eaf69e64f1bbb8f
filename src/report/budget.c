#include "report/budget.h"

#include "base/text.h"
#include "report/verdict.h"

char *describe_budget(const Build *build, bool with_routines)
{
    const KitOutput *output = build->output;
    const Verdict *verdict = build->proof.verdict;
    GString *text = g_string_new(NULL);
    for (unsigned i = 0; i < output->notes->len; i++)
        g_string_append_printf(text, "%s\n", (const char *)output->notes->pdata[i]);
    for (unsigned i = 0; i < output->allowances->len; i++) {
        const Allowance *item = &g_array_index(output->allowances, Allowance, i);
        g_string_append_printf(text, "%-13s %5u of %5u %-7s %s\n", item->name, item->used, item->available,
                               item->unit, item->detail);
    }
    g_string_append_printf(text, "spare cycles a frame: least %" PRIu64 ", mean %" PRIu64 "\n",
                           verdict->spare.min, spread_mean(&verdict->spare));
    g_string_append_printf(text, "%" PRIu64 " frame%s equal to the twin's\n", build->proof.frames_verified,
                           plural(build->proof.frames_verified));
    if (with_routines)
        g_string_append(text, "\nentry point      bytes  worst cycles\n");
    for (unsigned i = 0; i < output->routines->len && with_routines; i++) {
        const Routine *routine = &g_array_index(output->routines, Routine, i);
        if (routine->owner == ROUTINE_ENTRY_POINT)
            g_string_append_printf(text, "%-16s %5u  %12u\n", routine->name, routine->bytes,
                                   routine->worst_cycles);
    }
    return g_string_free(text, FALSE);
}

static void say_indented(char *text)
{
    for (const char *line; (line = text_next_line(&text)) != NULL; end_line(stdout))
        say(stdout, STYLE_PLAIN, "  %s", line);
}

void say_build(const Build *build, char *map)
{
    g_autofree char *run =
        describe_run(build->game.program, build->proof.verdict->frames, &build->proof.verdict->lines);
    g_autofree char *budget = describe_budget(build, false);
    say(stdout, STYLE_GOOD, "%s", build->program_path);
    say(stdout, STYLE_PLAIN, ": %s", run);
    end_line(stdout);
    say_indented(budget);
    if (map != NULL)
        say_indented(map);
    say(stdout, STYLE_PLAIN, "  picture: %s", build->picture_path);
    end_line(stdout);
}

json_t *json_budgets(const KitOutput *output)
{
    json_t *routines = json_array();
    json_t *budgets = json_array();
    for (unsigned i = 0; i < output->routines->len; i++) {
        const Routine *routine = &g_array_index(output->routines, Routine, i);
        if (routine->owner == ROUTINE_ENTRY_POINT)
            json_array_append_new(routines, json_pack("{s:s, s:i, s:i}", "name", routine->name, "bytes",
                                                      routine->bytes, "worst_cycles", routine->worst_cycles));
    }
    for (unsigned i = 0; i < output->allowances->len; i++) {
        const Allowance *item = &g_array_index(output->allowances, Allowance, i);
        json_array_append_new(budgets, json_pack("{s:s, s:s, s:i, s:i, s:o}", "name", item->name, "unit",
                                                 item->unit, "used", item->used, "available", item->available,
                                                 "detail", json_text(item->detail)));
    }
    return json_pack("{s:o, s:o, s:o, s:o}", "notes", json_texts(output->notes), "warnings",
                     json_texts(output->warnings), "budgets", budgets, "routines", routines);
}

json_t *json_build(const Build *build, json_t *map)
{
    const KitOutput *output = build->output;
    const Verdict *verdict = build->proof.verdict;
    json_t *report = json_program(build->game.program, verdict->frames, &verdict->lines);
    json_object_del(report, "path");
    json_object_set_new(report, "map", map);
    json_object_update_new(
        report, json_pack("{s:o, s:o, s:s, s:i, s:o, s:I, s:o}", "program", json_text(build->program_path),
                          "picture", json_text(build->picture_path), "kernel", output->technique, "bytes",
                          output->bytes, "spare_cycles", json_spare(&verdict->spare), "frames_verified",
                          (json_int_t)build->proof.frames_verified, "findings", json_findings(verdict)));
    json_object_update_new(report, json_budgets(output));
    return report;
}

json_t *json_failed_build(const Build *build, const GError *error)
{
    return json_pack("{s:o, s:o}", "error", json_text(error->message), "findings",
                     build->proof.verdict != NULL ? json_findings(build->proof.verdict) : json_array());
}
