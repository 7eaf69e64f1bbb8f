/* From the machine's RAM and the plan to what the twin works on. */
#ifndef KITS_BBC_TWIN_INPUT_H
#define KITS_BBC_TWIN_INPUT_H

#include "kits/bbc/plan.h"
#include "kits/bbc/twin_view.h"
#include "kits/twin_input.h"

/* Where the picture lies in the raw one. */
enum { FIRST_LINE = 32, FIRST_DOT = 264, PIXEL_DOTS = 4 };

typedef struct {
    const Plan *plan;
    const Symbols *symbols;
    const uint8_t *ram;
} Memory;

/* All that decides one picture. */
typedef struct {
    Point origin;
    Weather weather;
    Figure figures[2 * SLOTS]; /* the rest are for one that leaves and comes back within the picture */
    long score;
} Sight;

/* A variable of the kit's. */
const uint8_t *memory_at(const Memory *memory, const char *name);
Point memory_place(const Memory *memory, const char *name);
/* Fails if the game has broken the kit's interface. */
bool memory_stage(const Memory *memory, Stage *stage, GError **error);
/* The objects as they are plotted: as the game has them, or as they are shown. */
void memory_figures(const Memory *memory, bool as_shown, Figure figures[SLOTS]);
Weather memory_weather(const Memory *memory);

Weather pipeline_weather(const Plan *plan, unsigned sky, unsigned water);
Panel pipeline_panel(const Plan *plan, long score);
/* `screen` is its 16 KB. */
void pipeline_draw_screen(const Plan *plan, const Sight *sight, uint8_t *screen);
void pipeline_draw_picture(const Plan *plan, const Sight *sight, uint8_t *screen, uint8_t *pixels);

bool pipeline_draw_twin(const void *plan, const Symbols *symbols, const uint8_t *ram, uint8_t *pixels,
                        GError **error);

/* follower.c */
extern const Follower PIPELINE_FOLLOWER;
/* twin_routines.c */
bool pipeline_call_twin(const void *plan, const Symbols *symbols, const char *routine, FbCpu *cpu,
                        uint8_t *ram, GError **error);

#endif
