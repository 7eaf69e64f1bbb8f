/* What a test can expect. */
#include "base/files.h"
#include "base/text.h"
#include "testing/judging.h"
#include "testing/pictures.h"
#include "testing/script.h"

#define MATCHED_PICTURES "pictures"

enum { USUAL_CHECK = 600, DEEPEST_TABLE = 16 };

static G_NORETURN void fall_short(lua_State *lua, const char *message)
{
    sandbox_raise(lua, g_error_new_literal(FB_ERROR, FB_FALLS_SHORT, message));
}

static const char *push_shown(lua_State *lua, int index)
{
    if (lua_type(lua, index) == LUA_TSTRING)
        return lua_pushfstring(lua, "\"%s\"", lua_tostring(lua, index));
    if (lua_isinteger(lua, index) && lua_tointeger(lua, index) > 9) {
        char text[48];
        g_snprintf(text, sizeof text, "%lld ($%02llX)", lua_tointeger(lua, index),
                   (unsigned long long)lua_tointeger(lua, index));
        return lua_pushstring(lua, text);
    }
    return lua_type(lua, index) <= LUA_TBOOLEAN || lua_isnumber(lua, index)
               ? luaL_tolstring(lua, index, NULL)
               : lua_pushfstring(lua, "a %s", luaL_typename(lua, index));
}

/* The two values are on top. A table must have all that is expected of it, and a list no more. */
/* NOLINTNEXTLINE(misc-no-recursion): tables nest, to a limit */
static void compare(lua_State *lua, const char *what, unsigned depth)
{
    const int actual = lua_gettop(lua) - 1;
    const int expected = actual + 1;
    luaL_checkstack(lua, 8, NULL);
    if (is_any(lua, expected) || lua_rawequal(lua, actual, expected))
        return;
    if (!lua_istable(lua, actual) || !lua_istable(lua, expected)) {
        const char *found = push_shown(lua, actual);
        fall_short(lua, lua_pushfstring(lua, "%s is %s, not %s", what, found, push_shown(lua, expected)));
    }
    if (depth == DEEPEST_TABLE)
        sandbox_fail(lua, "the tables are more than %d deep", DEEPEST_TABLE);
    if (lua_rawlen(lua, actual) != lua_rawlen(lua, expected))
        fall_short(lua, lua_pushfstring(lua, "%s has %d values, not %d", what, (int)lua_rawlen(lua, actual),
                                        (int)lua_rawlen(lua, expected)));
    for (push_ordered_pairs(lua, expected); next_ordered_pair(lua, expected + 1);
         lua_settop(lua, expected + 1)) {
        const char *key = luaL_tolstring(lua, expected + 2, NULL);
        const char *part = lua_type(lua, expected + 2) != LUA_TSTRING
                               ? lua_pushfstring(lua, "%s[%s]", what, key)
                               : lua_pushfstring(lua, "%s's %s", what, key);
        lua_pushvalue(lua, expected + 2);
        lua_gettable(lua, actual);
        lua_pushvalue(lua, expected + 3);
        compare(lua, part, depth + 1);
    }
}

static int expect(lua_State *lua)
{
    if (lua_gettop(lua) < 2)
        sandbox_fail(lua, "write expect(ACTUAL, EXPECTED), or assert(CONDITION)");
    const char *what = luaL_optstring(lua, 3, "the value");
    lua_pushvalue(lua, 1);
    lua_pushvalue(lua, 2);
    compare(lua, what, 0);
    return 0;
}

static int assert_true(lua_State *lua)
{
    if (!lua_toboolean(lua, 1))
        fall_short(lua, luaL_optstring(lua, 2, "the assertion is false"));
    return lua_gettop(lua);
}

/* A mistake in the script is not caught. */
static int expect_failure(lua_State *lua)
{
    GError *error = NULL;
    luaL_checktype(lua, 1, LUA_TFUNCTION);
    lua_settop(lua, 1);
    suite_of(lua)->expected_failures++;
    const bool passed = sandbox_try(lua, 0, 0, &error);
    suite_of(lua)->expected_failures--;
    if (passed)
        fall_short(lua, "what should have failed has passed");
    if (!g_error_matches(error, FB_ERROR, FB_FALLS_SHORT))
        sandbox_pass_on(lua, error);
    lua_pushstring(lua, error->message);
    g_error_free(error);
    return 1;
}

