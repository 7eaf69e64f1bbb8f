/* The stream does not say which of the layers at a pixel won. The picture does: it has that one's colour. */
#include "machines/c64.h"
#include "chips/vic.h"
#include "film/optics.h"

enum {
    ROLE_IDLE,
    ROLE_BORDER,
    ROLE_MATRIX,
    ROLE_PIXELS,
    ROLE_ROM,
    ROLE_COLOUR,
    ROLE_SPRITE, /* two for each: the shape and the pointer */
    SPRITE_BYTES = 3,
    CELL = 8,
    COLOUR_ADDRESS = 0xD800
};

#define SHAPE(n)                                                                \
    {                                                                           \
        "sprite " #n, "shape", SUPPLY_MEMORY, .registers = { UNNAMED, UNNAMED } \
    }
#define POINTER(n)                                                                 \
    {                                                                              \
        "sprite " #n, "pointer", SUPPLY_MEMORY, {VIC_SPRITE_X + 2 * (n), UNNAMED}, \
        {                                                                          \
            VIC_SPRITE_COLOUR + (n), VIC_SPRITE_SHARED, VIC_SPRITE_SHARED + 1      \
        }                                                                          \
    }
#define SPRITE(n) SHAPE(n), POINTER(n)

static const Role ROLES[] = {
    {"background, or the idle state", NULL, SUPPLY_NONE, .registers = {VIC_BACKGROUND, VIC_CONTROL_Y}},
    {"border", NULL, SUPPLY_NONE, .registers = {VIC_BORDER, UNNAMED}},
    {"screen", "screen byte", SUPPLY_MEMORY, .registers = {UNNAMED, UNNAMED}},
    {"screen", "pixels", SUPPLY_MEMORY, .registers = {UNNAMED, UNNAMED}},
    {"screen", "pixels in ROM", SUPPLY_MEMORY, .registers = {UNNAMED, UNNAMED}},
    {"screen",
     "colour",
     SUPPLY_MEMORY,
     {UNNAMED, UNNAMED},
     {VIC_BACKGROUND, VIC_BACKGROUND + 1, VIC_BACKGROUND + 2, VIC_BACKGROUND + 3}},
    SPRITE(0),
    SPRITE(1),
    SPRITE(2),
    SPRITE(3),
    SPRITE(4),
    SPRITE(5),
    SPRITE(6),
    SPRITE(7),
};

/* What the last bad line read, for the screen and for the colours. */
typedef struct {
    Stroke columns[2][VIC_COLUMNS];
} State;

static char *name_video_register(unsigned number)
{
    static const char *const NAMES[] = {"sprites' X high bits",
                                        "control 1",
                                        "raster compare",
                                        "light pen X",
                                        "light pen Y",
                                        "sprite enable",
                                        "control 2",
                                        "sprite Y expand",
                                        "memory pointers",
                                        "interrupt flags",
                                        "interrupt enable",
                                        "sprite priority",
                                        "sprite multicolour",
                                        "sprite X expand",
                                        "sprite collisions",
                                        "background collisions",
                                        "border",
                                        "background",
                                        "background 1",
                                        "background 2",
                                        "background 3",
                                        "sprite multicolour 0",
                                        "sprite multicolour 1"};
    const unsigned address = C64_VIC + number;
    return number == C64_VIDEO_BANK ? g_strdup("VIC bank")
           : number < VIC_SPRITE_X_HIGH
               ? g_strdup_printf("$%04X (sprite %u %c)", address, number / 2, "XY"[number % 2])
           : number < VIC_SPRITE_COLOUR
               ? g_strdup_printf("$%04X (%s)", address, NAMES[number - VIC_SPRITE_X_HIGH])
           : number < VIC_REGISTERS
               ? g_strdup_printf("$%04X (sprite %u colour)", address, number - VIC_SPRITE_COLOUR)
               : g_strdup_printf("$%04X", address);
}

static char *name_register(unsigned number, bool is_video)
{
    const char *chip = number >= C64_CIA2 + 0x100 ? "cartridge"
                       : number >= C64_CIA2       ? "CIA 2"
                       : number >= C64_CIA1       ? "CIA 1"
                       : number >= C64_SID        ? "SID"
                                                  : "6510 port";
    return is_video ? name_video_register(number) : g_strdup_printf("$%04X (%s)", number, chip);
}

static unsigned fetch_size(const FbFetch *fetch)
{
    return fetch->object < C64_FETCH_POINTER ? SPRITE_BYTES : fetch->more + 1U;
}

static bool has_colour_of(const Scanline *line, unsigned number, int x)
{
    return x >= 0 && x < VIC_WIDTH && line->pixels[x] == (register_at(line, number, x).value & 0x0F);
}

static void add_border(const Scanline *line, bool has_pixels, GArray *strokes)
{
    for (int x = 0; x < VIC_WIDTH; x++) {
        const int inside = x - C64_SCREEN_X;
        const bool is_wide = register_at(line, VIC_CONTROL_X, x).value & VIC_CSEL;
        const bool is_at_side = is_wide ? inside < 0 || inside >= 320 : inside < 7 || inside >= 311;
        if (has_pixels && !is_at_side)
            x = MAX(x, C64_SCREEN_X + 310);
        else if (has_colour_of(line, VIC_BORDER, x))
            add_pixel(strokes, ROLE_BORDER, x, (Held){0});
    }
}

