/* A jump that lowers the stack by two is a call, and one that raises it a return, on either processor. */
#include "check/pace/profile.h"

enum { DEEPEST = 32, RETURN_ADDRESS = 2, SLOTS = 4 * MOST_PARTS };

typedef struct {
    FbAddress routine, caller;
    uint16_t stack; /* below its return address */
} Call;

typedef struct {
    Parts frames[PROFILED_FRAMES];
    Call calls[DEEPEST]; /* the first is the main loop */
    unsigned depth;
    uint16_t slots[SLOTS]; /* places in this frame's parts, plus one */
    /* The last instruction. */
    FbAddress pc;
    uint16_t stack;
    bool is_entering;             /* an interrupt has been taken since */
    FbAddress start, interrupted; /* of the part under way, and of the one that a handler broke into */
} Profiler;

static bool is_same_part(const Part *a, const Part *b)
{
    return same_place(a->start, b->start) && same_place(a->caller, b->caller);
}

/* When there is no more room, the last takes the rest. */
static Part *find_or_add(Parts *parts, uint16_t slots[SLOTS], const Part *like)
{
    unsigned slot = (like->start.cell * 31 + like->caller.cell * 97) % SLOTS;
    for (; slots[slot] != 0; slot = (slot + 1) % SLOTS)
        if (is_same_part(&parts->at[slots[slot] - 1], like))
            return &parts->at[slots[slot] - 1];
    if (parts->count < MOST_PARTS) {
        parts->at[parts->count] = *like;
        parts->at[parts->count].cycles = 0;
        slots[slot] = (uint16_t)++parts->count;
    }
    return &parts->at[parts->count - 1];
}

static void return_to(Profiler *profiler, uint16_t stack)
{
    while (profiler->depth > 0 && profiler->calls[profiler->depth].stack < stack)
        profiler->depth--;
}

/* A routine that has dropped its return address is gone by the time of the next call. */
static void call(Profiler *profiler, Call called)
{
    return_to(profiler, (uint16_t)(called.stack + 1));
    profiler->depth += profiler->depth + 1 < DEEPEST;
    profiler->calls[profiler->depth] = called;
}

/* The firmware's own calls are part of the program's call to it. */
static void follow_jump(Profiler *profiler, const Watch *watch, const FbEvent *to)
{
    Call *top = &profiler->calls[profiler->depth];
    const uint16_t stack = to->registers.stack;
    const int rise = stack - profiler->stack;
    if (profiler->is_entering)
        call(profiler, (Call){to->pc, {0}, stack});
    else if (rise == -RETURN_ADDRESS && is_firmware(watch, profiler->pc))
        call(profiler, (Call){is_firmware(watch, to->pc) ? top->routine : to->pc, top->caller, stack});
    else if (rise == -RETURN_ADDRESS)
        call(profiler, (Call){to->pc, profiler->pc, stack});
    else if (rise >= RETURN_ADDRESS)
        return_to(profiler, stack);
    else if (profiler->depth > 0 && is_firmware(watch, top->routine) && !is_firmware(watch, to->pc))
        top->routine = to->pc;
    profiler->is_entering = false;
}

static Part *current_part(Profiler *profiler, Parts *parts, const Stretch *stretch)
{
    const Call *top = &profiler->calls[profiler->depth];
    return find_or_add(
        parts, profiler->slots,
        &(Part){profiler->start, top->routine, top->caller, 0, stretch->kind == STRETCH_HANDLER});
}

static bool follows_on(uint16_t pc, const FbEvent *event)
{
    return (uint16_t)(event->pc.offset - pc - 1) < LONGEST_INSTRUCTION;
}

static void stand_at(Profiler *profiler, const FbEvent *event)
{
    profiler->pc = event->pc;
    profiler->stack = event->registers.stack;
}

