#include "kits/c64/plan.h"

#include "kits/objects.h"

enum {
    LEAST_LEAD = 7,
    JOB_CYCLES = 8 + 2 * 6 + 13, /* Y, X and its high bits, and the look at whether it may begin */
    SETTING_CYCLES = 6,
    SPLIT_TEST_CYCLES = 10,
    WAKING_CYCLES = 58, /* from just missing a job's line to the job, less the look */
    LAST_CYCLES = 8,    /* of the line on which a sprite's Y is compared */
    HIGHEST_TALL = 16,
    BANK_BYTES = 0x4000
};

unsigned first_look_of(const Plan *plan, unsigned object)
{
    const Object *it = scene_object(plan->scene, object);
    const unsigned plain = scene_first_look(plan->scene, it->sprite) + it->frame;
    return it->mirrored ? plan->looks.all[plain].mirror : plain;
}

bool row_moves(const Band *band, unsigned row)
{
    const uint8_t *map = band->map + (size_t)row * band->columns;
    return memcmp(map, map + 1, band->columns - 1) != 0;
}

static void find_settings(Plan *plan)
{
    const Look *first = plan->looks.all;
    for (const Look *look = first; look < first + plan->looks.count; look++) {
        plan->sets[SETS_POINTER] |= look != first;
        plan->sets[SETS_COLOUR] |= look->colour != first->colour;
        plan->sets[SETS_MODE] |= look->multicolour != first->multicolour;
        plan->sets[SETS_WIDE] |= look->sprite->stretch != first->sprite->stretch;
        plan->sets[SETS_TALL] |= look->sprite->tall != first->sprite->tall;
        plan->any_wide |= look->sprite->stretch > 1;
        plan->any_tall |= look->sprite->tall;
    }
    plan->height = SPRITE_LINES * (plan->any_tall ? 2 : 1);
    plan->highest = plan->any_tall ? HIGHEST_TALL : FIRST_LINE - SPRITE_LINES;
}

static unsigned job_cycles(const Plan *plan)
{
    unsigned cycles = JOB_CYCLES + (plan->has_splits ? SPLIT_TEST_CYCLES : 0);
    for (unsigned i = 0; i < SETTINGS; i++)
        cycles += plan->sets[i] ? SETTING_CYCLES : 0;
    return cycles;
}

/* What is left to the processor of these raster lines, with so many sprites out. They are two runs at most.
 */
static int free_cycles(const Splits *splits, unsigned first, unsigned last, unsigned sprites)
{
    const int stolen = sprites > 0 ? MIN(2 * (int)sprites + 6, ALL_SPRITES_STEAL) : 0;
    int cycles = 0;
    for (unsigned line = first; line <= last; line++)
        cycles += splits->busy[line] ? 0 : SHORTEST_LINE - stolen - (is_bad_line(line) ? BAD_LINE_STEALS : 0);
    return cycles;
}

/* Any number of the sprites may end together and be wanted again together, while the others are still out. */
static bool lead_suffices(const Plan *plan, const Splits *splits)
{
    for (unsigned y = plan->highest + plan->height + 1 + plan->lead; y < FIRST_LINE + WINDOW_LINES - 1; y++)
        for (unsigned jobs = 1; jobs <= HARDWARE_SPRITES; jobs++)
            if (free_cycles(splits, y - plan->lead, y, HARDWARE_SPRITES - jobs) <
                (int)(jobs * job_cycles(plan)) + WAKING_CYCLES + LAST_CYCLES)
                return false;
    return true;
}

static void find_lead(Plan *plan)
{
    plan->lead = LEAST_LEAD;
    for (unsigned i = 0; i < plan->level_count; i++) {
        if (!lead_suffices(plan, &plan->splits[i])) {
            plan->lead++;
            i = G_MAXUINT; /* all again */
        }
    }
    /* That leaves four lines for two jobs, and nine for eight; enough for jobs that fit in the least lead. */
    plan->dallies = plan->lead == LEAST_LEAD && !plan->has_splits;
    plan->crowd = plan->height + 1 + plan->lead;
}

