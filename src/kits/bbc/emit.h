/* Writes the source files that are generated for each scene. */
#ifndef KITS_BBC_EMIT_H
#define KITS_BBC_EMIT_H

#include "kits/bbc/plan.h"
#include "kits/kit.h"

/* The Names that the scene gives. */
GArray *pipeline_names(const void *plan);
/* fb_scene.inc: the equates that configure the engine, the scene's names, and the stock driver's tables. */
void pipeline_write_equates(const Plan *plan, GString *text);
/* fb_art.asm: the sheet, and the tables of sprites, tiles and palettes. */
void pipeline_write_art(const Plan *plan, GString *text);
/* fb_panel.asm: the panel, as the screen has it. */
void pipeline_write_panel(const Plan *plan, GString *text);
/* fb_places.asm: the caves, the overlay, and where everything starts. */
void pipeline_write_places(const Plan *plan, GString *text);

/* The disc, and the kit as a binary. */
GBytes *pipeline_package(const void *plan, const Symbols *values, GBytes *code, const char *title,
                         KitOutput *output, GError **error);

#endif