static int expect_picture(lua_State *lua)
{
    GError *error = NULL;
    Session *session = machine_take(lua, "expect_picture");
    Arguments arguments = arguments_begin(lua, "expect_picture");
    const char *name = argument_text(&arguments, NULL);
    arguments_end(&arguments);
    if (strlen(name) < 4 || g_ascii_strcasecmp(name + strlen(name) - 4, ".png") != 0)
        argument_wrong(&arguments, NULL, "the name of a .png file");
    const char *path = suite_push_path(lua, name);
    /* --update must not replace a picture that is meant to differ, nor one that is known to be right. */
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, MATCHED_PICTURES);
    const bool was_matched = lua_getfield(lua, -1, path) != LUA_TNIL;
    const bool may_update = !was_matched && suite_of(lua)->expected_failures == 0;
    bool updated = false;
    if (!session_expect_picture(session, path, may_update && suite_of(lua)->options.update, &updated,
                                &error)) {
        if (g_error_matches(error, FB_ERROR, FB_FALLS_SHORT) && was_matched)
            error_append(&error, "; the same file is right on line %d", (int)lua_tointeger(lua, -1));
        else if (g_error_matches(error, FB_ERROR, FB_FALLS_SHORT) && may_update)
            error_append(&error, "; --update accepts it");
        sandbox_raise(lua, error);
    }
    lua_pushinteger(lua, sandbox_line(lua));
    lua_setfield(lua, -3, path);
    if (updated)
        suite_note(suite_of(lua), lua_pushfstring(lua, "updated %s", path));
    return 0;
}

const char *suite_push_picture_stem(lua_State *lua)
{
    char *stem = file_stem(suite_of(lua)->path);
    const char *pushed = lua_pushfstring(lua, "%s-%d", stem, (int)sandbox_line(lua));
    g_free(stem);
    return pushed;
}

static bool hold_against_twin(Session *session, uint64_t frames, const char *stem, GError **error)
{
    g_autoptr(Picture) drawn = NULL;
    g_autoptr(Picture) twin = NULL;
    g_autoptr(GError) failure = NULL;
    if (session_expect_twin(session, frames, NULL, &drawn, &twin, &failure))
        return true;
    g_autofree char *left = drawn != NULL ? pictures_leave_difference(drawn, twin, stem, NULL) : NULL;
    return FAIL(error, failure->code, "%s%s%s", failure->message, left != NULL ? "\nsee " : "",
                left != NULL ? left : "");
}

static int expect_twin(lua_State *lua)
{
    GError *error = NULL;
    Session *session = machine_take(lua, "expect_twin");
    const int64_t frames =
        lua_isnoneornil(lua, 1) ? 1 : value_at(lua, 1, "the number of frames", 1, INT32_MAX);
    return insist(lua, hold_against_twin(session, (uint64_t)frames, suite_push_picture_stem(lua), &error),
                  &error);
}

static unsigned read_allowed(Arguments *arguments)
{
    lua_State *lua = arguments->lua;
    const int type = argument_push(arguments, "allow");
    const int list = lua_gettop(lua);
    unsigned allowed = 0;
    for (int i = 1; i <= (type == LUA_TTABLE ? luaL_len(lua, list) : type != LUA_TNIL);
         i++, lua_settop(lua, list)) {
        GError *error = NULL;
        FindingKind kind;
        if (type == LUA_TTABLE)
            lua_rawgeti(lua, list, i);
        insist(lua, finding_kind_named(luaL_tolstring(lua, -1, NULL), &kind, &error), &error);
        allowed |= 1U << kind;
    }
    return allowed;
}

static bool find_nothing(Session *session, uint64_t frames, unsigned allowed, Spread *spare, GError **error)
{
    g_autoptr(Verdict) verdict = session_check(session, frames, allowed, error);
    if (verdict == NULL)
        return false;
    *spare = verdict->spare;
    g_autoptr(GString) text = g_string_new(NULL);
    for (unsigned i = 0; i < verdict->findings->len; i++) {
        const Finding *finding = verdict->findings->pdata[i];
        g_autofree char *place =
            finding->places > 0 ? session_describe(session, finding->where[0].address) : NULL;
        g_string_append_printf(text, "\n%s%s%s, first in frame %" PRIu64 " [%s]", place != NULL ? place : "",
                               place != NULL ? ": " : "", finding->message, finding->first.frame,
                               finding_id(finding->kind));
    }
    return text->len == 0 || FAIL(error, FB_FALLS_SHORT, "check has %u finding%s:%s", verdict->findings->len,
                                  plural(verdict->findings->len), text->str);
}

static int expect_clean(lua_State *lua)
{
    GError *error = NULL;
    Session *session = machine_take(lua, "expect_clean");
    Arguments arguments = arguments_begin(lua, "expect_clean");
    const int frames = argument_integer(&arguments, NULL, 1, INT32_MAX, USUAL_CHECK);
    const unsigned allowed = read_allowed(&arguments);
    arguments_end(&arguments);
    Spread spare;
    insist(lua, find_nothing(session, (uint64_t)frames, allowed, &spare, &error), &error);
    if (spare.count == 0)
        return 0;
    lua_pushinteger(lua, (lua_Integer)spare.min);
    return 1;
}

const luaL_Reg JUDGING_CALLS[] = {
    {"expect", expect}, {"assert", assert_true}, {"expect_failure", expect_failure}, {0}};
const luaL_Reg JUDGING_METHODS[] = {{"expect_picture", expect_picture},
                                    {"expect_twin", expect_twin},
                                    {"expect_clean", expect_clean},
                                    {"prove", proofs_prove},
                                    {0}};
