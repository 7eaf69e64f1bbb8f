/* The report page, in a real browser. */
#include <glib/gstdio.h>
#include <unistd.h>

#include "image/blend.h"
#include "support/benches.h"
#include "support/browser.h"
#include "support/scenes.h"

#define HOSTILE "</script><b>"

static const char *make_game(const Bench *bench, const char *source, unsigned fault)
{
    bench_copy_includes(bench);
    write_text("game.asm", read_text(format("%s/tests/%s", PROJECT_FOLDER, source)));
    return bench->assemble(bench->model, fault);
}

static const char *place_marked(const char *marker)
{
    return format("game.asm:%u ", line_marked(read_text("game.asm"), marker));
}

static void write_page(const char *arguments, int status)
{
    const Outcome outcome = flyback(format("%s --html page.html", arguments));
    if (outcome.status != status)
        FAIL_TEST("%s: status %d: %s%s", arguments, outcome.status, outcome.out, outcome.err);
}

/* Takes the picture over. */
static void assert_shows(Browser *browser, Picture *expected)
{
    uint32_t sum = 0;
    for (size_t i = 0; i < (size_t)expected->width * expected->height * sizeof(Rgba); i++)
        sum = sum * 31 + ((const uint8_t *)expected->pixels)[i];
    picture_free(expected);
    assert_string_equal(browser_ask(browser, "(c => (copy => (copy.drawImage(c, 0, 0), copy))(new "
                                             "OffscreenCanvas(c.width, c.height).getContext('2d'))"
                                             ".getImageData(0, 0, c.width, c.height).data.reduce("
                                             "(sum, byte) => (Math.imul(sum, 31) + byte) >>> 0, "
                                             "0))(document.querySelector('#television canvas'))"),
                        format("%u", sum));
}

/* Across the edge of a clip, and then as a blend. */
static void assert_slider_works(Browser *browser, Runner *runner)
{
    browser_click(browser, "#slider", 0.3, 0.5);
    const unsigned clicked = (unsigned)strtoul(browser_text(browser, "#frame") + strlen("frame "), NULL, 10);
    assert_in_range(clicked, 16, 20);
    run_to_frame(runner, clicked);
    assert_shows(browser, picture_of_frame(runner->model, runner->frame.pixels, true));
    browser_press(browser, "End");
    for (unsigned i = 0; i < 11; i++)
        browser_press(browser, "ArrowLeft");
    assert_string_equal(browser_text(browser, "#frame"), "frame 49");
    run_to_frame(runner, 49);
    assert_shows(browser, picture_of_frame(runner->model, runner->frame.pixels, true));
    g_autofree uint8_t *before = g_memdup2(runner->frame.pixels, runner_picture_size(runner));
    browser_press(browser, ".");
    run_to_frame(runner, 50);
    assert_memory_not_equal(before, runner->frame.pixels, runner_picture_size(runner));
    assert_shows(browser, picture_of_frame(runner->model, runner->frame.pixels, true));
    browser_press(browser, "b");
    assert_shows(browser, picture_of_blend(runner->model, runner->frame.pixels, before, true));
}

/* Goes by keyboard from the raster's first mark to the one that a line made, and comes back to it by mouse.
 */
static void assert_marks_work(Browser *browser, const char *title)
{
    browser_ask(browser, "document.querySelector('#raster').focus()");
    browser_press(browser, "Escape");
    for (unsigned i = 0; strstr(browser_text(browser, "#inspector"), place_marked("<- marks")) == NULL ||
                         !g_str_has_prefix(browser_text(browser, "#inspector"), title);
         i++) {
        assert_in_range(i, 0, 400);
        browser_press(browser, "ArrowRight");
    }
    const char *heading = browser_text(browser, "#inspector h3 + p");
    const char *sides[] = {"left", "width", "top", "height"};
    double box[4];
    for (unsigned i = 0; i < 4; i++)
        box[i] =
            g_ascii_strtod(
                browser_ask(browser, format("document.querySelector('#raster .cursor').style.%s", sides[i])),
                NULL) /
            100;
    browser_press(browser, "Escape");
    assert_contains(browser_text(browser, "#inspector"), "Point at a pixel");
    browser_point(browser, "#raster", box[0] + box[1] / 2, box[2] + box[3] / 2);
    assert_string_equal(browser_text(browser, "#inspector h3 + p"), heading);
    assert_contains(browser_text(browser, "#inspector"), place_marked("<- marks"));
}

