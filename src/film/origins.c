#include "film/origins.h"

#include "film/raster.h"
#include "film/rows.h"

typedef struct {
    GArray *fetches, *settings, *strokes;
} Line;

struct Origins {
    const Runner *runner;
    const Optics *optics;
    Raster raster;
    Cast *cast;
    void *state;
    Held *memory;
    uint32_t *actors; /* for each event of the frame that has one */
    Held registers[VIDEO_REGISTERS], first_registers[VIDEO_REGISTERS];
    uint8_t *last_picture; /* whose foot may lie in this frame's first lines */
    GArray *fetched;       /* of Held: the bytes of all this frame's fetches */
    Line lines[MOST_LINES];
    unsigned line_count;
};

Origins *origins_new(const Runner *runner, Cast *cast)
{
    const Optics *optics = optics_for(runner->machine);
    Origins *origins = g_new(Origins, 1);
    *origins = (Origins){runner,
                         optics,
                         raster_of(runner->machine, runner->model),
                         cast,
                         g_malloc0(optics->state_size),
                         g_new0(Held, runner->machine->ram_cells),
                         g_new(uint32_t, runner->machine->max_events),
                         .last_picture = g_memdup2(runner->frame.pixels, runner_picture_size(runner)),
                         .fetched = g_array_new(FALSE, FALSE, sizeof(Held))};
    for (Line *line = origins->lines; line < origins->lines + MOST_LINES; line++)
        *line = (Line){g_array_sized_new(FALSE, FALSE, sizeof(Fetched), 1),
                       g_array_sized_new(FALSE, FALSE, sizeof(Setting), 1),
                       g_array_new(FALSE, FALSE, sizeof(Stroke))};
    for (unsigned i = 0; i < optics->readable_registers; i++)
        origins->registers[i].value = runner_peek(
            runner, (FbAddress){.space = FB_SPACE_REGISTER, .cell = optics->first_register + i}, 0);
    g_hash_table_remove_all(cast->standing);
    origins_resync(origins);
    return origins;
}

void origins_resync(Origins *origins)
{
    for (uint32_t cell = 0; cell < origins->runner->machine->ram_cells; cell++) {
        const uint8_t value =
            runner_peek(origins->runner, (FbAddress){.space = FB_SPACE_RAM, .cell = cell}, 0);
        if (value == origins->memory[cell].value)
            continue;
        origins->memory[cell] = (Held){NOBODY, value};
        cast_note_write(origins->cast, cell);
    }
}

uint32_t origins_actor(const Origins *origins, const FbEvent *event)
{
    return origins->actors[event - origins->runner->trace.events];
}

static Line *line_numbered(Origins *origins, unsigned number)
{
    number = MIN(number, MOST_LINES - 1);
    origins->line_count = MAX(origins->line_count, number + 1);
    return &origins->lines[number];
}

static Held held_in(const Origins *origins, uint32_t cell)
{
    const uint32_t cells = (uint32_t)origins->runner->machine->ram_cells;
    return cell < cells
               ? origins->memory[cell]
               : (Held){NOBODY, runner_peek(origins->runner,
                                            (FbAddress){.space = FB_SPACE_ROM, .cell = cell - cells}, 0)};
}

static void note_fetch(Origins *origins, const FbEvent *event)
{
    const FbFetch *fetch = &event->fetch;
    const Optics *optics = origins->optics;
    const Fetched fetched = {*fetch, event->value, origins->fetched->len, NULL};
    g_array_append_val(line_numbered(origins, fetch->line)->fetches, fetched);
    const unsigned size = optics->fetches_registers    ? 0
                          : optics->fetch_size != NULL ? optics->fetch_size(fetch)
                                                       : fetch->more + 1U;
    g_array_set_size(origins->fetched, fetched.first + size);
    for (unsigned i = 0; i < size; i++)
        g_array_index(origins->fetched, Held, fetched.first + i) =
            held_in(origins, fetch->cell + i * MAX(fetch->stride, 1));
}

static void note_setting(Origins *origins, const FbEvent *event, uint32_t writer)
{
    const Raster *raster = &origins->raster;
    const int spot = MAX(raster_spot_of(raster, event) + raster_delay_of(raster, event), 0);
    const Setting setting = {
        event->write.number, spot % raster->width + raster->left, {writer, event->value}};
    g_array_append_val(line_numbered(origins, (unsigned)(spot / raster->width))->settings, setting);
}

