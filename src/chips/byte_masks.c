#include "chips/byte_masks.h"

#define BIT(n, bit) ((n) >> (bit)&1) * 0xFF
#define MASK(n) {BIT(n, 7), BIT(n, 6), BIT(n, 5), BIT(n, 4), BIT(n, 3), BIT(n, 2), BIT(n, 1), BIT(n, 0)},

const uint8_t BYTE_MASKS[256][8] = {EACH_BYTE(MASK)};
