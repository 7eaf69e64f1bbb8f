#include "kits/atari2600/kit.h"

#include "kits/atari2600/budget.h"
#include "kits/atari2600/emit.h"
#include "kits/atari2600/sheets.h"
#include "kits/atari2600/tables.h"
#include "kits/atari2600/twin_input.h"
#include "kits/files.h"
#include "kits/routines.h"

static void add_files(const Plan *plan, KitOutput *output)
{
    static const char *const ENGINE[] = {"fb_program.asm", "fb_tia.inc",     "fb_kit.inc",
                                         "fb_kit.asm",     "fb_frame.asm",   "fb_prepare.asm",
                                         "fb_score.asm",   "fb_objects.asm", NULL};
    const Scene *scene = plan->design->scene;
    kit_add_engine(output, scene, ENGINE);
    GString *text = kit_source("The scene's figures, and the kit's variables.");
    emit_equates(plan, text);
    kit_add_text(output, "fb_scene.inc", text);
    text = kit_source("The scene's kernel.");
    emit_kernel(plan, text);
    kit_add_text(output, "fb_kernel.asm", text);
    text = kit_source("The scene's tables.");
    tables_write(plan->design, &plan->schedule, text);
    kit_add_text(output, "fb_tables.asm", text);
    g_autofree char *game = kit_game_file(scene);
    text = kit_source("The whole program: dasm fb_main.asm -f3 -IFOLDER_OF_THE_GAME");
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
    kit_add_game_routines(output, design->scene);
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
    .assembler = ASSEMBLER_DASM,
    .program_extension = ".bin",
    .format = "4K",
    .main_source = "fb_main.asm",
    .trial_source = "fb_trial.asm",
    .sample_label = "fb_prepare",
    .plan = plan_new,
    .names = plan_names,
    .emit = emit,
    .check_layout = check_layout,
    .check_time = check_time,
    .draw_twin = draw_twin_from_ram,
    .show_art = kernel_show_art,
    .free_plan = plan_free,
};
