/* The programs under tests/MACHINE, made ready to run on any machine. */
#ifndef TESTS_BENCHES_H
#define TESTS_BENCHES_H

#include "support/support.h"

typedef struct {
    const char *name, *model;
    /* From game.asm to a program, which it names, with its listing. */
    const char *(*assemble)(const char *model, unsigned fault);
} Bench;

extern const Bench ATARI2600_BENCH, BBC_BENCH, C64_BENCH, SPECTRUM_BENCH;

const char *const *bench_files(const Bench *bench, const char *folder, const char *suffix);
/* Into the test's folder. */
void bench_copy_includes(const Bench *bench);
/* What a source's line "; NAME: VALUE" says. */
const char *source_setting(const char *text, const char *name, const char *otherwise);
/* The number of the first line that has the marker. */
unsigned line_marked(const char *text, const char *marker);

#endif
