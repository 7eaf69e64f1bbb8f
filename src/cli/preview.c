#include "base/files.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/outputs.h"
#include "image/animation.h"
#include "report/terminal.h"
#include "window/preview_show.h"

enum { DEFAULT_FRAMES = 60, MOST_LISTED_SPAWNS = 1000 };

typedef struct {
    char *png, *gif, *world, *sheet, *cell, *wide;
    gboolean raw, smooth, rigid;
} Wishes;

static void wishes_clear(Wishes *wishes)
{
    char *texts[] = {wishes->png, wishes->gif, wishes->world, wishes->sheet, wishes->cell, wishes->wide};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Wishes, wishes_clear)

static bool read_numbers(const Wishes *wishes, ViewOptions *view, uint8_t cell[2], GError **error)
{
    guint64 number = 0;
    if (wishes->wide != NULL &&
        !g_ascii_string_to_unsigned(wishes->wide, 10, 0, MOST_WIDENING, &number, NULL))
        return FAIL(error, FB_UNUSABLE, "--wide needs a number of tiles from 0 to %d, not \"%s\"",
                    MOST_WIDENING, wishes->wide);
    *view = (ViewOptions){(unsigned)number, wishes->smooth, wishes->rigid};
    g_auto(GStrv) parts = wishes->cell != NULL ? g_strsplit(wishes->cell, ",", 0) : NULL;
    for (unsigned i = 0; parts != NULL && i < 2; i++) {
        if (g_strv_length(parts) != 2 ||
            !g_ascii_string_to_unsigned(g_strstrip(parts[i]), 10, 0, UINT8_MAX, &number, NULL))
            return FAIL(error, FB_UNUSABLE,
                        "--explain needs a cell such as 120,64, each from 0 to 255, not \"%s\"",
                        wishes->cell);
        cell[i] = (uint8_t)number;
    }
    return true;
}

/* No output may be another, or an input. */
static bool spare_files(const Scene *scene, const Wishes *wishes, const CommonOptions *options,
                        GError **error)
{
    const char *const outputs[] = {wishes->png, wishes->gif, wishes->world, wishes->sheet};
    if (!expect_outputs(outputs, G_N_ELEMENTS(outputs), options, error))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(outputs); i++)
        if (outputs[i] != NULL && scene_uses_file(scene, outputs[i]))
            return FAIL(error, FB_UNUSABLE, "%s is part of the scene, and would be written over", outputs[i]);
    return true;
}

static bool check_kit(const Preview *preview, const Wishes *wishes, GError **error)
{
    return preview->build.kit->viewer != NULL ||
           (wishes->world == NULL && wishes->sheet == NULL && wishes->cell == NULL && wishes->wide == NULL &&
            !wishes->smooth && !wishes->rigid) ||
           FAIL(error, FB_UNUSABLE,
                "--smooth, --wide, --rigid, --world, --sheet and --explain are for a scene with a world of "
                "tiles, which the %s's kit does not have",
                preview_machine(preview)->title);
}

static bool write_charts(const Build *build, const Wishes *wishes, GError **error)
{
    const Viewer *viewer = build->kit->viewer;
    g_autoptr(Picture) world = wishes->world != NULL ? viewer->draw_world(build->plan, wishes->raw) : NULL;
    g_autoptr(Picture) sheet = wishes->sheet != NULL ? viewer->draw_sheet(build->plan) : NULL;
    return (world == NULL || picture_write_png(world, wishes->world, error)) &&
           (sheet == NULL || picture_write_png(sheet, wishes->sheet, error));
}

static bool run_unseen(Preview *preview, uint64_t frames, const Wishes *wishes, json_t *spawns,
                       GError **error)
{
    g_autoptr(Animation) animation =
        wishes->gif != NULL ? animation_begin(wishes->gif, &preview->model, false, error) : NULL;
    if (wishes->gif != NULL && animation == NULL)
        return false;
    while (preview->frame < frames) {
        if (!preview_step(preview, error) ||
            (animation != NULL && !animation_add(animation, preview->pixels, preview->pixels, error)))
            return false;
        if (preview->status.has_spawned && json_array_size(spawns) < MOST_LISTED_SPAWNS)
            json_array_append_new(spawns, json_integer((json_int_t)preview->frame));
        show_progress(preview->frame, frames);
    }
    g_autoptr(Picture) picture =
        wishes->png != NULL ? picture_of_frame(&preview->model, preview->pixels, wishes->raw) : NULL;
    return (picture == NULL || picture_write_png(picture, wishes->png, error)) &&
           (animation == NULL || animation_finish(animation, error));
}

