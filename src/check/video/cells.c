#include "check/video/cells.h"

enum {
    DISPLAY_MEMORY = 8, /* frames for which a buffer that is not shown is still followed */
    LONGEST_PASS = 4,   /* frames; by then the wait has no bearing on where the beam is */
    REGULAR_PASSES = 4,
    REGULAR_FRAMES = 12,
    UNTIMED_FRAMES = 50,
    REGULAR_ROUNDS = 12 /* a picture may be unpacked in place in several */,
    MOST_CHANGES = 1 << 16,
    BACKGROUND_FRAMES = 16
};

void cells_start(Cells *cells, const Watch *watch)
{
    const Runner *runner = watch->runner;
    cells->rules = watch->checks->video;
    cells->cycle_pixels = (unsigned)watch->checks->beam.cycle_pixels;
    for (uint8_t layer = 0; layer < MOST_LAYERS && cells->rules->layers[layer].height > 0; layer++)
        cells->layer_of[cells->rules->layers[layer].object] = layer + 1;
    cells->frame_cycles = (uint64_t)runner->model->lines * runner->model->line_cycles;
    cells->words = runner->machine->ram_cells / WORD_CELLS;
    cells->cells = g_new0(Cell, runner->machine->ram_cells);
    cells->pending = g_new0(uint64_t, cells->words);
    cells->fetched = g_new0(uint64_t, cells->words);
    cells->fetched_before = g_new0(uint64_t, cells->words);
    cells->touched = g_new0(uint64_t, cells->words);
    cells->renewed = g_new0(uint64_t, cells->words);
    cells->displayed_in = g_new0(uint32_t, cells->words);
    cells->showings = g_array_new(FALSE, FALSE, sizeof(Showing));
    cells->showings_before = g_array_new(FALSE, FALSE, sizeof(Showing));
    cells->glimpses = g_array_new(FALSE, FALSE, sizeof(Glimpse));
}

void cells_clear(Cells *cells)
{
    g_free(cells->cells);
    g_free(cells->pending);
    g_free(cells->fetched);
    g_free(cells->fetched_before);
    g_free(cells->touched);
    g_free(cells->renewed);
    g_free(cells->displayed_in);
    g_array_unref(cells->showings);
    g_array_unref(cells->showings_before);
    g_array_unref(cells->glimpses);
}

/* A fetch's cells, a word of bits at a time. */
typedef struct {
    size_t word, last_word;
    uint64_t pattern, mask, last_mask;
} Bits;

static inline bool bits_begin(const Cells *cells, const FbFetch *fetch, Bits *bits)
{
    const uint32_t last = fetch->cell + (uint32_t)fetch->more * fetch->stride;
    if (cells->layer_of[fetch->object] == 0 || last >= cells->words * WORD_CELLS)
        return false;
    /* A stride is 1 or 8. */
    bits->pattern = fetch->stride > 1 ? UINT64_C(0x0101010101010101) << fetch->cell % 8 : UINT64_MAX;
    bits->word = fetch->cell / WORD_CELLS;
    bits->last_word = last / WORD_CELLS;
    bits->last_mask = UINT64_MAX >> (WORD_CELLS - 1 - last % WORD_CELLS);
    bits->mask = bits->pattern & UINT64_MAX << fetch->cell % WORD_CELLS &
                 (bits->word == bits->last_word ? bits->last_mask : UINT64_MAX);
    return true;
}

static inline bool bits_next(Bits *bits)
{
    bits->mask = bits->pattern & (++bits->word == bits->last_word ? bits->last_mask : UINT64_MAX);
    return bits->word <= bits->last_word;
}

static Spot spot_in(const Cells *cells, const Watch *watch, const FbFetch *fetch, uint32_t cell)
{
    const uint32_t along = (cell - fetch->cell) / MAX(fetch->stride, 1U);
    return (Spot){(int16_t)(fetch->x + (int)(along * fetch->width)),
                  (int16_t)(fetch->line - watch->runner->model->first_line), fetch->width,
                  (uint8_t)(cells->layer_of[fetch->object] - 1)};
}

static uint64_t clock_at(const Cells *cells, const FbEvent *fetch, Spot spot)
{
    return fetch->clock + (unsigned)(spot.x - fetch->fetch.x) / cells->cycle_pixels;
}

