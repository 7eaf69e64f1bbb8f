#include "kits/c64/sheets.h"

#include "base/text.h"
#include "kits/c64/plan.h"

static void show_shapes(const Plan *plan, GArray *sheets)
{
    const Looks *looks = &plan->looks;
    const FbModel *model = plan->scene->model;
    const ArtSheet *sheet =
        art_sheet_add(sheets,
                      g_strdup_printf("%u sprite shape%s of %d bytes, mirrored ones included", looks->count,
                                      plural(looks->count), SHAPE_BYTES),
                      looks->count, SPRITE_WIDTH, SPRITE_LINES, model);
    for (unsigned i = 0; i < looks->count; i++) {
        const Look *look = &looks->all[i];
        const uint8_t colours[] = {0, looks->shared[0], look->colour, looks->shared[1]};
        for (unsigned at = 0; at < SPRITE_WIDTH * SPRITE_LINES; at++) {
            const unsigned byte = look->shape[at / CELL];
            const unsigned code =
                look->multicolour ? byte >> (6 - at % CELL / 2 * 2) & 3 : (byte >> (7 - at % CELL) & 1) * 2;
            if (code != 0)
                art_sheet_put(sheet, i, at % SPRITE_WIDTH, at / SPRITE_WIDTH, model->colour(colours[code]));
        }
    }
}

void multiplexer_show_art(const void *any_plan, GArray *sheets)
{
    const Plan *plan = any_plan;
    if (plan->looks.count > 0)
        show_shapes(plan, sheets);
    for (unsigned number = 0; number < plan->level_count; number++) {
        const Level *level = &plan->levels[number];
        const unsigned count = level->character_count;
        const ArtSheet *sheet = art_sheet_add(
            sheets,
            g_strdup_printf("Backdrop %u: the bits of its %u character%s", number + 1, count, plural(count)),
            count, CELL, CELL, plan->scene->model);
        for (unsigned row = 0; row < count * CELL; row++)
            art_sheet_put_byte(sheet, row / CELL, 0, row % CELL, level->characters[row / CELL][row % CELL]);
    }
}
