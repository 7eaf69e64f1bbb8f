/* The calls for tiles, the world, and what lives in it. */
#include "kits/bbc/calls.h"
#include "kits/calls.h"
#include "scene/sprite_calls.h"

enum { USUAL_SURFACE = 64, USUAL_CAVES = 20, MOST_CAVES = 64, USUAL_STRATUM = 16 };

static const char CLASS_TYPE[] = "class";
static const char TILE_TYPE[] = "tile";

static void read_colours(lua_State *lua, ClassCall *palette_class)
{
    const unsigned inks = lua_istable(lua, -1) ? (unsigned)lua_rawlen(lua, -1) : 0;
    if (inks == 0 || inks > MOST_INKS || (palette_class->count > 0 && inks != palette_class->inks))
        sandbox_fail(lua, "class: value %u must be a list of %s, such as { \"red\", \"yellow\", \"black\" }",
                     palette_class->count + 1,
                     palette_class->count > 0 ? "as many colours as the first" : "up to three colours");
    palette_class->inks = inks;
    for (unsigned i = 0; i < inks; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -1, i + 1);
        const int colour = pipeline_colour_on_top(lua);
        if (colour < 0)
            sandbox_fail(lua, "class: %.60s is not a colour", luaL_tolstring(lua, -1, NULL));
        if (palette_class->count == 0 && memchr(palette_class->colours[0], colour, i) != NULL)
            sandbox_fail(lua, "class: the first list names the art's colours, so they must differ");
        palette_class->colours[palette_class->count][i] = (uint8_t)colour;
    }
    palette_class->count++;
}

int call_class(lua_State *lua)
{
    enum { HALF = BY_LEAVES + 1 };
    static const char *const RULES[] = {"strata", "flip", "hash", "leaves", "half", NULL};
    Extras *extras = extras_of(lua);
    Arguments arguments = arguments_begin(lua, "class");
    if (extras->class_count == MOST_CLASSES)
        call_falls_short(lua, "a scene has at most %d classes", MOST_CLASSES);
    ClassCall *palette_class = &extras->classes[extras->class_count];
    const int rule = argument_choice(&arguments, "by", RULES, BY_STRATA);
    *palette_class =
        (ClassCall){sandbox_line(lua), rule == HALF ? BY_STRATA : (ClassRule)rule, .height = WORLD_TILES / 2};
    if (rule == BY_STRATA)
        palette_class->height =
            (unsigned)argument_integer(&arguments, "height", 8, WORLD_TILES / 2, USUAL_STRATUM);
    if ((palette_class->height & (palette_class->height - 1)) != 0)
        argument_wrong(&arguments, "height", "8, 16, 32, 64 or 128");
    palette_class->is_behind = argument_flag(&arguments, "behind");
    const unsigned most = class_choices(palette_class->rule, palette_class->height);
    for (; argument_push_nth(&arguments, palette_class->count + 1) != LUA_TNIL || palette_class->count == 0;
         lua_pop(lua, 1)) {
        if (palette_class->count == most)
            sandbox_fail(lua, "this class chooses among %u lists of colours at most", most);
        read_colours(lua, palette_class);
    }
    arguments_end(&arguments);
    return push_handle(lua, CLASS_TYPE, extras->class_count++);
}

/* One picture of a tile may be enlarged in any way. In a sheet of them, only `scale` can say so. */
static Art *load_tile(Scene *scene, const char *name, int cell, Scale scale, GError **error)
{
    GHashTable *pictures = ((Extras *)scene->extras)->pictures;
    g_autofree char *path = scene_file(scene, name);
    Picture *picture = g_hash_table_lookup(pictures, path);
    if (picture == NULL && (picture = picture_read_png(path, error)) != NULL)
        g_hash_table_insert(pictures, g_strdup(path), picture);
    if (picture == NULL)
        return NULL;
    if (scale.across == 0)
        scale = cell > 0 ? (Scale){1, 1}
                         : (Scale){MAX(picture->width / CELL_WIDTH, 1), MAX(picture->height / CELL_LINES, 1)};
    const unsigned width = CELL_WIDTH * scale.across;
    const unsigned height = CELL_LINES * scale.down;
    const unsigned columns = picture->width / width;
    const unsigned index = cell > 0 ? (unsigned)cell - 1 : 0;
    if (picture->width % width != 0 || picture->height % height != 0)
        g_set_error(error, FB_ERROR, FB_UNUSABLE,
                    "%s is %u x %u, which does not divide into tiles of %u x %u", path, picture->width,
                    picture->height, width, height);
    else if (index >= columns * (picture->height / height))
        g_set_error(error, FB_ERROR, FB_UNUSABLE, "%s has %u cells of %u x %u, so there is no cell %d", path,
                    columns * (picture->height / height), width, height, cell);
    else
        return art_cut(
            path, picture, (Box){index % columns * width, index / columns * height, width, height}, scale,
            cell > 0 ? "at that scale they must be equal"
                     : "a tile is 16 x 32, so this art must be exactly enlarged, or be given a cell",
            scene_fix_model(scene), error);
    return NULL;
}

