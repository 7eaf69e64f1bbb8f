/* Western Digital's 1770 disc controller on Acorn's board, which adds a latch for the drive, the side and the
 * density. Time is in microseconds. */
#ifndef CHIPS_FDC1770_H
#define CHIPS_FDC1770_H

#include "chips/dfs_disc.h"

typedef struct {
    DfsSchedule schedule;
    uint8_t latch;
    uint8_t command, status, track, sector, data;
    bool shows_drive; /* in its status, as after a move of the head */
    bool wants_data, interrupts;
    bool steps_outward;
    uint8_t head_track;
    uint8_t found; /* the sector under the head */
    uint16_t byte;
    bool has_failed;  /* to find it, which shows when the search is given up */
    bool has_refused; /* its command, which needs more than an image holds */
} Fdc1770;

void fdc1770_power_on(Fdc1770 *fdc);
void fdc1770_run(Fdc1770 *fdc, DfsDisc *disc, uint64_t time);
/* Addresses 0 to 3 are the latch, and 4 to 7 the chip. */
uint8_t fdc1770_read(Fdc1770 *fdc, const DfsDisc *disc, unsigned address);
void fdc1770_write(Fdc1770 *fdc, unsigned address, uint8_t value);

#endif
