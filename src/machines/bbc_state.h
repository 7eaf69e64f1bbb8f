/* The BBC Micro's state and its medium, for those who make one from a disc. */
#ifndef MACHINES_BBC_STATE_H
#define MACHINES_BBC_STATE_H

#include "chips/adc7002.h"
#include "chips/crtc.h"
#include "chips/fdc1770.h"
#include "chips/fdc8271.h"
#include "chips/teletext.h"
#include "chips/via.h"
#include "chips/video_ula.h"
#include "cpu/m6502.h"
#include "cpu/words.h"
#include "machines/bbc.h"
#include "machines/bbc_os/state.h"

enum { BBC_SYSTEM, BBC_USER };
enum { BBC_KEY_COLUMNS = 16, BBC_EARLY_LINES = 2 };

/* The television's beam. */
typedef struct {
    uint64_t clock;      /* the first cycle that the video circuits have not run */
    uint64_t line_began; /* the cycle */
    uint64_t frame_began;
    int16_t line;
    int8_t shift;   /* in dots; an odd width of hsync has its middle within a character */
    uint16_t lines; /* of hsync, in this frame */
    /* What is drawn of the next frame while the last instruction of this one ends. */
    uint8_t early[BBC_EARLY_LINES * BBC_WIDTH];
} BbcBeam;

typedef enum { BBC_BEFORE_FRAME_0, BBC_BEFORE_FRAME_1, BBC_RUNNING } BbcStage;

typedef struct {
    M6502 cpu;
    Crtc crtc;
    VideoUla ula;
    Teletext teletext;
    BbcBeam beam;
    Via vias[2];
    Adc7002 adc;
    Fdc8271 fdc;
    Fdc1770 wd;    /* the one that is not fitted rests */
    uint8_t latch; /* the eight outputs that the system VIA's port B addresses */
    uint8_t bank;
    uint8_t acia_control, serial_control;
    bool nmi_low;
    uint8_t keys[BBC_KEY_COLUMNS]; /* a bit for each row */
    uint8_t joysticks[2];
    uint8_t stage; /* BbcStage */
    BbcOs os;      /* unused under the user's own firmware */
    char stopped[FB_REASON_SIZE];
    uint8_t ram[BBC_RAM_CELLS];
    DfsDisc disc; /* with all that has been written to it */
} Beeb;

/* What an FbMedium's `bytes` lead to. */
typedef struct {
    uint8_t rom[BBC_ROM_CELLS];
    bool has_own_os;
    bool has_1770;
    bool character_by_character; /* the video circuits take no short cuts */
    Beeb start;
    uint8_t first_picture[BBC_WIDTH * BBC_HEIGHT]; /* as far as it was drawn when the program began */
} BbcMedium;

/* Switches on the machine of a medium that has its ROMs and disc, and zeros otherwise. Shift is held, unless
 * there is a `command` to type at the prompt. It runs until a program is about to start in RAM, or BASIC has
 * done with the disc; otherwise it fails, and `stopped` has any error that came first. */
bool bbc_boot(BbcMedium *medium, const char *command);

#endif
