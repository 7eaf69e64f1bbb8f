#include "base/files.h"
#include "machines/atari2600.h"
#include "machines/bbc.h"
#include "machines/c64.h"
#include "machines/c64_basic.h"
#include "media/bbc_disc.h"
#include "media/c64_cartridge.h"
#include "media/c64_disc.h"
#include "media/memory.h"
#include "media/payload.h"
#include "media/spectrum_snapshot.h"
#include "media/spectrum_tape.h"
#include "targets.h"

/* To boot a computer, or to find a cartridge's type by running it, takes as long as parsing hundreds of
 * files. So only one file in so many is started. */
enum { STARTED_ONE_IN = 256, FRAMES = 2 };

static bool read_basic(GBytes *file)
{
    const size_t size = MIN(g_bytes_get_size(file), ADDRESSES);
    g_autofree uint8_t *copy = g_memdup2(g_bytes_get_data(file, NULL), size);
    if (size > 2) {
        c64_basic_read(copy + 2, size - 2);
        c64_basic_link(copy + 2, size - 2);
    }
    return true;
}

static bool read_c64(GBytes *file, GError **error)
{
    if (!c64_is_cartridge(file) && !c64_is_disc(file))
        return read_basic(file);
    g_autofree C64Medium *medium = g_new0(C64Medium, 1);
    if (c64_is_cartridge(file))
        return c64_cartridge_read(medium, file, error) != NULL;
    g_autoptr(GBytes) first = c64_disc_read(&medium->start.disc, file, error)
                                  ? c64_disc_program(&medium->start.disc, "*", error)
                                  : NULL;
    return first != NULL && read_basic(first);
}

static bool read_bbc(const char *path, GBytes *file, GError **error)
{
    g_autofree DfsDisc *disc = g_new0(DfsDisc, 1);
    if (!bbc_disc_read(disc, file, g_str_has_suffix(path, ".dsd"), error))
        return false;
    g_free(bbc_disc_describe_files(disc));
    g_autoptr(GBytes) payload = program_payload(path, error);
    return payload != NULL;
}

static bool read_spectrum(const char *path, GBytes *file, GError **error)
{
    const Slice slice = {g_bytes_get_data(file, NULL), g_bytes_get_size(file)};
    const SpectrumFormat *format = spectrum_format_of(path, slice);
    g_autoptr(GArray) blocks = g_array_new(FALSE, FALSE, sizeof(Slice));
    if (!format->is_whole(slice, blocks, error))
        return false;
    if (format->is_tape) {
        g_autoptr(SpectrumTape) tape = spectrum_tape_read(file, blocks, format, error);
        return tape != NULL;
    }
    g_autofree SpectrumMedium *medium = g_new0(SpectrumMedium, 1);
    return spectrum_snapshot_read(medium, slice, format, NULL, NULL, error);
}

static bool load(const char *path, ProgramOptions options, unsigned frames, GError **error)
{
    g_autoptr(Program) program = program_load(path, &options, error);
    if (program == NULL)
        return false;
    program_memory_free(program_memory(program));
    g_autoptr(Runner) runner = program_start(program, false);
    for (unsigned frame = 0; frame < frames; frame++)
        runner_step(runner);
    return true;
}

bool fuzz_media(const char *const *paths)
{
    const char *path = paths[0];
    GError *error = NULL;
    g_autoptr(GBytes) file = file_read(path, MAX_PROGRAM_MIB, NULL);
    const FbMachine *machine = program_machine(path, &(ProgramOptions){0});
    const bool is_taken = g_bytes_get_size(file) == 0 ? load(path, (ProgramOptions){0}, 0, &error)
                          : machine == &ATARI2600
                              ? load(path, (ProgramOptions){.model = "ntsc", .cartridge = "3F"}, 0, &error)
                          : machine == &C64 ? read_c64(file, &error)
                          : machine == &BBC ? read_bbc(path, file, &error)
                                            : read_spectrum(path, file, &error);
    if (!verdict(is_taken, &error) || g_bytes_hash(file) % STARTED_ONE_IN != 0)
        return is_taken;
    return verdict(load(path, (ProgramOptions){0}, FRAMES, &error), &error);
}
