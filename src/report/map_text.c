#include "report/map.h"

#include "base/text.h"

enum { LARGEST_SHOWN = 8 };

static void say_heading(const char *heading)
{
    end_line(stdout);
    say(stdout, STYLE_BOLD, "%s", heading);
    end_line(stdout);
}

static void say_count(uint32_t count, Style style)
{
    say(stdout, count > 0 ? style : STYLE_FAINT, count > 0 ? " %7u" : " %7.0u", count);
}

static void say_regions(const Map *map, unsigned first, unsigned end)
{
    const Layer *layer = map_region(map, first)->layer;
    const bool has_run = map->watch != NULL && layer->number == 0;
    g_autofree char *title = layer->number > 0 ? layer_title(layer) : NULL;
    if (title != NULL)
        say_heading(title);
    say(stdout, STYLE_FAINT, "%-11s %7s %7s%s  %-9s  %s", "", "bytes", "unused",
        has_run ? "     run    read written" : "", "kind", "name");
    end_line(stdout);
    for (unsigned i = end; i-- > first;) {
        const Region *region = map_region(map, i);
        say(stdout, STYLE_PLAIN, "$%04X-$%04X %7u", region->start, region->start + region->bytes - 1,
            region->bytes);
        say_count(region->unused, STYLE_GOOD);
        for (unsigned touch = 0; touch < TOUCH_KINDS && has_run; touch++)
            say_count(region->touched[touch], STYLE_PLAIN);
        say(stdout, region->group <= GROUP_SYSTEM ? STYLE_FAINT : STYLE_PLAIN, "  %-9s  %s",
            region_kind_name(region->kind), region->name);
        end_line(stdout);
    }
}

char *describe_map_summary(const Map *map)
{
    static const char *const WHAT[] = {"unused", "unreachable", "in duplicates", "without effect"};
    GString *text = g_string_new(NULL);
    const Total all = map_total(map);
    g_string_printf(text, "%-17s %7s %7s\n", "memory", "bytes", "unused");
    for (Group group = 0; group < GROUPS; group++) {
        const Total total = map->totals[group];
        if (total.bytes > 0)
            g_string_append_printf(text, total.unused > 0 ? "%-17s %7u %7u\n" : "%-17s %7u%.0u\n",
                                   group_title(group), total.bytes, total.unused);
    }
    g_string_append_printf(text, "%-17s %7u %7u\n", "in all", all.bytes, all.unused);
    if (map->free > all.unused)
        g_string_append_printf(text, "%-17s %7s %7u\n", "with all banks", "", map->free);
    uint32_t bytes[ADVICE_KINDS] = {0};
    for (unsigned i = 0; i < map->findings->len; i++)
        bytes[g_array_index(map->findings, Advice, i).kind] += g_array_index(map->findings, Advice, i).bytes;
    g_string_append(text, "bytes in findings:");
    for (unsigned kind = 0; kind < G_N_ELEMENTS(WHAT); kind++)
        g_string_append_printf(text, " %u %s%s", bytes[kind], WHAT[kind],
                               kind + 1 < G_N_ELEMENTS(WHAT) ? "," : "\n");
    return g_string_free(text, FALSE);
}

static void say_largest(const Map *map, bool routines)
{
    for (unsigned i = 0, shown = 0; i < map->parts->len && shown < LARGEST_SHOWN; i++) {
        const Part *part = &g_array_index(map->parts, Part, i);
        if ((part->kind == PART_ROUTINE) != routines)
            continue;
        if (shown++ == 0)
            say_heading(routines ? "largest routines" : "largest tables");
        g_autofree char *place = atom_place(part->first);
        say(stdout, STYLE_PLAIN, "$%04X %7u  %-24s", part->first->address, part->bytes, part->name);
        say(stdout, STYLE_FAINT, " %s", place);
        end_line(stdout);
    }
}

