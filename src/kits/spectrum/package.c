#include "kits/spectrum/package.h"

#include "kits/binary.h"
#include "kits/spectrum/budget.h"
#include "kits/spectrum/emit.h"

enum {
    HEADER_FLAG = 0x00,
    DATA_FLAG = 0xFF,
    TYPE_PROGRAM = 0,
    TYPE_CODE = 3,
    TITLE_LENGTH = 10,
    LOADER_LINE = 10
};

static void add_word(GString *bytes, size_t word)
{
    g_string_append_c(bytes, (char)(word & 0xFF));
    g_string_append_c(bytes, (char)(word >> 8));
}

static void add_block(GString *tape, uint8_t flag, const char *bytes, size_t size)
{
    char parity = (char)flag;
    for (size_t i = 0; i < size; i++)
        parity = (char)(parity ^ bytes[i]);
    add_word(tape, size + 2);
    g_string_append_c(tape, (char)flag);
    g_string_append_len(tape, bytes, (gssize)size);
    g_string_append_c(tape, parity);
}

/* `first` is a program's starting line, or the address of code. */
static void add_file(GString *tape, uint8_t type, const char *title, unsigned first, const char *bytes,
                     size_t size)
{
    g_autofree char *ascii = g_str_to_ascii(title, "C");
    g_autoptr(GString) header = g_string_new(NULL);
    g_string_append_c(header, (char)type);
    g_string_append_printf(header, "%-*.*s", TITLE_LENGTH, TITLE_LENGTH, ascii);
    add_word(header, size);
    add_word(header, first);
    add_word(header, type == TYPE_PROGRAM ? size : FAST_RAM);
    add_block(tape, HEADER_FLAG, header->str, header->len);
    add_block(tape, DATA_FLAG, bytes, size);
}

/* CLEAR VAL "start - 1": LOAD "" CODE: RANDOMIZE USR VAL "entry" */
static void add_loader(GString *tape, const char *title, unsigned start, unsigned entry)
{
    g_autofree char *statements =
        g_strdup_printf("\xFD\xB0\"%u\":\xEF\"\"\xAF:\xF9\xC0\xB0\"%u\"\r", start - 1, entry);
    g_autoptr(GString) program = g_string_new(NULL);
    add_word(program, LOADER_LINE << 8); /* the one number that BASIC stores high byte first */
    add_word(program, strlen(statements));
    g_string_append(program, statements);
    add_file(tape, TYPE_PROGRAM, title, LOADER_LINE, program->str, program->len);
}

static const char *const NAMES[] = {
    "fb_kit",       "fb_kit_end",     "FB_STACK_TOP", "fb_objects",  "fb_score",      "fb_scroll", "fb_speed",
    "fb_tick",      "fb_backdrop",    "FB_X",         "FB_Y",        "FB_LOOK",       "FB_FLAGS",  "FB_OWN",
    "FB_OBJECTS",   "FB_OBJECT_SIZE", "FB_SHOWN",     "FB_MIRRORED", "FB_RIGHT",      "FB_LEFT",   "FB_DOWN",
    "FB_UP",        "FB_FIRE",        "FB_CEILING",   "FB_MIDDLE",   "FB_FLOOR",      "FB_TOP",    "FB_LINES",
    "FB_BACKDROPS", "FB_BORDER",      "FB_MARKER",    "FB_WORK",     "FB_WORK_BYTES", NULL};

static const EquateStyle STYLES[] = {{"fb_binary.inc", "pasmo and sjasmplus", ";", "", " equ $"},
                                     {"fb_binary_z88dk.inc", "z88dk's z80asm", ";", "defc ", " = $"},
                                     {"fb_binary_sdas.inc", "SDCC's sdasz80", ";", "", " = 0x"},
                                     {0}};

GBytes *scroller_package(const void *any_plan, const Symbols *values, GBytes *code, const char *title,
                         KitOutput *output, GError **error)
{
    const Plan *plan = any_plan;
    const Range kit = part_range(values, NULL, "fb_kit", 0);
    const Range game = part_range(values, NULL, "fb_game", 0);
    const unsigned start = MIN(kit.start, game.start);
    gsize size = 0;
    const char *bytes = g_bytes_get_data(code, &size);
    if (size != MAX(kit.end, game.end) - start) {
        scene_fail(plan->design->scene, 0, error, FB_FALLS_SHORT,
                   "the game's code has an ORG of its own; remove it, and say where it goes with place { "
                   "code = ... }");
        return NULL;
    }
    g_autoptr(GArray) names = scroller_names(plan);
    add_binary(output, g_bytes_new_from_bytes(code, kit.start - start, range_size(kit)),
               &(BinaryInterface){STYLES, NAMES}, names, values);
    GString *tape = g_string_new(NULL);
    add_loader(tape, title, start, game.start);
    add_file(tape, TYPE_CODE, title, start, bytes, size);
    return g_string_free_to_bytes(tape);
}
