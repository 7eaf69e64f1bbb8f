#include "base/text.h"

char *text_printable(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *out = g_string_new(NULL);
    for (const char *at = valid; *at != '\0'; at = g_utf8_next_char(at)) {
        const gunichar character = *at == '\t' ? ' ' : g_utf8_get_char(at);
        if (g_unichar_iscntrl(character))
            g_string_append_printf(out, "\\x%02X", character);
        else
            g_string_append_unichar(out, character);
    }
    return g_string_free(out, FALSE);
}

char *text_choices(const char *const *words)
{
    GString *out = g_string_new(NULL);
    for (const char *const *word = words; *word != NULL; word++)
        g_string_append_printf(out, "%s%s", word == words ? "" : word[1] == NULL ? " or " : ", ", *word);
    return g_string_free(out, FALSE);
}

char *text_next_line(char **rest)
{
    char *line = *rest;
    if (*line == '\0')
        return NULL;
    char *end = line + strcspn(line, "\n");
    *rest = *end == '\0' ? end : end + 1;
    *end = '\0';
    return line;
}

/* In letters added, dropped, changed or swapped; their case does not count. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    const size_t width = b_length + 1;
    g_autofree size_t *table = g_new(size_t, (a_length + 1) * width);
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            size_t *cell = &table[i * width + j];
            *cell = i + j;
            if (i == 0 || j == 0)
                continue;
            *cell = MIN(cell[-1], *(cell - width)) + 1;
            *cell = MIN(*cell, *(cell - width - 1) + (g_ascii_strncasecmp(a + i - 1, b + j - 1, 1) != 0));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                *cell = MIN(*cell, *(cell - 2 * width - 2) + 1);
        }
    }
    return table[a_length * width + b_length];
}

const char *text_nearest(const char *typed, const char *const *words)
{
    enum { LONGEST = 100 };
    const size_t length = strlen(typed);
    const char *nearest = NULL;
    size_t least = length / 2 + 1;
    for (; length <= LONGEST && *words != NULL; words++) {
        const size_t other = strlen(*words);
        if (MAX(length, other) - MIN(length, other) > least)
            continue;
        const size_t distance = edit_distance(typed, length, *words, other);
        if (distance < least || (distance == least && nearest != NULL && strcmp(*words, nearest) < 0)) {
            least = distance;
            nearest = *words;
        }
    }
    return nearest;
}

bool is_among_words(const char *word, const char *words)
{
    const size_t length = strlen(word);
    for (const char *at = words; length > 0 && at[1] != '\0'; at = strchr(at + 1, ' '))
        if (g_ascii_strncasecmp(at + 1, word, length) == 0 && at[length + 1] == ' ')
            return true;
    return false;
}