static void read_art(Arguments *arguments, TileCall *tile)
{
    lua_State *lua = arguments->lua;
    const char *file = argument_text(arguments, NULL);
    const int cell = argument_integer(arguments, "cell", 1, INT32_MAX, 0);
    GError *error = NULL;
    if ((tile->art = load_tile(sandbox_context(lua), file, cell, scene_read_scale(arguments), &error)) ==
        NULL)
        sandbox_raise(lua, error);
}

TileCall *pipeline_new_type(Extras *extras, unsigned line, GError **error)
{
    extras->next_type += extras->next_type == EMPTY;
    if (extras->next_type == TILE_TYPES) {
        g_set_error(error, FB_ERROR, FB_FALLS_SHORT,
                    "this is one type of tile more than the %d that there can be",
                    TILE_TYPES - PLACEHOLDERS - 1);
        return NULL;
    }
    extras->tiles[extras->next_type] = (TileCall){.line = line, .palette_class = NO_CLASS, .is_solid = true};
    return &extras->tiles[extras->next_type++];
}

int call_tile(lua_State *lua)
{
    Extras *extras = extras_of(lua);
    Arguments arguments = arguments_begin(lua, "tile");
    GError *error = NULL;
    TileCall *tile = pipeline_new_type(extras, sandbox_line(lua), &error);
    if (tile == NULL)
        sandbox_raise(lua, error);
    tile->name = g_strdup(argument_label(&arguments, "name"));
    read_art(&arguments, tile);
    if (argument_push(&arguments, "class") != LUA_TNIL) {
        const unsigned *palette_class = luaL_testudata(lua, -1, CLASS_TYPE);
        if (palette_class == NULL)
            argument_wrong(&arguments, "class", "a class, as given by local stone = class { ... }");
        tile->palette_class = (int)*palette_class;
        tile->is_behind = extras->classes[*palette_class].is_behind;
    } else {
        tile->is_behind = argument_flag(&arguments, "behind");
    }
    tile->is_solid = argument_push(&arguments, "solid") == LUA_TNIL ? !tile->is_behind
                                                                    : argument_flag(&arguments, "solid");
    arguments_end(&arguments);
    return push_handle(lua, TILE_TYPE, (unsigned)(tile - extras->tiles));
}

/* A type from `least` to `most`. */
static int read_type(Arguments *arguments, const char *field, unsigned least, unsigned most, int otherwise)
{
    if (argument_push(arguments, field) == LUA_TNIL)
        return otherwise;
    const unsigned *type = luaL_testudata(arguments->lua, -1, TILE_TYPE);
    if (type == NULL || *type < least || *type > most)
        argument_wrong(arguments, field, least > 0 ? "a tile" : "a placeholder");
    return (int)*type;
}

int call_placeholder(lua_State *lua)
{
    Extras *extras = extras_of(lua);
    Arguments arguments = arguments_begin(lua, "placeholder");
    if (extras->placeholder_count == PLACEHOLDERS)
        call_falls_short(lua, "a scene has at most %d placeholders", PLACEHOLDERS);
    TileCall *tile = &extras->tiles[extras->placeholder_count];
    tile->line = sandbox_line(lua);
    if (argument_push(&arguments, NULL) != LUA_TNIL)
        read_art(&arguments, tile);
    tile->otherwise = (uint8_t)read_type(&arguments, "default", PLACEHOLDERS, TYPE_BITS, EMPTY);
    arguments_end(&arguments);
    return push_handle(lua, TILE_TYPE, extras->placeholder_count++);
}

int call_world(lua_State *lua)
{
    Extras *extras = extras_of(lua);
    Arguments arguments = scene_begin_once(lua, "world", &extras->world.line);
    extras->world.seed = (unsigned)argument_integer(&arguments, "seed", 0, INT32_MAX, 1);
    extras->caves.surface = (unsigned)argument_integer(&arguments, "surface", 1, 240, USUAL_SURFACE);
    extras->caves.span = (unsigned)argument_integer(&arguments, "caves", 0, MOST_CAVES, USUAL_CAVES);
    arguments_end(&arguments);
    return 0;
}

/* The list is repeated to fill the eight. */
static void read_plants(Arguments *arguments, const char *field, uint8_t flips, uint8_t plants[PLANTS])
{
    static const char WANTED[] = "a list of up to 8 tiles, with false for none";
    lua_State *lua = arguments->lua;
    const int type = argument_push(arguments, field);
    const size_t count = type == LUA_TTABLE ? lua_rawlen(lua, -1) : 0;
    if ((type != LUA_TNIL && type != LUA_TTABLE) || count > PLANTS)
        argument_wrong(arguments, field, WANTED);
    memset(plants, EMPTY, PLANTS);
    for (unsigned i = 0; count > 0 && i < PLANTS; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -1, (lua_Integer)(i % count) + 1);
        const unsigned *tile = luaL_testudata(lua, -1, TILE_TYPE);
        if (tile == NULL && lua_toboolean(lua, -1))
            argument_wrong(arguments, field, WANTED);
        plants[i] = tile != NULL ? (uint8_t)(*tile | flips) : EMPTY;
    }
}

