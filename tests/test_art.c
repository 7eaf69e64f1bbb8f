#include <zlib.h>

#include "base/text.h"
#include "scene/art.h"
#include "support/pictures.h"

TEST(every_kind_of_png_decodes_to_its_checksum)
{
    char *table = keep(g_strdup(read_text(shared_file("pngsuite/expected.tsv"))), g_free);
    unsigned count = 0;
    for (char *row; (row = text_next_line(&table)) != NULL;) {
        const char *name = keep(g_strndup(row, strcspn(row, "\t")), g_free);
        if (!g_str_has_suffix(name, ".png"))
            continue;
        g_autoptr(Picture) picture = picture_read_png(shared_file(format("pngsuite/%s", name)), NULL);
        assert_non_null(picture);
        assert_contains(row, format("%08lx", crc32(0, (const uint8_t *)picture->pixels,
                                                   picture->width * picture->height * 4)));
        count++;
    }
    assert_int_equal(count, 161);
}

TEST(each_colour_is_its_own_nearest)
{
    for (const FbModel *model = NTSC; model <= PAL; model++) {
        unsigned distinct = 0;
        for (unsigned index = 0; index < model->colours; index++)
            distinct += nearest_colour(model, model->colour((uint8_t)index)) == index;
        assert_int_equal(distinct, model == PAL ? 104 : 128);
    }
}

/* At that gamma Stella makes no correction, and so shows the values that colour charts give. */
TEST(art_in_other_palettes_keeps_its_colours)
{
    static const char *const PALETTES[] = {"", "-pal.gamma 0.267", "-palette z26 -pal.gamma 0.267"};
    assemble_text(" include \"frame.inc\"\n org $F000\n BEGIN\n ldx #0\nRow sta WSYNC\n stx COLUBK\n inx\n "
                  "inx\n bne Row\n FINISH 104\n VECTORS $F000\n");
    for (const FbModel *model = NTSC; model <= PAL; model++)
        for (size_t i = 0; i < G_N_ELEMENTS(PALETTES); i++)
            assert_same_frame(flyback_frame("game.bin", model, 3),
                              stella_frame("game.bin", model, 3, PALETTES[i]),
                              format("%s %s", model->name, PALETTES[i]));
}

static const char SHIP[] = "..44..4. .3333..3 22.22.22";

static const char *digest_of_scene(const char *calls)
{
    write_text("scene.lua", format("machine 'atari2600'\n%s", calls));
    const char *program = text_at(flyback_json("build scene.lua -o out --frames 1", 0), "program");
    return text_at(flyback_json(format("run '%s' --frames 1", program), 0), "digest");
}

static void assert_scene_refused(const char *calls, const char *part)
{
    write_text("scene.lua", format("machine 'atari2600'\n%s", calls));
    assert_refused("build scene.lua -o refused", 2, part);
    assert_false(exists("refused"));
}

TEST(doubled_art_is_recognised_and_other_sizes_ask_for_scale)
{
    write_art("ship.png", SHIP);
    write_picture("wide.png", enlarged(picture_from_text(SHIP), 2, 1));
    write_picture("large.png", enlarged(picture_from_text(SHIP), 4, 2));
    const char *digest = digest_of_scene("object { sprite 'ship.png' }");
    assert_string_equal(digest_of_scene("object { sprite 'wide.png' }"), digest);
    assert_string_equal(digest_of_scene("object { sprite { 'large.png', scale = { 4, 2 } } }"), digest);
    assert_scene_refused("object { sprite 'large.png' }", "or scale if the art is enlarged");

    Picture *smoothed = enlarged(picture_from_text(SHIP), 2, 1);
    picture_at(smoothed, 5, 1)->red += 9;
    write_picture("smoothed.png", smoothed);
    assert_scene_refused("sprite 'smoothed.png'",
                         "scene.lua:2: smoothed.png: the pixels at (4, 1) and (5, 1) differ");
}

