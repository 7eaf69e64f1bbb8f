/* What the operating system's files share. Addresses are those that Acorn documents for OS 1.20. */
#ifndef MACHINES_BBC_OS_PARTS_H
#define MACHINES_BBC_OS_PARTS_H

#include <stddef.h>

#include "machines/bbc_os/os.h"

enum {
    OS_TARGET = 0xBE,
    OS_VDU_STATUS = 0xD0,
    OS_STRING_FLAGS = 0xE4,
    OS_REPEAT_TIMER = 0xE7,
    OS_LINE = 0xE8,
    OS_LAST_KEY = 0xEC,
    OS_FIRST_KEY = 0xED,
    OS_CALL_REGISTERS = 0xEF,
    OS_TEXT = 0xF2,
    OS_BANK = 0xF4,
    OS_BANK_POINTER = 0xF6,
    OS_BUFFER_POINTER = 0xFA,
    OS_ERROR = 0xFD,
    OS_ESCAPE = 0xFF,
    OS_VECTORS = 0x200,
    OS_VARIABLES = 0x190, /* + the number of the OSBYTE that reads it */
    OS_KEY_TABLE = 0x23C,
    OS_INPUT = 0x241,
    OS_KEYS_FOLLOWED = 0x242,
    OS_FIRST_FREE_PAGE = 0x243,
    OS_FREE_PAGE = 0x244,
    OS_FONT_PAGES = 0x246,
    OS_ULA_CONTROL = 0x248,
    OS_ULA_PALETTE = 0x249,
    OS_ADC_CHANNEL = 0x24C,
    OS_ADC_BITS = 0x24E,
    OS_ACIA_CONTROL = 0x250,
    OS_FLASH_COUNT = 0x251,
    OS_FLASH_PERIODS = 0x252,
    OS_REPEAT_DELAY = 0x254,
    OS_REPEAT_PERIOD = 0x255,
    OS_EXEC_HANDLE = 0x256,
    OS_SPOOL_HANDLE = 0x257,
    OS_KEYS_BARRED = 0x259,
    OS_KEY_STATUS = 0x25A,
    OS_SOUND_BARRED = 0x262,
    OS_BELL = 0x263,
    OS_SOFT_KEY_LEFT = 0x268,
    OS_PAGED_LINES = 0x269,
    OS_VDU_WANTED = 0x26A,
    OS_TAB_KEY = 0x26B,
    OS_ESCAPE_KEY = 0x26C,
    OS_KEY_BASES = 0x26D,
    OS_ESCAPE_IS_PLAIN = 0x275,
    OS_ESCAPE_IS_MILD = 0x276,
    OS_OUTPUTS = 0x27C,
    OS_CURSOR_KEYS = 0x27D,
    OS_SERIAL_CONTROL = 0x282,
    OS_CLOCK_SWITCH = 0x283,
    OS_TV_SHIFT = 0x290,
    OS_TV_INTERLACE = 0x291,
    OS_CLOCKS = 0x28D, /* + the switch; five bytes, the highest first */
    OS_INTERVAL = 0x29C,
    OS_BANK_TYPES = 0x2A1,
    OS_COUNTDOWN = 0x2B1,
    OS_LINE_LIMITS = 0x2B3,
    OS_ADC_LOW = 0x2B6,
    OS_ADC_HIGH = 0x2BA,
    OS_ADC_LAST = 0x2BE,
    OS_EVENTS = 0x2BF,
    OS_SOFT_KEY_AT = 0x2C9,
    OS_NEXT_REPEAT = 0x2CA,
    OS_BUFFER_IDLE = 0x2CF,
    OS_BUFFER_OUT = 0x2D8,
    OS_BUFFER_IN = 0x2E1,
    OS_FILE_BLOCK = 0x2EE,
    OS_ENVELOPES = 0x8C0,
    OS_SOFT_KEYS = 0xB00,
    OS_CATALOGUE = 0xE00,
    OS_DEFAULT_BRKV = 0xDC54
};

enum { OS_RETURN = 13, OS_SOUND_BUFFER = 4, OS_BUFFERS = 9, OS_CLOCK_SIZE = 5 };

/* Where the host may send the processor: through a vector, or to a routine. In the order of os.asm's. */
typedef enum {
    OS_USERV = 0,
    OS_BRKV = 1,
    OS_CLIV = 4,
    OS_FILEV = 9,
    OS_BPUTV = 12,
    OS_FSCV = 15,
    OS_KEYV = 20,
    OS_INSV = 21,
    OS_REMV = 22,
    OS_CNPV = 23,
    OS_RUN,
    OS_UNKNOWN,
    OS_FX,
    OS_WAIT_FOR_FRAME,
    OS_INKEY,
    OS_TEST_KEY,
    OS_INSERT_INPUT,
    OS_READ_LINE,
    OS_QUEUE_SOUND,
    OS_LANGUAGE,
    OS_PROMPT,
    OS_PRINT,
    OS_CALL,
    OS_EXTEND_VDU
} OsRoute;

