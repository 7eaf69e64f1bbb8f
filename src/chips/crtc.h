/* Hitachi's 6845, the HD6845SP, to the character.
 *
 * A character is begun, which sets the outputs, and then ended. Those that follow it with the same outputs,
 * but for the next address, can be ended along with it. */
#ifndef CHIPS_CRTC_H
#define CHIPS_CRTC_H

#include <stdbool.h>
#include <stdint.h>

enum {
    CRTC_LAST_COLUMN,
    CRTC_COLUMNS_SHOWN,
    CRTC_HSYNC_COLUMN,
    CRTC_SYNC_WIDTHS,
    CRTC_LAST_ROW,
    CRTC_EXTRA_LINES,
    CRTC_ROWS_SHOWN,
    CRTC_VSYNC_ROW,
    CRTC_INTERLACE,
    CRTC_LAST_RASTER,
    CRTC_CURSOR_TOP,
    CRTC_CURSOR_FOOT,
    CRTC_START_HIGH,
    CRTC_START_LOW,
    CRTC_CURSOR_HIGH,
    CRTC_CURSOR_LOW,
    CRTC_PEN_HIGH,
    CRTC_PEN_LOW,
    CRTC_REGISTERS = 32
};

enum { CRTC_ADDRESSES = 0x4000, CRTC_LONGEST_SKEW = 2 };

/* What can happen as a character begins. */
enum { CRTC_HSYNC_MIDDLE = 1, CRTC_VSYNC_CHANGES = 2 };

typedef struct {
    uint8_t registers[CRTC_REGISTERS];
    uint8_t selected;
    bool unsettled; /* a register or the field has changed since the last character */

    uint8_t column, raster, row, extra_lines; /* the counters */
    uint16_t address, row_address, next_row_address;
    uint8_t fields;
    bool is_first_line;
    bool is_late_field; /* of two interlaced: its vsync is in mid-line, and it has one more line */
    /* The end of the frame, in the order in which it comes about. */
    bool rows_ended, in_extra_lines, extra_lines_ended, in_field_line;
    bool counts_extra_line; /* in this character */

    bool hsync, vsync, row_had_vsync;
    uint8_t hsync_count, vsync_count;
    bool shows_columns, shows_rows;
    bool cursor_blinked_on, cursor_begun, cursor_ended;
    uint8_t display_delay, cursor_delay; /* the signals before their skew; bit 0 is this character's */
} Crtc;

uint8_t crtc_read(const Crtc *crtc);
void crtc_write(Crtc *crtc, uint8_t value);
void crtc_strobe_pen(Crtc *crtc);

unsigned crtc_begin_character(Crtc *crtc);
/* How many can be ended together, from the one that has begun. */
unsigned crtc_like_characters(const Crtc *crtc);
void crtc_end_characters(Crtc *crtc, unsigned count);
/* Between characters: how many will pass before the one in which vsync may change, or a line begins; or,
 * if `minds_hsync`, that may be the middle of hsync. */
unsigned crtc_quiet_characters(const Crtc *crtc, bool minds_hsync);

/* A skew of 3 turns the signal off. */
static inline bool crtc_skewed(uint8_t delay, unsigned skew)
{
    return skew <= CRTC_LONGEST_SKEW && delay >> skew & 1;
}

static inline bool crtc_displays(const Crtc *crtc)
{
    return crtc_skewed(crtc->display_delay, crtc->registers[CRTC_INTERLACE] >> 4 & 3);
}

static inline bool crtc_shows_cursor(const Crtc *crtc)
{
    return crtc_skewed(crtc->cursor_delay, crtc->registers[CRTC_INTERLACE] >> 6);
}

static inline bool crtc_interlaces_video(const Crtc *crtc)
{
    return (crtc->registers[CRTC_INTERLACE] & 3) == 3;
}

static inline bool crtc_vsync_is_late(const Crtc *crtc)
{
    return crtc->registers[CRTC_INTERLACE] & 1 && crtc->is_late_field;
}

static inline unsigned crtc_raster_address(const Crtc *crtc)
{
    return crtc->raster | (crtc_interlaces_video(crtc) ? crtc->fields & 1U : 0);
}

#endif