uint32_t cells_pixels(const Cells *cells, const Watch *watch, Spot spot)
{
    const FbModel *model = watch->runner->model;
    const int x = CLAMP(spot.x, 0, model->width - spot.width);
    uint64_t hash = 0;
    for (int y = MAX(spot.y, 0); y < MIN(spot.y + (int)spot_height(cells, spot), model->height); y++) {
        for (unsigned part = 0; part + sizeof hash <= spot.width; part += sizeof hash) {
            uint64_t eight;
            memcpy(&eight, watch->runner->frame.pixels + y * model->width + x + part, sizeof eight);
            hash = (hash + eight) * UINT64_C(0x9E3779B97F4A7C15);
            hash ^= hash >> 32;
        }
    }
    return (uint32_t)hash;
}

static void show(Cells *cells, const Watch *watch, const FbEvent *fetch, uint32_t number, bool is_partial)
{
    const uint32_t frame = (uint32_t)watch->runner->number + 1;
    Cell *cell = &cells->cells[number];
    const Spot spot = spot_in(cells, watch, &fetch->fetch, number);
    const FbModel *model = watch->runner->model;
    cell->came_round = cell->shown_in > 0 && (abs(spot.x - cell->spot.x) > model->width * 3 / 8 ||
                                              abs(spot.y - cell->spot.y) > model->height * 5 / 8);
    cell->spot = spot;
    cell->was_partial = is_partial;
    if (is_partial && cell->lasted < cells->frame_cycles * 7 / 8)
        cell->raced_in = frame;
    const uint32_t earlier = cell->shown_in == frame ? cell->showing : 0;
    cell->showing = earlier;
    cell->shown_in = frame;
    if (cell->change.value == cell->shown)
        return;
    const uint32_t pixels =
        cell_is_raced(cell, frame - 1) ? ~cell->pixels : cells_pixels(cells, watch, cell->spot);
    const Showing showing = {cell->change, number,    earlier, cell->spot, clock_at(cells, fetch, cell->spot),
                             cell->shown,  is_partial};
    g_array_append_val(cells->showings, showing);
    cell->showing = cells->showings->len;
    cell->looked_same = pixels == cell->pixels;
    cell->pixels = pixels;
    cell->shown = cell->change.value;
}

static inline void take_fetch(Cells *cells, const Watch *watch, const FbEvent *fetch)
{
    Bits bits;
    for (bool more = bits_begin(cells, &fetch->fetch, &bits); more; more = bits_next(&bits)) {
        const uint64_t fetched = cells->fetched[bits.word];
        cells->fetched[bits.word] = fetched | bits.mask;
        cells->renewed[bits.word] ^= (cells->renewed[bits.word] ^ cells->touched[bits.word]) & bits.mask;
        cells->touched[bits.word] &= ~bits.mask;
        for (uint64_t due = cells->pending[bits.word] & bits.mask; due != 0; due &= due - 1) {
            const unsigned bit = (unsigned)__builtin_ctzll(due);
            cells->pending[bits.word] &= ~(UINT64_C(1) << bit);
            show(cells, watch, fetch, (uint32_t)(bits.word * WORD_CELLS + bit), fetched >> bit & 1);
        }
    }
}

void cells_visit_pending(const Cells *cells, const Watch *watch, const FbEvent *fetch, CellVisitor visit,
                         void *context)
{
    Bits bits;
    for (bool more = bits_begin(cells, &fetch->fetch, &bits); more; more = bits_next(&bits)) {
        for (uint64_t due = cells->pending[bits.word] & bits.mask; due != 0; due &= due - 1) {
            const uint32_t cell = (uint32_t)(bits.word * WORD_CELLS) + (unsigned)__builtin_ctzll(due);
            const Spot spot = spot_in(cells, watch, &fetch->fetch, cell);
            visit(context, cell, spot, clock_at(cells, fetch, spot));
        }
    }
}

