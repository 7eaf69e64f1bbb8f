#include "map/entries.h"

#include "cpu/words.h"
#include "map/analyses.h"
#include "symbols/m6502_text.h"

enum { SKIPPED_BY_RETURN = 3 /* instructions */ };

static bool holds_code(const Atom *atom)
{
    return atom != NULL && (atom->role == ATOM_CODE || atom->role == ATOM_OPAQUE);
}

/* In every layer that has code there. */
static bool enter(Contents *contents, GHashTable *started, uint16_t at, unsigned marks)
{
    bool is_code = false;
    for (unsigned i = 0; i < contents->layers->len; i++) {
        Layer *layer = contents_layer(contents, i);
        const Atom *atom = atom_at(contents, layer, at);
        if (!holds_code(atom))
            continue;
        marks_add(contents, layer, at, at + 1U, marks);
        g_hash_table_add(started, (gpointer)atom->stretch);
        is_code = true;
    }
    return is_code;
}

static void take_vectors(Contents *contents, GHashTable *started)
{
    const uint32_t vectors = contents_vectors(contents);
    for (unsigned i = 0; i < contents->layers->len; i++) {
        const Atom *atom = atom_at(contents, contents_layer(contents, i), vectors);
        const uint32_t offset = atom != NULL ? vectors - atom->start : 0;
        const Atom *first = atom != NULL && offset + 2 <= atom->known
                                ? atom_meant(contents, atom->stretch->layer,
                                             contents_fold(contents, word_at(atom->bytes + offset)))
                                : NULL;
        if (holds_code(first))
            g_hash_table_add(started, (gpointer)first->stretch);
    }
    marks_add(contents, NULL, vectors, vectors + ADDRESSES - contents->space->vectors, MARK_USED);
}

/* It may start in a loader or an unpacker that lies where the listing has something else. */
static void take_first_instruction(Contents *contents, GHashTable *started, const Program *program)
{
    g_autoptr(Runner) runner = program_start(program, false);
    const uint16_t pc = runner->machine->get_cpu(runner->state).pc;
    contents->first_stack_pointer = runner->machine->get_cpu(runner->state).sp;
    const FbAddress address = runner->machine->locate(runner->state, &runner->medium, pc, false).address;
    const uint16_t at = contents_fold(contents, pc);
    for (unsigned i = 0; i < contents->layers->len; i++) {
        const Atom *atom = atom_at(contents, contents_layer(contents, i), at);
        bool is_there = holds_code(atom);
        for (uint32_t offset = 0;
             is_there && offset < EFFECT_BYTES && at - atom->start + offset < atom->known; offset++)
            is_there = atom->bytes[at - atom->start + offset] == runner_peek(runner, address, (int)offset);
        if (is_there)
            enter(contents, started, at, MARK_ENTRY);
    }
}

/* Whatever loads a stretch may jump to its first code. `started` has those that are entered elsewhere. */
static void enter_stretches(Contents *contents, GHashTable *started)
{
    for (unsigned i = 0, with_code = 0; i < contents->stretches->len; i++) {
        const Stretch *stretch = &g_array_index(contents->stretches, Stretch, i);
        const Atom *first = stretch->first;
        while (first != NULL && first->role != ATOM_CODE)
            first = atom_after(first);
        if (first != NULL && (started == NULL || !g_hash_table_contains(started, stretch)))
            marks_add(contents, stretch->layer, first->start, first->start + 1U,
                      with_code > 0 ? MARK_ENTRY | MARK_HANDLER : MARK_ENTRY);
        with_code += first != NULL;
    }
}

bool entries_mark(Contents *contents, const Hints *hints, const Program *program, StartKnowledge *start,
                  GError **error)
{
    g_autoptr(GHashTable) started = g_hash_table_new(NULL, NULL);
    if (program != NULL)
        take_first_instruction(contents, started, program);
    take_vectors(contents, started);
    *start = g_hash_table_size(started) > 0 ? START_KNOWN
             : hints->entries->len > 0      ? START_HINTED
                                            : START_UNKNOWN;
    for (unsigned i = 0; i < hints->entries->len; i++) {
        const EntryHint *hint = &g_array_index(hints->entries, EntryHint, i);
        bool is_code = false;
        for (const Label *label =
                 hint->name != NULL ? g_hash_table_lookup(contents->labels_by_name, hint->name) : NULL;
             label != NULL; label = label->namesake)
            is_code |= enter(contents, started, label->at, MARK_ENTRY | MARK_HANDLER);
        if (!is_code &&
            !enter(contents, started, contents_fold(contents, hint->address), MARK_ENTRY | MARK_HANDLER))
            return FAIL(error, FB_UNUSABLE, "%s:%u: the listing has no code at $%04X", hints->path,
                        hint->line, hint->address);
    }
    enter_stretches(contents, started);
    for (unsigned i = 0; i < contents->labels->len && *start != START_KNOWN; i++) {
        const Label *label = contents->labels->pdata[i];
        if (name_length(label->name) == strlen(label->name) &&
            starts_with_word(label->name, " start main reset entry "))
            enter(contents, started, label->at, MARK_ENTRY);
    }
    return true;
}

