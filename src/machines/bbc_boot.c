/* Where the machine looks over its firmware's shoulder: from switching on to the program, and the prompt. */
#include <string.h>

#include "machines/bbc_run.h"

/* Where the operating system keeps these. */
enum {
    LINE_BUFFER = 0xE8,
    ERROR_POINTER = 0xFD,
    IRQ1V = 0x0204,
    IRQ2V = 0x0206,
    EVNTV = 0x0220,
    BANK_AT_ERROR = 0x024A,
    EXEC_HANDLE = 0x0256,
    KEYS_OUT = 0x02D8,
    KEYS_IN = 0x02E1,
    WINDOW_LEFT = 0x0308,
    CURSOR_COLUMN = 0x0318,
    KEY_BUFFER = 0x03E0,
    RESET_VECTOR = 0xFFFC
};
/* And BASIC these. */
enum { BASIC_PLACE = 0x0B, BASIC_PAGE = 0x18, BASIC_LINE = 0x0700, LOWEST_PAGE = 0x0E };
/* In frames. */
enum { STARTING_TIME = 50, LONGEST_BOOT = 3000 };

static bool is_at_prompt(const BbcRun *run)
{
    const Beeb *beeb = run->beeb;
    const uint8_t *ram = beeb->ram;
    if (ram[KEYS_OUT] != ram[KEYS_IN])
        return false;
    if (run->medium->has_own_os)
        return beeb->os.is_at_prompt;
    return beeb->cpu.pc >= BBC_OS && beeb->bank == BBC_BASIC_BANK && ram[EXEC_HANDLE] == 0 &&
           word_at(ram + BASIC_PLACE) == BASIC_LINE && word_at(ram + LINE_BUFFER) == BASIC_LINE &&
           ram[CURSOR_COLUMN] == ram[WINDOW_LEFT] + 1;
}

const char *bbc_judge_prompt(const BbcRun *run)
{
    const uint8_t *ram = run->beeb->ram;
    if (run->beeb->cpu.jammed)
        return M6502_JAM_REASON;
    const bool hooked = word_at(ram + IRQ1V) < BBC_PAGED || word_at(ram + IRQ2V) < BBC_PAGED ||
                        word_at(ram + EVNTV) < BBC_PAGED;
    return is_at_prompt(run) && !hooked ? "the program has ended, and the machine waits at its prompt" : NULL;
}

/* Some games count on the RAM that the firmware leaves alone; it wakes as in jsbeeb. */
static void switch_on(BbcMedium *medium)
{
    Beeb *beeb = &medium->start;
    memset(beeb->ram + 0x100, 0xFF, BBC_MAIN_RAM - 0x100);
    for (unsigned i = 0; i < 2; i++)
        via_power_on(&beeb->vias[i]);
    for (unsigned i = 0; i < VIDEO_ULA_LOGICAL_COLOURS; i++)
        video_ula_write_palette(&beeb->ula, (uint8_t)(i << 4));
    for (unsigned i = 0; i < ADC_CHANNELS; i++)
        beeb->adc.inputs[i] = BBC_STICK_CENTRE;
    fdc8271_power_on(&beeb->fdc);
    fdc1770_power_on(&beeb->wd);
    m6502_power_on(&beeb->cpu, word_at(medium->rom + RESET_VECTOR % BBC_BANK_SIZE));
    beeb->stage = BBC_RUNNING;
}

static void type(Beeb *beeb, const char *command)
{
    const size_t length = strlen(command);
    memcpy(beeb->ram + KEY_BUFFER, command, length + 1);
    beeb->ram[KEY_BUFFER + length] = '\r';
    beeb->ram[KEYS_OUT] = (uint8_t)KEY_BUFFER;
    beeb->ram[KEYS_IN] = (uint8_t)(KEY_BUFFER + length + 1);
}

static bool is_copied_from_dfs(const BbcRun *run, uint16_t address)
{
    enum { TELLING_SIZE = 8 };
    const uint8_t *rom = run->medium->rom + bbc_bank_cell(BBC_DFS_BANK);
    for (size_t at = 0; at + TELLING_SIZE <= BBC_BANK_SIZE; at++)
        if (memcmp(rom + at, run->beeb->ram + address, TELLING_SIZE) == 0)
            return true;
    return false;
}

/* A DFS makes up its errors at the foot of the stack. The 1770's also waits for the disc in the NMI's page,
 * and reaches sideways RAM by routines that it copies out. */
static bool is_in_program(const BbcRun *run)
{
    enum { ERROR_BLOCK = 0x100, BRK = 0x00, NMI_PAGE = 0x0D };
    const uint16_t pc = run->beeb->cpu.pc;
    return pc < BBC_PAGED && !(pc == ERROR_BLOCK && run->beeb->ram[pc] == BRK) &&
           !(run->medium->has_1770 && (pc >> 8 == NMI_PAGE || is_copied_from_dfs(run, pc)));
}

/* Returns whether the firmware jumped to the program before the frame's end. */
static bool reaches_program(BbcRun *run)
{
    run->bus.watched_jumps |= 0x00FF;
    while (!run->frame_ended)
        if (bbc_advance(run, false) && is_in_program(run))
            return true;
    return false;
}

static bool runs_basic(const BbcRun *run)
{
    const uint8_t *ram = run->beeb->ram;
    return !run->medium->has_own_os && ram[BASIC_PAGE] >= LOWEST_PAGE &&
           ram[BASIC_PLACE + 1] >= ram[BASIC_PAGE];
}

/* An error's text follows its number. Before the first, the pointer leads to BASIC's copyright. */
static void tell_of_error(BbcRun *run)
{
    Beeb *beeb = run->beeb;
    char text[40] = "";
    beeb->bank = beeb->ram[BANK_AT_ERROR] % BBC_BANKS;
    for (unsigned i = 0; i + 1 < sizeof text && !run->medium->has_own_os; i++) {
        const FbAddress place = bbc_locate(beeb, (uint16_t)(word_at(beeb->ram + ERROR_POINTER) + 1 + i));
        const uint8_t *bytes = place.space == FB_SPACE_RAM ? beeb->ram : run->medium->rom;
        if (bytes[place.cell] < ' ' || bytes[place.cell] > '~' || text[0] == '(')
            break;
        text[i] = (char)bytes[place.cell];
    }
    if (strlen(text) > 2)
        bbc_stop(run, "the firmware stops with the error \"%s\"", text);
}

bool bbc_boot(BbcMedium *medium, const char *command)
{
    Beeb *beeb = &medium->start;
    switch_on(medium);
    beeb->keys[0] = command == NULL;
    BbcRun run;
    bool has_begun = false;
    for (unsigned frame = 0; !has_begun; frame++) {
        beeb->keys[0] &= frame < STARTING_TIME;
        if (frame == STARTING_TIME && command != NULL)
            type(beeb, command);
        bbc_begin_run(&run, beeb, medium, medium->first_picture, NULL);
        bbc_begin_picture(&run);
        has_begun = reaches_program(&run) || runs_basic(&run);
        const bool gives_up =
            !has_begun && frame > STARTING_TIME && (is_at_prompt(&run) || frame == LONGEST_BOOT);
        if (gives_up)
            tell_of_error(&run);
        if (gives_up || beeb->stopped[0] != '\0')
            return false;
    }
    if (run.frame_ended) {
        run.pixels = medium->first_picture;
        bbc_begin_picture(&run);
    }
    beeb->keys[0] = 0;
    beeb->stage = BBC_BEFORE_FRAME_0;
    return true;
}
