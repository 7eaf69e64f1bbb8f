/* Labels that a debugging file gives apart from its statements. */
#ifndef SYMBOLS_MARKS_H
#define SYMBOLS_MARKS_H

#include "symbols/layout.h"

typedef struct {
    unsigned segment;
    uint32_t position;
    const char *name;
    bool is_local;
} Mark;

void marks_sort(GArray *marks);
/* Gives the statement at a position the nearest label in its segment, back to the position `lowest`. */
void marks_label(const GArray *marks, Statement *statement, Mark at, uint32_t lowest);

/* Gives the layout those from a position to the end of the statement that it will add there. */
void marks_name(const GArray *marks, Layout *layout, Mark at, uint32_t size, uint16_t address);

#endif
