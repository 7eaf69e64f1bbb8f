#include "kits/bbc/twin_stage.h"

#include <stdlib.h>

enum { LOW_PRIORITY_NEEDS = 4, LEAP = 6 * TILE, CELLS = SCREEN_TILES + 1, REGROWTH = 32 };

unsigned twin_free_slots(const Tables *tables, const Stage *stage)
{
    unsigned count = 0;
    for (unsigned i = tables->own_slots; i < SLOTS; i++)
        count += !slot_is_live(&stage->slots[i]);
    return count;
}

Figure twin_dressed(const Tables *tables, Figure figure)
{
    if (figure.place.y >= TILE)
        figure.palette = (figure.palette != 0 ? figure.palette : tables->look_palettes[figure.sprite]) & 0x7F;
    return figure;
}

Figure twin_parked_figure(const Tables *tables, Parked parked)
{
    return (Figure){{(uint16_t)(parked.x * TILE + parked.rest / 4 % 4 * 64),
                     (uint16_t)(parked.y * TILE + parked.rest % 4 * 64)},
                    .sprite = tables->kinds[parked.kind].look};
}

Figure twin_entry_figure(const Tables *tables, Cell cell)
{
    const Entry *entry = &tables->entries[cell.entry - 1];
    const uint8_t look = tables->kinds[entry->kind].look;
    const Patch patch = twin_patch(tables->sheet.sprites[look]);
    return (Figure){
        {(uint16_t)(cell.x * TILE + (CELL_WIDTH - patch.width) / 2 * PIXEL),
         (uint16_t)(cell.y * TILE + (entry->flips & UPSIDE_DOWN ? 0 : CELL_LINES - patch.height) * LINE)},
        look,
        .flips = entry->flips};
}

static bool is_near(const Stage *stage, unsigned x, unsigned y, unsigned margin)
{
    const uint8_t across = (uint8_t)(x - stage->origin.x / TILE + margin + left_share(stage->widening));
    const uint8_t down = (uint8_t)(y - stage->origin.y / TILE + margin);
    return across < CELLS + 2 * margin + stage->widening && down < CELLS + 2 * margin;
}

/* Slots are taken from the last; a request that must leave some free passes over that many. */
static Slot *spawn(const Tables *tables, Stage *stage, uint8_t kind, Figure figure, unsigned needed)
{
    for (unsigned i = SLOTS; i-- > tables->own_slots;) {
        if (!slot_is_live(&stage->slots[i]) && --needed == 0) {
            stage->slots[i] = (Slot){figure, .kind = kind};
            return &stage->slots[i];
        }
    }
    return NULL;
}

static bool park(Stage *stage, const Slot *slot)
{
    const Point place = slot->figure.place;
    for (unsigned i = PARKED; i-- > 0;) {
        if (stage->parked[i].y == 0) {
            stage->parked[i] =
                (Parked){slot->kind, (uint8_t)(place.x / TILE), (uint8_t)(place.y / TILE),
                         (uint8_t)(slot->state * 16 + place.x % TILE / 64 * 4 + place.y % TILE / 64)};
            return true;
        }
    }
    return false;
}

static void demote(const Tables *tables, Stage *stage, unsigned number)
{
    Slot *slot = &stage->slots[number];
    if (number < tables->own_slots || !slot_is_live(slot) ||
        is_near(stage, slot->figure.place.x / TILE, slot->figure.place.y / TILE,
                tables->kinds[slot->kind].margin))
        return;
    if (slot->home != 0 && tables->entries[slot->home - 1].is_nest)
        stage->data[slot->home - 1]++;
    else if (slot->home != 0)
        stage->data[slot->home - 1] = slot->state | NOT_LIVE;
    else if (tables->kinds[slot->kind].parks && !park(stage, slot))
        return;
    slot->figure.place.y %= TILE;
}

static void promote(const Tables *tables, Stage *stage, Parked *parked)
{
    if (parked->y == 0 || !is_near(stage, parked->x, parked->y, tables->kinds[parked->kind].margin))
        return;
    Slot *slot = spawn(tables, stage, parked->kind, twin_parked_figure(tables, *parked),
                       is_near(stage, parked->x, parked->y, 1) ? 1 : LOW_PRIORITY_NEEDS);
    if (slot != NULL) {
        slot->state = parked->rest / 16;
        parked->y = 0;
    }
}

/* Nests answer only to the patrol. */
static void wake(const Tables *tables, Stage *stage, unsigned x, unsigned y, bool is_patrol)
{
    const Cell cell = twin_cell(tables, (uint8_t)x, (uint8_t)y);
    if (cell.entry == 0)
        return;
    const Entry *entry = &tables->entries[cell.entry - 1];
    uint8_t *data = &stage->data[cell.entry - 1];
    if (entry->is_nest ? !is_patrol || *data == 0 : *data < NOT_LIVE)
        return;
    Slot *slot =
        spawn(tables, stage, entry->kind, twin_entry_figure(tables, cell), entry->is_nest ? NEST_NEEDS : 1);
    if (slot == NULL)
        return;
    *data = (uint8_t)(*data - (entry->is_nest ? 1 : NOT_LIVE));
    slot->home = (uint8_t)cell.entry;
    slot->state = entry->is_nest ? 0 : *data;
    stage->births += entry->is_nest;
}

