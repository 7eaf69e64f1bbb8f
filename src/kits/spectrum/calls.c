#include "kits/spectrum/calls.h"

#include "kits/calls.h"
#include "kits/spectrum/kit.h"
#include "machines/spectrum.h"

enum { DEFAULT_SPEED = 2, MOST_SPEED = 16 };

static Extras *extras_of(lua_State *lua)
{
    return ((Scene *)sandbox_context(lua))->extras;
}

static int colour_named(const char *name)
{
    static const char *const NAMES[] = {"black", "blue", "red",    "magenta",
                                        "green", "cyan", "yellow", "white"};
    static const char BRIGHTLY[] = "bright ";
    const bool bright = g_ascii_strncasecmp(name, BRIGHTLY, strlen(BRIGHTLY)) == 0;
    for (int colour = BLACK; colour <= WHITE; colour++)
        if (g_ascii_strcasecmp(name + (bright ? strlen(BRIGHTLY) : 0), NAMES[colour]) == 0)
            return bright && colour != BLACK ? colour | BRIGHT : colour;
    return NO_COLOUR;
}

static int read_colour(Arguments *arguments, const char *field, int otherwise)
{
    lua_State *lua = arguments->lua;
    const int type = argument_push(arguments, field);
    FbColour rgb;
    if (type == LUA_TNIL)
        return otherwise;
    if (scene_rgb_on_top(lua, &rgb))
        return nearest_colour(scene_fix_model(sandbox_context(lua)), rgb);
    if (lua_isinteger(lua, -1) && (lua_Unsigned)lua_tointeger(lua, -1) <= (BRIGHT | WHITE))
        return lua_tointeger(lua, -1) == BRIGHT ? BLACK : (int)lua_tointeger(lua, -1);
    const int colour = type == LUA_TSTRING ? colour_named(lua_tostring(lua, -1)) : NO_COLOUR;
    if (colour == NO_COLOUR)
        argument_wrong(arguments, field, "a colour such as \"cyan\", \"bright red\" or \"#FFFF00\"");
    return colour;
}

static int read_cells(Arguments *arguments, const char *field, int least, int most, int otherwise)
{
    return argument_multiple(arguments, field, CELL, least, most, otherwise);
}

/* Art that is so many times too wide was enlarged, and as much down as across if its height allows. */
static Art *load_cells(Scene *scene, const char *name, const char *what, unsigned width, Scale scale,
                       GError **error)
{
    g_autofree char *path = scene_file(scene, name);
    g_autoptr(Picture) picture = picture_read_png(path, error);
    if (picture == NULL)
        return NULL;
    if (scale.across == 0) {
        scale.across = MAX(picture->width / width, 1);
        scale.down = picture->height % (CELL * scale.across) == 0 ? scale.across : 1;
    }
    if (picture->width != width * scale.across || picture->height % (CELL * scale.down) != 0 ||
        picture->height > SCREEN_LINES * scale.down) {
        g_set_error(
            error, FB_ERROR, FB_UNUSABLE,
            "%s is %u x %u; a %s is %u pixels wide and a multiple of 8 tall, up to 192, times its scale",
            path, picture->width, picture->height, what, width);
        return NULL;
    }
    g_autofree char *rule =
        g_strdup_printf("a %s is %u pixels wide, so each of its pixels is %u x %u of these; "
                        "give scale if that is not so",
                        what, width, scale.across, scale.down);
    return art_new(path, picture, scale, rule, scene_fix_model(scene), error);
}

static Art *read_cell_art(Arguments *arguments, const char *what, unsigned width)
{
    const char *file = argument_text(arguments, NULL);
    GError *error = NULL;
    Art *art =
        load_cells(sandbox_context(arguments->lua), file, what, width, scene_read_scale(arguments), &error);
    if (art == NULL)
        sandbox_raise(arguments->lua, error);
    return art;
}

/* `middle` gives what a ceiling or a floor leaves unsaid. */
static void read_band(Arguments *arguments, Band *band, const Band *middle)
{
    const bool is_middle = band == middle;
    if (argument_push(arguments, NULL) != LUA_TNIL)
        band->own_tile = read_cell_art(arguments, "tile", TILE_WIDTH);
    band->tile = band->own_tile != NULL ? band->own_tile : middle->tile;
    band->speed = argument_integer(arguments, "speed", -MOST_SPEED, MOST_SPEED,
                                   is_middle ? DEFAULT_SPEED : middle->speed);
    if (band->tile == NULL && !is_middle)
        argument_wrong(arguments, NULL, "a tile, since the backdrop has none");
    if (band->tile == NULL)
        return;
    const int height = (int)band->tile->height;
    band->from = (unsigned)read_cells(arguments, "from", 0, height - CELL, 0);
    band->rows =
        (unsigned)read_cells(arguments, "rows", CELL, height - (int)band->from, height - (int)band->from);
    if (!is_middle)
        band->lines = (unsigned)read_cells(arguments, "lines", CELL, SCREEN_LINES, (int)band->rows);
    band->ink = read_colour(arguments, "ink", NO_COLOUR);
    band->paper = read_colour(arguments, "paper", NO_COLOUR);
    lua_settop(arguments->lua, 1);
}

