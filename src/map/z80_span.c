#include "map/z80_span.h"

enum { LOOK_BACK = 3, LOOK_AHEAD = 32, IN_B = 1, IN_C = 2, FIRST_INDEX_REGISTER = FIRST_REGISTER << 7 };

typedef struct {
    Resources pair;
    int32_t count; /* in B or BC; or NO_VALUE */
    bool counts_in_pair;
    uint32_t steps[LOOK_AHEAD + 1]; /* that the pointer has made, before each instruction */
} Walker;

static void take_count(Walker *walker, const Atom *atom, const Effect *effect)
{
    const Resources counters = register_bit(IN_B) | register_bit(IN_C);
    if (effect->flow != FLOW_ON ||
        !(effect->writes & (walker->counts_in_pair ? counters : register_bit(IN_B))))
        walker->count = effect->flow != FLOW_ON && !effect->is_conditional ? NO_VALUE : walker->count;
    else
        walker->count = effect->reads == 0 && effect->immediate > 0 && !atom->holds_address
                            ? effect->immediate
                            : NO_VALUE;
    if (effect->flow == FLOW_ON && (effect->writes & register_bit(IN_B)))
        walker->counts_in_pair = effect->is_word;
}

/* The steps after a jump; or UINT32_MAX. Only DJNZ may go back over a step. Code before the load has no use
 * for the pointer, nor has the caller. */
static uint32_t steps_after_jump(Walker *walker, const Atom *load, unsigned index, const Effect *effect)
{
    const uint32_t steps = walker->steps[index];
    if (effect->flow == FLOW_CALL || effect->flow == FLOW_INDIRECT)
        return UINT32_MAX;
    if (effect->flow == FLOW_RETURN)
        return steps;
    for (unsigned top = 0; top <= index; top++) {
        if (load[top + 1].address != effect->target)
            continue;
        const uint32_t stride = steps - walker->steps[top];
        const int32_t count = effect->condition == 0 && !walker->counts_in_pair ? walker->count : NO_VALUE;
        walker->count = effect->condition == 0 ? NO_VALUE : walker->count;
        return stride == 0         ? steps
               : count != NO_VALUE ? walker->steps[top] + stride * (uint32_t)count
                                   : UINT32_MAX;
    }
    return effect->target <= load->address ? steps : UINT32_MAX;
}

uint32_t z80_span(const Contents *contents, const Atom *load)
{
    const Effect first = atom_effect(contents, load);
    Walker walker = {first.writes, NO_VALUE, false, {0}};
    uint32_t span = 1;
    if (!first.is_word || first.writes == 0 || first.writes >= FIRST_INDEX_REGISTER)
        return 0;
    for (const Atom *atom = MAX(load - load->stretch->first, LOOK_BACK) - LOOK_BACK + load->stretch->first;
         atom < load; atom++) {
        const Effect effect = atom_effect(contents, atom);
        take_count(&walker, atom, &effect);
        walker.count = atom[1].labels != NULL ? NO_VALUE : walker.count;
    }
    for (unsigned i = 0; i < LOOK_AHEAD && atom_after(load + i) != NULL && load[i + 1].role == ATOM_CODE;
         i++) {
        const Effect effect = atom_effect(contents, load + i + 1);
        const Resources read = effect.reads & walker.pair;
        const Resources written = effect.writes & walker.pair;
        uint32_t steps = walker.steps[i];
        if ((effect.flow == FLOW_RETURN && !effect.is_conditional) || (written == walker.pair && read == 0))
            return span;
        if (effect.flow != FLOW_ON) {
            steps = steps_after_jump(&walker, load, i, &effect);
            span += steps - walker.steps[i];
            if (!effect.is_conditional)
                return steps > UINT16_MAX ? 0 : span;
        } else if (effect.reach == REACH_POINTER && effect.step > 0 && written != 0) { /* LDIR */
            steps = walker.count != NO_VALUE && walker.counts_in_pair ? steps + (uint32_t)walker.count
                                                                      : UINT32_MAX;
            span = MAX(span, steps);
        } else if (written == walker.pair && effect.writes == walker.pair && effect.step > 0) {
            steps++;
        } else if (effect.reach == REACH_POINTER && read == walker.pair && written == 0) {
            span = MAX(span, steps + 1);
        } else if (read != 0 || written != 0) {
            return 0;
        }
        if (steps > UINT16_MAX)
            return 0;
        take_count(&walker, load + i + 1, &effect);
        walker.steps[i + 1] = steps;
    }
    return 0;
}
