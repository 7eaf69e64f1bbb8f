/* What no tool can know of a program: a Lua file of `entry` and `region` calls. */
#ifndef MAP_HINTS_H
#define MAP_HINTS_H

#include "base/error.h"

/* Of the file that is looked for beside a program. */
#define HINTS_EXTENSION ".hints.lua"

typedef enum { HINT_SCREEN, HINT_STACK, HINT_HEAP, HINT_USED, HINT_FREE } HintKind;

typedef struct {
    const char *name;
    uint32_t start, end;
    HintKind kind;
    unsigned line;
} RegionHint;

typedef struct {
    const char *name; /* or NULL */
    uint16_t address;
    unsigned line;
} EntryHint;

typedef struct {
    char *path; /* NULL if there is no file */
    GArray *regions, *entries;
    GStringChunk *strings;
    GHashTable *addresses;
} Hints;

/* `path` may be NULL. The hints keep a reference to `addresses`, which is by name. */
Hints *hints_read(const char *path, GHashTable *addresses, GError **error);
void hints_free(Hints *hints);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Hints, hints_free)

static inline const RegionHint *region_hint(const Hints *hints, unsigned index)
{
    return &g_array_index(hints->regions, RegionHint, index);
}

#endif
