/* Searching an image for hotspot addresses also finds them in its graphics. So each scheme that fits the
 * size is tried for half a second, and the search only settles what the trials leave open. */
#include "media/atari2600_scheme.h"

#include "base/text.h"
#include "chips/tia_registers.h"
#include "cpu/m6502_opcodes.h"
#include "machines/atari2600.h"
#include "media/bytes.h"
#include "run/runner.h"

enum { KB = 1024, BANK = 4 * KB, ADDRESS_LINES = 0x1FFF, TRIAL_FRAMES = 30, SUPERCHIP_SIZE = 128 };

/* For each size, the likeliest first. A scheme that can have a Superchip is followed by that form. */
static const NamedScheme SCHEMES[] = {
    {"2K", CARTRIDGE_PLAIN, 0, 2, 1},
    {"4K", CARTRIDGE_PLAIN, 4, 4, 1},
    {"4KSC", CARTRIDGE_PLAIN | CARTRIDGE_SUPERCHIP, 4, 4, 1},
    {"F8", CARTRIDGE_F8, 8, 8, 1},
    {"F8SC", CARTRIDGE_F8 | CARTRIDGE_SUPERCHIP, 8, 8, 1},
    {"F6", CARTRIDGE_F6, 16, 16, 1},
    {"F6SC", CARTRIDGE_F6 | CARTRIDGE_SUPERCHIP, 16, 16, 1},
    {"F4", CARTRIDGE_F4, 32, 32, 1},
    {"F4SC", CARTRIDGE_F4 | CARTRIDGE_SUPERCHIP, 32, 32, 1},
    {"FA", CARTRIDGE_FA, 12, 12, 1},
    {"E0", CARTRIDGE_E0, 8, 8, 1},
    {"E7", CARTRIDGE_E7, 8, 16, 4},
    {"3F", CARTRIDGE_3F, 4, 512, 2},
    {"3E", CARTRIDGE_3E, 4, 512, 2},
};

/* Hardware that is not emulated, by an address outside the slot that switches its banks. */
static const struct {
    uint16_t address;
    const char *name;
} FOREIGN_HOTSPOTS[] = {{0x0220, "UA"},   {0x0240, "UA"},   {0x02A0, "UA"},   {0x02C0, "UA"},
                        {0x0800, "0840"}, {0x0840, "0840"}, {0x0FA0, "0FA0"}, {0x0FC0, "0FA0"}};

typedef struct {
    bool crashed;
    unsigned synced_frames;
    unsigned selects;    /* accesses that could only be meant to switch banks */
    unsigned rom_writes; /* to no hotspot, so to no purpose */
    bool low_tia_writes; /* in the main loop; on a 3F board each would switch banks */
    uint8_t slot_written[BANK / 8];
    bool superchip_used, superchip_area_read;
    const char *foreign; /* hardware that the program seems to expect */
} Trial;

bool scheme_refuse(const char *hardware, GError **error)
{
    return FAIL(
        error, FB_UNUSABLE,
        "this cartridge needs %s hardware, which Flyback does not emulate; if that is wrong, use --cartridge",
        hardware);
}

static bool fits(const NamedScheme *scheme, size_t size)
{
    return size >= (size_t)scheme->least_kb * KB && size <= (size_t)scheme->most_kb * KB &&
           size / KB % scheme->step_kb == 0;
}

const NamedScheme *scheme_named(const char *name, size_t size, GError **error)
{
    const char *names[G_N_ELEMENTS(SCHEMES) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(SCHEMES); i++) {
        names[i] = SCHEMES[i].name;
        if (g_ascii_strcasecmp(name, names[i]) != 0)
            continue;
        if (fits(&SCHEMES[i], size))
            return &SCHEMES[i];
        g_set_error(error, FB_ERROR, FB_UNUSABLE, "a cartridge of type %s cannot hold %zu bytes", names[i],
                    size);
        return NULL;
    }
    g_autofree char *choices = text_choices(names);
    g_set_error(error, FB_ERROR, FB_UNUSABLE, "cartridge type \"%s\" is not emulated; use %s", name, choices);
    return NULL;
}

static bool is_tigervision(const FbMedium *medium)
{
    return medium->format == CARTRIDGE_3F || medium->format == CARTRIDGE_3E;
}

/* A program that writes to one address of the slot and reads another believes in RAM there. */
static void watch_slot(Trial *trial, const FbMedium *medium, unsigned offset, bool writing)
{
    uint8_t *written = trial->slot_written;
    if (writing) {
        written[offset / 8] |= (uint8_t)(1U << offset % 8);
    } else if (offset < SUPERCHIP_SIZE) {
        trial->superchip_area_read = true;
    } else if (offset < 2 * SUPERCHIP_SIZE) {
        trial->superchip_used |= written[(offset - SUPERCHIP_SIZE) / 8] >> offset % 8 & 1;
    }
    if (!writing && offset < KB && medium->size <= BANK && (written[(offset + KB) / 8] >> offset % 8 & 1))
        trial->foreign = "CommaVid (CV)";
}

