#include "kits/c64/calls.h"

#include <math.h>

#include "kits/c64/kit.h"
#include "kits/calls.h"
#include "machines/c64.h"
#include "scene/sprite_calls.h"

enum { WHITE = 1, WIDEST_BAND = 216 * CELL, MOST_SPEED = 127, FIRST_ZERO_PAGE = 2, LAST_BANK = 3 };

static Extras *extras_of(lua_State *lua)
{
    return ((Scene *)sandbox_context(lua))->extras;
}

/* What comes before the first backdrop is in all of them. */
static int current_level(lua_State *lua)
{
    return (int)extras_of(lua)->backdrop_count - 1;
}

static int read_colour(Arguments *arguments, const char *field, int otherwise)
{
    static const char *const NAMES[] = {"black",      "white",     "red",    "cyan",        "purple",
                                        "green",      "blue",      "yellow", "orange",      "brown",
                                        "light red",  "dark grey", "grey",   "light green", "light blue",
                                        "light grey", NULL};
    lua_State *lua = arguments->lua;
    FbColour rgb;
    if (argument_push(arguments, field) == LUA_TNUMBER)
        return argument_required_integer(arguments, field, 0, COLOURS - 1);
    if (scene_rgb_on_top(lua, &rgb))
        return nearest_colour(scene_fix_model(sandbox_context(lua)), rgb);
    return argument_choice(arguments, field, NAMES, otherwise);
}

static Art *load_strip(Scene *scene, const char *name, const Strip *strip, Scale scale, GError **error)
{
    g_autofree char *path = scene_file(scene, name);
    g_autoptr(Picture) picture = picture_read_png(path, error);
    if (picture == NULL)
        return NULL;
    if (scale.across == 0)
        scale.across = scale.down =
            !strip->scrolls && picture->width % WINDOW_WIDTH == 0 ? picture->width / WINDOW_WIDTH : 1;
    const unsigned widest = strip->scrolls ? WIDEST_BAND : WINDOW_WIDTH;
    if (picture->width % (CELL * scale.across) != 0 || picture->height % (CELL * scale.down) != 0 ||
        picture->width > widest * scale.across || picture->height > (WINDOW_LINES - strip->y) * scale.down) {
        g_set_error(
            error, FB_ERROR, FB_UNUSABLE,
            "%s is %u x %u; at y = %u its sides must be multiples of 8, up to %u x %u, times its scale", path,
            picture->width, picture->height, strip->y, widest, WINDOW_LINES - strip->y);
        return NULL;
    }
    return art_new(path, picture, scale, "at this size or scale they must be equal", scene_fix_model(scene),
                   error);
}

static int read_speed(Arguments *arguments)
{
    const int type = argument_push(arguments, "speed");
    const double steps =
        type == LUA_TNIL ? SPEED_STEPS : round(lua_tonumber(arguments->lua, -1) * SPEED_STEPS);
    if ((type != LUA_TNIL && type != LUA_TNUMBER) || !(fabs(steps) <= MOST_SPEED))
        argument_wrong(arguments, "speed", "a number of pixels between -8 and 8, such as 0.25");
    if (steps == 0 && lua_tonumber(arguments->lua, -1) != 0)
        argument_wrong(arguments, "speed", "0, or at least a sixteenth of a pixel");
    return (int)steps;
}

static Strip *read_strip(Arguments *arguments, bool scrolls)
{
    lua_State *lua = arguments->lua;
    Strip *strip = scene_append(lua, extras_of(lua)->strips, arguments->call);
    *strip = (Strip){.line = sandbox_line(lua), .level = current_level(lua), .scrolls = scrolls};
    const char *file = argument_text(arguments, NULL);
    strip->y = (unsigned)argument_multiple(arguments, "y", CELL, 0, WINDOW_LINES - CELL, 0);
    GError *error = NULL;
    if ((strip->art = load_strip(sandbox_context(lua), file, strip, scene_read_scale(arguments), &error)) ==
        NULL)
        sandbox_raise(lua, error);
    return strip;
}

static int call_band(lua_State *lua)
{
    Arguments arguments = arguments_begin(lua, "band");
    Strip *band = read_strip(&arguments, true);
    band->speed = read_speed(&arguments);
    band->name = g_strdup(argument_label(&arguments, "name"));
    arguments_end(&arguments);
    return 0;
}

static int call_panel(lua_State *lua)
{
    Arguments arguments = arguments_begin(lua, "panel");
    read_strip(&arguments, false);
    arguments_end(&arguments);
    return 0;
}

static void add_split(lua_State *lua, unsigned y, int colour)
{
    *(Split *)scene_append(lua, extras_of(lua)->splits, "split") =
        (Split){sandbox_line(lua), current_level(lua), y, (uint8_t)colour};
}

