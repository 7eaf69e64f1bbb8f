#include "kits/bbc/kit.h"

#include "base/files.h"
#include "base/text.h"
#include "kits/bbc/budget.h"
#include "kits/bbc/emit.h"
#include "kits/bbc/flight.h"
#include "kits/bbc/sheets.h"
#include "kits/bbc/twin_input.h"
#include "kits/files.h"
#include "kits/routines.h"

static void add_source(KitOutput *output, const char *name, const char *what, const Plan *plan,
                       void (*write)(const Plan *plan, GString *text))
{
    GString *text = kit_source(what);
    write(plan, text);
    kit_add_text(output, name, text);
}

static void write_main(const Plan *plan, GString *text)
{
    g_autofree char *game = kit_game_file(plan->scene);
    g_string_append_printf(
        text,
        "\n        !source \"fb_program.asm\"\n        !zone game\n        !source \"%s\"\n"
        "        +fb_finish\n",
        game);
}

static void add_files(const Plan *plan, KitOutput *output)
{
    const char *const engine[] = {"fb_program.asm",
                                  "fb_kit.inc",
                                  "fb_kit.asm",
                                  plan->extras->screen.is_compact ? "fb_compact.asm" : "fb_fast.asm",
                                  "fb_clip.asm",
                                  "fb_world.asm",
                                  "fb_caves.asm",
                                  "fb_scroll.asm",
                                  "fb_survey.asm",
                                  "fb_strip.asm",
                                  "fb_redraw.asm",
                                  "fb_slots.asm",
                                  "fb_objects.asm",
                                  "fb_frame.asm",
                                  "fb_beam.asm",
                                  "fb_controls.asm",
                                  "fb_score.asm",
                                  "fb_init.asm",
                                  NULL};
    kit_add_engine(output, plan->scene, engine);
    add_source(output, "fb_scene.inc", "The scene's figures and names.", plan, pipeline_write_equates);
    add_source(output, "fb_art.asm", "The scene's sprites, tiles and palettes.", plan, pipeline_write_art);
    add_source(output, "fb_places.asm", "The scene's world, and what is in it.", plan, pipeline_write_places);
    if (plan->has_panel)
        add_source(output, "fb_panel.asm", "The panel.", plan, pipeline_write_panel);
    add_source(output, "fb_main.asm",
               "The whole program: acme -f cbm -o game.bin -I FOLDER_OF_THE_GAME fb_main.asm", plan,
               write_main);
}

/* BBC Micro programmers write hex so, and acme takes it for octal without a word. */
static void warn_of_ampersands(const Scene *scene, KitOutput *output)
{
    g_autofree char *text = scene->code_path != NULL ? file_read_text(scene->code_path, NULL) : NULL;
    g_autoptr(GRegex) pattern =
        g_regex_new("^[^;\"]*(?:[#(,=]|\\b[a-z]{3}\\s|!\\w+\\s)\\s*&[0-7]{2}", G_REGEX_CASELESS, 0, NULL);
    unsigned number = 1;
    for (char *rest = text, *line; rest != NULL && (line = text_next_line(&rest)) != NULL; number++) {
        if (g_regex_match(pattern, line, 0, NULL)) {
            g_ptr_array_add(output->warnings,
                            g_strdup_printf("%s:%u: to acme, & begins an octal number; hex begins with $",
                                            scene->code_path, number));
            return;
        }
    }
}

static void note_first_sprite(const Plan *plan, KitOutput *output)
{
    enum { ALWAYS_IN_TIME = 15000 };
    const unsigned cycles = plan->scene->objects->len > 0
                                ? 2 * pipeline_plot_cycles(plan, plan->first.slots[0].figure.sprite)
                                : 0;
    if (cycles > ALWAYS_IN_TIME)
        g_ptr_array_add(
            output->notes,
            g_strdup_printf(
                "the first object (line %u) takes up to %u cycles to redraw, and cannot be put off; "
                "where it must wait for the beam, the game misses a frame",
                scene_object(plan->scene, 0)->mover.line, cycles));
}

static void emit(const void *any_plan, KitOutput *output)
{
    static const char *const ENTRY_POINTS[] = {"fb_locate", "fb_place", "fb_tile_at", "fb_solid_at",
                                               "fb_flash"};
    const Plan *plan = any_plan;
    add_files(plan, output);
    kit_add_usual_routines(output, plan->scene, plan->extras->score.digits > 0);
    for (size_t i = 0; i < G_N_ELEMENTS(ENTRY_POINTS); i++)
        kit_add_routine(output, ENTRY_POINTS[i], ROUTINE_ENTRY_POINT);
    kit_add_routine(output, "fb_tend", ROUTINE_OF_KIT);
    kit_add_routine(output, "fb_take_step", ROUTINE_OF_KIT);
    kit_add_routine(output, "fb_start_afresh", ROUTINE_OF_KIT);
    warn_of_ampersands(plan->scene, output);
    note_first_sprite(plan, output);
    output->technique = plan->extras->screen.is_compact ? "compact" : "fast";
}

const Kit BBC_KIT = {
    .dialect = &BBC_DIALECT,
    .assembler = ASSEMBLER_ACME,
    .program_extension = ".ssd",
    .main_source = "fb_main.asm",
    .trial_source = "fb_trial.asm",
    .follower = &PIPELINE_FOLLOWER,
    .pauses = {"fb_init", "fb_wait", "fb_start_afresh"},
    .draws_by_interrupt = true,
    .plan = pipeline_plan,
    .names = pipeline_names,
    .emit = emit,
    .package = pipeline_package,
    .check_layout = pipeline_check_layout,
    .check_time = pipeline_check_time,
    .draw_twin = pipeline_draw_twin,
    .call_twin = pipeline_call_twin,
    .show_art = pipeline_show_art,
    .free_plan = g_free,
    .viewer = &PIPELINE_VIEWER,
};
