#include "support/c64_media.h"

#define FREE_ROMS "/usr/share/open-roms/C64"

static const char *machine_of(const char *path)
{
    return text_at(flyback_json(format("run %s --frames 1", path), 0), "machine");
}

static const uint8_t *ram_after(const char *path, const ProgramOptions *options, unsigned frames)
{
    Runner *runner = start_with(path, options, false);
    run_to_frame(runner, frames);
    assert_null(runner->frame.stopped);
    return c64_ram(runner);
}

/* A BASIC program whose first line has that text, and code at $0830 that marks $4000. */
static void write_basic(const char *line)
{
    write_text("game.asm", format("* = $0801\n!word +, 10\n!raw %s, 0\n+ !word 0\n"
                                  "* = $0830\n lda #42\n sta $4000\n jmp *\n",
                                  line));
    assemble_c64("game.asm");
}

TEST(starts_from_any_kind_of_sys_line)
{
    static const char *const LINES[] = {"$9e, \"2096\"",
                                        "$9e, \" (2096)\"",
                                        "$9e, \"2096 BY ME\"",
                                        "$9e, \"2096:\", $8f, \" ME\"",
                                        "$9e, \"2096:PW.SOFT\"",
                                        "$99, 34, \"HI\", 34, \":\", $9e, \"2096\"",
                                        "0, \"1001\", $9e, \"2096\""};
    for (size_t i = 0; i < G_N_ELEMENTS(LINES); i++) {
        write_basic(LINES[i]);
        const uint8_t *ram = ram_after("game.prg", NULL, 3);
        if (ram[0x4000] != 42 || word_at(ram + C64_PROGRAM_END) != 0x0838)
            FAIL_TEST("%s", LINES[i]);
    }
}

TEST(runs_a_sys_line_that_a_packer_leaves)
{
    write_data("packer.prg", "\x00\xC0\x20\x59\xA6\x4C\xAE\xA7", 8);
    const ProgramOptions options = {.loads = (const char *[]){"packer.prg", NULL}, .entry = "$C000"};
    for (unsigned i = 0; i < 2; i++) {
        write_basic(i == 0 ? "$9e, \"2096\"" : "$9e, \"(2096) BY ME\"");
        assert_int_equal(ram_after("game.prg", &options, 1)[0x4000], 42);
    }
}

TEST(links_the_lines_as_load_does)
{
    write_text("game.asm",
               "* = $0801\n!word $0101, 10\n!raw $89, \"30\", 0\n!word $0101, 20\n!raw $80, 0\n"
               "!word $0101, 30\n!raw $9e, \"2096\", 0, 0, 0\n* = $0830\n lda #42\n sta $4000\n jmp *\n");
    assemble_c64("game.asm");
    assert_int_equal(ram_after("game.prg", NULL, 3)[0x4000], 42);
}

TEST(says_when_there_is_no_sys_line)
{
    write_basic("$8f, \" NOTHING\"");
    assert_refused("run game.prg", 2,
                   "no SYS line, and its BASIC ends without showing anything; give --entry");
    assert_int_equal(ram_after("game.prg", &(ProgramOptions){.entry = "$830"}, 0)[0x4000], 42);
    write_basic("$81, \"I\", $b2, \"1\", $a4, \"9:\", $82");
    assert_refused("run game.prg", 2, "--roms DIR, or --entry ADDR");
    write_data("code.prg", "\x00\xC0\x4C\x00\xC0", 5);
    assert_refused("check code.prg", 2, "loads at $C000 and has no SYS line at $0801; give --entry");
    assert_int_equal(flyback("run code.prg --entry c000").status, 0);
}

