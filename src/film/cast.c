#include "film/cast.h"

enum { MOST_ACTORS = 40000 };

Cast cast_new(void)
{
    Cast cast = {g_array_new(FALSE, TRUE, sizeof(Actor)), g_hash_table_new(NULL, NULL), UNTOLD + 1};
    g_array_set_size(cast.actors, UNTOLD + 1);
    return cast;
}

static uint32_t find_or_add(Cast *cast, FbAddress address, uint8_t opcode)
{
    gpointer key = GUINT_TO_POINTER(place_key(address) << 8 | opcode);
    const uint32_t known = GPOINTER_TO_UINT(g_hash_table_lookup(cast->numbers, key));
    if (known != NOBODY || cast->actors->len == MOST_ACTORS)
        return known != NOBODY ? known : UNTOLD;
    g_hash_table_insert(cast->numbers, key, GUINT_TO_POINTER(cast->actors->len));
    g_array_append_vals(cast->actors, &(Actor){.place.address = address, .opcode = opcode}, 1);
    return cast->actors->len - 1;
}

uint32_t cast_number(Cast *cast, const FbEvent *instruction)
{
    const uint32_t number = find_or_add(cast, instruction->pc, instruction->value);
    Actor *actor = cast_actor(cast, number);
    if (!actor->has_run)
        memcpy(actor->rest, instruction->rest, sizeof actor->rest);
    actor->has_run = true;
    actor->is_patched |= memcmp(actor->rest, instruction->rest, sizeof actor->rest) != 0;
    return number;
}

static bool is_memory(FbAddress address)
{
    return address.space == FB_SPACE_RAM || address.space == FB_SPACE_ROM;
}

uint32_t cast_number_at(Cast *cast, const Runner *runner, FbAddress address)
{
    return find_or_add(cast, address, is_memory(address) ? runner_peek(runner, address, 0) : 0);
}

void cast_describe(Cast *cast, const Runner *runner, const Symbols *symbols)
{
    for (; cast->described < cast->actors->len; cast->described++) {
        Actor *actor = cast_actor(cast, cast->described);
        Place *place = &actor->place;
        if (!is_memory(place->address) || runner_peek(runner, place->address, 0) != actor->opcode)
            continue;
        place->source = symbols_describe(symbols, runner, place->address, &place->symbol);
        runner->machine->disassemble(runner->state, &runner->medium, place->address, place->instruction,
                                     sizeof place->instruction);
    }
}

void cast_clear(Cast *cast)
{
    for (uint32_t number = 0; number < cast->actors->len; number++)
        g_free(cast_actor(cast, number)->place.symbol);
    g_array_unref(cast->actors);
    g_hash_table_unref(cast->numbers);
}
