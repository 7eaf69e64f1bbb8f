/* Small programs through `flyback map`. */
#ifndef TESTS_MAPS_H
#define TESTS_MAPS_H

#include "support/support.h"

/* These write game.asm, in which | ends a line, and assemble it with a listing beside the program. */
/* game.prg, whose BASIC line calls the text's first byte, at $080D. */
void make_c64_game(const char *text);
/* game.tap, which starts at the text's first byte, at $8000. */
void make_spectrum_game(const char *text);
/* game.bin, from the whole text. */
void make_atari_game(const char *text);
void write_lines(const char *path, const char *text);

/* The findings of `flyback map ARGUMENTS` with these ids, as "ID SOURCE-TEXT BYTES" with "; " between. */
const char *advice_of(const char *arguments, const char *ids);
const char *advice_in(json_t *findings, const char *ids);
/* "KIND START-END" of the region that has the address. */
const char *region_at(json_t *regions, unsigned address);

/* Blanks the instructions of a finding, in the file of the same name in a folder. Gives their bytes. */
unsigned remove_finding(json_t *finding, const char *folder);

#endif
