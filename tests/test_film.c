/* What a film says drew a pixel must be able to have given it its colour. */
#include "chips/tia_registers.h"
#include "chips/vic.h"
#include "film/film.h"
#include "film/origins.h"
#include "film/rows.h"
#include "machines/c64.h"
#include "machines/spectrum.h"
#include "support/benches.h"
#include "support/pictures.h"

enum { MOST_STROKES = 4 };

/* The VIC-II's own grey, in FLI's first columns and at a change of colour; and sprites that change width as
 * they are drawn. */
static const char *const LEFT_OUT[] = {"fli.asm", "mid-line.asm", "sprite-expand.asm", NULL};

/* A pixel, with the strokes of the thing that shows there, and the video registers as the beam passed. */
typedef struct {
    const Runner *runner;
    const bool *is_written; /* each cell of RAM, in this frame */
    int x;
    uint8_t colour;
    const Role *roles[MOST_STROKES];
    Stroke strokes[MOST_STROKES];
    unsigned count;
    uint8_t registers[VIDEO_REGISTERS];
} Pixel;

typedef bool (*Judge)(const Pixel *pixel);

static void find_strokes(Pixel *pixel, const GArray *strokes)
{
    const Role *roles = optics_for(pixel->runner->machine)->roles;
    const char *thing = NULL;
    pixel->count = 0;
    pixel->roles[0] = roles;
    for (unsigned i = 0; i < strokes->len; i++) {
        const Stroke stroke = g_array_index(strokes, Stroke, i);
        const unsigned offset = (unsigned)(pixel->x - stroke.x);
        if (offset >= stroke.width)
            continue;
        if (thing == NULL && stroke.mask << offset * 8 / stroke.width & 0x80)
            thing = roles[stroke.role].thing;
        if (g_strcmp0(thing, roles[stroke.role].thing) == 0 && pixel->count < MOST_STROKES) {
            pixel->roles[pixel->count] = &roles[stroke.role];
            pixel->strokes[pixel->count++] = stroke;
        }
    }
}

static const FbEvent *next_write(const FbTrace *trace, const FbEvent *event)
{
    while (event < trace->events + trace->count && event->kind != FB_EVENT_REGISTER)
        event++;
    return event < trace->events + trace->count ? event : NULL;
}

static unsigned wrong_pixels(const Runner *runner, const Origins *origins, Judge judge, const char *name)
{
    const FbModel *model = runner->model;
    const Raster raster = raster_of(runner->machine, model);
    g_autofree bool *is_written = g_new0(bool, runner->machine->ram_cells);
    for (const FbEvent *event = runner->trace.events; event < runner->trace.events + runner->trace.count;
         event++)
        if (event->kind == FB_EVENT_WRITE && event->access.address.space == FB_SPACE_RAM)
            is_written[event->access.address.cell] = true;
    Pixel pixel = {.runner = runner, .is_written = is_written};
    for (unsigned i = 0; i < VIDEO_REGISTERS; i++)
        pixel.registers[i] = origins_first_registers(origins)[i].value;
    const FbEvent *write = next_write(&runner->trace, runner->trace.events);
    unsigned wrong = 0;
    for (unsigned y = 0; y < model->height && y + model->first_line < runner->frame.lines; y++) {
        for (pixel.x = 0; pixel.x < model->width; pixel.x++) {
            for (; write != NULL && raster_spot_of(&raster, write) + raster_delay_of(&raster, write) <=
                                        raster_spot(&raster, y + model->first_line, pixel.x);
                 write = next_write(&runner->trace, write + 1))
                pixel.registers[write->write.number] = write->value;
            pixel.colour = runner->frame.pixels[y * model->width + (unsigned)pixel.x];
            find_strokes(&pixel, origins_strokes(origins, y + model->first_line));
            if (!judge(&pixel) && wrong++ == 0)
                print_message("%s: (%d, %u) has colour %u, and is put down to %s\n", name, pixel.x, y,
                              pixel.colour, pixel.roles[0]->thing);
        }
    }
    return wrong;
}