TEST(an_idle_prompt_is_never_clean)
{
    write_basic("$99, 34, \"HI\", 34");
    assert_contains(flyback("run game.prg --frames 20").err, "BASIC waits at its prompt");
    assert_contains(text_at(flyback_json("check game.prg", 1), "programs.0.not_checked"),
                    "BASIC waits at its prompt");
    assemble_c64_code("!byte 2");
    assert_contains(flyback("run game.prg --frames 1").err, "JAM");
    assemble_c64_code("rts");
    assert_contains(flyback("check game.prg").out, "the program has ended");
    assemble_c64_code("sei\n lda #<+\n sta $0314\n lda #>+\n sta $0315\n cli\n rts\n+ inc $d020\n jmp $ea31");
    assert_string_equal(flyback("run game.prg --frames 20").err, "");
}

TEST(a_file_can_start_itself_through_a_vector)
{
    write_text("game.asm", "* = $02ed\n- lda #42\n sta $4000\n jmp *\n* = $0302\n!word -\n");
    assemble_c64("game.asm");
    assert_int_equal(ram_after("game.prg", NULL, 0)[0x4000], 42);
}

TEST(stops_at_a_routine_that_the_free_firmware_lacks)
{
    assemble_c64_code("jsr $e544\n lda #65\n jsr $ffd2\n jsr $bddd\n jmp *");
    assert_refused("run game.prg", 2, "jumps from $0815 to $BDDD in the BASIC ROM");
    assert_refused("check game.prg", 2, "open-roms lacks");
    assert_int_equal(flyback("run game.prg --frames 3 --roms " FREE_ROMS).status, 0);
    assemble_c64_code("sei\n lda #$60\n sta $bddd\n dec $01\n jsr $bddd\n jmp *");
    assert_int_equal(flyback("run game.prg --frames 3").status, 0);
}

TEST(finds_firmware_by_its_usual_names)
{
    assemble_c64_code("jmp *");
    assert_refused("run game.prg --roms own", 2, "needs a folder");
    write_changed("own/KERNAL.ROM", FREE_ROMS "/kernal", 0, 0, "");
    write_changed("own/basic-901226-01.bin", FREE_ROMS "/basic", 0, 0, "");
    assert_refused("run game.prg --roms own", 2, "has no chargen");
    write_changed("own/characters.901225-01.bin", FREE_ROMS "/chargen", 4000, 0, "");
    assert_refused("run game.prg --roms own", 2, "has 4000 bytes, not 4096");
    write_changed("own/chargen", FREE_ROMS "/chargen", 0, 0, "");
    assert_int_equal(flyback("run game.prg --frames 1 --roms own").status, 0);
}

TEST(padding_is_harmless_and_damage_is_named)
{
    write_basic("$9e, \"2096\"");
    write_changed("padded.prg", "game.prg", 65536, 0, "");
    assert_int_equal(ram_after("padded.prg", NULL, 0)[0x4000], 42);
    write_changed("bad.prg", "game.prg", 65536, 65000, "x");
    assert_refused("run bad.prg", 2, "loads at $0801, and runs 2047 bytes past the end of memory");
    write_changed("bad.prg", "game.prg", 20, 0, "");
    assert_refused("run bad.prg", 2, "ends at $0813, before the $0830 of its SYS line");
    write_changed("bad.prg", "game.prg", 9, 0, "");
    assert_refused("run bad.prg", 2, "cut off at $0808, within its first BASIC line");
    write_data("bad.prg", "\x00\xC0", 2);
    assert_refused("run bad.prg", 2, "nothing after its load address");
}

TEST(content_comes_before_the_extension)
{
    write_basic("$9e, \"2096\"");
    write_changed("c64.bin", "game.prg", 4096, 0, "");
    write_changed("c64.tap", "game.prg", 0, 0, "");
    assert_string_equal(machine_of("c64.bin"), "c64");
    assert_string_equal(machine_of("c64.tap"), "c64");
    assert_refused("run c64.bin --machine spectrum", 2, "for the Commodore 64, not the ZX Spectrum");
    assemble_text(" processor 6502\n org $f000\nstart sei\n jmp start\n org $fffc\n word start, start\n");
    write_changed("atari.prg", "game.bin", 0, 0, "");
    assert_string_equal(machine_of("atari.prg"), "atari2600");
    write_text("z80.asm", " org 32768\n jr $\n end 32768\n");
    run_tool("pasmo --tapbas z80.asm tape.prg");
    assert_string_equal(machine_of("tape.prg"), "spectrum");
    run_tool("pasmo --tzxbas z80.asm tape.tzx");
    write_changed("long.tzx", "tape.tzx", DISC_SIZE + 100, 0, "");
    assert_refused("run long.tzx --machine c64", 2, "for the ZX Spectrum");
}

