/* The calls for the screen and the memory, and the dialect. */
#include "kits/bbc/calls.h"

#include "kits/bbc/kit.h"
#include "kits/calls.h"
#include "machines/bbc.h"
#include "scene/sprite_calls.h"

enum { DIGIT_WIDTH = 4, USUAL_MARGIN = 4, WIDEST_MARGIN = 12 };
enum { USUAL_KIT = 0x300, USUAL_ZERO_PAGE = 0x30, PAGE = 0x100 };

const char *const COLOUR_NAMES[COLOURS + 1] = {"black",   "red",  "green", "yellow", "blue",
                                               "magenta", "cyan", "white", NULL};

int pipeline_colour_on_top(lua_State *lua)
{
    FbColour rgb;
    if (scene_rgb_on_top(lua, &rgb))
        return nearest_colour(scene_fix_model(sandbox_context(lua)), rgb);
    for (int colour = 0; colour < COLOURS; colour++)
        if (lua_type(lua, -1) == LUA_TSTRING
                ? g_ascii_strcasecmp(lua_tostring(lua, -1), COLOUR_NAMES[colour]) == 0
                : lua_isinteger(lua, -1) && lua_tointeger(lua, -1) == colour)
            return colour;
    return -1;
}

static int read_colour(Arguments *arguments, const char *field, int otherwise)
{
    if (argument_push(arguments, field) == LUA_TNIL)
        return otherwise;
    const int colour = pipeline_colour_on_top(arguments->lua);
    return colour >= 0 ? colour : argument_choice(arguments, field, COLOUR_NAMES, otherwise);
}

int pipeline_read_tiles(Arguments *arguments, const char *field, int least)
{
    const int type = argument_push(arguments, field);
    const double tiles = lua_tonumber(arguments->lua, -1);
    if (type == LUA_TNIL)
        return NOT_GIVEN;
    if (type != LUA_TNUMBER || !(tiles >= least && tiles < WORLD_TILES))
        argument_wrong(arguments, field,
                       least > 0 ? "a number of tiles from 1 to under 256" : "a number of tiles under 256");
    return (int)(tiles * TILE);
}

static int call_screen(lua_State *lua)
{
    static const char *const PLOTTERS[] = {"fast", "compact", NULL};
    Extras *extras = extras_of(lua);
    Arguments arguments = scene_begin_once(lua, "screen", &extras->screen.line);
    extras->screen.sky = (unsigned)read_colour(&arguments, "background", BLACK);
    extras->screen.is_compact = argument_choice(&arguments, "plotter", PLOTTERS, 0) == 1;
    if (argument_push(&arguments, "follow") != LUA_TNIL)
        extras->screen.follow = argument_flag(&arguments, "follow") ? 0 : SLOTS;
    arguments_end(&arguments);
    return 0;
}

static int call_water(lua_State *lua)
{
    Extras *extras = extras_of(lua);
    Arguments arguments = scene_begin_once(lua, "water", &extras->water.line);
    const int y = pipeline_read_tiles(&arguments, "y", 0);
    if (y == NOT_GIVEN)
        argument_wrong(&arguments, "y", "the row of the world at which it begins");
    extras->water.y = (unsigned)y;
    extras->water.colour = (unsigned)read_colour(&arguments, "colour", BLUE);
    extras->water.shore = (unsigned)read_colour(&arguments, "surface", CYAN);
    arguments_end(&arguments);
    return 0;
}

static int call_backdrop(lua_State *lua)
{
    Extras *extras = extras_of(lua);
    Arguments arguments = arguments_begin(lua, "backdrop");
    if (extras->backdrops->len == MOST_BACKDROPS)
        call_falls_short(lua, "a scene has at most %d backdrops", MOST_BACKDROPS);
    BackdropCall *backdrop = scene_append(lua, extras->backdrops, "backdrop");
    *backdrop = (BackdropCall){.line = sandbox_line(lua), .map = NOT_GIVEN};
    backdrop->name = g_strdup(argument_label(&arguments, "name"));
    if (argument_push(&arguments, NULL) != LUA_TNIL) {
        backdrop->map = (int)extras->maps->len;
        pipeline_read_map(&arguments);
    }
    backdrop->x = argument_integer(&arguments, "x", 0, WORLD_TILES - 1, NOT_GIVEN);
    backdrop->y = argument_integer(&arguments, "y", 1, WORLD_TILES - SCREEN_TILES, NOT_GIVEN);
    backdrop->sky = read_colour(&arguments, "background", NOT_GIVEN);
    backdrop->water = pipeline_read_tiles(&arguments, "water", 0);
    arguments_end(&arguments);
    return 0;
}

static Art *load_panel(Scene *scene, const char *name, GError **error)
{
    g_autofree char *path = scene_file(scene, name);
    g_autoptr(Picture) picture = picture_read_png(path, error);
    if (picture == NULL)
        return NULL;
    if (picture->width % SCREEN_WIDTH != 0 || picture->height % PANEL_LINES != 0) {
        g_set_error(error, FB_ERROR, FB_UNUSABLE, "%s is %u x %u, and the panel is %d x %d, or that enlarged",
                    path, picture->width, picture->height, SCREEN_WIDTH, PANEL_LINES);
        return NULL;
    }
    return art_new(path, picture, (Scale){picture->width / SCREEN_WIDTH, picture->height / PANEL_LINES},
                   "the panel is 128 x 8, so at this size they must be equal", scene_fix_model(scene), error);
}

