#include "kits/source.h"

#include "kits/names.h"

void source_equate(GString *text, const char *name, const char *word, unsigned value, const char *comment)
{
    enum { LEAST_ADDRESS = 0x400, COMMENT_COLUMN = 34 };
    g_autofree char *statement =
        g_strdup_printf(value >= LEAST_ADDRESS ? "%-23s %s $%04X" : "%-23s %s %u", name, word, value);
    if (comment != NULL)
        g_string_append_printf(text, "%-*s; %s\n", COMMENT_COLUMN, statement, comment);
    else
        g_string_append_printf(text, "%s\n", statement);
}

void source_bytes(GString *text, const char *directive, const uint8_t *bytes, size_t count,
                  unsigned to_a_line)
{
    for (size_t i = 0; i < count; i++) {
        if (i % to_a_line == 0)
            g_string_append_printf(text, "        %s ", directive);
        g_string_append_printf(text, "$%02X%c", bytes[i],
                               i + 1 == count || (i + 1) % to_a_line == 0 ? '\n' : ',');
    }
}

void source_hook_calls(GString *text, const Scene *scene, const char *instruction)
{
    for (unsigned i = 0; i < scene->hooks->len; i++)
        g_string_append_printf(text, "        %s %s\n", instruction, scene_hook(scene, i)->name);
}

void acme_equate(GString *text, const char *name, unsigned value, const char *comment)
{
    source_equate(text, name, "=", value, comment);
}

void acme_names(GString *text, const GArray *names)
{
    for (unsigned i = 0; i < names->len; i++) {
        g_autofree char *symbol = name_symbol(&g_array_index(names, Name, i));
        acme_equate(text, symbol, g_array_index(names, Name, i).value, NULL);
    }
}

void acme_column(GString *text, const char *label, const void *first, size_t stride, size_t count)
{
    enum { BYTES_TO_A_LINE = 16 };
    g_autofree uint8_t *bytes = g_malloc(count + 1);
    for (size_t i = 0; i < count; i++)
        bytes[i] = ((const uint8_t *)first)[i * stride];
    g_string_append_printf(text, "%s\n", label);
    source_bytes(text, "!byte", bytes, count, BYTES_TO_A_LINE);
}

void acme_columns(GString *text, const char *const *labels, const uint8_t *rows, size_t count)
{
    const size_t columns = g_strv_length((char **)labels);
    for (size_t i = 0; i < columns; i++)
        acme_column(text, labels[i], rows + i, columns, count);
}
