#include "support/bbc_discs.h"

enum { MARK = 0x2800 };

/* Code for any address, which leaves `value` at MARK. */
static GBytes *marker(uint8_t value)
{
    return bytes_of((uint8_t[]){0xA9, value, 0x8D, 0, MARK >> 8, 0xD0, 0xFE}, 7);
}

static GBytes *text_of(const char *text)
{
    return bytes_of(text, strlen(text));
}

static uint8_t mark_of(const char *path, const ProgramOptions *options)
{
    Runner *runner = start_with(path, options, false);
    run_to_frame(runner, 2);
    assert_null(runner->frame.stopped);
    return beeb_of(runner)->ram[MARK];
}

static void write_plain_disc(void)
{
    write_bbc_disc(
        "game.ssd", DFS_BOOT_EXEC,
        (BbcTestFile[]){{"!BOOT", 0, 0, text_of("*RUN Game\r")}, {"Game", 0x1900, 0x1900, marker(1)}, {0}});
}

TEST(a_disc_loads_under_any_name_and_at_any_length)
{
    write_plain_disc();
    static const struct {
        const char *name;
        size_t size;
    } COPIES[] = {{"GAME.SSD", 0x400},
                  {"game.img", 0},
                  {"game.bin", 4096},
                  {"my gäme.prg", 204800},
                  {"game.ssd", 409600}};
    for (size_t i = 0; i < G_N_ELEMENTS(COPIES); i++) {
        write_changed(COPIES[i].name, "game.ssd", COPIES[i].size, 0, "");
        assert_int_equal(mark_of(COPIES[i].name, NULL), 1);
    }
}

TEST(finds_the_second_side_in_either_layout)
{
    GBytes *sides[] = {
        bbc_side(DFS_BOOT_EXEC, (BbcTestFile[]){{"!BOOT", 0, 0, text_of("*RUN :2.FAR\r")}, {0}}),
        bbc_side(DFS_BOOT_NOTHING, (BbcTestFile[]){{"FAR", 0x1900, 0x1900, marker(2)}, {0}})};
    static const size_t SECOND_AT[] = {DFS_TRACK_SIZE, 204800};
    for (size_t i = 0; i < G_N_ELEMENTS(SECOND_AT); i++) {
        g_autofree uint8_t *image = g_malloc0(SECOND_AT[i] + DFS_TRACK_SIZE);
        for (size_t side = 0; side < 2; side++)
            memcpy(image + side * SECOND_AT[i], g_bytes_get_data(sides[side], NULL),
                   g_bytes_get_size(sides[side]));
        write_data("two.ssd", image, SECOND_AT[i] + DFS_TRACK_SIZE);
        assert_int_equal(mark_of("two.ssd", NULL), 2);
        assert_string_equal(text_at(flyback_json("run two.ssd --frames 1", 0), "format"), "dsd");
    }
}

TEST(code_for_a_second_processor_is_refused_by_name)
{
    const BbcTestFile files[] = {
        {"!BOOT", 0, 0, text_of("*RUN HIGH\r")}, {"HIGH", 0xB800, 0xB800, marker(1)}, {0}};
    write_bbc_disc("game.ssd", DFS_BOOT_EXEC, files);
    assert_refused("run game.ssd", 2,
                   "\"HIGH\" runs at &B800, above the RAM: it is a ROM, or needs a second processor");
}