static int call_panel(lua_State *lua)
{
    Extras *extras = extras_of(lua);
    Arguments arguments = scene_begin_once(lua, "panel", &extras->panel.line);
    const char *file = argument_text(&arguments, NULL);
    arguments_end(&arguments);
    GError *error = NULL;
    if ((extras->panel.art = load_panel(sandbox_context(lua), file, &error)) == NULL)
        sandbox_raise(lua, error);
    return 0;
}

static int call_score(lua_State *lua)
{
    Extras *extras = extras_of(lua);
    Arguments arguments = scene_begin_once(lua, "score", &extras->score.line);
    const int digits = argument_integer(&arguments, "digits", 1, MOST_DIGITS, MOST_DIGITS);
    const int room = SCREEN_WIDTH - digits * DIGIT_WIDTH;
    extras->score.digits = (unsigned)digits;
    extras->score.x = (unsigned)argument_multiple(&arguments, "x", 2, 0, room, room / 2);
    extras->score.colour = (unsigned)read_colour(&arguments, "colour", WHITE);
    arguments_end(&arguments);
    return 0;
}

static int call_area(lua_State *lua)
{
    const Scene *scene = sandbox_context(lua);
    Arguments arguments = arguments_begin(lua, "area");
    GameArea *area = scene_append(lua, scene->areas, "area");
    area->line = sandbox_line(lua);
    area->name = g_strdup(argument_label(&arguments, NULL));
    const int x = argument_multiple(&arguments, "x", 2, 0, SCREEN_WIDTH - 2, 0);
    const int width = argument_multiple(&arguments, "width", 2, 2, SCREEN_WIDTH - x, 2);
    area->box = (Box){(unsigned)x, 0, (unsigned)width, PANEL_LINES};
    arguments_end(&arguments);
    return 0;
}

static int call_place(lua_State *lua)
{
    Extras *extras = extras_of(lua);
    Arguments arguments = scene_begin_once(lua, "place", &extras->place.line);
    extras->place.kit =
        (unsigned)argument_multiple(&arguments, "kit", PAGE, USUAL_KIT, SCREEN_AT - PAGE, USUAL_KIT);
    extras->place.code = (unsigned)argument_integer(&arguments, "code", USUAL_KIT, SCREEN_AT - 1, 0);
    extras->place.zero_page =
        (unsigned)argument_integer(&arguments, "zero_page", 1, PAGE - 1, USUAL_ZERO_PAGE);
    arguments_end(&arguments);
    return 0;
}

static void read_sprite(Arguments *arguments, Sprite *sprite)
{
    static const char *const FATES[] = {"park", "drop", NULL};
    sprite->nature = (unsigned)argument_integer(arguments, "margin", 1, WIDEST_MARGIN, USUAL_MARGIN) |
                     (argument_choice(arguments, "far", FATES, 0) == 1 ? NATURE_DROPS : 0);
}

static void clear_name(void *item)
{
    g_free(*(char **)item);
}

static void *new_extras(void)
{
    Extras *extras = g_new0(Extras, 1);
    extras->next_type = PLACEHOLDERS;
    extras->maps = g_array_new(FALSE, TRUE, sizeof(MapCall));
    extras->dwellers = g_array_new(FALSE, TRUE, sizeof(Dweller));
    extras->backdrops = g_array_new(FALSE, TRUE, sizeof(BackdropCall));
    g_array_set_clear_func(extras->maps, clear_name);
    g_array_set_clear_func(extras->backdrops, clear_name);
    extras->pictures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)picture_free);
    extras->screen.follow = NOT_GIVEN;
    extras->water.y = UINT16_MAX;
    extras->water.colour = BLUE;
    extras->water.shore = CYAN;
    extras->place.kit = USUAL_KIT;
    extras->place.zero_page = USUAL_ZERO_PAGE;
    return extras;
}

static void free_extras(void *any)
{
    Extras *extras = any;
    for (unsigned i = 0; i < TILE_TYPES; i++) {
        g_free(extras->tiles[i].name);
        g_clear_pointer(&extras->tiles[i].art, art_free);
    }
    g_clear_pointer(&extras->panel.art, art_free);
    g_array_unref(extras->maps);
    g_array_unref(extras->dwellers);
    g_array_unref(extras->backdrops);
    g_hash_table_unref(extras->pictures);
    g_free(extras);
}

static const luaL_Reg CALLS[] = {{"screen", call_screen},
                                 {"water", call_water},
                                 {"backdrop", call_backdrop},
                                 {"panel", call_panel},
                                 {"score", call_score},
                                 {"area", call_area},
                                 {"place", call_place},
                                 {"class", call_class},
                                 {"placeholder", call_placeholder},
                                 {"tile", call_tile},
                                 {"world", call_world},
                                 {"rock", call_rock},
                                 {"map", call_map},
                                 {"fixture", call_fixture},
                                 {"nest", call_nest},
                                 {"item", call_item},
                                 {NULL, NULL}};

const Dialect BBC_DIALECT = {.machine = &BBC,
                             .calls = CALLS,
                             .window_width = SCREEN_WIDTH,
                             .sprite_width = CELL_WIDTH,
                             .sprite_height = CELL_LINES,
                             .most_stretch = 1,
                             .most_frames = MOST_LOOKS,
                             .read_sprite = read_sprite,
                             .new_extras = new_extras,
                             .free_extras = free_extras};
