#include "build/observer.h"

#include "build/stopwatch.h"

typedef struct {
    uint8_t *ram;
    bool fresh;
} Sample;

struct Observer {
    uint8_t *ram;
    uint8_t *expected;
    Sample shown, coming; /* for this frame's picture, and for the next's */
    bool keeping_pace;    /* the kit has drawn a picture, and has not been told to pause since */
    unsigned sample_address;
    uint64_t sampled_in; /* the frame */
    Stopwatch *stopwatch;
    void *twin;      /* the follower's */
    uint8_t *labels; /* the number of each of its labels plus one, by address */
};

static void take_sample(Observer *observer, const Proof *proof, const Runner *runner, const FbEvent *event)
{
    const unsigned next = proof->kit->next_picture_line;
    Sample *sample = next > 0 && event->line >= next ? &observer->coming : &observer->shown;
    memcpy(sample->ram, observer->ram, runner->machine->ram_cells);
    sample->fresh = true;
    stopwatch_lap(observer->stopwatch,
                  observer->keeping_pace ? (unsigned)(runner->number - observer->sampled_in) : 0,
                  proof->load);
    observer->sampled_in = runner->number;
    observer->keeping_pace |= sample == &observer->shown;
}

static void follow(const Observer *observer, Proof *proof, const Runner *runner, const FbEvent *event)
{
    const unsigned label = observer->labels[event->pc.offset];
    if (label != 0 && proof->mismatch == NULL &&
        !proof->kit->follower->see(observer->twin, label - 1, event->line, observer->ram, &proof->mismatch))
        g_prefix_error(&proof->mismatch, "in frame %" PRIu64 " ", runner->number);
}

static void observe(Observer *observer, Proof *proof, const Runner *runner)
{
    observer->shown.fresh = false;
    if (observer->coming.fresh) {
        const Sample spent = observer->shown;
        observer->shown = observer->coming;
        observer->coming = spent;
        observer->keeping_pace = true;
    }
    for (const FbEvent *event = runner->trace.events; event < runner->trace.events + runner->trace.count;
         event++) {
        if (event->kind == FB_EVENT_WRITE && event->access.address.space == FB_SPACE_RAM)
            observer->ram[event->access.address.cell] = event->value;
        if (stopwatch_watch(observer->stopwatch, event)) /* the screen is the game's for now */
            observer->coming.fresh = observer->keeping_pace = false;
        if (event->kind == FB_EVENT_INSTRUCTION && observer->twin != NULL)
            follow(observer, proof, runner, event);
        else if (event->kind == FB_EVENT_INSTRUCTION && event->pc.offset == observer->sample_address)
            take_sample(observer, proof, runner, event);
    }
}

static void compare(Proof *proof, const Runner *runner, bool drawn, uint8_t *expected)
{
    const FbModel *model = runner->model;
    const size_t size = runner_picture_size(runner);
    for (uint8_t *any = expected;
         drawn && (any = memchr(any, KIT_ANY_COLOUR, size - (size_t)(any - expected))) != NULL; any++)
        *any = runner->frame.pixels[any - expected];
    if (drawn && memcmp(expected, runner->frame.pixels, size) != 0) {
        size_t first = 0;
        while (expected[first] == runner->frame.pixels[first])
            first++;
        g_set_error(&proof->mismatch, FB_ERROR, FB_FALLS_SHORT,
                    "the picture differs from the twin's, first on line %zu at x = %zu",
                    model->first_line + first / model->width, first % model->width);
        proof->twin_picture = picture_of_frame(model, expected, false);
    }
    if (proof->mismatch != NULL || proof->picture == NULL) {
        picture_free(proof->picture);
        proof->picture = picture_of_frame(model, runner->frame.pixels, false);
    }
    if (proof->mismatch != NULL)
        g_prefix_error(&proof->mismatch, "in frame %" PRIu64 " ", runner->number);
    else
        proof->frames_verified++;
}

/* A frame that the game draws by itself is its own business. One that the kit misses must stay as it was. */
static void judge_frame(Proof *proof, const Observer *observer, const Runner *runner, uint8_t *expected)
{
    const bool missed = !observer->shown.fresh && observer->keeping_pace && proof->kit->pauses[0] != NULL;
    if (missed && !proof->may_miss_frames)
        g_set_error(&proof->mismatch, FB_ERROR, FB_FALLS_SHORT, "frame %" PRIu64 " is not drawn in time",
                    runner->number);
    else if (missed || observer->shown.fresh)
        compare(proof, runner,
                proof->kit->draw_twin(proof->plan, proof->symbols, observer->shown.ram, expected,
                                      &proof->mismatch),
                expected);
}

static void begin_following(Observer *observer, const Proof *proof)
{
    const Follower *follower = proof->kit->follower;
    observer->twin = follower->begin(proof->plan, proof->symbols);
    observer->labels = g_malloc0(UINT16_MAX + 1);
    for (unsigned label = 0, address = 0; follower->labels[label] != NULL; label++)
        if (symbols_value(proof->symbols, follower->labels[label], &address))
            observer->labels[address & UINT16_MAX] = (uint8_t)(label + 1);
}

Observer *observer_new(const Proof *proof, const Runner *runner)
{
    const size_t cells = runner->machine->ram_cells;
    Observer *observer = g_new0(Observer, 1);
    observer->ram = g_malloc0_n(3, cells);
    observer->shown.ram = observer->ram + cells;
    observer->coming.ram = observer->ram + 2 * cells;
    observer->expected = g_malloc0(runner_picture_size(runner));
    observer->stopwatch = stopwatch_new(proof->kit, proof->symbols, proof->routines);
    runner_copy_ram(runner, observer->ram);
    if (proof->kit->follower != NULL)
        begin_following(observer, proof);
    else
        symbols_value(proof->symbols, proof->kit->sample_label, &observer->sample_address);
    return observer;
}

void observer_watch(Observer *observer, Proof *proof, const Runner *runner)
{
    observe(observer, proof, runner);
    if (proof->mismatch != NULL || !runner_goes_on(runner, true, &proof->mismatch))
        return;
    if (observer->twin == NULL)
        judge_frame(proof, observer, runner, observer->expected);
    else if ((observer->keeping_pace = proof->kit->follower->end_frame(observer->twin, observer->expected)))
        compare(proof, runner, true, observer->expected);
}

bool observer_keeps_pace(const Observer *observer)
{
    return observer->keeping_pace;
}

const uint8_t *observer_twin(const Observer *observer)
{
    return observer->expected;
}

void observer_free(Observer *observer)
{
    g_free(observer->ram);
    g_free(observer->expected);
    g_free(observer->stopwatch);
    g_free(observer->twin);
    g_free(observer->labels);
    g_free(observer);
}
