/* Judges where a command is to write, before its run, which may be long. A NULL path passes. */
#ifndef CLI_OUTPUTS_H
#define CLI_OUTPUTS_H

#include "cli/command.h"

typedef struct {
    const char *option;
    const char *suffix;    /* a file that has it may be replaced; or NULL */
    const char *opening;   /* so may one that begins so, */
    const char *signature; /* and has this */
    bool makes_folder;
} ReportKind;

/* Each has a place, and is neither an input of the call nor another of them. */
bool expect_outputs(const char *const *paths, size_t count, const CommonOptions *options, GError **error);
/* It need not be there yet. */
bool expect_folder(const char *option, const char *path, GError **error);
/* In `--sarif *.prg`, a program would be taken for the report. So would any source or listing, by a slip. */
bool expect_report(const ReportKind *kind, const char *path, GError **error);

#endif
