#include "testing/fields.h"

unsigned shape_size(const Shape *shape)
{
    unsigned size = 1;
    while (size < 4 && (shape->least < -(INT64_C(1) << (8 * size - 1)) ||
                        shape->most >= INT64_C(1) << (8 * size - (shape->least < 0))))
        size++;
    return size;
}

Field *fields_add(Fields *fields, const char *name, Shape shape)
{
    if (fields->fields == NULL)
        fields->fields = g_array_new(FALSE, FALSE, sizeof(Field));
    const Field field = {name, shape, .first = fields->value_count};
    g_array_append_val(fields->fields, field);
    fields->value_count += shape.count;
    return &g_array_index(fields->fields, Field, fields->fields->len - 1);
}

void fields_add_noise(Fields *fields, FbProcessor processor)
{
    const unsigned named = fields_count(fields);
    for (const Register *loose = registers_of(processor); loose->name != NULL; loose++) {
        bool is_free = loose->is_loose;
        for (unsigned i = 0; is_free && i < named; i++) {
            const Register *taken = register_named(processor, field_at(fields, i)->name);
            is_free = taken == NULL || !registers_overlap(taken, loose);
        }
        const Shape shape = {0, (1 << loose->bits) - 1, 1, .is_flag = loose->bits == 1};
        if (is_free)
            fields_add(fields, loose->name, shape)->is_noise = true;
    }
}

void fields_clear(Fields *fields)
{
    g_clear_pointer(&fields->fields, g_array_unref);
}

static void append_value(GString *text, const Shape *shape, int64_t value)
{
    if (shape->is_flag)
        g_string_append(text, value != 0 ? "true" : "false");
    else
        g_string_append_printf(text, "%" PRId64, value);
}

/* A long list gives only what is not as simple as can be. */
static void append_list(GString *text, const Shape *shape, const int64_t *values)
{
    enum { LONGEST_IN_FULL = 16 };
    const char *separator = "{ ";
    for (unsigned i = 0, next = 0; i < shape->count; i++) {
        if (shape->count > LONGEST_IN_FULL && values[i] == CLAMP(0, shape->least, shape->most))
            continue;
        g_string_append(text, separator);
        if (i != next)
            g_string_append_printf(text, "[%u] = ", i + 1);
        next += i == next;
        append_value(text, shape, values[i]);
        separator = ", ";
    }
    g_string_append(text, *separator == '{' ? "{}" : " }");
}

static bool is_lua_name(const char *name)
{
    static const char *const KEYWORDS[] = {
        "and",   "break", "do",  "else", "elseif", "end",    "false", "for",  "function", "goto",  "if", "in",
        "local", "nil",   "not", "or",   "repeat", "return", "then",  "true", "until",    "while", NULL};
    return !g_ascii_isdigit(name[0]) &&
           name[strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_")] == '\0' &&
           !g_strv_contains(KEYWORDS, name);
}

char *fields_describe(const Fields *fields, const int64_t *values, bool with_noise)
{
    GString *text = g_string_new("{");
    for (unsigned i = 0; i < fields_count(fields); i++) {
        const Field *field = field_at(fields, i);
        if (field->is_noise && (!with_noise || values[field->first] == 0))
            continue;
        g_string_append(text, text->len > 1 ? ", " : " ");
        if (field->is_numbered)
            g_string_append_printf(text, "[0x%04X] = ", field->address);
        else
            g_string_append_printf(text, is_lua_name(field->name) ? "%s = " : "[\"%s\"] = ", field->name);
        if (field->shape.is_list)
            append_list(text, &field->shape, values + field->first);
        else
            append_value(text, &field->shape, values[field->first]);
    }
    return g_string_free(g_string_append(text, text->len > 1 ? " }" : "}"), FALSE);
}

/* As the machine would hold it, and read with a sign if the shape has one. */
static int64_t wrapped(const Shape *shape, int64_t value)
{
    if (shape->is_flag)
        return value != 0;
    const int64_t range = INT64_C(1) << 8 * shape_size(shape);
    value &= range - 1;
    return shape->least < 0 && value >= range / 2 ? value - range : value;
}

static void append_difference(GString *text, const Field *field, unsigned index, int64_t actual,
                              int64_t expected)
{
    g_string_append_printf(text, "%s%s", text->len > 0 ? "; " : "", field->name);
    if (field->shape.is_list)
        g_string_append_printf(text, "[%u]", index + 1);
    for (unsigned i = 0; i < 2; i++) {
        const int64_t value = wrapped(&field->shape, i == 0 ? actual : expected);
        g_string_append(text, i == 0 ? " is " : ", not ");
        append_value(text, &field->shape, value);
        if (value > 9)
            g_string_append_printf(text, " ($%0*" PRIX64 ")", 2 * (int)shape_size(&field->shape),
                                   (uint64_t)value);
    }
}

char *fields_compare(const Fields *fields, const int64_t *actual, const int64_t *expected)
{
    enum { MOST_SHOWN = 4 };
    GString *text = NULL;
    unsigned count = 0;
    for (unsigned i = 0; i < fields_count(fields); i++) {
        const Field *field = field_at(fields, i);
        for (size_t at = field->first; at < field->first + field->shape.count; at++) {
            if (actual[at] == expected[at] || expected[at] == NO_VALUE ||
                wrapped(&field->shape, actual[at]) == wrapped(&field->shape, expected[at]))
                continue;
            text = text != NULL ? text : g_string_new(NULL);
            if (count++ < MOST_SHOWN)
                append_difference(text, field, (unsigned)(at - field->first), actual[at], expected[at]);
        }
    }
    if (count > MOST_SHOWN)
        g_string_append_printf(text, "; and %u more", count - MOST_SHOWN);
    return text != NULL ? g_string_free(text, FALSE) : NULL;
}
