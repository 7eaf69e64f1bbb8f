/* What is past a limit is refused by every command that reads it, and without the memory to hold it. */
#include <zlib.h>

#include "support/maps.h"
#include "support/pictures.h"

#define GAME " org $F000|boot jmp boot| org $FFFC| .word boot, boot"

/* The sanitizers reserve terabytes of addresses. */
static Outcome capped(const char *arguments)
{
    return run_command(
        format("%s '%s' %s", IS_SANITIZED ? "" : "prlimit --as=512000000", FLYBACK_PATH, arguments));
}

/* `test` reports a script's mistakes with its results. */
static void assert_past_limit(const char *arguments, const char *message)
{
    const Outcome outcome = capped(arguments);
    assert_contains(g_str_has_prefix(arguments, "test") ? outcome.out : outcome.err, message);
    assert_int_equal(outcome.status, 2);
    assert_false(exists("out"));
}

static void assert_scene_past_limit(const char *calls, const char *message)
{
    write_text("scene.lua", calls);
    assert_past_limit("build scene.lua -o out", message);
    assert_past_limit("preview scene.lua --png out", message);
}

static void assert_script_past_limit(const char *script, const char *message)
{
    write_text("test.lua", script);
    assert_past_limit("test test.lua", message);
}

/* The file takes no room on the disc. */
static void lengthen(const char *path, size_t size)
{
    assert_int_equal(run_command(format("truncate -s %zu %s", size, path)).status, 0);
}

TEST(a_program_has_at_most_16_mib)
{
    static const char *const CALLS[] = {
        "run --png out big.bin", "check big.bin",           "play big.bin",
        "map --png out big.bin", "map --image out big.bin", "run --machine c64 --load big.bin@0"};
    static const char MESSAGE[] = "big.bin: larger than the limit of 16 MiB";
    lengthen("big.bin", (16 << 20) + 1);
    for (size_t i = 0; i < G_N_ELEMENTS(CALLS); i++)
        assert_past_limit(CALLS[i], MESSAGE);
    assert_script_past_limit("start 'big.bin'", MESSAGE);
    lengthen("big.bin", 16 << 20);
    assert_null(strstr(capped("run big.bin").err, "limit"));
}

TEST(a_text_has_at_most_64_mib)
{
    static const char *const CALLS[] = {"check game.bin --symbols",
                                        "check game.bin --source",
                                        "check game.bin --input",
                                        "map game.bin --symbols",
                                        "map game.bin --source",
                                        "map game.bin --hints",
                                        "map game.bin --against",
                                        "map game.bin --input",
                                        "run game.bin --input",
                                        "play game.bin --input",
                                        "build -o out",
                                        "preview",
                                        "test"};
    static const char MESSAGE[] = "big.asm: larger than the limit of 64 MiB";
    make_atari_game(GAME);
    lengthen("big.asm", (64 << 20) + 1);
    for (size_t i = 0; i < G_N_ELEMENTS(CALLS); i++)
        assert_past_limit(format("%s big.asm", CALLS[i]), MESSAGE);
    assert_scene_past_limit("machine 'atari2600' code 'big.asm'", MESSAGE);
    assert_scene_past_limit("machine 'bbc' map 'big.asm'", MESSAGE);
    assert_script_past_limit("start { 'big.asm', machine = 'c64' }", MESSAGE);
    assert_script_past_limit("start { 'game.bin', symbols = 'big.asm' }", MESSAGE);
}

TEST(a_listing_that_is_found_unasked_is_not_passed_over_in_silence)
{
    static const char MESSAGE[] = "game.lst: larger than the limit of 64 MiB, so it is not read";
    make_atari_game(GAME);
    lengthen("game.lst", (64 << 20) + 1);
    assert_contains(capped("check game.bin --frames 2").err, format("warning: %s", MESSAGE));
    assert_past_limit("map game.bin", MESSAGE);
}

