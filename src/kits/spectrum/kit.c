#include "kits/spectrum/kit.h"

#include "kits/files.h"
#include "kits/routines.h"
#include "kits/spectrum/budget.h"
#include "kits/spectrum/emit.h"
#include "kits/spectrum/package.h"
#include "kits/spectrum/seam.h"
#include "kits/spectrum/sheets.h"
#include "kits/spectrum/store.h"
#include "kits/spectrum/twin_input.h"

static void add_files(const Plan *plan, KitOutput *output)
{
    static const char *const ENGINE[] = {"fb_program.asm", "fb_kit.inc",     "fb_kit.asm",
                                         "fb_init.asm",    "fb_frame.asm",   "fb_backdrop.asm",
                                         "fb_sprites.asm", "fb_columns.asm", "fb_paint.asm",
                                         "fb_score.asm",   "fb_objects.asm", NULL};
    kit_add_engine(output, plan->design->scene, ENGINE);
    GString *text = kit_source("The scene's figures.");
    write_scene_equates(plan, text);
    kit_add_text(output, "fb_scene.inc", text);
    text = kit_source("The scene's names.");
    write_scene_names(plan, text);
    kit_add_text(output, "fb_names.inc", text);
    text = kit_source("The scene's levels, what stands still, and the sprites' masks.");
    store_write(plan, text);
    kit_add_text(output, "fb_store.asm", text);
    text = kit_source("Where each line of the screen is, and the score's digits.");
    write_line_tables(plan->design, text);
    kit_add_text(output, "fb_lines.asm", text);
    text = kit_source("Where each drawing is.");
    write_drawing_tables(plan, text);
    kit_add_text(output, "fb_tables.asm", text);
    text = kit_source("The scene's looks, its objects, and the code that draws them.");
    write_drawings(plan, text);
    kit_add_text(output, "fb_drawings.asm", text);
    g_autofree char *game = kit_game_file(plan->design->scene);
    text = kit_source("The whole program: pasmo --tapbas -I FOLDER_OF_THE_GAME fb_main.asm game.tap");
    g_string_append_printf(
        text,
        "\n        include \"fb_program.asm\"\n        include \"%s\"\nfb_game_end:\n        end fb_reset\n",
        game);
    kit_add_text(output, "fb_main.asm", text);
}

static bool shows_as_drawn(const Look *look, Inks inks)
{
    bool same = true;
    for (const uint8_t *colour = look->drawn.colours; colour < look->drawn.colours + look->drawn.count;
         colour++)
        same &= *colour == (*colour == look->ink ? inks.ink : inks.paper);
    return same;
}

static bool keeps_its_colours(const Design *design, const Look *look)
{
    bool kept = true;
    for (const Level *level = design->levels; level < design->levels + design->level_count; level++)
        for (unsigned row = design->top / CELL; row < (design->top + design->lines) / CELL; row++)
            kept &= shows_as_drawn(look, design->scrolls ? level->shown[row] : look->inks);
    return kept;
}

static void add_notes(const Plan *plan, KitOutput *output)
{
    const Design *design = plan->design;
    unsigned compiled = 0;
    bool recoloured = false;
    for (unsigned i = 0; i < design->look_count; i++) {
        compiled += drawing_at(&plan->drawings, plan->drawings.numbers[i][0][0])->compiled;
        recoloured |= !keeps_its_colours(design, &design->looks[i]);
    }
    g_ptr_array_add(output->notes,
                    g_strdup_printf("%u lines %s; objects: %u; frames of sprites: %u, of which compiled: %u",
                                    design->lines, design->scrolls ? "scroll" : "without a backdrop",
                                    design->scene->objects->len, design->look_count, compiled));
    if (plan->uncompiled_bytes > 0)
        g_ptr_array_add(output->notes, g_strdup_printf("with %u more bytes free, all would be compiled",
                                                       plan->uncompiled_bytes));
    if (recoloured)
        g_ptr_array_add(output->notes,
                        g_strdup(design->scrolls ? "sprites take the colours of the rows that they are on"
                                                 : "sprites take the background's brightness"));
    if (plan->bus.possible)
        g_ptr_array_add(output->notes, g_strdup_printf("attribute $%02X is reserved: it marks line %u",
                                                       design->marker, design->marker_line));
    else if (design->marker_line != 0)
        g_ptr_array_add(output->notes,
                        g_strdup("the interrupt leaves this scene more time than the floating bus would"));
    else if (design->top + design->lines < SCREEN_LINES)
        g_ptr_array_add(output->notes,
                        g_strdup("no row below the play area can mark the beam: that needs one of at most "
                                 "two colours, without the score or an area"));
}

static void emit(const void *any_plan, KitOutput *output)
{
    const Plan *plan = any_plan;
    add_files(plan, output);
    kit_add_usual_routines(output, plan->design->scene, plan->design->score.width > 0);
    add_notes(plan, output);
    warn_of_seams(plan->design, output);
    output->technique = plan->bus.possible ? "floating-bus" : "interrupt";
    if (plan->bus.possible && plan->design->extras->screen.slow_plus2a)
        output->slow_model = &SPECTRUM.models[SPECTRUM_PLUS2A];
}

const Kit SPECTRUM_KIT = {
    .dialect = &SPECTRUM_DIALECT,
    .assembler = ASSEMBLER_PASMO,
    .program_extension = ".tap",
    .main_source = "fb_main.asm",
    .trial_source = "fb_trial.asm",
    .sample_label = "fb_beam_met",
    .next_picture_line = 32,
    .pauses = {"fb_init", "fb_wait"},
    .serves_every_model = true,
    .plan = scroller_plan,
    .names = scroller_names,
    .refit = scroller_refit,
    .emit = emit,
    .package = scroller_package,
    .check_layout = scroller_check_layout,
    .check_time = scroller_check_time,
    .draw_twin = scroller_draw_twin,
    .show_art = scroller_show_art,
    .free_plan = scroller_free,
};
