/* A preview in the window. */
#ifndef WINDOW_PREVIEW_SHOW_H
#define WINDOW_PREVIEW_SHOW_H

#include "preview/preview.h"

/* Until the window is closed, or that frame if it is not 0. */
bool preview_in_window(Preview *preview, uint64_t last_frame, GError **error);

#endif
