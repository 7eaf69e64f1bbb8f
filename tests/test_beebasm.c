#include "support/bbc_lines.h"
#include "symbols/beebasm.h"
#include "symbols/constants.h"

enum { OVERLAYS = 0x2000, MAIN = 0x0900 };

static BbcGame open_with(const char *overlay)
{
    const BbcGame game = open_bbc_game();
    load_bbc_file(game, overlay, OVERLAYS);
    return game;
}

static void assert_title_has_lines(void)
{
    static const struct {
        uint16_t address;
        const char *chain, *name;
    } PLACES[] = {{0x2006, "defs.inc:8 defs.inc:25 game.asm:11", "title+6"},
                  {0x2012, "defs.inc:27 game.asm:11", "clear+2"},
                  {0x201C, "game.asm:13", "title+28"},
                  {0x201E, "game.asm:14", "title+30"},
                  {0x2022, "defs.inc:17 defs.inc:18 defs.inc:18 game.asm:15", "title+34"},
                  {0x2023, "defs.inc:20 defs.inc:18 defs.inc:18 defs.inc:18 game.asm:15", "title+35"},
                  {0x2024, "game.asm:19", "done"},
                  {0x2027, "game.asm:25", "done+3"},
                  {0x2028, "game.asm:27", "done+4"},
                  {0x202B, "game.asm:28", "done+7"},
                  {0x2030, "game.asm:29", "done+12"},
                  {0x2034, "game.asm:30", "done+16"},
                  {0x203D, "game.asm:33", "greeting+5"},
                  {0x204E, "game.asm:34", "shape+14"},
                  {0x2051, "game.asm:36", "last+1"}};
    const BbcGame game = open_with("TITLE");
    assert_string_equal(warning_of(game.symbols), "");
    for (size_t i = 0; i < G_N_ELEMENTS(PLACES); i++) {
        assert_string_equal(bbc_chain(game, PLACES[i].address), PLACES[i].chain);
        assert_string_equal(bbc_name(game, PLACES[i].address), PLACES[i].name);
    }
}

TEST(the_language_is_followed_however_it_is_saved)
{
    copy_beebasm_sample();
    assert_title_has_lines();
    survive_damage("game.ssd", "game.lst");
    survive_damage("game.ssd", "game.asm");
    survive_damage("game.ssd", "game.sym");
    static const char *const FILES[] = {"game.asm", "defs.inc", "game.lst", "game.sym"};
    for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++) {
        g_autoptr(GString) text = g_string_new(format("\xEF\xBB\xBF%s", read_text(FILES[i])));
        g_string_replace(text, "\n", "\r\n", 0);
        write_text(FILES[i], text->str);
    }
    assert_title_has_lines();
}

TEST(code_has_lines_where_the_ram_holds_it)
{
    copy_beebasm_sample();
    const BbcGame game = open_bbc_game();
    uint8_t *ram = beeb_of(game.runner)->ram;
    assert_string_equal(bbc_chain(game, OVERLAYS), "");
    assert_string_equal(bbc_chain(game, 0x0907), "");
    assert_string_equal(bbc_chain(game, 0x303A), "game.asm:65");
    assert_string_equal(bbc_name(game, 0x303A), "mover+16");
    load_bbc_file(game, "!BOOT", MAIN);
    assert_string_equal(bbc_chain(game, 0x0907), "game.asm:59");

    load_bbc_file(game, "TITLE", OVERLAYS);
    assert_string_equal(bbc_chain(game, 0x200C), "defs.inc:26 game.asm:11");
    load_bbc_file(game, "LEVEL", OVERLAYS);
    assert_string_equal(bbc_chain(game, 0x200C), "defs.inc:26 game.asm:41");
    ram[0x204B] = 0x93;
    assert_string_equal(bbc_chain(game, 0x204A), "game.asm:54");
    load_bbc_file(game, "LEVEL", BBC_PAGED);
    assert_string_equal(bbc_chain(game, 0x8031), "defs.inc:7 game.asm:45");

    /* Other code, which begins with the same opcode. */
    memcpy(ram + 0x2031, (uint8_t[]){0xA9, 0xC0, 0x60}, 3);
    assert_string_equal(bbc_chain(game, 0x2031), "");
    assert_string_equal(bbc_name(game, 0x2031), "");
}

