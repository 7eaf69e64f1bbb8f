/* What the kits' scene calls share. */
#ifndef KITS_CALLS_H
#define KITS_CALLS_H

#include "scene/scene.h"

enum { MOST_DIGITS = 6 }; /* of a score */

/* Ends the script: the call is well formed, but asks for more than the machine or the kit has. */
G_NORETURN void call_falls_short(lua_State *lua, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Counts one more, and gives its number. */
unsigned count_backdrop(lua_State *lua, unsigned *count, unsigned most);

#endif
