#include "chips/fdc1770.h"

enum { COMMAND = 4, TRACK, SECTOR, DATA, UNDRIVEN = 0xFE };
enum { DRIVE_0 = 0x01, SIDE = 0x04, SINGLE_DENSITY = 0x08, RUNS = 0x20 }; /* the latch */
enum { STOPPING, STARTING, FINDING, MOVING_BYTES, FINISHING };

/* The status. Three bits tell of the drive after a move of the head, and otherwise two tell of the data. */
enum { BUSY = 0x01, NOT_FOUND = 0x10, MOTOR_ON = 0x80 };
enum { INDEX = 0x02, AT_TRACK_0 = 0x04, SPUN_UP = 0x20, WANTS_DATA = 0x02, LOST_DATA = 0x04 };

/* The commands in their order, and their options. */
enum {
    SEEK = 0x10,
    STEP = 0x20,
    STEP_IN = 0x40,
    STEP_OUT = 0x60,
    READ = 0x80,
    WRITE = 0xA0,
    READ_ID = 0xC0,
    INTERRUPT = 0xD0,
    READ_TRACK = 0xE0
};
enum { STEP_RATE = 0x03, VERIFIES = 0x04, SETTLES = 0x04, SKIPS_SPIN_UP = 0x08, COUNTS_STEP = 0x10 };
enum { MARKS_DELETED = 0x01, MANY_SECTORS = 0x10, AT_INDEX = 0x04, AT_ONCE = 0x08 };

enum { SETTLING_TIME = 30000, SPIN_UP_TURNS = 6, SEARCH_TURNS = 5, IDLE_TURNS = 9 };

void fdc1770_power_on(Fdc1770 *fdc)
{
    *fdc = (Fdc1770){.schedule.due = DFS_NEVER};
}

static bool writes(const Fdc1770 *fdc)
{
    return fdc->command >= WRITE && fdc->command < READ_ID;
}

static unsigned side_of(const Fdc1770 *fdc)
{
    return fdc->latch & SIDE ? 1 : 0;
}

/* Inward, in tracks. */
static int steps_of(const Fdc1770 *fdc)
{
    if (fdc->command < STEP)
        return fdc->command < SEEK ? -fdc->head_track : fdc->data - fdc->track;
    return (fdc->command < STEP_IN ? fdc->steps_outward : fdc->command >= STEP_OUT) ? -1 : 1;
}

static void move_head(Fdc1770 *fdc)
{
    static const uint16_t STEP_TIMES[] = {6000, 12000, 20000, 30000};
    const int steps = steps_of(fdc);
    if (fdc->latch & DRIVE_0)
        fdc->head_track = dfs_step(fdc->head_track, steps);
    if (fdc->command < SEEK)
        fdc->track = 0;
    else if (fdc->command < STEP || fdc->command & COUNTS_STEP)
        fdc->track = (uint8_t)(fdc->track + steps);
    fdc->steps_outward = steps != 0 ? steps < 0 : fdc->steps_outward;
    const uint64_t time = (uint64_t)(steps < 0 ? -steps : steps) * STEP_TIMES[fdc->command & STEP_RATE];
    if (fdc->command & VERIFIES)
        dfs_await(&fdc->schedule, FINDING, time + SETTLING_TIME);
    else
        dfs_await(&fdc->schedule, FINISHING, time + DFS_BYTE_TIME);
}

/* To verify a move or to read an ID, the next sector will do. */
static void find_sector(Fdc1770 *fdc, const DfsDisc *disc)
{
    const bool takes_next = fdc->command < READ || fdc->command >= READ_ID;
    fdc->found = takes_next ? 0 : fdc->sector;
    fdc->byte = 0;
    for (uint8_t sector = 1; takes_next && sector < DFS_TRACK_SECTORS; sector++)
        if (dfs_time_to_sector(fdc->schedule.time, sector) <
            dfs_time_to_sector(fdc->schedule.time, fdc->found))
            fdc->found = sector;
    const uint64_t time = dfs_time_to_sector(fdc->schedule.time, fdc->found);
    if (~fdc->latch & (DRIVE_0 | SINGLE_DENSITY) ||
        !dfs_has_sector(disc, side_of(fdc), fdc->head_track, fdc->found) ||
        (fdc->command < READ_ID && fdc->track != fdc->head_track)) {
        dfs_await(&fdc->schedule, FINISHING, (uint64_t)SEARCH_TURNS * DFS_TURN);
        fdc->has_failed = true;
    } else {
        dfs_await(&fdc->schedule, fdc->command < READ ? FINISHING : MOVING_BYTES,
                  time + (takes_next ? 0 : DFS_ID_TO_DATA));
    }
}

/* An ID ends with the CCITT's CRC of its mark and its four bytes. */
static uint8_t id_byte(const Fdc1770 *fdc, unsigned index)
{
    enum { MARK = 0xFE, POLYNOMIAL = 0x1021 };
    unsigned crc = 0xFFFF;
    for (unsigned i = 0; i <= DFS_ID_SIZE; i++) {
        crc ^= (i == 0 ? MARK : (unsigned)dfs_id_byte(fdc->head_track, fdc->found, i - 1)) << 8;
        for (unsigned bit = 0; bit < 8; bit++)
            crc = crc << 1 ^ (crc & 0x8000 ? POLYNOMIAL : 0);
    }
    return index < DFS_ID_SIZE ? dfs_id_byte(fdc->head_track, fdc->found, index)
                               : (uint8_t)(index == DFS_ID_SIZE ? crc >> 8 : crc);
}

