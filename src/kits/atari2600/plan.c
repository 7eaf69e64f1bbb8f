/* Tries every way of feeding each object, in one line and in two. Of those that fit, the best has the
 * fewest lines, then the fewest objects that move in steps of two lines, then the least ROM. */
#include "kits/atari2600/plan.h"

#include "kits/atari2600/tables.h"

/* What the tables can have of the 4 KB, if the kit's code and a small game are to fit. */
enum { ROM_FOR_TABLES = 2600 };

typedef struct {
    Method method;
    unsigned step, phase;
} Way;

typedef struct {
    bool found;
    uint64_t cost;
    Schedule schedule;
} Best;

typedef struct {
    const Design *design;
    bool may_shift; /* objects may leave the lines that the scene puts them on */
    Way ways[TIA_OBJECTS];
    Best fitting, nearest[2];
} Search;

const Feed *plan_feed(const Schedule *schedule, FeedKind kind, unsigned index)
{
    for (const Feed *feed = schedule->feeds; feed < schedule->feeds + schedule->feed_count; feed++)
        if (feed->kind == kind && feed->index == index)
            return feed;
    return NULL;
}

/* The parities of the lines on which a layer changes, one bit each. */
static unsigned changing_lines(const Design *design, Layer layer)
{
    unsigned parities = 0;
    for (unsigned i = 0; i < design->backdrop_count; i++)
        for (unsigned line = 1; line < design->field_lines; line++)
            if (design->backdrops[i].values[layer][line] != design->backdrops[i].values[layer][line - 1])
                parities |= 1U << line % 2;
    return parities;
}

static void add_backdrop_feeds(const Design *design, Schedule *schedule)
{
    /* A playfield write shows from the first block at or after x = 3 * cycle - 66. */
    static const struct {
        TiaRegister target;
        unsigned earliest, latest, latest_reflected;
    } WINDOWS[LAYERS] = {
        {TIA_PF0, 0, 22, 22},  {TIA_PF1, 0, 27, 27},  {TIA_PF2, 0, 38, 38},    {TIA_PF0, 27, 48, 70},
        {TIA_PF1, 37, 54, 59}, {TIA_PF2, 48, 64, 48}, {TIA_COLUPF, 0, 22, 22}, {TIA_COLUBK, 0, 22, 22},
    };
    for (Layer layer = 0; layer < LAYERS; layer++) {
        const bool rewritten = layer < LAYER_INK && design->rewritten[layer % 3];
        const unsigned parities = rewritten                     ? 3
                                  : WINDOWS[layer].earliest > 0 ? 0
                                                                : changing_lines(design, layer);
        const bool halved = schedule->line_count == 2 && parities != 3;
        if (parities != 0)
            schedule->feeds[schedule->feed_count++] = (Feed){
                .kind = FEEDS_BACKDROP,
                .index = layer,
                .target = WINDOWS[layer].target,
                .method = design->backdrop_count > 1 ? BY_POINTER : BY_TABLE,
                .earliest = WINDOWS[layer].earliest,
                .latest =
                    design->backdrops->reflected ? WINDOWS[layer].latest_reflected : WINDOWS[layer].latest,
                .step = halved ? 2 : 1,
                .phase = halved && parities == 2,
            };
    }
}

static void add_object_feeds(const Search *search, Schedule *schedule)
{
    const Part *parts = search->design->parts;
    const Way *releaser = &search->ways[TIA_P1];
    for (unsigned id = 0; id < TIA_OBJECTS; id++) {
        const Way *way = &search->ways[id];
        if (!parts[id].used)
            continue;
        const bool released =
            parts[TIA_P1].used && (releaser->step == 1 || (way->step == 2 && way->phase == releaser->phase));
        Feed feed = {FEEDS_GRAPHICS,
                     id,
                     TIA_GRP0 + id,
                     way->method,
                     0,
                     LAST_BLANK_CYCLE,
                     way->step,
                     way->phase,
                     parts[id].height,
                     released && (id == TIA_P0 || id == TIA_BL)};
        schedule->feeds[schedule->feed_count++] = feed;
        if (parts[id].inked)
            schedule->feeds[schedule->feed_count++] =
                (Feed){FEEDS_INK,        id,        TIA_COLUP0 + id, BY_POINTER,       0,
                       LAST_BLANK_CYCLE, way->step, way->phase,      parts[id].height, false};
    }
}

static void keep_if_better(Best *best, uint64_t cost, const Schedule *schedule)
{
    if (!best->found || cost < best->cost)
        *best = (Best){true, cost, *schedule};
}

static void try_ways(Search *search, unsigned line_count)
{
    const Design *design = search->design;
    Schedule schedule = {.line_count = line_count};
    add_object_feeds(search, &schedule);
    add_backdrop_feeds(design, &schedule);
    if (!schedule_lines(&schedule, design))
        return;
    const unsigned cycles = MAX(schedule.cycles[0], schedule.cycles[1]);
    keep_if_better(&search->nearest[line_count - 1], (uint64_t)schedule.over << 16 | cycles, &schedule);
    if (schedule.over > 0)
        return;
    uint64_t coarse = 0;
    for (unsigned id = 0; id < TIA_OBJECTS; id++)
        coarse += design->parts[id].used && search->ways[id].step == 2 ? (id <= TIA_P1 ? 4 : 1) : 0;
    const uint64_t bytes = tables_bytes(design, &schedule);
    const uint64_t too_big = bytes > ROM_FOR_TABLES ? bytes : 0;
    keep_if_better(&search->fitting,
                   too_big << 44 | (uint64_t)line_count << 40 | coarse << 32 | bytes << 8 | cycles,
                   &schedule);
}

