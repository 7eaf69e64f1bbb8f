/* The bytes of memory whose stores can be judged: small variables that the program reads by name, and that
 * nothing else can see. They are numbered, and a word has a bit for each of 64. */
#ifndef MAP_VARIABLES_H
#define MAP_VARIABLES_H

#include "map/graph.h"

typedef struct Variables Variables;

Variables *variables_new(const Graph *graph);
void variables_free(Variables *variables);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Variables, variables_free)

unsigned variables_words(const Variables *variables);
/* Whether all that the node stores is such. */
bool variables_hold(const Variables *variables, const Node *node);
/* Those that it may read, and those that it is sure to write. */
uint64_t variables_read(const Variables *variables, const Node *node, unsigned word);
uint64_t variables_written(const Variables *variables, const Node *node, unsigned word);

#endif
