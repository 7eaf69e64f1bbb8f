/* The Commodore 64's state and its medium, for those who make one from a program, a disc or a cartridge. */
#ifndef MACHINES_C64_STATE_H
#define MACHINES_C64_STATE_H

#include "chips/cia.h"
#include "chips/serial_drive.h"
#include "chips/sid.h"
#include "chips/vic.h"
#include "cpu/m6502.h"
#include "cpu/m6510_port.h"
#include "cpu/words.h"
#include "machines/c64.h"

typedef enum { C64_NO_CARTRIDGE, C64_PLAIN, C64_OCEAN, C64_MAGIC_DESK, C64_EASYFLASH } C64CartridgeType;

typedef struct {
    uint8_t type; /* C64CartridgeType */
    uint8_t bank, bank_mask;
    bool game, exrom; /* true while pulled low */
    /* An EasyFlash's two chips. */
    uint8_t unlocked[2]; /* how far a command has come */
    bool identifying[2];
} C64Cartridge;

/* Between the ROMs lies what a flash chip shows in their place, when asked what it is. */
enum { C64_FLASH_IDENTITY = 0x5000 };

/* Where every firmware keeps these. */
enum {
    C64_BASIC_START = 0x0801,
    C64_PROGRAM_END = 0x2D,
    C64_MESSAGE_MODE = 0x9D,
    C64_LOAD_END = 0xAE,
    C64_DEVICE = 0xBA,
    C64_KEYS_WAITING = 0xC6,
    C64_CURSOR_OFF = 0xCC,
    C64_CURSOR_SHOWN = 0xCF,
    C64_CURSOR_LINE = 0xD1,
    C64_CURSOR_COLUMN = 0xD3,
    C64_STACK = 0x0100,
    C64_SYS_RETURN = 0x01F7,
    C64_KEY_BUFFER = 0x0277,
    C64_VECTORS = 0x0300,
    C64_IRQ_VECTOR = 0x0314,
    C64_VECTORS_END = 0x0334,
    C64_BASIC_ROM = 0xA000,
    C64_KERNAL_ROM = 0xE000
};

typedef struct {
    M6502 cpu;
    M6510Port port;
    Vic vic;
    Cia cias[2];
    Sid sid;
    C64Cartridge cartridge;
    SerialDrive drive;
    uint64_t frame_end;
    bool nmi_low, restore_held;
    uint8_t keys[8];      /* for each line of port A, those of port B that a key joins it to */
    uint8_t joysticks[2]; /* the lines of each port that one grounds */
    char stopped[FB_REASON_SIZE];
    uint8_t ram[C64_RAM_CELLS];
} Commodore;

typedef struct {
    Commodore machine;
    CbmDisc disc; /* with all that has been written to it */
} C64State;

/* What an FbMedium's `bytes` lead to. It is made for one model, and has the state to start from. */
typedef struct {
    uint8_t rom[C64_ROM_CELLS];
    unsigned model;
    bool is_open_roms;
    bool is_partial;                         /* the firmware has only these routines: */
    uint8_t routines[2 * C64_BANK_SIZE / 8]; /* a bit for each cell */
    bool cycle_by_cycle;                     /* the video chip takes no short cuts */
    C64State start;
} C64Medium;

typedef enum { C64_LOST, C64_AT_PROMPT, C64_IN_CARTRIDGE } C64Boot;

/* Switches on the machine of a medium that has its model, ROMs, cartridge and disc, and zeros otherwise. It
 * runs until BASIC waits for a key, or the next instruction is the cartridge's. */
C64Boot c64_boot(C64Medium *medium);
/* Goes to `entry` as SYS does. If the code returns, BASIC starts afresh. */
void c64_call(Commodore *c64, const C64Medium *medium, uint16_t entry, bool can_return);
/* Runs a frame without drawing it, and returns what would be its `idle`. */
const char *c64_skip_frame(C64State *state, const C64Medium *medium);

#endif
