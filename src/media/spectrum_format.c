#include "media/spectrum_format.h"

#include "base/files.h"
#include "machines/spectrum.h"
#include "media/bytes.h"

enum { MOST_BLOCKS = 0x10000 };
enum { Z80_HEADER_SIZE = 30, Z80_UNPACKED = 0xFFFF, SZX_HEADER_SIZE = 8, RAM_48K = 3 * SPECTRUM_BANK_SIZE };

static _Thread_local char complaint[160];

G_GNUC_PRINTF(2, 0)
static libspectrum_error note_complaint(libspectrum_error code, const char *format, va_list arguments)
{
    (void)code;
    g_vsnprintf(complaint, sizeof complaint, format, arguments);
    return LIBSPECTRUM_ERROR_NONE;
}

/* Its messages begin with the name of a function. */
const char *libspectrum_complaint(void)
{
    const char *colon = g_strrstr(complaint, ": ");
    return colon != NULL ? colon + 2 : complaint;
}

static void *start_libspectrum(void *unused)
{
    libspectrum_error_function = note_complaint;
    libspectrum_init();
    return unused;
}

static Slice rest_of(Slice slice, size_t from)
{
    return (Slice){slice.bytes + from, slice.size - from};
}

static bool begins_with(Slice slice, const char *mark)
{
    return slice.size >= strlen(mark) && memcmp(slice.bytes, mark, strlen(mark)) == 0;
}

static bool cut_off(const char *what, size_t has, size_t needs, GError **error)
{
    return FAIL(error, FB_UNUSABLE, "%s is cut off: the file has %zu of its %zu bytes", what, has, needs);
}

uint8_t tape_checksum(Slice data)
{
    uint8_t sum = 0;
    for (size_t i = 0; i < data.size; i++)
        sum ^= data.bytes[i];
    return sum;
}

/* What transfers and editors leave at a file's end: a run of one byte, or too few to be a block. */
static bool is_padding(Slice rest)
{
    return rest.size < 4 || are_all_alike(rest.bytes, rest.size);
}

static bool add_block(GArray *blocks, Slice *rest, size_t size, GError **error)
{
    if (size > rest->size) {
        g_autofree char *block = g_strdup_printf("block %u", blocks->len + 1);
        return cut_off(block, rest->size, size, error);
    }
    if (blocks->len == MOST_BLOCKS)
        return FAIL(error, FB_UNUSABLE, "the tape has more than the limit of %d blocks", MOST_BLOCKS);
    g_array_append_vals(blocks, &(Slice){rest->bytes, size}, 1);
    *rest = rest_of(*rest, size);
    return true;
}

static bool is_tap_header(Slice block)
{
    return block.size >= 4 && little_endian(block.bytes, 3) == TAPE_HEADER_SIZE && block.bytes[3] <= 3;
}

static bool tap_begins_right(Slice file)
{
    return is_tap_header(file) && file.size >= 2 + TAPE_HEADER_SIZE &&
           tape_checksum((Slice){file.bytes + 2, TAPE_HEADER_SIZE}) == 0;
}

/* A block that runs past the end is taken for stray bytes, unless it is awaited or has a usual flag. */
static bool tap_is_whole(Slice file, GArray *blocks, GError **error)
{
    for (bool awaited = true; file.size >= 2 && (awaited || !is_padding(file));) {
        const size_t size = 2 + little_endian(file.bytes, 2);
        if (size > file.size && !awaited && file.bytes[2] != 0xFF && !is_tap_header(file))
            break;
        awaited = is_tap_header(file);
        if (!add_block(blocks, &file, size, error))
            return false;
    }
    return true;
}

static bool tzx_begins_right(Slice file)
{
    return begins_with(file, "ZXTape!\x1A");
}

