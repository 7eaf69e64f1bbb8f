/* Statements are looked for a few at a time: straight after the last, where a file would load them, and then
 * anywhere. The listing is from another build if a file has code that is nearly the same, or that has grown
 * or shrunk, amid code that is found. */
#include "symbols/disc.h"

enum {
    WINDOW_BYTES = 12,  /* opcodes and data, */
    WINDOW_VARIETY = 5, /* among which so many values make a chance match unlikely */
    LEAST_SOUGHT = 4,
    LONGEST_EDIT = 64,
    LONG_RUN = 4, /* windows */
    ALLOWANCE = 1 << 26,
    VALUES = UINT8_MAX + 1
};

typedef enum { ABSENT, LIKE, SAME } Likeness;

typedef struct {
    const MemoryFile *file; /* or NULL */
    int32_t origin;         /* the address that its first byte would have */
    Likeness likeness;
} Site;

typedef struct {
    const Statement *first, *end;
    unsigned fixed; /* bytes that do not change when code moves */
    bool has_code, is_varied, begins_stretch;
    Site site;
} Window;

typedef struct {
    const MemoryFile *file;
    uint32_t offset;
} Position;

typedef struct {
    const Layout *layout;
    const GArray *files;
    GArray *positions[VALUES];     /* of each value */
    uint8_t (*listed)[VALUES / 8]; /* the values that the listing has at each address */
    int64_t allowance;
} Search;

static uint32_t fixed_bytes(const Statement *statement)
{
    return statement_is_code(statement) ? 1 : shown_bytes(statement);
}

/* Negative outside the file. */
static int stored_byte(Site site, const Statement *statement, uint32_t offset)
{
    const uint32_t at = (uint32_t)(statement->stored - site.origin) + offset;
    return at < site.file->size ? site.file->bytes[at] : -1;
}

/* It is alike if it lacks at most `misses` of its fixed bytes. */
static Likeness compare(Search *search, const Window *window, Site site, unsigned misses)
{
    Likeness likeness = SAME;
    for (const Statement *statement = window->first; statement < window->end; statement++) {
        search->allowance--;
        for (uint32_t i = 0; i < shown_bytes(statement); i++) {
            const int byte = stored_byte(site, statement, i);
            if (byte >= 0 && layout_has_byte(search->layout, statement, i, (uint8_t)byte))
                continue;
            if (byte < 0 || (i < fixed_bytes(statement) && misses-- == 0))
                return ABSENT;
            likeness = LIKE;
        }
    }
    return likeness;
}

static void try_site(Search *search, Window *window, Site site, unsigned misses)
{
    if (site.file == NULL || window->site.likeness == SAME || search->allowance <= 0)
        return;
    site.likeness = compare(search, window, site, misses);
    if (site.likeness > window->site.likeness && (site.likeness == SAME || window->fixed > 1))
        window->site = site;
}

static unsigned count_starts(const Search *search, const Statement *statement)
{
    if (!statement->is_spelt)
        return search->positions[search->layout->bytes->data[statement->first_byte]]->len;
    unsigned count = 0;
    for (unsigned value = 0; value < VALUES; value++)
        count +=
            layout_has_byte(search->layout, statement, 0, (uint8_t)value) ? search->positions[value]->len : 0;
    return count;
}

/* By the statement whose first byte is the rarest. */
static void try_everywhere(Search *search, Window *window)
{
    const Statement *rarest = NULL;
    unsigned least = UINT_MAX;
    for (const Statement *statement = window->first; statement < window->end; statement++) {
        const unsigned count = shown_bytes(statement) > 0 ? count_starts(search, statement) : UINT_MAX;
        rarest = count < least ? statement : rarest;
        least = MIN(least, count);
    }
    Window trial = *window;
    for (unsigned value = 0; value < VALUES && rarest != NULL; value++) {
        const GArray *positions = search->positions[value];
        if (!layout_has_byte(search->layout, rarest, 0, (uint8_t)value))
            continue;
        for (unsigned i = 0; i < positions->len && trial.site.likeness != SAME && search->allowance > 0;
             i++) {
            const Position position = g_array_index(positions, Position, i);
            try_site(search, &trial, (Site){position.file, rarest->stored - (int32_t)position.offset, ABSENT},
                     0);
        }
    }
    if (trial.site.likeness == SAME || window->is_varied)
        window->site = trial.site;
}

