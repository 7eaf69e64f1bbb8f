/* What a scene's calls say to the BBC Micro's kit. */
#ifndef KITS_BBC_CALLS_H
#define KITS_BBC_CALLS_H

#include "kits/bbc/tables.h"
#include "scene/scene.h"

enum {
    MOST_BACKDROPS = 16,
    MOST_INKS = 3,
    USUAL_BROOD = 4,
    NO_CLASS = -1,
    NO_PLACEHOLDER = -1,
    NOT_GIVEN = -1
};
enum { BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE, COLOURS };
/* A sprite's nature is its margin, with this if it is dropped and not parked. */
enum { NATURE_DROPS = 0x100, NATURE_MARGIN = 0xFF };

extern const char *const COLOUR_NAMES[COLOURS + 1];

typedef struct {
    unsigned line;
    ClassRule rule;
    unsigned height, count, inks;
    bool is_behind;
    uint8_t colours[MOST_STRATA][MOST_INKS]; /* the first are the art's */
} ClassCall;

/* A type of tile. A placeholder's art, if it has any, only marks it in maps. */
typedef struct {
    char *name;
    unsigned line; /* 0 if there is no such type */
    Art *art;
    int palette_class;
    bool is_behind, is_solid;
    uint8_t otherwise; /* a placeholder's default */
} TileCall;

typedef struct {
    char *path;
    unsigned line, x, y;
    Scale scale;
} MapCall;

typedef enum { ROLE_FIXTURE, ROLE_NEST, ROLE_ITEM } Role;

/* An object that waits in the world. */
typedef struct {
    unsigned line;
    Role role;
    unsigned kind, state;
    Point place;
    uint8_t flips;
    int tile;        /* or NOT_GIVEN, for what the map has there */
    int placeholder; /* if it has one, it is wherever that is in its column */
} Dweller;

typedef struct {
    char *name;
    unsigned line;
    int x, y, sky, water; /* or NOT_GIVEN */
    int map;              /* its own picture, among the maps; or NOT_GIVEN */
} BackdropCall;

typedef struct {
    ClassCall classes[MOST_CLASSES];
    unsigned class_count;
    TileCall tiles[TILE_TYPES];
    unsigned next_type, placeholder_count;
    GArray *maps, *dwellers, *backdrops;
    GHashTable *pictures; /* of tiles, by path */

    Caves caves; /* without its waves */
    struct {
        unsigned line, seed;
    } world;
    struct {
        unsigned line, sky;
        bool is_compact;
        int follow; /* a slot, SLOTS for none, or NOT_GIVEN */
    } screen;
    struct {
        unsigned line, y, colour, shore;
    } water;
    struct {
        unsigned line;
        Art *art;
    } panel;
    struct {
        unsigned line, x, digits, colour;
    } score;
    struct {
        unsigned line, kit, code, zero_page;
    } place;
} Extras;

/* How many lists of colours a class chooses among. */
static inline unsigned class_choices(ClassRule rule, unsigned height)
{
    return rule == BY_STRATA ? WORLD_TILES / height : rule == BY_HASH ? 4 : 2;
}

static inline Extras *extras_of(lua_State *lua)
{
    return ((Scene *)sandbox_context(lua))->extras;
}

/* A name, a number or "#RRGGBB" on top of the stack; or -1. */
int pipeline_colour_on_top(lua_State *lua);
/* A row of the world, which may have a fraction, as a place; or NOT_GIVEN. */
int pipeline_read_tiles(Arguments *arguments, const char *field, int least);
/* The next type of tile; NULL if there is none left. */
TileCall *pipeline_new_type(Extras *extras, unsigned line, GError **error);
/* Adds the map that the call names. */
MapCall *pipeline_read_map(Arguments *arguments);

int call_class(lua_State *lua);
int call_tile(lua_State *lua);
int call_placeholder(lua_State *lua);
int call_world(lua_State *lua);
int call_rock(lua_State *lua);
int call_map(lua_State *lua);
int call_fixture(lua_State *lua);
int call_nest(lua_State *lua);
int call_item(lua_State *lua);

#endif
