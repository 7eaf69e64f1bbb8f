/* Statements that run into one another, or into a region of the hints'. */
#ifndef MAP_OVERLAPS_H
#define MAP_OVERLAPS_H

#include "map/map.h"

void warn_of_overlaps(const Map *map);

#endif
