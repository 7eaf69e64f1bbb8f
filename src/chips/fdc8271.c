#include "chips/fdc8271.h"

#include <string.h>

enum { WANTS_DATA = 0x04, HAS_RESULT = 0x10 };
enum { DONE = 0x00, LATE_DATA = 0x0A, BAD_CRC = 0x0E, NOT_READY = 0x10, NO_SECTOR = 0x18 };
enum { UNLOADING, FINDING, MOVING_BYTES, FINISHING };

/* A command has its drives in the top two bits, and the number of its parameters in the bottom two. */
enum {
    WRITE = 0x08,
    READ = 0x10,
    READ_ANY = 0x14,
    READ_IDS = 0x18,
    VERIFY = 0x1C,
    FORMAT = 0x20,
    SEEK = 0x28,
    DRIVE_STATUS = 0x2C,
    SPECIFY = 0x34,
    WRITE_SPECIAL = 0x38,
    READ_SPECIAL = 0x3C,
    OPERATION = 0x3C
};

enum { LAST_SECTOR = 0x06, STEP_RATE = 0x0D, SETTLING = 0x0E, HEAD_TIMES = 0x0F };
enum { TRACK_0 = 0x12, TRACK_1 = 0x1A, MODE = 0x17, DRIVE_IN = 0x22, DRIVE_OUT = 0x23 };
enum { SINGLE_ACTUATOR = 0x02, LOAD_HEAD = 0x08, SIDE = 0x20, DRIVE_0 = 0x40, DRIVES = 0xC0 };

enum { UNIT_TIME = 2000 };

void fdc8271_power_on(Fdc8271 *fdc)
{
    *fdc = (Fdc8271){.schedule.due = DFS_NEVER};
}

static unsigned operation(const Fdc8271 *fdc)
{
    return fdc->command & OPERATION;
}

static void finish_in(Fdc8271 *fdc, uint64_t time, uint8_t result)
{
    fdc->result = result;
    dfs_await(&fdc->schedule, FINISHING, time);
}

static bool is_ready(const Fdc8271 *fdc, const DfsDisc *disc)
{
    return disc->sides > 0 && (fdc->special[DRIVE_OUT] & (DRIVES | LOAD_HEAD)) == (DRIVE_0 | LOAD_HEAD);
}

static uint8_t drive_status(const Fdc8271 *fdc, const DfsDisc *disc)
{
    enum { ALWAYS = 0x81, AT_TRACK_0 = 0x02, READY = 0x04, INDEX = 0x10 };
    if (!is_ready(fdc, disc))
        return ALWAYS;
    return ALWAYS | READY | (fdc->head_track == 0 ? AT_TRACK_0 : 0) |
           (dfs_is_at_index(fdc->schedule.time) ? INDEX : 0);
}

/* The chip steps from where it believes the head to be, except to track 0, which it can sense. */
static uint64_t seek(Fdc8271 *fdc)
{
    const uint8_t wanted = fdc->parameters[0];
    const bool is_ours = (fdc->command & DRIVES) == DRIVE_0;
    const int steps = wanted - (wanted == 0 ? fdc->head_track : fdc->special[is_ours ? TRACK_0 : TRACK_1]);
    if (is_ours)
        fdc->head_track = dfs_step(fdc->head_track, steps);
    fdc->special[is_ours ? TRACK_0 : TRACK_1] = wanted;
    if (fdc->special[MODE] & SINGLE_ACTUATOR)
        fdc->special[TRACK_0] = fdc->special[TRACK_1] = wanted;
    const unsigned units = (unsigned)(steps < 0 ? -steps : steps) * fdc->special[STEP_RATE];
    return DFS_BYTE_TIME + (steps != 0 ? (uint64_t)(units + fdc->special[SETTLING]) * UNIT_TIME : 0);
}

static bool moves_ids(const Fdc8271 *fdc)
{
    return operation(fdc) == READ_IDS || operation(fdc) == FORMAT;
}

/* The short forms of the commands move one sector of 128 bytes. */
static uint8_t size_and_count(const Fdc8271 *fdc)
{
    return fdc->command & 1 ? fdc->parameters[2] : 1;
}

static unsigned bytes_wanted(const Fdc8271 *fdc)
{
    return moves_ids(fdc) ? DFS_ID_SIZE : 128U << (size_and_count(fdc) >> 5);
}

