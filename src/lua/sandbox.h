/* Runs users' Lua scripts with no way to the system, in bounded time and memory, the same every time. */
#ifndef LUA_SANDBOX_H
#define LUA_SANDBOX_H

#include <lauxlib.h>

#include "base/error.h"

enum { SCRIPT_SECONDS = 10, SCRIPT_MIB = 256 };

typedef enum {
    SCRIPT_DONE,
    SCRIPT_FAILED,
    SCRIPT_ABANDONED /* stuck inside a library call, and still running: `context` must not be freed */
} ScriptEnd;

/* `calls` become globals. An error names the script's line. */
ScriptEnd sandbox_run(const char *path, const luaL_Reg *calls, void *context, GError **error);

/* For the calls. Raising an error does not return, so a call must own no memory when it does. */
void *sandbox_context(lua_State *lua);
unsigned sandbox_line(lua_State *lua);
void sandbox_add_calls(lua_State *lua, const luaL_Reg *calls);
G_NORETURN void sandbox_fail(lua_State *lua, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Takes the error over. */
G_NORETURN void sandbox_raise(lua_State *lua, GError *error);

#endif
