/* From a scene for the BBC Micro to its sheet, palettes and world. */
#include "support/bbc_kit.h"

static void write_noise(const char *path, unsigned width, unsigned height, const char *inks)
{
    write_random_art(BBC.models, path, width, height, inks);
}

static Picture *cut_out(const Picture *picture, Box box, bool mirrored, bool upside_down)
{
    Picture *part = keep(picture_new(box.width, box.height), (GDestroyNotify)picture_free);
    for (unsigned y = 0; y < box.height; y++)
        for (unsigned x = 0; x < box.width; x++)
            *picture_at(part, x, y) = *picture_at(picture, box.x + (mirrored ? box.width - 1 - x : x),
                                                  box.y + (upside_down ? box.height - 1 - y : y));
    return part;
}

TEST(what_is_equal_flipped_contained_or_recoloured_takes_no_more_of_the_sheet)
{
    const Picture *tile = write_random_art(BBC.models, "tile.png", CELL_WIDTH, CELL_LINES, "123.");
    const Box whole = {0, 0, CELL_WIDTH, CELL_LINES};
    write_picture("flipped.png", cut_out(tile, whole, true, true));
    write_picture("inside.png", cut_out(tile, (Box){3, 5, 7, 11}, true, false));
    Picture *recoloured = cut_out(tile, whole, false, true);
    for (Rgba *pixel = recoloured->pixels; pixel < picture_at(recoloured, 0, CELL_LINES); pixel++)
        *pixel = (Rgba){pixel->green, pixel->red, pixel->alpha, pixel->alpha};
    write_picture("recoloured.png", recoloured);
    const Sheet *sheet =
        &plan_text("for _, name in ipairs { 'inside', 'recoloured', 'flipped', 'tile' } do "
                   "sprite(name .. '.png') end tile 'recoloured.png' tile 'tile.png' tile 'flipped.png'")
             ->tables.sheet;
    assert_int_equal(sheet->rows, CELL_LINES);
    for (unsigned i = 0; i < sheet->sprite_count; i++)
        assert_true(twin_patch(sheet->sprites[i]).x + twin_patch(sheet->sprites[i]).width <= CELL_WIDTH);
}

/* The plan itself holds the sheet against the art. */
TEST(any_three_colours_find_a_pair_in_objects_and_in_tiles_in_front)
{
    g_autoptr(GString) calls = g_string_new(NULL);
    for (unsigned set = 0, tiles = 0; set < 256; set++) {
        if (__builtin_popcount(set) != MOST_INKS)
            continue;
        const unsigned first = (unsigned)g_bit_nth_lsf(set, -1);
        const char *inks = format("%u%d%d.", first, g_bit_nth_lsf(set, (int)first), g_bit_nth_msf(set, -1));
        g_autoptr(Picture) tile = picture_new(CELL_WIDTH, CELL_LINES);
        const Picture *art = write_random_art(BBC.models, format("%u.png", set), CELL_WIDTH, 2, inks);
        memcpy(tile->pixels, art->pixels, sizeof(Rgba) * CELL_WIDTH * 2);
        write_picture(format("tile%u.png", set), tile);
        g_string_append_printf(calls, " sprite '%u.png' %s", set,
                               tiles++ < 54 ? format("tile 'tile%u.png'", set) : "");
    }
    assert_in_range(plan_text(calls->str)->tables.sheet.pair_count, 9, PAIRS);
}

TEST(a_tile_is_trimmed_and_its_flips_turn_the_whole_cell)
{
    g_autoptr(Picture) ledge = picture_new(CELL_WIDTH, CELL_LINES);
    *picture_at(ledge, 5, 25) = *picture_at(ledge, 4, 30) = rgba_of(BBC.models, RED);
    write_picture("ledge.png", ledge);
    write_picture("turned.png", cut_out(ledge, (Box){0, 0, CELL_WIDTH, CELL_LINES}, true, true));
    const Tables *tables = &plan_text("tile 'ledge.png' map { 'turned.png', x = 9, y = 9 }")->tables;
    const Cell cell = twin_cell(tables, 9, 9);
    assert_int_equal(cell.tile, PLACEHOLDERS | MIRRORED | UPSIDE_DOWN);
    assert_int_equal(tables->sheet.rows, 8);
    assert_int_equal(twin_tile_figure(tables, cell).place.x, 9 * TILE + 8 * PIXEL);
    for (unsigned y = 0; y < CELL_LINES; y++)
        for (unsigned x = 0; x < CELL_WIDTH; x++)
            assert_int_equal(twin_is_solid(tables, (Point){(uint16_t)(9 * TILE + x * PIXEL),
                                                           (uint16_t)(9 * TILE + y * LINE)}),
                             x / 2 == 5 && y < 8);
}