TEST(doubt_gives_no_line_or_the_call)
{
    copy_beebasm_sample();
    edit_file("defs.inc", "WIDE = TRUE : TURNS = 2", "WIDE =? TRUE : TURNS =? 2");
    edit_file("defs.inc", "        TAY\n", "        IF WIDE : TAY\nELSE : TAY : ENDIF\n");
    const BbcGame game = open_with("TITLE");
    assert_string_equal(warning_of(game.symbols), "");
    assert_string_equal(bbc_chain(game, 0x2023), "defs.inc:18 defs.inc:18 defs.inc:18 game.asm:15");
    assert_string_equal(bbc_chain(game, 0x2024), "");
    assert_string_equal(bbc_name(game, 0x2024), "done");
    assert_string_equal(bbc_chain(game, 0x2029), "game.asm:28");
}

static void assert_no_lines(const char *warning)
{
    const BbcGame game = open_with("TITLE");
    assert_contains(warning_of(game.symbols), warning);
    for (uint16_t address = OVERLAYS; address < 0x2054; address++)
        assert_string_equal(bbc_chain(game, address), "");
    copy_beebasm_sample();
}

TEST(a_source_that_has_changed_gets_a_warning_and_no_lines)
{
    copy_beebasm_sample();
    edit_file("game.asm", "    SEI\n", "    SEI : NOP\n");
    assert_no_lines("differs from the listing game.lst near game.asm:42");
    edit_file("defs.inc", "LDX #7", "LDX #6");
    assert_no_lines("near defs.inc:26");
    edit_file("defs.inc", "buffer, X", "buffer, Y");
    assert_no_lines("near defs.inc:27");
    run_tool("mv game.asm other.asm");
    assert_no_lines("--source");

    edit_file("game.asm", "ORG &70", "\\ A new comment\nORG &70");
    assert_string_equal(bbc_chain(open_with("TITLE"), 0x201C), "game.asm:14");
}

TEST(a_listing_or_a_source_past_its_limit_is_not_matched)
{
    copy_beebasm_sample();
    const char *commas = keep(g_strnfill(BEEBASM_MOST_LINES + 1, ','), g_free);
    edit_file("game.asm", "    SEI\n", format("    EQUB %s\n", commas));
    assert_no_lines("game.asm has over 1000000 statements");
    write_text("long.lst", format("     1900   EA         NOP%s",
                                  (char *)keep(g_strnfill(BEEBASM_MOST_LINES + 1, '\n'), g_free)));
    assert_refused("check game.ssd --symbols long.lst", 2, "at most 1000000 lines");
}

TEST(a_listing_of_another_build_gets_a_warning_and_no_lines)
{
    copy_beebasm_sample();
    edit_file("game.lst", "F0 04      BEQ", "F0 05      BEQ");
    assert_no_lines("game.lst is from another build than game.ssd");
    edit_file("game.lst", "78         SEI", "58         SEI");
    assert_no_lines("from another build");
}

TEST(what_is_lacking_costs_only_its_own_lines)
{
    copy_beebasm_sample();
    edit_file("game.asm", "    SEI\n", "INCLUDE \"gone.asm\"\n");
    BbcGame game = open_with("LEVEL");
    assert_contains(warning_of(game.symbols), "gone.asm is not to be found");
    assert_string_equal(bbc_chain(game, 0x201A), "");
    assert_string_equal(bbc_chain(game, 0x2049), "game.asm:53");

    copy_beebasm_sample();
    const char *other = "Macro POKE:\n     7000   60         RTS\nEnd macro POKE\nSaving file 'OTHER'\n";
    write_text("game.lst", format("%s%s%s", other, read_text("game.lst"), other));
    game = open_with("LEVEL");
    assert_contains(warning_of(game.symbols), "accounts for only part of game.lst");
    assert_string_equal(bbc_chain(game, 0x2033), "defs.inc:8 game.asm:45");
}

