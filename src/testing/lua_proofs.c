/* `prove`: from its table to a claim. */
#include "testing/lua_cases.h"

enum { USUAL_CASES = 65536, USUAL_TWIN_CASES = 100, MOST_VALUES = 0x20000 };

/* In the order of `pairs`, which is the same each time. */
static void read_declarations(Arguments *arguments, const char *field, Fields *fields)
{
    lua_State *lua = arguments->lua;
    const Proving *proving = lua_touserdata(lua, 2);
    const bool are_inputs = fields == &proving->inputs;
    const int type = argument_push(arguments, field);
    const int table = lua_gettop(lua);
    if (type != LUA_TTABLE && type != LUA_TNIL)
        argument_wrong(arguments, field, "a table such as { a = byte }");
    lua_getiuservalue(lua, 2, NAMES);
    push_ordered_pairs(lua, type == LUA_TNIL ? 0 : table);
    for (; next_ordered_pair(lua, table + 2); lua_settop(lua, table + 2)) {
        if (are_inputs && lua_type(lua, -1) == LUA_TSTRING && lua_type(lua, -2) == LUA_TSTRING) {
            lua_pushinteger(lua, (int32_t)place_at(lua, proving->claim.subject.session, -1, field));
            lua_replace(lua, -2);
        }
        if (lua_type(lua, -1) == LUA_TSTRING)
            sandbox_fail(lua, "%s: say what it holds, as in { %s = byte }", field, lua_tostring(lua, -1));
        const char *name = place_push_name(lua, -2, field);
        const Shape shape = shape_at(lua, -2, name);
        if (!are_inputs && shape.least == shape.most)
            sandbox_fail(lua, "%s: %s needs a kind, such as byte, and not a value", field, name);
        lua_rawseti(lua, table + 1, luaL_len(lua, table + 1) + 1);
        Field *added = fields_add(fields, name, shape);
        added->is_numbered = lua_type(lua, -2) == LUA_TNUMBER;
        added->address = (uint16_t)lua_tointeger(lua, -2);
        if (fields->value_count > MOST_VALUES)
            sandbox_fail(lua, "%s has more than %d values", field, MOST_VALUES);
    }
    lua_settop(lua, table - 1);
}

static void read_against(Arguments *arguments, Claim *claim)
{
    lua_State *lua = arguments->lua;
    const int type = argument_push(arguments, "against");
    claim->against = type == LUA_TFUNCTION ? AGAINST_MODEL
                     : is_twin(lua, -1)    ? AGAINST_TWIN
                                           : AGAINST_ROUTINE;
    if (claim->against != AGAINST_ROUTINE) {
        lua_setiuservalue(lua, 2, MODEL);
        return;
    }
    claim->other_session = claim->subject.session;
    if (type == LUA_TTABLE) {
        lua_rawgeti(lua, -1, 1);
        claim->other_session = machine_at(lua, -1);
        lua_rawgeti(lua, -2, 2);
    }
    if (claim->other_session == NULL || !lua_isstring(lua, -1))
        argument_wrong(arguments, "against", "a function, a routine's name, { MACHINE, NAME } or twin");
    claim->other_routine = place_push_name(lua, -1, "against");
}

static void read_cases(Arguments *arguments, Claim *claim)
{
    lua_State *lua = arguments->lua;
    claim->cases = (uint64_t)argument_integer(
        arguments, "cases", 1, INT32_MAX, claim->against == AGAINST_TWIN ? USUAL_TWIN_CASES : USUAL_CASES);
    claim->seed = suite_of(lua)->options.seed;
    const int type = argument_push(arguments, "generate");
    if (type != LUA_TFUNCTION && type != LUA_TNIL)
        argument_wrong(arguments, "generate", "a function of random");
    claim->is_replay = argument_push(arguments, "only") != LUA_TNIL;
    if (claim->is_replay && !lua_istable(lua, -1))
        argument_wrong(arguments, "only", "a table of inputs");
    lua_pop(lua, !claim->is_replay);
    claim->generate = lua_isnil(lua, -1) ? NULL : cases_generate;
    claim->cases = claim->is_replay ? 1 : claim->cases;
    lua_setiuservalue(lua, 2, GENERATOR);
}

