/* The temporary folder in which a plan becomes programs. */
#ifndef BUILD_WORKSHOP_H
#define BUILD_WORKSHOP_H

#include "build/build.h"

#define PROGRAM_STEM KIT_FILE_PREFIX "program"

char *workshop_path(const Build *build, const char *stem, const char *extension);

/* Makes the folder, the kit's output, and the author's program. */
bool workshop_make_game(Build *build, GError **error);
/* It is no failure if the trial does not fit. */
bool workshop_make_trial(const Build *build, Assembled *trial, bool *fits, GError **error);
/* Makes it ready to run on that model. */
bool workshop_load(const Build *build, Assembled *assembled, const FbModel *model, GError **error);
/* The program's listing, for a reader in the folder `from`. */
GBytes *workshop_listing(const Build *build, const char *from, GError **error);

/* The workshop will be gone. From now on the game's lines that lie in it are named as if in `folder`. */
void workshop_cite_in(const Build *build, const char *folder);

void assembled_clear(Assembled *assembled);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Assembled, assembled_clear)

#endif
