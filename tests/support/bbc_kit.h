/* What the tests of the BBC Micro's kit share. */
#ifndef TESTS_BBC_KIT_H
#define TESTS_BBC_KIT_H

#include "kits/bbc/twin_input.h"
#include "machines/bbc.h"
#include "support/scenes.h"

#define BEEB "machine 'bbc'\n"
#define CAVERN PROJECT_FOLDER "/examples/cavern"

static inline unsigned roll(GRand *dice, unsigned sides)
{
    return (unsigned)g_rand_int_range(dice, 0, (gint32)sides);
}

static inline void write_bbc_art(const char *path, const char *rows)
{
    write_picture(path, picture_in(BBC.models, rows));
}

static inline void free_planned(void *build)
{
    build_clear(build);
    g_free(build);
}

/* Only as far as the plan, which lasts until the test ends. Gives NULL and the error if it fails. */
static inline const Plan *try_plan(const char *path, GError **error)
{
    Build *build = keep(g_new0(Build, 1), free_planned);
    return build_plan(build, path, NULL, error) ? build->plan : NULL;
}

static inline const Plan *plan_text(const char *calls)
{
    g_autoptr(GError) error = NULL;
    write_text("scene.lua", format(BEEB "%s", calls));
    const Plan *plan = try_plan("scene.lua", &error);
    if (plan == NULL)
        FAIL_TEST("%s", error->message);
    return plan;
}

/* Part of the screen, with black as '.'. */
static inline const char *screen_text(const Runner *runner, Box box)
{
    GString *text = g_string_new(NULL);
    for (unsigned y = box.y; y < box.y + box.height; y++) {
        for (unsigned x = box.x; x < box.x + box.width; x++)
            g_string_append_c(
                text,
                ".1234567"[runner->frame.pixels[(FIRST_LINE + y) * BBC_WIDTH + FIRST_DOT + x * PIXEL_DOTS]]);
        g_string_append(text, y + 1 < box.y + box.height ? " " : "");
    }
    return keep(g_string_free(text, FALSE), g_free);
}

#endif
