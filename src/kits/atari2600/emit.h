/* Writes the source files that are generated for each scene. */
#ifndef KITS_ATARI2600_EMIT_H
#define KITS_ATARI2600_EMIT_H

#include "kits/atari2600/plan.h"

/* fb_scene.inc: the equates that configure the engine, the scene's names, and the kit's variables. */
void emit_equates(const Plan *plan, GString *text);
/* fb_kernel.asm */
void emit_kernel(const Plan *plan, GString *text);
/* Such as "single-line kernel, 72 of 76 cycles". */
char *describe_kernel(const Schedule *schedule);

/* The Names that the scene gives. */
GArray *plan_names(const void *plan);

#endif
