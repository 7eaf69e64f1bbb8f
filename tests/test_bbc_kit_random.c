/* Random scenes, through the kit's own trial: every picture, byte and slot must be the twin's. */
#include "support/bbc_kit.h"

/* Up to three colours, from `least`, and perhaps gaps. */
static const char *any_inks(GRand *dice, unsigned least)
{
    return format("%u%u%u%s", least + roll(dice, 8 - least), least + roll(dice, 8 - least),
                  least + roll(dice, 8 - least), roll(dice, 3) > 0 ? "." : "");
}

static void write_tile_art(GRand *dice, const char *path, const char *inks)
{
    Picture *picture = random_picture(BBC.models, dice, CELL_WIDTH, CELL_LINES, inks);
    const unsigned width = roll(dice, 2) ? CELL_WIDTH : 1 + roll(dice, CELL_WIDTH);
    const unsigned top = roll(dice, 2) * roll(dice, CELL_LINES);
    const unsigned bottom = CELL_LINES - roll(dice, 2) * roll(dice, CELL_LINES - top);
    for (unsigned i = 0; i < CELL_WIDTH * CELL_LINES; i++)
        if (i % CELL_WIDTH >= width || i / CELL_WIDTH < top || i / CELL_WIDTH >= bottom)
            picture->pixels[i] = (Rgba){0};
    write_picture(path, picture);
}

static void write_world(GRand *dice, GString *text)
{
    static const char *const RULES[] = {"strata", "flip", "hash", "leaves", "half"};
    g_string_append_printf(text,
                           "local tint = class { by = '%s', { 1, 3, 0 }, { %u, %u, %u } }\nlocal tiles = {\n",
                           RULES[roll(dice, 5)], roll(dice, 8), roll(dice, 8), roll(dice, 8));
    for (unsigned i = 0, count = 2 + roll(dice, 8); i < count; i++) {
        const unsigned sort = roll(dice, 4);
        write_tile_art(dice, format("tile%u.png", i), sort == 0 ? "130." : any_inks(dice, 0));
        g_string_append_printf(text, "tile { 'tile%u.png', %s },\n", i,
                               sort == 0   ? "class = tint"
                               : sort == 1 ? "behind = true"
                                           : "solid = false");
    }
    write_random_art(BBC.models, "spot.png", CELL_WIDTH, CELL_LINES, "1234567");
    const unsigned surface = 1 + roll(dice, 240);
    const unsigned x = roll(dice, 3) == 0 ? 250 : roll(dice, 256);
    const unsigned depth = roll(dice, 30);
    const unsigned y = MIN(surface + depth, 246);
    g_string_append_printf(
        text,
        "}\nlocal function some() return tiles[math.random(#tiles)] end\n"
        "local spot = placeholder { 'spot.png', default = some() }\n"
        "world { seed = %u, surface = %u, caves = %u }\n"
        "rock { ground = some(), slope = some(), floor = { some(), spot, false }, ceiling = { some() } }\n"
        "rock { y = %u, ground = some(), floor = { spot } }\n"
        "backdrop { x = %u, y = %u } backdrop { x = %u, y = %u, background = 5 }\n"
        "map { 'tile0.png', x = %u, y = %u }\n"
        "for i = 1, %u do\n"
        "  local x, y, sprite = (%u + i * 3) %% 256, math.min(%u + i * 5 %% 12, 255), sprites[i %% #sprites "
        "+ 1]\n"
        "  if i %% 4 == 0 then nest { sprite, x = x, y = y, flip = 'y', tile = some() }\n"
        "  elseif i %% 4 == 1 then item { sprite, x = x + 0.3, y = y + 0.6, state = 9 }\n"
        "  elseif i %% 4 == 2 then map { 'spot.png', x = x, y = y } fixture { sprite, x = x, on = spot, flip "
        "= 'x' }\n"
        "  else fixture { sprite, x = x, y = y, state = 77 } end\nend\n",
        roll(dice, 1000), surface, 10 + roll(dice, 40), y + 3, x, y, roll(dice, 256), 1 + roll(dice, 240), x,
        y, roll(dice, 3) * 9, x + 240, y);
    if (roll(dice, 3) > 0)
        g_string_append_printf(text, "water { y = %u + %u / 32 }\n", y, roll(dice, 280));
}

static void write_objects(GRand *dice, GString *text, bool is_compact)
{
    g_string_append(text, "local sprites = {\n");
    for (unsigned i = 0, count = 1 + roll(dice, 4); i < count; i++) {
        write_picture(format("sprite%u.png", i),
                      random_picture(BBC.models, dice, 2 * (1 + roll(dice, is_compact ? 7 : CELL_WIDTH)),
                                     1 + roll(dice, CELL_LINES), any_inks(dice, 1)));
        g_string_append_printf(text, "sprite { 'sprite%u.png', frames = 2, margin = %u, far = '%s' },\n", i,
                               1 + roll(dice, 5), roll(dice, 2) ? "park" : "drop");
    }
    g_string_append_printf(
        text,
        "}\nfor i = 1, %u do object { sprites[i %% #sprites + 1], x = (i * 47 + %u) %% 128, y = "
        "(i * 83 + %u) %% 256, dx = (i - 1) %% 3, dy = -((i - 1) %% 4), joystick = i == 1 } end\n",
        1 + roll(dice, 2) * roll(dice, SLOTS), roll(dice, 128), roll(dice, 256));
}

TEST(a_scene_draws_as_its_twin_wherever_its_view_and_objects_are)
{
    for (uint32_t seed = 0; seed < test_seeds(6); seed++) {
        g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
        g_autoptr(GString) text = g_string_new(NULL);
        const bool is_compact = seed % 3 == 1;
        g_string_printf(text, BEEB "screen { plotter = '%s', background = %u }\n",
                        is_compact ? "compact" : "fast", roll(dice, 2) * roll(dice, 8));
        if (roll(dice, 2))
            g_string_append_printf(text, "score { digits = %u, colour = %u }\n", 1 + roll(dice, 6),
                                   roll(dice, 8));
        write_objects(dice, text, is_compact);
        if (seed % 4 != 3)
            write_world(dice, text);
        write_text("scene.lua", text->str);
        g_autoptr(GError) error = NULL;
        const Build *build = try_build_with_trial(150, 300, &error);
        if (build == NULL)
            FAIL_TEST("seed %u: %s\n%s", seed, error->message, text->str);
        for (unsigned i = 0; i < build->proof.verdict->findings->len; i++) {
            const Finding *finding = build->proof.verdict->findings->pdata[i];
            if (finding->kind != FINDING_FRAME_OVERRUN)
                FAIL_TEST("seed %u: %s\n%s", seed, finding->message, text->str);
        }
    }
}

int test_bbc_kit_random(void)
{
    const struct CMUnitTest tests[] = {CASE(a_scene_draws_as_its_twin_wherever_its_view_and_objects_are)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