/* 8K that ends with its own number. It starts `code` as a cartridge at $8000, or at $E000 by the reset
 * vector. */
static GBytes *bank(unsigned number, unsigned address, const char *code)
{
    write_text("bank.asm", format("* = %u\n!word start, start\n!byte $c3, $c2, $cd, $38, $30\nstart\n"
                                  "!macro note .from, .n { lda .from : sta $0400 + .n }\n"
                                  "!macro set .to, .value { lda #.value : sta .to }\n"
                                  "ldx #0\n- lda code,x\n sta $0200,x\n inx\n bne -\n jmp $0200\n"
                                  "code !pseudopc $0200 {\n%s\n jmp *\n}\n* = %u\n!word start\n!byte 0, %u\n",
                                  address, code, address + 0x1FFC, number));
    run_tool("acme -f plain -o bank bank.asm");
    return read_data("bank");
}

static void assert_notes(const char *format_name, const char *notes)
{
    assert_memory_equal(ram_after("game.crt", NULL, 1) + 0x0400, notes, strlen(notes));
    assert_string_equal(text_at(flyback_json("run game.crt --frames 1", 0), "format"), format_name);
}

TEST(runs_plain_and_ultimax_cartridges)
{
    const char *code =
        "+note $9fff, 0\n +note $bfff, 1\n +set $9fff, 9\n +set $00, 7\n +set $01, 6\n +note $9fff, 2";
    write_cartridge(
        "game.crt", 0, 0, 0,
        (const Chip[]){{0, 0x8000, bank(1, 0x8000, code)}, {0, 0xA000, bank(2, 0xA000, "")}, {0}});
    assert_notes("crt", "\1\2\x09");
    write_changed("padded.crt", "game.crt", 20000, 0, "");
    assert_int_equal(ram_after("padded.crt", NULL, 1)[0x0401], 2);
    write_cartridge("game.crt", 0, 1, 0,
                    (const Chip[]){{0, 0xE000, bank(3, 0xE000, "+note $ffff, 0\n +note $9fff, 1")},
                                   {0, 0x8000, bank(4, 0x8000, "")},
                                   {0}});
    assert_notes("Ultimax", "\3\4");
}

TEST(switches_the_banks_of_ocean_and_magic_desk)
{
    const char *code = "+set $9fff, 9\n +set $de00, 3\n +note $9fff, 0\n +set $de00, $84\n +note $9fff, 1";
    const Chip chips[] = {{0, 0x8000, bank(1, 0x8000, code)}, {3, 0x8000, bank(4, 0x8000, "")}, {0}};
    write_cartridge("game.crt", 5, 0, 0, chips);
    assert_notes("Ocean", "\4\1");
    write_cartridge("game.crt", 19, 0, 1, chips);
    assert_notes("Magic Desk", "\4\x09");
}

static void write_easyflash(const char *code)
{
    write_cartridge("game.crt", 32, 1, 0,
                    (const Chip[]){{0, 0xA000, bank(1, 0xE000, code)},
                                   {9, 0x8000, bank(2, 0x8000, "")},
                                   {9, 0xA000, bank(3, 0xA000, "")},
                                   {0}});
}

