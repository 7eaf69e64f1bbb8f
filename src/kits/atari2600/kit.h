/* The Atari 2600 kit: a kernel generator. docs/atari2600-kit.md says how it works. */
#ifndef KITS_ATARI2600_KIT_H
#define KITS_ATARI2600_KIT_H

#include "kits/kit.h"

extern const Kit ATARI2600_KIT;
extern const Dialect ATARI2600_DIALECT;

#endif
