/* What the VIC-II's files share. */
#ifndef CHIPS_VIC_PARTS_H
#define CHIPS_VIC_PARTS_H

#include <string.h>

#include "chips/byte_masks.h"
#include "chips/vic.h"

/* Cycles. The painter's row begins with the pixels of VIC_ROW_CYCLE, and runs into the next line. */
enum {
    VIC_REFRESH_CYCLE = 11,
    VIC_BAD_LINE_CYCLE = 12,
    VIC_ROW_CYCLE = 14,
    VIC_CRUNCH_CYCLE = 15,
    VIC_FIRST_COLUMN_CYCLE = 16,
    VIC_LAST_COLUMN_CYCLE = 55
};

/* The processor has so many cycles to finish its writes after BA falls. */
enum { VIC_GRACE = 3 };
enum {
    VIC_SPRITE_SLOTS = 2 * VIC_SPRITES,
    VIC_SPRITE_END = 63,
    VIC_POINTERS = 0x3F8,
    VIC_FIRST_CELL_X = 32,
    VIC_NEVER = 0xFFFF
};

/* In the painter's scratch row, a colour has these beside it. */
enum { VIC_COLOUR_BITS = 0x0F, VIC_FOREGROUND = 0x10 };

static inline bool vic_is_ntsc(const Vic *vic)
{
    return vic->line_cycles == 65;
}

/* In which sprite 0's pointer is fetched. */
static inline unsigned vic_sprite_cycle(const Vic *vic)
{
    return vic_is_ntsc(vic) ? 59 : 58;
}

/* Cycles since `cycle` last began, in this line or the one before. */
static inline unsigned vic_since(const Vic *vic, unsigned cycle)
{
    return vic->cycle >= cycle ? vic->cycle - cycle : vic->cycle + vic->line_cycles - cycle;
}

static inline uint8_t vic_byte(const VicScreen *screen, unsigned address)
{
    return screen->windows[address / VIC_WINDOW_SIZE][address % VIC_WINDOW_SIZE];
}

static inline uint32_t vic_cell(const VicScreen *screen, unsigned address)
{
    return screen->window_cells[address / VIC_WINDOW_SIZE] + address % VIC_WINDOW_SIZE;
}

static inline unsigned vic_matrix(const Vic *vic)
{
    return (vic->registers[VIC_MEMORY] & 0xF0U) << 6;
}

static inline void vic_update_irq(Vic *vic)
{
    const bool irq = vic->registers[VIC_INTERRUPTS] & vic->registers[VIC_INTERRUPT_MASK];
    if (irq && !vic->irq)
        vic->irq_since = vic->clock - 1;
    vic->irq = irq;
}

static inline void vic_raise(Vic *vic, uint8_t cause)
{
    vic->registers[VIC_INTERRUPTS] |= cause;
    vic_update_irq(vic);
}

/* Reports a fetch as made `ago` cycles before the last one that ran. */
static inline void vic_report(const Vic *vic, FbTrace *trace, unsigned ago, uint8_t value, FbFetch fetch)
{
    const bool line_before = ago >= vic->cycle;
    FbEvent *event = fb_trace_add(trace, FB_EVENT_FETCH, value);
    event->clock = vic->clock - ago;
    event->line = (uint16_t)(line_before ? (vic->line > 0 ? vic->line : vic->lines) - 1 : vic->line);
    event->cycle = (uint8_t)(vic->cycle + (line_before ? vic->line_cycles : 0U) - ago);
    event->fetch = fetch;
}

/* Eight pixels are handled at once, a byte each. */
typedef uint64_t VicOctet;

static inline VicOctet vic_load(const uint8_t *pixels)
{
    VicOctet octet = 0;
    memcpy(&octet, pixels, sizeof octet);
    return octet;
}

static inline void vic_store(uint8_t *pixels, VicOctet octet)
{
    memcpy(pixels, &octet, sizeof octet);
}

static inline VicOctet vic_all(uint8_t pixel)
{
    return pixel * 0x0101010101010101U;
}

/* All ones in the pixels whose bits are set, the top bit leftmost. */
static inline VicOctet vic_mask(uint8_t bits)
{
    return vic_load(BYTE_MASKS[bits]);
}

static inline VicOctet vic_choose(VicOctet mask, VicOctet set, VicOctet clear)
{
    return clear ^ (mask & (set ^ clear));
}

void vic_fetch_matrix(Vic *vic, VicScreen *screen, unsigned count, unsigned ahead);
void vic_fetch_pixels(Vic *vic, VicScreen *screen, VicCell *cells, unsigned count);
void vic_pass_cells(Vic *vic, unsigned first, unsigned count);
/* In the second of its two slots, as all three bytes. */
void vic_fetch_sprite(Vic *vic, VicScreen *screen, unsigned n);
/* The slots up to `end` have just run, and no sprite had DMA. */
void vic_fetch_no_sprites(Vic *vic, const VicScreen *screen, unsigned first, unsigned end);

/* In pixels, from the end of the write's cycle. */
unsigned vic_write_delay(unsigned number);
void vic_latch_pen(Vic *vic, bool at_top);
/* Paints the rest of the row, and begins the next. */
void vic_next_row(Vic *vic, VicScreen *screen);
/* Lays the sprites over the scratch row from the painter's place up to `end`, and notes their collisions. */
void vic_paint_sprites(Vic *vic, VicScreen *screen, unsigned end);

#endif
