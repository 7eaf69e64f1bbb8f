/* What the kit's own scene calls said. Colours are indices into the model's, or NO_COLOUR. */
#ifndef KITS_ATARI2600_CALLS_H
#define KITS_ATARI2600_CALLS_H

#include "scene/scene.h"

enum { NO_COLOUR = -1, WHITE = 7, PLAYERS = 2, PLAYER_WIDTH = 8, TALLEST = 63, MOST_BACKDROPS = 32 };
enum { ROM_START = 0xF000, ROM_VECTORS = 0xFFFC, RAM_START = 0x80, RAM_END = 0x100 };

/* A missile, or the ball. In all of these, a `line` of 0 means that the call was not made. */
typedef struct {
    Mover mover;
    unsigned width, height;
    int colour;
} Bar;

typedef struct {
    char *name; /* or NULL */
    unsigned line;
    Art *art;           /* one pixel to a block */
    unsigned first_row; /* the one at the top of the picture */
    unsigned row_height;
} BackdropArt;

typedef struct {
    Bar bars[3]; /* missile 0, missile 1, the ball */
    BackdropArt backdrops[MOST_BACKDROPS];
    unsigned backdrop_count;
    struct {
        unsigned line, lines;
        int background;
    } screen;
    struct {
        unsigned line, players, digits;
        int colours[PLAYERS];
    } score;
    struct {
        unsigned line, height;
        int colour;
        bool sides;
    } border;
    struct {
        unsigned line, rom, ram;
        unsigned code, variables; /* the game's; 0: straight after the kit's */
    } place;
    bool flicker;
} Extras;

/* For a model: its lines of picture by default, and the lines from the end of the sync to their middle. */
enum { DEFAULT_LINES = 192 };
unsigned picture_middle(const FbModel *model);

#endif
