/* Holds the machine's picture against a file's, and leaves pictures of where they differ. */
#ifndef TESTING_PICTURES_H
#define TESTING_PICTURES_H

#include "testing/session.h"

/* The last frame. If it differs, STEM.actual.png and STEM.diff.png are left beside the file; or with `update`
 * the file is replaced, and `updated` set. */
bool session_expect_picture(Session *session, const char *path, bool update, bool *updated, GError **error);

/* Leaves STEM.actual.png and STEM.diff.png, and returns their names. */
char *pictures_leave_difference(const Picture *actual, const Picture *expected, const char *stem,
                                GError **error);

#endif
