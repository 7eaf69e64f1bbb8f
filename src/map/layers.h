/* Sorts an inventory's entries into stretches, and those into the main layer, banks and overlays. */
#ifndef MAP_LAYERS_H
#define MAP_LAYERS_H

#include "map/contents.h"

/* Tells which atom each entry became, if any. */
bool layers_fill(Contents *contents, const Program *program, Atom **atoms_of_entries, GError **error);
void layer_free(void *layer);

#endif
