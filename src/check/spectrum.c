#include "check/spectrum.h"

#include "check/crash/crash.h"
#include "check/pace/overrun.h"
#include "check/pace/pace.h"
#include "check/pace/profile.h"
#include "check/pace/scenery.h"
#include "check/pace/waits.h"
#include "check/splits/edges.h"
#include "check/toggle/toggle.h"
#include "check/video/video.h"

enum { EX_AF = 0x08, EXX = 0xD9 };

/* clang-format off */
static const Detector *const DETECTORS[] = {
    &STRAY_WRITE_DETECTOR,
    &CRASH_DETECTOR,
    &STUCK_DETECTOR,
    &WAIT_DETECTOR,
    &PROFILER,
    &SKETCHER,
    &OVERRUN_DETECTOR,
    &VIDEO_DETECTOR,
    &SNOW_DETECTOR,
    &PICTURE_TOGGLE_DETECTOR,
    &EDGE_GATHERER,
    &SPLIT_DETECTOR,
    &FLIP_DETECTOR,
    &CONTENDED_CODE_DETECTOR,
    &PACE_JUDGE,
    NULL,
};
/* clang-format on */

static bool is_polled(uint32_t cell)
{
    return cell == SPECTRUM_PORT_FLOATING;
}

static const WaitRules WAITS = {
    .processor = &Z80_FLOWS,
    .is_polled = is_polled,
    .longest_turn = 1000,
    .swaps_registers = {[EX_AF] = true, [EXX] = true},
};

static unsigned cannot_have(const FbModel *model)
{
    return model_has_snow(model) ? 0 : KIND(SNOW);
}

static bool is_in_firmware(FbAddress pc)
{
    return pc.space == FB_SPACE_ROM;
}

static const ToggleRules TOGGLES = {.pixel_dots = 1,
                                    .page_registers = {SPECTRUM_PORT_PAGING, SPECTRUM_PORT_PAGING}};

/* Programs keep buffers in the screen, under attributes whose ink is their paper. */
static bool is_hidden(const Watch *watch, uint32_t cell)
{
    const uint32_t offset = cell % SPECTRUM_BANK_SIZE;
    const uint8_t attribute =
        ram_at(watch, cell - offset + ULA_BITMAP_SIZE + (offset >> 11 << 8 | offset % 0x100));
    return offset < ULA_BITMAP_SIZE && attribute % 8 == attribute / 8 % 8;
}

static const VideoRules VIDEO = {
    .layers = {{SPECTRUM_BITMAP, 1, false}, {SPECTRUM_ATTRIBUTE, 8, true}},
    .character_width = 8,
    .is_hidden = is_hidden,
};

const MachineChecks SPECTRUM_CHECKS = {
    .machine = &SPECTRUM,
    .beam = {.first_x = SPECTRUM_SCREEN_X, .cycle_pixels = 2},
    .detectors = DETECTORS,
    .crashes = &SPECTRUM_CRASHES,
    .cannot_have = cannot_have,
    .is_firmware = is_in_firmware,
    .toggles = &TOGGLES,
    .video = &VIDEO,
    .waits = &WAITS,
    .edges = &SPECTRUM_EDGES,
};