typedef struct {
    unsigned x, y;
    const char *thing, *marker;
} Sight;

/* They end with one that has no thing. */
static void assert_sights(Browser *browser, const FbModel *model, const Sight *sights)
{
    for (const Sight *sight = sights; sight->thing != NULL; sight++) {
        browser_point(browser, "#television", (sight->x + 0.5) / model->width,
                      (sight->y + 0.5) / model->height);
        assert_contains(browser_text(browser, "#inspector h3"), format("): %s", sight->thing));
        assert_contains(browser_text(browser, "#inspector"), place_marked(sight->marker));
    }
}

static void assert_machine_shown(const Bench *bench, const char *mark, const Sight *sights)
{
    const char *program = make_game(bench, format("page/%s.asm", bench->name), 0);
    assert_in_range(flyback(format("check %s --frames 60 --html page.html", program)).status, 0, 1);
    Browser *browser = browser_start();
    browser_open(browser, "page.html");
    Runner *runner = start_with(program, NULL, false);
    assert_slider_works(browser, runner);
    assert_sights(browser, runner->model, sights);
    assert_marks_work(browser, mark);
}

TEST(a_2600s_page_names_its_registers_writers)
{
    assert_machine_shown(&ATARI2600_BENCH, "PF2 ← $FF",
                         (Sight[]){{60, 150, "playfield", "<- draws"},
                                   {23, 50, "player 0", "<- delayed"},
                                   {23, 150, "player 0", "<- tints"},
                                   {0}});
}

TEST(a_c64s_page_tells_sprites_from_characters)
{
    assert_machine_shown(&C64_BENCH, "$D020 (border) ← $05",
                         (Sight[]){{200, 135, "screen", "<- draws"},
                                   {120, 135, "sprite 0", "<- tints"},
                                   {10, 200, "border", "<- marks"},
                                   {0}});
}

TEST(a_bbc_micros_page_names_each_bytes_writer)
{
    assert_machine_shown(&BBC_BENCH, "palette entry 0",
                         (Sight[]){{500, 176, "screen", "<- draws"}, {500, 100, "screen", "<- tints"}, {0}});
}

TEST(a_spectrums_page_names_bitmap_attribute_and_border)
{
    assert_machine_shown(&SPECTRUM_BENCH, "port $FE (border)",
                         (Sight[]){{100, 120, "screen", "<- draws"},
                                   {100, 50, "screen", "<- tints"},
                                   {10, 200, "border", "<- marks"},
                                   {0}});
}

static Browser *open_at_last_frame(const Bench *bench, const char *source, const Sight *sights)
{
    const char *program = make_game(bench, source, 0);
    assert_in_range(flyback(format("check %s --frames 20 --html page.html", program)).status, 0, 1);
    Browser *browser = browser_start();
    browser_open(browser, "page.html");
    browser_click(browser, "#slider", 0.999, 0.5);
    assert_sights(browser, start_with(program, NULL, false)->model, sights);
    return browser;
}

TEST(overlays_nibbles_and_shared_colours_have_their_own_writers)
{
    open_at_last_frame(&C64_BENCH, "page/overlays.asm",
                       (Sight[]){{10, 200, "border", "<- draws"},
                                 {36, 38, "screen", "<- tints"},
                                 {120, 95, "sprite 0", "<- shares"},
                                 {0}});
}

TEST(an_interrupts_pushes_are_its_own)
{
    Browser *browser = open_at_last_frame(&SPECTRUM_BENCH, "page/pushes.asm",
                                          (Sight[]){{148, 24, "screen", "<- interrupted"}, {0}});
    assert_contains(browser_text(browser, "#inspector"), "an interrupt, taken before");
    assert_null(strstr(browser_text(browser, "#inspector"), "in bank"));
}

