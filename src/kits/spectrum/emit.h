/* Writes the source files that are generated for each scene. */
#ifndef KITS_SPECTRUM_EMIT_H
#define KITS_SPECTRUM_EMIT_H

#include "kits/spectrum/plan.h"

/* An object's record. */
enum { OBJECT_X = 0, OBJECT_Y = 2, OBJECT_LOOK, OBJECT_FLAGS, OBJECT_OWN, OBJECT_SIZE = 8 };
enum { FLAG_SHOWN = 1, FLAG_MIRRORED = 4 };

/* fb_scene.inc: the equates that configure the engine, and the macros that list the scene's things. */
void write_scene_equates(const Plan *plan, GString *text);
/* The macro FB_DRIVE, which lists the stock driver's work. */
void write_drive(const Design *design, GString *text);
/* The Names that the scene gives. An object's value is its number. */
GArray *scroller_names(const void *plan);
/* fb_names.inc */
void write_scene_names(const Plan *plan, GString *text);
/* fb_lines.asm: from a y to an address. The score's digits fill a gap in it. */
void write_line_tables(const Design *design, GString *text);
/* fb_tables.asm: from a look and a shift to a drawing. */
void write_drawing_tables(const Plan *plan, GString *text);
/* fb_drawings.asm: the looks, the objects and the drawings. */
void write_drawings(const Plan *plan, GString *text);

#endif
