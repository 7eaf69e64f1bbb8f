/* All that is decided about a scene: what each job writes, how close sprites may follow, and where things go.
 */
#ifndef KITS_C64_PLAN_H
#define KITS_C64_PLAN_H

#include "kits/c64/splits.h"

/* What a job writes besides the place, where the looks differ in it. */
enum { SETS_POINTER, SETS_COLOUR, SETS_MODE, SETS_WIDE, SETS_TALL, SETTINGS };

/* Claims to a sprite: see fb_crowds.asm. The last is halved before it is next looked at. */
enum { RANK_SOLID = 0x80, RANK_IN_ZONE = 0xA0, RANK_JUST_HIDDEN = 0xC0 };

typedef struct {
    const Scene *scene;
    const Extras *extras;
    Looks looks;
    Level levels[MOST_BACKDROPS];
    Splits splits[MOST_BACKDROPS];
    unsigned level_count, most_bands;
    bool has_splits, narrow; /* the window has 38 columns */
    bool sets[SETTINGS], any_wide, any_tall;
    const Zone *zones[MOST_OBJECTS]; /* each object's, or NULL */
    unsigned height;                 /* of the tallest hardware sprite */
    unsigned lead;                   /* lines before its Y at which a sprite's job may begin */
    bool dallies;                    /* ... or four later, if the next but one is five lines lower */
    unsigned crowd;                  /* only eight objects can have their tops within so many lines */
    unsigned highest;                /* the least Y that gets a sprite */
    unsigned screen_at, characters_at, shapes_at, shapes_end;
    unsigned first_look; /* its pointer */
} Plan;

void *multiplexer_plan(const Scene *scene, GError **error);
void multiplexer_free(void *plan);

static inline Nature nature_of(const Plan *plan, unsigned object)
{
    return plan->zones[object] != NULL
               ? NATURE_SOLID
               : (Nature)scene_sprite(plan->scene, scene_object(plan->scene, object)->sprite)->nature;
}

/* Its look's number at the start. */
unsigned first_look_of(const Plan *plan, unsigned object);

/* A band whose width divides the screen's is read once for all its repeats. */
static inline unsigned copied_columns(const Band *band)
{
    return COLUMNS % band->columns == 0 ? band->columns : COLUMNS - 1;
}

/* Whether the row has more than one character, and so has to be copied. */
bool row_moves(const Band *band, unsigned row);

#endif
