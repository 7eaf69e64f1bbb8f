#include "kits/bbc/twin_world.h"

static uint8_t hash(uint8_t x, uint8_t y)
{
    const uint8_t mixed = (uint8_t)(9 * (5 * x ^ y));
    return mixed ^ mixed >> 4;
}

/* The corner at the top left of that cell. */
static bool is_rock(const Caves *caves, unsigned x, unsigned y)
{
    const uint8_t *waves = caves->waves;
    const unsigned sum = (unsigned)waves[x % 256] + waves[(y + 85) % 256] + waves[(x + y + 170) % 256] +
                         waves[(x - y + 43) % 256];
    return y >= caves->surface + waves[x % 256] / 16U &&
           (sum < caves->least || sum >= caves->least + caves->span);
}

static unsigned rock_in_row(const Caves *caves, unsigned x, unsigned y)
{
    return (unsigned)is_rock(caves, x, y) + is_rock(caves, x + 1, y);
}

static uint8_t plant(const uint8_t plants[PLANTS], uint8_t x, uint8_t y)
{
    const uint8_t chosen = plants[hash(x, y) % PLANTS];
    return chosen == EMPTY ? EMPTY : chosen | (hash(x, y) & MIRRORED);
}

static uint8_t grow(const Caves *caves, uint8_t x, uint8_t y)
{
    enum { BEDROCK = WORLD_TILES - 1 };
    if (caves->rock_count == 0 || y < caves->surface)
        return EMPTY;
    const Rock *rock = &caves->rocks[caves->rock_count - 1];
    while (rock->top > y)
        rock--;
    const unsigned above = rock_in_row(caves, x, y);
    const unsigned below = rock_in_row(caves, x, y + 1U);
    if (above + below == 4 || y == BEDROCK)
        return rock->ground | (hash(x, y) & UPSIDE_DOWN);
    if (above + below == 3) /* as drawn, a slope lacks its top right corner */
        return rock->slope | (below < 2 ? UPSIDE_DOWN : 0) |
               (is_rock(caves, x, y) && is_rock(caves, x, y + 1U) ? 0 : MIRRORED);
    if (above == 0 && below == 2 && (y + 1 == BEDROCK || rock_in_row(caves, x, y + 2U) > 0))
        return plant(rock->floor, x, y);
    if (above == 2 && below == 0 && rock_in_row(caves, x, y - 1U) > 0)
        return plant(rock->ceiling, x, y);
    return EMPTY;
}

static void resolve_placeholder(const Tables *tables, Cell *cell)
{
    const unsigned type = cell->found & TYPE_BITS;
    cell->real = type < PLACEHOLDERS ? tables->default_tiles[type] : (uint8_t)type;
    for (unsigned i = 0; type < PLACEHOLDERS && i < tables->entry_count; i++) {
        if (tables->entries[i].placeholder == type && tables->entries[i].x == cell->x) {
            cell->entry = i + 1;
            cell->real = tables->entries[i].tile;
        }
    }
    cell->real =
        (cell->real & TYPE_BITS) == EMPTY ? EMPTY : cell->real ^ (cell->found & (MIRRORED | UPSIDE_DOWN));
}

static void resolve_class(const Tables *tables, Cell *cell)
{
    cell->tile = cell->real;
    cell->palette = tables->types[cell->real & TYPE_BITS].palette;
    if (cell->real == EMPTY || cell->palette >= tables->class_count)
        return;
    const PaletteClass *palette_class = &tables->classes[cell->palette];
    const uint8_t noise = hash(cell->x, cell->y);
    if (palette_class->rule == BY_LEAVES)
        cell->tile = noise % 4 == 0 ? EMPTY : cell->tile ^ (noise & UPSIDE_DOWN);
    cell->choice = palette_class->rule == BY_STRATA ? cell->y / palette_class->height
                   : palette_class->rule == BY_HASH ? (noise ^ cell->tile / UPSIDE_DOWN) % 4U
                                                    : (cell->tile & UPSIDE_DOWN) != 0;
    cell->choice %= palette_class->count;
    cell->palette = palette_class->palettes[cell->choice];
}

Cell twin_cell(const Tables *tables, uint8_t x, uint8_t y)
{
    Cell cell = {x, y, .is_mapped = tables->overlay[y][x] != NOT_MAPPED};
    cell.found = cell.is_mapped ? tables->overlay[y][x] : grow(&tables->caves, x, y);
    resolve_placeholder(tables, &cell);
    resolve_class(tables, &cell);
    return cell;
}

Figure twin_tile_figure(const Tables *tables, Cell cell)
{
    const TileType *type = &tables->types[cell.tile & TYPE_BITS];
    const Patch patch = twin_patch(tables->sheet.sprites[type->sprite]);
    const unsigned gap = type->offset / 16U * 2;
    const unsigned x = cell.tile & MIRRORED ? CELL_WIDTH - patch.width : 0;
    const unsigned y = cell.tile & UPSIDE_DOWN ? CELL_LINES - gap - patch.height : gap;
    return (Figure){{(uint16_t)(cell.x * TILE + x * PIXEL), (uint16_t)(cell.y * TILE + y * LINE)},
                    type->sprite,
                    cell.palette,
                    cell.tile & (MIRRORED | UPSIDE_DOWN),
                    0};
}

bool twin_is_solid(const Tables *tables, Point place)
{
    const uint8_t tile = twin_cell(tables, (uint8_t)(place.x / TILE), (uint8_t)(place.y / TILE)).tile;
    const unsigned outline = tile == EMPTY ? 0 : tables->types[tile & TYPE_BITS].outline;
    if (outline == 0)
        return false;
    const unsigned x = place.x % TILE / PIXEL;
    const unsigned y = place.y % TILE / LINE;
    const uint8_t limits = tables->outlines[outline - 1][(tile & MIRRORED ? CELL_WIDTH - 1 - x : x) / 2];
    const unsigned depth = (tile & UPSIDE_DOWN ? CELL_LINES - 1 - y : y) / 2;
    return depth >= limits / 16U && depth <= limits % 16U;
}

void twin_draw_world(const Canvas *canvas, const Tables *tables, const Figure *objects, unsigned count)
{
    const Point corner = canvas->corner;
    for (unsigned y = 0; y < canvas->lines; y++)
        for (unsigned x = 0; x < canvas->width; x += 2)
            *twin_byte(canvas, x, y) = 0;
    for (unsigned y = corner.y / TILE; y <= (corner.y + canvas->lines * LINE - 1) / TILE; y++) {
        for (unsigned x = corner.x / TILE; x <= (corner.x + canvas->width * PIXEL - 1) / TILE; x++) {
            const Cell cell = twin_cell(tables, (uint8_t)x, (uint8_t)y);
            if (cell.tile != EMPTY)
                twin_plot(canvas, &tables->sheet, twin_tile_figure(tables, cell), true);
        }
    }
    for (unsigned i = 0; i < count; i++)
        if (objects[i].place.y >= TILE)
            twin_plot(canvas, &tables->sheet, objects[i], false);
}
