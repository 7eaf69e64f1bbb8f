/* What `test` found: as text and as JSON. */
#ifndef REPORT_TESTS_H
#define REPORT_TESTS_H

#include "report/terminal.h"
#include "testing/suite.h"

typedef enum { TEST_PASSED, TEST_FAILED, TEST_MISTAKEN, TEST_STATUSES } TestStatus;

extern const char *const TEST_STATUS_NAMES[TEST_STATUSES];

TestStatus test_status(const TestResult *result);
/* A result without a name is a mistake in the script outside any test, and its error says where. */
void say_test(const char *script, const TestResult *result);
void say_test_totals(const unsigned counts[TEST_STATUSES]);
json_t *json_test(const char *script, const TestResult *result);

#endif
