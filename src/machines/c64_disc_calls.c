/* The KERNAL's calls that are served without the serial bus. LOAD is, for speed. So are five of open-roms',
 * which garbles what CIOUT and CLOSE send, and takes a file's number for its channel. */
#include "machines/c64_run.h"

/* The KERNAL's variables. */
enum { STATUS = 0x90, FILE_COUNT = 0x98, INPUT_DEVICE = 0x99, OUTPUT_DEVICE = 0x9A };
enum { NAME_LENGTH = 0xB7, SECONDARY = 0xB9, NAME = 0xBB, LOAD_ADDRESS = 0xC3 };
enum { FILE_NUMBERS = 0x0259, FILE_DEVICES = 0x0263, FILE_CHANNELS = 0x026D, MOST_FILES = 10 };
enum { TIMED_OUT = 0x02, END_OF_FILE = 0x40, LONGEST_FILE = 0x10000 };
/* Where the vectors lead, and two entries of the jump table. */
enum { LOAD = 0xF4A5, CHKIN = 0xF20E, CHKOUT = 0xF250, CLOSE = 0xF291, ACPTR = 0xFFA5, CIOUT = 0xFFA8 };

static void succeed(Commodore *c64)
{
    M6502 *cpu = &c64->cpu;
    const uint8_t low = c64->ram[C64_STACK + ++cpu->s];
    cpu->pc = (uint16_t)((low | c64->ram[C64_STACK + ++cpu->s] << 8) + 1);
    cpu->p &= (uint8_t) ~(M6502_CARRY | M6502_IRQ_MASKED);
}

static int take_byte(CbmDos *dos, CbmDisc *disc, unsigned channel)
{
    const int byte = cbm_dos_peek(dos, channel);
    if (byte != CBM_NO_BYTE)
        cbm_dos_advance(dos, disc, channel);
    return byte;
}

/* Opens the file that the KERNAL has been given the name of, if it can be read to its end. */
static bool open_whole_file(C64Run *run)
{
    const uint8_t *ram = run->c64->ram;
    uint8_t name[CBM_LONGEST_COMMAND];
    const unsigned length = ram[NAME_LENGTH] < sizeof name ? ram[NAME_LENGTH] : sizeof name;
    for (unsigned i = 0; i < length; i++) {
        const FbAddress place = c64_locate(run->map.reads, (uint16_t)(word_at(ram + NAME) + i));
        name[i] = place.space == FB_SPACE_ROM ? run->medium->rom[place.cell] : ram[place.offset];
    }
    CbmDos *dos = &run->c64->drive.dos;
    cbm_dos_close(dos, run->disc, CBM_LOAD_CHANNEL);
    cbm_dos_open(dos, run->disc, CBM_LOAD_CHANNEL, name, length);
    const CbmChannel opened = dos->channels[CBM_LOAD_CHANNEL];
    int byte = 0;
    unsigned size = 0;
    for (; byte != CBM_NO_BYTE && byte < CBM_LAST_BYTE && size < LONGEST_FILE; size++)
        byte = take_byte(dos, run->disc, CBM_LOAD_CHANNEL);
    dos->channels[CBM_LOAD_CHANNEL] = opened;
    return byte >= CBM_LAST_BYTE && size > 2;
}

/* Does at once what the serial bus would take minutes for, and gives it the rest of the frame. A file that
 * would give an error is left to the firmware. */
static void load_file(C64Run *run)
{
    Commodore *c64 = run->c64;
    M6502 *cpu = &c64->cpu;
    if (cpu->a != 0 || c64->ram[C64_DEVICE] != SERIAL_DEVICE || !open_whole_file(run))
        return;
    const int first = take_byte(&c64->drive.dos, run->disc, CBM_LOAD_CHANNEL);
    uint16_t address = (uint16_t)(first + 256 * take_byte(&c64->drive.dos, run->disc, CBM_LOAD_CHANNEL));
    if (c64->ram[SECONDARY] == 0)
        address = word_at(c64->ram + LOAD_ADDRESS);
    c64_catch_up(run);
    for (int byte = 0; byte < CBM_LAST_BYTE; address++) {
        byte = take_byte(&c64->drive.dos, run->disc, CBM_LOAD_CHANNEL);
        c64_write(run, address, (uint8_t)byte, FB_ROLE_DATA);
    }
    cbm_dos_close(&c64->drive.dos, run->disc, CBM_LOAD_CHANNEL);
    set_word_at(c64->ram + C64_LOAD_END, address);
    c64->ram[STATUS] = END_OF_FILE;
    cpu->x = (uint8_t)address;
    cpu->y = (uint8_t)(address >> 8);
    succeed(c64);
    const uint64_t resumes = cpu->clock < c64->frame_end ? c64->frame_end : cpu->clock + 1;
    if (run->trace != NULL) {
        FbEvent *stall = fb_trace_add(run->trace, FB_EVENT_STALL, FB_STALL_LOADING);
        stall->clock = cpu->clock;
        stall->stolen = (uint32_t)(resumes - cpu->clock);
    }
    cpu->clock = resumes;
}

