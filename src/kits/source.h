/* Lines of generated assembly source. */
#ifndef KITS_SOURCE_H
#define KITS_SOURCE_H

#include "scene/scene.h"

/* `word` is the assembler's, such as "equ". `comment` may be NULL. */
void source_equate(GString *text, const char *name, const char *word, unsigned value, const char *comment);
void source_bytes(GString *text, const char *directive, const uint8_t *bytes, size_t count,
                  unsigned to_a_line);
/* A line for each of the scene's hooks. `instruction` is such as "jsr". */
void source_hook_calls(GString *text, const Scene *scene, const char *instruction);

/* The rest are for acme. */

void acme_equate(GString *text, const char *name, unsigned value, const char *comment);
/* An equate for each Name. */
void acme_names(GString *text, const GArray *names);
/* A label, and one byte of each of `count` things that lie `stride` apart. */
void acme_column(GString *text, const char *label, const void *first, size_t stride, size_t count);
/* Each column of the rows, under its label. The labels end with NULL. */
void acme_columns(GString *text, const char *const *labels, const uint8_t *rows, size_t count);

#endif