/* A table inside a call is read as the call's own is, from the bottom of the stack. */
static void read_outer_band(Arguments *outer, const char *field, Band *band, const Band *middle)
{
    lua_State *lua = outer->lua;
    if (argument_push(outer, field) == LUA_TNIL)
        return;
    lua_pushvalue(lua, 1);
    const int call = luaL_ref(lua, LUA_REGISTRYINDEX);
    lua_replace(lua, 1);
    lua_settop(lua, 1);
    Arguments arguments = arguments_begin(lua, field);
    read_band(&arguments, band, middle);
    arguments_end(&arguments);
    lua_settop(lua, 0);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, call);
}

static int call_backdrop(lua_State *lua)
{
    Extras *extras = extras_of(lua);
    Arguments arguments = arguments_begin(lua, "backdrop");
    Backdrop *backdrop = &extras->backdrops[count_backdrop(lua, &extras->backdrop_count, MOST_BACKDROPS)];
    Band *bands = backdrop->bands;
    backdrop->line = sandbox_line(lua);
    backdrop->name = g_strdup(argument_label(&arguments, "name"));
    read_band(&arguments, &bands[MIDDLE], &bands[MIDDLE]);
    read_outer_band(&arguments, "ceiling", &bands[CEILING], &bands[MIDDLE]);
    read_outer_band(&arguments, "floor", &bands[FLOOR], &bands[MIDDLE]);
    arguments_end(&arguments);
    return 0;
}

static int call_panel(lua_State *lua)
{
    Arguments arguments = arguments_begin(lua, "panel");
    static const char *const ENDS[] = {[ABOVE] = "top", [BELOW] = "bottom", NULL};
    const int side = argument_choice(&arguments, "at", ENDS, BELOW);
    Extras *extras = extras_of(lua);
    if (extras->panels[side].line != 0)
        sandbox_fail(lua, "line %u has already put a panel there", extras->panels[side].line);
    extras->panels[side].line = sandbox_line(lua);
    extras->panels[side].art = read_cell_art(&arguments, "panel", SCREEN_WIDTH);
    arguments_end(&arguments);
    return 0;
}

static int call_screen(lua_State *lua)
{
    Extras *extras = extras_of(lua);
    Arguments arguments = scene_begin_once(lua, "screen", &extras->screen.line);
    extras->screen.lines = (unsigned)read_cells(&arguments, "lines", CELL, SCREEN_LINES, 0);
    extras->screen.background = read_colour(&arguments, "background", BLACK);
    extras->screen.border = read_colour(&arguments, "border", BLACK) & WHITE;
    extras->screen.slow_plus2a = argument_flag(&arguments, "slow_plus2a");
    arguments_end(&arguments);
    return 0;
}

static int call_score(lua_State *lua)
{
    Extras *extras = extras_of(lua);
    Arguments arguments = scene_begin_once(lua, "score", &extras->score.line);
    const int digits = argument_integer(&arguments, "digits", 1, MOST_DIGITS, MOST_DIGITS);
    extras->score.digits = (unsigned)digits;
    extras->score.x = read_cells(&arguments, "x", 0, SCREEN_WIDTH - digits * CELL, -1);
    extras->score.y = read_cells(&arguments, "y", 0, SCREEN_LINES - CELL, -1);
    extras->score.colour = read_colour(&arguments, "colour", NO_COLOUR);
    arguments_end(&arguments);
    return 0;
}

static int call_area(lua_State *lua)
{
    return scene_read_area(lua, SCREEN_LINES);
}

static int call_place(lua_State *lua)
{
    Extras *extras = extras_of(lua);
    Arguments arguments = scene_begin_once(lua, "place", &extras->place.line);
    extras->place.kit = (unsigned)argument_multiple(&arguments, "kit", 512, FAST_RAM, RAM_END - 1, 0);
    extras->place.work = (unsigned)argument_multiple(&arguments, "work", 256, FAST_RAM, RAM_END - 1, 0);
    extras->place.code = (unsigned)argument_integer(&arguments, "code", FREE_RAM, RAM_END - 1, 0);
    arguments_end(&arguments);
    return 0;
}

static void *new_extras(void)
{
    return g_new0(Extras, 1);
}

static void free_extras(void *item)
{
    Extras *extras = item;
    for (Backdrop *backdrop = extras->backdrops; backdrop < extras->backdrops + MOST_BACKDROPS; backdrop++) {
        g_free(backdrop->name);
        for (unsigned band = 0; band < BANDS; band++)
            g_clear_pointer(&backdrop->bands[band].own_tile, art_free);
    }
    for (unsigned side = 0; side < SIDES; side++)
        g_clear_pointer(&extras->panels[side].art, art_free);
    g_free(extras);
}

static const luaL_Reg CALLS[] = {{"backdrop", call_backdrop},
                                 {"panel", call_panel},
                                 {"screen", call_screen},
                                 {"score", call_score},
                                 {"area", call_area},
                                 {"place", call_place},
                                 {NULL, NULL}};

const Dialect SPECTRUM_DIALECT = {
    .machine = &SPECTRUM,
    .calls = CALLS,
    .window_width = SCREEN_WIDTH,
    .sprite_width = SPRITE_SIDE,
    .sprite_height = SPRITE_SIDE,
    .most_stretch = 1,
    .most_frames = MOST_LOOKS,
    .stores_mirrors = true,
    .new_extras = new_extras,
    .free_extras = free_extras,
};
