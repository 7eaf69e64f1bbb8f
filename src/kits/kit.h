/* A kit: one technique, from a scene to assembly source, with a C twin that says what it should draw. */
#ifndef KITS_KIT_H
#define KITS_KIT_H

#include "kits/output.h"
#include "kits/viewer.h"
#include "run/runner.h"
#include "scene/scene.h"
#include "symbols/symbols.h"

/* The names of a kit's source files begin so, and the author's must not. */
#define KIT_FILE_PREFIX "fb_"

/* In the twin's picture: a pixel that is the game's to draw. */
enum { KIT_ANY_COLOUR = 0xFF };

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
    unsigned basic_start; /* the assembler's file is a whole program if it begins there; or 0 */
    const char *format;   /* of the program, as ProgramOptions names it */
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
    GArray *(*names)(const void *plan); /* of Name: those that the scene gives to the game's code */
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
    void (*show_art)(const void *plan, GArray *sheets); /* adds ArtSheets */
    void (*free_plan)(void *plan);
    const Viewer *viewer; /* or NULL */
} Kit;

/* Ends with NULL. */
const Dialect *const *kit_dialects(void);
const Kit *kit_for_machine(const FbMachine *machine);
const Kit *kit_for(const Scene *scene);
/* The kit's plan, if the scene's names allow one. */
void *kit_plan(const Kit *kit, const Scene *scene, GError **error);

#endif
