/* Tiled's maps, in each way that the editor saves them. */
#include <zlib.h>

#include "support/bbc_kit.h"

#define XML_SET "tilewidth='16' tileheight='32'><image source='tiles.png'/></tileset>"
#define JSON_MAP \
    "{\"orientation\":\"orthogonal\",\"width\":3,\"height\":2,\"tilewidth\":16,\"tileheight\":32,"
#define CSV \
    "<layer name='ground'><data encoding='csv'>\n1,0,2147483650,\n1073741825,3221225474,3\n</data></layer>"

static const uint32_t NUMBERS[] = {1, 0, 0x80000002, 0x40000001, 0xC0000002, 3};

static const char *xml_map(const char *attributes, const char *contents)
{
    return format(
        "<?xml version='1.0' encoding='UTF-8'?>\n<map orientation='orthogonal' width='3' height='2' "
        "tilewidth='16' tileheight='32' %s>%s</map>\n",
        attributes, contents);
}

static const char *with_set(const char *layers)
{
    return xml_map("", format("<tileset firstgid='1' " XML_SET "%s", layers));
}

/* Two tiles, and one that is transparent. */
static Picture *write_tiles(void)
{
    Picture *tiles = (Picture *)write_random_art(BBC.models, "tiles.png", 3 * CELL_WIDTH, CELL_LINES, "12.");
    for (unsigned y = 0; y < CELL_LINES; y++)
        memset(picture_at(tiles, 2 * CELL_WIDTH, y), 0, CELL_WIDTH * sizeof(Rgba));
    write_picture("tiles.png", tiles);
    return tiles;
}

/* `window` is zlib's: 15 for its own format, 31 for gzip; or 0 for none. */
static const char *base64_of_numbers(int window)
{
    uint8_t packed[128];
    uint32_t numbers[G_N_ELEMENTS(NUMBERS)];
    for (size_t i = 0; i < G_N_ELEMENTS(NUMBERS); i++)
        numbers[i] = GUINT32_TO_LE(NUMBERS[i]);
    if (window == 0)
        return keep(g_base64_encode((const guchar *)numbers, sizeof numbers), g_free);
    z_stream stream = {.next_in = (Bytef *)numbers,
                       .avail_in = sizeof numbers,
                       .next_out = packed,
                       .avail_out = sizeof packed};
    assert_int_equal(deflateInit2(&stream, 9, Z_DEFLATED, window, 8, Z_DEFAULT_STRATEGY), Z_OK);
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    deflateEnd(&stream);
    return keep(g_base64_encode(packed, stream.total_out), g_free);
}

static const Plan *plan_map(const char *name, const char *text, const char *calls)
{
    write_text(name, text);
    return plan_text(
        format("%s world { surface = 1, caves = 0 } rock { ground = tile { 'tiles.png', cell = 1 } }"
               "map { '%s', x = 10, y = 20 }",
               calls, name));
}

static void assert_is_the_map(const char *name, const char *text)
{
    const Tables *tables = &plan_map(name, text, "")->tables;
    assert_string_equal(format("%02X %02X %02X, %02X %02X %02X", tables->overlay[20][10],
                               tables->overlay[20][11], tables->overlay[20][12], tables->overlay[21][10],
                               tables->overlay[21][11], tables->overlay[21][12]),
                        "09 D9 8A, 49 CA 19");
}

