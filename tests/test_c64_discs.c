#include "support/c64_media.h"

enum { PRG = 0x82, SEQ = 0x81, LOG = 0x4000, LOG_END = 0xFB, FINISHED = 0x02, LEVEL_SIZE = 600 };

/* The program, and then files for it to read. LEVEL loads at $6000, and counts up from 0. */
static void write_game(const char *calls)
{
    write_text("game.asm", format("!source \"calls.inc\"\n+start\n%s\n+finish\n", calls));
    assemble_c64("game.asm");
    uint8_t level[2 + LEVEL_SIZE] = {0x00, 0x60};
    for (unsigned i = 0; i < LEVEL_SIZE; i++)
        level[2 + i] = (uint8_t)i;
    write_disc("game.d64", (const DiscFile[]){{"NOTES", SEQ, bytes_of("READ ME", 7)},
                                              {"GAME", PRG, read_data("game.prg")},
                                              {"LEVEL", PRG, bytes_of(level, sizeof level)},
                                              {0}});
}

static Runner *run_calls(const char *calls)
{
    write_game(calls);
    Runner *runner = start_with("game.d64", NULL, false);
    c64_ram(runner)[FINISHED] = 0;
    while (c64_ram(runner)[FINISHED] == 0 && runner->number < 300 && runner->frame.stopped == NULL)
        runner_step(runner);
    if (c64_ram(runner)[FINISHED] == 0)
        FAIL_TEST("%s: %s", calls, runner->frame.stopped != NULL ? runner->frame.stopped : "never ends");
    return runner;
}

/* Bytes that are not text are written as {N}. */
static const char *log_of(const char *calls)
{
    const uint8_t *ram = c64_ram(run_calls(calls));
    g_autoptr(GString) text = g_string_new(NULL);
    for (unsigned address = LOG; address < word_at(ram + LOG_END); address++)
        g_string_append_printf(text, g_ascii_isprint(ram[address]) ? "%c" : "{%u}", ram[address]);
    return format("%s", text->str);
}

TEST(loads_at_once_to_the_file_s_address_or_the_caller_s)
{
    const Runner *runner =
        run_calls("+name 1, 1, \"LEVEL\"\n lda #0\n jsr $ffd5\n stx $5000\n sty $5001\n rol $5002\n"
                  "+name 1, 0, \"0:L?V*\"\n lda #0\n ldx #0\n ldy #$70\n jsr $ffd5");
    const uint8_t *ram = c64_ram(runner);
    assert_true(runner->number <= 2);
    assert_int_equal(word_at(ram + 0x5000), 0x6000 + LEVEL_SIZE);
    assert_int_equal(ram[0x5002] & 1, 0);
    for (unsigned i = 0; i < LEVEL_SIZE; i++)
        assert_true(ram[0x6000 + i] == (uint8_t)i && ram[0x7000 + i] == (uint8_t)i);
}

TEST(a_missing_file_gives_the_errors_of_the_firmware_and_the_drive)
{
    assert_string_equal(log_of("+name 1, 1, \"LEVE\"\n lda #0\n jsr $ffd5\n bcc +\n jsr log\n"
                               "+ +open 15, 15, \"\"\n +read 15"),
                        "{4}62, FILE NOT FOUND,00,00{13}");
}

TEST(reads_files_and_the_status)
{
    assert_string_equal(
        log_of("+open 15, 15, \"\"\n +read 15\n +open 1, 2, \"NOTES,S,R\"\n +read 1\n +close 1\n +read 15"),
        "73,CBM DOS V2.6 1541,00,00{13}READ ME00, OK,00,00{13}");
    assert_string_equal(log_of("+open 2, 2, \"NOTES,P\"\n +open 15, 15, \"\"\n +read 15"),
                        "64, FILE TYPE MISMATCH,00,00{13}");
    const uint8_t *ram = c64_ram(run_calls("+open 2, 2, \"LEV*\"\n +read 2"));
    assert_int_equal(word_at(ram + LOG_END), LOG + 2 + LEVEL_SIZE);
    for (unsigned i = 0; i < LEVEL_SIZE; i++)
        assert_int_equal(ram[LOG + 2 + i], (uint8_t)i);
}

