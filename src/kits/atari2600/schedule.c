#include "kits/atari2600/schedule.h"

enum {
    STORE = 3,
    RAM_LOAD = 3,
    STACK_RESET = 4,
    WSYNC = 3,
    COUNT = 2,
    BRANCH = 3,
    NOBODY = MOST_FEEDS,
    MOST_WRITE_CYCLES = 160
};

typedef struct {
    unsigned least, most, most_into_x;
} LoadCost;

static LoadCost load_cost(const Feed *feed)
{
    Code into_a = {0};
    Code into_x = {0};
    feed_load(feed, false, &into_a);
    feed_load(feed, true, &into_x);
    return (LoadCost){into_a.least, into_a.most, into_x.most};
}

/* Values that are ready go first. PHP moves down through ENABL, ENAM1 and ENAM0, and needs its flag intact.
 */
static unsigned rank(const Feed *feed, Waiting waiting)
{
    if (waiting == WAITS_IN_A || waiting == WAITS_IN_X || waiting == WAITS_IN_Z)
        return 0;
    return feed->method == BY_COMPARE ? 1 + TIA_BL - feed->index : 100 * (feed->earliest + 1) + feed->latest;
}

static void order_writes(const Schedule *schedule, Line *line)
{
    line->writes = 0;
    for (unsigned i = 0; i < schedule->feed_count; i++) {
        if (line->waiting[i] <= WAITS_IN_TIA)
            continue;
        unsigned at = line->writes++;
        const unsigned own = rank(&schedule->feeds[i], line->waiting[i]);
        for (;
             at > 0 && rank(&schedule->feeds[line->order[at - 1]], line->waiting[line->order[at - 1]]) > own;
             at--)
            line->order[at] = line->order[at - 1];
        line->order[at] = (uint8_t)i;
    }
}

/* Times the writes. Returns the slowest load up to the first that is late, or NOBODY. */
static unsigned time_writes(const Schedule *schedule, const LoadCost *costs, Line *line)
{
    unsigned least = 0;
    unsigned slowest = NOBODY;
    line->write_cycles = line->late = 0;
    for (unsigned n = 0; n < line->writes; n++) {
        const unsigned i = line->order[n];
        const Feed *feed = &schedule->feeds[i];
        const bool loads = line->waiting[i] == LOADED_LATE;
        const unsigned fixed = STORE + (line->waiting[i] == WAITS_IN_RAM ? RAM_LOAD : 0);
        least += fixed + (loads ? costs[i].least : 0);
        const unsigned delay = least < feed->earliest ? code_delay_cycles(feed->earliest - least) : 0;
        least += delay;
        line->write_cycles += fixed + delay + (loads ? costs[i].most : 0);
        if (line->late == 0 && loads && feed->method != BY_COMPARE &&
            (slowest == NOBODY || costs[i].most > costs[slowest].most))
            slowest = i;
        if (line->write_cycles > feed->latest + line->late) {
            line->late = line->write_cycles - feed->latest;
            line->late_feed = i;
        }
    }
    return line->late > 0 ? slowest : NOBODY;
}

static void time_fetch(const Schedule *schedule, const LoadCost *costs, Line *line)
{
    bool pushes = false;
    line->fetch_cycles = 0;
    for (unsigned i = 0; i < schedule->feed_count; i++) {
        const Waiting waiting = line->waiting[i];
        if (waiting != NOT_ON_THIS_LINE && waiting != LOADED_LATE)
            line->fetch_cycles += (waiting == WAITS_IN_X ? costs[i].most_into_x : costs[i].most) +
                                  (waiting == WAITS_IN_TIA || waiting == WAITS_IN_RAM ? STORE : 0);
        pushes |= waiting != NOT_ON_THIS_LINE && schedule->feeds[i].method == BY_COMPARE;
    }
    line->fetch_cycles += pushes ? STACK_RESET : 0;
}

/* Everything loaded late, but for what is delayed and the first flag. Fails if the pushes would leave a gap.
 */
static bool plain_line(const Schedule *schedule, unsigned parity, Line *line)
{
    unsigned pushed = 0;
    unsigned first_flag = NOBODY;
    *line = (Line){0};
    for (unsigned i = 0; i < schedule->feed_count; i++) {
        const Feed *feed = &schedule->feeds[i];
        if (parity % feed->step != feed->phase)
            continue;
        line->waiting[i] = feed->delayed ? WAITS_IN_TIA : LOADED_LATE;
        pushed |= feed->method == BY_COMPARE ? 1U << feed->index : 0;
        if (feed->method == BY_COMPARE && !feed->delayed &&
            (first_flag == NOBODY || feed->index > schedule->feeds[first_flag].index))
            first_flag = i;
    }
    if (first_flag != NOBODY)
        line->waiting[first_flag] = WAITS_IN_Z;
    return pushed != (1U << TIA_BL | 1U << TIA_M0);
}

