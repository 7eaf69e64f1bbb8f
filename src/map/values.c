/* Forwards from the entries, where nothing is known. A routine starts with what any of its callers may give
 * it. Memory is not followed, since an interrupt may change it. */
#include "map/analyses.h"

#include "map/byte_set.h"
#include "map/worklist.h"

enum { PATIENCE = 6 /* changes to a node, before a loop's range is guessed at */, LOOK_AHEAD = 48, FEW = 32 };
enum { FOLLOWED_FLAGS = FLAG_CARRY | FLAG_ZERO | FLAG_SIGN | FLAG_OVERFLOW };

typedef struct {
    ByteSet values;
    bool is_told; /* they come from the program's constants, and are not just what is left of any */
    int16_t seen; /* otherwise: the greatest that came from those; or -1 */
} Register;

typedef struct {
    Register registers[FOLLOWED_REGISTERS];
    uint8_t may_be_set, may_be_clear;
    /* These flags come from comparing a register with a constant. */
    uint8_t compared_flags, compared, constant;
    bool is_reached;
    unsigned changes;
} Facts;

static Register any_value(int seen)
{
    return (Register){byte_set_range(0, BYTE_VALUES), false, (int16_t)seen};
}

/* Values from 128 up are mostly flags, or the end of a count. */
static int seen_in(Register reg)
{
    const ByteSet small = byte_set_common(reg.values, byte_set_range(0, 0x80));
    return !reg.is_told                            ? reg.seen
           : byte_set_equal(small, (ByteSet){{0}}) ? -1
                                                   : (int)byte_set_greatest(small);
}

static void forget(Facts *facts, Resources resources)
{
    for (unsigned i = 0; i < FOLLOWED_REGISTERS; i++)
        if (resources & register_bit(i))
            facts->registers[i] = any_value(-1);
    facts->may_be_set |= resources & FOLLOWED_FLAGS;
    facts->may_be_clear |= resources & FOLLOWED_FLAGS;
    facts->compared_flags &= resources & register_bit(facts->compared) ? 0 : (uint8_t)~resources;
}

/* The values that set a flag, in a 6502's comparison. */
static ByteSet values_setting(unsigned flag, uint8_t constant)
{
    return flag == FLAG_ZERO   ? byte_set_range(constant, 1)
           : flag == FLAG_SIGN ? byte_set_range(constant + 0x80U, 0x80)
                               : byte_set_range(constant, BYTE_VALUES - (unsigned)constant);
}

static void compare(Facts *facts, uint8_t reg, uint8_t constant, uint8_t flags)
{
    facts->compared_flags = flags;
    facts->compared = reg;
    facts->constant = constant;
    const ByteSet values = facts->registers[reg].values;
    for (unsigned flag = FLAG_CARRY; flag <= FLAG_SIGN; flag <<= 1) {
        const ByteSet setting =
            flags & flag ? byte_set_common(values, values_setting(flag, constant)) : values;
        if ((flags & flag) && byte_set_equal(setting, values))
            facts->may_be_clear &= (uint8_t)~flag;
        else if (byte_set_equal(setting, (ByteSet){{0}}))
            facts->may_be_set &= (uint8_t)~flag;
    }
}

static Register result_of(const Facts *facts, const Effect *effect, ValueChange change)
{
    Register reg = facts->registers[change == VALUE_COPY ? effect->source : effect->changed];
    const uint8_t constant = (uint8_t)effect->immediate;
    switch (change) {
    case VALUE_UNKNOWN:
        return any_value(-1);
    case VALUE_SET:
        return (Register){byte_set_range(constant, 1), true, -1};
    case VALUE_ADD:
        reg.values = byte_set_stepped(reg.values, effect->step);
        return reg;
    case VALUE_COMPARE:
        reg.seen = (int16_t)MAX(reg.seen, effect->changed > 0 && constant < 0x80 ? constant - 1 : -1);
        return reg;
    case VALUE_COPY:
        return reg;
    default:
        reg.values = byte_set_masked(reg.values,
                                     change == VALUE_AND  ? constant
                                     : change == VALUE_OR ? (uint8_t)~constant
                                                          : UINT8_MAX,
                                     change == VALUE_AND ? 0 : constant);
        reg.seen = -1;
        return reg;
    }
}