static void wake_flanks(const Tables *tables, Stage *stage)
{
    const unsigned left = left_share(stage->widening);
    for (unsigned column = 0; column < stage->widening; column++)
        for (unsigned row = 0; row < CELLS; row++)
            wake(tables, stage, stage->origin.x / TILE - left + column + (column < left ? 0 : CELLS),
                 stage->origin.y / TILE + row, false);
}

static void tend_slots(const Tables *tables, Stage *stage)
{
    for (unsigned i = stage->turns % 4U; i < SLOTS; i += 4)
        demote(tables, stage, i);
    for (unsigned i = stage->turns % 8U; i < PARKED; i += 8)
        promote(tables, stage, &stage->parked[i]);
    if (tables->entry_count == 0)
        return;
    stage->patrol_x = (uint8_t)((stage->patrol_x + 1) % CELLS);
    stage->patrol_y = (uint8_t)((stage->patrol_y + (stage->patrol_x == 0)) % CELLS);
    wake(tables, stage, stage->origin.x / TILE + stage->patrol_x, stage->origin.y / TILE + stage->patrol_y,
         true);
}

static void begin_step(const Tables *tables, Stage *stage, int across, int down)
{
    const Point origin = stage->origin;
    stage->goal = (Point){(uint16_t)(origin.x + across), (uint16_t)(origin.y + down)};
    stage->is_stepping = true;
    const unsigned x = across > 0 ? origin.x / TILE + SCREEN_TILES : stage->goal.x / TILE;
    const unsigned y = down > 0 ? origin.y / TILE + SCREEN_TILES : stage->goal.y / TILE;
    for (unsigned i = 0; i < CELLS; i++)
        wake(tables, stage, x + (down != 0) * i, y + (across != 0) * i, false);
}

static void choose_step(const Tables *tables, Stage *stage)
{
    enum { CENTRE_X = 60 * PIXEL, CENTRE_Y = 116 * LINE };
    enum { LOWEST = (WORLD_TILES - SCREEN_TILES) * TILE, ABOVE_THE_TOP = (WORLD_TILES - 3) * TILE };
    if (stage->follow < SLOTS && slot_is_live(&stage->slots[stage->follow])) {
        const Point place = stage->slots[stage->follow].figure.place;
        stage->camera = (Point){(uint16_t)(place.x - CENTRE_X), (uint16_t)(place.y - CENTRE_Y)};
    }
    if (stage->camera.y > LOWEST) /* the screen stops at the top and the bottom of the world */
        stage->camera.y = stage->camera.y >= ABOVE_THE_TOP ? 0 : LOWEST;
    const int across = (int16_t)(stage->camera.x - stage->origin.x) / STEP_ACROSS * STEP_ACROSS;
    const int down = (int16_t)(stage->camera.y - stage->origin.y) / STEP_DOWN * STEP_DOWN;
    stage->is_stale |= abs(across) >= LEAP || abs(down) >= LEAP;
    if (stage->is_stale)
        return;
    if (abs(down) > abs(across))
        begin_step(tables, stage, 0, down > 0 ? STEP_DOWN : -STEP_DOWN);
    else if (across != 0)
        begin_step(tables, stage, across > 0 ? STEP_ACROSS : -STEP_ACROSS, 0);
}

static void leap(const Tables *tables, Stage *stage)
{
    stage->origin = stage->goal = (Point){(uint16_t)((stage->camera.x + TILE / 2) / TILE * TILE),
                                          (uint16_t)((stage->camera.y + TILE / 2) / TILE * TILE)};
    stage->is_stale = stage->is_stepping = false;
    for (unsigned i = SLOTS; i-- > 0;)
        demote(tables, stage, i);
    for (unsigned i = 0; i < SCREEN_TILES * SCREEN_TILES; i++)
        wake(tables, stage, stage->origin.x / TILE + i % SCREEN_TILES,
             stage->origin.y / TILE + i / SCREEN_TILES, false);
    for (unsigned i = 0; i < PARKED; i++)
        promote(tables, stage, &stage->parked[i]);
}

void twin_tend(const Tables *tables, Stage *stage)
{
    stage->turns++;
    tend_slots(tables, stage);
    if (!stage->is_stepping)
        choose_step(tables, stage);
    if (stage->is_stale)
        leap(tables, stage);
    wake_flanks(tables, stage);
}

void twin_yield(const Tables *tables, Stage *stage, unsigned most)
{
    const unsigned free = twin_free_slots(tables, stage);
    if (free < NEST_NEEDS && stage->widening > 0)
        stage->widening--;
    else if (free > NEST_NEEDS && stage->widening < most && stage->turns % REGROWTH == 0)
        stage->widening++;
}
