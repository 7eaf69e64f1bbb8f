#include "film/optics.h"

static const Optics *const MACHINES[] = {&ATARI2600_OPTICS, &BBC_OPTICS, &C64_OPTICS, &SPECTRUM_OPTICS};

const Optics *optics_for(const FbMachine *machine)
{
    const Optics *const *optics = MACHINES;
    while (optics + 1 < MACHINES + G_N_ELEMENTS(MACHINES) && (*optics)->machine != machine)
        optics++;
    return *optics;
}

Held register_at(const Scanline *line, unsigned number, int x)
{
    for (unsigned i = line->setting_count; i-- > 0;)
        if (line->settings[i].number == number && line->settings[i].x <= x)
            return line->settings[i].held;
    return line->registers[number];
}

void add_strokes_of(GArray *strokes, const Fetched *fetched, unsigned role, uint32_t address)
{
    const FbFetch *run = &fetched->fetch;
    for (unsigned i = 0; i <= run->more; i++) {
        const Stroke stroke = {(uint8_t)role,
                               WHOLE_WIDTH,
                               run->x + (int)(i * run->width),
                               run->width,
                               address + i * run->stride,
                               fetched->bytes[i].writer};
        g_array_append_val(strokes, stroke);
    }
}

void add_pixel(GArray *strokes, unsigned role, int x, Held held)
{
    Stroke *last = strokes->len > 0 ? &g_array_index(strokes, Stroke, strokes->len - 1) : NULL;
    if (last != NULL && last->role == role && last->x + (int)last->width == x && last->datum == held.value &&
        last->writer == held.writer)
        last->width++;
    else
        g_array_append_vals(strokes, &(Stroke){(uint8_t)role, WHOLE_WIDTH, x, 1, held.value, held.writer}, 1);
}
