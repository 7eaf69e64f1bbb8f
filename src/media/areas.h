/* What each machine's addresses are for, before a program has taken any. */
#ifndef MEDIA_AREAS_H
#define MEDIA_AREAS_H

#include "media/placing.h"

#include "base/machine.h"

typedef enum {
    AREA_RAM,
    AREA_SYSTEM, /* the firmware's */
    AREA_LENT,   /* the firmware's, unless a program fills half of it */
    AREA_STACK,
    AREA_SCREEN,
    AREA_LIKELY_SCREEN, /* from its end down to the program, unless the screen is known to be elsewhere */
    AREA_FIRMWARE,
    AREA_COVERED, /* by firmware, with RAM beneath */
    AREA_CARTRIDGE,
    AREA_HARDWARE
} AreaKind;

typedef struct {
    uint32_t end; /* it starts where the one before it ends */
    AreaKind kind;
    const char *name;
} Area;

/* A write to a register, and the bits of it that are known. */
typedef struct {
    uint16_t address;
    uint8_t ones, zeros;
} RegisterStore;

typedef struct {
    const Area *areas; /* the last ends at ADDRESSES */
    /* The one among an address's mirrors that `areas` describes. */
    uint16_t (*fold)(uint16_t address);
    bool (*may_switch_banks)(uint16_t address); /* by an access to it; NULL if only ports do */
    uint32_t vectors;         /* from here up, the hardware reads a program's bytes unasked */
    uint16_t video_end;       /* the registers below it are the video chip's */
    uint16_t stack_top;       /* the first byte pushed, where variables share the stack's RAM; or 0 */
    int halting_register;     /* a write to it waits for the beam; or NO_ADDRESS */
    uint16_t cartridge_ram;   /* bytes at the cartridge's start that may be RAM */
    bool has_screen_anywhere; /* and a cell of RAM is then its address */
    /* Sets the addresses that these writes point the video chip at; NULL if they cannot tell. */
    void (*find_shown)(const RegisterStore *stores, size_t count, bool *is_shown);
} AddressSpace;

const AddressSpace *address_space(const FbMachine *machine);
const Area *area_at(const AddressSpace *space, uint16_t address);

static inline uint32_t area_start(const AddressSpace *space, const Area *area)
{
    return area == space->areas ? 0 : area[-1].end;
}

#endif
