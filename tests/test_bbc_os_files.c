/* The filing system of Flyback's own operating system. Expected values were seen under Acorn's DFS 1.20 in
 * jsbeeb. */
#include "support/bbc_calls.h"

enum { DATA = 0x3000, POINTER = 0x70 };

#define LONG(value) WORD(value), 0, 0

static const char *star(BbcRun *run, const char *command)
{
    return call_with_text(run, OSCLI, 0, command).error;
}

static Answer osfile(BbcRun *run, unsigned action, const char *name, unsigned load, unsigned entry)
{
    put_bytes(run, TEXT, format("%s\r", name), strlen(name) + 1);
    return call_with_block(run, OSFILE, action, BYTES(WORD(TEXT), LONG(load), LONG(entry)));
}

TEST(files_load_and_are_described)
{
    BbcRun *run = start_os();
    const uint8_t *ram = run->beeb->ram;
    assert_int_equal(osfile(run, 5, "NONE", 0, 0).a, 0);
    assert_int_equal(osfile(run, 5, "D*", 0, 0).a, 0);
    assert_int_equal(osfile(run, 0xFF, ":0.$.data", DATA, 0).a, 1);
    assert_memory_equal(ram + BLOCK + 2, "\0\x24\0\0\x10\x24\0\0\xBC\2\0\0\0\0\0\0", 16);
    assert_memory_equal(ram + DATA + 698, "\x16\x1D\0", 3);
    assert_int_equal(ram[0x2401], 0);
    osfile(run, 0xFF, "\"DATA\" x", DATA, 1);
    assert_int_equal(ram[0x2401], 7);
    assert_string_equal(osfile(run, 0xFF, "NONE", 0, 1).error, "Not found");
    assert_string_equal(osfile(run, 0xFF, "TOOLONGNAME", 0, 1).error, "Bad name");
}

TEST(commands_find_folders_libraries_and_their_tails)
{
    BbcRun *run = start_os();
    const uint8_t *ram = run->beeb->ram;
    put_bytes(run, DATA, BYTES(0xA2, POINTER, 0xA0, 0, 0x4C, WORD(OSARGS))); /* A is 1 */
    static const char *const STEPS[][2] = {{"SAVE L.TAIL 3000+7 2200 2200", ""},
                                           {"TAIL", "Bad command"},
                                           {"LIB L", ""},
                                           {"DR.5", "Bad drive"},
                                           {"ACCESS L.TAIL L", ""},
                                           {"DELETE L.TAIL", "Locked"},
                                           {"DIR L", ""},
                                           {"L.DATA", "Not found"},
                                           {"LOAD TAIL X", "Bad address"},
                                           {"D.", ""},
                                           {"**  tail  one", ""}};
    for (size_t i = 0; i < G_N_ELEMENTS(STEPS); i++)
        assert_string_equal(star(run, STEPS[i][0]), STEPS[i][1]);
    assert_memory_equal(ram + word_at(ram + POINTER), "one\r", 4);
}

TEST(open_files_are_read_written_and_extended)
{
    BbcRun *run = start_os();
    const uint8_t *ram = run->beeb->ram;
    assert_int_equal(call_with_text(run, OSFIND, 0x40, "NONE").a, 0);
    const unsigned in = call_with_text(run, OSFIND, 0x40, "DATA").a;
    assert_string_equal(call_with_text(run, OSFIND, 0x80, "DATA").error, "Open");
    assert_string_equal(os_call(run, OSBPUT, 0, 0, in).error, "Read only");
    assert_true(call_with_block(run, OSGBPB, 3, BYTES((uint8_t)in, LONG(DATA), LONG(10), LONG(698))).carry);
    assert_memory_equal(ram + BLOCK + 1, "\2\x30\0\0\x08\0\0\0\xBC\2\0\0", 12);
    assert_int_equal(os_call(run, OSBYTE, 127, in, 0).x, 0xFF);
    assert_true(os_call(run, OSBGET, 0, 0, in).carry);
    assert_string_equal(os_call(run, OSBGET, 0, 0, in).error, "EOF");
    const unsigned out = call_with_text(run, OSFIND, 0x80, "OUT").a;
    os_call(run, OSBPUT, 5, 0, out);
    put_bytes(run, POINTER, BYTES(LONG(300)));
    os_call(run, OSARGS, 1, POINTER, out);
    os_call(run, OSBPUT, 6, 0, out);
    os_call(run, OSFIND, 0, 0, 0);
    assert_string_equal(os_call(run, OSBGET, 0, 0, in).error, "Channel");
    osfile(run, 0xFF, "OUT", DATA, 0);
    assert_true(word_at(ram + BLOCK + 10) == 301 && ram[DATA] == 5 && ram[DATA + 1] == 0 &&
                ram[DATA + 300] == 6);
}

