#include "testing/claim.h"

#include "testing/judging.h"
#include "testing/pictures.h"

/* A case for the twin takes whole frames. */
enum { SHRINKING_ATTEMPTS = 3000, TWIN_SHRINKING_ATTEMPTS = 400, TWIN_FRAMES = 2, CASES_BETWEEN_CHECKS = 16 };

typedef struct {
    const Claim *claim;
    Subject subject, other;
    Choices choices;
    int64_t *inputs, *actual, *expected;
    Picture *drawn, *twin;
    uint8_t *first_ram, *twin_ram; /* for a routine's twin */
    CaseEnd fault;                 /* that is being shrunk */
} Prover;

static bool make_case(Prover *prover, GError **error)
{
    const Claim *claim = prover->claim;
    const Fields *fields = claim->subject.inputs;
    for (size_t i = 0; i < fields->value_count; i++)
        prover->inputs[i] = NO_VALUE;
    if (claim->generate != NULL && !claim->generate(claim->context, &prover->choices, prover->inputs, error))
        return false;
    for (unsigned i = 0; i < fields_count(fields); i++) {
        const Field *field = field_at(fields, i);
        for (int64_t *value = prover->inputs + field->first;
             value < prover->inputs + field->first + field->shape.count; value++)
            *value =
                *value != NO_VALUE ? *value : choose(&prover->choices, field->shape.least, field->shape.most);
    }
    return true;
}

static CaseEnd ask_twin(Prover *prover, GError **error)
{
    g_autoptr(GError) failure = NULL;
    g_clear_pointer(&prover->drawn, picture_free);
    g_clear_pointer(&prover->twin, picture_free);
    if (session_expect_twin(prover->claim->subject.session, TWIN_FRAMES, NULL, &prover->drawn, &prover->twin,
                            &failure))
        return CASE_PASSES;
    const CaseEnd end = !g_error_matches(failure, FB_ERROR, FB_FALLS_SHORT) ? CASE_BREAKS_OFF
                        : prover->drawn != NULL                             ? CASE_DIFFERS
                                                                            : CASE_HANGS;
    g_propagate_error(error, g_steal_pointer(&failure));
    return end;
}

static CaseEnd call_twin(const Prover *prover, GError **error)
{
    const Subject *subject = &prover->subject;
    const Session *session = subject->request.session;
    const Build *build = &session->build;
    FbCpu cpu = subject->cpu;
    memcpy(prover->twin_ram, prover->first_ram, session_machine(session)->ram_cells);
    binding_store(&subject->inputs, prover->inputs, &cpu, prover->twin_ram, NULL);
    if (!build->kit->call_twin(build->plan, build->game.symbols, subject->request.routine, &cpu,
                               prover->twin_ram, error))
        return CASE_BREAKS_OFF;
    binding_load(&subject->outputs, prover->expected, &cpu, prover->twin_ram, NULL);
    return CASE_PASSES;
}

static CaseEnd try_case(Prover *prover, GError **error)
{
    const Claim *claim = prover->claim;
    if (!make_case(prover, error))
        return CASE_BREAKS_OFF;
    CaseEnd end = subject_run(&prover->subject, prover->inputs, prover->actual, error);
    if (end != CASE_PASSES || claim->against == AGAINST_TWIN)
        return end != CASE_PASSES ? end : ask_twin(prover, error);
    if (claim->against == AGAINST_ROUTINE)
        end = subject_run(&prover->other, prover->inputs, prover->expected, error);
    else if (claim->against == AGAINST_ROUTINES_TWIN)
        end = call_twin(prover, error);
    else if (!claim->model(claim->context, prover->inputs, prover->expected, error))
        end = CASE_BREAKS_OFF;
    if (end != CASE_PASSES)
        return end;
    g_autofree char *difference = fields_compare(claim->subject.outputs, prover->actual, prover->expected);
    if (difference == NULL)
        return CASE_PASSES;
    g_set_error_literal(error, FB_ERROR, FB_FALLS_SHORT, difference);
    return CASE_DIFFERS;
}

static bool goes_on(const Prover *prover, GError **error)
{
    const Session *session = prover->claim->subject.session;
    return session->goes_on == NULL || session->goes_on(session->context, error);
}

static Attempt attempt(void *context)
{
    Prover *prover = context;
    if (!goes_on(prover, NULL))
        return ATTEMPT_GIVES_UP;
    return try_case(prover, NULL) == prover->fault ? ATTEMPT_FAILS : ATTEMPT_PASSES;
}

/* The first failure stands if time runs out, or a model that keeps state does not fail again. */
static void shrink_failure(Prover *prover, Evidence *evidence, GError **error)
{
    const Claim *claim = prover->claim;
    const unsigned attempts = claim->against == AGAINST_TWIN ? TWIN_SHRINKING_ATTEMPTS : SHRINKING_ATTEMPTS;
    g_autoptr(GError) failure = NULL;
    choices_shrink(&prover->choices, claim->is_replay ? 0 : attempts, attempt, prover);
    if (try_case(prover, &failure) != prover->fault)
        return;
    g_free(evidence->failing_case);
    evidence->failing_case = fields_describe(claim->subject.inputs, prover->inputs, true);
    g_autofree char *pictures = prover->drawn != NULL ? pictures_leave_difference(prover->drawn, prover->twin,
                                                                                  claim->picture_stem, NULL)
                                                      : NULL;
    g_clear_error(error);
    g_set_error(error, FB_ERROR, FB_FALLS_SHORT, "%s%s%s", failure->message, pictures != NULL ? "\nsee " : "",
                pictures != NULL ? pictures : "");
}

