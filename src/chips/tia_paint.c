#include "chips/tia_paint.h"

#include <string.h>

enum {
    P0 = 1 << TIA_P0,
    P1 = 1 << TIA_P1,
    M0 = 1 << TIA_M0,
    M1 = 1 << TIA_M1,
    BL = 1 << TIA_BL,
    PF = TIA_PLAYFIELD_LAYER,
    MIDDLE = TIA_WIDTH / 2
};

static bool blanked(const Tia *tia)
{
    return tia->registers[TIA_VBLANK] & TIA_ON;
}

uint8_t *tia_row(const Tia *tia, TiaScreen *screen)
{
    const size_t row = (uint16_t)(tia->line - screen->first_line);
    return row < screen->rows ? screen->pixels + row * TIA_WIDTH : screen->unseen_row;
}

void tia_collide(Tia *tia, unsigned layers)
{
    if (!blanked(tia))
        tia->overlaps |= UINT64_C(1) << layers;
}

uint8_t tia_collisions(const Tia *tia, unsigned number)
{
    /* The pairs behind bits 7 and 6. */
    static const uint8_t PAIRS[8][2] = {{M0 | P1, M0 | P0}, {M1 | P0, M1 | P1}, {P0 | PF, P0 | BL},
                                        {P1 | PF, P1 | BL}, {M0 | PF, M0 | BL}, {M1 | PF, M1 | BL},
                                        {BL | PF, 0xFF},    {P0 | P1, M0 | M1}};
    unsigned value = 0;
    for (uint64_t rest = tia->overlaps; rest != 0; rest &= rest - 1) {
        const unsigned layers = (unsigned)__builtin_ctzll(rest);
        for (unsigned bit = 0; bit < 2; bit++)
            if ((layers & PAIRS[number][bit]) == PAIRS[number][bit])
                value |= 0x80U >> bit;
    }
    return (uint8_t)value;
}

/* In score mode the playfield joins the player whose half it is in, for priority as for colour. */
static uint8_t colour_of(const Tia *tia, unsigned layers, unsigned x)
{
    const uint8_t control = tia->registers[TIA_CTRLPF];
    if (control & TIA_PRIORITY) {
        if (layers & (PF | BL))
            layers = PF;
    } else if ((control & TIA_SCORE) && (layers & PF)) {
        layers |= x < MIDDLE ? P0 : P1;
    }
    const TiaRegister source = layers & (P0 | M0)   ? TIA_COLUP0
                               : layers & (P1 | M1) ? TIA_COLUP1
                               : layers             ? TIA_COLUPF
                                                    : TIA_COLUBK;
    return tia->registers[source] >> 1;
}

/* The playfield as the beam finds it from `x` on: a block that has begun keeps the bit it began with. */
static uint64_t sample_playfield(Tia *tia, unsigned x, unsigned end)
{
    const bool reflected = tia->registers[TIA_CTRLPF] & TIA_REFLECT;
    if (x < MIDDLE && tia->reflected != reflected) {
        tia->reflected = reflected;
        tia->blocks = tia_playfield_blocks(&tia->registers[TIA_PF0], reflected);
    }
    uint64_t blocks = tia->blocks;
    if (x % TIA_BLOCK != 0) {
        const uint64_t begun = UINT64_C(1) << x / TIA_BLOCK;
        blocks = tia->block_lit ? blocks | begun : blocks & ~begun;
    }
    tia->block_lit = blocks >> (end - 1) / TIA_BLOCK & 1;
    return blocks;
}

static void paint_playfield(const Tia *tia, uint8_t *row, uint64_t blocks, unsigned x, unsigned end)
{
    memset(row + x, colour_of(tia, 0, x), end - x);
    const unsigned first = x / TIA_BLOCK;
    blocks = blocks >> first << first & ((UINT64_C(2) << (end - 1) / TIA_BLOCK) - 1);
    if (blocks == 0)
        return;
    const uint8_t inks[2] = {colour_of(tia, PF, 0), colour_of(tia, PF, MIDDLE)};
    for (; blocks != 0; blocks &= blocks - 1) {
        const unsigned left = TIA_BLOCK * (unsigned)__builtin_ctzll(blocks);
        const uint8_t ink = inks[left >= MIDDLE];
        if (left >= x && left + TIA_BLOCK <= end)
            memset(row + left, ink, TIA_BLOCK);
        else
            for (unsigned pixel = left < x ? x : left; pixel < left + TIA_BLOCK && pixel < end; pixel++)
                row[pixel] = ink;
    }
}

static void report_stroke(const Tia *tia, FbTrace *trace, const TiaObject *object, TiaStroke stroke)
{
    fb_trace_add(trace, FB_EVENT_FETCH, object->pattern)->fetch = (FbFetch){
        .cell = TIA_GRP0 + (uint32_t)object->id,
        .line = tia->line,
        .x = stroke.x,
        .width = stroke.width,
        .object = object->id,
        .skipped = stroke.skipped,
        .stretch = object->size,
    };
}

static void paint_objects(Tia *tia, TiaScreen *screen, uint64_t blocks, unsigned x, unsigned end)
{
    TiaStroke strokes[TIA_OBJECTS * TIA_MAX_STROKES];
    unsigned lit = 0;
    for (TiaObject *object = tia->objects; object < tia->objects + TIA_OBJECTS; object++) {
        if (tia_object_coast(object, end - x))
            continue;
        const unsigned count = tia_object_draw(object, x, end, screen->cover, strokes + lit);
        if (screen->trace != NULL && !blanked(tia))
            for (unsigned i = 0; i < count; i++)
                report_stroke(tia, screen->trace, object, strokes[lit + i]);
        if (object->pattern != 0)
            lit += count;
    }
    uint8_t *row = tia_row(tia, screen);
    for (const TiaStroke *stroke = strokes; stroke < strokes + lit; stroke++) {
        for (unsigned pixel = stroke->x; pixel < stroke->x + stroke->width; pixel++) {
            if (screen->cover[pixel] != 0 && !blanked(tia)) {
                const unsigned layers = screen->cover[pixel] | (blocks >> pixel / TIA_BLOCK & 1 ? PF : 0U);
                tia_collide(tia, layers);
                row[pixel] = colour_of(tia, layers, pixel);
            }
            screen->cover[pixel] = 0;
        }
    }
}

void tia_paint(Tia *tia, TiaScreen *screen, unsigned x, unsigned end)
{
    const uint64_t blocks = sample_playfield(tia, x, end);
    const bool in_comb = x + TIA_HBLANK < tia->blank_end;
    uint8_t *row = tia_row(tia, screen);
    if (in_comb || blanked(tia))
        memset(row + x, 0, end - x);
    else
        paint_playfield(tia, row, blocks, x, end);
    if (!in_comb)
        paint_objects(tia, screen, blocks, x, end);
}
