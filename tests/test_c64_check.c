#include "support/c64_source.h"

enum { FRAME = 312 * 63, BAD_LINES = 25 * 43, WORK = 4 * 1286 };

/* The raster interrupt comes every `step` lines, and counts in `tick` at line 248. `work` takes about WORK
 * cycles. Line 3 is the first of `main`. */
static void assemble_main(const char *main, unsigned step, const char *more)
{
    write_text(
        "start.inc",
        "tick = $10\n*=$0801\n!byte " SYS_LINE
        "\n sei\n lda #$7f\n sta $dc0d\n lda $dc0d\n lda #$35\n sta 1\n"
        " lda #<irq\n sta $fffe\n lda #>irq\n sta $ffff\n lda #$1b\n sta $d011\n lda "
        "#248\n sta $d012\n sta line\n"
        " lda #1\n sta $d01a\n sta $d019\n cli\n jmp main\n"
        "work ldy #4\n ldx #0\n- dex\n bne -\n dey\n bne -\n rts\n"
        "!macro timer {\n lda #<19655\n sta $dd04\n lda #>19655\n sta $dd05\n lda #$11\n sta $dd0e\n}\n"
        "changed cmp tick\n rts\nline !byte 0\n");
    write_text("irq.inc", format("irq pha\n lda line\n cmp #248\n bne +\n inc tick\n%s lda #256-%u\n+ clc\n "
                                 "adc #%u\n sta line\n sta $d012\n"
                                 " lda #1\n sta $d019\n pla\n rti\n",
                                 more, step % 248 == 0 ? 1 : step, step % 248 == 0 ? 249 : step));
    run_acme(format("!source \"start.inc\"\nmain\n%s jmp main\n!source \"irq.inc\"\n", main));
}

static json_t *check_game(int status)
{
    return json_at(flyback_json("check game.prg --frames 10", status), "programs.0");
}

static long long spare_of(const char *main, unsigned step, const char *more)
{
    assemble_main(main, step, more);
    return number_at(check_game(0), "spare_cycles.min");
}

TEST(every_kind_of_wait_leaves_the_same_cycles_spare)
{
    static const char *const WAITS[] = {
        " lda tick\n- cmp tick\n beq -\n",
        " lda #0\n sta tick\n- inx\n lda tick\n beq -\n", /* it stirs a seed */
        "- lsr tick\n bcc -\n",
        " lda tick\n- jsr changed\n beq -\n",
        "- lda $d012\n cmp #100\n bne -\n",
        "- bit $d011\n bpl -\n",
        " sei\n- iny\n lda $d019\n lsr\n bcc -\n lda #1\n sta $d019\n",
        " +timer\n- lda $dd05\n bne -\n jsr work\n jmp -\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(WAITS); i++)
        assert_in_range(spare_of(format("%s jsr work\n", WAITS[i]), 248, ""), FRAME - BAD_LINES - WORK - 150,
                        FRAME - BAD_LINES - WORK + 50);
}

TEST(handlers_are_work_even_as_they_wait)
{
    enum { HANDLER = 7 + 39, HANDLERS = 32, IDLE = FRAME - BAD_LINES };
    assert_in_range(spare_of("- lsr tick\n bcc -\n", 8, ""), IDLE - HANDLERS * HANDLER - 100,
                    IDLE - HANDLERS * HANDLER + 100);
    assert_in_range(spare_of(" jmp *\n", 248, " jsr work\n"), IDLE - WORK - 150, IDLE - WORK + 50);
    assert_in_range(spare_of(" jmp *\n", 248, "- bit $d011\n bpl -\n- bit $d011\n bmi -\n"),
                    IDLE - 64 * 63 - 100, IDLE - 64 * 63);
    assert_in_range(
        spare_of(" jmp *\n", 248, " lda #1\n sta $d019\n ldx #$f0\n txs\n cli\n jsr work\n jmp *\n"),
        IDLE - WORK - 150, IDLE - WORK + 50);
}

TEST(loops_that_count_or_store_are_not_waits)
{
    assert_int_equal(spare_of(" jsr work\n", 248, ""), 0);
    assert_int_equal(spare_of("- lda $d012\n dex\n bne -\n inc $0400\n", 248, ""), 0);
    assert_int_equal(spare_of(" lda tick\n- inc $d020\n cmp tick\n beq -\n", 248, ""), 0);
}

/* The restart begins early in a frame that has waited a little, and blanks the screen for nine more. */
TEST(a_restart_is_not_counted_wherever_the_run_ends)
{
    assemble_main(" lda #$0b\n sta $d011\n lda #34\n sta 2\n- jsr work\n dec 2\n bne -\n"
                  " lda #$1b\n sta $d011\n lda #16\n sta 2\n"
                  "play lda #40\n- cmp $d012\n bne -\n bit $d011\n bmi -\n jsr work\n dec 2\n bne play\n",
                  248, "");
    for (unsigned frames = 22; frames <= 40; frames++) {
        json_t *report = flyback_json(format("check game.prg --frames %u", frames), 0);
        assert_in_range(number_at(report, "programs.0.spare_cycles.min"), FRAME - BAD_LINES - WORK - 150,
                        FRAME);
    }
}

static void assert_storm(const char *cause, const char *file, long long line)
{
    run_acme(NULL);
    json_t *report = check_game(1);
    assert_int_equal(json_array_size(json_at(report, "findings")), 1);
    assert_string_equal(text_at(report, "findings.0.id"), "interrupt-storm");
    assert_contains(text_at(report, "findings.0.message"), cause);
    assert_string_equal(text_at(report, "findings.0.where.0.file"), file);
    assert_int_equal(number_at(report, "findings.0.where.0.line"), line);
}

TEST(an_interrupt_that_is_not_acknowledged_is_a_storm)
{
    assemble_main(" jmp *\n", 248, "");
    edit_file("irq.inc", "sta $d019", "lda $d019");
    assert_storm("raster", "irq.inc", 14);
    assert_contains(flyback("check game.prg --frames 10").out, "reading $D019 does not clear it");
    edit_file("irq.inc", " rti", " rti ; flyback: allow interrupt-storm");
    run_acme(NULL);
    assert_int_equal(number_at(check_game(0), "allowed"), 1);

    assemble_main(" jmp *\n", 248, "");
    edit_file("start.inc", "sta $dc0d", "sta $dd0d");
    assert_storm("CIA 1", "irq.inc", 14);

    write_text("game.asm",
               "*=$0801\n!byte " SYS_LINE
               "\n sei\n lda #<irq\n sta $314\n lda #>irq\n sta $315\n cli\n jmp *\nirq jmp $ea81\n");
    assert_storm("CIA 1", "game.asm", 10);
}

TEST(a_handler_that_is_only_too_slow_is_no_storm)
{
    assemble_main(" jmp *\n", 248,
                  " lda #1\n sta $d019\n jsr work\n jsr work\n jsr work\n jsr work\n pla\n rti\n");
    json_t *report = check_game(0);
    assert_int_equal(number_at(report, "spare_cycles.mean"), 0);
}

int test_c64_check(void)
{
    const struct CMUnitTest tests[] = {
        CASE(every_kind_of_wait_leaves_the_same_cycles_spare),
        CASE(handlers_are_work_even_as_they_wait),
        CASE(loops_that_count_or_store_are_not_waits),
        CASE(a_restart_is_not_counted_wherever_the_run_ends),
        CASE(an_interrupt_that_is_not_acknowledged_is_a_storm),
        CASE(a_handler_that_is_only_too_slow_is_no_storm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