/* A byte that comes too late is written as 0, and the sector goes on. */
static void move_byte(Fdc1770 *fdc, DfsDisc *disc)
{
    const bool reads_id = fdc->command >= READ_ID;
    uint8_t *bytes = dfs_sector(disc, side_of(fdc), fdc->head_track, fdc->found);
    fdc->status |= fdc->wants_data ? LOST_DATA : 0;
    if (writes(fdc) && fdc->byte > 0)
        bytes[fdc->byte - 1] = fdc->wants_data ? 0 : fdc->data;
    if (fdc->byte < (reads_id ? DFS_ID_SIZE + DFS_CRC_SIZE : DFS_SECTOR_SIZE)) {
        fdc->data = writes(fdc) ? fdc->data : reads_id ? id_byte(fdc, fdc->byte) : bytes[fdc->byte];
        fdc->wants_data = true;
        fdc->byte++;
        dfs_await(&fdc->schedule, MOVING_BYTES, DFS_BYTE_TIME);
        return;
    }
    const bool goes_on = !reads_id && fdc->command & MANY_SECTORS;
    fdc->sector = reads_id ? fdc->head_track : (uint8_t)(fdc->sector + goes_on);
    dfs_await(&fdc->schedule, goes_on ? FINDING : FINISHING, (uint64_t)DFS_CRC_SIZE * DFS_BYTE_TIME);
}

static void rest(Fdc1770 *fdc, bool interrupts)
{
    fdc->status &= (uint8_t)~BUSY;
    fdc->wants_data = false;
    fdc->interrupts = interrupts;
    dfs_await(&fdc->schedule, STOPPING, (uint64_t)IDLE_TURNS * DFS_TURN);
}

void fdc1770_run(Fdc1770 *fdc, DfsDisc *disc, uint64_t time)
{
    while (dfs_reaches_step(&fdc->schedule, time)) {
        if (fdc->schedule.step == STARTING && fdc->command < READ) {
            move_head(fdc);
        } else if (fdc->schedule.step == STARTING) {
            dfs_await(&fdc->schedule, FINDING, fdc->command & SETTLES ? SETTLING_TIME : 0);
        } else if (fdc->schedule.step == FINDING) {
            find_sector(fdc, disc);
        } else if (fdc->schedule.step == MOVING_BYTES) {
            move_byte(fdc, disc);
        } else if (fdc->schedule.step == FINISHING) {
            fdc->status |= fdc->has_failed ? NOT_FOUND : 0;
            rest(fdc, true);
        } else {
            fdc->status &= (uint8_t)~MOTOR_ON;
        }
    }
}

static uint8_t status_of(const Fdc1770 *fdc, const DfsDisc *disc)
{
    if (!fdc->shows_drive)
        return fdc->status | (fdc->wants_data ? WANTS_DATA : 0);
    const bool is_ours = fdc->latch & DRIVE_0;
    const bool spins = fdc->status & MOTOR_ON;
    return fdc->status | (spins ? SPUN_UP : 0) | (is_ours && fdc->head_track == 0 ? AT_TRACK_0 : 0) |
           (is_ours && spins && disc->sides > 0 && dfs_is_at_index(fdc->schedule.time) ? INDEX : 0);
}

uint8_t fdc1770_read(Fdc1770 *fdc, const DfsDisc *disc, unsigned address)
{
    fdc->interrupts &= address != COMMAND;
    fdc->wants_data &= address != DATA;
    return address == COMMAND  ? status_of(fdc, disc)
           : address == TRACK  ? fdc->track
           : address == SECTOR ? fdc->sector
           : address == DATA   ? fdc->data
                               : UNDRIVEN;
}

/* While it is busy it takes only the command to interrupt. */
static void obey(Fdc1770 *fdc, uint8_t command)
{
    if (command >= INTERRUPT && command < READ_TRACK) {
        fdc->shows_drive |= !(fdc->status & BUSY);
        fdc->status &= fdc->status & BUSY ? 0xFF : MOTOR_ON;
        fdc->has_failed = false;
        rest(fdc, command & AT_ONCE);
        if (command & AT_INDEX)
            dfs_await(&fdc->schedule, FINISHING, DFS_TURN - fdc->schedule.time % DFS_TURN);
    } else if (!(fdc->status & BUSY)) {
        const bool spins_up = !(fdc->status & MOTOR_ON) && !(command & SKIPS_SPIN_UP);
        fdc->command = command;
        fdc->status = MOTOR_ON | BUSY;
        fdc->shows_drive = command < READ;
        fdc->interrupts = fdc->has_failed = false;
        fdc->has_refused |= command >= READ_TRACK || (writes(fdc) && command & MARKS_DELETED);
        dfs_await(&fdc->schedule, STARTING, spins_up ? (uint64_t)SPIN_UP_TURNS * DFS_TURN : 0);
        fdc->schedule.due = fdc->has_refused ? DFS_NEVER : fdc->schedule.due;
    }
}

void fdc1770_write(Fdc1770 *fdc, unsigned address, uint8_t value)
{
    if (address < COMMAND && value & RUNS) {
        fdc->latch = value;
    } else if (address < COMMAND) {
        *fdc = (Fdc1770){.schedule = {.time = fdc->schedule.time, .due = DFS_NEVER},
                         .sector = 1,
                         .head_track = fdc->head_track};
    } else if (address == COMMAND && fdc->latch & RUNS) {
        obey(fdc, value);
    } else if (address == DATA) {
        fdc->data = value;
        fdc->wants_data = false;
    } else if (address != COMMAND) {
        *(address == TRACK ? &fdc->track : &fdc->sector) = value;
    }
}
