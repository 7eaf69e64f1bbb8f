/* These say what the pixels must be by themselves, so they test the twin as well as the kernel. */
#include "support/pictures.h"

enum { TOP = 37, PAL_TOP = 63, WHITE = 7 };

static json_t *build_scene(const char *calls, const char *options)
{
    write_text("scene.lua", format("machine 'atari2600'\n%s", calls));
    return flyback_json(format("build scene.lua -o out %s", options), 0);
}

static Runner *start_scene(const char *calls)
{
    return start_program(text_at(build_scene(calls, "--frames 4"), "program"), NTSC, NULL, false);
}

/* Part of a row, as write_art has it; '*' is white. */
static const char *row_text(const Runner *runner, unsigned y, unsigned x, unsigned width)
{
    char *text = keep(g_malloc0(width + 1), g_free);
    for (unsigned i = 0; i < width; i++) {
        const uint8_t colour =
            pixel_at_line((Frame){runner->model, runner->frame.pixels}, TOP + y, (x + i) % 160);
        text[i] = (char)(colour == 0       ? '.'
                         : colour == WHITE ? '*'
                         : colour % 8 == 4 ? "0123456789ABCDEF"[colour / 8]
                                           : '?');
    }
    return text;
}

static unsigned lit_pixels(const Runner *runner)
{
    unsigned count = 0;
    for (size_t i = 0; i < runner_picture_size(runner); i++)
        count += runner->frame.pixels[i] != 0;
    return count;
}

static void assert_every_x(const char *kernel, unsigned bar_height)
{
    write_art("first.png", "44.4...4 .3333...");
    write_art("second.png", "9..999.9 8......8");
    write_text("game.asm", "game_init rts\ngame_frame ldx #FB_ENTRIES-1\n.each lda #1\n ldy #0\n jsr "
                           "fb_move\n dex\n bpl .each\n rts\n");
    json_t *report = build_scene(format("code 'game.asm' object { sprite 'first.png', y = 10 } object { "
                                        "sprite 'second.png', y = 20, flip = 'x' }\n"
                                        "missile { y = 30, height = %u } missile { y = 41, width = 2, height "
                                        "= %u } ball { y = 50, width = 8, height = %u }",
                                        bar_height, bar_height, bar_height),
                                 "--frames 160");
    assert_string_equal(text_at(report, "kernel"), kernel);
    Runner *runner = start_program(text_at(report, "program"), NTSC, NULL, false);
    run_to_frame(runner, 1);
    const unsigned lit = lit_pixels(runner);
    for (unsigned x = 0; x < 160; x++) {
        run_to_frame(runner, x + 1);
        const char *rows =
            format("%s %s %s %s %s %s %s", row_text(runner, 10, x, 8), row_text(runner, 11, x, 8),
                   row_text(runner, 20, x, 8), row_text(runner, 21, x, 8), row_text(runner, 30, x, 8),
                   row_text(runner, 41, x, 8), row_text(runner, 50, x, 8));
        assert_string_equal(rows, "44.4...4 .3333... 9.999..9 8......8 4....... 99...... ********");
        assert_int_equal(lit_pixels(runner), lit);
        assert_int_equal(runner->frame.lines, 262);
    }
}

TEST(every_object_lands_on_every_x_in_one_line)
{
    assert_every_x("single-line", 1);
}

TEST(every_object_lands_on_every_x_in_two_lines)
{
    assert_every_x("two-line", 6);
}

TEST(an_object_shows_at_every_y_and_is_cut_by_the_border)
{
    write_art("ship.png", "1 2 3 4");
    write_text("game.asm", "game_init rts\ngame_frame inc fb_y\n rts\n");
    Runner *runner = start_scene(
        "code 'game.asm' border { colour = 0x88, height = 3 } object { sprite 'ship.png', x = 70, y = -8 }");
    for (int top = -8; top < 200; top++) {
        run_to_frame(runner, (unsigned)(top + 9));
        for (int y = 0; y < 192; y++)
            assert_int_equal(*row_text(runner, (unsigned)y, 70, 1), y < 3 || y >= 189         ? '8'
                                                                    : y >= top && y < top + 4 ? '1' + y - top
                                                                                              : '.');
    }
}

TEST(narrow_and_stretched_sprites_mirror_in_place)
{
    write_art("narrow.png", "44.4. 3....");
    Runner *runner = start_scene("object { sprite 'narrow.png', x = 1, y = 0, flip = 'xy' }\n"
                                 "object { sprite { 'narrow.png', stretch = 2 }, x = 0, y = 5, flip = 'x' }");
    run_to_frame(runner, 1);
    assert_string_equal(row_text(runner, 0, 0, 12), ".....3......");
    assert_string_equal(row_text(runner, 1, 0, 12), "..4.44......");
    assert_string_equal(row_text(runner, 5, 0, 12), "..44..4444..");
    assert_int_equal(lit_pixels(runner), 12);
}

