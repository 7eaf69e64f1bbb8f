/* Whatever `map` calls unreachable or without effect is taken out, and the program must do as it did. */
#include "build/workshop.h"
#include "support/c64_source.h"
#include "support/maps.h"
#include "support/pictures.h"
#include "support/random_routines.h"

enum { MOST_FRAMES = 400 };

static bool is_removable(json_t *finding)
{
    return strcmp(text_at(finding, "id"), "unreachable") == 0 ||
           strcmp(text_at(finding, "id"), "no-effect") == 0;
}

static void fail_with_source(const char *message)
{
    fputs(read_text("game.asm"), stderr);
    FAIL_TEST("%s", message);
}

static unsigned sum_of(const char *program, uint64_t *frames)
{
    Runner *runner = start_with(program, NULL, false);
    const FbAddress sum = runner->machine->locate(runner->state, &runner->medium, SUM_AT, false).address;
    do
        runner_step(runner);
    while (runner_peek(runner, sum, 2) != 1 && runner->number < MOST_FRAMES);
    if (runner_peek(runner, sum, 2) != 1)
        fail_with_source("it never ends");
    *frames = runner->number + 1;
    return runner_peek(runner, sum, 0) | (unsigned)runner_peek(runner, sum, 1) << 8;
}

/* With odd seeds only some of the advice is taken. Gives the bytes of each kind that were removed. */
static void try_removal(FbProcessor processor, uint32_t seed, unsigned removed[2])
{
    const char *program = processor == FB_Z80 ? "game.tap" : "game.prg";
    const char *text = random_routines(processor, seed);
    g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
    uint64_t frames = 0;
    (processor == FB_Z80 ? make_spectrum_game : make_c64_game)(text);
    const unsigned before = sum_of(program, &frames);
    json_t *report = flyback_json(format("map %s --frames %" PRIu64, program, frames), 0);
    const char *withdrawn = advice_in(json_at(report, "withdrawn"), "unreachable no-effect");
    if (*withdrawn != '\0')
        fail_with_source(format("seed %u: the run contradicts %s", seed, withdrawn));
    json_t *findings = json_at(report, "findings");
    const char *original = read_text("game.asm");
    for (size_t i = 0; i < json_array_size(findings); i++) {
        json_t *finding = json_array_get(findings, i);
        const bool is_idle = strcmp(text_at(finding, "id"), "no-effect") == 0;
        if (is_removable(finding) && (seed % 2 == 0 || !is_idle || g_rand_boolean(dice)))
            removed[is_idle] += remove_finding(finding, ".");
    }
    run_tool(processor == FB_Z80 ? "pasmo --tapbas game.asm game.tap" : "acme -f cbm -o game.prg game.asm");
    if (sum_of(program, &frames) != before) {
        write_text("game.asm", original);
        fail_with_source(format("seed %u: the result has changed", seed));
    }
}

static void try_removals(FbProcessor processor)
{
    const uint32_t seeds = test_seeds(40);
    unsigned removed[2] = {0};
    for (uint32_t seed = 0; seed < seeds; seed++)
        try_removal(processor, seed, removed);
    print_message("removed %u unreachable and %u idle bytes\n", removed[0], removed[1]);
    assert_true(removed[0] > 10 * seeds && removed[1] > 4 * seeds);
}

TEST(random_6502_programs_keep_their_results)
{
    try_removals(FB_6502);
}

TEST(random_z80_programs_keep_their_results)
{
    try_removals(FB_Z80);
}

static unsigned strip_example(const char *name)
{
    enum { FRAMES = IS_SANITIZED ? 60 : 600 };
    g_auto(Build) build = {0};
    g_autoptr(GError) error = NULL;
    if (!build_assemble(&build, format(PROJECT_FOLDER "/examples/%s", name), NULL, &error))
        FAIL_TEST("%s", error->message);
    json_t *findings = json_at(flyback_json(format("map '%s'", build.game.program->path), 0), "findings");
    unsigned removed = 0;
    for (size_t i = 0; i < json_array_size(findings); i++)
        removed += is_removable(json_array_get(findings, i))
                       ? remove_finding(json_array_get(findings, i), build.workshop)
                       : 0;

    Kit again = *build.kit;
    Build stripped = build;
    again.trial_source = again.main_source;
    stripped.kit = &again;
    Assembled shorter = {0};
    bool fits = true;
    if (!workshop_make_trial(&stripped, &shorter, &fits, &error))
        FAIL_TEST("%s", error->message);
    g_autoptr(Recording) input = recording_random(shorter.program->machine, FRAMES, 1);
    g_autoptr(Runner) before = program_start(build.game.program, false);
    g_autoptr(Runner) after = program_start(shorter.program, false);
    before->input = after->input = input;
    while (before->number < FRAMES) {
        runner_step(before);
        runner_step(after);
        if (memcmp(before->frame.pixels, after->frame.pixels, runner_picture_size(before)) != 0)
            FAIL_TEST("%s: frame %" PRIu64 " has changed", name, before->number);
    }
    if (g_bytes_equal(read_data(build.game.program->path), read_data(shorter.program->path)))
        FAIL_TEST("%s: %u bytes were removed, and the program is the same", name, removed);
    assembled_clear(&shorter);
    return removed;
}

TEST(the_examples_keep_their_pictures)
{
    static const char *const EXAMPLES[] = {"duel", "afterburner", "cavern", "sidewinder"};
    for (size_t i = 0; i < G_N_ELEMENTS(EXAMPLES); i++)
        assert_true(strip_example(EXAMPLES[i]) > 0);
}

int test_map_removal(void)
{
    const struct CMUnitTest tests[] = {CASE(random_6502_programs_keep_their_results),
                                       CASE(random_z80_programs_keep_their_results),
                                       CASE(the_examples_keep_their_pictures)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
