#include "report/page/page.h"

#include "base/files.h"
#include "film/rows.h"
#include "report/page/parts.h"

#define WEB "report/page/web/"

/* Base 64 makes these a third larger, which leaves the page under 10 MB. */
enum { MOST_DATA = 7200000, CAST_SHARE = 8, MOST_IMAGE_BYTES = 1 << 20, LONGEST_SOURCE_TEXT = 200 };

/* They are one script, in this order. */
static const char *const SCRIPTS[] = {"dom.js",       "packing.js",    "film.js",     "frame.js",
                                      "viewing.js",   "television.js", "raster.js",   "inspector.js",
                                      "transport.js", "chart.js",      "findings.js", "grids.js",
                                      "memory.js",    "build.js",      "main.js"};

struct Page {
    const char *view;
    size_t room; /* for each program */
    json_t *programs;
};

json_t *json_base64(GBytes *bytes)
{
    g_autofree char *text = g_base64_encode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    return json_string_nocheck(text);
}

json_t *json_source_text(const SourceLine *line)
{
    g_autofree char *text =
        line != NULL && line->text != NULL ? g_strndup(line->text, LONGEST_SOURCE_TEXT) : NULL;
    return json_text(text);
}

static GBytes *packed(const json_t *document)
{
    g_autofree char *text = json_dumps(document, JSON_COMPACT);
    return deflated(text, strlen(text));
}

Page *page_new(const char *view, unsigned programs)
{
    return g_memdup2(&(Page){view, MOST_DATA / programs, json_array()}, sizeof(Page));
}

static json_t *json_image(GBytes *image)
{
    return image != NULL && g_bytes_get_size(image) <= MOST_IMAGE_BYTES ? json_base64(image) : json_null();
}

void page_add(Page *page, const Dossier *dossier)
{
    json_auto_t *data =
        json_pack("{s:o, s:o, s:o, s:o, s:o, s:n, s:n}", "failure", json_text(dossier->failure), "map",
                  dossier->map != NULL ? page_map(dossier->map) : json_null(), "why_no_map",
                  json_text(dossier->why_no_map), "image", json_image(dossier->image), "build",
                  dossier->build != NULL ? page_build(dossier->build) : json_null(), "verdict", "film");
    json_t *clips = NULL;
    if (dossier->verdict != NULL) {
        g_autoptr(GBytes) so_far = packed(data);
        const size_t taken = MIN(g_bytes_get_size(so_far) + page->room / CAST_SHARE, page->room);
        g_autoptr(Film) film = film_make(dossier->inspector, dossier->replay, dossier->verdict,
                                         page->room - taken, show_progress);
        json_object_set_new(data, "verdict", page_verdict(dossier, film));
        json_object_set_new(data, "film", page_film(film, dossier->inspector->program->model));
        clips = page_clips(film);
    }
    g_autoptr(GBytes) bytes = packed(data);
    json_array_append_new(
        page->programs,
        json_pack("{s:o, s:s?, s:o, s:o}", "title", json_text(dossier->title), "model",
                  dossier->inspector != NULL ? dossier->inspector->program->model->name : NULL, "data",
                  json_base64(bytes), "clips", clips != NULL ? clips : json_array()));
}

static GString *web_files(const char *const *names, size_t count)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < count; i++) {
        g_autofree char *path = g_strconcat(WEB, names[i], NULL);
        g_autoptr(GBytes) bytes = file_embedded(path);
        g_string_append_len(text, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
    }
    return text;
}

/* Puts in an element's text, and its digest where the page's policy names all that may run. */
static void fill_in(GString *html, const char *marker, const char *digest_marker, const GString *text)
{
    uint8_t digest[32];
    gsize size = sizeof digest;
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, (const guchar *)text->str, (gssize)text->len);
    g_checksum_get_digest(checksum, digest, &size);
    g_autofree char *encoded = g_base64_encode(digest, size);
    g_string_replace(html, digest_marker, encoded, 1);
    g_string_replace(html, marker, text->str, 1);
}

bool page_write(const Page *page, const char *path, GError **error)
{
    g_autoptr(GString) html = web_files((const char *[]){"page.html"}, 1);
    g_autoptr(GString) style = web_files((const char *[]){"page.css"}, 1);
    g_autoptr(GString) script = web_files(SCRIPTS, G_N_ELEMENTS(SCRIPTS));
    fill_in(html, "@STYLE@", "@STYLE_DIGEST@", style);
    fill_in(html, "@SCRIPT@", "@SCRIPT_DIGEST@", script);
    json_auto_t *report = json_pack("{s:s, s:O}", "view", page->view, "programs", page->programs);
    g_autofree char *dumped = json_dumps(report, JSON_COMPACT | JSON_ENSURE_ASCII);
    g_autoptr(GString) data = g_string_new(dumped);
    g_string_replace(data, "<", "\\u003c", 0); /* so that no name can end the element */
    g_string_replace(html, "@REPORT@", data->str, 1);
    return file_write(path, html->str, html->len, error);
}

void page_free(Page *page)
{
    json_decref(page->programs);
    g_free(page);
}
