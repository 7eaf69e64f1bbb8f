#include "kits/bbc/emit.h"
#include "kits/source.h"

static void write_table(GString *text, const char *comment, const char *const *labels, const uint8_t *rows,
                        size_t count)
{

    g_string_append_printf(text, "\n; %s\n", comment);
    acme_columns(text, labels, rows, count);
}

static void write_caves(const Caves *caves, GString *text)
{
    uint8_t waves[WORLD_TILES + 2];
    uint8_t plants[MOST_ROCKS][2][PLANTS];
    for (size_t i = 0; i < sizeof waves; i++)
        waves[i] = caves->waves[i % WORLD_TILES];
    for (unsigned i = 0; i < caves->rock_count; i++) {
        memcpy(plants[i][0], caves->rocks[i].floor, PLANTS);
        memcpy(plants[i][1], caves->rocks[i].ceiling, PLANTS);
    }
    g_string_append(text, "\n; What the seed gives. The first two come again at the end.\nfb_cave_tables\n");
    acme_column(text, "fb_waves", waves, 1, sizeof waves);
    acme_column(text, "fb_rock_tops", &caves->rocks->top, sizeof(Rock), caves->rock_count);
    acme_column(text, "fb_rock_grounds", &caves->rocks->ground, sizeof(Rock), caves->rock_count);
    acme_column(text, "fb_rock_slopes", &caves->rocks->slope, sizeof(Rock), caves->rock_count);
    acme_column(text, "fb_plants", plants, 1, caves->rock_count * sizeof *plants);
    g_string_append(text, "fb_cave_tables_end\n");
}

static void write_overlay(const Plan *plan, GString *text)
{
    enum { BAND = 8 };
    static const char *const HALVES[][2] = {{"fb_span_lows", "<"}, {"fb_span_highs", ">"}};
    uint8_t firsts[WORLD_TILES / BAND];
    for (unsigned band = 0, span = 0; band < sizeof firsts; band++) {
        while (span < plan->span_count && plan->spans[span].y < band * BAND)
            span++;
        firsts[band] = (uint8_t)span;
    }
    g_string_append(
        text, "\n; The overlay: the first span for each eight rows, and the spans, with one of no length.\n"
              "fb_overlay\n");
    acme_column(text, "fb_first_spans", firsts, 1, sizeof firsts);
    acme_column(text, "fb_span_ys", &plan->spans->y, sizeof(Stretch), plan->span_count);
    g_string_append(text, "        !byte $FF\n");
    acme_column(text, "fb_span_xs", &plan->spans->x, sizeof(Stretch), plan->span_count);
    acme_column(text, "fb_span_lengths", &plan->spans->length, sizeof(Stretch), plan->span_count);
    g_string_append(text, "        !byte 0\n");
    for (size_t half = 0; half < 2; half++) {
        g_string_append_printf(text, "%s\n", HALVES[half][0]);
        for (unsigned i = 0; i < plan->span_count; i++)
            g_string_append_printf(text, "        !byte %sfb_span%u\n", HALVES[half][1], i);
    }
    for (unsigned i = 0; i < plan->span_count; i++) {
        const Stretch *span = &plan->spans[i];
        g_autofree char *label = g_strdup_printf("fb_span%u ; from (%u, %u)", i, span->x, span->y);
        acme_column(text, label, &plan->tables.overlay[span->y][span->x], 1, span->length);
    }
    g_string_append(text, "fb_overlay_end\n");
}

