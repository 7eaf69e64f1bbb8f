#include "support/random_program.h"

#include "chips/tia_registers.h"
#include "support/support.h"

enum { ROM_SIZE = 4096, RETURN = 0xFF0, LDA = 0xA9, STA = 0x85, NOP = 0xEA };

#define EMIT(rom, ...) \
    g_byte_array_append(rom, (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}))

static void wait_lines(GByteArray *rom, uint8_t count)
{
    EMIT(rom, 0xA2, count, STA, TIA_WSYNC, 0xCA, 0xD0, 0xFB);
}

static void delay(GByteArray *rom, unsigned cycles)
{
    for (; cycles >= 12 && cycles != 13; cycles -= 12)
        EMIT(rom, 0x20, RETURN & 0xFF, 0xF0 | RETURN >> 8);
    if (cycles % 2 == 1)
        EMIT(rom, 0x24, 0x80);
    for (cycles -= cycles % 2 * 3; cycles > 0; cycles -= 2)
        EMIT(rom, NOP);
}

static void begin_frame(GByteArray *rom, GRand *dice)
{
    EMIT(rom, LDA, 2, STA, TIA_VBLANK, STA, TIA_WSYNC, STA, TIA_VSYNC);
    wait_lines(rom, 3);
    EMIT(rom, STA + 1, TIA_VSYNC); /* stx */
    for (uint8_t number = TIA_NUSIZ0; number <= (uint8_t)TIA_RESMP1; number++)
        if (tia_register_bits(number) != 0)
            EMIT(rom, LDA, number < TIA_HMP0 ? (uint8_t)g_rand_int(dice) : 0, STA, number);
    EMIT(rom, STA, TIA_WSYNC, STA, TIA_HMOVE, STA, TIA_WSYNC, STA, TIA_WSYNC);
    for (uint8_t number = TIA_RESP0; number <= (uint8_t)TIA_RESBL; number++) {
        EMIT(rom, STA, number);
        delay(rom, 2 * (unsigned)g_rand_int_range(dice, 0, 5));
    }
    EMIT(rom, STA, TIA_CXCLR);
    wait_lines(rom, 20);
    EMIT(rom, STA + 1, TIA_VBLANK);
}

/* Returns its cycles. */
static unsigned random_access(GByteArray *rom, GRand *dice, uint8_t number)
{
    if (g_rand_int_range(dice, 0, 10) == 0) {
        EMIT(rom, 0xA5, (uint8_t)g_rand_int_range(dice, 0, 8), STA, TIA_COLUBK);
        return 6;
    }
    if (tia_register_bits(number) == 0) {
        EMIT(rom, STA, number);
        return 3;
    }
    const bool hides = number == TIA_VBLANK || number == TIA_RESMP0 || number == TIA_RESMP1;
    EMIT(rom, LDA, hides ? (g_rand_int_range(dice, 0, 5) == 0) * TIA_ON : (uint8_t)g_rand_int(dice), STA,
         number);
    return 5;
}

void write_random_tia_program(const char *path, uint32_t seed)
{
    static const uint8_t DELAYS[] = {0, 0, 2, 3, 4, 5, 6, 7, 9, 12, 14, 17, 24, 31, 36, 43, 55, 60, 65};
    g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
    g_autoptr(GByteArray) rom = g_byte_array_new();
    g_autoptr(GByteArray) pool = g_byte_array_new();
    EMIT(pool, TIA_GRP0, TIA_ENAM0, TIA_HMOVE);
    for (uint8_t number = TIA_NUSIZ0; number <= (uint8_t)TIA_CXCLR; number++)
        if ((number < TIA_AUDC0 || number > TIA_AUDV1) && g_rand_int_range(dice, 0, 5) < 3)
            EMIT(pool, number);
    if (seed % 5 == 0)
        EMIT(pool, TIA_VBLANK, TIA_RSYNC);

    begin_frame(rom, dice);
    uint8_t lines = 0;
    for (; lines < 215 && rom->len < RETURN - 130; lines++) {
        EMIT(rom, STA, TIA_WSYNC);
        for (int writes = g_rand_int_range(dice, -1, 5), cycle = 0; writes > 0; writes--) {
            const uint8_t wait = DELAYS[g_rand_int_range(dice, 0, G_N_ELEMENTS(DELAYS))];
            if (cycle + wait + 6 > 73)
                continue;
            delay(rom, wait);
            cycle +=
                wait + (int)random_access(rom, dice, pool->data[g_rand_int_range(dice, 0, (int)pool->len)]);
        }
    }
    EMIT(rom, LDA, 2, STA, TIA_WSYNC, STA, TIA_VBLANK);
    wait_lines(rom, (uint8_t)(228 - lines));
    EMIT(rom, 0x4C, 0x00, 0xF0);
    while (rom->len < ROM_SIZE - 4)
        EMIT(rom, 0x60);
    EMIT(rom, 0x00, 0xF0, 0x00, 0xF0);
    write_data(path, rom->data, rom->len);
}
