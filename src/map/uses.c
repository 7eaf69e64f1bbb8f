#include "map/uses.h"

#include "map/escapes.h"
#include "map/lines.h"
#include "map/marks.h"
#include "map/words.h"

enum { DEEPEST_CONSTANT = 8, MOST_STEPS = 1024 /* through constants, for one word */, MOST_ATOMS = 4096 };

/* A name that is defined by others. */
typedef struct {
    GArray *words; /* of all its definitions */
    bool is_distance;
    unsigned escaped; /* a bit for each Escape that its words have been through */
} Constant;

typedef struct {
    const Label *label;
    int offset;
    Escape escape;
} Escaped;

typedef struct {
    Contents *contents;
    Uses *uses;
    Lines *lines;
    GHashTable *constants;
    GHashTable *spellings; /* of the labels and the constants, by their lower case */
    GHashTable *escaped;   /* a set of names, each with its offset and Escape */
    GArray *escapes;
    /* Of the line that is being read. */
    const Made *made;
    unsigned made_count, steps;
    bool found_address;
    bool found_stranger; /* a name that is no label or constant */
} Reader;

static void constant_free(void *constant)
{
    g_array_unref(((Constant *)constant)->words);
    g_free(constant);
}

/* Some assemblers ignore letter case. */
static const char *name_of(const Reader *reader, Word word, char name[LONGEST_NAME + 1])
{
    word_copy(word, name);
    if (g_hash_table_contains(reader->contents->labels_by_name, name) ||
        g_hash_table_contains(reader->constants, name))
        return name;
    for (char *at = name; *at != '\0'; at++)
        *at = g_ascii_tolower(*at);
    return g_hash_table_lookup(reader->spellings, name);
}

/* Of an instruction's operand; or NO_ADDRESS. */
static int address_in(const Contents *contents, const Atom *atom)
{
    const Effect effect = atom_effect(contents, atom);
    if (effect.flow == FLOW_CALL || effect.flow == FLOW_JUMP)
        return contents_fold(contents, effect.target);
    return effect.width > 0 ? contents_fold(contents, effect.address) : NO_ADDRESS;
}

/* A macro may use its argument both as an address and as a value. */
static bool may_hold_value(const Reader *reader, const Label *label, int offset)
{
    const unsigned address = (unsigned)(label->atom != NULL ? label->atom->address - label->atom->start : 0) +
                             label->at + (unsigned)offset;
    for (unsigned i = 0; i < reader->made_count; i++) {
        const Atom *atom = reader->made[i].atom;
        if (atom->role == ATOM_OPAQUE || atom->role == ATOM_DATA)
            return true;
        const int value = atom->role == ATOM_CODE &&
                                  (reader->made[i].is_by_macro ||
                                   reader->contents->machine->processor == FB_Z80 || reader->made_count > 1)
                              ? atom_effect(reader->contents, atom).immediate
                              : NO_VALUE;
        if (value != NO_VALUE && (value == (int)address ||
                                  (address >= INDEX_RANGE && (value == (int)(address >> 8) ||
                                                              (uint8_t)(address - (unsigned)value) <= 1))))
            return true;
    }
    return false;
}

static bool is_near(const Label *label, int at)
{
    return abs(at - label->at) <= INDEX_RANGE ||
           (label->atom != NULL && at >= label->at && (uint32_t)at < label->atom->stretch->limit &&
            label->atom->role != ATOM_CODE);
}

/* Gives the label that the atom's operand is counted from, of those with a name. */
static Label *label_behind(const Reader *reader, Label *first, Atom *atom, int offset, bool is_exact)
{
    const int at = address_in(reader->contents, atom);
    if (at == NO_ADDRESS)
        return NULL;
    const Atom *named =
        is_exact ? atom_meant(reader->contents, atom->stretch->layer, (uint32_t)(at - offset)) : NULL;
    for (Label *label = named != NULL ? named->labels : NULL; label != NULL; label = label->next)
        if (label->at == at - offset && strcmp(label->name, first->name) == 0)
            return label;
    for (Label *label = is_exact ? NULL : first; label != NULL; label = label->namesake)
        if (is_near(label, at))
            return label;
    return NULL;
}

