/* `--html`. Each command brings what it has made, and the rest is made here, for the page alone: what cannot
 * be made is said there, and changes no exit status. */
#ifndef CLI_PAGE_H
#define CLI_PAGE_H

#include "cli/command.h"
#include "report/page/page.h"

#define HTML_OPTION(path)                                                                                \
    {                                                                                                    \
        "html", 0, 0, G_OPTION_ARG_FILENAME, (path), "Also write the report as one page, for a browser", \
            "FILE"                                                                                       \
    }

/* `path` may be NULL. If `only_its_own`, it replaces no file but an earlier page. */
bool expect_page(const char *path, bool only_its_own, const CommonOptions *options, GError **error);
/* Adds the dossier, after making the verdict and the map if it lacks them. `request` names the program, which
 * may be NULL, its listings and its input. `loads` are the files of --load, or NULL. */
void add_to_page(Page *page, Dossier dossier, MapRequest request, char **loads);
bool save_page(const Page *page, const char *path, GError **error);

/* The files end to end. If they are `loaded`, each may have an address after its name. */
GBytes *files_end_to_end(const char *const *names, bool loaded, GError **error);

#endif
