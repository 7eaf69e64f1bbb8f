#include "kits/bbc/budget.h"

#include "kits/bbc/plan.h"
#include "kits/ranges.h"
#include "kits/routines.h"

enum { FIRST_FREE = 0x300, IRQ_A = 0xFC };

static unsigned size_of(const Symbols *symbols, const char *label)
{
    return range_size(range_between(symbols, NULL, label, 0));
}

static bool check_zero_page(const Plan *plan, const Symbols *symbols, KitOutput *output, GError **error)
{
    static const char COLOURS_AT[] = "the compact plotter's colours";
    const unsigned placed = plan->extras->place.line;
    const Range own = range_of_zero_page(symbols, plan->extras->place.zero_page, placed);
    if (own.end > IRQ_A)
        return scene_fail(plan->scene, placed, error, FB_FALLS_SHORT,
                          "the kit needs %u bytes of the zero page below $%02X, and from $%02X is %u over",
                          range_size(own), IRQ_A, own.start, own.end - IRQ_A);
    const Range ranges[] = {{"the interrupts' byte", IRQ_A, IRQ_A + 1, 0},
                            own,
                            {COLOURS_AT, 0x00, 0x03, 0},
                            {COLOURS_AT, 0x10, 0x12, 0},
                            {COLOURS_AT, 0x20, 0x21, 0},
                            {COLOURS_AT, 0x22, 0x23, 0}};
    const bool is_compact = plan->extras->screen.is_compact;
    kit_add_allowance(output,
                      (Allowance){"zero page", "bytes", range_size(own) + (is_compact ? 7 : 0), UINT8_MAX,
                                  g_strdup_printf("the kit's are $%02X to $%02X%s", own.start, own.end - 1,
                                                  is_compact ? ", and $00-$02, $10, $11, $20 and $22" : "")});
    const unsigned count = is_compact ? G_N_ELEMENTS(ranges) : 2;
    for (unsigned i = 1; i < count; i++)
        range_add_hint(output->hints, ranges[i], "used");
    return check_overlaps(plan->scene, ranges, count, error);
}

static void add_art(const Plan *plan, const Symbols *symbols, KitOutput *output)
{
    const Tables *tables = &plan->tables;
    const unsigned sheet = size_of(symbols, "fb_sheet");
    const unsigned others = size_of(symbols, "fb_art_tables");
    kit_add_allowance(
        output, (Allowance){"sheet", "bytes", sheet, sizeof tables->sheet.pixels,
                            g_strdup_printf(
                                "%u sprites in %u rows; with the tables of geometry, tiles and palettes, %u",
                                tables->sheet.sprite_count, tables->sheet.rows, sheet + others)});
    kit_add_allowance(output,
                      (Allowance){"colour pairs", "", tables->sheet.pair_count, PAIRS,
                                  g_strdup_printf("classes: %u of %d", tables->class_count, MOST_CLASSES)});
    kit_add_allowance(
        output,
        (Allowance){"tiles", "types", tables->type_count - PLACEHOLDERS - (tables->type_count > EMPTY),
                    TILE_TYPES - PLACEHOLDERS - 1,
                    g_strdup_printf("fixtures and nests: %u of %d; items: %u of %d", tables->entry_count,
                                    MOST_ENTRIES, plan->item_count, PARKED)});
}

bool pipeline_check_layout(const void *any_plan, const Symbols *symbols, KitOutput *output, GError **error)
{
    const Plan *plan = any_plan;
    const unsigned placed = plan->extras->place.line;
    const Range kit = range_between(symbols, "the kit", "fb_kit", placed);
    const Range game = range_between(symbols, "the game's code", "fb_game", placed);
    const unsigned art = size_of(symbols, "fb_sheet") + size_of(symbols, "fb_art_tables");
    const unsigned plotter = size_of(symbols, "fb_plotter");
    const unsigned caves = size_of(symbols, "fb_caves") + size_of(symbols, "fb_cave_tables");
    const unsigned overlay = size_of(symbols, "fb_overlay");
    g_autofree char *detail = g_strdup_printf(
        "art %u, caves %u, overlay %u, plotter %u, the rest of the kit %u, game %u", art, caves, overlay,
        plotter, range_size(kit) - art - caves - overlay - plotter, range_size(game));
    if (MAX(kit.end, game.end) > SCREEN_AT)
        return scene_fail(plan->scene, placed, error, FB_FALLS_SHORT,
                          "the program is %u bytes too long to end below the screen at $%04X: %s",
                          MAX(kit.end, game.end) - SCREEN_AT, SCREEN_AT, detail);
    const Range screen = {"the screen", SCREEN_AT, SCREEN_AT + SCREEN_BYTES, 0};
    const Range ranges[] = {
        {"the stack", 0x100, 0x200, 0}, {"the interrupts' vector", 0x204, 0x206, 0}, screen, kit, game};
    if (!check_overlaps(plan->scene, ranges, G_N_ELEMENTS(ranges), error))
        return false;
    output->bytes = range_size(kit) + range_size(game);
    kit_add_allowance(output, (Allowance){"program", "bytes", output->bytes, SCREEN_AT - FIRST_FREE,
                                          g_steal_pointer(&detail)});
    range_add_hint(output->hints, screen, "screen");
    const Range spare = {"the room below the screen", MAX(kit.end, game.end), SCREEN_AT, 0};
    if (check_overlaps(plan->scene, &spare, 1, NULL))
        range_add_hint(output->hints, spare, "free");
    add_art(plan, symbols, output);
    return check_zero_page(plan, symbols, output, error);
}

/* What cannot wait must fit in a frame. The strip and the objects have what is left. */
bool pipeline_check_time(const void *any_plan, KitOutput *output, GError **error)
{
    enum { UNTIMED = 1500 /* the interrupts, the view, the controls and the main loop */ };
    const Scene *scene = ((const Plan *)any_plan)->scene;
    const unsigned kit = kit_routine(output, "fb_tend")->worst_cycles +
                         kit_routine(output, "fb_take_step")->worst_cycles + UNTIMED;
    g_autofree char *taken = g_strdup_printf("the kit takes %u before it draws anything", kit);
    const FrameShare share = {kit, frame_cycles(scene), taken,
                              "at worst, for the slots, the world and a strip's copy; drawing has the rest"};
    return kit_check_frame(scene, share, output, error);
}
