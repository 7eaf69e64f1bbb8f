/* Puts a build's files into the user's folder, without ever replacing one that a build did not write. */
#ifndef BUILD_PUBLISH_H
#define BUILD_PUBLISH_H

#include "kits/kit.h"

/* Writes the published ones of these KitFiles, and takes away what only an earlier build needed. */
bool publish(const GArray *files, const char *folder, GError **error);

#endif
