/* The files of a new game: its machine's from src/starter/files, and those in `common` there. */
#ifndef STARTER_STARTER_H
#define STARTER_STARTER_H

#include <glib.h>

#include "base/machine.h"

/* From each path, with slashes, to its GBytes. `flyback_url` is from address_for_runner, and may be NULL. */
GTree *starter_files(const FbMachine *machine, const char *flyback_url);

#endif
