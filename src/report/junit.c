#include "report/junit.h"

#include "base/text.h"

/* XML has no way to write most control characters. */
static char *xml_text(const json_t *test, const char *field, bool first_line_only)
{
    const char *text = json_string_value(json_object_get(test, field));
    g_auto(GStrv) lines = g_strsplit(text != NULL ? text : "", "\n", -1);
    GString *escaped = g_string_new(NULL);
    for (char **line = lines; *line != NULL && (line == lines || !first_line_only); line++) {
        g_autofree char *printable = text_printable(*line);
        g_autofree char *markup = g_markup_escape_text(printable, -1);
        g_string_append_printf(escaped, "%s%s", line == lines ? "" : "\n", markup);
    }
    return g_string_free(escaped, FALSE);
}

static TestStatus append_case(GString *xml, const json_t *test)
{
    g_autofree char *script = xml_text(test, "script", true);
    g_autofree char *name = xml_text(test, "name", true);
    g_autofree char *summary = xml_text(test, "message", true);
    g_autofree char *message = xml_text(test, "message", false);
    g_autofree char *output = xml_text(test, "output", false);
    TestStatus status = TEST_PASSED;
    while (status < TEST_MISTAKEN &&
           strcmp(TEST_STATUS_NAMES[status], json_string_value(json_object_get(test, "status"))) != 0)
        status++;
    const char *element = status == TEST_FAILED ? "failure" : "error";
    g_string_append_printf(xml, "    <testcase classname=\"%s\" name=\"%s\" file=\"%s\" line=\"%d\">\n",
                           script, *name != '\0' ? name : script, script,
                           (int)json_integer_value(json_object_get(test, "line")));
    if (status != TEST_PASSED)
        g_string_append_printf(xml, "      <%s message=\"%s\">%s</%s>\n", element, summary, message, element);
    if (*output != '\0')
        g_string_append_printf(xml, "      <system-out>%s</system-out>\n", output);
    g_string_append(xml, "    </testcase>\n");
    return status;
}

char *junit_of_tests(const json_t *tests)
{
    GString *xml = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
    for (size_t first = 0, next = 0; first < json_array_size(tests); first = next) {
        const json_t *script = json_object_get(json_array_get(tests, first), "script");
        g_autoptr(GString) cases = g_string_new(NULL);
        unsigned counts[TEST_STATUSES] = {0};
        for (; json_equal(script, json_object_get(json_array_get(tests, next), "script")); next++)
            counts[append_case(cases, json_array_get(tests, next))]++;
        g_autofree char *name = xml_text(json_array_get(tests, first), "script", true);
        g_string_append_printf(
            xml, "  <testsuite name=\"%s\" tests=\"%zu\" failures=\"%u\" errors=\"%u\">\n%s  </testsuite>\n",
            name, next - first, counts[TEST_FAILED], counts[TEST_MISTAKEN], cases->str);
    }
    return g_string_free(g_string_append(xml, "</testsuites>\n"), FALSE);
}
