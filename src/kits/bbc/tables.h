/* A scene for the BBC Micro, packed. The engine's data is written from this, and the twin draws from it. The
 * sheet, the geometry, the palette byte and the tile byte are in the formats of Exile. */
#ifndef KITS_BBC_TABLES_H
#define KITS_BBC_TABLES_H

#include <stdbool.h>
#include <stdint.h>

enum {
    SCREEN_AT = 0x4000,
    SCREEN_BYTES = 0x4000,
    SCREEN_WIDTH = 128,
    SCREEN_LINES = 256,
    SCREEN_TILES = 8,
    PANEL_LINES = 8,
    CELL_WIDTH = 16,
    CELL_LINES = 32,
    WORLD_TILES = 256,

    SHEET_WIDTH = 128,
    SHEET_ROW_BYTES = 32,
    MOST_SHEET_ROWS = 128,
    MOST_LOOKS = 128,
    PAIRS = 16,
    IN_FRONT = 8, /* added to a colour */

    TILE_TYPES = 64,
    PLACEHOLDERS = 9,
    TYPE_BITS = 0x3F,
    UPSIDE_DOWN = 0x40,
    MIRRORED = 0x80,
    EMPTY = 0x19,
    NOT_MAPPED = EMPTY | MIRRORED | UPSIDE_DOWN,
    MOST_CLASSES = 7,
    MOST_STRATA = 32,
    MOST_ROCKS = 4,
    PLANTS = 8,

    SLOTS = 16,
    PARKED = 32,
    MOST_ENTRIES = 254,
    NOT_LIVE = 0x80 /* in a tertiary entry's data */
};

/* A place is a tile and a fraction of it, in 256ths. */
enum { PIXEL = 16, LINE = 8, TILE = 256 };

typedef struct {
    uint16_t x, y;
} Point;

/* A sprite's byte in each of the four tables. */
typedef struct {
    uint8_t width, height, x, y;
} Geometry;

typedef struct {
    uint8_t pixels[MOST_SHEET_ROWS * SHEET_ROW_BYTES];
    unsigned rows;
    Geometry sprites[MOST_LOOKS + TILE_TYPES]; /* the looks come first */
    unsigned sprite_count;
    uint8_t pairs[PAIRS]; /* the left pixel is for value 2, and the right for value 1 */
    unsigned pair_count;
} Sheet;

typedef struct {
    uint8_t sprite, offset;
    uint8_t palette; /* or a class */
    uint8_t outline; /* from 1; 0 if it is not solid */
} TileType;

typedef enum { BY_STRATA, BY_FLIP, BY_HASH, BY_LEAVES } ClassRule;

typedef struct {
    ClassRule rule;
    unsigned height; /* of a stratum, in tiles */
    unsigned count;
    uint8_t palettes[MOST_STRATA];
} PaletteClass;

/* What the caves are made of, from one row of the world down. */
typedef struct {
    uint8_t top, ground, slope;
    uint8_t floor[PLANTS], ceiling[PLANTS];
} Rock;

typedef struct {
    unsigned rock_count; /* 0: there are no caves */
    Rock rocks[MOST_ROCKS];
    uint8_t waves[WORLD_TILES];
    unsigned surface, least, span; /* a corner is open if its waves add up to one of `span` from `least` */
} Caves;

typedef struct {
    uint8_t placeholder, x, tile;
    uint8_t kind, flips, data;
    bool is_nest;
} Entry;

typedef struct {
    uint8_t look, margin;
    bool parks;
} Kind;

typedef struct {
    Sheet sheet;
    unsigned look_count, kind_count, own_slots;
    uint8_t look_palettes[MOST_LOOKS], next_looks[MOST_LOOKS];
    Kind kinds[MOST_LOOKS];

    TileType types[TILE_TYPES];
    unsigned type_count, outline_count, class_count;
    uint8_t outlines[TILE_TYPES][CELL_WIDTH / 2]; /* the top and the bottom, in twos of lines */
    PaletteClass classes[MOST_CLASSES];

    Caves caves;
    uint8_t overlay[WORLD_TILES][WORLD_TILES];
    uint8_t default_tiles[PLACEHOLDERS];
    Entry entries[MOST_ENTRIES]; /* in the order of their placeholders; they are numbered from 1 */
    unsigned entry_count;
} Tables;

#endif
