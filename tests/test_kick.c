/* KickAssembler is not run: these tests write its dumps themselves. */
#include "support/maps.h"
#include "support/running_lines.h"

static const Syntax KICK = {"BasicUpstart2(start)\nstart: jmp *",
                            "//",
                            ".byte",
                            ".macro %s(value) {",
                            "}",
                            "value",
                            "\t%s(7)",
                            ".if (%s == 1) {",
                            "} else {",
                            "}",
                            ".for (var i = 0; i < %s; i++) {",
                            "}",
                            "#import \"%s\"",
                            ".pseudopc $c000 {",
                            "}"};

static const uint8_t OPENING[] = {1, 8, 11, 8, 0, 0, 158, '2', '0', '6', '1', 0, 0, 0, 0x4C, 0x0D, 0x08};

static void write_dump(const char *path, const char *sources, const char *segments, const char *labels)
{
    write_text(
        path,
        format("<C64debugger version=\"1.0\">\r\n   <Sources values=\"INDEX,FILE\">\r\n"
               "      0,KickAss.jar:/include/autoinclude.asm\r\n%s   </Sources>\r\n%s"
               "   <Labels values=\"SEGMENT,ADDRESS,NAME,START,END,FILE_IDX,LINE1,COL1,LINE2,COL2\">\r\n%s   "
               "</Labels>\r\n</C64debugger>\r\n",
               sources, segments, labels));
}

static const char *segment(const char *name, const char *rows)
{
    return format("   <Segment name=\"%s\" dest=\"\">\n      <Block name=\"<a & b>\">\n%s      </Block>\n   "
                  "</Segment>\n",
                  name, rows);
}

static unsigned file_number(const char *name)
{
    return g_str_has_prefix(name, "part") ? 2 + (unsigned)g_ascii_strtoull(name + strlen("part"), NULL, 10)
                                          : 1;
}

/* game.prg and game.dbg, as made on another machine. A row names only the innermost line. */
static const GArray *write_random_game(uint32_t seed)
{
    GArray *truth = (GArray *)write_random_source(&KICK, seed);
    g_autoptr(GByteArray) program = g_byte_array_append(g_byte_array_new(), OPENING, sizeof OPENING);
    g_autoptr(GString) sources = g_string_new(NULL);
    g_autoptr(GString) rows = g_string_new("$0801,$080c,0,56,2,56,6\n$080d,$080f,1,2,8,2,10\n");
    g_autoptr(GString) labels = g_string_new(NULL);
    for (unsigned i = 0; i < truth->len; i++) {
        TrueStatement *at = &g_array_index(truth, TrueStatement, i);
        const unsigned file = file_number(at->file);
        g_byte_array_append(program, at->bytes, at->size);
        g_string_append_printf(sources, "%u,%s%s\n", file,
                               seed % 2 ? "C:\\R&D\\game, new\\" : "/home/ann/game/", at->file);
        g_string_append_printf(rows, "$%04x,$%04x,%u,%u,%u,%u,%u\n", at->stored, at->stored + at->size - 1,
                               file, at->line, at->column, at->line, at->column + (at->is_code ? 2 : 4));
        const unsigned line = at->line - (at->column == 2);
        if (at->label != NULL)
            g_string_append_printf(labels, "Default,$%04x,%s,%u,%u,1,%u,%zu\n", at->address, at->label, file,
                                   line, line, strlen(at->label) + 1);
        at->chain = format("%s:%u", at->file, at->line);
    }
    write_data("game.prg", program->data, program->len);
    write_dump("game.dbg", sources->str, segment("Default", rows->str), labels->str);
    return truth;
}

TEST(random_sources_get_their_true_lines_in_a_moved_checkout)
{
    for (uint32_t seed = 0; seed < test_seeds(10); seed++) {
        const GArray *truth = write_random_game(seed);
        assert_int_equal(judge_lines(symbols_of("game.prg", NULL, NULL), truth), 100);
    }
    survive_damage("game.prg", "game.dbg");
    survive_damage("game.prg", "game.asm");
}

TEST(packed_programs_keep_their_lines)
{
    unsigned kept = 0;
    const uint32_t seeds = test_seeds(4);
    for (uint32_t seed = 0; seed < seeds; seed++) {
        const GArray *truth = write_random_game(seed);
        kept += judge_packed_lines(truth, seed);
    }
    assert_in_range(kept, 90 * seeds, 100 * seeds);
}

TEST(a_map_follows_names_through_a_file_of_constants)
{
    write_lines("game.asm", "start: lda #<handler // dead| jmp start|kept: inx| rts|dead: iny| rts");
    write_text("names.asm", ".label handler = kept\n");
    write_data("game.prg",
               "\x01\x08\x0B\x08\0\0\x9E"
               "2061\0\0\0\xA9\x12\x4C\x0D\x08\xE8\x60\xC8\x60",
               23);
    write_dump("game.dbg", "1,game.asm\n2,names.asm\n",
               segment("Default", "$080d,$080e,1,1,8,1,10\n$080f,$0811,1,2,2,2,4\n$0812,$0812,1,3,7,3,9\n$"
                                  "0813,$0813,1,4,2,4,4\n$0814,$0814,1,5,7,5,9\n$0815,$0815,1,6,2,6,4\n"),
               "Default,$080d,start,1,1,1,1,6\nDefault,$0812,kept,1,3,1,3,5\nDefault,$0814,dead,1,5,1,5,5\n");
    assert_string_equal(advice_of("game.prg", "unreachable"), "unreachable dead: iny 2");
}