/* Its place in the KERNAL's tables, or MOST_FILES if it is not open on the drive. */
static unsigned find_file(const Commodore *c64, uint8_t number)
{
    for (unsigned i = 0; i < c64->ram[FILE_COUNT] && i < MOST_FILES; i++)
        if (c64->ram[FILE_NUMBERS + i] == number && c64->ram[FILE_DEVICES + i] == SERIAL_DEVICE)
            return i;
    return MOST_FILES;
}

static void select_file(C64Run *run, bool for_input)
{
    Commodore *c64 = run->c64;
    const unsigned file = find_file(c64, c64->cpu.x);
    if (file == MOST_FILES)
        return;
    serial_drive_select(&c64->drive, run->disc, for_input, c64->ram[FILE_CHANNELS + file] % CBM_CHANNELS);
    c64->ram[for_input ? INPUT_DEVICE : OUTPUT_DEVICE] = c64->cpu.a = SERIAL_DEVICE;
    c64->ram[STATUS] = 0;
    succeed(c64);
}

static void close_file(C64Run *run)
{
    Commodore *c64 = run->c64;
    const unsigned file = find_file(c64, c64->cpu.a);
    if (file == MOST_FILES)
        return;
    const unsigned last = --c64->ram[FILE_COUNT] % MOST_FILES;
    cbm_dos_close(&c64->drive.dos, run->disc, c64->ram[FILE_CHANNELS + file] % CBM_CHANNELS);
    for (unsigned table = FILE_NUMBERS; table <= FILE_CHANNELS; table += MOST_FILES)
        c64->ram[table + file] = c64->ram[table + last];
    succeed(c64);
}

static void receive(C64Run *run)
{
    Commodore *c64 = run->c64;
    const int byte = take_byte(&c64->drive.dos, run->disc, c64->drive.channel);
    c64->ram[STATUS] |= byte == CBM_NO_BYTE     ? END_OF_FILE | TIMED_OUT
                        : byte >= CBM_LAST_BYTE ? END_OF_FILE
                                                : 0;
    c64->cpu.a = byte == CBM_NO_BYTE ? '\r' : (uint8_t)byte;
    c64->cpu.p = (uint8_t)((c64->cpu.p & ~(M6502_ZERO | M6502_NEGATIVE)) | (c64->cpu.a & M6502_NEGATIVE) |
                           (c64->cpu.a == 0 ? M6502_ZERO : 0));
    succeed(c64);
}

static bool is_target_of(const C64Run *run, unsigned jump)
{
    return run->c64->cpu.pc == word_at(run->medium->rom + C64_KERNAL + (jump + 1 - C64_KERNAL_ROM));
}

void c64_serve_disc_call(C64Run *run)
{
    Commodore *c64 = run->c64;
    if (c64->cpu.pc == LOAD)
        load_file(run);
    else if (!run->medium->is_open_roms)
        return;
    else if (c64->cpu.pc == CHKIN || c64->cpu.pc == CHKOUT)
        select_file(run, c64->cpu.pc == CHKIN);
    else if (c64->cpu.pc == CLOSE)
        close_file(run);
    else if (is_target_of(run, ACPTR) && c64->drive.talking)
        receive(run);
    else if (is_target_of(run, CIOUT) && c64->drive.listening) {
        serial_drive_take(&c64->drive, run->disc, c64->cpu.a);
        succeed(c64);
    }
}