TEST(every_encoding_gives_the_same_overlay_with_its_flips)
{
    write_tiles();
    assert_is_the_map("a.tmx", with_set(CSV));
    g_autoptr(GString) windows = g_string_new(with_set(CSV));
    g_string_replace(windows, "\n", "\r\n", 0);
    assert_is_the_map("A.TMX", format("\xEF\xBB\xBF%s", windows->str));
    assert_is_the_map(
        "a.tmx",
        with_set(
            "<group><layer><data>\n<tile gid='1'/><tile/><tile gid='2147483650'/><tile gid='1073741825'/>"
            "<tile gid='3221225474'/><tile gid='3'/>\n</data></layer></group>"
            "<layer visible='0'><data encoding='csv'>2,2,2,2,2,2</data></layer>"));
    static const char *const COMPRESSIONS[] = {"", "zlib", "gzip"};
    static const int WINDOWS[] = {0, 15, 31};
    for (size_t i = 0; i < G_N_ELEMENTS(WINDOWS); i++) {
        const char *data = base64_of_numbers(WINDOWS[i]);
        assert_is_the_map(
            "a.tmx",
            with_set(format("<layer><data encoding='base64' compression='%s'>\n   %s\n  </data></layer>",
                            COMPRESSIONS[i], data)));
        assert_is_the_map(
            "a.tmj",
            format(JSON_MAP "\"tilesets\":[{\"firstgid\":1,\"tilewidth\":16,\"tileheight\":32,\"image\":"
                            "\"tiles.png\"}],\"layers\":[{\"type\":\"tilelayer\",\"encoding\":\"base64\","
                            "\"compression\":\"%s\",\"data\":\"%s\"}]}",
                   COMPRESSIONS[i], data));
    }
}

TEST(a_tile_set_may_be_outside_spaced_keyed_enlarged_or_a_collection)
{
    const Picture *tiles = write_tiles();
    assert_int_equal(g_mkdir_with_parents("my sets", 0777), 0);
    write_text("my sets/a.tsx",
               "<tileset tilewidth='16' tileheight='32'><image source='../Tiles.png'/></tileset>");
    assert_is_the_map("a.tmj", JSON_MAP
                      "\"tilesets\":[{\"firstgid\":1,\"source\":\"my sets\\/a.tsx\"}],\"layers\":[{\"type\":"
                      "\"tilelayer\",\"visible\":true,\"data\":[1,0,2147483650,1073741825,3221225474,3]}]}");

    g_autoptr(Picture) spaced = picture_new(3 * CELL_WIDTH + 2 * 2 + 2, CELL_LINES + 2);
    for (unsigned i = 0; i < tiles->width * tiles->height; i++) {
        const unsigned x = i % tiles->width;
        *picture_at(spaced, 1 + x + x / CELL_WIDTH * 2, 1 + i / tiles->width) =
            tiles->pixels[i].alpha != 0 ? tiles->pixels[i] : (Rgba){255, 0, 255, 255};
    }
    write_picture("spaced.png", spaced);
    write_text("b.tsj",
               "{\"tilewidth\":16,\"tileheight\":32,\"margin\":1,\"spacing\":2,\"image\":\"spaced.png\","
               "\"transparentcolor\":\"#ff00ff\"}");
    assert_is_the_map("a.tmx", xml_map("", "<tileset firstgid='1' source='b.tsj'/>" CSV));

    write_picture("wide.png", enlarged(tiles, 2, 1));
    assert_is_the_map(
        "a.tmx",
        "<map orientation='orthogonal' width='3' height='2' tilewidth='32' tileheight='32'><tileset "
        "firstgid='1' tilewidth='32' tileheight='32'><image source='wide.png'/></tileset>" CSV "</map>");

    write_picture("blank.png", keep(picture_new(CELL_WIDTH, CELL_LINES), (GDestroyNotify)picture_free));
    assert_is_the_map("a.tmx", xml_map("", "<tileset firstgid='1' " XML_SET
                                           "<tileset firstgid='3'><tile id='0'><image "
                                           "source='blank.png'/></tile></tileset>" CSV));
}

