#include "kits/bbc/twin_input.h"

#include "machines/bbc.h"

enum { SHOWN = 8 * SLOTS, IDLE = 0xFF };

const uint8_t *memory_at(const Memory *memory, const char *name)
{
    return memory->ram + kit_address(memory->symbols, name) % SCREEN_AT;
}

Point memory_place(const Memory *memory, const char *name)
{
    const uint8_t *bytes = memory_at(memory, name);
    return (Point){(uint16_t)(bytes[2] << 8 | bytes[0]), (uint16_t)(bytes[3] << 8 | bytes[1])};
}

/* The eight tables follow one another. */
static Figure figure_at(const uint8_t *row)
{
    uint8_t bytes[8];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = row[i * SLOTS];
    return (Figure){{(uint16_t)(bytes[2] << 8 | bytes[0]), (uint16_t)(bytes[3] << 8 | bytes[1])},
                    bytes[4],
                    bytes[5],
                    bytes[6],
                    bytes[7]};
}

void memory_figures(const Memory *memory, bool as_shown, Figure figures[SLOTS])
{
    const Tables *tables = &memory->plan->tables;
    const uint8_t *rows = memory_at(memory, "fb_x_fraction") + (as_shown ? SHOWN : 0);
    for (unsigned i = 0; i < SLOTS; i++) {
        Figure figure = figure_at(rows + i);
        figure.place.x &= 0x10000 - PIXEL;
        figure.place.y &= 0x10000 - LINE;
        figures[i] = figure.place.y >= TILE && figure.sprite < tables->look_count
                         ? twin_dressed(tables, figure)
                         : (Figure){0};
    }
}

static bool check_slot(const Tables *tables, const Slot *slot, unsigned number, GError **error)
{
    if (!slot_is_live(slot))
        return true;
    if (slot->figure.sprite >= tables->look_count)
        return FAIL(error, FB_FALLS_SHORT, "the game gives slot %u the look %u, and there are %u", number,
                    slot->figure.sprite, tables->look_count);
    if (slot->kind >= tables->kind_count)
        return FAIL(error, FB_FALLS_SHORT, "the game gives slot %u the kind %u, and there are %u", number,
                    slot->kind, tables->kind_count);
    return slot->home <= tables->entry_count ||
           FAIL(error, FB_FALLS_SHORT, "the game changes fb_home, which is the kit's, in slot %u", number);
}

bool memory_stage(const Memory *memory, Stage *stage, GError **error)
{
    const Tables *tables = &memory->plan->tables;
    const uint8_t *rows = memory_at(memory, "fb_x_fraction");
    const uint8_t *kinds = memory_at(memory, "fb_kind");
    const uint8_t *states = memory_at(memory, "fb_state");
    const uint8_t *homes = memory_at(memory, "fb_home");
    const uint8_t *parked = memory_at(memory, "fb_parked_kind");
    *stage = (Stage){.origin = memory_place(memory, "fb_origin"),
                     .goal = memory_place(memory, "fb_goal"),
                     .camera = memory_place(memory, "fb_camera"),
                     .follow = *memory_at(memory, "fb_follow"),
                     .turns = *memory_at(memory, "fb_turns"),
                     .patrol_x = memory_at(memory, "fb_patrol")[0],
                     .patrol_y = memory_at(memory, "fb_patrol")[1],
                     .is_stepping = *memory_at(memory, "fb_job") != IDLE,
                     .is_stale = *memory_at(memory, "fb_stale") != 0};
    memcpy(stage->data, memory_at(memory, "fb_entry_data"), tables->entry_count);
    for (unsigned i = 0; i < PARKED; i++) {
        stage->parked[i] =
            (Parked){parked[i], parked[PARKED + i], parked[2 * PARKED + i], parked[3 * PARKED + i]};
        if (stage->parked[i].y != 0 && stage->parked[i].kind >= tables->kind_count)
            return FAIL(error, FB_FALLS_SHORT, "the game writes over the secondary table");
    }
    for (unsigned i = 0; i < SLOTS; i++) {
        stage->slots[i] = (Slot){figure_at(rows + i), kinds[i], states[i], homes[i]};
        if (!check_slot(tables, &stage->slots[i], i, error))
            return false;
    }
    if (!kit_check_backdrop(*memory_at(memory, "fb_backdrop"), memory->plan->backdrop_count, error))
        return false;
    return stage->follow < SLOTS || stage->follow == UINT8_MAX ||
           FAIL(error, FB_FALLS_SHORT, "the game puts %u in fb_follow, which is neither a slot nor $FF",
                stage->follow);
}

