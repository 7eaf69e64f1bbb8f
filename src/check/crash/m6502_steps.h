/* A 6502 instruction with its events, and the detectors of the open bus, which follow such steps. */
#ifndef CHECK_CRASH_M6502_STEPS_H
#define CHECK_CRASH_M6502_STEPS_H

#include "check/detector.h"
#include "cpu/m6502.h"
#include "cpu/m6502_opcodes.h"

typedef struct Step {
    const FbEvent *start; /* the opcode fetch */
    const FbEvent *last;  /* the last bus cycle */
    const FbEvent *end;   /* past its events */
    const M6502Opcode *opcode;
    const FbEvent *read, *write; /* of data or the stack, the last if there are several; or NULL */
    uint16_t operand;
    bool taken;   /* a branch */
    bool crossed; /* a page crossing cost a cycle */
    /* Set by the detector that knows the machine's waits. */
    bool polls;   /* it reads what a wait is waiting for */
    bool waiting; /* it is part of a turn of that wait that did not end it */
} Step;

typedef struct RegisterRules {
    /* The bits of a value written to a register that make any difference. */
    uint8_t (*bits)(uint32_t cell);
    /* Of registers 0 to 63, one bit each: those that matter only while an object is drawn, and those that
     * a given fetch shows. */
    uint64_t of_objects;
    uint64_t (*shown)(const FbEvent *fetch);
    /* For UNDRIVEN_READ_DETECTOR: where a read is never a test of what hardware is fitted, and what to do
     * instead. */
    bool (*is_never_probed)(FbAddress address);
    const char *hint;
} RegisterRules;

/* It needs the steps of the whole frame. */
extern const Detector OPEN_BUS_DETECTOR;

/* For a computer, in place of OPEN_BUS_DETECTOR. */
extern const Detector UNDRIVEN_READ_DETECTOR;

/* One instruction of a computer's trace, up to the next or an interrupt. */
Step step_at(const FbEvent *instruction, const FbEvent *end);
/* Follows what the instruction that is `index` in the list has read, for as long as registers hold it. */
void open_bus_follow_read(Watch *watch, size_t index);

static inline bool m6502_is_masked(const FbRegisters *registers)
{
    return registers->flags & M6502_IRQ_MASKED;
}

static inline FbAddress step_pc(const Step *step)
{
    return step->start->pc;
}

static inline uint16_t step_branch_target(const Step *step)
{
    return m6502_branch_target(step->start->pc.offset, (uint8_t)step->operand);
}

/* A taken branch or a JMP that goes back. */
static inline bool step_loops(const Step *step)
{
    if (step->opcode->mnemonic == M6502_JMP)
        return step->opcode->mode == M6502_ABSOLUTE && step->operand <= step->start->pc.offset;
    return step->taken && (step->operand & 0x80);
}

static inline bool touches_register(const FbEvent *access, uint32_t first, uint32_t last)
{
    return access != NULL && access->access.address.space == FB_SPACE_REGISTER &&
           access->access.address.cell >= first && access->access.address.cell <= last;
}

static inline bool touches_ram(const FbEvent *access)
{
    return access != NULL && access->access.address.space == FB_SPACE_RAM;
}

#endif
