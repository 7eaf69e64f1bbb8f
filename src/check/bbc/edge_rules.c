/* What the registers of the 6845 and the video ULA do to the picture, and what times a write to them. */
#include "check/bbc.h"
#include "check/crash/m6502_steps.h"
#include "check/splits/edges.h"
#include "chips/crtc.h"
#include "chips/via.h"
#include "chips/video_ula.h"

enum { ENTRY = 0x0F, FLASHES = 0x08, MODE = 0x1E, DISPLAY_SKEW = 0x30 };

static bool is_colour(uint8_t pixel, uint8_t value)
{
    return pixel == (~value & VIDEO_ULA_WHITE) || (value & FLASHES && pixel == (value & VIDEO_ULA_WHITE));
}

static bool is_clock(uint32_t cell)
{
    return is_via_timer(cell) || (is_via(cell) && cell % VIA_REGISTERS == VIA_FLAGS);
}

static AimKind aim_of(uint32_t cell)
{
    return is_via_timer(cell) ? AIM_TIMER : AIM_NONE;
}

/* The disc controller is all that raises NMIs. */
static bool is_loader(const FbEvent *interrupt)
{
    return interrupt->value == BBC_NMI;
}

/* The start address as it was just before the write. */
static unsigned start_before(const Edges *edges, const Edge *edge)
{
    const unsigned other = edge->number ^ 1U;
    unsigned half = edges->values[other];
    for (const Edge *later = edges->now->at + edges->now->count - 1; later > edge; later--)
        half = later->number == other ? later->previous : half;
    return edge->number == CRTC_START_HIGH ? (unsigned)edge->previous << 8 | half
                                           : half << 8 | edge->previous;
}

/* The 6845 takes the address as its frame begins, which is where a row's first line starts with it. */
static int missed_latch(const Watch *watch, const Edges *edges, const Edge *edge, int from, int to)
{
    const Events fetches = watch->index.fetches;
    const uint32_t cell = start_before(edges, edge) % CRTC_ADDRESSES * VIDEO_ULA_STRIDE;
    for (int line = from / edges->stride; line <= to / edges->stride; line++) {
        const size_t first = first_fetch_from(watch, line);
        const FbFetch *fetch = first < fetches.count ? &fetches.at[first]->fetch : NULL;
        if (fetch == NULL || fetch->line != line || fetch->cell != cell)
            continue;
        const int spot = line * edges->stride + fetch->x - BBC_CYCLE_DOTS;
        if (spot >= from && spot <= to)
            return line;
    }
    return -1;
}

#define PALETTE(n) [BBC_REGISTER_PALETTE + (n)] = {"palette entry " #n, .colour = ENTRY}

const EdgeRules BBC_EDGES = {
    .registers =
        {
            [CRTC_INTERLACE] = {"the 6845's R8", .mode = DISPLAY_SKEW},
            [CRTC_START_HIGH] = {"the 6845's R12", .latched = 0x3F},
            [CRTC_START_LOW] = {"the 6845's R13", .latched = 0xFF},
            [BBC_REGISTER_CONTROL] = {"the video ULA's mode", .mode = MODE},
            /* clang-format off */
            PALETTE(0), PALETTE(1), PALETTE(2), PALETTE(3), PALETTE(4), PALETTE(5), PALETTE(6), PALETTE(7),
            PALETTE(8), PALETTE(9), PALETTE(10), PALETTE(11), PALETTE(12), PALETTE(13), PALETTE(14), PALETTE(15),
            /* clang-format on */
        },
    .is_colour = is_colour,
    .is_clock = is_clock,
    .aim_of = aim_of,
    .is_masked = m6502_is_masked,
    .is_loader = is_loader,
    .missed_latch = missed_latch,
    .latch = "the 6845 took the start address",
    .page_width = BBC_WIDTH,
    .least_cells = 10,
    .lacks_border = true,
};