static void watch_access(Trial *trial, const Runner *runner, const FbEvent *event, const M6502Opcode *opcode)
{
    const FbMedium *medium = &runner->medium;
    const uint16_t address = event->access.address.offset & ADDRESS_LINES;
    const bool writing = event->kind == FB_EVENT_WRITE;
    if (is_tigervision(medium)) {
        /* Start-up loops sweep the whole zero page, so only a plain store counts. */
        if (writing && address >= 0x3E && (opcode->mode == M6502_ZP || opcode->mode == M6502_ABSOLUTE))
            trial->selects += address == 0x3F || (address == 0x3E && medium->format == CARTRIDGE_3E);
        trial->low_tia_writes |= writing && address < TIA_NAMED_REGISTERS && trial->synced_frames > 1;
    } else {
        trial->selects += cartridge_is_hotspot(medium, address, writing);
    }
    trial->rom_writes += writing && event->access.address.space != FB_SPACE_RAM &&
                         (address & CARTRIDGE_SELECT) && !cartridge_is_hotspot(medium, address, true);
    if (address & CARTRIDGE_SELECT)
        watch_slot(trial, medium, address % BANK, writing);
    for (size_t i = 0; i < G_N_ELEMENTS(FOREIGN_HOTSPOTS) && medium->size > BANK; i++)
        if (address == FOREIGN_HOTSPOTS[i].address)
            trial->foreign = FOREIGN_HOTSPOTS[i].name;
}

static void watch_frame(Trial *trial, const Runner *runner, unsigned *stray_opcodes)
{
    const M6502Opcode *opcode = m6502_opcode(0);
    uint16_t previous_pc = 0;
    for (size_t i = 0; i < runner->trace.count && !trial->crashed; i++) {
        const FbEvent *event = &runner->trace.events[i];
        if (event->kind == FB_EVENT_INSTRUCTION) {
            /* Activision's FE board takes the bank from bit 13 of a JSR's target. */
            if (opcode->mnemonic == M6502_JSR && (previous_pc ^ event->pc.offset) >> 12 == 2 &&
                runner->medium.size == 2 * (size_t)BANK)
                trial->foreign = "Activision FE";
            opcode = m6502_opcode(event->value);
            previous_pc = event->pc.offset;
            *stray_opcodes = event->value == 0x00 || event->value == 0xFF ? *stray_opcodes + 1 : 0;
            trial->crashed =
                event->pc.space == FB_SPACE_REGISTER || opcode->mnemonic == M6502_JAM || *stray_opcodes > 3;
            trial->superchip_area_read |=
                event->pc.space == FB_SPACE_ROM && event->pc.offset % BANK < 2 * SUPERCHIP_SIZE;
        } else if ((event->kind == FB_EVENT_READ || event->kind == FB_EVENT_WRITE) &&
                   event->access.role == FB_ROLE_DATA) {
            watch_access(trial, runner, event, opcode);
        }
    }
}

static Trial try_scheme(FbMedium medium)
{
    Trial trial = {0};
    unsigned stray_opcodes = 0;
    g_autoptr(Runner) runner = runner_new(&ATARI2600, ATARI2600.models, medium, true);
    for (unsigned frame = 0; frame < TRIAL_FRAMES && !trial.crashed; frame++) {
        runner_step(runner);
        watch_frame(&trial, runner, &stray_opcodes);
        trial.synced_frames += runner->frame.synced && runner->frame.lines > ATARI2600.models->lines / 2;
    }
    return trial;
}

/* Counts what look like instructions that touch the scheme's hotspots. */
static unsigned count_selects(const FbMedium *medium)
{
    if (is_tigervision(medium)) {
        const unsigned rom = count_bytes(medium->bytes, medium->size, "\x85\x3F", 2);
        const unsigned ram = count_bytes(medium->bytes, medium->size, "\x85\x3E", 2);
        const unsigned by_chance = 1 + (unsigned)(medium->size >> 15);
        return (rom > by_chance ? rom : 0) + (medium->format == CARTRIDGE_3E && rom > by_chance ? ram : 0);
    }
    unsigned count = 0;
    for (const uint8_t *at = medium->bytes; at + 3 <= medium->bytes + medium->size; at++) {
        const M6502Opcode *opcode = m6502_opcode(at[0]);
        count += (at[2] == 0x1F || at[2] == 0xFF) && m6502_length(opcode) == 3 &&
                 (opcode->class == M6502_LOAD || opcode->class == M6502_STORE) &&
                 cartridge_is_hotspot(medium, (uint16_t)(at[1] | at[2] << 8), false);
    }
    return count;
}