int call_rock(lua_State *lua)
{
    Extras *extras = extras_of(lua);
    Caves *caves = &extras->caves;
    Arguments arguments = arguments_begin(lua, "rock");
    if (extras->world.line == 0)
        sandbox_fail(lua, "a rock is part of a world, so world {} comes first");
    if (caves->rock_count == MOST_ROCKS)
        call_falls_short(lua, "a world has at most %d rocks", MOST_ROCKS);
    Rock *rock = &caves->rocks[caves->rock_count];
    if (caves->rock_count > 0)
        rock->top = (uint8_t)argument_required_integer(&arguments, "y", rock[-1].top + 1, WORLD_TILES - 1);
    const int ground = read_type(&arguments, "ground", PLACEHOLDERS, TYPE_BITS, NOT_GIVEN);
    if (ground == NOT_GIVEN)
        argument_wrong(&arguments, "ground", "a tile");
    rock->ground = (uint8_t)ground;
    rock->slope = (uint8_t)read_type(&arguments, "slope", PLACEHOLDERS, TYPE_BITS, ground);
    read_plants(&arguments, "floor", 0, rock->floor);
    read_plants(&arguments, "ceiling", UPSIDE_DOWN, rock->ceiling);
    arguments_end(&arguments);
    caves->rock_count++;
    return 0;
}

MapCall *pipeline_read_map(Arguments *arguments)
{
    const Scene *scene = sandbox_context(arguments->lua);
    const char *file = argument_text(arguments, NULL);
    MapCall *map = scene_append(arguments->lua, extras_of(arguments->lua)->maps, arguments->call);
    *map = (MapCall){.path = scene_file(scene, file), .line = sandbox_line(arguments->lua)};
    map->scale = scene_read_scale(arguments);
    return map;
}

int call_map(lua_State *lua)
{
    Arguments arguments = arguments_begin(lua, "map");
    MapCall *map = pipeline_read_map(&arguments);
    map->x = (unsigned)argument_integer(&arguments, "x", 0, WORLD_TILES - 1, 0);
    map->y = (unsigned)argument_integer(&arguments, "y", 0, WORLD_TILES - 1, 1);
    arguments_end(&arguments);
    return 0;
}

static Dweller *read_dweller(Arguments *arguments, Role role)
{
    lua_State *lua = arguments->lua;
    argument_push(arguments, NULL);
    const unsigned *sprite = sprite_on_top(lua);
    if (sprite == NULL)
        argument_wrong(arguments, NULL, "a sprite");
    Dweller *dweller = scene_append(lua, extras_of(lua)->dwellers, arguments->call);
    *dweller = (Dweller){sandbox_line(lua), role, *sprite, .tile = NOT_GIVEN, .placeholder = NO_PLACEHOLDER};
    return dweller;
}

static int read_entry(lua_State *lua, const char *call, Role role)
{
    Arguments arguments = arguments_begin(lua, call);
    Dweller *dweller = read_dweller(&arguments, role);
    dweller->placeholder = read_type(&arguments, "on", 0, PLACEHOLDERS - 1, NO_PLACEHOLDER);
    dweller->place.x = (uint16_t)(argument_required_integer(&arguments, "x", 0, WORLD_TILES - 1) * TILE);
    if (dweller->placeholder == NO_PLACEHOLDER)
        dweller->place.y = (uint16_t)(argument_required_integer(&arguments, "y", 1, WORLD_TILES - 1) * TILE);
    dweller->tile = read_type(&arguments, "tile", PLACEHOLDERS, TYPE_BITS, NOT_GIVEN);
    dweller->state =
        (unsigned)(role == ROLE_NEST ? argument_integer(&arguments, "count", 1, NOT_LIVE - 1, USUAL_BROOD)
                                     : argument_integer(&arguments, "state", 0, NOT_LIVE - 1, 0));
    const Flip flip = read_flip(&arguments);
    dweller->flips = (flip.mirrored ? MIRRORED : 0) | (flip.upside_down ? UPSIDE_DOWN : 0);
    arguments_end(&arguments);
    return 0;
}

int call_fixture(lua_State *lua)
{
    return read_entry(lua, "fixture", ROLE_FIXTURE);
}

int call_nest(lua_State *lua)
{
    return read_entry(lua, "nest", ROLE_NEST);
}

int call_item(lua_State *lua)
{
    Arguments arguments = arguments_begin(lua, "item");
    Dweller *dweller = read_dweller(&arguments, ROLE_ITEM);
    const int x = pipeline_read_tiles(&arguments, "x", 0);
    const int y = pipeline_read_tiles(&arguments, "y", 1);
    if (x == NOT_GIVEN || y == NOT_GIVEN)
        argument_wrong(&arguments, x == NOT_GIVEN ? "x" : "y", "a number of tiles");
    dweller->place = (Point){(uint16_t)x, (uint16_t)y};
    dweller->state = (unsigned)argument_integer(&arguments, "state", 0, 15, 0);
    arguments_end(&arguments);
    return 0;
}
