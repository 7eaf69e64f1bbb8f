#include "media/c64_cartridge.h"

#include "media/bytes.h"

/* Fields of the file's header, and of each chip's. Numbers have their high byte first. */
enum { HEADER_LENGTH = 0x10, HARDWARE = 0x16, EXROM = 0x18, GAME = 0x19, HEADER_SIZE = 0x40 };
enum { CHIP_LENGTH = 4, CHIP_BANK = 10, CHIP_ADDRESS = 12, CHIP_SIZE = 14, CHIP_HEADER_SIZE = 16 };
enum { LOW_ROM = 0x8000, LARGEST_OCEAN = 64 };

typedef struct {
    unsigned number, banks;
    C64CartridgeType type;
    const char *name;
} Kind;

static const Kind KINDS[] = {{0, 1, C64_PLAIN, "crt"},
                             {5, LARGEST_OCEAN, C64_OCEAN, "Ocean"},
                             {19, 128, C64_MAGIC_DESK, "Magic Desk"},
                             {32, 64, C64_EASYFLASH, "EasyFlash"}};

static const char *const OTHER_KINDS[] = {[1] = "Action Replay",
                                          [2] = "KCS Power",
                                          [3] = "Final Cartridge III",
                                          [4] = "Simons' BASIC",
                                          [6] = "Expert",
                                          [7] = "Fun Play",
                                          [8] = "Super Games",
                                          [9] = "Atomic Power",
                                          [10] = "Epyx FastLoad",
                                          [11] = "Westermann",
                                          [12] = "Rex Utility",
                                          [13] = "Final Cartridge I",
                                          [14] = "Magic Formel",
                                          [15] = "C64 Game System",
                                          [16] = "Warp Speed",
                                          [17] = "Dinamic",
                                          [18] = "Zaxxon",
                                          [20] = "Super Snapshot 5",
                                          [21] = "Comal 80",
                                          [22] = "Structured BASIC",
                                          [23] = "Ross",
                                          [33] = "EasyFlash Xbank",
                                          [36] = "Retro Replay",
                                          [37] = "MMC64",
                                          [38] = "MMC Replay",
                                          [39] = "IDE64",
                                          [43] = "Prophet 64",
                                          [53] = "Pagefox",
                                          [57] = "RGCD",
                                          [60] = "GMod2",
                                          [61] = "MAX BASIC",
                                          [62] = "GMod3",
                                          [85] = "Magic Desk 16"};

static size_t number_at(const uint8_t *bytes, unsigned size)
{
    size_t number = 0;
    for (unsigned i = 0; i < size; i++)
        number = number << 8 | bytes[i];
    return number;
}

bool c64_is_cartridge(GBytes *file)
{
    static const char MARK[] = "C64 CARTRIDGE";
    return g_bytes_get_size(file) >= strlen(MARK) &&
           memcmp(g_bytes_get_data(file, NULL), MARK, strlen(MARK)) == 0;
}

static const Kind *kind_of(size_t number, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++)
        if (KINDS[i].number == number)
            return &KINDS[i];
    const char *name = number < G_N_ELEMENTS(OTHER_KINDS) ? OTHER_KINDS[number] : NULL;
    g_set_error(
        error, FB_ERROR, FB_UNUSABLE,
        "this cartridge's hardware is type %zu (%s), which is not emulated; normal, Ultimax, Ocean, Magic "
        "Desk and EasyFlash are",
        number, name != NULL ? name : "unknown here");
    return NULL;
}

