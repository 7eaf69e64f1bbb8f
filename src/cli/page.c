#include "cli/page.h"

#include "base/files.h"
#include "cli/outputs.h"
#include "film/film.h"
#include "media/payload.h"
#include "report/terminal.h"

bool expect_page(const char *path, bool only_its_own, const CommonOptions *options, GError **error)
{
    const ReportKind kind = {"--html", only_its_own ? NULL : ".html", "<!doctype", PAGE_SIGNATURE, true};
    return expect_report(&kind, path, error) && spares_inputs(path, NULL, options, error);
}

GBytes *files_end_to_end(const char *const *names, bool loaded, GError **error)
{
    g_autoptr(GByteArray) all = g_byte_array_new();
    for (; *names != NULL; names++) {
        g_autofree char *file = loaded ? placing_file_name(*names) : g_strdup(*names);
        g_autoptr(GBytes) bytes = program_payload(file, error);
        if (bytes == NULL)
            return NULL;
        g_byte_array_append(all, g_bytes_get_data(bytes, NULL), (unsigned)g_bytes_get_size(bytes));
        if (all->len > (unsigned)MAX_PROGRAM_MIB << 20) {
            g_set_error(error, FB_ERROR, FB_UNUSABLE, "%s: an image may have at most %d MiB", file,
                        MAX_PROGRAM_MIB);
            return NULL;
        }
    }
    return g_byte_array_free_to_bytes(g_steal_pointer(&all));
}

/* With a run, for the heat map. If that fails it sets the error, but may still give a map without one. */
static Map *map_for_page(MapRequest request, bool is_set_up, GError **error)
{
    if (is_set_up)
        g_set_error(error, FB_ERROR, FB_UNUSABLE, "a map's run cannot start where a setup script leaves off");
    request.run.frames = MIN(request.run.frames, MOST_PLAIN_FRAMES);
    Map *map = is_set_up ? NULL : map_make(&request, error);
    request.run.frames = 0;
    return map != NULL ? map : map_make(&request, NULL);
}

static Verdict *verdict_for_page(const Inspector *inspector, Replay replay, GError **error)
{
    Verdict *verdict = inspect(inspector, replay, (Onlooker){0}, error);
    if (verdict != NULL)
        verdict->code = coverage_share(inspector->coverage, inspector->symbols);
    return verdict;
}

void add_to_page(Page *page, Dossier dossier, MapRequest request, char **loads)
{
    const Program *program = request.run.program;
    if (program == NULL) {
        page_add(page, &dossier);
        return;
    }
    request.run.frames = request.run.frames > 0 ? request.run.frames : JUDGED_FRAMES;
    request.run.progress = show_progress;
    g_autoptr(GError) unmapped = NULL;
    const bool is_set_up = dossier.inspector != NULL && dossier.inspector->start != NULL;
    g_autoptr(Map) map = dossier.map == NULL || dossier.map->watch == NULL
                             ? map_for_page(request, is_set_up, &unmapped)
                             : NULL;
    dossier.map = map != NULL ? map : dossier.map;
    dossier.why_no_map = unmapped != NULL ? unmapped->message : NULL;
    g_autoptr(GBytes) image =
        files_end_to_end(loads != NULL ? (const char *const *)loads : (const char *[]){program->path, NULL},
                         loads != NULL, NULL);
    dossier.image = image;
    if (dossier.verdict != NULL) {
        page_add(page, &dossier);
        return;
    }
    g_autoptr(GError) unchecked = NULL;
    g_autoptr(Symbols) symbols =
        symbols_load_with_source(program, request.listings, request.source, &unchecked);
    g_autoptr(Coverage) coverage = coverage_new(program);
    const Inspector inspector = {program, symbols, .coverage = coverage};
    dossier.inspector = &inspector;
    dossier.replay = (Replay){(Recording *)request.run.input, .frames = request.run.frames};
    g_autoptr(Verdict) verdict =
        symbols != NULL ? verdict_for_page(&inspector, dossier.replay, &unchecked) : NULL;
    dossier.verdict = verdict;
    dossier.failure = unchecked != NULL ? unchecked->message : dossier.failure;
    page_add(page, &dossier);
}

bool save_page(const Page *page, const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    return g_mkdir_with_parents(folder, 0777) == 0
               ? page_write(page, path, error)
               : FAIL(error, FB_UNUSABLE, "%s: %s", folder, g_strerror(errno));
}
