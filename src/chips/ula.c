#include "chips/ula.h"

#include <string.h>

#include "chips/byte_masks.h"

enum {
    CELL_WIDTH = 8,
    CELL_CYCLES = 4,
    ROW_CELLS = ULA_WIDTH / CELL_WIDTH,
    ALL_CELLS = ROW_CELLS * ULA_HEIGHT,
    FETCH_CYCLES = ULA_COLUMNS * CELL_CYCLES, /* of each line */
    FIRST_FETCH = 2,                          /* after the first pixel's time */
    FLASH_FRAMES = 16
};

/* Eight pixels of each of an attribute's colours, swapped if its top bit is set. Bright black is black. */
#define FILL(n, shift) \
    (((n) >> (shift)&7) == 0 ? 0 : ((n) >> (shift)&7) | ((n) >> 3 & 8)) * UINT64_C(0x0101010101010101)
#define COLOURING(n) {FILL(n, 3 - ((n) >> 7) * 3), FILL(n, 0) ^ FILL(n, 3)},
static const struct {
    uint64_t paper, contrast;
} COLOURINGS[256] = {EACH_BYTE(COLOURING)};

void ula_tabulate_delays(const UlaTiming *timing, uint8_t *delays)
{
    for (unsigned line = 0; line < ULA_LINES; line++)
        for (unsigned cycle = 0; cycle < FETCH_CYCLES; cycle++)
            delays[timing->first_delay + line * timing->line_cycles + cycle] = timing->delays[cycle % 8];
}

static unsigned bitmap_row(unsigned line)
{
    return (line & 0xC0) << 5 | (line & 0x07) << 8 | (line & 0x38) << 2;
}

static unsigned attribute_row(unsigned line)
{
    return ULA_BITMAP_SIZE + line / 8 * ULA_COLUMNS;
}

/* When the beam enters a cell of the picture. */
static uint32_t cell_time(const UlaTiming *timing, unsigned row, unsigned column)
{
    return timing->first_pixel + (row - ULA_BORDER_LINES) * timing->line_cycles +
           (column - ULA_BORDER_COLUMNS) * CELL_CYCLES;
}

static unsigned cells_passed(const UlaTiming *timing, uint32_t clock)
{
    const uint32_t start = cell_time(timing, 0, 0);
    if (clock < start)
        return 0;
    const unsigned row = (clock - start) / timing->line_cycles;
    const unsigned column = (clock - start) % timing->line_cycles / CELL_CYCLES;
    return row >= ULA_HEIGHT ? ALL_CELLS : row * ROW_CELLS + (column < ROW_CELLS ? column : ROW_CELLS);
}

/* Columns go in pairs: bitmap, attribute, bitmap, attribute, and four T-states of rest. */
static void report_run(const UlaScreen *screen, unsigned line, unsigned from, unsigned to)
{
    const uint32_t line_cycles = screen->timing->line_cycles;
    const uint32_t first = screen->timing->first_pixel + FIRST_FETCH + line * line_cycles;
    const unsigned first_line = first / line_cycles;
    const unsigned rows[] = {bitmap_row(line), attribute_row(line)};
    for (unsigned object = 0; object < 2; object++) {
        const unsigned offset = rows[object] + from;
        const uint32_t when = first + from / 2 * 8 + from % 2 * 2 + object;
        FbEvent *event = fb_trace_add(screen->trace, FB_EVENT_FETCH, screen->memory[offset]);
        event->clock = screen->frame_start + when;
        event->line = (uint16_t)first_line;
        event->cycle = (uint8_t)(when - first_line * line_cycles);
        event->fetch = (FbFetch){.cell = screen->first_cell + offset,
                                 .line = (uint16_t)(screen->first_line + ULA_BORDER_LINES + line),
                                 .x = (int16_t)((ULA_BORDER_COLUMNS + from) * CELL_WIDTH),
                                 .width = CELL_WIDTH,
                                 .object = (uint8_t)object,
                                 .stretch = 1,
                                 .more = (uint8_t)(to - from - 1),
                                 .stride = 1};
    }
}

/* How many of the screen's cells are among the first `cells` of the picture. */
static unsigned on_screen(unsigned cells)
{
    if (cells < ULA_BORDER_LINES * ROW_CELLS + ULA_BORDER_COLUMNS)
        return 0;
    cells -= ULA_BORDER_LINES * ROW_CELLS + ULA_BORDER_COLUMNS;
    const unsigned column = cells % ROW_CELLS;
    const unsigned count = cells / ROW_CELLS * ULA_COLUMNS + (column < ULA_COLUMNS ? column : ULA_COLUMNS);
    return count < ULA_BITMAP_SIZE ? count : ULA_BITMAP_SIZE;
}

static void report_to(UlaScreen *screen, unsigned end)
{
    while (screen->reported < end) {
        const unsigned line = screen->reported / ULA_COLUMNS;
        const unsigned left = line * ULA_COLUMNS;
        const unsigned to = end - left < ULA_COLUMNS ? end - left : ULA_COLUMNS;
        report_run(screen, line, screen->reported - left, to);
        screen->reported = left + to;
    }
}

void ula_report_lines(UlaScreen *screen, uint32_t clock)
{
    report_to(screen, on_screen(cells_passed(screen->timing, clock)) / ULA_COLUMNS * ULA_COLUMNS);
}

/* A line's run is cut only if it has the byte, which `lines` lines from `line` on use. */
static void report_before_write(UlaScreen *screen, unsigned line, unsigned lines, unsigned column,
                                uint32_t clock)
{
    const unsigned passed = on_screen(cells_passed(screen->timing, clock));
    const unsigned left = passed / ULA_COLUMNS * ULA_COLUMNS;
    const bool cuts =
        left / ULA_COLUMNS - line < lines && left + column < passed && left + column >= screen->reported;
    report_to(screen, cuts ? passed : left);
}

