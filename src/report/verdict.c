#include "report/verdict.h"

#include "base/text.h"
#include "report/summary.h"

static const SourceLine *shown_line(const Place *place)
{
    return source_line_to_show(place->source);
}

static const char *severity_of(const Finding *finding)
{
    return finding_is_error(finding->kind) ? "error" : "warning";
}

static char *describe_place(const char *program_path, const Place *place)
{
    const SourceLine *line = shown_line(place);
    if (line != NULL)
        return g_strdup_printf("%s:%u", line->file, line->line);
    g_autofree char *bank =
        place->address.bank > 0 ? g_strdup_printf(" in bank %u", place->address.bank) : g_strdup("");
    g_autofree char *name = place->symbol != NULL ? g_strdup_printf(" (%s)", place->symbol) : g_strdup("");
    return g_strdup_printf("%s: $%04X%s%s", program_path, place->address.offset, bank, name);
}

static void say_source(FILE *stream, const Place *place)
{
    const SourceLine *shown = shown_line(place);
    if (shown == NULL && place->instruction[0] == '\0')
        return;
    if (shown == NULL) {
        say(stream, STYLE_FAINT, " %04X | ", place->address.offset);
        say(stream, STYLE_PLAIN, "%s", place->instruction);
    } else {
        say(stream, STYLE_FAINT, "%5u | ", shown->line);
        say(stream, STYLE_PLAIN, "%s", shown->text);
    }
    end_line(stream);
    for (const SourceLine *line = place->source; shown != NULL && line != NULL; line = line->caller) {
        if (line != shown && line->line > 0) {
            const bool inner = line == place->source;
            say(stream, STYLE_FAINT, "      %s %s:%u: %s", inner ? "in the macro at" : "by way of",
                line->file, line->line, line->text);
            end_line(stream);
        }
    }
}

static void say_finding(FILE *stream, const char *program_path, const Finding *finding,
                        const Exhibit *exhibit)
{
    g_autofree char *first =
        finding->places > 0 ? describe_place(program_path, finding->where) : g_strdup(program_path);
    say(stream, STYLE_BOLD, "%s: ", first);
    say(stream, finding_is_error(finding->kind) ? STYLE_ERROR : STYLE_WARNING, "%s: ", severity_of(finding));
    say(stream, STYLE_BOLD, "%s [%s]", finding->message, finding_id(finding->kind));
    end_line(stream);
    if (finding->places > 0)
        say_source(stream, finding->where);
    say(stream, STYLE_PLAIN, "      ");
    if (finding->places > 1)
        say(stream, STYLE_PLAIN, "%s; ", finding->where[0].role);
    say(stream, STYLE_PLAIN, "frame %" PRIu64 ", line %u, cycle %u", finding->first.frame,
        finding->first.line, finding->first.cycle);
    if (finding->count > 1)
        say(stream, STYLE_PLAIN, "; %" PRIu64 " times", finding->count);
    say(stream, STYLE_PLAIN, ".%s%s", finding->detail != NULL ? " " : "",
        finding->detail != NULL ? finding->detail : "");
    end_line(stream);
    say(stream, STYLE_PLAIN, "      hint: %s", finding->hint);
    end_line(stream);
    if (exhibit != NULL)
        say_exhibit(stream, exhibit);
    for (unsigned i = 1; i < finding->places; i++) {
        g_autofree char *place = describe_place(program_path, &finding->where[i]);
        say(stream, STYLE_PLAIN, "%s: note: %s", place, finding->where[i].role);
        end_line(stream);
        say_source(stream, &finding->where[i]);
    }
    end_line(stream);
}

void say_findings(FILE *stream, const char *program_path, const Verdict *verdict)
{
    for (unsigned i = 0; i < verdict->findings->len; i++)
        say_finding(stream, program_path, verdict->findings->pdata[i], verdict_exhibit(verdict, i));
}

char *describe_run(const Program *program, uint64_t frames, const Spread *lines)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s %s %s, %" PRIu64 " frame%s", program->machine->name, program->model->name,
                    program->format_name, frames, plural(frames));
    if (lines->count > 0)
        g_string_append_printf(text, " of %" PRIu64, lines->min);
    if (lines->max > lines->min)
        g_string_append_printf(text, " to %" PRIu64, lines->max);
    g_string_append(text, lines->count > 0 ? " lines" : "");
    return g_string_free(text, FALSE);
}

static void say_load(const Program *program, const Load *load)
{
    say(stdout, STYLE_PLAIN,
        "%s: note: frame %" PRIu64 " has least to spare. Its cycles went in:", program->path, load->frame);
    end_line(stdout);
    for (const Share *share = load->shares; share < load->shares + load->count; share++) {
        const SourceLine *line = source_line_to_show(share->source);
        say(stdout, STYLE_PLAIN, "%11" PRIu64 "  %s %s", share->cycles, share->role, share->symbol);
        if (share->symbol[0] == '\0')
            say(stdout, STYLE_PLAIN, "$%04X", share->address.offset);
        if (line != NULL)
            say(stdout, STYLE_FAINT, ", %s:%u", line->file, line->line);
        end_line(stdout);
    }
}

