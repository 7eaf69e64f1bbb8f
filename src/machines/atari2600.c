#include "machines/atari2600.h"

#include <string.h>

#include "chips/riot.h"
#include "chips/tia.h"
#include "cpu/m6502.h"
#include "image/tia_palette.h"
#include "machines/atari2600_cartridge.h"
#include "machines/pause.h"

enum {
    ADDRESS_LINES = 0x1FFF, /* the 6507 has thirteen */
    RIOT_SELECT = 0x0080,
    RIOT_IO_SELECT = 0x0200,
    RESET_VECTOR = 0xFFFC,
    /* A television that had sync waits this long for the next; one that has none rolls sooner. */
    LONGEST_FRAME = 640,
    ROLLING_EXTRA_LINES = 48,
    FIRST_FRAME_LINES = 51, /* as in Stella, so that frames have the numbers that its debugger gives them */
    /* Two for each cycle, a stall, and the strokes that writes can split. */
    EVENTS_PER_LINE = 4 * TIA_LINE_CYCLES + 2 * TIA_OBJECTS * TIA_MAX_STROKES
};

static const FbModel MODELS[] = {
    [ATARI2600_NTSC] = {"ntsc", TIA_WIDTH, 228, 23, 262, TIA_LINE_CYCLES, 1193182, 4, 2, TIA_COLOURS,
                        tia_ntsc_colour, TIA_OTHER_NTSC_PALETTES},
    [ATARI2600_PAL] = {"pal", TIA_WIDTH, 274, 32, 312, TIA_LINE_CYCLES, 1182298, 4, 2, TIA_COLOURS,
                       tia_pal_colour, TIA_OTHER_PAL_PALETTES},
};

/* The first eight are port A's pins from PA7 down. */
static const char *const CONTROLS[] = {
    "p1.right", "p1.left", "p1.down", "p1.up",  "p2.right",        "p2.left",       "p2.down",       "p2.up",
    "p1.fire",  "p2.fire", "reset",   "select", "black-and-white", "p1.difficulty", "p2.difficulty", NULL};
enum { P1_FIRE = 8, P2_FIRE, FIRST_SWITCH, P1_DIFFICULTY = 13, P2_DIFFICULTY };
static const uint8_t SWITCH_PINS[] = {0x01, 0x02, 0x08, 0x40, 0x80};

typedef struct {
    M6502 cpu;
    Tia tia;
    Riot riot;
    uint8_t model;
    bool had_frame, had_sync;
    uint64_t ready_at; /* WSYNC holds RDY low until this cycle */
    Cartridge cartridge;
} Console;

/* What lasts for one frame's run, and has pointers. */
typedef struct {
    Console *console;
    const FbMedium *medium;
    FbTrace *trace;
    uint8_t *operand; /* where the traced instruction's next byte goes */
    bool synced;
    TiaScreen screen;
    M6502Bus bus;
    FbAddress page_starts[(ADDRESS_LINES + 1) / M6502_PAGE_SIZE];
} Run;

static inline CartridgePlace locate(const Console *console, const FbMedium *medium, uint16_t address,
                                    bool writing)
{
    CartridgePlace place = {.address = {.offset = address, .space = FB_SPACE_REGISTER}};
    if (address & CARTRIDGE_SELECT) {
        place = cartridge_locate(&console->cartridge, medium, address);
        place.address.cell += place.address.space == FB_SPACE_RAM ? RIOT_RAM_SIZE : 0;
    } else if (!(address & RIOT_SELECT)) {
        place.address.cell = address & (writing ? 0x3F : 0x0F);
    } else if (address & RIOT_IO_SELECT) {
        place.address.cell = ATARI2600_RIOT + riot_decode(address, writing);
    } else {
        place.address.space = FB_SPACE_RAM;
        place.address.cell = address % RIOT_RAM_SIZE;
    }
    return place;
}

static uint8_t *ram_cell(Console *console, uint32_t cell)
{
    return cell < RIOT_RAM_SIZE ? &console->riot.ram[cell] : &console->cartridge.ram[cell - RIOT_RAM_SIZE];
}

static uint8_t peek(const void *state, const FbMedium *medium, FbAddress address)
{
    const Console *console = state;
    if (address.space == FB_SPACE_ROM)
        return address.cell < medium->size ? medium->bytes[address.cell] : 0;
    if (address.space != FB_SPACE_RAM)
        return address.space == FB_SPACE_REGISTER && address.cell < TIA_REGISTERS
                   ? console->tia.registers[address.cell]
                   : 0;
    return address.cell < RIOT_RAM_SIZE
               ? console->riot.ram[address.cell]
               : console->cartridge.ram[(address.cell - RIOT_RAM_SIZE) % CARTRIDGE_RAM_SIZE];
}