TEST(a_findings_link_goes_to_its_frame_and_place)
{
    const char *call = format("check %s --frames 80",
                              make_game(&ATARI2600_BENCH, "atari2600/faults/late_write_colup.asm", 1));
    json_t *verdict = json_at(flyback_json(call, 1), "programs.0");
    write_page(call, 1);
    Browser *browser = browser_start();
    browser_open(browser, "page.html");
    assert_contains(browser_text(browser, "#summary"), "1 error, 0 warnings");
    assert_contains(browser_text(browser, ".findings"), text_at(verdict, "findings.0.message"));
    browser_click(browser, "#chart", 0.9, 0.5);
    assert_string_equal(browser_text(browser, "#frame"), "frame 72");
    browser_press(browser, "Escape");

    browser_click(browser, ".findings .link", 0.5, 0.5);
    assert_string_equal(browser_text(browser, "#frame"),
                        format("frame %lld", number_at(verdict, "findings.0.frame")));
    assert_contains(browser_text(browser, "#inspector"),
                    format("line %lld, cycle %lld", number_at(verdict, "findings.0.line"),
                           number_at(verdict, "findings.0.cycle")));
    assert_contains(browser_text(browser, "#inspector h3"), "COLUP0");
    assert_contains(browser_text(browser, "#inspector"), place_marked("<- blame"));
    assert_string_equal(browser_ask(browser, "document.querySelector('#television .damage').hidden"),
                        "false");
    browser_point(browser, "#television", 0.9, 0.5);
    assert_contains(browser_text(browser, "#inspector h3"), "background");
    browser_point(browser, "#summary", 0.5, 0.5);
    assert_contains(browser_text(browser, "#inspector h3"), "COLUP0");

    browser_click(browser, "#worst", 0.5, 0.5);
    assert_string_equal(browser_text(browser, "#frame"),
                        format("frame %lld", number_at(verdict, "worst_frame.frame")));
    const char *plain =
        browser_ask(browser, "document.querySelector('#routines').innerText.replaceAll(',', '')");
    assert_contains(plain, format("\t%lld\n", number_at(verdict, "worst_frame.routines.0.cycles")));
    assert_true(g_str_has_suffix(plain, format("to spare\t\t%lld", number_at(verdict, "spare_cycles.min"))));
}

TEST(it_plays_and_changes_view_and_theme_by_keyboard)
{
    write_page(format("check %s --frames 60 --model ntsc,pal", make_game(&C64_BENCH, "page/c64.asm", 0)), 0);
    Browser *browser = browser_start();
    browser_open(browser, "page.html");
    const char *paper = "getComputedStyle(document.body).backgroundColor";
    browser_prefer(browser, "light");
    const char *light = browser_ask(browser, paper);
    browser_prefer(browser, "dark");
    assert_string_not_equal(browser_ask(browser, paper), light);

    /* An NTSC picture's foot is drawn in the next frame's first lines. */
    browser_click(browser, "#slider", 0.5, 0.5);
    browser_press(browser, "Escape");
    browser_point(browser, "#television", 0.5, 0.99);
    assert_contains(browser_text(browser, "#inspector h3"), "border");
    assert_contains(browser_text(browser, "#inspector"), "of the next frame");

    const char *paused = browser_text(browser, "#frame");
    browser_press(browser, " ");
    assert_string_equal(browser_text(browser, "#play"), "Pause");
    for (unsigned i = 0; strcmp(browser_text(browser, "#frame"), paused) == 0; i++) {
        assert_in_range(i, 0, 1000);
        browser_press(browser, "Escape");
    }
    browser_ask(browser, "document.querySelector('#programs').focus()");
    browser_press(browser, "ArrowDown");
    assert_contains(browser_text(browser, "#summary"), "(pal)");
    for (const char *const *key = (const char *[]){"Tab", "Tab", "Enter", "Tab", "Enter", NULL}; *key != NULL;
         key++)
        browser_press(browser, *key);
    assert_contains(browser_text(browser, "#view"), "From the top of memory down");
    assert_string_equal(browser_ask(browser, paper), light);
}