static void add_chunk(GByteArray *png, const char *type, const void *data, size_t size)
{
    const uint32_t length = GUINT32_TO_BE((uint32_t)size);
    g_byte_array_append(png, (const uint8_t *)&length, sizeof length);
    g_byte_array_append(g_byte_array_append(png, (const uint8_t *)type, 4), data, (guint)size);
    const uint32_t sum = GUINT32_TO_BE((uint32_t)crc32(0, png->data + png->len - size - 4, (uInt)size + 4));
    g_byte_array_append(png, (const uint8_t *)&sum, sizeof sum);
}

/* `before` stays as it is. */
static void add_packed(GByteArray *png, const char *type, size_t before, const uint8_t *data, size_t size)
{
    uLongf room = compressBound(size);
    g_autofree uint8_t *packed = memcpy(g_malloc(before + room), data, before);
    assert_int_equal(compress2(packed + before, &room, data + before, size - before, 1), Z_OK);
    add_chunk(png, type, packed, before + room);
}

/* A square of one bit a pixel, black but for the last, with a comment of so many bytes. */
static void write_square(const char *path, uint32_t side, size_t comment)
{
    const size_t row = 1 + (side + 7) / 8;
    const uint32_t header[] = {GUINT32_TO_BE(side), GUINT32_TO_BE(side), GUINT32_TO_LE(1), 0};
    g_autoptr(GByteArray) png =
        g_byte_array_append(g_byte_array_new(), (const uint8_t *)"\x89PNG\r\n\x1A\n", 8);
    g_autofree uint8_t *text = memset(g_malloc(3 + comment), 'a', 3 + comment);
    g_autofree uint8_t *pixels = g_malloc0_n(side, row);
    text[1] = text[2] = '\0';
    pixels[side * row - 1] = 1;
    add_chunk(png, "IHDR", header, 13);
    add_packed(png, "zTXt", 3, text, 3 + comment);
    add_packed(png, "IDAT", 0, pixels, side * row);
    add_chunk(png, "IEND", "", 0);
    write_data(path, png->data, png->len);
}

TEST(a_picture_is_judged_by_its_header_alone)
{
    static const char *const SCENES[] = {"'atari2600' backdrop", "'c64' panel", "'spectrum' sprite",
                                         "'bbc' tile", "'bbc' map"};
    static const char MESSAGE[] = "big.png: 8193 x 8193 pixels, larger than the limit of 8192 x 8192";
    write_square("big.png", MAX_PICTURE_SIDE + 1, 1);
    lengthen("big.png", 500 << 20);
    for (size_t i = 0; i < G_N_ELEMENTS(SCENES); i++)
        assert_scene_past_limit(format("machine %s 'big.png'", SCENES[i]), MESSAGE);
    make_atari_game(GAME);
    assert_script_past_limit("start 'game.bin':expect_picture 'big.png'", MESSAGE);
}

TEST(a_picture_s_comments_unpack_to_at_most_64_mib)
{
    write_square("wordy.png", 8, 1 << 20);
    assert_non_null(keep(picture_read_png("wordy.png", NULL), (GDestroyNotify)picture_free));
    write_square("wordy.png", 8, 65 << 20);
    write_text("scene.lua", "machine 'c64' sprite 'wordy.png'");
    assert_past_limit("build scene.lua -o out", "more than 64 MiB of text and profiles");
}

TEST(a_fault_in_the_largest_picture_is_marked_in_a_part_of_it)
{
    const unsigned side = IS_SANITIZED ? MAX_PICTURE_SIDE / 2 : MAX_PICTURE_SIDE;
    write_square("big.png", side, 1);
    write_text("scene.lua", "machine 'bbc' tile 'big.png'");
    char *message = (char *)capped("build scene.lua -o out").err;
    assert_contains(message, format("and (%u, %u) differ", side - 1, side - 1));
    g_autoptr(Picture) marked =
        picture_read_png(g_strchomp(strstr(message, "; see ") + strlen("; see ")), NULL);
    assert_true(marked->width < side && marked->height < side);
    const Rgba *last = picture_at(marked, marked->width - 4, marked->height - 4); /* inside the box */
    assert_true(last[0].green == 0xFF && last[-1].green == 0 && last[1].red == 0xFF);
}

