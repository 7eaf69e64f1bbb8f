#include "report/map.h"

#include "base/files.h"

enum { MOST_SHOWN = 30 };

json_t *map_json_read(const char *path, GError **error)
{
    g_autofree char *text = file_read_text(path, error);
    json_error_t problem;
    json_t *report = text != NULL ? json_loads(text, 0, &problem) : NULL;
    if (report != NULL && json_is_array(json_object_get(report, "parts")) &&
        json_is_object(json_object_get(report, "totals")))
        return report;
    if (report != NULL)
        g_set_error(error, FB_ERROR, FB_UNUSABLE, "%s: not what \"flyback map --json\" writes", path);
    else if (text != NULL && problem.line < 0)
        g_set_error(error, FB_ERROR, FB_UNUSABLE, "%s: too little memory to read it", path);
    else if (text != NULL)
        g_set_error(error, FB_ERROR, FB_UNUSABLE, "%s:%d: %s", path, problem.line, problem.text);
    json_decref(report);
    return NULL;
}

static json_int_t number_in(const json_t *object, const char *key)
{
    return CLAMP(json_integer_value(json_object_get(object, key)), INT32_MIN, INT32_MAX);
}

/* Those with one name and kind are added up. */
static void add_size(json_t *changes, const char *side, const char *kind, const char *name, json_int_t bytes)
{
    if (kind == NULL || name == NULL)
        return;
    g_autofree char *key = g_strconcat(kind, " ", name, NULL);
    if (json_object_get(changes, key) == NULL)
        json_object_set_new(
            changes, key,
            json_pack("{s:s, s:s, s:i, s:i}", "name", name, "kind", kind, "before", 0, "after", 0));
    json_t *change = json_object_get(changes, key);
    json_object_set_new(change, side, json_integer(number_in(change, side) + bytes));
}

static void add_sizes(json_t *changes, const char *side, json_t *report)
{
    for (Group group = 0; group < GROUPS; group++)
        add_size(changes, side, "total", group_title(group),
                 number_in(json_object_get(json_object_get(report, "totals"), group_id(group)), "bytes"));
    add_size(changes, side, "total", "unused", number_in(report, "free"));
    const json_t *parts = json_object_get(report, "parts");
    for (size_t i = 0; i < json_array_size(parts); i++) {
        const json_t *part = json_array_get(parts, i);
        add_size(changes, side, json_string_value(json_object_get(part, "kind")),
                 json_string_value(json_object_get(part, "name")), number_in(part, "bytes"));
    }
}

static bool is_total(const json_t *change)
{
    return strcmp(json_string_value(json_object_get(change, "kind")), "total") == 0;
}

static int by_growth(const void *a, const void *b)
{
    const json_t *first = *(json_t *const *)a;
    const json_t *second = *(json_t *const *)b;
    if (is_total(first) || is_total(second))
        return is_total(second) - is_total(first);
    return (number_in(first, "change") < number_in(second, "change")) -
           (number_in(first, "change") > number_in(second, "change"));
}

json_t *json_growth(json_t *old, json_t *new)
{
    json_t *changes = json_object();
    g_autoptr(GPtrArray) changed = g_ptr_array_new();
    add_sizes(changes, "after", new);
    add_sizes(changes, "before", old);
    for (void *at = json_object_iter(changes); at != NULL; at = json_object_iter_next(changes, at)) {
        json_t *change = json_object_iter_value(at);
        json_object_set_new(change, "change",
                            json_integer(number_in(change, "after") - number_in(change, "before")));
        if (number_in(change, "change") != 0)
            g_ptr_array_add(changed, change);
    }
    g_ptr_array_sort(changed, by_growth);
    json_t *growth = json_array();
    for (unsigned i = 0; i < changed->len; i++)
        json_array_append(growth, changed->pdata[i]);
    json_decref(changes);
    return growth;
}

void say_growth(json_t *growth, const char *old_path)
{
    const size_t count = json_array_size(growth);
    end_line(stdout);
    say(stdout, STYLE_BOLD, count > 0 ? "against %s" : "nothing has changed in size since %s", old_path);
    end_line(stdout);
    for (size_t i = 0; i < MIN(count, MOST_SHOWN); i++) {
        const json_t *change = json_array_get(growth, i);
        const json_int_t before = number_in(change, "before");
        const json_int_t after = number_in(change, "after");
        say(stdout, STYLE_PLAIN, "%+7" JSON_INTEGER_FORMAT " %7" JSON_INTEGER_FORMAT "  %-8s  %s%s",
            after - before, after, json_string_value(json_object_get(change, "kind")),
            json_string_value(json_object_get(change, "name")),
            is_total(change) ? ""
            : before == 0    ? " (new)"
            : after == 0     ? " (gone)"
                             : "");
        end_line(stdout);
    }
    if (count > MOST_SHOWN) {
        say(stdout, STYLE_FAINT, "and %zu more, which --json lists", count - MOST_SHOWN);
        end_line(stdout);
    }
}
