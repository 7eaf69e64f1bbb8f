/* flyback new: the games that it starts, the folders that it accepts, and the address in their workflow. */
#include <glib/gstdio.h>

#include "starter/address.h"
#include "starter/starter.h"
#include "support/support.h"

#define WORKFLOW ".github/workflows/game.yml"
#define ODD_NAME "-Zoë's \"game\" $HOME #1 `x` 100%"

static const char *quoted(const char *text)
{
    return keep(g_shell_quote(text), g_free);
}

/* With `flyback` on the PATH, and no trace of a make that runs these tests. */
static Outcome shell(const char *script)
{
    g_autofree char *folder = g_path_get_dirname(FLYBACK_PATH);
    const char *path = format("PATH=%s:%s", folder, g_getenv("PATH"));
    return run_command(format("env -u MAKEFLAGS -u MAKELEVEL %s sh -ec %s", quoted(path), quoted(script)));
}

static const char *output_of(const char *script)
{
    const Outcome outcome = shell(script);
    if (outcome.status != 0)
        FAIL_TEST("%s:\n%s%s", script, outcome.out, outcome.err);
    return outcome.out;
}

static const char *listing_of(const char *folder)
{
    return output_of(format("find %s | LC_ALL=C sort", quoted(folder)));
}

/* An instruction of the game's, and a word from the name of a test that must miss it. */
typedef struct {
    const char *instruction, *test;
} Breakage;

typedef struct {
    const char *machine, *extension;
    Breakage breakages[3];
} Starter;

static void break_game(const Breakage *breakage)
{
    const char *whole = read_text("game/game.asm");
    g_autoptr(GString) broken = g_string_new(whole);
    assert_true(g_string_replace(broken, breakage->instruction, "nop", 0) > 0);
    write_text("game/game.asm", broken->str);
    assert_true(number_at(flyback_json(format("test game/test.lua --only %s", breakage->test), 1), "failed") >
                0);
    write_text("game/game.asm", whole);
}

static void try_starter(const Starter *starter)
{
    json_t *made = flyback_json(format("new %s game", starter->machine), 0);
    for (size_t i = 0; i < json_array_size(json_at(made, "files")); i++)
        assert_true(exists(format("game/%s", text_at(made, format("files.%zu", i)))));
    assert_contains(read_text("game/" WORKFLOW), format("build/*%s\n", starter->extension));
    assert_contains(read_text("game/README.md"), format("`%s`", starter->extension));
    if (IS_SANITIZED) { /* the kits' own groups do the rest */
        assert_contains(output_of("flyback test game/test.lua --only scores"), "1 passed, 0 failed");
        return;
    }
    const Outcome outcome = shell("make -C game check test CHECK_FLAGS='--sarif build/check.sarif'");
    assert_int_equal(outcome.status, 0);
    assert_null(strstr(outcome.err, "warning"));
    assert_contains(outcome.out, "passed, 0 failed");
    assert_true(exists("game/build/check.sarif"));

    const char *program = format("game/build/game%s", starter->extension);
    output_of(format("for n in 60 70; do flyback run %s --frames $n --png $n.png; done", program));
    assert_false(g_bytes_equal(read_data("60.png"), read_data("70.png")));
    for (size_t i = 0; i < G_N_ELEMENTS(starter->breakages); i++)
        break_game(&starter->breakages[i]);
}

TEST(the_2600s_game_passes_until_it_is_broken)
{
    try_starter(&(Starter){"atari2600",
                           ".bin",
                           {{"dec fb_x,x", "stick"}, {"jsr fb_add_score", "scores"}, {"dec lives", "life"}}});
}

TEST(the_c64s_game_passes_until_it_is_broken)
{
    try_starter(&(Starter){
        "c64", ".prg", {{"stx fall", "sinks"}, {"jsr fb_add_score", "scores"}, {"dec lives", "life"}}});
}

TEST(the_bbc_micros_game_passes_until_it_is_broken)
{
    try_starter(&(Starter){
        "bbc", ".ssd", {{"jsr fb_move", "stops"}, {"jsr fb_add_score", "scores"}, {"dec lives", "life"}}});
}

TEST(the_spectrums_game_passes_until_it_is_broken)
{
    try_starter(&(Starter){
        "spectrum", ".tap", {{"ld (hl),-LEAP", "leap"}, {"ld de,$10", "scores"}, {"jr nz,bump", "life"}}});
}

