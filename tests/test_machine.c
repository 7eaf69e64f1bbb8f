#include "base/files.h"
#include "chips/riot.h"
#include "machines/atari2600_cartridge.h"
#include "support/pictures.h"
#include "support/random_program.h"

/* Each probe's picture is Stella's. */
TEST(draws_the_probes_as_stella_did)
{
    for (const char *const *source = project_files("tests/atari2600/probes", ".asm"); *source != NULL;
         source++) {
        const FbModel *model = strstr(*source, "_pal.") != NULL ? PAL : NTSC;
        assemble_file(*source, "");
        const char *picture = format("%s.png", (char *)keep(file_stem(*source), g_free));
        assert_same_frame(frame_from_png(picture, model), flyback_frame("game.bin", model, 10), *source);
        assert_string_equal(text_at(flyback_json("run game.bin --frames 2", 0), "model"), model->name);
    }
}

TEST(tracing_changes_nothing)
{
    for (uint32_t seed = 0; seed < 40; seed++) {
        write_random_tia_program("random.bin", seed);
        Runner *plain = start_program("random.bin", NTSC, "4K", false);
        Runner *traced = start_program("random.bin", NTSC, "4K", true);
        run_to_frame(plain, 3);
        run_to_frame(traced, 3);
        assert_same_frame(frame_of(plain), frame_of(traced), format("seed %u", seed));
        assert_int_equal(plain->frame.lines, traced->frame.lines);
    }
}

TEST(a_copy_of_the_state_is_a_snapshot)
{
    assemble_file(PROJECT_FOLDER "/tests/atari2600/faults/shear.asm", "-DFAULT=1");
    Runner *first = start_program("game.bin", NTSC, NULL, false);
    Runner *second = start_program("game.bin", NTSC, NULL, false);
    run_to_frame(first, 9);
    const Frame at_snapshot = frame_of(first);
    memcpy(second->state, first->state, ATARI2600.state_size);
    for (unsigned i = 0; i < 5; i++) {
        runner_step(first);
        runner_step(second);
    }
    assert_same_frame(frame_of(first), frame_of(second), "after the snapshot");
    assert_memory_not_equal(at_snapshot.pixels, second->frame.pixels, runner_picture_size(second));
}

TEST(random_bytes_run_within_the_trace_s_room)
{
    static const FbMedium KINDS[] = {
        {NULL, 2048, CARTRIDGE_PLAIN}, {NULL, 8192, CARTRIDGE_F8 | CARTRIDGE_SUPERCHIP},
        {NULL, 12288, CARTRIDGE_FA},   {NULL, 8192, CARTRIDGE_E0},
        {NULL, 12288, CARTRIDGE_E7},   {NULL, 6144, CARTRIDGE_3F},
        {NULL, 16384, CARTRIDGE_3E}};
    g_autoptr(GRand) dice = g_rand_new_with_seed(2600);
    uint8_t rom[16384];
    for (unsigned round = 0; round < 70; round++) {
        /* Without JAMs, and with many stores to the TIA, they keep the chips busy. */
        for (size_t i = 0; i < sizeof rom; i++) {
            const uint8_t byte = (uint8_t)g_rand_int(dice);
            rom[i] = byte % 16 == 2 ? 0x85 : i > 0 && rom[i - 1] == 0x85 ? byte % 0x2D | 1 : byte;
        }
        FbMedium medium = KINDS[round % G_N_ELEMENTS(KINDS)];
        medium.bytes = rom;
        g_autoptr(Runner) runner = runner_new(&ATARI2600, round % 2 ? PAL : NTSC, medium, true);
        for (unsigned frame = 0; frame < 3; frame++) {
            runner_step(runner);
            assert_in_range(runner->trace.count, 1, ATARI2600.max_events);
        }
    }
}