static bool check_zones(Plan *plan, GError **error)
{
    const GArray *zones = plan->extras->zones;
    for (unsigned i = 0; i < zones->len; i++) {
        const Zone *zone = &g_array_index(zones, Zone, i);
        for (unsigned j = 0; j < zone->count; j++) {
            const Mover *mover = &scene_object(plan->scene, zone->objects[j])->mover;
            plan->zones[zone->objects[j]] = zone;
            if (!mover->hidden && (unsigned)mover->y - zone->y >= zone->height)
                return scene_fail(plan->scene, mover->line, error, FB_UNUSABLE,
                                  "y is %d, outside its zone of line %u", mover->y, zone->line);
        }
        for (unsigned top = 0; top < WINDOW_LINES; top++) {
            unsigned kept = 0;
            for (const Zone *other = (const Zone *)(void *)zones->data; other <= zone; other++)
                kept += other->y < top + plan->crowd && top < other->y + other->height ? other->count : 0;
            if (kept > HARDWARE_SPRITES)
                return scene_fail(
                    plan->scene, zone->line, error, FB_FALLS_SHORT,
                    "the zones keep %u sprites within the %u lines from y = %u, and there are 8", kept,
                    plan->crowd, top);
        }
    }
    return true;
}

static bool check_objects(const Plan *plan, GError **error)
{
    const Scene *scene = plan->scene;
    for (unsigned i = 0; i < scene->objects->len; i++) {
        const Mover *mover = &scene_object(scene, i)->mover;
        if (!kit_check_object(scene, i, MOST_OBJECTS, WINDOW_LINES, "window", error))
            return false;
        if (mover->joystick != 0 && (mover->dx != 0 || mover->dy != 0))
            return scene_fail(scene, mover->line, error, FB_UNUSABLE,
                              "an object follows a joystick or has dx and dy, not both");
    }
    return true;
}

/* Banks 0 and 2 show the character ROM in their second 4K, and bank 3 ends with the processor's vectors. */
static bool place_video(Plan *plan, GError **error)
{
    enum { CHARACTER_BYTES = 0x800, SCREEN_BYTES = 0x400 };
    const unsigned bank = plan->extras->place.bank * BANK_BYTES;
    plan->characters_at = bank + (plan->extras->place.bank % 2 == 0 ? 0x2000 : 0);
    plan->screen_at = plan->characters_at + CHARACTER_BYTES;
    plan->shapes_at = plan->screen_at + SCREEN_BYTES;
    plan->shapes_end = plan->shapes_at + plan->looks.count * SHAPE_BYTES;
    plan->first_look = (plan->shapes_at - bank) / SHAPE_BYTES;
    const unsigned room = UINT8_MAX - plan->first_look;
    return plan->looks.count <= room ||
           scene_fail(plan->scene, 0, error, FB_FALLS_SHORT,
                      "with their mirror images the sprites have %u frames, %u more than VIC-II bank %u "
                      "holds; one_way saves those",
                      plan->looks.count, plan->looks.count - room, plan->extras->place.bank);
}

static unsigned copy_cycles(const Band *band)
{
    enum { OPENING = 50, TURN = 9, LOAD = 5, STORE = 5 };
    unsigned rows = 0;
    for (unsigned row = 0; row < band->rows; row++)
        rows += row_moves(band, row);
    return OPENING + copied_columns(band) * (TURN + rows * (LOAD + STORE * (COLUMNS / copied_columns(band))));
}

/* What the interrupts and the VIC-II leave, at the least, from the foot of one picture to a line of the next.
 */