TEST(opaque_black_stays_opaque)
{
    Picture *picture = picture_from_text("1.1");
    *picture_at(picture, 0, 0) = *picture_at(picture, 2, 0) = (Rgba){0, 0, 0, 255};
    write_picture("black.png", picture);
    digest_of_scene("screen { background = 0x88 } object { sprite 'black.png', x = 10 }");
    const Frame frame =
        flyback_frame(text_at(flyback_json("build scene.lua -o out --frames 1", 0), "program"), NTSC, 1);
    assert_memory_equal(frame.pixels + (37 - NTSC->first_line) * NTSC->width + 9,
                        ((uint8_t[]){HUE(8), 0, HUE(8), 0, HUE(8)}), 5);
}

TEST(too_many_colours_are_named_and_marked)
{
    write_art("ship.png", "44444444.33..... .333333..11..22.");
    write_text("scene.lua", "machine 'atari2600'\nsprite { 'ship.png', frames = 2 }");
    const char *message = flyback("build scene.lua -o out").err;
    assert_contains(message, "scene.lua:2: ship.png: the row at y = 1 has 2 colours (#");
    assert_contains(message, "at x = 13), and a player has one to a line");
    g_autoptr(Picture) marked =
        picture_read_png(g_strchomp(keep(g_strdup(strstr(message, "; see ") + 6), g_free)), NULL);
    assert_non_null(marked);

    write_art("level.png", "11..22..................................");
    assert_scene_refused("backdrop 'level.png'", "level.png: the row at y = 0 has 2 colours");
}

TEST(a_backdrop_reads_alike_at_any_size_and_from_a_saved_picture)
{
    const Picture *blocks =
        picture_from_text("66..6666..66.......66.......66..6666..66 ..77......77..77........77..77......77.. "
                          "........................................");
    write_picture("blocks.png", blocks);
    write_picture("pixels.png", enlarged(blocks, 4, 64));
    write_picture("doubled.png", enlarged(blocks, 8, 128));
    const char *digest = digest_of_scene("backdrop 'blocks.png'");
    run_command("sh -c 'cp out/*.png saved.png'");
    assert_string_equal(digest_of_scene("backdrop 'pixels.png'"), digest);
    assert_string_equal(digest_of_scene("backdrop 'doubled.png'"), digest);
    assert_string_equal(digest_of_scene("backdrop 'saved.png'"), digest);
    write_picture("tall.png", enlarged(blocks, 1, 76));
    assert_scene_refused("backdrop 'tall.png'", "228 rows, which do not fit evenly");
    assert_scene_refused("backdrop { 'blocks.png', scale = { 3, 1 } }", "40 pixels wide");
    write_picture("odd.png", enlarged(blocks, 1, 7));
    assert_scene_refused("backdrop 'odd.png'", "21 rows, which do not fit evenly");
}

TEST(a_bad_picture_is_refused)
{
    write_art("ship.png", SHIP);
    GByteArray *png =
        keep(g_bytes_unref_to_array(g_bytes_ref(read_data("ship.png"))), (GDestroyNotify)g_byte_array_unref);
    write_data("cut.png", png->data, png->len - 24);
    write_text("empty.png", "");
    memcpy(png->data + 16, (const uint8_t[]){0, 0, 0x20, 0x01}, 4);
    const uint32_t sum = GUINT32_TO_BE((uint32_t)crc32(0, png->data + 12, 17));
    memcpy(png->data + 29, &sum, 4);
    write_data("huge.png", png->data, png->len);
    assert_scene_refused("sprite 'cut.png'", "scene.lua:2: cut.png: damaged or cut-off");
    assert_scene_refused("sprite 'empty.png'", "empty.png: not a PNG");
    assert_scene_refused("sprite 'huge.png'", "8193 x 3 pixels, larger than the limit");
    assert_scene_refused("\n\nsprite 'missing.png'", "scene.lua:4: missing.png: No such file");
    assert_scene_refused("sprite { 'ship.png', frames = 3 }", "does not divide into 3 frames");
}

int test_art(void)
{
    const struct CMUnitTest tests[] = {
        CASE(every_kind_of_png_decodes_to_its_checksum),
        CASE(each_colour_is_its_own_nearest),
        CASE(art_in_other_palettes_keeps_its_colours),
        CASE(doubled_art_is_recognised_and_other_sizes_ask_for_scale),
        CASE(opaque_black_stays_opaque),
        CASE(too_many_colours_are_named_and_marked),
        CASE(a_backdrop_reads_alike_at_any_size_and_from_a_saved_picture),
        CASE(a_bad_picture_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