static unsigned colour_at(const Tables *tables, unsigned x, unsigned y)
{
    const Cell cell = twin_cell(tables, (uint8_t)x, (uint8_t)y);
    uint8_t bytes[CELL_WIDTH / 2] = {0};
    const Canvas canvas = {bytes, {(uint16_t)(x * TILE), (uint16_t)(y * TILE)}, CELL_WIDTH, 1, false};
    twin_draw_world(&canvas, tables, NULL, 0);
    return cell.tile == EMPTY ? 0 : twin_pixel(&canvas, 0, 0) - IN_FRONT;
}

TEST(each_class_chooses_its_colours_by_its_own_rule)
{
    static const char SCENE[] =
        "world { surface = 1, caves = 0 } rock { ground = tile { 'red.png', class = class { %s } } }";
    write_noise("red.png", CELL_WIDTH, CELL_LINES, "1");
    const Tables *strata = &plan_text(format(SCENE, "height = 8, { 'red' }, { 2 }, { '#0000FF' }"))->tables;
    const Tables *half = &plan_text(format(SCENE, "by = 'half', { 1 }, { 2 }"))->tables;
    const Tables *flip = &plan_text(format(SCENE, "by = 'flip', { 1 }, { 2 }"))->tables;
    const Tables *hash = &plan_text(format(SCENE, "by = 'hash', { 1 }, { 2 }, { 3 }, { 4 }"))->tables;
    const Tables *leaves = &plan_text(format(SCENE, "by = 'leaves', { 1 }, { 2 }"))->tables;
    unsigned hashed[COLOURS] = {0};
    unsigned leafed[COLOURS] = {0};
    for (unsigned i = 0; i < 4000; i++) {
        const unsigned x = i % 20 * 7;
        const unsigned y = 8 + i / 20;
        assert_int_equal(colour_at(strata, x, y), 1U << y / 8 % 3);
        assert_int_equal(colour_at(half, x, y), y < 128 ? RED : GREEN);
        assert_int_equal(colour_at(flip, x, y),
                         twin_cell(flip, (uint8_t)x, (uint8_t)y).tile & UPSIDE_DOWN ? GREEN : RED);
        hashed[colour_at(hash, x, y)]++;
        leafed[colour_at(leaves, x, y)]++;
    }
    for (unsigned colour = RED; colour <= BLUE; colour++)
        assert_in_range(hashed[colour], 800, 1200);
    assert_in_range(leafed[BLACK], 800, 1200);
}

/* Scenes are stored, so a seed's caves may never change. */
TEST(a_seed_gives_the_same_caves_for_good)
{
    write_noise("a.png", CELL_WIDTH, CELL_LINES, "1");
    const Tables *tables =
        &plan_text("world { seed = 7 } local function any() return tile 'a.png' end "
                   "rock { ground = any(), slope = any(), floor = { any(), false }, ceiling = { any() } }")
             ->tables;
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_MD5);
    unsigned open = 0;
    for (unsigned i = 0; i < WORLD_TILES * WORLD_TILES; i++) {
        const uint8_t tile = twin_cell(tables, (uint8_t)i, (uint8_t)(i / WORLD_TILES)).tile;
        g_checksum_update(digest, &tile, 1);
        open += tile == EMPTY && i / WORLD_TILES >= 70;
    }
    assert_in_range(open * 100 / (186 * WORLD_TILES), 20, 50);
    assert_string_equal(g_checksum_get_string(digest), "dd1eafcb0dfc302aeea2be16f7fcf044");
}

