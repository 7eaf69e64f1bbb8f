#include "kits/bbc/emit.h"
#include "kits/names.h"
#include "kits/source.h"

/* The panel follows the kit's five pages of variables. */
static unsigned panel_address(const Plan *plan)
{
    return plan->extras->place.kit + 5 * 256;
}

GArray *pipeline_names(const void *any_plan)
{
    const Plan *plan = any_plan;
    const Scene *scene = plan->scene;
    const Extras *extras = plan->extras;
    GArray *names = names_of_scene(scene);
    for (unsigned i = 0; i < scene->sprites->len; i++)
        names_add(names, (Name){"KIND", scene_sprite(scene, i)->name, i, scene_sprite(scene, i)->line});
    for (unsigned type = 0; type < TILE_TYPES; type++)
        names_add(names, (Name){"TILE", extras->tiles[type].name, type, extras->tiles[type].line});
    for (unsigned i = 0; i < extras->backdrops->len; i++) {
        const BackdropCall *backdrop = &g_array_index(extras->backdrops, BackdropCall, i);
        names_add(names, (Name){"BACKDROP", backdrop->name, i, backdrop->line});
    }
    for (unsigned i = 0; i < scene->areas->len; i++) {
        const GameArea *area = scene_area(scene, i);
        names_add(names, (Name){"SCREEN", area->name, panel_address(plan) + area->box.x * 4, area->line});
    }
    return names;
}

static void write_engine(const Plan *plan, GString *text)
{
    enum { FAST_CELL_QUADS = 3, COMPACT_CELL_QUADS = 12 };
    const Extras *extras = plan->extras;
    const Tables *tables = &plan->tables;
    const Point followed = plan->first.slots[0].figure.place;
    bool hashes = false;
    for (unsigned i = 0; i < tables->class_count; i++)
        hashes |= tables->classes[i].rule == BY_HASH || tables->classes[i].rule == BY_LEAVES;
    g_string_append(text, "\n; For the engine.\n");
    acme_equate(text, "FB_KIT_AT", extras->place.kit, NULL);
    acme_equate(text, "FB_CODE_AT", extras->place.code, "0: after the kit");
    acme_equate(text, "FB_ZERO_PAGE", extras->place.zero_page, NULL);
    acme_equate(text, "FB_COMPACT", extras->screen.is_compact, "which plotter");
    acme_equate(text, "FB_CELL_QUADS", extras->screen.is_compact ? COMPACT_CELL_QUADS : FAST_CELL_QUADS,
                "for a cell of the strip");
    acme_equate(text, "FB_FOLLOWED", plan->first.follow, NULL);
    acme_equate(text, "FB_FOLLOWED_X", (uint16_t)(followed.x - plan->first.origin.x),
                "from the screen's corner");
    acme_equate(text, "FB_FOLLOWED_Y",
                plan->scene->objects->len > 0 ? (uint16_t)(scene_object(plan->scene, 0)->mover.y * LINE) : 0,
                NULL);
    acme_equate(text, "FB_CAVES", tables->caves.rock_count > 0, NULL);
    acme_equate(text, "FB_ROCKS", tables->caves.rock_count, NULL);
    acme_equate(text, "FB_SURFACE", tables->caves.surface, NULL);
    acme_equate(text, "FB_HILLS", 3, "rows in which the surface wanders");
    acme_equate(text, "FB_CAVE_LOW", tables->caves.least, NULL);
    acme_equate(text, "FB_CAVE_WIDTH", tables->caves.span, NULL);
    acme_equate(text, "FB_SPANS", plan->span_count, NULL);
    acme_equate(text, "FB_PLACEHOLDERS", extras->placeholder_count + tables->entry_count > 0, NULL);
    acme_equate(text, "FB_ENTRIES", tables->entry_count, NULL);
    acme_equate(text, "FB_ITEMS", plan->item_count, NULL);
    acme_equate(text, "FB_CLASSES", tables->class_count, NULL);
    acme_equate(text, "FB_HASHES", hashes, NULL);
    acme_equate(text, "FB_WATER", plan->has_water, NULL);
    acme_equate(text, "FB_SEA_COLOUR", extras->water.colour, NULL);
    acme_equate(text, "FB_SHORE_COLOUR", extras->water.shore, NULL);
    acme_equate(text, "FB_PANEL", plan->has_panel, NULL);
    acme_equate(text, "FB_SCORE_DIGITS", extras->score.digits, NULL);
    g_string_append_printf(text, "FB_TOP_SCORE            = $%06X\n",
                           0x999999U >> 4 * (6 - extras->score.digits));
    acme_equate(text, "FB_SCORE_X", extras->score.x, NULL);
}

static void write_drive(const Plan *plan, GString *text)
{
    const unsigned slots = plan->tables.own_slots;
    uint8_t drifts[2 * SLOTS][3] = {{0}};
    uint8_t habits[SLOTS][2] = {{0}};
    for (unsigned i = 0; i < plan->scene->objects->len; i++) {
        const Object *object = scene_object(plan->scene, i);
        for (unsigned axis = 0; axis < 2; axis++) {
            const Drift *drift = &plan->drifts[i][axis];
            memcpy(drifts[axis * slots + i],
                   (const uint8_t[]){(uint8_t)drift->step, (uint8_t)drift->span, (uint8_t)drift->left}, 3);
        }
        habits[i][0] = (uint8_t)object->mover.joystick;
        habits[i][1] = (uint8_t)object->animate;
    }
    g_string_append(text, "\n!macro fb_drive {\n");
    acme_column(text, "fb_drive_steps", &drifts[0][0], 3, (size_t)2 * slots);
    acme_column(text, "fb_drive_spans", &drifts[0][1], 3, (size_t)2 * slots);
    acme_column(text, "fb_drive_left", &drifts[0][2], 3, (size_t)2 * slots);
    acme_column(text, "fb_drive_sticks", &habits[0][0], 2, slots);
    acme_column(text, "fb_drive_periods", &habits[0][1], 2, slots);
    g_string_append(text, "}\n");
}

void pipeline_write_equates(const Plan *plan, GString *text)
{
    g_autoptr(GArray) names = pipeline_names(plan);
    g_string_append(text, "\n; For the game.\n");
    acme_names(text, names);
    acme_equate(text, "FB_OBJECTS", plan->tables.own_slots, "the first slots, which are the game's own");
    acme_equate(text, "FB_KINDS", plan->tables.kind_count, NULL);
    acme_equate(text, "FB_LOOKS", plan->tables.look_count, NULL);
    acme_equate(text, "FB_BACKDROPS", plan->backdrop_count, NULL);
    write_engine(plan, text);
    g_string_append(text, "\n!macro fb_call_hooks {\n");
    source_hook_calls(text, plan->scene, "jsr");
    g_string_append(text, "}\n");
    if (plan->scene->code_path == NULL)
        write_drive(plan, text);
}
