/* The VIC-II's pixels: graphics, then sprites, then the border. */
#include "chips/vic_parts.h"

enum { MULTICOLOURED_CHARACTER = 0x08 };

/* What each value of a pixel's two bits shows. Those from 2 up are the foreground. */
typedef struct {
    uint8_t of[4];
} Inks;

static unsigned mode_of(const VicPainter *painter)
{
    return (painter->seen[VIC_CONTROL_Y] & (VIC_BMM | VIC_ECM)) | (painter->seen[VIC_CONTROL_X] & VIC_MCM);
}

static inline Inks inks_of(const uint8_t *backgrounds, unsigned mode, VicCell cell)
{
    const uint8_t high = cell.matrix >> 4;
    const uint8_t low = cell.matrix & VIC_COLOUR_BITS;
    const uint8_t own = cell.colour | VIC_FOREGROUND;
    switch (mode) {
    case 0:
        return (Inks){{backgrounds[0], backgrounds[0], own, own}};
    case VIC_MCM:
        return (Inks){{backgrounds[0], backgrounds[1], backgrounds[2] | VIC_FOREGROUND,
                       own & (uint8_t)~MULTICOLOURED_CHARACTER}};
    case VIC_BMM:
        return (Inks){{low, low, high | VIC_FOREGROUND, high | VIC_FOREGROUND}};
    case VIC_BMM | VIC_MCM:
        return (Inks){{backgrounds[0], high, low | VIC_FOREGROUND, own}};
    case VIC_ECM:
        return (Inks){{backgrounds[high >> 2], backgrounds[high >> 2], own, own}};
    default: /* black, but with collisions and priority */
        return (Inks){{0, 0, VIC_FOREGROUND, VIC_FOREGROUND}};
    }
}

static inline bool may_pair(unsigned mode, VicCell cell)
{
    return mode & VIC_BMM || cell.colour & MULTICOLOURED_CHARACTER;
}

static void shift_out(VicPainter *painter, uint8_t *row, unsigned x, unsigned end)
{
    VicCell *cell = &painter->shifter;
    const unsigned mode = mode_of(painter);
    const Inks inks = inks_of(painter->seen + VIC_BACKGROUND, mode, *cell);
    const bool pairable = may_pair(mode, *cell);
    for (; x < end && (cell->bits != 0 || painter->pixel != 0); x++) {
        if (!painter->multicolour || !pairable)
            painter->pixel = cell->bits & 0x80 ? 3 - pairable : 0;
        else if (painter->pairs)
            painter->pixel = cell->bits >> 6;
        cell->bits = (uint8_t)(cell->bits << 1);
        painter->pairs = !painter->pairs;
        row[x] = inks.of[painter->pixel];
    }
    memset(row + x, inks.of[0], end - x);
}

/* Paints up to `most` whole cells, for as long as each is followed by one of the same scroll. */
static inline unsigned paint_cells_in(unsigned mode, const VicPainter *painter, uint8_t *pixels,
                                      unsigned most)
{
    const VicCell *cells = painter->cells + painter->next_cell;
    const uint8_t scroll = cells[0].scroll;
    uint8_t backgrounds[4];
    memcpy(backgrounds, painter->seen + VIC_BACKGROUND, sizeof backgrounds);
    unsigned i = 0;
    for (; i < most && cells[i + 1].scroll == scroll; i++) {
        const VicCell cell = cells[i];
        const Inks inks = inks_of(backgrounds, mode, cell);
        if (mode & VIC_MCM && may_pair(mode, cell)) {
            const VicOctet high = vic_mask((uint8_t)((cell.bits >> 1 & 0x55) * 3));
            const VicOctet low = vic_mask((uint8_t)((cell.bits & 0x55) * 3));
            vic_store(pixels + 8 * i,
                      vic_choose(high, vic_choose(low, vic_all(inks.of[3]), vic_all(inks.of[2])),
                                 vic_choose(low, vic_all(inks.of[1]), vic_all(inks.of[0]))));
        } else {
            vic_store(pixels + 8 * i,
                      vic_choose(vic_mask(cell.bits), vic_all(inks.of[3]), vic_all(inks.of[0])));
        }
    }
    return i;
}

/* Leaves the shifter as the last cell would. */
static unsigned paint_cells(VicPainter *painter, uint8_t *pixels, unsigned most)
{
    const unsigned mode = mode_of(painter);
    const unsigned count =
        mode == 0 ? paint_cells_in(0, painter, pixels, most) : paint_cells_in(mode, painter, pixels, most);
    if (count == 0)
        return 0;
    painter->next_cell = (uint8_t)(painter->next_cell + count);
    VicCell last = painter->cells[painter->next_cell - 1];
    const bool pairable = may_pair(mode, last);
    painter->pixel = (uint8_t)(painter->multicolour && pairable ? last.bits & 3
                               : last.bits & 1                  ? 3 - pairable
                                                                : 0);
    painter->pairs = true;
    last.bits = 0;
    painter->shifter = last;
    return count;
}

