/* Tables by the value of a byte, for the video chips that draw eight pixels at once. */
#ifndef CHIPS_BYTE_MASKS_H
#define CHIPS_BYTE_MASKS_H

#include <stdint.h>

#define EACH_OF_4(entry, n) entry(4 * (n)) entry(4 * (n) + 1) entry(4 * (n) + 2) entry(4 * (n) + 3)
#define EACH_OF_16(entry, n)  \
    EACH_OF_4(entry, 4 * (n)) \
    EACH_OF_4(entry, 4 * (n) + 1) EACH_OF_4(entry, 4 * (n) + 2) EACH_OF_4(entry, 4 * (n) + 3)
#define EACH_OF_64(entry, n)   \
    EACH_OF_16(entry, 4 * (n)) \
    EACH_OF_16(entry, 4 * (n) + 1) EACH_OF_16(entry, 4 * (n) + 2) EACH_OF_16(entry, 4 * (n) + 3)
#define EACH_BYTE(entry) EACH_OF_64(entry, 0) EACH_OF_64(entry, 1) EACH_OF_64(entry, 2) EACH_OF_64(entry, 3)

/* Each bit, from the top one down, as a byte of ones or zeros. */
extern const uint8_t BYTE_MASKS[256][8];

#endif
