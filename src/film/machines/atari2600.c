/* The TIA has no memory to fetch from, so each pixel is put down to the registers as the beam found them. */
#include "machines/atari2600.h"
#include "chips/riot.h"
#include "chips/tia_registers.h"
#include "film/optics.h"

enum {
    ROLE_BACKGROUND,
    ROLE_BLANKED,
    ROLE_COMB,
    ROLE_OBJECT,
    ROLE_PLAYFIELD = ROLE_OBJECT + TIA_OBJECTS, /* PF0 to PF2; then in score mode, left and right */
    MIDDLE = TIA_WIDTH / 2,
    COMB_WIDTH = 8
};

#define BLOCKS(thing, source, colour)                                    \
    {                                                                    \
        thing, source, SUPPLY_REGISTER, .registers = { colour, UNNAMED } \
    }
#define PLAYFIELD(thing, colour) \
    BLOCKS(thing, "PF0", colour), BLOCKS(thing, "PF1", colour), BLOCKS(thing, "PF2", colour)

static const Role ROLES[] = {
    {"background", NULL, SUPPLY_NONE, .registers = {TIA_COLUBK, UNNAMED}},
    {"blanking", NULL, SUPPLY_NONE, .registers = {TIA_VBLANK, UNNAMED}},
    {"HMOVE's blanking", NULL, SUPPLY_NONE, .registers = {TIA_HMOVE, UNNAMED}},
    {"player 0", "GRP0", SUPPLY_REGISTER, .registers = {TIA_COLUP0, TIA_RESP0}},
    {"player 1", "GRP1", SUPPLY_REGISTER, .registers = {TIA_COLUP1, TIA_RESP1}},
    {"missile 0", "ENAM0", SUPPLY_REGISTER, .registers = {TIA_COLUP0, TIA_RESM0}},
    {"missile 1", "ENAM1", SUPPLY_REGISTER, .registers = {TIA_COLUP1, TIA_RESM1}},
    {"ball", "ENABL", SUPPLY_REGISTER, .registers = {TIA_COLUPF, TIA_RESBL}},
    PLAYFIELD("playfield", TIA_COLUPF),
    PLAYFIELD("playfield, in score mode", TIA_COLUP0),
    PLAYFIELD("playfield, in score mode", TIA_COLUP1),
};

typedef struct {
    Held delayed[TIA_OBJECTS]; /* what vertical delay shows */
    bool is_combed;            /* an HMOVE has lengthened the blanking of the line to come */
} State;

/* The chip, as the beam crosses a line. */
typedef struct {
    State *state;
    Held registers[TIA_REGISTERS];
    bool is_reflected;
    unsigned block_register; /* which of PF0 to PF2 the block under way is from */
    Held block;
    bool is_block_lit;
} Sweep;

static char *name_register(unsigned number, G_GNUC_UNUSED bool is_video)
{
    static const char *const PORTS[] = {"SWCHA", "SWACNT", "SWCHB", "SWBCNT"};
    static const char *const TIMERS[] = {"TIM1T", "TIM8T", "TIM64T", "T1024T"};
    const unsigned riot = number - ATARI2600_RIOT;
    const char *name = number < TIA_NAMED_REGISTERS               ? tia_register_name(number)
                       : riot < G_N_ELEMENTS(PORTS)               ? PORTS[riot]
                       : riot - RIOT_TIM1T < G_N_ELEMENTS(TIMERS) ? TIMERS[riot - RIOT_TIM1T]
                                                                  : NULL;
    return name != NULL ? g_strdup(name) : g_strdup_printf("$%02X", number);
}

static void take(Sweep *sweep, const Setting *setting)
{
    sweep->registers[setting->number] = setting->held;
    if (setting->number == TIA_GRP0)
        sweep->state->delayed[TIA_P1] = sweep->registers[TIA_GRP1];
    if (setting->number == TIA_GRP1) {
        sweep->state->delayed[TIA_P0] = sweep->registers[TIA_GRP0];
        sweep->state->delayed[TIA_BL] = sweep->registers[TIA_ENABL];
    }
    if (setting->number == TIA_HMOVE)
        sweep->state->is_combed = setting->x <= 0 || setting->x >= TIA_WIDTH - COMB_WIDTH;
}

/* A block keeps the bit that it began with, and the right half the reflection. */
static void begin_block(Sweep *sweep, unsigned block)
{
    enum { HALF = TIA_BLOCKS / 2 };
    const unsigned bit = block < HALF ? block : sweep->is_reflected ? TIA_BLOCKS - 1 - block : block - HALF;
    const unsigned which = (bit + 4) / 8;
    const unsigned shift = which == 1 ? 11 - bit : (bit + 4) % 8;
    sweep->block_register = which;
    sweep->block = sweep->registers[TIA_PF0 + which];
    sweep->is_block_lit = sweep->block.value >> shift & 1;
}

/* A bit for each object. */
typedef struct {
    uint8_t present, lit;
} Objects;

