#include "kits/spectrum/budget.h"

#include "base/text.h"
#include "kits/routines.h"

enum { SCREEN_START = 0x4000, SCREEN_END = 0x5B00 };

Range part_range(const Symbols *symbols, const char *name, const char *label, unsigned line)
{
    g_autofree char *end_label = g_strconcat(label, "_end", NULL);
    Range range = {.name = name, .line = line};
    if (!symbols_value(symbols, label, &range.start) || !symbols_value(symbols, end_label, &range.end))
        return (Range){.name = name};
    range.start += range.start < FREE_RAM ? RAM_END : 0;
    range.end = MAX(range.start, range.end + (range.end < FREE_RAM ? RAM_END : 0));
    return range;
}

bool check_placing(const Plan *plan, GError **error)
{
    const Scene *scene = plan->design->scene;
    const unsigned placed = plan->design->extras->place.line;
    if (plan->kit_at < FREE_RAM + plan->store_bytes)
        return scene_fail(
            scene, placed, error, FB_FALLS_SHORT,
            "the kit's %u bytes of data go just below it, and would begin %u bytes below $%04X, where "
            "BASIC loads the tape",
            plan->store_bytes, FREE_RAM + plan->store_bytes - plan->kit_at, FREE_RAM);
    if (plan->work_end > RAM_END)
        return scene_fail(scene, placed, error, FB_FALLS_SHORT,
                          "the kit's work area takes %u bytes, and runs %u past the end of memory",
                          plan->work_end - plan->work_at, plan->work_end - RAM_END);
    if (plan->kit_at >= RAM_END)
        return scene_fail(scene, 0, error, FB_FALLS_SHORT,
                          "the backdrops, panels and masks take %u bytes, %u more than all the free RAM",
                          plan->store_bytes, plan->kit_at - RAM_END);
    for (unsigned i = 0; i < scene->reserves->len; i++) {
        const Reserve *reserve = &g_array_index(scene->reserves, Reserve, i);
        if (reserve->start < SCREEN_START)
            return scene_fail(scene, reserve->line, error, FB_UNUSABLE, "%s must lie in RAM, from $4000 up",
                              reserve->name);
    }
    return true;
}

bool scroller_check_layout(const void *any_plan, const Symbols *symbols, KitOutput *output, GError **error)
{
    const Plan *plan = any_plan;
    const Scene *scene = plan->design->scene;
    const unsigned placed = plan->design->extras->place.line;
    const Range kit = part_range(symbols, "the kit", "fb_kit", placed);
    const Range game = part_range(symbols, "the game's code", "fb_game", placed);
    const Range work = {"the kit's work area", plan->work_at, plan->work_end, placed};
    const unsigned used = range_size(kit) + range_size(game) + range_size(work);
    g_autofree char *detail =
        g_strdup_printf("kit %u (levels, panels and masks %u), its work area %u, game %u", range_size(kit),
                        plan->store_bytes, range_size(work), range_size(game));
    const unsigned limit = placed != 0 ? RAM_END : work.start;
    if (MAX(kit.end, game.end) > limit)
        return scene_fail(scene, placed, error, FB_FALLS_SHORT,
                          "the program%s is %u bytes too long for 48K: %s",
                          placed != 0 ? ", as it is placed," : "", MAX(kit.end, game.end) - limit, detail);
    const Range ranges[] = {{"the screen", SCREEN_START, SCREEN_END, 0}, kit, game, work};
    if (!check_overlaps(scene, ranges, G_N_ELEMENTS(ranges), error))
        return false;
    range_add_hint(output->hints, work, "used");
    output->bytes = range_size(kit) + range_size(game);
    kit_add_allowance(output,
                      (Allowance){"RAM", "bytes", used, RAM_END - FREE_RAM, g_steal_pointer(&detail)});
    return true;
}

/* The model that leaves the game least, of those that must keep up. */
static unsigned tightest_model(const Plan *plan)
{
    const bool spares_plus2a = plan->bus.possible && plan->design->extras->screen.slow_plus2a;
    unsigned tightest = 0;
    for (unsigned model = 1; model < (spares_plus2a ? SPECTRUM_PLUS2A : MODELS); model++)
        if (schedule_for(plan, model)->allowance[model] < schedule_for(plan, tightest)->allowance[tightest])
            tightest = model;
    return tightest;
}

static const char *model_title(unsigned model)
{
    static const char *const TITLES[MODELS] = {"48K", "128K", "+2A"};
    return TITLES[model];
}

bool check_allowance(const Plan *plan, Time needed, const char *what, unsigned line, GError **error)
{
    const Design *design = plan->design;
    const unsigned model = tightest_model(plan);
    const Time allowance = schedule_for(plan, model)->allowance[model];
    if (needed <= allowance)
        return true;
    const Time frame = (Time)spectrum_timing(model).frame_cycles;
    g_autoptr(GString) advice = g_string_new(NULL);
    if (plan->uncompiled_bytes > 0)
        g_string_append_printf(
            advice,
            "\nwith %u more bytes free every sprite would be compiled, and quicker; one_way halves a "
            "sprite's bytes",
            plan->uncompiled_bytes);
    if (model == SPECTRUM_PLUS2A && plan->bus.possible && needed <= plan->bus.allowance[SPECTRUM_48])
        g_string_append(advice,
                        "\nthe 48K and the 128K have time for it; screen { slow_plus2a = true } lets a +2A "
                        "fall to 25 frames a second, without tearing");
    return scene_fail(
        design->scene, line, error, FB_FALLS_SHORT,
        "this cannot hold 50 frames a second: it is %d T-states over on the %s. Of its %d, %u lines and "
        "%u object%s at worst take %d, and %s takes %d%s",
        needed - allowance, model_title(model), frame, design->lines, design->scene->objects->len,
        plural(design->scene->objects->len), frame - allowance, what, needed, advice->str);
}

static char *describe_schedule(const Plan *plan, unsigned model)
{
    const Schedule *schedule = schedule_for(plan, model);
    static const char *const PACES[] = {[PACE_BUS] = "by the floating bus",
                                        [PACE_AHEAD] = "by the interrupt, ahead of the beam",
                                        [PACE_BEHIND] = "by the interrupt, behind the beam",
                                        [PACE_LATE] =
                                            "by the interrupt; a longer game halves the frame rate"};
    return g_strdup_printf("wherever the objects are; %s", PACES[schedule->pace]);
}

bool scroller_check_time(const void *any_plan, KitOutput *output, GError **error)
{
    static const char *const NAMES[MODELS] = {"game on 48K", "game on 128K", "game on +2A"};
    const Plan *plan = any_plan;
    const Scene *scene = plan->design->scene;
    unsigned used = kit_routine(output, "game_frame")->worst_cycles;
    if (!check_allowance(plan, (Time)used, scene->code_path != NULL ? "game_frame" : "the stock driver", 0,
                         error))
        return false;
    for (unsigned i = 0; i < scene->hooks->len; i++) {
        const Hook *hook = scene_hook(scene, i);
        used += hook->cycles;
        if (!kit_check_hook(scene, hook, output, error) ||
            !check_allowance(plan, (Time)used, "game_frame with the hooks", hook->line, error))
            return false;
    }
    for (unsigned model = 0; model < MODELS; model++)
        kit_add_allowance(output, (Allowance){NAMES[model], "cycles", used,
                                              (unsigned)MAX(schedule_for(plan, model)->allowance[model], 0),
                                              describe_schedule(plan, model)});
    return true;
}
