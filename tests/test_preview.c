/* `flyback preview`, without a window. */
#include "support/bbc_kit.h"

static const Picture *read_picture(const char *path)
{
    Picture *picture = picture_read_png(path, NULL);
    assert_non_null(picture);
    return keep(picture, (GDestroyNotify)picture_free);
}

static bool has_part(const Picture *whole, unsigned left, unsigned top, const Picture *part, unsigned lines)
{
    for (unsigned y = 0; y < lines; y++)
        if (memcmp(picture_at(whole, left, top + y), picture_at(part, 0, y), part->width * sizeof(Rgba)) != 0)
            return false;
    return true;
}

/* The example, but starting beside its nest. */
static void copy_cavern(void)
{
    assert_int_equal(run_command("cp -r '" CAVERN "' cavern").status, 0);
    g_autoptr(GString) scene = g_string_new(read_text("cavern/scene.lua"));
    assert_int_equal(g_string_replace(scene, "x = 85, y = 60", "x = 91, y = 68", 0), 1);
    write_text("cavern/scene.lua", scene->str);
}

static const char *spawns_with(const char *options)
{
    return keep(
        json_dumps(json_at(flyback_json(format("preview cavern --frames 400 %s", options), 0), "spawns"), 0),
        free);
}

TEST(beside_the_nest_a_wide_view_spawns_as_the_native_one_only_if_it_gives_way)
{
    copy_cavern();
    const char *native = spawns_with("");
    assert_string_equal(native, "[48, 129, 210]");
    assert_string_equal(spawns_with("--wide 16 --rigid"), "[]");
    assert_string_equal(spawns_with("--wide 16"), native);
    assert_string_equal(spawns_with("--wide 0 --rigid"), native);
}

TEST(the_widening_loses_a_tile_a_frame_and_gains_one_in_32)
{
    copy_cavern();
    assert_int_equal(number_at(flyback_json("preview cavern --wide 24 --frames 3", 0), "widening"), 21);
    write_text("up.txt", "100 p1.up down\n160 p1.up up\n");
    const long long soon =
        number_at(flyback_json("preview cavern --wide 24 --input up.txt --frames 200", 0), "widening");
    assert_in_range(soon, 1, 18);
    assert_int_equal(
        number_at(flyback_json("preview cavern --wide 24 --input up.txt --frames 296", 0), "widening"),
        soon + 3);
}

TEST(every_view_is_a_part_of_the_world_and_the_native_one_is_the_machines)
{
    write_random_art(BBC.models, "a.png", CELL_WIDTH, CELL_LINES, "123");
    write_random_art(BBC.models, "b.png", CELL_WIDTH, CELL_LINES, "45.");
    const Build *build =
        build_text(BEEB "world {} rock { ground = tile 'a.png', slope = tile 'b.png' } water { y = 104.5 }"
                        "backdrop { x = 30, y = 100 }",
                   5);
    write_text("keys.txt", "1 key.d down\n8 key.d up\n8 key.down down\n11 key.down up\n");
    const char *flight = "preview . --input keys.txt --raw --png view.png";
    assert_int_equal(flyback("preview . --raw --png still.png --world world.png").status, 0);
    const Picture *world = read_picture("world.png");

    json_t *report = flyback_json(flight, 0);
    assert_int_equal(number_at(report, "origin.x"), 30 * 16 + 14);
    assert_int_equal(number_at(report, "origin.y"), 100 * 32 + 24);
    assert_int_equal(number_at(report, "origin.address"), 0x4000 + (247 * 8 + 403 * 512) % 0x4000);
    assert_true(has_part(world, 30 * 16 + 14, 100 * 32 + 24, read_picture("view.png"), SCREEN_LINES));
    flyback_json(format("%s --smooth --wide 5", flight), 0);
    assert_int_equal(read_picture("view.png")->width, SCREEN_WIDTH + 5 * CELL_WIDTH);
    assert_true(has_part(world, 28 * 16 + 7, 100 * 32 + 6, read_picture("view.png"), SCREEN_LINES));

    Runner *runner = start_build(build, BBC.models);
    run_to_frame(runner, 60);
    const Picture *machine =
        keep(picture_of_frame(BBC.models, runner->frame.pixels, true), (GDestroyNotify)picture_free);
    assert_true(has_part(machine, FIRST_DOT, FIRST_LINE, enlarged(read_picture("still.png"), PIXEL_DOTS, 1),
                         SCREEN_LINES));
}

