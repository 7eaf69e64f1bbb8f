#include "support/fuse.h"

enum { FRAME = 69888, WORK = 26 * 1000 };

/* The interrupt counts in `ticks`, and `work` takes 26 T-states for each of BC. Line 7 is the first of
 * `main`. */
static void assemble_main(const char *main, const FbModel *model)
{
    write_text("start.inc",
               " ld sp,0xbd00\n ld hl,0xbe00\n ld de,0xbe01\n ld bc,256\n ld (hl),0xbd\n ldir\n ld a,0xbe\n"
               " ld i,a\n im 2\n ld a,0x55\n ld (0x5aff),a\n ei\n jp main\n"
               "work: dec bc\n ld a,b\n or c\n jr nz,work\n ret\n"
               "changed: ld a,(ticks)\n cp e\n ret\n"
               "pause: ld b,0\n djnz $\n ret\nticks: db 0\nkeys: db 0\n");
    write_text(
        "game.asm",
        format(
            " org 0xbdbd\n push af\n include tick.inc\n org 0x8000\n include start.inc\nmain:\n%s jp main\n",
            main));
    write_text("tick.inc", " ld a,(ticks)\n inc a\n ld (ticks),a\n pop af\n ei\n ret\n");
    assemble_snapshot("game.asm", model, "");
    write_text("game.lst", run_command("pasmo -d game.asm game.bin").out);
}

static json_t *check_main(const char *main, const FbModel *model, unsigned frames)
{
    assemble_main(main, model);
    return json_at(flyback_json(format("check game.z80 --frames %u", frames), 0), "programs.0");
}

TEST(every_kind_of_wait_leaves_the_same_cycles_spare)
{
    static const char *const WAITS[] = {
        " halt\n",
        " ld hl,ticks\n ld a,(hl)\nw: cp (hl)\n jr z,w\n",
        " xor a\n ld (ticks),a\nw: ld a,(ticks)\n or a\n jp z,w\n",
        " ld a,(ticks)\n ld e,a\nw: call changed\n jr z,w\n",
        " ld ix,ticks\n res 0,(ix+0)\nw: inc de\n bit 0,(ix+0)\n jr z,w\n", /* it stirs a seed */
        " ld a,(ticks)\n ld e,a\nw: ld a,(ticks)\n sub e\n jr nz,out_\n djnz w\n jr w\nout_:\n", /* it counts
                                                                                                    too */
        /* Through a contended port, only a turn of 3 more than a multiple of 8 T-states sees attributes. */
        " di\n ld e,0x55\nw: add hl,sp\n ld a,0x40\n in a,(0xff)\n cp e\n jp nz,w\n",
        " di\n ld bc,0x40ff\n ld e,0x55\nw: ld a,r\n in a,(c)\n cp e\n jp nz,w\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(WAITS); i++) {
        const char *row = " ld hl,0x5ae0\n ld b,32\nrow: ld (hl),0x55\n inc l\n djnz row\nagain:\n";
        json_t *report =
            check_main(format("%s%s ld bc,1000\n call work\n jp again\n", row, WAITS[i]), ZX_48, 12);
        assert_in_range(number_at(report, "spare_cycles.min"), FRAME - WORK - 350, FRAME - WORK);
        assert_in_range(number_at(report, "spare_cycles.mean"), FRAME - WORK - 350, FRAME - WORK);
    }
}

/* After 20 passes of light work, `then` runs. */
static void assemble_passes(const char *start, const char *then)
{
    assemble_main(
        format("%s ld e,20\nplay: halt\n ld bc,1000\n call work\n dec e\n jr nz,play\n%s", start, then),
        ZX_48);
}

static long long least_spare(unsigned frames)
{
    return number_at(flyback_json(format("check game.z80 --frames %u", frames), 0),
                     "programs.0.spare_cycles.min");
}

TEST(a_restart_is_not_counted_wherever_the_run_ends)
{
    assemble_passes(" ld hl,0x5800\nclear: ld (hl),0\n inc hl\n ld a,h\n cp 0x5b\n jr nz,clear\n"
                    " ld bc,24000\n call work\n ld hl,0x5800\n"
                    "paint: ld a,l\n add a,a\n add a,a\n and 0x38\n ld (hl),a\n inc hl\n ld a,h\n cp 0x5b\n "
                    "jr nz,paint\n",
                    "");
    for (unsigned frames = 28; frames <= 46; frames++)
        assert_in_range(least_spare(frames), FRAME - WORK - 350, FRAME - WORK);
}

