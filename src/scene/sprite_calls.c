#include "scene/sprite_calls.h"

enum { DEFAULT_ANIMATION = 8 };

static const char SPRITE_TYPE[] = "sprite";
static const char OBJECT_TYPE[] = "object";

/* Art up to twice as wide as a sprite can be must have been drawn with doubled pixels. Anything wider could
 * be several things. */
static bool infer_scale(const char *path, unsigned frame_width, unsigned most, Scale *scale, GError **error)
{
    if (scale->across == 0)
        *scale = (Scale){frame_width > most && frame_width <= 2 * most && frame_width % 2 == 0 ? 2 : 1, 1};
    return frame_width / scale->across <= most ||
           FAIL(
               error, FB_UNUSABLE,
               "%s: a frame is %u pixels wide, and a sprite has at most %u; give frames if there are several "
               "side by side, or scale if the art is enlarged",
               path, frame_width / scale->across, most);
}

static bool load_sprite(Scene *scene, Sprite *sprite, const char *name, Scale scale, GError **error)
{
    const Dialect *dialect = scene->dialect;
    g_autofree char *path = scene_file(scene, name);
    g_autoptr(Picture) picture = picture_read_png(path, error);
    if (picture == NULL)
        return false;
    if (picture->width % (sprite->frames * MAX(scale.across, 1)) != 0)
        return FAIL(error, FB_UNUSABLE, "%s is %u pixels wide, which does not divide into %u frames%s", path,
                    picture->width, sprite->frames, scale.across > 1 ? " at that scale" : "");
    g_autofree char *rule =
        scale.across > 0
            ? g_strdup("at that scale they must be equal, so the art may have been smoothed")
            : g_strdup_printf("a sprite is at most %u pixels wide, so this art must be exactly doubled, "
                              "or be given frames or scale",
                              dialect->sprite_width);
    const bool inferred = scale.across == 0;
    if (!infer_scale(path, picture->width / sprite->frames, dialect->sprite_width, &scale, error))
        return false;
    if (inferred && scene->model->pixel_width == scene->model->pixel_height)
        scale.down = scale.across;
    if (picture->height / scale.down > dialect->sprite_height)
        return FAIL(error, FB_UNUSABLE,
                    "%s is %u lines tall, and a sprite has at most %u; give scale if the art is enlarged",
                    path, picture->height / scale.down, dialect->sprite_height);
    sprite->art = art_new(path, picture, scale, rule, scene_fix_model(scene), error);
    sprite->width = picture->width / scale.across / sprite->frames;
    return sprite->art != NULL;
}

static void count_frames(lua_State *lua, const Scene *scene)
{
    const unsigned frames = scene_first_look(scene, scene->sprites->len);
    if (frames > scene->dialect->most_frames)
        sandbox_raise(lua, g_error_new(FB_ERROR, FB_FALLS_SHORT,
                                       "the sprites have %u frames in all, %u more than the kit can number",
                                       frames, frames - scene->dialect->most_frames));
}

int push_handle(lua_State *lua, const char *type, unsigned index)
{
    *(unsigned *)lua_newuserdatauv(lua, sizeof(unsigned), 1) = index;
    luaL_newmetatable(lua, type);
    lua_setmetatable(lua, -2);
    return 1;
}

const unsigned *sprite_on_top(lua_State *lua)
{
    return luaL_testudata(lua, -1, SPRITE_TYPE);
}

int call_sprite(lua_State *lua)
{
    Scene *scene = sandbox_context(lua);
    Arguments arguments = arguments_begin(lua, "sprite");
    Sprite *sprite = scene_append(lua, scene->sprites, "sprite");
    sprite->line = sandbox_line(lua);
    const char *file = argument_text(&arguments, NULL);
    sprite->name = g_strdup(argument_label(&arguments, "name"));
    sprite->frames = (unsigned)argument_integer(&arguments, "frames", 1, MAX_PICTURE_SIDE, 1);
    sprite->stretch =
        (unsigned)argument_integer(&arguments, "stretch", 1, (int)scene->dialect->most_stretch, 1);
    if (sprite->stretch & (sprite->stretch - 1))
        argument_wrong(&arguments, "stretch", "a power of two");
    sprite->one_way = scene->dialect->stores_mirrors && argument_flag(&arguments, "one_way");
    if (scene->dialect->read_sprite != NULL)
        scene->dialect->read_sprite(&arguments, sprite);
    const Scale scale = scene_read_scale(&arguments);
    arguments_end(&arguments);
    count_frames(lua, scene);
    GError *error = NULL;
    if (!load_sprite(scene, sprite, file, scale, &error))
        sandbox_raise(lua, error);
    return push_handle(lua, SPRITE_TYPE, scene->sprites->len - 1);
}

