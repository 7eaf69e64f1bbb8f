#include "report/map.h"
#include "base/files.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/outputs.h"
#include "cli/page.h"
#include "map/pictures.h"

typedef struct {
    char **listings;
    char *source, *hints, *png, *heat, *image, *html, *against, *min_free;
} MapOptions;

static void map_options_clear(MapOptions *own)
{
    char *const texts[] = {own->source, own->hints, own->png,     own->heat,
                           own->image,  own->html,  own->against, own->min_free};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_strfreev(own->listings);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MapOptions, map_options_clear)

static bool spares_all_inputs(const MapOptions *own, const CommonOptions *options, GError **error)
{
    const char *const outputs[] = {own->png, own->heat, own->image, own->html};
    const char *const inputs[] = {own->source, own->hints, own->against};
    bool spares = expect_outputs(outputs, G_N_ELEMENTS(outputs) - 1, options, error) &&
                  expect_page(own->html, false, options, error);
    for (size_t i = 0; i < G_N_ELEMENTS(outputs); i++) {
        spares = spares && (outputs[i] == own->html || spares_inputs(outputs[i], own->html, options, error));
        for (size_t input = 0; input < G_N_ELEMENTS(inputs); input++)
            spares = spares && spares_inputs(outputs[i], inputs[input], options, error);
        for (char **listing = own->listings; listing != NULL && *listing != NULL; listing++)
            spares = spares && spares_inputs(outputs[i], *listing, options, error);
    }
    return spares;
}

/* Takes the picture over. */
static bool write_picture(Picture *picture, const char *path, GError **error)
{
    g_autoptr(Picture) owned = picture;
    return picture_write_png(owned, path, error);
}

/* The files end to end; or if they are loaded by hand, those. */
static bool write_image(const char *path, const CommonOptions *options, json_t *report, GError **error)
{
    g_autoptr(GBytes) all =
        files_end_to_end((const char *const *)(options->loads != NULL ? options->loads : options->operands),
                         options->loads != NULL, error);
    if (all == NULL)
        return false;
    Picture *picture = bytes_image(g_bytes_get_data(all, NULL), g_bytes_get_size(all));
    json_object_set_new(report, "image",
                        json_pack("{s:o, s:i, s:i}", "path", json_text(path), "bytes",
                                  (int)g_bytes_get_size(all), "side", picture->width));
    return write_picture(picture, path, error);
}

static void say_report(json_t *report, const MapOptions *own, const CommonOptions *options)
{
    json_t *image = json_object_get(report, "image");
    if (options->json) {
        say_json(json_incref(report));
        return;
    }
    if (own->against != NULL)
        say_growth(json_object_get(report, "growth"), own->against);
    if (image != NULL) {
        say(stdout, STYLE_PLAIN, "%s: %d bytes, %d pixels square", own->image,
            (int)json_integer_value(json_object_get(image, "bytes")),
            (int)json_integer_value(json_object_get(image, "side")));
        end_line(stdout);
    }
}

static const FbMachine *machine_of(const Program *program, const CommonOptions *options, GError **error)
{
    if (program != NULL || options->machine != NULL)
        return program != NULL ? program->machine : machine_named(options->machine, error);
    g_autofree char *choices = machine_choices();
    g_set_error(error, FB_ERROR, FB_UNUSABLE,
                "a listing does not say which machine it is for: name the program, or give --machine %s",
                choices);
    return NULL;
}

static bool write_page(const Map *map, const MapRequest *request, const MapOptions *own,
                       const CommonOptions *options, GError **error)
{
    g_autoptr(Page) page = page_new("memory", 1);
    const Program *program = request->run.program;
    add_to_page(page, (Dossier){program != NULL ? program->path : own->listings[0], .map = map}, *request,
                options->loads);
    return save_page(page, own->html, error);
}

