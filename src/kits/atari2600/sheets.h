/* The packed art, as pictures. */
#ifndef KITS_ATARI2600_SHEETS_H
#define KITS_ATARI2600_SHEETS_H

#include "kits/art_sheet.h"

void kernel_show_art(const void *plan, GArray *sheets);

#endif
