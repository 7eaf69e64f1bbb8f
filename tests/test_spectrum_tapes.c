#include "machines/spectrum_state.h"
#include "media/spectrum_format.h"
#include "support/fuse.h"

#define SOURCE(name) PROJECT_FOLDER "/tests/spectrum/" name
#define ADD(tape, ...) \
    g_byte_array_append(tape, (const uint8_t[]){__VA_ARGS__}, sizeof(const uint8_t[]){__VA_ARGS__})
#define WORD(value) (uint8_t)(value), (uint8_t)((value) >> 8)
/* BASIC's tokens. VAL spares a number its hidden form. */
#define NUMBER(text) "\xB0\"" #text "\""
#define LOAD_CODE "\xEF\"\"\xAF"
#define RUN_CODE "\xF9\xC0" NUMBER(32768)
#define PRINT "\xF5"

enum { PROGRAM = 0, CODE = 3, NO_LINE = 0x8000, TURBO_SIZE = 256 };

static GByteArray *new_tape(void)
{
    return keep(g_byte_array_new(), (GDestroyNotify)g_byte_array_unref);
}

static GByteArray *tape_of(const char *path)
{
    return g_byte_array_append(new_tape(), g_bytes_get_data(read_data(path), NULL),
                               (guint)g_bytes_get_size(read_data(path)));
}

static const char *saved(const char *path, const GByteArray *tape)
{
    write_data(path, tape->data, tape->len);
    return path;
}

static void add_block(GByteArray *tape, uint8_t flag, const GByteArray *data)
{
    ADD(tape, WORD(data->len + 2), flag);
    g_byte_array_append(tape, data->data, data->len);
    ADD(tape, flag ^ tape_checksum((Slice){data->data, data->len}));
}

static GByteArray *add_file(GByteArray *tape, uint8_t type, unsigned start, const GByteArray *data)
{
    add_block(tape, 0x00,
              ADD(new_tape(), type, 't', 'e', 's', 't', ' ', ' ', ' ', ' ', ' ', ' ', WORD(data->len),
                  WORD(start), WORD(data->len)));
    add_block(tape, 0xFF, data);
    return tape;
}

/* A tape that begins with one line of BASIC, number 10. */
static GByteArray *basic_tape(const char *line, unsigned start)
{
    GByteArray *program = ADD(new_tape(), 0, 10, WORD(strlen(line) + 1));
    g_byte_array_append(program, (const uint8_t *)line, (guint)strlen(line));
    return add_file(new_tape(), PROGRAM, start, ADD(program, '\r'));
}

static GByteArray *code_of(const char *source_path)
{
    run_pasmo(format("--bin '%s' code.bin", source_path));
    return tape_of("code.bin");
}

static GByteArray *code_of_text(const char *source)
{
    write_text("code.asm", format(" org 0x8000\n%s\n", source));
    return code_of("code.asm");
}

static GByteArray *filled(unsigned size, uint8_t value)
{
    GByteArray *data = g_byte_array_set_size(new_tape(), size);
    memset(data->data, value, size);
    return data;
}

static GByteArray *moving_tape(void)
{
    assemble_tape(SOURCE("moving.asm"), "");
    return tape_of("game.tap");
}

static GByteArray *as_tzx(const GByteArray *tap)
{
    GByteArray *tzx = ADD(new_tape(), 'Z', 'X', 'T', 'a', 'p', 'e', '!', 0x1A, 1, 20, 0x30, 2, 'h', 'i');
    for (unsigned at = 0, size; at < tap->len; at += size) {
        size = 2 + (unsigned)little_endian(tap->data + at, 2);
        g_byte_array_append(ADD(tzx, 0x10, WORD(1000)), tap->data + at, size);
    }
    return tzx;
}

static unsigned yellow_cells(const Runner *runner)
{
    unsigned count = 0;
    while (count < 32 &&
           runner->frame.pixels[SPECTRUM_SCREEN_Y * ULA_WIDTH + SPECTRUM_SCREEN_X + 8 * count] == 6)
        count++;
    return count;
}

/* It may start too late in frame 0 to catch the first interrupt. */
static void assert_moves(const char *path, const FbModel *model)
{
    Runner *runner = start_program(path, model, NULL, false);
    run_to_frame(runner, 20);
    assert_in_range(yellow_cells(runner), 19, 20);
    assert_int_equal(runner->frame.pixels[0], 2);
}

