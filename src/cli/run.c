#include "base/files.h"
#include "cli/command.h"
#include "cli/outputs.h"
#include "image/animation.h"
#include "image/blend.h"
#include "report/verdict.h"

enum { DEFAULT_FRAMES = 60 };

typedef struct {
    const char *png, *gif;
    bool raw, blend;
} Outputs;

static bool write_pictures(const Runner *runner, const uint8_t *before, Animation *animation,
                           const Outputs *outputs, GError **error)
{
    if (outputs->png != NULL) {
        g_autoptr(Picture) picture =
            picture_of_blend(runner->model, runner->frame.pixels,
                             outputs->blend ? before : runner->frame.pixels, outputs->raw);
        if (!picture_write_png(picture, outputs->png, error))
            return false;
    }
    return animation == NULL || animation_finish(animation, error);
}

static bool run_program(const Program *program, const Recording *input, const CommonOptions *options,
                        const Outputs *outputs, GError **error)
{
    g_autoptr(Animation) animation =
        outputs->gif != NULL ? animation_begin(outputs->gif, program->model, outputs->blend, error) : NULL;
    if (outputs->gif != NULL && animation == NULL)
        return false;
    g_autoptr(Runner) runner = program_start(program, false);
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_MD5);
    g_autofree uint8_t *before = g_malloc0(runner_picture_size(runner));
    Spread lines = {0};
    runner->input = input;
    runner_step(runner);
    for (bool began_with_sync = runner->frame.synced;
         runner->number < options->frames && runner->frame.stopped == NULL;
         began_with_sync |= runner->frame.synced) {
        if (outputs->blend)
            memcpy(before, runner->frame.pixels, runner_picture_size(runner));
        runner_step(runner);
        if (began_with_sync)
            spread_add(&lines, runner->frame.lines);
        if (options->json)
            g_checksum_update(digest, runner->frame.pixels, (gssize)runner_picture_size(runner));
        if (animation != NULL && !animation_add(animation, runner->frame.pixels, before, error))
            return false;
        show_progress(runner->number, options->frames);
    }
    if (!runner_goes_on(runner, false, error)) {
        show_progress(options->frames, options->frames);
        g_prefix_error(error, "%s: ", program->path);
        return false;
    }
    if (!write_pictures(runner, before, animation, outputs, error))
        return false;
    if (runner->frame.idle != NULL)
        say_warning(program->path, runner->frame.idle);
    if (!runner->frame.synced)
        say_warning(program->path, "the last frame had no vertical sync; \"flyback check\" can say why");
    if (options->json) {
        json_t *report = json_program(program, runner->number, &lines);
        json_object_set_new(report, "digest", json_string(g_checksum_get_string(digest)));
        say_json(report);
    } else {
        g_autofree char *run = describe_run(program, runner->number, &lines);
        say(stdout, STYLE_PLAIN, "%s: %s", program->path, run);
        end_line(stdout);
    }
    return true;
}

static int run(GOptionContext *context, char **arguments, GError **error)
{
    g_auto(CommonOptions) options = {.frames = DEFAULT_FRAMES};
    g_autofree char *png = NULL;
    g_autofree char *gif = NULL;
    gboolean raw = FALSE;
    gboolean blend = FALSE;
    const GOptionEntry entries[] = {
        {"png", 0, 0, G_OPTION_ARG_FILENAME, &png, "Save the last frame", "FILE"},
        {"raw", 0, 0, G_OPTION_ARG_NONE, &raw, "With --png: one pixel for each of the machine's", NULL},
        {"gif", 0, 0, G_OPTION_ARG_FILENAME, &gif, "Save the run as an animation", "FILE"},
        {"blend", 0, 0, G_OPTION_ARG_NONE, &blend,
         "With --png or --gif: average each frame with the one before", NULL},
        G_OPTION_ENTRY_NULL};
    if (!parse_options(context, arguments, entries, true, &options, error) ||
        !expect_operands(&options, 1, "program", error) ||
        !expect_outputs((const char *[]){png, gif}, 2, &options, error))
        return FB_UNUSABLE;
    g_autoptr(Recording) input = NULL;
    g_autoptr(Program) program = open_program(options.operands[0], &options, &input, error);
    const Outputs outputs = {png, gif, raw, blend};
    return program != NULL && run_program(program, input, &options, &outputs, error) ? EXIT_SUCCESS
                                                                                     : FB_UNUSABLE;
}

const Command RUN_COMMAND = {"run", "PROGRAM", "Run a program without a window, and save its picture", run};
