#include "support/bbc_lines.h"

enum { FRAME = 312 * 128, WORK = 8 * 1286, SYSTEM_AT_MOST = 2600 /* cycles of its interrupts */ };

/* Line 3 is the first of `main`. `work` takes about WORK cycles; `take_over` leaves only the vsync interrupt,
 * which counts in `tick` unless `handler` says otherwise. */
static void assemble_main(const char *main, const char *handler)
{
    write_text("start.inc", "tick = $70\n*=$1900\n inc $7c00\n jmp main\nwork ldy #8\n ldx #0\n- dex\n bne "
                            "-\n dey\n bne -\n rts\n"
                            "take_over sei\n lda #$7f\n sta $fe4e\n lda #$82\n sta $fe4e\n"
                            "hook lda #<irq\n sta $204\n lda #>irq\n sta $205\n cli\n rts\n"
                            "!macro count_frame {\n lda #<19900\n sta $fe68\n lda #>19900\n sta $fe69\n}\n"
                            "!macro vsync {\n lda #19\n jsr $fff4\n}\n"
                            "!macro timer {\n lda #$c0\n sta $fe6e\n sta $fe64\n lda #1\n sta $fe65\n}\n");
    write_text("irq.inc", format("irq\n%s lda $fc\n rti\n",
                                 handler != NULL ? handler : " inc tick\n lda #2\n sta $fe4d\n"));
    write_text("game.asm", format("!source \"start.inc\"\nmain\n%s jmp loop\n!source \"irq.inc\"\n", main));
    assemble_bbc("game.asm", "-r game.lst");
}

static json_t *check_game(unsigned frames, int status)
{
    return json_at(flyback_json(format("check game.ssd --frames %u", frames), status), "programs.0");
}

TEST(every_kind_of_wait_leaves_the_same_cycles_spare)
{
    static const char *const WAITS[] = {
        " jsr take_over\nloop lda tick\n- cmp tick\n beq -\n",
        " jsr take_over\nloop inx\n lsr tick\n bcc loop\n",
        " sei\nloop lda #2\n sta $fe4d\n- bit $fe4d\n beq -\n",
        " sei\nloop +count_frame\n jsr work\n- iny\n lda $fe6d\n and #$20\n beq -\n jmp loop\n",
        "loop +vsync\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(WAITS); i++) {
        assemble_main(format("%s jsr work\n", WAITS[i]), NULL);
        json_t *report = check_game(8, 0);
        assert_in_range(number_at(report, "spare_cycles.min"),
                        FRAME - WORK - (strstr(WAITS[i], "vsync") != NULL ? SYSTEM_AT_MOST : 200),
                        FRAME - WORK + 128);
        assert_int_equal(number_at(report, "lines.min"), 312);
        assert_int_equal(number_at(report, "lines.max"), 313);
    }
    assemble_main("loop jsr work\n", NULL);
    assert_int_equal(number_at(check_game(6, 0), "spare_cycles.mean"), 0);
}

TEST(a_change_of_mode_is_not_counted_wherever_the_run_ends)
{
    assemble_main(" ldx #10\n- stx tick\n +vsync\n ldx tick\n dex\n bne -\n lda #22\n jsr $ffee\n lda #2\n"
                  " jsr $ffee\n lda #17\n jsr $ffee\n lda #129\n jsr $ffee\n lda #12\n jsr $ffee\n"
                  "loop +vsync\n",
                  NULL);
    for (unsigned frames = 10; frames <= 30; frames += 2) {
        json_t *report = check_game(frames, 0);
        assert_int_equal(number_at(report, "lines.min"), 312);
        assert_int_equal(number_at(report, "lines.max"), 313);
        assert_in_range(number_at(report, "spare_cycles.min"), FRAME - SYSTEM_AT_MOST, FRAME);
    }
}

static json_t *assert_finding(const char *id, const char *cause, const char *place)
{
    json_t *report = check_game(12, 1);
    json_t *finding = json_at(report, "findings.0");
    assert_int_equal(json_array_size(json_at(report, "findings")), 1);
    assert_string_equal(text_at(finding, "id"), id);
    assert_contains(text_at(finding, "message"), cause);
    assert_string_equal(
        format("%s:%lld", text_at(finding, "where.0.file"), number_at(finding, "where.0.line")), place);
    return finding;
}

TEST(an_interrupt_that_is_not_acknowledged_is_a_storm)
{
    assemble_main(" jsr take_over\nloop\n", " inc tick\n");
    assert_finding("interrupt-storm", "the vsync interrupt", "irq.inc:4");
    assemble_main(" jsr hook\nloop\n", NULL);
    assert_contains(
        text_at(assert_finding("interrupt-storm", "the system VIA's timer 1", "irq.inc:6"), "hint"),
        "the operating system left it enabled");
    assemble_main(" jsr take_over\n +timer\nloop +vsync\n", NULL);
    assert_finding("interrupt-storm", "the user VIA's timer 1", "irq.inc:6");
    assemble_main(" +timer\nloop\n", NULL);
    assert_contains(
        text_at(assert_finding("interrupt-storm", "the user VIA's timer 1", "game.asm:3"), "hint"), "IRQ1V");
}