/* A folder called "<" makes the path hold a whole closing tag. */
TEST(names_stay_text)
{
    bench_copy_includes(&ATARI2600_BENCH);
    g_autoptr(GString) source =
        g_string_new(read_text(PROJECT_FOLDER "/tests/atari2600/faults/late_write_colup.asm"));
    g_string_replace(source, "<- blame", HOSTILE "<!-- @SCRIPT@ @REPORT@", 1);
    assert_int_equal(g_mkdir("<", 0777), 0);
    write_text(HOSTILE ".asm", source->str);
    assemble_file(HOSTILE ".asm", "-DFAULT=1");
    for (const char *const *suffix = (const char *[]){"bin", "lst", "sym", NULL}; *suffix != NULL; suffix++)
        assert_int_equal(g_rename(format("game.%s", *suffix), format(HOSTILE ".%s", *suffix)), 0);
    write_text(HOSTILE ".hints.lua", "region { '" HOSTILE " heap', start = 0xC0, bytes = 8, kind = 'heap' }");
    write_page("check '" HOSTILE ".bin' --frames 40", 1);
    assert_null(strstr(read_text("page.html"), HOSTILE));
    Browser *browser = browser_start();
    browser_open(browser, "page.html");
    const char *injected = "[...document.querySelectorAll('b')].some(b => b.innerText.includes('.bin') || "
                           "b.innerText.includes('.asm')) || document.scripts.length !== 2";
    assert_string_equal(browser_text(browser, "h1"), HOSTILE ".bin");
    assert_contains(browser_ask(browser, "document.title"), HOSTILE ".bin");
    assert_contains(browser_text(browser, ".findings"), HOSTILE ".asm:");
    assert_contains(browser_text(browser, "#inspector"), "; " HOSTILE "<!-- @SCRIPT@ @REPORT@");
    assert_string_equal(browser_ask(browser, injected), "false");
    browser_click(browser, "#tab-memory", 0.5, 0.5);
    assert_contains(browser_text(browser, "#view"), HOSTILE " heap");
    assert_string_equal(browser_ask(browser, injected), "false");
}

TEST(a_maps_page_has_its_tables_heat_and_image)
{
    const char *program = make_game(&C64_BENCH, "page/c64.asm", 0);
    const Outcome plain = flyback(format("map %s", program));
    assert_string_equal(flyback(format("map %s --html page.html", program)).out, plain.out);
    Browser *browser = browser_start();
    browser_open(browser, "page.html");
    assert_contains(browser_text(browser, "#view"), "65,536");
    browser_point(browser, "#heat", 0x20 / 256.0 + 0.002, (255 - 0xD0) / 256.0 + 0.002);
    assert_contains(browser_text(browser, "#heat + .readout"), "$D020, in ");
    assert_null(strstr(browser_text(browser, "#heat + .readout"), "written 0"));
    browser_point(browser, "#image", 0.005, 0.005);
    browser_ask(browser, "document.querySelector('#image').focus()");
    browser_press(browser, "ArrowRight");
    assert_string_equal(browser_text(browser, "#image + .readout"), "byte $0001 of the program is $08");
    browser_click(browser, "#tab-beam", 0.5, 0.5);
    assert_contains(browser_text(browser, "#routines"), "main loop");

    write_page("map --machine c64 --symbols game.lst", 0);
    browser_open(browser, "page.html");
    assert_contains(browser_text(browser, "#view"), "From the top of memory down");
    assert_string_equal(browser_ask(browser, "document.querySelector('#tab-beam').hidden"), "true");

    assert_int_equal(g_remove("game.lst") + g_remove("game.sym"), 0);
    write_page(format("check %s --frames 20", program), 0);
    browser_open(browser, "page.html");
    browser_point(browser, "#television", 0.5, 135.5 / 272);
    assert_contains(browser_text(browser, "#inspector"), "sta $45E0,x");
    browser_click(browser, "#tab-memory", 0.5, 0.5);
    assert_contains(browser_text(browser, "#view"), "used by address");

    write_text("game.hints.lua", "no such hint");
    write_page(format("check %s --frames 20", program), 0);
    browser_open(browser, "page.html");
    browser_click(browser, "#tab-memory", 0.5, 0.5);
    assert_contains(browser_text(browser, ".notice"), "game.hints.lua:1");
}