static inline unsigned next_load(const VicPainter *painter)
{
    return painter->next_cell < painter->end_cell
               ? VIC_FIRST_CELL_X + 8U * painter->next_cell + painter->cells[painter->next_cell].scroll
               : VIC_NEVER;
}

static inline unsigned least(unsigned a, unsigned b)
{
    return a < b ? a : b;
}

static void paint_graphics(VicPainter *painter, uint8_t *row, unsigned end)
{
    for (unsigned x = painter->x; x < end;) {
        if (x == next_load(painter)) {
            const unsigned whole = least((end - x) / 8, painter->end_cell - 1U - painter->next_cell);
            x += whole > 0 ? 8 * paint_cells(painter, row + x, whole) : 0;
            if (x == end)
                return;
            painter->shifter = painter->cells[painter->next_cell++];
            painter->pairs = true;
        }
        const unsigned stop = least(next_load(painter), end);
        shift_out(painter, row, x, stop);
        x = stop;
    }
}

static void show(const Vic *vic, const VicScreen *screen, unsigned end)
{
    const VicPainter *painter = &vic->painter;
    const unsigned y =
        painter->line + (painter->line < screen->first_line ? vic->lines : 0U) - screen->first_line;
    end = least(end, VIC_WIDTH);
    if (screen->pixels == NULL || y >= screen->rows || painter->x >= end)
        return;
    uint8_t *pixels = screen->pixels + y * VIC_WIDTH;
    unsigned x = painter->x;
    if (x < painter->opens) {
        memset(pixels + x, painter->seen[VIC_BORDER], least(painter->opens, end) - x);
        x = least(painter->opens, end);
    }
    const unsigned closes = least(painter->closes, end);
    for (; x + 8 <= closes; x += 8)
        vic_store(pixels + x, vic_load(screen->row + x) & vic_all(VIC_COLOUR_BITS));
    for (; x < closes; x++)
        pixels[x] = screen->row[x] & VIC_COLOUR_BITS;
    memset(pixels + x, painter->seen[VIC_BORDER], end - x);
}

/* Nothing that the painter sees changes on the way. */
static void paint_span(Vic *vic, VicScreen *screen, unsigned end)
{
    paint_graphics(&vic->painter, screen->row, end);
    vic_paint_sprites(vic, screen, end);
    show(vic, screen, end);
    vic->painter.x = (uint16_t)end;
}

/* A write comes through during the next cycle's eight pixels, each register in its own time. */
static void take_write(Vic *vic, VicScreen *screen)
{
    VicPainter *painter = &vic->painter;
    const unsigned number = painter->arriving;
    const uint8_t value = vic->registers[number];
    uint8_t *seen = &painter->seen[number];
    const unsigned x = painter->x;
    paint_span(vic, screen, x + vic_write_delay(number));
    if (number == VIC_CONTROL_Y) { /* its bits are slower to fall */
        *seen |= value;
        paint_span(vic, screen, x + 6);
    } else if (number == VIC_CONTROL_X) { /* the colours change before the shifter's rate */
        *seen = value;
        paint_span(vic, screen, x + 7);
        painter->pairs &= painter->multicolour;
        painter->multicolour = value & VIC_MCM;
    } else if (number == VIC_SPRITE_MULTICOLOUR) {
        for (unsigned n = 0; n < VIC_SPRITES; n++)
            vic->sprites[n].pairs &= !((*seen ^ value) >> n & 1);
    } else if (number == VIC_SPRITE_HITS || number == VIC_GRAPHICS_HITS) {
        vic->registers[number] = 0;
    }
    *seen = value;
    painter->arriving = VIC_REGISTERS;
}

static void paint_to(Vic *vic, VicScreen *screen, unsigned end)
{
    if (vic->painter.x < end && vic->painter.arriving != VIC_REGISTERS)
        take_write(vic, screen);
    if (vic->painter.x < end)
        paint_span(vic, screen, end);
}

void vic_paint(Vic *vic, VicScreen *screen)
{
    paint_to(vic, screen, (vic_since(vic, VIC_ROW_CYCLE) + 1) * 8);
}

void vic_next_row(Vic *vic, VicScreen *screen)
{
    VicPainter *painter = &vic->painter;
    paint_to(vic, screen, vic->line_cycles * 8U);
    painter->x = painter->next_cell = painter->end_cell = 0;
    painter->line = vic->line;
    painter->opens = vic->border ? VIC_NEVER : 0;
    painter->closes = VIC_NEVER;
}
