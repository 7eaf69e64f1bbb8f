#include "kits/atari2600/kit.h"

#include "base/files.h"
#include "kits/atari2600/budget.h"
#include "kits/atari2600/emit.h"
#include "kits/atari2600/tables.h"
#include "kits/atari2600/twin_input.h"

static const char DRIVER[] = "fb_driver.asm";

static bool check_code_name(const Scene *scene, GError **error)
{
    g_autofree char *name = g_path_get_basename(scene->code_path);
    for (const char *at = name; *at != '\0'; at++)
        if (g_ascii_iscntrl(*at) || strchr("\";", *at) != NULL)
            return scene_fail(scene, 0, error, FB_UNUSABLE, "dasm cannot include a file called %s; rename it",
                              name);
    return !g_str_has_prefix(name, KIT_FILE_PREFIX) ||
           scene_fail(scene, 0, error, FB_UNUSABLE, "names that start with fb_ are the kit's; rename %s",
                      name);
}

static bool check_hook_names(const Scene *scene, GError **error)
{
    for (unsigned i = 0; i < scene->hooks->len; i++) {
        const Hook *hook = &g_array_index(scene->hooks, Hook, i);
        if (g_str_has_prefix(hook->name, KIT_FILE_PREFIX) || strcmp(hook->name, "game_init") == 0 ||
            strcmp(hook->name, "game_frame") == 0)
            return scene_fail(scene, hook->line, error, FB_UNUSABLE,
                              "%s already has its part in the frame; a hook is another routine of the game's",
                              hook->name);
    }
    return true;
}

static void *make_plan(const Scene *scene, GError **error)
{
    if (scene->code_path != NULL && (!check_code_name(scene, error) || !check_hook_names(scene, error)))
        return NULL;
    Plan *plan = plan_new(scene, error);
    if (plan != NULL && !check_names(plan->design, error))
        g_clear_pointer(&plan, plan_free);
    return plan;
}

static void free_plan(void *plan)
{
    plan_free(plan);
}

static void add_engine_file(KitOutput *output, const char *name, bool published)
{
    g_autofree char *path = g_strconcat("kits/atari2600/engine/", name, NULL);
    kit_add_bytes(output, name, file_embedded(path), published);
}

static GString *generated(const char *what)
{
    GString *text = g_string_new(NULL);
    g_string_printf(
        text, "; %s\n; Made by flyback build, which will write it again. SPDX-License-Identifier: 0BSD\n",
        what);
    return text;
}

static void add_files(const Plan *plan, KitOutput *output)
{
    static const char *const ENGINE[] = {"fb_program.asm", "fb_tia.inc",    "fb_kit.inc",
                                         "fb_kit.asm",     "fb_frame.asm",  "fb_prepare.asm",
                                         "fb_score.asm",   "fb_objects.asm"};
    const Scene *scene = plan->design->scene;
    for (size_t i = 0; i < G_N_ELEMENTS(ENGINE); i++)
        add_engine_file(output, ENGINE[i], true);
    if (scene->code_path == NULL)
        add_engine_file(output, DRIVER, true);
    add_engine_file(output, "fb_trial.asm", false);

    g_autoptr(GHashTable) named = g_hash_table_new(g_str_hash, g_str_equal);
    GString *text = generated("In the trial, the hooks do nothing.");
    for (unsigned i = 0; i < scene->hooks->len; i++)
        if (g_hash_table_add(named, g_array_index(scene->hooks, Hook, i).name))
            g_string_append_printf(text, "%s\n", g_array_index(scene->hooks, Hook, i).name);
    kit_add_bytes(output, "fb_hook_names.inc", g_string_free_to_bytes(text), false);
    text = generated("The scene's figures, and the kit's variables.");
    emit_equates(plan, text);
    kit_add_text(output, "fb_scene.inc", text);
    text = generated("The scene's kernel.");
    emit_kernel(plan, text);
    kit_add_text(output, "fb_kernel.asm", text);
    text = generated("The scene's tables.");
    tables_write(plan->design, &plan->schedule, text);
    kit_add_text(output, "fb_tables.asm", text);
    g_autofree char *game =
        scene->code_path != NULL ? g_path_get_basename(scene->code_path) : g_strdup(DRIVER);
    text = generated("The whole program: dasm fb_main.asm -f3 -IFOLDER_OF_THE_GAME");
    g_string_append_printf(text,
                           "\n        MAC FB_THE_GAME\n        include \"%s\"\n        ENDM\n        include "
                           "\"fb_program.asm\"\n",
                           game);
    kit_add_text(output, "fb_main.asm", text);
}

static void add_routines(const Design *design, KitOutput *output)
{
    const bool entries = design->entry_count > 0;
    const bool objects = design->parts[TIA_P0].used;
    const struct {
        const char *name;
        bool present;
    } ENTRY_POINTS[] = {{"fb_init", true},        {"fb_frame", true},
                        {"fb_spawn", entries},    {"fb_remove", entries},
                        {"fb_move", entries},     {"fb_flip", objects},
                        {"fb_animate", objects},  {"fb_overlap", entries},
                        {"fb_read_stick", true},  {"fb_add_score", design->band > 0},
                        {"fb_set_backdrop", true}};
    for (size_t i = 0; i < G_N_ELEMENTS(ENTRY_POINTS); i++)
        if (ENTRY_POINTS[i].present)
            kit_add_routine(output, ENTRY_POINTS[i].name, ROUTINE_ENTRY_POINT);
    kit_add_routine(output, "fb_prepare", ROUTINE_OF_KIT);
    kit_add_routine(output, "fb_set_up_field", ROUTINE_OF_KIT);
    kit_add_routine(output, "game_frame", ROUTINE_OF_GAME);
    for (unsigned i = 0; i < design->scene->hooks->len; i++)
        kit_add_routine(output, g_array_index(design->scene->hooks, Hook, i).name, ROUTINE_OF_GAME);
}

static void emit(const void *any_plan, KitOutput *output)
{
    const Plan *plan = any_plan;
    const Schedule *schedule = &plan->schedule;
    add_files(plan, output);
    add_routines(plan->design, output);
    output->technique = schedule->line_count == 1 ? "single-line" : "two-line";
    g_ptr_array_add(output->notes, describe_kernel(schedule));
    for (const Feed *feed = schedule->feeds; feed < schedule->feeds + schedule->feed_count; feed++)
        if (feed->kind == FEEDS_GRAPHICS && feed->step == 2)
            g_ptr_array_add(output->notes,
                            g_strdup_printf("%s keeps to %s y", feed_title(feed),
                                            feed_y_parity(plan->design, feed) ? "odd" : "even"));
    if (plan->design->flickers)
        g_ptr_array_add(output->notes, g_strdup_printf("%u objects take turns at the two players",
                                                       plan->design->scene->objects->len));
}

const Kit ATARI2600_KIT = {
    .dialect = &ATARI2600_DIALECT,
    .program_extension = ".bin",
    .format = "4K",
    .main_source = "fb_main.asm",
    .trial_source = "fb_trial.asm",
    .sample_label = "fb_prepare",
    .plan = make_plan,
    .emit = emit,
    .check_layout = check_layout,
    .check_time = check_time,
    .draw_twin = draw_twin_from_ram,
    .free_plan = free_plan,
};
