/* Writes the source files that are generated for each scene. */
#ifndef KITS_C64_EMIT_H
#define KITS_C64_EMIT_H

#include "kits/c64/plan.h"

/* fb_scene.inc: the equates that configure the engine, the scene's names, and the macros that list its
 * things. */
void multiplexer_write_equates(const Plan *plan, GString *text);
/* The Names that the scene gives. */
GArray *multiplexer_names(const void *plan);
/* fb_tables.asm: the looks, and the objects' first state. */
void multiplexer_write_tables(const Plan *plan, GString *text);
/* fb_levels.asm: each level's data, and the code that splits and scrolls it. */
void multiplexer_write_levels(const Plan *plan, GString *text);
/* The macro fb_drive, which lists the stock driver's work. */
void multiplexer_write_drive(const Plan *plan, GString *text);

#define BYTE_DIRECTIVE "!byte"

#endif
