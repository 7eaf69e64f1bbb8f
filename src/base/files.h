/* Reading users' files within limits, and writing outputs whole or not at all. */
#ifndef BASE_FILES_H
#define BASE_FILES_H

#include <stdio.h>

#include "base/error.h"

enum { MAX_PROGRAM_MIB = 16, MAX_TEXT_MIB = 64, MAX_PICTURE_MIB = 512 };

GBytes *file_read(const char *path, unsigned limit_mib, GError **error);
FILE *file_open(const char *path, unsigned limit_mib, GError **error);
/* The bytes of a text after its byte-order mark, if it has one; as UTF-8, if that is UTF-16's. */
GBytes *file_read_unmarked(const char *path, GError **error);
/* The text without a byte-order mark, as valid UTF-8 whose lines all end in a bare line feed. */
char *file_read_text(const char *path, GError **error);
/* The same, but zeros may follow the first line: an assembler can echo a string that has them. */
char *file_read_listing(const char *path, GError **error);
bool file_write(const char *path, const void *bytes, size_t size, GError **error);
/* All of an open file, however long, in constant memory. */
bool file_write_copy(const char *path, FILE *source, GError **error);
/* Fails if no file can have that path, so that a command can refuse before it works or writes. NULL passes.
 */
bool file_expect_place(const char *path, GError **error);
/* Writes STEM.EXTENSION in the folder, which it makes if need be; or STEM-2.EXTENSION and so on, rather than
 * replace a file that holds anything else. Returns the path. */
char *file_add(const char *folder, const char *stem, const char *extension, GBytes *bytes, GError **error);
bool file_write_into(const char *folder, const char *name, GBytes *bytes, GError **error);

/* `name` as seen from `folder`. Where nothing has exactly that name, letter case is ignored and
 * backslashes separate folders, as on the system where it may have been typed. */
char *file_resolve(const char *folder, const char *name);
/* Given without its dot, and in any letter case. */
bool file_has_extension(const char *path, const char *extension);
/* The path without its extension. */
char *file_stem(const char *path);
/* The way from a folder to a file, by their names alone. */
char *file_relative_path(const char *folder, const char *path);
/* An absolute path, made relative if it lies under the current folder. */
char *file_short_path(const char *path);
bool file_is_same(const char *a, const char *b);
/* Deletes a folder and all that is in it. */
void folder_remove(const char *path);

/* A file of the project's that is built into the executable, by its path under src/. */
GBytes *file_embedded(const char *path);

#endif
