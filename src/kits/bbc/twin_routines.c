/* What the twin makes of one call of a routine, for proofs. */
#include "kits/bbc/twin_input.h"

enum { CARRY = 1 };

typedef struct {
    Memory memory;
    const Tables *tables;
    Canvas screen;
    FbCpu *cpu;
    uint8_t *ram;
} TwinCall;

static uint8_t *variable(const TwinCall *call, const char *name)
{
    return call->ram + (memory_at(&call->memory, name) - call->memory.ram);
}

/* Its geometry is the machine's, so that a proof can try any. */
static bool plot(const TwinCall *call)
{
    Figure figure = {memory_place(&call->memory, "fb_at"), *variable(call, "fb_sprite"),
                     *variable(call, "fb_tint"), *variable(call, "fb_turn"), *variable(call, "fb_squeeze")};
    Sheet sheet = call->tables->sheet;
    if (figure.sprite >= sheet.sprite_count)
        return false;
    sheet.sprites[figure.sprite] = (Geometry){
        variable(call, "fb_widths")[figure.sprite], variable(call, "fb_heights")[figure.sprite],
        variable(call, "fb_sheet_xs")[figure.sprite], variable(call, "fb_sheet_ys")[figure.sprite]};
    const Patch patch = twin_patch(sheet.sprites[figure.sprite]);
    if (patch.x + patch.width > SHEET_WIDTH || patch.y + patch.height > sheet.rows)
        return false;
    twin_plot(&call->screen, &sheet, figure, false);
    return true;
}

static bool plot_tile(const TwinCall *call)
{
    const uint8_t *at = variable(call, "fb_at");
    const Cell cell = {at[2], at[3], .tile = *variable(call, "fb_cell_tile"),
                       .palette = *variable(call, "fb_tint")};
    const unsigned type = cell.tile & TYPE_BITS;
    if (type == EMPTY)
        return true;
    if (type < PLACEHOLDERS || type >= call->tables->type_count)
        return false;
    twin_plot(&call->screen, &call->tables->sheet, twin_tile_figure(call->tables, cell), true);
    return true;
}

static bool look_up(const TwinCall *call)
{
    const Cell cell = twin_cell(call->tables, variable(call, "fb_cell")[0], variable(call, "fb_cell")[1]);
    *variable(call, "fb_cell_tile") = cell.tile;
    *variable(call, "fb_cell_entry") = (uint8_t)cell.entry;
    if (cell.tile != EMPTY)
        *variable(call, "fb_tint") = cell.palette;
    return true;
}

static bool tile_at(const TwinCall *call)
{
    call->cpu->a = twin_cell(call->tables, variable(call, "fb_point")[2], variable(call, "fb_point")[3]).tile;
    return true;
}

static bool solid_at(const TwinCall *call)
{
    const bool is_solid = twin_is_solid(call->tables, memory_place(&call->memory, "fb_point"));
    call->cpu->flags = (uint8_t)((call->cpu->flags & ~CARRY) | is_solid);
    return tile_at(call);
}

bool pipeline_call_twin(const void *any_plan, const Symbols *symbols, const char *routine, FbCpu *cpu,
                        uint8_t *ram, GError **error)
{
    static const struct {
        const char *name;
        bool (*run)(const TwinCall *call);
    } ROUTINES[] = {{"fb_plot", plot},
                    {"fb_plot_tile", plot_tile},
                    {"fb_look_up", look_up},
                    {"fb_tile_at", tile_at},
                    {"fb_solid_at", solid_at}};
    const Plan *plan = any_plan;
    const Memory memory = {plan, symbols, ram};
    TwinCall call = {memory,
                     &plan->tables,
                     {NULL, memory_place(&memory, "fb_origin"), SCREEN_WIDTH, SCREEN_LINES, true},
                     cpu,
                     NULL};
    call.ram = ram;
    call.screen.bytes = ram + SCREEN_AT;
    for (size_t i = 0; i < G_N_ELEMENTS(ROUTINES); i++)
        if (strcmp(routine, ROUTINES[i].name) == 0)
            return ROUTINES[i].run(&call) ||
                   FAIL(error, FB_UNUSABLE, "%s is given a sprite or a tile that the scene does not have",
                        routine);
    return FAIL(error, FB_UNUSABLE,
                "%s has no twin; fb_plot, fb_plot_tile, fb_look_up, fb_tile_at and fb_solid_at have",
                routine);
}
