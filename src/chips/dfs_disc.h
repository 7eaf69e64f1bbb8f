/* A single-density disc, its drive, and the catalogue that Acorn's disc filing system keeps on each side. */
#ifndef CHIPS_DFS_DISC_H
#define CHIPS_DFS_DISC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    DFS_SECTOR_SIZE = 256,
    DFS_TRACK_SECTORS = 10,
    DFS_TRACK_SIZE = DFS_TRACK_SECTORS * DFS_SECTOR_SIZE,
    DFS_MOST_TRACKS = 82,
    DFS_SIDE_SIZE = DFS_MOST_TRACKS * DFS_TRACK_SIZE,
    DFS_MOST_FILES = 31,
    DFS_NAME_SIZE = 7,
    DFS_ENTRY_SIZE = 8,
    DFS_FIRST_FREE_SECTOR = 2
};

/* Where a side says these of itself. */
enum { DFS_ENTRY_BYTES = 0x105, DFS_OPTIONS = 0x106, DFS_SECTORS_LOW = 0x107 };

typedef enum { DFS_BOOT_NOTHING, DFS_BOOT_LOAD, DFS_BOOT_RUN, DFS_BOOT_EXEC } DfsBoot;

typedef struct {
    uint8_t sides; /* 0: there is no disc */
    uint8_t tracks;
    uint8_t bytes[2][DFS_SIDE_SIZE];
} DfsDisc;

typedef struct {
    char directory;
    char name[DFS_NAME_SIZE + 1];
    bool is_locked;
    uint32_t load, execute, length; /* of 18 bits */
    uint16_t sector;
} DfsFile;

static inline unsigned dfs_file_count(const uint8_t *side)
{
    return side[DFS_ENTRY_BYTES] / DFS_ENTRY_SIZE;
}

static inline DfsBoot dfs_boot(const uint8_t *side)
{
    return (DfsBoot)(side[DFS_OPTIONS] >> 4 & 3);
}

static inline unsigned dfs_sector_count(const uint8_t *side)
{
    return (side[DFS_OPTIONS] & 3U) << 8 | side[DFS_SECTORS_LOW];
}

/* The drive turns at 300 rpm. These are in microseconds. */
enum { DFS_BYTE_TIME = 64, DFS_TURN = 200000, DFS_ID_TO_DATA = 24 * DFS_BYTE_TIME };
#define DFS_NEVER (UINT64_MAX / 2)
enum { DFS_ID_SIZE = 4, DFS_CRC_SIZE = 2 };

/* A controller takes one step at a time. */
typedef struct {
    uint64_t time;
    uint64_t due; /* of its next step; DFS_NEVER while it rests */
    uint8_t step;
} DfsSchedule;

static inline void dfs_await(DfsSchedule *schedule, unsigned step, uint64_t time)
{
    schedule->step = (uint8_t)step;
    schedule->due = schedule->time + time;
}

/* Moves on to the next step, if it is due by `time`; otherwise to `time`. */
static inline bool dfs_reaches_step(DfsSchedule *schedule, uint64_t time)
{
    const bool is_due = schedule->due <= time;
    schedule->time = is_due ? schedule->due : time;
    schedule->due = is_due ? DFS_NEVER : schedule->due;
    return is_due;
}

static inline bool dfs_is_at_index(uint64_t time)
{
    return time % DFS_TURN < 4000;
}

/* Until its ID comes under the head. */
static inline uint64_t dfs_time_to_sector(uint64_t time, unsigned sector)
{
    enum { FIRST_ID = 23, PITCH = 310 };
    return ((FIRST_ID + (uint64_t)sector * PITCH) * DFS_BYTE_TIME + DFS_TURN - time % DFS_TURN) % DFS_TURN;
}

/* The head has a stop at either end. */
static inline uint8_t dfs_step(uint8_t track, int steps)
{
    const int reached = track + steps;
    return (uint8_t)(reached < 0 ? 0 : reached > DFS_MOST_TRACKS ? DFS_MOST_TRACKS : reached);
}

static inline uint8_t dfs_id_byte(uint8_t track, uint8_t sector, unsigned index)
{
    return (const uint8_t[DFS_ID_SIZE]){track, 0, sector, 1}[index];
}

static inline bool dfs_has_sector(const DfsDisc *disc, unsigned side, unsigned track, unsigned sector)
{
    return side < disc->sides && track < disc->tracks && sector < DFS_TRACK_SECTORS;
}

static inline uint8_t *dfs_sector(DfsDisc *disc, unsigned side, size_t track, size_t sector)
{
    return disc->bytes[side] + track * DFS_TRACK_SIZE + sector * DFS_SECTOR_SIZE;
}

DfsFile dfs_file(const uint8_t *side, unsigned index);
/* The index of the first file that fits, or -1. Letter case is ignored; # is any character, and * any run. */
int dfs_find(const uint8_t *side, char directory, const char *name);

#endif