static void say_advice(const Map *map, const Advice *advice)
{
    const Atom *atom = advice->where[0];
    const SourceLine *line = atom != NULL ? source_line_to_show(atom->source) : NULL;
    g_autofree char *layer =
        advice->layer->number > 0 && advice->kind != ADVICE_ALIAS ? layer_title(advice->layer) : NULL;
    if (line != NULL)
        say(stdout, STYLE_BOLD, "%s:%u: ", line->file, line->line);
    say(stdout, STYLE_PLAIN, "$%04X%s%s", advice->address, layer != NULL ? " in " : "",
        layer != NULL ? layer : "");
    if (advice->kind != ADVICE_ALIAS)
        say(stdout, STYLE_PLAIN, ", %u byte%s", advice->bytes, plural(advice->bytes));
    if (advice->kind == ADVICE_NO_EFFECT) {
        char text[32];
        atom_disassemble(map->contents, atom, text, sizeof text);
        say(stdout, STYLE_PLAIN, ", %s", text);
    }
    say(stdout, STYLE_PLAIN, ": %s ", advice->message);
    say(stdout, STYLE_FAINT, "[%s]", advice_id(advice->kind));
    end_line(stdout);
}

static void say_run(const Map *map)
{
    const Watch *watch = map->watch;
    g_autofree char *heading =
        g_strdup_printf("in %" PRIu64 " frame%s", watch->frames, plural(watch->frames));
    say_heading(heading);
    if (watch->has_stack)
        say(stdout, STYLE_PLAIN,
            "the stack went from $%04X down to $%04X, which left %u byte%s above $%04X (%s)",
            watch->stack_high, watch->stack_low, map->stack_room, plural(map->stack_room),
            (uint16_t)(watch->stack_low - map->stack_room - 1),
            map->below_stack != NULL ? map->below_stack : "the top of memory");
    else
        say(stdout, STYLE_PLAIN, "the stack held no return address");
    end_line(stdout);
    for (unsigned i = 0; i < map->heaps->len; i++) {
        const Heap *heap = &g_array_index(map->heaps, Heap, i);
        if (heap->high != NO_ADDRESS)
            say(stdout, STYLE_PLAIN, "%s was filled from $%04X up to $%04X", heap->hint->name, heap->low,
                heap->high);
        else
            say(stdout, STYLE_PLAIN, "%s was not filled", heap->hint->name);
        end_line(stdout);
    }
    if (map->withdrawn->len > 0)
        say_heading("withdrawn, since the run contradicts them");
    for (unsigned i = 0; i < map->withdrawn->len; i++)
        say_advice(map, &g_array_index(map->withdrawn, Advice, i));
}

void say_map(const Map *map)
{
    for (unsigned first = 0, end = 1; end <= map->regions->len; end++) {
        if (end == map->regions->len || map_region(map, end)->layer != map_region(map, first)->layer) {
            say_regions(map, first, end);
            first = end;
        }
    }
    say_largest(map, true);
    say_largest(map, false);
    for (unsigned i = 0; i < map->findings->len; i++) {
        const Advice *advice = &g_array_index(map->findings, Advice, i);
        if (i == 0 || (advice->kind == ADVICE_ALIAS && advice[-1].kind != ADVICE_ALIAS))
            say_heading(advice->kind == ADVICE_ALIAS ? "shared locations" : "bytes to be had back");
        say_advice(map, advice);
    }
    if (map->watch != NULL)
        say_run(map);
    if (map->notes->len > 0)
        say_heading("what could not be told");
    for (unsigned i = 0; i < map->notes->len; i++) {
        say(stdout, STYLE_PLAIN, "%s", (const char *)map->notes->pdata[i]);
        end_line(stdout);
    }
    g_autofree char *summary = describe_map_summary(map);
    char *rest = summary;
    end_line(stdout);
    for (const char *line; (line = text_next_line(&rest)) != NULL; end_line(stdout))
        say(stdout, line == summary ? STYLE_BOLD : STYLE_PLAIN, "%s", line);
}
