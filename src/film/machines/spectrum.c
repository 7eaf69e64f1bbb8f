#include "machines/spectrum.h"
#include "film/optics.h"

enum { ROLE_BORDER, ROLE_SCREEN, ROLE_SHADOW = ROLE_SCREEN + 2, SCREEN_BANK = 5 };

static const Role ROLES[] = {
    {"border", NULL, SUPPLY_NONE, .registers = {SPECTRUM_PORT_ULA, UNNAMED}},
    {"screen", "bitmap", SUPPLY_MEMORY, .registers = {UNNAMED, UNNAMED}},
    {"screen", "attribute", SUPPLY_MEMORY, .registers = {UNNAMED, UNNAMED}},
    {"screen in bank 7", "bitmap", SUPPLY_MEMORY, .registers = {UNNAMED, UNNAMED}},
    {"screen in bank 7", "attribute", SUPPLY_MEMORY, .registers = {SPECTRUM_PORT_PAGING, UNNAMED}},
};

static char *name_register(unsigned number, G_GNUC_UNUSED bool is_video)
{
    static const char *const PORTS[] = {"port $FE (border)", "port $7FFD (paging)", "port $1FFD (paging)",
                                        "port $FFFD (AY select)", "port $BFFD (AY data)"};
    return g_strdup(number < G_N_ELEMENTS(PORTS) ? PORTS[number] : "a port with no device");
}

static void trace_line(G_GNUC_UNUSED void *state, const Scanline *line, GArray *strokes)
{
    for (const Fetched *run = line->fetches; run < line->fetches + line->fetch_count; run++) {
        const bool is_usual = run->fetch.cell / SPECTRUM_BANK_SIZE == SCREEN_BANK;
        add_strokes_of(strokes, run, (is_usual ? ROLE_SCREEN : ROLE_SHADOW) + (unsigned)run->fetch.object,
                       (is_usual ? 0x4000 : 0xC000) + run->fetch.cell % SPECTRUM_BANK_SIZE);
    }
}

const Optics SPECTRUM_OPTICS = {.machine = &SPECTRUM,
                                .roles = ROLES,
                                .role_count = G_N_ELEMENTS(ROLES),
                                .name_register = name_register,
                                .trace_line = trace_line};
