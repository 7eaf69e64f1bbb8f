/* What `map` calls unused, unreachable or without effect; and what it must not. */
#include "support/maps.h"

#define HAD_BACK "unused unreachable no-effect"

typedef struct {
    const char *text, *advice;
} Case;

#define CHECK_CASES(make, arguments, ids, cases) check_cases(make, arguments, ids, cases, G_N_ELEMENTS(cases))

static void check_cases(void (*make)(const char *), const char *arguments, const char *ids, const Case *cases,
                        size_t count)
{
    for (size_t i = 0; i < count; i++) {
        make(cases[i].text);
        const char *advice = advice_of(arguments, ids);
        if (strcmp(advice, cases[i].advice) != 0)
            FAIL_TEST("%s\ngives \"%s\", not \"%s\"", cases[i].text, advice, cases[i].advice);
    }
}

TEST(code_that_nothing_reaches_is_found_and_code_that_anything_may_is_kept)
{
    static const Case CASES[] = {
        {" jmp *|dead jsr deader| rts|deader inx| rts", "unreachable dead jsr deader 6"},
        {" jmp *|one inx| rts|two iny| rts", "unreachable one inx 2; unreachable two iny 2"},
        {" lda #<irq| sta $0314| lda #>irq| sta $0315| jmp *|irq jmp $EA31|dead rts",
         "unreachable dead rts 1"},
        {" lda #$1A| sta $0314| lda #$08| sta $0315| jmp *| inc $D020| rti", ""},
        {" jmp (table)|table !word one|one inx| jmp *|dead rts", "unreachable dead rts 1"},
        {" lda high,x| pha| lda low,x| pha| rts|low !byte <(.one - 1)|high !byte >(.one - 1)|.one jmp *", ""},
        {" lda #>(+ - 1)| pha| lda #<(+ - 1)| pha| rts|+ jmp *", ""},
        {" txa| adc #<first| sta $FB| lda #>first| sta $FC| jmp ($FB)|first inx| rts|second iny| rts", ""},
        {"handler = one| lda #<handler| sta $FB| jmp ($FB)|one jmp *", ""},
        {"!macro aim .at { lda #<.at : sta $FB }| +aim one| jmp ($FB)|one jmp *", ""},
        {" stx go + 1|go bne *| rts| inx| rts", ""},
        {" ldx #2|- lda template,x| sta $C000,x| dex| bpl -| jmp $C000|template inx| iny| rts", ""},
        {" jsr print| !text \"HI\", 0| jmp *|print pla| tax| pla| pha| txa| pha| rts", ""},
        {" jsr try| jmp *| jmp *|try tsx| inc $0101,x| rts", ""},
        {" jmp init| jmp play|init rts|play rts", ""},
        {" !if 0 {| jsr trace| }| jmp *|trace rts", ""},
        {" jmp *| * = $C000| inx| rts", ""}};
    CHECK_CASES(make_c64_game, "game.prg", "unreachable", CASES);
}

TEST(a_z80s_pointers_and_tables_keep_its_code)
{
    static const Case CASES[] = {{" jr $|dead: inc a| ret", "unreachable dead: inc a 2"},
                                 {" ld hl,one| jp (hl)|one: jr $|dead: ret", "unreachable dead: ret 1"},
                                 {" ld hl,one| add hl,de| jp (hl)|one: inc a| ret|two: dec a| ret", ""},
                                 {" ld a,high page| ld h,a| jp (hl)|page: ret|next: ret", ""},
                                 {" rst 8| defb 3| inc a| ret", ""},
                                 {" jr $| defs $8181 - $|handler: ei| reti", ""},
                                 {" ld hl,32773| jp (hl)| nop| inc a| ret", "unreachable nop 1"}};
    CHECK_CASES(make_spectrum_game, "game.tap", "unreachable", CASES);
}

