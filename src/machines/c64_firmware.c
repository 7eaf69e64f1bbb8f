/* Where the machine looks over its firmware's shoulder: routines that are missing, and the prompt. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "machines/c64_basic.h"
#include "machines/c64_run.h"

enum { TEXT_POINTER = 0x7A, NMI_VECTOR = 0x0318, NEXT_STATEMENT = 0xA7AE, LINE_LENGTH = 40 };

void c64_stop(C64Run *run, const char *format, ...)
{
    run->bus.until = 0;
    if (run->c64->stopped[0] != '\0')
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(run->c64->stopped, sizeof run->c64->stopped, format, arguments);
    va_end(arguments);
}

static bool is_firmware(FbAddress place)
{
    return place.space == FB_SPACE_ROM && place.cell < C64_CHARACTERS;
}

/* A packer ends by having BASIC run what it has unpacked. open-roms lacks the routine that rewinds the text,
 * and stumbles over a SYS line with brackets or a name after its number. */
static void run_sys_line(C64Run *run)
{
    Commodore *c64 = run->c64;
    const C64Basic basic = c64_basic_read(c64->ram + C64_BASIC_START, C64_BASIC_ROM - C64_BASIC_START);
    set_word_at(c64->ram + TEXT_POINTER, C64_BASIC_START - 1);
    if (basic.sys >= 0 && !basic.sys_is_bare)
        c64_call(c64, run->medium, (uint16_t)basic.sys, true);
}

void c64_call(Commodore *c64, const C64Medium *medium, uint16_t entry, bool can_return)
{
    enum { WARM_START = C64_BASIC + 2 };
    if (can_return)
        set_word_at(c64->ram + C64_SYS_RETURN, word_at(medium->rom + WARM_START) - 1U);
    M6502 *cpu = &c64->cpu;
    cpu->pc = entry;
    cpu->a = cpu->x = cpu->y = 0;
    cpu->s = (uint8_t)(C64_SYS_RETURN - 1);
    cpu->p = M6502_ALWAYS_SET;
    cpu->interrupt_due = false;
}

void c64_follow_jump(C64Run *run)
{
    const FbAddress to = c64_locate(run->map.reads, run->c64->cpu.pc);
    run->bus.jumped = false;
    if (to.offset == NEXT_STATEMENT && run->medium->is_open_roms)
        run_sys_line(run);
    else if (run->disc != NULL)
        c64_serve_disc_call(run);
    if (run->medium->is_partial && !(run->medium->routines[to.cell / 8] >> to.cell % 8 & 1) &&
        !is_firmware(c64_locate(run->map.reads, run->bus.jumped_from)))
        c64_stop(run,
                 "the program jumps from $%04X to $%04X in the %s ROM, a routine that open-roms lacks; give "
                 "Commodore's firmware with --roms DIR",
                 (uint16_t)(run->bus.jumped_from - 2), to.offset, to.cell < C64_KERNAL ? "BASIC" : "KERNAL");
}

/* The text of the line that lies `above` the cursor's. */
static void read_line(const Commodore *c64, unsigned above, char *text)
{
    const uint16_t start = (uint16_t)(word_at(c64->ram + C64_CURSOR_LINE) - above * LINE_LENGTH);
    unsigned length = 0;
    for (unsigned i = 0; i < LINE_LENGTH; i++) {
        const unsigned code = c64->ram[(uint16_t)(start + i)] % 0x40;
        text[i] = (char)(code < ' ' ? code + '@' : code);
        length = code != ' ' ? i + 1 : length;
    }
    text[length] = '\0';
}

bool c64_is_at_prompt(const Commodore *c64)
{
    if (c64->ram[C64_CURSOR_OFF] != 0 || c64->ram[C64_KEYS_WAITING] != 0 || c64->cpu.pc < C64_BASIC_ROM)
        return false;
    C64Map map;
    c64_select(c64, &map);
    char line[LINE_LENGTH + 1];
    read_line(c64, 1, line);
    return strncmp(line, "READY.", 6) == 0 && is_firmware(c64_locate(map.reads, c64->cpu.pc));
}

const char *c64_judge_prompt(C64Run *run)
{
    const Commodore *c64 = run->c64;
    if (c64->cpu.jammed)
        return M6502_JAM_REASON;
    if (!c64_is_at_prompt(c64))
        return NULL;
    char line[LINE_LENGTH + 1];
    for (unsigned above = 2; above <= 3; above++) {
        read_line(c64, above, line);
        if (line[0] == '?' && strstr(line, " ERROR") != NULL)
            c64_stop(run, "BASIC stops with %s%s", line,
                     run->medium->is_open_roms ? "; open-roms has little of BASIC, so give --roms DIR, or "
                                                 "--entry ADDR to start machine code"
                                               : "");
    }
    const bool hooked =
        !is_firmware(c64_locate(run->map.reads, word_at(c64->ram + C64_IRQ_VECTOR))) ||
        (c64->cias[1].mask != 0 && !is_firmware(c64_locate(run->map.reads, word_at(c64->ram + NMI_VECTOR))));
    return hooked ? NULL
                  : "the program has ended, and BASIC waits at its prompt; --entry ADDR starts it elsewhere";
}
