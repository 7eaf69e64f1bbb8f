#include "kits/c64/emit.h"
#include "kits/names.h"
#include "kits/source.h"

enum {
    TIMER_PHASE = 58,
    TIMER_START = TIMER_PHASE - 11 /* it is started in cycle 8, and first counts three later */
};

GArray *multiplexer_names(const void *any_plan)
{
    const Plan *plan = any_plan;
    const Scene *scene = plan->scene;
    GArray *names = names_of_scene(scene);
    for (unsigned i = 0; i < names->len; i++)
        if (strcmp(g_array_index(names, Name, i).prefix, "LOOK") == 0)
            g_array_index(names, Name, i).value += plan->first_look;
    for (unsigned i = 0; i < plan->level_count; i++) {
        names_add(names,
                  (Name){"BACKDROP", plan->extras->backdrops[i].name, i, plan->extras->backdrops[i].line});
        for (unsigned band = 0; band < plan->levels[i].band_count; band++) {
            const Strip *strip = plan->levels[i].bands[band].strip;
            if (strip->level != EVERY_LEVEL || i == 0)
                names_add(names, (Name){"BAND", strip->name, band, strip->line});
        }
    }
    for (unsigned i = 0; i < scene->areas->len; i++) {
        const GameArea *area = scene_area(scene, i);
        const unsigned cell = area->box.y / CELL * COLUMNS + area->box.x / CELL;
        names_add(names, (Name){"SCREEN", area->name, plan->screen_at + cell, area->line});
        names_add(names, (Name){"COLOURS", area->name, 0xD800 + cell, area->line});
    }
    return names;
}

static void write_interface(const Plan *plan, GString *text)
{
    static const char *const CONTROLS[] = {"FB_UP", "FB_DOWN", "FB_LEFT", "FB_RIGHT", "FB_FIRE"};
    const Extras *extras = plan->extras;
    g_autoptr(GArray) names = multiplexer_names(plan);
    g_string_append(text, "\n; For the game.\n");
    acme_names(text, names);
    for (unsigned i = 0; i < G_N_ELEMENTS(CONTROLS); i++)
        acme_equate(text, CONTROLS[i], 1U << i, NULL);
    acme_equate(text, "FB_WINDOW_X", LEFT_X, "an object's x and y in the window's top left corner");
    acme_equate(text, "FB_WINDOW_Y", TOP_Y, NULL);
    acme_equate(text, "FB_OBJECTS", plan->scene->objects->len, NULL);
    acme_equate(text, "FB_BACKDROPS", plan->level_count, NULL);
    acme_equate(text, "FB_BANDS", MAX(plan->most_bands, 1), NULL);
    acme_equate(text, "FB_CROWD", plan->crowd, "only eight objects can have their tops within so many lines");
    g_string_append(text, "\n; The screen, and where things go.\n");
    acme_equate(text, "FB_BORDER", (unsigned)extras->screen.border, NULL);
    acme_equate(text, "FB_DIGITS", extras->score.digits, NULL);
    acme_equate(text, "FB_SCORE_AT",
                plan->screen_at + extras->score.y / CELL * COLUMNS + extras->score.x / CELL, NULL);
    acme_equate(text, "FB_BANK", extras->place.bank, NULL);
    acme_equate(text, "FB_CHARACTERS", plan->characters_at, NULL);
    acme_equate(text, "FB_SCREEN", plan->screen_at, NULL);
    acme_equate(text, "FB_SHAPES", plan->shapes_at, NULL);
    acme_equate(text, "FB_ZERO_PAGE", extras->place.zero_page, NULL);
    acme_equate(text, "FB_KIT_AT", extras->place.kit, "0 puts it straight after what comes before");
    acme_equate(text, "FB_CODE_AT", extras->place.code, NULL);
}

