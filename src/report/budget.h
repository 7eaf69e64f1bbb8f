/* What `build` made, as text and as JSON. */
#ifndef REPORT_BUDGET_H
#define REPORT_BUDGET_H

#include "build/build.h"
#include "report/terminal.h"

/* The kernel, the allowances, the proof and, if wanted, each entry point. */
char *describe_budget(const Build *build, bool with_routines);
/* With the summary of its map. That may be NULL as text, and is taken over as JSON. */
void say_build(const Build *build, char *map);
json_t *json_build(const Build *build, json_t *map);
/* Its notes, warnings, budgets and entry points. */
json_t *json_budgets(const KitOutput *output);
json_t *json_failed_build(const Build *build, const GError *error);

#endif
