#include "window/player.h"

#include <glib/gstdio.h>

#include "window/keepsakes.h"

G_GNUC_PRINTF(3, 4) static void announce(const Player *player, bool is_warning, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    player->options.tell(message, is_warning);
}

bool player_save(const Player *player, GError **error)
{
    return player->options.record == NULL ||
           save_recording(player->options.record, player->timeline, player_recorded_frames(player), error);
}

void player_save_meanwhile(const Player *player)
{
    g_autoptr(GError) error = NULL;
    if (!player_save(player, &error))
        announce(player, true, "%s", error->message);
}

static void notice_stop(const Player *player)
{
    g_autoptr(GError) error = NULL;
    if (runner_goes_on(player->timeline->runner, false, &error))
        return;
    player_save_meanwhile(player);
    if (player->options.last_frame == 0) /* otherwise the show ends with it */
        announce(player, true, "%s: %s", player->program->path, error->message);
}

/* Whether the next frame has the input that it has already, and not that of the keys. */
static bool replays(const Player *player)
{
    const uint64_t next = player_frame(player) + 1;
    if (next <= player->hurry_to || (next <= player->replay_end && !player->went_back))
        return true;
    return !hands_are_busy(&player->hands) &&
           (next <= player->replay_end || (player->is_paused && next <= player->reached) ||
            !player->has_played);
}

void player_go_on(Player *player)
{
    Timeline *timeline = player->timeline;
    if (player_has_stopped(player) || player_is_at_last_frame(player))
        return;
    if (replays(player)) {
        hands_forget(&player->hands);
    } else {
        timeline_cut(timeline);
        player->replay_end = MIN(player->replay_end, player_frame(player));
        player->reached = 0;
        player->has_played = true;
        for (unsigned control = 0; player->program->machine->controls[control] != NULL; control++)
            timeline_set(timeline, control, hands_take(&player->hands, control, timeline->held[control]));
    }
    timeline_step(timeline);
    player->reached = MAX(player->reached, player_frame(player));
    notice_stop(player);
}

void player_go_back(Player *player)
{
    if (player_frame(player) > 0)
        timeline_go_back(player->timeline, player_frame(player) - 1);
    hands_forget(&player->hands);
    player->went_back = true;
    player->hurry_to = 0;
}

static void start(Player *player, const Recording *input)
{
    Timeline *timeline = timeline_new(player->program, input); /* the input may be the old one's */
    g_clear_pointer(&player->timeline, timeline_free);
    player->timeline = timeline;
    player->went_back = false;
    hands_forget(&player->hands);
}

static void start_afresh(Player *player)
{
    const Recording *input = player->options.input;
    start(player, input);
    player->replay_end =
        input != NULL && input->len > 0 ? g_array_index(input, InputEvent, input->len - 1).frame : 0;
    player->reached = player->hurry_to = 0;
    player->has_played = false;
}

/* A new start begins a new recording, and what the user has played must not be lost to it. */
static void put_recording_aside(const Player *player)
{
    if (player->options.record == NULL || !player->has_played)
        return;
    const uint64_t last = player_recorded_frames(player);
    g_autoptr(GError) error = NULL;
    g_autofree char *path = save_recording_aside(player->options.record, player->timeline, last, &error);
    if (path != NULL)
        announce(player, false, "%s: the input before this start, up to frame %" PRIu64, path, last);
    else
        announce(player, true, "%s", error->message);
}

static Program *load_again(const Player *player, GError **error)
{
    const char *missing = sentry_missing(player->options.sentry);
    g_autoptr(Program) program =
        missing == NULL ? player->options.reload(player->options.context, error) : NULL;
    if (missing != NULL)
        g_set_error(error, FB_ERROR, FB_UNUSABLE, "%s has gone", missing);
    else if (program != NULL && program->machine != player->program->machine)
        g_set_error(error, FB_ERROR, FB_UNUSABLE, "%s no longer looks like a program for the %s",
                    program->path, player->program->machine->title);
    else
        return g_steal_pointer(&program);
    return NULL;
}

static void reload(Player *player)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Program) program = load_again(player, &error);
    if (sentry_is_behind(player->options.sentry))
        return;
    player->reload_failed = program == NULL;
    if (program == NULL) {
        announce(player, true, "%s; the old program goes on", error->message);
        return;
    }
    Program *old = player->program;
    player->program = g_steal_pointer(&program);
    if (player->options.catches_up) {
        player->hurry_to = player_recorded_frames(player);
        start(player, player->timeline->input);
    } else {
        put_recording_aside(player);
        start_afresh(player);
    }
    program_free(old);
    player_save_meanwhile(player);
    if (player->program->warning != NULL)
        announce(player, true, "%s: %s", player->program->path, player->program->warning);
    announce(player, false, "%s: reloaded", player->program->path);
    notice_stop(player);
}

void player_keep_watch(Player *player, int64_t now)
{
    if (!player->has_begun)
        notice_stop(player);
    player->has_begun = true;
    if (sentry_poll(player->options.sentry, now))
        reload(player);
}

void player_take_screenshot(Player *player)
{
    g_autoptr(GError) error = NULL;
    char *path = save_screenshot(player->timeline, &error);
    if (path == NULL) {
        announce(player, true, "%s", error->message);
        return;
    }
    g_ptr_array_add(player->screenshots, path);
    announce(player, false, "%s: frame %" PRIu64, path, player_frame(player));
}

void player_restart(Player *player)
{
    put_recording_aside(player);
    start_afresh(player);
    notice_stop(player);
}

Player *player_new(Program *program, const PlayerOptions *options, GError **error)
{
    g_autoptr(Player) player = g_new(Player, 1);
    *player = (Player){.options = *options,
                       .program = program,
                       .is_paused = options->starts_paused,
                       .screenshots = g_ptr_array_new_with_free_func(g_free)};
    hands_init(&player->hands, program->machine);
    start_afresh(player);
    return options->record == NULL || begin_recording(options->record, error) ? g_steal_pointer(&player)
                                                                              : NULL;
}

void player_abandon(const Player *player)
{
    if (player->has_begun)
        player_save_meanwhile(player);
    else if (player->options.record != NULL)
        g_remove(player->options.record);
}

void player_free(Player *player)
{
    timeline_free(player->timeline);
    program_free(player->program);
    hands_clear(&player->hands);
    g_ptr_array_unref(player->screenshots);
    g_free(player->title);
    g_free(player);
}
