/* Finds and reads the source files that a listing names, wherever they have been moved. */
#ifndef SYMBOLS_SOURCE_FILES_H
#define SYMBOLS_SOURCE_FILES_H

#include "symbols/reading.h"

typedef struct {
    const char *name; /* as messages should give it */
    char *text;       /* NULL if it was not found */
    GPtrArray *lines;
    size_t size;        /* on disc */
    bool ends_abruptly; /* in the middle of a line */
} SourceFile;

/* The end of a warning that a source is of no use. */
#define NO_SOURCE_LINES ", so no source lines are given"

typedef struct SourceFiles SourceFiles;

/* For the listing at `path`. */
SourceFiles *source_files_new(const Reading *reading, const char *path);
void source_files_free(SourceFiles *files);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SourceFiles, source_files_free)

/* The file that a name most likely stands for, or NULL. An absolute name is looked for by its tails too. */
char *source_path(const Reading *reading, const char *folder, const char *name);
/* After the last separator of either kind. */
const char *source_base_name(const char *name);

/* Adds the paths of the files that may be the top one, for the listing at `path`: the user's choice, and
 * those beside it or the program. The extensions end with NULL. */
void source_add_tops(GPtrArray *tops, const Reading *reading, const char *path,
                     const char *const *extensions);
/* Tries them until one agrees with the listing. Gives its warning; or if none agrees, that of the first. */
char *source_try_tops(Symbols *symbols, const GPtrArray *tops, const char *path,
                      bool (*agrees)(void *context, const char *top, const char *path, char **warning),
                      void *context);

/* The likeliest; never NULL. */
const SourceFile *source_files_open(SourceFiles *files, const char *name);
/* The nearest that `fits`, so that a copy of a checkout leads to its own files; or else the likeliest. */
const SourceFile *source_files_choose(SourceFiles *files, const char *name,
                                      bool (*fits)(const SourceFile *file, const void *context),
                                      const void *context);

/* From now on the name stands for the file at `path`. */
const SourceFile *source_files_put(SourceFiles *files, const char *name, const char *path);
/* For a file that made no statement, but may name labels: opens it if an inventory is taken and it is found.
 */
void source_files_offer(SourceFiles *files, const char *name);
/* Of any file, which is not read; 0 if it is not found. */
size_t source_files_size(const SourceFiles *files, const char *name);

/* Empty if there is none. */
static inline const char *source_file_line(const SourceFile *file, unsigned number)
{
    return number - 1 < file->lines->len ? file->lines->pdata[number - 1] : "";
}

const SourceLine *symbols_quote_line(Symbols *symbols, const SourceFile *file, unsigned number,
                                     const SourceLine *caller);
void symbols_warn_of_change(Symbols *symbols, const char *source, const char *listing);

#endif
