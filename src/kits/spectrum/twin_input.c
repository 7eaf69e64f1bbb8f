#include "kits/spectrum/twin_input.h"

#include "kits/spectrum/emit.h"
#include "kits/spectrum/twin.h"
#include "kits/twin_input.h"

enum { FIRST_NEGATIVE_Y = 240, FARTHEST_X = 32000, SCORE_BYTES = 3 };

static uint8_t byte_at(const Ram *memory, const char *name, unsigned offset)
{
    return memory->ram[spectrum_cell((uint16_t)(kit_address(memory->symbols, name) + offset))];
}

static TwinArt part_of(const Art *art, Box box)
{
    return art == NULL ? (TwinArt){0}
                       : (TwinArt){art->pixels + (size_t)box.y * art->width + box.x, (int)art->width,
                                   (int)box.width, (int)box.height};
}

static TwinArt whole(const Art *art)
{
    return art != NULL ? part_of(art, (Box){0, 0, art->width, art->height}) : (TwinArt){0};
}

static bool read_object(const Design *design, const uint8_t *record, const Object *object, TwinObject *seen,
                        GError **error)
{
    const unsigned number = record[OBJECT_LOOK];
    if (number >= design->look_count ||
        !can_wear(scene_sprite(design->scene, object->sprite), design->looks[number].sprite))
        return FAIL(
            error, FB_FALLS_SHORT,
            "the game gives the object of line %u look %u; it can wear only sprites that are no wider and no "
            "taller than the one it starts with",
            object->mover.line, number);
    const Look *look = &design->looks[number];
    const Sprite *sprite = look->sprite;
    *seen = (TwinObject){
        part_of(sprite->art, (Box){look->frame * sprite->width, 0, sprite->width, sprite->art->height}),
        (int16_t)(record[OBJECT_X] | record[OBJECT_X + 1] << 8),
        record[OBJECT_Y] - (record[OBJECT_Y] >= FIRST_NEGATIVE_Y ? 256 : 0),
        (record[OBJECT_FLAGS] & FLAG_MIRRORED) && !sprite->one_way,
        look->ink,
        design->paints ? look->inks.ink : -1};
    return ABS(seen->x) <= FARTHEST_X ||
           FAIL(error, FB_FALLS_SHORT,
                "the game shows the object of line %u at x = %d; the limit is %d either way",
                object->mover.line, seen->x, FARTHEST_X);
}

static bool read_objects(const Design *design, const Ram *memory, TwinObject *objects, int *count,
                         GError **error)
{
    for (unsigned i = 0; i < design->scene->objects->len; i++) {
        uint8_t record[OBJECT_SIZE];
        for (unsigned field = 0; field < OBJECT_SIZE; field++)
            record[field] = byte_at(memory, "fb_objects", i * OBJECT_SIZE + field);
        if ((record[OBJECT_FLAGS] & FLAG_SHOWN) &&
            !read_object(design, record, scene_object(design->scene, i), &objects[(*count)++], error))
            return false;
    }
    return true;
}

static bool read_level(const Design *design, const Ram *memory, TwinScreen *screen, GError **error)
{
    const unsigned number = byte_at(memory, "fb_backdrop", 0);
    if (!kit_check_backdrop(number, design->level_count, error))
        return false;
    const Level *level = &design->levels[number];
    for (unsigned i = 0; i < BANDS; i++) {
        const Band *band = &level->backdrop->bands[i];
        screen->bands[i] =
            (TwinBand){part_of(band->tile, (Box){0, band->from, TILE_WIDTH, band->rows}),
                       (int)level->band_top[i], (int)level->band_top[i + 1], byte_at(memory, "fb_scroll", i)};
    }
    for (unsigned row = 0; row < SCREEN_ROWS; row++)
        screen->rows[row] = (TwinRow){level->drawn[row].ink, level->shown[row].ink, level->shown[row].paper};
    return true;
}

static bool read_score(const Design *design, const Ram *memory, TwinScreen *screen, GError **error)
{
    screen->score.x = (int)design->score.x;
    screen->score.y = (int)design->score.y;
    screen->score.digits = (int)design->extras->score.digits;
    screen->score.ink = design->score_inks.ink;
    screen->score.paper = design->score_inks.paper;
    uint8_t digits[SCORE_BYTES] = {0};
    for (unsigned i = 0; i < SCORE_BYTES && screen->score.digits > 0; i++)
        digits[i] = byte_at(memory, "fb_score", i);
    return kit_read_score(digits, &screen->score.value, error);
}

static bool check_areas(const Plan *plan, const uint8_t *ram, GError **error)
{
    const Design *design = plan->design;
    for (unsigned i = 0; i < design->scene->areas->len && plan->bus.possible; i++) {
        const GameArea *area = scene_area(design->scene, i);
        const Box box = area->box;
        for (unsigned y = box.y; y < box.y + box.height; y += CELL)
            if (memchr(ram + spectrum_cell((uint16_t)(attribute_address(y) + box.x / CELL)), design->marker,
                       box.width / CELL) != NULL)
                return FAIL(
                    error, FB_FALLS_SHORT,
                    "the game gives the area %s the attribute $%02X, which is FB_MARKER and misleads the "
                    "kit about the beam; swap its ink and paper, or use another",
                    area->name, design->marker);
    }
    return true;
}

bool scroller_draw_twin(const void *any_plan, const Symbols *symbols, const uint8_t *ram, uint8_t *pixels,
                        GError **error)
{
    const Design *design = ((const Plan *)any_plan)->design;
    const Extras *extras = design->extras;
    const Ram memory = {symbols, ram};
    TwinObject objects[MOST_OBJECTS];
    TwinScreen screen = {design->background, whole(extras->panels[ABOVE].art),
                         whole(extras->panels[BELOW].art), .objects = objects};
    if (!read_level(design, &memory, &screen, error) || !read_score(design, &memory, &screen, error) ||
        !read_objects(design, &memory, objects, &screen.object_count, error) ||
        !check_areas(any_plan, ram, error))
        return false;
    uint8_t inside[TWIN_HEIGHT][TWIN_WIDTH];
    twin_draw_screen(&screen, inside);
    kit_add_border(design->scene,
                   (TwinInside){(uint8_t *)inside, TWIN_WIDTH, TWIN_HEIGHT, SPECTRUM_SCREEN_X,
                                SPECTRUM_SCREEN_Y, .border = (uint8_t)extras->screen.border},
                   pixels);
    return true;
}
