#include "lua/sandbox.h"

#include <lualib.h>

#include "base/files.h"

enum { INSTRUCTIONS_BETWEEN_CHECKS = 10000, GRACE = G_USEC_PER_SEC / 2 };

typedef struct {
    char *text;
    const luaL_Reg *calls;
    void *context;
    size_t bytes;
    gint64 deadline;
    unsigned line; /* the last known */
    GError *error;
    GAsyncQueue *finished;
} Sandbox;

/* The order of a table's keys changes from run to run, so `pairs` sorts them and `next` goes. */
static const char PRELUDE[] = "local next, sort = next, table.sort\n"
                              "local function before(a, b)\n"
                              "  if type(a) ~= type(b) then return type(a) < type(b) end\n"
                              "  if type(a) == 'boolean' then return b and not a end\n"
                              "  return a < b\n"
                              "end\n"
                              "function pairs(t)\n"
                              "  local keys, i = {}, 0\n"
                              "  for key in next, t do keys[#keys + 1] = key end\n"
                              "  sort(keys, before)\n"
                              "  return function() i = i + 1; return keys[i], t[keys[i]] end\n"
                              "end\n"
                              "math.randomseed(1)\n"
                              "local seed = math.randomseed\n"
                              "function math.randomseed(n) return seed(n or 1) end\n";

/* Besides files and output, these could catch the error that enforces a limit, or run code after the end. */
static const char *const REMOVED[] = {"dofile",       "loadfile",     "load",          "print",
                                      "warn",         "next",         "pcall",         "xpcall",
                                      "getmetatable", "setmetatable", "collectgarbage"};

static Sandbox *sandbox_of(lua_State *lua)
{
    return *(Sandbox **)lua_getextraspace(lua);
}

void *sandbox_context(lua_State *lua)
{
    return sandbox_of(lua)->context;
}

unsigned sandbox_line(lua_State *lua)
{
    Sandbox *sandbox = sandbox_of(lua);
    lua_Debug frame;
    for (int level = 0; lua_getstack(lua, level, &frame); level++) {
        if (lua_getinfo(lua, "Sl", &frame) && strcmp(frame.source, "=") == 0 && frame.currentline > 0) {
            sandbox->line = (unsigned)frame.currentline;
            break;
        }
    }
    return sandbox->line;
}

void sandbox_raise(lua_State *lua, GError *error)
{
    sandbox_line(lua);
    sandbox_of(lua)->error = error;
    lua_pushnil(lua);
    lua_error(lua);
    g_assert_not_reached();
}

void sandbox_fail(lua_State *lua, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    GError *error = g_error_new_valist(FB_ERROR, FB_UNUSABLE, format, arguments);
    va_end(arguments);
    sandbox_raise(lua, error);
}

void sandbox_add_calls(lua_State *lua, const luaL_Reg *calls)
{
    lua_pushglobaltable(lua);
    luaL_setfuncs(lua, calls, 0);
    lua_pop(lua, 1);
}

static void *allocate(void *user, void *block, size_t old_size, size_t size)
{
    Sandbox *sandbox = user;
    const size_t others = sandbox->bytes - (block != NULL ? old_size : 0);
    if (size > ((size_t)SCRIPT_MIB << 20) - others)
        return NULL;
    void *moved = g_try_realloc(block, size);
    if (moved != NULL || size == 0)
        sandbox->bytes = others + size;
    return moved;
}

static void watch_clock(lua_State *lua, G_GNUC_UNUSED lua_Debug *event)
{
    sandbox_line(lua);
    if (g_get_monotonic_time() > sandbox_of(lua)->deadline)
        sandbox_fail(lua, "the script is still running after %d seconds", SCRIPT_SECONDS);
}

/* A misspelt name would otherwise be nil, and pass for an option left out. */
static int unknown_global(lua_State *lua)
{
    sandbox_fail(lua, "nothing here is called \"%s\"", luaL_tolstring(lua, 2, NULL));
}

static int note_line(lua_State *lua)
{
    sandbox_line(lua);
    return 1;
}