/* After its type a block has `fixed` bytes, the last `count_size` of which count further `unit`s. */
static const struct {
    uint8_t fixed, count_size, unit;
} TZX_BLOCKS[256] = {
    [0x10] = {4, 2, 1}, [0x11] = {18, 3, 1}, [0x12] = {4, 0, 1}, [0x13] = {1, 1, 2}, [0x14] = {10, 3, 1},
    [0x15] = {8, 3, 1}, [0x16] = {4, 4, 1},  [0x17] = {4, 4, 1}, [0x18] = {4, 4, 1}, [0x19] = {4, 4, 1},
    [0x20] = {2, 0, 1}, [0x21] = {1, 1, 1},  [0x22] = {0, 0, 1}, [0x23] = {2, 0, 1}, [0x24] = {2, 0, 1},
    [0x25] = {0, 0, 1}, [0x26] = {2, 2, 2},  [0x27] = {0, 0, 1}, [0x28] = {2, 2, 1}, [0x2A] = {4, 4, 1},
    [0x2B] = {4, 4, 1}, [0x30] = {1, 1, 1},  [0x31] = {2, 1, 1}, [0x32] = {2, 2, 1}, [0x33] = {1, 1, 3},
    [0x34] = {8, 0, 1}, [0x35] = {20, 4, 1}, [0x40] = {4, 3, 1}, [0x5A] = {9, 0, 1},
};

/* Generalised data has a pilot and then data, each a table of symbols and a stream of them. */
static bool holds_its_tables(Slice block)
{
    enum { PILOT_FIELDS = 7, DATA_FIELDS = 13, TABLES = 19, PULSES = 4, SYMBOLS = 5, PILOT_ENTRY_BITS = 24 };
    uint64_t size = TABLES;
    for (size_t at = PILOT_FIELDS; block.size >= TABLES && at < TABLES; at += DATA_FIELDS - PILOT_FIELDS) {
        const uint64_t count = little_endian(block.bytes + at, 4);
        const unsigned symbols = block.bytes[at + SYMBOLS] != 0 ? block.bytes[at + SYMBOLS] : 256;
        const unsigned bits = at == PILOT_FIELDS ? PILOT_ENTRY_BITS
                              : symbols > 1      ? g_bit_storage(symbols - 1)
                                                 : 0;
        size += count > 0 ? (2U * block.bytes[at + PULSES] + 1) * symbols + (count * bits + 7) / 8 : 0;
    }
    return size <= block.size;
}

/* Bytes of no known type after the first block are stray. If they were needed, the tape will not start. */
static bool tzx_is_whole(Slice file, GArray *blocks, GError **error)
{
    if (!tzx_begins_right(file))
        return FAIL(error, FB_UNUSABLE, "this is no TZX file: it does not begin with \"ZXTape!\"");
    if (file.size < TZX_HEADER_SIZE)
        return cut_off("the header", file.size, TZX_HEADER_SIZE, error);
    for (file = rest_of(file, TZX_HEADER_SIZE); file.size > 0;) {
        const uint8_t type = file.bytes[0];
        const size_t count_size = TZX_BLOCKS[type].count_size;
        size_t size = 1U + TZX_BLOCKS[type].fixed;
        if (TZX_BLOCKS[type].unit == 0)
            return blocks->len > 0 || FAIL(error, FB_UNUSABLE, "block 1 is of no known type (0x%02X)", type);
        if (size <= file.size)
            size += little_endian(file.bytes + size - count_size, count_size) * TZX_BLOCKS[type].unit;
        if (size > file.size && (type > LIBSPECTRUM_TAPE_BLOCK_GENERALISED_DATA || is_padding(file)))
            break;
        const Slice block = {file.bytes, size};
        if (!add_block(blocks, &file, size, error))
            return false;
        if (type == LIBSPECTRUM_TAPE_BLOCK_GENERALISED_DATA && !holds_its_tables(block))
            return FAIL(error, FB_UNUSABLE, "block %u is damaged: it is too short for its symbols",
                        blocks->len);
    }
    return true;
}

static size_t symbols_defined(const libspectrum_tape_generalised_data_symbol_table *table)
{
    return libspectrum_tape_generalised_data_symbol_table_max_pulses(table) == 0
               ? 0
               : libspectrum_tape_generalised_data_symbol_table_symbols_in_table(table);
}

bool tzx_symbols_are_defined(libspectrum_tape_block *block)
{
    const libspectrum_tape_generalised_data_symbol_table *pilot = libspectrum_tape_block_pilot_table(block);
    const libspectrum_tape_generalised_data_symbol_table *data = libspectrum_tape_block_data_table(block);
    for (size_t i = 0; i < libspectrum_tape_generalised_data_symbol_table_symbols_in_block(pilot); i++)
        if (libspectrum_tape_block_pilot_symbols(block, i) >= symbols_defined(pilot))
            return false;
    const size_t width = libspectrum_tape_block_bits_per_data_symbol(block);
    const uint8_t *bits = libspectrum_tape_block_data(block);
    for (size_t i = 0; i < libspectrum_tape_generalised_data_symbol_table_symbols_in_block(data); i++) {
        size_t symbol = 0;
        for (size_t bit = i * width; bit < (i + 1) * width; bit++)
            symbol = symbol << 1 | ((unsigned)bits[bit / 8] >> (7 - bit % 8) & 1);
        if (width == 0 || symbol >= symbols_defined(data))
            return false;
    }
    return true;
}

