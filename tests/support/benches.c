#include "support/benches.h"

#include "support/bbc_discs.h"
#include "support/fuse.h"

static const char *assemble_for_atari2600(G_GNUC_UNUSED const char *model, unsigned fault)
{
    assemble_file("game.asm", format("-DFAULT=%u", fault));
    return "game.bin";
}

static const char *assemble_for_c64(G_GNUC_UNUSED const char *model, unsigned fault)
{
    run_tool(format("acme -f cbm -DFAULT=%u -o game.prg -r game.lst -l game.sym game.asm", fault));
    return "game.prg";
}

static const char *assemble_for_bbc(G_GNUC_UNUSED const char *model, unsigned fault)
{
    assemble_bbc("game.asm", format("-DFAULT=%u -r game.lst -l game.sym", fault));
    return "game.ssd";
}

static const char *assemble_for_spectrum(const char *model, unsigned fault)
{
    const Outcome outcome = run_command(format("pasmo -d --equ FAULT=%u --bin game.asm game.code", fault));
    if (outcome.status != 0)
        FAIL_TEST("%s", outcome.err);
    write_text("game.lst", outcome.out);
    write_snapshot("game.z80", fb_model_find(&SPECTRUM, model), read_data("game.code"));
    return "game.z80";
}

const Bench ATARI2600_BENCH = {"atari2600", NULL, assemble_for_atari2600},
            BBC_BENCH = {"bbc", NULL, assemble_for_bbc}, C64_BENCH = {"c64", "pal", assemble_for_c64},
            SPECTRUM_BENCH = {"spectrum", "48", assemble_for_spectrum};

const char *source_setting(const char *text, const char *name, const char *otherwise)
{
    const char *line = strstr(text, format("; %s: ", name));
    const char *value = line != NULL ? line + strlen(name) + 4 : otherwise;
    return value != NULL ? keep(g_strndup(value, strcspn(value, "\n")), g_free) : NULL;
}

const char *const *bench_files(const Bench *bench, const char *folder, const char *suffix)
{
    return project_files(format("tests/%s/%s", bench->name, folder), suffix);
}

void bench_copy_includes(const Bench *bench)
{
    for (const char *const *folder = (const char *[]){"probes", "faults", NULL}; *folder != NULL; folder++)
        for (const char *const *include = bench_files(bench, *folder, ".inc"); *include != NULL; include++)
            write_text(strrchr(*include, '/') + 1, read_text(*include));
}

unsigned line_marked(const char *text, const char *marker)
{
    const char *found = strstr(text, marker);
    assert_non_null(found);
    unsigned line = 1;
    for (; text < found; text++)
        line += *text == '\n';
    return line;
}
