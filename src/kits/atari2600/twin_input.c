#include "kits/atari2600/twin_input.h"

#include "kits/atari2600/twin.h"
#include "kits/twin_input.h"

static const TwinRole ROLES[TIA_OBJECTS] = {TWIN_PLAYER0, TWIN_PLAYER1, TWIN_MISSILE0, TWIN_MISSILE1,
                                            TWIN_BALL};

static const uint8_t *variable(const Ram *memory, const char *name)
{
    return memory->ram + MAX(kit_address(memory->symbols, name), RAM_START) - RAM_START;
}

static bool read_thing(const Design *design, const Ram *memory, unsigned id, unsigned index, TwinThing *thing,
                       GError **error)
{
    const Entry *entry = &design->entries[index];
    *thing = (TwinThing){variable(memory, "fb_x")[index],
                         variable(memory, "fb_y")[index],
                         variable(memory, "fb_flags")[index],
                         {0}};
    if (entry->bar != NULL) {
        thing->look = (TwinLook){.width = entry->bar->width, .height = entry->bar->height, .stretch = 1};
        return true;
    }
    const unsigned number = variable(memory, "fb_look")[index];
    if (number >= design->looks->len || !design_look(design, number)->worn_by[id])
        return FAIL(error, FB_FALLS_SHORT,
                    "the game gives the object of line %u look %u; it can wear only its own sprite, and "
                    "those that no object starts with",
                    entry->mover->line, number);
    const Look *look = design_look(design, number);
    const Sprite *sprite = scene_sprite(design->scene, look->sprite);
    thing->look = (TwinLook){sprite->art->pixels + (size_t)look->frame * sprite->width, sprite->art->width,
                             sprite->width, sprite->art->height, sprite->stretch};
    return true;
}

static bool read_things(const Plan *plan, const Ram *memory, TwinFrame *frame, GError **error)
{
    const Design *design = plan->design;
    int wearers[PLAYERS] = {0, 1};
    if (design->flickers)
        twin_take_turns(variable(memory, "fb_flags"), design->scene->objects->len,
                        *variable(memory, "fb_turn"), wearers);
    for (unsigned id = 0; id < TIA_OBJECTS; id++) {
        const Feed *feed = plan_feed(&plan->schedule, FEEDS_GRAPHICS, id);
        const int index = id <= TIA_P1 ? wearers[id] : (int)design->parts[id].entry;
        if (id <= TIA_P1)
            frame->missile_colours[id] = design->parts[id].idle_ink;
        frame->y_parity[ROLES[id]] = feed != NULL && feed->step == 2 ? (int)feed_y_parity(design, feed) : -1;
        if (feed != NULL && index >= 0 &&
            !read_thing(design, memory, id, (unsigned)index, &frame->things[ROLES[id]], error))
            return false;
    }
    return true;
}

static bool read_score(const Ram *memory, TwinFrame *frame, GError **error)
{
    for (unsigned i = 0; i < frame->scores * frame->digits / 2; i++) {
        frame->score[i] = variable(memory, "fb_score")[i];
        if (!kit_check_score(frame->score[i], error))
            return false;
    }
    return true;
}

bool draw_twin_from_ram(const void *any_plan, const Symbols *symbols, const uint8_t *ram, uint8_t *pixels,
                        GError **error)
{
    const Plan *plan = any_plan;
    const Design *design = plan->design;
    const Extras *extras = design->extras;
    const Ram memory = {symbols, ram};
    const unsigned number = *variable(&memory, "fb_backdrop");
    if (!kit_check_backdrop(number, design->backdrop_count, error))
        return false;
    const Backdrop *backdrop = &design->backdrops[number];
    uint8_t wall_colours[MOST_LINES];
    for (unsigned line = 0; line < design->field_lines; line++)
        wall_colours[line] = backdrop->values[LAYER_INK][line] >> 1;

    TwinFrame frame = {
        .lines = extras->screen.lines,
        .band = design->band,
        .border = extras->border.height,
        .border_colour = (uint8_t)extras->border.colour,
        .sides = extras->border.sides,
        .scores = extras->score.players,
        .digits = extras->score.digits,
        .score_colours = {(uint8_t)extras->score.colours[0], (uint8_t)extras->score.colours[1]},
        .backdrop = backdrop->colours,
        .wall_colours = wall_colours};
    if (!read_score(&memory, &frame, error) || !read_things(plan, &memory, &frame, error))
        return false;
    const FbModel *model = design->scene->model;
    memset(pixels, 0, (size_t)model->width * model->height);
    twin_draw(&frame, pixels + (size_t)(design->top_blank - model->first_line) * model->width);
    return true;
}
