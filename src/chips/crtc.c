#include "chips/crtc.h"

enum { DELAYED = (2 << CRTC_LONGEST_SKEW) - 1, LONGEST_VSYNC = 16 };

static const uint8_t BITS[CRTC_REGISTERS] = {0xFF, 0xFF, 0xFF, 0xFF, 0x7F, 0x1F, 0x7F, 0x7F,
                                             0xF3, 0x1F, 0x7F, 0x1F, 0x3F, 0xFF, 0x3F, 0xFF};

uint8_t crtc_read(const Crtc *crtc)
{
    return crtc->selected >= CRTC_START_HIGH ? crtc->registers[crtc->selected] : 0;
}

void crtc_write(Crtc *crtc, uint8_t value)
{
    if (crtc->selected < CRTC_PEN_HIGH)
        crtc->registers[crtc->selected] = value & BITS[crtc->selected];
    crtc->unsettled = true;
}

void crtc_strobe_pen(Crtc *crtc)
{
    crtc->registers[CRTC_PEN_HIGH] = (uint8_t)(crtc->address >> 8);
    crtc->registers[CRTC_PEN_LOW] = (uint8_t)crtc->address;
}

static uint16_t address_in(const Crtc *crtc, unsigned high)
{
    return (uint16_t)(crtc->registers[high] << 8 | crtc->registers[high + 1]);
}

static unsigned hsync_width(const Crtc *crtc)
{
    return crtc->registers[CRTC_SYNC_WIDTHS] & 0x0F;
}

static bool is_last_raster(const Crtc *crtc)
{
    return (crtc->raster ^ crtc->registers[CRTC_LAST_RASTER]) <= (int)crtc_interlaces_video(crtc);
}

static bool is_last_of_rows(const Crtc *crtc)
{
    return crtc->row == crtc->registers[CRTC_LAST_ROW] && is_last_raster(crtc);
}

static bool is_cursor_line(const Crtc *crtc)
{
    return crtc->cursor_begun && !crtc->cursor_ended && crtc->cursor_blinked_on;
}

static unsigned step_hsync(Crtc *crtc)
{
    if (crtc->hsync) {
        crtc->hsync_count = (crtc->hsync_count + 1) & 0x0F;
        crtc->hsync = crtc->hsync_count != hsync_width(crtc);
    }
    if (!crtc->hsync && crtc->column == crtc->registers[CRTC_HSYNC_COLUMN]) {
        crtc->hsync = hsync_width(crtc) > 0;
        crtc->hsync_count = 0;
    }
    return crtc->hsync && crtc->hsync_count == hsync_width(crtc) / 2 ? CRTC_HSYNC_MIDDLE : 0;
}

static bool may_change_vsync(const Crtc *crtc)
{
    return crtc->vsync || (crtc->row == crtc->registers[CRTC_VSYNC_ROW] && !crtc->row_had_vsync);
}

/* It can begin in any character, but once in a row. One that ends as another begins goes on counting. */
static unsigned step_vsync(Crtc *crtc)
{
    if (!may_change_vsync(crtc) ||
        (crtc_vsync_is_late(crtc) && crtc->column != crtc->registers[CRTC_LAST_COLUMN] / 2))
        return 0;
    if (!crtc->vsync) {
        crtc->vsync = crtc->row_had_vsync = true;
        crtc->vsync_count = 0;
        return CRTC_VSYNC_CHANGES;
    }
    const unsigned width = crtc->registers[CRTC_SYNC_WIDTHS] >> 4;
    if (crtc->vsync_count != (width > 0 ? width : LONGEST_VSYNC))
        return 0;
    crtc->vsync = false;
    crtc->vsync = may_change_vsync(crtc);
    return crtc->vsync ? 0 : CRTC_VSYNC_CHANGES;
}

