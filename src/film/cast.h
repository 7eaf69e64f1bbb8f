/* The instructions that a film shows, numbered from 1. */
#ifndef FILM_CAST_H
#define FILM_CAST_H

#include "check/finding.h"

/* For what no instruction of the run did, and for any past the most that a cast can have. */
enum { NOBODY = 0, UNTOLD = 1 };

typedef struct {
    Place place;
    uint8_t opcode, rest[3]; /* as it first ran */
    bool has_run;
    bool is_patched; /* it has since run with another operand */
} Actor;

typedef struct {
    GArray *actors;
    GHashTable *numbers;
    unsigned described;
} Cast;

Cast cast_new(void);
/* Other code at the same address is another actor. */
uint32_t cast_number(Cast *cast, const FbEvent *instruction);
/* The same, for what the runner has at the address now. */
uint32_t cast_number_at(Cast *cast, const Runner *runner, FbAddress address);
/* Call it after each frame, before other code is loaded over the new ones. */
void cast_describe(Cast *cast, const Runner *runner, const Symbols *symbols);
void cast_clear(Cast *cast);

static inline Actor *cast_actor(const Cast *cast, uint32_t number)
{
    return &g_array_index(cast->actors, Actor, number);
}

#endif
