#ifndef TESTS_RANDOM_PROGRAM_H
#define TESTS_RANDOM_PROGRAM_H

#include <stdint.h>

/* Writes a 4K cartridge that strobes and writes random TIA registers at random cycles of each line, and
 * shows collision registers as the background. Every frame of it is the same. */
void write_random_tia_program(const char *path, uint32_t seed);

#endif
