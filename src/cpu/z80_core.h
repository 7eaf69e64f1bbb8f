/* The core's machine cycles and operands. Private to z80.c, z80_trace.c and z80_step.c, which set TRACED,
 * OBSERVED and INLINE, and so each compile the core their own way. */
#ifndef CPU_Z80_CORE_H
#define CPU_Z80_CORE_H

#include "cpu/pen.h"
#include "cpu/z80.h"
#include "cpu/z80_opcodes.h"

typedef struct {
    Z80 *z;
    Z80Bus *bus;
    uint16_t pointer; /* what (HL) means in this instruction */
    uint8_t before;   /* the Z80After of the one before */
    Pen pen;
} Core;

INLINE void take_pen(Core *c)
{
    if (TRACED)
        pen_take(&c->pen, c->bus->trace);
}

INLINE void hand_back_pen(const Core *c)
{
    if (TRACED)
        pen_hand_back(&c->pen, c->bus->trace);
}

/* Moves the pen on to the line of a T-state, and returns the events' clock for it. */
INLINE uint64_t reach(Core *c, uint32_t clock)
{
    if (__builtin_expect(clock >= c->bus->line_end, 0)) {
        hand_back_pen(c);
        c->bus->begin_line(c->bus->machine, clock);
        take_pen(c);
    }
    return c->bus->origin + clock;
}

INLINE void tell_of_stolen(Core *c, uint32_t clock)
{
    if (c->bus->stolen == 0)
        return;
    const uint64_t now = reach(c, clock);
    pen_add(&c->pen, now, FB_EVENT_STALL, FB_STALL_STOLEN)->stolen = c->bus->stolen;
    c->bus->stolen = 0;
}

INLINE uint16_t word(unsigned low, unsigned high)
{
    return (uint16_t)((low & 0xFF) | high << 8);
}

/* Waits, if the page is slow, and returns for how long. */
INLINE uint8_t contend(Core *c, bool slow, uint8_t value)
{
    if (__builtin_expect(!slow, 1))
        return 0;
    const uint8_t delay = c->bus->delays[c->z->clock];
    c->z->clock += delay;
    if (TRACED)
        c->bus->stolen += delay;
    c->bus->slow_clock = c->z->clock;
    c->bus->slow_value = value;
    return delay;
}

INLINE void show(Core *c, Z80CycleKind kind, FbRole role, uint16_t address, uint8_t value, uint8_t waited,
                 uint8_t previous)
{
    if (TRACED && role <= FB_ROLE_OPERAND) {
        *c->pen.byte++ = value;
    } else if (TRACED && kind != Z80_IDLE) {
        const uint64_t now = reach(c, c->z->clock);
        pen_add_access(&c->pen, now, kind == Z80_WRITE ? FB_EVENT_WRITE : FB_EVENT_READ, value,
                       pen_locate(c->bus->pages, Z80_PAGE_BITS, address), role, previous);
    } else if (OBSERVED && c->bus->observe != NULL) {
        const uint8_t length = kind == Z80_FETCH ? 4 : kind == Z80_IDLE ? 1 : 3;
        c->bus->observe(c->bus->machine, &(Z80Cycle){c->z->clock, address, value, waited, length,
                                                     (uint8_t)kind, (uint8_t)role, previous});
    }
}

INLINE uint8_t peek(const Core *c, uint16_t address)
{
    return c->bus->readable[address >> Z80_PAGE_BITS][address % Z80_PAGE_SIZE];
}

INLINE uint8_t read_cycle(Core *c, Z80CycleKind kind, uint16_t address, FbRole role)
{
    const uint8_t value = peek(c, address);
    const uint8_t waited = contend(c, c->bus->slow[address >> Z80_PAGE_BITS], value);
    c->z->clock += kind == Z80_FETCH ? 4 : 3;
    show(c, kind, role, address, value, waited, 0);
    return value;
}

INLINE uint8_t fetch(Core *c)
{
    c->z->r++;
    return read_cycle(c, Z80_FETCH, c->z->pc++, FB_ROLE_OPCODE);
}

INLINE uint8_t fetch_first(Core *c)
{
    if (!TRACED)
        return fetch(c);
    Z80 *z = c->z;
    const uint8_t code = peek(c, z->pc);
    contend(c, c->bus->slow[z->pc >> Z80_PAGE_BITS], code);
    tell_of_stolen(c, z->clock);
    const uint64_t now = reach(c, z->clock += 4);
    c->pen.pc = pen_locate(c->bus->pages, Z80_PAGE_BITS, z->pc++);
    *pen_add_instruction(&c->pen, now, code) = z80_traced_registers(z);
    z->r++;
    return code;
}

INLINE uint8_t bus_read(Core *c, uint16_t address, FbRole role)
{
    return read_cycle(c, Z80_READ, address, role);
}

INLINE void bus_write(Core *c, uint16_t address, uint8_t value, FbRole role)
{
    const unsigned page = address >> Z80_PAGE_BITS;
    const uint8_t waited = contend(c, c->bus->slow[page], value);
    c->z->clock += 3;
    if (address % Z80_PAGE_SIZE < c->bus->watched[page]) {
        hand_back_pen(c);
        c->bus->before_write(c->bus->machine, address, c->z->clock);
        take_pen(c);
    }
    const uint8_t previous = peek(c, address);
    c->bus->writable[page][address % Z80_PAGE_SIZE] = value;
    show(c, Z80_WRITE, role, address, value, waited, previous);
}

