/* Both processors keep a word's low byte first. */
#ifndef CPU_WORDS_H
#define CPU_WORDS_H

#include <stdint.h>

static inline uint16_t word_at(const uint8_t *bytes)
{
    return (uint16_t)(bytes[0] | bytes[1] << 8);
}

static inline void set_word_at(uint8_t *bytes, unsigned value)
{
    bytes[0] = (uint8_t)value;
    bytes[1] = (uint8_t)(value >> 8);
}

#endif
