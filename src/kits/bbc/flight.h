/* The twin on its own, for `preview`. */
#ifndef KITS_BBC_FLIGHT_H
#define KITS_BBC_FLIGHT_H

#include "kits/viewer.h"

extern const Viewer PIPELINE_VIEWER;

/* charts.c */
Picture *pipeline_draw_world(const void *plan, bool raw);
Picture *pipeline_draw_sheet(const void *plan);
/* explain.c */
char *pipeline_explain(const void *plan, uint8_t x, uint8_t y);

#endif