static void find_window(Search *search, Window *window, Site last)
{
    const unsigned misses = window->fixed / 4;
    if (!window->begins_stretch)
        try_site(search, window, last, misses);
    for (unsigned i = 0; i < search->files->len; i++) {
        const MemoryFile *file = &g_array_index(search->files, MemoryFile, i);
        try_site(search, window, (Site){file, file->address, ABSENT}, misses);
    }
    try_site(search, window, last, misses);
    if (window->site.likeness != SAME && window->fixed >= LEAST_SOUGHT)
        try_everywhere(search, window);
}

static void find_windows(Search *search, Window *windows, unsigned count)
{
    Site last = {0};
    for (unsigned i = 0; i < count; i++) {
        if (windows[i].fixed > 0)
            find_window(search, &windows[i], last);
        last = windows[i].site.file != NULL ? windows[i].site : last;
    }
    for (unsigned i = count; i-- > 1;)
        if (!windows[i].begins_stretch && windows[i - 1].site.file == NULL)
            try_site(search, &windows[i - 1], windows[i].site, windows[i - 1].fixed / 4);
}

/* What is left at the end of a stretch joins the last window. */
static GArray *cut_windows(const Layout *layout)
{
    GArray *windows = g_array_new(FALSE, FALSE, sizeof(Window));
    const Statement *start = (const Statement *)(void *)layout->statements->data;
    const Statement *end = start + layout->statements->len;
    for (const Statement *at = start; at < end;) {
        Window window = {at, .begins_stretch = at == start || !statement_follows_on(at)};
        bool seen[VALUES] = {false};
        unsigned variety = 0;
        do {
            for (uint32_t i = 0; i < fixed_bytes(at); i++, window.fixed++) {
                variety += !seen[layout->bytes->data[at->first_byte + i]];
                seen[layout->bytes->data[at->first_byte + i]] = true;
            }
            window.has_code |= statement_is_code(at);
            window.is_varied = window.fixed >= WINDOW_BYTES && variety >= WINDOW_VARIETY;
        } while (++at < end && statement_follows_on(at) && !window.is_varied);
        window.end = at;
        if (window.is_varied || window.begins_stretch) {
            g_array_append_val(windows, window);
        } else {
            Window *last = &g_array_index(windows, Window, windows->len - 1);
            last->end = at;
            last->fixed += window.fixed;
            last->has_code |= window.has_code;
        }
    }
    return windows;
}

/* A byte that the listing has elsewhere at that address is an overlay's, or a patch made with ORG. */
static bool code_differs(const Search *search, const Window *window)
{
    for (const Statement *statement = window->first; statement < window->end; statement++) {
        for (uint32_t i = 0; i < statement->byte_count && statement_is_code(statement); i++) {
            const uint8_t byte = (uint8_t)stored_byte(window->site, statement, i);
            if (!layout_has_byte(search->layout, statement, i, byte) &&
                !(search->listed[(uint16_t)(statement->stored + i)][byte / 8] >> byte % 8 & 1))
                return true;
        }
    }
    return false;
}

typedef enum { SOUND, DOUBTFUL, EDITED } Standing;

static bool is_near(int32_t a, int32_t b)
{
    return a != b && abs(a - b) <= LONGEST_EDIT;
}

/* At the ends of a stretch, a window stands in for its neighbour. Where a file would load it, it needs none.
 */
static bool is_edited(Search *search, Site before, const Window *window, Site after)
{
    const Site site = window->site;
    if (site.file == NULL)
        return before.file != NULL && before.file == after.file && is_near(before.origin, after.origin);
    if (window->is_varied && is_near(site.origin, site.file->address))
        return true;
    const bool is_in_line = before.file == site.file && after.file == site.file &&
                            before.origin == site.origin && after.origin == site.origin;
    return (is_in_line ||
            (site.origin == site.file->address && compare(search, window, site, 0) != ABSENT)) &&
           code_differs(search, window);
}