#define VARIABLES "| * = $10|one * = * + 1|two * = * + 1|list * = * + 4|three * = * + 1"

TEST(instructions_without_effect_are_found_across_calls)
{
    static const Case CASES[] = {
        {" lda #1| lda #2| sta $0400| rts", "no-effect lda #1 2"},
        {" ldx #1| jsr sub| rts|sub ldx #2| stx $0400| rts", "no-effect ldx #1 2"},
        {" ldx #1| stx one| jsr sub| lda one| sta $0400| ldx #3| rts|sub sty one| rts" VARIABLES,
         "no-effect ldx #1 2; no-effect stx one 3"},
        {" bcs +| clc| adc #1|+ sta $0400| rts", "no-effect clc 1"},
        {" lsr| bmi +| inx|+ rts", "no-effect bmi + 2"},
        {" ldy #1| jsr keep| sty $0400| ldy #2| jsr keep| ldy #3| rts|keep inx| rts", "no-effect ldy #2 2"}};
    CHECK_CASES(make_c64_game, "game.prg", "no-effect", CASES);
    static const Case Z80_CASES[] = {
        {" ld b,1| ld bc,2| ret", "no-effect ld b,1 2"},
        {" ld bc,1| ld b,2| ret", ""},
        {" xor a| jr c,$| ret", "no-effect jr c,$ 2"},
        {" ld b,1| exx| ld b,2| exx| ret", ""},
        {" ld b,1| call z,other| ld a,b| ld b,0| ret|other: ld b,2| ret", ""},
        {" ld (v),a| ld a,b| ld (v),a| ld a,(v)| ret|v: defs 1", "no-effect ld (v),a 3"}};
    CHECK_CASES(make_spectrum_game, "game.tap", "no-effect", Z80_CASES);
}

TEST(what_may_have_an_effect_is_left_alone)
{
    static const Case CASES[] = {
        {" lda $DC0D| lda #0| rts", ""},
        {" sta $0400| stx $0400| lda $0400| rts", ""},
        {" sta two| lda one,x| sta $0400| stx two| lda two| rts" VARIABLES, ""},
        {" sta three| ldx #4| lda list,x| sta $0400| stx three| lda three| rts" VARIABLES, ""},
        {" ldx #<two| stx $FB| sta two| lda ($FB),y| stx two| ldx two| rts" VARIABLES, ""},
        {" sta one| jsr $FFD2| stx one| lda one| rts" VARIABLES, ""},
        {" ldx #<irq| stx $0314| sta one| sty one| jmp *|irq lda one| sta $0400| rti" VARIABLES, ""},
        {" ldx #1| jsr drop| ldx #2| rts|drop pla| pla| rts", ""},
        {" lda #1| bcc + + 1|+ lda #$60| rts", ""},
        {" bcc +| ldx #1| !byte $2C|+ ldx #2| ldx #3| rts", "no-effect ldx #1 2"},
        {" sta + + 1|+ ldx #0| cpx #0| bne *| rts", ""},
        {"- lda $D012| bne -| ldy #1| ldy #2| sty $D020| rts", ""},
        {" nop| ldy #1| ldy #2| rts", ""},
        {"- ldy #1| dex| bne -| ldy #2| rts", ""},
        {" lda #>here| sta $FB| lda #8| sta $FC|here rts", ""},
        {"!macro load .v { lda #.v }| +load 1| +load 2| rts", ""}};
    CHECK_CASES(make_c64_game, "game.prg", "no-effect", CASES);
}

#define CARTRIDGE(code) " seg code| org $F000|boot " code "| org $FFFC| .word boot, boot"

TEST(a_2600s_kernel_keeps_its_cycles)
{
    static const Case CASES[] = {
        {CARTRIDGE("sta 2| lda $80| lda #1| sta $10| jmp boot"), ""},
        {CARTRIDGE("sta 2| jsr wait| sta $10| jmp boot|wait ldx #1| ldx #2| rts"), ""},
        {CARTRIDGE("sta 2| sta $10| lda #1| lda #2| jmp boot"), "no-effect lda #1 2"}};
    CHECK_CASES(make_atari_game, "game.bin", "no-effect", CASES);
}

