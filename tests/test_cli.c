#include "support/pictures.h"

TEST(help_and_version_succeed_and_a_bad_call_does_not)
{
    static const char *const HELPS[][2] = {{"--help", "flyback check   PROGRAM..."},
                                           {"preview --help", "--wide=N"},
                                           {"build --help", "--output=DIR"},
                                           {"run --help", "--gif=FILE"},
                                           {"check -h", "--strict"},
                                           {"--version", "flyback " FLYBACK_VERSION "\n"}};
    for (size_t i = 0; i < G_N_ELEMENTS(HELPS); i++) {
        const Outcome outcome = flyback(HELPS[i][0]);
        assert_int_equal(outcome.status, 0);
        assert_contains(outcome.out, HELPS[i][1]);
    }
    assert_int_equal(flyback("").status, 2);
    assemble_file(PROJECT_FOLDER "/tests/atari2600/probes/nusiz.asm", "");
    static const char *const MISTAKES[][2] = {
        {"fly", "unknown command \"fly\""},
        {"run", "which program?"},
        {"run game.bin other.bin", "one too many"},
        {"run game.bin --colour", "--colour"},
        {"run game.bin --frames 0", "--frames needs a whole number"},
        {"run game.bin --model secam", "no model \"secam\"; use ntsc or pal"},
        {"run game.bin --machine nes", "unknown machine"},
        {"run game.bin --png game.bin", "would be written over"},
        {"run game.bin --png no/such/folder.png", "folder.png"},
        {"run game.bin --gif no/such/folder.gif", "folder.gif"},
        {"build scene.lua", "-o DIR"}};
    for (size_t i = 0; i < G_N_ELEMENTS(MISTAKES); i++)
        assert_refused(MISTAKES[i][0], 2, MISTAKES[i][1]);
}

TEST(run_saves_pictures_and_a_digest_of_all_frames)
{
    assemble_file(PROJECT_FOLDER "/tests/atari2600/faults/shear.asm", "-DFAULT=0");
    assert_int_equal(flyback("run game.bin --frames 7 --raw --png raw.png").status, 0);
    assert_same_frame(flyback_frame("game.bin", NTSC, 7), frame_from_png("raw.png", NTSC), "raw.png");
    const char *digest =
        text_at(flyback_json("run game.bin --frames 12 --png tv.png --gif tv.gif", 0), "digest");
    g_autoptr(Picture) picture = picture_read_png("tv.png", NULL);
    assert_true(picture->width == 640 && picture->height == 456);

    /* Twelve sixtieths of a second are ten frames of a GIF, each behind a control block. */
    GBytes *gif = read_data("tv.gif");
    const uint8_t *bytes = g_bytes_get_data(gif, NULL);
    assert_memory_equal(bytes, "GIF89a\x80\x02\xC8\x01", 10);
    assert_int_equal(bytes[10] & 7, 7); /* 256 colours, which takes in the transparent one */
    unsigned frames = 0;
    for (size_t i = 0; i + 9 < g_bytes_get_size(gif); i++)
        frames += memcmp(bytes + i, "\x21\xF9\x04", 3) == 0 && bytes[i + 8] == 0x2C;
    assert_int_equal(frames, 10);
    assert_string_equal(text_at(flyback_json("run game.bin --frames 12", 0), "digest"), digest);
    assert_string_not_equal(text_at(flyback_json("run game.bin --frames 11", 0), "digest"), digest);
}

static void write_small_scene(const char *more)
{
    write_art("game/dot.png", "5");
    write_text("game/scene.lua", format("machine 'atari2600' object { sprite 'dot.png' } %s", more));
}

TEST(build_replaces_only_what_it_wrote)
{
    write_small_scene("");
    write_text("out/game.png", "my drawing");
    assert_refused("build game -o out --frames 1", 2, "out/game.png was not written by a build");
    assert_string_equal(run_command("ls -A out").out, "game.png\n");

    run_command("mv out/game.png out/mine.png");
    flyback_json("build game -o out --frames 1", 0);
    assert_true(exists("out/fb_driver.asm"));
    write_small_scene("code 'own.asm'");
    write_text("game/own.asm", "game_init\ngame_frame rts\n");
    flyback_json("build game -o out --frames 1", 0);
    assert_false(exists("out/fb_driver.asm"));
    assert_string_equal(read_text("out/mine.png"), "my drawing");

    write_text("out/fb_kernel.asm", "; tuned by me");
    assert_refused("build game -o out --frames 1", 2,
                   "fb_kernel.asm was not written by a build, or has been changed");
    assert_string_equal(run_command("ls -A tmp").out, "");
}

TEST(a_failed_build_leaves_the_last_one_whole)
{
    write_small_scene("");
    flyback_json("build game -o out --frames 1", 0);
    run_command("cp -r out before");
    const Outcome outcome = run_command(format("env PATH=/nowhere '%s' build game -o out", FLYBACK_PATH));
    assert_int_equal(outcome.status, 2);
    assert_contains(outcome.err, "the assembler dasm is not installed");
    write_small_scene("object {}");
    assert_int_equal(flyback("build game -o out").status, 2);
    assert_int_equal(run_command("diff -r before out").status, 0);
}

TEST(check_finds_a_built_game_s_source_from_its_listing)
{
    write_small_scene("code 'own.asm'");
    write_text("game/own.asm", "game_init rts\ngame_frame lda $1C\n sta AUDF0\n rts\n");
    assert_contains(flyback("build game -o deep/out --frames 3").err, "game/own.asm:2: warning: ");
    assert_string_equal(
        text_at(flyback_json("check deep/out/game.bin --frames 3", 0), "programs.0.findings.0.where.0.file"),
        "game/own.asm");
    assert_contains(read_text("deep/out/game.lst"), "FILE ../../game/own.asm LEVEL");
}

TEST(names_from_files_stay_text)
{
    write_text("evil\033[2J\xFF.asm",
               " processor 6502\n org $F000\n nop ; \033]0;\xFE\"\\\n .byte 2\n org $FFFC\n .word $F000,0\n");
    assemble_file("evil\033[2J\xFF.asm", "");
    const Outcome outcome = flyback("check game.bin");
    assert_contains(outcome.out, "evil\\x1B[2J");
    assert_null(strchr(outcome.out, '\033'));
    assert_contains(text_at(flyback_json("check game.bin", 1), "programs.0.findings.0.where.0.file"),
                    "evil\033[2J");
}

TEST(colour_comes_only_on_a_terminal)
{
    const char *command = format("script -qec \"'%s' fly\" /dev/null", FLYBACK_PATH);
    assert_contains(run_command(format("env TERM=xterm NO_COLOR= %s", command)).out, "\033[1;31m");
    assert_null(strchr(run_command(format("env TERM=xterm NO_COLOR=1 %s", command)).out, '\033'));
    assert_null(strchr(flyback("fly").err, '\033'));
}

int test_cli(void)
{
    const struct CMUnitTest tests[] = {
        CASE(help_and_version_succeed_and_a_bad_call_does_not),
        CASE(run_saves_pictures_and_a_digest_of_all_frames),
        CASE(build_replaces_only_what_it_wrote),
        CASE(a_failed_build_leaves_the_last_one_whole),
        CASE(check_finds_a_built_game_s_source_from_its_listing),
        CASE(names_from_files_stay_text),
        CASE(colour_comes_only_on_a_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