static void judge_programs(const Bench *bench, const char *folder, uint64_t frame, Judge judge)
{
    bench_copy_includes(bench);
    unsigned wrong = 0;
    unsigned count = 0;
    for (const char *const *source = bench_files(bench, folder, ".asm"); *source != NULL; source++) {
        if (g_strv_contains(LEFT_OUT, strrchr(*source, '/') + 1) || (IS_SANITIZED && count++ % 4 != 0))
            continue;
        const char *text = read_text(*source);
        const char *model =
            source_setting(text, "model", strstr(*source, "128.asm") != NULL ? "128" : bench->model);
        write_text("game.asm", text);
        Runner *runner = start_with(bench->assemble(model, 0), &(ProgramOptions){.model = model}, true);
        g_autoptr(Symbols) symbols = symbols_new();
        Cast cast = cast_new(symbols);
        Origins *origins = origins_new(runner, &cast);
        do {
            runner_step(runner);
            origins_watch(origins);
        } while (runner->number < frame);
        const unsigned here = wrong_pixels(runner, origins, judge, strrchr(*source, '/') + 1);
        if (here > 0)
            print_message("  %u in all\n", here);
        wrong += here;
        origins_free(origins);
        cast_clear(&cast);
    }
    assert_int_equal(wrong, 0);
}

static bool fits_tia(const Pixel *pixel)
{
    const unsigned number = pixel->roles[0]->registers[0];
    if (number == TIA_VBLANK || number == TIA_HMOVE)
        return pixel->colour == 0;
    return pixel->colour == pixel->registers[number] >> 1 &&
           (pixel->roles[0]->supply == SUPPLY_NONE || pixel->strokes[0].datum != 0);
}

TEST(every_pixel_of_a_2600_has_the_colour_of_its_register)
{
    judge_programs(&ATARI2600_BENCH, "probes", 10, fits_tia);
    judge_programs(&ATARI2600_BENCH, "tricks", 10, fits_tia);
}

/* False if the frame changed it, so that what the beam found is gone. */
static bool byte_at(const Pixel *pixel, uint32_t cell, uint8_t *value)
{
    *value = runner_peek(pixel->runner, (FbAddress){.space = FB_SPACE_RAM, .cell = cell}, 0);
    return !pixel->is_written[cell];
}

static bool fits_ula(const Pixel *pixel)
{
    if (pixel->count == 0)
        return pixel->colour == pixel->registers[SPECTRUM_PORT_ULA];
    uint8_t bytes[2];
    for (unsigned i = 0; i < 2; i++) {
        const uint32_t address = pixel->strokes[i].datum;
        if (!byte_at(pixel, (address >= 0xC000 ? 7U : 5U) * SPECTRUM_BANK_SIZE + address % SPECTRUM_BANK_SIZE,
                     &bytes[i]))
            return true;
    }
    const bool is_ink = bytes[0] << (pixel->x - pixel->strokes[0].x) & 0x80;
    return bytes[1] & 0x80 || pixel->colour % 8 == (is_ink ? bytes[1] : bytes[1] >> 3) % 8;
}

TEST(every_pixel_of_a_spectrum_has_the_colour_of_its_bytes)
{
    judge_programs(&SPECTRUM_BENCH, "probes", 12, fits_ula);
}