TEST(every_machine_has_a_whole_game_without_blanks)
{
    const char *const names[] = {"scene.lua", "game.asm",   "test.lua", "Makefile",
                                 "README.md", ".gitignore", WORKFLOW};
    for (const FbMachine *const *machine = fb_machines(); *machine != NULL; machine++) {
        g_autoptr(GTree) files = starter_files(*machine, NULL);
        for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
            GBytes *bytes = g_tree_lookup(files, names[i]);
            assert_non_null(bytes);
            g_autofree char *text = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
            assert_false(g_regex_match_simple("@[A-Z_]+@", text, 0, 0));
            assert_true(strcmp(names[i], "README.md") != 0 || strstr(text, (*machine)->title) != NULL);
        }
    }
}

TEST(an_odd_name_stays_text_and_the_folder_can_be_renamed)
{
    const Outcome outcome = flyback(format("new ATARI2600 -- %s", quoted(ODD_NAME)));
    assert_int_equal(outcome.status, 0);
    const char *step = strstr(outcome.out, "  cd ");
    assert_non_null(step);
    output_of(format("%.*s; make map", (int)strcspn(step, "\n"), step));
    assert_true(exists(ODD_NAME "/build/" ODD_NAME ".bin"));
    if (IS_SANITIZED)
        return;
    assert_int_equal(g_rename(ODD_NAME, ".other *"), 0);
    assert_contains(output_of("make -C '.other *' check"), "build/.other *.bin: no findings");
    output_of("make -C '.other *' clean; flyback new atari2600 fresh; diff -r fresh '.other *'");
}

TEST(it_joins_a_folder_that_has_other_things)
{
    output_of("mkdir -p game/.git game/.github/workflows; echo mine > game/.github/workflows/other.yml");
    const char *said = output_of("cd game; flyback new bbc .");
    assert_contains(said, "make play");
    assert_null(strstr(said, "  cd "));
    assert_true(exists("game/.gitignore"));
    assert_string_equal(read_text("game/.github/workflows/other.yml"), "mine\n");
    assert_string_equal(text_at(flyback_json("new Spectrum a/b/c/", 0), "machine"), "spectrum");
    assert_true(exists("a/b/c/scene.lua"));
}

TEST(it_replaces_nothing)
{
    output_of("mkdir game; echo mine > game/README.md; ln -s nowhere game/test.lua; echo mine > file");
    const char *before = listing_of(".");
    assert_refused("new c64 game", 2, "game: a new game would replace README.md, test.lua;");
    assert_refused("new c64 absent/../game", 2, "would replace README.md");
    assert_refused("new c64 file", 2, "file: not a folder");
    assert_refused("new c64 file/game", 2, "file: not a folder");
    assert_string_equal(listing_of("."), before);
    assert_string_equal(read_text("game/README.md"), "mine\n");
}

TEST(a_failure_half_way_leaves_nothing)
{
    output_of("mkdir game; echo mine > game/.github");
    const char *before = listing_of(".");
    assert_refused("new c64 game", 2, "game/.github: not a folder");
    /* The first files are within this limit on size, and game.asm is not. */
    const Outcome outcome = shell("trap '' XFSZ; ulimit -f 8; flyback new c64 deep/game");
    assert_int_equal(outcome.status, 2);
    assert_contains(outcome.err, "cannot write \"deep/game/game.asm\"");
    assert_string_equal(listing_of("."), before);
}

TEST(a_wrong_call_is_refused)
{
    assert_refused("new", 2, "which machine? Use atari2600, c64, bbc or spectrum");
    assert_refused("new amiga game", 2, "unknown machine \"amiga\"; use atari2600, c64, bbc or spectrum");
    assert_refused("new common game", 2, "unknown machine");
    assert_refused("new c64", 2, "Name a folder");
    assert_refused("new c64 ''", 2, "Name a folder");
    assert_refused("new c64 my game", 2, "\"game\" is one too many");
    assert_refused("new c64 'a\nb'", 2, "control character");
    assert_string_equal(listing_of("."), ".\n./tmp\n");
    assert_contains(flyback("new --help").out, "MACHINE is atari2600, c64, bbc or spectrum");
}

