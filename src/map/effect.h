/* What an instruction does, in terms that both processors share. */
#ifndef MAP_EFFECT_H
#define MAP_EFFECT_H

#include "flyback/model.h"

enum { EFFECT_BYTES = 4, NO_VALUE = -1 };

/* A set of flags and registers. The first three registers have their values followed: A, X and Y; or A, B and
 * C. */
typedef uint16_t Resources;
enum {
    FLAG_CARRY = 1,
    FLAG_ZERO = 2,
    FLAG_SIGN = 4,
    FLAG_OVERFLOW = 8,
    FLAG_OTHERS = 16, /* the Z80's */
    ALL_FLAGS = 31,
    FIRST_REGISTER = 32,
    ALL_RESOURCES = UINT16_MAX
};
enum { FOLLOWED_REGISTERS = 3, NO_REGISTER = FOLLOWED_REGISTERS };

typedef enum {
    FLOW_ON,
    FLOW_JUMP,
    FLOW_CALL,
    FLOW_RETURN,
    FLOW_INDIRECT, /* a jump to an address that is held somewhere */
    FLOW_TRAP,     /* BRK */
    FLOW_STOP
} Flow;

typedef enum {
    REACH_NONE,
    REACH_DIRECT,
    REACH_INDEXED,
    REACH_POINTER,
    REACH_INDEXED_POINTER /* the index chooses the pointer */
} Reach;

/* How the followed register `changed` gets its value, or is compared. */
typedef enum {
    VALUE_UNKNOWN,
    VALUE_SET,
    VALUE_COPY,
    VALUE_ADD,
    VALUE_AND,
    VALUE_OR,
    VALUE_XOR,
    VALUE_COMPARE
} ValueChange;

typedef struct {
    uint8_t length, cycles;
    uint8_t flow; /* Flow */
    bool is_conditional;
    uint8_t condition; /* the flag that it tests, or 0 for DJNZ */
    bool is_taken_if_set;
    uint16_t target;

    Resources reads, writes;
    uint8_t clears, sets; /* flags */

    uint8_t reach; /* Reach */
    bool loads, stores;
    uint8_t width; /* of what lies at `address`: the data, or a 6502's pointer. 0 if that is in registers */
    uint16_t address;
    uint8_t index; /* a followed register */
    bool wraps;    /* in the zero page */

    int32_t immediate; /* or NO_VALUE */
    bool is_word;      /* that is */
    uint8_t change;    /* ValueChange, by the immediate or from `source` */
    uint8_t changed, source;
    int8_t step;       /* of VALUE_ADD, or of any register that it counts up or down */
    bool tests_result; /* the zero and sign flags follow `changed` */

    int8_t pushes; /* bytes; negative for a pull */
    bool uses_stack_pointer;
    bool sets_stack_pointer;
    bool is_kept;                 /* it does something that these fields do not tell */
    bool calculates;              /* a sum, as of an address */
    bool is_delay;                /* a NOP */
    bool reads_port, writes_port; /* HALT counts as a read */
} Effect;

static inline Resources register_bit(unsigned followed)
{
    return (Resources)(FIRST_REGISTER << followed);
}

static inline bool effect_ends_path(const Effect *effect)
{
    return !effect->is_conditional && effect->flow != FLOW_ON && effect->flow != FLOW_CALL &&
           effect->flow != FLOW_TRAP;
}

Effect m6502_effect(uint16_t pc, const uint8_t bytes[EFFECT_BYTES]);
Effect z80_effect(uint16_t pc, const uint8_t bytes[EFFECT_BYTES]);

static inline Effect effect_of(FbProcessor processor, uint16_t pc, const uint8_t bytes[EFFECT_BYTES])
{
    return processor == FB_Z80 ? z80_effect(pc, bytes) : m6502_effect(pc, bytes);
}

#endif
