/* Holds a sprite's fault back until the same writes have made it in several frames. */
#include "check/c64/sprites.h"

enum { CULPRIT_BYTES = 256, CULPRIT_FRAMES = 100 };

/* The one with writes near `pc`; otherwise the stalest, cleared. */
static Culprit *culprit_at(Sprites *sprites, FindingKind kind, FbAddress pc)
{
    Culprit *stalest = sprites->culprits;
    for (Culprit *known = stalest; known < sprites->culprits + G_N_ELEMENTS(sprites->culprits); known++) {
        if (known->kind == kind && known->pc.space == pc.space &&
            distance_between(known->pc.cell, pc.cell) < CULPRIT_BYTES)
            return known;
        if (known->frame < stalest->frame)
            stalest = known;
    }
    *stalest = (Culprit){.kind = kind, .pc = pc};
    return stalest;
}

Finding *sprites_raise(Sprites *sprites, Watch *watch, FindingKind kind, Moment moment, unsigned frames)
{
    Culprit *culprit = culprit_at(sprites, kind, moment.pc);
    if (moment.frame > culprit->frame + CULPRIT_FRAMES)
        culprit->frames = 0;
    culprit->frames += moment.frame > culprit->frame;
    culprit->frame = MAX(culprit->frame, moment.frame);
    if (culprit->frames < frames)
        return NULL;
    sprites->last_fault = watch->runner->number;
    moment.pc = culprit->pc;
    return log_raise(watch->log, kind, moment);
}