/* To an instruction, or to where an interrupt is taken in place of one. It may have got there already. */
static void go_to(Profiler *profiler, const Watch *watch, const FbEvent *event)
{
    if (profiler->is_entering ||
        !(follows_on(profiler->pc.offset, event) || same_place(profiler->pc, event->pc))) {
        follow_jump(profiler, watch, event);
        profiler->start = event->pc;
    }
    stand_at(profiler, event);
}

static bool stays_in_part(const Part *part, const FbEvent *last, const FbEvent *event)
{
    return follows_on(last->pc.offset, event) ||
           (event->registers.stack == last->registers.stack &&
            ((uint16_t)(event->pc.offset - last->pc.offset - 1) <= INT8_MAX ||
             event->pc.offset == part->start.offset));
}

static void follow_work(Profiler *profiler, const Watch *watch, Parts *parts, const Stretch *stretch)
{
    const Events *instructions = &watch->index.instructions;
    const FbEvent *const *at = instructions->at + events_before(*instructions, stretch->from);
    const FbEvent *const *end = instructions->at + events_before(*instructions, stretch[1].from);
    if (at == end)
        return;
    go_to(profiler, watch, *at);
    Part *part = current_part(profiler, parts, stretch);
    uint64_t since = stretch->clock;
    for (at++; at < end; at++) {
        if (stays_in_part(part, at[-1], *at))
            continue;
        stand_at(profiler, at[-1]);
        follow_jump(profiler, watch, *at);
        profiler->start = (*at)->pc;
        part->cycles += (uint32_t)(MAX((*at)->clock, since) - since);
        since = MAX((*at)->clock, since);
        part = current_part(profiler, parts, stretch);
    }
    part->cycles += (uint32_t)(MAX(stretch[1].clock, since) - since);
    stand_at(profiler, end[-1]);
}

/* What a handler interrupts is still the same part afterwards. */
static void cross_into(Profiler *profiler, const Watch *watch, const Stretch *stretch)
{
    const FbEvent *first = stretch->from;
    const bool has_registers = first < watch->runner->trace.events + watch->runner->trace.count &&
                               (first->kind == FB_EVENT_INSTRUCTION || first->kind == FB_EVENT_INTERRUPT);
    if (stretch == watch->passes.at || !has_registers)
        return;
    if (stretch[-1].kind == STRETCH_HANDLER) {
        return_to(profiler, first->registers.stack);
        profiler->start = profiler->interrupted;
    }
    if (stretch[-1].kind == STRETCH_MAIN)
        go_to(profiler, watch, first);
    else
        stand_at(profiler, first);
    if (stretch->kind == STRETCH_HANDLER) {
        profiler->interrupted = profiler->start;
        profiler->is_entering = true;
    }
}

static void frame(void *state, Watch *watch)
{
    Profiler *profiler = state;
    Parts *parts = &profiler->frames[watch->runner->number % PROFILED_FRAMES];
    parts->count = 0;
    memset(profiler->slots, 0, sizeof profiler->slots);
    for (Stretch *stretch = watch->passes.at; stretch < watch->passes.at + watch->passes.count; stretch++) {
        cross_into(profiler, watch, stretch);
        if (stretch->kind == STRETCH_WAITING)
            stretch->owner = profiler->calls[profiler->depth].caller;
        else
            follow_work(profiler, watch, parts, stretch);
    }
}

const Detector PROFILER = {sizeof(Profiler), NULL, frame, NULL, 0};

void profile_gather(const Watch *watch, uint64_t first, uint64_t last, Parts *parts)
{
    const Profiler *profiler = watch_state(watch, &PROFILER);
    uint16_t slots[SLOTS] = {0};
    parts->count = 0;
    for (uint64_t number = first; number <= last; number++) {
        const Parts *some = &profiler->frames[number % PROFILED_FRAMES];
        for (unsigned i = 0; i < some->count && number + PROFILED_FRAMES > watch->runner->number; i++)
            find_or_add(parts, slots, &some->at[i])->cycles += some->at[i].cycles;
    }
}