TEST(art_that_does_not_fit_is_refused_by_its_pixel)
{
    static const Refusal REFUSALS[] = {
        {"sprite { 'four.png', frames = 2, scale = 2 }",
         "scene.lua:2: four.png: the pixel at (6, 2) is blue, a fourth colour after red, green and yellow; "
         "a frame has three; see "},
        {"tile { 'cells.png', cell = 2 }", "cells.png: the pixel at (19, 31) is blue, a fourth colour after "
                                           "black, red and green; a tile has three"},
        {"tile { 'cells.png', cell = 2, class = class { { 0, 1, 4 } } }",
         "(18, 31) is green, and the art of the class on line 2 is black, red and blue"},
        {"tile { 'cells.png', cell = 3 }", "has 2 cells of 16 x 32, so there is no cell 3"},
        {"tile 'cells.png'", "the pixels at (16, 31) and (17, 31) differ; a tile is 16 x 32, so this art "
                             "must be exactly enlarged, or be given a cell"},
        {"tile 'four.png'", "is 8 x 4, which does not divide into tiles of 16 x 32"},
        {"panel 'four.png'", "the panel is 128 x 8"},
        {"class { { 1, 1 } }", "they must differ"},
        {"class { { 1, 2 }, { 3 } }", "value 2 must be a list of as many colours as the first"},
        {"class { { 'pink' } }", "pink is not a colour"},
        {"class { by = 'flip', { 1 }, { 2 }, { 3 } }", "among 2 lists"},
        {"class { height = 24, { 1 } }", "8, 16, 32, 64 or 128"},
        {"world {}", "a world needs a rock"},
        {"rock {}", "world {} comes first"},
        {"world {} rock { ground = 3 }", "ground must be a tile"},
        {"local s = sprite 'dot.png' fixture { s, x = 1, y = 1 } nest { s, x = 1, y = 1 }",
         "the cell at (1, 1) has a fixture"},
        {"local s, p = sprite 'dot.png', placeholder {} for i = 1, 2 do fixture { s, x = 1, on = p } end",
         "something in column 1 already"},
        {"fixture { sprite 'dot.png', x = 1, on = placeholder {} }",
         "that placeholder is nowhere in column 1"},
        {"score {} area { 'bar', x = 60, width = 8 }", "overlaps the score"}};
    write_picture("four.png", enlarged(picture_in(BBC.models, "1112 1134"), 2, 2));
    write_bbc_art("dot.png", "1");
    g_autoptr(Picture) cells = picture_new(2 * CELL_WIDTH, CELL_LINES);
    memcpy(picture_at(cells, CELL_WIDTH, CELL_LINES - 1), picture_in(BBC.models, "0124")->pixels,
           4 * sizeof(Rgba));
    write_picture("cells.png", cells);
    assert_scenes_refused(BEEB, REFUSALS, G_N_ELEMENTS(REFUSALS), FB_UNUSABLE);
}

TEST(what_outgrows_a_table_is_refused_with_its_place_or_by_how_much)
{
    static const Refusal REFUSALS[] = {
        {"for i = 1, 33 do tile { 'noise.png', cell = i } end",
         "the art takes 5120 bytes, 1024 over its 4096"},
        {"map 'many.png'", "many.png, at (864, 0): this is one type of tile more than the 54"},
        {"map { 'noise.png', x = 230 }", "is 33 x 1 cells, so from (230, 1) it reaches (262, 1)"},
        {"for y = 1, 255 do map { 'one.png', y = y } end",
         "255 separate spans of cells, 1 over the overlay's 254"},
        {"for y = 1, 90 do map { 'long.png', y = y } end", "bytes too long to end below the screen"},
        {"local s = sprite 'dot.png' for y = 1, 10 do fixture { s, x = 4, y = y } end",
         "at (4, 10): a column of this world holds 9"},
        {"local s = sprite 'dot.png' for x = 1, 255 do nest { s, x = x, y = 1 } end",
         "one more than the 254 fixtures and nests"},
        {"local s = sprite 'dot.png' for x = 1, 33 do item { s, x = x, y = 2 } end",
         "the item at (33, 2) is one more than the secondary table's 32"},
        {"local s = sprite 'dot.png' for x = 1, 18 do object { s } end",
         "18 objects, 2 more than the 16 slots"},
        {"screen { plotter = 'compact' } sprite 'one.png'",
         "the compact plotter cannot erase and draw 16 x 32"},
        {"local lists = { { 1, 2, 3 }, height = 8 } for i = 2, 32 do lists[i] = { i % 8, i // 4 % 8, i * 5 "
         "// 7 % 8 } end class(lists)",
         "of this class ("},
        {"for _, behind in ipairs { true, false } do local lists = { behind = behind, { 0, 1, 2 } } "
         "for i = 0, 6 do lists[i + 2] = { i, i, i } end class(lists) end sprite 'three.png'",
         "three.png: the pixel at (2, 0) is white, which with magenta and cyan needs a pair of colours "
         "beyond"}};
    write_bbc_art("three.png", "567");
    write_noise("noise.png", 33 * CELL_WIDTH, CELL_LINES, "123");
    write_noise("many.png", 55 * CELL_WIDTH, CELL_LINES, "12");
    write_noise("one.png", CELL_WIDTH, CELL_LINES, "1");
    write_noise("long.png", 100 * CELL_WIDTH, CELL_LINES, "1");
    write_bbc_art("dot.png", "1");
    assert_scenes_refused(BEEB, REFUSALS, G_N_ELEMENTS(REFUSALS), FB_FALLS_SHORT);
}

int test_bbc_scene(void)
{
    const struct CMUnitTest tests[] = {
        CASE(what_is_equal_flipped_contained_or_recoloured_takes_no_more_of_the_sheet),
        CASE(any_three_colours_find_a_pair_in_objects_and_in_tiles_in_front),
        CASE(a_tile_is_trimmed_and_its_flips_turn_the_whole_cell),
        CASE(each_class_chooses_its_colours_by_its_own_rule),
        CASE(a_seed_gives_the_same_caves_for_good),
        CASE(art_that_does_not_fit_is_refused_by_its_pixel),
        CASE(what_outgrows_a_table_is_refused_with_its_place_or_by_how_much)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
