#include "kits/atari2600/calls.h"

#include "chips/tia_registers.h"
#include "kits/atari2600/kit.h"
#include "kits/calls.h"
#include "machines/atari2600.h"

enum { LEAST_LINES = 64, MOST_NTSC_LINES = 208, MOST_PAL_LINES = 228 };

static bool is_pal(const FbModel *model)
{
    return model == &ATARI2600.models[ATARI2600_PAL];
}

/* The standard frames: 37 blank lines and 192 of picture, or 45 and 228. */
unsigned picture_middle(const FbModel *model)
{
    return is_pal(model) ? 45 + MOST_PAL_LINES / 2 : 37 + DEFAULT_LINES / 2;
}

static Extras *extras_of(lua_State *lua)
{
    return ((Scene *)sandbox_context(lua))->extras;
}

/* A number is a register's value on NTSC, so that one scene gives the same colours on either standard. */
static int colour_on_top(Arguments *arguments, const char *field)
{
    lua_State *lua = arguments->lua;
    FbColour colour;
    if (lua_isinteger(lua, -1) && (lua_Unsigned)lua_tointeger(lua, -1) <= UINT8_MAX)
        colour = ATARI2600.models[ATARI2600_NTSC].colour((uint8_t)(lua_tointeger(lua, -1) >> 1));
    else if (!scene_rgb_on_top(lua, &colour))
        argument_wrong(arguments, field, "a colour such as \"#40C0FF\", or an NTSC value such as 0x9A");
    return nearest_colour(scene_fix_model(sandbox_context(lua)), colour);
}

static int read_colour(Arguments *arguments, const char *field, int otherwise)
{
    return argument_push(arguments, field) == LUA_TNIL ? otherwise : colour_on_top(arguments, field);
}

static int read_bar(lua_State *lua, const char *call, Bar *bar)
{
    Arguments arguments = arguments_begin(lua, call);
    scene_read_mover(&arguments, &bar->mover);
    bar->width = (unsigned)argument_integer(&arguments, "width", 1, PLAYER_WIDTH, 1);
    if (bar->width & (bar->width - 1))
        argument_wrong(&arguments, "width", "1, 2, 4 or 8");
    bar->height = (unsigned)argument_integer(&arguments, "height", 1, TALLEST, 1);
    bar->colour = read_colour(&arguments, "colour", NO_COLOUR);
    arguments_end(&arguments);
    return 0;
}

static int call_missile(lua_State *lua)
{
    Bar *bars = extras_of(lua)->bars;
    if (bars[1].mover.line != 0)
        call_falls_short(lua, "this is a third missile, and the Atari 2600 has two");
    return read_bar(lua, "missile", &bars[bars[0].mover.line != 0]);
}

static int call_ball(lua_State *lua)
{
    Bar *ball = &extras_of(lua)->bars[2];
    if (ball->mover.line != 0)
        call_falls_short(lua, "this is a second ball, and the Atari 2600 has one");
    return read_bar(lua, "ball", ball);
}

static int call_screen(lua_State *lua)
{
    Scene *scene = sandbox_context(lua);
    Extras *extras = scene->extras;
    Arguments arguments = scene_begin_once(lua, "screen", &extras->screen.line);
    const int most = is_pal(scene_fix_model(scene)) ? MOST_PAL_LINES : MOST_NTSC_LINES;
    if (extras->backdrop_count > 0)
        sandbox_fail(lua, "screen must come before the first backdrop");
    extras->screen.lines = (unsigned)argument_integer(&arguments, "lines", LEAST_LINES, most, DEFAULT_LINES);
    extras->screen.background = read_colour(&arguments, "background", 0);
    arguments_end(&arguments);
    return 0;
}

static int call_score(lua_State *lua)
{
    Extras *extras = extras_of(lua);
    Arguments arguments = scene_begin_once(lua, "score", &extras->score.line);
    extras->score.players = (unsigned)argument_integer(&arguments, "players", 1, PLAYERS, 1);
    extras->score.digits =
        (unsigned)argument_integer(&arguments, "digits", 2, 6, extras->score.players == 1 ? 6 : 2);
    if (extras->score.digits != 2 && (extras->score.digits != 6 || extras->score.players > 1))
        argument_wrong(&arguments, "digits", "2, or 6 for one player");
    const bool each = argument_push(&arguments, "colour") == LUA_TTABLE;
    for (int side = 0; side < PLAYERS; side++) {
        if (each)
            lua_rawgeti(lua, -1, MIN(side + 1, (int)extras->score.players));
        extras->score.colours[side] =
            !each && lua_isnil(lua, -1) ? WHITE : colour_on_top(&arguments, "colour");
        lua_pop(lua, each);
    }
    arguments_end(&arguments);
    return 0;
}

static int call_border(lua_State *lua)
{
    Extras *extras = extras_of(lua);
    Arguments arguments = scene_begin_once(lua, "border", &extras->border.line);
    extras->border.colour = read_colour(&arguments, "colour", WHITE);
    extras->border.height = (unsigned)argument_integer(&arguments, "height", 0, 16, 4);
    extras->border.sides = argument_flag(&arguments, "sides");
    arguments_end(&arguments);
    return 0;
}

static int call_flicker(lua_State *lua)
{
    Arguments arguments = arguments_begin(lua, "flicker");
    extras_of(lua)->flicker = argument_push(&arguments, NULL) == LUA_TNIL || argument_flag(&arguments, NULL);
    arguments_end(&arguments);
    return 0;
}