TEST(only_an_address_that_a_runner_can_reach_is_kept)
{
    const char *const kept[][2] = {
        {"https://example.org/a/flyback.git", "https://example.org/a/flyback.git"},
        {"HTTP://me:p@ss@example.org:8080/~a/f?token=1#b", "http://example.org:8080/~a/f"},
        {"git://[2001:db8::1]/f", "git://[2001:db8::1]/f"},
        {"https://example.org/a%20b/é'${{ x }}",
         "https://example.org/a%20b/%C3%A9%27%24%7B%7B%20x%20%7D%7D"}};
    for (size_t i = 0; i < G_N_ELEMENTS(kept); i++)
        assert_string_equal(keep(address_for_runner(kept[i][0]), g_free), kept[i][1]);
    const char *const dropped[] = {"",
                                   "/src/flyback",
                                   "../flyback",
                                   "file:///src/flyback",
                                   "C:\\flyback",
                                   "git@example.org:a/f.git",
                                   "ssh://git@example.org/f",
                                   "http://localhost:3000/f",
                                   "git://127.0.0.1/f",
                                   "git://[::1]/f",
                                   "https://me:12/34@example.org/f"};
    for (size_t i = 0; i < G_N_ELEMENTS(dropped); i++)
        assert_null(address_for_runner(dropped[i]));
}

static const char *random_text(GRand *random)
{
    static const char LETTERS[] = "aZ19:/@?#%'\"${}\\ \n\xFF";
    char *text = keep(g_malloc0(8), g_free);
    for (int i = g_rand_int_range(random, 0, 8); i-- > 0;)
        text[i] = LETTERS[g_rand_int_range(random, 0, sizeof LETTERS - 1)];
    return text;
}

TEST(no_address_keeps_a_password_or_can_leave_its_quotes)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    unsigned kept = 0;
    for (unsigned i = 0; i < 1000; i++) {
        const char *before = random_text(random);
        const char *after = random_text(random);
        g_autofree char *url = address_for_runner(
            format("https://me:%sSECRET%s@example.org/f%s", before, after, random_text(random)));
        if (url == NULL)
            continue;
        kept++;
        assert_true(g_regex_match_simple("^https://example\\.org/f[A-Za-z0-9%:/]*\\z", url, 0, 0));
    }
    assert_in_range(kept, 100, 900);
}

TEST(the_workflow_has_the_address_or_asks_for_one)
{
    json_t *made = flyback_json("new c64 far --flyback-url https://me:SECRET@example.org/f.git", 0);
    assert_string_equal(text_at(made, "flyback_url"), "https://example.org/f.git");
    assert_contains(read_text("far/" WORKFLOW), "vars.FLYBACK_URL || 'https://example.org/f.git' }}");
    assert_int_equal(shell("grep -r SECRET far").status, 1);

    assert_contains(output_of("flyback new c64 near --flyback-url ../flyback"),
                    "set the repository variable FLYBACK_URL");
    assert_contains(read_text("near/" WORKFLOW), "vars.FLYBACK_URL || '' }}");
    const Outcome step = shell("sed -n '/^ *if \\[/,/^ *fi$/p' near/" WORKFLOW " | FLYBACK_URL= sh");
    assert_int_equal(step.status, 1);
    assert_contains(step.out, "::error::Set the repository variable FLYBACK_URL");
}

int test_new(void)
{
    const struct CMUnitTest tests[] = {
        CASE(the_2600s_game_passes_until_it_is_broken),
        CASE(the_c64s_game_passes_until_it_is_broken),
        CASE(the_bbc_micros_game_passes_until_it_is_broken),
        CASE(the_spectrums_game_passes_until_it_is_broken),
        CASE(every_machine_has_a_whole_game_without_blanks),
        CASE(an_odd_name_stays_text_and_the_folder_can_be_renamed),
        CASE(it_joins_a_folder_that_has_other_things),
        CASE(it_replaces_nothing),
        CASE(a_failure_half_way_leaves_nothing),
        CASE(a_wrong_call_is_refused),
        CASE(only_an_address_that_a_runner_can_reach_is_kept),
        CASE(no_address_keeps_a_password_or_can_leave_its_quotes),
        CASE(the_workflow_has_the_address_or_asks_for_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
