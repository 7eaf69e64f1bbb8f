/* The VIC-II's cycles: its counters, its border and its hold on the bus. */
#include "chips/vic_parts.h"

enum { FIRST_BAD_LINE = 48, LAST_BAD_LINE = 247 };
enum { LEFT_EDGE_CYCLE = 17, TALL_CYCLE = 56, RIGHT_EDGE_CYCLE = 56, ROW_END_CYCLE = 58 };

/* The sprites that hold BA low, for each cycle from the first in which sprite 0 can. */
static const uint8_t HOLDERS[] = {0x01, 0x01, 0x03, 0x03, 0x07, 0x06, 0x0E, 0x0C, 0x1C, 0x18,
                                  0x38, 0x30, 0x70, 0x60, 0xE0, 0xC0, 0xC0, 0x80, 0x80};

static unsigned dma_cycle(const Vic *vic)
{
    return vic_sprite_cycle(vic) - VIC_GRACE;
}

/* Those that are enabled and whose Y is this line's. */
static uint8_t sprites_due(const Vic *vic)
{
    unsigned due = 0;
    for (unsigned n = 0; n < VIC_SPRITES; n++)
        due |= (unsigned)(vic->registers[VIC_SPRITE_Y + 2 * n] == (uint8_t)vic->line) << n;
    return (uint8_t)(due & vic->registers[VIC_SPRITE_ENABLE]);
}

static void sequence_sprites(Vic *vic)
{
    if (vic->cycle - dma_cycle(vic) < 2) {
        const uint8_t starting = sprites_due(vic) & ~vic->fetching;
        for (unsigned n = 0; starting >> n != 0; n++)
            if (starting >> n & 1)
                vic->sprites[n].base = 0;
        vic->fetching |= starting;
        vic->advancing |= starting;
    }
    if (vic->cycle == TALL_CYCLE)
        vic->advancing ^= vic->fetching & vic->registers[VIC_SPRITE_TALL];
    if (vic->cycle == vic_sprite_cycle(vic)) {
        for (unsigned n = 0; n < VIC_SPRITES; n++)
            vic->sprites[n].counter = vic->sprites[n].base;
        vic->displayed = (vic->displayed | sprites_due(vic)) & vic->fetching;
    }
}

static void advance_sprites(Vic *vic)
{
    for (unsigned moving = vic->advancing & vic->fetching, n = 0; moving != 0; moving >>= 1, n++)
        if (moving & 1 && (vic->sprites[n].base = vic->sprites[n].counter) == VIC_SPRITE_END)
            vic->fetching &= (uint8_t) ~(1U << n);
}

static bool at_bottom(const Vic *vic)
{
    return vic->line == (vic->registers[VIC_CONTROL_Y] & VIC_RSEL ? 251 : 247);
}

/* The narrow window's edges come a cycle later and earlier, and a pixel sooner within it. */
static inline bool is_wide(const Vic *vic)
{
    return vic->registers[VIC_CONTROL_X] & VIC_CSEL;
}

static inline unsigned left_edge_cycle(const Vic *vic)
{
    return LEFT_EDGE_CYCLE + (is_wide(vic) ? 0U : 1U);
}

static inline uint16_t edge_x(const Vic *vic, unsigned cycle)
{
    return (uint16_t)((cycle - VIC_ROW_CYCLE) * 8 + 7 + is_wide(vic));
}

static void reach_left_edge(Vic *vic)
{
    vic->vertical_border = vic->vertical_border_due |= at_bottom(vic);
    if (vic->border && !vic->vertical_border) {
        vic->border = false;
        vic->painter.opens = edge_x(vic, left_edge_cycle(vic));
    }
}

/* The line counter goes back to 0 a cycle late. */
static void count_line(Vic *vic)
{
    if (vic->cycle == 1) {
        vic->display_enabled |= vic->line == FIRST_BAD_LINE && vic->registers[VIC_CONTROL_Y] & VIC_DEN;
        vic->display_enabled &= vic->line != LAST_BAD_LINE;
        vic->bad_line = false;
        vic->in_last_line = vic->line == vic->lines - 1;
        vic->line += !vic->in_last_line;
    } else if (vic->in_last_line) {
        vic->line = vic->counter = vic->base = 0;
        vic->in_last_line = vic->display_enabled = vic->pen_spent = false;
        if (vic->pen_low)
            vic_latch_pen(vic, true);
    } else {
        return;
    }
    vic->settled = false;
}