TEST(a_cell_is_explained_in_five_steps)
{
    static const char *const PARTS[][2] = {
        {"95,73", "2. placeholder  entry "},
        {"95,73", "for column 95, has a nest of bat (line "},
        {"87,64", "1. tile         the overlay gives &10, type 16 (console, line "},
        {"20,100", "the caves give &"},
        {"20,255", "3. palette      the class of line 8, by strata, takes its list 1: &"},
        {"20,255", "4. sprite       "},
        {"20, 255", "&7D00  "},
        {"0,0", "5. screen       the cell is cleared"}};
    for (size_t i = 0; i < G_N_ELEMENTS(PARTS); i++)
        assert_contains(flyback(format("preview '" CAVERN "' --explain '%s'", PARTS[i][0])).out, PARTS[i][1]);
}

TEST(the_sheet_and_an_animation_have_the_televisions_aspect)
{
    assert_int_equal(
        flyback("preview '" CAVERN "' --sheet sheet.png --gif a.gif --png a.png --frames 3").status, 0);
    assert_int_equal(read_picture("sheet.png")->width, 8 * SHEET_WIDTH);
    assert_true(read_picture("a.png")->width == 512 && read_picture("a.png")->height == 2 * (256 + 8));
    assert_memory_equal(g_bytes_get_data(read_data("a.gif"), NULL), "GIF89a\x00\x02\x10\x02", 10);
}

TEST(the_other_kits_scenes_are_shown_as_their_machines_first_draw_them)
{
    static const char *const MACHINES[] = {"atari2600", "c64", "spectrum"};
    write_art("a.png", "44444444 44....44");
    for (size_t i = 0; i < G_N_ELEMENTS(MACHINES); i++) {
        write_text(
            "scene.lua",
            format("machine '%s' object { sprite 'a.png', x = 40, y = 50, joystick = true }", MACHINES[i]));
        write_text("none.txt", "");
        write_text("keys.txt", "1 p1.right down\n");
        const char *built = text_at(
            flyback_json(format("build . -o %s --frames 2 --input none.txt", MACHINES[i]), 0), "picture");
        assert_int_equal(flyback("preview . --png still.png --frames 1").status, 0);
        assert_true(g_bytes_equal(read_data("still.png"), read_data(built)));
        assert_int_equal(flyback("preview . --png moved.png --frames 9 --input keys.txt").status, 0);
        assert_false(g_bytes_equal(read_data("still.png"), read_data("moved.png")));
    }
    assert_refused("preview . --wide 2", FB_UNUSABLE, "which the ZX Spectrum's kit does not have");
}

TEST(a_bad_call_is_refused_and_no_art_is_written_over)
{
    copy_cavern();
    assert_refused("preview", FB_UNUSABLE, "which scene?");
    assert_refused("preview cavern --wide 25", FB_UNUSABLE, "from 0 to 24");
    assert_refused("preview cavern --explain 1,256", FB_UNUSABLE, "each from 0 to 255");
    assert_refused("preview cavern --explain 7", FB_UNUSABLE, "such as 120,64");
    assert_refused("preview cavern --png a.png --sheet a.png", FB_UNUSABLE, "named twice");
    assert_refused("preview cavern --sheet cavern/tiles.png", FB_UNUSABLE, "is part of the scene");
    assert_refused("preview cavern --png cavern/scene.lua", FB_UNUSABLE, "is part of the scene");
    assert_refused("preview cavern --sheet sheet.png --png a.png --input lost.txt", FB_UNUSABLE, "lost.txt");
    assert_false(exists("sheet.png"));
}

int test_preview(void)
{
    const struct CMUnitTest tests[] = {
        CASE(beside_the_nest_a_wide_view_spawns_as_the_native_one_only_if_it_gives_way),
        CASE(the_widening_loses_a_tile_a_frame_and_gains_one_in_32),
        CASE(every_view_is_a_part_of_the_world_and_the_native_one_is_the_machines),
        CASE(a_cell_is_explained_in_five_steps),
        CASE(the_sheet_and_an_animation_have_the_televisions_aspect),
        CASE(the_other_kits_scenes_are_shown_as_their_machines_first_draw_them),
        CASE(a_bad_call_is_refused_and_no_art_is_written_over)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
