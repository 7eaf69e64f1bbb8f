/* Looking through a file's bytes. */
#ifndef MEDIA_BYTES_H
#define MEDIA_BYTES_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* As padding is. There must be at least one. */
static inline bool are_all_alike(const uint8_t *bytes, size_t size)
{
    return memcmp(bytes, bytes + 1, size - 1) == 0;
}

static inline unsigned count_bytes(const uint8_t *bytes, size_t size, const void *wanted, size_t length)
{
    unsigned count = 0;
    for (size_t at = 0; at + length <= size; at++)
        count += bytes[at] == *(const uint8_t *)wanted && memcmp(bytes + at, wanted, length) == 0;
    return count;
}

#endif