TEST(answers_the_serial_bus_s_own_calls)
{
    assert_string_equal(log_of("+call $ffb1, 8\n +call $ff93, $f2\n +put $ffa8, \"NOTES\"\n jsr $ffae\n"
                               "+call $ffb4, 8\n +call $ff96, $62\n"
                               "- jsr $ffa5\n jsr log\n lda $90\n beq -\n jsr log\n jsr $ffab"),
                        "READ ME@");
}

TEST(lists_the_directory)
{
    assert_string_equal(log_of("+open 2, 0, \"$:*\"\n +read 2"),
                        "{1}{4}{1}{1}{0}{0}{18}\"TESTS           \" ID 2A{0}"
                        "{1}{1}{1}{0}   \"NOTES\"            SEQ  {0}"
                        "{1}{1}{1}{0}   \"GAME\"             PRG  {0}"
                        "{1}{1}{3}{0}   \"LEVEL\"            PRG  {0}"
                        "{1}{1}`{1}BLOCKS FREE.             {0}{0}{0}");
}

TEST(reads_a_block_directly)
{
    assert_contains(log_of("+open 15, 15, \"\"\n +open 2, 2, \"#\"\n +print 15, \"U1 2 0 18 0\"\n"
                           "+print 15, \"B-P:2,144\"\n +read 2"),
                    "TESTS{160}");
    assert_string_equal(log_of("+open 2, 2, \"#\"\n +open 15, 15, \"U1:2,0,36,0\"\n +read 15"),
                        "66,ILLEGAL TRACK OR SECTOR,36,00{13}");
}

TEST(what_is_written_can_be_read_back_and_the_image_stays_as_it_was)
{
    const char *calls = "+open 2, 2, \"SCORES,S,W\"\n +print 2, \"100\"\n +close 2\n"
                        "+open 2, 2, \"SCORES,A\"\n +print 2, \"200\"\n +close 2\n"
                        "+open 15, 15, \"R:BEST=SCORES\"\n +open 2, 2, \"BEST\"\n +read 2\n +close 2\n"
                        "+open 2, 2, \"BEST,S,W\"\n +read 15\n +print 15, \"S:BEST\"\n +read 15";
    write_game(calls);
    GBytes *before = read_data("game.d64");
    assert_int_equal(flyback("run game.d64").status, 0);
    assert_true(g_bytes_equal(before, read_data("game.d64")));
    assert_string_equal(log_of(calls), "10020063, FILE EXISTS,00,00{13}01, FILES SCRATCHED,01,00{13}");
}

TEST(saves_over_a_file)
{
    const uint8_t *ram = c64_ram(run_calls("+name 1, 1, \"@0:LEVEL\"\n lda #0\n sta $fd\n lda #8\n sta $fe\n"
                                           "lda #$fd\n ldx #$10\n ldy #$09\n jsr $ffd8\n"
                                           "+name 1, 0, \"LEVEL\"\n lda #0\n ldx #0\n ldy #$70\n jsr $ffd5"));
    assert_int_equal(word_at(ram + C64_LOAD_END), 0x7110);
    assert_memory_equal(ram + 0x0800, ram + 0x7000, 0x110);
}

TEST(refuses_code_for_the_drive_by_name)
{
    write_game("+open 15, 15, \"\"\n +print 15, \"M-WAEA.\"");
    assert_refused("check game.d64", 2, "(M-W)");
    assert_contains(text_at(flyback_json("check game.d64 --model pal,ntsc", 1), "programs.1.not_checked"),
                    "(M-W)");
    assert_refused("run game.d64 --png last.png", 2, "sends code to the disc drive (M-W)");
    assert_false(exists("last.png"));
    write_game("+call $ffb1, 8\n +call $ff93, $6f\n +put $ffa8, \"M-EAE\"\n jsr $ffae");
    assert_refused("check game.d64", 2, "sends code to the disc drive (M-E)");
    assert_refused("run game.prg", 2, "sends code to the disc drive (M-E)");
}

TEST(load_takes_files_from_the_disc)
{
    write_game("");
    write_data("code", "\xAD\x05\x60\x85\x02\x4C\x05\xC0", 8);
    Runner *runner = start_with(
        "game.d64",
        &(ProgramOptions){.loads = (const char *[]){"level", "code@$C000", NULL}, .entry = "49152"}, false);
    runner_step(runner);
    assert_int_equal(c64_ram(runner)[2], 5);
    assert_refused("run game.d64 --load lever --entry 0xC000", 2, "no program \"LEVER\"");
}

