#include "kits/atari2600/strips.h"

#include "kits/source.h"

enum { NO_PADDING = -1, BYTES_TO_A_ROW = 16, ANY = -1, TABLE_SIZE = MOST_LINES + 3 };

typedef struct {
    char label[24];
    uint8_t rows[TALLEST]; /* from the top */
    unsigned height;
    int padding; /* the byte that must lie for a field's height on both sides */
    bool is_art;
} Strip;

/* A backdrop's layer by the value of Y. In a two-line kernel every second byte is free for another's. */
typedef struct {
    char label[24];
    int bytes[TABLE_SIZE];
    bool written;
} Table;

void write_bytes(Code *code, const uint8_t *bytes, unsigned count)
{
    code->bytes += count;
    if (code->text != NULL)
        source_bytes(code->text, ".byte", bytes, count, BYTES_TO_A_ROW);
}

static bool is_padded(const Schedule *schedule, unsigned id)
{
    const Feed *feed = plan_feed(schedule, FEEDS_GRAPHICS, id);
    return feed != NULL && feed->method == BY_POINTER;
}

static void gather_look(const Design *design, const Schedule *schedule, unsigned index, GArray *strips)
{
    const Look *look = design_look(design, index);
    Strip art = {.height = design->parts[TIA_P0].height, .padding = NO_PADDING, .is_art = true};
    g_snprintf(art.label, sizeof art.label, "fb_look_%u", index);
    memcpy(art.rows, look->rows, sizeof art.rows);
    for (unsigned player = 0; player < PLAYERS; player++) {
        const Part *part = &design->parts[player];
        art.padding = look->worn_by[player] && is_padded(schedule, player) ? 0 : art.padding;
        if (!look->worn_by[player] || !part->inked)
            continue;
        /* Away from the player its colour shows only in its missile. */
        Strip ink = {.height = art.height,
                     .padding = design->parts[TIA_M0 + player].used ? part->idle_ink << 1 : NO_PADDING};
        g_snprintf(ink.label, sizeof ink.label, "fb_ink_%u_%u", player, index);
        for (unsigned y = 0; y < ink.height; y++)
            ink.rows[y] = (uint8_t)((look->inks[y] != NO_COLOUR ? look->inks[y] : part->idle_ink) << 1);
        g_array_append_val(strips, ink);
    }
    if (look->worn_by[0] || look->worn_by[1])
        g_array_append_val(strips, art);
}

static int by_padding(const void *a, const void *b)
{
    return ((const Strip *)a)->padding - ((const Strip *)b)->padding;
}

static void write_strip(const Strip *strip, Code *code)
{
    uint8_t upwards[TALLEST] = {0};
    for (unsigned i = 0; i < strip->height; i++)
        upwards[i] = strip->rows[strip->height - 1 - i];
    code_add_line(code, "%s", strip->label);
    if (!strip->is_art || code->text == NULL) {
        write_bytes(code, upwards, strip->height);
        return;
    }
    code->bytes += strip->height;
    for (unsigned i = 0; i < strip->height; i++) {
        char picture[PLAYER_WIDTH + 1] = "";
        for (unsigned x = 0; x < PLAYER_WIDTH; x++)
            picture[x] = upwards[i] << x & 0x80 ? '#' : '.';
        code_add_line(code, "        .byte $%02X       ; %s", upwards[i], picture);
    }
}

static void write_padding(const Design *design, int padding, Code *code)
{
    if (padding == NO_PADDING)
        return;
    code_add_line(code, "        ds FB_FIELD_LINES,$%02X", (unsigned)padding);
    code->bytes += design->field_lines;
}

/* Equal strips are stored once, and neighbours share the padding between them. */
static void write_strips(const Design *design, GArray *strips, Code *code)
{
    g_array_sort(strips, by_padding);
    const Strip *all = (const Strip *)(void *)strips->data;
    for (unsigned i = 0; i < strips->len; i++) {
        const Strip *strip = &all[i];
        const Strip *same = all;
        while (same->padding != strip->padding || same->height != strip->height ||
               memcmp(same->rows, strip->rows, strip->height) != 0)
            same++;
        if (same != strip) {
            code_add_line(code, "%s = %s", strip->label, same->label);
            continue;
        }
        if (i == 0 || strip[-1].padding != strip->padding)
            write_padding(design, strip->padding, code);
        write_strip(strip, code);
        write_padding(design, strip->padding, code);
    }
}