TEST(space_is_unused_only_if_no_index_or_pointer_runs_into_it)
{
#define SPACE "| rts|list !skip 4|spare !skip 2|last !skip 1| !byte 0"
    static const Case CASES[] = {
        {" sta list| sta last" SPACE, "unused spare !skip 2 2"},
        {" sta list + 5| sta last" SPACE, ""},
        {" ldx #3|- sta list,x| dex| bpl -| sta last" SPACE, "unused spare !skip 2 2"},
        {" ldx #0|- sta list,x| inx| cpx #5| bne -| sta last" SPACE, ""},
        {" sta list,x| sta last" SPACE, ""},
        {" lda #<list| sta $FB| sta last" SPACE, ""},
        {" sta list,x| sta last| rts|list !skip 4| !skip 2|last !skip 1| !byte 0", "unused !skip 2 2"},
        {" sta list,x| sta last| rts|list !skip 4| !skip 4|last !skip 1| !byte 0", ""},
        {" sta list,x| sta named| rts|list !skip 250|named !skip 1|unnamed !skip 1| !byte 0", ""},
        {" lda #<top| sta $FB| rts|buffer !skip 9|top !byte 0", ""},
        {" rts| !byte 1, 2, 3|next !byte 7, 7, 7", "unused !byte 1, 2, 3 3"},
        {" lda keys,x| rts|keys = * - 1| !byte 1, 2, 3|next !byte 7, 7, 7", ""},
        {" lda #$4C| sta go|go rts| !word $FFD2|next !byte 1, 2, 3", ""},
        {" lda used| rts|used !byte 1|never !byte 0|table !byte 1, 2, 3", "unused never !byte 0 1"},
        {" lda #$1C| sta $D018| jmp *| * = $3001| !byte 1, 2, 3| !skip 2|more !byte 1, 2, 3| * = $3020| "
         "!byte 1",
         ""},
        {" rts| !align 15, 0|next !byte 7, 7, 7", "unused !align 15, 0 2"},
        {" rts| * = $0820|next !byte 7, 7, 7", "unused rts 18"},
        {" sta $0818| rts| * = $0820|next !byte 7, 7, 7", ""}};
    CHECK_CASES(make_c64_game, "game.prg", "unused", CASES);
#define Z80_SPACE "| ret|list: defs 4|spare: defs 2|last: defb 1, 2, 3"
    static const Case Z80_CASES[] = {
        {" ld hl,list| inc (hl)" Z80_SPACE, "unused spare: defs 2 2"},
        {" ld hl,list| ld b,4|again: ld (hl),a| inc hl| djnz again" Z80_SPACE, "unused spare: defs 2 2"},
        {" ld hl,list| ld b,3|again: ld (hl),a| inc hl| inc hl| djnz again" Z80_SPACE, ""},
        {" ld de,list| ld bc,5| ldir" Z80_SPACE, ""},
        {" ld hl,list| call $0D6B" Z80_SPACE, ""},
        {" ld ix,list| ld a,(ix+5)" Z80_SPACE, ""},
        {" ld a,$81| ld i,a| im 2| ld a,(hl)| jr $|fill: defs $8100 - fill|vectors: defs 257,$82", ""},
        {" ld sp,top| jr $| defs 40|top: defb 0", ""}};
    CHECK_CASES(make_spectrum_game, "game.tap", "unused", Z80_CASES);
}

