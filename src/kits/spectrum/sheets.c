#include "kits/spectrum/sheets.h"

#include "base/text.h"
#include "kits/spectrum/plan.h"

static void show_drawings(const Plan *plan, GArray *sheets)
{
    const unsigned count = plan->drawings.all->len;
    unsigned compiled = 0;
    for (unsigned i = 0; i < count; i++)
        compiled += drawing_at(&plan->drawings, i)->compiled;
    const ArtSheet *sheet = art_sheet_add(
        sheets,
        g_strdup_printf("%u shifted sprite%s, %u of them compiled: the bits that each sets and clears", count,
                        plural(count), compiled),
        count, MOST_COLUMNS * CELL, SPRITE_SIDE, plan->design->scene->model);
    for (unsigned i = 0; i < count; i++) {
        const Masks *masks = &drawing_at(&plan->drawings, i)->masks;
        for (unsigned y = 0; y < masks->rows; y++) {
            for (unsigned x = 0; x < masks->columns * CELL; x++) {
                const unsigned bit = 0x80U >> x % CELL;
                if ((masks->ink[x / CELL][y] | masks->paper[x / CELL][y]) & bit)
                    art_sheet_put(sheet, i, x, y, masks->ink[x / CELL][y] & bit ? SET_BIT : CLEAR_BIT);
            }
        }
    }
}

void scroller_show_art(const void *any_plan, GArray *sheets)
{
    const Plan *plan = any_plan;
    const Design *design = plan->design;
    if (plan->drawings.all->len > 0)
        show_drawings(plan, sheets);
    for (unsigned number = 0; number < design->level_count && design->scrolls; number++) {
        const Level *level = &design->levels[number];
        const unsigned count = level->row_count;
        const ArtSheet *sheet = art_sheet_add(
            sheets, g_strdup_printf("Backdrop %u: its %u different row%s", number + 1, count, plural(count)),
            1, TILE_WIDTH, count, design->scene->model);
        for (unsigned at = 0; at < count * TILE_BYTES; at++)
            art_sheet_put_byte(sheet, 0, at % TILE_BYTES * CELL, at / TILE_BYTES,
                               level->rows[at / TILE_BYTES][at % TILE_BYTES]);
    }
}
