#include "base/files.h"
#include "cli/page.h"
#include "report/budget.h"
#include "report/map.h"
#include "report/verdict.h"

enum { TRIAL_FRAMES = 400 };

/* The files that a build has published beside its program. */
typedef struct {
    char *listings[3];
    char *hints;
} Published;

static void published_clear(Published *published)
{
    g_free(published->listings[0]);
    g_free(published->listings[1]);
    g_free(published->hints);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Published, published_clear)

static MapRequest map_request_of(const Build *build, Published *published)
{
    g_autofree char *stem = file_stem(build->program_path);
    *published = (Published){{g_strconcat(stem, ".lst", NULL), g_strconcat(stem, ".sym", NULL)},
                             g_strconcat(stem, HINTS_EXTENSION, NULL)};
    return (MapRequest){build->game.program->machine, (const char *const *)published->listings,
                        .hints = published->hints, .run.program = build->game.program};
}

/* The page is of the run that proved it. A file of the build's own may by now have the page's name. */
static bool write_page(const Build *build, MapRequest request, const char *path, const CommonOptions *options,
                       GError **error)
{
    g_autoptr(Page) page = page_new("build", 1);
    request.run = (WatchRequest){build->game.program, build->input, .frames = options->frames};
    add_to_page(page, (Dossier){build->program_path, .build = build}, request, NULL);
    return expect_page(path, true, options, error) && save_page(page, path, error);
}

/* It shows as much as there is: the art, the budgets, and the run that went wrong. */
static void write_page_of_failure(const Build *build, const char *path, const CommonOptions *options,
                                  const GError *failure)
{
    const Verdict *verdict = build->proof.verdict;
    g_autoptr(Page) page = page_new(verdict != NULL ? "beam" : "build", 1);
    const Inspector inspector = {build->game.program, .symbols = build->game.symbols};
    page_add(page, &(Dossier){options->operands[0],
                              failure->message,
                              verdict,
                              verdict != NULL ? &inspector : NULL,
                              {build->input, .frames = verdict != NULL ? verdict->frames : 0},
                              .build = build});
    g_autoptr(GError) error = NULL;
    if (!save_page(page, path, &error))
        say_warning("there is no page", error->message);
}

static bool report(const Build *build, const char *html, const CommonOptions *options, GError **error)
{
    g_auto(Published) published = {0};
    const MapRequest request = map_request_of(build, &published);
    g_autoptr(GError) unmapped = NULL;
    g_autoptr(Map) map = map_make(&request, &unmapped);
    g_autofree char *summary = map != NULL ? describe_map_summary(map) : NULL;
    if (map == NULL)
        say_warning("there is no map", unmapped->message);
    if (html != NULL && !write_page(build, request, html, options, error))
        return false;
    if (options->json)
        say_json(json_build(build, map != NULL ? json_map_summary(map) : json_null()));
    else
        say_build(build, summary);
    return true;
}

static int run(GOptionContext *context, char **arguments, GError **error)
{
    g_auto(CommonOptions) options = {.frames = JUDGED_FRAMES};
    g_autofree char *folder = NULL;
    g_autofree char *html = NULL;
    const GOptionEntry entries[] = {{"output", 'o', 0, G_OPTION_ARG_FILENAME, &folder,
                                     "The folder for the kit, the program, its picture and its budget",
                                     "DIR"},
                                    HTML_OPTION(&html),
                                    G_OPTION_ENTRY_NULL};
    if (!parse_options(context, arguments, entries, false, &options, error) ||
        !expect_operands(&options, 1, "scene", error) || !expect_page(html, true, &options, error))
        return FB_UNUSABLE;
    if (folder == NULL || *folder == '\0') {
        g_set_error(error, FB_ERROR, FB_UNUSABLE, "where should the files go? Name a folder with -o DIR");
        return FB_UNUSABLE;
    }
    const BuildRequest request = {options.operands[0], folder,       options.model, options.input,
                                  options.frames,      TRIAL_FRAMES, show_progress};
    g_auto(Build) build = {0};
    const bool made = build_make(&build, &request, error);
    const bool falls_short = !made && g_error_matches(*error, FB_ERROR, FB_FALLS_SHORT);
    for (unsigned i = 0; made && i < build.output->warnings->len; i++)
        say_warning(NULL, build.output->warnings->pdata[i]);
    if (build.proof.verdict != NULL && !options.json)
        say_findings(stderr, build.game.program->path, build.proof.verdict);
    if (falls_short && options.json)
        say_json(json_failed_build(&build, *error));
    if (falls_short && html != NULL)
        write_page_of_failure(&build, html, &options, *error);
    g_autofree char *budget = made ? describe_budget(&build, true) : NULL;
    return made && build_publish(&build, &request, budget, error) && report(&build, html, &options, error)
               ? EXIT_SUCCESS
               : FB_FALLS_SHORT;
}

const Command BUILD_COMMAND = {"build", "SCENE -o DIR",
                               "Turn a scene and its art into a kit and a proven program", run};