/* The chip does this in every cycle, but the outcome changes only with the line or a register. */
static void compare_line(Vic *vic)
{
    const unsigned control = vic->registers[VIC_CONTROL_Y];
    const bool matches = vic->line == (vic->registers[VIC_RASTER] | (control & 0x80) << 1);
    if (matches && !vic->raster_matched)
        vic_raise(vic, VIC_RASTER_IRQ);
    vic->raster_matched = matches;

    if (vic->line == (control & VIC_RSEL ? 51 : 55) && control & VIC_DEN)
        vic->vertical_border = vic->vertical_border_due = false;
    vic->vertical_border_due |= at_bottom(vic);
    if (vic->cycle == 1)
        vic->vertical_border = vic->vertical_border_due;

    vic->display_enabled |= vic->line == FIRST_BAD_LINE && control & VIC_DEN;
    vic->bad_line = vic->display_enabled && (vic->line & VIC_SCROLL) == (control & VIC_SCROLL);
    vic->idle &= !vic->bad_line;
    if (vic->pen_due)
        vic_latch_pen(vic, false);
    vic->pen_due = false;
    vic->control_before = (uint8_t)control;
    vic->settled = true;
}

static inline void hold_bus(Vic *vic, bool low)
{
    vic->held = (uint8_t)(low ? vic->held + (vic->held <= VIC_GRACE) : 0);
}

/* A cycle from VIC_BAD_LINE_CYCLE on, before the sprites'. */
static void step_in_window(Vic *vic, VicScreen *screen)
{
    const unsigned cycle = vic->cycle;
    if (cycle == VIC_ROW_CYCLE)
        vic_next_row(vic, screen);
    if (cycle >= VIC_FIRST_COLUMN_CYCLE) {
        vic_fetch_pixels(vic, screen, &vic->painter.cells[cycle - VIC_FIRST_COLUMN_CYCLE], 1);
        if (cycle == left_edge_cycle(vic))
            reach_left_edge(vic);
        vic_pass_cells(vic, cycle - VIC_FIRST_COLUMN_CYCLE, 1);
    }
    if (!vic->settled)
        compare_line(vic);
    if (cycle == VIC_ROW_CYCLE) {
        vic->counter = vic->base;
        vic->column = vic->shown_column = 0;
        vic->row = vic->bad_line ? 0 : vic->row;
    } else if (cycle == VIC_FIRST_COLUMN_CYCLE) {
        advance_sprites(vic);
    }
    hold_bus(vic, vic->bad_line);
    if (!vic->bad_line || cycle < VIC_FIRST_COLUMN_CYCLE - 1)
        return;
    if (vic->held > VIC_GRACE) {
        vic_fetch_matrix(vic, screen, 1, 0);
    } else {
        vic->matrix[vic->column] = 0xFF;
        vic->colours[vic->column] = screen->processor_bus & VIC_COLOUR_BITS;
    }
}

static void step_in_border(Vic *vic, VicScreen *screen)
{
    const unsigned cycle = vic->cycle;
    const unsigned turn = vic_since(vic, dma_cycle(vic));
    if (turn - VIC_GRACE < VIC_SPRITE_SLOTS && (turn - VIC_GRACE) % 2 == 1)
        vic_fetch_sprite(vic, screen, (turn - VIC_GRACE) / 2);
    if (cycle <= 2) {
        count_line(vic);
    } else if (cycle == VIC_LAST_COLUMN_CYCLE) {
        vic_fetch_pixels(vic, screen, vic->painter.cells + VIC_COLUMNS - 1, 1);
        vic_pass_cells(vic, VIC_COLUMNS - 1, 1);
    } else if (cycle - RIGHT_EDGE_CYCLE == is_wide(vic) && !vic->border) {
        vic->border = true;
        vic->painter.closes = edge_x(vic, cycle);
    }
    if (!vic->settled)
        compare_line(vic);
    if (turn <= VIC_GRACE && (vic->fetching | vic->displayed | vic->registers[VIC_SPRITE_ENABLE]) != 0)
        sequence_sprites(vic);
    if (cycle == ROW_END_CYCLE) {
        if (vic->row == 7) {
            vic->idle = !vic->bad_line;
            vic->base = vic->counter;
        }
        vic->row = (vic->row + !vic->idle) & 7;
    }
    hold_bus(vic, turn < sizeof HOLDERS && vic->fetching & HOLDERS[turn]);
}

/* Takes the next cycles as one, but none past `last`, and says how many. */
static inline unsigned leap(Vic *vic, uint64_t clock, unsigned last)
{
    const unsigned count =
        clock - vic->clock < last - vic->cycle ? (unsigned)(clock - vic->clock) : last - vic->cycle;
    vic->cycle = (uint8_t)(vic->cycle + count);
    vic->clock += count;
    return count;
}

