/* Spectrum programs from pasmo, and their frames from Fuse. */
#ifndef TESTS_FUSE_H
#define TESTS_FUSE_H

#include "machines/spectrum.h"
#include "support/pictures.h"

#define ZX_48 (&SPECTRUM.models[SPECTRUM_48])
#define ZX_128 (&SPECTRUM.models[SPECTRUM_128])
#define ZX_PLUS2A (&SPECTRUM.models[SPECTRUM_PLUS2A])

/* Runs it with those arguments. The includes of tests/spectrum/probes are found. */
void run_pasmo(const char *arguments);
/* A .z80 that starts `code` at 0x8000 on T-state 0, with interrupts off and all other RAM zero. */
void write_snapshot(const char *path, const FbModel *model, GBytes *code);
/* Makes game.z80 in that way. */
void assemble_snapshot(const char *source_path, const FbModel *model, const char *options);
/* Makes game.tap, with a BASIC loader. The source ends with END and its entry. */
void assemble_tape(const char *source_path, const char *options);

/* `count` consecutive frames, numbered as Flyback's. A tape's count from where Fuse first reaches the address
 * at which Flyback starts it. That is at another T-state, so they can be one out, and flash at other times.
 */
const Frame *fuse_frames(const char *path, const FbModel *model, uint64_t first, unsigned count);

/* Flyback's frames are Fuse's: for a tape, all of them perhaps one earlier or one later. Two faults of Fuse's
 * stand in the way. It paints the bottom row in one colour, so that row is left out. And its recordings flash
 * a frame early, so frames 15, 31, 47... can differ if anything flashes. */
void assert_plays_as_in_fuse(const char *path, const FbModel *model, uint64_t first, unsigned count);

#endif
