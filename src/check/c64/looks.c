/* What a sprite's settings put in the picture, or would have. */
#include "check/c64/sprites.h"
#include "check/pace/waits.h"

enum { POINTERS = 0x3F8, VIDEO_BANK_SIZE = 0x4000, BLOCK_SIZE = 64 };
enum { LEAST_ROWS = 3, NEAR_X = 16, NEAR_Y = 6 };
/* The columns that even the narrow window shows. */
enum { FIRST_COLUMN = C64_SCREEN_X + 7, END_COLUMN = C64_SCREEN_X + 311 };

bool runs_on(const Watch *watch, const FbEvent *from, const FbEvent *to)
{
    for (unsigned i = 0; i < watch->waits->len; i++) {
        const FbEvent *first = g_array_index(watch->waits, Wait, i).first;
        if (first > from && first < to)
            return false;
    }
    const Events signals = watch->index.signals;
    for (size_t i = events_before(signals, from); i < signals.count && signals.at[i] < to; i++)
        if (signals.at[i] > from && signals.at[i]->kind == FB_EVENT_INTERRUPT &&
            signals.at[i]->value == C64_IRQ)
            return false;
    return true;
}

const FbEvent *pointer_write(const Watch *watch, const FbEvent *fetch)
{
    const Events writes = watch->index.writes;
    for (size_t i = events_before(writes, fetch); i-- > 0;) {
        const FbAccess *access = &writes.at[i]->access;
        if (access->address.cell == fetch->fetch.cell && access->previous != writes.at[i]->value)
            return writes.at[i];
    }
    return NULL;
}

static uint8_t ram_at_time(const Watch *watch, uint32_t cell, unsigned time)
{
    uint8_t value = ram_at(watch, cell);
    const Events writes = watch->index.writes;
    for (size_t i = writes.count; i-- > 0 && time_of(watch, writes.at[i]) > time;)
        if (writes.at[i]->access.address.cell == cell)
            value = writes.at[i]->access.previous;
    return value;
}

static uint32_t pointer_cell_near(const Sprites *sprites, unsigned number, unsigned line)
{
    for (unsigned away = 0; away < SPRITE_LINES; away++)
        for (unsigned side = 0, near = line + away; side < 2; side++, near = line - away) {
            if (near < SPRITE_LINES && sprites->of[number].rows[near].fetch != NULL)
                return sprites->of[number].rows[near].look.pointer_cell;
            if (near < SPRITE_LINES && sprites->screen_cells[near] != 0)
                return sprites->screen_cells[near] - 1 + POINTERS + number;
        }
    return C64_RAM_CELLS;
}

Look look_at_time(const Watch *watch, const Sprites *sprites, unsigned number, unsigned time)
{
    const Sprite *sprite = &sprites->of[number];
    Look look = sprite->first;
    for (unsigned i = 0; i < sprite->settings->len && time_of(watch, setting_at(sprite, i)->event) <= time;
         i++)
        look.of[setting_at(sprite, i)->trait] = setting_at(sprite, i)->value;
    look.pointer_cell = pointer_cell_near(sprites, number, time / watch->runner->model->line_cycles);
    look.of[TRAIT_POINTER] = ram_at_time(watch, look.pointer_cell, time);
    return look;
}

uint32_t look_bits(const Watch *watch, const Look *look, unsigned row)
{
    if (look->pointer_cell >= C64_COLOUR_RAM)
        return 0;
    const uint32_t cell = look->pointer_cell / VIDEO_BANK_SIZE * VIDEO_BANK_SIZE +
                          look->of[TRAIT_POINTER] * (uint32_t)BLOCK_SIZE + row * 3;
    return (uint32_t)ram_at(watch, cell) << 16 | (uint32_t)ram_at(watch, cell + 1) << 8 |
           ram_at(watch, cell + 2);
}

/* The first `count` of a row's pixels. */
static uint64_t leftmost(int count)
{
    return ((UINT64_C(1) << WIDEST_SPRITE) - 1) &
           ~((UINT64_C(1) << (WIDEST_SPRITE - CLAMP(count, 0, WIDEST_SPRITE))) - 1);
}

