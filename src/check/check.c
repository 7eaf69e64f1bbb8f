#include "check/check.h"

#include "check/atari2600.h"
#include "check/bbc.h"
#include "check/c64.h"
#include "check/pace/waits.h"
#include "check/spectrum.h"

static const MachineChecks *const MACHINES[] = {&ATARI2600_CHECKS, &BBC_CHECKS, &C64_CHECKS,
                                                &SPECTRUM_CHECKS};

enum { REVIEW_FRAMES = 50 };

struct Checker {
    Watch watch;
    uint64_t last_frame;
};

const MachineChecks *checks_for(const FbMachine *machine)
{
    const MachineChecks *const *checks = MACHINES;
    while (checks + 1 < MACHINES + G_N_ELEMENTS(MACHINES) && (*checks)->machine != machine)
        checks++;
    return *checks;
}

Checker *checker_new(const Runner *runner, const Symbols *symbols, uint64_t last_frame)
{
    const MachineChecks *checks = checks_for(runner->machine);
    Checker *checker = g_new(Checker, 1);
    *checker = (Checker){.watch = {.checks = checks,
                                   .runner = runner,
                                   .symbols = symbols,
                                   .log = log_new(),
                                   .passes = {.at = g_new(Stretch, runner->machine->max_events)},
                                   .waits = g_array_new(FALSE, FALSE, sizeof(Wait)),
                                   .index = index_new(runner->machine->max_events),
                                   .memory = g_ptr_array_new_with_free_func(g_free)},
                         .last_frame = last_frame};
    const Detector *const *detectors = checks->detectors;
    for (unsigned i = 0; detectors[i] != NULL; i++)
        g_ptr_array_add(checker->watch.memory, g_malloc0(detectors[i]->state_size));
    for (unsigned i = 0; detectors[i] != NULL; i++)
        if (detectors[i]->start != NULL)
            detectors[i]->start(checker->watch.memory->pdata[i], &checker->watch);
    return checker;
}

void *watch_state(const Watch *watch, const Detector *detector)
{
    unsigned index = 0;
    while (watch->checks->detectors[index] != detector)
        index++;
    return watch->memory->pdata[index];
}

/* Within this frame, after it ran. A loader's writes may be too many to trace. A patch of the opcode alone,
 * which has been undone, replaces nothing. */
static bool is_replaced(const Runner *runner, FbAddress address)
{
    const FbEvent *ran = NULL;
    unsigned written = 0; /* a bit for it, and one for the next byte */
    for (const FbEvent *event = runner->trace.events; event < runner->trace.events + runner->trace.count;
         event++) {
        if (event->kind == FB_EVENT_INSTRUCTION && ran == NULL && same_place(event->pc, address)) {
            ran = event;
            written = 0;
        }
        if (event->kind == FB_EVENT_WRITE && event->access.address.space == FB_SPACE_RAM &&
            event->access.address.cell - address.cell < 2 && event->access.previous != event->value)
            written |= 1U << (event->access.address.cell - address.cell);
    }
    return written == 3 || (ran != NULL && ran->value != runner_peek(runner, address, 0));
}

/* As soon as it is raised, for other code may be loaded over it. */
static void describe_finding(void *item, void *context)
{
    Finding *finding = item;
    const Watch *watch = context;
    const Runner *runner = watch->runner;
    if (finding->described < finding->places)
        symbols_review(watch->symbols, runner);
    for (; finding->described < finding->places; finding->described++) {
        Place *place = &finding->where[finding->described];
        if (place->address.space == FB_SPACE_RAM && is_replaced(runner, place->address))
            continue;
        place->source = symbols_describe(watch->symbols, runner, place->address, &place->symbol);
        if (place->address.space == FB_SPACE_ROM || place->address.space == FB_SPACE_RAM)
            runner->machine->disassemble(runner->state, &runner->medium, place->address, place->instruction,
                                         sizeof place->instruction);
    }
}

bool checker_watch(Checker *checker)
{
    Watch *watch = &checker->watch;
    watch->spare_cycles = watch->lost_cycles = 0;
    watch->charged_frame = watch->runner->number;
    log_begin_frame(watch->log, watch->runner->number);
    index_fill(&watch->index, &watch->runner->trace);
    for (unsigned i = 0; watch->checks->detectors[i] != NULL; i++)
        watch->checks->detectors[i]->frame(watch->memory->pdata[i], watch);
    if (watch->runner->number % REVIEW_FRAMES == 0)
        symbols_review(watch->symbols, watch->runner);
    log_each_new(watch->log, describe_finding, watch);
    return !watch->crashed && watch->runner->number < checker->last_frame + watch->more_frames;
}

