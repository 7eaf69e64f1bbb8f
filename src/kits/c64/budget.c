#include "kits/c64/budget.h"

#include "kits/c64/plan.h"
#include "kits/ranges.h"

enum {
    STACK_PAGE = 0x100,
    STACK_END = 0x200,
    PROGRAM_START = 0x801,
    IO = 0xD000,
    VECTORS = 0xFFFA,
    RAM_END = 0x10000
};

bool multiplexer_check_layout(const void *any_plan, const Symbols *symbols, KitOutput *output, GError **error)
{
    const Plan *plan = any_plan;
    const Scene *scene = plan->scene;
    const unsigned placed = plan->extras->place.line;
    const Range starter = range_between(symbols, "the start-up", "fb_starter", 0);
    const Range kit = range_between(symbols, "the kit", "fb_kit", placed);
    const Range game = range_between(symbols, "the game's code", "fb_game", placed);
    const Range video = {"the VIC-II's characters, screen and sprites", plan->characters_at, plan->shapes_end,
                         placed};
    Range zero_page = {"the kit's zero page", plan->extras->place.zero_page, plan->extras->place.zero_page,
                       placed};
    symbols_value(symbols, "fb_zero_page_end", &zero_page.end);
    zero_page.end = MAX(zero_page.start, zero_page.end);
    if (zero_page.end > STACK_PAGE)
        return scene_fail(scene, placed, error, FB_FALLS_SHORT,
                          "the kit needs %u bytes of the zero page, and from $%02X is %u over",
                          range_size(zero_page), zero_page.start, zero_page.end - STACK_PAGE);
    g_autofree char *detail =
        g_strdup_printf("kit %u, game %u", range_size(starter) + range_size(kit), range_size(game));
    const unsigned limit = placed == 0 ? video.start : IO;
    if (MAX(kit.end, game.end) > limit)
        return scene_fail(scene, placed, error, FB_FALLS_SHORT,
                          "the program is %u bytes too long to end by $%04X: %s",
                          MAX(kit.end, game.end) - limit, limit, detail);
    const Range ranges[] = {{"the stack", STACK_PAGE, STACK_END, 0},
                            {"the vectors", VECTORS, RAM_END, 0},
                            zero_page,
                            starter,
                            kit,
                            game,
                            video};
    if (!check_overlaps(scene, ranges, G_N_ELEMENTS(ranges), error))
        return false;
    range_add_hint(output->hints, zero_page, "used");
    range_add_hint(output->hints, video, "screen");
    output->bytes = range_size(starter) + range_size(kit) + range_size(game);
    kit_add_allowance(
        output,
        (Allowance){"program", "bytes", output->bytes,
                    IO - PROGRAM_START - (MIN(video.end, IO) - video.start) * (placed != 0) - (IO - limit),
                    g_steal_pointer(&detail)});
    kit_add_allowance(output, (Allowance){"zero page", "bytes", range_size(zero_page), STACK_PAGE - 2,
                                          g_strdup_printf("the kit's are $%02X to $%02X", zero_page.start,
                                                          zero_page.end - 1)});
    return true;
}

bool multiplexer_check_time(const void *any_plan, KitOutput *output, GError **error)
{
    enum { UNTIMED = 48 /* the main loop, and fb_frame outside its two parts and its wait */ };
    const Plan *plan = any_plan;
    const Scene *scene = plan->scene;
    const unsigned frame = (unsigned)scene->model->lines * scene->model->line_cycles;
    const unsigned kit = output->load.kit_cycles + UNTIMED;
    const unsigned available = frame - output->load.stolen_cycles;
    unsigned game = kit_routine(output, "game_frame")->worst_cycles;
    unsigned line = 0;
    for (unsigned i = 0; i < scene->hooks->len && kit + game <= available; i++) {
        if (!kit_check_hook(scene, scene_hook(scene, i), output, error))
            return false;
        game += scene_hook(scene, i)->cycles;
        line = scene_hook(scene, i)->line;
    }
    if (kit + game > available)
        return scene_fail(
            scene, line, error, FB_FALLS_SHORT,
            "this cannot keep up with the frames: it is %u cycles over. Of a frame's %u, at worst the VIC-II "
            "takes %u, the kit %u, and the game%s %u",
            kit + game - available, frame, output->load.stolen_cycles, kit,
            line != 0 ? " with its hooks" : "", game);
    kit_add_allowance(
        output,
        (Allowance){"kit", "cycles", kit, available,
                    g_strdup_printf("in its worst frame, interrupts included; the VIC-II takes up to %u",
                                    output->load.stolen_cycles)});
    kit_add_allowance(output, (Allowance){"game", "cycles", game, available - kit,
                                          g_strdup("game_frame at its worst, and the hooks")});
    return true;
}
