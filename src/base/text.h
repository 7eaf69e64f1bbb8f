/* Users' text on its way into messages and generated files. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include <glib.h>
#include <stdbool.h>
#include <string.h>

/* Valid UTF-8 on one line: control characters become visible escapes, and tabs spaces. */
char *text_printable(const char *text);
/* "a, b or c", from a list that ends with NULL. */
char *text_choices(const char *const *words);
/* The word that `typed` is most likely a slip for; NULL if none is close. The list ends with NULL. */
const char *text_nearest(const char *typed, const char *const *words);
/* The next line of a text, cut off in place; NULL after the last. */
char *text_next_line(char **rest);

/* `words` has a space before and after each. Letter case does not matter. */
bool is_among_words(const char *word, const char *words);

static inline const char *skip_spaces(const char *text)
{
    return text + strspn(text, " \t");
}

static inline const char *plural(unsigned long long count)
{
    return count == 1 ? "" : "s";
}

#endif
