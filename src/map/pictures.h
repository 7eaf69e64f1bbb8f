/* A map as pictures. */
#ifndef MAP_PICTURES_H
#define MAP_PICTURES_H

#include "image/picture.h"
#include "map/map.h"

/* The regions from the top of memory down, with the banks and overlays beside them. */
Picture *map_diagram(const Map *map);
/* Every address of a run, a page to a row: green where it was executed, blue read and red written. */
Picture *map_heat(const Map *map);
/* A square with a grey pixel for each byte. */
Picture *bytes_image(const uint8_t *bytes, size_t size);

#endif
