/* The accesses that the processor cannot make by itself: the chips, the 1 MHz bus, and what is on show. */
#include "machines/bbc_os/os.h"

void bbc_stamp(const BbcRun *run, uint64_t clock, FbEvent *event)
{
    const BbcBeam *beam = &run->beeb->beam;
    const uint64_t cycle = clock + 1 - beam->line_began;
    event->clock = clock + 1;
    event->line = (uint16_t)(run->frame_ended ? run->frame_lines : beam->line > 0 ? beam->line : 0);
    event->cycle = (uint8_t)(cycle < UINT8_MAX ? cycle : UINT8_MAX);
}

static uint64_t sooner(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

/* `since` is the first cycle in which the processor can see a change. */
static void take_lines(BbcRun *run, uint64_t since)
{
    Beeb *beeb = run->beeb;
    const bool irq = via_interrupts(&beeb->vias[BBC_SYSTEM]) || via_interrupts(&beeb->vias[BBC_USER]) ||
                     bbc_acia_status(beeb) & BBC_ACIA_INTERRUPTS;
    const bool nmi = beeb->fdc.status & FDC_INTERRUPT || beeb->wd.interrupts || beeb->wd.wants_data;
    m6502_set_irq(&beeb->cpu, irq, since);
    if (nmi && !beeb->nmi_low)
        m6502_pull_nmi(&beeb->cpu, since);
    beeb->nmi_low = nmi;
    run->due = sooner(run->video_due, run->chips_due);
    run->bus.deadline = run->due;
    if (run->bus.trace != NULL) /* without hsync, an event's cycle stops at its limit */
        run->bus.deadline = sooner(run->due, beeb->beam.line_began + UINT8_MAX - 1);
}

/* They count microseconds, each of which ends with an even cycle. */
static void run_chips(BbcRun *run)
{
    Beeb *beeb = run->beeb;
    const uint64_t time = beeb->cpu.clock / 2;
    via_run(&beeb->vias[BBC_SYSTEM], time);
    via_run(&beeb->vias[BBC_USER], time);
    adc7002_run(&beeb->adc, time);
    via_set_line(&beeb->vias[BBC_SYSTEM], VIA_CB1, !beeb->adc.is_ready);
    fdc8271_run(&beeb->fdc, &beeb->disc, time);
    fdc1770_run(&beeb->wd, &beeb->disc, time);
}

static void plan_chips(BbcRun *run)
{
    const Beeb *beeb = run->beeb;
    const uint64_t vias =
        sooner(via_next_event(&beeb->vias[BBC_SYSTEM]), via_next_event(&beeb->vias[BBC_USER]));
    const uint64_t disc = sooner(beeb->fdc.schedule.due, beeb->wd.schedule.due);
    run->chips_due = 2 * sooner(sooner(vias, disc), beeb->adc.is_busy ? beeb->adc.ends : vias);
    if (beeb->fdc.has_refused || beeb->wd.has_refused)
        bbc_stop(run,
                 "the program gives the %d the command &%02X in a way that a plain disc image cannot serve",
                 beeb->wd.has_refused ? 1770 : 8271,
                 beeb->wd.has_refused ? beeb->wd.command : beeb->fdc.command & 0x3F);
}

void bbc_catch_up(BbcRun *run)
{
    const uint64_t clock = run->beeb->cpu.clock;
    if (clock >= run->video_due) {
        bbc_run_video(run);
        bbc_plan_video(run);
    }
    if (clock >= run->chips_due) {
        run_chips(run);
        plan_chips(run);
    }
    take_lines(run, clock);
}

/* An access to the 1 MHz bus waits for the start of a microsecond, and takes all of it. */
static inline void begin_access(BbcRun *run, uint16_t address)
{
    enum { BLOCK_SIZE = 0x20, SLOW_BLOCKS = 1 << 0 | 1 << 2 | 1 << 3 | 1 << 6 };
    M6502 *cpu = &run->beeb->cpu;
    if (address >= BBC_IO && address < BBC_IO_END &&
        (address < BBC_SHEILA || SLOW_BLOCKS >> (address - BBC_SHEILA) / BLOCK_SIZE & 1))
        m6502_stretch(cpu, 2 - cpu->clock % 2);
    if (cpu->clock >= run->due)
        bbc_catch_up(run);
}

static Via *via_at(BbcRun *run, uint32_t cell)
{
    Via *via = &run->beeb->vias[cell >= BBC_USER_VIA];
    via_run(via, run->beeb->cpu.clock / 2);
    return via;
}

static void settle_chips(BbcRun *run)
{
    plan_chips(run);
    take_lines(run, run->beeb->cpu.clock + 1);
}

/* Where nothing answers, the bus still has the high byte of the address, or its resistors pull it up. */
static uint8_t open_bus(uint16_t address)
{
    return address < BBC_SHEILA ? 0xFF : BBC_SHEILA >> 8;
}

static uint8_t read_register(BbcRun *run, uint32_t cell)
{
    Beeb *beeb = run->beeb;
    if (cell < BBC_SYSTEM_VIA)
        return cell == BBC_CRTC + 1   ? crtc_read(&beeb->crtc)
               : cell == BBC_ACIA     ? bbc_acia_status(beeb)
               : cell < BBC_VIDEO_ULA ? 0
                                      : open_bus((uint16_t)cell);
    if (cell < BBC_FDC) {
        Via *via = via_at(run, cell);
        const uint8_t before = via->flags;
        const uint8_t value = via_read(via, cell % VIA_REGISTERS);
        if (via->flags != before || cell % VIA_REGISTERS == VIA_SHIFT)
            settle_chips(run);
        return value;
    }
    run_chips(run);
    const uint8_t value = cell >= BBC_ADC         ? adc7002_read(&beeb->adc, cell - BBC_ADC)
                          : run->medium->has_1770 ? fdc1770_read(&beeb->wd, &beeb->disc, cell - BBC_FDC)
                                                  : fdc8271_read(&beeb->fdc, cell - BBC_FDC);
    settle_chips(run);
    return value;
}

static inline uint8_t read_place(BbcRun *run, FbAddress place)
{
    if (place.space == FB_SPACE_REGISTER)
        return read_register(run, place.cell);
    if (place.space == FB_SPACE_NOTHING)
        return open_bus(place.offset);
    return place.space == FB_SPACE_RAM ? run->beeb->ram[place.cell] : run->medium->rom[place.cell];
}

static uint8_t bus_read(void *machine, uint16_t address, FbRole role)
{
    BbcRun *run = machine;
    begin_access(run, address);
    const uint8_t *page = run->bus.readable[address >> M6502_PAGE_BITS];
    if (page != NULL)
        return page[address % M6502_PAGE_SIZE];
    const FbAddress place = bbc_locate(run->beeb, address);
    if (place.space == FB_SPACE_ROM)
        bbc_os_watch_read(run, address, role);
    return read_place(run, place);
}

static void report_access(BbcRun *run, FbEventKind kind, FbAddress place, uint8_t value, FbRole role)
{
    const bool is_read = kind == FB_EVENT_READ;
    const bool is_register = is_read && place.space == FB_SPACE_REGISTER;
    const unsigned number = place.cell - BBC_SYSTEM_VIA;
    const bool is_input =
        is_register && (number <= VIA_PORT_A || number == VIA_PORT_A_QUIETLY || place.cell > BBC_ADC);
    const bool floats = (is_read && place.space == FB_SPACE_NOTHING) ||
                        (is_register && place.cell >= BBC_SERIAL_ULA && place.cell < BBC_SYSTEM_VIA);
    fb_trace_add(run->trace, kind, value)->access =
        (FbAccess){place, (uint8_t)role, floats ? 0xFF : 0, is_input,
                   !is_read && place.space == FB_SPACE_RAM ? run->beeb->ram[place.cell] : 0};
}

static uint8_t traced_read(void *machine, uint16_t address, FbRole role)
{
    BbcRun *run = machine;
    const uint8_t value = bus_read(run, address, role);
    const FbAddress place = bbc_locate(run->beeb, address);
    bbc_stamp(run, run->beeb->cpu.clock, &run->trace->now);
    if (role == FB_ROLE_OPCODE)
        run->trace->now.pc = place;
    else if (m6502_tells_of(role) || (place.space != FB_SPACE_RAM && place.space != FB_SPACE_ROM))
        report_access(run, FB_EVENT_READ, place, value, role);
    return value;
}

static void replan_video(BbcRun *run)
{
    bbc_plan_video(run);
    take_lines(run, run->beeb->cpu.clock + 1);
}

static void write_video(BbcRun *run, uint32_t cell, uint8_t value)
{
    Crtc *crtc = &run->beeb->crtc;
    VideoUla *ula = &run->beeb->ula;
    if (cell == BBC_VIDEO_ULA + 1) {
        bbc_report_video_write(run, BBC_REGISTER_PALETTE + (value >> 4U), value & 0x0F,
                               ula->palette[value >> 4]);
        video_ula_write_palette(ula, value);
        return;
    }
    const bool is_ula = cell == BBC_VIDEO_ULA;
    const uint8_t previous = is_ula ? ula->control : crtc->registers[crtc->selected];
    if (is_ula)
        video_ula_write_control(ula, value);
    else
        crtc_write(crtc, value);
    bbc_report_video_write(run, is_ula ? BBC_REGISTER_CONTROL : crtc->selected, value, previous);
    replan_video(run);
}

/* CB2 is the 6845's light pen strobe. */
static void write_via(BbcRun *run, uint32_t cell, uint8_t value)
{
    Beeb *beeb = run->beeb;
    const uint8_t wrap = bbc_wrap(beeb);
    const uint8_t risen = via_write(via_at(run, cell), cell % VIA_REGISTERS, value);
    if (cell < BBC_USER_VIA)
        bbc_drive_ports(beeb);
    if (cell < BBC_USER_VIA && risen & VIA_CB2)
        crtc_strobe_pen(&beeb->crtc);
    if (bbc_wrap(beeb) != wrap) {
        bbc_report_video_write(run, BBC_REGISTER_WRAP, bbc_wrap(beeb), wrap);
        bbc_plan_video(run);
    }
}

static void write_chip(BbcRun *run, uint32_t cell, uint8_t value)
{
    Beeb *beeb = run->beeb;
    if (cell >= BBC_FDC)
        run_chips(run);
    if (cell == BBC_ACIA)
        beeb->acia_control = value;
    else if (cell == BBC_SERIAL_ULA)
        beeb->serial_control = value;
    else if (cell >= BBC_SYSTEM_VIA && cell < BBC_FDC)
        write_via(run, cell, value);
    else if (cell >= BBC_FDC && cell < BBC_ADC && run->medium->has_1770)
        fdc1770_write(&beeb->wd, cell - BBC_FDC, value);
    else if (cell >= BBC_FDC && cell < BBC_ADC)
        fdc8271_write(&beeb->fdc, &beeb->disc, cell - BBC_FDC, value);
    else if (cell == BBC_ADC)
        adc7002_start(&beeb->adc, beeb->cpu.clock / 2, value);
    via_set_line(&beeb->vias[BBC_SYSTEM], VIA_CB1, !beeb->adc.is_ready);
    settle_chips(run);
}

static bool is_video_register(uint32_t cell)
{
    return cell == BBC_CRTC + 1 || cell == BBC_VIDEO_ULA || cell == BBC_VIDEO_ULA + 1;
}

static bool can_be_seen(const BbcRun *run, FbAddress place)
{
    if (place.space == FB_SPACE_RAM)
        return run->bus.writable[place.offset >> M6502_PAGE_BITS] == NULL;
    return place.space == FB_SPACE_REGISTER &&
           (is_video_register(place.cell) || place.cell == BBC_SYSTEM_VIA + VIA_PORT_B ||
            place.cell == BBC_SYSTEM_VIA + VIA_DIRECTION_B || place.cell == BBC_SYSTEM_VIA + VIA_PERIPHERAL);
}

static inline void write_place(BbcRun *run, FbAddress place, uint8_t value, FbRole role)
{
    Beeb *beeb = run->beeb;
    if (can_be_seen(run, place))
        bbc_run_video(run);
    if (run->trace != NULL) {
        if (place.space == FB_SPACE_RAM)
            bbc_report_fetches_of(run, place.cell);
        bbc_stamp(run, beeb->cpu.clock, &run->trace->now);
        report_access(run, FB_EVENT_WRITE, place, value, role);
    }
    if (place.space == FB_SPACE_RAM) {
        beeb->ram[place.cell] = value;
    } else if (place.space != FB_SPACE_REGISTER) {
        return;
    } else if (is_video_register(place.cell)) {
        write_video(run, place.cell, value);
    } else if (place.cell == BBC_CRTC) {
        beeb->crtc.selected = value % CRTC_REGISTERS;
    } else if (place.cell == BBC_BANK_SELECT) {
        beeb->bank = value % BBC_BANKS;
        bbc_map_bank(run);
    } else {
        write_chip(run, place.cell, value);
    }
}

static void bus_write(void *machine, uint16_t address, uint8_t value, FbRole role)
{
    BbcRun *run = machine;
    begin_access(run, address);
    write_place(run, bbc_locate(run->beeb, address), value, role);
    if (address >= BBC_OS_CALLS && address < BBC_OS_CALLS_END && run->medium->has_own_os) {
        run->os_call = address - BBC_OS_CALLS;
        run->bus.until = 0;
    }
}

/* The host acts in the last cycle of the instruction that called it. */
static FbTrace *begin_host_access(BbcRun *run)
{
    FbTrace *trace = run->trace;
    run->beeb->cpu.clock--;
    if (trace != NULL && trace->count >= BBC_HOST_EVENTS) {
        bbc_report_fetches(run);
        run->trace = NULL;
    }
    return trace;
}

static void end_host_access(BbcRun *run, FbTrace *trace)
{
    run->beeb->cpu.clock++;
    run->trace = trace;
}

uint8_t bbc_read(BbcRun *run, uint16_t address)
{
    FbTrace *trace = begin_host_access(run);
    const FbAddress place = bbc_locate(run->beeb, address);
    const uint8_t value = read_place(run, place);
    if (run->trace != NULL)
        report_access(run, FB_EVENT_READ, place, value, FB_ROLE_DATA);
    end_host_access(run, trace);
    return value;
}

void bbc_write(BbcRun *run, uint16_t address, uint8_t value)
{
    FbTrace *trace = begin_host_access(run);
    write_place(run, bbc_locate(run->beeb, address), value, FB_ROLE_DATA);
    end_host_access(run, trace);
}

void bbc_connect(BbcRun *run)
{
    M6502Bus *bus = &run->bus;
    bus->address_mask = 0xFFFF;
    bus->machine = run;
    bus->read = run->trace != NULL ? traced_read : bus_read;
    bus->write = bus_write;
    bus->trace = run->trace;
    bus->read_regions = bus->write_regions = run->regions;
    bus->watched_jumps = run->medium->has_own_os ? 0xFF00 : 0;
    bbc_map(run);
    bbc_plan_video(run);
    plan_chips(run);
    take_lines(run, run->beeb->cpu.clock);
}
