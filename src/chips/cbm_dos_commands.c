/* What a 1541 is told on its command channel. */
#include <stdio.h>
#include <string.h>

#include "chips/cbm_dos.h"
#include "cpu/words.h"

/* In the drive's memory: below the first are its jobs, and from the second its buffers, where code goes. */
enum { JOBS_END = 0x0012, BUFFERS = 0x0300 };

typedef struct {
    CbmDos *dos;
    CbmDisc *disc;
    const uint8_t *text;
    size_t length;
} Command;

static void tell(const Command *command, CbmStatus status)
{
    cbm_dos_tell(command->dos, status, (CbmPlace){0});
}

static void refuse_code(const Command *command, const char *name)
{
    snprintf(command->dos->refused, sizeof command->dos->refused, "sends code to the disc drive (%s)", name);
}

static bool is_digit(uint8_t character)
{
    return character >= '0' && character <= '9';
}

/* The decimal numbers after the command's word, however they are separated. */
static void read_numbers(const Command *command, uint8_t *numbers, unsigned count)
{
    size_t i = 2;
    for (unsigned n = 0; n < count; n++) {
        while (i < command->length && !is_digit(command->text[i]))
            i++;
        for (numbers[n] = 0; i < command->length && is_digit(command->text[i]); i++)
            numbers[n] = (uint8_t)(numbers[n] * 10 + command->text[i] - '0');
    }
}

/* With `counted`, as in B-R and B-W, a block's first byte is its length. */
static void move_block(const Command *command, uint8_t action, bool counted)
{
    uint8_t numbers[4];
    read_numbers(command, numbers, 4);
    CbmChannel *channel = &command->dos->channels[numbers[0] % CBM_CHANNELS];
    const CbmPlace place = cbm_link(numbers + 2);
    if (channel->use != CBM_DIRECT) {
        tell(command, CBM_NO_CHANNEL);
    } else if (action == 'P') {
        channel->position = numbers[1];
    } else if (cbm_find_sector(command->disc, place) < 0) {
        cbm_dos_tell(command->dos, command->disc->tracks == 0 ? CBM_NOT_READY : CBM_ILLEGAL_PLACE, place);
    } else if (action == 'W') {
        channel->buffer[0] = counted ? (uint8_t)(channel->position - 1) : channel->buffer[0];
        memcpy(command->disc->sectors[cbm_find_sector(command->disc, place)], channel->buffer,
               CBM_SECTOR_SIZE);
    } else if (cbm_dos_fetch(command->dos, command->disc, channel, place)) {
        channel->position = counted;
        channel->end = counted && channel->buffer[0] != 0 ? channel->buffer[0] + 1 : CBM_SECTOR_SIZE;
    }
}

static void run_block_command(const Command *command)
{
    const uint8_t *dash = memchr(command->text, '-', command->length - 1);
    const uint8_t action = dash != NULL ? dash[1] : 0;
    uint8_t numbers[3];
    read_numbers(command, numbers, 3);
    if (action == 'E')
        refuse_code(command, "B-E");
    else if (action == 'R' || action == 'W' || action == 'P')
        move_block(command, action, true);
    else if (action != 'A' && action != 'F')
        tell(command, CBM_BAD_COMMAND);
    else if (cbm_find_sector(command->disc, cbm_link(numbers + 1)) < 0)
        cbm_dos_tell(command->dos, CBM_ILLEGAL_PLACE, cbm_link(numbers + 1));
    else
        cbm_mark(command->disc, cbm_link(numbers + 1), action == 'F');
}

/* The drive's memory reads as zeros, and a write to one of its settings is ignored. */
static void run_memory_command(const Command *command)
{
    const uint8_t *text = command->text;
    const unsigned address = command->length >= 5 ? word_at(text + 3) : 0;
    if (command->length < 5 || (text[2] != 'R' && text[2] != 'W' && text[2] != 'E'))
        tell(command, CBM_BAD_COMMAND);
    else if (text[2] == 'R')
        command->dos->channels[CBM_COMMAND_CHANNEL] = (CbmChannel){
            .use = CBM_TELLING, .is_last = true, .end = command->length > 5 && text[5] > 0 ? text[5] : 1};
    else if (text[2] == 'E' || address < JOBS_END || address >= BUFFERS)
        refuse_code(command, text[2] == 'E' ? "M-E" : "M-W");
}

/* U1 is also UA, and so on. */
static void run_user_command(const Command *command)
{
    const unsigned number = command->length > 1 ? command->text[1] & 0x0FU : 0;
    if (number == 1 || number == 2)
        move_block(command, number == 1 ? 'R' : 'W', false);
    else if (number >= 3 && number <= 8)
        refuse_code(command, "U3 to U8");
    else if (number >= 9 && command->length == 2)
        cbm_dos_power_on(command->dos);
}

static void scratch(const Command *command)
{
    const CbmName name = cbm_dos_name(command->text, command->length);
    CbmCursor cursor = {0};
    uint8_t count = 0;
    for (uint8_t *entry = NULL; (entry = cbm_next_match(command->disc, &cursor, &name)) != NULL;) {
        if (!(entry[CBM_TYPE] & CBM_LOCKED)) {
            cbm_scratch(command->disc, entry);
            count++;
        }
    }
    cbm_dos_tell(command->dos, CBM_SCRATCHED, (CbmPlace){count, 0});
}

static void rename_file(const Command *command)
{
    const uint8_t *equals = memchr(command->text, '=', command->length);
    if (equals == NULL) {
        tell(command, CBM_BAD_COMMAND);
        return;
    }
    const size_t before = (size_t)(equals - command->text);
    const CbmName name = cbm_dos_name(command->text, before);
    const CbmName old = cbm_dos_name(equals + 1, command->length - before - 1);
    uint8_t *entry = cbm_next_match(command->disc, &(CbmCursor){0}, &old);
    if (entry == NULL || cbm_next_match(command->disc, &(CbmCursor){0}, &name) != NULL)
        tell(command, entry == NULL ? CBM_NOT_FOUND : CBM_EXISTS);
    else
        cbm_name_entry(entry, &name);
}

void cbm_dos_command(CbmDos *dos, CbmDisc *disc, const uint8_t *text, size_t length)
{
    if (length == 0)
        return;
    const Command command = {dos, disc, text, length - (length > 1 && text[length - 1] == '\r')};
    tell(&command, CBM_OK);
    switch (text[0]) {
    case 'B':
        run_block_command(&command);
        break;
    case 'M':
        run_memory_command(&command);
        break;
    case 'U':
        run_user_command(&command);
        break;
    case 'S':
        scratch(&command);
        break;
    case 'R':
        rename_file(&command);
        break;
    case '&':
        refuse_code(&command, "&");
        break;
    case 'C':
    case 'N':
        snprintf(dos->refused, sizeof dos->refused, "%s",
                 text[0] == 'C' ? "copies a file on the disc" : "formats the disc");
        break;
    case 'I':
    case 'V':
        tell(&command, disc->tracks > 0 ? CBM_OK : CBM_NOT_READY);
        break;
    default:
        tell(&command, CBM_BAD_COMMAND);
    }
}
