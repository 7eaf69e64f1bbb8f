#include <string.h>

#include "image/vic_palette.h"
#include "machines/c64_run.h"
#include "machines/pause.h"

_Static_assert((int)C64_FETCH_POINTER == VIC_FETCH_POINTER && (int)C64_FETCH_COLOUR == VIC_FETCH_COLOUR &&
                   (int)C64_VIDEO_BANK == VIC_ADDRESSES,
               "the machine's numbers are the chip's");

enum {
    RESET_VECTOR = 0xFFFC,
    RESET_CYCLES = 6,
    ANE_BITS = 0xEF, /* some tape loaders count on it */
    /* An access, its stall or register write, and three fetches for each cycle. Then a file of 64K. */
    MAX_EVENTS = 5 * 63 * 316 + 2 * 0x10000
};

/* The pixels are 0.94 (PAL) and 0.75 (NTSC) times as wide as they are high. */
static const FbModel MODELS[] = {
    [C64_PAL] = {"pal", VIC_WIDTH, 272, 16, 312, 63, 985248, 2, 2, VIC_COLOURS, vic_colour,
                 VIC_OTHER_PALETTES},
    [C64_NTSC] = {"ntsc", VIC_WIDTH, 247, 28, 263, 65, 1022730, 3, 4, VIC_COLOURS, vic_colour,
                  VIC_OTHER_PALETTES},
};
static const unsigned MAINS_HERTZ[] = {[C64_PAL] = 50, [C64_NTSC] = 60};

static const C64Medium *opened(const FbMedium *medium)
{
    return (const void *)medium->bytes;
}

static unsigned frame_cycles(const Commodore *c64)
{
    return (unsigned)c64->vic.lines * c64->vic.line_cycles;
}

static uint8_t peek(const void *state, const FbMedium *medium, FbAddress address)
{
    if (address.space == FB_SPACE_ROM)
        return address.cell < medium->size ? medium->bytes[address.cell] : 0;
    if (address.space == FB_SPACE_REGISTER && address.cell - C64_VIC < VIC_REGISTERS)
        return ((const C64State *)state)->machine.vic.registers[address.cell - C64_VIC];
    return address.space == FB_SPACE_RAM
               ? ((const C64State *)state)->machine.ram[address.cell % C64_RAM_CELLS]
               : 0;
}

static void poke(void *state, uint32_t cell, uint8_t value)
{
    const bool is_colour = cell >= C64_COLOUR_RAM && cell < C64_CARTRIDGE_RAM;
    ((C64State *)state)->machine.ram[cell] = is_colour ? value % VIC_COLOURS : value;
}

static void disassemble(const void *state, const FbMedium *medium, FbAddress address, char *text, size_t size)
{
    m6502_disassemble_at(peek, state, medium, address, text, size);
}

/* Dynamic RAM wakes in stripes. */
static void switch_on(C64Medium *medium)
{
    const FbModel *model = &MODELS[medium->model];
    Commodore *c64 = &medium->start.machine;
    for (unsigned address = 0; address < C64_COLOUR_RAM; address++)
        c64->ram[address] = ((address + 2) >> 2 ^ address >> 14) & 1 ? 0xFF : 0x00;
    memset(c64->ram + C64_CARTRIDGE_RAM, 0xFF, C64_RAM_CELLS - C64_CARTRIDGE_RAM);
    vic_power_on(&c64->vic, model->line_cycles, model->lines);
    for (unsigned i = 0; i < 2; i++)
        cia_power_on(&c64->cias[i], model->cycles_per_second / MAINS_HERTZ[medium->model]);
    memcpy(medium->rom + C64_FLASH_IDENTITY, (uint8_t[]){0x01, 0xA4}, 2); /* an Am29F040 */
    sid_power_on(&c64->sid);
    serial_drive_power_on(&c64->drive);
    C64Map map;
    c64_select(c64, &map);
    m6502_power_on(&c64->cpu, word_at(medium->rom + c64_locate(map.reads, RESET_VECTOR).cell));
    c64->cpu.ane_bits = ANE_BITS;
    c64->cpu.clock = RESET_CYCLES;
    c64->frame_end = frame_cycles(c64);
}

static void begin_run(C64Run *run, Commodore *c64, CbmDisc *disc, const C64Medium *medium, FbTrace *trace)
{
    const FbModel *model = &MODELS[medium->model];
    *run = (C64Run){.c64 = c64,
                    .disc = disc,
                    .medium = medium,
                    .trace = trace,
                    .line_start = c64->frame_end - frame_cycles(c64),
                    .screen = {.first_line = model->first_line,
                               .rows = model->height,
                               .cycle_by_cycle = medium->cycle_by_cycle,
                               .trace = trace}};
    c64_connect(run);
}

static void run_traced(C64Run *run)
{
    M6502 *cpu = &run->c64->cpu;
    c64_stamp(run, cpu->clock);
    if (!cpu->interrupt_due) {
        m6502_trace(cpu, &run->bus);
        return;
    }
    run->trace->now.pc = c64_locate(run->map.reads, cpu->pc);
    m6502_trace_interrupt(cpu, &run->bus, C64_IRQ, C64_NMI);
}

static void run_to(C64Run *run, uint64_t end)
{
    Commodore *c64 = run->c64;
    while (c64->cpu.clock < end && c64->stopped[0] == '\0') {
        run->bus.until = end;
        if (run->trace != NULL)
            run_traced(run);
        else
            m6502_run(&c64->cpu, &run->bus);
        if (run->bus.jumped)
            c64_follow_jump(run);
    }
    c64->cpu.clock = c64->cpu.clock > end ? c64->cpu.clock : end;
}

