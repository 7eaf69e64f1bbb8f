#include "media/c64_firmware.h"

#include "base/files.h"
#include "media/firmware.h"

enum { OPEN_ROMS_MARK = 0xE4B9 };

static const struct {
    const char *name;
    uint32_t cell, size;
    const char *patterns[8];
} ROMS[] = {
    {"kernal", C64_KERNAL, C64_BANK_SIZE, {"kernal", "kernal.???", "*901227-03*", "*901227*", "*kern?l*"}},
    {"basic", C64_BASIC, C64_BANK_SIZE, {"basic", "basic.???", "*901226*", "*basic*"}},
    {"chargen", C64_CHARACTERS, C64_BANK_SIZE / 2, {"chargen", "chargen.???", "*901225*", "*char*"}},
};

/* Beside the jump table and the vectors, open-roms has these where Commodore's ROMs do. */
/* clang-format off */
static const uint16_t FREE_ROUTINES[] = {
    0xA533, 0xA659, 0xA68E, 0xA7AE, 0xAB1E, 0xAD9E, 0xBDCD, 0xE394, 0xE3BF, 0xE422, 0xE453, /* BASIC */
    0xB849, 0xB850, 0xB853, 0xB862, 0xB867, 0xB86A, 0xB8FE, 0xBA28, 0xBA2B, 0xBA8C, 0xBAE2, /* arithmetic */
    0xBAFE, 0xBB0F, 0xBB12, 0xBBA2, 0xBBC7, 0xBBCA, 0xBBD0, 0xBBD4, 0xBBFC, 0xBC0C, 0xBC0F,
    0xBC1B, 0xBC2B, 0xBFB4, 0xE097, 0xE09A, 0xE0BE,
    0xE50C, 0xE518, 0xE51B, 0xE544, 0xE566, 0xE56C, 0xE5A0, 0xE8EA, 0xE9FF, 0xEB48, 0xF142, /* the editor */
    0xEA7E, 0xEA81, 0xFE2D, 0xFF7D};
/* clang-format on */

static uint32_t cell_of(unsigned address)
{
    return address % C64_BANK_SIZE + (address >= C64_KERNAL_ROM ? C64_KERNAL : C64_BASIC);
}

static void note_routine(C64Medium *medium, unsigned address)
{
    medium->routines[cell_of(address) / 8] |= (uint8_t)(1U << address % 8);
}

static void note_vectors(C64Medium *medium, unsigned from, unsigned count)
{
    for (unsigned i = 0; i < count; i++)
        note_routine(medium, word_at(medium->rom + cell_of(from + 2 * i)));
}

static void note_free_routines(C64Medium *medium)
{
    enum { JUMP_TABLE = 0xFF81, LAST_JUMP = 0xFFF3, JMP = 0x4C, RAM_VECTORS = 0xFD30, NMI_VECTOR = 0xFFFA };
    medium->is_partial = true;
    for (size_t i = 0; i < G_N_ELEMENTS(FREE_ROUTINES); i++)
        note_routine(medium, FREE_ROUTINES[i]);
    for (unsigned jump = JUMP_TABLE; jump <= LAST_JUMP; jump += 3) {
        note_routine(medium, jump);
        note_vectors(medium, jump + 1, medium->rom[cell_of(jump)] == JMP);
    }
    note_vectors(medium, RAM_VECTORS, 16);
    note_vectors(medium, C64_BASIC_ROM, 2);
    note_vectors(medium, NMI_VECTOR, 3);
}

bool c64_has_firmware(const char *folder)
{
    g_autofree char *path = firmware_find(folder, ROMS[0].patterns);
    return path != NULL;
}

bool c64_firmware_read(C64Medium *medium, const char *folder, GError **error)
{
    if (folder != NULL && !firmware_expect_folder(folder, error))
        return false;
    g_autofree char *free_folder = firmware_free_folder("open-roms/C64");
    for (size_t i = 0; i < G_N_ELEMENTS(ROMS); i++) {
        g_autofree char *path = firmware_find(folder != NULL ? folder : free_folder, ROMS[i].patterns);
        if (path == NULL && folder == NULL)
            return FAIL(error, FB_UNUSABLE,
                        "there is no firmware in %s; install open-roms, or give --roms DIR", free_folder);
        if (path == NULL)
            return FAIL(error, FB_UNUSABLE, "%s has no %s; the Commodore 64 needs kernal, basic and chargen",
                        folder, ROMS[i].name);
        if (!firmware_read(path, medium->rom + ROMS[i].cell, ROMS[i].size, error))
            return false;
    }
    medium->is_open_roms = memcmp(medium->rom + cell_of(OPEN_ROMS_MARK), "OR", 2) == 0;
    if (folder == NULL)
        note_free_routines(medium);
    return true;
}
