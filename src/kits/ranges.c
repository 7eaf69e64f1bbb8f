#include "kits/ranges.h"

Range range_between(const Symbols *symbols, const char *name, const char *label, unsigned line)
{
    g_autofree char *end_label = g_strconcat(label, "_end", NULL);
    Range range = {.name = name, .line = line};
    if (!symbols_value(symbols, label, &range.start) || !symbols_value(symbols, end_label, &range.end) ||
        range.end < range.start)
        range.start = range.end = 0;
    return range;
}

Range range_of_zero_page(const Symbols *symbols, unsigned start, unsigned line)
{
    unsigned end = start;
    symbols_value(symbols, "fb_zero_page_end", &end);
    return (Range){"the kit's zero page", start, MAX(start, end), line};
}

Range range_reserved(const Scene *scene, unsigned index)
{
    const Reserve *reserve = &g_array_index(scene->reserves, Reserve, index);
    return (Range){reserve->name, reserve->start, reserve->start + reserve->bytes, reserve->line};
}

bool check_overlaps(const Scene *scene, const Range *ranges, unsigned count, GError **error)
{
    for (unsigned i = 0; i < count + scene->reserves->len; i++) {
        for (unsigned j = 0; j < i; j++) {
            const Range a = j < count ? ranges[j] : range_reserved(scene, j - count);
            const Range b = i < count ? ranges[i] : range_reserved(scene, i - count);
            if (MAX(a.start, b.start) < MIN(a.end, b.end))
                return scene_fail(scene, b.line != 0 ? b.line : a.line, error, FB_FALLS_SHORT,
                                  "%s ($%02X-$%02X) and %s ($%02X-$%02X) overlap by %u bytes%s", a.name,
                                  a.start, a.end - 1, b.name, b.start, b.end - 1,
                                  MIN(a.end, b.end) - MAX(a.start, b.start),
                                  j < count && i >= count ? "; `place` can move the kit" : "");
        }
    }
    return true;
}

void range_add_hint(GString *hints, Range range, const char *kind)
{
    if (range_size(range) > 0)
        g_string_append_printf(hints, "region { \"%s\", start = 0x%04X, bytes = %u, kind = \"%s\" }\n",
                               range.name, range.start, range_size(range), kind);
}