TEST(runs_easyflash_but_does_not_write_to_it)
{
    write_easyflash(
        "+set $8555, $aa\n +set $82aa, $55\n +set $8555, $90\n +note $8001, 3\n +set $8000, $f0\n"
        "+set $de00, 9\n +set $de02, 7\n +note $9fff, 0\n +note $bfff, 1\n +set $df10, 5\n +note $df10, 2");
    assert_notes("EasyFlash", "\2\3\5\xA4");
    write_easyflash("+set $8555, $aa\n +set $82aa, $55\n +set $8555, $a0");
    assert_refused("run game.crt", 2, "writes to its EasyFlash's flash memory");
}

TEST(names_the_place_where_a_cartridge_is_damaged)
{
    static const struct {
        size_t size, offset;
        const char *change, *message;
    } CASES[] = {
        {40, 0, "", "cut off within its header"},
        {64, 0, "", "no chip after its header"},
        {9000, 0, "", "the chip at offset 8272 lacks 7480 bytes"},
        {0, 8272, "CHOP", "no chip begins at offset 8272"},
        {0, 8272 + 11, "\x02", "the chip at offset 8272 is for bank 2"},
        {0, 8272 + 12, "\x40", "has 8192 bytes for $4000"},
        {0, 0x17, "\x3C", "type 60 (GMod2), which is not emulated"},
        {0, 84, "X", "lacks the mark CBM80"},
        {0, 0, "X", "does not begin with"},
    };
    GBytes *low = bank(1, 0x8000, "");
    write_cartridge("game.crt", 0, 0, 1, (const Chip[]){{0, 0x8000, low}, {0, 0xA000, low}, {0}});
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        write_changed("bad.crt", "game.crt", CASES[i].size, CASES[i].offset, CASES[i].change);
        assert_refused("run bad.crt", 2, CASES[i].message);
    }
}

/* The bytes that steer a loader lie at these places. */
TEST(a_file_changed_at_random_loads_or_is_refused)
{
    static const struct {
        const char *path;
        size_t start;
    } PLACES[] = {
        {"game.prg", 0}, {"game.crt", 16}, {"game.crt", 60}, {"game.d64", DISC_DIRECTORY}, {"game.d64", 0}};
    write_basic("$9e, \"2096\"");
    write_disc("game.d64", (const DiscFile[]){{"GAME", 0x82, read_data("game.prg")}, {0}});
    write_cartridge("game.crt", 19, 0, 1, (const Chip[]){{0, 0x8000, bank(1, 0x8000, "")}, {0}});
    for (uint32_t seed = 0; seed < test_seeds(25); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        const size_t which = seed % G_N_ELEMENTS(PLACES);
        const char change[] = {(char)g_rand_int(random), (char)(g_rand_int(random) % 4), '\0'};
        const char *path = format("bad-%s", PLACES[which].path);
        write_changed(path, PLACES[which].path, 0, PLACES[which].start + g_rand_int(random) % 18, change);
        g_autoptr(GError) error = NULL;
        g_autoptr(Program) program = program_load(path, &(ProgramOptions){0}, &error);
        assert_true(program != NULL || error->code == FB_UNUSABLE);
    }
}

int test_c64_media(void)
{
    const struct CMUnitTest tests[] = {
        CASE(starts_from_any_kind_of_sys_line),
        CASE(runs_a_sys_line_that_a_packer_leaves),
        CASE(links_the_lines_as_load_does),
        CASE(says_when_there_is_no_sys_line),
        CASE(an_idle_prompt_is_never_clean),
        CASE(a_file_can_start_itself_through_a_vector),
        CASE(stops_at_a_routine_that_the_free_firmware_lacks),
        CASE(finds_firmware_by_its_usual_names),
        CASE(padding_is_harmless_and_damage_is_named),
        CASE(content_comes_before_the_extension),
        CASE(runs_plain_and_ultimax_cartridges),
        CASE(switches_the_banks_of_ocean_and_magic_desk),
        CASE(runs_easyflash_but_does_not_write_to_it),
        CASE(names_the_place_where_a_cartridge_is_damaged),
        CASE(a_file_changed_at_random_loads_or_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
