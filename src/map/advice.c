#include "map/advice.h"

const char *advice_id(AdviceKind kind)
{
    static const char *const IDS[] = {"unused", "unreachable", "duplicate", "no-effect", "alias"};
    return IDS[kind];
}

static void advice_clear(void *advice)
{
    g_ptr_array_unref(((Advice *)advice)->names);
    g_free(((Advice *)advice)->message);
}

GArray *advice_list_new(void)
{
    GArray *list = g_array_new(FALSE, FALSE, sizeof(Advice));
    g_array_set_clear_func(list, advice_clear);
    return list;
}

Advice *advice_add(GArray *list, AdviceKind kind, const Atom *atom, uint32_t bytes, const char *format, ...)
{
    Advice advice = {kind, .bytes = bytes, .names = g_ptr_array_new_with_free_func(g_free), .where = {atom}};
    va_list arguments;
    va_start(arguments, format);
    advice.message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (atom != NULL) {
        advice.layer = atom->stretch->layer;
        advice.at = atom->start;
        advice.address = atom->address;
    }
    g_array_append_val(list, advice);
    return &g_array_index(list, Advice, list->len - 1);
}

static int by_kind_and_place(const void *a, const void *b)
{
    const Advice *pair[] = {a, b};
    uint64_t keys[2];
    for (unsigned i = 0; i < 2; i++)
        keys[i] = (uint64_t)pair[i]->kind << 32 | pair[i]->layer->number << 16 | pair[i]->at;
    return (keys[0] > keys[1]) - (keys[0] < keys[1]);
}

void advice_sort(GArray *list)
{
    g_array_sort(list, by_kind_and_place);
}
