/* The TIA's colours that fill a line, and what times a write to them. */
#include "check/atari2600.h"
#include "check/splits/edges.h"

static bool is_colour(uint8_t pixel, uint8_t value)
{
    return pixel == value >> 1;
}

static bool is_clock(uint32_t cell)
{
    return cell == ATARI2600_RIOT + RIOT_INTIM || cell == ATARI2600_RIOT + RIOT_TIMINT;
}

const EdgeRules ATARI2600_EDGES = {
    .registers = {[TIA_COLUPF] = {"COLUPF", .colour = 0xFE}, [TIA_COLUBK] = {"COLUBK", .colour = 0xFE}},
    .is_colour = is_colour,
    .is_clock = is_clock,
    .margin = LEFT_MARGIN,
};