static void disassemble(const void *state, const FbMedium *medium, FbAddress address, char *text, size_t size)
{
    m6502_disassemble_at(peek, state, medium, address, text, size);
}

/* Gives the processor direct access to each page in which an access has no side effect. */
static void map_pages(Run *run, unsigned from)
{
    Console *console = run->console;
    for (unsigned start = from; start <= ADDRESS_LINES; start += M6502_PAGE_SIZE) {
        const CartridgePlace place = locate(console, run->medium, (uint16_t)start, false);
        const uint8_t *readable = NULL;
        uint8_t *writable = NULL;
        if (place.address.space == FB_SPACE_RAM) {
            uint8_t *cells = ram_cell(console, place.address.cell);
            readable = place.write_port ? NULL : cells;
            writable = place.write_port || !(start & CARTRIDGE_SELECT) ? cells : NULL;
        } else if (place.address.space == FB_SPACE_ROM && start + M6502_PAGE_SIZE <= ADDRESS_LINES) {
            readable = run->medium->bytes + place.address.cell; /* the last page has the hotspots */
        }
        run->page_starts[start >> M6502_PAGE_BITS] = place.address;
        run->bus.readable[start >> M6502_PAGE_BITS] = readable;
        run->bus.writable[start >> M6502_PAGE_BITS] = writable;
    }
}

static void touch_hotspot(Run *run, uint16_t address, uint8_t value, bool writing)
{
    if (cartridge_is_hotspot(run->medium, address, writing) &&
        cartridge_switch(&run->console->cartridge, run->medium, address, value))
        map_pages(run, CARTRIDGE_SELECT);
}

/* Sets the time of the events that follow. */
static inline void stamp(Run *run, uint64_t clock)
{
    const Tia *tia = &run->console->tia;
    FbEvent *now = &run->trace->now;
    const uint64_t line_cycles = tia->line_end / TIA_CLOCKS_PER_CYCLE;
    uint64_t cycles = clock - tia_line_start(tia);
    if (cycles >= line_cycles)
        cycles += TIA_LINE_CYCLES - line_cycles;
    now->clock = clock;
    now->line = (uint16_t)(tia->line + cycles / TIA_LINE_CYCLES);
    now->cycle = (uint8_t)(cycles % TIA_LINE_CYCLES);
}

/* RDY stops the processor only on a read. */
static void wait_for_ready(Run *run)
{
    Console *console = run->console;
    if (console->ready_at > console->cpu.clock) {
        if (run->trace != NULL)
            fb_trace_add(run->trace, FB_EVENT_STALL, FB_STALL_WAITING)->stolen =
                (uint32_t)(console->ready_at - console->cpu.clock);
        console->cpu.clock = console->ready_at;
    }
    if (run->trace == NULL)
        run->bus.deadline = UINT64_MAX;
}

static uint8_t undriven_bits(CartridgePlace place)
{
    if (place.address.space == FB_SPACE_REGISTER && place.address.cell < ATARI2600_RIOT)
        return (uint8_t)~tia_driven_bits(place.address.cell);
    return place.write_port ? 0xFF : 0x00;
}

static bool is_input(FbAddress address)
{
    return address.space == FB_SPACE_REGISTER &&
           ((address.cell >= TIA_INPT0 && address.cell <= TIA_INPT5) ||
            address.cell == ATARI2600_RIOT + RIOT_SWCHA || address.cell == ATARI2600_RIOT + RIOT_SWCHB);
}

static inline void report_read(Run *run, FbAddress address, uint8_t value, FbRole role, uint8_t undriven)
{
    const M6502 *cpu = &run->console->cpu;
    if (role == FB_ROLE_OPCODE) {
        run->trace->now.pc = address;
        FbEvent *event = fb_trace_add(run->trace, FB_EVENT_INSTRUCTION, value);
        event->registers = m6502_traced_registers(cpu);
        run->operand = memset(event->rest, 0, sizeof event->rest);
    } else {
        if (role == FB_ROLE_OPERAND)
            *run->operand++ = value;
        fb_trace_add(run->trace, FB_EVENT_READ, value)->access =
            (FbAccess){address, (uint8_t)role, undriven, is_input(address), 0};
    }
}

