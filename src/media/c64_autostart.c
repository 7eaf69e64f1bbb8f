#include "media/c64_autostart.h"

#include "machines/c64_basic.h"
#include "media/bytes.h"
#include "media/c64_disc.h"

enum { BASIC_TRIAL = 25 }; /* frames */
enum {
    MEMORY_SIZE = 0x10000,
    IO_START = 0xD000,
    COLOUR_START = 0xD800,
    COLOUR_END = 0xDC00,
    IO_END = 0xE000
};

/* What has been loaded. */
typedef struct {
    unsigned start, end;
} Extent;

static bool covers(Extent extent, unsigned address)
{
    return extent.start <= address && address < extent.end;
}

/* Bytes go to RAM, even under the chips. A file that lies all within the colour RAM goes there. */
static void store(Commodore *c64, Extent extent, const uint8_t *bytes)
{
    const bool is_colours = extent.start >= COLOUR_START && extent.end <= COLOUR_END;
    for (unsigned address = extent.start; address < extent.end; address++, bytes++)
        c64->ram[is_colours ? C64_COLOUR_RAM + address - COLOUR_START : address] =
            is_colours ? *bytes & 0x0F : *bytes;
    set_word_at(c64->ram + C64_LOAD_END, extent.end);
}

/* Padding past the end of memory does no harm. */
static bool load_program(Commodore *c64, GBytes *file, int address, Extent *extent, GError **error)
{
    gsize size = 0;
    const uint8_t *bytes = g_bytes_get_data(file, &size);
    if (size <= 2)
        return FAIL(error, FB_UNUSABLE, "the program is cut off: it has nothing after its load address");
    extent->start = address != NO_ADDRESS ? (unsigned)address : word_at(bytes);
    const size_t room = MEMORY_SIZE - extent->start;
    const size_t excess = size - 2 - MIN(size - 2, room);
    if (excess > 1 && !are_all_alike(bytes + size - excess, excess))
        return FAIL(error, FB_UNUSABLE,
                    "the program loads at $%04X, and runs %zu bytes past the end of memory", extent->start,
                    excess);
    extent->end = extent->start + (unsigned)(size - 2 - excess);
    store(c64, *extent, bytes + 2);
    return true;
}

/* With an address, a file is plain bytes unless it is a .prg. */
static bool place_file(C64State *state, const PlacedFile *file, Extent *extent, GError **error)
{
    g_autofree char *lower = g_ascii_strdown(file->name, -1);
    const bool on_disc = file->bytes == NULL && state->disc.tracks > 0;
    if (!on_disc &&
        (file->bytes == NULL || (file->address != NO_ADDRESS && !g_str_has_suffix(lower, ".prg")))) {
        if (!placed_file_fits(file, 0, ADDRESSES, error))
            return false;
        *extent = (Extent){(unsigned)file->address,
                           (unsigned)file->address + (unsigned)g_bytes_get_size(file->bytes)};
        store(&state->machine, *extent, g_bytes_get_data(file->bytes, NULL));
        return true;
    }
    g_autoptr(GBytes) bytes =
        on_disc ? c64_disc_program(&state->disc, file->name, error) : g_bytes_ref(file->bytes);
    if (bytes != NULL && load_program(&state->machine, bytes, file->address, extent, error))
        return true;
    g_prefix_error(error, "--load %s: ", file->name);
    return false;
}

/* There BASIC's variables begin, and its arrays, and the free memory. */
static void mark_end(Commodore *c64, unsigned end)
{
    for (unsigned i = 0; i < 3; i++)
        set_word_at(c64->ram + C64_PROGRAM_END + 2 * i, end);
}

/* RUN would have put the cursor away. */
static void call(C64Medium *medium, unsigned entry, Extent loaded)
{
    Commodore *c64 = &medium->start.machine;
    uint8_t *ram = c64->ram;
    if (!covers(loaded, C64_CURSOR_OFF)) {
        const uint16_t cursor = (uint16_t)(word_at(ram + C64_CURSOR_LINE) + ram[C64_CURSOR_COLUMN]);
        if (ram[C64_CURSOR_SHOWN] && !covers(loaded, cursor))
            ram[cursor] &= 0x7F;
        ram[C64_CURSOR_SHOWN] = ram[C64_MESSAGE_MODE] = 0;
        ram[C64_CURSOR_OFF] = 1;
    }
    c64_call(c64, medium, (uint16_t)entry, !covers(loaded, C64_SYS_RETURN));
}

/* A file that starts itself overwrites a vector, or a return address, which LOAD is about to use. */
static int own_start(const uint8_t *ram, const uint8_t *before, Extent loaded)
{
    enum {
        RETURN = 0x01F8,
        STOP = 0x0328,
        OUTPUT = 0x0326,
        MAIN = 0x0302,
        INPUT = 0x0324,
        CLOSE_ALL = 0x032C
    };
    static const unsigned VECTORS[] = {STOP, C64_IRQ_VECTOR, OUTPUT, C64_VECTORS, MAIN, INPUT, CLOSE_ALL};
    if (covers(loaded, RETURN) && covers(loaded, RETURN + 1))
        return (uint16_t)(word_at(ram + RETURN) + 1);
    for (size_t i = 0; i < G_N_ELEMENTS(VECTORS); i++) {
        const unsigned target = word_at(ram + VECTORS[i]);
        if (target != word_at(before + VECTORS[i]) && covers(loaded, target))
            return (int)target;
    }
    return NO_ADDRESS;
}

