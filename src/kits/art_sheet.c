#include "kits/art_sheet.h"

enum { GAP = 1, WIDEST = 1000 /* on the page */, LEAST_ENLARGING = 3 };

static void sheet_clear(void *item)
{
    ArtSheet *sheet = item;
    g_free(sheet->title);
    picture_free(sheet->picture);
}

GArray *art_sheets_new(void)
{
    GArray *sheets = g_array_new(FALSE, FALSE, sizeof(ArtSheet));
    g_array_set_clear_func(sheets, sheet_clear);
    return sheets;
}

ArtSheet *art_sheet_add(GArray *sheets, char *title, unsigned pieces, unsigned width, unsigned height,
                        const FbModel *model)
{
    const unsigned scale = model->pixel_width < LEAST_ENLARGING ? 2 : 1;
    const unsigned columns = CLAMP(WIDEST / ((width + GAP) * model->pixel_width * scale), 1, MAX(pieces, 1));
    const unsigned rows = (MAX(pieces, 1) + columns - 1) / columns;
    ArtSheet sheet = {NULL,
                      picture_new(columns * (width + GAP) + GAP, rows * (height + GAP) + GAP),
                      model->pixel_width * scale,
                      model->pixel_height * scale,
                      width,
                      height,
                      columns};
    sheet.title = title;
    g_array_append_val(sheets, sheet);
    return &g_array_index(sheets, ArtSheet, sheets->len - 1);
}

void art_sheet_put(const ArtSheet *sheet, unsigned piece, unsigned x, unsigned y, FbColour colour)
{
    *picture_at(sheet->picture, GAP + piece % sheet->columns * (sheet->piece_width + GAP) + x,
                GAP + piece / sheet->columns * (sheet->piece_height + GAP) + y) =
        (Rgba){colour.red, colour.green, colour.blue, UINT8_MAX};
}

void art_sheet_put_byte(const ArtSheet *sheet, unsigned piece, unsigned x, unsigned y, uint8_t bits)
{
    for (unsigned bit = 0; bit < 8; bit++)
        art_sheet_put(sheet, piece, x + bit, y, bits << bit & 0x80 ? SET_BIT : CLEAR_BIT);
}
