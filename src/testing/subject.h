/* A routine under proof. Each case starts from the same state: on the rig if that can vouch for it, and
 * otherwise on the whole machine. */
#ifndef TESTING_SUBJECT_H
#define TESTING_SUBJECT_H

#include "testing/binding.h"
#include "testing/branches.h"
#include "testing/rig.h"

typedef struct {
    Session *session;
    const char *routine; /* a place; NULL if there is only memory to set */
    const Fields *inputs, *outputs;
    const Fields *scratch; /* what else it may write; NULL: anything */
    uint64_t limit;
    bool interrupts;
    bool needs_machine; /* to be left as the routine leaves it */
} SubjectRequest;

typedef struct {
    SubjectRequest request;
    Binding inputs, outputs;
    FbCpu cpu;
    Rig *rig;
    void *snapshot;
    Branches *branches;
    uint64_t cycles; /* of the last case */
} Subject;

/* Whether or not it succeeds, the subject must be cleared, which puts the machine back as it was. */
bool subject_open(Subject *subject, const SubjectRequest *request, GError **error);
void subject_clear(Subject *subject);

typedef enum { CASE_PASSES, CASE_DIFFERS, CASE_STRAYS, CASE_HANGS, CASE_BREAKS_OFF } CaseEnd;

/* Any end but the first sets the error. The last is no fault of the case's. */
CaseEnd subject_run(Subject *subject, const int64_t *inputs, int64_t *outputs, GError **error);

/* Of LoneBranch, in all the cases so far. The machine is put back. */
GArray *subject_lone_branches(const Subject *subject);

#endif