/* The last character of a line never shows. */
unsigned crtc_begin_character(Crtc *crtc)
{
    if (crtc->column == crtc->registers[CRTC_COLUMNS_SHOWN]) {
        crtc->next_row_address = crtc->address;
        crtc->shows_columns = false;
    }
    if (crtc->column == crtc->registers[CRTC_LAST_COLUMN])
        crtc->shows_columns = false;
    const bool shows = crtc->shows_columns && crtc->shows_rows;
    const bool cursor = shows && is_cursor_line(crtc) && crtc->address == address_in(crtc, CRTC_CURSOR_HIGH);
    crtc->display_delay = (crtc->display_delay << 1 | shows) & DELAYED;
    crtc->cursor_delay = (crtc->cursor_delay << 1 | cursor) & DELAYED;
    return step_hsync(crtc) | step_vsync(crtc);
}

/* Something may happen in `distance` characters. What has just happened does not recur for a long time. */
static unsigned stop_at(unsigned count, unsigned distance)
{
    return distance - 1 < count ? distance : count;
}

static unsigned columns_to(const Crtc *crtc, unsigned column)
{
    return (uint8_t)(column - crtc->column);
}

unsigned crtc_like_characters(const Crtc *crtc)
{
    const uint8_t *registers = crtc->registers;
    const bool is_skewed = registers[CRTC_INTERLACE] & 0x30;
    if (crtc->unsettled || crtc->cursor_delay != 0 || (is_skewed && crtc->display_delay % DELAYED != 0) ||
        (crtc->counts_extra_line && crtc->rows_ended))
        return 1;
    unsigned count = columns_to(crtc, registers[CRTC_LAST_COLUMN]) + !crtc->shows_columns;
    count = stop_at(count, columns_to(crtc, registers[CRTC_COLUMNS_SHOWN]));
    count = stop_at(count, columns_to(crtc, registers[CRTC_HSYNC_COLUMN]));
    if (crtc->rows_ended || is_last_of_rows(crtc))
        count = stop_at(count, columns_to(crtc, 1) + 1);
    if (crtc->hsync) {
        count = stop_at(count, ((hsync_width(crtc) / 2 - crtc->hsync_count - 1) & 0x0F) + 1);
        count = stop_at(count, ((hsync_width(crtc) - crtc->hsync_count - 1) & 0x0F) + 1);
    }
    if (crtc_vsync_is_late(crtc) && may_change_vsync(crtc))
        count = stop_at(count, columns_to(crtc, registers[CRTC_LAST_COLUMN] / 2));
    if (is_cursor_line(crtc))
        count =
            stop_at(count, (unsigned)(address_in(crtc, CRTC_CURSOR_HIGH) - crtc->address) % CRTC_ADDRESSES);
    return count;
}

/* At the soonest. */
static unsigned characters_before_hsync_middle(const Crtc *crtc)
{
    const unsigned half = hsync_width(crtc) / 2;
    const unsigned next = columns_to(crtc, crtc->registers[CRTC_HSYNC_COLUMN]) + half;
    if (!crtc->hsync || (crtc->hsync_count >= half && crtc->hsync_count < hsync_width(crtc)))
        return next;
    const unsigned present = (half - crtc->hsync_count - 1) & 0x0F;
    return present < next ? present : next;
}

unsigned crtc_quiet_characters(const Crtc *crtc, bool minds_hsync)
{
    if (crtc->unsettled || crtc->column == 0)
        return 0;
    unsigned rest = columns_to(crtc, crtc->registers[CRTC_LAST_COLUMN]) + 1;
    const unsigned hsync = minds_hsync ? characters_before_hsync_middle(crtc) : rest;
    rest = hsync < rest ? hsync : rest;
    const unsigned middle = columns_to(crtc, crtc->registers[CRTC_LAST_COLUMN] / 2);
    return crtc_vsync_is_late(crtc) && may_change_vsync(crtc) && middle < rest ? middle : rest;
}

static void begin_row(Crtc *crtc, uint8_t row)
{
    crtc->row = row & 0x7F;
    crtc->raster = 0;
    crtc->row_had_vsync = crtc->cursor_begun = crtc->cursor_ended = false;
}

