/* Holds the program against the Spectrum's memory and its frame. */
#ifndef KITS_SPECTRUM_BUDGET_H
#define KITS_SPECTRUM_BUDGET_H

#include "kits/kit.h"
#include "kits/ranges.h"
#include "kits/spectrum/plan.h"

/* As range_between, but a part that runs off the end of memory keeps its length. */
Range part_range(const Symbols *symbols, const char *name, const char *label, unsigned line);

/* What can be judged before anything is assembled. */
bool check_placing(const Plan *plan, GError **error);
/* Fails, with the T-states over, unless every frame leaves so many for `what`. */
bool check_allowance(const Plan *plan, Time needed, const char *what, unsigned line, GError **error);
bool scroller_check_layout(const void *plan, const Symbols *symbols, KitOutput *output, GError **error);
bool scroller_check_time(const void *plan, KitOutput *output, GError **error);

#endif