static uint8_t read_with_effects(Run *run, uint16_t address, FbRole role)
{
    Console *console = run->console;
    const uint64_t ends = console->cpu.clock + 1;
    if (address & CARTRIDGE_SELECT)
        touch_hotspot(run, address, 0, false);

    const CartridgePlace place = locate(console, run->medium, address, false);
    const uint32_t cell = place.address.cell;
    uint8_t value = console->cpu.data; /* undriven lines keep their charge */
    if (place.write_port)
        *ram_cell(console, cell) = value;
    else if (place.address.space != FB_SPACE_REGISTER)
        value = peek(console, run->medium, place.address);
    else if (cell >= ATARI2600_RIOT)
        value = riot_read(&console->riot, ends, cell - ATARI2600_RIOT);
    else
        value = (uint8_t)(tia_read(&console->tia, &run->screen, ends, cell) | (value & 0x3F));

    if (run->trace != NULL)
        report_read(run, place.address, value, role, undriven_bits(place));
    return value;
}

static uint8_t bus_read(void *machine, uint16_t address, FbRole role)
{
    Run *run = machine;
    wait_for_ready(run);
    if (run->trace != NULL)
        stamp(run, run->console->cpu.clock + 1);
    const unsigned page = address % (ADDRESS_LINES + 1U) >> M6502_PAGE_BITS;
    if (run->bus.readable[page] == NULL)
        return read_with_effects(run, address, role);
    const uint8_t value = run->bus.readable[page][address % M6502_PAGE_SIZE];
    if (run->trace != NULL) {
        const FbAddress *start = &run->page_starts[page];
        report_read(run,
                    (FbAddress){address, start->bank, start->space, start->cell + address % M6502_PAGE_SIZE},
                    value, role, 0);
    }
    return value;
}

static void write_tia(Run *run, unsigned number, uint8_t value)
{
    Console *console = run->console;
    Tia *tia = &console->tia;
    const uint8_t sync_before = tia->registers[TIA_VSYNC];
    tia_write(tia, &run->screen, console->cpu.clock + 1, number, value);
    if (number == TIA_WSYNC) {
        console->ready_at = tia_wsync_release(tia);
        run->bus.deadline = 0;
        if (console->ready_at >= run->bus.until)
            run->bus.until = 0;
    } else if (number == TIA_RSYNC) {
        run->bus.until = 0; /* the frame will now end sooner */
    } else if (tia->registers[TIA_VSYNC] != sync_before) {
        if (run->trace != NULL)
            fb_trace_add(run->trace, FB_EVENT_SYNC, sync_before == 0);
        if (sync_before != 0) {
            run->synced = true;
            run->bus.until = 0;
        }
    }
}

static void bus_write(void *machine, uint16_t address, uint8_t value, FbRole role)
{
    Run *run = machine;
    Console *console = run->console;
    if (!(address & (CARTRIDGE_SELECT | RIOT_SELECT)) && run->trace == NULL) {
        write_tia(run, address % TIA_REGISTERS, value);
        touch_hotspot(run, address, value, true);
        return;
    }
    const CartridgePlace place = locate(console, run->medium, address, true);
    const uint32_t cell = place.address.cell;
    const bool stored =
        place.address.space == FB_SPACE_RAM && (place.write_port || !(address & CARTRIDGE_SELECT));
    if (run->trace != NULL) {
        FbAccess access = {.address = place.address, .role = (uint8_t)role};
        if (place.address.space == FB_SPACE_RAM && !stored)
            access.address.space = FB_SPACE_NOTHING;
        access.previous = stored ? *ram_cell(console, cell) : 0;
        stamp(run, console->cpu.clock + 1);
        fb_trace_add(run->trace, FB_EVENT_WRITE, value)->access = access;
    }
    if (stored)
        *ram_cell(console, cell) = value;
    else if (place.address.space == FB_SPACE_REGISTER && cell >= ATARI2600_RIOT)
        riot_write(&console->riot, console->cpu.clock + 1, cell - ATARI2600_RIOT, value);
    else if (place.address.space == FB_SPACE_REGISTER)
        write_tia(run, cell, value);
    touch_hotspot(run, address, value, true);
}

static uint64_t next_cycle(const Console *console)
{
    return console->ready_at > console->cpu.clock ? console->ready_at : console->cpu.clock;
}