/* A short stretch that is packed may be like a routine in another file. So it proves nothing, unless it is
 * where a file would load it, or next to nothing is packed. */
static Standing judge_stretch(Search *search, const Window *first, const Window *end, bool is_all_plain)
{
    unsigned code = 0;
    unsigned found = 0;
    bool is_at_home = false;
    bool edited = false;
    for (const Window *window = first; window < end; window++) {
        const Site *site = &window->site;
        if (!window->has_code)
            continue;
        code++;
        found += site->file != NULL;
        is_at_home |= site->file != NULL && abs(site->origin - site->file->address) <= LONGEST_EDIT;
        edited |= is_edited(search, (window - (window > first))->site, window, window[window + 1 < end].site);
    }
    if (2 * found < code)
        return SOUND;
    if (edited && (is_at_home || found >= LONG_RUN || is_all_plain))
        return EDITED;
    return is_at_home && found < code ? DOUBTFUL : SOUND;
}

static void index_bytes(Search *search)
{
    for (unsigned value = 0; value < VALUES; value++)
        search->positions[value] = g_array_new(FALSE, FALSE, sizeof(Position));
    for (unsigned i = 0; i < search->files->len; i++) {
        const MemoryFile *file = &g_array_index(search->files, MemoryFile, i);
        for (Position position = {file, 0}; position.offset < file->size; position.offset++)
            g_array_append_val(search->positions[file->bytes[position.offset]], position);
    }
    for (unsigned i = 0; i < search->layout->statements->len; i++) {
        const Statement *statement = layout_statement(search->layout, i);
        for (uint32_t offset = 0; offset < shown_bytes(statement) && !statement->is_spelt; offset++) {
            const uint8_t byte = search->layout->bytes->data[statement->first_byte + offset];
            search->listed[(uint16_t)(statement->stored + offset)][byte / 8] |= (uint8_t)(1U << byte % 8);
        }
    }
}

static Whereabouts whereabouts_of(const Statement *statement, Site site)
{
    const uint32_t offset = (uint32_t)(statement->stored - site.origin);
    if (site.likeness == SAME && offset < site.file->size && !statement->reserved)
        return (Whereabouts){.bytes = site.file->bytes + offset, .room = site.file->size - offset};
    return (Whereabouts){0};
}

bool layout_find_on_disc(Layout *layout, const Reading *reading)
{
    g_autoptr(GArray) windows = cut_windows(layout);
    g_autofree void *listed = g_malloc0((size_t)ADDRESSES * VALUES / 8);
    Search search = {layout, reading->memory->files, .listed = listed, .allowance = ALLOWANCE};
    index_bytes(&search);
    Window *all = (Window *)(void *)windows->data;
    find_windows(&search, all, windows->len);
    unsigned code = 0;
    unsigned found = 0;
    for (unsigned i = 0; i < windows->len; i++) {
        code += all[i].has_code;
        found += all[i].has_code && all[i].site.file != NULL;
        for (const Statement *at = all[i].first; at < all[i].end; at++)
            ((Statement *)at)->place = whereabouts_of(at, all[i].site);
    }
    Standing worst = SOUND;
    for (unsigned first = 0, end = 1; end <= windows->len; end++) {
        if (end == windows->len || all[end].begins_stretch) {
            const Standing standing = judge_stretch(&search, all + first, all + end, 10 * found >= 9 * code);
            worst = MAX(worst, standing);
            first = end;
        }
    }
    for (unsigned value = 0; value < VALUES; value++)
        g_array_unref(search.positions[value]);
    if (worst == DOUBTFUL)
        g_ptr_array_add(
            reading->symbols->warnings,
            g_strdup_printf("%s lacks some of the listed code; unless that is packed, the listing is from "
                            "another build, and gives lines only where it still fits",
                            reading->program->path));
    return worst != EDITED;
}
