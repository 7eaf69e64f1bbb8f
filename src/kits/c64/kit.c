#include "kits/c64/kit.h"

#include "kits/binary.h"
#include "kits/c64/budget.h"
#include "kits/c64/emit.h"
#include "kits/c64/sheets.h"
#include "kits/c64/twin_input.h"
#include "kits/files.h"
#include "kits/ranges.h"
#include "kits/routines.h"

static void add_files(const Plan *plan, KitOutput *output)
{
    static const char *const ENGINE[] = {"fb_program.asm",
                                         "fb_kit.inc",
                                         "fb_kit.asm",
                                         "fb_init.asm",
                                         "fb_frame.asm",
                                         "fb_sort.asm",
                                         "fb_crowds.asm",
                                         "fb_chain.asm",
                                         "fb_bands.asm",
                                         "fb_objects.asm",
                                         NULL};
    kit_add_engine(output, plan->scene, ENGINE);
    GString *text = kit_source("The scene's figures and names.");
    multiplexer_write_equates(plan, text);
    kit_add_text(output, "fb_scene.inc", text);
    text = kit_source("The scene's objects and looks.");
    multiplexer_write_tables(plan, text);
    kit_add_text(output, "fb_tables.asm", text);
    text = kit_source("The scene's levels.");
    multiplexer_write_levels(plan, text);
    kit_add_text(output, "fb_levels.asm", text);
    g_autofree char *game = kit_game_file(plan->scene);
    text = kit_source("The whole program: acme -f cbm -o game.prg -I FOLDER_OF_THE_GAME fb_main.asm");
    g_string_append_printf(
        text,
        "\n        !source \"fb_program.asm\"\n        !zone game\n        !source \"%s\"\nfb_game_end\n",
        game);
    kit_add_text(output, "fb_main.asm", text);
}

static void add_notes(const Plan *plan, KitOutput *output)
{
    static const char *const SETTING_NAMES[SETTINGS] = {"pointer", "colour", "mode", "width", "height"};
    GString *text = g_string_new(NULL);
    g_string_printf(
        text, "objects: %u; at most 8 show with their tops within %u lines; a sprite is given its place",
        plan->scene->objects->len, plan->crowd);
    for (unsigned i = 0; i < SETTINGS; i++)
        if (plan->sets[i])
            g_string_append_printf(text, ", %s", SETTING_NAMES[i]);
    g_ptr_array_add(output->notes, g_string_free(text, FALSE));
    for (unsigned i = 0; i < plan->level_count && plan->narrow; i++)
        g_ptr_array_add(
            output->notes,
            g_strdup_printf("backdrop %u: 38 columns; bands: %u; splits: %u; characters: %u of 256", i + 1,
                            plan->levels[i].band_count, plan->splits[i].count,
                            plan->levels[i].character_count));
}

static void emit(const void *any_plan, KitOutput *output)
{
    const Plan *plan = any_plan;
    add_files(plan, output);
    kit_add_usual_routines(output, plan->scene, plan->extras->score.digits > 0);
    kit_add_routine(output, "fb_prepare", ROUTINE_OF_KIT);
    kit_add_routine(output, "fb_update_screen", ROUTINE_OF_KIT);
    add_notes(plan, output);
    output->technique = "multiplexer";
}

/* acme's file is the program already. It begins with its address. */
static GBytes *package(const void *any_plan, const Symbols *values, GBytes *code,
                       G_GNUC_UNUSED const char *title, KitOutput *output, GError **error)
{
    static const EquateStyle STYLES[] = {{"fb_binary.inc", "acme, ca65 and 64tass", ";", "", " = $"},
                                         {"fb_binary_kick.inc", "KickAssembler", "//", ".label ", " = $"},
                                         {0}};
    static const char *const NAMES[] = {
        "fb_kit",        "fb_kit_end", "fb_zero_page_end", "fb_x",        "fb_x_high",
        "fb_y",          "fb_look",    "fb_dropped",       "fb_score",    "fb_speed",
        "fb_column",     "fb_fine",    "fb_tick",          "fb_backdrop", "FB_UP",
        "FB_DOWN",       "FB_LEFT",    "FB_RIGHT",         "FB_FIRE",     "FB_WINDOW_X",
        "FB_WINDOW_Y",   "FB_OBJECTS", "FB_BACKDROPS",     "FB_CROWD",    "FB_SCREEN",
        "FB_CHARACTERS", NULL};
    const Plan *plan = any_plan;
    const Range kit = range_between(values, NULL, "fb_kit", 0);
    const unsigned start = range_between(values, NULL, "fb_starter", 0).start - 2;
    if (g_bytes_get_size(code) != MAX(kit.end, range_between(values, NULL, "fb_game", 0).end) - start) {
        scene_fail(
            plan->scene, 0, error, FB_FALLS_SHORT,
            "the game's code sets * itself; remove that, and say where it goes with place { code = ... }");
        return NULL;
    }
    g_autoptr(GArray) names = multiplexer_names(plan);
    add_binary(output, g_bytes_new_from_bytes(code, kit.start - start, range_size(kit)),
               &(BinaryInterface){STYLES, NAMES}, names, values);
    return g_bytes_ref(code);
}

const Kit C64_KIT = {
    .dialect = &C64_DIALECT,
    .assembler = ASSEMBLER_ACME,
    .program_extension = ".prg",
    .basic_start = PROGRAM_START,
    .main_source = "fb_main.asm",
    .trial_source = "fb_trial.asm",
    .sample_label = "fb_swapped",
    .next_picture_line = 200,
    .pauses = {"fb_init", "fb_wait"},
    .draws_by_interrupt = true,
    .plan = multiplexer_plan,
    .names = multiplexer_names,
    .emit = emit,
    .package = package,
    .check_layout = multiplexer_check_layout,
    .check_time = multiplexer_check_time,
    .draw_twin = multiplexer_draw_twin,
    .show_art = multiplexer_show_art,
    .free_plan = multiplexer_free,
};