/* The screen's are those of the backgrounds, and the halves of its two bytes. */
static bool fits_vic(const Pixel *pixel)
{
    unsigned colours = 0;
    const Role *role = pixel->roles[pixel->count > 0 ? pixel->count - 1 : 0];
    if (g_str_has_prefix(role->thing, "sprite"))
        return pixel->count == 2 && (pixel->colour == pixel->registers[role->colours[0]] % 16 ||
                                     pixel->colour == pixel->registers[VIC_SPRITE_SHARED] % 16 ||
                                     pixel->colour == pixel->registers[VIC_SPRITE_SHARED + 1] % 16);
    if (role->registers[0] == VIC_BORDER)
        return pixel->colour == pixel->registers[VIC_BORDER] % 16;
    for (unsigned i = 0; i < 4; i++)
        colours |= 1U << pixel->registers[VIC_BACKGROUND + i] % 16;
    for (unsigned i = 0; i < pixel->count; i++) {
        const uint32_t address = pixel->strokes[i].datum;
        const bool is_colour = strcmp(pixel->roles[i]->source, "colour") == 0;
        uint8_t byte = 0;
        if (!g_str_has_prefix(pixel->roles[i]->source, "pixels") &&
            !byte_at(pixel, is_colour ? C64_COLOUR_RAM + address % 0x400 : address, &byte))
            return true;
        colours |= 1U << byte % 16 | 1U << (is_colour ? byte % 8 : byte / 16);
    }
    return (colours | 1) >> pixel->colour & 1;
}

TEST(no_pixel_of_a_c64_is_put_down_to_the_wrong_layer)
{
    judge_programs(&C64_BENCH, "probes", 20, fits_vic);
    judge_programs(&C64_BENCH, "tricks", 20, fits_vic);
}

static bool fits_crtc(const Pixel *pixel)
{
    return pixel->count == 1 || pixel->colour == 0;
}

TEST(every_lit_pixel_of_a_bbc_micro_has_one_byte)
{
    judge_programs(&BBC_BENCH, "tricks", 30, fits_crtc);
}

static void ignore_progress(G_GNUC_UNUSED uint64_t done, G_GNUC_UNUSED uint64_t total)
{
}

/* Its clips' first frames. */
static const char *clips_kept(uint64_t frames, uint64_t fault, size_t room)
{
    write_text("game.asm", read_text(PROJECT_FOLDER "/tests/atari2600/faults/late_write_colup.asm"));
    g_autoptr(Program) program = program_load(ATARI2600_BENCH.assemble(NULL, 0), &(ProgramOptions){0}, NULL);
    g_autoptr(Symbols) symbols = symbols_load(program, NULL, NULL);
    Finding finding = {.kind = FINDING_LATE_WRITE, .first.frame = fault};
    g_autoptr(GPtrArray) findings = g_ptr_array_new();
    g_ptr_array_add(findings, &finding);
    g_autoptr(Film) film = film_make(&(Inspector){program, .symbols = symbols}, (Replay){.frames = frames},
                                     &(Verdict){.findings = findings}, room, ignore_progress);
    const char *firsts = "";
    for (unsigned i = 0; i < film->clips->len; i++)
        firsts = format("%s %" PRIu64, firsts, g_array_index(film->clips, Clip, i).first);
    assert_true(film->size <= room || film->clips->len == 1);
    return firsts;
}

TEST(a_findings_frames_are_the_last_to_be_given_up)
{
    assert_string_equal(clips_kept(200, 170, 1000000), " 0 50 100 150 200");
    assert_string_equal(clips_kept(200, 170, 1), " 150");
    const char *some = clips_kept(400, 370, 5000);
    assert_true(g_str_has_prefix(some, " 0 ") && g_str_has_suffix(some, " 350") &&
                strstr(some, " 300") == NULL);
}

TEST(a_long_run_keeps_its_start_and_its_findings)
{
    assert_true(g_str_has_suffix(clips_kept(100000, 3300, 1000000), " 2950 3000 3250 3300"));
}

int test_film(void)
{
    const struct CMUnitTest tests[] = {CASE(every_pixel_of_a_2600_has_the_colour_of_its_register),
                                       CASE(every_pixel_of_a_spectrum_has_the_colour_of_its_bytes),
                                       CASE(no_pixel_of_a_c64_is_put_down_to_the_wrong_layer),
                                       CASE(every_lit_pixel_of_a_bbc_micro_has_one_byte),
                                       CASE(a_findings_frames_are_the_last_to_be_given_up),
                                       CASE(a_long_run_keeps_its_start_and_its_findings)};
    /* The last is the longest. */
    return _cmocka_run_group_tests("film", tests, G_N_ELEMENTS(tests) - IS_SANITIZED, NULL, NULL);
}