TEST(objects_become_fixtures_nests_and_items)
{
    write_tiles();
    write_bbc_art("dot.png", "1111 1111");
    const Plan *plan =
        plan_map("a.tmx",
                 with_set(CSV "<objectgroup><object type='Door' gid='2147483649' x='0' y='32' width='16' "
                              "height='32'><properties>"
                              "<property name='state' type='int' value='5'/></properties></object>"
                              "<object name='door' x='40.5' y='40'><properties><property name='role' "
                              "value='Nest'/></properties></object>"
                              "<object class='door' x='22' y='9'><properties><property name='role' "
                              "value='item'/></properties></object>"
                              "</objectgroup>"),
                 "sprite 'dot.png' sprite { 'dot.png', name = 'door' }");
    const Cell door = twin_cell(&plan->tables, 10, 20);
    const Entry *entry = &plan->tables.entries[door.entry - 1];
    assert_int_equal(door.tile, PLACEHOLDERS);
    assert_true(entry->kind == 1 && entry->flips == MIRRORED && entry->data == (NOT_LIVE | 5) &&
                !entry->is_nest);
    entry = &plan->tables.entries[twin_cell(&plan->tables, 12, 21).entry - 1];
    assert_true(entry->is_nest && entry->data == USUAL_BROOD);
    const Point item = twin_parked_figure(&plan->tables, plan->first.parked[0]).place;
    assert_true(item.x == 10 * TILE + 20 * PIXEL && item.y == 20 * TILE + 8 * LINE);
}

TEST(an_object_inherits_from_its_template_and_its_tile_and_notes_are_left_out)
{
    write_tiles();
    write_text("a.tsx",
               "<tileset tilewidth='16' tileheight='32'><image source='tiles.png'/><tile id='1' type='door'>"
               "<properties><property name='state' value='3'/></properties></tile></tileset>");
    write_text(
        "nest.tx",
        "<template><tileset firstgid='1' source='a.tsx'/><object gid='2' width='16' height='32'><properties>"
        "<property name='role' value='nest'/></properties></object></template>");
    write_text("nest.tj",
               "{\"object\":{\"type\":\"door\",\"properties\":[{\"name\":\"role\",\"value\":\"nest\"},"
               "{\"name\":\"count\",\"value\":2}]}}");
    const Tables *tables = &plan_map("a.tmx",
                                     xml_map("", "<tileset firstgid='5' source='a.tsx'/><objectgroup><object "
                                                 "gid='6' y='32' width='16' height='32'/>"
                                                 "<object template='nest.tx' name='home' x='16' y='32'/>"
                                                 "<object template='nest.tj' x='32'><properties><property "
                                                 "name='count' value='9'/></properties></object>"
                                                 "<object type='door' visible='0' y='40'/><object "
                                                 "y='40'><text>Dig here</text></object></objectgroup>"),
                                     "sprite { 'tiles.png', frames = 3, name = 'door' }")
                                ->tables;
    assert_int_equal(tables->entry_count, 3);
    for (unsigned x = 0; x < 3; x++) {
        const Entry *entry = &tables->entries[twin_cell(tables, (uint8_t)(10 + x), 20).entry - 1];
        assert_int_equal(entry->is_nest, x > 0);
        assert_int_equal(entry->data & ~NOT_LIVE, x < 2 ? 3 : 9);
    }
}

