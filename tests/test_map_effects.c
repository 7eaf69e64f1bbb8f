/* What `map` believes of each instruction, against the processors themselves: it changes nothing but what it
 * is said to write, and its results depend on nothing but what it is said to read. */
#include "cpu/m6502.h"
#include "cpu/z80.h"
#include "map/effect.h"
#include "support/support.h"

enum { MEMORY = 0x4000 /* mirrored */, ORIGIN = 0x2000, RESOURCES = 16, FLAGS = 5, FIRST_STACK = 0xF0 };

/* A value for each resource, in the order of their bits. */
typedef struct {
    uint8_t values[RESOURCES];
    uint16_t pc, sp;
    uint8_t memory[MEMORY];
} State;

static uint8_t pack_flags(const State *state, const uint8_t masks[FLAGS])
{
    uint8_t flags = 0;
    for (unsigned i = 0; i < FLAGS; i++)
        flags |= state->values[i] & masks[i];
    return flags;
}

static void unpack_flags(State *state, const uint8_t masks[FLAGS], uint8_t flags)
{
    for (unsigned i = 0; i < FLAGS; i++)
        state->values[i] = flags & masks[i];
}

static const uint8_t M6502_FLAGS[FLAGS] = {0x01, 0x02, 0x80, 0x40, 0};
/* Bits 3 and 5 are left out: no program can branch on them. */
static const uint8_t Z80_FLAGS[FLAGS] = {Z80_CARRY, Z80_IS_ZERO, Z80_SIGN, Z80_PARITY,
                                         Z80_HALF_CARRY | Z80_SUBTRACTED};

static void step_6502(State *state)
{
    uint8_t *registers = state->values + FLAGS;
    M6502Bus bus = {.address_mask = 0xFFFF, .deadline = UINT64_MAX, .until = 1};
    M6502 cpu = {.pc = state->pc,
                 .s = FIRST_STACK,
                 .a = registers[0],
                 .x = registers[1],
                 .y = registers[2],
                 .p = pack_flags(state, M6502_FLAGS),
                 .ane_bits = 0xEE};
    for (size_t page = 0; page < M6502_PAGES; page++)
        bus.readable[page] = bus.writable[page] = state->memory + page * M6502_PAGE_SIZE % MEMORY;
    m6502_run(&cpu, &bus);
    memcpy(registers, (uint8_t[]){cpu.a, cpu.x, cpu.y}, 3);
    unpack_flags(state, M6502_FLAGS, cpu.p);
    state->pc = cpu.pc;
    state->sp = cpu.s;
}

static uint8_t read_port(G_GNUC_UNUSED void *state, uint16_t port, G_GNUC_UNUSED uint16_t next_pc,
                         uint32_t *clock)
{
    *clock += 4;
    return (uint8_t)(port ^ port >> 8);
}

static void write_port(void *state, uint16_t port, uint8_t value, uint32_t *clock)
{
    *clock += 4;
    memcpy(((State *)state)->memory, (uint8_t[]){(uint8_t)port, (uint8_t)(port >> 8), value}, 3);
}

static void step_z80(State *state)
{
    uint8_t *registers = state->values + FLAGS;
    Z80Bus bus = {.until = 1, .machine = state, .in = read_port, .out = write_port};
    Z80 cpu = {.pc = state->pc, .sp = FIRST_STACK, .a = registers[0], .f = pack_flags(state, Z80_FLAGS)};
    uint16_t *pairs[] = {&cpu.bc, &cpu.de, &cpu.hl, &cpu.ix, &cpu.iy};
    for (unsigned i = 0; i < G_N_ELEMENTS(pairs); i++)
        *pairs[i] = (uint16_t)(registers[1 + 2 * i] << 8 | registers[2 + 2 * i]);
    for (size_t page = 0; page < Z80_PAGES; page++)
        bus.readable[page] = bus.writable[page] = state->memory;
    z80_step(&cpu, &bus);
    registers[0] = cpu.a;
    for (unsigned i = 0; i < G_N_ELEMENTS(pairs); i++)
        memcpy(registers + 1 + 2 * i, (uint8_t[]){(uint8_t)(*pairs[i] >> 8), (uint8_t)*pairs[i]}, 2);
    unpack_flags(state, Z80_FLAGS, cpu.f);
    state->pc = cpu.pc;
    state->sp = cpu.sp;
}

