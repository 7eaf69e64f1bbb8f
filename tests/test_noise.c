/* Random bytes, really executed, through each command that runs a program. */
#include "machines/bbc.h"
#include "support/c64_media.h"
#include "support/fuse.h"

enum { FRAMES = 12, KB = 1024 };

/* Plain noise locks or leaves the program within a few instructions, and seldom reaches a chip. So most is
 * sown with accesses to the pages at `chips`, or to the Z80's ports; and some is nothing else, and keeps to
 * the first half of a page, where no register stops a machine. */
static GBytes *noise(GRand *dice, size_t size, const FbMachine *machine, const char *chips,
                     const char *opening)
{
    enum { PLAIN, SOWN, ACCESS_SIZE = 5 };
    static const uint8_t OPCODES[] = {0x8D, 0x8D, 0x8E, 0xEE, 0xAD};
    const int kind = g_rand_int_range(dice, 0, 4);
    uint8_t *bytes = keep(g_malloc(size), g_free);
    for (size_t i = 0; i < size; i++)
        bytes[i] = i < strlen(opening) ? (uint8_t)opening[i] : (uint8_t)g_rand_int(dice);
    for (size_t i = strlen(opening); kind != PLAIN && i + ACCESS_SIZE <= size; i += ACCESS_SIZE) {
        const uint8_t page = (uint8_t)chips[g_rand_int_range(dice, 0, (int)strlen(chips))];
        const uint8_t low = kind == SOWN ? bytes[i + 1] : bytes[i + 1] % 0x80;
        const uint8_t m6502[] = {0xA9, bytes[i], OPCODES[bytes[i + 2] % sizeof OPCODES], low, page};
        const uint8_t z80[] = {0x01, 0xFC | bytes[i] % 4, page, 0xED, 0x40 | (low & 0x39)};
        if (kind != SOWN || g_rand_int_range(dice, 0, 20) != 0)
            memcpy(bytes + i, machine->processor == FB_Z80 ? z80 : m6502, ACCESS_SIZE);
    }
    return bytes_of(bytes, size);
}

static void save(const char *path, GBytes *bytes)
{
    write_data(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

/* A program may ask for hardware or firmware that is not there, and is then stopped in a frame. Gives whether
 * it ran to the end. */
static bool survives(const char *arguments, uint32_t seed)
{
    static const char *const COMMANDS[] = {"run", "check", "map"};
    bool has_ended = true;
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
        const char *call = format("%s %s --frames %d", COMMANDS[i], arguments, FRAMES);
        const Outcome outcome = flyback(call);
        const bool is_stopped = outcome.status == 2 && strstr(outcome.err, ": in frame ") != NULL;
        if (outcome.status != 0 && !is_stopped && !(outcome.status == 1 && strcmp(COMMANDS[i], "check") == 0))
            FAIL_TEST("seed %u: flyback %s: exit status %d\n%s", seed, call, outcome.status, outcome.err);
        has_ended &= !is_stopped;
    }
    return has_ended;
}

/* `make` writes a program, and gives the arguments that start it. */
static void try_seeds(const FbMachine *machine, uint32_t usual,
                      const char *(*make)(GRand *, uint32_t, const FbModel *))
{
    uint32_t ended = 0;
    for (uint32_t seed = 0; seed < test_seeds(usual); seed++) {
        g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
        const FbModel *model = &machine->models[seed % machine->model_count];
        const char *arguments = make(dice, seed / (uint32_t)machine->model_count, model);
        ended += survives(format("%s --machine %s --model %s", arguments, machine->name, model->name), seed);
    }
    assert_true(3 * ended >= test_seeds(usual));
}

static const char *atari_program(GRand *dice, uint32_t round, G_GNUC_UNUSED const FbModel *model)
{
    static const struct {
        const char *name;
        size_t kb;
    } KINDS[] = {{"4K", 4},  {"F8SC", 8}, {"E7", 16}, {"3E", 16}, {"E0", 8},
                 {"FA", 12}, {"2K", 2},   {"F4", 32}, {"3F", 8}};
    const size_t kind = round % G_N_ELEMENTS(KINDS);
    save("noise.bin", noise(dice, KINDS[kind].kb * KB, &ATARI2600, "\x01\x01\x01\x02\x1F", ""));
    return format("noise.bin --cartridge %s --entry %d", KINDS[kind].name,
                  0xFC00 + g_rand_int_range(dice, 0, 5));
}

static const char *c64_program(GRand *dice, uint32_t round, G_GNUC_UNUSED const FbModel *model)
{
    enum { OCEAN = 5, MAGIC_DESK = 19 };
    static const char CHIPS[] = "\xD0\xD0\xD0\xD4\xDC\xDD\xDE";
    static const char STARTS[] = "\x09\x80\x09\x80\xC3\xC2\xCD\x38\x30";
    if (round % 2 == 0) {
        save("noise.bin", noise(dice, 32 * (size_t)KB, &C64, CHIPS, ""));
        return "--load noise.bin@0x1000 --entry 0x1000";
    }
    write_cartridge("noise.crt", round % 4 == 1 ? OCEAN : MAGIC_DESK, 0, 1,
                    (Chip[]){{0, 0x8000, noise(dice, C64_BANK_SIZE, &C64, CHIPS, STARTS)},
                             {1, 0x8000, noise(dice, C64_BANK_SIZE, &C64, CHIPS, STARTS)},
                             {0}});
    return "noise.crt";
}

static const char *bbc_program(GRand *dice, G_GNUC_UNUSED uint32_t round, G_GNUC_UNUSED const FbModel *model)
{
    static const char CATCHES_BRK[] = "\xA9\x0A\x8D\x02\x02\xA9\x19\x8D\x03\x02\x78"; /* and begins again */
    save("noise.bin", noise(dice, 24 * (size_t)KB, &BBC, "\xFE", CATCHES_BRK));
    return "--load noise.bin@0x1900 --entry 0x1900";
}

static const char *spectrum_program(GRand *dice, uint32_t round, const FbModel *model)
{
    GBytes *code = noise(dice, 32 * (size_t)KB, &SPECTRUM, "\x7F\x1F\xFF\xBF\x40", "");
    write_snapshot("noise.z80", model, code);
    save("noise.bin", code);
    return round % 2 == 0 ? "noise.z80" : "--load noise.bin@0x6000 --entry 0x6000";
}

TEST(on_the_2600)
{
    try_seeds(&ATARI2600, 18, atari_program);
}

TEST(on_the_c64)
{
    try_seeds(&C64, 12, c64_program);
}

TEST(on_the_bbc_micro)
{
    try_seeds(&BBC, 12, bbc_program);
}

TEST(on_the_spectrum)
{
    try_seeds(&SPECTRUM, 12, spectrum_program);
}

int test_noise(void)
{
    const struct CMUnitTest tests[] = {CASE(on_the_2600), CASE(on_the_c64), CASE(on_the_bbc_micro),
                                       CASE(on_the_spectrum)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