static bool is_regular(Cells *cells, Cell *cell, const Change *change, uint32_t frame)
{
    Painter *painter = painter_of(cells, change->pc);
    if (painter->last != frame) {
        if (frame - painter->last > LONGEST_REST || painter->passes == 0)
            *painter = (Painter){.since = frame};
        painter->passes += painter->passes == 0 || (painter->passes < REGULAR_PASSES && change->is_timed &&
                                                    painter->pass != change->pass);
        painter->pass = change->pass;
        painter->last = frame;
    }
    if (++painter->changes == MOST_CHANGES) {
        painter->changes /= 2;
        painter->undoings /= 2;
        painter->covers /= 2;
        painter->steps_shown /= 2;
        painter->steps_unseen /= 2;
    }
    if (cell->written_in != frame)
        cell->rounds =
            frame - cell->written_in > LONGEST_REST ? 0 : (uint8_t)MIN(cell->rounds + 1, REGULAR_ROUNDS);
    cell->written_in = frame;
    const uint32_t age = frame - painter->since;
    return (painter->passes == REGULAR_PASSES && age >= REGULAR_FRAMES) ||
           (cell->rounds == REGULAR_ROUNDS && age >= UNTIMED_FRAMES);
}

/* Erasing is such a step, and so is drawing a background that something will cover. */
static bool was_step(const Cells *cells, const Cell *cell, const Change *next, uint64_t lasted)
{
    /* A late loop may skip its wait, so a change a frame later is likely its next turn's. */
    if (next->is_timed && next->pass == cell->change.pass)
        return next->value == cell->before || lasted < cells->frame_cycles * 7 / 8;
    if (cell->ended_step && next->is_timed)
        return false;
    if (next->value == cell->before && !next->is_timed)
        return lasted < cells->frame_cycles * 3 / 4 && lasted < UINT64_C(2) * cell->lasted;
    return lasted < cells->frame_cycles * 3 / 4 && lasted < cell->lasted / (next->is_timed ? 1 : 2);
}

static void end_step(Cells *cells, const Watch *watch, uint32_t number, const Change *next, bool was_shown)
{
    Cell *cell = &cells->cells[number];
    Painter *painter = painter_of(cells, cell->change.pc);
    painter_of(cells, next->pc)->covers += was_shown ? -1 : 1;
    ++*(was_shown ? &painter->steps_shown : &painter->steps_unseen);
    const Glimpse glimpse = {
        cell->change, *next,        number,   was_shown ? cell->shown_in - 1 : watch->runner->number,
        cell->spot,   cell->before, was_shown};
    cell->undone_clock = was_shown ? cell->change.clock : cell->undone_clock;
    const bool is_missed = cell->shown_in > 0 && next->value == cell->before &&
                           painter->steps_shown > 2 * painter->steps_unseen &&
                           4 * painter->steps_shown > painter->changes;
    if (was_shown ? !cell->was_partial && !cell->looked_same && !cell->came_round : is_missed)
        g_array_append_val(cells->glimpses, glimpse);
}

static inline uint8_t stored(const Cells *cells, const FbEvent *write)
{
    const bool is_nibble = write->access.address.cell - cells->rules->first_nibble < cells->rules->nibbles;
    return is_nibble ? write->value & 0x0F : write->value;
}

static bool was_just_read(const Watch *watch, const FbEvent *write)
{
    enum { NEAR_EVENTS = 8 };
    for (const FbEvent *event = write - MIN(write - watch->runner->trace.events, NEAR_EVENTS); event < write;
         event++)
        if (event->kind == FB_EVENT_READ && same_place(event->access.address, write->access.address))
            return true;
    return false;
}

static void take_write(Cells *cells, const Watch *watch, const FbEvent *write, const Stretch *stretch)
{
    const uint32_t frame = (uint32_t)watch->runner->number + 1;
    const uint32_t number = write->access.address.cell;
    Cell *cell = &cells->cells[number];
    Change change = {write->clock,
                     write->pc,
                     stretch->pass,
                     stretch->began > 0 && write->clock < stretch->began + LONGEST_PASS * cells->frame_cycles,
                     false,
                     write->access.role == FB_ROLE_STACK,
                     stored(cells, write),
                     false};
    change.is_regular = is_regular(cells, cell, &change, frame) && !is_firmware(watch, write->pc);
    uint64_t *pending = &cells->pending[number / WORD_CELLS];
    const uint64_t bit = UINT64_C(1) << number % WORD_CELLS;
    const bool was_shown = !(*pending & bit);
    /* It may have been changed while it was not followed. */
    const bool is_known = cell->is_known && cell->change.value == write->access.previous;
    const uint64_t lasted = is_known ? write->clock - cell->change.clock : UINT32_MAX;
    if (is_known && was_shown && cell->was_partial && lasted < cells->frame_cycles * 7 / 8)
        cell->raced_in = frame;
    painter_of(cells, write->pc)->undoings +=
        is_known && change.value == cell->before && was_just_read(watch, write);
    cell->ended_step = is_known && was_step(cells, cell, &change, lasted);
    change.redraws = cell->ended_step && !was_shown;
    if (cell->ended_step)
        end_step(cells, watch, number, &change, was_shown);
    cell->shown = was_shown ? write->access.previous : cell->shown;
    cell->before = write->access.previous;
    cell->lasted = (uint32_t)MIN(lasted, UINT32_MAX);
    cell->change = change;
    cell->is_known = true;
    *pending |= bit;
}

