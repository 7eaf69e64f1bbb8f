/* Whether the assembled program keeps within its memory and its time. */
#ifndef KITS_ATARI2600_BUDGET_H
#define KITS_ATARI2600_BUDGET_H

#include "kits/kit.h"

bool check_layout(const void *plan, const Symbols *symbols, KitOutput *output, GError **error);
bool check_time(const void *plan, KitOutput *output, GError **error);

#endif
