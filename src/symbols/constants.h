/* The whole numbers in a source that can be told without assembling it. The notation is BeebAsm's, which
 * covers what acme's and dasm's readers need. */
#ifndef SYMBOLS_CONSTANTS_H
#define SYMBOLS_CONSTANTS_H

#include <glib.h>
#include <stdint.h>

#define UNKNOWN_CONSTANT INT64_MIN

/* With the % or $ that it may end in. */
size_t constant_name_length(const char *text);

GHashTable *constants_new(void);
/* The source gives the name that `text` starts with a meaning: an expression, or NULL for any other. A name
 * with one meaning in all is a constant. */
void constants_bind(GHashTable *names, const char *text, const char *expression);

/* Of the expression up to a comma or the end. `names` may be NULL. */
int64_t constant_value(GHashTable *names, const char *text);

#endif
