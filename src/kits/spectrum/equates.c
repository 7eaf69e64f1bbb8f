#include "kits/names.h"
#include "kits/source.h"
#include "kits/spectrum/emit.h"
#include "kits/spectrum/store.h"

static void equate(GString *text, const char *name, unsigned value, const char *comment)
{
    source_equate(text, name, "equ", value, comment);
}

static void write_interface(const Design *design, GString *text)
{
    g_string_append(text, "\n; An object's record.\n");
    equate(text, "FB_X", OBJECT_X, "two bytes, signed");
    equate(text, "FB_Y", OBJECT_Y, "240 to 255 are just above the screen");
    equate(text, "FB_LOOK", OBJECT_LOOK, "a sprite's LOOK_ name, plus its frame from 0");
    equate(text, "FB_FLAGS", OBJECT_FLAGS, "FB_SHOWN, FB_MIRRORED; other bits are the game's");
    equate(text, "FB_OWN", OBJECT_OWN, "three bytes for the game");
    equate(text, "FB_OBJECT_SIZE", OBJECT_SIZE, NULL);
    equate(text, "FB_OBJECTS", design->scene->objects->len, NULL);
    equate(text, "FB_SHOWN", FLAG_SHOWN, NULL);
    equate(text, "FB_MIRRORED", FLAG_MIRRORED, NULL);
    g_string_append(text, "\n; The controls, and the bands.\n");
    static const char *const CONTROLS[] = {"FB_RIGHT", "FB_LEFT", "FB_DOWN", "FB_UP", "FB_FIRE"};
    for (unsigned i = 0; i < G_N_ELEMENTS(CONTROLS); i++)
        equate(text, CONTROLS[i], 1U << i, NULL);
    static const char *const BAND_NAMES[] = {"FB_CEILING", "FB_MIDDLE", "FB_FLOOR", "FB_BANDS"};
    for (unsigned i = 0; i < G_N_ELEMENTS(BAND_NAMES); i++)
        equate(text, BAND_NAMES[i], i, NULL);
    g_string_append(text, "\n; The screen.\n");
    equate(text, "FB_TOP", design->top, "the play area's first line");
    equate(text, "FB_LINES", design->lines, NULL);
    equate(text, "FB_BACKDROPS", design->level_count, NULL);
    equate(text, "FB_BORDER", (unsigned)design->extras->screen.border, NULL);
    equate(text, "FB_CURTAIN", curtain_attribute(design), "an attribute that shows only the background");
    equate(text, "FB_MARKER", design->marker, "the attribute that the game must not use");
    equate(text, "FB_DIGITS", design->extras->score.digits, NULL);
    equate(text, "FB_SCORE_AT", line_address(design->score.y) + design->score.x / CELL, NULL);
    equate(text, "FB_SCORE_ABOVE", design->score.width > 0 && design->score.y < design->top, NULL);
    equate(text, "FB_SCORE_BELOW", design->score.width > 0 && design->score.y > design->top, NULL);
}

