#include "kits/bbc/plan.h"

enum { MIDDLE = WORLD_TILES / 2, HEADROOM = 4, QUADS = 78 };

/* Two octaves of noise, from 0 to 63, that join up round the world. The generator is the one in Numerical
 * Recipes: a seed must give the same caves for good. */
static void make_waves(Caves *caves, uint32_t seed)
{
    enum { BROAD = 8, FINE = 4 };
    uint8_t knots[WORLD_TILES / BROAD + WORLD_TILES / FINE];
    for (size_t i = 0; i < sizeof knots; i++)
        knots[i] = (uint8_t)((seed = seed * 1664525 + 1013904223) >> 24);
    const uint8_t *fine = knots + WORLD_TILES / BROAD;
    unsigned sum = 0;
    for (unsigned x = 0; x < WORLD_TILES; x++) {
        const unsigned broad =
            knots[x / BROAD] * (BROAD - x % BROAD) + knots[(x + BROAD) % WORLD_TILES / BROAD] * (x % BROAD);
        const unsigned ripple =
            fine[x / FINE] * (FINE - x % FINE) + fine[(x + FINE) % WORLD_TILES / FINE] * (x % FINE);
        sum += caves->waves[x] = (uint8_t)((3 * broad + 2 * ripple) / 128);
    }
    const unsigned mean = (4 * sum + WORLD_TILES / 2) / WORLD_TILES;
    caves->least = MAX(mean, caves->span / 2 + 1) - caves->span / 2;
}

static bool plan_caves(Plan *plan, GError **error)
{
    const Extras *extras = plan->extras;
    plan->tables.caves = extras->caves;
    make_waves(&plan->tables.caves, extras->world.seed);
    return extras->world.line == 0 || extras->caves.rock_count > 0 ||
           scene_fail(plan->scene, extras->world.line, error, FB_UNUSABLE,
                      "a world needs a rock to be made of, such as rock { ground = earth, slope = bank }");
}

static BackdropCall *owner_of(const Extras *extras, unsigned map)
{
    for (unsigned i = 0; i < extras->backdrops->len; i++)
        if (g_array_index(extras->backdrops, BackdropCall, i).map == (int)map)
            return &g_array_index(extras->backdrops, BackdropCall, i);
    return NULL;
}

/* The first that is no backdrop's; or NULL. */
static const MapCall *first_map(const Extras *extras)
{
    for (unsigned i = 0; i < extras->maps->len; i++)
        if (owner_of(extras, i) == NULL)
            return &g_array_index(extras->maps, MapCall, i);
    return NULL;
}

/* Where a backdrop does not say: at the first map's corner, on the surface, or in the middle of nowhere. */
static Backdrop usual_backdrop(const Extras *extras)
{
    Backdrop backdrop = {MIDDLE, MIDDLE, extras->screen.sky, extras->water.y};
    const MapCall *map = first_map(extras);
    if (map != NULL) {
        backdrop.x = map->x;
        backdrop.y = CLAMP(map->y, 1, WORLD_TILES - SCREEN_TILES);
    } else if (extras->world.line != 0) {
        backdrop.y = MAX(extras->caves.surface, HEADROOM + 1) - HEADROOM;
    }
    return backdrop;
}

/* Backdrops with maps of their own lie side by side, a screen apart, unless they say where. */
static bool lay_maps(Plan *plan, GError **error)
{
    const Extras *extras = plan->extras;
    const BackdropCall *calls = (const BackdropCall *)(void *)extras->backdrops->data;
    const Backdrop usual = plan->backdrops[0] = usual_backdrop(extras);
    unsigned next_x = 0;
    for (unsigned i = 0; i < extras->maps->len; i++) {
        MapCall *map = &g_array_index(extras->maps, MapCall, i);
        BackdropCall *owner = owner_of(extras, i);
        if (owner != NULL) {
            owner->x = (int)(map->x = owner->x != NOT_GIVEN ? (unsigned)owner->x : next_x);
            map->y = owner->y != NOT_GIVEN ? (unsigned)owner->y : usual.y;
        }
        unsigned width = 0;
        if (!pipeline_lay_map(plan, map, &width, error))
            return false;
        next_x = owner != NULL ? map->x + width + SCREEN_TILES : next_x;
    }
    plan->backdrop_count = MAX(extras->backdrops->len, 1);
    plan->has_water = extras->water.line != 0;
    for (unsigned i = 0; i < extras->backdrops->len; i++) {
        plan->backdrops[i] = (Backdrop){calls[i].x != NOT_GIVEN ? (unsigned)calls[i].x : usual.x,
                                        calls[i].y != NOT_GIVEN ? (unsigned)calls[i].y : usual.y,
                                        calls[i].sky != NOT_GIVEN ? (unsigned)calls[i].sky : usual.sky,
                                        calls[i].water != NOT_GIVEN ? (unsigned)calls[i].water : usual.water};
        plan->has_water |= calls[i].water != NOT_GIVEN;
    }
    return true;
}

/* An object turns round at the screen's edges, or no further out than it starts. */
static Drift plan_drift(int place, int step, int room)
{
    const int size = MAX(ABS(step), 1);
    const int behind = MAX(place, 0) / size;
    const int ahead = MAX(room - place, 0) / size;
    const bool goes_on = behind == 0 || (step > 0 && ahead > 0);
    return (Drift){step == 0 || behind + ahead == 0 ? 0
                   : goes_on                        ? size
                                                    : -size,
                   (unsigned)MIN(behind + ahead, UINT8_MAX),
                   (unsigned)MIN(goes_on ? ahead : behind, UINT8_MAX)};
}