static bool sna_begins_right(Slice file)
{
    enum { MODE = 25, BORDER = 26 };
    return file.size > BORDER && file.bytes[MODE] <= 2 && (file.bytes[BORDER] < 8 || file.size % 2 == 1);
}

/* A 128K's has a bank twice if that is paged in at two places. */
static bool sna_is_whole(Slice file, GArray *blocks, GError **error)
{
    (void)blocks;
    enum { PAGING = SNA_48K_SIZE + 2, FIRST_BANK = SNA_48K_SIZE + 4 };
    if (file.size <= SNA_48K_SIZE)
        return file.size == SNA_48K_SIZE || cut_off("the 48K of memory", file.size, SNA_48K_SIZE, error);
    const unsigned paged = file.size > PAGING ? file.bytes[PAGING] & 7 : 0;
    const size_t size = FIRST_BANK + (paged == 2 || paged == 5 ? 6U : 5U) * SPECTRUM_BANK_SIZE;
    return file.size == size || FAIL(error, FB_UNUSABLE,
                                     "the banks after the first 48K are cut off or too long: a snapshot has "
                                     "%d bytes, or this 128K one %zu, not %zu",
                                     SNA_48K_SIZE, size, file.size);
}

static bool z80_begins_right(Slice file)
{
    if (file.size < Z80_HEADER_SIZE + 2)
        return false;
    const size_t extra = little_endian(file.bytes + Z80_HEADER_SIZE, 2);
    if (z80_is_extended(file))
        return extra == 23 || extra == 54 || extra == 55;
    return file.bytes[29] % 4 <= 2 && (file.bytes[12] < 0x40 || file.bytes[12] == 0xFF) &&
           (file.bytes[27] <= 1 || file.bytes[27] == 0xFF);
}

/* ED ED N V stands for N of V. */
static size_t unpacked_size(Slice packed)
{
    size_t size = 0;
    while (packed.size > 0) {
        const bool run = begins_with(packed, "\xED\xED");
        if (run && packed.size < 4)
            return 0;
        size += run ? packed.bytes[2] : 1;
        packed = rest_of(packed, run ? 4 : 1);
    }
    return size;
}

static bool z80_memory_is_whole(Slice file, GError **error)
{
    static const uint8_t END[] = {0x00, 0xED, 0xED, 0x00};
    const Slice memory = rest_of(file, Z80_HEADER_SIZE);
    if (file.bytes[12] == 0xFF || !(file.bytes[12] & 0x20))
        return memory.size == RAM_48K ||
               FAIL(error, FB_UNUSABLE, "the block of memory is cut off or damaged: it has %zu bytes, not %d",
                    memory.size, RAM_48K);
    const size_t packed = memory.size - MIN(memory.size, sizeof END);
    return (packed > 0 && memcmp(memory.bytes + packed, END, sizeof END) == 0 &&
            unpacked_size((Slice){memory.bytes, packed}) == RAM_48K) ||
           FAIL(error, FB_UNUSABLE, "the block of memory is cut off or damaged: it does not unpack to 48K");
}

static bool z80_is_whole(Slice file, GArray *blocks, GError **error)
{
    if (file.size < Z80_HEADER_SIZE + 2)
        return cut_off("the header", file.size, Z80_HEADER_SIZE + 2, error);
    if (!z80_is_extended(file))
        return z80_memory_is_whole(file, error);
    if (!z80_begins_right(file))
        return FAIL(error, FB_UNUSABLE, "the header is damaged: it is of no known version");
    const size_t header = Z80_HEADER_SIZE + 2U + file.bytes[Z80_HEADER_SIZE];
    if (file.size < header)
        return cut_off("the header", file.size, header, error);
    for (file = rest_of(file, header); file.size > 0;) {
        const size_t length = file.size >= 3 ? little_endian(file.bytes, 2) : 0;
        const Slice page = {file.bytes + MIN(file.size, 3),
                            length == Z80_UNPACKED ? SPECTRUM_BANK_SIZE : length};
        if (!add_block(blocks, &file, 3 + page.size, error))
            return false;
        if (length != Z80_UNPACKED && unpacked_size(page) != SPECTRUM_BANK_SIZE)
            return FAIL(error, FB_UNUSABLE, "block %u is damaged: it does not unpack to 16K", blocks->len);
    }
    return true;
}

