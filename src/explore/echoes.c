#include "explore/echoes.h"

#include <glib.h>

#include "check/pace/polls.h"

enum {
    ECHO_LENGTH = 16, /* of the program's instructions */
    LONGEST_HELD = 200,
    MOST_COPIES = 2 /* such as the joystick, and what has just been pressed */
};

struct Echoes {
    const ProcessorFlows *processor;
    unsigned age;    /* of the last look */
    unsigned copies; /* through which that saw the controls */
    unsigned registers, held_for;
    /* Of this instruction. */
    bool has_looked;
    uint32_t cell_read; /* a write to that is a count, and no copy */

    uint8_t cells[]; /* through how many copies each has the controls; 0 if it has not */
};

Echoes *echoes_new(const FbMachine *machine)
{
    Echoes *echoes = g_malloc0(sizeof *echoes + machine->ram_cells);
    echoes->processor = machine->processor == FB_Z80 ? &Z80_FLOWS : &M6502_FLOWS;
    echoes->age = ECHO_LENGTH;
    return echoes;
}

static bool is_fresh(const Echoes *echoes)
{
    return echoes->age < ECHO_LENGTH;
}

void echoes_read(Echoes *echoes, const FbEvent *read)
{
    const FbAccess *access = &read->access;
    const bool is_data = access->address.space == FB_SPACE_RAM && access->role == FB_ROLE_DATA;
    const unsigned copies = is_data ? echoes->cells[access->address.cell] : 0;
    if (is_data)
        echoes->cell_read = access->address.cell;
    /* What is held against the controls may be an older copy of them. */
    if (access->is_input || (copies > 0 && (!is_fresh(echoes) || copies <= echoes->copies))) {
        echoes->copies = copies;
        echoes->age = 0;
        echoes->has_looked = copies < MOST_COPIES;
    }
}

void echoes_write(Echoes *echoes, const FbEvent *write)
{
    const uint32_t cell = write->access.address.cell;
    if (cell != echoes->cell_read)
        echoes->cells[cell] =
            is_fresh(echoes) && echoes->copies < MOST_COPIES ? (uint8_t)(echoes->copies + 1) : 0;
}

static void follow_registers(Echoes *echoes, const FbEvent *instruction)
{
    uint8_t bytes[LONGEST_INSTRUCTION];
    instruction_bytes(instruction, bytes);
    const Flow flow = echoes->processor->flow_of(instruction->pc.offset, bytes);
    const bool carries = echoes->has_looked || ((flow.reads | flow.pointer) & echoes->registers);
    echoes->registers = carries ? echoes->registers | flow.writes : echoes->registers & ~flow.writes;
    echoes->held_for = echoes->has_looked ? 0 : echoes->held_for + 1;
    if (echoes->held_for > LONGEST_HELD)
        echoes->registers = 0;
    if (carries) {
        echoes->copies = MIN(echoes->copies, MOST_COPIES - 1);
        echoes->age = 0;
    }
}

Distance echoes_end_instruction(Echoes *echoes, const FbEvent *instruction)
{
    if (echoes->has_looked || echoes->registers != 0)
        follow_registers(echoes, instruction);
    echoes->has_looked = false;
    echoes->cell_read = UINT32_MAX;
    if (!is_fresh(echoes))
        return DISTANCE_FAR;
    echoes->age++;
    return echoes->copies < MOST_COPIES ? DISTANCE_NEAR : DISTANCE_MIDDLING;
}