TEST(the_stock_driver_animates_bounces_and_steers)
{
    write_art("ship.png", "1.2.3.");
    write_text("input.txt", "1 p1.right down\n1 p1.down down\n4 p1.right up\n6 p1.down up");
    Runner *runner = start_scene(
        "object { sprite { 'ship.png', frames = 3 }, x = 20, y = 20, animate = 2, joystick = true }\n"
        "ball { x = 154, y = 1, dx = 2, dy = -1, width = 2 }");
    runner->input = keep(recording_read("input.txt", &ATARI2600, NULL), (GDestroyNotify)g_array_unref);
    static const struct {
        unsigned x, y;
        const char *colour;
        unsigned ball_x, ball_y;
    } FRAMES[] = {{20, 20, "1", 154, 1}, {21, 21, "1", 156, 0}, {22, 22, "2", 158, 0}, {23, 23, "2", 158, 1},
                  {23, 24, "3", 156, 2}, {23, 25, "3", 154, 3}, {23, 25, "1", 152, 4}};
    for (size_t i = 0; i < G_N_ELEMENTS(FRAMES); i++) {
        run_to_frame(runner, i + 1);
        assert_string_equal(row_text(runner, FRAMES[i].y, FRAMES[i].x, 1), FRAMES[i].colour);
        assert_string_equal(row_text(runner, FRAMES[i].ball_y, FRAMES[i].ball_x, 2), "**");
    }
}

TEST(what_starts_above_the_field_comes_down_into_it)
{
    write_art("ship.png", "4 4");
    write_art("spare.png", "1 2");
    Runner *runner = start_scene(
        "object { sprite 'ship.png', y = -4, dy = 1 } sprite 'spare.png' missile { x = 9, y = 50 }");
    run_to_frame(runner, 8);
    assert_string_equal(
        format("%s%s%s", row_text(runner, 2, 0, 1), row_text(runner, 3, 0, 1), row_text(runner, 50, 9, 1)),
        ".44");
}

TEST(flicker_shows_each_object_equally_often)
{
    write_art("dot.png", "5");
    Runner *runner = start_scene("flicker() local dot = sprite 'dot.png'\n"
                                 "for i = 0, 5 do object { dot, x = 10 * i, y = 9, hidden = i == 2 } end");
    unsigned seen[6] = {0};
    for (unsigned frame = 1; frame <= 10; frame++) {
        run_to_frame(runner, frame);
        assert_int_equal(lit_pixels(runner), 2);
        for (unsigned i = 0; i < 6; i++)
            seen[i] += *row_text(runner, 9, 10 * i, 1) == '5';
    }
    assert_memory_equal(seen, ((unsigned[]){4, 4, 0, 4, 4, 4}), sizeof seen);
}

TEST(a_warning_about_the_kit_s_code_names_the_published_file)
{
    write_art("block.png", "5555 5555 5555 5555");
    write_text("scene.lua", "machine 'atari2600' flicker() local block = sprite 'block.png'\n"
                            "for i = 0, 3 do object { block, x = 30 * i, y = 40 } end");
    const Outcome outcome = flyback("build scene.lua -o out --frames 40");
    assert_int_equal(outcome.status, 0);
    assert_true(g_str_has_prefix(outcome.err, "out/fb_kernel.asm:"));
    json_t *place = json_at(flyback_json("build scene.lua -o other --frames 40", 0), "findings.0.where.0");
    assert_string_equal(text_at(place, "file"), "other/fb_kernel.asm");
    char **lines = keep(g_strsplit(read_text(text_at(place, "file")), "\n", -1), (GDestroyNotify)g_strfreev);
    assert_contains(lines[number_at(place, "line") - 1], "GRP");
}

TEST(a_lopsided_backdrop_draws_block_for_block)
{
    static const char *const ROWS[] = {"1.1..11...111....1111.....11111......111",
                                       "...2222...22...2.2.2.2.2..........2....2"};
    write_art("level.png", format("%s %s", ROWS[0], ROWS[1]));
    Runner *runner = start_scene("backdrop 'level.png'");
    run_to_frame(runner, 1);
    for (unsigned y = 0; y < 192; y++)
        for (unsigned x = 0; x < 160; x++)
            assert_int_equal(*row_text(runner, y, x, 1), ROWS[y / 96][x / 4]);
}

TEST(ink_changes_early_after_an_empty_row_to_keep_to_odd_lines)
{
    static const char EMPTY[] = "........................................";
    const char *first = keep(g_strnfill(40, '1'), g_free);
    const char *second = keep(g_strnfill(40, '2'), g_free);
    write_art("level.png", format("%s %s %s %s %s %s", first, second, EMPTY, EMPTY, first, EMPTY));
    Runner *runner = start_scene("backdrop { 'level.png', row_height = 1 } ball { y = 2, height = 2 }");
    run_to_frame(runner, 1);
    assert_string_equal(
        format("%s%s%s", row_text(runner, 2, 0, 2), row_text(runner, 3, 0, 2), row_text(runner, 4, 0, 2)),
        "2.1.11");
}

