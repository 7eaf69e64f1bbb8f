/* What the Spectrum's ports do to the picture, and what times a write to them. */
#include "check/spectrum.h"
#include "check/splits/edges.h"

enum { SHADOW_SCREEN = 0x08 };

static bool is_colour(uint8_t pixel, uint8_t value)
{
    return pixel == value;
}

static bool is_clock(uint32_t cell)
{
    return cell == SPECTRUM_PORT_FLOATING;
}

const EdgeRules SPECTRUM_EDGES = {
    .registers =
        {
            [SPECTRUM_PORT_ULA] = {"the border", .colour = ULA_BORDER, .is_border = true},
            [SPECTRUM_PORT_PAGING] = {"port $7FFD", .mode = SHADOW_SCREEN, .page = SHADOW_SCREEN},
        },
    .is_colour = is_colour,
    .is_clock = is_clock,
    .least_jitter = 8, /* HALT goes in steps of four T-states */
    .speaker = ULA_SPEAKER,
    .page_x = SPECTRUM_SCREEN_X,
    .page_width = ULA_COLUMNS * 8,
    .least_cells = 1,
};