Weather pipeline_weather(const Plan *plan, unsigned sky, unsigned water)
{
    return (Weather){(uint8_t)(sky % COLOURS), (uint8_t)plan->extras->water.shore,
                     (uint8_t)plan->extras->water.colour, plan->has_water, (uint16_t)water};
}

Weather memory_weather(const Memory *memory)
{
    const uint8_t *water = memory_at(memory, "fb_water");
    if (*memory_at(memory, "fb_flash_left") != 0)
        return (Weather){.sky = *memory_at(memory, "fb_flash_colour") % COLOURS};
    return pipeline_weather(memory->plan, *memory_at(memory, "fb_sky"), (unsigned)water[1] << 8 | water[0]);
}

Panel pipeline_panel(const Plan *plan, long score)
{
    const Extras *extras = plan->extras;
    return (Panel){extras->panel.art != NULL ? extras->panel.art->pixels : NULL, extras->score.x,
                   extras->score.digits, extras->score.colour, score};
}

void pipeline_draw_screen(const Plan *plan, const Sight *sight, uint8_t *screen)
{
    twin_draw_world(&(Canvas){screen, sight->origin, SCREEN_WIDTH, SCREEN_LINES, true}, &plan->tables,
                    sight->figures, G_N_ELEMENTS(sight->figures));
}

void pipeline_draw_picture(const Plan *plan, const Sight *sight, uint8_t *screen, uint8_t *pixels)
{
    Raster raster = {pixels + (size_t)FIRST_LINE * BBC_WIDTH + FIRST_DOT, BBC_WIDTH, PIXEL_DOTS};
    memset(pixels, 0, (size_t)BBC_WIDTH * BBC_HEIGHT);
    twin_show(raster, &(Canvas){screen, sight->origin, SCREEN_WIDTH, SCREEN_LINES, true}, 0, SCREEN_WIDTH,
              sight->weather);
    if (!plan->has_panel)
        return;
    const Panel panel = pipeline_panel(plan, sight->score);
    raster.pixels += (size_t)SCREEN_LINES * BBC_WIDTH;
    twin_show_panel(raster, &panel);
    for (unsigned i = 0; i < plan->scene->areas->len; i++) {
        const Box box = scene_area(plan->scene, i)->box;
        for (size_t y = 0; y < PANEL_LINES; y++)
            memset(raster.pixels + y * BBC_WIDTH + (size_t)box.x * PIXEL_DOTS, KIT_ANY_COLOUR,
                   (size_t)box.width * PIXEL_DOTS);
    }
}

bool pipeline_draw_twin(const void *plan, const Symbols *symbols, const uint8_t *ram, uint8_t *pixels,
                        GError **error)
{
    const Memory memory = {plan, symbols, ram};
    Stage stage;
    Sight sight = {memory_place(&memory, "fb_origin"), memory_weather(&memory), .score = 0};
    if (!memory_stage(&memory, &stage, error) ||
        !kit_read_score(memory_at(&memory, "fb_score"), &sight.score, error))
        return false;
    g_autofree uint8_t *screen = g_malloc(SCREEN_BYTES);
    memory_figures(&memory, false, sight.figures);
    pipeline_draw_screen(plan, &sight, screen);
    pipeline_draw_picture(plan, &sight, screen, pixels);
    return true;
}
