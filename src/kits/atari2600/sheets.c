#include "kits/atari2600/sheets.h"

#include "base/text.h"
#include "kits/atari2600/plan.h"

static void show_looks(const Design *design, GArray *sheets)
{
    const FbModel *model = design->scene->model;
    const unsigned count = design->looks->len;
    unsigned height = 1;
    for (unsigned i = 0; i < design->scene->sprites->len; i++)
        height = MAX(height, scene_sprite(design->scene, i)->art->height);
    ArtSheet *sheet = art_sheet_add(
        sheets, g_strdup_printf("%u look%s: a byte and a colour for each line", count, plural(count)), count,
        8, height, model);
    sheet->pixel_width *= 2;
    sheet->pixel_height *= 2;
    for (unsigned i = 0; i < count; i++) {
        const Look *look = design_look(design, i);
        for (unsigned at = 0; at < 8 * height; at++)
            if (look->rows[at / 8] << at % 8 & 0x80)
                art_sheet_put(sheet, i, at % 8, at / 8, model->colour((uint8_t)look->inks[at / 8]));
    }
}

static void show_playfields(const Design *design, GArray *sheets)
{
    const FbModel *model = design->scene->model;
    const unsigned count = design->backdrop_count;
    const ArtSheet *sheet = art_sheet_add(sheets,
                                          g_strdup_printf("%u playfield%s, of 40 blocks by %u lines", count,
                                                          plural(count), design->field_lines),
                                          count, TIA_WIDTH, design->field_lines, model);
    for (unsigned i = 0; i < count; i++)
        for (unsigned y = 0; y < design->field_lines; y++)
            for (unsigned x = 0; x < TIA_WIDTH; x++)
                art_sheet_put(sheet, i, x, y, model->colour(design->backdrops[i].colours[y][x / TIA_BLOCK]));
}

void kernel_show_art(const void *plan, GArray *sheets)
{
    const Design *design = ((const Plan *)plan)->design;
    if (design->looks->len > 0)
        show_looks(design, sheets);
    show_playfields(design, sheets);
}