static inline bool changes_picture(const Cells *cells, const FbEvent *write, uint32_t frame)
{
    if (stored(cells, write) == write->access.previous || write->access.address.space != FB_SPACE_RAM)
        return false;
    const size_t word = write->access.address.cell / WORD_CELLS;
    return cells->fetched[word] != 0 ||
           (cells->displayed_in[word] > 0 && frame - cells->displayed_in[word] < DISPLAY_MEMORY);
}

void cells_follow(Cells *cells, const Watch *watch)
{
    const uint32_t frame = (uint32_t)watch->runner->number + 1;
    uint64_t *spent = cells->fetched_before;
    cells->fetched_before = cells->fetched;
    cells->fetched = memset(spent, 0, cells->words * sizeof *spent);
    for (size_t word = 0; word < cells->words; word++)
        if (cells->fetched_before[word] != 0)
            cells->displayed_in[word] = frame - 1;
    GArray *oldest = cells->showings_before;
    cells->showings_before = cells->showings;
    cells->showings = g_array_set_size(oldest, 0);
    g_array_set_size(cells->glimpses, 0);

    const Stretch *stretch = watch->passes.at;
    const FbEvent *const *fetch = watch->index.fetches.at;
    const FbEvent *const *last_fetch = fetch + watch->index.fetches.count;
    FOR_EACH_EVENT (write, watch->index.writes) {
        for (; fetch < last_fetch && *fetch < write; fetch++)
            take_fetch(cells, watch, *fetch);
        if (write->access.address.space == FB_SPACE_RAM)
            cells->touched[write->access.address.cell / WORD_CELLS] |=
                UINT64_C(1) << write->access.address.cell % WORD_CELLS;
        if (!changes_picture(cells, write, frame))
            continue;
        while (stretch[1].from <= write)
            stretch++;
        take_write(cells, watch, write, stretch);
    }
    for (; fetch < last_fetch; fetch++)
        take_fetch(cells, watch, *fetch);
}

uint8_t cells_background(Cells *cells, const Watch *watch, unsigned layer)
{
    const uint64_t frame = watch->runner->number + 1;
    if (cells->backgrounds_in > 0 && frame - cells->backgrounds_in < BACKGROUND_FRAMES)
        return cells->backgrounds[layer];
    cells->backgrounds_in = frame;
    unsigned counts[MOST_LAYERS][UINT8_MAX + 1] = {0};
    FOR_EACH_EVENT (event, watch->index.fetches) {
        const FbFetch *fetch = &event->fetch;
        const unsigned of = cells->layer_of[fetch->object];
        for (unsigned i = fetch->more > 0 ? fetch->line % 4 : 0; of > 0 && i <= fetch->more; i += 4) {
            const uint8_t value = i == 0 ? event->value : ram_at(watch, fetch->cell + i * fetch->stride);
            if (++counts[of - 1][value] > counts[of - 1][cells->backgrounds[of - 1]])
                cells->backgrounds[of - 1] = value;
        }
    }
    return cells->backgrounds[layer];
}

Moment change_moment(const Watch *watch, const Change *change)
{
    FOR_EACH_EVENT (write, watch->index.writes)
        if (write->clock == change->clock)
            return moment_of(watch, write);
    const FbEvent *first = watch->runner->trace.events;
    const FbModel *model = watch->runner->model;
    const uint64_t length = (uint64_t)model->lines * model->line_cycles;
    const uint64_t ago = first->clock - MIN(first->clock, change->clock);
    const uint64_t frames = MIN((ago + length - 1) / length, watch->runner->number);
    const uint64_t along = (length - ago % length + first->cycle) % length;
    return (Moment){change->pc, watch->runner->number - frames, (uint16_t)(along / model->line_cycles),
                    (uint8_t)(along % model->line_cycles)};
}