static ValueChange change_of(const Node *node)
{
    return node->is_patched || (node->atom->holds_address && node->effect.immediate != NO_VALUE)
               ? VALUE_UNKNOWN
               : (ValueChange)node->effect.change;
}

static Facts facts_after(const Node *node, const Facts *before)
{
    const Effect *effect = &node->effect;
    const ValueChange change = change_of(node);
    Facts facts = *before;
    forget(&facts, node->has_patched_opcode ? ALL_RESOURCES : effect->writes);
    if (node->has_patched_opcode || node->is_idle)
        return facts;
    if (change != VALUE_UNKNOWN)
        facts.registers[effect->changed] = result_of(before, effect, change);
    if (change == VALUE_COMPARE)
        compare(&facts, effect->changed, (uint8_t)effect->immediate, FLAG_CARRY | FLAG_ZERO | FLAG_SIGN);
    else if (effect->tests_result)
        compare(&facts, effect->changed, 0, FLAG_ZERO | FLAG_SIGN);
    facts.compared_flags &= (uint8_t) ~(effect->clears | effect->sets);
    facts.may_be_set = (facts.may_be_set | effect->sets) & (uint8_t)~effect->clears;
    facts.may_be_clear = (facts.may_be_clear | effect->clears) & (uint8_t)~effect->sets;
    return facts;
}

/* Returns false if the branch cannot go that way. */
static bool suppose(Facts *facts, const Node *node, bool is_taken)
{
    const uint8_t flag = node->has_patched_opcode ? 0 : node->effect.condition;
    const bool is_set = is_taken == node->effect.is_taken_if_set;
    if (flag == 0)
        return true;
    if (!((is_set ? facts->may_be_set : facts->may_be_clear) & flag))
        return false;
    *(is_set ? &facts->may_be_clear : &facts->may_be_set) &= (uint8_t)~flag;
    if (!(facts->compared_flags & flag))
        return true;
    ByteSet *values = &facts->registers[facts->compared].values;
    const ByteSet setting = values_setting(flag, facts->constant);
    *values = byte_set_common(*values, is_set ? setting : byte_set_others(setting));
    return !byte_set_equal(*values, (ByteSet){{0}});
}

/* The next value at which a loop that counts up from here may end. */
static unsigned next_limit(const Graph *graph, const Node *node, unsigned reg, unsigned value)
{
    for (unsigned i = 0; i < LOOK_AHEAD; i++) {
        const Effect *effect = &node->effect;
        if (effect->change == VALUE_COMPARE && effect->changed == reg && (unsigned)effect->immediate >= value)
            return MAX((unsigned)effect->immediate, value + 1) - 1;
        if (node->next == NO_NODE)
            break;
        node = &graph->nodes[node->next];
    }
    return UINT8_MAX;
}

static void widen(const Graph *graph, const Node *node, unsigned index, Register *reg, ByteSet before)
{
    unsigned least = byte_set_least(reg->values);
    unsigned greatest = byte_set_greatest(reg->values);
    if (least < byte_set_least(before))
        least = least > 0 ? 1 : 0;
    if (greatest > byte_set_greatest(before)) {
        greatest = next_limit(graph, node, index, greatest);
        reg->seen = (int16_t)MAX(reg->seen, seen_in((Register){before, reg->is_told, -1}));
        reg->is_told &= greatest < UINT8_MAX;
    }
    reg->values = byte_set_range(least, greatest - least + 1);
}

static bool merge_register(const Graph *graph, const Node *node, Facts *facts, unsigned index, Register other)
{
    Register *reg = &facts->registers[index];
    const Register before = *reg;
    reg->values = byte_set_union(reg->values, other.values);
    reg->is_told &= other.is_told;
    if (!reg->is_told)
        reg->seen = (int16_t)MAX(seen_in(before), seen_in(other));
    const bool grew = !byte_set_equal(reg->values, before.values);
    if (grew && facts->changes >= PATIENCE &&
        graph->first_source[node - graph->nodes + 1] - graph->first_source[node - graph->nodes] > 1)
        widen(graph, node, index, reg, before.values);
    return grew || reg->is_told != before.is_told || reg->seen != before.seen;
}