static bool is_possible(const Search *search, unsigned id, Way way)
{
    const Design *design = search->design;
    const Part *part = &design->parts[id];
    if (way.method == BY_COMPARE && (id <= TIA_P1 || part->height != way.step))
        return false;
    if (way.step == 1)
        return way.phase == 0;
    const Mover *mover = design->entries[part->entry].mover;
    return part->pairs_rows &&
           (search->may_shift || mover->hidden || ((unsigned)mover->y - design->field_top) % 2 == way.phase);
}

/* Counts through the ways of all five objects, like an odometer. */
static void search_ways(Search *search, unsigned line_count)
{
    Way ways[TIA_OBJECTS][9] = {0};
    unsigned counts[TIA_OBJECTS] = {0};
    unsigned combinations = 1;
    for (unsigned id = 0; id < TIA_OBJECTS; id++) {
        for (unsigned n = 0; n < 3 * (2 * line_count - 1) && search->design->parts[id].used; n++) {
            const Way way = {n % 3, n < 3 ? 1 : 2, n >= 6};
            if (is_possible(search, id, way))
                ways[id][counts[id]++] = way;
        }
        counts[id] = MAX(counts[id], 1);
        combinations *= counts[id];
    }
    for (unsigned combination = 0; combination < combinations; combination++) {
        for (unsigned id = 0, rest = combination; id < TIA_OBJECTS; rest /= counts[id++])
            search->ways[id] = ways[id][rest % counts[id]];
        try_ways(search, line_count);
    }
}

static void explain_miss(GString *text, const Schedule *schedule)
{
    const unsigned cycles = MAX(MAX(schedule->cycles[0], schedule->cycles[1]), schedule->first_cycles);
    const Line *line =
        &schedule->lines[schedule->line_count == 2 && schedule->lines[1].late > schedule->lines[0].late];
    g_string_append_printf(text, "\n%s kernel: ", schedule->line_count == 1 ? "single-line" : "two-line");
    if (cycles > TIA_LINE_CYCLES)
        g_string_append_printf(text, "a line takes %u cycles, %u over%s", cycles, cycles - TIA_LINE_CYCLES,
                               line->late > 0 ? "; " : "");
    if (line->late > 0)
        g_string_append_printf(text, "%s is written %u cycles late",
                               feed_title(&schedule->feeds[line->late_feed]), line->late);
}

static void explain_costs(GString *text, const Schedule *schedule)
{
    g_string_append(text, "\nthe cycles go to:");
    for (const Feed *feed = schedule->feeds; feed < schedule->feeds + schedule->feed_count; feed++) {
        Code load = {0};
        feed_load(feed, false, &load);
        g_string_append_printf(text, "%s %s %u%s", feed > schedule->feeds ? "," : "", feed_title(feed),
                               load.most + 3, feed->step == 2 ? " (every second line)" : "");
    }
}

static void suggest_shifts(GString *text, const Design *design)
{
    g_autofree Search *search = g_new0(Search, 1);
    *search = (Search){.design = design, .may_shift = true};
    search_ways(search, 2);
    const char *lead = "\nit would fit with one added to the y of";
    for (unsigned id = 0; id < TIA_OBJECTS && search->fitting.found; id++) {
        const Feed *feed = plan_feed(&search->fitting.schedule, FEEDS_GRAPHICS, id);
        const Mover *mover = design->entries[design->parts[id].entry].mover;
        if (feed != NULL && feed->step == 2 && !mover->hidden &&
            (unsigned)mover->y % 2 != feed_y_parity(design, feed)) {
            g_string_append_printf(text, "%s %s (line %u)", lead, tia_object_name(id), mover->line);
            lead = " and";
        }
    }
    if (!search->fitting.found)
        g_string_append(
            text, "\nwhat has an even height, or rows in equal pairs, can be written every second line");
}

void *plan_new(const Scene *scene, GError **error)
{
    g_autoptr(Design) design = design_new(scene, error);
    if (design == NULL)
        return NULL;
    g_autofree Search *search = g_new0(Search, 1);
    search->design = design;
    search_ways(search, 1);
    if (!search->fitting.found || tables_bytes(design, &search->fitting.schedule) > ROM_FOR_TABLES)
        search_ways(search, 2);
    if (search->fitting.found) {
        Plan *plan = g_new(Plan, 1);
        *plan = (Plan){g_steal_pointer(&design), search->fitting.schedule};
        return plan;
    }
    g_autoptr(GString) text = g_string_new("the scene fits neither kernel");
    explain_miss(text, &search->nearest[0].schedule);
    explain_miss(text, &search->nearest[1].schedule);
    explain_costs(text, &search->nearest[1].schedule);
    suggest_shifts(text, design);
    scene_fail(scene, 0, error, FB_FALLS_SHORT, "%s", text->str);
    return NULL;
}

void plan_free(void *plan)
{
    design_free(((Plan *)plan)->design);
    g_free(plan);
}