static bool is_accounted_for(const Reader *reader, Label *first, Word word)
{
    bool is_found = false;
    for (unsigned pass = 0; pass < 2 && !is_found && !word.is_value; pass++) {
        for (unsigned i = 0; i < reader->made_count; i++) {
            Atom *atom = reader->made[i].atom;
            Label *label = label_behind(reader, first, atom, word.offset, pass == 0);
            if (label == NULL)
                continue;
            if (!is_found && may_hold_value(reader, label, word.offset))
                return false;
            is_found = label->is_named = true;
            atom->operand = atom->operand == NULL || pass == 0 ? label : atom->operand;
            /* It may be another with the name, or code that runs at another address. */
            for (Label *other = first; pass > 0 && other != NULL; other = other->namesake) {
                other->is_named = true;
                escape_address(reader->contents, other->layer, other->at, 0, ESCAPE_NAMED);
            }
        }
    }
    return is_found;
}

static void escape_labels(const Reader *reader, Label *first, int offset, Escape escape)
{
    if (!g_hash_table_add(reader->escaped, g_strdup_printf("%s %d %d", first->name, offset, escape)))
        return;
    for (Label *label = first; label != NULL; label = label->namesake) {
        label->is_named = true;
        g_array_append_vals(reader->escapes, &(Escaped){label, offset, escape}, 1);
    }
}

// NOLINTBEGIN(misc-no-recursion): no deeper than DEEPEST_CONSTANT
static void take_word(Reader *reader, Word word, Escape escape, unsigned depth)
{
    char buffer[LONGEST_NAME + 1];
    const char *name = name_of(reader, word, buffer);
    reader->found_stranger |= name == NULL;
    if (name == NULL)
        return;
    Label *label = g_hash_table_lookup(reader->contents->labels_by_name, name);
    const bool escapes =
        label != NULL && (depth > DEEPEST_CONSTANT || !is_accounted_for(reader, label, word));
    if (escapes)
        escape_labels(reader, label, word.offset, escape);
    reader->found_address |= escapes && escape > ESCAPE_DISTANCE;
    Constant *constant = g_hash_table_lookup(reader->constants, name);
    if (constant == NULL || depth > 4 * DEEPEST_CONSTANT)
        return;
    escape = constant->is_distance ? MIN(escape, ESCAPE_DISTANCE) : escape;
    if (depth > DEEPEST_CONSTANT || reader->steps++ > MOST_STEPS) {
        if (constant->escaped >> escape & 1)
            return;
        constant->escaped |= 1U << escape;
        word.is_value = true;
    }
    for (unsigned i = 0; i < constant->words->len; i++) {
        Word inner = g_array_index(constant->words, Word, i);
        inner.offset = (int16_t)(inner.offset + word.offset);
        inner.is_value = word.is_value;
        take_word(reader, inner, escape, depth + 1);
    }
}
// NOLINTEND(misc-no-recursion)

/* One label is taken from another, in one sum. */
static bool is_distance(const Reader *reader, const Words *words, unsigned index)
{
    unsigned labels = 0;
    bool subtracts = false;
    for (unsigned i = index > 2 ? index - 2 : 0; i < MIN(index + 3, words->count); i++) {
        char name[LONGEST_NAME + 1];
        word_copy(words->words[i], name);
        if (words->words[i].sum == words->words[index].sum &&
            g_hash_table_contains(reader->contents->labels_by_name, name)) {
            labels++;
            subtracts |= words->words[i].is_subtracted;
        }
    }
    return labels >= 2 && subtracts;
}

