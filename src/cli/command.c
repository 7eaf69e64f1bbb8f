#include "cli/command.h"

#include "base/files.h"
#include "report/terminal.h"

void common_options_clear(CommonOptions *options)
{
    g_free(options->machine);
    g_free(options->model);
    g_free(options->cartridge);
    g_free(options->roms);
    g_free(options->input);
    g_free(options->frames_text);
    g_free(options->entry);
    g_strfreev(options->models);
    g_strfreev(options->loads);
    g_strfreev(options->operands);
}

static char *describe_models(void)
{
    GString *text = g_string_new(NULL);
    for (const FbMachine *const *machine = fb_machines(); *machine != NULL; machine++) {
        g_autofree char *models = model_choices(*machine);
        g_string_append_printf(text, "%s%s: %s", text->len > 0 ? "; " : "", (*machine)->name, models);
    }
    return g_string_free(g_string_append(text, " (default: what the file shows)"), FALSE);
}

bool parse_options(GOptionContext *context, char **arguments, const GOptionEntry *own, bool of_program,
                   CommonOptions *options, GError **error)
{
    g_autofree char *frames_help =
        options->frames_help != NULL ? g_strdup(options->frames_help)
        : options->frames == 0       ? g_strdup("Quit after frame N")
                               : g_strdup_printf("Run N frames (default: %" PRIu64 ")", options->frames);
    g_autofree char *machines = machine_choices();
    g_autofree char *machine_help = g_strconcat(machines, " (default: what the file shows)", NULL);
    g_autofree char *model_help = describe_models();
    const GOptionEntry common[] = {
        {"frames", 0, 0, G_OPTION_ARG_STRING, &options->frames_text, frames_help, "N"},
        {"input", 0, 0, G_OPTION_ARG_FILENAME, &options->input, "Replay recorded input", "FILE"},
        options->takes_models
            ? (GOptionEntry){"model", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->models, model_help,
                             "NAME,..."}
            : (GOptionEntry){"model", 0, 0, G_OPTION_ARG_STRING, &options->model, model_help, "NAME"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &options->json, "Print one JSON document instead of text", NULL},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->operands, NULL, NULL},
        G_OPTION_ENTRY_NULL};
    const GOptionEntry program[] = {
        {"machine", 0, 0, G_OPTION_ARG_STRING, &options->machine, machine_help, "NAME"},
        {"cartridge", 0, 0, G_OPTION_ARG_STRING, &options->cartridge,
         "atari2600: 2K, 4K, F8, F6, F4 (or 4KSC, F8SC, F6SC, F4SC), FA, E0, E7, 3F or 3E (default: "
         "detected)",
         "TYPE"},
        {"roms", 0, 0, G_OPTION_ARG_FILENAME, &options->roms,
         "Your own firmware (default: $FLYBACK_ROMS, or the free one)", "DIR"},
        {"load", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->loads, "Put a file in memory; repeatable",
         "FILE[@ADDR]"},
        {"entry", 0, 0, G_OPTION_ARG_STRING, &options->entry,
         "Start here; with --load, the loader is skipped. bbc: also a file on the disc", "ADDR"},
        G_OPTION_ENTRY_NULL};
    g_option_context_add_main_entries(context, own, NULL);
    g_option_context_add_main_entries(context, common, NULL);
    if (of_program)
        g_option_context_add_main_entries(context, program, NULL);
    g_auto(GStrv) words = g_strdupv(arguments);
    if (!g_option_context_parse_strv(context, &words, error))
        return false;
    guint64 frames = options->frames;
    if (options->frames_text != NULL &&
        !g_ascii_string_to_unsigned(options->frames_text, 10, 1, G_MAXINT64, &frames, NULL))
        return FAIL(error, FB_UNUSABLE, "--frames needs a whole number from 1 up, not \"%s\"",
                    options->frames_text);
    options->frames = frames;
    if (options->operands == NULL && options->loads != NULL) { /* the first file stands for the program */
        options->operands = g_new0(char *, 2);
        options->operands[0] = placing_file_name(options->loads[0]);
    }
    return true;
}

bool expect_operands(const CommonOptions *options, unsigned most, const char *what, GError **error)
{
    if (options->operands == NULL)
        return FAIL(error, FB_UNUSABLE, "which %s? See \"%s --help\"", what, g_get_prgname());
    return g_strv_length(options->operands) <= most ||
           FAIL(error, FB_UNUSABLE, "\"%s\" takes one %s, so \"%s\" is one too many", g_get_prgname(), what,
                options->operands[most]);
}

bool spares_inputs(const char *output, const char *other_output, const CommonOptions *options, GError **error)
{
    const char *const others[] = {options->input, other_output};
    for (char **operand = options->operands; output != NULL && operand != NULL && *operand != NULL; operand++)
        if (file_is_same(output, *operand))
            return FAIL(error, FB_UNUSABLE, "%s is named twice, and would be written over", output);
    for (size_t i = 0; output != NULL && i < G_N_ELEMENTS(others); i++)
        if (others[i] != NULL && file_is_same(output, others[i]))
            return FAIL(error, FB_UNUSABLE, "%s is named twice, and would be written over", output);
    for (char **load = options->loads; output != NULL && load != NULL && *load != NULL; load++) {
        g_autofree char *name = placing_file_name(*load);
        if (file_is_same(output, name))
            return FAIL(error, FB_UNUSABLE, "%s is given to --load, and would be written over", output);
    }
    return true;
}

const char *usual_roms(void)
{
    const char *folder = g_getenv("FLYBACK_ROMS");
    return folder != NULL && *folder != '\0' ? folder : NULL;
}

Program *load_program(const char *path, const CommonOptions *options, GError **error)
{
    const ProgramOptions about = {options->machine,
                                  options->model,
                                  options->cartridge,
                                  options->roms,
                                  (const char *const *)options->loads,
                                  options->entry,
                                  usual_roms()};
    return program_load(path, &about, error);
}

Program *open_program(const char *path, const CommonOptions *options, Recording **input, GError **error)
{
    g_autoptr(Program) program = load_program(path, options, error);
    if (program == NULL || (options->input != NULL &&
                            (*input = recording_read(options->input, program->machine, error)) == NULL))
        return NULL;
    if (program->warning != NULL)
        say_warning(path, program->warning);
    return g_steal_pointer(&program);
}
