/* The page's data. web/types.d.ts says what each part holds. */
#ifndef REPORT_PAGE_PARTS_H
#define REPORT_PAGE_PARTS_H

#include "film/film.h"
#include "report/page/page.h"
#include "report/terminal.h"

json_t *json_base64(GBytes *bytes);
/* A source line's text, cut short if it is long; null for NULL. */
json_t *json_source_text(const SourceLine *line);

json_t *page_film(const Film *film, const FbModel *model);
/* They are packed already, and so lie apart from the rest. */
json_t *page_clips(const Film *film);
json_t *page_verdict(const Dossier *dossier, const Film *film);
json_t *page_map(const Map *map);
json_t *page_build(const Build *build);

#endif