static void start_transfer(Fdc8271 *fdc, const DfsDisc *disc)
{
    fdc->special[DRIVE_OUT] |= LOAD_HEAD;
    fdc->sector = moves_ids(fdc) ? 0 : fdc->parameters[1];
    fdc->sectors_left = size_and_count(fdc) & 0x1F;
    const uint64_t time = seek(fdc);
    if (!is_ready(fdc, disc))
        finish_in(fdc, time, NOT_READY);
    else if (operation(fdc) == SEEK)
        finish_in(fdc, time, DONE);
    else
        dfs_await(&fdc->schedule, FINDING, time);
}

static void answer(Fdc8271 *fdc, uint8_t result)
{
    fdc->result = result;
    fdc->status = HAS_RESULT;
}

static void start(Fdc8271 *fdc, const DfsDisc *disc)
{
    uint8_t *special = &fdc->special[fdc->parameters[0] % FDC_SPECIAL_REGISTERS];
    if ((fdc->command ^ fdc->special[DRIVE_OUT]) & DRIVES)
        fdc->special[DRIVE_OUT] = (fdc->command & DRIVES) | (fdc->special[DRIVE_OUT] & SIDE);
    fdc->special[DRIVE_IN] = drive_status(fdc, disc);
    switch (operation(fdc)) {
    case DRIVE_STATUS:
        answer(fdc, fdc->special[DRIVE_IN]);
        break;
    case READ_SPECIAL:
        answer(fdc, *special);
        break;
    case WRITE_SPECIAL:
        *special = fdc->parameters[1];
        fdc->status = 0;
        break;
    case SPECIFY:
        for (unsigned i = 0; i < 3; i++)
            fdc->special[(fdc->parameters[0] + i) % FDC_SPECIAL_REGISTERS] = fdc->parameters[1 + i];
        fdc->status = 0;
        break;
    case WRITE:
    case READ:
    case READ_ANY:
    case READ_IDS:
    case VERIFY:
    case FORMAT:
    case SEEK:
        start_transfer(fdc, disc);
        break;
    default:
        fdc->has_refused = true;
    }
}

static unsigned side_of(const Fdc8271 *fdc)
{
    return fdc->special[DRIVE_OUT] & SIDE ? 1 : 0;
}

static uint8_t *sector_bytes(const Fdc8271 *fdc, DfsDisc *disc)
{
    return dfs_sector(disc, side_of(fdc), fdc->head_track, fdc->sector);
}

/* It gives up after two turns. */
static void find_sector(Fdc8271 *fdc, const DfsDisc *disc)
{
    if (moves_ids(fdc))
        fdc->sector %= DFS_TRACK_SECTORS;
    fdc->special[LAST_SECTOR] = fdc->sector;
    fdc->byte = 0;
    if (!dfs_has_sector(disc, side_of(fdc), fdc->head_track, fdc->sector) ||
        (!moves_ids(fdc) && fdc->head_track != fdc->parameters[0])) {
        finish_in(fdc, 2ULL * DFS_TURN, NO_SECTOR);
        return;
    }
    dfs_await(&fdc->schedule, MOVING_BYTES,
              dfs_time_to_sector(fdc->schedule.time, fdc->sector) + (moves_ids(fdc) ? 0 : DFS_ID_TO_DATA));
}

/* An image holds only tracks of ten sectors of 256 bytes, so a format must name just those, in any order. */
static void take_byte(Fdc8271 *fdc, DfsDisc *disc, unsigned index)
{
    enum { SECTOR_INDEX = 2, SIDE_INDEX = 1, FILLER = 0xE5, STANDARD = 1 << 5 | DFS_TRACK_SECTORS };
    if (operation(fdc) == WRITE) {
        fdc->has_refused |= bytes_wanted(fdc) != DFS_SECTOR_SIZE;
        sector_bytes(fdc, disc)[index % DFS_SECTOR_SIZE] = fdc->data;
    } else if (index == SECTOR_INDEX) {
        fdc->has_refused |= fdc->data >= DFS_TRACK_SECTORS || size_and_count(fdc) != STANDARD;
        memset(sector_bytes(fdc, disc), FILLER, DFS_SECTOR_SIZE);
    } else {
        fdc->has_refused |=
            index != SIDE_INDEX && fdc->data != dfs_id_byte(fdc->head_track, fdc->sector, index);
    }
}

