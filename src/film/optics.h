/* How a machine's pixels come from its memory and registers: a machine's part in a film. */
#ifndef FILM_OPTICS_H
#define FILM_OPTICS_H

#include <glib.h>

#include "base/machine.h"

enum {
    VIDEO_REGISTERS = 0x41,
    UNNAMED = 0xFF,
    WHOLE_WIDTH = 0xFF,
    MOST_ROLE_REGISTERS = 2,
    MOST_ROLE_COLOURS = 4
};

/* What a byte of memory or a register holds, and the number in the cast of the instruction that put it there.
 */
typedef struct {
    uint32_t writer;
    uint8_t value;
} Held;

typedef enum { SUPPLY_NONE, SUPPLY_MEMORY, SUPPLY_REGISTER } Supply;

/* One part that something plays in a pixel. */
typedef struct {
    const char *thing;  /* such as "sprite 3"; the roles of one thing are shown together */
    const char *source; /* such as "pointer"; NULL if it has no supply */
    Supply supply;
    uint8_t registers[MOST_ROLE_REGISTERS]; /* whose last writes also made it so; or UNNAMED */
    /* So did whichever of these holds the pixel's colour in its low four bits. They end with 0. */
    uint8_t colours[MOST_ROLE_COLOURS + 1];
} Role;

/* Pixels that one byte or register supplied. */
typedef struct {
    uint8_t role;
    uint8_t mask; /* the eighths of its width in which it is what shows, from the top bit */
    int x;
    unsigned width;
    uint32_t datum; /* the byte's address, or the register's value */
    uint32_t writer;
} Stroke;

typedef struct {
    FbFetch fetch;
    uint8_t value;
    unsigned first;    /* the place of its bytes among the frame's */
    const Held *bytes; /* as it found them */
} Fetched;

typedef struct {
    unsigned number;
    int x;
    Held held;
} Setting;

/* A line of the raster, with its fetches and its writes to video registers in the order in which they came.
 */
typedef struct {
    const uint8_t *pixels; /* NULL if it is not in the picture */
    const Fetched *fetches;
    const Setting *settings;
    unsigned fetch_count, setting_count;
    const Held *registers; /* before the first of those */
} Scanline;

typedef struct {
    const FbMachine *machine;
    const Role *roles; /* the first is for a pixel that has no stroke */
    unsigned role_count;
    /* `number` is a video register's if `is_video`, and otherwise any register's cell. */
    char *(*name_register)(unsigned number, bool is_video);
    unsigned first_register, readable_registers;  /* the cells of the video registers that `peek` can tell */
    uint32_t first_nibble, nibbles;               /* cells of RAM that keep only four bits */
    bool fetches_registers;                       /* and not memory */
    unsigned (*fetch_size)(const FbFetch *fetch); /* in bytes; NULL if it is always `more` + 1 */
    size_t state_size;                            /* it starts as zeros */
    /* Called for every line in turn. It adds the line's strokes, the topmost first. */
    void (*trace_line)(void *state, const Scanline *line, GArray *strokes);
} Optics;

extern const Optics ATARI2600_OPTICS, BBC_OPTICS, C64_OPTICS, SPECTRUM_OPTICS;

const Optics *optics_for(const FbMachine *machine);

/* As the beam passes `x`. */
Held register_at(const Scanline *line, unsigned number, int x);
/* Adds one for each byte of the run, whose first has that address. */
void add_strokes_of(GArray *strokes, const Fetched *fetched, unsigned role, uint32_t address);
/* Adds one pixel, by lengthening the last stroke if that will do. */
void add_pixel(GArray *strokes, unsigned role, int x, Held held);

#endif
