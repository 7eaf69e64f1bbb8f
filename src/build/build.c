#include "build/build.h"

#include "base/files.h"
#include "build/publish.h"
#include "build/workshop.h"
#include "kits/ranges.h"
#include "map/hints.h"

enum { INPUT_SEED = 1, LONGEST_RANDOM_INPUT = 1000000 };

/* A game is named after its folder, unless its scene has a name of its own. */
static char *name_of(const Scene *scene)
{
    g_autofree char *base = g_path_get_basename(scene->path);
    g_autofree char *folder = g_canonicalize_filename(scene->folder, NULL);
    char *name = g_ascii_strcasecmp(base, "scene.lua") == 0 ? g_path_get_basename(folder) : file_stem(base);
    for (char *at = name; *at != '\0'; at++)
        *at = (char)(g_ascii_iscntrl(*at) || *at == G_DIR_SEPARATOR ? '_' : *at);
    return name;
}

static bool fail_and_keep(Build *build, const Proof *proof, const char *what, GError **error)
{
    g_autofree char *drawn = workshop_path(build, "drawn", ".png");
    g_autofree char *twin = workshop_path(build, "twin", ".png");
    const bool pictures = proof->twin_picture != NULL && picture_write_png(proof->picture, drawn, NULL) &&
                          picture_write_png(proof->twin_picture, twin, NULL);
    build->keep_workshop = true;
    g_autofree char *model = build->kit->serves_every_model
                                 ? g_strdup_printf(" (--model %s)", proof->program->model->name)
                                 : g_strdup("");
    return scene_fail(build->scene, 0, error, FB_FALLS_SHORT, "%s%s\nthe program is kept as %s%s", what,
                      model, proof->program->path, pictures ? ", beside drawn.png and twin.png" : "");
}

/* The verdict that is shown is that of the scene's own model. */
static void pass_on_warnings(const Build *build, const Proof *proof)
{
    for (unsigned i = 0; i < proof->verdict->findings->len; i++) {
        const Finding *finding = proof->verdict->findings->pdata[i];
        g_ptr_array_add(build->output->warnings,
                        g_strdup_printf("%s [%s]; check with --model %s says where", finding->message,
                                        finding_id(finding->kind), proof->program->model->name));
    }
}

/* Proves it on each model that it serves, with the scene's own last, and stops at one on which it fails. */
static bool prove_on_models(const Build *build, Assembled *assembled, Proof *proof, GError **error)
{
    const FbMachine *machine = build->scene->dialect->machine;
    const Proof blank = *proof;
    const size_t own = (size_t)(build->scene->model - machine->models);
    size_t left = build->kit->serves_every_model ? machine->model_count : 1;
    do {
        const FbModel *model = &machine->models[(own + --left) % machine->model_count];
        if (!workshop_load(build, assembled, model, error))
            return false;
        proof_clear(proof);
        *proof = blank;
        proof->program = assembled->program;
        proof->symbols = assembled->symbols;
        proof->may_miss_frames |= model == build->output->slow_model;
        prove(proof);
        if (left > 0 && assembled == &build->game)
            pass_on_warnings(build, proof);
    } while (left > 0 && proof->mismatch == NULL && verdict_count(proof->verdict, true) == 0);
    return true;
}

/* A trial's crowds are far worse than a game's. A kit may flicker in them, or fall behind if it draws by
 * interrupt. */
static const char *fault_of(const Proof *trial)
{
    for (unsigned i = 0; i < trial->verdict->findings->len; i++) {
        const Finding *finding = trial->verdict->findings->pdata[i];
        if (finding->kind != FINDING_FLICKER &&
            (finding->kind != FINDING_FRAME_OVERRUN || !trial->may_miss_frames))
            return finding->message;
    }
    return trial->mismatch != NULL ? trial->mismatch->message : NULL;
}

/* The trial is small, but beside a kit that fills the memory it may not fit; then only the game is run. */
static bool run_trial(Build *build, const BuildRequest *request, GError **error)
{
    g_auto(Assembled) assembled = {0};
    bool fits = true;
    if (!workshop_make_trial(build, &assembled, &fits, error))
        return false;
    if (!fits) {
        g_ptr_array_add(build->output->notes,
                        g_strdup("no room for the kit's own trial, so cycles are the game's run alone"));
        return true;
    }
    g_autoptr(Recording) input =
        recording_random(assembled.program->machine, request->trial_frames, INPUT_SEED);
    g_autoptr(GArray) routines = g_array_copy(build->output->routines);
    g_auto(Proof) trial = {build->kit,
                           build->plan,
                           input,
                           request->trial_frames,
                           request->progress,
                           .routines = routines,
                           .load = &build->output->load,
                           .may_miss_frames = build->kit->draws_by_interrupt};
    if (!prove_on_models(build, &assembled, &trial, error))
        return false;
    for (unsigned i = 0; i < routines->len; i++)
        if (g_array_index(routines, Routine, i).owner != ROUTINE_OF_GAME)
            g_array_index(build->output->routines, Routine, i) = g_array_index(routines, Routine, i);
    const char *fault = fault_of(&trial);
    if (fault == NULL)
        return true;
    g_autofree char *what =
        g_strdup_printf("with its objects in random places, the kit fails its own trial: %s", fault);
    return fail_and_keep(build, &trial, what, error);
}