static void begin_frame(Crtc *crtc)
{
    static const uint8_t BLINKING[] = {0, 0, 0x08, 0x10};
    const unsigned blink = crtc->registers[CRTC_CURSOR_TOP] >> 5;
    begin_row(crtc, 0);
    crtc->rows_ended = crtc->in_extra_lines = crtc->extra_lines_ended = crtc->in_field_line = false;
    crtc->is_first_line = crtc->shows_rows = true;
    crtc->row_address = crtc->next_row_address = address_in(crtc, CRTC_START_HIGH);
    crtc->cursor_blinked_on = blink == 0 || crtc->fields & BLINKING[blink];
    crtc->is_late_field &= crtc->vsync;
}

/* The extra lines go on through R9 without a new row, though the address moves on there. */
static void end_line(Crtc *crtc)
{
    const unsigned step = crtc_interlaces_video(crtc) ? 2 : 1;
    const bool ends_row = is_last_raster(crtc);
    crtc->is_first_line = false;
    crtc->cursor_ended |= (crtc->raster ^ crtc->registers[CRTC_CURSOR_FOOT]) < (int)step;
    crtc->vsync_count = crtc->vsync_count % LONGEST_VSYNC + 1;
    crtc->raster = (uint8_t)((crtc->raster + step) & (0x20 - step));
    if (ends_row)
        crtc->row_address = crtc->next_row_address;
    if (ends_row && !crtc->in_extra_lines)
        begin_row(crtc, crtc->row + 1);
    crtc->in_extra_lines = crtc->rows_ended && !crtc->extra_lines_ended;
    if (crtc->in_field_line || (crtc->extra_lines_ended && !crtc_vsync_is_late(crtc)))
        begin_frame(crtc);
    crtc->in_field_line = crtc->extra_lines_ended;
    crtc->cursor_begun |= (crtc->raster ^ (crtc->registers[CRTC_CURSOR_TOP] & 0x1F)) < (int)step;
    crtc->address = crtc->row_address;
    crtc->column = 0;
    crtc->shows_columns = true;
}

/* That a line is the last of the rows is decided in column 1, and that it is the last of all in the character
 * after. No later write undoes either. */
static void decide_end(Crtc *crtc)
{
    if (crtc->counts_extra_line && crtc->rows_ended) {
        crtc->extra_lines_ended |= crtc->extra_lines == crtc->registers[CRTC_EXTRA_LINES];
        crtc->extra_lines = (crtc->extra_lines + 1) & 0x1F;
    }
    crtc->counts_extra_line = crtc->column == 1;
    if (crtc->column == 1 && is_last_of_rows(crtc)) {
        crtc->rows_ended = true;
        crtc->extra_lines = 0;
    }
}

/* Fields are counted where R6 is met, so blinking and interlace cease if it never is. */
static void compare_row(Crtc *crtc)
{
    const bool past_shown = crtc->row == crtc->registers[CRTC_ROWS_SHOWN];
    if (past_shown && crtc->shows_rows && !crtc->is_first_line) {
        crtc->shows_rows = false;
        crtc->fields++;
    }
    if (past_shown || crtc->row == crtc->registers[CRTC_VSYNC_ROW])
        crtc->is_late_field = crtc->fields & 1;
}

void crtc_end_characters(Crtc *crtc, unsigned count)
{
    if (count > 1) {
        const unsigned repeated = count > 2 ? DELAYED : 0x03;
        const unsigned kept = count > 2 ? 0 : (unsigned)crtc->display_delay << 1 & DELAYED;
        crtc->display_delay = (uint8_t)(kept | (crtc->display_delay & 1 ? repeated : 0));
        crtc->hsync_count = (crtc->hsync_count + count - 1) & 0x0F;
        crtc->column = (uint8_t)(crtc->column + count - 1);
    }
    crtc->address = (uint16_t)((crtc->address + count) % CRTC_ADDRESSES);
    decide_end(crtc);
    const bool was_late = crtc->is_late_field;
    if (crtc->column == crtc->registers[CRTC_LAST_COLUMN])
        end_line(crtc);
    else
        crtc->column++;
    compare_row(crtc);
    crtc->unsettled = crtc->is_late_field != was_late;
}
