/* Where a listing from another build parts from the program. */
#ifndef SYMBOLS_DIFFERENCE_H
#define SYMBOLS_DIFFERENCE_H

#include "symbols/layout.h"

/* Tells the reading's inventory, if it has one. */
void layout_note_difference(const Layout *layout, const Reading *reading);

#endif