TEST(names_the_place_where_a_disc_is_damaged)
{
    static const struct {
        size_t size, offset;
        const char *change, *message;
    } CASES[] = {
        {100000, 0, "", "cut off in track 19"},
        {50000, 0, "", "cut off in track 10"},
        {300000, 0, "", "at most 42 tracks"},
        {819200, 0, "", "1581"},
        {0, 256, "\x28\x01", "\"GAME\" leads to track 40, sector 1, which does not exist"},
        {0, 256, "\x01\x01", "track 1, sector 1, for the second time"},
        {DISC_SIZE + 683, DISC_SIZE + 1, "\x05", "track 1, sector 1, which is marked unreadable"},
    };
    write_game("");
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        write_changed("bad.d64", "game.d64", CASES[i].size, CASES[i].offset, CASES[i].change);
        assert_refused("run bad.d64", 2, CASES[i].message);
    }
    write_disc("empty.d64", (const DiscFile[]){{0}});
    assert_refused("run empty.d64", 2, "has no program");
    write_changed("bad.d64", "empty.d64", 0, DISC_DIRECTORY, "\x12\x01");
    assert_refused("run bad.d64", 2, "from track 18, sector 1 to track 18, sector 1, and round in a circle");
    write_changed("long.bin", "game.d64", 196608, 0, "");
    assert_string_equal(text_at(flyback_json("run long.bin --frames 1", 0), "format"), "d64");
}

/* Random commands, names and data, to a disc whose links and map are random too. */
TEST(the_dos_survives_anything)
{
    static const char *const WORDS[] = {"$",   "#",       "@0:",     "A",   "B*",  ",W",       ",A",
                                        ",S",  "U1 2 0 ", "U2 2 0 ", "18 ", "1 ",  "B-A ",     "B-F ",
                                        "B-R", "S:",      "R:",      "=",   "M-R", "B-P 2 255"};
    g_autofree CbmDisc *disc = g_new0(CbmDisc, 1);
    g_autofree CbmDos *dos = g_new(CbmDos, 1);
    unsigned bytes_read = 0;
    for (uint32_t seed = 0; seed < test_seeds(8); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        disc->tracks = 35;
        for (size_t i = 0; i < sizeof disc->sectors; i++)
            disc->sectors[i / 256][i % 256] = (uint8_t)g_rand_int_range(random, 0, i % 32 < 5 ? 20 : 256);
        cbm_dos_power_on(dos);
        for (unsigned step = 0; step < 400; step++) {
            g_autoptr(GString) text = g_string_new(NULL);
            for (int words = g_rand_int_range(random, 1, 4); words > 0; words--)
                g_string_append(text, WORDS[g_rand_int_range(random, 0, G_N_ELEMENTS(WORDS))]);
            const unsigned channel = (unsigned)g_rand_int_range(random, -1, 3) % CBM_CHANNELS;
            cbm_dos_open(dos, disc, channel, (const uint8_t *)text->str, text->len);
            for (int count = g_rand_int_range(random, 0, 600); count > 0; count--) {
                cbm_dos_write(dos, disc, channel, (uint8_t)count);
                if (cbm_dos_peek(dos, channel) != CBM_NO_BYTE && ++bytes_read > 0)
                    cbm_dos_advance(dos, disc, channel);
            }
            cbm_dos_close(dos, disc, (unsigned)g_rand_int_range(random, 0, 6));
        }
    }
    assert_true(bytes_read > 1000);
}

int test_c64_discs(void)
{
    const struct CMUnitTest tests[] = {
        CASE(loads_at_once_to_the_file_s_address_or_the_caller_s),
        CASE(a_missing_file_gives_the_errors_of_the_firmware_and_the_drive),
        CASE(reads_files_and_the_status),
        CASE(answers_the_serial_bus_s_own_calls),
        CASE(lists_the_directory),
        CASE(reads_a_block_directly),
        CASE(what_is_written_can_be_read_back_and_the_image_stays_as_it_was),
        CASE(saves_over_a_file),
        CASE(refuses_code_for_the_drive_by_name),
        CASE(load_takes_files_from_the_disc),
        CASE(names_the_place_where_a_disc_is_damaged),
        CASE(the_dos_survives_anything),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