TEST(a_tape_starts_at_its_first_instruction_on_every_model)
{
    saved("game.tzx", as_tzx(moving_tape()));
    for (const FbModel *model = ZX_48; model <= ZX_PLUS2A; model++) {
        const Spectrum *spectrum = start_program("game.tap", model, NULL, false)->state;
        assert_int_equal(spectrum->cpu.pc, 0x8000);
        assert_moves("game.tap", model);
        assert_moves("game.tzx", model);
    }
    json_t *report = flyback_json("run game.tap", 0);
    assert_string_equal(text_at(report, "model"), "48");
    assert_string_equal(text_at(report, "format"), "TAP");
}

TEST(tapes_as_users_have_them_run_like_a_clean_one)
{
    const GByteArray *clean = moving_tape();
    const char *digest = text_at(flyback_json("run game.tap --frames 5", 0), "digest");
    const char *paths[] = {
        saved("GAME.TAP", clean),
        saved("no extension", clean),
        saved("tzx.tap", as_tzx(clean)),
        saved("tap.sna", clean),
        saved("one.tap", ADD(tape_of("game.tap"), 0x1A)),
        saved("line.tap", ADD(tape_of("game.tap"), '\r', '\n')),
        saved("text.tap", ADD(tape_of("game.tap"), 'e', 'n', 'd', '.', '\n')),
        saved("zeros.tap", g_byte_array_append(tape_of("game.tap"), filled(999, 0)->data, 999)),
        saved("ones.tap", g_byte_array_append(tape_of("game.tap"), filled(99, 0xFF)->data, 99)),
        saved("stray.tzx", ADD(as_tzx(clean), 0x1A, 0x1A, 0x1A)),
        saved("glued.tzx", ADD(as_tzx(clean), 'Z', 'X', 'T', 'a', 'p', 'e', '!', 0x1A, 1, 20)),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        const Outcome outcome = flyback(format("run '%s' --frames 5 --model 48 --json", paths[i]));
        assert_string_equal(outcome.err, "");
        assert_contains(outcome.out, digest);
    }
}

TEST(a_damaged_tape_is_refused_by_its_block)
{
    GByteArray *tape = moving_tape();
    tape->data[tape->len - 9] ^= 1;
    assert_refused(format("run %s", saved("sum.tap", tape)), 2, "sum.tap: block 4 has a bad checksum");
    assert_refused(format("run %s", saved("sum.tzx", as_tzx(tape))), 2, "block 5 has a bad checksum");
    tape = moving_tape();
    tape->data[5] ^= 1;
    assert_refused(format("run %s", saved("name.tap", tape)), 2, "block 1 has a bad checksum");
    tape = as_tzx(moving_tape());
    assert_refused(format("run %s", saved("cut.tzx", g_byte_array_set_size(tape, tape->len - 3))), 2,
                   "block 5 is cut off");
    tape = moving_tape();
    assert_refused(format("run %s", saved("cut.tap", g_byte_array_set_size(tape, tape->len - 3))), 2,
                   "block 4 is cut off");
    assert_refused(format("run %s", saved("call.tzx", ADD(as_tzx(moving_tape()), 0x26, WORD(1), WORD(1)))), 2,
                   "block 6 (type 0x26) cannot be played");
    tape = ADD(as_tzx(moving_tape()), 0x19, WORD(20), WORD(0), WORD(0), WORD(1), WORD(0), 1, 1, WORD(0),
               WORD(0), 0, 0, 0, WORD(999), 7, WORD(1));
    assert_refused(format("run %s", saved("symbol.tzx", tape)), 2, "block 6 is damaged");
}

/* A pilot of one symbol, and then eight bits: 33 bytes in all. */
TEST(generalised_data_must_have_room_for_its_symbols)
{
    for (uint8_t length = 0; length <= 33; length += 11) {
        GByteArray *tape = ADD(as_tzx(new_tape()), 0x19, length, 0, 0, 0);
        const uint8_t body[33] = {0, 0, 1, 0, 0, 0, 2, 1, 8, 0, 0, 0, 2, 2};
        const char *said =
            flyback(format("run %s", saved("game.tzx", g_byte_array_append(tape, body, length)))).err;
        assert_contains(said, length < 33 ? "block 2 is damaged: it is too short for its symbols"
                                          : "it has no BASIC loader");
    }
}