TEST(the_timer_runs_fast_past_zero_until_it_is_read)
{
    Riot riot;
    riot_power_on(&riot);
    riot_write(&riot, 1000, RIOT_TIM1T + 2, 3);
    assert_int_equal(riot_read(&riot, 1001, RIOT_INTIM), 2);
    assert_int_equal(riot_read(&riot, 1000 + 192, RIOT_INTIM), 0);
    assert_int_equal(riot_read(&riot, 1000 + 192, RIOT_TIMINT), 0);
    assert_int_equal(riot_read(&riot, 1000 + 193, RIOT_INTIM), 0xFF);
    assert_int_equal(riot_read(&riot, 1000 + 200, RIOT_TIMINT), 0x80);
    assert_int_equal(riot_read(&riot, 1000 + 203, RIOT_INTIM), 0xF5);
    assert_int_equal(riot_read(&riot, 1000 + 210, RIOT_TIMINT), 0);
    assert_int_equal(riot_read(&riot, 1000 + 193 + 64, RIOT_INTIM), 0xF4);
}

/* Copies the ports to $80 to $83 once a frame. The fire buttons are latched from frame 8 on. */
static const char PORT_READER[] =
    " include \"frame.inc\"\n org $F000\n"
    "Frame PUT VSYNC,2\n LINES 3\n sty VSYNC\n inc $84\n"
    " lda $84\n and #8\n asl\n asl\n asl\n sta VBLANK\n"
    " lda SWCHA\n sta $80\n lda SWCHB\n sta $81\n lda $0C\n sta $82\n lda $0D\n sta $83\n"
    " LINES 255\n jmp Frame\n VECTORS $F000\n";

static uint32_t ports_in_frame(Runner *runner, uint64_t frame)
{
    static const uint8_t MASKS[4] = {0xFF, 0xCB, 0x80, 0x80};
    run_to_frame(runner, frame);
    uint32_t ports = 0;
    for (int i = 0; i < 4; i++)
        ports = ports << 8 | (runner_peek(runner, (FbAddress){.space = FB_SPACE_RAM}, i) & MASKS[i]);
    return ports;
}

TEST(recorded_input_reaches_the_ports_on_its_frame)
{
    assemble_text(PORT_READER);
    write_text("input.txt",
               "\xEF\xBB\xBF"
               "flyback-input 1\r\n# a comment\r\n\r\n3\tP1.Left   DOWN\r\n2 p2.up down # out of order\r\n"
               "4 p1.left up\r\n4 p2.up up\r\n4 reset down\r\n4 p2.difficulty down\r\n4 p2.fire down\r\n5 "
               "p2.fire up\r\n"
               "9 p1.fire down\r\n10 p1.fire up");
    Runner *runner = start_program("game.bin", NTSC, NULL, false);
    runner->input = keep(recording_read("input.txt", &ATARI2600, NULL), (GDestroyNotify)g_array_unref);
    assert_int_equal(ports_in_frame(runner, 1), 0xFF0B8080);
    assert_int_equal(ports_in_frame(runner, 2), 0xFE0B8080);
    assert_int_equal(ports_in_frame(runner, 3), 0xBE0B8080);
    assert_int_equal(ports_in_frame(runner, 4), 0xFF8A8000);
    assert_int_equal(ports_in_frame(runner, 5), 0xFF8A8080);
    assert_int_equal(ports_in_frame(runner, 12), 0xFF8A0080);
    assert_int_equal(ports_in_frame(runner, 16), 0xFF8A8080);
}

TEST(a_mistake_in_recorded_input_names_its_line)
{
    assemble_text(PORT_READER);
    static const char *const CASES[][2] = {
        {"1 p1.fire down\n2 p3.fire down", "input.txt:2: the Atari 2600 has no control \"p3.fire\""},
        {"-1 p1.fire down", "input.txt:1: expected a frame"},
        {"\n\n1 reset on", "input.txt:3: expected down or up"},
        {"flyback-input 2", "needs a newer Flyback"}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        write_text("input.txt", CASES[i][0]);
        assert_refused("run game.bin --input input.txt", 2, CASES[i][1]);
    }
}

int test_machine(void)
{
    const struct CMUnitTest tests[] = {
        CASE(draws_the_probes_as_stella_did),
        CASE(tracing_changes_nothing),
        CASE(a_copy_of_the_state_is_a_snapshot),
        CASE(random_bytes_run_within_the_trace_s_room),
        CASE(the_timer_runs_fast_past_zero_until_it_is_read),
        CASE(recorded_input_reaches_the_ports_on_its_frame),
        CASE(a_mistake_in_recorded_input_names_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