static void merge(const Graph *graph, Facts *all, Worklist *list, uint32_t index, const Facts *other)
{
    Facts *facts = &all[index];
    bool changed = !facts->is_reached;
    if (changed) {
        *facts = *other;
        facts->changes = 0;
    }
    const uint8_t compared = facts->compared == other->compared && facts->constant == other->constant
                                 ? facts->compared_flags & other->compared_flags
                                 : 0;
    changed |= (other->may_be_set & ~facts->may_be_set) != 0 ||
               (other->may_be_clear & ~facts->may_be_clear) != 0 || compared != facts->compared_flags;
    facts->may_be_set |= other->may_be_set;
    facts->may_be_clear |= other->may_be_clear;
    facts->compared_flags = compared;
    for (unsigned i = 0; i < FOLLOWED_REGISTERS; i++)
        changed |= merge_register(graph, &graph->nodes[index], facts, i, other->registers[i]);
    facts->changes += changed && facts->changes < PATIENCE;
    if (changed)
        worklist_add(list, index);
}

static void pass_on(const Graph *graph, Facts *all, Worklist *list, Node *node)
{
    Facts taken = facts_after(node, &all[node - graph->nodes]);
    Facts untaken = taken;
    node->never_jumps = !suppose(&taken, node, true);
    node->always_jumps = !suppose(&untaken, node, false);
    if (node->jump != NO_NODE && !node->never_jumps)
        merge(graph, all, list, node->jump, &taken);
    if (node->next == NO_NODE)
        return;
    if (node->leaves && !node_calls(node) && node->effect.flow == FLOW_ON)
        forget(&untaken, ALL_RESOURCES);
    if (node_calls(node) ? node->effect.is_conditional && !node->always_jumps : !node->always_jumps)
        merge(graph, all, list, node->next, &untaken);
    if (node_calls(node) && !node->never_jumps) {
        forget(&taken, call_is_irregular(graph, node) ? ALL_RESOURCES : graph->nodes[node->jump].spoils);
        merge(graph, all, list, node->next, &taken);
    }
}

static uint8_t known_flags(const Facts *facts)
{
    return (facts->may_be_set ^ facts->may_be_clear) & FOLLOWED_FLAGS;
}

static bool keeps_value(const Node *node, const Facts *before, const Facts *after)
{
    const Effect *effect = &node->effect;
    const ByteSet values = before->registers[effect->changed].values;
    const ValueChange change = change_of(node);
    /* Masking a set of values gives the same set only if it changes none of them. */
    return (change == VALUE_AND || change == VALUE_OR ||
            (change != VALUE_UNKNOWN && byte_set_count(values) == 1)) &&
           byte_set_equal(values, after->registers[effect->changed].values);
}

static void conclude(Node *node, const Facts *facts)
{
    const Effect *effect = &node->effect;
    node->greatest_index = UINT8_MAX;
    node->seen_index = -1;
    if (!facts->is_reached)
        return;
    const Facts after = facts_after(node, facts);
    const Resources same =
        (known_flags(facts) & known_flags(&after) & ~(facts->may_be_set ^ after.may_be_set)) |
        (keeps_value(node, facts, &after) ? register_bit(effect->changed) : 0);
    /* A constant with a name may be changed. */
    node->leaves_same =
        node->atom->holds_constant && effect->immediate != NO_VALUE ? 0 : same & effect->writes;
    if (effect->stores && !effect->loads && effect->source != NO_REGISTER)
        byte_set_fixed_bits(facts->registers[effect->source].values, &node->stored_ones, &node->stored_zeros);
    if (effect->index == NO_REGISTER)
        return;
    const Register index = facts->registers[effect->index];
    node->least_index = (uint8_t)byte_set_least(index.values);
    node->greatest_index = (uint8_t)byte_set_greatest(index.values);
    node->has_told_index = index.is_told || node->greatest_index < FEW;
    node->seen_index = (int16_t)MIN(index.seen, node->greatest_index);
}

void find_values(Graph *graph)
{
    g_autofree Facts *all = g_new0(Facts, graph->count + 1);
    for (uint32_t i = 0; i < graph->count; i++) {
        all[i].is_reached = graph->nodes[i].is_entry;
        forget(&all[i], ALL_RESOURCES);
    }
    g_auto(Worklist) list = worklist_new(graph, false);
    for (uint32_t index; (index = worklist_next(&list)) != NO_NODE;)
        if (all[index].is_reached)
            pass_on(graph, all, &list, &graph->nodes[index]);
    for (uint32_t i = 0; i < graph->count; i++)
        conclude(&graph->nodes[i], &all[i]);
}
