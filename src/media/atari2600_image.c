#include "media/atari2600_image.h"

#include "base/text.h"
#include "machines/atari2600.h"
#include "media/atari2600_scheme.h"
#include "media/bytes.h"

enum { KB = 1024, SMALLEST = 128, SIZE_SLACK = 32, SUPERCHIP_PORTS = 256 };

/* Some hardware signs its images, or has a size of its own. */
static const char *unemulated_hardware(const uint8_t *bytes, size_t size)
{
    static const struct {
        const char *tag;
        unsigned times, least_kb;
        const char *name;
    } TAGS[] = {
        {"DPC+", 2, 24, "DPC+ (an ARM processor)"},
        {"CDF", 3, 32, "CDF (an ARM processor)"},
        {"PLUSCDFJ", 1, 32, "CDFJ+ (an ARM processor)"},
        {"BUS", 2, 32, "BUS (an ARM processor)"},
        {"ACE-", 1, 8, "ACE (an ARM processor)"},
        {"LENIN", 1, 32, "Chetiry"},
        {"TJ3E", 1, 1, "3E+"},
        {"3EX", 2, 8, "3EX"},
        {"MDMC", 1, 8, "Menu Driven Megacart"},
    };
    if (size % 8448 == 0)
        return "Supercharger";
    if (size > 10 * KB + SIZE_SLACK && size <= 10 * KB + 256)
        return "DPC";
    if (size == 29 * (size_t)KB)
        return "DPC+ or FA2 (an ARM processor)";
    for (size_t i = 0; i < G_N_ELEMENTS(TAGS); i++)
        if (size >= (size_t)TAGS[i].least_kb * KB &&
            count_bytes(bytes, size, TAGS[i].tag, strlen(TAGS[i].tag)) >= TAGS[i].times)
            return TAGS[i].name;
    return NULL;
}

static size_t nearest_rom_size(size_t size)
{
    const size_t unit = 2 * (size_t)KB;
    if (size + SUPERCHIP_PORTS >= unit)
        return (size + unit / 2) / unit * unit;
    size_t power = SMALLEST;
    while (power * 3 / 2 < size)
        power *= 2;
    return power;
}

static bool has_reset_vector(const uint8_t *bytes, size_t size)
{
    for (size_t end = size; end > 0; end -= MIN(end, 4 * (size_t)KB))
        if (cartridge_can_start(bytes + end))
            return true;
    return false;
}

/* Without -f3, dasm starts the file with its origin. */
static bool has_origin_header(const uint8_t *bytes, size_t size, size_t rom_size)
{
    return size == rom_size + 2 && bytes[0] == 0 && bytes[1] % 8 == 0 &&
           has_reset_vector(bytes + 2, rom_size) && ((bytes[1] & 0x10) || !has_reset_vector(bytes, rom_size));
}

static bool fit_to_rom(Program *program, const uint8_t *bytes, size_t size, GError **error)
{
    const size_t rom_size = nearest_rom_size(size);
    const size_t missing = rom_size - MIN(size, rom_size);
    if (size > rom_size + SIZE_SLACK ||
        (missing > SIZE_SLACK && (missing != SUPERCHIP_PORTS || size < 2 * (size_t)KB)))
        return FAIL(
            error, FB_UNUSABLE,
            "%zu bytes is not the size of an Atari 2600 cartridge; the file is cut off or of another kind",
            size);

    const bool header = has_origin_header(bytes, size, rom_size);
    /* With more than the IRQ vector missing, only a source that starts late leaves a whole program. */
    program->lead_in = missing > 2 ? missing : 0;
    uint8_t *rom = g_malloc0(rom_size);
    memcpy(rom + program->lead_in, bytes + (header ? 2 : 0), rom_size - missing);
    if (missing > 2 && rom_size > 4 * (size_t)KB && !cartridge_can_start(rom + rom_size)) {
        memset(rom, 0, rom_size); /* or else the last bank is cut short, and another can start */
        memcpy(rom, bytes, size);
        program->lead_in = 0;
    }
    program->image = g_bytes_new_take(rom, rom_size);
    program->medium = (FbMedium){rom, rom_size, 0};
    if (!has_reset_vector(rom, rom_size) && !program->placing.is_bare && program->placing.entry == NO_ADDRESS)
        return FAIL(
            error, FB_UNUSABLE,
            "no reset vector leads into the cartridge; the file is cut off or not an Atari 2600 program");

    if (header)
        program->warning =
            g_strdup("the first 2 bytes were taken for dasm's header; assemble with -f3 to leave it out");
    else if (size > rom_size)
        program->warning =
            g_strdup_printf("%zu bytes is an odd size; the last %zu are ignored", size, size - rom_size);
    else if (missing > 0)
        program->warning = g_strdup_printf("%zu bytes is an odd size; it is padded at its %s to %zu", size,
                                           program->lead_in > 0 ? "start" : "end", rom_size);
    return true;
}