static void write_entries(const Tables *tables, GString *text)
{
    static const char *const LABELS[] = {"fb_entry_xs",
                                         "fb_entry_tiles",
                                         "fb_entry_kinds",
                                         "fb_entry_flags",
                                         "fb_first_entry_data",
                                         "fb_entry_data",
                                         NULL};
    uint8_t rows[MOST_ENTRIES][G_N_ELEMENTS(LABELS) - 1];
    uint8_t ends[PLACEHOLDERS + 1] = {0};
    for (unsigned i = 0; i < tables->entry_count; i++) {
        const Entry *entry = &tables->entries[i];
        const uint8_t row[] = {entry->x, entry->tile, entry->kind, entry->flips | entry->is_nest, entry->data,
                               0};
        memcpy(rows[i], row, sizeof row);
        memset(&ends[entry->placeholder + 1], (int)i + 1, (size_t)PLACEHOLDERS - entry->placeholder);
    }
    write_table(text, "The tertiary entries, list by list.", LABELS, (const uint8_t *)rows,
                tables->entry_count);
    acme_column(text, "fb_list_ends", ends, 1, sizeof ends);
    acme_column(text, "fb_default_tiles", tables->default_tiles, 1, PLACEHOLDERS);
}

static void write_objects(const Plan *plan, GString *text)
{
    static const char *const OF_KINDS[] = {"fb_kind_looks", "fb_kind_margins", NULL};
    static const char *const OF_PARKED[] = {"fb_first_parked", "; x", "; y", "; the rest", NULL};
    static const char *const OF_SLOTS[] = {
        "fb_first_slots", "; the fraction of y", "; x", "; y", "; the look",
        "fb_first_flips", "fb_first_kinds",      NULL};
    const Tables *tables = &plan->tables;
    uint8_t kinds[MOST_LOOKS][2];
    uint8_t slots[SLOTS][G_N_ELEMENTS(OF_SLOTS) - 1];
    for (unsigned i = 0; i < tables->kind_count; i++) {
        kinds[i][0] = tables->kinds[i].look;
        kinds[i][1] = (uint8_t)(tables->kinds[i].margin | tables->kinds[i].parks << 7);
    }
    for (unsigned i = 0; i < tables->own_slots; i++) {
        const Figure *figure = &plan->first.slots[i].figure;
        const uint8_t row[] = {
            (uint8_t)figure->place.x,        (uint8_t)figure->place.y, (uint8_t)(figure->place.x >> 8),
            (uint8_t)(figure->place.y >> 8), figure->sprite,           figure->flips,
            plan->first.slots[i].kind};
        memcpy(slots[i], row, sizeof row);
    }
    write_table(text, "For each kind.", OF_KINDS, (const uint8_t *)kinds, tables->kind_count);
    write_table(text, "The slots at the start.", OF_SLOTS, (const uint8_t *)slots, tables->own_slots);
    write_table(text, "The secondary entries at the start.", OF_PARKED, (const uint8_t *)plan->first.parked,
                plan->item_count);
}

static void write_backdrops(const Plan *plan, GString *text)
{
    static const char *const LABELS[] = {"fb_backdrop_xs",
                                         "fb_backdrop_ys",
                                         "fb_backdrop_skies",
                                         "fb_backdrop_waters",
                                         "fb_backdrop_water_fractions",
                                         NULL};
    uint8_t rows[MOST_BACKDROPS][G_N_ELEMENTS(LABELS) - 1];
    for (unsigned i = 0; i < plan->backdrop_count; i++) {
        const Backdrop *backdrop = &plan->backdrops[i];
        const uint8_t row[] = {(uint8_t)backdrop->x, (uint8_t)backdrop->y, (uint8_t)backdrop->sky,
                               (uint8_t)(backdrop->water >> 8), (uint8_t)backdrop->water};
        memcpy(rows[i], row, sizeof row);
    }
    write_table(text, "For each backdrop.", LABELS, (const uint8_t *)rows, plan->backdrop_count);
}

void pipeline_write_places(const Plan *plan, GString *text)
{
    if (plan->tables.caves.rock_count > 0)
        write_caves(&plan->tables.caves, text);
    if (plan->span_count > 0)
        write_overlay(plan, text);
    write_entries(&plan->tables, text);
    write_objects(plan, text);
    write_backdrops(plan, text);
}
