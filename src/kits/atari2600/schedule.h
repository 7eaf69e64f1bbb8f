/* Fits a set of feeds into the kernel's lines.
 *
 * Each line is: fetch what can be fetched ahead; WSYNC; write the registers in order of their deadlines;
 * count the line. Horizontal blanking has only 22 cycles, so a value can wait for it in A, in X, in the Z
 * flag, in a byte of RAM, or in the TIA's own vertical delay. */
#ifndef KITS_ATARI2600_SCHEDULE_H
#define KITS_ATARI2600_SCHEDULE_H

#include "kits/atari2600/feed.h"

typedef enum {
    NOT_ON_THIS_LINE,
    WAITS_IN_TIA,
    WAITS_IN_A,
    WAITS_IN_X,
    WAITS_IN_Z,
    WAITS_IN_RAM,
    LOADED_LATE
} Waiting;

typedef struct {
    Waiting waiting[MOST_FEEDS];
    uint8_t order[MOST_FEEDS]; /* of the writes after WSYNC */
    unsigned writes;
    unsigned fetch_cycles, write_cycles; /* at most */
    unsigned late;                       /* cycles by which a write misses its deadline */
    unsigned late_feed;
} Line;

typedef struct {
    Feed feeds[MOST_FEEDS];
    unsigned feed_count;
    unsigned line_count;
    Line lines[2]; /* for the field's even and odd lines */
    /* The most cycles of each, and of the field's first line, which is entered apart. */
    unsigned cycles[2], first_cycles;
    unsigned over; /* by how much it all fails to fit */
} Schedule;

/* Fills in the rest from the feeds and the line count. Returns false if no order can work at all. */
bool schedule_lines(Schedule *schedule, const Design *design);

/* The bytes of RAM in which values wait. */
unsigned schedule_waiting_bytes(const Schedule *schedule);

/* The field's first line from its WSYNC to the jump into the loop. Its registers were filled unseen. */
void first_line_write(const Schedule *schedule, const Design *design, Code *code);
/* The loop, from the fetch for its first line. Sets `cycles` for each line if it is not NULL. */
void loop_write(const Schedule *schedule, const Design *design, Code *code, unsigned cycles[2]);

#endif
