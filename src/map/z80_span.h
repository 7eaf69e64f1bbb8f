/* How far a Z80's pointer goes, where the few instructions after its load tell. */
#ifndef MAP_Z80_SPAN_H
#define MAP_Z80_SPAN_H

#include "map/contents.h"

/* In bytes from the address that the instruction loads; 0 if it cannot be told. */
uint32_t z80_span(const Contents *contents, const Atom *load);

#endif
