/* Follows each byte and video register from the instruction that wrote it to the pixels that it became. */
#ifndef FILM_ORIGINS_H
#define FILM_ORIGINS_H

#include "film/cast.h"
#include "film/optics.h"

typedef struct Origins Origins;

/* The runner must be traced, and stand between frames. */
Origins *origins_new(const Runner *runner, Cast *cast);
/* Call it after every frame. */
void origins_watch(Origins *origins);
/* Forgets the writer of any byte that has changed without an event, as a loader's can. It takes a while. */
void origins_resync(Origins *origins);
/* Of the frame just watched. The first are Stroke, and the second VIDEO_REGISTERS as the frame began. */
const GArray *origins_strokes(const Origins *origins, unsigned line);
const Held *origins_first_registers(const Origins *origins);
/* The cast's number for whatever made one of its writes, interrupts or stalls. */
uint32_t origins_actor(const Origins *origins, const FbEvent *event);
void origins_free(Origins *origins);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Origins, origins_free)

#endif
