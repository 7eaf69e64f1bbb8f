/* What a kit makes of a scene: files, routines to time, and the lines of the budget. */
#ifndef KITS_OUTPUT_H
#define KITS_OUTPUT_H

#include "base/error.h"
#include "flyback/model.h"

typedef struct {
    char *name;
    GBytes *bytes;
    bool published; /* false for what only the proof needs */
} KitFile;

typedef enum { ROUTINE_ENTRY_POINT, ROUTINE_OF_KIT, ROUTINE_OF_GAME } RoutineOwner;

/* A subroutine that the proof times. It ends at the label NAME_end. */
typedef struct {
    const char *name;
    RoutineOwner owner;
    unsigned bytes;
    unsigned worst_cycles; /* from the call to the end of the return; 0 if it was never called */
} Routine;

/* The most that a frame was seen to give to the kit's own routines and interrupts, and to the video chip. */
typedef struct {
    unsigned kit_cycles, stolen_cycles;
} FrameLoad;

/* A line of the budget. */
typedef struct {
    const char *name, *unit;
    unsigned used, available;
    char *detail;
} Allowance;

typedef struct {
    GArray *files, *routines, *allowances;
    const char *technique; /* which of the kit's ways was chosen, such as "single-line" */
    GPtrArray *notes;      /* what the author should know of that choice */
    GPtrArray *warnings;
    GString *hints; /* for `map`, on the memory that the listing does not show */
    FrameLoad load;
    unsigned bytes;            /* of the program that are in use */
    const FbModel *slow_model; /* on which the scene lets the program miss frames; or NULL */
} KitOutput;

KitOutput *kit_output_new(void);
void kit_output_free(KitOutput *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KitOutput, kit_output_free)
/* These take over the text, the bytes and the detail. */
void kit_add_text(KitOutput *output, const char *name, GString *text);
void kit_add_bytes(KitOutput *output, const char *name, GBytes *bytes, bool published);
void kit_add_allowance(KitOutput *output, Allowance allowance);
void kit_add_routine(KitOutput *output, const char *name, RoutineOwner owner);
const Routine *kit_routine(const KitOutput *output, const char *name);

#endif
