#include "scene/scene.h"

#include "base/files.h"
#include "media/program.h"
#include "scene/sprite_calls.h"

/* More than any machine could use. */
enum { MOST_OF_A_CALL = 256, LAST_ADDRESS = 0xFFFF, MOST_SPEED = 8, MOST_SCALE = 64 };

bool scene_fail(const Scene *scene, unsigned line, GError **error, FbErrorCode code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (line == 0)
        return FAIL(error, (int)code, "%s: %s", scene->path, message);
    return FAIL(error, (int)code, "%s:%u: %s", scene->path, line, message);
}

char *scene_file(const Scene *scene, const char *name)
{
    char *path = file_resolve(scene->folder, name);
    g_ptr_array_add(scene->files, g_strdup(path));
    return path;
}

bool scene_uses_file(const Scene *scene, const char *path)
{
    for (unsigned i = 0; i < scene->files->len; i++)
        if (file_is_same(path, scene->files->pdata[i]))
            return true;
    return file_is_same(path, scene->path);
}

const FbModel *scene_fix_model(Scene *scene)
{
    scene->model_in_use = true;
    return scene->model;
}

unsigned scene_first_look(const Scene *scene, unsigned sprite)
{
    unsigned look = 0;
    for (unsigned i = 0; i < sprite; i++)
        look += scene_sprite(scene, i)->frames;
    return look;
}

Arguments scene_begin_once(lua_State *lua, const char *call, unsigned *line)
{
    if (*line != 0)
        sandbox_fail(lua, "%s was already given on line %u", call, *line);
    *line = sandbox_line(lua);
    return arguments_begin(lua, call);
}

bool scene_rgb_on_top(lua_State *lua, FbColour *colour)
{
    const char *text = lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : "";
    guint64 rgb = 0;
    if (text[0] != '#' || strlen(text) != 7 ||
        !g_ascii_string_to_unsigned(text + 1, 16, 0, 0xFFFFFF, &rgb, NULL))
        return false;
    *colour = (FbColour){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb};
    return true;
}

void *scene_append(lua_State *lua, GArray *items, const char *call)
{
    if (items->len == MOST_OF_A_CALL)
        sandbox_raise(
            lua, g_error_new(FB_ERROR, FB_FALLS_SHORT, "more than %d calls of %s", MOST_OF_A_CALL, call));
    g_array_set_size(items, items->len + 1);
    return items->data + (size_t)(items->len - 1) * g_array_get_element_size(items);
}

void scene_read_mover(Arguments *arguments, Mover *mover)
{
    Scene *scene = sandbox_context(arguments->lua);
    mover->line = sandbox_line(arguments->lua);
    mover->name = g_strdup(argument_label(arguments, "name"));
    mover->x = argument_integer(arguments, "x", 0, (int)scene->dialect->window_width - 1, 0);
    mover->y = argument_integer(arguments, "y", -(int)scene->dialect->sprite_height, UINT8_MAX, 0);
    mover->dx = argument_integer(arguments, "dx", -MOST_SPEED, MOST_SPEED, 0);
    mover->dy = argument_integer(arguments, "dy", -MOST_SPEED, MOST_SPEED, 0);
    mover->hidden = argument_flag(arguments, "hidden");
    if (argument_push(arguments, "joystick") == LUA_TNUMBER)
        mover->joystick = (unsigned)argument_required_integer(arguments, "joystick", 1, 2);
    else if (argument_flag(arguments, "joystick"))
        mover->joystick = scene->joysticks++ % 2 + 1;
}

int scene_read_area(lua_State *lua, int lines)
{
    enum { CELL = 8 };
    const Scene *scene = sandbox_context(lua);
    const int width = (int)scene->dialect->window_width;
    Arguments arguments = arguments_begin(lua, "area");
    GameArea *area = scene_append(lua, scene->areas, "area");
    area->line = sandbox_line(lua);
    area->name = g_strdup(argument_label(&arguments, NULL));
    const int x = argument_multiple(&arguments, "x", CELL, 0, width - CELL, 0);
    const int y = argument_multiple(&arguments, "y", CELL, 0, lines - CELL, 0);
    area->box = (Box){(unsigned)x, (unsigned)y,
                      (unsigned)argument_multiple(&arguments, "width", CELL, CELL, width - x, CELL),
                      (unsigned)argument_multiple(&arguments, "height", CELL, CELL, lines - y, CELL)};
    arguments_end(&arguments);
    return 0;
}

