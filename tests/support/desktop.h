/* An X server of the test's own, with `flyback play` on it. All waiting is for conditions. */
#ifndef TESTS_DESKTOP_H
#define TESTS_DESKTOP_H

#include "support/support.h"

/* It lasts until the test ends. */
void start_desktop(void);
/* Returns once the window has the focus and takes keys. What the command prints goes to out.txt and err.txt.
 */
void start_play(const char *arguments);
/* For any command. It may take a moment more to know of the focus. */
void start_window(const char *arguments);
/* Returns its exit status. */
int await_exit(void);

void xdotool(const char *arguments);
/* Returns the frame that the title then gives. */
uint64_t await_title(const char *pattern);
void await_frame(uint64_t frame);
void await_message(const char *part);
/* Until the window has the picture, enlarged, in its middle on black. A size of 0 is the picture's. */
void await_picture(const char *path, unsigned zoom, unsigned width, unsigned height);

void resize_window(unsigned width, unsigned height);
void focus_window(bool has_focus);
void close_window(void);
void cut_connection(void);
void signal_play(int signal_number);

#endif
