/* One program in each assembler's dialect gives the same map. */
#include "support/c64_source.h"
#include "support/maps.h"

#define ALL "unused unreachable no-effect alias"

static void assert_found(const char *arguments, const char *space, const char *gap, const char *dead,
                         const char *idle)
{
    assert_string_equal(advice_of(arguments, ALL),
                        format("unused %s 2; %sunreachable %s 2; no-effect %s 2; alias second = list+4 1",
                               space, gap, dead, idle));
}

TEST(dasm_with_variables_of_its_own)
{
    make_atari_game("COUNT = 2| seg.u variables| org $80|list ds COUNT * 2|second ds 1|spare ds 2| seg code| "
                    "org $F800|boot lda #1| lda list+4| sta second| sta $0296| jmp boot|dead inx| rts|text "
                    ".byte \"some text\", 0| org $FFFC| .word boot, boot");
    const char *gap = "unused text .byte \"some text\", 0 2020; ";
    assert_found("game.bin", "spare ds 2", gap, "dead inx", "boot lda #1");
    assert_int_equal(remove("game.asm"), 0);
    assert_int_equal(
        json_array_size(json_at(flyback_json("map --machine atari2600 --symbols game.lst", 0), "findings")),
        5);
}

TEST(dasm_with_macros_whose_file_is_not_found)
{
    write_lines("game.h", " mac go| lda #>(play{1} - 1)| pha| lda #<(play{1} - 1)| pha| rts| endm");
    make_atari_game(" list off| include \"game.h\"| list on| seg code| org $F000|boot| go 1|play1 jmp "
                    "boot|dead rts| org $FFFC| .word boot, boot");
    assert_string_equal(advice_of("game.bin", "unreachable"), "unreachable dead rts 1");
    assert_int_equal(remove("game.h"), 0);
    assert_string_equal(advice_of("game.bin", "unreachable"), "unreachable dead rts 1");
}

TEST(acme_with_code_that_runs_elsewhere)
{
    make_c64_game(
        " ldx #1|- lda stored,x| sta far,x| dex| bpl -| jmp far|stored !pseudopc $C000 {|far inx| rts|}");
    json_t *report = flyback_json("map game.prg", 0);
    assert_string_equal(advice_in(json_at(report, "findings"), "alias unreachable no-effect"), "");
    assert_string_equal(region_at(json_at(report, "regions"), 0x081B), "code 081B-081C");
    assert_string_equal(region_at(json_at(report, "regions"), 0xC000), "code C000-C001");
}

TEST(a_c_librarys_stack_and_heap_are_not_free)
{
    write_text("game.c", "#include <stdlib.h>\nint main(void) { return malloc(9) == 0; }\n");
    run_tool("cl65 -t c64 -g -Wl --dbgfile,game.dbg -o game.prg game.c");
    json_t *regions = json_at(flyback_json("map game.prg", 0), "regions");
    assert_string_equal(region_at(regions, 0xCFFF), "unknown C000-CFFF");
    assert_string_equal(region_at(regions, 0x07FF), "screen 0400-07FF");
}

TEST(acme_without_its_symbol_file)
{
    write_lines("game.asm", "COUNT = 2| * = $C000|boot lda #1| lda list+4| sta second| sta $0400| jmp "
                            "boot|dead inx| rts|list !skip COUNT * 2|second !skip 1|spare !skip 2| !byte 0");
    run_tool("acme -f cbm -o game.prg -r game.lst game.asm");
    assert_found("--machine c64 --symbols game.lst", "spare !skip 2", "", "dead inx", "boot lda #1");
}

TEST(ca65_with_the_program_for_its_bytes)
{
    write_lines("game.asm",
                " .byte 1, 8, " SYS_LINE "|boot: lda #1| lda list+4| sta second| sta $0400| jmp boot|dead: "
                "inx| rts| .bss|list: .res 4|second: .res 1|spare: .res 2");
    write_text("game.cfg", "MEMORY { M: start = $7FF, size = $1000, file = %O; } SEGMENTS { CODE: load = M; "
                           "BSS: load = M, type = bss; }");
    run_tool("ca65 -g game.asm -o game.o");
    run_tool("ld65 -C game.cfg game.o -o game.prg --dbgfile game.dbg");
    assert_found("game.prg", "spare: .res 2", "", "dead: inx", "boot: lda #1");
    json_t *report = flyback_json("map --machine c64 --symbols game.dbg", 0);
    assert_string_equal(advice_in(json_at(report, "findings"), "unreachable no-effect"), "");
    assert_contains(text_at(report, "notes.0"), "game.asm:2: the listing does not have this code's bytes");
}

TEST(tass_with_its_source)
{
    write_lines("game.asm", " * = $C000|boot lda #1| lda list+4| sta second| sta $0400| jmp boot|dead inx| "
                            "rts|list .fill 4|second .byte ?|spare .fill 2");
    run_tool("64tass -q game.asm -o game.prg -L game.lst");
    assert_found("--machine c64 --symbols game.lst", "spare .fill 2", "", "dead inx", "boot lda #1");
    write_text("my game.asm", read_text("game.asm"));
    run_tool("64tass -q 'my game.asm' -o other.prg -L other.lst");
    assert_found("--machine c64 --symbols other.lst", "spare .fill 2", "", "dead inx", "boot lda #1");
    edit_file("game.asm", "sta $0400", "stx $0400");
    assert_refused("map --machine c64 --symbols game.lst", 2, "near game.asm:5");
}