const Part *parts_find(const Parts *parts, const Part *like)
{
    for (unsigned i = 0; i < parts->count; i++)
        if (is_same_part(&parts->at[i], like))
            return &parts->at[i];
    return NULL;
}

/* The same handlers serve every screen, so they count only if there is little else. */
unsigned parts_shared(const Parts *some, const Parts *others)
{
    unsigned counts[2] = {0};
    unsigned shared[2] = {0};
    uint64_t cycles[2] = {0};
    for (const Part *part = some->at; part < some->at + some->count; part++) {
        counts[part->is_handler]++;
        shared[part->is_handler] += parts_find(others, part) != NULL;
        cycles[part->is_handler] += part->cycles;
    }
    const bool by_handlers = counts[false] <= 2 && cycles[true] > cycles[false];
    return counts[by_handlers] > 0 ? 100 * shared[by_handlers] / counts[by_handlers] : 0;
}

uint64_t profile_busiest_frame(const Watch *watch, uint64_t first)
{
    const Profiler *profiler = watch_state(watch, &PROFILER);
    const uint64_t now = watch->runner->number;
    uint64_t busiest = now;
    uint64_t most = 0;
    for (uint64_t number = now - MIN(now - MIN(first, now), PROFILED_FRAMES - 1); number <= now; number++) {
        const Parts *parts = &profiler->frames[number % PROFILED_FRAMES];
        uint64_t cycles = 0;
        for (unsigned i = 0; i < parts->count; i++)
            cycles += parts->at[i].cycles;
        busiest = cycles > most ? number : busiest;
        most = MAX(most, cycles);
    }
    return busiest;
}

static int by_cycles(const void *a, const void *b)
{
    const Share *pair[2] = {a, b};
    if (pair[0]->cycles != pair[1]->cycles)
        return pair[0]->cycles > pair[1]->cycles ? -1 : 1;
    return place_key(pair[0]->address) < place_key(pair[1]->address) ? -1 : 1;
}

/* The main loop has no entry, so it goes by its busiest part. */
GArray *profile_shares(const Watch *watch, uint64_t frame)
{
    const Profiler *profiler = watch_state(watch, &PROFILER);
    const Parts *parts = &profiler->frames[frame % PROFILED_FRAMES];
    GArray *all = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Share)), parts->count + 1);
    Share *shares = &g_array_index(all, Share, 0);
    unsigned count = 1;
    uint32_t busiest = 0;
    for (const Part *part = parts->at; part < parts->at + parts->count; part++) {
        unsigned i = part->routine.space != FB_SPACE_NOTHING;
        while (i > 0 && i < count && !same_place(shares[i].address, part->routine))
            i++;
        count += i == count;
        shares[i].cycles += part->cycles;
        if (i > 0) {
            shares[i].address = part->routine;
            shares[i].role = part->caller.space == FB_SPACE_NOTHING ? "interrupt" : "routine";
        } else if (part->cycles > busiest) {
            busiest = part->cycles;
            shares[i].address = part->start;
            shares[i].role = MAIN_LOOP_ROLE;
        }
    }
    qsort(shares, count, sizeof *shares, by_cycles);
    while (count > 0 && shares[count - 1].cycles == 0)
        count--;
    return g_array_set_size(all, count);
}

Load profile_load(const Watch *watch)
{
    g_autoptr(GArray) shares = profile_shares(watch, watch->charged_frame);
    Load load = {.frame = watch->charged_frame, .spare = watch->spare_cycles};
    for (; load.count < MIN(shares->len, MOST_SHARES); load.count++) {
        Share *share = &g_array_index(shares, Share, load.count);
        g_autofree char *symbol = NULL;
        share->source = symbols_describe(watch->symbols, watch->runner, share->address, &symbol);
        g_strlcpy(share->symbol, symbol != NULL ? symbol : "", sizeof share->symbol);
        load.shares[load.count] = *share;
    }
    return load;
}
