#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "image/rgb_palette.h"
#include "machines/bbc_os/os.h"
#include "machines/pause.h"

/* An access and its register write, a fetch and a change of sync for each cycle; and the host's accesses. */
enum { MAX_EVENTS = 4 * BBC_MOST_CYCLES + BBC_HOST_EVENTS };

static const FbPalette NO_OTHER_PALETTES[] = {NULL};
static const FbModel MODELS[] = {{"b", BBC_WIDTH, BBC_HEIGHT, 0, BBC_HEIGHT, BBC_LINE_CYCLES, 2000000, 1, 2,
                                  RGB_COLOURS, rgb_colour, NO_OTHER_PALETTES}};

static const BbcMedium *opened(const FbMedium *medium)
{
    return (const void *)medium->bytes;
}

void bbc_stop(BbcRun *run, const char *format, ...)
{
    run->bus.until = 0;
    if (run->beeb->stopped[0] != '\0')
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(run->beeb->stopped, sizeof run->beeb->stopped, format, arguments);
    va_end(arguments);
}

static uint8_t peek(const void *state, const FbMedium *medium, FbAddress address)
{
    if (address.space == FB_SPACE_ROM)
        return opened(medium)->rom[address.cell % BBC_ROM_CELLS];
    return address.space == FB_SPACE_RAM ? ((const Beeb *)state)->ram[address.cell % BBC_RAM_CELLS] : 0;
}

static void poke(void *state, uint32_t cell, uint8_t value)
{
    ((Beeb *)state)->ram[cell] = value;
}

static FbTarget locate(const void *state, const FbMedium *medium, uint16_t address, bool writing)
{
    (void)writing;
    const FbAddress place = bbc_locate(state, address);
    return (FbTarget){place, place.space == FB_SPACE_RAM ||
                                 (place.space == FB_SPACE_ROM && !opened(medium)->has_own_os)};
}

static void disassemble(const void *state, const FbMedium *medium, FbAddress address, char *text, size_t size)
{
    m6502_disassemble_at(peek, state, medium, address, text, size);
}

void bbc_begin_run(BbcRun *run, Beeb *beeb, const BbcMedium *medium, uint8_t *pixels, FbTrace *trace)
{
    *run = (BbcRun){.beeb = beeb, .medium = medium, .trace = trace, .rows = BBC_HEIGHT, .os_call = -1};
    run->pixels = pixels;
    bbc_connect(run);
}

void bbc_begin_picture(const BbcRun *run)
{
    const BbcBeam *beam = &run->beeb->beam;
    if (run->beeb->stage == BBC_RUNNING) {
        memcpy(run->pixels, beam->early, sizeof beam->early);
        memset(run->pixels + sizeof beam->early, 0, sizeof run->medium->first_picture - sizeof beam->early);
    } else {
        memcpy(run->pixels, run->medium->first_picture, sizeof run->medium->first_picture);
    }
}

static void run_traced(BbcRun *run)
{
    M6502 *cpu = &run->beeb->cpu;
    bbc_stamp(run, cpu->clock, &run->trace->now);
    if (!cpu->interrupt_due) {
        m6502_trace(cpu, &run->bus);
        return;
    }
    run->trace->now.pc = bbc_locate(run->beeb, cpu->pc);
    m6502_trace_interrupt(cpu, &run->bus, BBC_IRQ, BBC_NMI);
}

static void rest_video(BbcRun *run)
{
    run->beeb->cpu.clock--;
    bbc_run_video(run);
    run->beeb->cpu.clock++;
}

bool bbc_advance(BbcRun *run, bool by_one)
{
    M6502 *cpu = &run->beeb->cpu;
    const uint64_t gives_up = run->beeb->beam.frame_began + BBC_MOST_CYCLES;
    run->bus.until = by_one ? cpu->clock + 1 : gives_up;
    run->bus.jumped = false;
    if (run->trace != NULL)
        run_traced(run);
    else
        m6502_run(cpu, &run->bus);
    if (run->os_call >= 0)
        bbc_os_serve(run, (unsigned)run->os_call);
    run->os_call = -1;
    if (run->bus.jumped && cpu->pc >= BBC_PAGED && run->medium->has_own_os)
        bbc_os_follow_jump(run);
    if (cpu->clock >= gives_up || run->beeb->stopped[0] != '\0') {
        rest_video(run);
        bbc_fly_back(run, false);
    }
    return run->bus.jumped;
}

static void run_frame(void *state, const FbMedium *medium, FbFrame *frame, FbTrace *trace)
{
    Beeb *beeb = state;
    BbcRun run;
    bbc_begin_run(&run, beeb, opened(medium), frame->pixels, trace);
    if (trace != NULL) {
        trace->count = 0;
        trace->now = (FbEvent){.pc = bbc_locate(beeb, beeb->cpu.pc)};
        bbc_stamp(&run, beeb->cpu.clock - 1, &trace->now);
    }
    if (!frame->paused)
        bbc_begin_picture(&run);
    if (beeb->stage == BBC_BEFORE_FRAME_0) {
        beeb->stage = BBC_BEFORE_FRAME_1;
    } else {
        while (!run.frame_ended && !is_m6502_pause(frame->pause, &beeb->cpu))
            bbc_advance(&run, frame->pause != NULL);
        if ((frame->paused = !run.frame_ended))
            rest_video(&run);
        if (trace != NULL)
            bbc_report_fetches(&run);
        if (frame->paused)
            return;
        beeb->stage = BBC_RUNNING;
    }
    frame->lines = run.frame_lines;
    frame->synced = run.synced;
    frame->idle = bbc_judge_prompt(&run);
    frame->stopped = beeb->stopped[0] != '\0' ? beeb->stopped : NULL;
}

static void power_on(void *state, const FbMedium *medium, const FbModel *model)
{
    (void)model; /* there is one */
    *(Beeb *)state = opened(medium)->start;
}

const FbMachine BBC = {
    .name = "bbc",
    .title = "BBC Micro",
    .models = MODELS,
    .model_count = sizeof MODELS / sizeof *MODELS,
    .controls = BBC_CONTROLS,
    .processor = FB_6502,
    .state_size = sizeof(Beeb),
    .ram_cells = BBC_RAM_CELLS,
    .max_events = MAX_EVENTS,
    .power_on = power_on,
    .set_control = bbc_set_control,
    .run_frame = run_frame,
    .peek = peek,
    .poke = poke,
    .locate = locate,
    .get_cpu = m6502_get,
    .set_cpu = m6502_set,
    .clock = m6502_clock,
    .disassemble = disassemble,
};