static void draw_cells(const Ula *ula, const UlaScreen *screen, unsigned line, unsigned from, unsigned to)
{
    const uint8_t *bitmap = screen->memory + bitmap_row(line);
    const uint8_t *attributes = screen->memory + attribute_row(line);
    uint8_t *out = screen->pixels + (ULA_BORDER_LINES + line) * ULA_WIDTH + ULA_BORDER_COLUMNS * CELL_WIDTH;
    const unsigned heeded = ula->frames & FLASH_FRAMES ? 0xFF : 0x7F;
    for (unsigned column = from; column < to; column++) {
        const unsigned attribute = attributes[column] & heeded;
        uint64_t cell;
        memcpy(&cell, BYTE_MASKS[bitmap[column]], sizeof cell);
        cell = COLOURINGS[attribute].paper ^ (cell & COLOURINGS[attribute].contrast);
        memcpy(out + column * CELL_WIDTH, &cell, sizeof cell);
    }
}

void ula_draw(const Ula *ula, UlaScreen *screen, uint32_t clock)
{
    if (clock < screen->due || screen->pixels == NULL)
        return;
    const unsigned from = screen->drawn;
    const unsigned to = cells_passed(screen->timing, clock);
    memset(screen->pixels + from * CELL_WIDTH, ula->port & ULA_BORDER, (to - from) * CELL_WIDTH);
    for (unsigned row = from / ROW_CELLS; row * ROW_CELLS < to; row++) {
        const unsigned left = row * ROW_CELLS + ULA_BORDER_COLUMNS;
        if (row - ULA_BORDER_LINES < ULA_LINES && to > left)
            draw_cells(ula, screen, row - ULA_BORDER_LINES, from > left ? from - left : 0,
                       to - left < ULA_COLUMNS ? to - left : ULA_COLUMNS);
    }
    screen->drawn = to;
    screen->due = to == ALL_CELLS ? UINT32_MAX
                                  : cell_time(screen->timing, to / ROW_CELLS, to % ROW_CELLS) + CELL_CYCLES;
}

void ula_draw_before_write(const Ula *ula, UlaScreen *screen, unsigned offset, uint32_t clock)
{
    const bool attribute = offset >= ULA_BITMAP_SIZE;
    const unsigned line = attribute ? (offset - ULA_BITMAP_SIZE) / ULA_COLUMNS * 8
                                    : (offset >> 5 & 0xC0) | (offset >> 8 & 0x07) | (offset >> 2 & 0x38);
    const uint32_t first =
        cell_time(screen->timing, ULA_BORDER_LINES + line, ULA_BORDER_COLUMNS + offset % ULA_COLUMNS) +
        CELL_CYCLES;
    const uint32_t last = first + (attribute ? 7 * screen->timing->line_cycles : 0);
    if (first > clock)
        return;
    if (last >= screen->due)
        ula_draw(ula, screen, clock);
    const unsigned lines = attribute ? 8 : 1;
    if (screen->trace != NULL && (line + lines) * ULA_COLUMNS > screen->reported)
        report_before_write(screen, line, lines, offset % ULA_COLUMNS, clock);
}

void ula_catch_up(const Ula *ula, UlaScreen *screen, uint32_t clock)
{
    ula_draw(ula, screen, clock);
    if (screen->trace != NULL)
        report_to(screen, on_screen(cells_passed(screen->timing, clock)));
}

void ula_resume(UlaScreen *screen, unsigned drawn)
{
    screen->drawn = drawn;
    screen->reported = on_screen(drawn);
}

void ula_locate_beam(const UlaScreen *screen, uint32_t clock, FbRegisterWrite *write)
{
    const int32_t line_cycles = (int32_t)screen->timing->line_cycles;
    const int32_t blank = line_cycles - ROW_CELLS * CELL_CYCLES;
    const int32_t since =
        (int32_t)(clock - cell_time(screen->timing, 0, 0)) + screen->first_line * line_cycles + blank;
    write->line = (uint16_t)(since / line_cycles);
    write->x = (int16_t)((since % line_cycles / CELL_CYCLES - blank / CELL_CYCLES) * CELL_WIDTH);
}

bool ula_last_fetch(const UlaTiming *timing, uint32_t clock, unsigned *offset, uint32_t *when)
{
    const uint32_t first = timing->first_pixel + FIRST_FETCH;
    if (clock < first)
        return false;
    unsigned line = (clock - first) / timing->line_cycles;
    line = line < ULA_LINES ? line : ULA_LINES - 1;
    unsigned cycle = clock - first - line * timing->line_cycles;
    cycle = cycle < FETCH_CYCLES ? cycle : FETCH_CYCLES - 1;
    cycle = cycle % 8 < 4 ? cycle : cycle / 8 * 8 + 3;
    *offset = (cycle % 2 ? attribute_row(line) : bitmap_row(line)) + cycle / 8 * 2 + cycle % 4 / 2;
    *when = first + line * timing->line_cycles + cycle;
    return true;
}

/* A held key joins its row to its column, so three corners of a rectangle bring in the fourth. */
uint8_t ula_read_keys(const Ula *ula, uint8_t address_lines)
{
    unsigned columns = 0;
    for (unsigned before = ~0U; columns != before;) {
        before = columns;
        for (unsigned row = 0; row < ULA_KEY_ROWS; row++)
            if (!(address_lines >> row & 1) || (ula->keys[row] & columns))
                columns |= ula->keys[row];
    }
    return ~columns & ULA_KEYS;
}
