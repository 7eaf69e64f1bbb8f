/* Everything that is printed goes through here, so that users' text cannot act on the terminal. */
#ifndef REPORT_TERMINAL_H
#define REPORT_TERMINAL_H

#include <stdio.h>

#include "base/error.h"
#include "report/json.h"

typedef enum { STYLE_PLAIN, STYLE_BOLD, STYLE_ERROR, STYLE_WARNING, STYLE_GOOD, STYLE_FAINT } Style;

/* In colour only on a terminal, and not under NO_COLOR. */
void say(FILE *stream, Style style, const char *format, ...) G_GNUC_PRINTF(3, 4);
void end_line(FILE *stream);

/* On standard error. An error's later lines are indented. */
void say_error(const GError *error);
void say_warning(const char *about, const char *warning);

/* A Progress: a bar on standard error, if that is a terminal and the work takes a while. */
void show_progress(uint64_t done, uint64_t total);

/* Prints the document and frees it. */
void say_json(json_t *document);

#endif
