/* Intel's 8271 disc controller, without DMA, and one drive. Time is in microseconds. */
#ifndef CHIPS_FDC8271_H
#define CHIPS_FDC8271_H

#include "chips/dfs_disc.h"

enum { FDC_COMMAND, FDC_PARAMETER, FDC_RESET, FDC_DATA = 4 };
enum { FDC_SPECIAL_REGISTERS = 0x40, FDC_MOST_PARAMETERS = 5, FDC_INTERRUPT = 0x08, FDC_BUSY = 0x80 };

typedef struct {
    DfsSchedule schedule;
    uint8_t status, result, data;
    uint8_t command, parameters[FDC_MOST_PARAMETERS], parameter_count;
    uint8_t special[FDC_SPECIAL_REGISTERS];
    uint8_t head_track;
    uint8_t sector, sectors_left;
    uint16_t byte;
    bool has_refused; /* its command, which leaves on a disc what the image cannot hold, or is a scan */
} Fdc8271;

void fdc8271_power_on(Fdc8271 *fdc);
void fdc8271_run(Fdc8271 *fdc, DfsDisc *disc, uint64_t time);
uint8_t fdc8271_read(Fdc8271 *fdc, unsigned address);
void fdc8271_write(Fdc8271 *fdc, const DfsDisc *disc, unsigned address, uint8_t value);

#endif
