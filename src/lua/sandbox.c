#include "lua/sandbox.h"

#include <locale.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif
#include <lualib.h>

#include "base/files.h"
#include "base/text.h"

enum { INSTRUCTIONS_BETWEEN_CHECKS = 10000, GRACE = G_USEC_PER_SEC / 2 };

#define STILL_RUNNING "the script is still running after %u second%s"

typedef struct {
    char *text;
    SandboxScript script;
    size_t bytes;
    _Atomic gint64 deadline;
    _Atomic unsigned seconds; /* that led to it */
    _Atomic unsigned line;    /* the last known */
    GError *error;
    GAsyncQueue *finished;
} Sandbox;

/* The order of a table's keys changes from run to run, so `pairs` sorts them and `next` goes. */
static const char PRELUDE[] = "local next, sort, rawget = next, table.sort, rawget\n"
                              "local function before(a, b)\n"
                              "  if type(a) ~= type(b) then return type(a) < type(b) end\n"
                              "  if type(a) == 'boolean' then return b and not a end\n"
                              "  return a < b\n"
                              "end\n"
                              "function pairs(t)\n"
                              "  local keys, i = {}, 0\n"
                              "  for key in next, t do keys[#keys + 1] = key end\n"
                              "  sort(keys, before)\n"
                              "  return function() i = i + 1; return keys[i], rawget(t, keys[i]) end\n"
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
    return sandbox_of(lua)->script.context;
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

unsigned sandbox_error_line(lua_State *lua)
{
    return sandbox_of(lua)->line;
}

void sandbox_set_line(lua_State *lua, unsigned line)
{
    sandbox_of(lua)->line = line;
}

void sandbox_raise(lua_State *lua, GError *error)
{
    sandbox_line(lua);
    sandbox_pass_on(lua, error);
}

void sandbox_pass_on(lua_State *lua, GError *error)
{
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

void sandbox_fail_name(lua_State *lua, const char *message, const char *name, int table)
{
    table = lua_absindex(lua, table);
    luaL_checkstack(lua, 2, NULL);
    GPtrArray *keys = g_ptr_array_new();
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1))
        if (lua_type(lua, -2) == LUA_TSTRING)
            g_ptr_array_add(keys, (char *)lua_tostring(lua, -2));
    g_ptr_array_add(keys, NULL);
    const char *nearest = text_nearest(name, (const char *const *)keys->pdata);
    g_ptr_array_unref(keys);
    if (nearest != NULL)
        sandbox_fail(lua, "%s \"%s\"; did you mean \"%s\"?", message, name, nearest);
    sandbox_fail(lua, "%s \"%s\"", message, name);
}

void sandbox_allow(lua_State *lua, unsigned seconds)
{
    sandbox_of(lua)->seconds = seconds;
    sandbox_of(lua)->deadline = g_get_monotonic_time() + (gint64)seconds * G_USEC_PER_SEC;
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
        sandbox_fail(lua, STILL_RUNNING, sandbox_of(lua)->seconds, plural(sandbox_of(lua)->seconds));
}

void sandbox_watch(lua_State *lua, bool watched)
{
    if (!watched)
        sandbox_line(lua);
    lua_sethook(lua, watch_clock, watched ? LUA_MASKCOUNT : 0, INSTRUCTIONS_BETWEEN_CHECKS);
}

/* A misspelt name would otherwise be nil, and pass for an option left out. */
static int unknown_global(lua_State *lua)
{
    sandbox_fail_name(lua, "nothing here is called", luaL_tolstring(lua, 2, NULL), 1);
}

static int note_line(lua_State *lua)
{
    if (sandbox_of(lua)->error == NULL)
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
    sandbox_add_calls(lua, sandbox->script.calls);
    lua_pushglobaltable(lua);
    lua_newtable(lua);
    lua_pushcfunction(lua, unknown_global);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);

    if (luaL_loadbufferx(lua, sandbox->text, strlen(sandbox->text), "=", "t") != LUA_OK)
        return lua_error(lua);
    sandbox_watch(lua, true);
    if (sandbox->script.before != NULL)
        sandbox->script.before(lua);
    lua_call(lua, 0, 0);
    if (sandbox->script.after != NULL)
        sandbox->script.after(lua);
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

bool sandbox_try(lua_State *lua, int arguments, int results, GError **error)
{
    Sandbox *sandbox = sandbox_of(lua);
    const int handler = lua_gettop(lua) - arguments;
    lua_pushcfunction(lua, note_line);
    lua_insert(lua, handler);
    const int status = lua_pcall(lua, arguments, results, handler);
    lua_remove(lua, handler);
    if (status == LUA_OK)
        return true;
    if (sandbox->error == NULL)
        take_lua_error(sandbox, lua, status);
    lua_pop(lua, 1);
    g_propagate_error(error, g_steal_pointer(&sandbox->error));
    return false;
}

/* A program that uses the library may have a locale in which Lua would sort, or write numbers, otherwise. */
static void *run_thread(void *user)
{
    Sandbox *sandbox = user;
#ifdef G_OS_UNIX
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    uselocale(plain);
#endif
    lua_State *lua = lua_newstate(allocate, sandbox);
    *(Sandbox **)lua_getextraspace(lua) = sandbox;
    GError *error = NULL;
    lua_pushcfunction(lua, run_script);
    sandbox_try(lua, 0, 0, &error);
    sandbox->error = error;
    lua_close(lua);
#ifdef G_OS_UNIX
    uselocale(LC_GLOBAL_LOCALE);
    freelocale(plain);
#endif
    g_async_queue_push(sandbox->finished, sandbox);
    return NULL;
}

/* Lua's hook cannot stop a library call, such as a pattern match that backtracks for ever. So the script
 * has a thread of its own, which can be left behind. */
ScriptEnd sandbox_run(const SandboxScript *script, GError **error)
{
    const char *path = script->path;
    char *text = file_read_text(path, error);
    if (text == NULL)
        return SCRIPT_FAILED;
    Sandbox *sandbox = g_new(Sandbox, 1);
    *sandbox = (Sandbox){.text = text,
                         .script = *script,
                         .deadline = g_get_monotonic_time() + (gint64)SCRIPT_SECONDS * G_USEC_PER_SEC,
                         .seconds = SCRIPT_SECONDS,
                         .finished = g_async_queue_new()};
    GThread *thread = g_thread_new("script", run_thread, sandbox);
    while (g_async_queue_timeout_pop(sandbox->finished, GRACE) == NULL) {
        if (g_get_monotonic_time() < sandbox->deadline + GRACE)
            continue;
        g_thread_unref(thread);
        g_set_error(error, FB_ERROR, FB_UNUSABLE, "%s:%u: " STILL_RUNNING, path, MAX(sandbox->line, 1U),
                    sandbox->seconds, plural(sandbox->seconds));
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
