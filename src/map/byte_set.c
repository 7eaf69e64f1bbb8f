#include "map/byte_set.h"

#include <string.h>

static ByteSet below(unsigned end)
{
    ByteSet set;
    for (unsigned i = 0; i < SET_WORDS; i++)
        set.bits[i] = end >= 64 * (i + 1) ? UINT64_MAX : end > 64 * i ? (UINT64_C(1) << end % 64) - 1 : 0;
    return set;
}

ByteSet byte_set_range(unsigned first, unsigned count)
{
    first %= BYTE_VALUES;
    const ByteSet wrapped = below(first + count > BYTE_VALUES ? first + count - BYTE_VALUES : 0);
    return byte_set_union(byte_set_common(below(first + count), byte_set_others(below(first))), wrapped);
}

ByteSet byte_set_union(ByteSet a, ByteSet b)
{
    for (unsigned i = 0; i < SET_WORDS; i++)
        a.bits[i] |= b.bits[i];
    return a;
}

ByteSet byte_set_common(ByteSet a, ByteSet b)
{
    for (unsigned i = 0; i < SET_WORDS; i++)
        a.bits[i] &= b.bits[i];
    return a;
}

ByteSet byte_set_others(ByteSet set)
{
    for (unsigned i = 0; i < SET_WORDS; i++)
        set.bits[i] = ~set.bits[i];
    return set;
}

ByteSet byte_set_stepped(ByteSet set, int step)
{
    ByteSet stepped;
    for (unsigned i = 0; i < SET_WORDS; i++)
        stepped.bits[i] = step > 0 ? set.bits[i] << 1 | set.bits[(i + SET_WORDS - 1) % SET_WORDS] >> 63
                                   : set.bits[i] >> 1 | set.bits[(i + 1) % SET_WORDS] << 63;
    return stepped;
}

ByteSet byte_set_masked(ByteSet set, uint8_t keep, uint8_t flip)
{
    ByteSet masked = {{0}};
    for (unsigned i = 0; i < SET_WORDS; i++) {
        for (uint64_t bits = set.bits[i]; bits != 0; bits &= bits - 1) {
            const unsigned value = ((64 * i + (unsigned)__builtin_ctzll(bits)) & keep) ^ flip;
            masked.bits[value / 64] |= UINT64_C(1) << value % 64;
        }
    }
    return masked;
}

bool byte_set_equal(ByteSet a, ByteSet b)
{
    return memcmp(a.bits, b.bits, sizeof a.bits) == 0;
}

unsigned byte_set_count(ByteSet set)
{
    unsigned count = 0;
    for (unsigned i = 0; i < SET_WORDS; i++)
        count += (unsigned)__builtin_popcountll(set.bits[i]);
    return count;
}

unsigned byte_set_least(ByteSet set)
{
    unsigned i = 0;
    while (i + 1 < SET_WORDS && set.bits[i] == 0)
        i++;
    return 64 * i + (unsigned)__builtin_ctzll(set.bits[i]);
}

unsigned byte_set_greatest(ByteSet set)
{
    unsigned i = SET_WORDS - 1;
    while (i > 0 && set.bits[i] == 0)
        i--;
    return 64 * i + 63 - (unsigned)__builtin_clzll(set.bits[i]);
}

void byte_set_fixed_bits(ByteSet set, uint8_t *ones, uint8_t *zeros)
{
    *ones = *zeros = byte_set_count(set) < BYTE_VALUES ? UINT8_MAX : 0;
    for (unsigned i = 0; i < SET_WORDS; i++) {
        for (uint64_t bits = set.bits[i]; bits != 0 && (*ones | *zeros) != 0; bits &= bits - 1) {
            const uint8_t value = (uint8_t)(64 * i + (unsigned)__builtin_ctzll(bits));
            *ones &= value;
            *zeros &= (uint8_t)~value;
        }
    }
}
