/* Runs of instructions that are the same but for jumps within them. Earlier places are found by a hash of
 * their first few instructions. */
#include "map/advice.h"

enum { SEED = 4 /* instructions */, MOST_TRIED = 8, LEAST_ROUTINE = 8, LEAST_RUN = 20 /* bytes */ };

static bool is_code(const Atom *atom, const Stretch *stretch)
{
    return atom < stretch->end && atom->role == ATOM_CODE && !atom->shares_line;
}

static bool jumps(const Effect *effect)
{
    return effect->flow == FLOW_JUMP || effect->flow == FLOW_CALL;
}

/* 0 if there are too few instructions. */
static unsigned hash_at(const Contents *contents, const Atom *first)
{
    unsigned hash = first->stretch->layer->number;
    for (const Atom *atom = first; atom < first + SEED; atom++) {
        if (!is_code(atom, first->stretch))
            return 0;
        const Effect effect = atom_effect(contents, atom);
        for (uint32_t i = 0; i < (jumps(&effect) ? 1 : atom->size); i++)
            hash = hash * 257 + atom->bytes[i];
    }
    return hash | 1;
}

/* How many instructions are alike. A jump may differ if it goes to the same place within its own run. */
static unsigned count_alike(const Graph *graph, const Atom *original, const Atom *copy)
{
    const Contents *contents = graph->contents;
    const int shift = copy->address - original->address;
    unsigned count = 0;
    unsigned whole = 0;
    int needed = 0; /* the address that the copy must pass, for its jumps to stay within it */
    for (; original + count < copy && is_code(original + count, original->stretch) &&
           is_code(copy + count, copy->stretch);
         count++) {
        const Atom *a = original + count;
        const Atom *b = copy + count;
        const Effect first = atom_effect(contents, a);
        const Effect second = atom_effect(contents, b);
        const bool is_inner =
            jumps(&first) && second.target == first.target + shift && second.target >= copy->address;
        if (a->bytes[0] != b->bytes[0] || a->size != b->size ||
            ((marks_of(contents, a) | marks_of(contents, b)) & MARK_WRITTEN) ||
            (jumps(&first) ? first.target != second.target && !is_inner
                           : memcmp(a->bytes, b->bytes, a->size) != 0))
            break;
        needed = MAX(needed, is_inner ? second.target : 0);
        whole = needed <= b->address + (int)b->size - effect_ends_path(&second) ? count + 1 : whole;
    }
    return whole;
}

static uint32_t bytes_of(const Atom *first, unsigned count)
{
    return count > 0 ? atom_end(first + count - 1) - first->start : 0;
}

static bool is_worth_sharing(const Graph *graph, const Atom *copy, unsigned count)
{
    if (count < SEED)
        return false;
    const Effect last = atom_effect(graph->contents, copy + count - 1);
    const Node *node = node_of(graph, copy);
    const bool is_routine = copy->labels != NULL && effect_ends_path(&last);
    return bytes_of(copy, count) >= (is_routine ? LEAST_ROUTINE : LEAST_RUN) &&
           (is_routine || node == NULL || !node->is_timed);
}

static void report(GArray *list, const Graph *graph, const Atom *original, const Atom *copy, unsigned count)
{
    const Layer *layer = copy->stretch->layer;
    const bool swaps =
        node_at(graph, layer, original->start) == NULL && node_at(graph, layer, copy->start) != NULL;
    const Atom *pair[] = {swaps ? original : copy, swaps ? copy : original};
    char *names[2];
    for (unsigned i = 0; i < 2; i++) {
        names[i] = contents_name(graph->contents, layer, pair[i]->start);
        names[i] = names[i] != NULL ? names[i] : g_strdup_printf("$%04X", pair[i]->address);
    }
    g_autofree char *place = atom_place(pair[1]);
    Advice *advice = advice_add(list, ADVICE_DUPLICATE, pair[0], bytes_of(copy, count),
                                "the same %u instructions are at %s (%s)", count, names[1], place);
    advice->where[1] = pair[1];
    g_ptr_array_add(advice->names, names[0]);
    g_ptr_array_add(advice->names, names[1]);
}

void find_duplicates(GArray *list, const Graph *graph)
{
    const Contents *contents = graph->contents;
    g_autoptr(GHashTable) latest = g_hash_table_new(NULL, NULL);
    g_autofree const Atom **earlier = g_new0(const Atom *, contents->atom_count + 1);
    for (const Atom *atom = contents->atoms, *reported_to = atom;
         atom < contents->atoms + contents->atom_count; atom++) {
        gpointer hash = GUINT_TO_POINTER(hash_at(contents, atom));
        if (hash == NULL)
            continue;
        const Atom *other = earlier[atom - contents->atoms] = g_hash_table_lookup(latest, hash);
        const Atom *best = NULL;
        unsigned most = 0;
        g_hash_table_insert(latest, hash, (gpointer)atom);
        for (unsigned i = 0; i < MOST_TRIED && other != NULL && atom >= reported_to;
             i++, other = earlier[other - contents->atoms]) {
            const unsigned count =
                other->stretch->layer == atom->stretch->layer ? count_alike(graph, other, atom) : 0;
            /* One that runs straight into its copy is an unrolled loop. */
            const Effect last = count > 0 ? atom_effect(contents, atom - 1 + count) : (Effect){0};
            if (count > most && (other + count < atom || effect_ends_path(&last)) &&
                is_worth_sharing(graph, atom, count)) {
                most = count;
                best = other;
            }
        }
        if (best != NULL) {
            report(list, graph, best, atom, most);
            reported_to = atom + most;
        }
    }
}
