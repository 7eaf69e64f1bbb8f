/* interrupt-storm: an IRQ is taken again as soon as the processor allows it, for frames on end, and a chip
 * that may be asking for it is never answered. A handler that answers, but is too slow, is another fault. */
#include "check/c64.h"
#include "check/crash/bursts.h"

enum {
    LEAST_FRAMES = 2,
    VIC_SOURCES = 0x0F,
    VIC_RASTER_SOURCE = 0x01,
    CIA_SETS = 0x80,
    CIA_SOURCES = 0x1F,
    CIA_TIMER_A = 0x01
};

/* What a burst's handlers did. */
typedef struct {
    FbAddress vic_read_at;
    uint8_t vic;
    bool cia;
} Answers;

typedef struct {
    uint8_t vic_enables, cia_enables;
    bool timer_runs, cia_may_ask;
    FbAddress vic_enabled_at;
    Burst burst;
    Answers answers;
} Storm;

/* The firmware leaves timer A interrupting. */
static void start(void *state, G_GNUC_UNUSED Watch *watch)
{
    *(Storm *)state = (Storm){.cia_enables = CIA_TIMER_A, .timer_runs = true, .cia_may_ask = true};
}

static bool cia_is_armed(const Storm *storm)
{
    return (storm->cia_enables & ~(storm->timer_runs ? 0 : CIA_TIMER_A)) != 0;
}

static void take_access(void *state, G_GNUC_UNUSED const Watch *watch, const FbEvent *event)
{
    Storm *storm = state;
    const uint32_t cell = event->access.address.cell;
    if (event->kind == FB_EVENT_READ) {
        if (cell == C64_CIA1_INTERRUPTS) {
            storm->answers.cia = true;
            storm->cia_may_ask = cia_is_armed(storm);
        } else if (cell == C64_VIC_REQUESTS) {
            storm->answers.vic_read_at = event->pc;
        }
        return;
    }
    if (cell == C64_VIC_REQUESTS) {
        storm->answers.vic |= event->value;
    } else if (cell == C64_VIC_ENABLES) {
        storm->vic_enables = event->value & VIC_SOURCES;
        storm->vic_enabled_at = event->pc;
    } else if (cell == C64_CIA1_INTERRUPTS) {
        const uint8_t named = event->value & CIA_SOURCES;
        storm->cia_enables =
            (uint8_t)(event->value & CIA_SETS ? storm->cia_enables | named : storm->cia_enables & ~named);
    } else if (cell == C64_CIA1_CONTROL_A) {
        storm->timer_runs = event->value & 1;
    }
    storm->cia_may_ask |= cia_is_armed(storm);
}

static void raise_storm(const Storm *storm, Watch *watch, const FbEvent *irq, unsigned vic_sources)
{
    Finding *finding = burst_raise(&storm->burst, watch, irq,
                                   vic_sources & VIC_RASTER_SOURCE ? "the raster"
                                   : vic_sources != 0              ? "a collision or light pen"
                                                                   : "CIA 1's");
    if (finding == NULL)
        return;
    if (vic_sources == 0)
        finding->hint =
            "read $DC0D in the handler; or switch CIA 1 off at the start: write $7F to $DC0D, then read it";
    else if (storm->answers.vic == 0 && storm->answers.vic_read_at.space != FB_SPACE_NOTHING)
        finding->hint = "reading $D019 does not clear it; write the interrupt's bit back to it";
    else
        finding->hint = "write the interrupt's bit to $D019 before the handler returns";
    if (vic_sources != 0)
        finding_at(finding, storm->vic_enabled_at, "enables the interrupt");
    burst_add_last_place(&storm->burst, finding);
}

static void take_irq(void *state, Watch *watch, const FbEvent *irq)
{
    Storm *storm = state;
    if (burst_take_irq(&storm->burst, irq))
        storm->answers = (Answers){0};
    const unsigned vic_sources = storm->vic_enables & ~(unsigned)storm->answers.vic;
    if (burst_has_lasted(&storm->burst, watch, irq, LEAST_FRAMES) &&
        (vic_sources != 0 || (storm->cia_may_ask && !storm->answers.cia)))
        raise_storm(storm, watch, irq, vic_sources);
}

static void frame(void *state, Watch *watch)
{
    static const StormRules RULES = {C64_IRQ, take_irq, take_access};
    burst_follow(&((Storm *)state)->burst, watch, &RULES, state);
}

const Detector STORM_DETECTOR = {sizeof(Storm), start, frame, NULL, KIND(INTERRUPT_STORM)};