static bool can_hold(const Schedule *schedule, const Line *line, unsigned i)
{
    return i == schedule->feed_count ||
           (line->waiting[i] == LOADED_LATE && schedule->feeds[i].method != BY_COMPARE &&
            schedule->feeds[i].earliest == 0);
}

/* Tries every choice for A and X, and keeps the best line for each length of its writes. */
static unsigned line_choices(const Schedule *schedule, const LoadCost *costs, const Line *plain,
                             Line *choices)
{
    unsigned count = 0;
    const unsigned none = schedule->feed_count;
    for (unsigned in_a = 0; in_a <= none; in_a++) {
        for (unsigned in_x = 0; in_x <= none && can_hold(schedule, plain, in_a); in_x++) {
            if (!can_hold(schedule, plain, in_x) || (in_x != none && (in_x == in_a || in_a == none)))
                continue;
            Line line = *plain;
            if (in_a != none)
                line.waiting[in_a] = WAITS_IN_A;
            if (in_x != none)
                line.waiting[in_x] = WAITS_IN_X;
            order_writes(schedule, &line);
            for (unsigned slowest; (slowest = time_writes(schedule, costs, &line)) != NOBODY;)
                line.waiting[slowest] = WAITS_IN_RAM;
            time_fetch(schedule, costs, &line);
            unsigned at = 0;
            while (at < count && choices[at].write_cycles != line.write_cycles)
                at++;
            if (at == count ||
                line.late * 1000 + line.fetch_cycles < choices[at].late * 1000 + choices[at].fetch_cycles)
                choices[at] = line;
            count = MAX(count, at + 1);
        }
    }
    return count;
}

static unsigned excess(unsigned cycles)
{
    return cycles > TIA_LINE_CYCLES ? cycles - TIA_LINE_CYCLES : 0;
}

static void total_up(Schedule *schedule)
{
    unsigned worst = excess(schedule->first_cycles);
    schedule->over = 0;
    for (unsigned parity = 0; parity < schedule->line_count; parity++) {
        schedule->over += schedule->lines[parity].late;
        worst = MAX(worst, excess(schedule->cycles[parity]));
    }
    schedule->over += worst;
}

static unsigned badness(const Schedule *schedule)
{
    return schedule->over * 1000 + MAX(schedule->cycles[0], schedule->cycles[1]);
}

bool schedule_lines(Schedule *schedule, const Design *design)
{
    LoadCost costs[MOST_FEEDS];
    for (unsigned i = 0; i < schedule->feed_count; i++)
        costs[i] = load_cost(&schedule->feeds[i]);
    const unsigned count = schedule->line_count;
    g_autofree Line *choices = g_new(Line, 2 * MOST_WRITE_CYCLES);
    unsigned counts[2] = {1, 1};
    for (unsigned parity = 0; parity < count; parity++) {
        Line plain;
        if (!plain_line(schedule, parity, &plain))
            return false;
        counts[parity] = line_choices(schedule, costs, &plain, choices + (size_t)parity * MOST_WRITE_CYCLES);
    }
    Code first = {0};
    first_line_write(schedule, design, &first);

    Schedule trial = *schedule;
    schedule->over = G_MAXUINT / 2000;
    for (unsigned pair = 0; pair < counts[0] * counts[1]; pair++) {
        trial.lines[0] = choices[pair % counts[0]];
        trial.lines[1] = count == 2 ? choices[MOST_WRITE_CYCLES + pair / counts[0]] : trial.lines[0];
        for (unsigned parity = 0; parity < count; parity++) {
            const bool closes_loop = (design->field_lines - 1) % count == parity;
            trial.cycles[parity] = trial.lines[parity].write_cycles + COUNT + (closes_loop ? BRANCH : 0) +
                                   trial.lines[1 - parity].fetch_cycles + WSYNC;
        }
        trial.first_cycles = first.most + trial.lines[1].fetch_cycles + WSYNC;
        total_up(&trial);
        if (badness(&trial) < badness(schedule))
            *schedule = trial;
    }
    /* The code itself has the last word: a long loop needs a slower way back. */
    loop_write(schedule, design, &(Code){0}, schedule->cycles);
    total_up(schedule);
    return true;
}

unsigned schedule_waiting_bytes(const Schedule *schedule)
{
    unsigned most = 0;
    for (unsigned parity = 0; parity < schedule->line_count; parity++) {
        unsigned count = 0;
        for (unsigned i = 0; i < schedule->feed_count; i++)
            count += schedule->lines[parity].waiting[i] == WAITS_IN_RAM;
        most = MAX(most, count);
    }
    return most;
}
