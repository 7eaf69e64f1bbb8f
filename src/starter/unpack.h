/* Puts a new game's files into the user's folder: all of them or none, and never in place of another. */
#ifndef STARTER_UNPACK_H
#define STARTER_UNPACK_H

#include "base/error.h"

/* `files` is from starter_files. The folder is made if need be. */
bool unpack(GTree *files, const char *folder, GError **error);

#endif
