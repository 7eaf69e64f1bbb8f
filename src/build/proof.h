/* Runs a built program: holds every frame against the twin's, checks it, and times the kit's routines. */
#ifndef BUILD_PROOF_H
#define BUILD_PROOF_H

#include "base/progress.h"
#include "check/check.h"
#include "image/picture.h"
#include "kits/kit.h"

typedef struct {
    const Kit *kit;
    const void *plan;
    const Recording *input; /* may be NULL */
    uint64_t frames;
    Progress progress;
    GArray *routines; /* their measurements are added to, */
    FrameLoad *load;  /* and so is this */
    const Program *program;
    const Symbols *symbols;
    bool may_miss_frames;

    /* The results, which the caller frees. */
    uint64_t frames_verified;
    Verdict *verdict;
    Picture *picture;      /* the first frame; or the first that was wrong, */
    Picture *twin_picture; /* and then the twin's */
    GError *mismatch;
} Proof;

void prove(Proof *proof);

void proof_clear(Proof *proof);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Proof, proof_clear)

#endif