TEST(a_slow_handler_or_a_long_sei_is_no_storm)
{
    assemble_main(" jsr take_over\n +timer\nloop\n", " lda #2\n sta $fe4d\n sta $fe65\n jsr work\n");
    check_game(12, 0);
    assemble_main(" jsr take_over\n +timer\nloop cli\n sei\n jsr work\n", NULL);
    check_game(12, 0);
}

TEST(a_jam_is_a_wild_jump)
{
    assemble_main("loop +vsync\n jmp table\ntable !byte 2, 3\n", NULL);
    assert_finding("wild-jump", "a JAM", "game.asm:4");
    assemble_main("loop lda #8\n!cpu 65c02\n sta (tick)\n", NULL);
    assert_contains(text_at(assert_finding("wild-jump", "a JAM", "game.asm:3"), "hint"), "65C02");
}

TEST(a_finding_has_the_lines_of_the_overlay_that_was_loaded)
{
    copy_beebasm_sample();
    json_t *finding = assert_finding("interrupt-storm", "the user VIA's timer 1", "game.asm:53");
    assert_string_equal(text_at(finding, "where.1.symbol"), "handler");
    assert_int_equal(number_at(finding, "where.2.line"), 45);
}

static void write_later_file(const char *name, bool is_packed)
{
    GBytes *code = read_data(name);
    uint8_t *bytes = keep(g_memdup2(g_bytes_get_data(code, NULL), g_bytes_get_size(code)), g_free);
    for (size_t i = 0; i < g_bytes_get_size(code) && is_packed; i++)
        bytes[i] ^= 0x55;
    write_data("stored", bytes, g_bytes_get_size(code));
    write_bbc_disc("game.ssd", DFS_BOOT_RUN,
                   (BbcTestFile[]){{"!BOOT", BBC_TEST_ORIGIN, BBC_TEST_ORIGIN, read_data("stored")},
                                   {"GAME", 0x3000, 0x3000, read_data("stored")},
                                   {0}});
}

#define BODY                                                                                             \
    " lda #1\n sta $70\n ldx #2\n stx $71\n ldy #3\n sty $72\n clc\n adc $70\n pha\n jsr $ffee\n pla\n " \
    "tax\n"                                                                                              \
    " inx\n dey\n bit $fe4d\n jmp start\n"

static void assert_moved_code_has_lines(const char *warning, const char *chain)
{
    const BbcGame game = open_bbc_game();
    GBytes *code = read_data("code");
    assert_true(*warning != '\0' || game.symbols->warnings->len == 0);
    assert_contains(warning_of(game.symbols), warning);
    assert_string_equal(bbc_chain(game, 0x0E0C), "");
    memcpy(beeb_of(game.runner)->ram + 0x0E00, g_bytes_get_data(code, NULL), g_bytes_get_size(code));
    assert_string_equal(bbc_chain(game, 0x0E0C), chain);
}

TEST(other_assemblers_have_lines_for_files_that_move)
{
    write_text("game.asm", "*=$e00\n!macro body {\n" BODY "}\nstart +body\n" BODY);
    run_tool("acme -f plain -o code -r game.lst game.asm");
    write_later_file("code", false);
    assert_moved_code_has_lines("", "game.asm:9 game.asm:20");

    write_text("game.asm", "*=$e00\nstart\n" BODY);
    run_tool("acme -f plain -o code -r game.lst game.asm");
    write_later_file("code", true);
    assert_moved_code_has_lines("", "game.asm:9");
    edit_file("game.asm", " pha\n", " pha\n nop\n");
    run_tool("acme -f plain -o code game.asm");
    write_later_file("code", false);
    assert_moved_code_has_lines("", "");

    run_tool("rm game.lst");
    write_text("game.asm", "start:\n" BODY);
    run_tool("ca65 -g game.asm -o game.o");
    run_tool("ld65 -t none -S 0xe00 game.o -o code --dbgfile game.dbg");
    write_later_file("code", false);
    assert_moved_code_has_lines("", "game.asm:8");
}

int test_bbc_check(void)
{
    const struct CMUnitTest tests[] = {
        CASE(every_kind_of_wait_leaves_the_same_cycles_spare),
        CASE(a_change_of_mode_is_not_counted_wherever_the_run_ends),
        CASE(an_interrupt_that_is_not_acknowledged_is_a_storm),
        CASE(a_slow_handler_or_a_long_sei_is_no_storm),
        CASE(a_jam_is_a_wild_jump),
        CASE(a_finding_has_the_lines_of_the_overlay_that_was_loaded),
        CASE(other_assemblers_have_lines_for_files_that_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
