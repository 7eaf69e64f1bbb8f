#include "kits/atari2600/budget.h"

#include "kits/atari2600/emit.h"
#include "kits/atari2600/tables.h"
#include "kits/ranges.h"
#include "kits/routines.h"

/* The kit's calls go three deep, and leave the game's hooks one more. */
enum { STACK_BYTES = 8, ROM_END = 0x10000 };

/* A game may open a segment of its own anywhere. */
static bool check_own_variables(const Scene *scene, const Symbols *symbols, Range kit, GError **error)
{
    for (unsigned address = kit.start; address < kit.end; address++) {
        g_autofree char *name =
            symbols_name(symbols, (FbAddress){.offset = (uint16_t)address, .space = FB_SPACE_RAM});
        if (name != NULL && !g_str_has_prefix(name, KIT_FILE_PREFIX))
            return scene_fail(scene, 0, error, FB_FALLS_SHORT,
                              "the game's variable %s ($%02X) lies among the kit's ($%02X-$%02X); declare it "
                              "after \"SEG.U variables\", with no ORG",
                              name, address, kit.start, kit.end - 1);
    }
    return true;
}

bool check_layout(const void *any_plan, const Symbols *symbols, KitOutput *output, GError **error)
{
    const Plan *plan = any_plan;
    const Scene *scene = plan->design->scene;
    const unsigned placed = plan->design->extras->place.line;
    const Range kit = range_between(symbols, "the kit", "fb_kit", placed);
    const Range game = range_between(symbols, "the game's code", "fb_game", placed);
    const Range ram = range_between(symbols, "the kit's variables", "fb_ram", placed);
    const Range variables = range_between(symbols, "the game's variables", "fb_game_ram", placed);
    const unsigned art = tables_bytes(plan->design, &plan->schedule);
    g_autofree char *rom_detail =
        g_strdup_printf("kit %u (art and backdrops %u), game %u", range_size(kit), art, range_size(game));
    g_autofree char *ram_detail =
        g_strdup_printf("kit %u, game %u, stack %d", range_size(ram), range_size(variables), STACK_BYTES);
    if (MAX(kit.end, game.end) > ROM_VECTORS)
        return scene_fail(
            scene, placed, error, FB_FALLS_SHORT, "the program%s is %u bytes too long for a 4K cartridge: %s",
            placed != 0 ? ", as it is placed," : "", MAX(kit.end, game.end) - ROM_VECTORS, rom_detail);
    if (MAX(ram.end, variables.end) > RAM_END - STACK_BYTES)
        return scene_fail(scene, placed, error, FB_FALLS_SHORT,
                          "the variables need %u bytes more RAM than there is: %s",
                          MAX(ram.end, variables.end) - (RAM_END - STACK_BYTES), ram_detail);

    /* Where a part found its place taken, the assembler put it further on; this is where it was asked for. */
    const Extras *extras = plan->design->extras;
    const unsigned game_start = extras->place.code != 0 ? extras->place.code : game.start;
    const Range fixed[] = {{kit.name, extras->place.rom, extras->place.rom + range_size(kit), placed},
                           {game.name, game_start, game_start + range_size(game), placed},
                           ram,
                           variables,
                           {"the stack", RAM_END - STACK_BYTES, RAM_END, 0},
                           {"the vectors", ROM_VECTORS, ROM_END, 0}};
    for (unsigned i = 0; i < scene->reserves->len; i++) {
        const Reserve *reserve = &g_array_index(scene->reserves, Reserve, i);
        if (reserve->start < ROM_START &&
            (reserve->start < RAM_START || reserve->start + reserve->bytes > RAM_END))
            return scene_fail(scene, reserve->line, error, FB_UNUSABLE,
                              "%s must lie in RAM ($80-$FF) or in the cartridge ($F000-$FFFF)",
                              reserve->name);
    }
    if (!check_overlaps(scene, fixed, G_N_ELEMENTS(fixed), error))
        return false;
    if (!check_own_variables(scene, symbols, ram, error))
        return false;
    output->bytes = range_size(kit) + range_size(game) + ROM_END - ROM_VECTORS;
    kit_add_allowance(output, (Allowance){"ROM", "bytes", output->bytes, ROM_END - ROM_START,
                                          g_steal_pointer(&rom_detail)});
    kit_add_allowance(output,
                      (Allowance){"RAM", "bytes", range_size(ram) + range_size(variables) + STACK_BYTES,
                                  RAM_END - RAM_START, g_steal_pointer(&ram_detail)});
    return true;
}

/* What fb_frame's timers leave between being set and running out; see FB_SET_TIMER. */
static unsigned timer_cycles(unsigned lines, unsigned set_at)
{
    enum { WAIT_MARGIN = 13, TICK = 64 };
    return (lines * TIA_LINE_CYCLES - set_at - WAIT_MARGIN) / TICK * TICK;
}

bool check_time(const void *any_plan, KitOutput *output, GError **error)
{
    enum { BLANK_TIMER_SET = 13, OVERSCAN_TIMER_SET = 13, BETWEEN_FRAMES = 18 };
    const Design *design = ((const Plan *)any_plan)->design;
    const Scene *scene = design->scene;
    /* Placing objects waits for lines, so after a hook of another length it can take one more. */
    const unsigned kit = kit_routine(output, "fb_prepare")->worst_cycles +
                         (scene->hooks->len > 0 ? TIA_LINE_CYCLES : 0) +
                         (design->band == 0 ? kit_routine(output, "fb_set_up_field")->worst_cycles : 0);
    const unsigned available = timer_cycles(design->top_blank - 1, BLANK_TIMER_SET);
    unsigned used = kit;
    for (unsigned i = 0; i < scene->hooks->len; i++) {
        const Hook *hook = scene_hook(scene, i);
        if (!kit_check_hook(scene, hook, output, error))
            return false;
        used += hook->cycles;
        if (used > available)
            return scene_fail(scene, hook->line, error, FB_FALLS_SHORT,
                              "the hooks are %u cycles over: the blanking above the picture has %u, "
                              "and the kit needs %u",
                              used - available, available, kit);
    }
    kit_add_allowance(output, (Allowance){"top blanking", "cycles", used, available,
                                          g_strdup_printf("kit %u, hooks %u", kit, used - kit)});
    kit_add_allowance(output,
                      (Allowance){"overscan", "cycles", kit_routine(output, "game_frame")->worst_cycles,
                                  timer_cycles(design->overscan, OVERSCAN_TIMER_SET) - BETWEEN_FRAMES,
                                  g_strdup("game_frame, at its worst")});
    return true;
}
