/* The size of a list of data, where a listing shows only its first bytes. */
#ifndef SYMBOLS_DATA_SIZE_H
#define SYMBOLS_DATA_SIZE_H

#include <stdint.h>

/* Of a line of source with one statement, in any assembler's dialect; 0 if it cannot be told. */
uint32_t data_size(const char *line);

#endif
