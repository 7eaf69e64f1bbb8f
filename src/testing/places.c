#include "testing/places.h"

#include "base/text.h"

static bool read_number(const char *text, unsigned *value)
{
    const size_t mark = g_str_has_prefix(text, "0x") ? 2 : text[0] == '$' || text[0] == '&';
    guint64 number = 0;
    const bool is_number =
        g_ascii_string_to_unsigned(text + mark, mark > 0 ? 16 : 10, 0, UINT16_MAX, &number, NULL);
    *value = (unsigned)number;
    return is_number;
}

/* The first in order of those that are the name within some scope; or NULL. */
static const char *scoped_name(const char *name, const char *const *names)
{
    const char *found = NULL;
    for (; *names != NULL; names++) {
        const size_t length = strlen(*names);
        if (length > strlen(name) && g_str_has_suffix(*names, name) &&
            strchr(".:", (*names)[length - strlen(name) - 1]) != NULL &&
            (found == NULL || strcmp(*names, found) < 0))
            found = *names;
    }
    return found;
}

static bool refuse_symbol(const Symbols *symbols, const char *name, GError **error)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    GHashTable *const tables[] = {symbols->values, symbols->labels};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        GHashTableIter iterator;
        g_hash_table_iter_init(&iterator, tables[i]);
        for (gpointer key; g_hash_table_iter_next(&iterator, &key, NULL);)
            g_ptr_array_add(all, key);
    }
    g_ptr_array_add(all, NULL);
    const char *const *names = (const char *const *)all->pdata;
    const char *scoped = scoped_name(name, names);
    if (g_hash_table_contains(symbols->labels, name))
        return FAIL(error, FB_UNUSABLE, "several places have the label \"%s\"; %s%s%s", name,
                    scoped != NULL ? "give its scope, as in \""
                                   : "give the one that you mean a name of its own",
                    scoped != NULL ? scoped : "", scoped != NULL ? "\"" : "");
    const char *nearest = scoped != NULL ? scoped : text_nearest(name, names);
    if (nearest != NULL)
        return FAIL(error, FB_UNUSABLE, "there is no symbol \"%s\"; did you mean \"%s\"?", name, nearest);
    return FAIL(error, FB_UNUSABLE, "there is no symbol \"%s\"%s", name,
                names[0] == NULL ? ", nor any other; put the assembler's symbol file beside the program"
                                 : "");
}

/* A symbol file knows more than a listing, where there is both. */
static bool look_up(const Symbols *symbols, const char *name, unsigned *value)
{
    gpointer label = NULL;
    if (symbols_value(symbols, name, value))
        return true;
    const bool is_label = g_hash_table_lookup_extended(symbols->labels, name, NULL, &label);
    *value = GPOINTER_TO_UINT(label);
    return is_label && *value != SEVERAL_ADDRESSES;
}

bool place_find(const Symbols *symbols, const char *place, unsigned *value, GError **error)
{
    if (look_up(symbols, place, value) || read_number(place, value))
        return true;
    const char *sign = place + strcspn(place, "+-");
    g_autofree char *name = g_strstrip(g_strndup(place, (size_t)(sign - place)));
    g_autofree char *rest = g_strstrip(g_strdup(*sign != '\0' ? sign + 1 : "0"));
    unsigned offset = 0;
    if (!read_number(rest, &offset))
        return FAIL(error, FB_UNUSABLE, "in \"%s\", only a number can follow the symbol", place);
    if (!look_up(symbols, name, value) && !read_number(name, value))
        return refuse_symbol(symbols, name, error);
    *value = *sign == '-' ? *value - offset : *value + offset;
    return true;
}

char *place_with_line(const char *name, const SourceLine *line)
{
    line = source_line_to_show(line);
    return line != NULL ? g_strdup_printf("%s (%s:%u)", name, line->file, line->line) : g_strdup(name);
}