static int map_program(const MapOptions *own, const CommonOptions *options, guint64 least_free,
                       GError **error)
{
    g_autoptr(Recording) input = NULL;
    g_autoptr(Program) program =
        options->operands != NULL ? open_program(options->operands[0], options, &input, error) : NULL;
    json_auto_t *old = *error == NULL && own->against != NULL ? map_json_read(own->against, error) : NULL;
    g_autofree char *beside =
        own->hints == NULL && program != NULL ? file_beside(program->path, HINTS_EXTENSION) : NULL;
    const MapRequest request = {*error == NULL ? machine_of(program, options, error) : NULL,
                                (const char *const *)own->listings,
                                own->source,
                                own->hints != NULL ? own->hints : beside,
                                {program, input, options->frames, show_progress}};
    g_autoptr(Map) map = request.machine != NULL ? map_make(&request, error) : NULL;
    if (map == NULL)
        return FB_UNUSABLE;
    if (old != NULL &&
        g_strcmp0(json_string_value(json_object_get(old, "machine")), map->contents->machine->name) != 0) {
        g_set_error(error, FB_ERROR, FB_UNUSABLE, "%s is not a map of the %s", own->against,
                    map->contents->machine->title);
        return FB_UNUSABLE;
    }
    json_auto_t *report = options->json || old != NULL ? json_map(map, program) : json_object();
    if ((own->image != NULL && !write_image(own->image, options, report, error)) ||
        (own->png != NULL && !write_picture(map_diagram(map), own->png, error)) ||
        (own->heat != NULL && !write_picture(map_heat(map), own->heat, error)) ||
        (own->html != NULL && !write_page(map, &request, own, options, error)))
        return FB_UNUSABLE;
    if (old != NULL)
        json_object_set_new(report, "growth", json_growth(old, report));
    for (unsigned i = 0; i < map->warnings->len; i++)
        say_warning(NULL, map->warnings->pdata[i]);
    if (!options->json)
        say_map(map);
    say_report(report, own, options);
    if (map->free >= least_free)
        return EXIT_SUCCESS;
    fflush(stdout);
    g_set_error(error, FB_ERROR, FB_FALLS_SHORT,
                "%u byte%s to be had, which is %" G_GUINT64_FORMAT " short of --min-free", map->free,
                map->free == 1 ? " is" : "s are", least_free - map->free);
    return FB_FALLS_SHORT;
}

static bool check_call(const MapOptions *own, const CommonOptions *options, guint64 *least_free,
                       GError **error)
{
    if (own->min_free != NULL &&
        !g_ascii_string_to_unsigned(own->min_free, 10, 0, UINT32_MAX, least_free, NULL))
        return FAIL(error, FB_UNUSABLE, "--min-free needs a whole number of bytes, not \"%s\"",
                    own->min_free);
    if (options->operands == NULL && (options->frames > 0 || own->image != NULL))
        return FAIL(error, FB_UNUSABLE, "%s needs the program, and not only its listing",
                    own->image != NULL ? "--image" : "a run");
    return (options->operands != NULL || own->listings != NULL ||
            expect_operands(options, 1, "program or listing (--symbols)", error)) &&
           spares_all_inputs(own, options, error);
}

static int run(GOptionContext *context, char **arguments, GError **error)
{
    g_auto(CommonOptions)
        options = {.frames_help = "Also run the program for N frames, and check the map against that"};
    g_auto(MapOptions) own = {0};
    const GOptionEntry entries[] = {
        {"symbols", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &own.listings,
         "A listing or debug file; repeatable (default: those beside the program)", "FILE"},
        {"source", 0, 0, G_OPTION_ARG_FILENAME, &own.source,
         "The top source file, for a listing without lines", "FILE"},
        {"hints", 0, 0, G_OPTION_ARG_FILENAME, &own.hints,
         "Entry points and regions (default: PROGRAM's " HINTS_EXTENSION ")", "FILE"},
        {"png", 0, 0, G_OPTION_ARG_FILENAME, &own.png, "Save the map as a picture", "FILE"},
        {"heat", 0, 0, G_OPTION_ARG_FILENAME, &own.heat, "Save a run's heat map", "FILE"},
        {"image", 0, 0, G_OPTION_ARG_FILENAME, &own.image,
         "Save the program, or several files, as a grey square", "FILE"},
        HTML_OPTION(&own.html),
        {"against", 0, 0, G_OPTION_ARG_FILENAME, &own.against, "Show what has grown since an earlier --json",
         "FILE"},
        {"min-free", 0, 0, G_OPTION_ARG_STRING, &own.min_free, "Fail if fewer than N bytes are to be had",
         "N"},
        G_OPTION_ENTRY_NULL};
    guint64 least_free = 0;
    if (!parse_options(context, arguments, entries, true, &options, error))
        return FB_UNUSABLE;
    options.frames =
        options.frames == 0 && (options.input != NULL || own.heat != NULL) ? JUDGED_FRAMES : options.frames;
    if (!check_call(&own, &options, &least_free, error))
        return FB_UNUSABLE;
    const bool wants_map = own.image == NULL || own.listings != NULL || own.source != NULL ||
                           own.hints != NULL || own.png != NULL || own.html != NULL || own.against != NULL ||
                           own.min_free != NULL || options.frames > 0;
    if (wants_map)
        return options.operands == NULL || expect_operands(&options, 1, "program", error)
                   ? map_program(&own, &options, least_free, error)
                   : FB_UNUSABLE;
    json_auto_t *report = json_object();
    if (!write_image(own.image, &options, report, error))
        return FB_UNUSABLE;
    say_report(report, &own, &options);
    return EXIT_SUCCESS;
}

const Command MAP_COMMAND = {"map", "[PROGRAM]",
                             "Show where a program's bytes went, and which can be had back", run};
