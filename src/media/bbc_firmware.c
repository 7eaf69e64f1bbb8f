#include "media/bbc_firmware.h"

#include "base/files.h"
#include "media/bytes.h"
#include "media/firmware.h"

static bool contains(const uint8_t *rom, const char *bytes)
{
    return count_bytes(rom, BBC_BANK_SIZE, bytes, strlen(bytes)) > 0;
}

/* These return what the ROM is instead, if it will not do. */
static const char *judge_os(const uint8_t *rom)
{
    enum { OSWRCH = 0x3FEE };
    if (memcmp(rom + OSWRCH, "\x6C\x0E\x02", 3) != 0)
        return "no operating system";
    if (contains(rom, "OS EPROM 0."))
        return "OS 0.10, which cannot start a disc";
    return contains(rom, "Electron") || contains(rom, "OS 2.") || contains(rom, "OS 3.") ||
                   contains(rom, "ACORN MOS")
               ? "the operating system of another model"
               : NULL;
}

static bool is_paged_rom(const uint8_t *rom, uint8_t kind)
{
    enum { KINDS = 6, COPYRIGHT = 7 };
    return rom[KINDS] & kind && memcmp(rom + rom[COPYRIGHT], "\0(C)", 4) == 0;
}

static const char *judge_basic(const uint8_t *rom)
{
    enum { LANGUAGE = 0x40, TITLE = 9, VERSION = 8, FIRST_FOR_65C12 = 4 };
    if (!is_paged_rom(rom, LANGUAGE) || memcmp(rom + TITLE, "BASIC", 5) != 0)
        return "not BASIC";
    return rom[VERSION] >= FIRST_FOR_65C12 ? "a BASIC for the Master's processor" : NULL;
}

/* Only the 8271 is given parameters at &FE81, and has data to read at &FE84. */
static bool drives_8271(const uint8_t *rom)
{
    return contains(rom, "\x8D\x81\xFE") && contains(rom, "\xAD\x84\xFE");
}

/* Other makers' boards for the 1770 have other latches, and the Master's has other addresses. */
static const char *judge_dfs(const uint8_t *rom)
{
    enum { SERVICES = 0x80 };
    if (!is_paged_rom(rom, SERVICES) || !contains(rom, "!BOOT"))
        return "no disc filing system";
    const bool drives_1770 = contains(rom, "\x8D\x84\xFE") && contains(rom, "Acorn 1770");
    return drives_8271(rom) || drives_1770
               ? NULL
               : "for a disc controller that is neither the 8271 nor Acorn's 1770";
}

static const struct {
    const char *name;
    int bank; /* or -1 */
    const char *(*judge)(const uint8_t *rom);
    const char *patterns[9];
} ROMS[] = {
    {"os.rom or OS12.rom", -1, judge_os, {"os.rom", "os12.rom", "os1?2*.rom", "os120.rom"}},
    {"BASIC.ROM or BASIC2.rom", BBC_BASIC_BANK, judge_basic, {"basic2.rom", "basic.rom", "basic1.rom"}},
    {"DFS-1.2.rom, DNFS.rom, DFS-0.9.rom or DFS-2.26.rom",
     BBC_DFS_BANK,
     judge_dfs,
     {"dfs-1.2*.rom", "*dnfs*.rom", "dfs-0.9*.rom", "dfs.rom", "dfs*.rom"}}};

/* A ROM of 8K shows twice. */
static bool read_rom(BbcMedium *medium, size_t which, const char *path, GError **error)
{
    const int bank = ROMS[which].bank;
    uint8_t *rom = medium->rom + (bank < 0 ? 0 : bbc_bank_cell((unsigned)bank));
    if (bank == BBC_DFS_BANK && firmware_read(path, rom, BBC_BANK_SIZE / 2, NULL))
        memcpy(rom + BBC_BANK_SIZE / 2, rom, BBC_BANK_SIZE / 2);
    else if (!firmware_read(path, rom, BBC_BANK_SIZE, error))
        return false;
    const char *instead = ROMS[which].judge(rom);
    return instead == NULL || FAIL(error, FB_UNUSABLE, "the firmware %s is %s; the Model B needs %s", path,
                                   instead, ROMS[which].name);
}

/* Where jsbeeb, BeebEm and b2 keep them, from the top of their folders of ROMs. */
static char *find_rom(const char *folder, const char *const *patterns)
{
    static const char *const PLACES[] = {".", "b", "bbc", "BeebFile/BBC", "acorn"};
    char *path = NULL;
    for (; *patterns != NULL; patterns++) {
        for (size_t i = 0; path == NULL && i < G_N_ELEMENTS(PLACES); i++) {
            g_autofree char *place = i == 0 ? g_strdup(folder) : file_resolve(folder, PLACES[i]);
            path = firmware_find(place, (const char *const[]){*patterns, NULL});
        }
    }
    return path;
}

bool bbc_has_firmware(const char *folder)
{
    g_autofree char *path = find_rom(folder, ROMS[0].patterns);
    return path != NULL;
}

bool bbc_firmware_read(BbcMedium *medium, const char *folder, GError **error)
{
    medium->has_own_os = folder == NULL;
    if (medium->has_own_os) {
        g_autoptr(GBytes) own = file_embedded("machines/bbc_os/os.rom");
        memcpy(medium->rom, g_bytes_get_data(own, NULL), BBC_BANK_SIZE);
        return true;
    }
    if (!firmware_expect_folder(folder, error))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(ROMS); i++) {
        g_autofree char *path = find_rom(folder, ROMS[i].patterns);
        if (path == NULL)
            return FAIL(error, FB_UNUSABLE, "%s has no %s; the BBC Micro needs an OS, BASIC and a DFS",
                        folder, ROMS[i].name);
        if (!read_rom(medium, i, path, error))
            return false;
    }
    medium->has_1770 = !drives_8271(medium->rom + bbc_bank_cell(BBC_DFS_BANK));
    return true;
}
