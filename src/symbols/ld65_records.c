#include "symbols/ld65_records.h"

#include "base/text.h"

enum { MOST_FIELDS = 16, DEEPEST_SCOPE = 16, LONGEST_NAME = 256, GREATEST = 1 << 30 };

/* KIND<tab>NAME=VALUE,NAME="VALUE" */
typedef struct {
    const char *names[MOST_FIELDS], *values[MOST_FIELDS];
    unsigned count;
} Fields;

static Fields split_fields(char *text)
{
    Fields fields = {0};
    for (char *value; fields.count < MOST_FIELDS && (value = strchr(text, '=')) != NULL; fields.count++) {
        *value++ = '\0';
        const bool quoted = *value == '"';
        fields.names[fields.count] = text;
        fields.values[fields.count] = value + quoted;
        text = value + quoted + strcspn(value + quoted, quoted ? "\"" : ",");
        if (*text != '\0')
            *text++ = '\0';
        text += quoted && *text == ',';
    }
    return fields;
}

static const char *text_of(const Fields *fields, const char *name)
{
    for (unsigned i = 0; i < fields->count; i++)
        if (strcmp(fields->names[i], name) == 0)
            return fields->values[i];
    return NULL;
}

static int64_t number_of(const Fields *fields, const char *name)
{
    const char *text = text_of(fields, name);
    const guint64 number = text != NULL ? g_ascii_strtoull(text, NULL, 0) : GREATEST;
    return number < GREATEST ? (int64_t)number : LD65_NONE;
}

static void *keep(GHashTable *kind, const Fields *fields, const void *record, size_t size)
{
    const int64_t id = number_of(fields, "id");
    if (id < 0 || ld65_record(kind, id) != NULL)
        return NULL;
    void *kept = g_memdup2(record, size);
    g_hash_table_insert(kind, GUINT_TO_POINTER((unsigned)id), kept);
    return kept;
}

static void take_record(Ld65Records *records, const char *kind, const Fields *fields)
{
    const char *name = text_of(fields, "name");
    if (strcmp(kind, "file") == 0 && name != NULL) {
        const Ld65File file = {name, .size = number_of(fields, "size")};
        keep(records->files, fields, &file, sizeof file);
    } else if (strcmp(kind, "line") == 0) {
        const Ld65Line line = {number_of(fields, "file"), number_of(fields, "line"),
                               MAX(number_of(fields, "type"), 0), MAX(number_of(fields, "count"), 0),
                               text_of(fields, "span")};
        Ld65Line *kept = keep(records->lines, fields, &line, sizeof line);
        if (kept != NULL)
            g_ptr_array_add(records->ordered_lines, kept);
    } else if (strcmp(kind, "seg") == 0) {
        const Ld65Segment segment = {text_of(fields, "oname"), MAX(number_of(fields, "start"), 0),
                                     .offset = MAX(number_of(fields, "ooffs"), 0),
                                     .size = MAX(number_of(fields, "size"), 0)};
        keep(records->segments, fields, &segment, sizeof segment);
    } else if (strcmp(kind, "span") == 0) {
        const Ld65Span span = {number_of(fields, "seg"), number_of(fields, "start"),
                               number_of(fields, "size"), text_of(fields, "type") != NULL};
        keep(records->spans, fields, &span, sizeof span);
    } else if (strcmp(kind, "scope") == 0 && name != NULL) {
        const Ld65Scope scope = {name, number_of(fields, "parent")};
        keep(records->scopes, fields, &scope, sizeof scope);
    } else if (strcmp(kind, "sym") == 0 && name != NULL && number_of(fields, "val") >= 0) {
        const Ld65Symbol symbol = {name,
                                   number_of(fields, "val"),
                                   number_of(fields, "seg"),
                                   number_of(fields, "scope"),
                                   number_of(fields, "def"),
                                   g_strcmp0(text_of(fields, "type"), "lab") == 0,
                                   text_of(fields, "parent") != NULL || strchr(name, '-') != NULL};
        g_array_append_val(records->symbols, symbol);
    }
}

static GHashTable *new_kind(void)
{
    return g_hash_table_new_full(NULL, NULL, NULL, g_free);
}

Ld65Records ld65_records_read(char *text)
{
    Ld65Records records = {new_kind(),       new_kind(), new_kind(),
                           new_kind(),       new_kind(), g_array_new(FALSE, FALSE, sizeof(Ld65Symbol)),
                           g_ptr_array_new()};
    for (char *line; (line = text_next_line(&text)) != NULL;) {
        char *tab = strchr(line, '\t');
        if (tab == NULL)
            continue;
        *tab = '\0';
        const Fields fields = split_fields(tab + 1);
        take_record(&records, line, &fields);
    }
    return records;
}

void ld65_records_clear(Ld65Records *records)
{
    g_hash_table_unref(records->files);
    g_hash_table_unref(records->lines);
    g_hash_table_unref(records->segments);
    g_hash_table_unref(records->spans);
    g_hash_table_unref(records->scopes);
    g_array_unref(records->symbols);
    g_ptr_array_unref(records->ordered_lines);
}

static char *full_name(const Ld65Records *records, const Ld65Symbol *symbol)
{
    GString *name = g_string_new(symbol->name);
    const Ld65Scope *scope = ld65_record(records->scopes, symbol->scope);
    for (unsigned depth = 0; scope != NULL && scope->parent != LD65_NONE && depth < DEEPEST_SCOPE; depth++) {
        g_string_prepend_len(g_string_prepend(name, "::"), scope->name,
                             (gssize)strnlen(scope->name, LONGEST_NAME));
        scope = ld65_record(records->scopes, scope->parent);
    }
    return g_string_free(name, FALSE);
}

static void note_value(GHashTable *values, const char *name, int64_t value)
{
    gpointer known = NULL;
    const bool differs =
        g_hash_table_lookup_extended(values, name, NULL, &known) && GPOINTER_TO_INT(known) != value;
    g_hash_table_insert(values, g_strdup(name), GINT_TO_POINTER(differs ? LD65_NONE : value));
}

/* A full name prevails over the short one that is spelt the same. */
void ld65_add_values(const Ld65Records *records, Symbols *symbols)
{
    g_autoptr(GHashTable) full = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) brief = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < records->symbols->len; i++) {
        const Ld65Symbol *symbol = &g_array_index(records->symbols, Ld65Symbol, i);
        if (symbol->is_local)
            continue;
        g_autofree char *name = full_name(records, symbol);
        note_value(full, name, symbol->value);
        note_value(brief, symbol->name, symbol->value);
    }
    GHashTable *const tables[] = {brief, full};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        GHashTableIter iterator;
        g_hash_table_iter_init(&iterator, tables[i]);
        for (gpointer name, value; g_hash_table_iter_next(&iterator, &name, &value);)
            if (GPOINTER_TO_INT(value) != LD65_NONE)
                symbols_add_value(symbols, name, GPOINTER_TO_UINT(value));
    }
}