static void find_objects(const Scanline *line, Objects objects[TIA_WIDTH])
{
    for (const Fetched *run = line->fetches; run < line->fetches + line->fetch_count; run++) {
        const FbFetch *fetch = &run->fetch;
        for (int i = 0; i < fetch->width && fetch->x + i < TIA_WIDTH && run->value != 0; i++) {
            const int bit = fetch->object <= TIA_P1 ? MIN((fetch->skipped + i) / fetch->stretch, 7) : 0;
            objects[fetch->x + i].present |= (uint8_t)(1U << fetch->object);
            if (run->value << bit & 0x80)
                objects[fetch->x + i].lit |= (uint8_t)(1U << fetch->object);
        }
    }
}

static unsigned topmost_role(const Sweep *sweep, unsigned objects, int x)
{
    /* The playfield comes after the ball; but in score mode it goes with the player whose half it is in. */
    enum { PF = TIA_OBJECTS };
    static const uint8_t USUAL[] = {TIA_P0, TIA_M0, TIA_P1, TIA_M1, TIA_BL, PF},
                         RAISED[] = {TIA_BL, PF, TIA_P0, TIA_M0, TIA_P1, TIA_M1},
                         SCORED[2][6] = {{TIA_P0, TIA_M0, PF, TIA_P1, TIA_M1, TIA_BL},
                                         {TIA_P0, TIA_M0, TIA_P1, TIA_M1, PF, TIA_BL}};
    const unsigned mode = sweep->registers[TIA_CTRLPF].value & (TIA_PRIORITY | TIA_SCORE);
    const uint8_t *order = mode & TIA_PRIORITY ? RAISED : mode != 0 ? SCORED[x >= MIDDLE] : USUAL;
    const unsigned layers = objects | (unsigned)sweep->is_block_lit << PF;
    if (layers == 0)
        return ROLE_BACKGROUND;
    while (!(layers >> *order & 1))
        order++;
    return *order != PF ? ROLE_OBJECT + (unsigned)*order
                        : ROLE_PLAYFIELD + sweep->block_register +
                              (mode != TIA_SCORE ? 0
                               : x < MIDDLE      ? 3
                                                 : 6);
}

/* The stream does not say which bit an object has got to if it is resized or reset as it is drawn. The colour
 * does. */
static unsigned role_at(const Sweep *sweep, Objects objects, int x, uint8_t colour)
{
    for (unsigned doubted = 0; doubted < 1U << TIA_OBJECTS; doubted++) {
        const unsigned role = topmost_role(sweep, objects.lit ^ (doubted & objects.present), x);
        if (sweep->registers[ROLES[role].registers[0]].value >> 1 == colour)
            return role;
    }
    return topmost_role(sweep, objects.lit, x);
}

static void add_role(const Sweep *sweep, unsigned role, int x, GArray *strokes)
{
    const unsigned object = role - ROLE_OBJECT;
    const bool is_delayed = object == TIA_BL   ? sweep->registers[TIA_VDELBL].value != 0
                            : object <= TIA_P1 ? sweep->registers[TIA_VDELP0 + object].value != 0
                                               : false;
    if (role >= ROLE_PLAYFIELD)
        add_pixel(strokes, role, x, sweep->block);
    else if (role >= ROLE_OBJECT)
        add_pixel(strokes, role, x,
                  is_delayed ? sweep->state->delayed[object] : sweep->registers[TIA_GRP0 + object]);
}

static void trace_line(void *state, const Scanline *line, GArray *strokes)
{
    Sweep sweep = {.state = state};
    memcpy(sweep.registers, line->registers, sizeof sweep.registers);
    Objects objects[TIA_WIDTH] = {0};
    find_objects(line, objects);
    const Setting *next = line->settings;
    const Setting *end = next + line->setting_count;
    for (int x = 0; x < TIA_WIDTH; x++) {
        while (next < end && next->x <= x)
            take(&sweep, next++);
        sweep.state->is_combed &= x != COMB_WIDTH;
        if (x < MIDDLE)
            sweep.is_reflected = sweep.registers[TIA_CTRLPF].value & TIA_REFLECT;
        if (x % TIA_BLOCK == 0)
            begin_block(&sweep, (unsigned)x / TIA_BLOCK);
        if (line->pixels == NULL)
            continue;
        if (sweep.registers[TIA_VBLANK].value & TIA_ON)
            add_pixel(strokes, ROLE_BLANKED, x, (Held){0});
        else if (x < COMB_WIDTH && sweep.state->is_combed && line->pixels[x] == 0)
            add_pixel(strokes, ROLE_COMB, x, (Held){0});
        else
            add_role(&sweep, role_at(&sweep, objects[x], x, line->pixels[x]), x, strokes);
    }
    while (next < end)
        take(&sweep, next++);
}

const Optics ATARI2600_OPTICS = {.machine = &ATARI2600,
                                 .roles = ROLES,
                                 .role_count = G_N_ELEMENTS(ROLES),
                                 .name_register = name_register,
                                 .readable_registers = TIA_NAMED_REGISTERS,
                                 .fetches_registers = true,
                                 .state_size = sizeof(State),
                                 .trace_line = trace_line};
