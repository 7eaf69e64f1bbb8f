#include "check/check.h"

#include "check/atari2600.h"
#include "check/frames.h"

static const MachineChecks *const MACHINES[] = {&ATARI2600_CHECKS};

struct Checker {
    Watch watch;
    GPtrArray *states; /* one for each detector */
    FrameJudge *judge;
    uint64_t last_frame;
};

Checker *checker_new(const Runner *runner, const Symbols *symbols, uint64_t last_frame)
{
    const MachineChecks *const *checks = MACHINES;
    while (checks + 1 < MACHINES + G_N_ELEMENTS(MACHINES) && (*checks)->machine != runner->machine)
        checks++;
    Checker *checker = g_new(Checker, 1);
    *checker = (Checker){.watch = {.checks = *checks,
                                   .runner = runner,
                                   .symbols = symbols,
                                   .log = log_new(),
                                   .steps = g_new(Step, runner->machine->max_events / 2)},
                         .states = g_ptr_array_new_with_free_func(g_free),
                         .judge = frame_judge_new(runner),
                         .last_frame = last_frame};
    for (const Detector *const *detector = (*checks)->detectors; *detector != NULL; detector++) {
        void *state = g_malloc0((*detector)->state_size);
        g_ptr_array_add(checker->states, state);
        if (*detector == (*checks)->blame)
            checker->watch.blame_state = state;
        if ((*detector)->start != NULL)
            (*detector)->start(state, &checker->watch);
    }
    return checker;
}

bool checker_watch(Checker *checker)
{
    Watch *watch = &checker->watch;
    watch->step_count = m6502_gather_steps(&watch->runner->trace, watch->steps);
    watch->spare_cycles = watch->lost_cycles = 0;
    if (watch->runner->number == 0)
        watch->entry = step_pc(watch->steps);
    for (unsigned i = 0; i < checker->states->len; i++)
        watch->checks->detectors[i]->frame(checker->states->pdata[i], watch);
    frame_judge_watch(checker->judge, watch);
    watch->previous_lines = watch->runner->frame.synced ? watch->runner->frame.lines : 0;
    return !watch->crashed && watch->runner->number <
                                  checker->last_frame + (watch->runner->frame.synced ? 0 : SILENT_FRAMES + 1);
}

static void describe_place(Place *place, const Watch *watch)
{
    const Runner *runner = watch->runner;
    const Span *span = symbols_span(watch->symbols, place->address);
    place->source = span != NULL ? span->source : NULL;
    place->symbol = symbols_name(watch->symbols, place->address);
    if (place->address.space == FB_SPACE_ROM || place->address.space == FB_SPACE_RAM)
        runner->machine->disassemble(runner->state, &runner->medium, place->address, place->instruction,
                                     sizeof place->instruction);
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

Verdict *checker_finish(Checker *checker, unsigned allowed)
{
    Watch *watch = &checker->watch;
    Verdict *verdict = g_new0(Verdict, 1);
    verdict->frames = MIN(watch->runner->number, checker->last_frame);
    for (unsigned i = 0; i < checker->states->len; i++)
        if (watch->checks->detectors[i]->finish != NULL)
            watch->checks->detectors[i]->finish(checker->states->pdata[i], watch);
    frame_judge_finish(checker->judge, watch, &verdict->lines, &verdict->spare);
    verdict->findings = log_finish(watch->log, watch->first_picture);

    for (unsigned i = verdict->findings->len; i-- > 0;)
        if (is_passing_length(verdict->findings->pdata[i], verdict, watch->runner->model->lines))
            g_ptr_array_remove_index(verdict->findings, i);
    for (unsigned i = verdict->findings->len; i-- > 0;) {
        Finding *finding = verdict->findings->pdata[i];
        for (unsigned place = 0; place < finding->places; place++)
            describe_place(&finding->where[place], watch);
        if ((allowed >> finding->kind & 1) || allowed_in_source(finding)) {
            g_ptr_array_remove_index(verdict->findings, i);
            verdict->allowed++;
        }
    }
    g_ptr_array_unref(checker->states);
    g_free(watch->steps);
    g_free(checker);
    return verdict;
}

unsigned verdict_count(const Verdict *verdict, bool errors)
{
    unsigned count = 0;
    for (unsigned i = 0; i < verdict->findings->len; i++)
        count += finding_is_error(((const Finding *)verdict->findings->pdata[i])->kind) == errors;
    return count;
}

void verdict_free(Verdict *verdict)
{
    g_ptr_array_unref(verdict->findings);
    g_free(verdict);
}
