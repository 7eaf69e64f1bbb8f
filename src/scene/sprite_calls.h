/* The scene calls `sprite` and `object`. */
#ifndef SCENE_SPRITE_CALLS_H
#define SCENE_SPRITE_CALLS_H

#include "scene/scene.h"

int call_sprite(lua_State *lua);
int call_object(lua_State *lua);

/* Reads a call's values without names, which must be what `object` gave. Returns their number. */
unsigned read_objects(Arguments *arguments, unsigned *objects, unsigned most);

/* For a dialect's own calls. */

typedef struct {
    bool mirrored, upside_down;
} Flip;

Flip read_flip(Arguments *arguments);
/* The number of the sprite on top of the stack; NULL if that is something else. */
const unsigned *sprite_on_top(lua_State *lua);
/* Gives a call's result: an item of a kind that luaL_testudata knows by `type`. */
int push_handle(lua_State *lua, const char *type, unsigned index);

#endif
