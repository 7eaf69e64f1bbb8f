/* A feed is a TIA register that the kernel must refill as the beam goes down, and how its value is found.
 * In the kernel, Y counts the field's lines down to 1. */
#ifndef KITS_ATARI2600_FEED_H
#define KITS_ATARI2600_FEED_H

#include "kits/atari2600/code.h"
#include "kits/atari2600/design.h"

typedef enum {
    BY_COUNTER, /* count down to the object, and skip it outside: no ROM, most cycles */
    BY_POINTER, /* read on through a field's worth of padding on each side */
    BY_COMPARE, /* push the Z flag into the TIA: a bar that is one step tall */
    BY_TABLE    /* the only backdrop */
} Method;

typedef enum { FEEDS_GRAPHICS, FEEDS_INK, FEEDS_BACKDROP } FeedKind;

typedef struct {
    FeedKind kind;
    unsigned index; /* a TiaObjectId, or a Layer */
    TiaRegister target;
    Method method;
    unsigned earliest, latest; /* cycles of the line on which the write can end */
    unsigned step, phase;      /* it is written on the field's lines where line % step == phase */
    unsigned height;           /* of its object */
    bool delayed;              /* written a line ahead, and released by the write to GRP1 */
} Feed;

enum { MOST_FEEDS = TIA_OBJECTS + PLAYERS + LAYERS, LAST_BLANK_CYCLE = 22 };

/* The variable, table or pointer that it reads; `size` of 32 is enough. */
void feed_source_name(const Feed *feed, char *name, size_t size);
const char *feed_title(const Feed *feed);
const char *layer_name(Layer layer);

/* Loads the value into A or X, or for BY_COMPARE into the Z flag. Only the load into A keeps X. */
void feed_load(const Feed *feed, bool into_x, Code *code);

#endif