/* While the processor thinks, an address stays on the bus. */
INLINE void idle(Core *c, uint16_t address, unsigned count)
{
    const bool slow = c->bus->slow_when_idle[address >> Z80_PAGE_BITS];
    if (!OBSERVED && __builtin_expect(!slow, 1)) {
        c->z->clock += count;
        return;
    }
    for (; count > 0; count--) {
        const uint8_t waited = slow ? c->bus->delays[c->z->clock] : 0;
        c->z->clock += waited + 1U;
        if (TRACED)
            c->bus->stolen += waited;
        show(c, Z80_IDLE, FB_ROLE_DUMMY, address, 0, waited, 0);
    }
}

INLINE uint8_t get_R(Core *c)
{
    return z80_r(c->z);
}

/* Straight after a fetch, that is the refresh address. */
INLINE void idle_refreshing(Core *c, unsigned count)
{
    idle(c, word(get_R(c), c->z->i), count);
}

INLINE uint8_t port_in(Core *c, uint16_t port)
{
    uint32_t clock = c->z->clock;
    hand_back_pen(c);
    const uint8_t value = c->bus->in(c->bus->machine, port, c->z->pc, &clock);
    take_pen(c);
    c->z->clock = clock;
    return value;
}

INLINE void port_out(Core *c, uint16_t port, uint8_t value)
{
    uint32_t clock = c->z->clock;
    hand_back_pen(c);
    c->bus->out(c->bus->machine, port, value, &clock);
    take_pen(c);
    c->z->clock = clock;
}

INLINE uint16_t read_word(Core *c, uint16_t address, FbRole role)
{
    const uint8_t low = bus_read(c, address, role);
    return word(low, bus_read(c, (uint16_t)(address + 1), role));
}

INLINE void push(Core *c, uint16_t value)
{
    bus_write(c, --c->z->sp, (uint8_t)(value >> 8), FB_ROLE_STACK);
    bus_write(c, --c->z->sp, (uint8_t)value, FB_ROLE_STACK);
}

INLINE uint16_t pop(Core *c)
{
    c->z->sp += 2;
    return read_word(c, (uint16_t)(c->z->sp - 2), FB_ROLE_STACK);
}

/* Each operand of the opcode table has a get_, a put_, or both. */
#define OPERAND(name, Type, value, store)     \
    INLINE Type get_##name(Core *c)           \
    {                                         \
        return (Type)(value);                 \
    }                                         \
    INLINE void put_##name(Core *c, Type new) \
    {                                         \
        store;                                \
    }
#define PAIR(name, high, low, field)                                               \
    OPERAND(name, uint16_t, c->z->field, c->z->field = new)                        \
    OPERAND(high, uint8_t, c->z->field >> 8, c->z->field = word(c->z->field, new)) \
    OPERAND(low, uint8_t, c->z->field, c->z->field = word(new, c->z->field >> 8))

PAIR(BC, B, C, bc)
PAIR(DE, D, E, de)
PAIR(HL, H, L, hl)
OPERAND(A, uint8_t, c->z->a, c->z->a = new)
OPERAND(I, uint8_t, c->z->i, c->z->i = new)
OPERAND(SP, uint16_t, c->z->sp, c->z->sp = new)
OPERAND(AF, uint16_t, word(c->z->f, c->z->a), (c->z->f = (uint8_t) new, c->z->a = (uint8_t)(new >> 8)))
OPERAND(OTHER_AF, uint16_t, c->z->other_af, c->z->other_af = new)
OPERAND(AT_HL, uint8_t, bus_read(c, c->pointer, FB_ROLE_DATA), bus_write(c, c->pointer, new, FB_ROLE_DATA))

INLINE void put_R(Core *c, uint8_t value)
{
    c->z->r = c->z->r_top = value;
}

INLINE uint8_t get_ZERO(Core *c)
{
    (void)c;
    return 0;
}

INLINE uint8_t get_BYTE(Core *c)
{
    return bus_read(c, c->z->pc++, FB_ROLE_OPERAND);
}

INLINE uint16_t get_WORD(Core *c)
{
    const uint8_t low = get_BYTE(c);
    return word(low, get_BYTE(c));
}

/* These leave the next address in MEMPTR. A store of A puts A in its high byte. */
INLINE uint16_t loading(Core *c, uint16_t address)
{
    c->z->memptr = (uint16_t)(address + 1);
    return address;
}

INLINE uint16_t storing(Core *c, uint16_t address)
{
    c->z->memptr = word(address + 1U, c->z->a);
    return address;
}

INLINE void store_word(Core *c, uint16_t address, uint16_t value)
{
    bus_write(c, address, (uint8_t)value, FB_ROLE_DATA);
    bus_write(c, (uint16_t)(address + 1), (uint8_t)(value >> 8), FB_ROLE_DATA);
}

#define MEMORY(name, address)                                              \
    OPERAND(name, uint8_t, bus_read(c, loading(c, address), FB_ROLE_DATA), \
            bus_write(c, storing(c, address), new, FB_ROLE_DATA))

MEMORY(AT_BC, c->z->bc)
MEMORY(AT_DE, c->z->de)
MEMORY(BYTE_AT, get_WORD(c))
OPERAND(WORD_AT, uint16_t, read_word(c, loading(c, get_WORD(c)), FB_ROLE_DATA),
        store_word(c, loading(c, get_WORD(c)), new))
OPERAND(PORT, uint8_t, port_in(c, loading(c, word(get_BYTE(c), c->z->a))),
        port_out(c, storing(c, word(get_BYTE(c), c->z->a)), new))
OPERAND(PORT_C, uint8_t, port_in(c, loading(c, c->z->bc)), port_out(c, loading(c, c->z->bc), new))

#endif