/* How many ways there are to choose the inputs; more than `most` if it is too many. */
static uint64_t count_ways(const Fields *fields, uint64_t most)
{
    uint64_t ways = 1;
    for (unsigned i = 0; i < fields_count(fields) && !field_at(fields, i)->is_noise; i++) {
        const Shape *shape = &field_at(fields, i)->shape;
        for (unsigned each = 0; each < shape->count && ways <= most; each++)
            ways *= (uint64_t)(shape->most - shape->least + 1);
    }
    return ways;
}

/* The noise, which comes last, is still random. */
static void fix_choices(Choices *choices, const Fields *fields, uint64_t way)
{
    for (unsigned i = 0; i < fields_count(fields) && !field_at(fields, i)->is_noise; i++) {
        const Shape *shape = &field_at(fields, i)->shape;
        const uint64_t range = (uint64_t)(shape->most - shape->least + 1);
        for (unsigned each = 0; each < shape->count; each++, way /= range)
            choices->made[choices->fixed++].value = shape->least + (int64_t)(way % range);
    }
}

static bool try_cases(Prover *prover, Evidence *evidence, GError **error)
{
    const Claim *claim = prover->claim;
    const Fields *fields = claim->subject.inputs;
    const uint64_t ways = count_ways(fields, claim->cases);
    evidence->is_exhaustive = claim->generate == NULL && ways <= claim->cases;
    for (const uint64_t cases = evidence->is_exhaustive ? ways : claim->cases; evidence->cases < cases;
         evidence->cases++) {
        prover->choices.count = prover->choices.fixed = 0;
        if (evidence->is_exhaustive)
            fix_choices(&prover->choices, fields, evidence->cases);
        if (evidence->cases % CASES_BETWEEN_CHECKS == 0 && !goes_on(prover, error))
            return false;
        if ((prover->fault = try_case(prover, error)) != CASE_PASSES)
            return false;
        if (evidence->worst_case == NULL || prover->subject.cycles > evidence->cycles.max) {
            g_free(evidence->worst_case);
            evidence->worst_case = fields_describe(fields, prover->inputs, false);
        }
        spread_add(&evidence->cycles, prover->subject.cycles);
        spread_add(&evidence->other_cycles, prover->other.cycles);
    }
    return true;
}

static bool open_routines_twin(Prover *prover, GError **error)
{
    const Session *session = prover->claim->subject.session;
    if (!session_has_twin(session, error))
        return false;
    if (session->build.kit->call_twin == NULL || prover->claim->subject.routine == NULL)
        return FAIL(
            error, FB_UNUSABLE,
            "against the twin it is the picture that is compared, so there are no outputs or scratch%s",
            session->build.kit->call_twin != NULL ? ", unless one of the kit's routines is named" : "");
    prover->first_ram = g_malloc(session_machine(session)->ram_cells);
    prover->twin_ram = g_malloc(session_machine(session)->ram_cells);
    runner_copy_ram(session->runner, prover->first_ram);
    return true;
}

static bool open_subjects(Prover *prover, GError **error)
{
    const Claim *claim = prover->claim;
    SubjectRequest other = claim->subject;
    other.session = claim->other_session;
    other.routine = claim->other_routine;
    other.scratch = NULL;
    if (claim->against == AGAINST_ROUTINE &&
        session_machine(other.session)->processor != session_machine(claim->subject.session)->processor)
        return FAIL(error, FB_UNUSABLE, "the two routines must be for the same processor");
    return (claim->against != AGAINST_TWIN || session_has_twin(claim->subject.session, error)) &&
           (claim->against != AGAINST_ROUTINES_TWIN || open_routines_twin(prover, error)) &&
           subject_open(&prover->subject, &claim->subject, error) &&
           (claim->against != AGAINST_ROUTINE || subject_open(&prover->other, &other, error));
}

bool claim_prove(const Claim *claim, Evidence *evidence, GError **error)
{
    const size_t inputs = claim->subject.inputs->value_count;
    const size_t outputs = claim->subject.outputs->value_count;
    g_autofree int64_t *values = g_new0(int64_t, inputs + 2 * outputs + 1);
    g_autofree Choice *made = g_new(Choice, MOST_CHOICES);
    Prover prover = {claim, .choices = {.made = made, .is_random = !claim->is_replay, .state = claim->seed},
                     .inputs = values, .actual = values + inputs, .expected = values + inputs + outputs};
    *evidence = (Evidence){.routine = g_strdup(claim->subject.routine),
                           .other_routine = g_strdup(claim->other_routine)};
    const bool holds = open_subjects(&prover, error) && try_cases(&prover, evidence, error);
    if (prover.fault != CASE_PASSES && prover.fault != CASE_BREAKS_OFF) {
        evidence->failing_case = fields_describe(claim->subject.inputs, prover.inputs, true);
        shrink_failure(&prover, evidence, error);
    }
    if (holds)
        evidence->lone_branches = subject_lone_branches(&prover.subject);
    subject_clear(&prover.other);
    subject_clear(&prover.subject);
    g_clear_pointer(&prover.drawn, picture_free);
    g_clear_pointer(&prover.twin, picture_free);
    g_free(prover.first_ram);
    g_free(prover.twin_ram);
    return holds;
}

void evidence_clear(Evidence *evidence)
{
    g_free(evidence->routine);
    g_free(evidence->other_routine);
    g_free(evidence->worst_case);
    g_free(evidence->failing_case);
    g_clear_pointer(&evidence->lone_branches, g_array_unref);
}
