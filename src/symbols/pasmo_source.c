#include "symbols/pasmo_source.h"

#include "base/files.h"
#include "base/text.h"
#include "symbols/inventory.h"

enum { DEEPEST_INCLUDES = 64 };

static const char WORD[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_$?@.";

typedef struct {
    char *text, *rest;
    const char *name;
    unsigned number;
} OpenFile;

typedef struct {
    PasmoSource *source;
    Symbols *symbols;
    OpenFile files[DEEPEST_INCLUDES + 1];
    unsigned depth;
    size_t size; /* of all that has been read, each time that it was included */
} Loader;

char *pasmo_find_file(const PasmoSearch *search, const char *name)
{
    const char *known = g_hash_table_lookup(search->paths, name);
    if (known != NULL)
        return g_file_test(known, G_FILE_TEST_IS_REGULAR) ? g_strdup(known) : NULL;
    for (unsigned i = 0; i < search->folders->len; i++) {
        g_autofree char *path = file_resolve(search->folders->pdata[i], name);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&path);
    }
    return NULL;
}

static const char *end_of_string(const char *opening)
{
    const char *at = opening + 1;
    while (*at != '\0' && *at != *opening)
        at += *opening == '"' && at[0] == '\\' && at[1] != '\0' ? 2 : 1;
    return at + (*at != '\0');
}

static const char *end_of_token(const char *at)
{
    if (*at == '"' || *at == '\'')
        return end_of_string(at);
    if (at[0] == '#' && at[1] == '#')
        return at + 2;
    if (g_ascii_strncasecmp(at, "af'", 3) == 0)
        return at + 3;
    /* The digits of "#BC" and "&D" are not registers. */
    const bool prefixed = (*at == '#' || *at == '&') && g_ascii_isxdigit(at[1]);
    return at + MAX(prefixed + strspn(at + prefixed, WORD), 1);
}

static void add_token(PasmoSource *source, PasmoLine *line, const char *start, size_t length)
{
    g_autofree char *token = g_strndup(start, *start == '"' || *start == '\'' ? 1 : length);
    g_ptr_array_add(source->tokens, g_string_chunk_insert_const(source->words, token));
    line->token_count++;
}

/* Gives the name of the file that the line includes, if it does. */
static char *split_line(PasmoSource *source, PasmoLine *line, const char *text)
{
    const char *at = text + strspn(text, G_CSET_DIGITS); /* a line number */
    while (*(at += strspn(at, " \t\f\v\x1A")) != '\0' && *at != ';') {
        const char *end = end_of_token(at);
        add_token(source, line, at, (size_t)(end - at));
        if (line->token_count == 1 &&
            g_ascii_strcasecmp(source->tokens->pdata[line->first_token], "include") == 0) {
            const char *name = end + strspn(end, " \t");
            const bool quoted = *name == '"' || *name == '\'';
            return g_strndup(name + quoted, strcspn(name + quoted, !quoted        ? " \t"
                                                                   : *name == '"' ? "\""
                                                                                  : "'"));
        }
        at = end;
    }
    return NULL;
}

static bool open_file(Loader *loader, const char *path, GError **error)
{
    if (loader->depth > DEEPEST_INCLUDES)
        return FAIL(error, FB_UNUSABLE, "%s: includes are more than %d deep", path, DEEPEST_INCLUDES);
    char *text = file_read_listing(path, error);
    if (text == NULL)
        return false;
    loader->files[loader->depth++] = (OpenFile){text, text, symbols_file_name(loader->symbols, path), 0};
    inventory_add_source(loader->symbols->inventory, loader->files[loader->depth - 1].name);
    loader->size += strlen(text) + 1024; /* so that empty files count too */
    return loader->size <= (size_t)MAX_TEXT_MIB << 20 ||
           FAIL(error, FB_UNUSABLE, "%s: with its includes, the source is larger than the limit of %d MiB",
                loader->files[0].name, MAX_TEXT_MIB);
}

static void close_file(Loader *loader)
{
    g_free(loader->files[--loader->depth].text);
    if (loader->depth == 0)
        return;
    const OpenFile *file = &loader->files[loader->depth - 1];
    PasmoLine line = {file->name, "", file->number, .first_token = loader->source->tokens->len};
    add_token(loader->source, &line, PASMO_END_OF_INCLUDE, strlen(PASMO_END_OF_INCLUDE));
    g_array_append_val(loader->source->lines, line);
}

static bool take_line(Loader *loader, char *text, const PasmoSearch *search, GError **error)
{
    PasmoSource *source = loader->source;
    OpenFile *file = &loader->files[loader->depth - 1];
    PasmoLine line = {.file = file->name, .number = ++file->number, .first_token = source->tokens->len};
    g_autofree char *name = split_line(source, &line, text);
    if (line.token_count == 0)
        return true;
    g_autofree char *path = name != NULL ? pasmo_find_file(search, name) : NULL;
    line.text = g_string_chunk_insert_const(loader->symbols->strings, g_strstrip(text));
    line.lacks_file = name != NULL && path == NULL;
    g_array_append_val(source->lines, line);
    if (line.lacks_file && source->lacking == NULL)
        source->lacking = g_strdup_printf("%s:%u: %s", line.file, line.number, name);
    return path == NULL || open_file(loader, path, error);
}

PasmoSource *pasmo_source_read(Symbols *symbols, const char *path, const PasmoSearch *search, GError **error)
{
    g_autoptr(PasmoSource) source = g_new(PasmoSource, 1);
    *source = (PasmoSource){g_array_new(FALSE, FALSE, sizeof(PasmoLine)), g_ptr_array_new(),
                            g_string_chunk_new(4096), NULL};
    Loader loader = {.source = source, .symbols = symbols};
    bool fine = open_file(&loader, path, error);
    while (loader.depth > 0) {
        char *text = fine ? text_next_line(&loader.files[loader.depth - 1].rest) : NULL;
        if (text != NULL)
            fine = take_line(&loader, text, search, error);
        else
            close_file(&loader);
    }
    return fine ? g_steal_pointer(&source) : NULL;
}

void pasmo_source_free(PasmoSource *source)
{
    g_array_unref(source->lines);
    g_ptr_array_unref(source->tokens);
    g_string_chunk_free(source->words);
    g_free(source->lacking);
    g_free(source);
}
