/* Gives the twin its frame: the scene's art, and the object tables from the machine's RAM. */
#ifndef KITS_ATARI2600_TWIN_INPUT_H
#define KITS_ATARI2600_TWIN_INPUT_H

#include "kits/atari2600/plan.h"
#include "symbols/symbols.h"

bool draw_twin_from_ram(const void *plan, const Symbols *symbols, const uint8_t *ram, uint8_t *pixels,
                        GError **error);

#endif
