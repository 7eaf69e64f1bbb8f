#include "chips/tia_object.h"

/* Clocks that the start signal takes. */
enum { PLAYER_LEAD = 5, BAR_LEAD = 4 };

/* Missiles and the ball are both plain bars. */
static bool is_player(const TiaObject *object)
{
    return object->id <= TIA_P1;
}

static uint8_t copies_of(uint8_t nusiz)
{
    static const uint8_t COPIES[8] = {0x01, 0x03, 0x05, 0x07, 0x11, 0x01, 0x15, 0x01};
    return COPIES[nusiz & 7];
}

static bool starts_at(const TiaObject *object, unsigned count)
{
    return count % 16 == 0 && (object->copies >> count / 16 & 1);
}

static unsigned clocks_to_start(const TiaObject *object)
{
    for (unsigned count = (object->counter + 15U) & ~15U; count <= 64; count += 16)
        if (starts_at(object, count))
            return count - object->counter;
    return object->copies ? TIA_WIDTH - object->counter : TIA_WIDTH;
}

void tia_object_power_on(TiaObject *object, TiaObjectId id)
{
    *object = (TiaObject){.id = (uint8_t)id,
                          .counter = 4,
                          .count_at_pulse = 4,
                          .copies = 1,
                          .size = 1,
                          .next_size = 1,
                          .moving_size = 1};
}

/* A stretched player's shifter runs on a divided clock, and begins one pixel later. */
static int first_age(const TiaObject *object)
{
    return is_player(object) && object->size > 1;
}

static bool shifting(const TiaObject *object)
{
    return object->drawing && object->age >= first_age(object);
}

bool tia_object_hold(TiaObject *object)
{
    object->held = shifting(object) && (!is_player(object) || (object->pattern << object->bit & 0x80));
    return shifting(object);
}

static void shift_player(TiaObject *player)
{
    const int shown = ++player->age - first_age(player);
    if (shown > 0 && (shown & (player->size - 1)) == 0 && ++player->bit == 8)
        player->drawing = false;
    if (shown >= 0 && player->resize_in > 0 && --player->resize_in == 0)
        player->size = player->next_size;
}

/* A pulse that falls on a visible pixel moves nothing, but it swallows or hastens a bar that is just
 * starting. This makes the stars of Cosmic Ark. `phase` counts from the last pulse. */
static void meet_pulse(TiaObject *bar, unsigned phase, bool disturbed)
{
    bar->moving_size = phase == 2 ? 0 : phase == 3 && bar->size == 1 ? 2 : bar->size;
    if (disturbed && phase == 3 && bar->size < 4)
        bar->age++;
}

static void clock_bar(TiaObject *bar, unsigned phase, bool starting)
{
    const bool disturbed = bar->moving && phase != TIA_PULSE;
    if (starting) {
        bar->age = -BAR_LEAD;
        if (bar->id == TIA_BL)
            meet_pulse(bar, (TIA_WIDTH - bar->count_at_pulse) % 4U, disturbed);
        return;
    }
    if (bar->id != TIA_BL && bar->age == -1)
        meet_pulse(bar, disturbed ? (phase + 1) % 4 : 0, disturbed);
    const bool pinched = bar->id == TIA_BL ? disturbed : bar->moving;
    if (++bar->age >= (pinched ? bar->moving_size : bar->size))
        bar->drawing = false;
}

static inline void clock_object(TiaObject *object, unsigned phase)
{
    const bool starting = starts_at(object, object->counter);
    object->drawing |= starting;
    object->counter = object->counter == TIA_WIDTH - 1 ? 0 : (uint8_t)(object->counter + 1);
    if (!object->drawing)
        return;
    if (!is_player(object)) {
        clock_bar(object, phase, starting);
    } else if (starting) {
        object->age = -PLAYER_LEAD;
        object->bit = 0;
    } else {
        shift_player(object);
    }
}

void tia_object_pulse(TiaObject *object)
{
    tia_object_hold(object);
    clock_object(object, TIA_PULSE);
}

static bool hastened_missile(const TiaObject *object, unsigned x)
{
    return object->moving && object->age == -1 && x % 4 == 2 && object->size < 4 &&
           (object->id == TIA_M0 || object->id == TIA_M1);
}

/* The common case: a whole copy that nothing disturbs. Returns the clocks it took, or 0 if it is not that. */
static unsigned draw_whole_copy(TiaObject *object, unsigned x, unsigned end, uint8_t *cover,
                                TiaStroke *stroke)
{
    const unsigned lead = 1U + (is_player(object) ? PLAYER_LEAD : BAR_LEAD) + (unsigned)first_age(object);
    const unsigned width = is_player(object) ? 8U * object->size : object->size;
    if (object->moving || object->resize_in > 0 || x + lead + width > end)
        return 0;
    *stroke = (TiaStroke){(uint8_t)(x + lead), (uint8_t)width, 0};
    if (object->pattern != 0)
        for (unsigned pixel = 0; pixel < width; pixel++)
            if (object->pattern << pixel / object->size & 0x80)
                cover[x + lead + pixel] |= (uint8_t)(1U << object->id);
    object->counter = (uint8_t)(object->counter + lead + width);
    if (!is_player(object))
        meet_pulse(object, object->id == TIA_BL ? (TIA_WIDTH - object->count_at_pulse) % 4U : 0, false);
    return lead + width;
}