TEST(a_script_has_at_most_256_mib)
{
    static const char GREEDY[] = "local text = ('x'):rep(257 << 20)";
    static const char MESSAGE[] = "the script needs more than 256 MiB";
    make_atari_game(GAME);
    write_text("game.hints.lua", GREEDY);
    assert_past_limit("map game.bin", MESSAGE);
    assert_scene_past_limit(GREEDY, MESSAGE);
}

static const char *repeated(const char *text, unsigned times)
{
    GString *all = g_string_new(NULL);
    while (times-- > 0)
        g_string_append(all, text);
    return keep(g_string_free(all, FALSE), g_free);
}

TEST(a_small_map_cannot_ask_for_boundless_work)
{
    static const char SET[] = "<tileset tilewidth='16' tileheight='32'><image source='tile.png'/></tileset>";
    const char *layer = format("<layer><data encoding='csv'>%s</data></layer>", repeated("1,", 256 * 256));
    const char *const maps[][2] = {
        {repeated(SET, 257), "more than the limit of 256 tile sets"},
        {format("<objectgroup>%s</objectgroup>", repeated("<object/>", 4097)),
         "more than the limit of 4096 objects"},
        {format("%s%s", SET, repeated(layer, 17)), "past the limit of 1048576 tiles in all layers"}};
    write_picture("tile.png", enlarged(picture_from_text("1"), 16, 32));
    write_text("scene.lua", "machine 'bbc' map 'big.tmx'");
    for (size_t i = 0; i < G_N_ELEMENTS(maps); i++) {
        write_text("big.tmx", format("<map orientation='orthogonal' width='256' height='256' tilewidth='16' "
                                     "tileheight='32'>%s</map>",
                                     maps[i][0]));
        assert_past_limit("build scene.lua -o out", maps[i][1]);
    }
}

TEST(many_names_at_one_place_are_not_each_given_to_many_statements)
{
    write_text("game.dbg", format("<C64debugger><Segment name='a'><Block "
                                  "name='b'>\n%s</Block></Segment><Labels>\n%s</Labels></C64debugger>",
                                  repeated("$1000,$1000,1,1,1,1,3\n", 6000),
                                  repeated("a,$1000,start,1,1,1,1,3\n", 6000)));
    assert_past_limit("map --machine c64 --symbols game.dbg", "at most 128 banks and overlays");
}

TEST(a_long_line_of_recorded_input_needs_no_more_than_its_own_room)
{
    make_atari_game(GAME);
    write_text("moves.txt", format("%*s", (IS_SANITIZED ? 1 : 16) << 20, "1 p1.up down"));
    assert_int_equal(capped("run game.bin --frames 1 --input moves.txt").status, 0);
}

int test_limits(void)
{
    const struct CMUnitTest tests[] = {CASE(a_program_has_at_most_16_mib),
                                       CASE(a_text_has_at_most_64_mib),
                                       CASE(a_listing_that_is_found_unasked_is_not_passed_over_in_silence),
                                       CASE(a_picture_is_judged_by_its_header_alone),
                                       CASE(a_picture_s_comments_unpack_to_at_most_64_mib),
                                       CASE(a_fault_in_the_largest_picture_is_marked_in_a_part_of_it),
                                       CASE(a_script_has_at_most_256_mib),
                                       CASE(a_small_map_cannot_ask_for_boundless_work),
                                       CASE(many_names_at_one_place_are_not_each_given_to_many_statements),
                                       CASE(a_long_line_of_recorded_input_needs_no_more_than_its_own_room)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
