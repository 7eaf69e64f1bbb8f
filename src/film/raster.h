/* The whole of the beam's sweep, in the raw picture's columns. */
#ifndef FILM_RASTER_H
#define FILM_RASTER_H

#include "run/runner.h"

typedef struct {
    int left, width;
    int first_x, cycle_pixels; /* where the beam is in cycle 0, and how far a cycle moves it */
} Raster;

Raster raster_of(const FbMachine *machine, const FbModel *model);

/* In pixels from the left of line 0. */
static inline int raster_spot(const Raster *raster, unsigned line, int x)
{
    return (int)line * raster->width + x - raster->left;
}

static inline int raster_spot_of(const Raster *raster, const FbEvent *event)
{
    return raster_spot(raster, event->line, raster->first_x + event->cycle * raster->cycle_pixels);
}

/* Where a write to a video register first shows, in pixels after the beam's place as it was made. */
int raster_delay_of(const Raster *raster, const FbEvent *write);

#endif
