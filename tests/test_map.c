/* The map's regions and totals, hints, runs, pictures and options. */
#include "support/bbc_discs.h"
#include "support/c64_source.h"
#include "support/maps.h"

static const char *region_in(json_t *report, unsigned address)
{
    return region_at(json_at(report, "regions"), address);
}

static void assert_whole(json_t *report)
{
    json_t *regions = json_at(report, "regions");
    long long end = 0x10000;
    for (size_t i = 0; i < json_array_size(regions); i++) {
        json_t *region = json_array_get(regions, i);
        assert_int_equal(number_at(region, "start") + number_at(region, "bytes"), end);
        end = number_at(region, "start");
    }
    assert_int_equal(end, 0);
    assert_int_equal(number_at(report, "totals.all.bytes"), 0x10000);
}

TEST(each_machine_has_its_own_areas_and_the_regions_cover_every_address)
{
    make_c64_game(" sta $FB| sta ($FB),y| lda #$40| sta $FC| rts");
    json_t *report = flyback_json("map game.prg", 0);
    assert_whole(report);
    assert_string_equal(region_in(report, 0x0801), "code 0801-0815");
    assert_string_equal(region_in(report, 0x0816), "free 0816-3FFF");
    assert_string_equal(region_in(report, 0x4000), "unknown 4000-9FFF");
    assert_string_equal(region_in(report, 0x0400), "screen 0400-07FF");
    assert_string_equal(region_in(report, 0xD020), "hardware D000-DFFF");
    assert_contains(text_at(report, "notes.1"), "$4000-$9FFF counts as used");

    make_spectrum_game(" ld sp,$C000| jr $");
    assert_whole(report = flyback_json("map game.tap", 0));
    assert_string_equal(region_in(report, 0xBFFF), "stack BF00-BFFF");
    assert_string_equal(region_in(report, 0x5C00), "system 5C00-5CCA");
    assert_int_equal(number_at(report, "totals.rom.bytes"), 16384);

    make_spectrum_game(" jr $");
    assert_contains(region_in(flyback_json("map game.tap", 0), 0x7F80), "stack");

    make_atari_game(" seg.u variables| org $80|score ds 3| seg code| org $F000|boot inc score| jmp boot| org "
                    "$F7FC| .word boot, boot");
    assert_whole(report = flyback_json("map game.bin", 0));
    assert_string_equal(region_in(report, 0x83), "stack 0083-00FF");
    assert_string_equal(region_in(report, 0xF005), "unused F005-F7FB");
    assert_string_equal(region_in(report, 0xF800), "hardware F800-FFFF");
}

/* Variables take over a buffer that they fill half of, and what is left of it is a gap. */
TEST(hints_and_the_listing_share_out_a_bbc_micros_memory)
{
    write_lines("game.asm", " * = $0300|state * = * + 100| * = $0900|few * = * + 3| * = $1900|boot lda "
                            "state| sta few| jmp boot|handler rts");
    run_tool("acme -f plain -o code -r game.lst game.asm");
    write_text("hints.lua",
               "\xEF\xBB\xBF"
               "entry 'handler'\r\nregion { 'screen', start = 0x5800, bytes = 0x2800, kind = 'screen' }\r\n"
               "region { 'printer', start = 0x880, bytes = 64, kind = 'free' } region { 'pool', start = "
               "0x2000, bytes = 16, kind = 'heap' }");
    json_t *report = flyback_json("map --machine bbc --symbols game.lst --hints hints.lua", 0);
    assert_whole(report);
    assert_string_equal(advice_in(json_at(report, "findings"), "unused unreachable"),
                        "unused state * = * + 100 28; unused printer is free, by a hint 64");
    assert_string_equal(region_in(report, 0x0903), "system 0903-0AFF");
    assert_string_equal(region_in(report, 0x3000), "free 2010-57FF");
    assert_int_equal(number_at(report, "totals.system.unused"), 64);
    assert_int_equal(number_at(report, "totals.shared.bytes"), 0x2800 + 256);
    assert_int_equal(number_at(report, "totals.workspace.bytes"), 128 + 3 + 16);
    assert_string_equal(region_in(flyback_json("map --machine bbc --symbols game.lst", 0), 0x3000),
                        "screen 3000-7FFF");
}

