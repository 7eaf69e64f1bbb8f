#include "film/exposure.h"

#include "check/pace/profile.h"
#include "film/raster.h"

enum { MOST_ROUTINES = 16 };

typedef enum {
    MARK_VIDEO,
    MARK_WRITE,
    MARK_INTERRUPT,
    MARK_STALL /* + FbStallCause */,
    MARK_KINDS = 8
} MarkKind;

/* What a run of strokes has that the last of its role had not. */
enum { HAS_PLACE = 1, HAS_SHAPE = 2, HAS_MASK = 4, STROKE_FLAGS = 8, MOST_ROLES = 32 };

/* Runs of one colour. */
static void expose_pixels(const Runner *runner, Rows *rows, unsigned frame, GByteArray *row)
{
    const FbModel *model = runner->model;
    for (unsigned y = 0; y < model->height; y++) {
        const uint8_t *pixels = runner->frame.pixels + (size_t)y * model->width;
        for (unsigned x = 0, end = 0; x < model->width; x = end) {
            while (end < model->width && pixels[end] == pixels[x])
                end++;
            row_put(row, (end - x - 1) * model->colours + pixels[x]);
        }
        rows_set(rows, TRACK_PIXELS, frame, y, row);
    }
}

typedef struct {
    const FbEvent *event;
    const FbEvent *taken; /* of a write: its REGISTER, or NULL */
    uint32_t actor;
} Mark;

static int by_line(const void *a, const void *b)
{
    return ((const Mark *)a)->event->line - ((const Mark *)b)->event->line;
}

static GArray *find_marks(const Camera *camera)
{
    const FbTrace *trace = &camera->runner->trace;
    GArray *marks = g_array_new(FALSE, FALSE, sizeof(Mark));
    unsigned write = G_MAXUINT; /* this instruction's last, until the video chip takes it */
    for (const FbEvent *event = trace->events; event < trace->events + trace->count; event++) {
        const bool is_write =
            event->kind == FB_EVENT_WRITE && event->access.address.space == FB_SPACE_REGISTER;
        if (event->kind == FB_EVENT_INSTRUCTION || event->kind == FB_EVENT_INTERRUPT)
            write = G_MAXUINT;
        if (event->kind == FB_EVENT_REGISTER && write < marks->len) {
            g_array_index(marks, Mark, write).taken = event;
            write = G_MAXUINT;
        } else if (is_write || event->kind == FB_EVENT_REGISTER || event->kind == FB_EVENT_INTERRUPT ||
                   event->kind == FB_EVENT_STALL) {
            write = is_write ? marks->len : write;
            const Mark mark = {event, event->kind == FB_EVENT_REGISTER ? event : NULL,
                               origins_actor(camera->origins, event)};
            g_array_append_val(marks, mark);
        }
    }
    g_array_sort(marks, by_line);
    return marks;
}

/* Its kind with its register's key, and its actor; then a video write's delay. Its value is a stall's length.
 */
static void put_mark(const Camera *camera, const Raster *raster, const Mark *mark, GByteArray *row,
                     GByteArray *values)
{
    const FbEvent *event = mark->event;
    const MarkKind kind = mark->taken != NULL                 ? MARK_VIDEO
                          : event->kind == FB_EVENT_WRITE     ? MARK_WRITE
                          : event->kind == FB_EVENT_INTERRUPT ? MARK_INTERRUPT
                                                              : (MarkKind)(MARK_STALL + event->value);
    const uint32_t key = kind == MARK_VIDEO   ? mark->taken->write.number
                         : kind == MARK_WRITE ? OTHER_REGISTERS + event->access.address.cell
                                              : 0;
    if (kind <= MARK_WRITE)
        g_hash_table_add(camera->registers, GUINT_TO_POINTER(key));
    row_put(row, key * MARK_KINDS + kind);
    row_put(row, mark->actor);
    if (kind == MARK_VIDEO)
        row_put(row, unsigned_form(raster_spot_of(raster, mark->taken) +
                                   raster_delay_of(raster, mark->taken) - raster_spot_of(raster, event)));
    row_put(values, kind >= MARK_STALL ? event->stolen : event->value);
}

static void expose_marks(const Camera *camera, Rows *rows, unsigned frame, GByteArray *row)
{
    const Raster raster = raster_of(camera->runner->machine, camera->runner->model);
    g_autoptr(GArray) marks = find_marks(camera);
    g_autoptr(GByteArray) values = g_byte_array_new();
    for (unsigned i = 0; i < marks->len && g_array_index(marks, Mark, i).event->line < MOST_LINES;) {
        const unsigned line = g_array_index(marks, Mark, i).event->line;
        for (int cycle = 0; i < marks->len && g_array_index(marks, Mark, i).event->line == line; i++) {
            const Mark *mark = &g_array_index(marks, Mark, i);
            row_put(row, unsigned_form(mark->event->cycle - cycle));
            cycle = mark->event->cycle;
            put_mark(camera, &raster, mark, row, values);
        }
        rows_set(rows, TRACK_MARKS, frame, line, row);
        rows_set(rows, TRACK_VALUES, frame, line, values);
    }
}

/* How many strokes from the first lie side by side, from bytes that lie evenly. */
static unsigned run_length(const Stroke *first, const Stroke *end, uint32_t *stride)
{
    enum { WIDEST_STRIDE = 8 };
    *stride = first + 1 < end ? first[1].datum - first->datum : 0;
    const Stroke *next = first + 1;
    while (next < end && *stride <= WIDEST_STRIDE && next->role == first->role && next->mask == first->mask &&
           next->width == first->width && next->x == next[-1].x + (int)first->width &&
           next->datum == next[-1].datum + *stride)
        next++;
    *stride = next > first + 1 ? *stride : 0;
    return (unsigned)(next - first);
}