static Escape escape_of_line(const Reader *reader, const Words *words)
{
    if (reader->made_count == 0)
        return words->kind == LINE_PLACES        ? ESCAPE_START
               : words->kind == LINE_INSTRUCTION ? ESCAPE_NAMED
                                                 : ESCAPE_TABLE;
    Escape escape = ESCAPE_DISTANCE;
    for (unsigned i = 0; i < reader->made_count; i++) {
        const Atom *atom = reader->made[i].atom;
        const Escape own = atom->role == ATOM_CODE     ? escape_by_instruction(reader->contents, atom)
                           : atom->role == ATOM_OPAQUE ? ESCAPE_VALUE
                                                       : ESCAPE_TABLE;
        escape = MAX(escape, own);
    }
    return escape;
}

static void note_spelling(const Reader *reader, const Words *words)
{
    const Word word = words->words[0];
    if (words->count != 1 || reader->made_count != 1 || reader->made->is_by_macro ||
        reader->made->atom->source->caller != NULL || !word.is_plain || word.is_value)
        return;
    const Atom *atom = reader->made->atom;
    const int at = address_in(reader->contents, atom);
    char buffer[LONGEST_NAME + 1];
    const char *name = name_of(reader, word, buffer);
    if (at == NO_ADDRESS || name == NULL)
        return;
    const Spelling spelling = {g_string_chunk_insert_const(reader->uses->strings, name), word.offset, atom,
                               (uint16_t)at, g_hash_table_contains(reader->constants, name)};
    g_array_append_val(reader->uses->spellings, spelling);
}

static void note_low_bytes(const Reader *reader)
{
    for (unsigned i = 0; i < reader->made_count; i++) {
        const Atom *atom = reader->made[i].atom;
        const int value = atom_effect(reader->contents, atom).immediate;
        if (value != NO_VALUE)
            reader->uses->unnamed_low_bytes[(uint8_t)value] = true;
        for (uint32_t offset = 0; atom->role == ATOM_DATA && offset < atom->known; offset++)
            reader->uses->unnamed_low_bytes[atom->bytes[offset]] = true;
    }
}

static void read_line(Reader *reader, const SourceText *text, unsigned number, Words *words)
{
    reader->made_count = lines_made(reader->lines, text, number, &reader->made);
    for (unsigned i = 0; i < reader->made_count; i++)
        reader->made[i].atom->shares_line |=
            reader->made[i].is_by_macro || reader->made_count > MAX(words->statements, 1);
    reader->made_count = MIN(reader->made_count, MOST_ATOMS);
    const bool is_silent = words->kind == LINE_IDLE || words->kind == LINE_CONSTANT ||
                           (words->kind == LINE_EXPORTS && reader->contents->inventory->linked->len == 0);
    if ((is_silent && reader->made_count == 0) || (words->count == 0 && !words->takes_byte))
        return;
    const Escape escape = escape_of_line(reader, words);
    reader->found_stranger = reader->found_address = false;
    note_spelling(reader, words);
    do {
        for (unsigned i = 0; i < words->count; i++) {
            reader->steps = 0;
            const Escape own = words->words[i].is_value ? MAX(escape, ESCAPE_TABLE) : escape;
            take_word(reader, words->words[i],
                      is_distance(reader, words, i) ? MIN(own, ESCAPE_DISTANCE) : own, 0);
        }
    } while (words_read_on(words, text->comments, reader->contents->machine->processor));
    for (unsigned i = 0; i < reader->made_count; i++) {
        reader->made[i].atom->holds_address |=
            reader->found_address || (words->uses_own_address && words->takes_byte);
        reader->made[i].atom->holds_constant |= words->count > 0;
    }
    /* BeebAsm's listing has every label. */
    if (words->takes_byte && (words->uses_own_address || (text->comments != COMMENTS_BEEBASM &&
                                                          (reader->found_stranger || words->count == 0))))
        note_low_bytes(reader);
}

