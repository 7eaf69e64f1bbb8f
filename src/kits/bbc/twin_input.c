#include "kits/bbc/twin_input.h"

#include "machines/bbc.h"

enum { SHOWN = 8 * SLOTS, IDLE = 0xFF };

const uint8_t *memory_at(const Memory *memory, const char *name)
{
    unsigned address = 0;
    symbols_value(memory->symbols, name, &address);
    return memory->ram + address % SCREEN_AT;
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

/* `front` is added to each colour that shows. */
static bool shows_art(const Plan *plan, Figure figure, bool is_tile, const Art *art, Box box, unsigned front)
{
    uint8_t bytes[CELL_WIDTH / 2 * CELL_LINES] = {0};
    const Canvas canvas = {bytes, {0, 0}, CELL_WIDTH, CELL_LINES, false};
    twin_plot(&canvas, &plan->tables.sheet, figure, is_tile);
    for (unsigned y = 0; y < CELL_LINES; y++) {
        for (unsigned x = 0; x < CELL_WIDTH; x++) {
            const uint8_t colour = x < box.width && y < box.height ? art_at(art, box.x + x, y) : ART_CLEAR;
            if (twin_pixel(&canvas, x, y) != (colour == ART_CLEAR ? 0 : colour + front))
                return false;
        }
    }
    return true;
}

bool pipeline_check_dwellers(const Plan *plan, GError **error)
{
    const GArray *dwellers = plan->extras->dwellers;
    for (unsigned i = 0; i < dwellers->len; i++) {
        const Dweller *dweller = &g_array_index(dwellers, Dweller, i);
        bool is_there = dweller->placeholder == NO_PLACEHOLDER;
        for (unsigned y = 1; y < WORLD_TILES && !is_there; y++)
            is_there = (twin_cell(&plan->tables, (uint8_t)(dweller->place.x / TILE), (uint8_t)y).found &
                        TYPE_BITS) == dweller->placeholder;
        if (!is_there)
            return scene_fail(plan->scene, dweller->line, error, FB_UNUSABLE,
                              "that placeholder is nowhere in column %d", dweller->place.x / TILE);
    }
    return true;
}

bool pipeline_check_packing(const Plan *plan, GError **error)
{
    const Tables *tables = &plan->tables;
    unsigned wrong = 0;
    for (unsigned kind = 0, look = 0; kind < tables->kind_count; kind++) {
        const Sprite *sprite = scene_sprite(plan->scene, kind);
        for (unsigned frame = 0; frame < sprite->frames; frame++, look++)
            if (!shows_art(plan, (Figure){.sprite = (uint8_t)look, tables->look_palettes[look]}, false,
                           sprite->art, (Box){frame * sprite->width, 0, sprite->width, sprite->art->height},
                           0))
                wrong = sprite->line;
    }
    for (unsigned type = PLACEHOLDERS; type < tables->type_count; type++) {
        const TileCall *tile = &plan->extras->tiles[type];
        if (type == EMPTY)
            continue;
        const Cell cell = {.tile = (uint8_t)type,
                           .palette = tile->palette_class != NO_CLASS
                                          ? tables->classes[tile->palette_class].palettes[0]
                                          : tables->types[type].palette};
        if (!shows_art(plan, twin_tile_figure(tables, cell), true, tile->art,
                       (Box){0, 0, CELL_WIDTH, CELL_LINES}, tile->is_behind ? 0 : IN_FRONT))
            wrong = tile->line;
    }
    return wrong == 0 || scene_fail(plan->scene, wrong, error, FB_FALLS_SHORT,
                                    "the sheet does not give this art back; the fault is Flyback's");
}
