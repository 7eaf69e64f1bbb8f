/* What the VIC-II's registers do to the picture, and what times a write to them. */
#include "check/c64.h"
#include "check/crash/m6502_steps.h"
#include "check/splits/edges.h"
#include "chips/cia.h"
#include "chips/vic.h"

enum { COLOUR = 0x0F, MATRIX = 0xF0, CHARACTERS = 0x0E, BANK = 0x03, MATRIX_SHIFT = 6, BANK_SHIFT = 14 };

static bool is_colour(uint8_t pixel, uint8_t value)
{
    return pixel == (value & COLOUR);
}

static bool is_timer(uint32_t cell)
{
    const uint32_t number = cell & 0xFF;
    return (cell - number == C64_CIA1 || cell - number == C64_CIA2) && number >= CIA_TIMER_A &&
           number < CIA_TIME;
}

/* A timer is read to undo an interrupt's jitter, and not to wait. */
static bool is_clock(uint32_t cell)
{
    return cell == C64_VIC_RASTER || cell == C64_VIC_CONTROL || cell == C64_VIC_REQUESTS;
}

static AimKind aim_of(uint32_t cell)
{
    return cell == C64_VIC_RASTER ? AIM_LINE : is_timer(cell) ? AIM_TIMER : AIM_NONE;
}

/* Two screens often hold the same row where one gives way to the other. */
static bool row_would_differ(const Watch *watch, const Edge *edge, const FbFetch *fetch)
{
    const uint32_t changed = edge->value ^ edge->previous;
    const uint32_t lines =
        edge->number == VIC_MEMORY ? (changed & MATRIX) << MATRIX_SHIFT : changed << BANK_SHIFT;
    if (edge->number == VIC_CONTROL_Y)
        return (fetch->line ^ edge->value) & VIC_SCROLL;
    for (uint32_t cell = fetch->cell; cell <= fetch->cell + fetch->more && cell < C64_COLOUR_RAM; cell++)
        if (ram_at(watch, cell) != ram_at(watch, cell ^ lines))
            return true;
    return false;
}

static int missed_latch(const Watch *watch, const Edges *edges, const Edge *edge, int from, int to)
{
    const Events fetches = watch->index.fetches;
    for (size_t i = first_fetch_from(watch, from / edges->stride - 1);
         i < fetches.count && fetches.at[i]->fetch.line <= to / edges->stride + 1; i++) {
        const FbFetch *fetch = &fetches.at[i]->fetch;
        const int spot = fetch->line * edges->stride + C64_SCREEN_X;
        if (fetch->object == C64_FETCH_MATRIX && spot >= from && spot < to &&
            row_would_differ(watch, edge, fetch))
            return fetch->line;
    }
    return -1;
}

const EdgeRules C64_EDGES = {
    .registers =
        {
            [VIC_CONTROL_Y] = {"$D011", .mode = VIC_BMM | VIC_ECM, .latched = VIC_SCROLL},
            [VIC_CONTROL_X] = {"$D016", .mode = VIC_MCM | VIC_SCROLL, .scroll = VIC_SCROLL},
            [VIC_MEMORY] = {"$D018", .mode = CHARACTERS, .latched = MATRIX, .page = MATRIX},
            [VIC_BORDER] = {"$D020", .colour = COLOUR, .is_border = true},
            [VIC_BACKGROUND] = {"$D021", .colour = COLOUR},
            [VIC_BACKGROUND + 1] = {"$D022", .colour = COLOUR},
            [VIC_BACKGROUND + 2] = {"$D023", .colour = COLOUR},
            [VIC_BACKGROUND + 3] = {"$D024", .colour = COLOUR},
            [C64_VIDEO_BANK] = {"$DD00", .mode = BANK, .latched = BANK, .page = BANK},
        },
    .is_colour = is_colour,
    .is_clock = is_clock,
    .aim_of = aim_of,
    .is_masked = m6502_is_masked,
    .missed_latch = missed_latch,
    .latch = "the VIC-II fetched its row",
    .page_x = C64_SCREEN_X,
    .page_width = VIC_COLUMNS * 8,
    .least_cells = 10,
};
