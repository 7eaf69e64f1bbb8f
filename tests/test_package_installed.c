/* The command as its users get it: from the Debian package, or from `make install`. */
#include <unistd.h>

#include "support/support.h"

#define SCRIPTS PROJECT_FOLDER "/scripts/"

static const char *succeed(const char *command)
{
    const Outcome outcome = run_command(command);
    if (outcome.status != 0)
        FAIL_TEST("%s:\n%s%s", command, outcome.out, outcome.err);
    return outcome.out;
}

static const char *install(const char *variables)
{
    return succeed(format("env %s '" SCRIPTS "install' '" BUILD_FOLDER "'", variables));
}

static void start_a_game(const char *machine, const char *extension)
{
    const char *program = format("out/%s/%s.%s", machine, machine, extension);
    succeed(format("root/usr/bin/flyback new %s %s", machine, machine));
    succeed(format("root/usr/bin/flyback build %s -o out/%s --frames 30", machine, machine));
    assert_contains(succeed(format("root/usr/bin/flyback check %s --frames 100", program)), "no findings");
    assert_contains(succeed(format("root/usr/bin/flyback map %s", program)), "65536");
    assert_contains(succeed(format("root/usr/bin/flyback test %s/test.lua", machine)), " 0 failed");
}

TEST(the_package_names_what_it_needs_and_serves_all_four_machines)
{
    assert_contains(succeed("'" SCRIPTS "package' '" BUILD_FOLDER "' -B made"),
                    "flyback_" FLYBACK_VERSION "_");
    const char *package = files_in("made", ".deb")[0];
    g_auto(GStrv) needs = g_strsplit_set(succeed(format("dpkg-deb --field %s Depends", package)), " ,\n", -1);
    /* Whoever owns these on this system is needed, though nothing links them. */
    g_auto(GStrv) owners = g_strsplit(
        succeed(
            "dpkg-query --search /usr/bin/acme /usr/bin/dasm /usr/bin/pasmo /usr/share/open-roms/C64/kernal "
            "/usr/share/spectrum-roms/opense.rom */libSDL2-2.0.so.0 */libspectrum.so.8"),
        "\n", -1);
    for (char **owner = owners; **owner != '\0'; owner++)
        if (!g_strv_contains((const char *const *)needs, g_strdelimit(*owner, ":", '\0')))
            FAIL_TEST("the package does not depend on %s", *owner);

    succeed(format("dpkg-deb --extract %s root", package));
    assert_string_equal(succeed("find -L root/usr ! -perm -o=r -o -perm /go=w"), "");
    assert_contains(read_text("root/usr/share/doc/flyback/copyright"), "Zero-Clause BSD");
    assert_contains(succeed("man -M root/usr/share/man flyback"), "Flyback " FLYBACK_VERSION);
    assert_true(exists("root/usr/" LIBRARY_FOLDER "/libflyback.so"));
    assert_true(exists("root/usr/share/doc/flyback/include/flyback/flyback.h"));
    assert_contains(succeed("root/usr/bin/flyback test root/usr/share/doc/flyback/examples/duel/test.lua"),
                    " 0 failed");
    assert_contains(succeed("root/usr/bin/flyback check --explain hang"), "Cures");
    start_a_game("atari2600", "bin");
    start_a_game("c64", "prg");
    start_a_game("bbc", "ssd");
    start_a_game("spectrum", "tap");
}

TEST(uninstalling_takes_what_was_installed_and_leaves_the_rest)
{
    write_text("stage/my tools/bin/mine", "");
    assert_contains(install("DESTDIR=stage/ 'PREFIX=/my tools/'"), "stage/my tools/bin");
    assert_contains(succeed("'stage/my tools/bin/flyback' --version"), FLYBACK_VERSION);
    write_text("stage/my tools/share/doc/flyback/examples/duel/mine", "");
    install("DESTDIR=stage 'PREFIX=/my tools'");

    const char *uninstall = "env DESTDIR=stage 'PREFIX=/my tools' '" SCRIPTS "uninstall'";
    succeed(uninstall);
    succeed("rm 'stage/my tools/bin/mine' 'stage/my tools/share/doc/flyback/examples/duel/mine'");
    assert_string_equal(succeed("find stage ! -type d -o -name cavern"), "");
    const Outcome again = run_command(uninstall);
    assert_contains(again.err, "is not installed in");
    assert_int_equal(again.status, 1);
}

TEST(a_prefix_that_cannot_be_written_is_refused_with_what_to_do)
{
    succeed("install -m 755 '" SCRIPTS "install' .");
    succeed("install -d -m 555 locked");
    succeed("chmod 755 .");
    const Outcome outcome =
        run_command(format("%s env PREFIX=locked/new ./install '" BUILD_FOLDER "'",
                           geteuid() == 0 ? "setpriv --reuid=65534 --regid=65534 --clear-groups" : ""));
    assert_contains(outcome.err, "You cannot write to locked. ");
    assert_contains(outcome.err, "PREFIX=~/.local");
    assert_int_equal(outcome.status, 1);
}