static int run_script(lua_State *lua)
{
    static const luaL_Reg LIBRARIES[] = {{LUA_GNAME, luaopen_base},
                                         {LUA_STRLIBNAME, luaopen_string},
                                         {LUA_TABLIBNAME, luaopen_table},
                                         {LUA_MATHLIBNAME, luaopen_math},
                                         {LUA_UTF8LIBNAME, luaopen_utf8}};
    const Sandbox *sandbox = sandbox_of(lua);
    for (size_t i = 0; i < G_N_ELEMENTS(LIBRARIES); i++)
        luaL_requiref(lua, LIBRARIES[i].name, LIBRARIES[i].func, 1);
    luaL_loadbufferx(lua, PRELUDE, strlen(PRELUDE), "=pairs", "t");
    lua_call(lua, 0, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(REMOVED); i++) {
        lua_pushnil(lua);
        lua_setglobal(lua, REMOVED[i]);
    }
    sandbox_add_calls(lua, sandbox->calls);
    lua_pushglobaltable(lua);
    lua_newtable(lua);
    lua_pushcfunction(lua, unknown_global);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);

    if (luaL_loadbufferx(lua, sandbox->text, strlen(sandbox->text), "=", "t") != LUA_OK)
        return lua_error(lua);
    lua_sethook(lua, watch_clock, LUA_MASKCOUNT, INSTRUCTIONS_BETWEEN_CHECKS);
    lua_call(lua, 0, 0);
    return 0;
}

/* The script's chunk has an empty name, so Lua's own messages start with ":LINE: ". */
static void take_lua_error(Sandbox *sandbox, lua_State *lua, int status)
{
    const char *message = lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : "the script gave up";
    char *end = NULL;
    const unsigned line = message[0] == ':' ? (unsigned)g_ascii_strtoull(message + 1, &end, 10) : 0;
    if (line > 0 && g_str_has_prefix(end, ": ")) {
        sandbox->line = line;
        message = end + 2;
    }
    if (status == LUA_ERRMEM || strcmp(message, "not enough memory") == 0)
        g_set_error(&sandbox->error, FB_ERROR, FB_UNUSABLE, "the script needs more than %d MiB", SCRIPT_MIB);
    else
        g_set_error_literal(&sandbox->error, FB_ERROR, FB_UNUSABLE, message);
}

static void *run_thread(void *user)
{
    Sandbox *sandbox = user;
    lua_State *lua = lua_newstate(allocate, sandbox);
    *(Sandbox **)lua_getextraspace(lua) = sandbox;
    lua_pushcfunction(lua, note_line);
    lua_pushcfunction(lua, run_script);
    const int status = lua_pcall(lua, 0, 0, 1);
    if (status != LUA_OK && sandbox->error == NULL)
        take_lua_error(sandbox, lua, status);
    lua_close(lua);
    g_async_queue_push(sandbox->finished, sandbox);
    return NULL;
}

/* Lua's hook cannot stop a library call, such as a pattern match that backtracks for ever. So the script
 * has a thread of its own, which can be left behind. */
ScriptEnd sandbox_run(const char *path, const luaL_Reg *calls, void *context, GError **error)
{
    char *text = file_read_text(path, error);
    if (text == NULL)
        return SCRIPT_FAILED;
    const gint64 allowed = (gint64)SCRIPT_SECONDS * G_USEC_PER_SEC;
    Sandbox *sandbox = g_new(Sandbox, 1);
    *sandbox = (Sandbox){.text = text,
                         .calls = calls,
                         .context = context,
                         .deadline = g_get_monotonic_time() + allowed,
                         .finished = g_async_queue_new()};
    GThread *thread = g_thread_new("script", run_thread, sandbox);
    if (g_async_queue_timeout_pop(sandbox->finished, (guint64)(allowed + GRACE)) == NULL) {
        g_thread_unref(thread);
        g_set_error(error, FB_ERROR, FB_UNUSABLE, "%s: the script is still running after %d seconds", path,
                    SCRIPT_SECONDS);
        return SCRIPT_ABANDONED;
    }
    g_thread_join(thread);
    const ScriptEnd end = sandbox->error == NULL ? SCRIPT_DONE : SCRIPT_FAILED;
    if (end == SCRIPT_FAILED && sandbox->line > 0)
        g_propagate_prefixed_error(error, sandbox->error, "%s:%u: ", path, sandbox->line);
    else if (end == SCRIPT_FAILED)
        g_propagate_prefixed_error(error, sandbox->error, "%s: ", path);
    g_async_queue_unref(sandbox->finished);
    g_free(text);
    g_free(sandbox);
    return end;
}