static void write_multiplexer(const Plan *plan, GString *text)
{
    static const char *const SETTING_NAMES[SETTINGS] = {"FB_SETS_POINTER", "FB_SETS_COLOUR", "FB_SETS_MODE",
                                                        "FB_SETS_WIDE", "FB_SETS_TALL"};
    bool natures[NATURE_FLAME + 1] = {false};
    bool ranked = plan->extras->zones->len > 0;
    for (unsigned i = 0; i < plan->scene->objects->len; i++) {
        natures[nature_of(plan, i)] = true;
        ranked |= nature_of(plan, i) != NATURE_SOLID ||
                  scene_object(plan->scene, i)->priority != scene_object(plan->scene, 0)->priority;
    }
    g_string_append(text, "\n; The multiplexer. A job writes only what the looks differ in.\n");
    for (unsigned i = 0; i < SETTINGS; i++)
        acme_equate(text, SETTING_NAMES[i], plan->sets[i], NULL);
    acme_equate(text, "FB_ANY_WIDE", plan->any_wide, NULL);
    acme_equate(text, "FB_ANY_TALL", plan->any_tall, NULL);
    acme_equate(text, "FB_TALL_MASK", plan->any_tall && !plan->sets[SETS_TALL] ? UINT8_MAX : 0, NULL);
    acme_equate(text, "FB_LOOKS", plan->looks.count, NULL);
    acme_equate(text, "FB_FIRST_LOOK", plan->first_look, "a look is a sprite pointer");
    acme_equate(text, "FB_SHARED_COLOUR0", plan->looks.shared[0], NULL);
    acme_equate(text, "FB_SHARED_COLOUR1", plan->looks.shared[1], NULL);
    acme_equate(text, "FB_HEIGHT", plan->height, NULL);
    acme_equate(text, "FB_HIGHEST", plan->highest, "the least Y that gets a sprite");
    acme_equate(text, "FB_LEAD", plan->lead, NULL);
    acme_equate(text, "FB_DALLIES", plan->dallies, "a job may begin later if at most one other is near");
    acme_equate(text, "FB_RANKS", ranked, "objects differ in their claims");
    acme_equate(text, "FB_SOLID", RANK_SOLID, "ranks; a priority is added");
    acme_equate(text, "FB_IN_ZONE", RANK_IN_ZONE, NULL);
    acme_equate(text, "FB_JUST_HIDDEN", RANK_JUST_HIDDEN, NULL);
    acme_equate(text, "FB_WEIGHS", natures[NATURE_MOVING] || (natures[NATURE_FLAME] && natures[NATURE_SOLID]),
                "some are toggled, and some may not be");
    acme_equate(text, "FB_ANY_MOVING", natures[NATURE_MOVING], NULL);
    acme_equate(text, "FB_PAIRS", plan->extras->toggles->len, NULL);
    acme_equate(text, "FB_SPLITS", plan->has_splits, NULL);
    acme_equate(text, "FB_TIMER_PHASE", TIMER_PHASE, NULL);
    acme_equate(text, "FB_TIMER_START", TIMER_START, NULL);
}

static void write_lists(const Plan *plan, GString *text)
{
    const Scene *scene = plan->scene;
    const GArray *toggles = plan->extras->toggles;
    g_string_append(text, "\n!macro fb_rank_objects {\n");
    for (unsigned i = 0; i < scene->objects->len; i++) {
        if (nature_of(plan, i) == NATURE_FLAME)
            g_string_append_printf(text, "        +fb_rank_flame %u\n", i);
        else if (nature_of(plan, i) == NATURE_MOVING)
            g_string_append_printf(text, "        +fb_rank_mover %u, %u\n", i,
                                   scene_object(scene, i)->priority);
    }
    for (unsigned i = 0; i < toggles->len; i++)
        g_string_append_printf(text, "        +fb_toggle %u, %u, %u\n", i,
                               g_array_index(toggles, Toggle, i).objects[0],
                               g_array_index(toggles, Toggle, i).objects[1]);
    g_string_append(text, "}\n\n!macro fb_sort_objects {\n");
    for (unsigned i = 0; i < scene->objects->len; i++)
        g_string_append_printf(text, "        +fb_sort_object %u, %d\n", i,
                               nature_of(plan, i) == NATURE_MOVING);
    g_string_append(text, "}\n\n!macro fb_untoggle_pairs {\n");
    for (unsigned i = 0; i < toggles->len; i++)
        g_string_append_printf(text, "        +fb_untoggle %u\n", i);
    g_string_append(text, "}\n\n!macro fb_call_hooks {\n");
    source_hook_calls(text, scene, "jsr");
    g_string_append(text, "}\n");
}

void multiplexer_write_equates(const Plan *plan, GString *text)
{
    write_interface(plan, text);
    write_multiplexer(plan, text);
    write_lists(plan, text);
    if (plan->scene->code_path == NULL)
        multiplexer_write_drive(plan, text);
}
