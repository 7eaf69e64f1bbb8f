/* What `test` found, as JUnit's XML. */
#ifndef REPORT_JUNIT_H
#define REPORT_JUNIT_H

#include "report/tests.h"

/* From a list of what json_test gives. */
char *junit_of_tests(const json_t *tests);

#endif
