/* Races between the beam and writes to video memory: tearing, flicker and late-write. */
#ifndef CHECK_VIDEO_H
#define CHECK_VIDEO_H

#include "check/detector.h"

enum { MOST_LAYERS = 3 };

typedef struct {
    uint8_t object; /* of its fetches */
    uint8_t height; /* the lines that one byte serves; 0 for no layer */
    bool is_colour; /* it only tints the layers before it */
} Layer;

typedef struct VideoRules {
    Layer layers[MOST_LAYERS];
    unsigned character_width; /* in pixels; about a fortieth of the display */
    /* The part of the raster outside which a border may cover what is fetched; no width, if it never does. */
    struct {
        int x, line, width, height;
    } view;
    bool can_scroll;                /* by moving the start of the screen through its memory */
    uint32_t first_nibble, nibbles; /* cells that have only four bits */
    /* Whether no value of the cell would show, as the screen stands. May be NULL. */
    bool (*is_hidden)(const Watch *watch, uint32_t cell);
} VideoRules;

/* It needs the passes. */
extern const Detector VIDEO_DETECTOR;

#endif
