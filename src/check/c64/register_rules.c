/* What open-bus-read needs to know of the registers. */
#include "check/c64.h"
#include "check/crash/m6502_steps.h"

/* The VIC-II's colours have four bits, and a cartridge's registers may have any. */
static uint8_t register_bits(uint32_t cell)
{
    return cell >= C64_VIC + 0x20 && cell < C64_SID ? 0x0F : cell < 0xDE00 ? 0xFF : 0;
}

static bool is_never_probed(FbAddress address)
{
    return address.space == FB_SPACE_RAM || (address.space == FB_SPACE_REGISTER && address.cell < C64_CIA1);
}

const RegisterRules C64_REGISTERS = {
    .bits = register_bits,
    .is_never_probed = is_never_probed,
    .hint = "keep a copy in RAM of what the SID is given; mask what colour RAM gives with AND #$0F",
};