static void move_byte(Fdc8271 *fdc, DfsDisc *disc)
{
    if (fdc->status & WANTS_DATA) {
        finish_in(fdc, DFS_BYTE_TIME, LATE_DATA);
        return;
    }
    const bool takes = operation(fdc) == WRITE || operation(fdc) == FORMAT;
    if (takes && fdc->byte > 0)
        take_byte(fdc, disc, fdc->byte - 1U);
    if (fdc->byte < bytes_wanted(fdc)) {
        fdc->data = takes                         ? fdc->data
                    : moves_ids(fdc)              ? dfs_id_byte(fdc->head_track, fdc->sector, fdc->byte)
                    : fdc->byte < DFS_SECTOR_SIZE ? sector_bytes(fdc, disc)[fdc->byte]
                                                  : 0xFF;
        fdc->status |= operation(fdc) == VERIFY ? 0 : WANTS_DATA | FDC_INTERRUPT;
        fdc->byte++;
        dfs_await(&fdc->schedule, MOVING_BYTES, DFS_BYTE_TIME);
    } else if (!moves_ids(fdc) && fdc->byte != DFS_SECTOR_SIZE) {
        finish_in(fdc, (uint64_t)DFS_CRC_SIZE * DFS_BYTE_TIME, BAD_CRC);
    } else if (fdc->sectors_left > 1) {
        fdc->sectors_left--;
        fdc->sector++;
        dfs_await(&fdc->schedule, FINDING, (uint64_t)DFS_CRC_SIZE * DFS_BYTE_TIME);
    } else {
        finish_in(fdc, (uint64_t)DFS_CRC_SIZE * DFS_BYTE_TIME, DONE);
    }
}

/* After so many idle turns the drive is stopped, unless they are 15. */
static void finish(Fdc8271 *fdc)
{
    const unsigned turns = fdc->special[HEAD_TIMES] >> 4;
    fdc->status = HAS_RESULT | FDC_INTERRUPT;
    dfs_await(&fdc->schedule, UNLOADING, (uint64_t)turns * DFS_TURN);
    fdc->schedule.due = turns < 15 ? fdc->schedule.due : DFS_NEVER;
}

void fdc8271_run(Fdc8271 *fdc, DfsDisc *disc, uint64_t time)
{
    while (dfs_reaches_step(&fdc->schedule, time)) {
        if (fdc->schedule.step == FINDING)
            find_sector(fdc, disc);
        else if (fdc->schedule.step == MOVING_BYTES)
            move_byte(fdc, disc);
        else if (fdc->schedule.step == FINISHING)
            finish(fdc);
        else
            fdc->special[DRIVE_OUT] &= SIDE;
    }
}

uint8_t fdc8271_read(Fdc8271 *fdc, unsigned address)
{
    if (address >= FDC_DATA) {
        fdc->status &= (uint8_t) ~(fdc->status & WANTS_DATA ? WANTS_DATA | FDC_INTERRUPT : 0);
        return fdc->data;
    }
    if (address != FDC_PARAMETER)
        return address == FDC_COMMAND ? fdc->status : 0;
    fdc->status &= (uint8_t) ~(HAS_RESULT | FDC_INTERRUPT);
    return fdc->result;
}

static unsigned parameters_needed(const Fdc8271 *fdc)
{
    return operation(fdc) == SPECIFY ? 4 : operation(fdc) == FORMAT ? FDC_MOST_PARAMETERS : fdc->command & 3U;
}

void fdc8271_write(Fdc8271 *fdc, const DfsDisc *disc, unsigned address, uint8_t value)
{
    if (address >= FDC_DATA) {
        fdc8271_read(fdc, address);
        fdc->data = value;
        return;
    }
    if (address == FDC_RESET && value & 1) {
        fdc->status = fdc->special[DRIVE_OUT] = 0;
        fdc->schedule.due = DFS_NEVER;
    }
    if (address == FDC_COMMAND) {
        fdc->command = value;
        fdc->status = FDC_BUSY;
        fdc->parameter_count = 0;
        fdc->schedule.due = fdc->schedule.step == UNLOADING ? fdc->schedule.due : DFS_NEVER;
    } else if (address == FDC_PARAMETER && fdc->parameter_count < parameters_needed(fdc)) {
        fdc->parameters[fdc->parameter_count++] = value;
    } else {
        return;
    }
    if (fdc->parameter_count == parameters_needed(fdc))
        start(fdc, disc);
}
