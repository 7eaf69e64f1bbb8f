#include "check/crash/bursts.h"

#include "cpu/m6502.h"

enum {
    LEAST_ENTRIES = 3,
    LONGEST_WAIT = 8 /* instructions, in a loop that allows interrupts for a moment */
};

static bool is_over(const Burst *burst)
{
    return burst->free_instructions > 1 || burst->main_instructions > LONGEST_WAIT || burst->began == 0;
}

static void take_instruction(Burst *burst, const Watch *watch, const FbEvent *event)
{
    const bool is_own = !is_firmware(watch, event->pc);
    if (burst->free_instructions < 2)
        burst->free_instructions += !(event->registers.flags & M6502_IRQ_MASKED);
    const bool resumes =
        event->pc.offset == burst->irq.pc.offset && event->registers.stack == burst->irq.registers.stack;
    if (burst->main_instructions <= LONGEST_WAIT)
        burst->main_instructions += resumes || burst->main_instructions > 0;
    const bool is_handling = burst->main_instructions == 0;
    if (is_own &&
        (is_handling || burst->handler.space == FB_SPACE_NOTHING || burst->main_instructions > LONGEST_WAIT))
        burst->last_own = moment_of(watch, event);
    if (is_own && is_handling && burst->handler.space == FB_SPACE_NOTHING && burst->entries == 0)
        burst->handler = event->pc;
}

/* Once the burst is over, only the program's last instruction matters. */
static void advance(Burst *burst, const Watch *watch, const FbEvent *from, const FbEvent *to)
{
    const Events instructions = watch->index.instructions;
    size_t next = events_before(instructions, from);
    size_t end = events_before(instructions, to);
    for (; next < end && !is_over(burst); next++)
        take_instruction(burst, watch, instructions.at[next]);
    while (end > next && is_firmware(watch, instructions.at[end - 1]->pc))
        end--;
    if (end > next)
        burst->last_own = moment_of(watch, instructions.at[end - 1]);
}

void burst_follow(Burst *burst, Watch *watch, const StormRules *rules, void *storm)
{
    const FbTrace *trace = &watch->runner->trace;
    const FbEvent *taken = trace->events;
    FOR_EACH_EVENT (event, watch->index.signals) {
        if (event->kind == FB_EVENT_INTERRUPT && event->value == rules->irq) {
            advance(burst, watch, taken, event);
            rules->take_irq(storm, watch, event);
            taken = event;
        } else if (event->kind <= FB_EVENT_WRITE) {
            rules->take_access(storm, watch, event);
        }
    }
    advance(burst, watch, taken, trace->events + trace->count);
}

/* After CLI, one more instruction runs first. */
bool burst_take_irq(Burst *burst, const FbEvent *event)
{
    const bool begins = is_over(burst);
    if (begins)
        *burst = (Burst){.began = event->clock, .last_own = burst->last_own};
    else if (burst->entries++ == 0)
        burst->exit = burst->last_own;
    burst->free_instructions = burst->main_instructions = 0;
    burst->irq = *event;
    return begins;
}

bool burst_has_lasted(const Burst *burst, const Watch *watch, const FbEvent *irq, unsigned frames)
{
    const FbModel *model = watch->runner->model;
    return burst->entries >= LEAST_ENTRIES &&
           irq->clock - burst->began >= (uint64_t)frames * model->lines * model->line_cycles;
}

Finding *burst_raise(const Burst *burst, Watch *watch, const FbEvent *irq, const char *source)
{
    Finding *finding = log_raise(watch->log, FINDING_INTERRUPT_STORM, burst->exit);
    if (finding == NULL)
        return NULL;
    finding->message =
        g_strdup_printf("%s interrupt is never acknowledged, so it is taken again at once", source);
    finding->detail =
        g_strdup_printf("The handler runs every %" PRIu64 " cycles, and the main program not at all.",
                        (irq->clock - burst->began) / burst->entries);
    if (burst->handler.space != FB_SPACE_NOTHING) {
        finding_at(finding, burst->exit.pc, "leaves the handler");
        finding_at(finding, burst->handler, "the handler");
    }
    return finding;
}

void burst_add_last_place(const Burst *burst, Finding *finding)
{
    if (finding->places == 0)
        finding_at(finding, burst->exit.pc, "the program's last instruction");
}