static int cycles_until(const Plan *plan, const Splits *splits, unsigned raster)
{
    enum { FOOT = 252, INTERRUPTS_AND_SCORE = 320, SLEEP_CYCLES = 60 };
    const FbModel *model = plan->scene->model;
    const unsigned objects = plan->scene->objects->len;
    const unsigned out = MIN(objects, HARDWARE_SPRITES);
    const unsigned first_reuse = plan->highest + plan->height;
    const unsigned reuses =
        raster > first_reuse ? MIN(objects - out, ((raster - first_reuse) / plan->crowd + 1) * out) : 0;
    const unsigned sprite_lines = SPRITE_LINES + raster - MIN(raster, plan->highest);
    const unsigned stolen = MIN(sprite_lines * MIN(5 * out, ALL_SPRITES_STEAL), objects * plan->height * 5);
    return (int)((model->lines - FOOT) * model->line_cycles) + free_cycles(splits, 0, raster - 1, 0) -
           (int)(INTERRUPTS_AND_SCORE + stolen + out * job_cycles(plan) +
                 reuses * (job_cycles(plan) + SLEEP_CYCLES));
}

/* The bands are copied from the top down, and each must be done before the beam comes to it. */
static bool check_copies(const Plan *plan, const Level *level, const Splits *splits, GError **error)
{
    unsigned cycles = 0;
    for (unsigned row = 0; row < ROWS; row++) {
        for (const Band *band = level->bands; band < level->bands + level->band_count; band++) {
            if (band->strip->y != row * CELL)
                continue;
            cycles += copy_cycles(band);
            const int over = (int)cycles - cycles_until(plan, splits, FIRST_LINE + band->strip->y);
            if (over > 0)
                return scene_fail(plan->scene, band->strip->line, error, FB_FALLS_SHORT,
                                  "this band cannot be moved before the beam comes to it: it is %d cycles "
                                  "over. Make it, or "
                                  "those above, lower or shorter; a width of 160, 80, 64 or 40 is quickest",
                                  over);
        }
    }
    return true;
}

static bool check_score_shows(const Plan *plan, GError **error)
{
    const Extras *extras = plan->extras;
    return !plan->narrow || extras->score.digits == 0 ||
           (extras->score.x > 0 && extras->score.x + extras->score.digits * CELL < WINDOW_WIDTH) ||
           scene_fail(plan->scene, extras->score.line, error, FB_UNUSABLE,
                      "the border would cover a digit of the score: with a band or a split, the first and "
                      "last columns do not show");
}

static bool make_plan(Plan *plan, GError **error)
{
    const Scene *scene = plan->scene;
    if (!check_objects(plan, error) || !looks_make(&plan->looks, scene, error) || !place_video(plan, error))
        return false;
    find_settings(plan);
    for (unsigned i = 0; i < plan->level_count; i++) {
        if (!c64_level_make(&plan->levels[i], scene, (int)i, error) ||
            !splits_plan(&plan->splits[i], &plan->levels[i], scene, error))
            return false;
        plan->most_bands = MAX(plan->most_bands, plan->levels[i].band_count);
        plan->has_splits |= plan->splits[i].count > 0;
    }
    plan->narrow = plan->has_splits || plan->most_bands > 0;
    find_lead(plan);
    for (unsigned i = 0; i < plan->level_count; i++)
        if (!check_copies(plan, &plan->levels[i], &plan->splits[i], error))
            return false;
    return check_score_shows(plan, error) && check_zones(plan, error);
}

void *multiplexer_plan(const Scene *scene, GError **error)
{
    Plan *plan = g_new0(Plan, 1);
    plan->scene = scene;
    plan->extras = scene->extras;
    plan->level_count = MAX(plan->extras->backdrop_count, 1);
    if (!make_plan(plan, error))
        g_clear_pointer(&plan, multiplexer_free);
    return plan;
}

void multiplexer_free(void *any_plan)
{
    Plan *plan = any_plan;
    for (unsigned i = 0; i < plan->level_count; i++)
        c64_level_clear(&plan->levels[i]);
    g_free(plan);
}