/* A program without SYS that shows nothing, or that the firmware cannot run, is no use. */
static bool type_run(C64Medium *medium, const C64Basic *basic, GError **error)
{
    static const uint8_t KEYS[] = {'R', 'U', 'N', '\r'};
    Commodore *c64 = &medium->start.machine;
    c64_basic_link(c64->ram + C64_BASIC_START,
                   (uint16_t)(word_at(c64->ram + C64_PROGRAM_END) - C64_BASIC_START));
    memcpy(c64->ram + C64_KEY_BUFFER, KEYS, sizeof KEYS);
    c64->ram[C64_KEYS_WAITING] = sizeof KEYS;
    g_autofree C64State *trial = g_memdup2(&medium->start, sizeof medium->start);
    for (unsigned frame = 0; !basic->has_sys && frame < BASIC_TRIAL; frame++) {
        const bool idle = c64_skip_frame(trial, medium) != NULL;
        if (trial->machine.stopped[0] != '\0')
            return FAIL(error, FB_UNUSABLE, "the program has no SYS line, and %s", trial->machine.stopped);
        if (idle && !basic->has_output)
            return FAIL(error, FB_UNUSABLE,
                        "the program has no SYS line, and its BASIC ends without showing anything; give "
                        "--entry ADDR");
    }
    return true;
}

static bool run(C64Medium *medium, Extent loaded, bool is_alone, GError **error)
{
    Commodore *c64 = &medium->start.machine;
    const C64Basic basic = c64_basic_read(c64->ram + C64_BASIC_START,
                                          covers(loaded, C64_BASIC_START) ? loaded.end - C64_BASIC_START : 0);
    if (basic.lines == 0 && basic.is_cut)
        return FAIL(error, FB_UNUSABLE, "the program is cut off at $%04X, within its first BASIC line",
                    loaded.end);
    if (basic.lines == 0)
        return FAIL(error, FB_UNUSABLE,
                    "the program loads at $%04X and has no SYS line at $0801; give --entry ADDR",
                    loaded.start);
    mark_end(c64, loaded.end);
    if (basic.sys >= (int)loaded.end && basic.sys < C64_BASIC_ROM && basic.statements == 1 && is_alone)
        return FAIL(error, FB_UNUSABLE,
                    "the program ends at $%04X, before the $%04X of its SYS line; it is cut off, or needs "
                    "--load or --entry",
                    loaded.end, (unsigned)basic.sys);
    if (basic.sys == NO_ADDRESS || (basic.statements > 1 && (basic.sys_is_bare || !medium->is_open_roms)))
        return type_run(medium, &basic, error);
    call(medium, (unsigned)basic.sys, loaded);
    return true;
}

bool c64_autostart(C64Medium *medium, GBytes *program, const Placing *placing, char **warning, GError **error)
{
    Commodore *c64 = &medium->start.machine;
    const bool has_cartridge = c64->cartridge.type != C64_NO_CARTRIDGE;
    const C64Boot booted = c64_boot(medium);
    if (booted == C64_LOST)
        return FAIL(error, FB_UNUSABLE, "the firmware never comes to its READY prompt");
    if (booted == C64_AT_PROMPT && has_cartridge && placing->entry == NO_ADDRESS)
        return FAIL(error, FB_UNUSABLE,
                    "the cartridge does not start: it lacks the mark CBM80 at $8004; give --entry ADDR");
    g_autofree uint8_t *before = g_memdup2(c64->ram, C64_VECTORS_END);
    c64->ram[C64_DEVICE] = has_cartridge ? c64->ram[C64_DEVICE] : SERIAL_DEVICE;
    Extent loaded = {0};
    if (program != NULL && !load_program(c64, program, NO_ADDRESS, &loaded, error))
        return false;
    if (loaded.start < IO_END && loaded.end > IO_START)
        *warning = g_strdup(
            "it covers $D000 to $DFFF; that goes to RAM here, but a real LOAD would write to the chips");
    for (size_t i = 0; i < placing->count; i++) {
        Extent extent = {0};
        if (!place_file(&medium->start, &placing->files[i], &extent, error))
            return false;
        loaded = loaded.end == 0 ? extent : loaded;
    }
    const int entry = placing->entry != NO_ADDRESS ? placing->entry : own_start(c64->ram, before, loaded);
    if (entry == NO_ADDRESS)
        return has_cartridge || run(medium, loaded, placing->count == 0, error);
    if (loaded.start > C64_STACK)
        mark_end(c64, loaded.end);
    call(medium, (unsigned)entry, loaded);
    return true;
}
