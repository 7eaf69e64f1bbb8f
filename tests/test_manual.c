/* Every command in the README and docs/ is run as it is written, and every link is followed.
 *
 * Commands stand in `sh` blocks, and succeed unless a comment says "exit status N". In a `console` block each
 * follows "$ ", and must print the lines below it, where "..." is anything; an error among them implies its
 * status. tests/manual/ has the shell that runs them, and says how it treats make and windows. */
#include "support/bbc_discs.h"
#include "support/c64_media.h"

static const struct {
    const char *start, *reason;
} NOT_RUN[] = {
    {"beebasm ", "Debian has no BeebAsm"},
    {"sjasmplus ", "Debian has no sjasmplus"},
    {"exomizer ", "Debian has no Exomizer"},
    {"sudo apt install ./build/flyback_",
     "it changes the system; package_installed unpacks the package instead"},
};

static char **split(const char *text, const char *separator)
{
    return keep(g_strsplit(text, separator, -1), (GDestroyNotify)g_strfreev);
}

static bool matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_MULTILINE, 0);
}

static const char *replaced(const char *text, const char *pattern, const char *replacement)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    return keep(g_regex_replace(regex, text, -1, 0, replacement, 0, NULL), g_free);
}

#define BLOCK "^ *```.*\n(?s:.*?)^ *```$"

static const char *prose_of(const char *path)
{
    return replaced(read_text(path), BLOCK, "");
}

static Outcome step(const char *command)
{
    return run_command(format("timeout 300 env 'PROJECT_FOLDER=" PROJECT_FOLDER
                              "' 'FLYBACK_PATH=" FLYBACK_PATH "' 'BUILD_FOLDER=" BUILD_FOLDER
                              "' LIBRARY_FOLDER=" LIBRARY_FOLDER " '" PROJECT_FOLDER "/tests/manual/step' %s",
                              (char *)keep(g_shell_quote(command), g_free)));
}

/* The discs are made here, since no tool at hand writes them. */
static void prepare(const char *path)
{
    GBytes *stay = bytes_of("\x4C\x00\x19", 3);
    write_bbc_disc("game.ssd", DFS_BOOT_NOTHING,
                   (BbcTestFile[]){{"B.MENU", 0x1900, 0x1900, stay},
                                   {"Code", 0x1900, 0x1900, stay},
                                   {"Sprites", 0x2000, 0, stay},
                                   {0}});
    write_disc("game.d64", (DiscFile[]){{"MAIN", 0x82, bytes_of("\x00\x40\x4C\x00\x40", 5)},
                                        {"LEVEL1", 0x82, bytes_of("\x00\x60\x01", 3)},
                                        {0}});
    const Outcome outcome = step(format("source \"$PROJECT_FOLDER/tests/manual/prepare\" '%s'",
                                        (char *)keep(g_path_get_basename(path), g_free)));
    if (outcome.status != 0)
        FAIL_TEST("tests/manual/prepare: %s%s", outcome.out, outcome.err);
}

static int implied_status(const char *command, const char *shown)
{
    return matches("#.*exit status 2", command) || matches("^flyback: error: ", shown)  ? 2
           : matches("#.*exit status 1", command) || matches(": error: |^FAIL ", shown) ? 1
                                                                                        : 0;
}

/* This and the other judges give what is wrong, or NULL. */
static const char *judge_command(const char *command, const char *shown)
{
    for (size_t i = 0; i < G_N_ELEMENTS(NOT_RUN); i++)
        if (g_str_has_prefix(command, NOT_RUN[i].start)) {
            print_message("not run, since %s: %s\n", NOT_RUN[i].reason, command);
            return NULL;
        }
    const Outcome outcome = step(command);
    const char *printed = format("%s%s", outcome.err, outcome.out);
    if (outcome.status != implied_status(command, shown))
        return format("%s\nhas exit status %d:\n%s", command, outcome.status, printed);
    const char *pattern = keep(g_regex_escape_string(shown, -1), g_free);
    pattern = replaced(pattern, "^ *(\\\\\\.){3}\n", "(?s:.*?)");
    pattern = replaced(pattern, "(\\\\\\.){3}", ".*");
    return matches(format("^%s", pattern), printed) ? NULL
                                                    : format("%s\nprints instead:\n%s", command, printed);
}