TEST(bad_hints_and_overlaps_are_named_by_their_places)
{
    static const char *const BAD[][2] = {
        {"\nentry 'bot'", "hints.lua:2: the listing has no label \"bot\"; did you mean \"boot\"?"},
        {"entry(0x5000)", "hints.lua:1: the listing has no code at $5000"},
        {"region { 'a', start = 0xFFFF, bytes = 2, kind = 'used' }", "hints.lua:1: region: bytes must be"},
        {"region { 'a', start = 1, bytes = 2, kind = 'heep' }",
         "kind must be screen, stack, heap, used or free"},
        {"region { 'a', start = 1, bytes = 2 }", "region needs kind"},
        {"region { 'a', start = 'boot', bytes = 9, kind = 'used' }\nregion { 'b', start = 0x810, bytes = 9, "
         "kind = 'free' }",
         "hints.lua:2: the region \"b\" overlaps \"a\" of line 1, from $0810 to $0815"},
        {"regoin {}", "hints.lua:1:"}};
    make_c64_game("boot inx| iny| jmp boot| * = $0810, overlay|over !byte 1, 2, 3");
    for (size_t i = 0; i < G_N_ELEMENTS(BAD); i++) {
        write_text("hints.lua", BAD[i][0]);
        assert_refused("map --machine c64 --symbols game.lst --hints hints.lua", 2, BAD[i][1]);
    }
    assert_contains(flyback("map --machine c64 --symbols game.lst").err,
                    "game.asm:5 overlaps game.asm:7, by 2 bytes from $0810");
    write_text("hints.lua", "region { 'screen', start = 0x80F, bytes = 99, kind = 'screen' }");
    assert_string_equal(
        flyback("map --machine c64 --symbols game.lst --hints hints.lua").err,
        "flyback: warning: hints.lua:1: the region \"screen\" overlaps game.asm:5, at $080F\n");
}

TEST(without_a_start_no_code_is_called_unreachable)
{
    write_lines("game.asm", " * = $C000|helper rts|go jsr helper| jmp go|dead rts");
    run_tool("acme -f cbm -o game.prg -r game.lst game.asm");
    json_t *report = flyback_json("map --machine c64 --symbols game.lst", 0);
    assert_string_equal(advice_in(json_at(report, "findings"), "unreachable"), "");
    assert_contains(text_at(report, "notes.0"), "entry \"LABEL\"");
    assert_string_equal(advice_of("game.prg --entry 0xC001", "unreachable"), "unreachable dead rts 1");
    write_text("game.hints.lua", "entry 'dead' entry(0xC001)");
    assert_string_equal(advice_of("game.prg --entry 0xC001", "unreachable"), "");
}

/* The addresses here are worked out, so that no reading of the source could know them. */
TEST(a_run_withdraws_what_it_contradicts_and_keeps_the_rest)
{
    make_c64_game(" sei| ldx #7| inx| stx $FC| stx $FE| ldx #$3F| inx| stx $FB| inx| stx $FD| ldy #0| sta "
                  "first| lda ($FB),y| stx first| ldx first| stx $0400| ldy #1| lda ($FB),y| sta $0401| jmp "
                  "($00FD)| * = $083F|other rts|first !byte 0|hidden jmp *|dead rts");
    assert_string_equal(advice_of("game.prg", "unreachable no-effect"),
                        "unreachable hidden jmp * 3; unreachable dead rts 1; no-effect sta first 3");
    json_t *report = flyback_json("map game.prg --frames 2", 0);
    assert_string_equal(advice_in(json_at(report, "withdrawn"), "unreachable no-effect"),
                        "unreachable hidden jmp * 3; no-effect sta first 3");
    assert_string_equal(advice_in(json_at(report, "findings"), "unreachable no-effect"),
                        "unreachable dead rts 1");
}

