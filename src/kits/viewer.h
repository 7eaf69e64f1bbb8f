/* For a kit whose twin has a world that can be flown through without the machine. */
#ifndef KITS_VIEWER_H
#define KITS_VIEWER_H

#include "image/picture.h"

enum { MOST_WIDENING = 24 };

typedef struct {
    unsigned wide; /* tiles */
    bool is_smooth;
    bool is_rigid; /* the widening does not give way */
} ViewOptions;

typedef struct {
    unsigned x, y;  /* of the native screen's corner, in pixels from the world's */
    unsigned start; /* its address */
    unsigned free_slots, widening;
    bool has_spawned; /* a nest, in this frame */
} ViewStatus;

typedef struct {
    /* Gives the picture's shape. Free the flight with g_free. */
    void *(*begin)(const void *plan, ViewOptions options, FbModel *model);
    /* One frame, with the stick at -1, 0 or 1 on each axis. */
    ViewStatus (*fly)(void *flight, int across, int down, uint8_t *pixels);
    Picture *(*draw_world)(const void *plan, bool raw);
    Picture *(*draw_sheet)(const void *plan);
    /* Lines of text. */
    char *(*explain)(const void *plan, uint8_t x, uint8_t y);
} Viewer;

#endif
