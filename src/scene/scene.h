/* A scene: the calls that mean the same on every machine. A kit's dialect adds its own. */
#ifndef SCENE_SCENE_H
#define SCENE_SCENE_H

#include "lua/arguments.h"
#include "scene/art.h"

typedef struct {
    char *name; /* or NULL */
    unsigned line;
    Art *art; /* its frames side by side */
    unsigned frames, width;
    unsigned stretch; /* how many pixels wide each is drawn */
    bool tall;        /* each row is drawn twice */
    unsigned nature;  /* in the dialect's numbering */
    bool one_way;     /* it is never mirrored */
    bool worn;        /* by some object at the start, either way up */
} Sprite;

/* Where something starts, and how the stock driver moves it. */
typedef struct {
    char *name; /* or NULL */
    unsigned line;
    int x, y, dx, dy;
    unsigned joystick; /* its port from 1, or 0 */
    bool hidden;
} Mover;

typedef struct {
    Mover mover;
    unsigned sprite, frame;
    unsigned animate; /* frames between two of the sprite's, or 0 */
    bool mirrored;
    unsigned priority;
} Object;

typedef struct {
    char *name;
    unsigned line, cycles;
} Hook;

typedef struct {
    char *name;
    unsigned line, start, bytes;
} Reserve;

/* Cells of the screen that the game draws. */
typedef struct {
    char *name;
    unsigned line;
    Box box;
} GameArea;

typedef struct Scene Scene;

typedef struct {
    const FbMachine *machine;
    const luaL_Reg *calls;
    unsigned window_width;
    unsigned sprite_width, sprite_height, most_stretch; /* the most that a sprite can have */
    unsigned most_frames;                               /* in all sprites */
    bool stores_mirrors;                                /* so a sprite can save memory by doing without */
    /* These read a call's further fields, and may be NULL. */
    void (*read_sprite)(Arguments *arguments, Sprite *sprite);
    void (*read_object)(Arguments *arguments, Object *object);
    void *(*new_extras)(void);
    void (*free_extras)(void *extras);
} Dialect;

struct Scene {
    char *path, *folder;
    const Dialect *const *dialects;
    const Dialect *dialect;
    const char *model_option;
    const FbModel *model;
    bool model_in_use; /* colours have been chosen from it */
    GArray *sprites, *objects, *hooks, *reserves, *areas;
    unsigned joysticks; /* given out so far */
    char *code_path;    /* or NULL */
    GPtrArray *files;   /* the paths of all that it names */
    void *extras;       /* what the dialect's calls said */
};

/* `model` overrides the scene's own, and may be NULL. `dialects` ends with NULL. */
Scene *scene_load(const char *path, const char *model, const Dialect *const *dialects, GError **error);
void scene_free(Scene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scene, scene_free)

static inline const Sprite *scene_sprite(const Scene *scene, unsigned index)
{
    return &g_array_index(scene->sprites, Sprite, index);
}

static inline const Object *scene_object(const Scene *scene, unsigned index)
{
    return &g_array_index(scene->objects, Object, index);
}

static inline const Hook *scene_hook(const Scene *scene, unsigned index)
{
    return &g_array_index(scene->hooks, Hook, index);
}

static inline const GameArea *scene_area(const Scene *scene, unsigned index)
{
    return &g_array_index(scene->areas, GameArea, index);
}

/* Looks number the frames of all sprites in turn. */
unsigned scene_first_look(const Scene *scene, unsigned sprite);

/* Sets an error about a line of the scene (0: about all of it), and returns false. */
bool scene_fail(const Scene *scene, unsigned line, GError **error, FbErrorCode code, const char *format, ...)
    G_GNUC_PRINTF(5, 6);

/* Whether it is the scene's own file, or one that it names. */
bool scene_uses_file(const Scene *scene, const char *path);

/* For a dialect's calls. */

/* The path of a file that the scene names. */
char *scene_file(const Scene *scene, const char *name);

/* Begins a call that a scene may make once, and notes its line. */
Arguments scene_begin_once(lua_State *lua, const char *call, unsigned *line);
/* Whether the value on top of the stack is a colour such as "#40C0FF". */
bool scene_rgb_on_top(lua_State *lua, FbColour *colour);
/* A new item of zeros at the end of an array. */
void *scene_append(lua_State *lua, GArray *items, const char *call);
/* Reads the common fields into a Mover that the scene already owns. */
void scene_read_mover(Arguments *arguments, Mover *mover);
/* The call `area`, on a screen of 8 x 8 cells that is so many lines tall. */
int scene_read_area(lua_State *lua, int lines);
/* {0, 0} if the call has no `scale`. */
Scale scene_read_scale(Arguments *arguments);
/* The model, which cannot change after this. */
const FbModel *scene_fix_model(Scene *scene);

#endif
