/* Files as users have them, where no one format's tests have a place for them; and outputs that cannot be
 * written. */
#include "base/files.h"
#include "support/maps.h"
#include "support/pictures.h"

#define GAME " org $F000|boot lda $280| sta 9| jmp boot|dead rts| org $FFFC| .word boot, boot"

/* As Windows saves it: with a byte-order mark, and CRLF. */
static void save_as(const char *path, const char *text, const char *encoding)
{
    g_autoptr(GString) marked = g_string_new(format("\xEF\xBB\xBF%s", text));
    g_string_replace(marked, "\n", "\r\n", 0);
    gsize size = 0;
    g_autofree char *bytes = g_convert(marked->str, -1, encoding, "UTF-8", NULL, &size, NULL);
    write_data(path, bytes, size);
}

TEST(every_text_reads_the_same_in_utf_8_and_utf_16)
{
    static const char *const ENCODINGS[] = {"UTF-8", "UTF-16LE", "UTF-16BE"};
    static const char *const TEXTS[] = {"game.lst",       "game.sym",  "game.asm",
                                        "game.hints.lua", "moves.txt", "old.json"};
    static const char CALL[] = "map game.bin --frames 2 --input moves.txt --against old.json --json";
    make_atari_game(GAME);
    write_text("old.json", flyback("map game.bin --json").out);
    write_text("game.hints.lua",
               "entry 'dead'\nregion { 'caf\xC3\xA9', start = 0x80, bytes = 4, kind = 'heap' }\n");
    write_text("moves.txt", "# caf\xC3\xA9\n1 P1.Left DOWN\n");
    const char *expected = flyback(CALL).out;
    assert_contains(expected, "caf\\u00E9");
    const char *clean[G_N_ELEMENTS(TEXTS)];
    for (size_t text = 0; text < G_N_ELEMENTS(TEXTS); text++)
        clean[text] = read_text(TEXTS[text]);
    for (size_t i = 0; i < G_N_ELEMENTS(ENCODINGS); i++) {
        for (size_t text = 0; text < G_N_ELEMENTS(TEXTS); text++)
            save_as(TEXTS[text], clean[text], ENCODINGS[i]);
        assert_string_equal(flyback(CALL).out, expected);
    }
    write_data("moves.txt", "\xFF\xFE\0\xD8", 4);
    assert_refused("run game.bin --input moves.txt", 2, "moves.txt: not a text file");
}

TEST(a_full_disc_leaves_the_old_file_and_no_part_of_a_new_one)
{
    make_atari_game(GAME);
    write_text("pictures/old.png", "the old picture");
    for (const char *const *name = (const char *[]){"old.png", "new.png", NULL}; *name != NULL; name++) {
        const Outcome outcome = run_command(
            format("sh -c \"trap '' XFSZ; ulimit -f 1; '%s' run game.bin --frames 1 --png pictures/%s\"",
                   FLYBACK_PATH, *name));
        assert_int_equal(outcome.status, 2);
        assert_contains(outcome.err, format("cannot write \"pictures/%s\"", *name));
    }
    assert_string_equal(run_command("ls -A pictures").out, "old.png\n");
    assert_string_equal(read_text("pictures/old.png"), "the old picture");
}

TEST(an_output_without_a_place_is_refused_before_any_is_written)
{
    make_atari_game(GAME);
    write_text("scene.lua", "machine 'bbc'");
    write_text("test.lua", "test('t', function() end)");
    assert_refused("run game.bin --png first.png --gif lost/a.gif", 2, "there is no folder \"lost\"");
    assert_refused("preview scene.lua --sheet first.png --png lost/a.png", 2, "there is no folder \"lost\"");
    assert_refused("test test.lua --junit tmp", 2, "cannot write \"tmp\": it is a folder");
    assert_false(exists("first.png"));
}

TEST(a_file_is_the_same_by_any_name)
{
    write_text("a", "text");
    write_text("copy", "text");
    assert_int_equal(run_command("sh -c 'ln a hard && ln -s a soft'").status, 0);
    assert_true(file_is_same("a", "hard") && file_is_same("a", "soft") && file_is_same("new", "./new"));
    assert_false(file_is_same("a", "copy") || file_is_same("a", "new") || file_is_same("new", "other"));
}

int test_inputs(void)
{
    const struct CMUnitTest tests[] = {CASE(every_text_reads_the_same_in_utf_8_and_utf_16),
                                       CASE(a_full_disc_leaves_the_old_file_and_no_part_of_a_new_one),
                                       CASE(an_output_without_a_place_is_refused_before_any_is_written),
                                       CASE(a_file_is_the_same_by_any_name)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