static void write_small_game(const char *folder)
{
    write_text("copy/src/main.asm", "start: jmp start\n");
    write_text("copy/src/Lib/main.asm", "// \xC3\xA9\n/* \xC3\xA9 */ inx\n");
    g_autoptr(GByteArray) program = g_byte_array_append(g_byte_array_new(), OPENING, sizeof OPENING);
    write_data("copy/bin/game.prg", g_byte_array_append(program, (const uint8_t *)"\xE8", 1)->data,
               sizeof OPENING + 1);
    write_dump("copy/bin/game.dbg", format("1,%s/src/main.asm\n2,%s/src/lib/main.asm\n", folder, folder),
               segment("Default", "$080d,$080f,1,1,8,1,10\n$0810,$0810,2,2,9,2,11\n"),
               "Default,$080d,start,1,1,1,1,6\n");
}

TEST(a_copy_leads_to_its_own_files_by_their_longest_tails)
{
    write_text("original/src/main.asm", "start: jmp start\n");
    write_small_game(keep(g_canonicalize_filename("original", NULL), g_free));
    const Symbols *symbols = symbols_of("copy/bin/game.prg", NULL, NULL);
    assert_string_equal(chain_of(symbols, in_c64(0x080D)), "copy/src/main.asm:1");
    assert_string_equal(chain_of(symbols, in_c64(0x0810)), "copy/src/Lib/main.asm:2");
    assert_string_equal(name_of(symbols, in_c64(0x0810)), "start+3");
}

TEST(a_changed_program_or_source_or_a_cut_dump_gets_a_warning_and_no_lines)
{
    static const char *const EDITS[][4] = {
        {"copy/src/main.asm", "start:", "\nstart:", "copy/src/main.asm has changed since"},
        {"copy/src/Lib/main.asm", "inx", "iny", "is from another build"},
        {"copy/bin/game.dbg", "</C64debugger>", "", "damaged or cut off"}};
    for (size_t i = 0; i < G_N_ELEMENTS(EDITS); i++) {
        write_small_game("D:");
        edit_file(EDITS[i][0], EDITS[i][1], EDITS[i][2]);
        const Symbols *symbols = symbols_of("copy/bin/game.prg", NULL, NULL);
        assert_contains(warning_of(symbols), EDITS[i][3]);
        assert_int_equal(symbols->spans->len, 0);
    }
}

TEST(without_sources_a_patch_over_a_binary_has_the_dumps_own_names)
{
    write_data("game.prg", OPENING, sizeof OPENING);
    write_dump("game.dbg", "1,C:\\game\\patch.asm\n",
               format("%s%s", segment("Base", "$0801,$080f,1,19,16,19,23\n"),
                      segment("Patch", "$080d,$080f,1,8,3,8,5\n")),
               "");
    const Symbols *symbols = symbols_of("game.prg", NULL, NULL);
    assert_string_equal(chain_of(symbols, in_c64(0x080C)), "C:\\game\\patch.asm:19");
    assert_string_equal(chain_of(symbols, in_c64(0x080D)), "C:\\game\\patch.asm:8");
    edit_file("game.dbg", "$080d,$080f", "$080d,$080e");
    assert_contains(warning_of(symbols_of("game.prg", NULL, NULL)), "another build");
}

TEST(segments_go_to_the_banks_that_hold_their_code)
{
    static uint8_t banks[3][0x2000] = {{9, 0x80, 9, 0x80, 0xC3, 0xC2, 0xCD, '8', '0', 0x4C, 9, 0x80, 0xE8},
                                       {[9] = 0xC8, 0x60},
                                       {[9] = 0xCA, 0x60}};
    write_data("banks", banks, sizeof banks);
    wrap_cartridge("banks");
    write_text(
        "game.asm",
        "reset: jmp reset\n.pseudopc target() { // }\ncopied:\n inx\n}\n dex\n rts\n iny\n rts\n rts\n");
    write_dump("game.dbg", "1,/tmp/x/game.asm\n",
               format("%s%s%s", segment("Boot", "$8009,$800b,1,1,8,1,10\n$800c,$800c,1,4,2,4,4\n"),
                      segment("Last", "$8009,$8009,1,6,2,6,4\n$800a,$800a,1,7,2,7,4\n"),
                      segment("Middle", "$8009,$8009,1,8,2,8,4\n$800a,$800a,1,9,2,9,4\n")),
               "Boot,$0400,copied,1,3,1,3,7\n");
    const Symbols *symbols = symbols_of("game.crt", NULL, NULL);
    assert_string_equal(chain_of(symbols, in_cartridge(2, 0x800A)), "game.asm:7");
    assert_string_equal(chain_of(symbols, in_cartridge(1, 0x800A)), "game.asm:9");
    assert_string_equal(chain_of(symbols, in_c64(0x0400)), "game.asm:4");
    assert_string_equal(name_of(symbols, in_c64(0x0400)), "copied");
    edit_file("game.dbg", "$8009,$8009,1,6,2,6,4\n", "");
    assert_string_equal(chain_of(symbols_of("game.crt", NULL, NULL), in_cartridge(2, 0x800A)), "");
}

int test_kick(void)
{
    const struct CMUnitTest tests[] = {
        CASE(random_sources_get_their_true_lines_in_a_moved_checkout),
        CASE(packed_programs_keep_their_lines),
        CASE(a_map_follows_names_through_a_file_of_constants),
        CASE(a_copy_leads_to_its_own_files_by_their_longest_tails),
        CASE(a_changed_program_or_source_or_a_cut_dump_gets_a_warning_and_no_lines),
        CASE(without_sources_a_patch_over_a_binary_has_the_dumps_own_names),
        CASE(segments_go_to_the_banks_that_hold_their_code)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