/* A chip smaller than its 8K shows all through it. One of 16K goes on in the high ROM. */
static bool fit_chip(C64Medium *medium, const Kind *kind, const uint8_t *chip, size_t offset, GError **error)
{
    const size_t bank = number_at(chip + CHIP_BANK, 2);
    const size_t address = number_at(chip + CHIP_ADDRESS, 2);
    const size_t size = number_at(chip + CHIP_SIZE, 2);
    const size_t socket = address - address % C64_BANK_SIZE;
    const bool has_high = kind->type == C64_PLAIN || kind->type == C64_EASYFLASH;
    const size_t room = has_high && address == LOW_ROM ? 2 * C64_BANK_SIZE : socket + C64_BANK_SIZE - address;
    if (bank >= kind->banks)
        return FAIL(error, FB_UNUSABLE,
                    "the chip at offset %zu is for bank %zu, and this kind of cartridge has %u", offset, bank,
                    kind->banks);
    if ((socket != LOW_ROM && socket != C64_BASIC_ROM && socket != C64_KERNAL_ROM) || size == 0 ||
        size > room)
        return FAIL(error, FB_UNUSABLE,
                    "the chip at offset %zu has %zu bytes for $%04zX, where they do not fit", offset, size,
                    address);
    const bool mirrored = C64_BANK_SIZE % size == 0 && address % size == 0;
    for (size_t i = 0; i < (mirrored ? C64_BANK_SIZE : size); i++) {
        const bool high = has_high && (socket != LOW_ROM || i >= C64_BANK_SIZE);
        medium->rom[(high ? C64_CARTRIDGE_HIGH : C64_CARTRIDGE_LOW) + bank * C64_BANK_SIZE +
                    (address + i) % C64_BANK_SIZE] = chip[CHIP_HEADER_SIZE + i % size];
    }
    C64Cartridge *cartridge = &medium->start.machine.cartridge;
    while (cartridge->bank_mask < bank)
        cartridge->bank_mask = (uint8_t)(cartridge->bank_mask << 1 | 1);
    return true;
}

/* One byte over and over, or too few to be a chip. */
static bool is_padding(const uint8_t *bytes, size_t size)
{
    enum { SMALLEST_CHIP = 256 };
    return size < SMALLEST_CHIP ? memcmp(bytes, "CHIP", MIN(4, size)) != 0 : are_all_alike(bytes, size);
}

static bool fit_chips(C64Medium *medium, const Kind *kind, const uint8_t *bytes, size_t size, GError **error)
{
    const size_t first = MAX(number_at(bytes + HEADER_LENGTH, 4), HEADER_SIZE); /* some say $20 */
    if (first >= size)
        return FAIL(error, FB_UNUSABLE, "the cartridge has no chip after its header of %zu bytes", first);
    for (size_t at = first; at < size && (at == first || !is_padding(bytes + at, size - at));) {
        const uint8_t *chip = bytes + at;
        if (memcmp(chip, "CHIP", MIN(4, size - at)) != 0)
            return FAIL(error, FB_UNUSABLE, "the cartridge is damaged: no chip begins at offset %zu", at);
        const size_t whole =
            CHIP_HEADER_SIZE + (size - at >= CHIP_HEADER_SIZE ? number_at(chip + CHIP_SIZE, 2) : 0);
        if (whole > size - at)
            return FAIL(error, FB_UNUSABLE,
                        "the cartridge is cut off: the chip at offset %zu lacks %zu bytes", at,
                        whole - (size - at));
        if (!fit_chip(medium, kind, chip, at, error))
            return false;
        at += MAX(whole, number_at(chip + CHIP_LENGTH, 4));
    }
    return true;
}

const char *c64_cartridge_read(C64Medium *medium, GBytes *file, GError **error)
{
    gsize size = 0;
    const uint8_t *bytes = g_bytes_get_data(file, &size);
    if (!c64_is_cartridge(file) || size < HEADER_SIZE) {
        g_set_error(error, FB_ERROR, FB_UNUSABLE, "the cartridge %s",
                    c64_is_cartridge(file) ? "is cut off within its header"
                                           : "does not begin with \"C64 CARTRIDGE\"");
        return NULL;
    }
    const Kind *kind = kind_of(number_at(bytes + HARDWARE, 2), error);
    memset(medium->rom + C64_CARTRIDGE_LOW, 0xFF, C64_ROM_CELLS - C64_CARTRIDGE_LOW);
    if (kind == NULL || !fit_chips(medium, kind, bytes, size, error))
        return NULL;
    /* Only a plain one is wired as its header says; the others' headers are often wrong. */
    C64Cartridge *cartridge = &medium->start.machine.cartridge;
    cartridge->type = (uint8_t)kind->type;
    cartridge->exrom =
        kind->type == C64_PLAIN ? bytes[EXROM] == 0 || bytes[GAME] != 0 : kind->type != C64_EASYFLASH;
    cartridge->game = kind->type == C64_PLAIN   ? bytes[GAME] == 0
                      : kind->type == C64_OCEAN ? cartridge->bank_mask < LARGEST_OCEAN - 1
                                                : kind->type == C64_EASYFLASH;
    if (kind->type == C64_EASYFLASH)
        cartridge->bank_mask = (uint8_t)(kind->banks - 1);
    return kind->type == C64_PLAIN && !cartridge->exrom ? "Ultimax" : kind->name;
}
