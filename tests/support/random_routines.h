/* Programs of random routines, with the tricks that a map must see through. Each ends, and leaves a sum of
 * all that it worked out. */
#ifndef TESTS_RANDOM_ROUTINES_H
#define TESTS_RANDOM_ROUTINES_H

#include "support/support.h"

enum { SUM_AT = 0x7000 /* two bytes, and then one that is set at the end */ };

/* For make_c64_game or make_spectrum_game. */
const char *random_routines(FbProcessor processor, uint32_t seed);

#endif
