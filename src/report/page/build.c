/* A build's budgets and packed art, for the page. A build that failed has as much as it got to. */
#include "kits/art_sheet.h"
#include "report/budget.h"
#include "report/page/parts.h"

static json_t *json_sheets(const Build *build)
{
    json_t *list = json_array();
    g_autoptr(GArray) sheets = art_sheets_new();
    if (build->plan != NULL)
        build->kit->show_art(build->plan, sheets);
    for (unsigned i = 0; i < sheets->len; i++) {
        const ArtSheet *sheet = &g_array_index(sheets, ArtSheet, i);
        g_autoptr(GBytes) png = picture_encode_png(sheet->picture, NULL);
        if (png != NULL)
            json_array_append_new(list, json_pack("{s:s, s:o, s:i, s:i}", "title", sheet->title, "png",
                                                  json_base64(png), "width",
                                                  sheet->picture->width * sheet->pixel_width, "height",
                                                  sheet->picture->height * sheet->pixel_height));
    }
    return list;
}

json_t *page_build(const Build *build)
{
    const KitOutput *output = build->output;
    json_t *report = output != NULL
                         ? json_budgets(output)
                         : json_pack("{s:[], s:[], s:[], s:[]}", "budgets", "routines", "notes", "warnings");
    json_object_update_new(report, json_pack("{s:o, s:I}", "sheets", json_sheets(build), "frames_verified",
                                             (json_int_t)build->proof.frames_verified));
    return report;
}
