/* What is fixed about each kind of finding. Its id and its severity are in finding.h. */
#ifndef CHECK_CATALOGUE_H
#define CHECK_CATALOGUE_H

#include "check/finding.h"

/* Whether its damage, as a rule, outlasts the frame. */
bool finding_lasts(FindingKind kind);

#endif
