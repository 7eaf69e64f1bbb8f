/* What a map could not tell, with the hint that would settle it. */
#ifndef MAP_NOTES_H
#define MAP_NOTES_H

#include "map/map.h"

void notes_write(const Map *map, bool lacks_start);

#endif