static void report(const Preview *preview, char *explanation, json_t *spawns, bool json)
{
    const ViewStatus *status = &preview->status;
    if (json) {
        json_t *document =
            json_pack("{s:o, s:s, s:s, s:I, s:o}", "path", json_text(preview->build.scene->path), "machine",
                      preview_machine(preview)->name, "model", preview->build.scene->model->name, "frames",
                      (json_int_t)preview->frame, "explanation", json_text(explanation));
        if (preview->flight != NULL)
            json_object_update_new(document, json_pack("{s:{s:i, s:i, s:i}, s:i, s:i, s:O}", "origin", "x",
                                                       status->x, "y", status->y, "address", status->start,
                                                       "free_slots", status->free_slots, "widening",
                                                       status->widening, "spawns", spawns));
        say_json(document);
        return;
    }
    for (const char *line; explanation != NULL && (line = text_next_line(&explanation)) != NULL;
         end_line(stdout))
        say(stdout, STYLE_PLAIN, "%s", line);
    if (preview->frame > 0) {
        g_autofree char *description = preview_describe(preview);
        say(stdout, STYLE_PLAIN, "%s: %s", preview->build.scene->path, description);
        end_line(stdout);
    }
}

static bool show(Preview *preview, const CommonOptions *options, const Wishes *wishes, GError **error)
{
    ViewOptions view;
    uint8_t cell[2] = {0};
    if (!read_numbers(wishes, &view, cell, error) ||
        !spare_files(preview->build.scene, wishes, options, error) || !check_kit(preview, wishes, error))
        return false;
    const Build *build = &preview->build;
    const bool has_chart = wishes->world != NULL || wishes->sheet != NULL || wishes->cell != NULL;
    const bool is_unseen = wishes->png != NULL || wishes->gif != NULL || (options->json && !has_chart);
    json_auto_t *spawns = json_array();
    if (((is_unseen || !has_chart) && !preview_start(preview, view, options->input, error)) ||
        !write_charts(build, wishes, error))
        return false;
    if (is_unseen ? !run_unseen(preview, options->frames > 0 ? options->frames : DEFAULT_FRAMES, wishes,
                                spawns, error)
                  : !has_chart && !preview_in_window(preview, options->frames, error))
        return false;
    g_autofree char *explanation =
        wishes->cell != NULL ? build->kit->viewer->explain(build->plan, cell[0], cell[1]) : NULL;
    report(preview, explanation, spawns, options->json);
    return true;
}

static int run(GOptionContext *context, char **arguments, GError **error)
{
    g_auto(CommonOptions) options = {0};
    g_auto(Wishes) wishes = {0};
    const GOptionEntry entries[] = {
        {"png", 0, 0, G_OPTION_ARG_FILENAME, &wishes.png, "Save the last frame", "FILE"},
        {"gif", 0, 0, G_OPTION_ARG_FILENAME, &wishes.gif, "Save the run as an animation", "FILE"},
        {"raw", 0, 0, G_OPTION_ARG_NONE, &wishes.raw,
         "With --png or --world: one pixel for each of the scene's", NULL},
        {"smooth", 0, 0, G_OPTION_ARG_NONE, &wishes.smooth, "bbc: scroll by the pixel", NULL},
        {"wide", 0, 0, G_OPTION_ARG_STRING, &wishes.wide, "bbc: show N more tiles, and wake their objects",
         "N"},
        {"rigid", 0, 0, G_OPTION_ARG_NONE, &wishes.rigid, "With --wide: do not give way when slots run short",
         NULL},
        {"world", 0, 0, G_OPTION_ARG_FILENAME, &wishes.world, "bbc: save a picture of the whole world",
         "FILE"},
        {"sheet", 0, 0, G_OPTION_ARG_FILENAME, &wishes.sheet, "bbc: save the sheet, with its sprites marked",
         "FILE"},
        {"explain", 0, 0, G_OPTION_ARG_STRING, &wishes.cell, "bbc: print how one cell is drawn", "X,Y"},
        G_OPTION_ENTRY_NULL};
    g_option_context_set_description(
        context,
        "Fly with the arrows or WASD; Alt+Q quits. With --png, --gif or --json there is no window, and 60 "
        "frames are run\nunless --frames says otherwise.");
    if (!parse_options(context, arguments, entries, false, &options, error) ||
        !expect_operands(&options, 1, "scene", error))
        return FB_UNUSABLE;
    g_autoptr(Preview) preview = preview_open(options.operands[0], options.model, error);
    return preview != NULL && show(preview, &options, &wishes, error) ? EXIT_SUCCESS : FB_UNUSABLE;
}

const Command PREVIEW_COMMAND = {"preview", "SCENE",
                                 "Show a scene as its C twin draws it, in a window or as pictures", run};
