/* What the detectors share. Each looks at a whole frame's events at a time. */
#ifndef CHECK_DETECTOR_H
#define CHECK_DETECTOR_H

#include "check/finding.h"
#include "check/m6502_steps.h"

/* Without sync for so long, a program is stuck: any timer has gone right round. */
enum { SILENT_FRAMES = 16 };

typedef struct Watch Watch;

typedef struct {
    size_t state_size;                        /* it starts as zeros */
    void (*start)(void *state, Watch *watch); /* may be NULL, like `finish` */
    void (*frame)(void *state, Watch *watch);
    void (*finish)(void *state, Watch *watch); /* gives a last verdict, and frees what `start` made */
} Detector;

/* A machine's part in `check`. */
typedef struct {
    const FbMachine *machine;
    const Detector *const *detectors; /* in the order in which they run, ending with NULL */
    uint16_t sync_register;
    /* The bits of a value written to a register that make any difference. */
    uint8_t (*register_bits)(uint32_t cell);
    /* Of registers 0 to 63, one bit each: those that matter only while an object is drawn, and those that
     * a given fetch shows. */
    uint64_t object_registers;
    uint64_t (*registers_shown)(const FbEvent *fetch);
    /* Whether a read finds the player asking for a restart. */
    bool (*asks_restart)(const FbEvent *read);
    /* Compares the run of this frame with the last good one's. `blame` is the detector that keeps both. */
    const Detector *blame;
    void (*keep_as_good)(void *blame_state);
    void (*explain_length)(const void *blame_state, Finding *finding);
} MachineChecks;

struct Watch {
    const MachineChecks *checks;
    const Runner *runner;
    const Symbols *symbols;
    FindingLog *log;
    void *blame_state;
    Step *steps;
    size_t step_count;
    unsigned previous_lines; /* in the frame before; 0 if it had no sync */
    FbAddress entry;         /* the first instruction */
    uint64_t first_picture;  /* the frame after the first sync; 0 until then */
    uint64_t spare_cycles;   /* of this frame: a detector adds its waits */
    uint64_t lost_cycles;    /* ... and those of waits that began too late */
    bool crashed;            /* nothing from here on is worth judging */
    bool hung;
};

static inline Moment moment_of(const Watch *watch, const FbEvent *event)
{
    return (Moment){event->pc, watch->runner->number, event->line, event->cycle};
}

/* For any machine with a 6502. */
extern const Detector WILD_JUMP_DETECTOR, STACK_DETECTOR, OPEN_BUS_DETECTOR, HANG_DETECTOR;

#endif
