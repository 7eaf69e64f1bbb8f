#include "support/desktop.h"
#include "support/players.h"

#include <SDL.h>
#include <signal.h>

/* Pauses, and takes a screenshot, which is what the window shows. Returns the frame. */
static uint64_t pause_for_screenshot(void)
{
    xdotool("key alt+p alt+s");
    const uint64_t frame = await_title("* - paused*");
    await_message(format("game-frame%" PRIu64 ".png", frame));
    await_picture(format("game-frame%" PRIu64 ".png", frame), 1, 0, 0);
    return frame;
}

static void assert_run_agrees(const char *arguments, uint64_t frame)
{
    assert_int_equal(flyback(format("run %s --frames %" PRIu64 " --png run.png", arguments, frame)).status,
                     0);
    assert_same_pictures("run.png", format("game-frame%" PRIu64 ".png", frame));
}

TEST(what_is_played_on_each_machine_replays_to_the_same_picture)
{
    static const struct {
        const char *machine, *keys, *recorded;
    } GAMES[] = {{"atari2600", "space F2", "p1.fire down,reset down"},
                 {"c64", "apostrophe Tab", "key.colon down,key.commodore down"},
                 {"spectrum", "q Return", "key.q down,key.enter down"},
                 {"bbc", "F10 Caps_Lock", "key.f0 down,key.caps-lock down"}};
    start_desktop();
    for (size_t i = 0; i < G_N_ELEMENTS(GAMES); i++) {
        const char *path = make_listener(GAMES[i].machine);
        const char *record = format("%s.txt", GAMES[i].machine);
        start_play(format("%s --record %s --json", path, record));
        xdotool(format("key %s keydown Left", GAMES[i].keys));
        await_frame(await_title("*p1.left*") + 3);
        const uint64_t frame = pause_for_screenshot();
        xdotool("keyup Left key alt+q");
        assert_int_equal(await_exit(), 0);
        assert_contains(read_text("out.txt"), format("\"frames\": %" PRIu64 ",", frame));
        g_auto(GStrv) controls = g_strsplit(GAMES[i].recorded, ",", -1);
        for (char **control = controls; *control != NULL; control++)
            assert_contains(read_text(record), *control);
        assert_run_agrees(format("%s --input %s", path, record), frame);
        assert_int_equal(flyback(format("run %s --frames %" PRIu64 " --png still.png", path, frame)).status,
                         0);
        assert_false(g_bytes_equal(read_data("still.png"), read_data("run.png")));
        assert_int_equal(run_command(format("rm game-frame%" PRIu64 ".png", frame)).status, 0);
    }
}

TEST(a_preview_is_flown_by_the_arrows_or_by_letters)
{
    start_desktop();
    start_window("preview '" PROJECT_FOLDER "/examples/cavern'");
    await_title("cavern - frame *, origin (1368, 1944) at &*, 14 free slots - Flyback");
    xdotool("keydown d");
    await_title("*origin (14*, 1944)*");
    xdotool("keyup d keydown Down");
    await_title("*origin (*, 2*)*");
    xdotool("keyup Down key alt+q");
    assert_int_equal(await_exit(), 0);
    assert_contains(read_text("out.txt"), "free slots");
}

TEST(the_window_steps_rewinds_resizes_and_lets_go_of_keys)
{
    start_desktop();
    start_play(format("%s --paused --record moves.txt", make_listener("atari2600")));
    xdotool("key alt+period alt+period Up alt+period alt+period alt+period alt+comma");
    xdotool("key alt+s");
    await_message("game-frame4.png");
    await_title("game.bin - frame 4 - paused, recording - Flyback");
    xdotool("search --name ^game.bin");
    resize_window(1380, 912);
    await_picture("game-frame4.png", 2, 1380, 912);
    resize_window(640, 456);

    xdotool("key alt+p keydown Right");
    await_title("*playing*p1.right*");
    focus_window(false);
    await_title("*playing, recording - Flyback");
    assert_contains(read_text("moves.txt"), "3 p1.up down\n4 p1.up up\n");
    xdotool("keyup Right");
    focus_window(true);

    xdotool("keydown Alt_L keydown Left");
    await_title("*frame 0 - rewinding*");
    xdotool("keyup Alt_L keyup Left key Down");
    await_frame(6);
    const uint64_t frame = pause_for_screenshot();
    close_window();
    assert_int_equal(await_exit(), 0);
    assert_null(strstr(read_text("moves.txt"), "p1.up"));
    assert_run_agrees("game.bin --input moves.txt", frame);
}

