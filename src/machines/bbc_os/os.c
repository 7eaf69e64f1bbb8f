/* The host's side of the ROM: its calls, their time, and their errors. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "machines/bbc_os/parts.h"

enum { ROUTES = 0xF0C0, STACK = 0x100, JSR = 0x20, BAD_COMMAND = 0xFE };

uint32_t os_load(BbcRun *run, unsigned address, unsigned size)
{
    uint32_t value = 0;
    for (unsigned i = 0; i < size; i++)
        value |= (uint32_t)os_peek(run, address + i) << 8 * i;
    return value;
}

void os_store(BbcRun *run, unsigned address, unsigned size, uint32_t value)
{
    for (unsigned i = 0; i < size; i++)
        os_poke(run, address + i, value >> 8 * i);
}

void os_fill(BbcRun *run, unsigned address, unsigned size, unsigned value)
{
    for (unsigned i = 0; i < size; i++)
        os_poke(run, address + i, value);
}

uint8_t os_change(BbcRun *run, unsigned address, unsigned keep, unsigned flip)
{
    const uint8_t old = os_peek(run, address);
    os_poke(run, address, (old & keep) ^ flip);
    return old;
}

uint8_t os_swap(BbcRun *run, unsigned address, unsigned value)
{
    return os_change(run, address, 0, value);
}

void os_spend(BbcRun *run, unsigned cycles)
{
    run->beeb->os.owed[run->beeb->cpu.s] += cycles;
}

/* The ROM comes here by a JMP or a JSR, and has pushed three bytes since. */
static void pay(BbcRun *run, M6502 *cpu)
{
    enum { OVERHEAD = 43, TURN = 5, MOST_TURNS = 0xFF, ROUND = 6 + TURN * MOST_TURNS };
    uint32_t *owed = &run->beeb->os.owed[(uint8_t)(cpu->s + 3)];
    uint32_t *by_jsr = &run->beeb->os.owed[(uint8_t)(cpu->s + 5)];
    const uint32_t cycles = *owed + *by_jsr;
    const bool is_long = cycles > ROUND;
    *by_jsr = 0;
    *owed = is_long ? cycles - ROUND : 0;
    cpu->x = (uint8_t)(is_long ? MOST_TURNS : cycles >= OVERHEAD + TURN ? (cycles - OVERHEAD) / TURN : 1);
    os_set_flag(cpu, M6502_CARRY, is_long);
}

/* A program's hook may never pass the call on, so what is owed must not mount up. */
void os_go(BbcRun *run, OsRoute route)
{
    enum { MOST_BEFORE_VECTOR = 100 };
    uint32_t *owed = &run->beeb->os.owed[run->beeb->cpu.s];
    if (route < OS_RUN && (*owed > MOST_BEFORE_VECTOR))
        *owed = MOST_BEFORE_VECTOR;
    run->beeb->cpu.pc = (uint16_t)(ROUTES + 3 * route);
}

/* The latest JSR on the stack that leads from RAM to the operating system, or 0. */
static unsigned find_caller(const Beeb *beeb)
{
    for (unsigned at = STACK + beeb->cpu.s + 1U; at < 2 * STACK - 1; at++) {
        const unsigned from = word_at(beeb->ram + at) - 2U;
        if (from < BBC_MAIN_RAM - 2 && beeb->ram[from] == JSR && word_at(beeb->ram + from + 1) >= BBC_IO_END)
            return from;
    }
    return 0;
}

void os_lack(BbcRun *run, const char *format, ...)
{
    char wanted[FB_REASON_SIZE];
    char asker[FB_REASON_SIZE] = "the program";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(wanted, sizeof wanted, format, arguments);
    va_end(arguments);
    const unsigned caller = find_caller(run->beeb);
    if (caller != 0)
        snprintf(asker, sizeof asker, "the call at &%04X", caller);
    bbc_stop(run,
             "%s asks for %.120s, which Flyback's own operating system lacks; give Acorn's firmware with "
             "--roms DIR",
             asker, wanted);
}

/* The prompt has no handler of errors, so one that comes this far ends the program. */
static void report_error(BbcRun *run, M6502 *cpu)
{
    (void)cpu; /* the error's address says all */
    const unsigned address = os_load(run, OS_ERROR, 2);
    const OsText message = os_text(run, address + 1);
    bbc_stop(run, "the BRK at &%04X raises error %u, \"%.60s\", and the program has no handler",
             (uint16_t)(address - 1), os_peek(run, address), message.bytes);
}

bool os_fail(BbcRun *run, unsigned number, const char *message)
{
    if (os_load(run, OS_VECTORS + 2 * OS_BRKV, 2) == OS_DEFAULT_BRKV) {
        const OsText command = os_text(run, os_load(run, OS_TEXT, 2));
        bbc_stop(
            run,
            "the operating system stops with \"%s\"; the last command or name that it read was \"%.60s\"%s",
            message, command.bytes,
            number == BAD_COMMAND ? "; if Acorn's firmware has it, give that with --roms DIR" : "");
    }
    os_store(run, STACK, 2, number << 8);
    for (unsigned i = 0; i <= strlen(message); i++)
        os_poke(run, STACK + 2 + i, (uint8_t)message[i]);
    run->beeb->os.owed[run->beeb->cpu.s] = 0;
    run->beeb->cpu.pc = STACK;
    return false;
}

static void bad_command(BbcRun *run, M6502 *cpu)
{
    (void)cpu; /* it is the same for all */
    os_fail(run, BAD_COMMAND, "Bad command");
}

static void serial_interrupt(BbcRun *run, M6502 *cpu)
{
    (void)cpu; /* it is the same for all */
    os_lack(run, "the handling of the serial port's interrupt");
}

static void read_bank(BbcRun *run, M6502 *cpu)
{
    os_poke(run, BBC_BANK_SELECT, cpu->y);
    cpu->a = os_peek(run, os_load(run, OS_BANK_POINTER, 2));
    cpu->x = os_peek(run, OS_BANK);
    cpu->y = 0;
    os_poke(run, BBC_BANK_SELECT, cpu->x);
}

void os_say(BbcRun *run, const char *words)
{
    BbcOs *os = &run->beeb->os;
    while (*words != '\0')
        os->output[os->output_in++] = (uint8_t)*words++;
}

static void next_output(BbcRun *run, M6502 *cpu)
{
    BbcOs *os = &run->beeb->os;
    os_set_flag(cpu, M6502_CARRY, os->output_out == os->output_in);
    if (os->output_out != os->output_in)
        cpu->a = os->output[os->output_out++];
}

/* In the order of os.asm's numbers. */
static OsService *const SERVICES[] = {
    pay,           os_reset,       os_boot,     report_error,    serial_interrupt, os_tick,     os_keyboard,
    os_insert,     os_remove,      os_count,    os_pending_key,  os_decode_key,    os_write,    os_byte,
    os_word,       os_queue_sound, os_command,  os_file,         os_arguments,     os_get_byte, os_put_byte,
    os_move_block, os_find,        os_control,  os_begin_string, os_read_string,   read_bank,   os_language,
    os_prompt,     os_statement,   next_output, bad_command};

void bbc_os_serve(BbcRun *run, unsigned call)
{
    if (call == OS_JUDGE_READ)
        os_judge_read(run, &run->beeb->cpu);
    else if (call < sizeof SERVICES / sizeof *SERVICES && run->beeb->cpu.pc >= BBC_OS_CODE)
        SERVICES[call](run, &run->beeb->cpu);
}
