/* Gives the dwellers their entries, and cuts the overlay into spans. */
#include "kits/bbc/plan.h"

enum { SPAN_OVERHEAD = 5 /* bytes, so a gap no longer than this is better stored */ };

static bool add_item(Plan *plan, const Dweller *item, GError **error)
{
    if (plan->item_count == PARKED)
        return scene_fail(
            plan->scene, item->line, error, FB_FALLS_SHORT,
            "the item at (%d, %d) is one more than the secondary table's %d; a fixture takes no room there",
            item->place.x / TILE, item->place.y / TILE, PARKED);
    plan->first.parked[plan->item_count++] =
        (Parked){(uint8_t)item->kind, (uint8_t)(item->place.x >> 8), (uint8_t)(item->place.y >> 8),
                 (uint8_t)(item->state << 4 | (item->place.x >> 4 & 12) | (item->place.y >> 6 & 3))};
    return true;
}

/* The entries of a list; or MOST_ENTRIES if one is for that column. */
static unsigned crowding(const Tables *tables, unsigned list, unsigned x)
{
    unsigned length = 0;
    for (const Entry *entry = tables->entries; entry < tables->entries + tables->entry_count; entry++) {
        if (entry->placeholder == list && entry->x == x)
            return MOST_ENTRIES;
        length += entry->placeholder == list;
    }
    return length;
}

/* A list is searched by x alone. So a dweller with a cell of its own gets a placeholder that the scene does
 * not use, and that no other has in its column: the one with the shortest list. */
static bool take_cell(Plan *plan, const Dweller *dweller, Entry *entry, GError **error)
{
    Tables *tables = &plan->tables;
    const unsigned y = dweller->place.y / TILE;
    const unsigned declared = plan->extras->placeholder_count;
    uint8_t *cell = &tables->overlay[y][entry->x];
    unsigned least = MOST_ENTRIES;
    for (unsigned list = declared; list < PLACEHOLDERS; list++) {
        const unsigned length = crowding(tables, list, entry->x);
        entry->placeholder = length < least ? (uint8_t)list : entry->placeholder;
        least = MIN(least, length);
    }
    if (least == MOST_ENTRIES)
        return scene_fail(
            plan->scene, dweller->line, error, FB_FALLS_SHORT,
            "at (%u, %u): a column of this world holds %u fixtures and nests, and this is one more", entry->x,
            y, PLACEHOLDERS - declared);
    if ((*cell & TYPE_BITS) < PLACEHOLDERS)
        return scene_fail(plan->scene, dweller->line, error, FB_UNUSABLE,
                          "the cell at (%u, %u) has a fixture, a nest or a placeholder already", entry->x, y);
    entry->tile = dweller->tile != NOT_GIVEN ? (uint8_t)(dweller->tile | dweller->flips)
                  : *cell == NOT_MAPPED      ? EMPTY
                                             : *cell;
    *cell = entry->placeholder;
    return true;
}

static bool add_entry(Plan *plan, const Dweller *dweller, GError **error)
{
    Tables *tables = &plan->tables;
    Entry entry = {.x = (uint8_t)(dweller->place.x / TILE),
                   .kind = (uint8_t)dweller->kind,
                   .flips = dweller->flips,
                   .data = (uint8_t)(dweller->state | (dweller->role == ROLE_NEST ? 0 : NOT_LIVE)),
                   .is_nest = dweller->role == ROLE_NEST};
    if (tables->entry_count == MOST_ENTRIES)
        return scene_fail(plan->scene, dweller->line, error, FB_FALLS_SHORT,
                          "this is one more than the %d fixtures and nests that there can be", MOST_ENTRIES);
    if (dweller->placeholder != NO_PLACEHOLDER) {
        entry.placeholder = (uint8_t)dweller->placeholder;
        entry.tile =
            dweller->tile != NOT_GIVEN ? (uint8_t)dweller->tile : tables->default_tiles[entry.placeholder];
        if (crowding(tables, entry.placeholder, entry.x) == MOST_ENTRIES)
            return scene_fail(plan->scene, dweller->line, error, FB_UNUSABLE,
                              "that placeholder has something in column %u already", entry.x);
    } else if (!take_cell(plan, dweller, &entry, error)) {
        return false;
    }
    unsigned at = tables->entry_count++;
    for (; at > 0 && tables->entries[at - 1].placeholder > entry.placeholder; at--)
        tables->entries[at] = tables->entries[at - 1];
    tables->entries[at] = entry;
    return true;
}

static bool cut_spans(Plan *plan, GError **error)
{
    unsigned count = 0;
    Stretch span = {0};
    for (unsigned at = 0; at < WORLD_TILES * WORLD_TILES; at++) {
        const uint8_t x = (uint8_t)(at % WORLD_TILES);
        const uint8_t y = (uint8_t)(at / WORLD_TILES);
        uint8_t *cell = &plan->tables.overlay[y][x];
        if (*cell == EMPTY && plan->tables.caves.rock_count == 0)
            *cell = NOT_MAPPED;
        if (*cell == NOT_MAPPED)
            continue;
        if (count == 0 || span.y != y || x > span.x + span.length + SPAN_OVERHEAD ||
            x - span.x == UINT8_MAX) {
            span = (Stretch){x, y, 0};
            count++;
        }
        span.length = (uint8_t)(x - span.x + 1);
        plan->spans[MIN(count, MOST_SPANS) - 1] = span;
    }
    plan->span_count = count;
    return count <= MOST_SPANS ||
           scene_fail(plan->scene, 0, error, FB_FALLS_SHORT,
                      "the maps and fixtures make %u separate spans of cells, %u over the overlay's %d",
                      count, count - MOST_SPANS, MOST_SPANS);
}

bool pipeline_settle(Plan *plan, GError **error)
{
    const Extras *extras = plan->extras;
    for (unsigned i = 0; i < PLACEHOLDERS; i++)
        plan->tables.default_tiles[i] = i < extras->placeholder_count ? extras->tiles[i].otherwise : EMPTY;
    for (unsigned i = 0; i < extras->dwellers->len; i++) {
        const Dweller *dweller = &g_array_index(extras->dwellers, Dweller, i);
        if (!(dweller->role == ROLE_ITEM ? add_item(plan, dweller, error) : add_entry(plan, dweller, error)))
            return false;
    }
    for (unsigned i = 0; i < plan->tables.entry_count; i++)
        plan->first.data[i] = plan->tables.entries[i].data;
    return cut_spans(plan, error);
}
