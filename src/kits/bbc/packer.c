/* Packs the pieces into the sheet. They may overlap wherever their values agree. */
#include "kits/bbc/piece.h"

/* Enough for all the sprites that a scene can name, so that a refusal can say by how much. */
enum { ROWS = (MOST_LOOKS + TILE_TYPES) / 4 * CELL_LINES, FREE = 0xFF };

typedef struct {
    uint8_t values[ROWS][SHEET_WIDTH];
    unsigned rows;
} Board;

/* A piece as it would be stored. */
typedef struct {
    uint8_t values[CELL_LINES][CELL_WIDTH];
    unsigned width, height, x, y;
    bool mirrored, upside_down, is_tile;
} Stencil;

static Stencil stencil_of(const Piece *piece, Values values, unsigned flips)
{
    Stencil stencil = {.width = piece->box.width,
                       .height = piece->box.height,
                       .mirrored = flips & 1,
                       .upside_down = flips & 2,
                       .is_tile = piece->layer != LAYER_OBJECT};
    for (unsigned y = 0; y < stencil.height; y++) {
        for (unsigned x = 0; x < stencil.width; x++) {
            const uint8_t ink = piece_ink(piece, stencil.mirrored ? stencil.width - 1 - x : x,
                                          stencil.upside_down ? stencil.height - 1 - y : y);
            stencil.values[y][x] = ink == ART_CLEAR ? 0 : values.of[ink];
        }
    }
    return stencil;
}

static bool agrees(const Board *board, const Stencil *stencil, bool may_add)
{
    for (unsigned y = 0; y < stencil->height; y++) {
        for (unsigned x = 0; x < stencil->width; x++) {
            const uint8_t there = board->values[stencil->y + y][stencil->x + x];
            if (there != stencil->values[y][x] && (there != FREE || !may_add))
                return false;
        }
    }
    return true;
}

/* Moves it to the first place that agrees. The fast plotter needs a tile on a grid of bytes and eight rows.
 */
static bool find_place(const Board *board, Stencil *stencil, bool may_add)
{
    const unsigned rows = may_add ? ROWS : board->rows;
    for (stencil->y = 0; stencil->y + stencil->height <= rows; stencil->y += stencil->is_tile ? 8 : 1)
        for (stencil->x = 0; stencil->x + stencil->width <= SHEET_WIDTH;
             stencil->x += stencil->is_tile ? 4 : 1)
            if (agrees(board, stencil, may_add))
                return true;
    return false;
}

static void lay(Board *board, Piece *piece, const Stencil *stencil)
{
    for (unsigned y = 0; y < stencil->height; y++)
        memcpy(&board->values[stencil->y + y][stencil->x], stencil->values[y], stencil->width);
    board->rows = MAX(board->rows, stencil->y + stencil->height);
    piece->geometry = (Geometry){(uint8_t)((stencil->width - 1) << 4 | stencil->mirrored),
                                 (uint8_t)((stencil->height - 1) << 3 | stencil->upside_down),
                                 (uint8_t)(stencil->x << 4 | stencil->x >> 4),
                                 (uint8_t)(stencil->y << 3 | (stencil->y >> 5 & 3))};
}

/* Looks for it in what is there: flipped, within another sprite, or in other colours. */
static bool share(Board *board, Sheet *sheet, Piece *piece, bool may_add_pair)
{
    const bool has_class = piece->palette_class != NO_CLASS;
    for (unsigned way = 0; way < (has_class ? 4 : 4 * ORDERS); way++) {
        const Values values = has_class ? piece->values : pipeline_values(piece, way / 4);
        Stencil stencil = stencil_of(piece, values, way % 4);
        const int palette = !find_place(board, &stencil, false) ? -1
                            : has_class                         ? 0
                                        : pipeline_palette(sheet, piece, values, may_add_pair);
        if (palette >= 0) {
            piece->palette = (uint8_t)palette;
            lay(board, piece, &stencil);
            return true;
        }
    }
    return false;
}

static void add(Board *board, Sheet *sheet, Piece *piece)
{
    for (unsigned order = 0; piece->palette_class == NO_CLASS; order++) {
        piece->values = pipeline_values(piece, order);
        const int palette = pipeline_palette(sheet, piece, piece->values, false);
        piece->palette = (uint8_t)palette;
        if (palette >= 0)
            break;
    }
    Stencil best = {.y = ROWS};
    for (unsigned flips = 0; flips < 4; flips++) {
        Stencil stencil = stencil_of(piece, piece->values, flips);
        if (find_place(board, &stencil, true) &&
            (stencil.y < best.y || (stencil.y == best.y && stencil.x < best.x)))
            best = stencil;
    }
    lay(board, piece, &best);
}

/* Tiles go before looks, and the large before the small that they may contain. A class has no choice of
 * values, so its tiles go before others of their size. */
static int compare_pieces(const void *first, const void *second)
{
    const Piece *pieces[] = {*(Piece *const *)first, *(Piece *const *)second};
    int ranks[2];
    for (unsigned i = 0; i < 2; i++)
        ranks[i] = (pieces[i]->layer != LAYER_OBJECT) << 13 | (int)pieces[i]->box.height << 7 |
                   (int)pieces[i]->box.width << 1 | (pieces[i]->palette_class != NO_CLASS);
    return ranks[1] - ranks[0];
}

bool pipeline_pack(const Scene *scene, Piece *pieces, unsigned count, Sheet *sheet, GError **error)
{
    g_autofree Board *board = g_new0(Board, 1);
    memset(board->values, FREE, sizeof board->values);
    g_autoptr(GPtrArray) order = g_ptr_array_new();
    for (unsigned i = 0; i < count; i++)
        g_ptr_array_add(order, &pieces[i]);
    g_ptr_array_sort(order, compare_pieces);
    const Piece *first_over = NULL;
    for (unsigned i = 0; i < count; i++) {
        Piece *piece = order->pdata[i];
        if (!share(board, sheet, piece, false) && !share(board, sheet, piece, true))
            add(board, sheet, piece);
        first_over = first_over == NULL && board->rows > MOST_SHEET_ROWS ? piece : first_over;
    }
    if (first_over != NULL)
        return scene_fail(
            scene, first_over->line, error, FB_FALLS_SHORT,
            "the sheet is full when %s comes to be packed: the art takes %u bytes, %u over its %d",
            first_over->art->path, board->rows * SHEET_ROW_BYTES,
            (board->rows - MOST_SHEET_ROWS) * SHEET_ROW_BYTES, MOST_SHEET_ROWS * SHEET_ROW_BYTES);
    sheet->rows = board->rows;
    for (unsigned at = 0; at < board->rows * SHEET_WIDTH; at++) {
        const unsigned value = board->values[at / SHEET_WIDTH][at % SHEET_WIDTH];
        if (value != FREE)
            sheet->pixels[at / 4] |= (uint8_t)(((value & 2) << 6 | (value & 1) << 3) >> at % 4);
    }
    return true;
}