TEST(scores_show_their_digits)
{
    write_text("game.asm", "game_init lda #$47\n sta fb_score\n lda #$12\n sta fb_score+1\ngame_frame rts\n");
    Runner *runner = start_scene("code 'game.asm' score { players = 2, colour = { 0x38, 0x98 } }");
    run_to_frame(runner, 1);
    assert_string_equal(row_text(runner, 1, 16, 28), "3333....3333....333333333333");
    assert_string_equal(row_text(runner, 10, 16, 28), "........3333........3333....");
    assert_string_equal(row_text(runner, 3, 116, 28), "99999999................9999");
    runner = start_scene("code 'game.asm' score {}");
    run_to_frame(runner, 1);
    assert_string_equal(row_text(runner, 1, 56, 48), ".**..**..******....**....*****....****....****..");
}

TEST(pal_has_312_lines_and_its_own_colours)
{
    write_art("dot.png", "C");
    json_t *report = build_scene("object { sprite 'dot.png', x = 3, y = 4 }", "--model pal --frames 5");
    assert_int_equal(number_at(report, "lines.min"), 312);
    assert_int_equal(number_at(report, "lines.max"), 312);
    const Frame frame = flyback_frame(text_at(report, "program"), PAL, 1);
    assert_int_equal(pixel_at_line(frame, PAL_TOP + 4, 3) << 1, 0x58); /* PAL's green */
    assert_string_equal(text_at(flyback_json(format("run '%s'", text_at(report, "program")), 0), "model"),
                        "pal");
}

TEST(the_kit_can_be_placed_and_assembles_by_itself)
{
    write_art("dot.png", "C");
    write_text("code/game.asm", " SEG.U variables\nlives ds 1\n SEG code\ngame_init lda #3\n sta lives\n sta "
                                "RESERVED_MUSIC\ngame_frame rts\n");
    json_t *report = build_scene(
        "object { sprite 'dot.png' } code 'code/game.asm' reserve { 'music', start = 0x90, bytes = 16 }\n"
        "place { rom = 0xF8C0, ram = 0xC0, code = 0xF100, variables = 0x80 }",
        "--frames 3");
    assert_int_equal(
        run_command("sh -c 'cd out && dasm fb_main.asm -f3 -I../code -o../again.bin -s../again.sym'").status,
        0);
    assert_true(g_bytes_equal(read_data("again.bin"), read_data(text_at(report, "program"))));
    static const char *const PLACES[] = {"fb_kit                   f8c0", "fb_x                     00c0",
                                         "fb_game                  f100", "lives                    0080"};
    for (size_t i = 0; i < G_N_ELEMENTS(PLACES); i++)
        assert_contains(read_text("again.sym"), PLACES[i]);
}

TEST(the_example_passes_a_strict_check_and_reports_its_costs)
{
    json_t *report = flyback_json("build '" PROJECT_FOLDER "/examples/duel/scene.lua' -o out", 0);
    assert_string_equal(text_at(report, "program"), "out/duel.bin");
    assert_int_equal(number_at(report, "frames_verified"), 600);
    assert_in_range(number_at(report, "bytes"), 2048, 4096);
    assert_in_range(number_at(report, "spare_cycles.min"), 1000, number_at(report, "spare_cycles.mean"));
    assert_string_equal(text_at(report, "routines.2.name"), "fb_spawn");
    assert_int_equal(number_at(report, "routines.2.bytes"), 11);
    assert_int_equal(number_at(report, "routines.2.worst_cycles"), 6 + 4 + 4 + 4 + 2 + 4 + 6);
    assert_contains(read_text("out/fb_kernel.asm"), text_at(report, "notes.0"));
    assert_int_equal(
        flyback(format("check --strict out/duel.bin --frames %d", IS_SANITIZED ? 60 : 600)).status, 0);
}

int test_kit(void)
{
    const struct CMUnitTest tests[] = {
        CASE(every_object_lands_on_every_x_in_one_line),
        CASE(every_object_lands_on_every_x_in_two_lines),
        CASE(an_object_shows_at_every_y_and_is_cut_by_the_border),
        CASE(narrow_and_stretched_sprites_mirror_in_place),
        CASE(the_stock_driver_animates_bounces_and_steers),
        CASE(what_starts_above_the_field_comes_down_into_it),
        CASE(flicker_shows_each_object_equally_often),
        CASE(a_warning_about_the_kit_s_code_names_the_published_file),
        CASE(a_lopsided_backdrop_draws_block_for_block),
        CASE(ink_changes_early_after_an_empty_row_to_keep_to_odd_lines),
        CASE(scores_show_their_digits),
        CASE(pal_has_312_lines_and_its_own_colours),
        CASE(the_kit_can_be_placed_and_assembles_by_itself),
        CASE(the_example_passes_a_strict_check_and_reports_its_costs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