Scale scene_read_scale(Arguments *arguments)
{
    lua_State *lua = arguments->lua;
    const int type = argument_push(arguments, "scale");
    if (type == LUA_TNIL)
        return (Scale){0, 0};
    lua_Integer sides[2];
    for (int i = 0; i < 2; i++) {
        if (type == LUA_TTABLE)
            lua_rawgeti(lua, -1, i + 1);
        sides[i] = lua_tointeger(lua, -1);
        lua_pop(lua, type == LUA_TTABLE);
        if (sides[i] < 1 || sides[i] > MOST_SCALE)
            argument_wrong(arguments, "scale", "a whole number, or two such as { 2, 1 } for across and down");
    }
    return (Scale){(unsigned)sides[0], (unsigned)sides[1]};
}

static void choose_model(lua_State *lua, Scene *scene, const char *name)
{
    GError *error = NULL;
    const FbModel *model = model_named(scene->dialect->machine, name, &error);
    if (model == NULL)
        sandbox_raise(lua, error);
    if (scene->model_option == NULL || name == scene->model_option)
        scene->model = model;
}

static int call_model(lua_State *lua)
{
    Scene *scene = sandbox_context(lua);
    Arguments arguments = arguments_begin(lua, "model");
    if (scene->model_in_use)
        sandbox_fail(lua, "model must come before any art or colour");
    choose_model(lua, scene, argument_text(&arguments, NULL));
    arguments_end(&arguments);
    return 0;
}

static int call_code(lua_State *lua)
{
    Scene *scene = sandbox_context(lua);
    Arguments arguments = arguments_begin(lua, "code");
    const char *name = argument_text(&arguments, NULL);
    arguments_end(&arguments);
    if (scene->code_path != NULL)
        sandbox_fail(lua, "a scene has one code file, which can include others");
    scene->code_path = scene_file(scene, name);
    if (!g_file_test(scene->code_path, G_FILE_TEST_IS_REGULAR))
        sandbox_fail(lua, "%s: no such file", scene->code_path);
    return 0;
}

static int call_hook(lua_State *lua)
{
    const Scene *scene = sandbox_context(lua);
    Arguments arguments = arguments_begin(lua, "hook");
    Hook *hook = scene_append(lua, scene->hooks, "hook");
    hook->line = sandbox_line(lua);
    hook->name = g_strdup(argument_label(&arguments, NULL));
    hook->cycles = (unsigned)argument_required_integer(&arguments, "cycles", 1, 100000);
    arguments_end(&arguments);
    return 0;
}

static int call_reserve(lua_State *lua)
{
    const Scene *scene = sandbox_context(lua);
    Arguments arguments = arguments_begin(lua, "reserve");
    Reserve *reserve = scene_append(lua, scene->reserves, "reserve");
    reserve->line = sandbox_line(lua);
    reserve->name = g_strdup(argument_label(&arguments, NULL));
    const int start = argument_required_integer(&arguments, "start", 0, LAST_ADDRESS);
    reserve->start = (unsigned)start;
    reserve->bytes = (unsigned)argument_required_integer(&arguments, "bytes", 1, LAST_ADDRESS + 1 - start);
    arguments_end(&arguments);
    return 0;
}

static const luaL_Reg CALLS[] = {{"model", call_model}, {"sprite", call_sprite}, {"object", call_object},
                                 {"code", call_code},   {"hook", call_hook},     {"reserve", call_reserve},
                                 {NULL, NULL}};