/* The files go into the ROM that is in view at power-on, and the entry into its reset vector. */
static bool place(Program *program, GError **error)
{
    enum { RESET_VECTOR = 0xFFFC, SLOT = 4 * KB };
    const Placing *placing = &program->placing;
    uint8_t *rom = (uint8_t *)program->medium.bytes;
    g_autofree Cartridge *cartridge = g_new(Cartridge, 1);
    cartridge_power_on(cartridge, &program->medium);
    for (const PlacedFile *file = placing->files; file < placing->files + placing->count; file++) {
        if (!placed_file_fits(file, 0, ADDRESSES, error))
            return false;
        gsize size = 0;
        const uint8_t *bytes = g_bytes_get_data(file->bytes, &size);
        for (size_t i = 0; i < size; i++) {
            const uint16_t address = (uint16_t)((size_t)file->address + i);
            const FbAddress to = cartridge_locate(cartridge, &program->medium, address).address;
            if (!(address & CARTRIDGE_SELECT) || to.space != FB_SPACE_ROM)
                return FAIL(error, FB_UNUSABLE,
                            "--load: %s reaches $%04X, which is not in the cartridge's ROM", file->name,
                            address);
            rom[to.cell] = bytes[i];
        }
    }
    if (placing->entry != NO_ADDRESS && !(placing->entry & CARTRIDGE_SELECT))
        return FAIL(error, FB_UNUSABLE, "--entry: $%04X is not in the cartridge", (unsigned)placing->entry);
    for (unsigned i = 0; placing->entry != NO_ADDRESS && i < 2; i++)
        rom[cartridge_locate(cartridge, &program->medium, (uint16_t)(RESET_VECTOR + i)).address.cell] =
            (uint8_t)(placing->entry >> 8 * i);
    return !placing->is_bare || cartridge_can_start(rom + SLOT) ||
           FAIL(error, FB_UNUSABLE, "no reset vector leads into the cartridge; give --entry ADDR");
}

/* The cartridge does not say; its frames do. One far longer than either standard is a fault, not PAL. */
static const FbModel *detect_model(const Program *program)
{
    enum { FRAMES = 30, PAL_LEAST = 288, PAL_MOST = 345 };
    const FbModel *pal = &ATARI2600.models[ATARI2600_PAL];
    g_autoptr(Runner) runner = runner_new(&ATARI2600, pal, program->medium, false);
    int lead = 0;
    for (unsigned frame = 0, synced = 0; synced < FRAMES && frame < 10 * FRAMES; frame++) {
        runner_step(runner);
        if (runner->frame.synced && synced++ > 0)
            lead += runner->frame.lines >= PAL_LEAST && runner->frame.lines <= PAL_MOST ? 1 : -1;
    }
    return lead > 0 ? pal : &ATARI2600.models[ATARI2600_NTSC];
}

bool atari2600_image_load(Program *program, GBytes *file, const ProgramOptions *options, GError **error)
{
    static const uint8_t BLANK[4 * KB];
    const bool is_bare = program->placing.is_bare;
    gsize size = sizeof BLANK;
    const uint8_t *bytes = is_bare ? BLANK : g_bytes_get_data(file, &size);
    const char *hardware = options->cartridge == NULL ? unemulated_hardware(bytes, size) : NULL;
    if (hardware != NULL)
        return scheme_refuse(hardware, error);
    if (!fit_to_rom(program, bytes, size, error))
        return false;
    const char *named = is_bare && options->cartridge == NULL ? "4K" : options->cartridge;
    const NamedScheme *scheme = named != NULL ? scheme_named(named, program->medium.size, error)
                                              : scheme_detect(program->medium, error);
    if (scheme == NULL)
        return false;
    program->medium.format = scheme->format;
    program->format_name = scheme->name;
    program->banked = program->medium.size > 4 * (size_t)KB;
    if (!place(program, error))
        return false;
    if (program->model == NULL)
        program->model = detect_model(program);
    return true;
}
