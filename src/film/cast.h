/* The instructions that a film shows, numbered. */
#ifndef FILM_CAST_H
#define FILM_CAST_H

#include "check/finding.h"

/* For what no instruction of the run did, and for any past the most that a cast can have. */
enum { NOBODY = 0, UNTOLD = 1 };

typedef struct {
    Place place;
    uint8_t bytes[4];  /* as it first ran */
    bool is_interrupt; /* it stands for one that was taken before the instruction */
    bool is_patched;   /* it has since run with another operand */
    uint32_t earlier;  /* at the same address; or NOBODY */
} Actor;

typedef struct {
    const Symbols *symbols;
    GArray *actors;
    GHashTable *latest;   /* by place */
    GHashTable *standing; /* by place: the last to run there, until its first byte is written */
} Cast;

Cast cast_new(const Symbols *symbols);
/* For an INSTRUCTION or INTERRUPT of the runner's last frame. Other code at the same address is another
 * actor. */
uint32_t cast_number(Cast *cast, const Runner *runner, const FbEvent *event);
/* For what the runner has at the address now. */
uint32_t cast_number_at(Cast *cast, const Runner *runner, FbAddress address);
/* Call it for each write to RAM, in its turn. */
void cast_note_write(Cast *cast, uint32_t cell);
void cast_clear(Cast *cast);

static inline Actor *cast_actor(const Cast *cast, uint32_t number)
{
    return &g_array_index(cast->actors, Actor, number);
}

#endif
