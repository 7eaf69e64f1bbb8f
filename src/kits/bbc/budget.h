/* Whether a scene for the BBC Micro fits, in memory and in time. */
#ifndef KITS_BBC_BUDGET_H
#define KITS_BBC_BUDGET_H

#include "kits/kit.h"

bool pipeline_check_layout(const void *plan, const Symbols *symbols, KitOutput *output, GError **error);
bool pipeline_check_time(const void *plan, KitOutput *output, GError **error);

#endif
