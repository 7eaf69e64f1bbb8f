#include "build/proof.h"

#include "build/observer.h"

void prove(Proof *proof)
{
    g_autoptr(Runner) runner = program_start(proof->program, true);
    g_autoptr(Observer) observer = observer_new(proof, runner);
    runner->input = proof->input;
    Checker *checker = checker_new(runner, proof->symbols, proof->frames);
    Spread spare = {0};
    for (bool going = true; going;) {
        runner_step(runner);
        const bool was_keeping_pace = observer_keeps_pace(observer);
        observer_watch(observer, proof, runner);
        /* Frames count from the first picture. */
        if (proof->picture == NULL && runner->number > 0 && runner->number < LONGEST_START_UP)
            checker_extend(checker);
        proof->progress(MIN(runner->number, proof->frames), proof->frames);
        going = checker_watch(checker) && runner->frame.stopped == NULL;
        if (was_keeping_pace && observer_keeps_pace(observer))
            spread_add(&spare, checker_spare_cycles(checker));
    }
    proof->progress(proof->frames, proof->frames);
    proof->verdict = checker_finish(checker, 0);
    /* The checker can only guess which frames are a pause. */
    if (proof->kit->pauses[0] != NULL && spare.count > 0)
        proof->verdict->spare = spare;
}

void proof_clear(Proof *proof)
{
    g_clear_pointer(&proof->verdict, verdict_free);
    g_clear_pointer(&proof->picture, picture_free);
    g_clear_pointer(&proof->twin_picture, picture_free);
    g_clear_error(&proof->mismatch);
}