TEST(a_run_measures_the_stack_the_heaps_and_what_was_touched)
{
    make_c64_game(
        " sei| ldx #$FF| txs| ldx #9| lda #0|- sta $0120,x| dex| bpl -| ldx #15|- txa| sta $0100,x| dex| bpl "
        "-| ldy #3| jsr deep| lda #$38| sta $D018| jmp *|deep dey| beq +| jsr deep|+ rts");
    write_text("game.hints.lua", "region { 'heap', start = 0x100, bytes = 256, kind = 'heap' }");
    json_t *report = flyback_json("map game.prg --frames 3 --heat heat.png", 0);
    assert_whole(report);
    assert_int_equal(number_at(report, "stack.low"), 0x1FA);
    assert_int_equal(number_at(report, "stack.room"), 0x1FA - 0x110);
    assert_int_equal(number_at(report, "heaps.0.high"), 0x10F);
    assert_string_equal(region_in(report, 0x110), "stack 0110-01FF");
    assert_contains(region_in(report, 0x0C00), "screen 0C00-");
    assert_contains(flyback("map game.prg --frames 3").out,
                    "down to $01FA, which left 234 bytes above $010F (heap)");
    g_autoptr(Picture) heat = picture_read_png("heat.png", NULL);
    const Rgba *code = picture_at(heat, heat->width - 16 - 3 * (256 - 0x12), heat->height - 16 - 3 * 9);
    assert_true(code->green > 100 && code->red == 0);
}

TEST(a_2600_that_clears_its_ram_does_not_use_it_all)
{
    make_atari_game(
        " seg.u variables| org $80|score ds 1|spare ds 1| seg code| org $F000|boot ldx #0| txa|clear dex| "
        "txs| pha| bne clear|again jsr sub| jmp again|sub inc score| rts| org $FFFC| .word boot, boot");
    json_t *report = flyback_json("map game.bin --frames 2", 0);
    assert_int_equal(number_at(report, "stack.bytes"), 2);
    assert_int_equal(number_at(report, "stack.room"), 124);
    assert_contains(advice_in(json_at(report, "findings"), "unused"), "unused spare ds 1 1; unused rts");
    assert_int_equal(number_at(report, "free"), number_at(flyback_json("map game.bin", 0), "free"));
}

TEST(an_image_has_a_grey_pixel_for_each_byte_of_the_files)
{
    write_data("one.bin", "\x01\x02\x03", 3);
    write_data("two.bin", "\xFF\x80", 2);
    assert_int_equal(number_at(flyback_json("map one.bin two.bin --image both.png", 0), "image.side"), 3);
    g_autoptr(Picture) picture = picture_read_png("both.png", NULL);
    static const uint8_t GREYS[] = {1, 2, 3, 0xFF, 0x80, 0, 0, 0, 0};
    for (unsigned i = 0; i < G_N_ELEMENTS(GREYS); i++)
        assert_memory_equal(&picture->pixels[i], (&(Rgba){GREYS[i], GREYS[i], GREYS[i], 0xFF}), sizeof(Rgba));
    write_bbc_disc(
        "game.ssd", DFS_BOOT_RUN,
        (BbcTestFile[]){{"ONE", 0, 0, read_data("one.bin")}, {"TWO", 0, 0, read_data("two.bin")}, {0}});
    assert_int_equal(flyback("map game.ssd --image disc.png").status, 0);
    assert_true(g_bytes_equal(read_data("disc.png"), read_data("both.png")));
    assert_refused("map one.bin two.bin --image two.bin", 2, "would be written over");
}

