/* fb_kernel.asm: the loop, and the code that gets the field's first line ready and goes into it. */
#include "kits/atari2600/emit.h"

char *describe_kernel(const Schedule *schedule)
{
    if (schedule->line_count == 1)
        return g_strdup_printf("single-line kernel, %u of %d cycles", schedule->cycles[0], TIA_LINE_CYCLES);
    return g_strdup_printf("two-line kernel, %u and %u of %d cycles", schedule->cycles[0],
                           schedule->cycles[1], TIA_LINE_CYCLES);
}

/* Under a border the colours wait in RAM, so that the border's can hide the graphics. */
static void store_for_first_line(TiaRegister target, Code *code)
{
    code_note(code, target >= TIA_COLUP0 && target <= TIA_COLUBK ? tia_register_name(target) : NULL);
    if (target >= TIA_COLUP0 && target <= TIA_COLUBK)
        code_add(code, M6502_STA, M6502_ZP, "FB_FIRST_COLOURS+%d", target - TIA_COLUP0);
    else
        code_add(code, M6502_STA, M6502_ZP, "%s", tia_register_name(target));
}

static void write_backdrop_choice(const Schedule *schedule, Code *code)
{
    static const TiaRegister TARGETS[LAYERS] = {TIA_PF0, TIA_PF1, TIA_PF2, 0, 0, 0, TIA_COLUPF, TIA_COLUBK};
    code_add(code, M6502_LDX, M6502_ZP, "fb_backdrop");
    code_add(code, M6502_LDA, M6502_ABSOLUTE_X, "fb_ctrlpf_values");
    code_add(code, M6502_STA, M6502_ZP, "CTRLPF");
    for (Layer layer = 0; layer < LAYERS; layer++) {
        const Feed *feed = plan_feed(schedule, FEEDS_BACKDROP, layer);
        if (feed == NULL && TARGETS[layer] != 0) {
            code_add(code, M6502_LDA, M6502_ABSOLUTE_X, "fb_%s_values", layer_name(layer));
            store_for_first_line(TARGETS[layer], code);
        }
        for (unsigned high = 0; high < 2 && feed != NULL && feed->method == BY_POINTER; high++) {
            code_add(code, M6502_LDA, M6502_ABSOLUTE_X, "fb_%s_%s", layer_name(layer), high ? "high" : "low");
            code_add(code, M6502_STA, M6502_ZP, "fb_%s%s", layer_name(layer), high ? "+1" : "");
        }
    }
}

/* GRP1 goes last, to release what is delayed. */
static void write_first_values(const Schedule *schedule, Code *code)
{
    unsigned y_above = G_MAXUINT;
    for (unsigned turn = 0; turn < 3; turn++) {
        for (const Feed *feed = schedule->feeds; feed < schedule->feeds + schedule->feed_count; feed++) {
            /* What is known only for odd lines is read as for the line above the field. */
            const unsigned above =
                feed->kind == FEEDS_BACKDROP || feed->method == BY_COMPARE ? feed->phase : 0;
            if (feed->earliest > 0 || turn != (feed->target == TIA_GRP1 ? 2 : 1 - above))
                continue;
            if (y_above != above)
                code_add(code, M6502_LDY, M6502_IMMEDIATE, above ? "FB_FIELD_LINES+1" : "FB_FIELD_LINES");
            y_above = above;
            feed_load(feed, false, code);
            if (feed->method == BY_COMPARE) {
                code_add(code, M6502_PHP, M6502_IMPLIED, "%s", "");
                code_add(code, M6502_PLA, M6502_IMPLIED, "%s", "");
            }
            store_for_first_line(feed->target, code);
        }
    }
}

void emit_kernel(const Plan *plan, GString *text)
{
    const Schedule *schedule = &plan->schedule;
    g_autofree char *description = describe_kernel(schedule);
    Code loop = {0};
    loop_write(schedule, plan->design, &loop, NULL);

    Code code = {.text = text};
    code_add_line(&code, "\n; A %s. Y counts the field's lines down to 1.", description);
    code_add_line(&code, "; The comments give the cycle on which each instruction ends; a load takes one "
                         "more across a page.\n");
    code_add_line(&code, "        FB_IN_ONE_PAGE %u\n        SUBROUTINE", loop.bytes + 1);
    loop_write(schedule, plan->design, &code, NULL);
    code_add_line(&code, "        jmp fb_after_field\n\n; The field's first line. Its graphics are already "
                         "in the TIA.\nfb_first_line SUBROUTINE");
    code.timed = false;
    code_add_wsync(&code);
    first_line_write(schedule, plan->design, &code);

    code.timed = false;
    code_add_line(&code, "\n; Fills the TIA for the field's first line, while the beam is "
                         "blanked.\nfb_load_first_line SUBROUTINE");
    write_backdrop_choice(schedule, &code);
    write_first_values(schedule, &code);
    code_add_line(&code, "        rts\nfb_load_first_line_end");
}
