#include "support/pictures.h"

enum { FIRST_STRIPE_LINE = 32, STRIPE_LINES = 4 };

static const char BANKS[] = PROJECT_FOLDER "/tests/atari2600/banks.asm";

static const struct {
    const char *name, *options;
    unsigned rom_stripes;
    const char *ram_stripes;
} KINDS[] = {
    {"4KSC", "-DKIND=0 -DBANKS=1 -DHOTSPOT=$F800 -DRAM=128", 1, "\xC8"},
    {"F8", "-DKIND=0 -DBANKS=2 -DHOTSPOT=$1FF8", 2, ""},
    {"F8SC", "-DKIND=0 -DBANKS=2 -DHOTSPOT=$FFF8 -DRAM=128", 2, "\xC8"},
    {"F6", "-DKIND=0 -DBANKS=4 -DHOTSPOT=$FFF6", 4, ""},
    {"F6SC", "-DKIND=0 -DBANKS=4 -DHOTSPOT=$FFF6 -DRAM=128", 4, "\xC8"},
    {"F4", "-DKIND=0 -DBANKS=8 -DHOTSPOT=$FFF4", 8, ""},
    {"F4SC", "-DKIND=0 -DBANKS=8 -DHOTSPOT=$FFF4 -DRAM=128", 8, "\xC8"},
    {"FA", "-DKIND=0 -DBANKS=3 -DHOTSPOT=$FFF8 -DRAM=256", 3, "\xC8"},
    {"E0", "-DKIND=1 -DBANKS=8 -DHOTSPOT=$FFE0", 8, "\x48\x28"},
    {"E7", "-DKIND=2 -DBANKS=8 -DHOTSPOT=$FFE0", 7, "\xC8\xD8\xE8\xD8"},
    {"E7", "-DKIND=2 -DBANKS=4 -DHOTSPOT=$FFE4", 3, "\xC8\xD8\xE8\xD8"},
    {"3F", "-DKIND=3 -DBANKS=4", 4, ""},
    {"3F", "-DKIND=3 -DBANKS=8", 8, ""},
    {"3E", "-DKIND=4 -DBANKS=8", 8, "\xC8\xD8\xC8"},
};

TEST(each_kind_is_detected_and_switches_as_in_stella)
{
    for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++) {
        assemble_file(BANKS, KINDS[i].options);
        /* An image that leaves room for a Superchip and never touches it runs alike with one or without. */
        const char *detected = text_at(flyback_json("run game.bin --frames 2", 0), "format");
        if (strcmp(detected, KINDS[i].name) != 0)
            assert_string_equal(detected, format("%sSC", KINDS[i].name));
        const Frame frame = flyback_frame("game.bin", NTSC, 3);
        const unsigned count = KINDS[i].rom_stripes;
        for (unsigned stripe = 0; stripe < count + strlen(KINDS[i].ram_stripes); stripe++)
            assert_int_equal(pixel_at_line(frame, FIRST_STRIPE_LINE + stripe * STRIPE_LINES, 80) << 1,
                             stripe < count ? 0x18 + 0x10 * (count - 1 - stripe)
                                            : (uint8_t)KINDS[i].ram_stripes[stripe - count]);
        assert_same_frame(stella_frame("game.bin", NTSC, 3, format("-bs %s", KINDS[i].name)), frame,
                          KINDS[i].name);
    }
}

TEST(a_4k_superchip_is_seen_before_it_is_used)
{
    static const char *const CASES[][2] = {{" sta $F000\n lda $F080", "4KSC"}, {" lda $F080", "4K"}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        assemble_text(format(" include \"frame.inc\"\n org $F000\n ds 256\nStart BEGIN\n FINISH 232\n%s\n "
                             "org $FFF0\n rts\n org $FFFC\n .word Start,Start\n",
                             CASES[i][0]));
        assert_string_equal(text_at(flyback_json("run game.bin --frames 1", 0), "format"), CASES[i][1]);
    }
}

TEST(the_kind_can_be_named)
{
    assemble_file(BANKS, "-DKIND=1 -DBANKS=8 -DHOTSPOT=$FFE0");
    assert_string_equal(text_at(flyback_json("run game.bin --cartridge f8", 0), "format"), "F8");
    assert_refused("run game.bin --cartridge F6", 2, "type F6 cannot hold 8192 bytes");
    assert_refused("run game.bin --cartridge DPC", 2, "\"DPC\" is not emulated");
}

static GByteArray *sample_rom(void)
{
    assemble_file(PROJECT_FOLDER "/tests/atari2600/probes/nusiz.asm", "");
    return keep(g_bytes_unref_to_array(g_bytes_ref(read_data("game.bin"))),
                (GDestroyNotify)g_byte_array_unref);
}

static void assert_runs_like_the_sample(const char *path, const char *warning)
{
    const char *digest = text_at(flyback_json("run game.bin --frames 3", 0), "digest");
    assert_string_equal(text_at(flyback_json(format("run %s --frames 3", path), 0), "digest"), digest);
    assert_contains(flyback(format("run %s --frames 1", path)).err, warning);
}