TEST(a_loaded_file_is_reloaded_and_the_recording_follows)
{
    assemble_file(PROJECT_FOLDER "/tests/atari2600/probes/nusiz.asm", "");
    const char *arguments = "--machine atari2600 --load game.bin@0xF000";
    start_desktop();
    start_play(format("%s --record moves.txt", arguments));
    write_text("game.bin", "");
    await_title("*RELOAD FAILED*");
    await_message("the old program goes on");
    make_listener("atari2600");
    await_message("game.bin: reloaded");
    xdotool("keydown Up");
    await_frame(await_title("*playing, recording - p1.up*") + 3);
    const uint64_t frame = pause_for_screenshot();
    signal_play(SIGTERM);
    assert_int_equal(await_exit(), 0);
    assert_run_agrees(format("%s --input moves.txt", arguments), frame);
}

TEST(the_input_is_saved_however_play_ends)
{
    static const int SIGNALS[] = {SIGINT, SIGTERM, 0};
    make_listener("atari2600");
    start_desktop();
    for (size_t i = 0; i < G_N_ELEMENTS(SIGNALS); i++) {
        start_play(format("game.bin --record %zu.txt", i));
        xdotool("key F3");
        await_title("*black-and-white*");
        if (SIGNALS[i] != 0)
            signal_play(SIGNALS[i]);
        else
            cut_connection();
        assert_int_equal(await_exit() == 0, SIGNALS[i] != 0);
        assert_contains(read_text(format("%zu.txt", i)), "black-and-white down");
    }
}

static Outcome play_unseen(const char *arguments)
{
    return run_command(format("env SDL_VIDEODRIVER=dummy '%s' play %s", FLYBACK_PATH, arguments));
}

TEST(frames_ends_it_and_so_does_a_stop_on_the_way)
{
    make_stopper();
    write_text("in.txt", "2 key.a down\n6 key.z down\n");
    const Outcome ended = play_unseen("game.ssd --input in.txt --record short.txt --frames 4");
    assert_int_equal(ended.status, 0);
    assert_string_equal(ended.out, "short.txt: the input up to frame 4\n");
    assert_string_equal(read_text("short.txt"),
                        "flyback-input 1\n# game.ssd (bbc, b), up to frame 4\n2 key.a down\n5 key.a up\n");
    const Outcome stopped = play_unseen("game.ssd --input in.txt --record long.txt --frames 1000000");
    assert_int_equal(stopped.status, 2);
    assert_contains(stopped.err, "error: game.ssd: in frame 6");
    assert_contains(read_text("long.txt"), "6 key.z down");
}

TEST(what_cannot_work_is_refused_at_the_start)
{
    make_listener("atari2600");
    write_text("in.txt", "1 reset down\n");
    static const char *const MISTAKES[][2] = {{"--record new.txt", "there is no display"},
                                              {"--record no/such.txt", "cannot write \"no/such.txt\""},
                                              {"--record game.bin", "would be written over"},
                                              {"--input in.txt --record ./in.txt", "would be written over"},
                                              {"--record in.txt", "in.txt is there already"},
                                              {"--record tmp", "tmp is there already"}};
    for (size_t i = 0; i < G_N_ELEMENTS(MISTAKES); i++)
        assert_refused(format("play game.bin %s", MISTAKES[i][0]), 2, MISTAKES[i][1]);
    assert_false(exists("new.txt"));
    assert_string_equal(read_text("in.txt"), "1 reset down\n");
    const Outcome outcome = run_command(format("env DISPLAY=nonsense '%s' play game.bin", FLYBACK_PATH));
    assert_int_equal(outcome.status, 2);
    assert_contains(outcome.err, "cannot open the display");
    assert_contains(flyback("play --help").out, "Alt+P");
}

TEST(only_play_needs_sdl2)
{
    make_listener("atari2600");
    write_text("libraries/libSDL2-2.0.so.0", "no library");
    const char *command = format("env LD_LIBRARY_PATH=libraries SDL_VIDEODRIVER=dummy '%s'", FLYBACK_PATH);
    assert_int_equal(run_command(format("%s run game.bin", command)).status, 0);
    const Outcome outcome = run_command(format("%s play game.bin", command));
    assert_int_equal(outcome.status, 2);
    assert_contains(outcome.err, "a window needs SDL2");
}

