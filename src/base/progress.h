/* How long work tells whoever is watching how far it has come. */
#ifndef BASE_PROGRESS_H
#define BASE_PROGRESS_H

#include <stdint.h>

typedef void (*Progress)(uint64_t done, uint64_t total);

#endif
