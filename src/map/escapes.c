#include "map/escapes.h"

#include "cpu/words.h"
#include "map/marks.h"
#include "map/words.h"
#include "map/z80_span.h"

enum { LOOK_AHEAD = 5, PAIR_DISTANCE = 6 /* instructions */ };

static bool starts_code(const Atom *atom, uint32_t at)
{
    return atom != NULL && (atom->role == ATOM_OPAQUE || (atom->role == ATOM_CODE && atom->start == at));
}

static void escape_code(Contents *contents, Layer *layer, const Atom *atom, int offset, Escape escape)
{
    const uint16_t aim = (uint16_t)(atom->start + offset);
    const unsigned entry = escape == ESCAPE_NAMED   ? MARK_NAMED
                           : escape == ESCAPE_START ? MARK_ENTRY
                                                    : MARK_ENTRY | MARK_HANDLER;
    const bool aims_at_code = starts_code(atom_at(contents, layer, aim), aim);
    marks_add(contents, layer, atom->start, atom->start + 1U, entry);
    if (offset != 0 && aims_at_code)
        marks_add(contents, layer, aim, aim + 1U, entry);
    if (escape < ESCAPE_TABLE)
        return;
    /* A Z80 patches its code through pointers. */
    if ((offset > 0 && !aims_at_code) || (escape >= ESCAPE_PATCH && contents->machine->processor == FB_Z80))
        marks_add(contents, layer, aim, aim + 1U, MARK_WRITTEN);
    const uint32_t least = escape == ESCAPE_SUM ? atom->start + (uint32_t)INDEX_RANGE : 0;
    const Atom *last = atom;
    while (atom_after(last) != NULL &&
           (last[1].start < least ||
            (escape == ESCAPE_SUM ? !atom_is_named(last + 1) : atom_name(last + 1) == NULL)) &&
           last[1].role != ATOM_PADDING)
        last++;
    marks_add(contents, layer, atom->start, MAX(atom_end(last), MIN(least, atom->stretch->limit)),
              escape == ESCAPE_TABLE ? MARK_NAMED : MARK_EXPOSED);
}

/* A stack, or a buffer that is filled downwards, may be known only by the label after it. A Z80's pointers
 * also step back among its variables. */
static void expose_what_precedes(Contents *contents, Layer *layer, uint16_t at)
{
    const Atom *atom = at > 0 ? atom_at(contents, layer, at - 1U) : NULL;
    const bool steps_back = contents->machine->processor == FB_Z80;
    for (; atom != NULL && at - atom->start <= INDEX_RANGE + (int)atom->size; atom = atom_before(atom)) {
        if (!(steps_back && is_scalar(atom)) &&
            (atom->role != ATOM_SPACE || atom_is_named(atom) || is_scalar(atom)))
            break;
        marks_add(contents, layer, atom->start, atom_end(atom), MARK_EXPOSED);
    }
}

void escape_address(Contents *contents, Layer *layer, uint16_t at, int offset, Escape escape)
{
    const Atom *atom = atom_at(contents, layer, at);
    const uint16_t aim = (uint16_t)(at + offset);
    if (atom != NULL && atom->role == ATOM_CODE)
        escape_code(contents, layer, atom, offset + at - atom->start, escape);
    else if (atom != NULL && escape >= ESCAPE_DISTANCE)
        marks_add(contents, layer, escape == ESCAPE_DISTANCE ? atom->start : at,
                  escape == ESCAPE_DISTANCE ? atom_end(atom) : table_end(atom, at), MARK_EXPOSED);
    if (escape < ESCAPE_TABLE)
        return;
    expose_what_precedes(contents, layer, at);
    const Atom *aimed = atom_at(contents, layer, aim);
    if (aimed == NULL)
        marks_add(contents, NULL, aim, aim + 1U, MARK_POINTED);
    else if (aimed != atom && aimed->role != ATOM_CODE)
        marks_add(contents, layer, aim, table_end(aimed, aim), MARK_EXPOSED);
}

static bool stays_in_statement(const Contents *contents, const Atom *atom, const Effect *effect)
{
    const uint16_t at = contents_fold(contents, (uint16_t)effect->immediate);
    const Atom *aimed = effect->is_word ? atom_meant(contents, atom->stretch->layer, at) : NULL;
    const uint32_t span = aimed != NULL && aimed->role != ATOM_CODE ? z80_span(contents, atom) : 0;
    return span > 0 && at + span <= atom_end(aimed);
}

Escape escape_by_instruction(const Contents *contents, const Atom *atom)
{
    const Effect own = atom_effect(contents, atom);
    if (stays_in_statement(contents, atom, &own))
        return ESCAPE_DISTANCE;
    const bool is_page = own.immediate != NO_VALUE && !own.is_word && contents->machine->processor == FB_Z80;
    bool calculates = is_page;
    bool may_patch = false;
    for (unsigned i = 0; i < LOOK_AHEAD && atom != NULL && atom->role == ATOM_CODE;
         i++, atom = atom_after(atom)) {
        const Effect effect = atom_effect(contents, atom);
        calculates |= effect.calculates;
        may_patch |= effect.flow == FLOW_CALL || (effect.stores && effect.reach == REACH_POINTER);
        if (effect.flow != FLOW_ON)
            break;
    }
    return calculates ? ESCAPE_SUM : may_patch ? ESCAPE_PATCH : ESCAPE_VALUE;
}

/* A number that is the address of an instruction in mid-routine is that by chance. */
static bool may_be_meant(const Contents *contents, const Atom *code)
{
    const Effect effect = atom_effect(contents, atom_before(code));
    return code->labels != NULL || effect.flow != FLOW_ON || contents->machine->processor == FB_Z80;
}

