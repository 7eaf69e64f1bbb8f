/* The writes that change a video register, each followed from frame to frame, and the detectors that judge
 * where they land. */
#ifndef CHECK_EDGES_H
#define CHECK_EDGES_H

#include "check/detector.h"

/* Its bits, by what they do. A bit may be in several. */
typedef struct {
    const char *name; /* NULL if the picture does not depend on it */
    uint8_t colour;
    uint8_t mode;    /* they change how the very next pixels are drawn */
    uint8_t latched; /* the chip takes them only at certain points */
    uint8_t page;    /* they choose between whole pictures */
    uint8_t scroll;
    bool is_border; /* a colour that the screen itself never shows */
} VideoRegister;

enum { VIDEO_REGISTERS = 0x41 };

/* What a write to a register says about when the next interrupt or flag is to come. */
typedef enum { AIM_NONE, AIM_LINE, AIM_TIMER } AimKind;

typedef struct Edges Edges;

typedef struct {
    const FbEvent *event; /* of the frame in hand only */
    Moment moment;
    int spot; /* where it first shows, in pixels along the beam's path from line 0 */
    uint16_t number;
    uint8_t value, previous;
    int match;    /* the same edge in the frame before, or -1 */
    unsigned age; /* frames for which it has been followed */
} Edge;

typedef struct EdgeRules {
    VideoRegister registers[VIDEO_REGISTERS];
    bool (*is_colour)(uint8_t pixel, uint8_t value);
    /* A register that tells the beam's place or the time. */
    bool (*is_clock)(uint32_t cell);
    /* The rest may be 0 or NULL. */
    AimKind (*aim_of)(uint32_t cell);
    bool (*is_masked)(const FbRegisters *registers);
    bool (*is_loader)(const FbEvent *interrupt);
    uint8_t speaker; /* a bit that shares its port with a colour, which then only follows the sound */
    /* The first line, from `from` up to `to`, for which the chip took the register's old value where the new
     * would have made a difference; or -1. */
    int (*missed_latch)(const Watch *watch, const Edges *edges, const Edge *edge, int from, int to);
    const char *latch; /* what that point is called */
    int margin;        /* columns in which a colour change is another detector's business */
    int least_jitter;  /* pixels that the best of timing may leave */
    /* The columns that a page fills, and in how many cells of 8 a difference is more than a sprite. */
    int page_x, page_width;
    unsigned least_cells;
    bool lacks_border; /* so a raster-time bar is drawn in a colour of the screen */
} EdgeRules;

/* A frame with more is a kernel's or a loader's, and is not followed. */
enum { MOST_EDGES = 640 };

typedef struct {
    Edge at[MOST_EDGES];
    unsigned count;
} EdgeList;

/* What the program has asked of its sources of interrupts. */
typedef struct {
    uint32_t line;
    uint32_t timers, timers_before; /* digests of this frame's writes so far, and of the last frame's */
} Aims;

struct Edges {
    const EdgeRules *rules;
    unsigned cycle_pixels;
    int stride; /* spots to a line */
    const EdgeList *now, *before;
    const uint8_t *picture_before; /* NULL if it was not kept, which is while there are no edges */
    bool is_interlaced;
    Aims aims;                       /* as the frame began */
    uint8_t values[VIDEO_REGISTERS]; /* as it ended; 0 until written */
};

/* The gatherer must run before the others. */
extern const Detector EDGE_GATHERER, SPLIT_DETECTOR, STAIR_DETECTOR, FLIP_DETECTOR, RECOLOUR_DETECTOR,
    SPILL_DETECTOR;

const Edges *edges_of(const Watch *watch);
void aims_take(Aims *aims, AimKind kind, const FbEvent *write);

static inline uint32_t digest(uint32_t so_far, uint32_t more)
{
    return (so_far ^ more) * 0x01000193U + 1;
}

static inline const VideoRegister *edge_register(const Edges *edges, const Edge *edge)
{
    return &edges->rules->registers[edge->number];
}

static inline bool edge_colours_screen(const Edges *edges, const Edge *edge)
{
    return edge_register(edges, edge)->colour != 0 && !edge_register(edges, edge)->is_border;
}

static inline bool edge_changes(const Edge *edge, uint8_t bits)
{
    return (edge->value ^ edge->previous) & bits;
}

/* The pixel at a spot, or -1 where the picture has none. */
static inline int pixel_at(const Watch *watch, const Edges *edges, const uint8_t *picture, int spot)
{
    const FbModel *model = watch->runner->model;
    const int row = spot / edges->stride - model->first_line;
    const int x = spot % edges->stride;
    return spot >= 0 && row >= 0 && row < model->height && x < model->width ? picture[row * model->width + x]
                                                                            : -1;
}

/* The one before or after it (`way` is -1 or 1) that is of the same register; or NULL. */
const Edge *edge_neighbour(const EdgeList *list, const Edge *edge, int way);

/* A register that changes once in a frame divides nothing. */
static inline bool edge_is_split(const EdgeList *list, const Edge *edge)
{
    return edge_neighbour(list, edge, -1) != NULL || edge_neighbour(list, edge, 1) != NULL;
}

/* The first of the frame's fetches that is for `line` or a later one. */
size_t first_fetch_from(const Watch *watch, int line);

#endif