void say_verdict(const Program *program, const Verdict *verdict)
{
    const unsigned errors = verdict_count(verdict, true);
    const unsigned warnings = verdict_count(verdict, false);
    g_autofree char *run = describe_run(program, verdict->frames, &verdict->lines);
    say_findings(stdout, program->path, verdict);
    say_shortfalls(program, verdict);
    say(stdout, STYLE_BOLD, "%s: ", program->path);
    if (errors + warnings == 0 && verdict->shortfall != NULL)
        say(stdout, STYLE_ERROR, "not checked");
    else if (errors + warnings == 0)
        say(stdout, STYLE_GOOD, "no findings");
    else
        say(stdout, errors > 0 ? STYLE_ERROR : STYLE_WARNING, "%u error%s, %u warning%s", errors,
            plural(errors), warnings, plural(warnings));
    if (verdict->allowed > 0)
        say(stdout, STYLE_PLAIN, " (%u allowed)", verdict->allowed);
    say(stdout, STYLE_PLAIN, "; %s", run);
    if (verdict->spare.count > 0)
        say(stdout, STYLE_PLAIN, "; spare cycles a frame: least %" PRIu64 ", mean %" PRIu64,
            verdict->spare.min, spread_mean(&verdict->spare));
    end_line(stdout);
    if (verdict->worst.count > 0)
        say_load(program, &verdict->worst);
    say_reach(verdict);
}

json_t *json_program(const Program *program, uint64_t frames, const Spread *lines)
{
    return json_pack("{s:o, s:s, s:s, s:s, s:I, s:{s:I, s:I}}", "path", json_text(program->path), "machine",
                     program->machine->name, "model", program->model->name, "format", program->format_name,
                     "frames", (json_int_t)frames, "lines", "min", (json_int_t)lines->min, "max",
                     (json_int_t)lines->max);
}

json_t *json_spare(const Spread *spare)
{
    return json_pack("{s:I, s:I}", "min", (json_int_t)spare->min, "mean", (json_int_t)spread_mean(spare));
}

static json_t *json_place(const Place *place, const SourceLine *line, const char *role)
{
    return json_pack("{s:i, s:i, s:o, s:o, s:o, s:s, s:s}", "address", place->address.offset, "bank",
                     place->address.bank, "symbol", json_text(place->symbol), "file",
                     json_text(line != NULL ? line->file : NULL), "line",
                     line != NULL ? json_integer(line->line) : json_null(), "instruction", place->instruction,
                     "role", role);
}

/* Where there is room, the first place is also given by the other end of its chain of macros. */
static json_t *json_places(const Finding *finding)
{
    json_t *places = json_array();
    for (unsigned i = 0; i < finding->places; i++)
        json_array_append_new(
            places, json_place(&finding->where[i], shown_line(&finding->where[i]), finding->where[i].role));
    const SourceLine *shown = finding->places > 0 ? shown_line(finding->where) : NULL;
    if (shown != NULL && finding->places < MAX_PLACES) {
        const SourceLine *other = shown->caller != NULL ? shown->caller : finding->where[0].source;
        if (other != shown && other->line > 0)
            json_array_append_new(
                places,
                json_place(finding->where, other, shown->caller != NULL ? "uses the macro" : "in the macro"));
    }
    return places;
}

static json_t *json_damage(const Damage *damage)
{
    return damage->width == 0
               ? json_null()
               : json_pack("{s:I, s:i, s:i, s:i, s:i}", "frame", (json_int_t)damage->frame, "x", damage->x,
                           "y", damage->y, "width", damage->width, "height", damage->height);
}

json_t *json_findings(const Verdict *verdict)
{
    json_t *findings = json_array();
    for (unsigned i = 0; i < verdict->findings->len; i++) {
        const Finding *finding = verdict->findings->pdata[i];
        json_array_append_new(findings,
                              json_pack("{s:s, s:s, s:I, s:i, s:i, s:I, s:o, s:o, s:s, s:o, s:o}", "id",
                                        finding_id(finding->kind), "severity", severity_of(finding), "frame",
                                        (json_int_t)finding->first.frame, "line", finding->first.line,
                                        "cycle", finding->first.cycle, "count", (json_int_t)finding->count,
                                        "message", json_text(finding->message), "detail",
                                        json_text(finding->detail), "hint", finding->hint, "where",
                                        json_places(finding), "damage", json_damage(&finding->damage)));
        if (verdict->exhibits != NULL)
            json_object_update_new(json_array_get(findings, i), json_exhibit(verdict_exhibit(verdict, i)));
    }
    return findings;
}

static json_t *json_load(const Load *load)
{
    if (load->count == 0)
        return json_null();
    json_t *routines = json_array();
    for (const Share *share = load->shares; share < load->shares + load->count; share++) {
        g_autofree char *symbol = share->symbol[0] != '\0' ? g_strdup(share->symbol) : NULL;
        const Place place = {.address = share->address, .symbol = symbol, .source = share->source};
        json_t *routine = json_place(&place, shown_line(&place), share->role);
        json_object_del(routine, "instruction");
        json_object_set_new(routine, "cycles", json_integer((json_int_t)share->cycles));
        json_array_append_new(routines, routine);
    }
    return json_pack("{s:I, s:o}", "frame", (json_int_t)load->frame, "routines", routines);
}

json_t *json_verdict(const Program *program, const Verdict *verdict)
{
    json_t *ids = json_array();
    for (FindingKind kind = 0; kind < FINDING_KINDS; kind++)
        if (verdict->looked_for >> kind & 1)
            json_array_append_new(ids, json_string(finding_id(kind)));
    json_t *report = json_program(program, verdict->frames, &verdict->lines);
    json_object_update_new(report, json_pack("{s:o, s:o, s:i, s:o}", "spare_cycles",
                                             json_spare(&verdict->spare), "findings", json_findings(verdict),
                                             "allowed", verdict->allowed, "looked_for", ids));
    json_object_set_new(report, "worst_frame", json_load(&verdict->worst));
    json_object_update_new(report, json_summary(verdict));
    return report;
}