static int call_split(lua_State *lua)
{
    Arguments arguments = arguments_begin(lua, "split");
    const int y = argument_required_integer(&arguments, "y", 0, WINDOW_LINES - 1);
    const int colour = read_colour(&arguments, "background", NO_COLOUR);
    if (colour == NO_COLOUR)
        argument_wrong(&arguments, "background", "a colour");
    arguments_end(&arguments);
    add_split(lua, (unsigned)y, colour);
    return 0;
}

static int call_backdrop(lua_State *lua)
{
    Extras *extras = extras_of(lua);
    Arguments arguments = arguments_begin(lua, "backdrop");
    const unsigned number = count_backdrop(lua, &extras->backdrop_count, MOST_BACKDROPS);
    extras->backdrops[number].line = sandbox_line(lua);
    extras->backdrops[number].name = g_strdup(argument_label(&arguments, "name"));
    const int colour = read_colour(&arguments, "background", NO_COLOUR);
    if (colour != NO_COLOUR)
        add_split(lua, 0, colour);
    if (argument_push(&arguments, NULL) != LUA_TNIL)
        read_strip(&arguments, false);
    arguments_end(&arguments);
    return 0;
}

static void refuse_if(lua_State *lua, bool broken, const Object *object, const char *why)
{
    if (broken)
        call_falls_short(lua, "the object of line %u %s", object->mover.line, why);
}

static bool is_toggled(const Extras *extras, unsigned object)
{
    for (unsigned i = 0; i < 2 * extras->toggles->len; i++)
        if (g_array_index(extras->toggles, Toggle, i / 2).objects[i % 2] == object)
            return true;
    return false;
}

static bool is_zoned(const Extras *extras, unsigned object)
{
    for (unsigned i = 0; i < extras->zones->len; i++)
        for (unsigned j = 0; j < g_array_index(extras->zones, Zone, i).count; j++)
            if (g_array_index(extras->zones, Zone, i).objects[j] == object)
                return true;
    return false;
}

static int call_toggle(lua_State *lua)
{
    const Scene *scene = sandbox_context(lua);
    Extras *extras = scene->extras;
    Arguments arguments = arguments_begin(lua, "toggle");
    Toggle toggle = {.line = sandbox_line(lua)};
    if (read_objects(&arguments, toggle.objects, 2) < 2 || toggle.objects[0] == toggle.objects[1])
        sandbox_fail(lua, "toggle needs two objects, as in toggle { flame, laser }");
    arguments_end(&arguments);
    for (unsigned i = 0; i < 2; i++) {
        const Object *object = scene_object(scene, toggle.objects[i]);
        const unsigned nature = scene_sprite(scene, object->sprite)->nature;
        refuse_if(
            lua, nature == NATURE_SOLID, object,
            "is solid, and would be seen to flicker; only what flickers anyway (nature = \"flame\") or keeps "
            "moving (nature = \"moving\") can be toggled");
        refuse_if(lua, is_toggled(extras, toggle.objects[i]), object, "is already in a pair");
        refuse_if(lua, is_zoned(extras, toggle.objects[i]), object,
                  "is in a zone, and so has a sprite to itself");
    }
    g_array_append_val(extras->toggles, toggle);
    return 0;
}

static int call_zone(lua_State *lua)
{
    const Scene *scene = sandbox_context(lua);
    Extras *extras = scene->extras;
    Arguments arguments = arguments_begin(lua, "zone");
    Zone zone = {.line = sandbox_line(lua)};
    zone.count = read_objects(&arguments, zone.objects, HARDWARE_SPRITES);
    zone.y = (unsigned)argument_integer(&arguments, "y", 0, WINDOW_LINES - 1, 0);
    zone.height = (unsigned)argument_integer(&arguments, "height", 1, WINDOW_LINES - (int)zone.y,
                                             WINDOW_LINES - (int)zone.y);
    arguments_end(&arguments);
    if (zone.count == 0)
        sandbox_fail(lua,
                     "zone needs the objects that it keeps sprites for, as in zone { tank, gun, y = 160 }");
    for (unsigned i = 0; i < zone.count; i++) {
        const Object *object = scene_object(scene, zone.objects[i]);
        refuse_if(lua, is_zoned(extras, zone.objects[i]), object, "is already in a zone");
        refuse_if(lua, is_toggled(extras, zone.objects[i]), object,
                  "is in a pair, and so has no sprite to itself");
    }
    *(Zone *)scene_append(lua, extras->zones, "zone") = zone;
    return 0;
}