TEST(osword_127_moves_sectors)
{
    BbcRun *run = start_os();
    const uint8_t *ram = run->beeb->ram;
    call_with_block(run, OSWORD, 127, BYTES(0, LONG(DATA), 3, 0x53, 0, 3, 0x22, 0xFF));
    assert_true(ram[BLOCK + 10] == 0 && ram[DATA + 0x101] == 7);
    call_with_block(run, OSWORD, 127, BYTES(0xFF, LONG(DATA), 3, 0x4B, 9, 1, 0x21));
    assert_memory_equal(run->beeb->disc.bytes[0] + 91 * DFS_SECTOR_SIZE, ram + DATA, DFS_SECTOR_SIZE);
    call_with_block(run, OSWORD, 127, BYTES(0, LONG(DATA), 3, 0x53, 1, 9, 0x22));
    assert_int_equal(ram[BLOCK + 10], 0x18);
    assert_contains(call_with_block(run, OSWORD, 127, BYTES(0, LONG(DATA), 5, 0x63)).error, "command &23");
}

/* Each file is filled with the number of the step that saved it. */
TEST(random_saves_and_deletes_keep_every_file_whole)
{
    enum { NAMES = 40 };
    for (uint32_t seed = 0; seed < test_seeds(2); seed++) {
        BbcRun *run = start_os();
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        int lengths[NAMES] = {0};
        uint8_t fills[NAMES] = {0};
        for (uint8_t step = 1; step < 150; step++) {
            const int name = g_rand_int_range(random, 0, NAMES);
            const int length = g_rand_int_range(random, -0x800, 0x4000);
            memset(run->beeb->ram + DATA, step, 0x4000);
            const char *error =
                star(run, length < 0 ? format("DELETE F%d", name) : format("SAVE F%d 3000+%X", name, length));
            if (*error == '\0') {
                lengths[name] = length;
                fills[name] = length < 0 ? 0 : step;
            } else {
                assert_contains(length < 0 && fills[name] == 0 ? "Not found" : "Cat full, Disk full", error);
            }
        }
        const uint8_t *side = run->beeb->disc.bytes[0];
        for (int name = 0; name < NAMES; name++) {
            const int index = dfs_find(side, '$', format("F%d", name));
            assert_int_equal(index >= 0, fills[name] != 0);
            const DfsFile file = index >= 0 ? dfs_file(side, (unsigned)index) : (DfsFile){0};
            assert_int_equal(file.length, MAX(lengths[name], 0));
            for (uint32_t i = 0; i < file.length; i += 0xFF)
                assert_int_equal(side[file.sector * DFS_SECTOR_SIZE + i], fills[name]);
        }
    }
}

int test_bbc_os_files(void)
{
    const struct CMUnitTest tests[] = {
        CASE(files_load_and_are_described),
        CASE(commands_find_folders_libraries_and_their_tails),
        CASE(open_files_are_read_written_and_extended),
        CASE(osword_127_moves_sectors),
        CASE(random_saves_and_deletes_keep_every_file_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
