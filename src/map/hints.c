#include "map/hints.h"

#include "lua/arguments.h"
#include "media/placing.h"

enum { MOST_HINTS = 4096 };

static unsigned take_address(Arguments *arguments, const char *field)
{
    const Hints *hints = sandbox_context(arguments->lua);
    if (hints->entries->len + hints->regions->len == MOST_HINTS)
        sandbox_fail(arguments->lua, "there may be at most %d hints", MOST_HINTS);
    if (argument_push(arguments, field) != LUA_TSTRING)
        return (unsigned)argument_required_integer(arguments, field, 0, UINT16_MAX);
    const char *name = argument_text(arguments, field);
    gpointer address = NULL;
    if (g_hash_table_lookup_extended(hints->addresses, name, NULL, &address))
        return GPOINTER_TO_UINT(address);
    lua_newtable(arguments->lua);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, hints->addresses);
    for (gpointer known; g_hash_table_iter_next(&iterator, &known, NULL);) {
        lua_pushboolean(arguments->lua, true);
        lua_setfield(arguments->lua, -2, known);
    }
    sandbox_fail_name(arguments->lua, "the listing has no label", name, -1);
}

static int call_entry(lua_State *lua)
{
    Hints *hints = sandbox_context(lua);
    Arguments arguments = arguments_begin(lua, "entry");
    EntryHint entry = {.address = (uint16_t)take_address(&arguments, NULL), .line = sandbox_line(lua)};
    if (argument_push(&arguments, NULL) == LUA_TSTRING)
        entry.name = g_string_chunk_insert(hints->strings, argument_text(&arguments, NULL));
    arguments_end(&arguments);
    g_array_append_val(hints->entries, entry);
    return 0;
}

static int call_region(lua_State *lua)
{
    static const char *const KINDS[] = {"screen", "stack", "heap", "used", "free", NULL};
    Hints *hints = sandbox_context(lua);
    Arguments arguments = arguments_begin(lua, "region");
    RegionHint region = {.name = g_string_chunk_insert(hints->strings, argument_text(&arguments, NULL)),
                         .start = take_address(&arguments, "start"),
                         .line = sandbox_line(lua)};
    region.end = region.start +
                 (uint32_t)argument_required_integer(&arguments, "bytes", 1, ADDRESSES - (int)region.start);
    const int kind = argument_choice(&arguments, "kind", KINDS, -1);
    arguments_end(&arguments);
    if (kind < 0)
        argument_wrong(&arguments, "kind", "screen, stack, heap, used or free");
    region.kind = (HintKind)kind;
    for (unsigned i = 0; i < hints->regions->len; i++) {
        const RegionHint *other = region_hint(hints, i);
        if (region.start < other->end && other->start < region.end)
            sandbox_fail(lua, "the region \"%s\" overlaps \"%s\" of line %u, from $%04X to $%04X",
                         region.name, other->name, other->line, MAX(region.start, other->start),
                         MIN(region.end, other->end) - 1);
    }
    g_array_append_val(hints->regions, region);
    return 0;
}

Hints *hints_read(const char *path, GHashTable *addresses, GError **error)
{
    static const luaL_Reg CALLS[] = {{"entry", call_entry}, {"region", call_region}, {NULL, NULL}};
    Hints *hints = g_new(Hints, 1);
    *hints = (Hints){g_strdup(path), g_array_new(FALSE, FALSE, sizeof(RegionHint)),
                     g_array_new(FALSE, FALSE, sizeof(EntryHint)), g_string_chunk_new(256),
                     g_hash_table_ref(addresses)};
    const ScriptEnd end = path != NULL
                              ? sandbox_run(&(SandboxScript){hints->path, CALLS, .context = hints}, error)
                              : SCRIPT_DONE;
    if (end == SCRIPT_FAILED)
        hints_free(hints);
    return end == SCRIPT_DONE ? hints : NULL;
}

void hints_free(Hints *hints)
{
    g_free(hints->path);
    g_array_unref(hints->regions);
    g_array_unref(hints->entries);
    g_string_chunk_free(hints->strings);
    g_hash_table_unref(hints->addresses);
    g_free(hints);
}
