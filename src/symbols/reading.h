/* What the readers of listings and symbol files share. */
#ifndef SYMBOLS_READING_H
#define SYMBOLS_READING_H

#include "media/memory.h"
#include "symbols/symbols.h"

/* How a source's comments begin. */
typedef enum {
    COMMENTS_SEMICOLON,
    COMMENTS_BEEBASM /* or with a backslash */,
    COMMENTS_SLASHES
} CommentStyle;

typedef struct {
    Symbols *symbols;
    const Program *program; /* NULL if only an inventory is taken, and there is none */
    const ProgramMemory *memory;
    const char *path;   /* of the file that is being read */
    const char *source; /* the top source file, if the user named it */
    struct Sld *sld;
    bool has_sjasmplus_listing;
} Reading;

/* Returns false if the file describes another program. It may cut the text up. */
typedef bool FileReader(Reading *reading, const char *path, char *text);

/* The file with the stem of `path` and another extension, in any letter case; NULL if there is none. */
char *file_beside(const char *path, const char *extension);
/* A file's name as messages should give it. The symbols own the result, as they do a new line. */
const char *symbols_file_name(Symbols *symbols, const char *path);
SourceLine *symbols_add_line(Symbols *symbols, SourceLine line);
void symbols_add_label(Symbols *symbols, const char *name, uint16_t address);
void symbols_add_value(Symbols *symbols, const char *name, unsigned value);

char *stale_listing_warning(const char *listing, const Program *program);

#endif
