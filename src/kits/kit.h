/* A kit: one technique, from a scene to assembly source, with a C twin that says what it should draw. */
#ifndef KITS_KIT_H
#define KITS_KIT_H

#include "kits/viewer.h"
#include "run/runner.h"
#include "scene/scene.h"
#include "symbols/symbols.h"

/* The names of a kit's source files begin so, and the author's must not. */
#define KIT_FILE_PREFIX "fb_"

/* In the twin's picture: a pixel that is the game's to draw. */
enum { KIT_ANY_COLOUR = 0xFF };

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

typedef enum { ASSEMBLER_DASM, ASSEMBLER_PASMO, ASSEMBLER_ACME } AssemblerKind;

/* The twin of a kit that changes the picture piece by piece as the beam goes down. It is shown the RAM at
 * each of its labels, which end with NULL. */
typedef struct {
    const char *const *labels;
    void *(*begin)(const void *plan, const Symbols *symbols); /* free it with g_free */
    bool (*see)(void *twin, unsigned label, unsigned line, const uint8_t *ram, GError **error);
    /* Returns false if it cannot know this frame's picture. */
    bool (*end_frame)(void *twin, uint8_t *pixels);
} Follower;

typedef struct {
    const Dialect *dialect;
    AssemblerKind assembler;
    const char *program_extension;
    const char *format; /* of the program, as ProgramOptions names it */
    /* Top source files: the author's program, and one that calls every entry point with random values. */
    const char *main_source, *trial_source;
    /* The twin draws from the RAM as it is when the program reaches this label. */
    const char *sample_label;
    unsigned next_picture_line; /* from which that is for the next frame's picture; 0 if it never is */
    const Follower *follower;   /* in place of those two; or NULL */
    /* At these entry points the program leaves the kit's pace on purpose. With none, it may at any time. */
    const char *pauses[3];
    /* Its drawing is done by interrupts. A routine's cycles then leave out those, and what the video chip
     * takes; and the trial may take longer than a frame. */
    bool draws_by_interrupt;
    bool serves_every_model; /* with one program, so that it is proved on each */

    void *(*plan)(const Scene *scene, GError **error);
    /* May be NULL. Otherwise the plan is assembled once, and this improves it in the light of where things
     * fell. */
    bool (*refit)(void *plan, const Symbols *values, GError **error);
    void (*emit)(const void *plan, KitOutput *output);
    /* Makes the program's file, and may add others. NULL if the assembler's bytes are the file. */
    GBytes *(*package)(const void *plan, const Symbols *values, GBytes *code, const char *title,
                       KitOutput *output, GError **error);
    /* Judges where things fell; `symbols` may come from an assembly that failed. */
    bool (*check_layout)(const void *plan, const Symbols *symbols, KitOutput *output, GError **error);
    /* Judges the routines' measured cycles. */
    bool (*check_time)(const void *plan, KitOutput *output, GError **error);
    /* Fails if the RAM holds what the kit's interface forbids. */
    bool (*draw_twin)(const void *plan, const Symbols *symbols, const uint8_t *ram, uint8_t *pixels,
                      GError **error);
    /* May be NULL. Does to the registers and the RAM what one of the kit's routines should. */
    bool (*call_twin)(const void *plan, const Symbols *symbols, const char *routine, FbCpu *cpu, uint8_t *ram,
                      GError **error);
    void (*free_plan)(void *plan);
    const Viewer *viewer; /* or NULL */
} Kit;

/* Ends with NULL. */
const Dialect *const *kit_dialects(void);
const Kit *kit_for(const Scene *scene);

KitOutput *kit_output_new(void);
void kit_output_free(KitOutput *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KitOutput, kit_output_free)
/* These take over the text, the bytes and the detail. */
void kit_add_text(KitOutput *output, const char *name, GString *text);
void kit_add_bytes(KitOutput *output, const char *name, GBytes *bytes, bool published);
void kit_add_allowance(KitOutput *output, Allowance allowance);
void kit_add_routine(KitOutput *output, const char *name, RoutineOwner owner);
const Routine *kit_routine(const KitOutput *output, const char *name);

/* The opening comment of a generated source file. */
GString *kit_source(const char *what);
/* Adds these files of kits/MACHINE/engine (the list ends with NULL), its trial, and its driver if the scene
 * has no code. */
void kit_add_engine(KitOutput *output, const Scene *scene, const char *const *names);
/* The name of the file that has game_init and game_frame. */
char *kit_game_file(const Scene *scene);
/* game_frame and the hooks. */
void kit_add_game_routines(KitOutput *output, const Scene *scene);
/* Those, and the entry points that the computers' kits all have. */
void kit_add_usual_routines(KitOutput *output, const Scene *scene, bool has_score);
/* Fails if the hook was seen to take longer than it asks for. */
bool kit_check_hook(const Scene *scene, const Hook *hook, const KitOutput *output, GError **error);
/* For the twins: these fail if the game has chosen no backdrop of the scene's, or a score that is not BCD. */
bool kit_check_backdrop(unsigned number, unsigned count, GError **error);
bool kit_check_score(uint8_t digits, GError **error);
bool kit_read_score(const uint8_t digits[3], long *score, GError **error);

#endif