TEST(a_tape_that_never_starts_says_why)
{
    GByteArray *code = code_of(SOURCE("moving.asm"));
    GByteArray *screen = filled(ULA_SCREEN_SIZE, 0x55);
    GByteArray *short_code = add_file(basic_tape(LOAD_CODE ":" RUN_CODE, 10), CODE, 0x8000, code);
    g_byte_array_set_size(short_code, short_code->len - code->len - 4);
    add_block(short_code, 0xFF, filled(3, 0));
    const struct {
        const GByteArray *tape;
        const char *message;
    } cases[] = {
        {new_tape(), "this file is empty"},
        {as_tzx(new_tape()), "the tape is empty"},
        {add_file(new_tape(), CODE, 0x4000, screen), "it holds only a screen"},
        {add_file(new_tape(), CODE, 0x8000, code), "it has no BASIC loader"},
        {add_file(basic_tape(LOAD_CODE, 10), CODE, 0x4000, screen),
         "without drawing anything or calling machine code"},
        {add_file(basic_tape(LOAD_CODE, 10), CODE, 0x8000, code),
         "without drawing anything or calling machine code"},
        {basic_tape(LOAD_CODE ":" RUN_CODE, 10), "it ends with block 2, and the loader still waits"},
        {short_code, "block 4 gives a tape loading error"},
        {add_file(basic_tape(PRINT "x:" LOAD_CODE, 10), CODE, 0x8000, code), "report 2 in line 10"},
        {add_file(basic_tape(LOAD_CODE ":" RUN_CODE, 10), CODE, 0x8000, code_of_text("rst 0")),
         "after block 4 the machine resets"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_refused(format("run %s --png out.png", saved("bad.tap", cases[i].tape)), 2, cases[i].message);
        assert_false(exists("out.png"));
    }
}

TEST(a_program_in_basic_alone_runs_with_or_without_a_line_to_start_at)
{
    for (unsigned start = 10; start <= NO_LINE; start += NO_LINE - 10) {
        saved("basic.tap", basic_tape("\xE7" NUMBER(3) ":" PRINT "\"hello\"", start));
        for (const FbModel *model = ZX_48; model <= ZX_PLUS2A; model++)
            assert_int_equal(flyback_frame("basic.tap", model, 5).pixels[0], 3);
    }
    const Outcome outcome =
        flyback(format("run %s", saved("fails.tap", basic_tape(PRINT "\"hello\":" PRINT "x", 10))));
    assert_int_equal(outcome.status, 0);
    assert_contains(outcome.err, "BASIC stops with report 2 in line 10");
}

static GByteArray *turbo_loader(GByteArray **payload)
{
    *payload = code_of(SOURCE("moving.asm"));
    g_byte_array_append(*payload, filled(TURBO_SIZE, 0xA5)->data, TURBO_SIZE - (*payload)->len);
    assemble_tape(SOURCE("turbo.asm"), "");
    return as_tzx(tape_of("game.tap"));
}

/* A sample is 100 T-states. */
static void add_samples(GByteArray *samples, unsigned *count, unsigned pulses, unsigned length)
{
    for (unsigned i = 0; i < pulses * length; i++, ++*count) {
        if (*count % 8 == 0)
            ADD(samples, 0);
        samples->data[*count / 8] |= (uint8_t)(i / length % 2 << (7 - *count % 8));
    }
}

TEST(a_turbo_loader_reads_every_form_of_the_signal)
{
    GByteArray *payload = NULL;
    GByteArray *tapes[] = {turbo_loader(&payload), turbo_loader(&payload), turbo_loader(&payload),
                           turbo_loader(&payload)};
    ADD(tapes[0], 0x11, WORD(1400), WORD(400), WORD(400), WORD(400), WORD(800), WORD(3001), 8, WORD(0),
        WORD(TURBO_SIZE), 0);
    /* A stop, a jump over noise, a loop of tones, pulses and pure data. */
    ADD(tapes[1], 0x20, WORD(0), 0x23, WORD(2), 0x12, WORD(1400), WORD(9), 0x24, WORD(50), 0x12, WORD(1400),
        WORD(20), 0x25);
    ADD(tapes[1], 0x13, 2, WORD(400), WORD(400), 0x14, WORD(400), WORD(800), 8, WORD(500), WORD(TURBO_SIZE),
        0);
    /* Generalised data: two symbols for the pilot and the sync, and two for the bits. */
    ADD(tapes[2], 0x19, WORD(40 + TURBO_SIZE), WORD(0), WORD(100), WORD(2), WORD(0), 2, 2,
        WORD(8 * TURBO_SIZE), WORD(0), 2, 2);
    ADD(tapes[2], 0, WORD(1400), WORD(0), 0, WORD(400), WORD(400), 0, WORD(1000), 1, WORD(1));
    ADD(tapes[2], 0, WORD(400), WORD(400), 0, WORD(800), WORD(800));
    GByteArray *samples = new_tape();
    unsigned count = 0;
    add_samples(samples, &count, 1000, 14);
    add_samples(samples, &count, 2, 4);
    for (unsigned bit = 0; bit <= 8 * TURBO_SIZE; bit++)
        add_samples(samples, &count, 2, payload->data[bit / 8 % TURBO_SIZE] << bit % 8 & 0x80 ? 8 : 4);
    ADD(tapes[3], 0x15, WORD(100), WORD(0), 8, WORD(samples->len), 0);
    for (unsigned i = 0; i < G_N_ELEMENTS(tapes); i++) {
        const GByteArray *data = i == 3 ? samples : payload;
        saved("turbo.tzx", g_byte_array_append(tapes[i], data->data, data->len));
        assert_moves("turbo.tzx", &SPECTRUM.models[i % SPECTRUM.model_count]);
    }
    assert_refused(format("run %s", saved("lone.tzx", turbo_loader(&payload))), 2, "the loader still waits");
}

/* The firmware reads these from the signal, since they are not marked as standard. */
TEST(the_firmware_loads_blocks_of_its_own_timing_by_ear)
{
    const GByteArray *tap = moving_tape();
    GByteArray *tzx = as_tzx(new_tape());
    for (unsigned at = 0, size; at < tap->len; at += 2 + size) {
        size = (unsigned)little_endian(tap->data + at, 2);
        ADD(tzx, 0x11, WORD(2168), WORD(667), WORD(735), WORD(855), WORD(1710), WORD(1500), 8, WORD(50),
            WORD(size), 0);
        g_byte_array_append(tzx, tap->data + at + 2, size);
    }
    assert_moves(saved("slow.tzx", tzx), ZX_48);
}

/* The first part polls the keyboard as tightly as any loader, which must not set the tape rolling. */
TEST(a_later_part_waits_on_the_tape_until_the_program_asks)
{
    GByteArray *first =
        code_of_text("jp wait\n ds 256\nwait: xor a\n in a,(0xfe)\n cp 0xbf\n jr z,wait\n"
                     " ld ix,0x8000\n ld de,256\n ld a,0x42\n scf\n call 0x0556\n jp c,0x8000\n jr $");
    GByteArray *payload = NULL;
    turbo_loader(&payload);
    GByteArray *tape = add_file(basic_tape(LOAD_CODE ":" RUN_CODE, 10), CODE, 0x8000, first);
    add_block(tape, 0x42, payload);
    Runner *runner = start_program(saved("parts.tap", tape), ZX_48, NULL, true);
    write_text("input.txt", "300 key.m down\n301 key.m up");
    runner->input = keep(recording_read("input.txt", &SPECTRUM, NULL), (GDestroyNotify)g_array_unref);
    run_to_frame(runner, 300);
    unsigned written = 0;
    unsigned stalls = 0;
    for (const FbEvent *event = runner->trace.events; event < runner->trace.events + runner->trace.count;
         event++) {
        written += event->kind == FB_EVENT_WRITE && event->access.address.offset >> 8 == 0x80 &&
                   event->access.role == FB_ROLE_DATA;
        stalls += event->kind == FB_EVENT_STALL && event->value == FB_STALL_LOADING;
    }
    assert_true(written == TURBO_SIZE && stalls == 1);
    run_to_frame(runner, 311);
    assert_int_equal(yellow_cells(runner), 10);
}

TEST(a_tape_that_uses_the_128k_or_says_so_gets_one)
{
    GByteArray *code = code_of_text("di\n ld sp,0x9000\n ld bc,0x7ffd\n ld a,0x13\n out (c),a\n ld hl,0\n ld "
                                    "de,0xc000\n ld bc,99\n ldir\n halt");
    saved("banked.tap", add_file(basic_tape(LOAD_CODE ":" RUN_CODE, 10), CODE, 0x8000, code));
    assert_string_equal(text_at(flyback_json("run banked.tap --frames 1", 0), "model"), "128");
    saved("marked.tzx", ADD(as_tzx(moving_tape()), 0x33, 1, 0, 3, 1));
    assert_string_equal(text_at(flyback_json("run marked.tzx --frames 1", 0), "model"), "128");
}

TEST(a_tape_that_takes_the_free_firmware_for_a_128ks_gets_one)
{
    saved("asks.tap", add_file(basic_tape(LOAD_CODE ":" RUN_CODE, 10), CODE, 0x8000,
                               code_of_text("ld a,(0x4c)\n and 2\n out (0xfe),a\n jr $")));
    assert_string_equal(text_at(flyback_json("run asks.tap --frames 1", 0), "model"), "128");
    assert_contains(flyback("run asks.tap --frames 1 --model 48").err, "will take this 48K for a 128K");
    assert_int_equal(flyback_frame("asks.tap", ZX_48, 2).pixels[0], 0);
}

TEST(the_free_firmware_serves_interrupts_from_either_rom)
{
    GByteArray *code =
        code_of_text("ld bc,0x7ffd\n xor a\n out (c),a\n halt\n halt\n ld a,2\n out (0xfe),a\n jr $");
    saved("menu.tap", add_file(basic_tape(LOAD_CODE ":" RUN_CODE, 10), CODE, 0x8000, code));
    for (const FbModel *model = ZX_128; model <= ZX_PLUS2A; model++)
        assert_int_equal(flyback_frame("menu.tap", model, 5).pixels[0], 2);
}

TEST(firmware_is_found_by_its_usual_names_or_missed_clearly)
{
    const GByteArray *basic = tape_of("/usr/share/spectrum-roms/opense.rom");
    GByteArray *both =
        g_byte_array_append(tape_of("/usr/share/spectrum-roms/opense-stub.rom"), basic->data, basic->len);
    moving_tape();
    saved("roms/ZX48.ROM", basic);
    saved("roms/128.rom", both);
    for (const FbModel *model = ZX_48; model <= ZX_128; model++)
        assert_string_equal(
            text_at(flyback_json(format("run game.tap --frames 3 --model %s --roms roms", model->name), 0),
                    "digest"),
            text_at(flyback_json(format("run game.tap --frames 3 --model %s", model->name), 0), "digest"));
    assert_refused("run game.tap --model plus2a --roms roms", 2, "needs plus3-0.rom to plus3-3.rom");
    saved("roms/plus3-0.rom", basic);
    assert_refused("run game.tap --model plus2a --roms roms", 2, "plus3-1.rom: No such file");
    saved("roms/48.rom", both);
    assert_refused("run game.tap --model 48 --roms roms", 2, "48.rom has 32768 bytes, not 16384");
    saved("roms/48.rom", filled(SPECTRUM_BANK_SIZE, 0));
    assert_refused("run game.tap --model 48 --roms roms", 2, "the firmware never waits for a key");
    saved("free/opense.rom", basic);
    flyback_json("run game.tap --roms free --frames 1", 0);
    assert_refused("run game.tap --roms nowhere", 2, "--roms needs a folder");
}

int test_spectrum_tapes(void)
{
    const struct CMUnitTest tests[] = {
        CASE(a_tape_starts_at_its_first_instruction_on_every_model),
        CASE(tapes_as_users_have_them_run_like_a_clean_one),
        CASE(a_damaged_tape_is_refused_by_its_block),
        CASE(generalised_data_must_have_room_for_its_symbols),
        CASE(a_tape_that_never_starts_says_why),
        CASE(a_program_in_basic_alone_runs_with_or_without_a_line_to_start_at),
        CASE(a_turbo_loader_reads_every_form_of_the_signal),
        CASE(the_firmware_loads_blocks_of_its_own_timing_by_ear),
        CASE(a_later_part_waits_on_the_tape_until_the_program_asks),
        CASE(a_tape_that_uses_the_128k_or_says_so_gets_one),
        CASE(a_tape_that_takes_the_free_firmware_for_a_128ks_gets_one),
        CASE(the_free_firmware_serves_interrupts_from_either_rom),
        CASE(firmware_is_found_by_its_usual_names_or_missed_clearly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