TEST(a_disc_that_does_not_boot_lists_its_files_and_entry_starts_one)
{
    const BbcTestFile files[] = {{"CAFE", 0x1900, 0x1900, marker(3)},
                                 {"B.Two", 0x3000, 0x3000, marker(4)},
                                 {"GO", 0, 0, text_of("*RUN B.TWO\r")},
                                 {"MENU", 0x1900, 0x8023, bytes_of("\r\0\n\5\xE0\r\xFF", 7)},
                                 {0}};
    write_bbc_disc("game.ssd", DFS_BOOT_EXEC, files);
    assert_refused("run game.ssd", 2,
                   "no !BOOT; its files are CAFE, B.Two, GO, MENU; --entry NAME starts one");
    assert_int_equal(mark_of("game.ssd", &(ProgramOptions){.entry = "cafe"}), 3);
    assert_int_equal(mark_of("game.ssd", &(ProgramOptions){.entry = "b.two"}), 4);
    assert_int_equal(mark_of("game.ssd", &(ProgramOptions){.entry = "GO"}), 4);
    assert_int_equal(
        mark_of("game.ssd", &(ProgramOptions){.loads = (const char *[]){"B.Two", NULL}, .entry = "&3000"}),
        4);
    assert_refused("run game.ssd --entry MENU", 2, "--roms");
    assert_refused("run game.ssd --entry Three", 2, "no file \"Three\" on the disc; its files are CAFE");

    write_bbc_disc("game.ssd", DFS_BOOT_NOTHING, (BbcTestFile[]){{"!BOOT", 0x1900, 0x1900, marker(5)}, {0}});
    assert_refused("run game.ssd", 2, "boot option is off");
    assert_int_equal(mark_of("game.ssd", &(ProgramOptions){.entry = "!BOOT"}), 5);
}

TEST(a_boot_file_that_starts_nothing_says_why)
{
    static const struct {
        DfsBoot boot;
        const char *text, *options, *message;
    } BOOTS[] = {{DFS_BOOT_EXEC, "*BASIC\n*RUN Game\n", "", "LF alone"},
                 {DFS_BOOT_RUN, "*RUN Game", "--entry '!BOOT'", "must end with CR"},
                 {DFS_BOOT_EXEC, "*BASIC\r\n", "", "no program is started; --entry"},
                 {DFS_BOOT_EXEC, "*SRLOAD Game 8000 4\r", "", "with --roms DIR"},
                 {DFS_BOOT_LOAD, "x", "", "option 1 only loads"}};
    for (size_t i = 0; i < G_N_ELEMENTS(BOOTS); i++) {
        write_bbc_disc("game.ssd", BOOTS[i].boot,
                       (BbcTestFile[]){{"!BOOT", 0, 0, text_of(BOOTS[i].text)}, {0}});
        assert_refused(format("run game.ssd %s", BOOTS[i].options), 2, BOOTS[i].message);
    }
}

TEST(plain_bytes_need_a_machine_an_address_and_an_entry)
{
    write_data("code", g_bytes_get_data(marker(6), NULL), 7);
    const ProgramOptions options = {
        .machine = "bbc", .loads = (const char *[]){"code@0x900", NULL}, .entry = "0x900"};
    assert_int_equal(mark_of("code", &options), 6);
    assert_refused("run --machine bbc code", 2, "if this is plain code, give --load");
    assert_refused("run --machine bbc --load code@0x900", 2, "give --entry ADDR");
    assert_refused("run --machine bbc --load code@0x7FFE --entry 0x7FFE", 2, "within $0000 to $7FFF");
    assert_refused("run --machine bbc --load code@0x900 --entry start", 2, "needs an address");
}

TEST(a_damaged_disc_is_refused_with_the_cause)
{
    static const struct {
        size_t size, offset;
        const char *change, *message;
    } DAMAGE[] = {{300, 0, "", "cut off: it has 300 bytes"},
                  {0x303, 0, "", "it lacks 4 of the 7 bytes of \"Game\""},
                  {0, 0x105, "\x13", "it gives its entries 19 bytes"},
                  {0, 0x10F, "\x01", "file 1, \"Game\", starts at sector 1"},
                  {0, 0x10E, "\x33\xFF", "file 1, \"Game\", has 196615 bytes from sector 1023"},
                  {0x400, 0x201, "Hugo", "ADFS"},
                  {0, 0, "UEF File!", "a UEF tape"}};
    write_plain_disc();
    for (size_t i = 0; i < G_N_ELEMENTS(DAMAGE); i++) {
        write_changed("bad.ssd", "game.ssd", DAMAGE[i].size, DAMAGE[i].offset, DAMAGE[i].change);
        assert_refused("run bad.ssd --png out.png", 2, DAMAGE[i].message);
        assert_false(exists("out.png"));
    }
}