unsigned tia_object_draw(TiaObject *shared, unsigned x, unsigned end, uint8_t *cover, TiaStroke *strokes)
{
    TiaObject object = *shared; /* a copy, because `cover` could alias it */
    unsigned count = 0;
    bool in_stroke = false;
    while (x < end) {
        if (!object.drawing) {
            const unsigned idle = clocks_to_start(&object);
            const unsigned skipped = idle < end - x ? idle : end - x;
            object.counter = (uint8_t)((object.counter + skipped) % TIA_WIDTH);
            x += skipped;
            if (x == end)
                break;
            const unsigned taken = draw_whole_copy(&object, x, end, cover, &strokes[count]);
            x += taken;
            count += taken > 0;
            in_stroke = false;
            if (taken > 0)
                continue;
        }
        const bool shows = shifting(&object) || (object.drawing && hastened_missile(&object, x));
        if (shows) {
            const int skipped = object.age - first_age(&object);
            if (!in_stroke)
                strokes[count++] = (TiaStroke){(uint8_t)x, 0, (uint8_t)(skipped > 0 ? skipped : 0)};
            strokes[count - 1].width++;
            if (object.pattern << object.bit & 0x80)
                cover[x] |= (uint8_t)(1U << object.id);
        }
        in_stroke = shows;
        clock_object(&object, x++ % 4);
    }
    *shared = object;
    return count;
}

/* The width is timed by the counter's low bits, which the reset clears under a missile being drawn. */
static void reset_visible_missile(TiaObject *missile, unsigned head_start)
{
    if (missile->size >= 4)
        missile->age = (int8_t)((missile->size == 8 && missile->age >= 4 ? 4 : 0) + (int)head_start);
    else if (head_start > 0)
        missile->drawing = missile->age >= missile->size;
    else if (missile->size == 2 && missile->age == 0)
        missile->age = 1;
}

/* Only the ball starts at once. The others wait a whole turn, unless a start is already on its way: that
 * one is timed afresh. */
void tia_object_reset(TiaObject *object, unsigned head_start)
{
    object->counter = (uint8_t)(1 + head_start);
    object->drawing |= object->id == TIA_BL;
    if (!object->drawing)
        return;
    if (is_player(object)) {
        if (object->age < -1)
            object->age = (int8_t)((int)head_start - PLAYER_LEAD);
    } else if (object->id == TIA_BL || object->age < 0) {
        object->age = (int8_t)((int)head_start - BAR_LEAD);
    } else {
        reset_visible_missile(object, head_start);
    }
}

/* Clocks until a player under way takes its new size, or 0 for at once. The shifter's clock cannot change
 * its rate in mid-bit. */
static unsigned resize_delay(TiaObject *player, bool blanking)
{
    const int lateness = player->age - blanking;
    if (player->size > 1 && player->next_size > 1) {
        const int into_bit = (player->age - 1) % player->size;
        return player->age < 1 || (blanking && into_bit == 0) ? 0 : (unsigned)(player->size - into_bit + 1);
    }
    if (lateness < -2)
        return 0;
    if (player->size == 1)
        return blanking && lateness > -2 ? 1 : 2;
    if (lateness < 0) {
        player->age--;
        return 0;
    }
    return blanking ? 1 : 2;
}

static void resize_player(TiaObject *player, uint8_t nusiz, bool blanking)
{
    const uint8_t old_copies = player->copies;
    player->copies = copies_of(nusiz);
    /* A start decoded in the last two clocks is lost if its copy no longer exists. */
    const int clocks_ago = player->age + PLAYER_LEAD + 1;
    if (player->drawing && clocks_ago <= 2 && player->copies != old_copies)
        player->drawing = starts_at(player, (unsigned)(player->counter + TIA_WIDTH - clocks_ago) % TIA_WIDTH);

    player->next_size = (nusiz & 7) == 5 ? 2 : (nusiz & 7) == 7 ? 4 : 1;
    if (player->next_size == player->size)
        return;
    const unsigned delay = player->drawing ? resize_delay(player, blanking) : 0;
    if (delay == 0)
        player->size = player->next_size;
    else
        player->resize_in = (uint8_t)delay;
}

void tia_object_resize(TiaObject *object, uint8_t value, bool blanking)
{
    if (is_player(object)) {
        resize_player(object, value, blanking);
        return;
    }
    object->size = (uint8_t)(1U << (value >> 4 & 3));
    if (object->id == TIA_BL)
        return;
    if (object->copies != 0)
        object->copies = copies_of(value);
    if (object->age >= object->size)
        object->drawing = false;
}

void tia_missile_lock(TiaObject *missile)
{
    missile->copies = 0;
}

void tia_missile_release(TiaObject *missile, const TiaObject *player, uint8_t nusiz)
{
    const int middle = player->size == 1 ? 5 : player->size == 2 ? 8 : 12;
    missile->counter = (uint8_t)((player->counter + TIA_WIDTH - middle) % TIA_WIDTH);
    missile->copies = copies_of(nusiz);
}