TEST(dumps_give_names)
{
    copy_beebasm_sample();
    run_tool("rm game.lst");
    const BbcGame game = open_bbc_game();
    unsigned value = 0;
    assert_string_equal(bbc_name(game, 0x0950), "move+3");
    assert_true(symbols_value(game.symbols, "level.clear", &value) && value == 0x2010);
    assert_false(symbols_value(game.symbols, "_4.done", &value));
    write_text("game.sym", "size = 3\n[{'main':2304L,'mover':2346L}]\n");
    assert_string_equal(bbc_name(open_bbc_game(), 0x0950), "mover+38");
}

TEST(constants_are_worked_out_as_beebasm_does)
{
    static const struct {
        const char *text;
        int64_t value;
    } SUMS[] = {{"2 + 3 * four", 14},
                {"&10 OR %11 AND 1 << 1, 5", 18},
                {"-four - -1", -3},
                {"NOT(four = 4) EOR (four <> 4) EOR four >= 5", 0},
                {"hi($1234) + LO(-1) + 7 DIV 2 + 7 MOD four + 8 / four", 281},
                {"(1 < 2) = TRUE", -1},
                {"7 / 2", UNKNOWN_CONSTANT},
                {"1.5", UNKNOWN_CONSTANT},
                {"1 DIV 0", UNKNOWN_CONSTANT},
                {"2 ^ 3 + 1", UNKNOWN_CONSTANT},
                {"&7FFFFFFF * 2", UNKNOWN_CONSTANT},
                {"twice", UNKNOWN_CONSTANT},
                {"itself", UNKNOWN_CONSTANT}};
    g_autoptr(GHashTable) names = constants_new();
    constants_bind(names, "four", "2 * 2");
    constants_bind(names, "twice", "1");
    constants_bind(names, "twice", "1");
    constants_bind(names, "itself", "itself + 1");
    for (size_t i = 0; i < G_N_ELEMENTS(SUMS); i++)
        assert_int_equal(constant_value(names, SUMS[i].text), SUMS[i].value);
    assert_int_equal(constant_value(names, keep(g_strnfill(100000, '('), g_free)), UNKNOWN_CONSTANT);
}

/* The rows that a part of a random source makes. An instruction has a chain; a macro's start or end has not.
 */
typedef struct {
    const char *text, *chain;
    uint8_t opcode;
} Row;

typedef struct {
    GRand *dice;
    GString *source;
    unsigned line;
    GPtrArray *macros;
} Writer;

static unsigned below(const Writer *writer, unsigned limit)
{
    return (unsigned)g_rand_int_range(writer->dice, 0, (gint32)limit);
}

static const char *write_statement(Writer *writer, const char *text)
{
    static const char *const ENDINGS[] = {"\n", " \\ NOP : {\n", " ; \"\n", " : "};
    const char *ending = ENDINGS[below(writer, g_str_has_prefix(text, "NEXT") ? 3 : 4)];
    const char *place = format("game.asm:%u", writer->line);
    g_string_append_printf(writer->source, "%s%s", text, ending);
    writer->line += strchr(ending, '\n') != NULL;
    return place;
}

static void write_simple(Writer *writer, GArray *rows, unsigned times)
{
    static const Row INSTRUCTIONS[] = {{"NOP", "", 0xEA}, {"INX", "", 0xE8}, {"DEY", "", 0x88},
                                       {"CLC", "", 0x18}, {"TAX", "", 0xAA}, {"PHA", "", 0x48}};
    const bool calls = writer->macros->len > 0 && below(writer, 3) == 0;
    const unsigned choice = below(writer, calls ? writer->macros->len : G_N_ELEMENTS(INSTRUCTIONS));
    const GArray *body = calls ? writer->macros->pdata[choice] : NULL;
    const char *place = write_statement(writer, calls ? format("m%u", choice) : INSTRUCTIONS[choice].text);
    for (; times > 0 && !calls; times--)
        g_array_append_vals(rows, &(Row){INSTRUCTIONS[choice].text, place, INSTRUCTIONS[choice].opcode}, 1);
    for (; times > 0; times--) {
        g_array_append_vals(rows, &(Row){.text = format("Macro m%u:", choice)}, 1);
        for (unsigned i = 0; i < body->len; i++) {
            Row row = g_array_index(body, Row, i);
            row.chain = row.chain != NULL ? format("%s %s", row.chain, place) : NULL;
            g_array_append_val(rows, row);
        }
        g_array_append_vals(rows, &(Row){.text = format("End macro m%u", choice)}, 1);
    }
}