/* The first line's value is read with Y one higher, if the layer changes on odd lines. */
static Table table_of(const Design *design, const Feed *feed, unsigned backdrop)
{
    Table table = {0};
    g_snprintf(table.label, sizeof table.label, "fb_%s_%u", layer_name(feed->index), backdrop);
    for (unsigned y = 0; y < TABLE_SIZE; y++) {
        const int line = (int)design->field_lines - (int)y;
        const bool read =
            y > 0 && line >= -(int)feed->phase && (line + 2) % (int)feed->step == (int)feed->phase;
        table.bytes[y] = read ? design->backdrops[backdrop].values[feed->index][MAX(line, 0)] : ANY;
    }
    return table;
}

static bool fits_into(const int *bytes, const Table *table, unsigned shift)
{
    for (unsigned y = 0; y + shift < TABLE_SIZE; y++)
        if (table->bytes[y] != ANY && bytes[y + shift] != ANY && bytes[y + shift] != table->bytes[y])
            return false;
    return true;
}

static void write_tables(GArray *tables, Code *code)
{
    Table *all = (Table *)(void *)tables->data;
    for (unsigned first = 0; first < tables->len; first++) {
        int merged[TABLE_SIZE];
        for (unsigned y = 0; y < TABLE_SIZE; y++)
            merged[y] = ANY;
        for (unsigned n = 2 * first; n < 2 * tables->len && (!all[first].written || n > 2 * first); n++) {
            Table *table = &all[n / 2];
            const unsigned shift = n % 2;
            if (table->written || !fits_into(merged, table, shift))
                continue;
            for (unsigned y = 0; y + shift < TABLE_SIZE; y++)
                merged[y + shift] = MAX(merged[y + shift], table->bytes[y]);
            table->written = true;
            code_add_line(code, "%s = .%s", table->label, shift ? "" : " - 1");
        }
        uint8_t bytes[TABLE_SIZE];
        unsigned count = 0;
        for (unsigned y = 1; y < TABLE_SIZE; y++) {
            bytes[y - 1] = (uint8_t)MAX(merged[y], 0);
            count = merged[y] != ANY ? y : count;
        }
        write_bytes(code, bytes, count);
    }
}

void strips_write(const Design *design, const Schedule *schedule, Code *code)
{
    g_autoptr(GArray) strips = g_array_new(FALSE, FALSE, sizeof(Strip));
    g_autoptr(GArray) tables = g_array_new(FALSE, FALSE, sizeof(Table));
    for (unsigned look = 0; look < design->looks->len; look++)
        gather_look(design, schedule, look, strips);
    for (unsigned id = TIA_M0; id < TIA_OBJECTS; id++) {
        Strip bar = {.height = design->parts[id].height};
        g_snprintf(bar.label, sizeof bar.label, "fb_bar_%u", id);
        memset(bar.rows, TIA_ON, sizeof bar.rows);
        if (is_padded(schedule, id))
            g_array_append_val(strips, bar);
    }
    for (const Feed *feed = schedule->feeds; feed < schedule->feeds + schedule->feed_count; feed++) {
        for (unsigned backdrop = 0; backdrop < design->backdrop_count && feed->kind == FEEDS_BACKDROP;
             backdrop++) {
            const Table table = table_of(design, feed, backdrop);
            g_array_append_val(tables, table);
        }
    }
    if (strips->len > 0)
        code_add_line(
            code, "\n; Art and colours, bottom row first. Padding stands in for the rows above and below.");
    write_strips(design, strips, code);
    if (tables->len > 0)
        code_add_line(
            code,
            "\n; Backdrops, bottom line first. Tables that are read every second line are interleaved.");
    write_tables(tables, code);
}