static void note_write(Origins *origins, const FbEvent *event, uint32_t writer)
{
    const uint32_t cell = event->access.address.cell;
    const bool is_nibble = cell - origins->optics->first_nibble < origins->optics->nibbles;
    origins->memory[cell] = (Held){writer, is_nibble ? event->value & 0x0F : event->value};
    cast_note_write(origins->cast, cell);
}

/* Only instructions that write or stall are cast. */
static void follow_events(Origins *origins)
{
    const Runner *runner = origins->runner;
    const FbEvent *instruction = NULL;
    uint32_t actor = NOBODY;
    for (size_t i = 0; i < runner->trace.count; i++) {
        const FbEvent *event = &runner->trace.events[i];
        if (event->kind == FB_EVENT_INSTRUCTION || event->kind == FB_EVENT_INTERRUPT) {
            instruction = event;
            actor = NOBODY;
        }
        if (event->kind == FB_EVENT_FETCH)
            note_fetch(origins, event);
        if (event->kind == FB_EVENT_INSTRUCTION || event->kind == FB_EVENT_READ ||
            event->kind == FB_EVENT_FETCH || event->kind == FB_EVENT_SYNC)
            continue;
        if (actor == NOBODY)
            actor = instruction != NULL ? cast_number(origins->cast, runner, instruction)
                                        : cast_number_at(origins->cast, runner, event->pc);
        origins->actors[i] = actor;
        if (event->kind == FB_EVENT_WRITE && event->access.address.space == FB_SPACE_RAM)
            note_write(origins, event, actor);
        if (event->kind == FB_EVENT_REGISTER)
            note_setting(origins, event, actor);
    }
}

static const uint8_t *pixels_of_line(const Origins *origins, unsigned line)
{
    const FbModel *model = origins->runner->model;
    const unsigned row = line - model->first_line;
    const unsigned foot_row = row + model->lines;
    return line < model->first_line
               ? (foot_row < model->height ? origins->last_picture + foot_row * model->width : NULL)
           : row < model->height ? origins->runner->frame.pixels + row * model->width
                                 : NULL;
}

static void trace_lines(Origins *origins)
{
    memcpy(origins->first_registers, origins->registers, sizeof origins->registers);
    for (unsigned number = 0; number < origins->line_count; number++) {
        const Line *line = &origins->lines[number];
        Fetched *fetches = &g_array_index(line->fetches, Fetched, 0);
        for (unsigned i = 0; i < line->fetches->len && !origins->optics->fetches_registers; i++)
            fetches[i].bytes = &g_array_index(origins->fetched, Held, fetches[i].first);
        const Scanline scanline = {number < origins->runner->frame.lines ? pixels_of_line(origins, number)
                                                                         : NULL,
                                   fetches,
                                   &g_array_index(line->settings, Setting, 0),
                                   line->fetches->len,
                                   line->settings->len,
                                   origins->registers};
        origins->optics->trace_line(origins->state, &scanline, line->strokes);
        for (unsigned i = 0; i < scanline.setting_count; i++)
            origins->registers[scanline.settings[i].number] = scanline.settings[i].held;
    }
}

void origins_watch(Origins *origins)
{
    const Runner *runner = origins->runner;
    for (Line *line = origins->lines; line < origins->lines + origins->line_count; line++) {
        g_array_set_size(line->fetches, 0);
        g_array_set_size(line->settings, 0);
        g_array_set_size(line->strokes, 0);
    }
    g_array_set_size(origins->fetched, 0);
    origins->line_count = MIN(runner->frame.lines, MOST_LINES);
    follow_events(origins);
    trace_lines(origins);
    memcpy(origins->last_picture, runner->frame.pixels, runner_picture_size(runner));
}

const GArray *origins_strokes(const Origins *origins, unsigned line)
{
    return origins->lines[line].strokes;
}

const Held *origins_first_registers(const Origins *origins)
{
    return origins->first_registers;
}

void origins_free(Origins *origins)
{
    for (Line *line = origins->lines; line < origins->lines + MOST_LINES; line++) {
        g_array_unref(line->fetches);
        g_array_unref(line->settings);
        g_array_unref(line->strokes);
    }
    g_array_unref(origins->fetched);
    g_free(origins->last_picture);
    g_free(origins->memory);
    g_free(origins->actors);
    g_free(origins->state);
    g_free(origins);
}