TEST(a_map_that_cannot_be_used_is_refused_with_the_place)
{
    write_tiles();
    const Refusal refusals[] = {
        {with_set("<layer name='top'><data encoding='csv'>0,0,0,0,536870913,0</data></layer>"),
         "a.tmx: the tile at (1, 1) in the layer \"top\" is rotated"},
        {with_set("<layer><data encoding='csv'>0,0,4,0,0,0</data></layer>"),
         "(2, 0) in the layer \"\" lies outside tiles.png"},
        {with_set("<layer name='x'><data encoding='csv'>1,1</data></layer>"),
         "it has fewer than the map's 6 cells"},
        {with_set("<layer><data encoding='csv'>1,1,1,1,1,1,1,1,1</data></layer>"), "it has more than"},
        {with_set("<layer><data encoding='base64' compression='zlib'>AAAA</data></layer>"), "is damaged"},
        {with_set("<layer><data encoding='base64' compression='zstd'>AAAA</data></layer>"),
         "choose CSV or zlib"},
        {with_set(CSV CSV), "at (0, 0) one layer's tile shows through another's"},
        {with_set("<layer name='far' offsetx='3'/>"), "\"far\" is offset from the grid"},
        {with_set("<objectgroup><object type='ghost' x='20' y='40'/></objectgroup>"),
         "\"ghost\" at (1, 1) has the name of no sprite"},
        {with_set("<objectgroup><object type='dot' x='-1e99'/></objectgroup>"), "lies outside the map"},
        {with_set("<objectgroup><object type='dot'><properties><property name='state' "
                  "value='-1'/></properties></object></objectgroup>"),
         "not a whole number from 0 to 127"},
        {with_set("<objectgroup><object type='dot'><properties><property name='role' value='nest'/><property "
                  "name='count' value='lots'/></properties></object></objectgroup>"),
         "not a whole number from 1 to 127"},
        {with_set("<objectgroup><object x='20'/></objectgroup>"), "at (1, 0) has no class or name"},
        {with_set("<objectgroup><object template='lost.tx'/></objectgroup>"), "lost.tx"},
        {xml_map("", CSV), "is in no tile set"},
        {xml_map("", "<tileset firstgid='1' source='lost.tsx'/>"), "lost.tsx"},
        {xml_map(
             "",
             "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='tiles.png'/></tileset>" CSV),
         "is 8 x 8, and the map's cells are 16 x 32"},
        {xml_map("infinite='1'", ""), "the map is infinite"},
        {"<map orientation='isometric' width='1' height='1' tilewidth='1' tileheight='1'/>",
         "must be orthogonal"},
        {"<map orientation='orthogonal' width='9999999' height='1' tilewidth='1' tileheight='1'/>",
         "the limit is 256 x 256"},
        {"<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'/>",
         "has cells of 8 x 8; a tile is 16 x 32"},
        {"<html/>", "it is not a Tiled map"},
        {"[]", "it is not a Tiled map"},
        {"<map>", "a.tmx: "},
        {"map", "neither XML nor JSON"}};
    write_bbc_art("dot.png", "1");
    for (size_t i = 0; i < G_N_ELEMENTS(refusals); i++) {
        write_text("a.tmx", refusals[i].calls);
        assert_scene_refused(BEEB "sprite { 'dot.png', name = 'dot' } map 'a.tmx'", FB_UNUSABLE,
                             refusals[i].message);
    }
}

TEST(a_damaged_map_is_read_or_refused)
{
    write_tiles();
    write_text("scene.lua", BEEB "sprite { 'tiles.png', frames = 3, name = 'dot' } map 'a.tmx'");
    const char *whole = with_set(CSV "<objectgroup><object type='dot' x='5' y='5' width='9'/></objectgroup>");
    unsigned read = 0;
    for (uint32_t seed = 0; seed < test_seeds(300); seed++) {
        g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
        g_autoptr(GString) text = g_string_new(whole);
        static const char *const SCRAPS[] = {"", "0", "9", "-", "4294967296", "'", "<", "e99"};
        const unsigned at = roll(dice, (unsigned)text->len);
        g_string_insert(g_string_erase(text, at, roll(dice, 2)), at,
                        SCRAPS[roll(dice, G_N_ELEMENTS(SCRAPS))]);
        write_text("a.tmx", text->str);
        g_autoptr(GError) error = NULL;
        if (try_plan("scene.lua", &error) != NULL)
            read++;
        else
            assert_contains(error->message, "a.tmx");
    }
    assert_in_range(read, 1, test_seeds(300) - 1);
}

int test_tiled(void)
{
    const struct CMUnitTest tests[] = {
        CASE(every_encoding_gives_the_same_overlay_with_its_flips),
        CASE(a_tile_set_may_be_outside_spaced_keyed_enlarged_or_a_collection),
        CASE(objects_become_fixtures_nests_and_items),
        CASE(an_object_inherits_from_its_template_and_its_tile_and_notes_are_left_out),
        CASE(a_map_that_cannot_be_used_is_refused_with_the_place),
        CASE(a_damaged_map_is_read_or_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