static GArray *write_block(Writer *writer, unsigned parts)
{
    GArray *rows = keep(g_array_new(FALSE, FALSE, sizeof(Row)), (GDestroyNotify)g_array_unref);
    for (; parts > 0; parts--) {
        const unsigned kind = below(writer, 4);
        const unsigned count = kind == 0 ? 1 + below(writer, 3) : kind == 1 ? below(writer, 2) : 1;
        if (kind < 2)
            write_statement(writer, format(kind == 0 ? "FOR n, 1, %u" : "IF %u = ONE", count));
        write_simple(writer, rows, count);
        if (kind == 1) {
            write_statement(writer, "ELSE");
            write_simple(writer, rows, !count);
        }
        if (kind < 2)
            write_statement(writer, kind == 0 ? "NEXT" : "ENDIF");
    }
    return rows;
}

/* Writes its listing and its disc too. */
static const GArray *write_random_game(uint32_t seed, const char *opening)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
    g_autoptr(GString) source = g_string_new(opening);
    g_autoptr(GPtrArray) macros = g_ptr_array_new();
    Writer writer = {dice, source, 2, macros};
    for (unsigned i = 0; i < 3; i++) {
        write_statement(&writer, format("MACRO m%u", i));
        g_ptr_array_add(macros, write_block(&writer, 2));
        write_statement(&writer, "ENDMACRO");
    }
    GArray *rows = write_block(&writer, 25);
    g_autoptr(GString) listing = g_string_new(NULL);
    GByteArray *code = g_byte_array_new();
    for (unsigned i = 0; i < rows->len; i++) {
        const Row *row = &g_array_index(rows, Row, i);
        if (row->chain != NULL) {
            g_string_append_printf(listing, "     %04X   %02X         ", OVERLAYS + code->len, row->opcode);
            g_byte_array_append(code, &row->opcode, 1);
        }
        g_string_append_printf(listing, "%s\n", row->text);
    }
    write_text("game.asm", source->str);
    write_text("game.lst", listing->str);
    GBytes *bytes = keep(g_byte_array_free_to_bytes(code), (GDestroyNotify)g_bytes_unref);
    write_bbc_disc("game.ssd", DFS_BOOT_RUN, (BbcTestFile[]){{"!BOOT", OVERLAYS, OVERLAYS, bytes}, {0}});
    return rows;
}

/* With a constant that is unknown, links of a chain may be left out. */
TEST(random_sources_get_their_true_lines)
{
    for (uint32_t seed = 0; seed < test_seeds(12); seed++) {
        const GArray *rows = write_random_game(seed, seed % 2 == 0 ? "ONE = 1\n" : "ONE =? 1\n");
        const BbcGame game = open_bbc_game();
        assert_string_equal(warning_of(game.symbols), "");
        for (unsigned i = 0, address = OVERLAYS; i < rows->len; i++) {
            const char *truth = g_array_index(rows, Row, i).chain;
            const char *chain = truth != NULL ? bbc_chain(game, (uint16_t)address++) : NULL;
            g_auto(GStrv) links = g_strsplit(chain != NULL ? chain : "", " ", -1);
            if (truth != NULL && seed % 2 == 0)
                assert_string_equal(chain, truth);
            for (char **link = links; *link != NULL; link++)
                assert_contains(format(" %s ", truth), format(" %s ", *link));
        }
    }
}

int test_beebasm(void)
{
    const struct CMUnitTest tests[] = {
        CASE(the_language_is_followed_however_it_is_saved),
        CASE(code_has_lines_where_the_ram_holds_it),
        CASE(doubt_gives_no_line_or_the_call),
        CASE(a_source_that_has_changed_gets_a_warning_and_no_lines),
        CASE(a_listing_or_a_source_past_its_limit_is_not_matched),
        CASE(a_listing_of_another_build_gets_a_warning_and_no_lines),
        CASE(what_is_lacking_costs_only_its_own_lines),
        CASE(dumps_give_names),
        CASE(constants_are_worked_out_as_beebasm_does),
        CASE(random_sources_get_their_true_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
