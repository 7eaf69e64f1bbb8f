#include "base/files.h"
#include "cli/command.h"
#include "report/terminal.h"
#include "starter/address.h"
#include "starter/starter.h"
#include "starter/unpack.h"

static bool check_call(char **operands, GError **error)
{
    g_autofree char *machines = machine_choices();
    if (operands == NULL)
        return FAIL(error, FB_UNUSABLE, "which machine? Use %s, and then name a folder", machines);
    if (machine_named(operands[0], error) == NULL)
        return false;
    if (operands[1] == NULL || *operands[1] == '\0')
        return FAIL(error, FB_UNUSABLE, "where should the game go? Name a folder after the machine");
    if (!expect_operands(&(CommonOptions){.operands = operands + 1}, 1, "folder", error))
        return false;
    for (const char *at = operands[1]; *at != '\0'; at++)
        if (g_ascii_iscntrl(*at))
            return FAIL(error, FB_UNUSABLE,
                        "a game is named after its folder, which cannot have a control character");
    return true;
}

/* As a shell needs it after cd. */
static char *typed_folder(const char *folder)
{
    g_autofree char *path = g_strconcat(*folder == '-' ? "./" : "", folder, NULL);
    return g_regex_match_simple("^[A-Za-z0-9_./-]+$", path, G_REGEX_RAW, 0) ? g_strdup(path)
                                                                            : g_shell_quote(path);
}

static void say_step(const char *command, const char *purpose)
{
    say(stdout, STYLE_BOLD, "  %-12s", command);
    say(stdout, STYLE_FAINT, "# %s", purpose);
    end_line(stdout);
}

static void say_game(const FbMachine *machine, const char *folder, const char *url)
{
    say(stdout, STYLE_PLAIN, "%s: a new game for the %s; its README.md says how to play", folder,
        machine->title);
    end_line(stdout);
    if (url != NULL)
        say(stdout, STYLE_PLAIN, "Its workflow installs Flyback from %s", url);
    else
        say(stdout, STYLE_WARNING,
            "Its workflow has no git URL of Flyback that a runner can reach: on GitHub, set the repository "
            "variable FLYBACK_URL");
    end_line(stdout);
    say(stdout, STYLE_PLAIN, "Next:");
    end_line(stdout);
    if (!file_is_same(folder, ".")) {
        g_autofree char *typed = typed_folder(folder);
        say(stdout, STYLE_BOLD, "  cd %s", typed);
        end_line(stdout);
    }
    say_step("make test", "run its tests");
    say_step("make play", "build it, and play it in a window");
}

static json_t *json_game(const FbMachine *machine, const char *folder, const char *url, GTree *files)
{
    json_t *names = json_array();
    for (GTreeNode *file = g_tree_node_first(files); file != NULL; file = g_tree_node_next(file))
        json_array_append_new(names, json_text(g_tree_node_key(file)));
    return json_pack("{s:s, s:o, s:o, s:o}", "machine", machine->name, "folder", json_text(folder), "files",
                     names, "flyback_url", json_text(url));
}

static int run(GOptionContext *context, char **arguments, GError **error)
{
    g_auto(GStrv) operands = NULL;
    g_autofree char *given_url = NULL;
    gboolean json = FALSE;
    const GOptionEntry entries[] = {
        {"flyback-url", 0, 0, G_OPTION_ARG_FILENAME, &given_url,
         "Where the game's CI clones Flyback from (default: where this one was cloned from)", "URL"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Print one JSON document instead of text", NULL},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &operands, NULL, NULL},
        G_OPTION_ENTRY_NULL};
    g_option_context_add_main_entries(context, entries, NULL);
    g_autofree char *machines = machine_choices();
    g_autofree char *description =
        g_strdup_printf("MACHINE is %s. DIR is made if need be, and no file in it is replaced.\n", machines);
    g_option_context_set_description(context, description);
    g_auto(GStrv) words = g_strdupv(arguments);
    if (!g_option_context_parse_strv(context, &words, error) || !check_call(operands, error))
        return FB_UNUSABLE;
    const FbMachine *machine = machine_named(operands[0], NULL);
    const char *folder = operands[1];
    g_autofree char *url = address_for_runner(given_url != NULL ? given_url : address_of_origin());
    g_autoptr(GTree) files = starter_files(machine, url);
    if (!unpack(files, folder, error))
        return FB_UNUSABLE;
    if (json)
        say_json(json_game(machine, folder, url, files));
    else
        say_game(machine, folder, url);
    return EXIT_SUCCESS;
}

const Command NEW_COMMAND = {"new", "MACHINE DIR",
                             "Start a game: a scene, art, code, tests, a Makefile and CI", run};