static const char *judge_block(const char *language, const char *body)
{
    body = replaced(body, "\\\\\n", "");
    const char *wrong = NULL;
    if (strcmp(language, "sh") == 0) {
        for (char **line = split(body, "\n"); wrong == NULL && *line != NULL; line++)
            wrong = *g_strstrip(*line) != '\0' ? judge_command(*line, "") : NULL;
    } else if (strcmp(language, "console") == 0 && g_str_has_prefix(body, "$ ")) {
        for (char **part = split(replaced(body, "^\\$ ", "\f"), "\f") + 1; wrong == NULL && *part != NULL;
             part++) {
            char *end = strchr(*part, '\n');
            *end = '\0';
            wrong = judge_command(*part, end + 1);
        }
    } else if (matches("^(bash|shell|zsh|console)$", language) ||
               matches("^(\\$|(build/)?flyback|make|sudo|dasm|acme|pasmo) ", body)) {
        wrong = format("these commands are in no sh or console block:\n%s", body);
    }
    return wrong;
}

static const char *judge_blocks(const char *path)
{
    char **parts =
        keep(g_regex_split_simple("^ *```(.*)\n((?s:.*?))^ *```$", read_text(path), G_REGEX_MULTILINE, 0),
             (GDestroyNotify)g_strfreev);
    if (matches("^ *```(sh|console)$", read_text(path)))
        prepare(path);
    const char *wrong = NULL;
    for (; wrong == NULL && parts[0] != NULL && parts[1] != NULL; parts += 3)
        wrong = judge_block(parts[1], parts[2]);
    return wrong;
}

/* Within a sentence a command is only named, so it is enough that it and its options exist. */
static const char *judge_mention(const char *code)
{
    char **words = split(replaced(code, "\\s+", " "), " ");
    const char *makefiles = format("%s%s", read_text(PROJECT_FOLDER "/Makefile"),
                                   read_text(PROJECT_FOLDER "/src/starter/files/common/Makefile"));
    if (matches("\\Amake [a-z]", code) && !matches(format("^%s:", words[1]), makefiles))
        return format("no Makefile has the target of `%s`", code);
    if (!matches("\\A(build/)?flyback\\s[a-z]", code))
        return NULL;
    const Outcome help = flyback(format("'%s' --help", words[1]));
    for (char **word = words + 1; *word != NULL; word++)
        if (help.status != 0 ||
            (g_str_has_prefix(*word, "--") && !matches(format(" \\Q%s\\E[ =]", *word), help.out)))
            return format("flyback knows nothing of %s in `%s`", *word, code);
    return NULL;
}

static bool has_heading(const char *path, const char *anchor)
{
    for (char **line = split(prose_of(path), "\n"); *line != NULL; line++) {
        const char *name = replaced(replaced(*line, "^#+ |[^-\\w ]", ""), " ", "-");
        if (**line == '#' && strcmp(keep(g_utf8_strdown(name, -1), g_free), anchor) == 0)
            return true;
    }
    return false;
}

static const char *judge_link(const char *path, const char *link)
{
    if (matches("^https?://", link))
        return NULL;
    char **parts = split(link, "#");
    const char *target =
        *link == '#' ? path : format("%s/%s", (char *)keep(g_path_get_dirname(path), g_free), parts[0]);
    return *link != '\0' && exists(target) && (parts[1] == NULL || has_heading(target, parts[1]))
               ? NULL
               : format("the link to %s leads nowhere", link);
}

