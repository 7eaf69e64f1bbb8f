/* The Atari 2600, with a joystick in each port. */
#ifndef MACHINES_ATARI2600_H
#define MACHINES_ATARI2600_H

#include "base/machine.h"

/* In the event stream, RAM cells are the RIOT's 128 bytes and then the cartridge's. A register's cell is
 * its TiaRegister, or its RiotRegister plus ATARI2600_RIOT. */
enum { ATARI2600_RIOT = 0x280 };

typedef enum { ATARI2600_NTSC, ATARI2600_PAL } Atari2600Model;

extern const FbMachine ATARI2600;

#endif