static int call_place(lua_State *lua)
{
    Extras *extras = extras_of(lua);
    Arguments arguments = scene_begin_once(lua, "place", &extras->place.line);
    extras->place.rom = (unsigned)argument_integer(&arguments, "rom", ROM_START, ROM_VECTORS - 1, ROM_START);
    extras->place.ram = (unsigned)argument_integer(&arguments, "ram", RAM_START, RAM_END - 1, RAM_START);
    extras->place.code = (unsigned)argument_integer(&arguments, "code", ROM_START, ROM_VECTORS - 1, 0);
    extras->place.variables = (unsigned)argument_integer(&arguments, "variables", RAM_START, RAM_END - 1, 0);
    arguments_end(&arguments);
    return 0;
}

/* A picture saved by Flyback, raw or not, has blanking above and below. Gives its scale and its first row. */
static bool is_saved_picture(const Picture *picture, unsigned lines, Scale *scale, unsigned *first_row)
{
    for (const FbModel *model = ATARI2600.models; model < ATARI2600.models + ATARI2600.model_count; model++) {
        const bool raw = picture->width == model->width;
        const unsigned down = raw ? 1 : model->pixel_height;
        if ((raw || picture->width == (unsigned)model->width * model->pixel_width) &&
            picture->height == model->height * down && model->height != lines) {
            scale->down = down;
            *first_row = picture_middle(model) - lines / 2 - model->first_line;
            return true;
        }
    }
    return false;
}

static bool fit_rows(BackdropArt *backdrop, const char *path, const Picture *picture, unsigned lines,
                     Scale *scale, GError **error)
{
    if (scale->down == 0 && backdrop->row_height == 0 &&
        is_saved_picture(picture, lines, scale, &backdrop->first_row)) {
        backdrop->row_height = 1;
        return true;
    }
    if (scale->down == 0)
        scale->down = picture->height % lines == 0 ? picture->height / lines : 1;
    const unsigned rows = MAX(picture->height / scale->down, 1);
    if (backdrop->row_height == 0 && lines % rows == 0)
        backdrop->row_height = lines / rows;
    return (backdrop->row_height > 0 && (rows - 1) * backdrop->row_height < lines) ||
           FAIL(error, FB_UNUSABLE,
                "%s has %u rows, which do not fit evenly into the picture's %u lines; give row_height, or "
                "scale "
                "if the art is enlarged",
                path, rows, lines);
}

static bool load_backdrop(Scene *scene, BackdropArt *backdrop, const char *name, Scale scale, GError **error)
{
    g_autofree char *path = scene_file(scene, name);
    g_autoptr(Picture) picture = picture_read_png(path, error);
    if (picture == NULL)
        return false;
    if (picture->width % TIA_BLOCKS != 0 ||
        (scale.across > 0 && picture->width != scale.across * TIA_BLOCKS &&
         picture->width != scale.across * TIA_WIDTH))
        return FAIL(error, FB_UNUSABLE,
                    "%s is %u pixels wide; a backdrop is 40 (a pixel to a block) or 160, times its scale",
                    path, picture->width);
    scale.across = picture->width / TIA_BLOCKS;
    if (!fit_rows(backdrop, path, picture, ((const Extras *)scene->extras)->screen.lines, &scale, error))
        return false;
    g_autofree char *rule =
        g_strdup_printf("at this size or scale a block of the playfield is %u x %u pixels, all of one colour",
                        scale.across, scale.down);
    backdrop->art = art_new(path, picture, scale, rule, scene_fix_model(scene), error);
    return backdrop->art != NULL;
}

static int call_backdrop(lua_State *lua)
{
    Extras *extras = extras_of(lua);
    Arguments arguments = arguments_begin(lua, "backdrop");
    BackdropArt *backdrop = &extras->backdrops[count_backdrop(lua, &extras->backdrop_count, MOST_BACKDROPS)];
    backdrop->line = sandbox_line(lua);
    const char *file = argument_text(&arguments, NULL);
    backdrop->name = g_strdup(argument_label(&arguments, "name"));
    backdrop->row_height = (unsigned)argument_integer(&arguments, "row_height", 1, MOST_PAL_LINES, 0);
    const Scale scale = scene_read_scale(&arguments);
    arguments_end(&arguments);
    GError *error = NULL;
    if (!load_backdrop(sandbox_context(lua), backdrop, file, scale, &error))
        sandbox_raise(lua, error);
    return 0;
}

static void *new_extras(void)
{
    Extras *extras = g_new0(Extras, 1);
    extras->screen.lines = DEFAULT_LINES;
    extras->place.rom = ROM_START;
    extras->place.ram = RAM_START;
    return extras;
}

static void free_extras(void *item)
{
    Extras *extras = item;
    for (size_t i = 0; i < G_N_ELEMENTS(extras->bars); i++)
        g_free(extras->bars[i].mover.name);
    for (unsigned i = 0; i < extras->backdrop_count; i++) {
        g_free(extras->backdrops[i].name);
        g_clear_pointer(&extras->backdrops[i].art, art_free);
    }
    g_free(extras);
}

static const luaL_Reg CALLS[] = {
    {"missile", call_missile}, {"ball", call_ball},   {"backdrop", call_backdrop},
    {"screen", call_screen},   {"score", call_score}, {"border", call_border},
    {"flicker", call_flicker}, {"place", call_place}, {NULL, NULL}};

const Dialect ATARI2600_DIALECT = {
    .machine = &ATARI2600,
    .calls = CALLS,
    .window_width = TIA_WIDTH,
    .sprite_width = PLAYER_WIDTH,
    .sprite_height = TALLEST,
    .most_stretch = 4,
    .most_frames = 250,
    .new_extras = new_extras,
    .free_extras = free_extras,
};
