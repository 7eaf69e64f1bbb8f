/* It moves the objects as the stock driver would, and has the time to finish every update in its frame. */
#include "kits/bbc/flight.h"

#include "kits/bbc/twin_input.h"

enum { WIDEST = SCREEN_WIDTH + MOST_WIDENING * CELL_WIDTH, SPARE = 2 /* pixels, for a view at an odd one */ };

typedef struct {
    const Plan *plan;
    ViewOptions options;
    Stage stage;
    Drift drifts[SLOTS][2];
    unsigned frames;
    uint8_t screen[(WIDEST + SPARE) / 2 * SCREEN_LINES];
} Flight;

static void *begin(const void *any_plan, ViewOptions options, FbModel *model)
{
    const Plan *plan = any_plan;
    Flight *flight = g_new0(Flight, 1);
    flight->plan = plan;
    flight->options = options;
    flight->stage = plan->first;
    flight->stage.widening = options.wide;
    memcpy(flight->drifts, plan->drifts, sizeof flight->drifts);
    twin_tend(&plan->tables, &flight->stage);
    *model = *plan->scene->model;
    model->width = (uint16_t)(SCREEN_WIDTH + options.wide * CELL_WIDTH);
    model->height = SCREEN_LINES + (plan->has_panel ? PANEL_LINES : 0);
    model->pixel_width = 2 * model->pixel_height;
    return flight;
}

static int take_drift(Drift *drift)
{
    const int step = drift->step;
    if (step != 0 && --drift->left == 0)
        *drift = (Drift){-step, drift->span, drift->span};
    return step;
}

static Point moved(Point place, int across, int down)
{
    return (Point){(uint16_t)(place.x + across * PIXEL), (uint16_t)(place.y + down * LINE)};
}

/* What carries the view keeps off the world's first and last rows. */
static Point flown(const Flight *flight, Point place, int across, int down)
{
    const bool is_smooth = flight->options.is_smooth;
    if (!is_smooth && across != 0 && down != 0)
        *(flight->frames % 2 == 0 ? &across : &down) = 0;
    const Point next = is_smooth ? moved(place, across, 2 * down) : moved(place, 2 * across, 8 * down);
    return (Point){next.x, next.y < TILE || next.y / TILE == WORLD_TILES - 1 ? place.y : next.y};
}

static Point steered(const Flight *flight, const Figure *figure, int across, int down)
{
    const Patch patch = twin_patch(flight->plan->tables.sheet.sprites[figure->sprite]);
    const Point next = moved(figure->place, 2 * across, 4 * down);
    const Point origin = flight->stage.origin;
    return (Point){
        (uint16_t)(next.x - origin.x) / PIXEL + patch.width <= SCREEN_WIDTH ? next.x : figure->place.x,
        (uint16_t)(next.y - origin.y) / LINE + patch.height <= SCREEN_LINES ? next.y : figure->place.y};
}

static void drive(Flight *flight, int across, int down)
{
    const Plan *plan = flight->plan;
    Stage *stage = &flight->stage;
    bool has_pilot = false;
    for (unsigned i = 0; i < plan->scene->objects->len; i++) {
        const Object *object = scene_object(plan->scene, i);
        Figure *figure = &stage->slots[i].figure;
        if (!slot_is_live(&stage->slots[i]))
            continue;
        figure->place =
            moved(figure->place, take_drift(&flight->drifts[i][0]), take_drift(&flight->drifts[i][1]));
        has_pilot |= i == stage->follow || object->mover.joystick == 1;
        if (i == stage->follow)
            figure->place = flown(flight, figure->place, across, down);
        else if (object->mover.joystick == 1)
            figure->place = steered(flight, figure, across, down);
        if (object->animate != 0 && flight->frames % object->animate == 0)
            figure->sprite = plan->tables.next_looks[figure->sprite];
    }
    if (!has_pilot)
        stage->camera = flown(flight, stage->camera, across, down);
}

/* The native view is drawn in the BBC Micro's own ring of memory. */
static void draw(Flight *flight, uint8_t *pixels)
{
    const Plan *plan = flight->plan;
    const ViewOptions options = flight->options;
    const Point origin = options.is_smooth ? flight->stage.camera : flight->stage.origin;
    const unsigned left = (uint16_t)(origin.x - left_share(options.wide) * TILE) / PIXEL;
    const unsigned width = SCREEN_WIDTH + options.wide * CELL_WIDTH;
    const bool is_native = options.wide == 0 && !options.is_smooth;
    const Canvas canvas = {flight->screen,
                           {(uint16_t)(left / 2 * 2 * PIXEL), origin.y / LINE * LINE},
                           width + (is_native ? 0 : SPARE),
                           SCREEN_LINES,
                           is_native};
    Figure figures[SLOTS];
    for (unsigned i = 0; i < SLOTS; i++)
        figures[i] = twin_dressed(&plan->tables, flight->stage.slots[i].figure);
    twin_draw_world(&canvas, &plan->tables, figures, SLOTS);
    twin_show((Raster){pixels, width, 1}, &canvas, left % 2, width,
              pipeline_weather(plan, plan->backdrops[0].sky, plan->backdrops[0].water));
    const Panel panel = pipeline_panel(plan, 0);
    if (plan->has_panel)
        twin_show_panel(
            (Raster){pixels + (size_t)SCREEN_LINES * width + (width - SCREEN_WIDTH) / 2, width, 1}, &panel);
}

static ViewStatus fly(void *self, int across, int down, uint8_t *pixels)
{
    Flight *flight = self;
    const Tables *tables = &flight->plan->tables;
    Stage *stage = &flight->stage;
    const unsigned births = stage->births;
    flight->frames++;
    drive(flight, across, down);
    if (!flight->options.is_rigid)
        twin_yield(tables, stage, flight->options.wide);
    twin_tend(tables, stage);
    stage->origin = stage->goal;
    stage->is_stepping = false;
    draw(flight, pixels);
    const Canvas ring = {flight->screen, stage->origin, SCREEN_WIDTH, SCREEN_LINES, true};
    const Point shown = flight->options.is_smooth ? stage->camera : stage->origin;
    return (ViewStatus){shown.x / PIXEL,
                        shown.y / LINE,
                        SCREEN_AT + (unsigned)(twin_byte(&ring, 0, 0) - ring.bytes),
                        twin_free_slots(tables, stage),
                        stage->widening,
                        stage->births != births};
}

const Viewer PIPELINE_VIEWER = {begin, fly, pipeline_draw_world, pipeline_draw_sheet, pipeline_explain};
