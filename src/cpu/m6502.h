/* The NMOS 6502: all 256 opcodes, with every bus access on its cycle.
 *
 * The core runs an instruction at a time and reaches plain memory through page tables. All else goes
 * through the bus's two functions, as does every access from the cycle `deadline` on. That is how a
 * machine gets a word in: to hold RDY low, or stretch a cycle, its function adds to `clock`; to observe
 * the whole run, it leaves the deadline at 0.
 *
 * ANE and LXA vary from chip to chip; their constant is $EE unless the machine changes ANE's. The SO pin is
 * left out. */
#ifndef CPU_M6502_H
#define CPU_M6502_H

#include "base/machine.h"
#include "cpu/calls.h"

enum {
    M6502_CARRY = 0x01,
    M6502_ZERO = 0x02,
    M6502_IRQ_MASKED = 0x04,
    M6502_DECIMAL = 0x08,
    M6502_BREAK = 0x10,
    M6502_ALWAYS_SET = 0x20,
    M6502_OVERFLOW = 0x40,
    M6502_NEGATIVE = 0x80
};

enum {
    M6502_PAGE_BITS = 7,
    M6502_PAGE_SIZE = 1 << M6502_PAGE_BITS,
    M6502_PAGES = 0x10000 >> M6502_PAGE_BITS,
    M6502_REGION_BITS = 12,
    M6502_REGIONS = 0x10000 >> M6502_REGION_BITS
};

typedef struct {
    uint64_t clock; /* inside a bus function, the number of the cycle under way */
    uint16_t pc;
    uint8_t a, x, y, s, p;
    uint8_t data; /* the last byte on the data bus */
    bool jammed;
    bool branch_crossed; /* the last branch went to another page */
    uint8_t ane_bits;    /* the constant in ANE */
    bool interrupt_due;  /* the next step is an interrupt sequence */
    bool lines_active;   /* IRQ or NMI needs a look after each instruction */
    bool nmi_latched;
    uint64_t nmi_fell, irq_fell, irq_rose;
    uint64_t branch_decided;               /* the cycle after the last branch read its operand */
    uint64_t stretch_began, stretch_ended; /* of the last slow cycle: its first, and the one after its last */
} M6502;

typedef struct {
    const uint8_t *readable[M6502_PAGES]; /* NULL: call `read` */
    uint8_t *writable[M6502_PAGES];       /* NULL: call `write` */
    uint16_t address_mask;                /* the address lines that the package brings out */
    /* The bus functions may change these two, and the page tables. */
    uint64_t deadline;
    uint64_t until; /* no instruction starts on or after this cycle */
    /* A JMP or JSR into any 4K that has its bit here ends the run, and says so. */
    uint16_t watched_jumps;
    bool jumped;
    uint16_t jumped_from; /* the instruction's last byte */
    CallWatch *call;      /* usually NULL */
    void *machine;
    uint8_t (*read)(void *machine, uint16_t address, FbRole role);
    void (*write)(void *machine, uint16_t address, uint8_t value, FbRole role);
    /* For m6502_trace. Where each region's plain pages lie: the place of its start, with an offset of 0. */
    FbTrace *trace;
    const FbAddress *read_regions, *write_regions;
} M6502Bus;

/* The state after the reset sequence, which fetched `pc` from the vector. */
void m6502_power_on(M6502 *cpu, uint16_t pc);

/* Only `clock` and `data` are current inside a bus function; the registers are when this returns. */
void m6502_run(M6502 *cpu, M6502Bus *bus);

/* The same, with all 16 address lines, adding events for instructions and plain memory. The bus functions add
 * their own, and must set the time of the trace's `now`, and for an opcode its pc; the deadline must fall
 * within that line. It returns before an interrupt that is not its first step, so that the machine can tell
 * of it. */
void m6502_trace(M6502 *cpu, M6502Bus *bus);

/* Tells of the interrupt that is due, at the trace's `now` and by one of the two values, and takes it. */
void m6502_trace_interrupt(M6502 *cpu, M6502Bus *bus, uint8_t irq, uint8_t nmi);

static inline FbRegisters m6502_traced_registers(const M6502 *cpu)
{
    return (FbRegisters){.stack = cpu->s, .a = cpu->a, .flags = cpu->p, .x = cpu->x, .y = cpu->y};
}

/* Whether m6502_trace has the reads of RAM and ROM in that role. */
static inline bool m6502_tells_of(FbRole role)
{
    return role >= FB_ROLE_POINTER && role <= FB_ROLE_STACK;
}

/* For an FbMachine whose state begins with the processor. */
FbCpu m6502_get(const void *state);
void m6502_set(void *state, const FbCpu *registers);
uint64_t m6502_clock(const void *state);
/* FbMachine's `disassemble`, from its `peek`. */
void m6502_disassemble_at(uint8_t (*peek)(const void *, const FbMedium *, FbAddress), const void *state,
                          const FbMedium *medium, FbAddress address, char *text, size_t size);

#define M6502_JAM_REASON "the processor has come to a JAM instruction, and stopped"

/* `cycle` is the first that the line spends at its new level. It may lie in the past. */
void m6502_set_irq(M6502 *cpu, bool low, uint64_t cycle);
void m6502_pull_nmi(M6502 *cpu, uint64_t cycle);

/* In a bus function: the clock itself is held, so that this cycle lasts `extra` more. */
static inline void m6502_stretch(M6502 *cpu, uint64_t extra)
{
    cpu->stretch_began = cpu->clock;
    cpu->clock += extra;
    cpu->stretch_ended = cpu->clock + 1;
}

#endif
