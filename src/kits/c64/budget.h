/* Holds the program against the Commodore 64's memory and its frame. */
#ifndef KITS_C64_BUDGET_H
#define KITS_C64_BUDGET_H

#include "kits/kit.h"

enum { PROGRAM_START = 0x801 };

bool multiplexer_check_layout(const void *plan, const Symbols *symbols, KitOutput *output, GError **error);
bool multiplexer_check_time(const void *plan, KitOutput *output, GError **error);

#endif