static bool szx_begins_right(Slice file)
{
    return begins_with(file, "ZXST");
}

static bool szx_page_is_whole(Slice page)
{
    enum { FIELDS = 3, PACKED = 0x01 };
    if (page.size <= FIELDS || !(page.bytes[0] & PACKED))
        return page.size == FIELDS + SPECTRUM_BANK_SIZE;
    libspectrum_byte *unpacked = NULL;
    size_t size = SPECTRUM_BANK_SIZE;
    if (libspectrum_zlib_inflate(page.bytes + FIELDS, page.size - FIELDS, &unpacked, &size) !=
        LIBSPECTRUM_ERROR_NONE)
        return false;
    libspectrum_free(unpacked);
    return size == SPECTRUM_BANK_SIZE;
}

static bool szx_is_whole(Slice file, GArray *blocks, GError **error)
{
    if (!szx_begins_right(file))
        return FAIL(error, FB_UNUSABLE, "this is no SZX file: it does not begin with \"ZXST\"");
    if (file.size < SZX_HEADER_SIZE)
        return cut_off("the header", file.size, SZX_HEADER_SIZE, error);
    bool has_registers = false;
    bool has_bank[UINT8_MAX + 1] = {false};
    for (file = rest_of(file, SZX_HEADER_SIZE); file.size > 0;) {
        const Slice block = file;
        const size_t length = block.size >= SZX_HEADER_SIZE ? little_endian(block.bytes + 4, 4) : 0;
        if (!add_block(blocks, &file, SZX_HEADER_SIZE + length, error))
            return false;
        has_registers |= begins_with(block, "Z80R");
        if (!begins_with(block, "RAMP"))
            continue;
        if (!szx_page_is_whole((Slice){block.bytes + SZX_HEADER_SIZE, length}))
            return FAIL(error, FB_UNUSABLE, "block %u (RAMP) is damaged: it does not unpack to 16K",
                        blocks->len);
        const uint8_t bank = block.bytes[SZX_HEADER_SIZE + 2];
        if (has_bank[bank])
            return FAIL(error, FB_UNUSABLE, "block %u (RAMP) is damaged: it is the second for bank %u",
                        blocks->len, bank);
        has_bank[bank] = true;
    }
    return has_registers || FAIL(error, FB_UNUSABLE, "the block of registers (Z80R) is missing");
}

/* The first MARKED can be told by their beginning alone. */
enum { MARKED = 3 };
static const SpectrumFormat FORMATS[] = {
    {"TZX", LIBSPECTRUM_ID_TAPE_TZX, true, tzx_begins_right, tzx_is_whole},
    {"SZX", LIBSPECTRUM_ID_SNAPSHOT_SZX, false, szx_begins_right, szx_is_whole},
    {"TAP", LIBSPECTRUM_ID_TAPE_TAP, true, tap_begins_right, tap_is_whole},
    {"Z80", LIBSPECTRUM_ID_SNAPSHOT_Z80, false, z80_begins_right, z80_is_whole},
    {"SNA", LIBSPECTRUM_ID_SNAPSHOT_SNA, false, sna_begins_right, sna_is_whole},
};

const SpectrumFormat *spectrum_format_of(const char *path, Slice file)
{
    enum { CARTRIDGE_UNIT = 2048 };
    static GOnce started = G_ONCE_INIT;
    g_once(&started, start_libspectrum, NULL);
    const SpectrumFormat *named = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(FORMATS); i++) {
        const SpectrumFormat *format = &FORMATS[i];
        const bool begins_right = format->begins_right(file);
        g_autoptr(GArray) blocks = g_array_new(FALSE, FALSE, sizeof(Slice));
        if (begins_right && (i < MARKED || format->is_whole(file, blocks, NULL)))
            return format;
        if (file_has_extension(path, format->name) && (begins_right || file.size % CARTRIDGE_UNIT != 0))
            named = format;
    }
    return named;
}
