#include "support/bbc_calls.h"

enum { CALLER = BBC_TEST_ORIGIN, RETURNED = CALLER + 6, FAILED = CALLER + 9, JMP = 0x4C, BRKV = 0x202 };

void os_resume(BbcRun *run)
{
    static uint8_t pixels[BBC_WIDTH * BBC_HEIGHT];
    bbc_begin_run(run, run->beeb, run->medium, pixels, NULL);
}

static void advance(BbcRun *run)
{
    if (run->frame_ended)
        os_resume(run);
    run->bus.watched_jumps |= 1 << (CALLER >> 12);
    bbc_advance(run, false);
}

BbcRun *start_os(void)
{
    uint8_t data[700];
    for (size_t i = 0; i < sizeof data; i++)
        data[i] = (uint8_t)(7 * i);
    write_bbc_disc("os.ssd", DFS_BOOT_RUN,
                   (BbcTestFile[]){{"!BOOT", CALLER, CALLER, bytes_of(BYTES(JMP, WORD(CALLER)))},
                                   {"DATA", 0x2400, 0x2410, bytes_of(data, sizeof data)},
                                   {0}});
    Runner *runner = start_with("os.ssd", NULL, false);
    run_to_frame(runner, 1);
    BbcRun *run = keep(g_new(BbcRun, 1), g_free);
    bbc_begin_run(run, beeb_of(runner), (const void *)runner->medium.bytes, runner->frame.pixels, NULL);
    return run;
}

void put_bytes(BbcRun *run, uint16_t address, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        bbc_write(run, (uint16_t)(address + i), ((const uint8_t *)bytes)[i]);
}

Answer os_call(BbcRun *run, uint16_t address, unsigned a, unsigned x, unsigned y)
{
    enum { PATIENCE = 20000000, ERROR_POINTER = 0xFD };
    Beeb *beeb = run->beeb;
    M6502 *cpu = &beeb->cpu;
    put_bytes(run, CALLER,
              BYTES(0x20, WORD(address), JMP, WORD(RETURNED), JMP, WORD(RETURNED), JMP, WORD(FAILED)));
    put_bytes(run, BRKV, BYTES(WORD(FAILED)));
    const uint64_t began = cpu->clock;
    cpu->pc = CALLER;
    cpu->a = (uint8_t)a;
    cpu->x = (uint8_t)x;
    cpu->y = (uint8_t)y;
    cpu->s = 0xFF;
    cpu->p = M6502_ALWAYS_SET | M6502_IRQ_MASKED;
    cpu->interrupt_due = false;
    while (cpu->pc != RETURNED && cpu->pc != FAILED && beeb->stopped[0] == '\0') {
        assert_true(cpu->clock - began < PATIENCE);
        advance(run);
    }
    const char *error =
        cpu->pc == FAILED ? (char *)beeb->ram + word_at(beeb->ram + ERROR_POINTER) + 1 : beeb->stopped;
    const Answer answer = {cpu->a,
                           cpu->x,
                           cpu->y,
                           cpu->p & M6502_CARRY,
                           cpu->p & M6502_OVERFLOW,
                           (unsigned)(cpu->clock - began),
                           *error != '\0' ? format("%s", error) : ""};
    beeb->stopped[0] = '\0';
    return answer;
}

Answer call_with_block(BbcRun *run, uint16_t address, unsigned a, const void *block, size_t size)
{
    put_bytes(run, BLOCK, block, size);
    return os_call(run, address, a, BLOCK & 0xFF, BLOCK >> 8);
}

Answer call_with_text(BbcRun *run, uint16_t address, unsigned a, const char *text)
{
    put_bytes(run, TEXT, format("%s\r", text), strlen(text) + 1);
    return os_call(run, address, a, TEXT & 0xFF, TEXT >> 8);
}

/* It counts X down from 0, as many times as Y says. */
unsigned os_idle(BbcRun *run, unsigned cycles)
{
    enum { LOOP = 0x2800, ROUND = 1286, ENDS = 20 };
    const unsigned rounds = cycles / ROUND;
    assert_in_range(rounds, 1, 0xFF);
    put_bytes(run, LOOP, BYTES(0x58, 0xA2, 0, 0xCA, 0xD0, 0xFD, 0x88, 0xD0, 0xF8, 0x78, 0x60));
    return os_call(run, LOOP, 0, 0, rounds).cycles - rounds * ROUND - ENDS;
}

unsigned send_to_vdu(BbcRun *run, const uint8_t *bytes, size_t size)
{
    unsigned cycles = 0;
    for (size_t i = 0; i < size; i++) {
        const Answer answer = os_call(run, OSWRCH, bytes[i], 1, 2);
        assert_string_equal(answer.error, "");
        assert_true(answer.a == bytes[i] && answer.x == 1 && answer.y == 2);
        cycles += answer.cycles;
    }
    return cycles;
}
