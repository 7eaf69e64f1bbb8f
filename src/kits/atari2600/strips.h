/* The tables that the kernel reads with its line counter. */
#ifndef KITS_ATARI2600_STRIPS_H
#define KITS_ATARI2600_STRIPS_H

#include "kits/atari2600/plan.h"

/* Defines fb_look_N, fb_ink_P_N and fb_bar_ID for each look, player and bar that needs one, and fb_LAYER_N
 * for each backdrop. Each names the lowest row of its art, or the byte that Y = 0 would read. */
void strips_write(const Design *design, const Schedule *schedule, Code *code);
void write_bytes(Code *code, const uint8_t *bytes, unsigned count);

#endif