static void rest_chips(C64Run *run)
{
    Commodore *c64 = run->c64;
    vic_run(&c64->vic, &run->screen, c64->cpu.clock);
    vic_paint(&c64->vic, &run->screen);
    for (unsigned i = 0; i < 2; i++)
        cia_run(&c64->cias[i], c64->cpu.clock);
}

static void end_frame(C64Run *run)
{
    run_to(run, run->c64->frame_end);
    rest_chips(run);
    run->c64->frame_end += frame_cycles(run->c64);
}

/* Returns whether it stopped short of the frame's end. */
static bool run_to_pause(C64Run *run, const FbPause *pause)
{
    const Commodore *c64 = run->c64;
    while (pause != NULL && c64->cpu.clock < c64->frame_end && c64->stopped[0] == '\0') {
        if (is_m6502_pause(pause, &c64->cpu)) {
            rest_chips(run);
            return true;
        }
        run_to(run, c64->cpu.clock + 1);
    }
    return false;
}

/* An NTSC picture ends with the first lines of the next frame. */
static unsigned foot_cycles(const C64Medium *medium)
{
    const FbModel *model = &MODELS[medium->model];
    const int lines = model->first_line + model->height - model->lines;
    return lines > 0 ? (unsigned)lines * model->line_cycles : 0;
}

/* A copy of the machine runs on to draw them. */
static void draw_foot(const Commodore *c64, const C64Medium *medium, uint8_t *pixels)
{
    Commodore copy = *c64;
    C64Run run;
    begin_run(&run, &copy, NULL, medium, NULL);
    run.screen.pixels = pixels;
    run_to(&run, run.line_start + foot_cycles(medium));
    rest_chips(&run);
}

static void run_frame(void *state, const FbMedium *medium, FbFrame *frame, FbTrace *trace)
{
    Commodore *c64 = &((C64State *)state)->machine;
    const FbModel *model = &MODELS[opened(medium)->model];
    C64Run run;
    begin_run(&run, c64, &((C64State *)state)->disc, opened(medium), trace);
    run.screen.pixels = frame->pixels;
    if (trace != NULL) {
        trace->count = 0;
        trace->now =
            (FbEvent){.clock = run.line_start, .cycle = 1, .pc = c64_locate(run.map.reads, c64->cpu.pc)};
        if (!frame->paused)
            fb_trace_add(trace, FB_EVENT_SYNC, 1);
    }
    if ((frame->paused = run_to_pause(&run, frame->pause)))
        return;
    end_frame(&run);
    if (foot_cycles(opened(medium)) > 0)
        draw_foot(c64, opened(medium), frame->pixels);
    frame->lines = model->lines;
    frame->synced = true;
    frame->idle = c64_judge_prompt(&run);
    frame->stopped = c64->stopped[0] != '\0' ? c64->stopped : NULL;
}

const char *c64_skip_frame(C64State *state, const C64Medium *medium)
{
    C64Run run;
    begin_run(&run, &state->machine, &state->disc, medium, NULL);
    end_frame(&run);
    return c64_judge_prompt(&run);
}

static bool reaches_cartridge(C64Run *run, uint64_t end)
{
    for (const M6502 *cpu = &run->c64->cpu; cpu->clock < end; run_to(run, cpu->clock + 1)) {
        const FbAddress place = c64_locate(run->map.reads, cpu->pc);
        if (place.space == FB_SPACE_ROM && place.cell >= C64_CARTRIDGE_LOW)
            return true;
    }
    return false;
}

/* The prompt is looked for between pictures, and the firmware then held until that very cycle. */
C64Boot c64_boot(C64Medium *medium)
{
    enum { LONGEST_BOOT = 500, LONGEST_INSTRUCTION = 8 };
    Commodore *c64 = &medium->start.machine;
    switch_on(medium);
    C64Run run;
    begin_run(&run, c64, &medium->start.disc, medium, NULL);
    C64Boot result = C64_LOST;
    for (uint64_t frame = 1; frame < LONGEST_BOOT && result == C64_LOST; frame++) {
        const uint64_t end = frame * frame_cycles(c64) + foot_cycles(medium);
        if (c64->cartridge.type != C64_NO_CARTRIDGE && reaches_cartridge(&run, end - LONGEST_INSTRUCTION)) {
            result = C64_IN_CARTRIDGE;
            break;
        }
        run_to(&run, end - LONGEST_INSTRUCTION);
        if (c64_is_at_prompt(c64)) {
            result = C64_AT_PROMPT;
            c64->cpu.clock = end;
        }
    }
    rest_chips(&run);
    c64->frame_end = (c64->cpu.clock / frame_cycles(c64) + 1) * frame_cycles(c64);
    return result;
}

static void power_on(void *state, const FbMedium *medium, const FbModel *model)
{
    (void)model; /* the medium was made for it */
    *(C64State *)state = opened(medium)->start;
}

const FbMachine C64 = {
    .name = "c64",
    .title = "Commodore 64",
    .models = MODELS,
    .model_count = sizeof MODELS / sizeof *MODELS,
    .controls = C64_CONTROLS,
    .processor = FB_6502,
    .state_size = sizeof(C64State),
    .ram_cells = C64_RAM_CELLS,
    .max_events = MAX_EVENTS,
    .power_on = power_on,
    .set_control = c64_set_control,
    .run_frame = run_frame,
    .peek = peek,
    .poke = poke,
    .locate = c64_locate_access,
    .get_cpu = m6502_get,
    .set_cpu = m6502_set,
    .clock = m6502_clock,
    .disassemble = disassemble,
};
