/* The BBC Micro's kit, built and run. */
#include "support/bbc_discs.h"
#include "support/bbc_kit.h"
#include "support/scripts.h"

static const char *screen_at_start(const Build *build, Box box)
{
    Runner *runner = start_build(build, BBC.models);
    run_to_frame(runner, 70);
    return screen_text(runner, box);
}

/* 16 x 32, with these rows at its top left, and the rest transparent. */
static void write_tile(const char *path, const char *rows)
{
    const Picture *corner = picture_in(BBC.models, rows);
    g_autoptr(Picture) tile = picture_new(CELL_WIDTH, CELL_LINES);
    for (unsigned y = 0; y < corner->height; y++)
        memcpy(picture_at(tile, 0, y), picture_at(corner, 0, y), corner->width * sizeof(Rgba));
    write_picture(path, tile);
}

TEST(objects_stand_where_the_scene_says_with_either_plotter)
{
    write_bbc_art("a.png", "123 .1. 2..");
    for (unsigned compact = 0; compact < 2; compact++) {
        const Build *build = build_text(
            format(BEEB "screen { plotter = '%s' } local a = sprite 'a.png' object { a, x = 1, y = 7 }"
                        "object { a, x = 6, y = 7, flip = 'xy' } object { a, x = 126, y = 254 }",
                   compact ? "compact" : "fast"),
            10);
        assert_string_equal(build->output->technique, compact ? "compact" : "fast");
        assert_string_equal(screen_at_start(build, (Box){0, 7, 10, 3}), ".123....2. ..1....1.. .2....321.");
        assert_string_equal(screen_at_start(build, (Box){126, 254, 3, 3}), "12. .1. ...");
    }
}

TEST(an_object_is_behind_a_tile_in_front_and_mixes_with_one_behind)
{
    write_tile("bush.png", "22..2..2 00000000");
    write_bbc_art("a.png", "11111111 11111111");
    static const char SCENE[] =
        BEEB "tile { 'bush.png', behind = %s } map 'bush.png' object { sprite 'a.png' }";
    assert_string_equal(screen_at_start(build_text(format(SCENE, "false"), 10), (Box){0, 0, 8, 2}),
                        "22112.13 ........");
    assert_string_equal(screen_at_start(build_text(format(SCENE, "true"), 10), (Box){0, 0, 8, 2}),
                        "33113113 11111111");
}

TEST(the_water_has_one_line_of_surface_and_leaves_black_in_front_alone)
{
    write_tile("rock.png", "0. 0. 0. 0.");
    const Build *build =
        build_text(BEEB "screen { background = 'red' } map 'rock.png' water { y = 1 + 1 / 32 }", 10);
    assert_string_equal(screen_at_start(build, (Box){0, 0, 2, 4}), ".1 .6 .4 .4");
}

TEST(backdrops_the_panel_the_score_and_a_hook_serve_a_game)
{
    write_tile("one.png", "1");
    write_tile("two.png", "2");
    write_picture("panel.png", enlarged(picture_in(BBC.models, "56"), 64, 8));
    write_text("game.asm",
               "game_init lda #$12\n ldy #0\n jsr fb_add_score\n lda #BACKDROP_SECOND\n jmp fb_set_backdrop\n"
               "game_frame rts\ntune lda #$FF\n sta SCREEN_LAMP\n rts\n");
    const Build *build =
        build_text(BEEB "backdrop 'one.png' backdrop { 'two.png', name = 'second', background = 'blue' }"
                        "panel 'panel.png' score { x = 2, digits = 2, colour = 'yellow' }"
                        "area { 'lamp', x = 126 } code 'game.asm' hook { 'tune', cycles = 18 }",
                   10);
    assert_string_equal(screen_at_start(build, (Box){0, 0, 2, 1}), "24");
    assert_string_equal(screen_at_start(build, (Box){0, SCREEN_LINES, 11, 4}),
                        "55555555555 55.3..333.5 5533....3.5 55.3..333.5");
    assert_string_equal(screen_at_start(build, (Box){124, SCREEN_LINES, 4, 2}), "6677 6666");
}

