#include "testing/judging.h"

#include "build/observer.h"

Verdict *session_check(Session *session, uint64_t frames, unsigned allowed, GError **error)
{
    Runner *runner = session->runner;
    if (runner->started && !session_run(session, 0, error))
        return NULL;
    const uint64_t last = runner->number + frames;
    Checker *checker = checker_new(runner, session->build.game.symbols, last);
    bool goes_on = true;
    for (bool watches = true; goes_on && watches;) {
        goes_on = session_step(session, NULL, true, error);
        watches = goes_on && checker_watch(checker);
        /* Unless it has crashed, of which the checker tells more. */
        goes_on = goes_on && ((!watches && runner->number < last) || runner_goes_on(runner, true, error));
    }
    g_autoptr(Verdict) verdict = checker_finish(checker, allowed);
    return goes_on ? g_steal_pointer(&verdict) : NULL;
}

bool session_has_twin(const Session *session, GError **error)
{
    return session->build.kit != NULL ||
           FAIL(error, FB_UNUSABLE, "only a program that was started from its scene has a twin");
}

bool session_expect_twin(Session *session, uint64_t frames, uint8_t *pixels, Picture **drawn, Picture **twin,
                         GError **error)
{
    enum { LONGEST_WAIT = 100 };
    const Build *build = &session->build;
    const Runner *runner = session->runner;
    if (!session_has_twin(session, error))
        return false;
    g_autoptr(GArray) routines = g_array_copy(build->output->routines);
    FrameLoad load = {0};
    g_auto(Proof) proof = {build->kit,
                           build->plan,
                           .routines = routines,
                           .load = &load,
                           .symbols = build->game.symbols,
                           .may_miss_frames = runner->model == build->output->slow_model};
    g_autoptr(Observer) observer = observer_new(&proof, runner);
    for (unsigned waited = 0; proof.frames_verified < frames && proof.mismatch == NULL; waited++) {
        const uint64_t verified = proof.frames_verified;
        if (waited == LONGEST_WAIT)
            return FAIL(error, FB_FALLS_SHORT, "the kit draws no picture in %d frames", LONGEST_WAIT);
        if (!session_step(session, NULL, true, error))
            return false;
        observer_watch(observer, &proof, runner);
        waited = proof.frames_verified > verified ? 0 : waited;
    }
    if (pixels != NULL)
        memcpy(pixels, observer_twin(observer), runner_picture_size(runner));
    if (proof.mismatch == NULL)
        return true;
    if (proof.twin_picture != NULL) {
        *drawn = g_steal_pointer(&proof.picture);
        *twin = g_steal_pointer(&proof.twin_picture);
    }
    g_propagate_error(error, g_steal_pointer(&proof.mismatch));
    return false;
}

bool session_draw_twin(const Session *session, uint8_t *pixels, GError **error)
{
    const Build *build = &session->build;
    if (!session_has_twin(session, error))
        return false;
    g_autofree uint8_t *ram = g_malloc(session_machine(session)->ram_cells);
    runner_copy_ram(session->runner, ram);
    return build->kit->draw_twin(build->plan, build->game.symbols, ram, pixels, error);
}
