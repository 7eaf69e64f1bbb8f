#include "media/spectrum_firmware.h"

#include "base/files.h"
#include "media/firmware.h"

/* A name with # is one file for each ROM, numbered from 0. The others hold all the model's ROMs. */
static const char *const NAMES[][10] = {
    [SPECTRUM_48] = {"48.rom", "48k.rom", "zx48.rom", "spec48.rom", "spectrum.rom", "zxspectrum.rom"},
    [SPECTRUM_128] = {"128-#.rom", "128.rom", "128k.rom", "zx128_#.rom", "zx128.rom", "spec128.rom",
                      "plus2-#.rom"},
    [SPECTRUM_PLUS2A] = {"plus3-#.rom", "plus2a.rom", "plus2a-#.rom", "plus3.rom", "p2a41.rom", "p2a40.rom"},
};

static bool read_roms(const char *path, uint8_t *into, unsigned count, GError **error)
{
    return firmware_read(path, into, (size_t)count * SPECTRUM_BANK_SIZE, error);
}

/* In the place of the 128K's menu, the package has a stub that pages BASIC in. Games take interrupts with
 * that ROM in view, so the rest of it is filled with BASIC too. */
static bool read_free_roms(SpectrumMedium *medium, const char *folder)
{
    enum { STUB_SIZE = 7 };
    g_autofree uint8_t *stub = g_malloc(SPECTRUM_BANK_SIZE);
    g_autofree char *basic_path = file_resolve(folder, "opense.rom");
    g_autofree char *stub_path = file_resolve(folder, "opense-stub.rom");
    if (!read_roms(basic_path, medium->rom, 1, NULL) ||
        (medium->model != SPECTRUM_48 && !read_roms(stub_path, stub, 1, NULL)))
        return false;
    for (size_t rom = 1; rom < spectrum_rom_count(medium->model); rom++)
        memcpy(medium->rom + rom * SPECTRUM_BANK_SIZE, medium->rom, SPECTRUM_BANK_SIZE);
    for (size_t rom = 0; rom + 1 < spectrum_rom_count(medium->model); rom += 2)
        memcpy(medium->rom + rom * SPECTRUM_BANK_SIZE, stub, STUB_SIZE);
    return true;
}

static char *path_of_rom(const char *folder, const char *pattern, unsigned rom)
{
    g_autofree char *name = g_strdelimit(g_strdup(pattern), "#", (char)('0' + rom));
    return file_resolve(folder, name);
}

static bool read_named_roms(SpectrumMedium *medium, const char *folder, const char *pattern, GError **error)
{
    const unsigned count = spectrum_rom_count(medium->model);
    const unsigned each = strchr(pattern, '#') != NULL ? 1 : count;
    for (unsigned rom = 0; rom < count; rom += each) {
        g_autofree char *path = path_of_rom(folder, pattern, rom);
        if (!read_roms(path, medium->rom + rom * SPECTRUM_BANK_SIZE, each, error))
            return false;
    }
    return true;
}

bool spectrum_has_firmware(const char *folder)
{
    for (size_t model = 0; model < G_N_ELEMENTS(NAMES); model++) {
        for (const char *const *name = NAMES[model]; *name != NULL; name++) {
            g_autofree char *path = path_of_rom(folder, *name, 0);
            if (g_file_test(path, G_FILE_TEST_EXISTS))
                return true;
        }
    }
    return false;
}

bool spectrum_firmware_read(SpectrumMedium *medium, const char *folder, GError **error)
{
    static const char *const WANTED[] = {[SPECTRUM_48] = "48.rom",
                                         [SPECTRUM_128] = "128-0.rom and 128-1.rom, or 128.rom",
                                         [SPECTRUM_PLUS2A] = "plus3-0.rom to plus3-3.rom, or plus2a.rom"};
    g_autofree char *free_folder = firmware_free_folder("spectrum-roms");
    if (folder == NULL)
        return read_free_roms(medium, free_folder) ||
               FAIL(error, FB_UNUSABLE,
                    "there is no firmware in %s; install opense-basic, or give --roms DIR", free_folder);
    if (!firmware_expect_folder(folder, error))
        return false;
    for (const char *const *name = NAMES[medium->model]; *name != NULL; name++) {
        g_autofree char *path = path_of_rom(folder, *name, 0);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return read_named_roms(medium, folder, *name, error);
    }
    return read_free_roms(medium, folder) ||
           FAIL(error, FB_UNUSABLE, "%s has no firmware for model %s, which needs %s", folder,
                SPECTRUM.models[medium->model].name, WANTED[medium->model]);
}