/* A redraw is begun only if this figure says that it will be over in time. */
TEST(no_plot_takes_longer_than_the_plan_allows_for)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    for (unsigned compact = 0; compact < 2; compact++) {
        g_autoptr(GString) calls = g_string_new(NULL);
        g_autoptr(GString) limits = g_string_new(NULL);
        g_string_printf(calls, "screen { plotter = '%s' }", compact ? "compact" : "fast");
        for (unsigned width = 1; width <= CELL_WIDTH; width++) {
            const unsigned lines = 1 + roll(dice, compact && width > 7 ? 14 : CELL_LINES);
            write_random_art(BBC.models, format("%u.png", width), width, lines, "123");
            g_string_append_printf(calls, " sprite '%u.png'", width);
        }
        const Plan *plan = plan_text(calls->str);
        for (unsigned look = 0; look < CELL_WIDTH; look++)
            g_string_append_printf(limits, "%u, ", pipeline_plot_cycles(plan, look));
        run_test_body(
            format("local m = start 'scene.lua' m:run_to 'game_frame' for look, limit in ipairs { %s } do "
                   "local worst = m:prove { 'fb_plot_slot', cases = %d, scratch = any, outputs = { x = byte "
                   "}, against = "
                   "function() return 0 end, inputs = { x = 0, fb_canvas = 0, fb_look = look - 1, fb_x = "
                   "range(127, 135), fb_y = "
                   "range(127, 135), fb_x_fraction = byte, fb_y_fraction = byte, fb_flips = byte, fb_shrink "
                   "= range(0, 32), "
                   "['fb_origin+8'] = 0xF8, ['fb_origin+9'] = range(0x40, 0x7F) } }.worst "
                   "assert(worst + 6 <= limit, look .. ' takes ' .. worst .. ' of ' .. limit) end",
                   limits->str, IS_SANITIZED ? 100 : 4000),
            0);
    }
}

TEST(the_twin_finds_a_game_that_breaks_the_picture_or_the_tables)
{
    static const Refusal GAMES[] = {
        {" inc $5000", "the screen has $"},
        {" lda #7\n sta fb_look", "gives slot 0 the look 7, and there are 1"},
        {" lda #3\n jsr fb_set_backdrop", "chooses backdrop 3, and the last is 0"},
        {" lda fb_turns\n cmp #9\n beq *", "neither fb_frame nor fb_wait for 100 frames"},
        {" lda #16\n sta fb_follow", "puts 16 in fb_follow"},
        {" lda #$FA\n sta fb_score", "not two decimal digits"},
        {" lda #$15\n sta $FE21", "the picture differs from the twin's"},
        {" lda #0\n sta fb_kind_margins\n sta fb_point\n sta fb_point + 1\n ldx "
         "#130\n stx fb_point + 2\n ldx #126\n"
         " stx fb_point + 3\n ldy #1\n jsr fb_spawn",
         "differs from the twin's"},
        {" ldx #80\n-- ldy #99\n- dey\n bne -\n dex\n bne --", "cycles over"}};
    write_bbc_art("a.png", "11");
    for (size_t i = 0; i < G_N_ELEMENTS(GAMES); i++) {
        write_text("game.asm", format("game_frame\n%s\ngame_init rts\n", GAMES[i].calls));
        write_text("scene.lua", BEEB "object { sprite 'a.png', y = 99 } score {} code 'game.asm'");
        g_autoptr(GError) error = NULL;
        assert_null(try_build_with_trial(120, 1, &error));
        assert_int_equal(error->code, FB_FALLS_SHORT);
        assert_contains(error->message, GAMES[i].message);
    }
}

TEST(a_game_may_start_again_use_any_pair_and_run_its_score_to_the_top)
{
    write_bbc_art("a.png", "123");
    write_text("game.asm",
               "game_frame lda #$7F\n sta fb_palette\n lda #$99\n ldy #0\n jsr fb_add_score\n"
               " lda fb_turns\n cmp #20\n bne game_init\n jmp fb_reset\ngame_init lda &70\n rts\n");
    const Build *build =
        build_text(BEEB "object { sprite 'a.png' } score { digits = 3 } code 'game.asm'", 100);
    assert_int_equal(build->proof.verdict->findings->len, 0);
    assert_contains(build->output->warnings->pdata[0], "game.asm:10: to acme, & begins an octal number");
    run_test_body("local m = start 'scene.lua' for _ = 1, 15 do m:run_to 'game_frame' end "
                  "expect(m:peek('fb_score', 3), { 0, 9, 0x99 })",
                  0);
}

TEST(the_screen_stops_at_the_top_and_the_bottom_of_the_world)
{
    write_bbc_art("a.png", "1");
    write_tile("rock.png", "2");
    write_text("scene.lua",
               BEEB "map { 'rock.png', x = 3, y = 5 } backdrop { background = 'red' } water { y = 80 }"
                    "object { sprite 'a.png', joystick = true }");
    run_test_body(
        "local m = start 'scene.lua' m:run_to 'game_frame' expect(m:peek 'fb_origin+2', 255)"
        "m:hold 'p1.up' m:expect_twin(60) expect(m:peek 'fb_origin+3', 0) expect(m:pixel(300, 40), 1)"
        "m:release 'p1.up' m:poke('fb_y', 255) m:expect_twin(9) expect(m:peek 'fb_origin+3', 248)",
        0);
}