TEST(pasmo_with_its_source)
{
    make_spectrum_game(" ld a,1| ld a,(list+4)| ld (second),a| ld ($C000),a| jr first|dead: inc a| "
                       "ret|list: defs 4|second: defs 1|spare: defs 2");
    assert_found("game.tap", "spare: defs 2", "", "dead: inc a", "ld a,1");
    edit_file("game.asm", "jr first", "jp first");
    assert_refused("map game.tap", 2, "game.asm:7");
}

/* BeebAsm and sjasmplus are not run. These are their listings as they write them. */
TEST(beebasm_with_sizes_that_only_its_source_has)
{
    write_lines(
        "game.asm",
        "COUNT = 2|ORG &8A|.list SKIP COUNT * 2 - 1 + 1|.second SKIP 1|.spare SKIP COUNT|.zp_end|ORG "
        "&2000|.boot LDA #1|LDA list+4|STA second|STA &7C00|JMP boot|.dead INX|RTS|SAVE \"G\", boot, P%");
    write_lines("game.lst",
                ".list|     008A|.second|     008E|.spare|     008F|.zp_end|.boot|     2000   A9 01      LDA "
                "#&01|     2002   A5 8E      LDA &8E|"
                "     2004   85 8E      STA &8E|     2006   8D 00 7C   STA &7C00|     2009   4C 00 20   JMP "
                "&2000|.dead|     200C   E8         INX|     200D   60         RTS|Saving file 'G'");
    assert_found("--machine bbc --symbols game.lst", ".spare SKIP COUNT", "", ".dead INX", ".boot LDA #1");
    const char *listing = read_text("game.lst");
    write_lines(
        "both.lst",
        format("%s.other|     3000   60         RTS|.unnamed|     3001   60         RTS|Saving file 'O'",
               listing));
    assert_string_equal(advice_of("--machine bbc --symbols both.lst --source game.asm", "unreachable"),
                        "unreachable .dead INX 2");
    edit_file("game.asm", "STA second", "STX second");
    assert_refused("map --machine bbc --symbols game.lst", 2, "near game.asm:10");
    assert_int_equal(remove("game.asm"), 0);
    json_t *report = flyback_json("map --machine bbc --symbols game.lst", 0);
    assert_string_equal(advice_in(json_at(report, "findings"), "unreachable no-effect"), "");
    assert_contains(text_at(report, "notes.0"), "--source");
}

TEST(sjasmplus_by_its_listing)
{
    write_lines("game.asm", " org $8000|boot: ld a,1| ld a,(list+4)| ld (second),a| ld ($C000),a| jr "
                            "boot|dead: inc a| ret|list: ds 4|second: ds 1|spare: ds 2");
    write_lines("game.lst",
                "# file opened: game.asm| 1    0000               org $8000| 2    8000 3E 01        boot: ld "
                "a,1| 3    8002 3A 13 80      ld a,(list+4)|"
                " 4    8005 32 13 80      ld (second),a| 5    8008 32 00 C0      ld ($C000),a| 6    800B 18 "
                "F3         jr boot| 7    800D 3C           dead: inc a|"
                " 8    800E C9            ret| 9    800F 00 00 00...  list: ds 4|10    8013 00           "
                "second: ds 1|11    8014 00 00        spare: ds 2|# file closed: game.asm");
    assert_found("--machine spectrum --symbols game.lst", "spare: ds 2", "", "dead: inc a", "boot: ld a,1");
    assert_refused("map --machine c64 --symbols game.lst", 2, "game.lst has no code for the Commodore 64");
}

TEST(a_listing_of_another_build_or_source_is_refused_with_the_place)
{
    make_c64_game(" ldx #1| ldy #2| stx $0400| sty $0401| inx| rts");
    const char *listing = read_text("game.lst");
    make_c64_game(" ldx #1| ldy #2| stx $0400| sty $0402| inx| rts");
    write_text("game.lst", listing);
    assert_refused("map game.prg", 2,
                   "game.lst is from another build than game.prg: they part at $0814 (game.asm:6)");
    assert_refused("map --machine c64 --symbols game.lst", 2, "game.asm:6: the source has changed");
}

TEST(a_damaged_listing_never_does_harm)
{
    make_c64_game("!macro two { inx : iny }|boot +two| lda table,x| jsr sub| jmp boot|sub sta spare| "
                  "rts|table !text \"some text\"|spare !skip 9| !pseudopc $C000 {|far rts|}");
    const char *whole = read_text("game.lst");
    for (uint32_t seed = 0; seed < test_seeds(40); seed++) {
        g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
        char *text = (char *)format("%s", whole);
        for (unsigned i = 0; i < 4; i++)
            text[g_rand_int_range(dice, 0, (int)strlen(whole))] =
                "0f8*$!{} \n"[g_rand_int_range(dice, 0, 10)];
        write_text("game.lst", text);
        const int status = flyback("map --machine c64 --symbols game.lst").status;
        assert_true(status == 0 || status == 2);
    }
}

int test_map_assemblers(void)
{
    const struct CMUnitTest tests[] = {CASE(dasm_with_variables_of_its_own),
                                       CASE(dasm_with_macros_whose_file_is_not_found),
                                       CASE(acme_with_code_that_runs_elsewhere),
                                       CASE(a_c_librarys_stack_and_heap_are_not_free),
                                       CASE(acme_without_its_symbol_file),
                                       CASE(ca65_with_the_program_for_its_bytes),
                                       CASE(tass_with_its_source),
                                       CASE(pasmo_with_its_source),
                                       CASE(beebasm_with_sizes_that_only_its_source_has),
                                       CASE(sjasmplus_by_its_listing),
                                       CASE(a_listing_of_another_build_or_source_is_refused_with_the_place),
                                       CASE(a_damaged_listing_never_does_harm)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
