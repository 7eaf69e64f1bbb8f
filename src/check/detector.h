/* What the detectors share. Each looks at a whole frame's events at a time. */
#ifndef CHECK_DETECTOR_H
#define CHECK_DETECTOR_H

#include "check/finding.h"
#include "check/index.h"
#include "check/pace/passes.h"

/* Without sync for so long, a program is stuck: any timer has gone right round. */
enum { SILENT_FRAMES = 16 };

typedef struct Watch Watch;

typedef struct {
    size_t state_size;                        /* it starts as zeros */
    void (*start)(void *state, Watch *watch); /* may be NULL, like `finish` */
    void (*frame)(void *state, Watch *watch);
    void (*finish)(void *state, Watch *watch); /* gives a last verdict, and frees what `start` made */
    unsigned finds;                            /* a bit for each FindingKind */
} Detector;

/* The raw picture's column in cycle 0 of a line, and how far each cycle moves it. */
typedef struct {
    int first_x, cycle_pixels;
} BeamRules;

/* A machine's part in `check`. */
typedef struct {
    const FbMachine *machine;
    /* In the order in which they run, ending with NULL. The last judges which frames count. */
    const Detector *const *detectors;
    unsigned (*cannot_have)(const FbModel *model); /* kinds that only other models can; may be NULL */
    bool (*is_firmware)(FbAddress pc);             /* may be NULL */
    const struct RegisterRules *registers;         /* for OPEN_BUS_DETECTOR */
    const struct SyncRules *sync;                  /* for SYNC_JUDGE */
    const struct ToggleRules *toggles;             /* for the detectors of toggling */
    const struct VideoRules *video;                /* for VIDEO_DETECTOR */
    const struct CrashRules *crashes;              /* for those in crash/ */
    const struct WaitRules *waits;                 /* for WAIT_DETECTOR */
    BeamRules beam;
    const struct EdgeRules *edges; /* for EDGE_GATHERER */
} MachineChecks;

const MachineChecks *checks_for(const FbMachine *machine);

struct Watch {
    const MachineChecks *checks;
    const Runner *runner;
    const Symbols *symbols;
    FindingLog *log;
    GPtrArray *memory; /* each detector's state, and then whatever else must outlast them all */
    FbAddress entry;   /* the first instruction */
    bool crashed;      /* nothing from here on is worth judging */
    bool hung;
    uint64_t last_overrun; /* the frame, or 0; from OVERRUN_DETECTOR */

    /* Of this frame. */
    Index index;
    GArray *waits;      /* of Wait, from WAIT_DETECTOR */
    Passes passes;      /* from WAIT_DETECTOR, or the machine's own */
    struct Step *steps; /* from the 2600's STEP_GATHERER */
    size_t step_count;
    uint64_t spare_cycles;  /* a detector adds its waits */
    uint64_t charged_frame; /* whose work left so few: this one, or the busiest of a pass that overran */
    uint64_t lost_cycles;   /* ... and those of waits that began too late */

    /* From the judge. */
    uint64_t first_picture;  /* findings that end by this frame are start-up's; 0 until it is known */
    unsigned previous_lines; /* in the frame before; 0 if it had no sync */
    unsigned more_frames;    /* that it needs, should the run be due to end */
    Spread lines, spare;     /* of the frames that count */
    Load worst;              /* the first of those with least to spare */
};

void *watch_state(const Watch *watch, const Detector *detector);

static inline uint64_t distance_between(uint64_t a, uint64_t b)
{
    return a > b ? a - b : b - a;
}

static inline Moment moment_of(const Watch *watch, const FbEvent *event)
{
    return (Moment){event->pc, watch->runner->number, event->line, event->cycle};
}

static inline bool is_firmware(const Watch *watch, FbAddress pc)
{
    return pc.space == FB_SPACE_ROM && watch->checks->is_firmware != NULL && watch->checks->is_firmware(pc);
}

/* The runner's RAM has already moved on to the frame's end. */
static inline uint8_t ram_at(const Watch *watch, uint32_t cell)
{
    return runner_peek(watch->runner, (FbAddress){.space = FB_SPACE_RAM, .cell = cell}, 0);
}

#endif