TEST(the_end_of_a_run_hides_no_overrun)
{
    assemble_passes("", " ld bc,2000\n call work\n");
    bool was_found = false;
    for (unsigned frames = 19; frames <= 26; frames++) {
        json_t *report = json_at(flyback_json(format("check game.z80 --frames %u", frames), 0), "programs.0");
        was_found = json_array_size(json_at(report, "findings")) > 0;
        assert_int_equal(number_at(report, "spare_cycles.min") == 0, was_found);
    }
    assert_true(was_found);

    assemble_passes("", "busy: ld bc,1000\n call work\n jr busy\n");
    assert_int_equal(least_spare(28), 0);
    assemble_passes("", " ld a,2\n out (0xfe),a\nbusy: ld bc,1000\n call work\n jr busy\n");
    assert_int_equal(least_spare(55), 0);
}

TEST(halt_is_counted_to_the_cycle)
{
    /* The interrupt and its handler take 19 + 65, the loop 10 + 4, and HALT ends up to 3 into a frame. */
    assert_in_range(number_at(check_main(" halt\n", ZX_48, 8), "spare_cycles.min"), FRAME - 101, FRAME - 98);
    assert_in_range(number_at(check_main(" halt\n", ZX_PLUS2A, 8), "spare_cycles.min"), 70908 - 101,
                    70908 - 98);
}

TEST(loops_that_get_somewhere_are_not_waits)
{
    static const char *const LOOPS[] = {
        " ld bc,400\n call work\n",
        " call pause\n call pause\n call pause\n",
        " exx\n ld b,200\n exx\nw: exx\n dec b\n exx\n jr nz,w\n",
        " ld b,200\nw: in a,(0xff)\n xor c\n ld c,a\n djnz w\n",
        " ld b,200\nw: ld a,(ticks)\n rra\n jr c,odd\n inc c\nodd: djnz w\n",
        " ld a,(ticks)\n ld b,a\nw: inc b\n ld a,(ticks)\n cp b\n jr nz,w\n",
        " ld bc,0xfefe\nw: in a,(c)\n and e\n ld e,a\n rlc b\n jr c,w\n",
        " ld b,200\nw: in a,(0xfe)\n ld (keys),a\n djnz w\n",
        " ld a,(ticks)\n ld e,a\n ld d,9\nw: call changed\n call pause\n dec d\n jr nz,w\n",
        " ld hl,0x9000\n ld de,0x9001\n ld bc,900\n ldir\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(LOOPS); i++) {
        /* With a HALT after it, a loop that was taken for a wait would leave as much spare as none. */
        json_t *report = check_main(format(" halt\n ld a,0\n ld (keys),a\n%s", LOOPS[i]), ZX_48, 8);
        g_autoptr(Program) program = program_load("game.z80", &(ProgramOptions){0}, NULL);
        g_autoptr(Runner) runner = program_start(program, true);
        Spread halted = {0};
        for (unsigned frame = 0; frame <= 8; frame++) {
            runner_step(runner);
            for (const FbEvent *event = runner->trace.events;
                 event < runner->trace.events + runner->trace.count; event++)
                if (frame > 1 && event->kind == FB_EVENT_STALL && event->value == FB_STALL_WAITING)
                    spread_add(&halted, event->stolen);
        }
        assert_int_equal(number_at(report, "spare_cycles.mean"), spread_mean(&halted));
    }
}

TEST(start_up_and_a_change_of_screen_are_left_out_but_a_missed_frame_is_not)
{
    const char *const game =
        " ld bc,9000\n call work\nagain: halt\n ld bc,1000\n call work\n ld a,(ticks)\n cp 20\n"
        " jr nz,again\n ld bc,6000\n call work\n";
    const char *const clear = " ld hl,0x5800\n ld de,0x5801\n ld bc,767\n ld (hl),0x20\n ldir\n";
    json_t *changed = check_main(format("%s%s jr again\n", game, clear), ZX_48, 40);
    assert_in_range(number_at(changed, "spare_cycles.min"), FRAME - WORK - 200, FRAME - WORK);
    assert_int_equal(number_at(check_main(format("%s jr again\n", game), ZX_48, 40), "spare_cycles.min"), 0);
    const char *const step = " halt\n ld bc,2000\n call work\n halt\n ld bc,500\n call work\n";
    json_t *stepped = check_main(format("%s%sagain: halt\n jr again\n", step, step), ZX_48, 20);
    assert_in_range(number_at(stepped, "spare_cycles.min"), FRAME - 200, FRAME);
    /* A delay that goes round for ever changes nothing, but waits for nothing either. */
    assert_int_equal(number_at(check_main(" ld bc,100\n call work\n", ZX_48, 8), "spare_cycles.mean"), 0);
    json_t *slow = check_main(" halt\n ld bc,4000\n call work\n", ZX_48, 80);
    assert_int_equal(number_at(slow, "spare_cycles.min"), 0);
    assert_in_range(number_at(slow, "spare_cycles.mean"), 17000, 18500);
}