/* Each run is told by how it differs from the last of its role. */
static void put_strokes(const GArray *strokes, GByteArray *row)
{
    struct {
        int end;
        uint32_t width, count, stride, datum;
    } lasts[MOST_ROLES] = {0};
    const Stroke *end = &g_array_index(strokes, Stroke, strokes->len);
    uint32_t count = 0;
    for (const Stroke *stroke = &g_array_index(strokes, Stroke, 0); stroke < end; stroke += count) {
        const unsigned role = stroke->role;
        uint32_t stride = 0;
        count = run_length(stroke, end, &stride);
        const bool has_shape =
            lasts[role].width != stroke->width || lasts[role].count != count || lasts[role].stride != stride;
        row_put(row, role * STROKE_FLAGS + (stroke->x != lasts[role].end ? HAS_PLACE : 0U) +
                         (has_shape ? HAS_SHAPE : 0U) + (stroke->mask != WHOLE_WIDTH ? HAS_MASK : 0U));
        if (stroke->x != lasts[role].end)
            row_put(row, unsigned_form(stroke->x - lasts[role].end));
        if (has_shape) {
            row_put(row, lasts[role].width = stroke->width);
            row_put(row, lasts[role].count = count);
            row_put(row, lasts[role].stride = stride);
        }
        if (stroke->mask != WHOLE_WIDTH)
            row_put(row, stroke->mask);
        row_put(row, unsigned_form((int32_t)(stroke->datum - lasts[role].datum)));
        lasts[role].datum = stroke->datum;
        lasts[role].end = stroke->x + (int)(count * stroke->width);
    }
}

/* Each is told as a step from the one before, with how many more strokes have it. */
static void put_writers(const GArray *strokes, GByteArray *row)
{
    uint32_t last = NOBODY;
    for (unsigned i = 0, end = 0; i < strokes->len; i = end) {
        const uint32_t writer = g_array_index(strokes, Stroke, i).writer;
        while (end < strokes->len && g_array_index(strokes, Stroke, end).writer == writer)
            end++;
        row_put(row, unsigned_form((int32_t)(writer - last)));
        row_put(row, end - i - 1);
        last = writer;
    }
}

/* Three rows: the number of lines; the video registers as it began; and what the processor was at, from
 * where. */
static void expose_frame(const Camera *camera, Rows *rows, unsigned frame, GByteArray *row)
{
    const Runner *runner = camera->runner;
    row_put(row, runner->frame.lines);
    rows_set(rows, TRACK_FRAME, frame, 0, row);
    const Held *registers = origins_first_registers(camera->origins);
    for (unsigned number = 0; number < VIDEO_REGISTERS; number++) {
        row_put(row, registers[number].writer);
        row_put(row, registers[number].value);
    }
    rows_set(rows, TRACK_FRAME, frame, 1, row);
    const Passes *passes = &checker_evidence(camera->checker)->passes;
    int last = 0;
    for (const Stretch *stretch = passes->at; stretch < passes->at + passes->count; stretch++) {
        if (stretch->from >= runner->trace.events + runner->trace.count)
            break;
        const int start = stretch->from->line * runner->model->line_cycles + stretch->from->cycle;
        row_put(row, unsigned_form(start - last));
        row_put(row, stretch->kind);
        last = start;
    }
    rows_set(rows, TRACK_FRAME, frame, 2, row);
}

void expose(const Camera *camera, Rows *rows, unsigned frame)
{
    g_autoptr(GByteArray) row = g_byte_array_new();
    expose_pixels(camera->runner, rows, frame, row);
    expose_marks(camera, rows, frame, row);
    for (unsigned line = 0; line < MOST_LINES; line++) {
        const GArray *strokes = origins_strokes(camera->origins, line);
        if (strokes->len == 0)
            continue;
        put_strokes(strokes, row);
        rows_set(rows, TRACK_STROKES, frame, line, row);
        put_writers(strokes, row);
        rows_set(rows, TRACK_WRITERS, frame, line, row);
    }
    expose_frame(camera, rows, frame, row);
}

/* The main loop's actor is NOBODY, and that of the rest UNTOLD. */
void expose_load(const Camera *camera, GByteArray *loads)
{
    const Runner *runner = camera->runner;
    g_autoptr(GArray) shares = profile_shares(checker_evidence(camera->checker), runner->number);
    const uint64_t now = runner->machine->clock(runner->state);
    row_put(loads, runner->trace.count > 0 ? (uint32_t)(now - MIN(runner->trace.events->clock, now)) : 0);
    row_put(loads, (uint32_t)checker_spare_cycles(camera->checker));
    row_put(loads, MIN(shares->len, MOST_ROUTINES + 1));
    uint64_t rest = 0;
    for (unsigned i = 0; i < shares->len; i++) {
        const Share *share = &g_array_index(shares, Share, i);
        if (i < MOST_ROUTINES) {
            row_put(loads, strcmp(share->role, MAIN_LOOP_ROLE) == 0
                               ? NOBODY
                               : cast_number_at(camera->cast, runner, share->address));
            row_put(loads, (uint32_t)share->cycles);
        } else {
            rest += share->cycles;
        }
    }
    if (shares->len > MOST_ROUTINES) {
        row_put(loads, UNTOLD);
        row_put(loads, (uint32_t)rest);
    }
}
