/* The values that a register can have. */
#ifndef MAP_BYTE_SET_H
#define MAP_BYTE_SET_H

#include <stdbool.h>
#include <stdint.h>

enum { BYTE_VALUES = 256, SET_WORDS = BYTE_VALUES / 64 };

typedef struct {
    uint64_t bits[SET_WORDS];
} ByteSet;

/* It wraps round after 255. */
ByteSet byte_set_range(unsigned first, unsigned count);
ByteSet byte_set_union(ByteSet a, ByteSet b);
ByteSet byte_set_common(ByteSet a, ByteSet b);
ByteSet byte_set_others(ByteSet set);
/* With 1 or -1 added to each. */
ByteSet byte_set_stepped(ByteSet set, int step);
/* With (value & keep) ^ flip for each. */
ByteSet byte_set_masked(ByteSet set, uint8_t keep, uint8_t flip);

bool byte_set_equal(ByteSet a, ByteSet b);
unsigned byte_set_count(ByteSet set);
/* These are for one that is not empty. */
unsigned byte_set_least(ByteSet set);
unsigned byte_set_greatest(ByteSet set);
/* Those that are the same in all its values. */
void byte_set_fixed_bits(ByteSet set, uint8_t *ones, uint8_t *zeros);

#endif
