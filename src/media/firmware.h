/* What reading any machine's firmware takes. */
#ifndef MEDIA_FIRMWARE_H
#define MEDIA_FIRMWARE_H

#include "base/error.h"

/* Where a package has put that folder: in one of the system's data folders, or else in Debian's. */
char *firmware_free_folder(const char *name);
bool firmware_expect_folder(const char *folder, GError **error);
/* The path of a file in the folder, or NULL. Patterns are in small letters, and the earlier wins. */
char *firmware_find(const char *folder, const char *const *patterns);
/* The file must have exactly `size` bytes. */
bool firmware_read(const char *path, uint8_t *into, size_t size, GError **error);

#endif