static const char *judge_page(const char *path)
{
    g_autoptr(GRegex) regex = g_regex_new("`([^`]+)`|(?:\\]\\(|(?:src|href)=\")([^)\"]*)", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    const char *wrong = NULL;
    const char *prose = replaced(prose_of(path), "``.*?``", "");
    for (g_regex_match(regex, prose, 0, &match); wrong == NULL && g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        const char *code = keep(g_match_info_fetch(match, 1), g_free);
        wrong = *code != '\0' ? judge_mention(code)
                              : judge_link(path, keep(g_match_info_fetch(match, 2), g_free));
    }
    return wrong != NULL ? wrong : judge_blocks(path);
}

static void page_holds(void **state)
{
    const char *wrong = judge_page(format("%s/%s", PROJECT_FOLDER, (const char *)*state));
    if (wrong != NULL)
        FAIL_TEST("%s", wrong);
}

TEST(the_readme_lists_every_page)
{
    for (const char *const *path = project_files("docs", ".md"); *path != NULL; path++)
        assert_contains(read_text(PROJECT_FOLDER "/README.md"),
                        format("(%s)", *path + sizeof PROJECT_FOLDER));
}

TEST(each_kind_of_mistake_in_a_page_is_found)
{
    static const char *const MISTAKES[][2] = {
        {"[a](#a-b) [b](other.md)\n# A, b", "other.md leads nowhere"},
        {"[a](page.md#b)\n# A", "#b leads nowhere"},
        {"<img src=\"a.png\">", "a.png leads nowhere"},
        {"`flyback fly`", "nothing of fly"},
        {"`flyback run --frames 1 --frame`", "nothing of --frame "},
        {"`make believe`", "make believe"},
        {"```\nflyback --version\n```", "in no sh or console block"},
        {"```sh\ncd examples\nls duel\nflyback run game.prg\n```", "game.prg\nhas exit status 2"},
        {"```sh\nflyback --version # exit status 1\n```", "has exit status 0"},
        {"```sh\nmake believe\n```", "has exit status 2"},
        {"```sh\nsudo true\n```", "has exit status 1"},
        {"```console\n$ seq 9 12\n9\n...\n1...\n$ seq 3\n1\n3\n```", "seq 3\nprints instead"}};
    for (size_t i = 0; i < G_N_ELEMENTS(MISTAKES); i++) {
        run_command("rm -rf build tmp/state");
        write_text("page.md", MISTAKES[i][0]);
        assert_contains(judge_page("page.md"), MISTAKES[i][1]);
    }
}

/* The README and all that is under docs/, named from the project's folder. */
static GPtrArray *list_documents(void)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(names, g_strdup("README.md"));
    g_ptr_array_add(names, g_strdup("docs"));
    for (unsigned i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(PROJECT_FOLDER, names->pdata[i], NULL);
        g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
        for (const char *entry; folder != NULL && (entry = g_dir_read_name(folder)) != NULL;)
            g_ptr_array_add(names, g_build_filename(names->pdata[i], entry, NULL));
    }
    return names;
}

int test_manual(void)
{
    const struct CMUnitTest fixed[] = {CASE(the_readme_lists_every_page),
                                       CASE(each_kind_of_mistake_in_a_page_is_found)};
    g_autoptr(GArray) tests = g_array_new(FALSE, FALSE, sizeof fixed[0]);
    g_array_append_vals(tests, fixed, G_N_ELEMENTS(fixed));
    g_autoptr(GPtrArray) names = list_documents();
    for (unsigned i = 0; i < names->len; i++) {
        char *name = names->pdata[i];
        const struct CMUnitTest test = {name, page_holds, enter_scratch_folder, leave_scratch_folder, name};
        if (g_str_has_suffix(name, ".md"))
            g_array_append_val(tests, test);
    }
    return _cmocka_run_group_tests("manual", (void *)tests->data, tests->len, NULL, NULL);
}
