/* What the commands share: their table entry, and their common options. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "media/program.h"

typedef struct {
    const char *name;
    const char *operands;
    const char *summary;
    /* Returns the exit status, unless it sets the error. */
    int (*run)(GOptionContext *context, char **arguments, GError **error);
} Command;

extern const Command BUILD_COMMAND, RUN_COMMAND, PLAY_COMMAND, CHECK_COMMAND, MAP_COMMAND, TEST_COMMAND,
    PREVIEW_COMMAND, NEW_COMMAND;

/* How long `check`, `build` and a run of `map` go on, unless they are told. */
enum { JUDGED_FRAMES = 600 };

/* The options of any command that runs a program. */
typedef struct {
    char *machine, *model, *cartridge, *roms, *input, *frames_text, *entry;
    gboolean json;
    char **operands, **loads;
    uint64_t frames;         /* set it to the default first */
    const char *frames_help; /* NULL for the usual */
    bool takes_models;       /* several, in place of `model` */
    char **models;
} CommonOptions;

void common_options_clear(CommonOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CommonOptions, common_options_clear)

/* Parses the command's own options and the common ones. `of_program` adds those that describe a program file.
 */
bool parse_options(GOptionContext *context, char **arguments, const GOptionEntry *own, bool of_program,
                   CommonOptions *options, GError **error);
/* Requires between one and `most` operands. */
bool expect_operands(const CommonOptions *options, unsigned most, const char *what, GError **error);
/* Refuses an output, which may be NULL, that is also an input or the other output. */
bool spares_inputs(const char *output, const char *other_output, const CommonOptions *options,
                   GError **error);

/* FLYBACK_ROMS, or NULL. */
const char *usual_roms(void);
Program *load_program(const char *path, const CommonOptions *options, GError **error);
/* Loads a program, prints its warning, and reads the recorded input for it, if there is any. */
Program *open_program(const char *path, const CommonOptions *options, Recording **input, GError **error);

#endif
