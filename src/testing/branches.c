#include "testing/branches.h"

#include "cpu/m6502_opcodes.h"
#include "cpu/z80_opcodes.h"

typedef struct {
    FbAddress place;
    uint8_t ways;
} Branch;

Branches *branches_new(void)
{
    return g_hash_table_new_full(NULL, NULL, NULL, g_free);
}

static void add_ways(Branches *branches, FbAddress place, uint8_t ways)
{
    void *key = GUINT_TO_POINTER(place.cell << 2 | place.space);
    Branch *branch = g_hash_table_lookup(branches, key);
    if (branch == NULL)
        g_hash_table_insert(branches, key, g_memdup2(&(Branch){place, ways}, sizeof(Branch)));
    else
        branch->ways |= ways;
}

/* Its length; 0 if it is not conditional. */
static unsigned conditional_length(FbProcessor processor, uint8_t code)
{
    if (processor == FB_6502)
        return m6502_opcode(code)->class == M6502_BRANCH ? 2 : 0;
    const Z80Instruction instruction = z80_decode(0, (const uint8_t[Z80_LONGEST]){code});
    const Z80Operand condition = instruction.operands[0];
    return condition >= Z80_IF_B && condition <= Z80_IF_M ? instruction.length : 0;
}

void branches_follow(Branches *branches, FbProcessor processor, const FbEvent *instruction, uint16_t next)
{
    const unsigned length = conditional_length(processor, instruction->value);
    if (length > 0)
        add_ways(branches, instruction->pc,
                 next == (uint16_t)(instruction->pc.offset + length) ? BRANCH_NOT_TAKEN : BRANCH_TAKEN);
}

static void lone_branch_clear(void *item)
{
    g_free(((LoneBranch *)item)->place);
    g_free(((LoneBranch *)item)->instruction);
}

static int by_address(const void *a, const void *b)
{
    const LoneBranch *first = a;
    const LoneBranch *second = b;
    return first->address != second->address ? first->address - second->address
                                             : strcmp(first->place, second->place);
}

/* The firmware's branches are not the routine's. */
GArray *branches_find_lone(Branches *branches, const CallWatch *watch, const Session *session,
                           uint16_t routine)
{
    const Runner *runner = session->runner;
    const bool is_in_ram = session_access(session, routine, false).address.space == FB_SPACE_RAM;
    for (unsigned address = 0; address <= UINT16_MAX; address++)
        if (watch->branches[address] != 0)
            add_ways(branches, session_access(session, (uint16_t)address, false).address,
                     watch->branches[address]);
    GArray *found = g_array_new(FALSE, FALSE, sizeof(LoneBranch));
    g_array_set_clear_func(found, lone_branch_clear);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, branches);
    for (gpointer item; g_hash_table_iter_next(&iterator, NULL, &item);) {
        const Branch *branch = item;
        if (branch->ways == (BRANCH_TAKEN | BRANCH_NOT_TAKEN) ||
            (is_in_ram && branch->place.space != FB_SPACE_RAM &&
             symbols_span(session->build.game.symbols, branch->place) == NULL))
            continue;
        char instruction[32];
        runner->machine->disassemble(runner->state, &runner->medium, branch->place, instruction,
                                     sizeof instruction);
        const LoneBranch lone = {branch->place.offset, session_describe(session, branch->place),
                                 g_strdup(instruction), branch->ways == BRANCH_TAKEN};
        g_array_append_val(found, lone);
    }
    g_array_sort(found, by_address);
    return found;
}