static int call_screen(lua_State *lua)
{
    Extras *extras = extras_of(lua);
    Arguments arguments = scene_begin_once(lua, "screen", &extras->screen.line);
    extras->screen.background = read_colour(&arguments, "background", 0);
    extras->screen.border = read_colour(&arguments, "border", 0);
    arguments_end(&arguments);
    return 0;
}

static int call_score(lua_State *lua)
{
    Extras *extras = extras_of(lua);
    Arguments arguments = scene_begin_once(lua, "score", &extras->score.line);
    const int digits = argument_integer(&arguments, "digits", 1, MOST_DIGITS, MOST_DIGITS);
    extras->score.digits = (unsigned)digits;
    extras->score.x = (unsigned)argument_multiple(&arguments, "x", CELL, 0, WINDOW_WIDTH - digits * CELL,
                                                  (COLUMNS - digits) / 2 * CELL);
    extras->score.y = (unsigned)argument_multiple(&arguments, "y", CELL, 0, WINDOW_LINES - CELL, 0);
    extras->score.colour = read_colour(&arguments, "colour", WHITE);
    arguments_end(&arguments);
    return 0;
}

static int call_area(lua_State *lua)
{
    return scene_read_area(lua, WINDOW_LINES);
}

static int call_place(lua_State *lua)
{
    Extras *extras = extras_of(lua);
    Arguments arguments = scene_begin_once(lua, "place", &extras->place.line);
    extras->place.kit = (unsigned)argument_multiple(&arguments, "kit", 256, 0x900, 0xCF00, 0);
    extras->place.code = (unsigned)argument_integer(&arguments, "code", 0x900, 0xCFFF, 0);
    extras->place.zero_page =
        (unsigned)argument_integer(&arguments, "zero_page", FIRST_ZERO_PAGE, UINT8_MAX, FIRST_ZERO_PAGE);
    extras->place.bank = (unsigned)argument_integer(&arguments, "bank", 0, LAST_BANK, LAST_BANK);
    arguments_end(&arguments);
    return 0;
}

static void read_sprite(Arguments *arguments, Sprite *sprite)
{
    static const char *const NATURES[] = {"solid", "moving", "flame", NULL};
    static const char *const EXPANSIONS[] = {"x", "y", "xy", NULL};
    sprite->nature = (unsigned)argument_choice(arguments, "nature", NATURES, NATURE_SOLID);
    const int axes = argument_choice(arguments, "expand", EXPANSIONS, -1) + 1;
    sprite->stretch = axes & 1 ? 2 : sprite->stretch;
    sprite->tall = (axes & 2) != 0;
}

static void read_object(Arguments *arguments, Object *object)
{
    object->priority = (unsigned)argument_integer(arguments, "priority", 0, MOST_PRIORITY, 0);
}

static void clear_strip(void *item)
{
    g_free(((Strip *)item)->name);
    g_clear_pointer(&((Strip *)item)->art, art_free);
}

static void *new_extras(void)
{
    Extras *extras = g_new(Extras, 1);
    *extras = (Extras){.place = {.zero_page = FIRST_ZERO_PAGE, .bank = LAST_BANK},
                       .strips = g_array_new(FALSE, TRUE, sizeof(Strip)),
                       .splits = g_array_new(FALSE, TRUE, sizeof(Split)),
                       .toggles = g_array_new(FALSE, TRUE, sizeof(Toggle)),
                       .zones = g_array_new(FALSE, TRUE, sizeof(Zone))};
    g_array_set_clear_func(extras->strips, clear_strip);
    return extras;
}

static void free_extras(void *item)
{
    Extras *extras = item;
    for (unsigned i = 0; i < extras->backdrop_count; i++)
        g_free(extras->backdrops[i].name);
    g_array_unref(extras->strips);
    g_array_unref(extras->splits);
    g_array_unref(extras->toggles);
    g_array_unref(extras->zones);
    g_free(extras);
}

static const luaL_Reg CALLS[] = {{"backdrop", call_backdrop},
                                 {"band", call_band},
                                 {"panel", call_panel},
                                 {"split", call_split},
                                 {"toggle", call_toggle},
                                 {"zone", call_zone},
                                 {"screen", call_screen},
                                 {"score", call_score},
                                 {"area", call_area},
                                 {"place", call_place},
                                 {NULL, NULL}};

const Dialect C64_DIALECT = {
    .machine = &C64,
    .calls = CALLS,
    .window_width = WINDOW_WIDTH,
    .sprite_width = SPRITE_WIDTH,
    .sprite_height = SPRITE_LINES,
    .most_stretch = 2,
    .most_frames = MOST_LOOKS,
    .stores_mirrors = true,
    .read_sprite = read_sprite,
    .read_object = read_object,
    .new_extras = new_extras,
    .free_extras = free_extras,
};
