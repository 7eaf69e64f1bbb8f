#include "testing/pictures.h"

#include <glib/gstdio.h>

#include "base/files.h"
#include "base/text.h"

static bool is_same_pixel(const Picture *a, const Picture *b, size_t i)
{
    return memcmp(&a->pixels[i], &b->pixels[i], sizeof(Rgba)) == 0;
}

/* Wrong pixels are magenta on a dim grey copy, and the margins have ticks in their rows and columns. */
static Picture *mark_difference(const Picture *actual, const Picture *expected)
{
    enum { TICK = 4 };
    static const Rgba WRONG = {255, 0, 255, 255};
    static const Rgba POINTER = {255, 255, 0, 255};
    Picture *marked = picture_new(actual->width + TICK, actual->height + TICK);
    for (unsigned y = 0; y < marked->height; y++) {
        for (unsigned x = 0; x < marked->width; x++) {
            const Rgba from = x >= TICK && y >= TICK ? *picture_at(actual, x - TICK, y - TICK) : (Rgba){0};
            const uint8_t grey = (uint8_t)((from.red + 2 * from.green + from.blue) / 10);
            *picture_at(marked, x, y) = (Rgba){grey, grey, grey, 255};
        }
    }
    for (unsigned i = 0; i < actual->width * actual->height; i++) {
        if (is_same_pixel(actual, expected, i))
            continue;
        const unsigned x = TICK + i % actual->width;
        const unsigned y = TICK + i / actual->width;
        *picture_at(marked, x, y) = WRONG;
        for (unsigned tick = 0; tick < TICK; tick++)
            *picture_at(marked, tick, y) = *picture_at(marked, x, tick) = POINTER;
    }
    return marked;
}

/* If the folder cannot be made, the writing says why. */
static bool write_picture(const Picture *picture, const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0777);
    return picture_write_png(picture, path, error);
}

char *pictures_leave_difference(const Picture *actual, const Picture *expected, const char *stem,
                                GError **error)
{
    g_autofree char *actual_path = g_strconcat(stem, ".actual.png", NULL);
    g_autofree char *marked_path = g_strconcat(stem, ".diff.png", NULL);
    g_autoptr(Picture) marked = expected != NULL ? mark_difference(actual, expected) : NULL;
    if (!write_picture(actual, actual_path, error) ||
        (marked != NULL && !picture_write_png(marked, marked_path, error)))
        return NULL;
    return marked != NULL ? g_strconcat(actual_path, " and ", marked_path, NULL)
                          : g_steal_pointer(&actual_path);
}

static void forget_difference(const char *stem)
{
    g_autofree char *actual_path = g_strconcat(stem, ".actual.png", NULL);
    g_autofree char *marked_path = g_strconcat(stem, ".diff.png", NULL);
    g_remove(actual_path);
    g_remove(marked_path);
}

/* NULL if they are the same. Places are the machine's own. */
static char *describe_difference(const Picture *actual, const Picture *expected, const FbModel *model)
{
    if (expected == NULL)
        return g_strdup("is not there");
    if (expected->width != actual->width || expected->height != actual->height)
        return g_strdup_printf("is %u x %u, and the machine's picture %u x %u", expected->width,
                               expected->height, actual->width, actual->height);
    const unsigned across = actual->width / model->width;
    const unsigned down = actual->height / model->height;
    unsigned count = 0;
    unsigned first = 0;
    for (unsigned i = actual->width * actual->height; i-- > 0;) {
        count += !is_same_pixel(actual, expected, i);
        first = is_same_pixel(actual, expected, i) ? first : i;
    }
    count = (count + across * down - 1) / (across * down);
    return count == 0
               ? NULL
               : g_strdup_printf("differs in %u pixel%s, first at x = %u, y = %u", count, plural(count),
                                 first % actual->width / across, first / actual->width / down);
}

/* A file may be raw or have the television's aspect. A new one has the aspect. */
bool session_expect_picture(Session *session, const char *path, bool update, bool *updated, GError **error)
{
    const Runner *runner = session->runner;
    g_autoptr(Picture) expected = NULL;
    if (!session_run(session, 0, error) ||
        (g_file_test(path, G_FILE_TEST_EXISTS) && (expected = picture_read_png(path, error)) == NULL))
        return false;
    const bool raw = expected != NULL && expected->width == runner->model->width &&
                     expected->height == runner->model->height;
    g_autoptr(Picture) actual = picture_of_frame(runner->model, runner->frame.pixels, raw);
    g_autofree char *difference = describe_difference(actual, expected, runner->model);
    g_autofree char *stem = file_stem(path);
    *updated = difference != NULL && update;
    if (difference == NULL || update) {
        if (*updated && !write_picture(actual, path, error))
            return false;
        forget_difference(stem);
        return true;
    }
    const bool compares =
        expected != NULL && expected->width == actual->width && expected->height == actual->height;
    g_autofree char *left = pictures_leave_difference(actual, compares ? expected : NULL, stem, error);
    return left != NULL && FAIL(error, FB_FALLS_SHORT, "in frame %" PRIu64 ", %s %s\nsee %s", runner->number,
                                path, difference, left);
}
