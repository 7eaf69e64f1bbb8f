/* A map's findings, and the rules that make them. */
#ifndef MAP_ADVICE_H
#define MAP_ADVICE_H

#include "map/graph.h"
#include "map/uses.h"

typedef enum {
    ADVICE_UNUSED,
    ADVICE_UNREACHABLE,
    ADVICE_DUPLICATE,
    ADVICE_NO_EFFECT,
    ADVICE_ALIAS,
    ADVICE_KINDS
} AdviceKind;

enum { MOST_ADVICE_PLACES = 3 };

typedef struct {
    AdviceKind kind;
    const Layer *layer;
    uint16_t at;      /* folded */
    uint16_t address; /* as the listing has it */
    uint32_t bytes;
    GPtrArray *names;
    char *message;
    const Atom *where[MOST_ADVICE_PLACES]; /* the rest are NULL */
} Advice;

const char *advice_id(AdviceKind kind);
GArray *advice_list_new(void);
/* About bytes from the start of an atom, which is its first place. The result lasts until the next is added.
 */
Advice *advice_add(GArray *list, AdviceKind kind, const Atom *atom, uint32_t bytes, const char *format, ...)
    G_GNUC_PRINTF(5, 6);
void advice_sort(GArray *list);

void find_unused(GArray *list, const Graph *graph);
void find_unreachable(GArray *list, const Graph *graph);
void find_duplicates(GArray *list, const Graph *graph);
void find_no_effect(GArray *list, const Graph *graph);
void find_aliases(GArray *list, const Contents *contents, const Uses *uses);

#endif