TEST(a_builds_page_has_its_art_and_budgets)
{
    Browser *browser = browser_start();
    for (const char *const *machine = (const char *[]){"atari2600", "bbc", "c64", "spectrum", NULL};
         *machine != NULL; machine++) {
        write_art("ship.png", "11.. 1111 .11. 1..1");
        write_text("scene.lua",
                   format("machine '%s' object { sprite { 'ship.png' }, x = 40, y = 40, dx = 1 }", *machine));
        json_t *made =
            flyback_json(format("build . -o %s --frames 60 --html %s/new/page.html", *machine, *machine), 0);
        browser_open(browser, format("%s/new/page.html", *machine));
        assert_contains(browser_text(browser, "#view"), text_at(made, "budgets.0.detail"));
        assert_contains(browser_text(browser, "#view"), text_at(made, "routines.0.name"));
        assert_string_equal(
            browser_ask(browser,
                        "document.images[0].decode().then(() => document.images[0].naturalWidth > 4)"),
            "true");
        browser_click(browser, "#tab-beam", 0.5, 0.5);
        assert_contains(browser_ask(browser, "document.querySelector('#routines [title*=fb_]').title"),
                        format("%s/fb_", *machine));
    }
    write_text("scene.lua", "machine 'atari2600' local ship = sprite { 'ship.png' } for i = 1, 9 do object { "
                            "ship, x = i, y = 40 } end");
    write_page("build . -o atari2600", 1);
    browser_open(browser, "page.html");
    assert_contains(browser_text(browser, "#summary"), "the scene has 9 objects");
}

TEST(it_is_the_same_each_time_and_replaces_only_a_page)
{
    const char *program = make_game(&ATARI2600_BENCH, "page/atari2600.asm", 0);
    const Outcome plain = flyback(format("check %s --frames 20", program));
    assert_string_equal(flyback(format("check %s --frames 20 --html report", program)).out, plain.out);
    const char *first = read_text("report");
    assert_int_equal(flyback(format("check %s --frames 20 --html report", program)).status, plain.status);
    assert_string_equal(read_text("report"), first);

    const char *source = read_text("game.asm");
    assert_refused(format("check --html game.asm %s", program), 2, "game.asm is something else");
    assert_refused(format("map --html game.asm %s", program), 2, "game.asm is something else");
    assert_refused(format("map --html both.html --png both.html %s", program), 2, "named twice");
    assert_refused(format("check --html game.asm/page.html %s", program), 2, "needs a folder");
    assert_refused(format("check --html . %s", program), 2, "needs a file's name");
    assert_int_equal(symlink("game.asm", "link.html"), 0);
    assert_refused(format("check --html link.html %s", program), 2, "link.html is something else");
    write_text("index.html", "<!doctype html>mine");
    assert_refused("build . -o out --html index.html", 2, "index.html is something else");
    assert_string_equal(read_text("game.asm"), source);
}

TEST(noise_that_does_not_pack_stays_under_ten_megabytes)
{
    const char *program = make_game(&SPECTRUM_BENCH, "page/noise.asm", 0);
    assert_in_range(flyback(format("check %s --html page.html", program)).status, 0, 1);
    assert_in_range(g_bytes_get_size(read_data("page.html")), 1000000, 9999999);
}

int test_page(void)
{
    const struct CMUnitTest tests[] = {CASE(a_2600s_page_names_its_registers_writers),
                                       CASE(a_c64s_page_tells_sprites_from_characters),
                                       CASE(a_bbc_micros_page_names_each_bytes_writer),
                                       CASE(a_spectrums_page_names_bitmap_attribute_and_border),
                                       CASE(overlays_nibbles_and_shared_colours_have_their_own_writers),
                                       CASE(an_interrupts_pushes_are_its_own),
                                       CASE(a_findings_link_goes_to_its_frame_and_place),
                                       CASE(it_plays_and_changes_view_and_theme_by_keyboard),
                                       CASE(names_stay_text),
                                       CASE(a_maps_page_has_its_tables_heat_and_image),
                                       CASE(a_builds_page_has_its_art_and_budgets),
                                       CASE(it_is_the_same_each_time_and_replaces_only_a_page),
                                       CASE(noise_that_does_not_pack_stays_under_ten_megabytes)};
    /* The browser is not sanitized, and these reach most of the C. */
    const struct CMUnitTest fewer[] = {CASE(overlays_nibbles_and_shared_colours_have_their_own_writers),
                                       CASE(names_stay_text), CASE(a_builds_page_has_its_art_and_budgets),
                                       CASE(it_is_the_same_each_time_and_replaces_only_a_page)};
    return IS_SANITIZED ? cmocka_run_group_tests(fewer, NULL, NULL)
                        : cmocka_run_group_tests(tests, NULL, NULL);
}