static bool is_jump(const Contents *contents, const Atom *atom)
{
    const Effect effect = atom_effect(contents, atom);
    return effect.flow == FLOW_JUMP && !effect.is_conditional;
}

/* A table of jumps is there for code that knows only its first address. */
static bool is_in_jump_table(const Graph *graph, const Atom *atom)
{
    const Atom *before = atom_before(atom);
    return is_jump(graph->contents, atom) &&
           (is_jump(graph->contents, atom_after(atom)) ||
            (is_jump(graph->contents, before) &&
             (node_of(graph, before) == NULL || node_of(graph, before)->is_entry || atom->labels == NULL)));
}

static bool may_be_returned_to(const Graph *graph, const Atom *atom)
{
    for (unsigned i = 0; i < SKIPPED_BY_RETURN && (atom = atom_before(atom)) != NULL; i++) {
        const Node *node = node_of(graph, atom);
        if (node != NULL && node_calls(node) && node->jump != NO_NODE && call_is_irregular(graph, node) &&
            graph->nodes[node->jump].net == 0)
            return true;
    }
    return false;
}

static bool is_doubtful(const Graph *graph, const Uses *uses, const Atom *atom)
{
    const Contents *contents = graph->contents;
    const Atom *before = atom_before(atom);
    const Effect last = atom_effect(contents, before);
    const uint8_t low = (uint8_t)atom->address;
    /* Interrupt mode 2 goes by a table whose bytes are all alike. */
    const bool is_vectored = contents->machine->processor == FB_Z80 && low == atom->address >> 8;
    /* What comes before it may be code, and be reached by its address. */
    const bool may_be_run_into = before != NULL && (before->role == ATOM_OPAQUE ||
                                                    (before->role != ATOM_CODE && atom->labels == NULL));
    return marks_of(contents, atom) != 0 || may_be_run_into ||
           (effect_ends_path(&last) &&
            (is_vectored || uses->unnamed_low_bytes[low] || uses->unnamed_low_bytes[(uint8_t)(low - 1)] ||
             is_in_jump_table(graph, atom) || may_be_returned_to(graph, atom)));
}

static void add_entries(const Graph *graph, const Uses *uses)
{
    Contents *contents = graph->contents;
    for (const Atom *atom = contents->atoms; atom < contents->atoms + contents->atom_count; atom++)
        if (atom->role == ATOM_CODE && node_of(graph, atom) == NULL &&
            (uses == NULL || is_doubtful(graph, uses, atom)))
            marks_add(contents, atom->stretch->layer, atom->start, atom->start + 1U,
                      MARK_ENTRY | MARK_HANDLER);
}

void entries_add_doubtful(const Graph *graph, const Uses *uses)
{
    add_entries(graph, uses);
}

void entries_add_all(const Graph *graph)
{
    add_entries(graph, NULL);
}

/* A program has a main loop. If no entry leads to one, it may be in what is not reached. */
bool entries_add_start(const Graph *graph, StartKnowledge start)
{
    Contents *contents = graph->contents;
    int64_t balance = 0;
    bool has_loop = false;
    bool may_lack_loop = false;
    for (const Atom *atom = contents->atoms;
         atom < contents->atoms + contents->atom_count && start != START_KNOWN; atom++) {
        if (atom->role != ATOM_CODE)
            continue;
        const Node *node = node_of(graph, atom);
        balance += node == NULL ? (int64_t)atom->size : -(int64_t)atom->size;
        has_loop |= node != NULL && node->is_entry && node->stack_use == STACK_NEVER_RETURNS;
        may_lack_loop |= node == NULL && is_jump(contents, atom);
    }
    const bool lacks_start = has_loop ? balance > INDEX_RANGE : balance > INDEX_RANGE || may_lack_loop;
    if (start == START_HINTED && (lacks_start || !has_loop))
        enter_stretches(contents, NULL);
    if (start == START_UNKNOWN && lacks_start)
        entries_add_all(graph);
    return start == START_UNKNOWN && lacks_start;
}