TEST(any_catalogue_loads_or_is_refused)
{
    write_plain_disc();
    for (uint32_t seed = 0; seed < test_seeds(40); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        const char change[] = {(char)g_rand_int(random), (char)g_rand_int(random), '\0'};
        write_changed("bad.ssd", "game.ssd", seed % 2 * 204800, seed % 4 / 2 * 256 + g_rand_int(random) % 24,
                      change);
        g_autoptr(GError) error = NULL;
        g_autoptr(Program) program = program_load("bad.ssd", &(ProgramOptions){0}, &error);
        assert_true(program != NULL || error->code == FB_UNUSABLE);
    }
}

/* The system copies the last bytes of two banks to MARK, and jumps to a loop in the RAM. */
static void write_firmware(const char *os, const char *basic, const char *dfs)
{
    const struct {
        const char *path, *source;
    } roms[] = {{os,
                 "* = $c000\n ldx #1\n- txa\n ora #14\n sta $fe30\n lda $bfff\n sta $2800,x\n dex\n bpl -\n"
                 "lda #$d0\n sta $70\n lda #$fe\n sta $71\n jmp $70\n"
                 "* = $ffee\n jmp ($020e)\n* = $fffc\n !word $c000, 0"},
                {basic, "* = $8000\n !fill 6\n !byte $60, 14, 1\n"
                        "!text \"BASIC\", 0, \"(C)\"\n* = $bfff\n !byte 15"},
                {dfs, "* = $8000\n !fill 6\n !byte $82, 12, 1\n !text \"DFS\", 0, \"(C)\", 0, \"!BOOT\"\n"
                      "sta $fe81\n lda $fe84\n* = $9fff\n !byte 14"}};
    for (size_t i = 0; i < G_N_ELEMENTS(roms); i++) {
        g_mkdir_with_parents(keep(g_path_get_dirname(roms[i].path), g_free), 0700);
        write_text("rom.asm", roms[i].source);
        run_tool(format("acme -f plain -o '%s' rom.asm", roms[i].path));
    }
}

TEST(finds_firmware_by_other_emulators_names)
{
    write_plain_disc();
    write_firmware("jsbeeb/os.rom", "jsbeeb/BASIC.ROM", "jsbeeb/b/DFS-1.2.rom");
    write_text("jsbeeb/ADFS1-53.rom", "another");
    write_firmware("beebem/BeebFile/BBC/OS12.rom", "beebem/BeebFile/BBC/BASIC2.rom",
                   "beebem/BeebFile/BBC/DNFS.rom");
    write_firmware("b2/OS12.ROM", "b2/BASIC2.ROM", "b2/acorn/DFS-0.90.rom");
    static const char *const FOLDERS[] = {"jsbeeb", "beebem", "beebem/BeebFile/BBC", "b2"};
    for (size_t i = 0; i < G_N_ELEMENTS(FOLDERS); i++) {
        const Runner *runner = start_with("game.ssd", &(ProgramOptions){.roms = FOLDERS[i]}, false);
        assert_memory_equal(beeb_of(runner)->ram + MARK, "\x0E\x0F", 2);
    }
}

/* The system calls a routine in the NMI's page and a copy of the DFS's, and raises an error. */
TEST(a_filing_system_s_own_code_in_the_ram_is_not_the_program)
{
    write_plain_disc();
    write_firmware("b2/OS12.ROM", "b2/BASIC2.ROM", "b2/acorn/DFS-2.26.rom");
    write_changed("b2/acorn/DFS-2.26.rom", "b2/acorn/DFS-2.26.rom", 0, 22,
                  "\x8D\x84\xFE\x60"
                  "Acorn 1770");
    write_text("rom.asm",
               "* = $c000\n lda #14\n sta $fe30\n ldx #7\n- lda $8019,x\n sta $1800,x\n dex\n bpl -\n"
               "jsr $1800\n lda #$60\n sta $0d00\n jsr $0d00\n lda #0\n sta $100\n jmp $100\n"
               "error lda #$d0\n sta $70\n lda #$fe\n sta $71\n jmp $70\n"
               "* = $ffee\n jmp ($020e)\n* = $fffc\n !word $c000, error");
    run_tool("acme -f plain -o b2/OS12.ROM rom.asm");
    const Runner *runner = start_with("game.ssd", &(ProgramOptions){.roms = "b2"}, false);
    assert_true(((const BbcMedium *)(const void *)runner->medium.bytes)->has_1770);
    assert_int_equal(beeb_of(runner)->cpu.pc, 0x70);
}

