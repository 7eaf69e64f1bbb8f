/* A scene for the BBC Micro, worked out: its tables, and how it starts. */
#ifndef KITS_BBC_PLAN_H
#define KITS_BBC_PLAN_H

#include "kits/bbc/calls.h"
#include "kits/bbc/twin_stage.h"

typedef struct {
    unsigned x, y, sky, water;
} Backdrop;

/* Cells of the overlay, side by side. */
typedef struct {
    uint8_t x, y, length;
} Stretch;

/* How the stock driver moves an object on one axis: steps from edge to edge, and to the next edge. */
typedef struct {
    int step;
    unsigned span, left;
} Drift;

enum { MOST_SPANS = 254, QUAD_CYCLES = 512 };

typedef struct {
    const Scene *scene;
    Extras *extras; /* maps add their tiles and dwellers to it */
    Tables tables;
    Stage first;
    Drift drifts[SLOTS][2];
    unsigned item_count;
    Backdrop backdrops[MOST_BACKDROPS];
    unsigned backdrop_count;
    Stretch spans[MOST_SPANS];
    unsigned span_count;
    bool has_panel, has_water;
} Plan;

void *pipeline_plan(const Scene *scene, GError **error);
/* The most that one plot of a look can take, in cycles. */
unsigned pipeline_plot_cycles(const Plan *plan, unsigned look);

/* maps.c: lays a map into the overlay, and gives its width in cells. */
bool pipeline_lay_map(Plan *plan, const MapCall *map, unsigned *width, GError **error);
/* overlay.c: makes the secondary and tertiary entries, and the overlay's spans. */
bool pipeline_settle(Plan *plan, GError **error);
/* looks.c: the sheet, and the tables of looks and tiles. */
bool pipeline_pack_art(Plan *plan, GError **error);
/* audit.c: fails if a dweller's placeholder is not in its column, or the sheet does not give the art back. */
bool pipeline_audit(const Plan *plan, GError **error);

#endif
