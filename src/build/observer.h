/* Holds a traced run against the twin, a frame at a time. It fills in all of a proof's results but the
 * verdict. */
#ifndef BUILD_OBSERVER_H
#define BUILD_OBSERVER_H

#include "build/proof.h"

enum { LONGEST_START_UP = 100 }; /* frames, before the first picture */

typedef struct Observer Observer;
Observer *observer_new(const Proof *proof, const Runner *runner);
/* Call it after every frame. */
void observer_watch(Observer *observer, Proof *proof, const Runner *runner);
/* The kit has drawn a picture, and has not been told to pause since. */
bool observer_keeps_pace(const Observer *observer);
/* The twin's last pixels, with the machine's where they are the game's to draw. */
const uint8_t *observer_twin(const Observer *observer);
void observer_free(Observer *observer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Observer, observer_free)

#endif