static const char *snow_line(const char *main, const FbModel *model)
{
    json_t *finding = json_at(check_main(main, model, 20), "findings.0");
    return finding == NULL ? ""
                           : format("%s:%lld", text_at(finding, "id"), number_at(finding, "where.0.line"));
}

TEST(snow_needs_contended_ram_while_the_screen_is_drawn)
{
    static const char LOW[] = " di\n ld a,0x7f\n ld i,a\n jr $\n";
    assert_string_equal(snow_line(LOW, ZX_48), "snow:9");
    assert_string_equal(snow_line(LOW, ZX_128), "snow:9");
    assert_string_equal(snow_line(LOW, ZX_PLUS2A), "");
    assert_string_equal(snow_line(" di\n ld a,0x3f\n ld i,a\n jr $\n", ZX_48), "");
    assert_string_equal(snow_line(" di\n ld a,0x7f\n ld i,a ; Flyback: allow snow\n jr $\n", ZX_48), "");
    for (unsigned bank = 0; bank < 4; bank++) {
        const char *high =
            format(" di\n ld a,0xfe\n ld i,a\n ld a,%u\n ld bc,0x7ffd\n out (c),a\n di\n halt\nend_:", bank);
        assert_string_equal(snow_line(high, ZX_128), bank % 2 ? "snow:9" : "");
        assert_string_equal(snow_line(high, ZX_48), "");
    }
    /* I as a spare register, in the top border or down into the screen. */
    for (unsigned turns = 500; turns <= 600; turns += 100)
        assert_string_equal(
            snow_line(
                format(" halt\n ld a,0x40\n ld i,a\n ld bc,%u\n call work\n ld a,0xbe\n ld i,a\n", turns),
                ZX_48),
            turns == 600 ? "snow:9" : "");
    assert_string_equal(
        snow_line(" ld a,0x40\n ld i,a\n ld bc,2000\n call work\n ld a,0xbe\n ld i,a\nw: halt\n jr w\n",
                  ZX_48),
        "");
}

TEST(code_that_has_been_overwritten_has_no_line)
{
    json_t *place = json_at(check_main(" di\n ld a,0x7f\nset_: ld i,a\n ld (set_),a\n jr $\n", ZX_48, 20),
                            "findings.0.where.0");
    assert_true(json_is_null(json_at(place, "line")));
    assert_true(number_at(place, "address") > 0x8000);
}

static bool looks_for(const FbModel *model, const char *id)
{
    json_t *ids = json_at(check_main(" halt\n", model, 2), "looked_for");
    return strstr(keep(json_dumps(ids, 0), free), id) != NULL;
}

TEST(the_report_says_what_was_looked_for)
{
    assert_true(looks_for(ZX_48, "snow") && looks_for(ZX_PLUS2A, "frame-overrun"));
    assert_false(looks_for(ZX_PLUS2A, "snow") || looks_for(ZX_48, "sprite-cut"));
}

int test_spectrum_check(void)
{
    const struct CMUnitTest tests[] = {
        CASE(every_kind_of_wait_leaves_the_same_cycles_spare),
        CASE(a_restart_is_not_counted_wherever_the_run_ends),
        CASE(the_end_of_a_run_hides_no_overrun),
        CASE(halt_is_counted_to_the_cycle),
        CASE(loops_that_get_somewhere_are_not_waits),
        CASE(start_up_and_a_change_of_screen_are_left_out_but_a_missed_frame_is_not),
        CASE(snow_needs_contended_ram_while_the_screen_is_drawn),
        CASE(code_that_has_been_overwritten_has_no_line),
        CASE(the_report_says_what_was_looked_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
