/* The routines that the kits have in common, and the time that the game's may take. */
#ifndef KITS_ROUTINES_H
#define KITS_ROUTINES_H

#include "kits/kit.h"

/* game_frame and the hooks. */
void kit_add_game_routines(KitOutput *output, const Scene *scene);
/* Those, and the entry points that the computers' kits all have. */
void kit_add_usual_routines(KitOutput *output, const Scene *scene, bool has_score);
/* Fails if the hook was seen to take longer than it asks for. */
bool kit_check_hook(const Scene *scene, const Hook *hook, const KitOutput *output, GError **error);

static inline unsigned frame_cycles(const Scene *scene)
{
    return (unsigned)scene->model->lines * scene->model->line_cycles;
}

/* For a kit that shares the whole frame with the game. */
typedef struct {
    unsigned kit, available;
    const char *taken;  /* such as "the kit takes 900" */
    const char *detail; /* of the kit's line in the budget */
} FrameShare;

/* Adds the kit's cycles and the game's to the budget, or fails if they are more than is available. */
bool kit_check_frame(const Scene *scene, FrameShare share, KitOutput *output, GError **error);

#endif
