#include "check/c64/sprites.h"

#include "chips/vic.h"

enum { FIRST_OPENING_LINE = 248, SHORT_WINDOW_TOP = 55, SHORT_WINDOW_BOTTOM = 247, WINDOW_BOTTOM = 251 };
enum { GHOST_LINE = 256 }; /* from here on, a low Y matches a second time */

/* Sprite n has the register `stride` * n further on; or, with no stride, bit n of it. */
static const struct {
    uint8_t number, stride, bits;
} REGISTER_OF[TRAITS] = {
    [TRAIT_X] = {VIC_SPRITE_X, 2, 0xFF},           [TRAIT_X_HIGH] = {VIC_SPRITE_X_HIGH, 0, 1},
    [TRAIT_COLOUR] = {VIC_SPRITE_COLOUR, 1, 0x0F}, [TRAIT_MULTICOLOUR] = {VIC_SPRITE_MULTICOLOUR, 0, 1},
    [TRAIT_WIDE] = {VIC_SPRITE_WIDE, 0, 1},        [TRAIT_TALL] = {VIC_SPRITE_TALL, 0, 1},
    [TRAIT_Y] = {VIC_SPRITE_Y, 2, 0xFF},           [TRAIT_ENABLED] = {VIC_SPRITE_ENABLE, 0, 1},
};

static unsigned register_of(Trait trait, unsigned sprite)
{
    return REGISTER_OF[trait].number + REGISTER_OF[trait].stride * sprite;
}

static uint8_t trait_in(uint8_t value, Trait trait, unsigned sprite)
{
    return (uint8_t)(value >> (REGISTER_OF[trait].stride == 0 ? sprite : 0) & REGISTER_OF[trait].bits);
}

static bool writes_vic(const FbEvent *event)
{
    return event->kind == FB_EVENT_REGISTER && event->write.number < VIC_REGISTERS;
}

void vic_registers_at_start(const Watch *watch, uint8_t *registers)
{
    const FbAddress first = {.space = FB_SPACE_REGISTER, .cell = C64_VIC};
    for (int number = 0; number < VIC_REGISTERS; number++)
        registers[number] = runner_peek(watch->runner, first, number);
    for (size_t i = watch->index.signals.count; i-- > 0;) {
        const FbEvent *event = watch->index.signals.at[i];
        if (writes_vic(event))
            registers[event->write.number] = event->write.previous;
    }
}

static void find_window(Sprites *sprites, const Watch *watch, uint8_t control)
{
    uint8_t at_top = control;
    uint8_t at_bottom = control;
    bool opened = false;
    FOR_EACH_EVENT (event, watch->index.signals) {
        if (!writes_vic(event) || event->write.number != VIC_CONTROL_Y || event->line >= WINDOW_BOTTOM)
            continue;
        if (event->line < C64_SCREEN_LINE)
            at_top = event->value;
        if (event->line < FIRST_OPENING_LINE)
            at_bottom = event->value;
        else
            opened = at_bottom & ~event->value & VIC_RSEL;
    }
    const FbModel *model = watch->runner->model;
    sprites->top = opened ? model->first_line : at_top & VIC_RSEL ? C64_SCREEN_LINE : SHORT_WINDOW_TOP;
    sprites->bottom = opened                 ? MIN((unsigned)model->first_line + model->height, model->lines)
                      : !(at_top & VIC_DEN)  ? 0
                      : at_bottom & VIC_RSEL ? WINDOW_BOTTOM
                                             : SHORT_WINDOW_BOTTOM;
}

static void set(Sprites *sprites, unsigned number, Trait trait, const FbEvent *event)
{
    Sprite *sprite = &sprites->of[number];
    const Setting setting = {event, (uint8_t)trait, trait_in(event->value, trait, number),
                             sprite->last.of[trait]};
    if (setting.value != setting.previous || trait == TRAIT_Y)
        g_array_append_val(sprite->settings, setting);
    sprite->last.of[trait] = setting.value;
}

static void take_write(Sprites *sprites, const FbEvent *event)
{
    for (Trait trait = TRAIT_X; trait < TRAITS; trait++) {
        const unsigned offset = (unsigned)event->write.number - REGISTER_OF[trait].number;
        const unsigned stride = REGISTER_OF[trait].stride;
        if (offset < stride * SPRITE_COUNT && offset % stride == 0)
            set(sprites, offset / stride, trait, event);
        for (unsigned number = 0; stride == 0 && offset == 0 && number < SPRITE_COUNT; number++)
            set(sprites, number, trait, event);
    }
}

/* Returns the first signal that is not before `end`. */
static size_t take_writes(Sprites *sprites, Events signals, size_t next, const FbEvent *end)
{
    for (; next < signals.count && signals.at[next] < end; next++)
        if (writes_vic(signals.at[next]))
            take_write(sprites, signals.at[next]);
    return next;
}

/* A row's pointer is fetched first; its other traits count as they are when it shows. */
static void take_row(Sprites *sprites, const FbEvent *event)
{
    Sprite *sprite = &sprites->of[event->fetch.object % SPRITE_COUNT];
    SpriteRow *row = &sprite->rows[event->fetch.line];
    if (event->fetch.object >= C64_FETCH_POINTER) {
        *row = (SpriteRow){event, sprite->last, event->fetch.row, false};
        row->look.of[TRAIT_POINTER] = event->value;
        row->look.pointer_cell = event->fetch.cell;
    } else {
        memcpy(row->look.of + TRAIT_X, sprite->last.of + TRAIT_X, TRAIT_TALL - TRAIT_X);
        row->is_crunched = event->fetch.cell % 64 % 3 != 0;
    }
}

