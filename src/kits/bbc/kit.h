/* The BBC Micro's kit: the display pipeline of Exile, by Peter Irvin and Jeremy Smith. */
#ifndef KITS_BBC_KIT_H
#define KITS_BBC_KIT_H

#include "kits/kit.h"

extern const Dialect BBC_DIALECT;
extern const Kit BBC_KIT;

#endif
