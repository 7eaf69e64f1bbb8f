#include "check/screen.h"

/* Sprites and scores change fewer rows and pixels than this. */
enum { LEAST_NEW_ROWS = 32, LEAST_NEW_PIXELS_PERCENT = 3 };

static bool draws(const FbEvent *event)
{
    return event->kind == FB_EVENT_REGISTER && event->value != event->write.previous;
}

void screen_keep(Screen *screen, const Runner *runner)
{
    if (screen->pixels == NULL)
        screen->pixels = g_malloc(runner_picture_size(runner));
    memcpy(screen->pixels, runner->frame.pixels, runner_picture_size(runner));
    screen->sites = (Sites){0};
    for (const FbEvent *event = runner->trace.events; event < runner->trace.events + runner->trace.count;
         event++)
        if (event->kind == FB_EVENT_REGISTER)
            sites_add(&screen->sites, event->pc);
}

/* Rows of `picture` that are nowhere in `other`. A picture that only jumped up or down has none. */
static unsigned new_rows(const uint8_t *picture, const uint8_t *other, const FbModel *model)
{
    const size_t width = model->width;
    unsigned count = 0;
    for (size_t row = 0; row < model->height; row++) {
        size_t match = 0;
        while (match < model->height && memcmp(picture + row * width, other + match * width, width) != 0)
            match++;
        count += match == model->height;
    }
    return count;
}

static unsigned rows_changed(const uint8_t *a, const uint8_t *b, const FbModel *model)
{
    const unsigned gained = new_rows(a, b, model);
    const unsigned lost = new_rows(b, a, model);
    return MAX(gained, lost);
}

static bool drawn_by_other_code(const Screen *before, const Runner *runner)
{
    int balance = 0;
    for (const FbEvent *event = runner->trace.events; event < runner->trace.events + runner->trace.count;
         event++)
        if (draws(event))
            balance += sites_have(&before->sites, event->pc) ? -1 : 1;
    return balance > 0;
}

bool screen_changed(const Screen *before, const Screen *lately, const Runner *runner)
{
    const uint8_t *now = runner->frame.pixels;
    size_t differing = 0;
    for (size_t i = 0; i < runner_picture_size(runner); i++)
        differing += now[i] != before->pixels[i];
    if (differing > 0 && drawn_by_other_code(before, runner))
        return true;
    if (differing * 100 < runner_picture_size(runner) * LEAST_NEW_PIXELS_PERCENT)
        return false;
    const unsigned rows = rows_changed(now, before->pixels, runner->model);
    return rows >= LEAST_NEW_ROWS && rows > 2 * rows_changed(now, lately->pixels, runner->model);
}

bool screen_is_blank(const Runner *runner)
{
    const uint8_t *pixels = runner->frame.pixels;
    return memcmp(pixels, pixels + 1, runner_picture_size(runner) - 1) == 0;
}
