#include "report/sarif.h"

#include "base/files.h"
#include "check/pages.h"
#include "report/summary.h"

/* These follow the kinds of finding. */
enum { RULE_NOT_CHECKED = FINDING_KINDS, RULE_MIN_SPARE, RULES };

static const struct {
    const char *id, *summary;
} OTHER_RULES[] = {
    {"not-checked", "The program never got past its loader, drew nothing or ended, so it was not checked."},
    {"min-spare", "The worst frame has fewer cycles to spare than --min-spare asks for."}};

static const char *id_of(unsigned rule)
{
    return rule < FINDING_KINDS ? finding_id(rule) : OTHER_RULES[rule - FINDING_KINDS].id;
}

static const char *level_of(unsigned rule)
{
    return rule >= FINDING_KINDS || finding_is_error(rule) ? "error" : "warning";
}

/* In a message, square brackets would make a link, and braces a placeholder. */
static json_t *json_message(const char *text)
{
    g_autoptr(GString) escaped = g_string_new(text);
    static const char *const ESCAPES[][2] = {{"[", "\\["}, {"]", "\\]"}, {"{", "{{"}, {"}", "}}"}};
    for (size_t i = 0; i < G_N_ELEMENTS(ESCAPES); i++)
        g_string_replace(escaped, ESCAPES[i][0], ESCAPES[i][1], 0);
    return json_pack("{s:o}", "text", json_text(escaped->str));
}

static json_t *json_artifact(const char *path)
{
    g_autofree char *relative = file_relative_path(".", path);
    g_autofree char *uri = g_uri_escape_string(relative, "/", FALSE);
    return json_pack("{s:s}", "uri", uri);
}

/* A place without a source line is an address in the program's file. */
static json_t *json_location(const Program *program, const Place *place)
{
    const SourceLine *line = place != NULL ? source_line_to_show(place->source) : NULL;
    json_t *physical =
        json_pack("{s:o}", "artifactLocation", json_artifact(line != NULL ? line->file : program->path));
    json_t *location = json_pack("{s:o}", "physicalLocation", physical);
    if (line != NULL)
        json_object_set_new(
            physical, "region",
            json_pack("{s:i, s:{s:o}}", "startLine", line->line, "snippet", "text", json_text(line->text)));
    if (place == NULL)
        return location;
    json_object_set_new(physical, "address", json_pack("{s:i}", "absoluteAddress", place->address.offset));
    json_object_set_new(location, "message", json_message(place->role));
    if (place->symbol != NULL)
        json_object_set_new(location, "logicalLocations",
                            json_pack("[{s:o}]", "name", json_text(place->symbol)));
    return location;
}

static json_t *json_result(const Program *program, unsigned rule, const char *message, const Place *place)
{
    g_autofree char *text = g_strdup_printf("%s on %s %s: %s", program->path, program->machine->name,
                                            program->model->name, message);
    return json_pack("{s:s, s:i, s:s, s:o, s:[o]}", "ruleId", id_of(rule), "ruleIndex", rule, "level",
                     level_of(rule), "message", json_message(text), "locations",
                     json_location(program, place));
}

static json_t *json_attachments(const Exhibit *exhibit)
{
    json_t *attachments = json_array();
    g_autofree char *replay =
        g_strdup_printf("A recording for --input, with --frames %" PRIu64 ".", exhibit->replay.frames);
    const char *const files[][2] = {{exhibit->replay.path, replay},
                                    {exhibit->picture_path, "The frame, with the place marked."}};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        if (files[i][0] != NULL)
            json_array_append_new(attachments,
                                  json_pack("{s:o, s:o}", "description", json_message(files[i][1]),
                                            "artifactLocation", json_artifact(files[i][0])));
    return attachments;
}

static json_t *json_finding(const Program *program, const Finding *finding, const Exhibit *exhibit)
{
    g_autofree char *message = g_strdup_printf(
        "%s. First in frame %" PRIu64 ", line %u, cycle %u.%s%s Hint: %s.", finding->message,
        finding->first.frame, finding->first.line, finding->first.cycle, finding->detail != NULL ? " " : "",
        finding->detail != NULL ? finding->detail : "", finding->hint);
    json_t *result =
        json_result(program, finding->kind, message, finding->places > 0 ? finding->where : NULL);
    json_t *related = json_array();
    for (unsigned i = 1; i < finding->places; i++) {
        json_t *location = json_location(program, &finding->where[i]);
        json_object_set_new(location, "id", json_integer(i));
        json_array_append_new(related, location);
    }
    json_object_update_new(result,
                           json_pack("{s:o, s:I, s:o}", "relatedLocations", related, "occurrenceCount",
                                     (json_int_t)finding->count, "attachments", json_attachments(exhibit)));
    return result;
}

void sarif_add_results(json_t *results, const Program *program, const Verdict *verdict)
{
    for (unsigned i = 0; i < verdict->findings->len; i++)
        json_array_append_new(
            results, json_finding(program, verdict->findings->pdata[i], verdict_exhibit(verdict, i)));
    if (verdict->shortfall != NULL)
        json_array_append_new(results, json_result(program, RULE_NOT_CHECKED, verdict->shortfall, NULL));
    g_autofree char *margin = describe_missed_margin(verdict);
    if (margin != NULL)
        json_array_append_new(results, json_result(program, RULE_MIN_SPARE, margin, NULL));
}

static json_t *json_rule(unsigned rule)
{
    g_autofree char *page = rule < FINDING_KINDS ? finding_page(rule) : NULL;
    g_autofree char *summary = rule >= FINDING_KINDS ? g_strdup(OTHER_RULES[rule - FINDING_KINDS].summary)
                               : page != NULL        ? page_summary(page)
                                                     : g_strdup(id_of(rule));
    json_t *description = json_pack("{s:s, s:{s:s}, s:{s:s}}", "id", id_of(rule), "shortDescription", "text",
                                    summary, "defaultConfiguration", "level", level_of(rule));
    if (page != NULL)
        json_object_set_new(description, "help", json_pack("{s:s, s:s}", "text", page, "markdown", page));
    return description;
}

bool sarif_write(const char *path, json_t *results, GError **error)
{
    json_t *rules = json_array();
    for (unsigned rule = 0; rule < RULES; rule++)
        json_array_append_new(rules, json_rule(rule));
    json_t *log = json_pack("{s:s, s:s, s:[{s:{s:{s:s, s:s, s:o}}, s:O}]}", "$schema",
                            "https://json.schemastore.org/sarif-2.1.0.json", "version", "2.1.0", "runs",
                            "tool", "driver", "name", "Flyback", "version", FLYBACK_VERSION, "rules", rules,
                            "results", results);
    g_autofree char *dump = json_dumps(log, JSON_INDENT(2));
    g_autofree char *text = g_strconcat(dump, "\n", NULL);
    json_decref(log);
    return file_write(path, text, strlen(text), error);
}
