/* interrupt-storm: an IRQ is taken again as soon as the processor allows it, for frames on end, and a VIA's
 * flag that is enabled and surely set is never cleared. */
#include "check/bbc.h"
#include "check/crash/bursts.h"
#include "check/crash/crash.h"
#include "chips/via.h"

enum {
    LEAST_FRAMES = 4, /* in which any timer runs out */
    SYSTEM = 0,
    VIAS = 2,
    SOURCES = 7,
    SETS = 0x80,
    RUNS_FREELY = 0x40,
    COUNTS_PULSES = 0x20
};

/* A store, with enough of it to tell whether it is still there. */
typedef struct {
    FbAddress pc;
    uint8_t opcode;
} Store;

typedef struct {
    uint8_t enables, auxiliary;
    uint8_t pending; /* seen to be set, or a timer that was started; and not cleared since */
    uint8_t cleared; /* in this burst */
    Store enabled_at[SOURCES];
} Flags;

typedef struct {
    Flags vias[VIAS];
    Burst burst;
} Storm;

/* The operating system leaves vsync, the ADC and both timers enabled, and timer 1 running. */
static void start(void *state, G_GNUC_UNUSED Watch *watch)
{
    ((Storm *)state)->vias[SYSTEM] =
        (Flags){.enables = VIA_CA1 | VIA_CB1 | VIA_T1 | VIA_T2, .auxiliary = RUNS_FREELY | COUNTS_PULSES};
}

static uint8_t flags_cleared(unsigned number, const FbEvent *access)
{
    static const uint8_t BY_READ[VIA_REGISTERS] = {[VIA_PORT_B] = VIA_CB1 | VIA_CB2,
                                                   [VIA_PORT_A] = VIA_CA1 | VIA_CA2,
                                                   [VIA_T1_LOW] = VIA_T1,
                                                   [VIA_T2_LOW] = VIA_T2,
                                                   [VIA_SHIFT] = VIA_SHIFTED};
    static const uint8_t BY_WRITE[VIA_REGISTERS] = {
        [VIA_PORT_B] = VIA_CB1 | VIA_CB2, [VIA_PORT_A] = VIA_CA1 | VIA_CA2, [VIA_T1_HIGH] = VIA_T1,
        [VIA_T1_LATCH_HIGH] = VIA_T1,     [VIA_T2_HIGH] = VIA_T2,           [VIA_SHIFT] = VIA_SHIFTED};
    if (access->kind == FB_EVENT_READ)
        return BY_READ[number];
    return number == VIA_FLAGS ? access->value : BY_WRITE[number];
}

static void take_access(void *state, const Watch *watch, const FbEvent *event)
{
    Storm *storm = state;
    const uint32_t cell = event->access.address.cell;
    if (!is_via(cell))
        return;
    Flags *via = &storm->vias[cell >= BBC_USER_VIA];
    const unsigned number = cell % VIA_REGISTERS;
    via->cleared |= flags_cleared(number, event);
    via->pending &= (uint8_t)~flags_cleared(number, event);
    if (event->kind == FB_EVENT_READ) {
        via->pending |= number == VIA_FLAGS ? event->value : 0;
    } else if (number == VIA_T1_HIGH || (number == VIA_T2_HIGH && !(via->auxiliary & COUNTS_PULSES))) {
        via->pending |= flags_cleared(number, event);
    } else if (number == VIA_AUXILIARY) {
        via->auxiliary = event->value;
    } else if (number == VIA_ENABLES) {
        via->enables =
            (uint8_t)(event->value & SETS ? via->enables | event->value : via->enables & ~event->value);
        for (unsigned source = 0; source < SOURCES; source++)
            if (event->value >> source & 1)
                via->enabled_at[source] = (Store){event->pc, cause_of(watch, event)->value};
    }
}

static unsigned unanswered(const Storm *storm, unsigned index)
{
    const Flags *via = &storm->vias[index];
    const unsigned recurring = index == SYSTEM ? VIA_CA1 | (via->auxiliary & RUNS_FREELY ? VIA_T1 : 0U) : 0;
    return (via->pending | recurring) & via->enables & ~(unsigned)(via->cleared | SETS);
}

static void raise_storm(const Storm *storm, Watch *watch, const FbEvent *irq, unsigned index, unsigned source)
{
    static const char *const NAMES[SOURCES] = {"CA2", "CA1", "shift", "CB2", "CB1", "timer 2", "timer 1"};
    static const char *const SYSTEM_NAMES[SOURCES] = {"the keyboard's", "the vsync", NULL, "the light pen's",
                                                      "the ADC's"};
    g_autofree char *name =
        index == SYSTEM && SYSTEM_NAMES[source] != NULL
            ? g_strdup(SYSTEM_NAMES[source])
            : g_strdup_printf("the %s VIA's %s", index == SYSTEM ? "system" : "user", NAMES[source]);
    Finding *finding = burst_raise(&storm->burst, watch, irq, name);
    if (finding == NULL)
        return;
    const Store *store = &storm->vias[index].enabled_at[source];
    if (storm->burst.handler.space == FB_SPACE_NOTHING)
        finding->hint = "no handler of the program's runs; set IRQ1V at &0204 before enabling the interrupt";
    else if (index != SYSTEM)
        finding->hint = "write the interrupt's bit to &FE6D before the handler returns";
    else if (store->pc.space == FB_SPACE_NOTHING)
        finding->hint =
            "the operating system left it enabled; write its bit to &FE4D in the handler, pass it on "
            "to the old IRQ1V, or write &7F to &FE4E at the start";
    else
        finding->hint = "write the interrupt's bit to &FE4D before the handler returns";
    /* A loader's code may have been replaced since. */
    if (runner_peek(watch->runner, store->pc, 0) == store->opcode &&
        runner_peek(watch->runner, store->pc, 2) == BBC_SYSTEM_VIA >> 8)
        finding_at(finding, store->pc, "enables the interrupt");
    burst_add_last_place(&storm->burst, finding);
}

static void take_irq(void *state, Watch *watch, const FbEvent *irq)
{
    Storm *storm = state;
    if (burst_take_irq(&storm->burst, irq))
        storm->vias[0].cleared = storm->vias[1].cleared = 0;
    for (unsigned index = VIAS; index-- > 0 && burst_has_lasted(&storm->burst, watch, irq, LEAST_FRAMES);) {
        if (unanswered(storm, index) != 0) {
            raise_storm(storm, watch, irq, index, (unsigned)g_bit_nth_lsf(unanswered(storm, index), -1));
            return;
        }
    }
}

static void frame(void *state, Watch *watch)
{
    static const StormRules RULES = {BBC_IRQ, take_irq, take_access};
    burst_follow(&((Storm *)state)->burst, watch, &RULES, state);
}

const Detector VIA_STORM_DETECTOR = {sizeof(Storm), start, frame, NULL, KIND(INTERRUPT_STORM)};
