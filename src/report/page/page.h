/* The report page: one file of HTML that needs nothing else. */
#ifndef REPORT_PAGE_H
#define REPORT_PAGE_H

#include "build/build.h"
#include "explore/inspection.h"
#include "map/map.h"

/* Every page has this near its top. */
#define PAGE_SIGNATURE "<meta name=\"generator\" content=\"Flyback\">"

/* What the page shows of one program. Any but the title may be NULL. */
typedef struct {
    const char *title;
    const char *failure; /* why the command failed, or why there is no verdict */
    const Verdict *verdict;
    const Inspector *inspector; /* that gave it, */
    Replay replay;              /* and the run that was asked for */
    const Map *map;
    const char *why_no_map;
    GBytes *image; /* the program's files */
    const Build *build;
} Dossier;

typedef struct Page Page;

/* `view` is the one that it opens at: "beam", "memory" or "build". The programs share its room. */
Page *page_new(const char *view, unsigned programs);
void page_add(Page *page, const Dossier *dossier);
bool page_write(const Page *page, const char *path, GError **error);
void page_free(Page *page);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Page, page_free)

#endif