/* A Superchip hides the first 256 bytes of each bank, so they hold filler, or the same bytes twice. */
static bool leaves_room_for_superchip(const FbMedium *medium)
{
    for (const uint8_t *bank = medium->bytes; bank < medium->bytes + medium->size; bank += BANK)
        if (memcmp(bank, bank + SUPERCHIP_SIZE, SUPERCHIP_SIZE) != 0)
            return false;
    return true;
}

/* A 4K image often starts with a table of zeros, so it needs more: the usual "SC" before its vectors, or what
 * look like a store to the RAM and a load from it. */
static bool asks_for_superchip(const FbMedium *medium)
{
    bool stores = false;
    bool loads = false;
    for (const uint8_t *at = medium->bytes; at + 3 <= medium->bytes + medium->size; at++) {
        const M6502Opcode *opcode = m6502_opcode(at[0]);
        const bool in_ports =
            m6502_length(opcode) == 3 && opcode->mnemonic < M6502_ALR && (at[2] == 0x10 || at[2] == 0xF0);
        stores |= in_ports && at[1] < SUPERCHIP_SIZE && opcode->class == M6502_STORE;
        loads |= in_ports && at[1] >= SUPERCHIP_SIZE && opcode->class == M6502_LOAD;
    }
    return (stores && loads) || memcmp(medium->bytes + BANK - 6, "SC", 2) == 0;
}

typedef struct {
    const NamedScheme *scheme;
    Trial trial;
    unsigned selects_seen;
} Candidate;

static Candidate judge(const NamedScheme *scheme, FbMedium medium)
{
    medium.format = scheme->format;
    Candidate candidate = {scheme, try_scheme(medium), count_selects(&medium)};
    const bool has_superchip_form =
        scheme + 1 < SCHEMES + G_N_ELEMENTS(SCHEMES) && (scheme[1].format & CARTRIDGE_SUPERCHIP);
    if (!has_superchip_form)
        return candidate;
    const bool room = leaves_room_for_superchip(&medium);
    if (medium.size > BANK ? candidate.trial.superchip_used || (room && !candidate.trial.superchip_area_read)
                           : room && (candidate.trial.superchip_used || asks_for_superchip(&medium))) {
        medium.format = (++candidate.scheme)->format;
        candidate.trial = try_scheme(medium);
    }
    return candidate;
}

static bool has_evidence(const Candidate *candidate)
{
    return candidate->trial.selects > 0 || candidate->selects_seen > 0;
}

/* Running well counts most, then switching banks while doing so, then making sense; the search comes last. */
static uint64_t merit(const Candidate *candidate)
{
    const Trial *trial = &candidate->trial;
    if (candidate->scheme->format == CARTRIDGE_3F && trial->low_tia_writes)
        return 0;
    const bool healthy = !trial->crashed && trial->synced_frames > TRIAL_FRAMES / 2;
    return (uint64_t)healthy << 62 | (uint64_t)(trial->selects > 0) << 61 | (uint64_t)!trial->crashed << 60 |
           (uint64_t)(trial->rom_writes == 0) << 59 | (uint64_t)trial->selects << 24 |
           candidate->selects_seen;
}

static const char *hardware_by_size(size_t size)
{
    switch (size / KB) {
    case 6:
        return "Supercharger";
    case 10:
        return "DPC";
    case 24:
    case 28:
        return "FA2";
    case 64:
        return "EF, F0, X07 or 4A50";
    case 128:
        return "DF or SB";
    case 256:
        return "BF or SB";
    default:
        return NULL;
    }
}

const NamedScheme *scheme_detect(FbMedium medium, GError **error)
{
    Candidate best = {0};
    const char *foreign = NULL;
    for (const NamedScheme *scheme = SCHEMES; scheme < SCHEMES + G_N_ELEMENTS(SCHEMES); scheme++) {
        if (!fits(scheme, medium.size) || (scheme->format & CARTRIDGE_SUPERCHIP) ||
            (best.scheme != NULL && medium.size <= BANK))
            continue;
        const Candidate candidate = judge(scheme, medium);
        const bool usual = scheme->format <= CARTRIDGE_FA; /* assumed, if nothing speaks against it */
        if (usual && candidate.trial.selects == 0)
            foreign = candidate.trial.foreign;
        if ((usual || has_evidence(&candidate)) && (best.scheme == NULL || merit(&candidate) > merit(&best)))
            best = candidate;
    }
    if (best.scheme == NULL || (best.trial.selects == 0 && best.trial.crashed && foreign == NULL))
        foreign = hardware_by_size(medium.size);
    if (foreign != NULL && (best.scheme == NULL || best.trial.selects == 0))
        scheme_refuse(foreign, error);
    else if (best.scheme == NULL)
        g_set_error(error, FB_ERROR, FB_UNUSABLE,
                    "no Atari 2600 cartridge of %zu bytes fits; the file is cut off or of another kind",
                    medium.size);
    else
        return best.scheme;
    return NULL;
}