TEST(a_copy_of_a_routine_is_found_whatever_its_own_jumps)
{
    static const Case CASES[] = {
        {" jsr one| jmp two|one ldx #7|- sta $0400,x| dex| bmi +| jmp -|+ rts|two ldx #7|- sta $0400,x| dex| "
         "bmi +| jmp -|+ rts",
         "duplicate two ldx #7 12"},
        {" jsr one| jmp two|one ldx #7|- sta $0400,x| dex| bpl -| rts|two ldx #7|- sta $0401,x| dex| bpl -| "
         "rts",
         ""},
        {" jsr one| jmp two|one inx| iny| sta $0400| jmp $FFD2|two inx| iny| sta $0400| jmp $FFDA", ""},
        {" !for i, 1, 20 { lda $0400,x : sta $0500,x }| rts", ""}};
    CHECK_CASES(make_c64_game, "game.prg", "duplicate", CASES);
}

TEST(names_for_one_place_are_listed)
{
    static const Case CASES[] = {
        {" rts|first|second !byte 1|table_end|next !byte 2", "alias first = second 1"},
        {" rts| !if 0 {|never !byte 1| } else {|one|two !byte 2| }", "alias one = two 1"},
        {" lda low + 1| rts|low !byte 1|high !byte 2", "alias high = low+1 1"},
        {"count = $FB|speed = $FB|lives = $FC| sta count| lda speed| sta lives| rts",
         "alias count = speed 1"},
        {" lda table - 1,x| rts|before !byte 1|table !byte 2", ""}};
    CHECK_CASES(make_c64_game, "game.prg", "alias", CASES);
}

TEST(a_2600s_banks_are_followed_through_their_switches)
{
    make_atari_game(" seg code| org $1000| rorg $D000|one lda $1FF9| jmp one|dead1 rts| org $1FFC| rorg "
                    "$DFFC| .word one, one|"
                    " org $2000| rorg $F000|two lda $1FF8| jsr far| jmp two|far rts|dead2 rts| org $2FFC| "
                    "rorg $FFFC| .word two, two");
    json_t *report = flyback_json("map game.bin", 0);
    assert_string_equal(
        advice_in(json_at(report, "findings"), HAD_BACK),
        "unused dead1 rts 4077; unused dead2 rts 4073; unreachable dead1 rts 1; unreachable dead2 rts 1");
    assert_int_equal(number_at(report, "findings.2.start"), 0xD006);
    assert_string_equal(text_at(report, "findings.3.overlay"), "bank 1");
    assert_string_equal(region_at(json_at(report, "overlays.0.regions"), 0xF000), "code F000-F00A");
    assert_int_equal(number_at(report, "free"), 4077 + 4073 + 2);
}

TEST(what_keeps_a_2600s_banks_in_step_is_kept)
{
    make_atari_game(" seg code| org 0| rorg $F000|one lda $1FF9| ds 3|idle lda $1FF8| jmp back|back lda "
                    "$1FF9| org $FFC| rorg $FFFC| .word one, one|"
                    " org $1000| rorg $F000|two lda $1FF9| jmp go|go lda $1FF8| ds 6| jmp go| org $1FFC| "
                    "rorg $FFFC| .word two, two");
    assert_string_equal(advice_of("game.bin", HAD_BACK), "unused back lda $1FF9 4069; unused jmp go 4066");
}

int test_map_advice(void)
{
    const struct CMUnitTest tests[] = {
        CASE(code_that_nothing_reaches_is_found_and_code_that_anything_may_is_kept),
        CASE(a_z80s_pointers_and_tables_keep_its_code),
        CASE(instructions_without_effect_are_found_across_calls),
        CASE(what_may_have_an_effect_is_left_alone),
        CASE(a_2600s_kernel_keeps_its_cycles),
        CASE(space_is_unused_only_if_no_index_or_pointer_runs_into_it),
        CASE(a_copy_of_a_routine_is_found_whatever_its_own_jumps),
        CASE(names_for_one_place_are_listed),
        CASE(a_2600s_banks_are_followed_through_their_switches),
        CASE(what_keeps_a_2600s_banks_in_step_is_kept)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