/* "NAME = *" is as good as a label, on whichever statement comes before or after it. */
static void take_constant(Reader *reader, const SourceText *text, unsigned number, Words *words)
{
    if (words->kind != LINE_CONSTANT)
        return;
    const char *name =
        g_string_chunk_insert_len(reader->uses->strings, words->defined.text, words->defined.length);
    Constant *constant = g_hash_table_lookup(reader->constants, name);
    if (constant == NULL) {
        constant = g_new0(Constant, 1);
        constant->words = g_array_new(FALSE, FALSE, sizeof(Word));
        g_hash_table_insert(reader->constants, (gpointer)name, constant);
        g_hash_table_insert(reader->spellings, g_ascii_strdown(name, -1), (gpointer)name);
    }
    g_array_append_vals(constant->words, words->words, words->count);
    bool subtracts = false;
    for (unsigned i = 0; i < words->count; i++) {
        constant->is_distance |= is_distance(reader, words, i);
        subtracts |= words->words[i].is_subtracted;
    }
    constant->is_distance |= words->uses_own_address && subtracts;
    for (int direction = -1; direction <= 1 && words->uses_own_address && !subtracts; direction += 2) {
        const Atom *atom = lines_nearest(reader->lines, text, number, direction);
        if (atom != NULL && (direction > 0 || atom_end(atom) < ADDRESSES))
            contents_add_label(reader->contents, name, atom->stretch->layer,
                               (uint16_t)(direction > 0 ? atom->start : atom_end(atom)))
                ->is_anchor = true;
    }
}

static void each_line(Reader *reader, void (*take)(Reader *, const SourceText *, unsigned, Words *))
{
    const GPtrArray *texts = reader->contents->inventory->texts;
    g_autofree Words *words = g_new0(Words, 1);
    for (unsigned i = 0; i < texts->len; i++) {
        const SourceText *text = texts->pdata[i];
        for (unsigned line = 0; line < text->lines->len; line++) {
            if (text->lines->pdata[line] == NULL)
                continue;
            words_read(words, text->lines->pdata[line], text->comments, reader->contents->machine->processor);
            take(reader, text, line + 1, words);
        }
        if (text->is_absent && !text->is_echoed && reader->uses->lacking == NULL)
            reader->uses->lacking = text->name;
    }
}

Uses *uses_find(Contents *contents, GError **error)
{
    if (!lines_are_current(contents, error))
        return NULL;
    Uses *uses = g_new(Uses, 1);
    *uses = (Uses){g_array_new(FALSE, FALSE, sizeof(Spelling)), g_string_chunk_new(4096), .lacking = NULL};
    g_autoptr(Lines) lines = lines_new(contents);
    g_autoptr(GHashTable) constants = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, constant_free);
    g_autoptr(GHashTable) spellings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) escaped = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) escapes = g_array_new(FALSE, FALSE, sizeof(Escaped));
    Reader reader = {contents, uses, lines, constants, spellings, escaped, .escapes = escapes};
    for (unsigned i = 0; i < contents->labels->len; i++) {
        const Label *label = contents->labels->pdata[i];
        g_hash_table_insert(spellings, g_ascii_strdown(label->name, -1), (gpointer)label->name);
    }
    each_line(&reader, take_constant);
    each_line(&reader, read_line);
    uses->lacks_sources = uses->lacking != NULL || contents->inventory->texts->len == 0;
    /* How far a table goes depends on which labels are named, so this comes last. */
    for (unsigned i = 0; i < escapes->len; i++) {
        const Escaped *escape = &g_array_index(escapes, Escaped, i);
        escape_address(contents, escape->label->layer, escape->label->at, escape->offset, escape->escape);
    }
    /* A listing may hold more than its source accounts for. */
    for (const Atom *atom = contents->atoms; atom < contents->atoms + contents->atom_count; atom++)
        if (uses->lacks_sources || atom->source == NULL)
            marks_add(contents, atom->stretch->layer, atom->start, atom_end(atom), MARK_EXPOSED);
    return uses;
}

void uses_free(Uses *uses)
{
    g_array_unref(uses->spellings);
    g_string_chunk_free(uses->strings);
    g_free(uses);
}
