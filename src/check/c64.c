#include "check/c64.h"

#include "check/crash/crash.h"
#include "check/crash/m6502_steps.h"
#include "check/pace/overrun.h"
#include "check/pace/pace.h"
#include "check/pace/profile.h"
#include "check/pace/scenery.h"
#include "check/pace/waits.h"
#include "check/splits/edges.h"
#include "check/toggle/toggle.h"
#include "check/video/video.h"
#include "cpu/m6502.h"

/* clang-format off */
static const Detector *const DETECTORS[] = {
    &STRAY_WRITE_DETECTOR,
    &CRASH_DETECTOR,
    &STUCK_DETECTOR,
    &UNDRIVEN_READ_DETECTOR,
    &WAIT_DETECTOR,
    &PROFILER,
    &SKETCHER,
    &OVERRUN_DETECTOR,
    &VIDEO_DETECTOR,
    &STORM_DETECTOR,
    &MISSED_INTERRUPT_DETECTOR,
    &SPRITE_GATHERER,
    &DROPPED_SPRITE_DETECTOR,
    &OVERWRITTEN_SPRITE_DETECTOR,
    &CUT_SPRITE_DETECTOR,
    &SPRITE_TOGGLE_DETECTOR,
    &PICTURE_TOGGLE_DETECTOR,
    &EDGE_GATHERER,
    &SPLIT_DETECTOR,
    &STAIR_DETECTOR,
    &FLIP_DETECTOR,
    &RECOLOUR_DETECTOR,
    &SPILL_DETECTOR,
    &PACE_JUDGE,
    NULL,
};
/* clang-format on */

static bool is_polled(uint32_t cell)
{
    return cell == C64_VIC_CONTROL || cell == C64_VIC_RASTER || cell == C64_VIC_REQUESTS || is_cia(cell);
}

static const WaitRules WAITS = {
    .processor = &M6502_FLOWS,
    .is_polled = is_polled,
    .longest_turn = 300,
    .may_rewrite = true,
    .interrupt_mask = M6502_IRQ_MASKED,
};

static bool is_in_firmware(FbAddress pc)
{
    return pc.space == FB_SPACE_ROM && pc.cell < C64_CARTRIDGE_LOW;
}

static const VideoRules VIDEO = {
    .layers = {{C64_FETCH_PIXELS, 1, false}, {C64_FETCH_MATRIX, 8, false}, {C64_FETCH_COLOUR, 8, true}},
    .character_width = 8,
    .view = {C64_SCREEN_X + 7, C64_SCREEN_LINE + 4, 304, 192}, /* 38 columns and 24 rows */
    .first_nibble = C64_COLOUR_RAM,
    .nibbles = C64_CARTRIDGE_RAM - C64_COLOUR_RAM,
};

const MachineChecks C64_CHECKS = {
    .machine = &C64,
    .beam = {.first_x = -103, .cycle_pixels = 8},
    .detectors = DETECTORS,
    .crashes = &C64_CRASHES,
    .registers = &C64_REGISTERS,
    .is_firmware = is_in_firmware,
    .toggles = &C64_TOGGLES,
    .video = &VIDEO,
    .waits = &WAITS,
    .edges = &C64_EDGES,
};