/* The first group of each match, in a list that ends with NULL. */
static const char *const *matches_in(const char *text, const char *pattern)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GPtrArray *found = g_ptr_array_new();
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL))
        g_ptr_array_add(found, g_match_info_fetch(match, 1));
    assert_true(found->len > 0);
    g_ptr_array_add(found, NULL);
    return keep(g_ptr_array_free(found, FALSE), (GDestroyNotify)g_strfreev);
}

static const char *fish_offers(const char *line)
{
    return succeed(format("env HOME=tmp fish --no-config -c 'source usr/share/fish/vendor_completions.d/"
                          "flyback.fish; complete -C \"%s\"'",
                          line));
}

/* Types each line into a shell on a terminal, where "flyback" only writes down its words. */
static const char *words_after_typing(const char *shell, const char *preparation, const char *lines)
{
    write_text("typed.txt", format("%s\nflyback() { echo \"$@\" >>heard.txt; }\n", preparation));
    write_text("lines.txt", format("source ./typed.txt\n%sexit\n", lines));
    write_text("heard.txt", "");
    write_text("type.zsh", "zmodload zsh/zpty\nzpty shell $1\n"
                           "while IFS= read -r line; do\n"
                           "  zpty -r shell shown '*ready>*'\n"
                           "  zpty -w shell \"$line\"\n"
                           "done <lines.txt\n"
                           "while zpty -r shell shown; do :; done\n");
    succeed(format("timeout 120 env HOME=tmp TERM=dumb 'PS1=ready>' zsh -f type.zsh 'env PS1=ready\\> %s'",
                   shell));
    return read_text("heard.txt");
}

TEST(the_manual_page_and_the_shells_know_every_command_and_option)
{
    install("PREFIX=usr DESTDIR=./");
    const Outcome page = run_command("env MANWIDTH=400 man --warnings -M usr/share/man flyback");
    assert_string_equal(page.err, "");
    g_autoptr(GString) typed = g_string_new("flyback ne\tbb\tfirm\t\n"
                                            "flyback ru\t--machi\tspe\t--ro\tfir\t\n"
                                            "flyback check --allow timer-\t--model plus\tgam\t\n");
    g_autoptr(GString) meant = g_string_new("new bbc firmware\n"
                                            "run --machine spectrum --roms firmware\n"
                                            "check --allow timer-overrun --model plus2a game.tap\n");
    write_text("game.tap", "");
    write_text("first.txt", "");
    write_text("firmware/48.rom", "");
    assert_string_equal(fish_offers("flyback new b"), "bbc\n");
    assert_string_equal(fish_offers("flyback check --allow timer-"),
                        "timer-overrun\t"
                        "Accept this kind of finding; repeatable\n");

    for (const char *const *name = matches_in(flyback("--help").out, "^  flyback ([a-z]+) "); *name; name++) {
        const char *help = flyback(format("%s --help", *name)).out;
        const char *section = matches_in(page.out, format("^   flyback %s .*((\n(    .*)?)*)", *name))[0];
        const char *offers = fish_offers(format("flyback %s --", *name));
        assert_contains(fish_offers("flyback "), format("%s\t", *name));
        for (const char *const *option = matches_in(help, "^  (?:-\\w, )?(--(?!help)[-\\w]+)"); *option;
             option++) {
            assert_contains(section, *option);
            assert_contains(section, matches_in(help, format("^ .*%s(?:=\\S+)?  +(.*)", *option))[0]);
            assert_contains(offers, *option);
            assert_contains(read_text("usr/share/bash-completion/completions/flyback"), *option);
            assert_contains(read_text("usr/share/zsh/site-functions/_flyback"), *option);
        }
        g_string_append_printf(typed, "flyback %s --hel\t\n", *name);
        g_string_append_printf(meant, "%s --help\n", *name);
    }
    static const char *const SHELLS[][2] = {
        {"bash --norc -i", "XDG_DATA_DIRS=$PWD/usr/share; source /usr/share/bash-completion/bash_completion"},
        {"zsh -f -i", "fpath=($PWD/usr/share/zsh/site-functions $fpath); autoload compinit; compinit -u -D"}};
    for (size_t i = 0; i < G_N_ELEMENTS(SHELLS); i++) {
        g_autoptr(GString) heard = g_string_new(words_after_typing(SHELLS[i][0], SHELLS[i][1], typed->str));
        g_string_replace(heard, "=", " ", 0);
        g_string_replace(heard, "/", "", 0);
        assert_string_equal(heard->str, meant->str);
    }
}

int test_package_installed(void)
{
    const struct CMUnitTest tests[] = {
        CASE(the_package_names_what_it_needs_and_serves_all_four_machines),
        CASE(uninstalling_takes_what_was_installed_and_leaves_the_rest),
        CASE(a_prefix_that_cannot_be_written_is_refused_with_what_to_do),
        CASE(the_manual_page_and_the_shells_know_every_command_and_option),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
