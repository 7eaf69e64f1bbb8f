/* The space that an acme source reserves, with !skip or "* = * + N". Its report gives such lines no address.
 */
#ifndef SYMBOLS_ACME_SPACE_H
#define SYMBOLS_ACME_SPACE_H

#include "symbols/layout.h"

typedef struct {
    Layout layout;
    GHashTable *constants;
    unsigned added; /* to the inventory */
    int next;       /* the address of whatever comes next; or NO_ADDRESS */
} AcmeSpace;

AcmeSpace acme_space_new(void);
void acme_space_clear(AcmeSpace *space);
void acme_space_define(const AcmeSpace *space, const char *name, const char *sum);
/* A label stands here. The symbol file may know its address. */
void acme_space_label(AcmeSpace *space, const Symbols *symbols, const char *name);
/* Takes the labels that wait in `code`, before the address changes to `next`. */
void acme_space_move(AcmeSpace *space, Layout *code, int next);
/* A statement that reserves space or sets the address. It takes the labels that wait in `code`. */
void acme_space_take(AcmeSpace *space, Layout *code, const char *text, bool may_be_skipped,
                     const SourceLine *line);
/* Adds what came before that statement of the code's. */
void acme_space_add_to_inventory(AcmeSpace *space, unsigned statement, const Reading *reading);

#endif
