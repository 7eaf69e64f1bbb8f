/* What a running program can be held against: the checker, and its kit's twin. A program that
 * falls short is FB_FALLS_SHORT. */
#ifndef TESTING_JUDGING_H
#define TESTING_JUDGING_H

#include "testing/session.h"

/* Runs so many more frames under the checker. `allowed` has a bit for each FindingKind to leave out. */
Verdict *session_check(Session *session, uint64_t frames, unsigned allowed, GError **error);

/* Runs until the kit has drawn so many more pictures. If one differs, it and the twin's are given; the caller
 * frees both. `pixels` may be NULL, or gets the twin's last. */
bool session_expect_twin(Session *session, uint64_t frames, uint8_t *pixels, Picture **drawn, Picture **twin,
                         GError **error);
/* What the twin makes of the RAM as it is now. KIT_ANY_COLOUR is the game's to draw. */
bool session_draw_twin(const Session *session, uint8_t *pixels, GError **error);
bool session_has_twin(const Session *session, GError **error);

#endif
