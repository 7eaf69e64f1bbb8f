/* One frame, written as rows. src/report/page/web/frame.js reads them. */
#ifndef FILM_EXPOSURE_H
#define FILM_EXPOSURE_H

#include "check/check.h"
#include "film/origins.h"
#include "film/rows.h"

/* A register's key is its number if the video chip took the write, and otherwise this plus its cell. */
enum { OTHER_REGISTERS = 0x100 };

typedef struct {
    const Runner *runner;
    const Checker *checker;
    const Origins *origins;
    Cast *cast;
    GHashTable *registers; /* the keys of those that the rows name are added */
} Camera;

void expose(const Camera *camera, Rows *rows, unsigned frame);
/* Adds the frame's cycles, its spare cycles, and its busiest routines. */
void expose_load(const Camera *camera, GByteArray *loads);

#endif