/* An upside-down sprite is other art. It is made once, and kept with the handle at `handle`. */
static unsigned upside_down(lua_State *lua, Scene *scene, int handle, unsigned upright)
{
    if (lua_getiuservalue(lua, handle, 1) == LUA_TNUMBER)
        return (unsigned)lua_tointeger(lua, -1);
    Sprite *sprite = scene_append(lua, scene->sprites, "sprite");
    *sprite = *scene_sprite(scene, upright);
    sprite->name = sprite->name != NULL ? g_strconcat(sprite->name, "_upside_down", NULL) : NULL;
    sprite->art = art_upside_down(sprite->art);
    count_frames(lua, scene);
    lua_pushinteger(lua, scene->sprites->len - 1);
    lua_setiuservalue(lua, handle, 1);
    return scene->sprites->len - 1;
}

Flip read_flip(Arguments *arguments)
{
    static const char *const FLIPS[] = {"x", "y", "xy", "yx", NULL};
    const char *flip = argument_text(arguments, "flip");
    if (flip != NULL && !g_strv_contains(FLIPS, flip))
        argument_wrong(arguments, "flip", "\"x\", \"y\" or \"xy\"");
    return (Flip){flip != NULL && strchr(flip, 'x') != NULL, flip != NULL && strchr(flip, 'y') != NULL};
}

int call_object(lua_State *lua)
{
    Scene *scene = sandbox_context(lua);
    Arguments arguments = arguments_begin(lua, "object");
    argument_push(&arguments, NULL);
    const int handle = lua_gettop(lua);
    const unsigned *index = sprite_on_top(lua);
    if (index == NULL)
        argument_wrong(&arguments, NULL, "a sprite, as in object { ship, x = 24, y = 30 }");
    Sprite *sprite = &g_array_index(scene->sprites, Sprite, *index);
    sprite->worn = true;

    Object *object = scene_append(lua, scene->objects, "object");
    scene_read_mover(&arguments, &object->mover);
    object->frame = (unsigned)argument_integer(&arguments, "frame", 1, (int)sprite->frames, 1) - 1;
    object->animate = (unsigned)argument_integer(&arguments, "animate", 0, UINT8_MAX,
                                                 sprite->frames > 1 ? DEFAULT_ANIMATION : 0);
    const Flip flip = read_flip(&arguments);
    if (scene->dialect->read_object != NULL)
        scene->dialect->read_object(&arguments, object);
    arguments_end(&arguments);
    object->mirrored = flip.mirrored;
    if (object->mirrored && sprite->one_way)
        sandbox_fail(lua, "the sprite of line %u is one_way, so it cannot be flipped across", sprite->line);
    object->sprite = flip.upside_down ? upside_down(lua, scene, handle, *index) : *index;
    return push_handle(lua, OBJECT_TYPE, scene->objects->len - 1);
}

unsigned read_objects(Arguments *arguments, unsigned *objects, unsigned most)
{
    lua_State *lua = arguments->lua;
    unsigned count = 0;
    for (; argument_push_nth(arguments, count + 1) != LUA_TNIL; lua_pop(lua, 1)) {
        const unsigned *index = luaL_testudata(lua, -1, OBJECT_TYPE);
        if (index == NULL)
            sandbox_fail(lua, "%s: value %u must be an object, as given by local a = object { ... }",
                         arguments->call, count + 1);
        if (count == most)
            sandbox_fail(lua, "%s takes at most %u objects", arguments->call, most);
        objects[count++] = *index;
    }
    return count;
}
