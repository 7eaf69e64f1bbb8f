/* The source files that every kit has. */
#ifndef KITS_FILES_H
#define KITS_FILES_H

#include "kits/kit.h"

/* The opening comment of a generated source file. */
GString *kit_source(const char *what);
/* Adds these files of kits/MACHINE/engine (the list ends with NULL), its trial, and its driver if the scene
 * has no code. */
void kit_add_engine(KitOutput *output, const Scene *scene, const char *const *names);
/* The name of the file that has game_init and game_frame. */
char *kit_game_file(const Scene *scene);

#endif