/* FSCV's reasons. */
enum { OS_FS_OPT, OS_FS_EOF, OS_FS_SLASH, OS_FS_COMMAND, OS_FS_RUN, OS_FS_CAT, OS_FS_LEAVE, OS_FS_HANDLES };

/* A line from the machine's memory, with a null for its return, and how far it has been read. */
typedef struct {
    char bytes[OS_LINE_SIZE + 1];
    uint16_t address;
    unsigned at;
} OsText;

typedef void OsService(BbcRun *run, M6502 *cpu);

static inline uint8_t os_peek(BbcRun *run, unsigned address)
{
    return bbc_read(run, (uint16_t)address);
}

static inline void os_poke(BbcRun *run, unsigned address, unsigned value)
{
    bbc_write(run, (uint16_t)address, (uint8_t)value);
}

static inline void os_set_flag(M6502 *cpu, unsigned flag, bool set)
{
    cpu->p = (uint8_t)(set ? cpu->p | flag : cpu->p & ~flag);
}

static inline unsigned os_xy(const M6502 *cpu)
{
    return cpu->x | (unsigned)cpu->y << 8;
}

static inline void os_set_xy(M6502 *cpu, unsigned value)
{
    cpu->x = (uint8_t)value;
    cpu->y = (uint8_t)(value >> 8);
}

/* os.c */
/* A number of `size` bytes, the lowest first. */
uint32_t os_load(BbcRun *run, unsigned address, unsigned size);
void os_store(BbcRun *run, unsigned address, unsigned size, uint32_t value);
void os_fill(BbcRun *run, unsigned address, unsigned size, unsigned value);
/* These two return what was there. */
uint8_t os_swap(BbcRun *run, unsigned address, unsigned value);
uint8_t os_change(BbcRun *run, unsigned address, unsigned keep, unsigned flip);
/* Adds to the time that the call takes. */
void os_spend(BbcRun *run, unsigned cycles);
void os_go(BbcRun *run, OsRoute route);
/* Raises an error, and returns false. */
bool os_fail(BbcRun *run, unsigned number, const char *message);
/* Stops the machine, for want of what the program "asks for". */
__attribute__((format(printf, 2, 3))) void os_lack(BbcRun *run, const char *format, ...);
void os_say(BbcRun *run, const char *words);

/* watch.c: the host gives itself this call, to learn which instruction has read a ROM. */
enum { OS_JUDGE_READ = BBC_OS_CALLS_END - BBC_OS_CALLS };
OsService os_judge_read;

/* reset.c */
OsService os_reset, os_boot;

/* text.c */
OsText os_text(BbcRun *run, unsigned address);
/* Passes spaces, and returns what comes next. */
char os_next(OsText *text);
bool os_take(OsText *text, char wanted);
/* Takes a word in either case, or its start and a full stop. If `is_whole`, no letter may follow it. */
bool os_take_word(OsText *text, const char *word, bool is_whole);
bool os_take_number(OsText *text, unsigned base, uint32_t *number);
/* Takes a string, with its quotes and bars, into OS_LINE_SIZE bytes. Returns its length, or -1 with an error.
 */
int os_take_string(BbcRun *run, OsText *text, bool ends_at_space, char *string);
OsService os_begin_string, os_read_string;

/* buffers.c */
unsigned os_buffered(BbcRun *run, unsigned buffer);
unsigned os_room(BbcRun *run, unsigned buffer);
bool os_put(BbcRun *run, unsigned buffer, unsigned value);
uint8_t os_get(BbcRun *run, unsigned buffer, bool takes);
void os_flush(BbcRun *run, unsigned buffer);
OsService os_insert, os_remove, os_count;

/* keyboard.c */
void os_show_locks(BbcRun *run);
void os_define_key(BbcRun *run, unsigned key, const char *string, unsigned length);
OsService os_keyboard, os_pending_key, os_decode_key;

/* sound.c */
void os_ring_bell(BbcRun *run);
void os_run_sound(BbcRun *run);
OsService os_queue_sound;

/* osbyte.c, osword.c, oscli.c, prompt.c */
OsService os_byte, os_word, os_tick, os_command, os_language, os_prompt, os_statement;
void os_convert(BbcRun *run, unsigned channel);

/* vdu.c; vdu.h has more */
OsService os_write;

/* files.c, channels.c; files.h has more */
OsService os_file, os_control, os_drive_disc, os_find, os_arguments, os_get_byte, os_put_byte, os_move_block;
/* Opens the file that *EXEC or *SPOOL names, and keeps its handle in `variable`. */
void os_redirect(BbcRun *run, unsigned variable, OsText *text);
/* Ends any *EXEC and *SPOOL, as choosing a filing system does. */
void os_choose_files(BbcRun *run, bool uses_tape);
void os_close(BbcRun *run, unsigned handle);
/* Returns -1 at the end of the file. */
int os_read_channel(BbcRun *run, unsigned handle);
bool os_write_channel(BbcRun *run, unsigned handle, uint8_t value);

#endif
