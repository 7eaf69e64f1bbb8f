/* From the scene's sprites and tiles to pieces, and from the packed pieces to their tables. */
#include "kits/bbc/piece.h"
#include "kits/bbc/plan.h"

/* A tile's sprite stands against the left of its cell, and is trimmed to bytes of the sheet and rows of the
 * screen. */
static Piece piece_of_tile(const TileCall *tile)
{
    Piece piece = {tile->art,
                   {0, 0, CELL_WIDTH, CELL_LINES},
                   tile->line,
                   tile->is_behind ? LAYER_BEHIND : LAYER_FRONT,
                   .palette_class = tile->palette_class};
    unsigned right = 0;
    unsigned top = CELL_LINES - 1;
    unsigned bottom = 0;
    for (unsigned y = 0; y < CELL_LINES; y++) {
        for (unsigned x = 0; x < CELL_WIDTH; x++) {
            if (piece_ink(&piece, x, y) != ART_CLEAR) {
                right = MAX(right, x);
                top = MIN(top, y);
                bottom = y;
            }
        }
    }
    top = MIN(top, bottom) / 8 * 8;
    piece.box = (Box){0, top, right / 4 * 4 + 4, bottom / 8 * 8 + 8 - top};
    return piece;
}

/* What lies between the highest and the lowest pixel of each two columns is solid. */
static uint8_t add_outline(Tables *tables, const Art *art)
{
    uint8_t *outline = tables->outlines[tables->outline_count];
    for (unsigned column = 0; column < CELL_WIDTH / 2; column++) {
        unsigned top = 15;
        unsigned bottom = 0;
        for (unsigned y = 0; y < CELL_LINES; y++) {
            if (art_at(art, 2 * column, y) != ART_CLEAR || art_at(art, 2 * column + 1, y) != ART_CLEAR) {
                top = MIN(top, y / 2);
                bottom = y / 2;
            }
        }
        outline[column] = (uint8_t)(top << 4 | bottom);
    }
    unsigned same = 0;
    while (memcmp(tables->outlines[same], outline, CELL_WIDTH / 2) != 0)
        same++;
    tables->outline_count = MAX(tables->outline_count, same + 1);
    return (uint8_t)(same + 1);
}

static TileType type_of(Tables *tables, const TileCall *tile, const Piece *piece)
{
    Sheet *sheet = &tables->sheet;
    unsigned sprite = 0;
    sheet->sprites[sheet->sprite_count] = piece->geometry;
    while (memcmp(&sheet->sprites[sprite], &piece->geometry, sizeof(Geometry)) != 0)
        sprite++;
    sheet->sprite_count = MAX(sheet->sprite_count, sprite + 1);
    return (TileType){(uint8_t)sprite, (uint8_t)(piece->box.y / 2 << 4),
                      tile->palette_class != NO_CLASS ? (uint8_t)tile->palette_class : piece->palette,
                      tile->is_solid ? add_outline(tables, tile->art) : 0};
}

static unsigned add_looks(Plan *plan, Piece *pieces)
{
    Tables *tables = &plan->tables;
    unsigned count = 0;
    for (tables->kind_count = 0; tables->kind_count < plan->scene->sprites->len; tables->kind_count++) {
        const Sprite *sprite = scene_sprite(plan->scene, tables->kind_count);
        const unsigned first = count;
        tables->kinds[tables->kind_count] =
            (Kind){(uint8_t)first, sprite->nature & NATURE_MARGIN, (sprite->nature & NATURE_DROPS) == 0};
        for (unsigned frame = 0; frame < sprite->frames; frame++) {
            tables->next_looks[count] = (uint8_t)(first + (frame + 1) % sprite->frames);
            pieces[count++] = (Piece){sprite->art,
                                      {frame * sprite->width, 0, sprite->width, sprite->art->height},
                                      sprite->line,
                                      LAYER_OBJECT,
                                      .palette_class = NO_CLASS};
        }
    }
    return count;
}

bool pipeline_pack_art(Plan *plan, GError **error)
{
    Tables *tables = &plan->tables;
    const TileCall *tiles = plan->extras->tiles;
    g_autofree Piece *pieces = g_new0(Piece, MOST_LOOKS + TILE_TYPES);
    unsigned count = tables->look_count = tables->sheet.sprite_count = add_looks(plan, pieces);
    tables->type_count = plan->extras->next_type;
    for (unsigned type = PLACEHOLDERS; type < tables->type_count; type++)
        if (type != EMPTY)
            pieces[count++] = piece_of_tile(&tiles[type]);
    if (!pipeline_choose_pairs(plan->scene, pieces, count, tables, error) ||
        !pipeline_pack(plan->scene, pieces, count, &tables->sheet, error))
        return false;
    const Piece *piece = pieces;
    for (unsigned look = 0; look < tables->look_count; look++, piece++) {
        tables->sheet.sprites[look] = piece->geometry;
        tables->look_palettes[look] = piece->palette;
    }
    for (unsigned type = PLACEHOLDERS; type < tables->type_count; type++)
        if (type != EMPTY)
            tables->types[type] = type_of(tables, &tiles[type], piece++);
    return true;
}
