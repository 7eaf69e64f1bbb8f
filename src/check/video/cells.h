/* Follows each byte of video memory from the write that changes it to the fetch that shows it. */
#ifndef CHECK_VIDEO_CELLS_H
#define CHECK_VIDEO_CELLS_H

#include "check/video/video.h"

/* Where a byte is drawn, in the raw picture. */
typedef struct {
    int16_t x, y;
    uint8_t width, layer;
} Spot;

typedef struct {
    uint64_t clock;
    FbAddress pc;
    uint32_t pass;
    bool is_timed;   /* a wait or an interrupt began the pass, not long before */
    bool is_regular; /* the instruction has been drawing pass after pass: it is not making a new screen */
    bool is_push;
    uint8_t value;
    bool redraws; /* it ended a step before the beam could show that */
} Change;

typedef struct {
    Change change;         /* the last */
    uint64_t undone_clock; /* of the last change that was only a step on the way to another */
    uint32_t lasted;       /* cycles for which the value before it did */
    uint32_t pixels;       /* a hash, as last shown */
    uint32_t shown_in, raced_in, written_in; /* frames, plus one */
    uint32_t showing;                        /* its last in the list, if it was shown in this frame */
    Spot spot;
    uint8_t before, shown;         /* the value before the change, and the last that was fetched */
    uint8_t rounds;                /* of writes to it that have come in quick succession */
    bool ended_step;               /* the last change did */
    bool is_known;                 /* it has had a change */
    bool was_partial, looked_same; /* as the present value was first shown */
    bool came_round; /* to the other edge of a screen that scrolls, so what it had before lay elsewhere */
} Cell;

/* A cell's new value is fetched for the first time. */
typedef struct {
    Change change;
    uint32_t cell;
    uint32_t earlier; /* the cell's showing before this in the frame, plus one */
    Spot spot;
    uint64_t clock;
    uint8_t before;  /* the value that was shown last */
    bool is_partial; /* that one was, higher up in this frame */
} Showing;

/* A value that was only a step on the way from one to another got shown; or one that such steps are meant to
 * show did not. */
typedef struct {
    Change step, next;
    uint32_t cell;
    uint64_t frame;
    Spot spot;
    uint8_t before;
    bool was_shown;
} Glimpse;

/* An instruction that draws. */
typedef struct {
    uint32_t pass, since, last; /* the last two are frames */
    uint32_t passes;
    uint32_t changes, steps_shown, steps_unseen; /* of late; the last two are those that were only steps */
    uint32_t undoings; /* of the last change to a byte that it has just read, as by XOR */
    int32_t covers;    /* the unseen steps that it has ended, less the shown */
    uint32_t glimpses, blank_glimpses;
    bool flickers; /* the beam has come between an erasing and a redrawing that it had a part in */
} Painter;

enum {
    PAINTERS = 0x10000,
    WORD_CELLS = 64,
    LONGEST_REST = 40 /* frames between two rounds of one drawing */
};

typedef struct {
    const VideoRules *rules;
    unsigned cycle_pixels;
    uint8_t layer_of[UINT8_MAX + 1]; /* by object, plus one */
    uint64_t frame_cycles;
    size_t words;
    Cell *cells;
    /* A bit for each cell: changed since it was last fetched; fetched in this frame; and in the last. */
    uint64_t *pending, *fetched, *fetched_before;
    /* Written since it was last fetched, even with the value that it had; and between its last two fetches.
     */
    uint64_t *touched, *renewed;
    uint32_t *displayed_in; /* for each word of those, the last frame in which it had a fetch, plus one */
    Painter painters[PAINTERS];
    GArray *showings, *glimpses; /* of this frame */
    GArray *showings_before;
    uint8_t backgrounds[MOST_LAYERS];
    uint64_t backgrounds_in; /* the frame, plus one */
} Cells;

void cells_start(Cells *cells, const Watch *watch);
void cells_follow(Cells *cells, const Watch *watch);
void cells_clear(Cells *cells);

typedef void (*CellVisitor)(void *context, uint32_t cell, Spot spot, uint64_t clock);
/* Visits those of a fetch's cells that have changed since they were last fetched. */
void cells_visit_pending(const Cells *cells, const Watch *watch, const FbEvent *fetch, CellVisitor visit,
                         void *context);
/* The commonest value in a layer. */
uint8_t cells_background(Cells *cells, const Watch *watch, unsigned layer);
uint32_t cells_pixels(const Cells *cells, const Watch *watch, Spot spot);
/* When the change was made. For an earlier frame, it is counted back in frames of the standard length. */
Moment change_moment(const Watch *watch, const Change *change);

static inline Painter *painter_of(Cells *cells, FbAddress pc)
{
    return &cells->painters[pc.cell % PAINTERS];
}

static inline unsigned spot_height(const Cells *cells, Spot spot)
{
    return cells->rules->layers[spot.layer].height;
}

/* It is changed under the beam, so as to show several values in a frame. */
static inline bool cell_is_raced(const Cell *cell, uint64_t frame)
{
    enum { MEMORY = 8 };
    return cell->raced_in > 0 && cell->raced_in + MEMORY > frame;
}

#endif