/* The first thing that is not as the effect says; or NULL. */
static const char *fault_in(const Effect *effect, const State *before, const State *after,
                            const State *other_after)
{
    for (unsigned i = 0; i < RESOURCES; i++) {
        if (after->values[i] != (effect->writes >> i & 1 ? other_after : before)->values[i])
            return format(
                effect->writes >> i & 1 ? "its resource %u depends on more" : "it changes resource %u", i);
        if ((effect->sets >> i & 1 && after->values[i] == 0) ||
            (effect->clears >> i & 1 && after->values[i] != 0))
            return format("it leaves flag %u otherwise", i);
    }
    const uint8_t result = after->values[FLAGS + effect->changed];
    if (effect->tests_result &&
        ((after->values[1] != 0) != (result == 0) || (after->values[2] != 0) != (result >= 0x80)))
        return "its flags do not follow its result";
    if (after->pc != other_after->pc || memcmp(after->memory, other_after->memory, MEMORY) != 0)
        return "its jump or its store depends on more";
    if (effect->flow == FLOW_ON && !effect->stores && !effect->writes_port && effect->pushes <= 0 &&
        !effect->uses_stack_pointer && memcmp(after->memory, before->memory, MEMORY) != 0)
        return "it stores";
    return effect->flow == FLOW_ON && !effect->sets_stack_pointer && !effect->uses_stack_pointer &&
                   after->sp != FIRST_STACK - effect->pushes
               ? "it moves the stack otherwise"
               : NULL;
}

static void try_instruction(FbProcessor processor, uint8_t bytes[EFFECT_BYTES], unsigned fixed, GRand *dice,
                            State states[3])
{
    static const uint8_t EDGES[] = {0, 1, 0x7F, 0x80, 0xFF};
    const uint8_t *masks = processor == FB_Z80 ? Z80_FLAGS : M6502_FLAGS;
    for (unsigned i = 0; i < EFFECT_BYTES; i++)
        bytes[i] = fixed >> i & 1 ? bytes[i] : (uint8_t)g_rand_int(dice);
    const Effect effect = effect_of(processor, ORIGIN, bytes);
    memcpy(states[0].memory + ORIGIN, bytes, EFFECT_BYTES);
    states[0].pc = ORIGIN;
    for (unsigned i = 0; i < RESOURCES; i++)
        states[0].values[i] =
            (uint8_t)(i < FLAGS              ? g_rand_int(dice) & masks[i]
                      : g_rand_boolean(dice) ? g_rand_int(dice)
                                             : EDGES[g_rand_int(dice) % G_N_ELEMENTS(EDGES)]);
    states[1] = states[2] = states[0];
    for (unsigned i = 0; i < RESOURCES; i++)
        states[2].values[i] ^= (uint8_t)(effect.reads >> i & 1 ? 0
                                         : i < FLAGS           ? masks[i]
                                                               : g_rand_int(dice) | 1);
    for (unsigned i = 1; i < 3; i++)
        (processor == FB_Z80 ? step_z80 : step_6502)(&states[i]);
    const char *fault = effect.flow != FLOW_TRAP && effect.flow != FLOW_STOP
                            ? fault_in(&effect, &states[0], &states[1], &states[2])
                            : NULL;
    if (fault != NULL)
        FAIL_TEST("%02X %02X %02X %02X: %s", bytes[0], bytes[1], bytes[2], bytes[3], fault);
}

/* `fixed` has a bit for each byte of the opcode, whose last is tried with every value. */
static void try_opcodes(FbProcessor processor, uint8_t first, uint8_t second, unsigned fixed)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(first);
    State *states = keep(g_new(State, 3), g_free);
    for (unsigned at = 0; at < MEMORY; at++)
        states[0].memory[at] = (uint8_t)g_rand_int(dice);
    for (unsigned code = 0; code < 256 * test_seeds(24); code++) {
        uint8_t bytes[EFFECT_BYTES] = {first, second};
        bytes[g_bit_nth_msf(fixed, -1)] = (uint8_t)code;
        try_instruction(processor, bytes, fixed, dice, states);
    }
}

TEST(every_6502_opcode)
{
    try_opcodes(FB_6502, 0, 0, 1);
}

TEST(every_z80_opcode)
{
    static const uint8_t PREFIXES[] = {0xCB, 0xDD, 0xED, 0xFD};
    try_opcodes(FB_Z80, 0, 0, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(PREFIXES); i++)
        try_opcodes(FB_Z80, PREFIXES[i], 0, 3);
    try_opcodes(FB_Z80, 0xDD, 0xCB, 11);
    try_opcodes(FB_Z80, 0xFD, 0xCB, 11);
}

int test_map_effects(void)
{
    const struct CMUnitTest tests[] = {CASE(every_6502_opcode), CASE(every_z80_opcode)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
