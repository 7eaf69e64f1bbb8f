#include "kits/calls.h"

void call_falls_short(lua_State *lua, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    GError *error = g_error_new_valist(FB_ERROR, FB_FALLS_SHORT, format, arguments);
    va_end(arguments);
    sandbox_raise(lua, error);
}

unsigned count_backdrop(lua_State *lua, unsigned *count, unsigned most)
{
    if (*count == most)
        call_falls_short(lua, "more than %u backdrops", most);
    return (*count)++;
}