static bool place_objects(Plan *plan, GError **error)
{
    const Scene *scene = plan->scene;
    const Extras *extras = plan->extras;
    Stage *first = &plan->first;
    if (scene->objects->len > SLOTS)
        return scene_fail(
            scene, scene_object(scene, SLOTS)->mover.line, error, FB_FALLS_SHORT,
            "there are %u objects, %u more than the %d slots; an item or a fixture takes one only "
            "while it is near",
            scene->objects->len, scene->objects->len - SLOTS, SLOTS);
    plan->tables.own_slots = MAX(scene->objects->len, 1);
    first->camera = first->origin = first->goal =
        (Point){(uint16_t)(plan->backdrops[0].x * TILE), (uint16_t)(plan->backdrops[0].y * TILE)};
    first->is_stale = true;
    for (unsigned i = 0; i < scene->objects->len; i++) {
        const Object *object = scene_object(scene, i);
        const int y = first->origin.y + object->mover.y * LINE;
        if (y < TILE)
            return scene_fail(scene, object->mover.line, error, FB_FALLS_SHORT,
                              "this object would be in the world's row 0, which marks a free slot");
        const Sprite *sprite = scene_sprite(scene, object->sprite);
        plan->drifts[i][0] = plan_drift(object->mover.x, object->mover.dx, SCREEN_WIDTH - (int)sprite->width);
        plan->drifts[i][1] =
            plan_drift(object->mover.y, object->mover.dy, SCREEN_LINES - (int)sprite->art->height);
        first->slots[i] =
            (Slot){{{(uint16_t)(first->origin.x + object->mover.x * PIXEL),
                     (uint16_t)(object->mover.hidden ? y % TILE : y)},
                    .sprite = (uint8_t)(scene_first_look(scene, object->sprite) + object->frame),
                    .flips = object->mirrored ? MIRRORED : 0},
                   .kind = (uint8_t)object->sprite};
    }
    const bool roams = extras->world.line != 0 || first_map(extras) != NULL;
    const bool follows = extras->screen.follow != NOT_GIVEN ? extras->screen.follow == 0
                                                            : roams && scene->objects->len > 0 &&
                                                                  scene_object(scene, 0)->mover.joystick != 0;
    first->follow = follows ? 0 : UINT8_MAX;
    return true;
}

unsigned pipeline_plot_cycles(const Plan *plan, unsigned look)
{
    const Geometry geometry = plan->tables.sheet.sprites[look];
    const unsigned width = (geometry.width >> 4) + 1U;
    const unsigned lines = (geometry.height >> 3) + 1U;
    const unsigned columns = width / 2 + 1;
    const unsigned bridges = (width + 2) / 4;
    const unsigned rows = (lines + 6) / 8;
    if (plan->extras->screen.is_compact)
        return 1300 + lines * (66 * (bridges + 1) + 31 * columns + 75) + rows * 110;
    return 1350 + 100 * columns + 45 * bridges + lines * (27 * columns + 13 * bridges + 23) +
           rows * (75 + 8 * columns);
}

/* An object is erased and drawn between two passes of the beam. */
static bool check_redraws(const Plan *plan, GError **error)
{
    enum { SLACK = 6 };
    for (unsigned kind = 0; kind < plan->tables.kind_count; kind++) {
        const Sprite *sprite = scene_sprite(plan->scene, kind);
        const unsigned plot =
            (pipeline_plot_cycles(plan, plan->tables.kinds[kind].look) + QUAD_CYCLES - 1) / QUAD_CYCLES;
        const unsigned quads = 2 * plot + (sprite->art->height - 1) / 4 + SLACK;
        if (quads > QUADS)
            return scene_fail(
                plan->scene, sprite->line, error, FB_FALLS_SHORT,
                "the compact plotter cannot erase and draw %u x %u pixels between two passes of the "
                "beam: it is %u cycles over. The fast one can",
                sprite->width, sprite->art->height, (quads - QUADS) * QUAD_CYCLES);
    }
    return true;
}

static bool check_panel(Plan *plan, GError **error)
{
    const Extras *extras = plan->extras;
    const unsigned score_end = extras->score.x + 4 * extras->score.digits;
    plan->has_panel = extras->panel.line != 0 || extras->score.line != 0 || plan->scene->areas->len > 0;
    for (unsigned i = 0; i < plan->scene->areas->len; i++) {
        const GameArea *area = scene_area(plan->scene, i);
        if (MAX(area->box.x, extras->score.x) < MIN(area->box.x + area->box.width, score_end))
            return scene_fail(plan->scene, area->line, error, FB_UNUSABLE,
                              "this area overlaps the score, which has x from %u to %u", extras->score.x,
                              score_end - 1);
    }
    return true;
}

void *pipeline_plan(const Scene *scene, GError **error)
{
    g_autofree Plan *plan = g_new0(Plan, 1);
    plan->scene = scene;
    plan->extras = scene->extras;
    memset(plan->tables.overlay, NOT_MAPPED, sizeof plan->tables.overlay);
    return plan_caves(plan, error) && lay_maps(plan, error) && pipeline_settle(plan, error) &&
                   pipeline_pack_art(plan, error) && place_objects(plan, error) &&
                   check_redraws(plan, error) && check_panel(plan, error) && pipeline_audit(plan, error)
               ? g_steal_pointer(&plan)
               : NULL;
}