static void run_columns(Vic *vic, VicScreen *screen, uint64_t clock)
{
    const unsigned first = vic->cycle + 1U - VIC_FIRST_COLUMN_CYCLE;
    const unsigned count = leap(vic, clock, VIC_LAST_COLUMN_CYCLE - 1);
    if (first == 0)
        advance_sprites(vic);
    if (left_edge_cycle(vic) - VIC_FIRST_COLUMN_CYCLE - first < count)
        reach_left_edge(vic);
    if (vic->bad_line)
        vic_fetch_matrix(vic, screen, count, 1);
    vic_fetch_pixels(vic, screen, vic->painter.cells + first, count);
    vic_pass_cells(vic, first, count);
}

/* Once the chip has settled, the window holds nothing but fetches, and the border nothing but sprites. */
static inline bool run_stretch(Vic *vic, VicScreen *screen, uint64_t clock)
{
    const unsigned cycle = vic->cycle;
    if (cycle >= VIC_FIRST_COLUMN_CYCLE - 1 && cycle < VIC_LAST_COLUMN_CYCLE - 1) {
        if ((vic->bad_line && vic->held <= VIC_GRACE) ||
            (cycle <= LEFT_EDGE_CYCLE && vic->vertical_border != vic->vertical_border_due))
            return false;
        run_columns(vic, screen, clock);
        return true;
    }
    const unsigned last = cycle >= vic_sprite_cycle(vic) ? vic->line_cycles
                          : vic->bad_line                ? VIC_BAD_LINE_CYCLE - 1
                                                         : VIC_ROW_CYCLE - 1;
    if (vic->fetching != 0 || vic->held != 0 || vic->in_last_line || cycle >= last)
        return false;
    const unsigned slot = vic_since(vic, vic_sprite_cycle(vic)) + 1;
    vic_fetch_no_sprites(vic, screen, slot, slot + leap(vic, clock, last));
    return true;
}

/* Then the painter must keep up, to raise the interrupt in its cycle. */
static inline bool awaits_collision(const Vic *vic)
{
    return vic->registers[VIC_INTERRUPT_MASK] & ~vic->registers[VIC_INTERRUPTS] &
               (VIC_SPRITE_HIT_IRQ | VIC_GRAPHICS_HIT_IRQ) &&
           (vic->fetching | vic->displayed | vic->painter.armed | vic->painter.shifting) != 0;
}

void vic_run(Vic *vic, VicScreen *screen, uint64_t clock)
{
    while (vic->clock < clock) {
        const bool closely = screen->cycle_by_cycle || awaits_collision(vic);
        if (vic->settled && !closely && run_stretch(vic, screen, clock))
            continue;
        vic->clock++;
        vic->cycle = vic->cycle == vic->line_cycles ? 1 : vic->cycle + 1;
        if (vic->cycle >= VIC_BAD_LINE_CYCLE && vic->cycle < VIC_LAST_COLUMN_CYCLE)
            step_in_window(vic, screen);
        else
            step_in_border(vic, screen);
        if (closely)
            vic_paint(vic, screen);
    }
}

void vic_release_bus(Vic *vic, VicScreen *screen)
{
    while (vic->held > 0) {
        const bool in_window = vic->cycle >= VIC_BAD_LINE_CYCLE && vic->cycle < VIC_LAST_COLUMN_CYCLE;
        vic_run(vic, screen,
                vic->clock + (in_window && vic->settled ? VIC_LAST_COLUMN_CYCLE - vic->cycle : 1));
    }
}

uint64_t vic_next_event(const Vic *vic)
{
    if (!vic->settled || vic->held > 0 || vic->in_last_line || awaits_collision(vic))
        return vic->clock;
    unsigned quiet = vic->line_cycles - vic->cycle;
    if (vic->bad_line && vic->cycle < VIC_BAD_LINE_CYCLE)
        quiet = VIC_BAD_LINE_CYCLE - 1U - vic->cycle;
    else if (vic->cycle < dma_cycle(vic) &&
             (vic->fetching != 0 || (vic->registers[VIC_SPRITE_ENABLE] != 0 && sprites_due(vic) != 0)))
        quiet = dma_cycle(vic) - 1 - vic->cycle;
    const unsigned turn = vic_since(vic, dma_cycle(vic));
    for (unsigned next = turn + 1; vic->fetching != 0 && next < sizeof HOLDERS && next <= turn + quiet;
         next++)
        if (vic->fetching & HOLDERS[next])
            quiet = next - turn - 1;
    return vic->clock + quiet;
}
