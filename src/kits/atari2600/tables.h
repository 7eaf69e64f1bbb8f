/* The kit's data: art, colours, backdrops, digits and the objects' first state. */
#ifndef KITS_ATARI2600_TABLES_H
#define KITS_ATARI2600_TABLES_H

#include "kits/atari2600/schedule.h"

/* The bytes of the tables whose size depends on the schedule. */
unsigned tables_bytes(const Design *design, const Schedule *schedule);
void tables_write(const Design *design, const Schedule *schedule, GString *text);

/* Whether some sprite is stretched, or narrower than a player, so that looks need tables for it. */
bool tables_have_shapes(const Design *design);

#endif