static bool enables_any(const Watch *watch)
{
    FOR_EACH_EVENT (event, watch->index.signals)
        if (writes_vic(event) && event->write.number == VIC_SPRITE_ENABLE && event->value != 0)
            return true;
    return false;
}

static void take_events(Sprites *sprites, const Watch *watch, Events fetches)
{
    size_t next = 0;
    FOR_EACH_EVENT (event, fetches) {
        if (event->fetch.object == C64_FETCH_MATRIX) {
            sprites->screen_cells[event->fetch.line] = (event->fetch.cell & ~0x3FFU) + 1;
        } else if (event->fetch.object < C64_FETCH_PIXELS && event->fetch.line > 0) {
            next = take_writes(sprites, watch->index.signals, next, event);
            take_row(sprites, event);
        }
    }
    const FbTrace *trace = &watch->runner->trace;
    take_writes(sprites, watch->index.signals, next, trace->events + trace->count);
}

/* One write may be for the next use; more are an effect's, which lets the chip take what it will. */
static void mark_driven_uses(Sprite *sprite)
{
    for (Use *use = sprite->uses; use < sprite->uses + sprite->use_count; use++) {
        unsigned lines = 0;
        unsigned last_line = use->y;
        for (unsigned i = 0; i < sprite->settings->len; i++) {
            const Setting *setting = setting_at(sprite, i);
            if (setting->trait == TRAIT_Y && setting->value != setting->previous &&
                setting->event->line > last_line && setting->event->line < use->end) {
                lines++;
                last_line = setting->event->line + 1U;
            }
        }
        use->is_effect |= lines > 1;
    }
}

/* What runs on from the frame before is left out. */
static void find_uses(const Watch *watch, const Sprites *sprites, Sprite *sprite)
{
    Use *use = NULL;
    unsigned repeats = 0;
    for (unsigned line = 2; line < SPRITE_LINES; line++) {
        const SpriteRow *row = &sprite->rows[line];
        if (row->fetch == NULL)
            continue;
        const SpriteRow *above = row - 1;
        if (above->fetch == NULL || (row->row == 0 && above->row == SPRITE_ROWS - 1)) {
            if (sprite->use_count == MOST_USES)
                return;
            use = &sprite->uses[sprite->use_count++];
            *use = (Use){.y = line - 1};
            repeats = 0;
        } else if (use != NULL) {
            repeats = row->row == above->row ? repeats + 1 : 0;
            use->is_effect |= repeats > 1 || (repeats == 0 && row->row != above->row + 1);
        } else {
            continue;
        }
        use->end = line + 1;
        use->is_effect |= row->is_crunched;
        use->is_seen = use->is_seen || row_is_seen(watch, sprites, sprite, line);
    }
}

static void list_uses(const Sprite *sprite, Shown *shown)
{
    shown->count = 0;
    for (const Use *use = sprite->uses; use < sprite->uses + sprite->use_count && use->y < GHOST_LINE;
         use++) {
        shown->looks[shown->count] = *use_look(sprite, use);
        shown->looks[shown->count++].of[TRAIT_Y] = (uint8_t)use->y;
    }
}

static void start(void *state, G_GNUC_UNUSED Watch *watch)
{
    Sprites *sprites = state;
    for (unsigned number = 0; number < SPRITE_COUNT; number++)
        sprites->of[number].settings = g_array_new(FALSE, FALSE, sizeof(Setting));
}

static void frame(void *state, Watch *watch)
{
    Sprites *sprites = state;
    uint8_t registers[VIC_REGISTERS];
    vic_registers_at_start(watch, registers);
    for (unsigned number = 0; number < SPRITE_COUNT; number++) {
        Sprite *sprite = &sprites->of[number];
        for (Trait trait = TRAIT_X; trait < TRAITS; trait++)
            sprite->first.of[trait] = trait_in(registers[register_of(trait, number)], trait, number);
        sprite->last = sprite->first;
        sprite->use_count = 0;
        g_array_set_size(sprite->settings, 0);
        for (unsigned line = 0; line < SPRITE_LINES; line++)
            sprite->rows[line].fetch = NULL;
    }
    memset(sprites->screen_cells, 0, sizeof sprites->screen_cells);
    find_window(sprites, watch, registers[VIC_CONTROL_Y]);
    take_events(sprites, watch,
                registers[VIC_SPRITE_ENABLE] != 0 || enables_any(watch)
                    ? watch->index.fetches
                    : (Events){watch->index.fetches.at, 0});
    for (unsigned number = 0; number < SPRITE_COUNT; number++) {
        find_uses(watch, sprites, &sprites->of[number]);
        mark_driven_uses(&sprites->of[number]);
        sprites->before[number] = sprites->now[number];
        list_uses(&sprites->of[number], &sprites->now[number]);
    }
}

static void finish(void *state, G_GNUC_UNUSED Watch *watch)
{
    Sprites *sprites = state;
    for (unsigned number = 0; number < SPRITE_COUNT; number++)
        g_array_unref(sprites->of[number].settings);
}

const Detector SPRITE_GATHERER = {sizeof(Sprites), start, frame, finish, 0};

bool is_multiplexer(const Sprites *sprites, unsigned own, FbAddress pc)
{
    for (unsigned number = 0; number < SPRITE_COUNT; number++) {
        const Sprite *sprite = &sprites->of[number];
        for (unsigned use = number != own; use < sprite->use_count; use++)
            for (unsigned i = 0; i < sprite->settings->len && sprite->uses[use].is_seen; i++) {
                const Setting *setting = setting_at(sprite, i);
                if (setting->trait == TRAIT_Y && setting->value == sprite->uses[use].y &&
                    same_place(setting->event->pc, pc) && !is_too_late_for(setting->event, setting->value))
                    return true;
            }
    }
    return false;
}
