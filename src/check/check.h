/* Judges a run of a program, frame by frame. */
#ifndef CHECK_CHECK_H
#define CHECK_CHECK_H

#include "check/finding.h"
#include "check/index.h"

/* What it takes to see something again. */
typedef struct {
    Recording *input;
    uint64_t frames;
    char *path; /* of the recording, once it is saved */
} Replay;

/* What goes with a finding. */
typedef struct {
    Replay replay;
    GBytes *png; /* NULL unless pictures are wanted */
    char *picture_path;
} Exhibit;

/* A listing's instructions; or else the bytes of code that ran, and the bytes of the program's files. */
typedef struct {
    uint64_t ran, total;
    bool is_listed;
} CodeShare;

typedef struct {
    bool took_place;
    uint64_t frames;
    uint32_t seed;
} Exploration;

typedef struct {
    uint64_t frames;     /* that were run; fewer than asked for after a crash */
    Spread lines, spare; /* for each frame, without start-up and changes of screen */
    Load worst;          /* it has no shares if there is no such frame */
    GPtrArray *findings;
    unsigned allowed;    /* findings left out because the user accepts them */
    unsigned looked_for; /* a bit for each FindingKind */

    /* These are for those who make whole runs to fill in. */
    char *shortfall;  /* NULL, or why the run gave nothing to check */
    GArray *exhibits; /* one for each finding; or NULL */
    CodeShare code;
    Exploration exploration;
    Replay tightest; /* that gave `worst`; it has no input if that is the first run's */
    uint64_t margin; /* the least spare cycles that the user accepts, */
    bool has_margin; /* if that was asked */
} Verdict;

typedef struct Checker Checker;
struct Watch;

/* The runner must be traced, and stand between frames. */
Checker *checker_new(const Runner *runner, const Symbols *symbols, uint64_t last_frame);
/* Call it after every frame. Returns whether to run another: not after a crash, nor after the last frame
 * unless sync is lost and it is too soon to say why. */
bool checker_watch(Checker *checker);
/* Those of the frame just watched. */
uint64_t checker_spare_cycles(const Checker *checker);
const Index *checker_index(const Checker *checker);
/* All that the detectors know of it. */
const struct Watch *checker_evidence(const Checker *checker);
/* Puts off the last frame by one. */
void checker_extend(Checker *checker);
/* Frees the checker. `allowed` has a bit for each FindingKind to leave out. The verdict points into the
 * symbols. */
Verdict *checker_finish(Checker *checker, unsigned allowed);

unsigned verdict_count(const Verdict *verdict, bool errors);
bool verdict_misses_margin(const Verdict *verdict);
/* Gives the replay to each finding that has no exhibit yet. */
void verdict_add_exhibits(Verdict *verdict, Replay replay);
void verdict_free(Verdict *verdict);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Verdict, verdict_free)

static inline Exhibit *verdict_exhibit(const Verdict *verdict, unsigned finding)
{
    return verdict->exhibits != NULL ? &g_array_index(verdict->exhibits, Exhibit, finding) : NULL;
}

/* The two share their recording. */
Replay replay_copy(Replay replay);
void replay_clear(Replay *replay);

#endif
