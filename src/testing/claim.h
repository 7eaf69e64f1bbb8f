/* Differential proof: that a native routine gives what a model, another routine or its kit's twin does. */
#ifndef TESTING_CLAIM_H
#define TESTING_CLAIM_H

#include "testing/choices.h"
#include "testing/subject.h"

/* The twin is held to the pictures that follow; or, as a routine's twin, to its outputs. */
typedef enum { AGAINST_MODEL, AGAINST_ROUTINE, AGAINST_TWIN, AGAINST_ROUTINES_TWIN } Against;

typedef struct {
    SubjectRequest subject;
    Against against;
    Session *other_session; /* with the other routine */
    const char *other_routine;
    const char *picture_stem; /* for a picture that differs from the twin's */

    uint64_t cases; /* if the inputs have no more values than this, and no generator, each is tried once */
    uint64_t seed;
    bool is_replay; /* the one case is the generator's, with all else as simple as can be */
    /* May be NULL. It sets those of the inputs that it likes, which are NO_VALUE until then. */
    bool (*generate)(void *context, Choices *choices, int64_t *inputs, GError **error);
    bool (*model)(void *context, const int64_t *inputs, int64_t *expected, GError **error);
    void *context;
} Claim;

typedef struct {
    char *routine, *other_routine; /* either may be NULL */
    uint64_t cases;                /* that passed */
    bool is_exhaustive;
    Spread cycles, other_cycles;
    char *worst_case;
    GArray *lone_branches; /* NULL if it failed */
    char *failing_case;    /* NULL if none did */
} Evidence;

/* A case that fails is shrunk, and is FB_FALLS_SHORT. Whether or not it succeeds, the evidence must be
 * cleared. The machines are left as they were. */
bool claim_prove(const Claim *claim, Evidence *evidence, GError **error);
void evidence_clear(Evidence *evidence);

#endif
