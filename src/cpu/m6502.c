/* The core at full speed. */
enum { TRACED = 0 };

#include "cpu/m6502_execute.h"

void m6502_power_on(M6502 *cpu, uint16_t pc)
{
    *cpu = (M6502){.pc = pc, .s = 0xFD, .p = M6502_ALWAYS_SET | M6502_IRQ_MASKED, .ane_bits = UNSTABLE_BITS};
}

FbCpu m6502_get(const void *state)
{
    const M6502 *cpu = state;
    return (FbCpu){cpu->pc,
                   cpu->s,
                   cpu->a,
                   cpu->p,
                   cpu->x,
                   cpu->y,
                   .interrupts_enabled = !(cpu->p & M6502_IRQ_MASKED),
                   .halted = cpu->jammed};
}

/* An IRQ that was about to be taken waits for the next instruction's poll. */
void m6502_set(void *state, const FbCpu *registers)
{
    M6502 *cpu = state;
    cpu->pc = registers->pc;
    cpu->s = (uint8_t)registers->sp;
    cpu->a = registers->a;
    cpu->x = registers->x;
    cpu->y = registers->y;
    cpu->p = (registers->flags & (uint8_t)~M6502_BREAK) | M6502_ALWAYS_SET;
    cpu->jammed = registers->halted;
    cpu->interrupt_due &= cpu->nmi_latched || !(cpu->p & M6502_IRQ_MASKED);
}

uint64_t m6502_clock(const void *state)
{
    return ((const M6502 *)state)->clock;
}

void m6502_disassemble_at(uint8_t (*peek)(const void *, const FbMedium *, FbAddress), const void *state,
                          const FbMedium *medium, FbAddress address, char *text, size_t size)
{
    uint8_t bytes[3];
    for (size_t i = 0; i < sizeof bytes; i++, address.cell++)
        bytes[i] = peek(state, medium, address);
    m6502_disassemble(address.offset, bytes, text, size);
}

void m6502_set_irq(M6502 *cpu, bool low, uint64_t cycle)
{
    if (low == (cpu->irq_rose == UINT64_MAX))
        return;
    if (low)
        cpu->irq_fell = cycle;
    cpu->irq_rose = low ? UINT64_MAX : cycle;
    cpu->lines_active = true;
}

void m6502_pull_nmi(M6502 *cpu, uint64_t cycle)
{
    if (!cpu->nmi_latched)
        cpu->nmi_fell = cycle;
    cpu->nmi_latched = cpu->lines_active = true;
}

void m6502_run(M6502 *cpu, M6502Bus *bus)
{
    run(cpu, bus);
}