/* The bits of a byte of sprite n whose colours are in the picture. */
static uint8_t bits_shown(const Scanline *line, unsigned n, const Stroke *stroke, unsigned byte)
{
    const unsigned colours[] = {0, VIC_SPRITE_SHARED, VIC_SPRITE_COLOUR + n, VIC_SPRITE_SHARED + 1};
    const bool is_multicolour = register_at(line, VIC_SPRITE_MULTICOLOUR, stroke->x).value >> n & 1;
    unsigned shown = 0;
    for (unsigned bit = 0; bit < CELL; bit++) {
        const unsigned code = is_multicolour ? byte >> (bit & ~1U) & 3 : (byte >> bit & 1) * 2;
        const int x = stroke->x + (int)((CELL - 1 - bit) * stroke->width / CELL);
        shown |= (unsigned)(code != 0 && has_colour_of(line, colours[code], x)) << bit;
    }
    return (uint8_t)shown;
}

/* An ultimax cartridge's ROM lies at the top of memory. */
static uint32_t address_of(uint32_t cell)
{
    const uint32_t rom = cell - C64_RAM_CELLS;
    return cell < C64_RAM_CELLS ? cell : (rom < C64_CARTRIDGE_LOW ? C64_VIC : 0xF000) + rom % VIC_WINDOW_SIZE;
}

static void add_sprite(const Scanline *line, const Fetched *row, GArray *strokes)
{
    const unsigned n = row->fetch.object;
    const unsigned before = strokes->len;
    for (unsigned i = 0; i < SPRITE_BYTES; i++) {
        const unsigned width = CELL * row->fetch.stretch;
        Stroke stroke = {(uint8_t)(ROLE_SPRITE + 2 * n),  0,
                         row->fetch.x + (int)(i * width), width,
                         address_of(row->fetch.cell + i), row->bytes[i].writer};
        if ((stroke.mask = bits_shown(line, n, &stroke, row->bytes[i].value)) != 0)
            g_array_append_val(strokes, stroke);
    }
    for (const Fetched *run = line->fetches; run < row && strokes->len > before; run++)
        if (run->fetch.object == C64_FETCH_POINTER + n)
            g_array_append_vals(strokes,
                                &(Stroke){(uint8_t)(ROLE_SPRITE + 2 * n + 1), 0, row->fetch.x,
                                          row->fetch.width, address_of(run->fetch.cell), run->bytes->writer},
                                1);
}

static unsigned column_of(int x)
{
    return (unsigned)(x - C64_SCREEN_X) / CELL;
}

static void keep_columns(State *state, const Fetched *run)
{
    const bool is_colour = run->fetch.object == C64_FETCH_COLOUR;
    const uint32_t address =
        is_colour ? run->fetch.cell - C64_COLOUR_RAM + COLOUR_ADDRESS : address_of(run->fetch.cell);
    for (unsigned i = 0, column = column_of(run->fetch.x); i <= run->fetch.more && column < VIC_COLUMNS; i++)
        state->columns[is_colour][column++] = (Stroke){
            is_colour ? ROLE_COLOUR : ROLE_MATRIX, WHOLE_WIDTH, 0, CELL, address + i, run->bytes[i].writer};
}

/* Under each byte of pixels. */
static void add_columns(const Stroke columns[VIC_COLUMNS], const Scanline *line, GArray *strokes)
{
    for (const Fetched *run = line->fetches; run < line->fetches + line->fetch_count; run++) {
        for (int i = 0; run->fetch.object == C64_FETCH_PIXELS && i <= run->fetch.more; i++) {
            const int x = run->fetch.x + i * CELL;
            Stroke stroke = column_of(x) < VIC_COLUMNS ? columns[column_of(x)] : (Stroke){0};
            stroke.x = x;
            if (stroke.width > 0)
                g_array_append_val(strokes, stroke);
        }
    }
}

static void trace_line(void *any, const Scanline *line, GArray *strokes)
{
    State *state = any;
    const Fetched *end = line->fetches + line->fetch_count;
    bool has_pixels = false;
    for (const Fetched *run = line->fetches; run < end; run++) {
        has_pixels |= run->fetch.object == C64_FETCH_PIXELS;
        if (run->fetch.object > C64_FETCH_PIXELS)
            keep_columns(state, run);
    }
    if (line->pixels == NULL)
        return;
    for (unsigned n = 0; n < VIC_SPRITES; n++)
        for (const Fetched *run = line->fetches; run < end; run++)
            if (run->fetch.object == C64_FETCH_SPRITE + n)
                add_sprite(line, run, strokes);
    add_border(line, has_pixels, strokes);
    add_columns(state->columns[false], line, strokes);
    for (const Fetched *run = line->fetches; run < end; run++)
        if (run->fetch.object == C64_FETCH_PIXELS)
            add_strokes_of(strokes, run, run->fetch.cell < C64_RAM_CELLS ? ROLE_PIXELS : ROLE_ROM,
                           address_of(run->fetch.cell));
    add_columns(state->columns[true], line, strokes);
}

const Optics C64_OPTICS = {.machine = &C64,
                           .roles = ROLES,
                           .role_count = G_N_ELEMENTS(ROLES),
                           .name_register = name_register,
                           .first_register = C64_VIC,
                           .readable_registers = VIC_REGISTERS,
                           .first_nibble = C64_COLOUR_RAM,
                           .nibbles = C64_CARTRIDGE_RAM - C64_COLOUR_RAM,
                           .fetch_size = fetch_size,
                           .state_size = sizeof(State),
                           .trace_line = trace_line};
