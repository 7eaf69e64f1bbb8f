/* Users' text as JSON. */
#ifndef REPORT_JSON_H
#define REPORT_JSON_H

#include <glib.h>
#include <jansson.h>

/* A JSON string of any bytes; null for NULL. */
json_t *json_text(const char *text);
json_t *json_texts(const GPtrArray *texts);

#endif