static bool prove_program(Build *build, const BuildRequest *request, GError **error)
{
    Proof *proof = &build->proof;
    *proof = (Proof){build->kit,
                     build->plan,
                     build->input,
                     request->frames,
                     request->progress,
                     .routines = build->output->routines,
                     .load = &build->output->load};
    if (!prove_on_models(build, &build->game, proof, error))
        return false;
    if (!build->kit->check_time(build->plan, build->output, error)) {
        g_clear_pointer(&proof->verdict, verdict_free); /* its findings are only the effects */
        return false;
    }
    if (verdict_count(proof->verdict, true) > 0)
        return fail_and_keep(build, proof, "the program has errors", error);
    if (proof->mismatch != NULL)
        return fail_and_keep(build, proof, proof->mismatch->message, error);
    return proof->frames_verified > 0 ||
           fail_and_keep(build, proof, "the kit never got to draw a frame", error);
}

bool build_plan(Build *build, const char *scene, const char *model, GError **error)
{
    if ((build->scene = scene_load(scene, model, kit_dialects(), error)) == NULL)
        return false;
    build->kit = kit_for(build->scene);
    build->name = name_of(build->scene);
    return (build->plan = kit_plan(build->kit, build->scene, error)) != NULL;
}

bool build_assemble(Build *build, const char *scene, const char *model, GError **error)
{
    return build_plan(build, scene, model, error) && workshop_make_game(build, error);
}

static char *product_path(const Build *build, const BuildRequest *request, const char *extension)
{
    g_autofree char *name = g_strconcat(build->name, extension, NULL);
    return g_build_filename(request->folder, name, NULL);
}

bool build_make(Build *build, const BuildRequest *request, GError **error)
{
    if (!build_assemble(build, request->scene, request->model, error))
        return false;
    const FbMachine *machine = build->scene->dialect->machine;
    build->input = request->input != NULL
                       ? recording_read(request->input, machine, error)
                       : recording_random(machine, MIN(request->frames, LONGEST_RANDOM_INPUT), INPUT_SEED);
    if (build->input == NULL || !run_trial(build, request, error) || !prove_program(build, request, error))
        return false;
    workshop_cite_in(build, request->folder);
    g_free(build->game.program->path);
    build->game.program->path = product_path(build, request, build->kit->program_extension);
    return true;
}

static bool add_product(Build *build, const char *extension, GBytes *bytes)
{
    g_autofree char *name = g_strconcat(build->name, extension, NULL);
    if (bytes != NULL)
        kit_add_bytes(build->output, name, bytes, true);
    return bytes != NULL;
}

static GBytes *from_workshop(const Build *build, const char *extension, GError **error)
{
    g_autofree char *path = workshop_path(build, PROGRAM_STEM, extension);
    return file_read(path, MAX_TEXT_MIB, error);
}

static GBytes *hints_of(const Build *build)
{
    GString *text = g_string_new("-- For \"flyback map\": the memory that the listing does not show.\n");
    g_string_append(text, build->output->hints->str);
    for (unsigned i = 0; i < build->scene->reserves->len; i++)
        range_add_hint(text, range_reserved(build->scene, i), "used");
    return g_string_free_to_bytes(text);
}

bool build_publish(Build *build, const BuildRequest *request, const char *budget, GError **error)
{
    g_autofree char *picture = workshop_path(build, PROGRAM_STEM, ".png");
    kit_add_text(build->output, "budget.txt", g_string_new(budget));
    build->program_path = product_path(build, request, build->kit->program_extension);
    build->picture_path = product_path(build, request, ".png");
    return picture_write_png(build->proof.picture, picture, error) &&
           add_product(build, ".png", from_workshop(build, ".png", error)) &&
           add_product(build, build->kit->program_extension,
                       from_workshop(build, build->kit->program_extension, error)) &&
           add_product(build, ".sym", from_workshop(build, ".sym", error)) &&
           add_product(build, ".lst", workshop_listing(build, request->folder, error)) &&
           add_product(build, HINTS_EXTENSION, hints_of(build)) &&
           publish(build->output->files, request->folder, error);
}

void build_clear(Build *build)
{
    if (build->workshop != NULL && !build->keep_workshop)
        folder_remove(build->workshop);
    proof_clear(&build->proof);
    g_clear_pointer(&build->originals, g_hash_table_unref);
    g_clear_pointer(&build->input, g_array_unref);
    assembled_clear(&build->game);
    g_clear_pointer(&build->output, kit_output_free);
    if (build->plan != NULL)
        build->kit->free_plan(build->plan);
    g_clear_pointer(&build->scene, scene_free);
    g_free(build->name);
    g_free(build->workshop);
    g_free(build->program_path);
    g_free(build->picture_path);
}
