#include "check/bbc.h"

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
#include "chips/crtc.h"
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
    &VIA_STORM_DETECTOR,
    &PICTURE_TOGGLE_DETECTOR,
    &EDGE_GATHERER,
    &SPLIT_DETECTOR,
    &STAIR_DETECTOR,
    &RECOLOUR_DETECTOR,
    &SPILL_DETECTOR,
    &START_ADDRESS_DETECTOR,
    &FRAME_LENGTH_DETECTOR,
    &PACE_JUDGE,
    NULL,
};
/* clang-format on */

static bool is_polled(uint32_t cell)
{
    return is_via(cell) || cell == BBC_ADC;
}

static bool is_filing_system(FbAddress pc)
{
    return pc.space == FB_SPACE_ROM && pc.offset < BBC_OS && pc.bank == BBC_DFS_BANK;
}

static const WaitRules WAITS = {
    .processor = &M6502_FLOWS,
    .is_polled = is_polled,
    .is_loader = is_filing_system,
    .longest_turn = 600,
    .may_rewrite = true,
    .interrupt_mask = M6502_IRQ_MASKED,
};

static bool is_in_firmware(FbAddress pc)
{
    return pc.space == FB_SPACE_ROM;
}

static const ToggleRules TOGGLES = {.pixel_dots = 2, .page_registers = {CRTC_START_HIGH, CRTC_START_LOW}};

static const VideoRules VIDEO = {
    .layers = {{BBC_FETCH_PIXELS, 1, false}, {BBC_FETCH_TELETEXT, 10, false}},
    .character_width = 16,
    .can_scroll = true,
};

const MachineChecks BBC_CHECKS = {
    .machine = &BBC,
    .beam = {.first_x = 0, .cycle_pixels = BBC_CYCLE_DOTS},
    .detectors = DETECTORS,
    .crashes = &BBC_CRASHES,
    .registers = &BBC_REGISTERS,
    .is_firmware = is_in_firmware,
    .toggles = &TOGGLES,
    .video = &VIDEO,
    .waits = &WAITS,
    .edges = &BBC_EDGES,
};