TEST(an_odd_size_loads_with_a_warning)
{
    GByteArray *rom = sample_rom();
    write_data("SHORT.BIN", rom->data, rom->len - 2);
    assert_runs_like_the_sample("SHORT.BIN", "4094 bytes is an odd size");
    g_byte_array_append(rom, (const uint8_t *)"\x1A\x1A\x1A", 3);
    write_data("long.a26", rom->data, rom->len);
    assert_runs_like_the_sample("long.a26", "the last 3 are ignored");
    g_byte_array_prepend(rom, (const uint8_t *)"\x00\xF0", 2);
    write_data("header.bin", rom->data, 4098);
    assert_runs_like_the_sample("header.bin", "dasm's header");
}

TEST(a_small_or_late_image_loads)
{
    static const char *const CASES[][2] = {
        {"$F800", "2K"}, {"$FC00", "2K"}, {"$F100", "4K"}, {"$F008", "4K"}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        assemble_text(format(
            " include \"frame.inc\"\n org %s\nStart BEGIN\n FINISH 232\n org $FFFC\n .word Start,Start\n",
            CASES[i][0]));
        json_t *report = flyback_json("check game.bin --frames 5", 0);
        assert_string_equal(text_at(report, "programs.0.format"), CASES[i][1]);
        assert_int_equal(number_at(report, "programs.0.lines.max"), 262);
    }
}

TEST(what_is_no_cartridge_is_refused)
{
    GByteArray *rom = sample_rom();
    write_text("empty.bin", "");
    write_data("cut.bin", rom->data, 3000);
    write_data("half.bin", rom->data, 4096 - 16);
    write_text("text.bin", keep(g_strnfill(4096, 'x'), g_free));
    write_art("picture.bin", "11 22");
    memset(rom->data, 0, rom->len);
    write_data("zeros.bin", rom->data, rom->len);
    run_command("truncate -s 17M huge.bin");
    static const char *const CASES[][2] = {{"empty.bin", "empty.bin: this file is empty"},
                                           {"cut.bin", "cut.bin: 3000 bytes is not the size"},
                                           {"half.bin", "cut off"},
                                           {"text.bin", "is text"},
                                           {"picture.bin", "a PNG picture"},
                                           {"zeros.bin", "no reset vector"},
                                           {"huge.bin", "limit of 16 MiB"},
                                           {"missing.bin", "missing.bin: No such file"},
                                           {"tmp", "a folder"}};
    write_text("last.png", "precious");
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        assert_refused(format("run %s --png last.png --gif last.gif", CASES[i][0]), 2, CASES[i][1]);
        assert_refused(format("check game.bin %s", CASES[i][0]), 2, CASES[i][1]);
    }
    assert_string_equal(read_text("last.png"), "precious");
    assert_false(exists("last.gif"));
}

TEST(other_hardware_is_refused_by_name)
{
    GByteArray *rom = sample_rom();
    static const struct {
        size_t size;
        const char *tag, *name;
    } SIZES[] = {{8448, "", "Supercharger"},    {10495, "", "DPC"}, {32768, "DPC+ DPC+", "DPC+"},
                 {32768, "CDF CDF CDF", "CDF"}, {65536, "", "EF"},  {28672, "", "FA2"},
                 {8192, "TJ3E", "3E+"}};
    for (size_t i = 0; i < G_N_ELEMENTS(SIZES); i++) {
        uint8_t *image = keep(g_malloc(SIZES[i].size), g_free);
        for (size_t at = 0; at < SIZES[i].size; at++)
            image[at] = rom->data[at % rom->len];
        memcpy(image + 0xF00, SIZES[i].tag, strlen(SIZES[i].tag));
        write_data("other.bin", image, SIZES[i].size);
        assert_refused("run other.bin", 2, format("needs %s", SIZES[i].name));
    }
    assemble_file(BANKS, "-DKIND=0 -DBANKS=2 -DHOTSPOT=$240");
    assert_refused("run game.bin", 2, "needs UA hardware");
    assemble_file(BANKS, "-DKIND=0 -DBANKS=2 -DHOTSPOT=$800");
    assert_refused("run game.bin", 2, "needs 0840 hardware");
    assemble_text(" include \"frame.inc\"\n org $F800\nStart sta $F400\n lda $F000\n jmp Start\n org $FFFC\n "
                  ".word Start,Start\n");
    assert_refused("run game.bin", 2, "needs CommaVid");
}

int test_cartridges(void)
{
    const struct CMUnitTest tests[] = {
        CASE(each_kind_is_detected_and_switches_as_in_stella),
        CASE(a_4k_superchip_is_seen_before_it_is_used),
        CASE(the_kind_can_be_named),
        CASE(an_odd_size_loads_with_a_warning),
        CASE(a_small_or_late_image_loads),
        CASE(what_is_no_cartridge_is_refused),
        CASE(other_hardware_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