static int call_machine(lua_State *lua)
{
    Scene *scene = sandbox_context(lua);
    Arguments arguments = arguments_begin(lua, "machine");
    const char *name = argument_text(&arguments, NULL);
    arguments_end(&arguments);
    if (scene->dialect != NULL)
        sandbox_fail(lua, "the machine has already been chosen");
    GError *error = NULL;
    const FbMachine *machine = machine_named(name, &error);
    if (machine == NULL)
        sandbox_raise(lua, error);
    for (const Dialect *const *dialect = scene->dialects; *dialect != NULL; dialect++)
        if ((*dialect)->machine == machine)
            scene->dialect = *dialect;
    if (scene->dialect == NULL)
        sandbox_fail(lua, "there is no kit for the %s", machine->title);
    scene->extras = scene->dialect->new_extras();
    scene->model = machine->models;
    if (scene->model_option != NULL)
        choose_model(lua, scene, scene->model_option);
    sandbox_add_calls(lua, CALLS);
    sandbox_add_calls(lua, scene->dialect->calls);
    return 0;
}

static const char NO_MACHINE[] = "a scene begins with its machine, such as machine \"atari2600\"";

static int call_too_soon(lua_State *lua)
{
    sandbox_fail(lua, "%s", NO_MACHINE);
}

/* Every call exists from the start, so that one made before `machine` gets the right message. */
static GArray *opening_calls(const Dialect *const *dialects)
{
    GArray *opening = g_array_new(TRUE, TRUE, sizeof(luaL_Reg));
    g_array_append_vals(opening, &(luaL_Reg){"machine", call_machine}, 1);
    for (const luaL_Reg *calls = CALLS; calls != NULL;
         calls = *dialects != NULL ? (*dialects++)->calls : NULL)
        for (const luaL_Reg *call = calls; call->name != NULL; call++)
            g_array_append_vals(opening, &(luaL_Reg){call->name, call_too_soon}, 1);
    return opening;
}

/* Each kind of item begins with its name. */
static void clear_name(void *item)
{
    g_free(*(char **)item);
}

static void clear_sprite(void *item)
{
    clear_name(item);
    g_clear_pointer(&((Sprite *)item)->art, art_free);
}

static GArray *item_array(unsigned size, GDestroyNotify clear)
{
    GArray *items = g_array_new(FALSE, TRUE, size);
    g_array_set_clear_func(items, clear);
    return items;
}

static bool is_whole(const Scene *scene, GError **error)
{
    if (scene->dialect == NULL)
        return scene_fail(scene, 1, error, FB_UNUSABLE, "%s", NO_MACHINE);
    return scene->hooks->len == 0 || scene->code_path != NULL ||
           scene_fail(scene, g_array_index(scene->hooks, Hook, 0).line, error, FB_UNUSABLE,
                      "a hook is a routine in the game's code, and the scene names no code file");
}

Scene *scene_load(const char *path, const char *model, const Dialect *const *dialects, GError **error)
{
    Scene *scene = g_new(Scene, 1);
    *scene = (Scene){.path = g_file_test(path, G_FILE_TEST_IS_DIR) ? file_resolve(path, "scene.lua")
                                                                   : g_strdup(path),
                     .dialects = dialects,
                     .model_option = model,
                     .files = g_ptr_array_new_with_free_func(g_free),
                     .sprites = item_array(sizeof(Sprite), clear_sprite),
                     .objects = item_array(sizeof(Object), clear_name),
                     .hooks = item_array(sizeof(Hook), clear_name),
                     .reserves = item_array(sizeof(Reserve), clear_name),
                     .areas = item_array(sizeof(GameArea), clear_name)};
    scene->folder = g_path_get_dirname(scene->path);
    g_autoptr(GArray) calls = opening_calls(dialects);
    const ScriptEnd end = sandbox_run(&(SandboxScript){.path = scene->path,
                                                       .calls = (const luaL_Reg *)(void *)calls->data,
                                                       .context = scene},
                                      error);
    if (end == SCRIPT_DONE && is_whole(scene, error))
        return scene;
    if (end != SCRIPT_ABANDONED)
        scene_free(scene);
    return NULL;
}

void scene_free(Scene *scene)
{
    if (scene->extras != NULL)
        scene->dialect->free_extras(scene->extras);
    g_array_unref(scene->sprites);
    g_array_unref(scene->objects);
    g_array_unref(scene->hooks);
    g_array_unref(scene->reserves);
    g_array_unref(scene->areas);
    g_ptr_array_unref(scene->files);
    g_free(scene->code_path);
    g_free(scene->folder);
    g_free(scene->path);
    g_free(scene);
}
