/* The packed art, as pictures. */
#ifndef KITS_SPECTRUM_SHEETS_H
#define KITS_SPECTRUM_SHEETS_H

#include "kits/art_sheet.h"

void scroller_show_art(const void *plan, GArray *sheets);

#endif