TEST(a_wrong_rom_is_named)
{
    static const struct {
        const char *path;
        size_t size, offset;
        const char *change, *message;
    } WRONG[] = {{"os.rom", 8192, 0, "", "os.rom has 8192 bytes, not 16384"},
                 {"os.rom", 0, 0x3FEE, "x", "os.rom is no operating system"},
                 {"os.rom", 0, 0x100, "OS 2.00", "of another model"},
                 {"os.rom", 0, 0x100, "OS EPROM 0.10", "cannot start a disc"},
                 {"dfs.rom", 0, 25, "\x8D", "neither the 8271"},
                 {"basic.rom", 0, 9, "FORTH", "basic.rom is not BASIC"},
                 {"basic.rom", 0, 8, "\4", "for the Master's processor"},
                 {"dfs.rom", 0, 23, "\x87", "neither the 8271 nor Acorn's 1770"}};
    write_plain_disc();
    for (size_t i = 0; i < G_N_ELEMENTS(WRONG); i++) {
        write_firmware("roms/os.rom", "roms/basic.rom", "roms/dfs.rom");
        const char *path = format("roms/%s", WRONG[i].path);
        write_changed(path, path, WRONG[i].size, WRONG[i].offset, WRONG[i].change);
        assert_refused("run game.ssd --roms roms", 2, WRONG[i].message);
    }
    assert_refused("run game.ssd --roms .", 2, "has no os.rom or OS12.rom");
}

static Outcome with_usual_roms(const char *folder, const char *arguments)
{
    return run_command(format("env FLYBACK_ROMS=%s '%s' %s", folder, FLYBACK_PATH, arguments));
}

TEST(one_folder_of_firmware_serves_each_machine_that_it_has_any_for)
{
    write_plain_disc();
    write_data("game.prg", "\x00\xC0\x4C\x00\xC0", 5);
    write_firmware("all/bbc/os.rom", "all/bbc/basic.rom", "all/bbc/dfs.rom");
    assert_int_equal(mark_of("game.ssd", &(ProgramOptions){.usual_roms = "all"}), 14);
    assert_int_equal(mark_of("game.ssd", &(ProgramOptions){.usual_roms = "."}), 1);
    assert_int_equal(with_usual_roms("all", "run game.prg --entry 0xC000").status, 0);
    write_text("all/kernal", "short");
    assert_contains(with_usual_roms("all", "run game.prg --entry 0xC000").err, "all/kernal has 5 bytes");
    write_text("all/48.rom", "short");
    assert_contains(
        with_usual_roms("all", "run --machine spectrum --load all/48.rom@32768 --entry 32768").err,
        "48.rom has 5 bytes");
    assert_contains(with_usual_roms("nowhere", "run game.ssd").err, "FLYBACK_ROMS needs a folder");
}

int test_bbc_media(void)
{
    const struct CMUnitTest tests[] = {
        CASE(a_disc_loads_under_any_name_and_at_any_length),
        CASE(finds_the_second_side_in_either_layout),
        CASE(code_for_a_second_processor_is_refused_by_name),
        CASE(a_disc_that_does_not_boot_lists_its_files_and_entry_starts_one),
        CASE(a_boot_file_that_starts_nothing_says_why),
        CASE(plain_bytes_need_a_machine_an_address_and_an_entry),
        CASE(a_damaged_disc_is_refused_with_the_cause),
        CASE(any_catalogue_loads_or_is_refused),
        CASE(finds_firmware_by_other_emulators_names),
        CASE(a_filing_system_s_own_code_in_the_ram_is_not_the_program),
        CASE(a_wrong_rom_is_named),
        CASE(one_folder_of_firmware_serves_each_machine_that_it_has_any_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