static void read_claim(Arguments *arguments, Proving *proving, Session *session)
{
    lua_State *lua = arguments->lua;
    Claim *claim = &proving->claim;
    SubjectRequest *subject = &claim->subject;
    *claim = (Claim){{session, NULL, &proving->inputs, &proving->outputs, &proving->scratch, 0, false, false},
                     .model = cases_model,
                     .context = proving};
    read_declarations(arguments, "inputs", &proving->inputs);
    read_declarations(arguments, "outputs", &proving->outputs);
    argument_push(arguments, "scratch");
    if (is_any(lua, -1))
        subject->scratch = NULL;
    else
        read_declarations(arguments, "scratch", &proving->scratch);
    read_against(arguments, claim);
    if (claim->against == AGAINST_TWIN && fields_count(&proving->outputs) > 0)
        claim->against = AGAINST_ROUTINES_TWIN;
    read_cases(arguments, claim);
    subject->needs_machine = claim->against == AGAINST_TWIN;
    if (argument_push(arguments, NULL) != LUA_TNIL || claim->against < AGAINST_TWIN)
        subject->routine = place_push_name(lua, -1, "prove");
    subject->limit =
        (uint64_t)argument_integer(arguments, "limit", 1, HIGHEST_CYCLE_LIMIT, USUAL_CYCLE_LIMIT);
    subject->interrupts = argument_flag(arguments, "interrupts");
    arguments_end(arguments);
    if (subject->needs_machine && fields_count(&proving->scratch) > 0)
        sandbox_fail(
            lua, "against the twin it is the picture that is compared, so there are no outputs or scratch");
    if (!subject->needs_machine && fields_count(&proving->outputs) == 0)
        sandbox_fail(lua, "prove needs outputs to compare, such as outputs = { a = byte }");
    subject->scratch = subject->needs_machine ? NULL : subject->scratch;
    claim->picture_stem = suite_push_picture_stem(lua);
    if (subject->routine != NULL)
        fields_add_noise(&proving->inputs, session_machine(session)->processor);
}

int proofs_prove(lua_State *lua)
{
    if (suite_of(lua)->proving != NULL)
        sandbox_fail(lua, "a proof cannot be made within another");
    Session *session = machine_take(lua, "prove");
    Arguments arguments = arguments_begin(lua, "prove");
    Proving *proving = cases_push_proving(lua, session);
    read_claim(&arguments, proving, session);
    GError *error = NULL;
    Evidence evidence;
    suite_of(lua)->proving = proving;
    const bool holds = claim_prove(&proving->claim, &evidence, &error);
    suite_of(lua)->proving = NULL;
    sandbox_watch(lua, true);
    if (evidence.failing_case != NULL) {
        GError *fault = error;
        error =
            g_error_new(FB_ERROR, FB_FALLS_SHORT, "%s fails for %s: %s\nto replay that case, add: only = %s",
                        evidence.routine != NULL ? evidence.routine : "the kit", evidence.failing_case,
                        fault->message, evidence.failing_case);
        g_error_free(fault);
    }
    g_array_append_val(suite_of(lua)->result.evidence, evidence);
    if (!holds && proving->broke_in_lua && evidence.failing_case == NULL)
        sandbox_pass_on(lua, error);
    insist(lua, holds, &error);
    push_strict_table(lua);
    set_number(lua, "cases", evidence.cases);
    set_number(lua, "best", evidence.cycles.min);
    set_number(lua, "mean", spread_mean(&evidence.cycles));
    set_number(lua, "worst", evidence.cycles.max);
    set_number(lua, "untaken", evidence.lone_branches->len);
    return 1;
}
