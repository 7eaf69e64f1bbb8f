#include "base/files.h"
#include "cli/command.h"
#include "report/budget.h"
#include "report/map.h"
#include "report/verdict.h"

enum { DEFAULT_FRAMES = 600, TRIAL_FRAMES = 400 };

/* Of the files that it has published. */
static Map *map_of(const Build *build, GError **error)
{
    g_autofree char *stem = file_stem(build->program_path);
    g_autofree char *listing = g_strconcat(stem, ".lst", NULL);
    g_autofree char *values = g_strconcat(stem, ".sym", NULL);
    g_autofree char *hints = g_strconcat(stem, HINTS_EXTENSION, NULL);
    const char *const listings[] = {listing, values, NULL};
    return map_make(&(MapRequest){build->game.program->machine, listings, .hints = hints,
                                  .run.program = build->game.program},
                    error);
}

static int run(GOptionContext *context, char **arguments, GError **error)
{
    g_auto(CommonOptions) options = {.frames = DEFAULT_FRAMES};
    g_autofree char *folder = NULL;
    const GOptionEntry entries[] = {{"output", 'o', 0, G_OPTION_ARG_FILENAME, &folder,
                                     "The folder for the kit, the program, its picture and its budget",
                                     "DIR"},
                                    G_OPTION_ENTRY_NULL};
    if (!parse_options(context, arguments, entries, false, &options, error) ||
        !expect_operands(&options, 1, "scene", error))
        return FB_UNUSABLE;
    if (folder == NULL || *folder == '\0') {
        g_set_error(error, FB_ERROR, FB_UNUSABLE, "where should the files go? Name a folder with -o DIR");
        return FB_UNUSABLE;
    }
    const BuildRequest request = {options.operands[0], folder,       options.model, options.input,
                                  options.frames,      TRIAL_FRAMES, show_progress};
    g_auto(Build) build = {0};
    const bool made = build_make(&build, &request, error);
    for (unsigned i = 0; made && i < build.output->warnings->len; i++)
        say_warning(NULL, build.output->warnings->pdata[i]);
    if (build.proof.verdict != NULL && !options.json)
        say_findings(stderr, build.game.program->path, build.proof.verdict);
    if (!made && options.json && g_error_matches(*error, FB_ERROR, FB_FALLS_SHORT))
        say_json(json_failed_build(&build, *error));
    g_autofree char *budget = made ? describe_budget(&build, true) : NULL;
    if (!made || !build_publish(&build, &request, budget, error))
        return FB_FALLS_SHORT;
    g_autoptr(GError) unmapped = NULL;
    g_autoptr(Map) map = map_of(&build, &unmapped);
    g_autofree char *summary = map != NULL ? describe_map_summary(map) : NULL;
    if (map == NULL)
        say_warning("there is no map", unmapped->message);
    if (options.json)
        say_json(json_build(&build, map != NULL ? json_map_summary(map) : json_null()));
    else
        say_build(&build, summary);
    return EXIT_SUCCESS;
}

const Command BUILD_COMMAND = {"build", "SCENE -o DIR",
                               "Turn a scene and its art into a kit and a proven program", run};
