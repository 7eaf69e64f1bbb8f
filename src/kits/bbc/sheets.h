/* The packed art, as pictures. */
#ifndef KITS_BBC_SHEETS_H
#define KITS_BBC_SHEETS_H

#include "kits/art_sheet.h"

void pipeline_show_art(const void *plan, GArray *sheets);

#endif
