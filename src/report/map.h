/* A memory map, as text and as JSON. */
#ifndef REPORT_MAP_H
#define REPORT_MAP_H

#include "map/map.h"
#include "report/terminal.h"

void say_map(const Map *map);
/* Its totals, and what can be had back. */
char *describe_map_summary(const Map *map);

/* `program` may be NULL. */
json_t *json_map(const Map *map, const Program *program);
json_t *json_map_summary(const Map *map);

/* An earlier map's JSON. */
json_t *map_json_read(const char *path, GError **error);
/* What has changed in size from one to the other, with what grew most first. */
json_t *json_growth(json_t *old, json_t *new);
void say_growth(json_t *growth, const char *old_path);

#endif
