#include "machines/bbc.h"
#include "film/optics.h"

enum { ROLE_BLANK, ROLE_SCREEN };

static const Role ROLES[] = {
    {"outside the display", NULL, SUPPLY_NONE, .registers = {UNNAMED, UNNAMED}},
    [ROLE_SCREEN +
        BBC_FETCH_PIXELS] = {"screen", "byte", SUPPLY_MEMORY, .registers = {BBC_REGISTER_CONTROL, UNNAMED}},
    [ROLE_SCREEN +
        BBC_FETCH_TELETEXT] = {"teletext", "character", SUPPLY_MEMORY, .registers = {UNNAMED, UNNAMED}},
};

static char *name_video_register(unsigned number)
{
    return number >= BBC_REGISTER_PALETTE ? g_strdup_printf("palette entry %u", number - BBC_REGISTER_PALETTE)
           : number == BBC_REGISTER_WRAP  ? g_strdup("screen size latch")
           : number == BBC_REGISTER_CONTROL ? g_strdup("video ULA control")
                                            : g_strdup_printf("6845 R%u", number);
}

static char *name_register(unsigned number, bool is_video)
{
    static const char *const VIA[] = {"ORB",   "ORA",   "DDRB", "DDRA", "T1C-L", "T1C-H", "T1L-L", "T1L-H",
                                      "T2C-L", "T2C-H", "SR",   "ACR",  "PCR",   "IFR",   "IER",   "ORA"};
    if (is_video)
        return name_video_register(number);
    if (number >= BBC_SYSTEM_VIA && number < BBC_FDC)
        return g_strdup_printf("$%04X (%s VIA %s)", number, number < BBC_USER_VIA ? "system" : "user",
                               VIA[number % G_N_ELEMENTS(VIA)]);
    return g_strdup_printf("$%04X%s", number,
                           number == BBC_CRTC          ? " (6845 address)"
                           : number == BBC_BANK_SELECT ? " (ROM select)"
                                                       : "");
}

static void trace_line(G_GNUC_UNUSED void *state, const Scanline *line, GArray *strokes)
{
    for (const Fetched *run = line->fetches; run < line->fetches + line->fetch_count; run++)
        add_strokes_of(strokes, run, ROLE_SCREEN + (unsigned)run->fetch.object, run->fetch.cell);
}

const Optics BBC_OPTICS = {.machine = &BBC,
                           .roles = ROLES,
                           .role_count = G_N_ELEMENTS(ROLES),
                           .name_register = name_register,
                           .trace_line = trace_line};