/* It is then redrawn twice in one picture. */
TEST(an_object_may_leave_by_an_edge_in_a_frame_that_is_late)
{
    static const unsigned SIZES[][2] = {{8, 12}, {1, 1}, {1, 32}, {16, 1}};
    for (unsigned i = 0; i < G_N_ELEMENTS(SIZES); i++)
        write_random_art(BBC.models, format("%u.png", i), SIZES[i][0], SIZES[i][1], "123");
    write_random_art(BBC.models, "rock.png", CELL_WIDTH, CELL_LINES, "12");
    build_text(BEEB
               "world { seed = 3 } rock { ground = tile 'rock.png' } water { y = 66.3 }"
               "for i = 0, 15 do object { sprite(i % 4 .. '.png'), x = i * 7, y = i * 14, dx = i % 5 - 2,"
               "dy = i - 8, joystick = i == 0 } end",
               IS_SANITIZED ? 50 : 1500);
}

TEST(the_kit_can_be_moved_and_what_overlaps_or_overflows_is_refused)
{
    static const Refusal REFUSALS[] = {
        {"place { kit = 0x3000 }", "bytes too long to end below the screen at $4000"},
        {"place { zero_page = 0xC0 }", "bytes of the zero page below $FC, and from $C0 is"},
        {"place { code = 0x400 }", "overlap by"},
        {"reserve { 'song', start = 0x1000, bytes = 16 }", "the kit ($300-"},
        {"reserve { 'song', start = 0x7FF0, bytes = 16 }", "the screen ($4000-$7FFF) and song"},
        {"screen { plotter = 'compact' } reserve { 'mine', start = 0x11, bytes = 1 }",
         "the compact plotter's colours"}};
    write_bbc_art("a.png", "12");
    assert_scenes_refused(BEEB "object { sprite 'a.png' } ", REFUSALS, G_N_ELEMENTS(REFUSALS),
                          FB_FALLS_SHORT);
    const Build *build = build_text(BEEB "object { sprite 'a.png', x = 3 } score {}"
                                         "place { kit = 0x1F00, code = 0x1234, zero_page = 4 }",
                                    10);
    assert_int_equal(value_named(build, "fb_kit"), 0x1F00);
    assert_string_equal(screen_at_start(build, (Box){2, 0, 4, 1}), ".12.");
}

TEST(the_binary_serves_a_program_of_ones_own)
{
    write_bbc_art("a.png", "12");
    build_text(BEEB "object { sprite 'a.png', name = 'dot' } place { kit = 0x1A00 }", 10);
    write_text(
        "game.asm",
        " !source \"out/fb_binary.inc\"\n * = $1900\n jsr fb_init\n ldx #OBJECT_DOT\n lda #5\n ldy #2\n"
        " jsr fb_move\n- jsr fb_frame\n jmp -\n * = fb_kit\n !binary \"out/fb_binary.bin\"\n");
    assemble_bbc("game.asm", "");
    Runner *runner = start_with("game.ssd", NULL, false);
    run_to_frame(runner, 40);
    assert_string_equal(screen_text(runner, (Box){4, 1, 4, 2}), ".... .12.");
}

/* The picture is jsbeeb's frame 150. */
TEST(the_example_is_small_clean_and_the_same_as_in_jsbeeb)
{
    json_t *report = flyback_json("build '" CAVERN "' -o out --frames 50", 0);
    assert_int_equal(number_at(report, "frames_verified"), 50);
    assert_same_frame(frame_from_png(PROJECT_FOLDER "/tests/bbc/cavern.png", BBC.models),
                      flyback_frame("out/cavern.ssd", BBC.models, 150), "cavern");
    run_test_body(
        "local m = start 'out/cavern.ssd' local function size(name) return m:symbol(name .. '_end') - "
        "m:symbol(name) end assert(size 'fb_sheet' + size 'fb_art_tables' <= 3300)"
        "assert(m:symbol 'fb_game_end' <= 0x4000 - 2048)",
        0);
    assert_int_equal(
        flyback(format("check --strict out/cavern.ssd --explore %d", IS_SANITIZED ? 1 : 20)).status, 0);
}

int test_bbc_kit(void)
{
    const struct CMUnitTest tests[] = {
        CASE(objects_stand_where_the_scene_says_with_either_plotter),
        CASE(an_object_is_behind_a_tile_in_front_and_mixes_with_one_behind),
        CASE(the_water_has_one_line_of_surface_and_leaves_black_in_front_alone),
        CASE(backdrops_the_panel_the_score_and_a_hook_serve_a_game),
        CASE(no_plot_takes_longer_than_the_plan_allows_for),
        CASE(the_twin_finds_a_game_that_breaks_the_picture_or_the_tables),
        CASE(the_kit_can_be_moved_and_what_overlaps_or_overflows_is_refused),
        CASE(a_game_may_start_again_use_any_pair_and_run_its_score_to_the_top),
        CASE(the_screen_stops_at_the_top_and_the_bottom_of_the_world),
        CASE(an_object_may_leave_by_an_edge_in_a_frame_that_is_late),
        CASE(the_binary_serves_a_program_of_ones_own),
        CASE(the_example_is_small_clean_and_the_same_as_in_jsbeeb)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