static void write_plan(const Plan *plan, GString *text)
{
    static const char *const PACES[] = {"FB_PACE_BUS", "FB_PACE_AHEAD", "FB_PACE_BEHIND", "FB_PACE_LATE"};
    const Design *design = plan->design;
    g_string_append(text, "\n; The plan, where there is a floating bus.\n");
    equate(text, "FB_BUS", plan->bus.possible, NULL);
    equate(text, "FB_BUS_EARLY_LINES", plan->bus.early_lines, "drawn before the marker comes");
    equate(text, "FB_BUS_DELAY", plan->bus.guard, NULL);
    equate(text, "FB_BUS_SCORE_DELAY", plan->bus.score_delay, NULL);
    g_string_append(text, "\n; The plan, where there is only the interrupt.\n");
    for (unsigned pace = PACE_AHEAD; pace < G_N_ELEMENTS(PACES); pace++)
        equate(text, PACES[pace], pace, NULL);
    g_string_append_printf(text, "%-23s equ %s\n", "FB_PACE", PACES[plan->interrupt.pace]);
    equate(text, "FB_GUARD", plan->interrupt.guard, NULL);
    equate(text, "FB_LINES_CREDIT", plan->interrupt.lines_credit, NULL);
    equate(text, "FB_FIRST_OBJECTS", plan->interrupt.first_objects, "drawn before the interrupt");
    equate(text, "FB_SCORE_DELAY", plan->interrupt.score_delay, NULL);
    g_string_append(text, "\n; The sprites, and the bytes of a script.\n");
    equate(text, "FB_MIRRORS", plan->drawings.mirrors, NULL);
    equate(text, "FB_ERASES", !design->scrolls, NULL);
    equate(text, "FB_PAINTS", design->paints, NULL);
    equate(text, "FB_COLUMNS_CREDIT", COLUMNS_CREDIT, NULL);
    equate(text, "FB_END", SCRIPT_END, NULL);
    equate(text, "FB_ERASE", SCRIPT_ERASE, NULL);
    equate(text, "FB_NEXT_ROW", SCRIPT_NEXT_ROW, NULL);
    equate(text, "FB_SKIP_ROW", SCRIPT_SKIP_ROW, NULL);
    equate(text, "FB_ROW", SCRIPT_ROW, "plus the band; then its place in a page, and the page");
    g_string_append(text, "\n; Where things go.\n");
    equate(text, "FB_STORE_BYTES", plan->store_bytes, NULL);
    equate(text, "FB_KIT_AT", plan->kit_at, NULL);
    equate(text, "FB_CODE_AT", design->extras->place.code, "0 puts the game straight after the kit");
    equate(text, "FB_WORK", plan->work_at, NULL);
    equate(text, "FB_WORK_BYTES", plan->work_end - plan->work_at, NULL);
    equate(text, "FB_COPIES", plan->work_at, NULL);
    equate(text, "FB_COPY_PAGES", copy_pages(design), NULL);
    equate(text, "FB_UNROLLED", plan->unrolled_at, NULL);
    equate(text, "FB_VECTORS", plan->vectors_at, NULL);
    equate(text, "FB_HANDLER", (plan->vectors_at / 256 + 1) * 257, NULL);
    equate(text, "FB_STACK_TOP", (plan->vectors_at / 256 + 1) * 257, "it has what lies between the two");
}

static void write_lists(const Design *design, GString *text)
{
    const Scene *scene = design->scene;
    g_string_append(text, "\nFB_SCROLL_BANDS macro\n");
    for (unsigned band = 0; band < BANDS; band++)
        if (design->has_band[band])
            g_string_append_printf(text, "        FB_SCROLL %u\n", band);
    g_string_append(text, "        endm\n\nFB_PREPARE_OBJECTS macro\n");
    for (unsigned i = 0; i < scene->objects->len; i++) {
        if (!design->scrolls)
            g_string_append_printf(text, "        FB_PREPARE_ERASE fb_draw%u,fb_erase%u\n", i, i);
        g_string_append_printf(text, "        FB_PREPARE %u,fb_draw%u\n", i, i);
    }
    g_string_append(text, "        endm\n\nFB_CALL_HOOKS macro\n");
    source_hook_calls(text, scene, "call");
    g_string_append(text, "        endm\n");
}

void write_scene_equates(const Plan *plan, GString *text)
{
    write_interface(plan->design, text);
    write_plan(plan, text);
    write_lists(plan->design, text);
    write_drive(plan->design, text);
}

GArray *scroller_names(const void *plan)
{
    const Design *design = ((const Plan *)plan)->design;
    const Extras *extras = design->extras;
    GArray *names = names_of_scene(design->scene);
    for (unsigned i = 0; i < extras->backdrop_count; i++)
        names_add(names, (Name){"BACKDROP", extras->backdrops[i].name, i, extras->backdrops[i].line});
    for (unsigned i = 0; i < design->scene->areas->len; i++) {
        const GameArea *area = scene_area(design->scene, i);
        names_add(names,
                  (Name){"BITMAP", area->name, line_address(area->box.y) + area->box.x / CELL, area->line});
        names_add(names, (Name){"ATTRIBUTES", area->name, attribute_address(area->box.y) + area->box.x / CELL,
                                area->line});
    }
    return names;
}

void write_scene_names(const Plan *plan, GString *text)
{
    g_autoptr(GArray) names = scroller_names(plan);
    g_string_append_c(text, '\n');
    for (unsigned i = 0; i < names->len; i++) {
        const Name *name = &g_array_index(names, Name, i);
        g_autofree char *symbol = name_symbol(name);
        if (strcmp(name->prefix, "OBJECT") == 0)
            g_string_append_printf(text, "%-23s equ fb_objects+%u*FB_OBJECT_SIZE\n", symbol, name->value);
        else
            equate(text, symbol, name->value, NULL);
    }
}
