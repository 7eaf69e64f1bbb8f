/* The packed art, as pictures. */
#ifndef KITS_C64_SHEETS_H
#define KITS_C64_SHEETS_H

#include "kits/art_sheet.h"

void multiplexer_show_art(const void *plan, GArray *sheets);

#endif