static void run_frame(void *state, const FbMedium *medium, FbFrame *frame, FbTrace *trace)
{
    Console *console = state;
    const FbModel *model = &MODELS[console->model];
    Run run = {
        .console = console,
        .medium = medium,
        .trace = trace,
        .screen = {.pixels = frame->pixels,
                   .first_line = model->first_line,
                   .rows = model->height,
                   .trace = trace},
        .bus = {.address_mask = ADDRESS_LINES, .machine = &run, .read = bus_read, .write = bus_write},
    };
    map_pages(&run, 0);
    if (trace != NULL)
        trace->count = 0;

    const unsigned rolling =
        !console->had_frame ? FIRST_FRAME_LINES : model->lines + (unsigned)ROLLING_EXTRA_LINES;
    const unsigned patience = console->had_sync ? LONGEST_FRAME : rolling;
    for (uint64_t end;
         !run.synced && next_cycle(console) < (end = tia_cycle_of_line(&console->tia, patience));) {
        if ((frame->paused = is_m6502_pause(frame->pause, &console->cpu)))
            return;
        /* The registers are current only between runs. */
        run.bus.until = trace != NULL || frame->pause != NULL ? console->cpu.clock + 1 : end;
        m6502_run(&console->cpu, &run.bus);
    }
    frame->paused = false;
    console->had_frame = true;
    frame->lines = tia_end_picture(&console->tia, &run.screen, next_cycle(console));
    frame->synced = console->had_sync = run.synced;
}

static void poke(void *state, uint32_t cell, uint8_t value)
{
    *ram_cell(state, cell) = value;
}

/* A cartridge's RAM has one address for reading and another for writing. */
static FbTarget locate_access(const void *state, const FbMedium *medium, uint16_t address, bool writing)
{
    CartridgePlace place = locate(state, medium, address, writing);
    if (cartridge_is_hotspot(medium, address, writing))
        place.address.space = FB_SPACE_REGISTER;
    else if (place.address.space == FB_SPACE_RAM && address & CARTRIDGE_SELECT && place.write_port != writing)
        place.address.space = FB_SPACE_NOTHING;
    return (FbTarget){place.address,
                      place.address.space == FB_SPACE_RAM || place.address.space == FB_SPACE_ROM};
}

static void set_control(void *state, unsigned control, bool held)
{
    Console *console = state;
    if (control < P1_FIRE)
        riot_ground(&console->riot, 0, (uint8_t)(0x80 >> control), held);
    else if (control < FIRST_SWITCH)
        tia_set_fire(&console->tia, control - P1_FIRE, held);
    else /* a difficulty switch grounds its pin in position B, where it rests */
        riot_ground(&console->riot, 1, SWITCH_PINS[control - FIRST_SWITCH],
                    held == (control < P1_DIFFICULTY));
}

static void power_on(void *state, const FbMedium *medium, const FbModel *model)
{
    Console *console = state;
    *console = (Console){.model = (uint8_t)(model - MODELS)};
    tia_power_on(&console->tia);
    riot_power_on(&console->riot);
    cartridge_power_on(&console->cartridge, medium);
    set_control(console, P1_DIFFICULTY, false);
    set_control(console, P2_DIFFICULTY, false);

    const uint8_t low = peek(console, medium, locate(console, medium, RESET_VECTOR, false).address);
    const uint8_t high = peek(console, medium, locate(console, medium, RESET_VECTOR + 1, false).address);
    m6502_power_on(&console->cpu, (uint16_t)(low | high << 8));
    /* With no IRQ pin the mask shows only through PHP. It starts clear, as in Stella. */
    console->cpu.p &= (uint8_t)~M6502_IRQ_MASKED;
}

const FbMachine ATARI2600 = {
    .name = "atari2600",
    .title = "Atari 2600",
    .models = MODELS,
    .model_count = sizeof MODELS / sizeof *MODELS,
    .controls = CONTROLS,
    .processor = FB_6502,
    .state_size = sizeof(Console),
    .ram_cells = RIOT_RAM_SIZE + CARTRIDGE_RAM_SIZE,
    .max_events = (size_t)(LONGEST_FRAME + 2) * EVENTS_PER_LINE,
    .power_on = power_on,
    .set_control = set_control,
    .run_frame = run_frame,
    .peek = peek,
    .poke = poke,
    .locate = locate_access,
    .get_cpu = m6502_get,
    .set_cpu = m6502_set,
    .clock = m6502_clock,
    .disassemble = disassemble,
};
