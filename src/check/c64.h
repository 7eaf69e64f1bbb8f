/* The Commodore 64's part in `check`. */
#ifndef CHECK_C64_H
#define CHECK_C64_H

#include "check/detector.h"
#include "machines/c64.h"

/* The cells of registers. */
enum {
    C64_VIC_CONTROL = C64_VIC + 0x11,
    C64_VIC_RASTER = C64_VIC + 0x12,
    C64_VIC_REQUESTS = C64_VIC + 0x19,
    C64_VIC_ENABLES = C64_VIC + 0x1A,
    C64_CIA1_INTERRUPTS = C64_CIA1 + 0x0D,
    C64_CIA1_CONTROL_A = C64_CIA1 + 0x0E
};

extern const MachineChecks C64_CHECKS;
extern const struct CrashRules C64_CRASHES;
extern const struct EdgeRules C64_EDGES;
extern const struct RegisterRules C64_REGISTERS;

extern const Detector STORM_DETECTOR;
extern const Detector SPRITE_GATHERER, DROPPED_SPRITE_DETECTOR, OVERWRITTEN_SPRITE_DETECTOR,
    CUT_SPRITE_DETECTOR;
extern const Detector MISSED_INTERRUPT_DETECTOR;
extern const struct ToggleRules C64_TOGGLES;

/* What kept a handler from reaching `write` sooner: its longest call, or the SEI that made it start
 * `lines_late`. Nowhere if there is neither, or `irq` is NULL. */
FbAddress handler_delay(const Watch *watch, const FbEvent *irq, unsigned lines_late, const FbEvent *write);

/* Fills in VIC_REGISTERS of them, as they were written before this frame. */
void vic_registers_at_start(const Watch *watch, uint8_t *registers);

static inline bool is_cia(uint32_t cell)
{
    return cell >> 9 == C64_CIA1 >> 9;
}

#endif