uint64_t look_pixels(const Sprites *sprites, const Look *look, uint32_t bits, unsigned line)
{
    if (line < sprites->top || line >= sprites->bottom)
        return 0;
    if (look->of[TRAIT_MULTICOLOUR])
        bits = ((bits | bits >> 1) & 0x555555) * 3;
    uint64_t pixels = look->of[TRAIT_WIDE] ? 0 : (uint64_t)bits << WIDEST_SPRITE / 2;
    for (; look->of[TRAIT_WIDE] && bits != 0; bits &= bits - 1)
        pixels |= UINT64_C(3) << 2 * __builtin_ctz(bits);
    return pixels & leftmost(END_COLUMN - look_left(look)) & ~leftmost(FIRST_COLUMN - look_left(look));
}

/* A pixel of its own colour, or any if it has several, and some contrast beside it. */
bool row_is_seen(const Watch *watch, const Sprites *sprites, const Sprite *sprite, unsigned line)
{
    const SpriteRow *row = &sprite->rows[line];
    const FbModel *model = watch->runner->model;
    if (line < sprites->top || line >= sprites->bottom)
        return false;
    uint64_t pixels = look_pixels(sprites, &row->look, look_bits(watch, &row->look, row->row), line);
    if (pixels == 0)
        return false;
    const int left = look_left(&row->look);
    const uint8_t *shown = watch->runner->frame.pixels + (size_t)(line - model->first_line) * model->width;
    const int from = MAX(left - 1, FIRST_COLUMN);
    const int to = MIN(left + look_width(&row->look), END_COLUMN - 1);
    if (memcmp(shown + from, shown + from + 1, (size_t)(to - from)) == 0)
        return false;
    for (; pixels != 0; pixels &= pixels - 1)
        if (row->look.of[TRAIT_MULTICOLOUR] ||
            shown[left + WIDEST_SPRITE - 1 - __builtin_ctzll(pixels)] == row->look.of[TRAIT_COLOUR])
            return true;
    return false;
}

Damage look_damage(const Watch *watch, const Look *look, unsigned line, unsigned end)
{
    const FbModel *model = watch->runner->model;
    const int top = CLAMP((int)line - model->first_line, 0, model->height);
    const int left = MIN(look_left(look), model->width);
    return (Damage){watch->runner->number, left, top, MIN(look_width(look), model->width - left),
                    CLAMP((int)end - model->first_line, top, model->height) - top};
}

bool is_near_y(unsigned y, unsigned other)
{
    return distance_between(y, other) <= NEAR_Y;
}

bool is_near(const Look *look, const Look *other)
{
    return is_near_y(look->of[TRAIT_Y], other->of[TRAIT_Y]) &&
           ABS(look_left(look) - look_left(other)) <= NEAR_X;
}

bool is_among(const Shown shown[SPRITE_COUNT], unsigned own, const Look *look)
{
    for (unsigned number = 0; number < SPRITE_COUNT; number++)
        for (const Look *other = shown[number].looks; other < shown[number].looks + shown[number].count;
             other++)
            if (is_near(look, other) && (number == own || look->of[TRAIT_COLOUR] == other->of[TRAIT_COLOUR] ||
                                         look->of[TRAIT_POINTER] == other->of[TRAIT_POINTER]))
                return true;
    return false;
}

bool would_show(const Watch *watch, const Sprites *sprites, const Look *look)
{
    unsigned rows = 0;
    for (unsigned row = 0; row < SPRITE_ROWS && rows < LEAST_ROWS; row++)
        rows += look_pixels(sprites, look, look_bits(watch, look, row),
                            look->of[TRAIT_Y] + 1U + (row << look->of[TRAIT_TALL])) != 0;
    return look->of[TRAIT_ENABLED] && look->of[TRAIT_Y] < UINT8_MAX && rows == LEAST_ROWS;
}
