#include "support/maps.h"

#include "support/c64_source.h"

void write_lines(const char *path, const char *text)
{
    write_text(path, g_strdelimit((char *)format("%s\n", text), "|", '\n'));
}

void make_c64_game(const char *text)
{
    write_lines("game.asm", format(" * = $0801| !byte " SYS_LINE "|%s", text));
    run_tool("acme -f cbm -o game.prg -r game.lst -l game.sym game.asm");
}

void make_spectrum_game(const char *text)
{
    write_lines("game.asm", format(" org $8000|first:|%s| end first", text));
    const Outcome outcome = run_command("pasmo -d --tapbas game.asm game.tap");
    if (outcome.status != 0)
        FAIL_TEST("pasmo: %s", outcome.err);
    write_text("game.lst", outcome.out);
}

void make_atari_game(const char *text)
{
    write_lines("game.asm", format(" processor 6502|%s", text));
    assemble_file("game.asm", "");
}

static char **lines_of(const char *path)
{
    return keep(g_strsplit(read_text(path), "\n", -1), (GDestroyNotify)g_strfreev);
}

const char *advice_in(json_t *findings, const char *ids)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(findings); i++) {
        json_t *finding = json_array_get(findings, i);
        const char *id = text_at(finding, "id");
        if (strstr(ids, id) == NULL)
            continue;
        const bool has_line = json_is_integer(json_at(finding, "where.0.line")) && strcmp(id, "alias") != 0;
        const char *what =
            has_line ? g_strstrip(
                           lines_of(text_at(finding, "where.0.file"))[number_at(finding, "where.0.line") - 1])
                     : text_at(finding, "message");
        g_string_append_printf(text, "%s%s %s %lld", text->len > 0 ? "; " : "", id, what,
                               number_at(finding, "bytes"));
    }
    return format("%s", text->str);
}

const char *advice_of(const char *arguments, const char *ids)
{
    return advice_in(json_at(flyback_json(format("map %s", arguments), 0), "findings"), ids);
}

const char *region_at(json_t *regions, unsigned address)
{
    for (size_t i = 0; i < json_array_size(regions); i++) {
        json_t *region = json_array_get(regions, i);
        const long long start = number_at(region, "start");
        if (address >= start && address < start + number_at(region, "bytes"))
            return format("%s %04llX-%04llX", text_at(region, "kind"), start,
                          start + number_at(region, "bytes") - 1);
    }
    return "none";
}

unsigned remove_finding(json_t *finding, const char *folder)
{
    g_autofree char *name = g_path_get_basename(text_at(finding, "where.0.file"));
    const char *path = format("%s/%s", folder, name);
    const long long last =
        number_at(finding, json_at(finding, "where.1") != NULL ? "where.1.line" : "where.0.line");
    char **lines = lines_of(path);
    for (long long number = number_at(finding, "where.0.line"); number <= last; number++)
        lines[number - 1][strcspn(lines[number - 1], " \t")] = '\0'; /* a label stays */
    g_autofree char *text = g_strjoinv("\n", lines);
    write_text(path, text);
    return (unsigned)number_at(finding, "bytes");
}
