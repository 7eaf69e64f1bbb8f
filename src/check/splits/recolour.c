/* tearing, for colours that are cycled while the beam is in the picture. Unlike a split the change is not
 * undone, so the lines above it catch up a frame later. The picture must show that on both sides of the
 * write, in the same columns, and for longer than a flash or a fade lasts. */
#include "check/splits/edges.h"

enum {
    CELLS = 40, /* across the screen */
    NEAR_LINES = 4,
    MOST_COLOURS = 16,
    LEAST_STEPS = 32,
    LONGEST_STEP = 16 /* frames */
};

typedef struct {
    Edge edge;
    uint64_t below; /* the cells that took the new colour */
} Recoloured;

typedef struct {
    const Edges *edges;
    Recoloured last[MOST_COLOURS]; /* in the frame before */
    unsigned count, steps;
    uint64_t last_step;
} Recolours;

static void start(void *state, Watch *watch)
{
    ((Recolours *)state)->edges = edges_of(watch);
}

static bool takes_colour(const Edges *edges, const Edge *edge, const uint8_t *was, const uint8_t *is,
                         int width)
{
    if (memcmp(was, is, (size_t)width) == 0)
        return false;
    for (int x = 0; x < width; x++)
        if (was[x] != is[x] && edges->rules->is_colour(was[x], edge->previous) &&
            edges->rules->is_colour(is[x], edge->value))
            return true;
    return false;
}

/* A bit for each column of cells that has gone from the old colour to the new since the last frame. */
static uint64_t recoloured_cells(const Watch *watch, const Edges *edges, const Edge *edge, int offset)
{
    const FbModel *model = watch->runner->model;
    const int top = edge->spot / edges->stride + offset - model->first_line;
    const int width = edges->rules->page_width / CELLS;
    uint64_t cells = 0;
    for (int row = MAX(top, 0); row < MIN(top + NEAR_LINES, model->height); row++) {
        for (int cell = 0; cell < CELLS; cell++) {
            const int at = row * model->width + edges->rules->page_x + cell * width;
            if (!(cells >> cell & 1) && takes_colour(edges, edge, edges->picture_before + at,
                                                     watch->runner->frame.pixels + at, width))
                cells |= UINT64_C(1) << cell;
        }
    }
    return cells;
}

static void raise_recolour(Watch *watch, const Edges *edges, const Edge *edge, uint64_t cells)
{
    Finding *finding = log_raise(watch->log, FINDING_TEARING, edge->moment);
    if (finding == NULL)
        return;
    const int line = edge->spot / edges->stride;
    const int width = edges->rules->page_width / CELLS;
    const int first = __builtin_ctzll(cells);
    finding->message = g_strdup_printf("%s is cycled while the beam is on line %d of the screen",
                                       edge_register(edges, edge)->name, line);
    finding->detail = g_strdup("The colours above are a step behind those below.");
    finding->hint = "change the colours before the logic, or leave the writes to the frame's interrupt";
    finding->damage = (Damage){edge->moment.frame, edges->rules->page_x + first * width,
                               MAX(line - watch->runner->model->first_line - NEAR_LINES, 0),
                               (64 - __builtin_clzll(cells) - first) * width, 2 * NEAR_LINES};
    finding_at(finding, edge->moment.pc, "the write");
}

static void judge_last_step(Recolours *state, Watch *watch)
{
    const Edges *edges = state->edges;
    uint64_t cells = 0;
    for (const Recoloured *colour = state->last; colour < state->last + state->count; colour++)
        cells |= colour->below & recoloured_cells(watch, edges, &colour->edge, -NEAR_LINES);
    if ((unsigned)__builtin_popcountll(cells) < edges->rules->least_cells)
        return;
    state->steps = state->last_step + LONGEST_STEP >= watch->runner->number ? state->steps + 1 : 1;
    state->last_step = watch->runner->number;
    if (state->steps >= LEAST_STEPS)
        raise_recolour(watch, edges, &state->last[0].edge, cells);
}

static void frame(void *context, Watch *watch)
{
    Recolours *state = context;
    const Edges *edges = state->edges;
    const EdgeList *list = edges->now;
    if (edges->picture_before != NULL)
        judge_last_step(state, watch);
    state->count = 0;
    if (edges->picture_before == NULL)
        return;
    for (const Edge *edge = list->at; edge < list->at + list->count && state->count < MOST_COLOURS; edge++) {
        if (!edge_colours_screen(edges, edge) || edge_is_split(list, edge))
            continue;
        const uint64_t below = recoloured_cells(watch, edges, edge, 1);
        if (below != 0)
            state->last[state->count++] = (Recoloured){*edge, below};
    }
}

const Detector RECOLOUR_DETECTOR = {sizeof(Recolours), start, frame, NULL, KIND(TEARING)};