TEST(growth_is_listed_and_a_margin_can_fail)
{
    make_c64_game("boot jsr draw| jmp boot|draw inx| rts|old !byte 1, 2, 3, 4");
    const Outcome before = flyback("map game.prg --json");
    write_text("old.json", before.out);
    make_c64_game("boot jsr draw| jmp boot|draw inx| inx| inx| inx| inx| rts|new !byte 1, 2, 3");
    json_t *report = flyback_json("map game.prg --against old.json --png map.png", 0);
    assert_true(exists("map.png"));
    g_autoptr(GString) changes = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(json_at(report, "growth")); i++)
        g_string_append_printf(changes, "%s %lld, ", text_at(report, format("growth.%zu.name", i)),
                               number_at(report, format("growth.%zu.change", i)));
    assert_string_equal(changes->str, "code and data 3, free -3, unused -3, draw 4, new 3, old -4, ");
    assert_contains(flyback("map game.prg --against old.json").out, "     +4       6  routine   draw\n");
    const long long free = number_at(report, "free");
    assert_int_equal(flyback(format("map game.prg --min-free %lld", free)).status, 0);
    const Outcome short_of = flyback(format("map game.prg --min-free %lld", free + 1));
    assert_int_equal(short_of.status, 1);
    assert_contains(short_of.err, "1 short of --min-free");
    assert_refused("map game.prg --against game.asm", 2, "game.asm:1: ");
    assert_refused("map --machine bbc --symbols game.lst --against old.json", 2,
                   "old.json is not a map of the BBC Micro");
}

TEST(a_call_that_cannot_be_met_says_what_it_lacks)
{
    make_c64_game(" jmp *");
    assert_refused("map", 2, "which program or listing");
    assert_refused("map --symbols game.lst", 2, "--machine");
    assert_refused("map --machine c64 --symbols game.lst --frames 5", 2, "a run needs the program");
    assert_refused("map game.prg --min-free lots", 2, "--min-free needs");
    assert_refused("map game.prg --symbols game.lst --png game.lst", 2, "would be written over");
    assert_int_equal(remove("game.lst"), 0);
    assert_refused("map game.prg", 2, "needs the assembler's listing, or a run");
    assert_string_equal(region_in(flyback_json("map game.prg --frames 1", 0), 0x080D), "workspace 080D-080F");
}

TEST(build_gives_the_summary_of_the_map_of_what_it_makes)
{
    write_text("scene.lua", "machine 'bbc' score {} reserve { 'song', start = 0x3F00, bytes = 16 }");
    const Outcome built = flyback("build scene.lua -o out --frames 5");
    assert_contains(built.out, "\n  in all              65536 ");
    json_t *summary = json_at(flyback_json("build scene.lua -o out --frames 5", 0), "map");
    json_t *report = flyback_json(format("map '%s'", files_in("out", ".ssd")[0]), 0);
    assert_true(json_equal(json_at(summary, "totals"), json_at(report, "totals")));
    assert_string_equal(region_in(report, 0x3F00), "workspace 3F00-3F0F");
    assert_string_equal(region_in(report, 0x4000), "screen 4000-57FF");
    assert_int_equal(json_array_size(json_at(report, "warnings")), 0);
}

int test_map(void)
{
    const struct CMUnitTest tests[] = {
        CASE(each_machine_has_its_own_areas_and_the_regions_cover_every_address),
        CASE(hints_and_the_listing_share_out_a_bbc_micros_memory),
        CASE(bad_hints_and_overlaps_are_named_by_their_places),
        CASE(without_a_start_no_code_is_called_unreachable),
        CASE(a_run_withdraws_what_it_contradicts_and_keeps_the_rest),
        CASE(a_run_measures_the_stack_the_heaps_and_what_was_touched),
        CASE(a_2600_that_clears_its_ram_does_not_use_it_all),
        CASE(an_image_has_a_grey_pixel_for_each_byte_of_the_files),
        CASE(growth_is_listed_and_a_margin_can_fail),
        CASE(a_call_that_cannot_be_met_says_what_it_lacks),
        CASE(build_gives_the_summary_of_the_map_of_what_it_makes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