uint64_t checker_spare_cycles(const Checker *checker)
{
    return checker->watch.spare_cycles;
}

const Index *checker_index(const Checker *checker)
{
    return &checker->watch.index;
}

const Watch *checker_evidence(const Checker *checker)
{
    return &checker->watch;
}

void checker_extend(Checker *checker)
{
    checker->last_frame++;
}

/* "flyback: allow ID", or several IDs with commas between, on a line or on a call of its macro. */
static bool allowed_in_source(const Finding *finding)
{
    g_autofree char *pattern =
        g_strdup_printf("flyback:\\s*allow\\s+([\\w-]+\\s*,\\s*)*%s(?![\\w-])", finding_id(finding->kind));
    for (unsigned i = 0; i < finding->places; i++) {
        for (const SourceLine *line = finding->where[i].source; line != NULL; line = line->caller) {
            g_autofree char *text = g_utf8_make_valid(line->text, -1);
            if (g_regex_match_simple(pattern, text, G_REGEX_CASELESS, 0))
                return true;
        }
    }
    return false;
}

/* Among frames that vary, a length that held only for a while is the same fault again. */
static bool is_passing_length(const Finding *finding, const Verdict *verdict, uint64_t standard)
{
    bool unstable = false;
    for (unsigned i = 0; i < verdict->findings->len; i++)
        unstable |= ((const Finding *)verdict->findings->pdata[i])->kind == FINDING_UNSTABLE_FRAME;
    return finding->kind == FINDING_OFF_SPEC_FRAME && unstable &&
           (finding->count < verdict->frames / 2 ||
            (verdict->lines.min <= standard && standard <= verdict->lines.max));
}

static unsigned looked_for(const Watch *watch)
{
    const MachineChecks *checks = watch->checks;
    unsigned kinds = 0;
    for (unsigned i = 0; checks->detectors[i] != NULL; i++)
        kinds |= checks->detectors[i]->finds;
    return checks->cannot_have != NULL ? kinds & ~checks->cannot_have(watch->runner->model) : kinds;
}

Verdict *checker_finish(Checker *checker, unsigned allowed)
{
    Watch *watch = &checker->watch;
    for (unsigned i = 0; watch->checks->detectors[i] != NULL; i++)
        if (watch->checks->detectors[i]->finish != NULL)
            watch->checks->detectors[i]->finish(watch->memory->pdata[i], watch);
    symbols_review(watch->symbols, watch->runner);
    Verdict *verdict = g_new(Verdict, 1);
    *verdict = (Verdict){.frames = MIN(watch->runner->number, checker->last_frame),
                         .lines = watch->lines,
                         .spare = watch->spare,
                         .worst = watch->worst,
                         .findings = log_finish(watch->log, watch->first_picture),
                         .looked_for = looked_for(watch)};
    for (unsigned i = 0; i < verdict->worst.count && symbols_are_stale(watch->symbols); i++) {
        verdict->worst.shares[i].source = NULL;
        verdict->worst.shares[i].symbol[0] = '\0';
    }

    for (unsigned i = verdict->findings->len; i-- > 0;)
        if (is_passing_length(verdict->findings->pdata[i], verdict, watch->runner->model->lines))
            g_ptr_array_remove_index(verdict->findings, i);
    for (unsigned i = verdict->findings->len; i-- > 0;) {
        Finding *finding = verdict->findings->pdata[i];
        describe_finding(finding, watch);
        for (unsigned place = 0; place < finding->places && symbols_are_stale(watch->symbols); place++) {
            finding->where[place].source = NULL;
            g_clear_pointer(&finding->where[place].symbol, g_free);
        }
        if ((allowed >> finding->kind & 1) || allowed_in_source(finding)) {
            g_ptr_array_remove_index(verdict->findings, i);
            verdict->allowed++;
        }
    }
    g_array_unref(watch->waits);
    g_free(watch->passes.at);
    index_clear(&watch->index);
    g_ptr_array_unref(watch->memory);
    g_free(checker);
    return verdict;
}