/* Only the Spectrum's programmers write addresses in decimal. */
static bool may_hold_addresses(const Contents *contents, const Atom *atom)
{
    static const char DIRECTIVES[] = " equw word wo dw defw addr 16 rta ";
    if (atom->role != ATOM_DATA || atom_end(atom) > contents_vectors(contents))
        return atom->role == ATOM_DATA;
    const char *list = atom->source != NULL ? words_after_directive(atom->source->text, DIRECTIVES) : NULL;
    return list != NULL && (contents->machine->processor == FB_Z80 ||
                            strchr(";\\", list[strspn(list, "0123456789 \t,*+-()")]) == NULL ||
                            list[strspn(list, " \t")] == '*');
}

/* Small numbers are far more often counts than addresses. */
static void escape_number(Contents *contents, const Atom *from, unsigned number, Escape escape,
                          bool may_be_data)
{
    const uint16_t at = contents_fold(contents, number);
    if (number < INDEX_RANGE && from->role != ATOM_CODE)
        return;
    if (contents->depth[at] == 0 && may_be_data)
        marks_add(contents, NULL, at, at + 1U, MARK_POINTED);
    for (unsigned i = 0; i < contents->layers->len; i++) {
        Layer *layer = contents_layer(contents, i);
        const Atom *atom = atom_at(contents, layer, at);
        const Atom *next = atom_at(contents, layer, at + 1U);
        if (atom != NULL &&
            (atom->role == ATOM_CODE ? atom->start == at && may_be_meant(contents, atom)
                                     : may_be_data && (atom->start == at || from->role == ATOM_CODE)))
            escape_address(contents, layer, at, 0, escape);
        /* An address that is pushed for RTS is one short. */
        if (next != NULL && next != atom && next->role == ATOM_CODE && next->labels != NULL &&
            contents->machine->processor == FB_6502)
            escape_address(contents, layer, next->start, 0, ESCAPE_NAMED);
    }
}

/* Where a constant that the instruction loads is soon stored; or NO_ADDRESS. */
static int destination(const Contents *contents, const Atom *atom, int *value)
{
    const Effect load = atom_effect(contents, atom);
    *value = load.immediate;
    for (unsigned i = 0; load.change == VALUE_SET && i < LOOK_AHEAD && (atom = atom_after(atom)) != NULL &&
                         atom->role == ATOM_CODE;
         i++) {
        const Effect effect = atom_effect(contents, atom);
        if (effect.stores && !effect.loads && effect.reach == REACH_DIRECT && effect.source == load.changed)
            return effect.address;
        if (effect.flow != FLOW_ON || (effect.writes & register_bit(load.changed)) != 0)
            break;
    }
    return NO_ADDRESS;
}

static void escape_pair(Contents *contents, const Atom *atom, const bool *is_pointer)
{
    int value = 0;
    const int place = destination(contents, atom, &value);
    const Atom *other = atom;
    for (unsigned i = 0; place != NO_ADDRESS && i < PAIR_DISTANCE && (other = atom_after(other)) != NULL;
         i++) {
        int other_value = 0;
        const int other_place = destination(contents, other, &other_value);
        if (other_place == NO_ADDRESS || abs(other_place - place) != 1)
            continue;
        const uint16_t low = contents_fold(contents, (uint32_t)MIN(place, other_place));
        const Atom *holder = atom_meant(contents, atom->stretch->layer, low);
        const bool is_address =
            is_pointer[low] || (holder != NULL ? holder->role == ATOM_CODE
                                               : contents_area(contents, low)->kind != AREA_RAM &&
                                                     contents_area(contents, low)->kind != AREA_HARDWARE);
        escape_number(contents, atom,
                      (unsigned)(place < other_place ? value | other_value << 8 : other_value | value << 8),
                      is_address ? ESCAPE_VALUE : ESCAPE_NAMED, is_address);
    }
}

static void escape_hidden_calls(Contents *contents, const Atom *atom)
{
    for (uint32_t i = 0; i + 3 <= atom->known; i++) {
        const uint8_t bytes[EFFECT_BYTES] = {atom->bytes[i], atom->bytes[i + 1], atom->bytes[i + 2]};
        const Effect effect = effect_of(contents->machine->processor, 0, bytes);
        const uint16_t at = contents_fold(contents, effect.target);
        if ((effect.flow == FLOW_CALL || effect.flow == FLOW_JUMP) && effect.length == 3)
            marks_add(contents, NULL, at, at + 1U, MARK_NAMED);
    }
}

void escape_numbers(Contents *contents)
{
    g_autofree bool *is_pointer = g_new0(bool, ADDRESSES);
    const Atom *end = contents->atoms + contents->atom_count;
    for (const Atom *atom = contents->atoms; atom < end; atom++) {
        const Effect effect = atom_effect(contents, atom);
        if (effect.width == 2 && contents->machine->processor == FB_6502)
            is_pointer[contents_fold(contents, effect.address)] = true;
        if (effect.is_word)
            escape_number(contents, atom, (unsigned)effect.immediate, escape_by_instruction(contents, atom),
                          true);
    }
    for (const Atom *atom = contents->atoms; atom < end; atom++) {
        const bool holds_words = may_hold_addresses(contents, atom);
        for (uint32_t i = 0; holds_words && i + 2 <= atom->known; i += 2)
            escape_number(contents, atom, word_at(atom->bytes + i), ESCAPE_TABLE, true);
        if (atom->role == ATOM_OPAQUE)
            escape_hidden_calls(contents, atom);
        escape_pair(contents, atom, is_pointer);
    }
}
