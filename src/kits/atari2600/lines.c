/* Turns a schedule's lines into code. */
#include "kits/atari2600/schedule.h"

enum { LONGEST_BRANCH = 128 };

static unsigned waiting_byte(const Line *line, unsigned feed)
{
    unsigned byte = 0;
    for (unsigned i = 0; i < feed; i++)
        byte += line->waiting[i] == WAITS_IN_RAM;
    return byte;
}

static void store(const Feed *feed, M6502Mnemonic mnemonic, Code *code)
{
    if (feed->method != BY_COMPARE) {
        code_add(code, mnemonic, M6502_ZP, "%s", tia_register_name(feed->target));
        return;
    }
    code_note(code, tia_register_name(feed->target));
    code_add(code, M6502_PHP, M6502_IMPLIED, "%s", "");
}

static void aim_stack(const Schedule *schedule, const Line *line, Code *code)
{
    unsigned highest = 0;
    for (unsigned i = 0; i < schedule->feed_count; i++)
        if (line->waiting[i] != NOT_ON_THIS_LINE && schedule->feeds[i].method == BY_COMPARE)
            highest = MAX(highest, schedule->feeds[i].target);
    if (highest == 0)
        return;
    code_note(code, "PHP will put the Z flag into the enables");
    code_add(code, M6502_LDX, M6502_IMMEDIATE, "%s", tia_register_name(highest));
    code_add(code, M6502_TXS, M6502_IMPLIED, "%s", "");
}

static void line_fetch(const Schedule *schedule, const Line *line, Code *code)
{
    /* Each load spoils what comes after it in this order. */
    static const Waiting ORDER[] = {WAITS_IN_TIA, WAITS_IN_RAM, WAITS_IN_X, WAITS_IN_A, WAITS_IN_Z};
    aim_stack(schedule, line, code);
    for (size_t turn = 0; turn < G_N_ELEMENTS(ORDER); turn++) {
        for (unsigned i = 0; i < schedule->feed_count; i++) {
            if (line->waiting[i] != ORDER[turn])
                continue;
            feed_load(&schedule->feeds[i], ORDER[turn] == WAITS_IN_X, code);
            if (ORDER[turn] == WAITS_IN_TIA)
                store(&schedule->feeds[i], M6502_STA, code);
            else if (ORDER[turn] == WAITS_IN_RAM)
                code_add(code, M6502_STA, M6502_ZP, "fb_next+%u", waiting_byte(line, i));
        }
    }
}

static void write_when_due(const Feed *feed, M6502Mnemonic mnemonic, Code *code)
{
    const unsigned ends = code->least + m6502_cycles(m6502_opcode_for(mnemonic, M6502_ZP));
    if (ends < feed->earliest) {
        code_note(code, "until the beam has passed the left half's");
        code_add_delay(code, feed->earliest - ends);
    }
    store(feed, mnemonic, code);
}

static void line_write(const Schedule *schedule, const Line *line, Code *code)
{
    for (unsigned n = 0; n < line->writes; n++) {
        const unsigned i = line->order[n];
        if (line->waiting[i] == LOADED_LATE)
            feed_load(&schedule->feeds[i], false, code);
        else if (line->waiting[i] == WAITS_IN_RAM)
            code_add(code, M6502_LDA, M6502_ZP, "fb_next+%u", waiting_byte(line, i));
        write_when_due(&schedule->feeds[i], line->waiting[i] == WAITS_IN_X ? M6502_STX : M6502_STA, code);
    }
}

static const char *line_label(const Schedule *schedule, unsigned parity)
{
    return schedule->line_count == 1 ? "fb_line" : parity == 0 ? "fb_even_line" : "fb_odd_line";
}

void first_line_write(const Schedule *schedule, const Design *design, Code *code)
{
    if (design->extras->border.height > 0) {
        code_note(code, "the border's colour was hiding everything");
        code_add(code, M6502_STA, M6502_ZP, "COLUP0");
        code_add(code, M6502_STX, M6502_ZP, "COLUP1");
        code_add(code, M6502_STY, M6502_ZP, "COLUPF");
        code_add(code, M6502_LDA, M6502_ZP, "FB_FIRST_COLOURS+3");
        code_add(code, M6502_STA, M6502_ZP, "COLUBK");
    } else {
        code_add(code, M6502_STA, M6502_ZP, "VBLANK");
    }
    const bool rewrites = design->rewritten[0] || design->rewritten[1] || design->rewritten[2];
    if (rewrites && design->extras->border.height > 0) {
        code_note(code, "under the border, the left half stood on both sides");
        code_add(code, M6502_STA, M6502_ZP, "CXCLR");
    }
    code_add(code, M6502_LDY, M6502_IMMEDIATE, rewrites ? "FB_FIELD_LINES" : "FB_FIELD_LINES-1");
    for (const Feed *feed = schedule->feeds; feed < schedule->feeds + schedule->feed_count; feed++) {
        if (feed->earliest > 0) {
            feed_load(feed, false, code);
            write_when_due(feed, M6502_STA, code);
        }
    }
    if (rewrites)
        code_add(code, M6502_DEY, M6502_IMPLIED, "%s", "");
    code_add(code, M6502_JMP, M6502_ABSOLUTE, "%s", line_label(schedule, 1 % schedule->line_count));
}

/* The last line's writes and count come before the loop's top, so its cycles go on from there. */
static void write_turn(const Schedule *schedule, const Design *design, Code *code, unsigned cycles[2])
{
    const unsigned count = schedule->line_count == 2 ? 2 : 1;
    const unsigned start = code->bytes;
    for (unsigned n = 0; n < count; n++) {
        const unsigned parity = (design->field_lines + n) % count;
        code_add_line(code, "%s", line_label(schedule, parity));
        line_fetch(schedule, &schedule->lines[parity], code);
        cycles[(parity + 1) % count] = code_add_wsync(code);
        code_add_line(code, "        ;---------------------------------- the beam starts a%s line",
                      count == 1 ? ""
                      : parity   ? "n odd"
                                 : "n even");
        line_write(schedule, &schedule->lines[parity], code);
        code_add(code, M6502_DEY, M6502_IMPLIED, "%s", "");
    }
    const char *top = line_label(schedule, design->field_lines % count);
    if (code->bytes + 2 - start <= LONGEST_BRANCH) {
        code_add(code, M6502_BNE, M6502_RELATIVE, "%s", top);
        return;
    }
    code->least--; /* this branch is not taken until the end */
    code->most--;
    code_add(code, M6502_BEQ, M6502_RELATIVE, ".out");
    code_add(code, M6502_JMP, M6502_ABSOLUTE, "%s", top);
    code_add_line(code, ".out");
}

void loop_write(const Schedule *schedule, const Design *design, Code *code, unsigned cycles[2])
{
    unsigned unwanted[2];
    Code rehearsal = {0};
    write_turn(schedule, design, &rehearsal, unwanted);
    code->least = rehearsal.least;
    code->most = rehearsal.most;
    code->timed = true;
    write_turn(schedule, design, code, cycles != NULL ? cycles : unwanted);
}
