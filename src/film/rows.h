/* Some frames' worth of rows of numbers, packed small. A row mostly repeats another, and is otherwise much
 * like the one that its line had in the frame before, so rows are kept once and laid out line by line. */
#ifndef FILM_ROWS_H
#define FILM_ROWS_H

#include <glib.h>
#include <stdint.h>

enum { CLIP_FRAMES = 50, MOST_LINES = 1024 };

/* src/report/page/web/film.js reads them in this order. */
typedef enum {
    TRACK_PIXELS,
    TRACK_MARKS,
    TRACK_VALUES,
    TRACK_STROKES,
    TRACK_WRITERS,
    TRACK_FRAME,
    TRACKS
} Track;

typedef struct Rows Rows;

Rows *rows_new(void);
/* Empties `row`. A row that is never set is empty. */
void rows_set(Rows *rows, Track track, unsigned frame, unsigned line, GByteArray *row);
/* Frees the rows. */
GBytes *rows_pack(Rows *rows, unsigned frames);

/* Seven bits to a byte, lowest first. */
void row_put(GByteArray *row, uint32_t number);

/* The sign goes in the lowest bit. */
static inline uint32_t unsigned_form(int32_t number)
{
    return number >= 0 ? (uint32_t)number * 2 : ~(uint32_t)number * 2 + 1;
}

/* In zlib's format, which a browser can undo. */
GBytes *deflated(const void *bytes, size_t size);

#endif
