#include "check/atari2600.h"

static uint8_t register_bits(uint32_t cell)
{
    return cell < ATARI2600_RIOT ? tia_register_bits(cell) : 0xFF;
}

/* A wild jump cuts the frame short for the rest, and the timer's detector marks the waits for them. */
static const Detector *const DETECTORS[] = {
    &WILD_JUMP_DETECTOR,    &TIMER_DETECTOR,      &STACK_DETECTOR,  &OPEN_BUS_DETECTOR, &HANG_DETECTOR,
    &LINE_OVERRUN_DETECTOR, &LATE_WRITE_DETECTOR, &MOTION_DETECTOR, &TIMELINE_DETECTOR, NULL};

const MachineChecks ATARI2600_CHECKS = {
    .machine = &ATARI2600,
    .detectors = DETECTORS,
    .sync_register = TIA_VSYNC,
    .register_bits = register_bits,
    .blame = &TIMELINE_DETECTOR,
    .keep_as_good = timeline_keep_as_good,
    .explain_length = timeline_explain_length,
};