TEST(a_build_without_sdl2_says_so)
{
    make_listener("atari2600");
    assert_int_equal(run_command("'" WINDOWLESS_PATH "' run game.bin").status, 0);
    const Outcome outcome = run_command("'" WINDOWLESS_PATH "' play game.bin");
    assert_int_equal(outcome.status, 2);
    assert_contains(outcome.err, "built without SDL2");
}

static SDL_Joystick *plug_in(void)
{
    return SDL_JoystickOpen(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                                      SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
}

static SDL_Joystick *pads[2];
static unsigned turn;

static void move_stick(Sint16 x)
{
    SDL_JoystickSetVirtualAxis(pads[0], SDL_CONTROLLER_AXIS_LEFTX, x);
}

/* The window looks at it once for each round of its loop, after which it reads the gamepads. */
static View work_gamepads(void *player)
{
    enum { STAGE = 3 };
    const unsigned stage = ++turn % STAGE == 0 ? turn / STAGE : 0;
    if (stage == 1)
        pads[0] = plug_in();
    if (stage == 2)
        pads[1] = plug_in();
    if (stage >= 3 && stage <= 6)
        move_stick((Sint16[]){-9000, -30000, -14000, 30000}[stage - 3]);
    if (stage == 7)
        SDL_JoystickSetVirtualButton(pads[1], SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);
    if (stage == 8)
        SDL_JoystickSetVirtualButton(pads[0], SDL_CONTROLLER_BUTTON_DPAD_UP, SDL_PRESSED);
    if (stage == 9)
        SDL_JoystickDetachVirtual(SDL_NumJoysticks() - 1);
    if (stage == 10)
        SDL_JoystickSetVirtualButton(pads[0], SDL_CONTROLLER_BUTTON_Y, SDL_PRESSED);
    View view = player_show(player).view(player);
    view.is_over = stage == 11;
    return view;
}

TEST(gamepads_may_come_and_go)
{
    Player *player = start_player(make_listener("atari2600"), (PlayerOptions){.record = "moves.txt"});
    Show show = player_show(player);
    show.view = work_gamepads;
    g_setenv("SDL_VIDEODRIVER", "dummy", TRUE);
    const bool shown = window_run(&show, NULL);
    g_unsetenv("SDL_VIDEODRIVER");
    assert_true(shown);
    assert_contains(title_of(player), "paused, recording - p1.right p1.up -");
    assert_true(
        g_pattern_match_simple("*frame *\n* p1.left down\n* p1.right down\n* p1.left up\n* p2.fire down\n"
                               "* p1.up down\n* p2.fire up\n*",
                               read_text("moves.txt")));
    assert_replays(player, "moves.txt");
}

int test_window(void)
{
    /* The tests keep off the user's desktop and devices, and do without OpenGL. */
    static const char *const SETTINGS[][2] = {{"DBUS_SESSION_BUS_ADDRESS", "disabled:"},
                                              {"DBUS_SYSTEM_BUS_ADDRESS", "disabled:"},
                                              {"SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT", "0x0000/0x0000"},
                                              {"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1"},
                                              {"SDL_RENDER_DRIVER", "software"},
                                              {"SDL_FRAMEBUFFER_ACCELERATION", "0"}};
    for (size_t i = 0; i < G_N_ELEMENTS(SETTINGS); i++)
        g_setenv(SETTINGS[i][0], SETTINGS[i][1], TRUE);
    g_unsetenv("DISPLAY");
    g_unsetenv("WAYLAND_DISPLAY");
    g_unsetenv("SDL_VIDEODRIVER");
    const struct CMUnitTest tests[] = {
        CASE(what_is_played_on_each_machine_replays_to_the_same_picture),
        CASE(the_window_steps_rewinds_resizes_and_lets_go_of_keys),
        CASE(a_preview_is_flown_by_the_arrows_or_by_letters),
        CASE(a_loaded_file_is_reloaded_and_the_recording_follows),
        CASE(the_input_is_saved_however_play_ends),
        CASE(frames_ends_it_and_so_does_a_stop_on_the_way),
        CASE(what_cannot_work_is_refused_at_the_start),
        CASE(only_play_needs_sdl2),
        CASE(a_build_without_sdl2_says_so),
        CASE(gamepads_may_come_and_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
