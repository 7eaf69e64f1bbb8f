#include "check/finding.h"

#include "check/catalogue.h"

void finding_at(Finding *finding, FbAddress address, const char *role)
{
    if (address.space == FB_SPACE_NOTHING || finding->places == MAX_PLACES)
        return;
    for (unsigned i = 0; i < finding->places; i++)
        if (same_place(finding->where[i].address, address))
            return;
    finding->where[finding->places++] = (Place){.address = address, .role = role};
}

void finding_free(Finding *finding)
{
    for (unsigned i = 0; i < finding->places; i++)
        g_free(finding->where[i].symbol);
    g_free(finding->message);
    g_free(finding->detail);
    g_free(finding);
}

struct FindingLog {
    GHashTable *accepted; /* a set of Findings, by kind and instruction */
    GPtrArray *held;      /* one for each frame in which a finding happened */
    GPtrArray *fresh;     /* of those, for log_each_new */
    uint64_t frame;
};

static guint hash_finding(const void *finding)
{
    return place_key(((const Finding *)finding)->first.pc) * FINDING_KINDS + ((const Finding *)finding)->kind;
}

static gboolean same_finding(const void *a, const void *b)
{
    const Finding *first = a;
    const Finding *second = b;
    return first->kind == second->kind && same_place(first->first.pc, second->first.pc);
}

FindingLog *log_new(void)
{
    FindingLog *log = g_new(FindingLog, 1);
    *log =
        (FindingLog){g_hash_table_new(hash_finding, same_finding), g_ptr_array_new(), g_ptr_array_new(), 0};
    return log;
}

static void forget(FindingLog *log, Finding *finding)
{
    g_ptr_array_remove_fast(log->fresh, finding);
    finding_free(finding);
}

static void accept(FindingLog *log, Finding *finding)
{
    Finding *known = g_hash_table_lookup(log->accepted, finding);
    if (known == NULL) {
        g_hash_table_add(log->accepted, finding);
        return;
    }
    known->count += finding->count;
    known->lasts |= finding->lasts;
    known->last_frame = finding->last_frame;
    forget(log, finding);
}

static Finding *add_finding(FindingLog *log, FindingKind kind, Moment moment, bool lasts)
{
    const Finding raised = {.kind = kind,
                            .first = moment,
                            .last_frame = moment.frame,
                            .raised_in = log->frame,
                            .count = 1,
                            .lasts = lasts};
    for (unsigned i = lasts ? 0 : log->held->len; i-- > 0;) {
        Finding *held = log->held->pdata[i];
        if (held->first.frame != moment.frame)
            break;
        if (same_finding(held, &raised)) {
            held->count++;
            return NULL;
        }
    }
    const bool known = g_hash_table_contains(log->accepted, &raised);
    Finding *finding = g_memdup2(&raised, sizeof raised);
    if (lasts)
        accept(log, finding);
    else
        g_ptr_array_add(log->held, finding);
    if (known)
        return NULL;
    g_ptr_array_add(log->fresh, finding);
    return finding;
}

Finding *log_raise(FindingLog *log, FindingKind kind, Moment moment)
{
    return add_finding(log, kind, moment, finding_lasts(kind));
}

Finding *log_raise_held(FindingLog *log, FindingKind kind, Moment moment)
{
    return add_finding(log, kind, moment, false);
}

void log_each_new(FindingLog *log, GFunc visit, void *context)
{
    g_ptr_array_foreach(log->fresh, visit, context);
    g_ptr_array_set_size(log->fresh, 0);
}

void log_settle(FindingLog *log, uint64_t first_frame)
{
    for (unsigned i = 0; i < log->held->len; i++) {
        Finding *finding = log->held->pdata[i];
        if (finding->first.frame >= first_frame)
            accept(log, finding);
        else
            forget(log, finding);
    }
    g_ptr_array_set_size(log->held, 0);
}

void log_begin_frame(FindingLog *log, uint64_t frame)
{
    log->frame = frame;
}

void log_judge_frame(FindingLog *log, uint64_t frame, bool accepts)
{
    while (log_oldest_held(log) <= frame)
        (accepts ? accept : forget)(log, g_ptr_array_steal_index(log->held, 0));
}

uint64_t log_oldest_held(const FindingLog *log)
{
    return log->held->len > 0 ? ((const Finding *)log->held->pdata[0])->raised_in : UINT64_MAX;
}

static void excuse(FindingLog *log, FindingKind kind, uint64_t frame)
{
    for (unsigned i = log->held->len; i-- > 0;) {
        const Finding *finding = log->held->pdata[i];
        if (finding->kind == kind || finding->first.frame == frame)
            forget(log, g_ptr_array_steal_index(log->held, i));
    }
}

void log_excuse_kind(FindingLog *log, FindingKind kind)
{
    excuse(log, kind, UINT64_MAX);
}

void log_forget_kinds(FindingLog *log, unsigned kinds)
{
    for (FindingKind kind = 0; kind < FINDING_KINDS; kind++)
        if (kinds >> kind & 1)
            log_excuse_kind(log, kind);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, log->accepted);
    for (gpointer item; g_hash_table_iter_next(&iterator, &item, NULL);) {
        const Finding *finding = item;
        if ((kinds >> finding->kind & 1) && !finding->lasts) {
            g_hash_table_iter_remove(&iterator);
            forget(log, item);
        }
    }
}

void log_excuse_frame(FindingLog *log, uint64_t frame)
{
    excuse(log, FINDING_KINDS, frame);
}

/* Within a frame the causes come before unstable-frame, which is their effect. */
static int by_time(const void *a, const void *b)
{
    const Finding *pair[2] = {*(Finding *const *)a, *(Finding *const *)b};
    uint64_t keys[2][4];
    for (unsigned i = 0; i < 2; i++) {
        keys[i][0] = pair[i]->first.frame;
        keys[i][1] = pair[i]->kind <= FINDING_OFF_SPEC_FRAME;
        keys[i][2] = (uint64_t)pair[i]->first.line << 8 | pair[i]->first.cycle;
        keys[i][3] = hash_finding(pair[i]);
    }
    for (unsigned key = 0; key < 4; key++)
        if (keys[0][key] != keys[1][key])
            return keys[0][key] < keys[1][key] ? -1 : 1;
    return 0;
}

/* The first picture is often drawn from variables that are not set yet. */
static bool stands(const FindingLog *log, const Finding *finding, uint64_t first_picture)
{
    const uint64_t excused = first_picture + (finding->last_frame < log->frame ? finding->grace : 0);
    return (finding->lasts || finding->last_frame > excused) && (!finding->is_slight || finding->count > 1);
}

GPtrArray *log_finish(FindingLog *log, uint64_t first_picture)
{
    log_settle(log, UINT64_MAX);
    GPtrArray *findings = g_ptr_array_new_with_free_func((GDestroyNotify)finding_free);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, log->accepted);
    for (gpointer item; g_hash_table_iter_next(&iterator, &item, NULL);) {
        Finding *finding = item;
        if (stands(log, finding, first_picture))
            g_ptr_array_add(findings, finding);
        else
            finding_free(finding);
    }
    g_ptr_array_sort(findings, by_time);
    g_hash_table_unref(log->accepted);
    g_ptr_array_unref(log->held);
    g_ptr_array_unref(log->fresh);
    g_free(log);
    return findings;
}
