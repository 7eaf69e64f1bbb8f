#include "film/cast.h"

#include "check/index.h"
#include "cpu/m6502_opcodes.h"
#include "cpu/z80_opcodes.h"

/* Code that is made as the program runs has no end of operands. */
enum { MOST_ACTORS = 40000, MOST_OPERANDS = 8 };

Cast cast_new(const Symbols *symbols)
{
    const Cast cast = {symbols, g_array_new(FALSE, TRUE, sizeof(Actor)), g_hash_table_new(NULL, NULL),
                       g_hash_table_new(NULL, NULL)};
    g_array_set_size(cast.actors, UNTOLD + 1);
    return cast;
}

static uint32_t number_in(GHashTable *table, FbAddress address)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(table, GUINT_TO_POINTER(place_key(address))));
}

static void put_in(GHashTable *table, FbAddress address, uint32_t number)
{
    g_hash_table_insert(table, GUINT_TO_POINTER(place_key(address)), GUINT_TO_POINTER(number));
}

static void peek_bytes(const Runner *runner, FbAddress address, uint8_t bytes[LONGEST_INSTRUCTION])
{
    const bool is_memory = address.space == FB_SPACE_RAM || address.space == FB_SPACE_ROM;
    for (int i = 0; i < LONGEST_INSTRUCTION; i++)
        bytes[i] = is_memory ? runner_peek(runner, address, i) : 0;
}

static void disassemble(const Runner *runner, Actor *actor)
{
    Place *place = &actor->place;
    (runner->machine->processor == FB_Z80 ? z80_disassemble : m6502_disassemble)(
        place->address.offset, actor->bytes, place->instruction, sizeof place->instruction);
}

/* Takes over its symbol. One with a source line is known by that, and any other by its text. */
static uint32_t find_or_add(Cast *cast, Actor *like)
{
    g_autofree char *symbol = g_steal_pointer(&like->place.symbol);
    unsigned operands = 0;
    like->earlier = number_in(cast->latest, like->place.address);
    for (uint32_t number = like->earlier; number != NOBODY; number = cast_actor(cast, number)->earlier) {
        Actor *actor = cast_actor(cast, number);
        if (actor->is_interrupt != like->is_interrupt || actor->place.source != like->place.source ||
            (like->place.source == NULL && actor->bytes[0] != like->bytes[0]))
            continue;
        const bool is_alike = strcmp(actor->place.instruction, like->place.instruction) == 0;
        if (is_alike || like->place.source != NULL || ++operands == MOST_OPERANDS) {
            actor->is_patched |= !is_alike;
            return number;
        }
    }
    if (cast->actors->len == MOST_ACTORS)
        return UNTOLD;
    like->place.symbol = g_steal_pointer(&symbol);
    put_in(cast->latest, like->place.address, cast->actors->len);
    return g_array_append_vals(cast->actors, like, 1)->len - 1;
}

/* Later in the frame, so that RAM no longer says what it was. A patch of one byte replaces nothing. */
static bool is_replaced(const Runner *runner, const FbEvent *instruction)
{
    unsigned written = 0; /* a bit for its first byte, and one for the next */
    for (const FbEvent *event = instruction; event < runner->trace.events + runner->trace.count; event++)
        if (event->kind == FB_EVENT_WRITE && event->access.address.space == FB_SPACE_RAM &&
            event->access.address.cell - instruction->pc.cell < 2)
            written |= 1U << (event->access.address.cell - instruction->pc.cell);
    return written == 3;
}

static uint32_t number_of_standing(Cast *cast, const Runner *runner, FbAddress address, bool is_interrupt)
{
    Actor actor = {.place.address = address, .is_interrupt = is_interrupt};
    peek_bytes(runner, address, actor.bytes);
    disassemble(runner, &actor);
    actor.place.source = symbols_describe(cast->symbols, runner, address, &actor.place.symbol);
    return find_or_add(cast, &actor);
}

uint32_t cast_number_at(Cast *cast, const Runner *runner, FbAddress address)
{
    const uint32_t known = number_in(cast->standing, address);
    return known != NOBODY ? known : number_of_standing(cast, runner, address, false);
}

uint32_t cast_number(Cast *cast, const Runner *runner, const FbEvent *event)
{
    if (event->kind == FB_EVENT_INTERRUPT)
        return number_of_standing(cast, runner, event->pc, true);
    Actor actor = {.place.address = event->pc};
    instruction_bytes(event, actor.bytes);
    uint32_t number = number_in(cast->standing, event->pc);
    Actor *known = cast_actor(cast, number);
    if (number != NOBODY && (number == UNTOLD || known->bytes[0] == event->value)) {
        known->is_patched |= memcmp(known->bytes, actor.bytes, sizeof actor.bytes) != 0;
        return number;
    }
    disassemble(runner, &actor);
    Actor now = actor;
    peek_bytes(runner, event->pc, now.bytes);
    disassemble(runner, &now);
    if (event->pc.space != FB_SPACE_RAM || strcmp(now.place.instruction, actor.place.instruction) == 0 ||
        !is_replaced(runner, event))
        actor.place.source = symbols_describe(cast->symbols, runner, event->pc, &actor.place.symbol);
    number = find_or_add(cast, &actor);
    if (!cast_actor(cast, number)->is_patched)
        memcpy(cast_actor(cast, number)->bytes, actor.bytes, sizeof actor.bytes);
    put_in(cast->standing, event->pc, number);
    return number;
}

void cast_note_write(Cast *cast, uint32_t cell)
{
    g_hash_table_remove(cast->standing,
                        GUINT_TO_POINTER(place_key((FbAddress){.space = FB_SPACE_RAM, .cell = cell})));
}

void cast_clear(Cast *cast)
{
    for (uint32_t number = 0; number < cast->actors->len; number++)
        g_free(cast_actor(cast, number)->place.symbol);
    g_array_unref(cast->actors);
    g_hash_table_unref(cast->latest);
    g_hash_table_unref(cast->standing);
}
