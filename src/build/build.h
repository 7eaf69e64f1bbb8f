/* A scene through its kit, the assembler and the proof. */
#ifndef BUILD_BUILD_H
#define BUILD_BUILD_H

#include "build/proof.h"

typedef struct {
    const char *scene, *folder;
    const char *model; /* may be NULL, like `input` */
    const char *input;
    uint64_t frames, trial_frames;
    Progress progress;
} BuildRequest;

/* A program in the workshop. */
typedef struct {
    const char *stem;
    Program *program;
    Symbols *symbols;
} Assembled;

typedef struct {
    Scene *scene;
    const Kit *kit;
    void *plan;
    KitOutput *output;
    char *name;
    char *workshop; /* a temporary folder */
    bool keep_workshop;
    GHashTable *originals; /* of the game's files in the workshop; may be NULL */
    Assembled game;
    Recording *input;
    Proof proof;
    char *program_path, *picture_path; /* once published */
} Build;

/* Only as far as the plan. `model` may be NULL. The build must be cleared. */
bool build_plan(Build *build, const char *scene, const char *model, GError **error);
/* Only as far as the program, `game`, which is not run. */
bool build_assemble(Build *build, const char *scene, const char *model, GError **error);
/* Makes and proves everything, but writes nothing to the user's folder. Whether or not it succeeds, the
 * build must be cleared, and `proof.verdict` may hold findings to show. After a success they name the files
 * as they will be published. */
bool build_make(Build *build, const BuildRequest *request, GError **error);
/* `budget` becomes budget.txt. */
bool build_publish(Build *build, const BuildRequest *request, const char *budget, GError **error);
void build_clear(Build *build);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Build, build_clear)

#endif
