#include "kits/atari2600/feed.h"

const char *layer_name(Layer layer)
{
    static const char *const NAMES[LAYERS] = {"pf0",       "pf1",       "pf2",    "right_pf0",
                                              "right_pf1", "right_pf2", "colupf", "colubk"};
    return NAMES[layer];
}

void feed_source_name(const Feed *feed, char *name, size_t size)
{
    if (feed->kind == FEEDS_BACKDROP)
        g_snprintf(name, size, "fb_%s%s", layer_name(feed->index), feed->method == BY_TABLE ? "_0" : "");
    else
        g_snprintf(name, size, "fb_%s%u", feed->kind == FEEDS_INK ? "ink" : "art", feed->index);
}

const char *feed_title(const Feed *feed)
{
    static const char *const INKS[PLAYERS] = {"player 0's colour", "player 1's colour"};
    static const char *const LAYER_TITLES[LAYERS] = {"PF0",
                                                     "PF1",
                                                     "PF2",
                                                     "PF0 on the right",
                                                     "PF1 on the right",
                                                     "PF2 on the right",
                                                     "the playfield's colour",
                                                     "the background"};
    return feed->kind == FEEDS_GRAPHICS ? tia_object_name(feed->index)
           : feed->kind == FEEDS_INK    ? INKS[feed->index]
                                        : LAYER_TITLES[feed->index];
}

/* The counter is within 0..rows-1 while the object is on the line, and DCP then leaves the carry set. */
static void load_by_counter(const Feed *feed, bool into_x, const char *source, Code *code)
{
    const unsigned rows = feed->height / feed->step;
    code_add(code, M6502_LDA, M6502_IMMEDIATE, "%u", rows - 1);
    code_add(code, M6502_DCP, M6502_ZP, "fb_row%u", feed->index);
    if (feed->index <= TIA_P1) {
        code_add_skip_draw(code, into_x, source);
        return;
    }
    /* 2 with the carry and 1 without, and bit 1 is the enable. */
    code_add(code, M6502_SBC, M6502_IMMEDIATE, "$%02X", (rows - 3) & 0xFF);
    if (into_x)
        code_add(code, M6502_TAX, M6502_IMPLIED, "%s", "");
}

void feed_load(const Feed *feed, bool into_x, Code *code)
{
    char source[32];
    feed_source_name(feed, source, sizeof source);
    code_note(code, feed_title(feed));
    switch (feed->method) {
    case BY_COUNTER:
        load_by_counter(feed, into_x, source, code);
        break;
    case BY_POINTER:
        code_add(code, into_x ? M6502_LAX : M6502_LDA, M6502_INDIRECT_Y, "%s", source);
        break;
    case BY_COMPARE:
        code_add(code, M6502_CPY, M6502_ZP, "fb_row%u", feed->index);
        break;
    case BY_TABLE:
        code_add(code, into_x ? M6502_LDX : M6502_LDA, M6502_ABSOLUTE_Y, "%s", source);
        break;
    }
}
