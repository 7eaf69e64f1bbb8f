#include "build/workshop.h"

#include "base/files.h"
#include "build/assembler.h"
#include "build/sources.h"

char *workshop_path(const Build *build, const char *stem, const char *extension)
{
    return g_strconcat(build->workshop, G_DIR_SEPARATOR_S, stem, extension, NULL);
}

static bool emit_kit(Build *build, GError **error)
{
    g_clear_pointer(&build->output, kit_output_free);
    build->output = kit_output_new();
    build->kit->emit(build->plan, build->output);
    for (unsigned i = 0; i < build->output->files->len; i++) {
        const KitFile *file = &g_array_index(build->output->files, KitFile, i);
        if (!file_write_into(build->workshop, file->name, file->bytes, error))
            return false;
    }
    return true;
}

static Assembly game_assembly(const Build *build)
{
    return (Assembly){build->workshop,       build->kit->main_source, PROGRAM_STEM,
                      build->originals,      build->scene->code_path, build->scene,
                      build->kit->assembler, build->output->warnings};
}

static Symbols *read_values(const Build *build, const char *stem)
{
    g_autofree char *path = workshop_path(build, stem, ".sym");
    return symbols_load_values(path);
}

static bool package(const Build *build, const char *stem, KitOutput *output, GError **error)
{
    if (build->kit->package == NULL)
        return true;
    g_autofree char *path = workshop_path(build, stem, ".bin");
    g_autofree char *name = g_strconcat(stem, build->kit->program_extension, NULL);
    g_autoptr(Symbols) values = read_values(build, stem);
    g_autoptr(GBytes) code = file_read(path, MAX_PROGRAM_MIB, error);
    g_autoptr(GBytes) file =
        code != NULL ? build->kit->package(build->plan, values, code, build->name, output, error) : NULL;
    return file != NULL && file_write_into(build->workshop, name, file, error);
}

bool workshop_load(const Build *build, Assembled *assembled, const FbModel *model, GError **error)
{
    if (assembled->program != NULL && assembled->program->model == model)
        return true;
    g_autofree char *path = workshop_path(build, assembled->stem, build->kit->program_extension);
    const ProgramOptions options = {.machine = build->scene->dialect->machine->name,
                                    .model = model->name,
                                    .cartridge = build->kit->format};
    g_clear_pointer(&assembled->program, program_free);
    return (assembled->program = program_load(path, &options, error)) != NULL &&
           (assembled->symbols != NULL ||
            (assembled->symbols = symbols_load(assembled->program, NULL, error)) != NULL);
}

/* `fits` is cleared if it is the layout that fails. */
static bool make_program(const Build *build, const Assembly *assembly, Assembled *assembled,
                         KitOutput *output, bool *fits, GError **error)
{
    g_autoptr(GError) failure = NULL;
    g_autofree char *listing_name = g_strconcat(assembly->stem, ".lst", NULL);
    g_autoptr(GBytes) listing =
        assemble(assembly, &failure) ? listing_with_paths(assembly, NULL, &failure) : NULL;
    assembled->stem = assembly->stem;
    if (listing != NULL && file_write_into(build->workshop, listing_name, listing, &failure) &&
        package(build, assembly->stem, output, &failure) &&
        workshop_load(build, assembled, build->scene->model, &failure))
        return *fits = build->kit->check_layout(build->plan, assembled->symbols, output, error);
    /* A program that outgrows its memory upsets the assembler too, but the layout says it better. */
    g_autoptr(Symbols) values = read_values(build, assembly->stem);
    *fits = build->kit->check_layout(build->plan, values, output, error);
    if (*fits)
        g_propagate_error(error, g_steal_pointer(&failure));
    return false;
}

/* A program that does not assemble, or does not fit, is left for make_program to explain. */
static bool refit(Build *build, GError **error)
{
    const Assembly assembly = game_assembly(build);
    if (build->kit->refit == NULL || !assemble(&assembly, NULL))
        return true;
    g_autoptr(Symbols) values = read_values(build, assembly.stem);
    return !build->kit->check_layout(build->plan, values, build->output, NULL) ||
           (build->kit->refit(build->plan, values, error) && emit_kit(build, error));
}

bool workshop_make_game(Build *build, GError **error)
{
    const char *code = build->scene->code_path;
    if ((build->workshop = g_dir_make_tmp("flyback-XXXXXX", error)) == NULL || !emit_kit(build, error) ||
        (code != NULL &&
         (build->originals = sources_copy(build->kit->assembler, code, build->workshop, error)) == NULL) ||
        !refit(build, error))
        return false;
    const Assembly assembly = game_assembly(build);
    bool fits = true;
    return make_program(build, &assembly, &build->game, build->output, &fits, error);
}

bool workshop_make_trial(const Build *build, Assembled *trial, bool *fits, GError **error)
{
    const Assembly assembly = {build->workshop, build->kit->trial_source, KIT_FILE_PREFIX "trial",
                               .scene = build->scene, .assembler = build->kit->assembler};
    g_autoptr(KitOutput) unwanted = kit_output_new();
    g_autoptr(GError) failure = NULL;
    if (make_program(build, &assembly, trial, unwanted, fits, &failure) || !*fits)
        return true;
    g_propagate_error(error, g_steal_pointer(&failure));
    return false;
}

GBytes *workshop_listing(const Build *build, const char *from, GError **error)
{
    const Assembly assembly = game_assembly(build);
    return listing_with_paths(&assembly, from, error);
}

void workshop_cite_in(const Build *build, const char *folder)
{
    Symbols *symbols = build->game.symbols;
    g_autofree char *own = g_path_get_basename(build->workshop);
    for (unsigned i = 0; i < symbols->lines->len; i++) {
        SourceLine *line = symbols->lines->pdata[i];
        const char *found = line->file != NULL ? strstr(line->file, own) : NULL;
        g_autofree char *path =
            found != NULL ? g_build_filename(folder, found + strlen(own) + 1, NULL) : NULL;
        if (path != NULL)
            line->file = g_string_chunk_insert_const(symbols->strings, path);
    }
}

void assembled_clear(Assembled *assembled)
{
    g_clear_pointer(&assembled->symbols, symbols_free);
    g_clear_pointer(&assembled->program, program_free);
}
