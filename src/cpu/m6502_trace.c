/* The core once more, writing events as it goes. */
enum { TRACED = 1 };

#include "cpu/m6502_execute.h"

void m6502_trace(M6502 *cpu, M6502Bus *bus)
{
    run(cpu, bus);
}

/* Which it is shows only in the vector, since an NMI can take an IRQ over. */
void m6502_trace_interrupt(M6502 *cpu, M6502Bus *bus, uint8_t irq, uint8_t nmi)
{
    FbTrace *trace = bus->trace;
    FbEvent *interrupt = fb_trace_add(trace, FB_EVENT_INTERRUPT, irq);
    interrupt->registers = m6502_traced_registers(cpu);
    bus->until = cpu->clock + 1;
    m6502_trace(cpu, bus);
    if (trace->events[trace->count - 1].access.address.offset < IRQ_VECTOR)
        interrupt->value = nmi;
}
