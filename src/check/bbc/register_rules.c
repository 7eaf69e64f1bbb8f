/* What open-bus-read needs to know of the registers. */
#include "check/bbc.h"
#include "check/crash/m6502_steps.h"

static uint8_t register_bits(G_GNUC_UNUSED uint32_t cell)
{
    return 0xFF;
}

/* Later machines answer at the addresses around it. */
static bool is_never_probed(FbAddress address)
{
    return address.space == FB_SPACE_REGISTER && (address.offset | 1) == BBC_VIDEO_ULA + 1;
}

const RegisterRules BBC_REGISTERS = {
    .bits = register_bits,
    .is_never_probed = is_never_probed,
    .hint = "the video ULA cannot be read; keep a copy in RAM, as the operating system does at &0248",
};
