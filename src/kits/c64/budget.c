#include "kits/c64/budget.h"

#include "kits/c64/plan.h"
#include "kits/ranges.h"
#include "kits/routines.h"

enum {
    STACK_PAGE = 0x100,
    STACK_END = 0x200,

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
    const Range zero_page = range_of_zero_page(symbols, plan->extras->place.zero_page, placed);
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
    const Scene *scene = ((const Plan *)any_plan)->scene;
    const unsigned kit = output->load.kit_cycles + UNTIMED;
    const unsigned stolen = output->load.stolen_cycles;
    g_autofree char *taken = g_strdup_printf("the VIC-II takes %u, the kit %u", stolen, kit);
    g_autofree char *detail =
        g_strdup_printf("in its worst frame, interrupts included; the VIC-II takes up to %u", stolen);
    return kit_check_frame(scene, (FrameShare){kit, frame_cycles(scene) - stolen, taken, detail}, output,
                           error);
}
