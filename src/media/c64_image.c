#include "media/c64_image.h"

#include "base/files.h"
#include "machines/atari2600_cartridge.h"
#include "machines/c64_basic.h"
#include "media/c64_autostart.h"
#include "media/c64_cartridge.h"
#include "media/c64_disc.h"
#include "media/c64_firmware.h"

typedef enum { PRG, D64, CRT, UNKNOWN } Format;
static const char *const FORMAT_NAMES[] = {"prg", "d64", "crt"};

static bool is_basic(GBytes *file)
{
    gsize size = 0;
    const uint8_t *bytes = g_bytes_get_data(file, &size);
    if (size < 4 || word_at(bytes) != C64_BASIC_START)
        return false;
    const C64Basic basic = c64_basic_read(bytes + 2, size - 2);
    return basic.sys >= 0 || (basic.statements > 0 && bytes[3] == C64_BASIC_START >> 8);
}

/* Machine code is nearly always loaded at a round address, and seldom has just a cartridge's size. */
static bool is_atari_cartridge(GBytes *file)
{
    gsize size = 0;
    const uint8_t *bytes = g_bytes_get_data(file, &size);
    return size % 2048 == 0 && size > 0 && bytes[0] > 1 && bytes[size - 3] >= 0xF0 &&
           cartridge_can_start(bytes + size);
}

static Format format_of(const char *path, GBytes *file)
{
    if (c64_is_cartridge(file))
        return CRT;
    if (c64_is_disc(file))
        return D64;
    if (is_basic(file))
        return PRG;
    for (Format format = PRG; format < UNKNOWN; format++)
        if (file_has_extension(path, FORMAT_NAMES[format]) && !is_atari_cartridge(file))
            return format;
    return UNKNOWN;
}

bool c64_image_claims(const char *path, GBytes *file)
{
    return format_of(path, file) != UNKNOWN;
}

bool c64_image_load(Program *program, GBytes *file, const ProgramOptions *options, GError **error)
{
    const Placing *placing = &program->placing;
    const Format found = placing->is_bare ? PRG : format_of(program->path, file);
    const Format format = found != UNKNOWN ? found : PRG;
    g_autofree C64Medium *medium = g_new0(C64Medium, 1);
    program->model = program->model != NULL ? program->model : &C64.models[C64_PAL];
    program->format_name = FORMAT_NAMES[format];
    medium->model = (unsigned)(program->model - C64.models);
    g_autoptr(GBytes) first = format == PRG && !placing->is_bare ? g_bytes_ref(file) : NULL;
    if (format == CRT && (program->format_name = c64_cartridge_read(medium, file, error)) == NULL)
        return false;
    if (format == D64 && !c64_disc_read(&medium->start.disc, file, error))
        return false;
    if (format == D64 && !placing_skips_loader(placing) &&
        (first = c64_disc_program(&medium->start.disc, "*", error)) == NULL)
        return false;
    if (!c64_firmware_read(medium, options->roms, error) ||
        !c64_autostart(medium, first, placing, &program->warning, error))
        return false;
    program->banked = medium->start.machine.cartridge.type > C64_PLAIN;
    program->medium = (FbMedium){medium->rom, sizeof medium->rom, 0};
    program->image = g_bytes_new_take(g_steal_pointer(&medium), program->medium.size);
    return true;
}
