/* A kit's art as it has packed it, for the report page. */
#ifndef KITS_ART_SHEET_H
#define KITS_ART_SHEET_H

#include "image/picture.h"

typedef struct {
    char *title;
    Picture *picture;
    unsigned pixel_width, pixel_height;          /* on the page */
    unsigned piece_width, piece_height, columns; /* of its grid */
} ArtSheet;

#define SET_BIT ((FbColour){0xFF, 0xFF, 0xFF})
#define CLEAR_BIT ((FbColour){0})

GArray *art_sheets_new(void);
/* A clear grid for so many pieces. It takes over the title, and the result lasts until the next is added. */
ArtSheet *art_sheet_add(GArray *sheets, char *title, unsigned pieces, unsigned width, unsigned height,
                        const FbModel *model);
void art_sheet_put(const ArtSheet *sheet, unsigned piece, unsigned x, unsigned y, FbColour colour);
/* Eight pixels from x, in white on black. */
void art_sheet_put_byte(const ArtSheet *sheet, unsigned piece, unsigned x, unsigned y, uint8_t bits);

#endif
