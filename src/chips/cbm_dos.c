#include "chips/cbm_dos.h"

#include <stdio.h>
#include <string.h>

#include "cpu/words.h"

enum { LINK_SIZE = 2, DISC_NAME = 0x90, DISC_ID = 0xA2, LINE_SIZE = 32 };

static const char *meaning(unsigned status)
{
    static const char *const TEXTS[] = {[CBM_OK] = " OK",
                                        [CBM_SCRATCHED] = " FILES SCRATCHED",
                                        [CBM_BAD_COMMAND] = "SYNTAX ERROR",
                                        [CBM_BAD_NAME] = "SYNTAX ERROR",
                                        [CBM_NOT_FOUND] = " FILE NOT FOUND",
                                        [CBM_EXISTS] = " FILE EXISTS",
                                        [CBM_WRONG_TYPE] = " FILE TYPE MISMATCH",
                                        [CBM_ILLEGAL_PLACE] = "ILLEGAL TRACK OR SECTOR",
                                        [CBM_NO_CHANNEL] = "NO CHANNEL",
                                        [CBM_FULL] = " DISK FULL",
                                        [CBM_VERSION] = "CBM DOS V2.6 1541",
                                        [CBM_NOT_READY] = "DRIVE NOT READY"};
    return TEXTS[status] != NULL ? TEXTS[status] : "READ ERROR";
}

void cbm_dos_tell(CbmDos *dos, unsigned status, CbmPlace place)
{
    CbmChannel *channel = &dos->channels[CBM_COMMAND_CHANNEL];
    *channel = (CbmChannel){.use = CBM_TELLING, .is_last = true};
    channel->end = (uint16_t)snprintf((char *)channel->buffer, sizeof channel->buffer, "%02u,%s,%02u,%02u\r",
                                      status, meaning(status), place.track, place.sector);
}

void cbm_dos_power_on(CbmDos *dos)
{
    *dos = (CbmDos){0};
    cbm_dos_tell(dos, CBM_VERSION, (CbmPlace){0});
}

bool cbm_dos_fetch(CbmDos *dos, const CbmDisc *disc, CbmChannel *channel, CbmPlace place)
{
    const int sector = cbm_find_sector(disc, place);
    if (sector < 0 || disc->errors[sector] != 0) {
        cbm_dos_tell(dos, sector < 0 ? CBM_ILLEGAL_PLACE : disc->errors[sector], place);
        return false;
    }
    memcpy(channel->buffer, disc->sectors[sector], CBM_SECTOR_SIZE);
    channel->place = place;
    return true;
}

/* In a file's last sector, the link holds the place of the last byte. */
static void read_block(CbmDos *dos, const CbmDisc *disc, CbmChannel *channel, CbmPlace place)
{
    channel->use = cbm_dos_fetch(dos, disc, channel, place) ? CBM_READING : CBM_SHUT;
    channel->is_last = channel->buffer[0] == 0;
    channel->position = LINK_SIZE;
    channel->end = channel->is_last ? channel->buffer[1] + 1 : CBM_SECTOR_SIZE;
}

/* The directory is sent as a BASIC program, with a file's blocks for each line's number. */
static void set_line(CbmChannel *channel, unsigned number, const char *text)
{
    const uint8_t start[] = {1, 1, (uint8_t)number, (uint8_t)(number >> 8)};
    uint8_t *line = channel->buffer + channel->end;
    memcpy(line, start, sizeof start);
    const size_t length = strlen(text) + 1;
    for (size_t i = 0; i < length; i++)
        line[sizeof start + i] = (uint8_t)text[i] == CBM_PADDING ? ' ' : (uint8_t)text[i];
    channel->end = (uint16_t)(channel->end + sizeof start + length);
}

static void list_next(CbmDisc *disc, CbmChannel *channel)
{
    static const char KINDS[][4] = {"DEL", "SEQ", "PRG", "USR", "REL", "???", "???", "???"};
    const uint8_t *entry = cbm_next_match(disc, &channel->cursor, &channel->name);
    channel->position = channel->end = 0;
    if (entry == NULL) {
        set_line(channel, cbm_free_blocks(disc), "BLOCKS FREE.             ");
        memset(channel->buffer + channel->end, 0, 2);
        channel->end += 2;
        channel->is_last = true;
        return;
    }
    char name[CBM_NAME_SIZE + 2] = {[CBM_NAME_SIZE] = (char)CBM_PADDING};
    memcpy(name, entry + CBM_NAME, CBM_NAME_SIZE);
    *(char *)memchr(name, CBM_PADDING, sizeof name) = '"';
    const unsigned blocks = word_at(entry + CBM_BLOCKS);
    const int indent = blocks < 10 ? 3 : blocks < 100 ? 2 : 1;
    char text[2 * LINE_SIZE];
    snprintf(text, sizeof text, "%*s\"%-17s%c%.3s%-*s", indent, "", name,
             entry[CBM_TYPE] & CBM_CLOSED ? ' ' : '*', KINDS[entry[CBM_TYPE] & CBM_KIND], 5 - indent,
             entry[CBM_TYPE] & CBM_LOCKED ? "<" : "");
    set_line(channel, blocks, text);
}

static void open_directory(CbmDisc *disc, CbmChannel *channel, const uint8_t *text, size_t length)
{
    const char *header = (const char *)cbm_header(disc);
    *channel = (CbmChannel){.use = CBM_LISTING, .buffer = {0x01, 0x04}, .end = 2, .name = {"*", 1}};
    if (memchr(text, ':', length) != NULL && text[length - 1] != ':')
        channel->name = cbm_dos_name(text, length);
    char title[LINE_SIZE];
    snprintf(title, sizeof title, "\x12\"%-16.16s\" %-5.5s", header + DISC_NAME, header + DISC_ID);
    set_line(channel, 0, title);
}

CbmName cbm_dos_name(const uint8_t *text, size_t length)
{
    const uint8_t *colon = memchr(text, ':', length);
    CbmName name = {0};
    for (size_t i = colon != NULL ? (size_t)(colon + 1 - text) : 0;
         i < length && text[i] != ',' && text[i] != '=' && name.length < CBM_NAME_SIZE; i++)
        name.text[name.length++] = text[i];
    return name;
}

static uint8_t *entry_at(CbmDisc *disc, CbmCursor cursor)
{
    return disc->sectors[cbm_find_sector(disc, cursor.place)] +
           (cursor.count - 1) * CBM_ENTRY_SIZE % CBM_SECTOR_SIZE;
}

static void count_block(uint8_t *entry)
{
    if (++entry[CBM_BLOCKS] == 0)
        entry[CBM_BLOCKS + 1]++;
}

static CbmStatus create(CbmDisc *disc, CbmChannel *channel, unsigned kind)
{
    channel->cursor = (CbmCursor){0};
    uint8_t *entry = cbm_new_entry(disc, &channel->cursor);
    if (entry == NULL || (channel->place = cbm_allocate(disc, false)).track == 0)
        return CBM_FULL;
    memset(entry + CBM_TYPE, 0, CBM_ENTRY_SIZE - CBM_TYPE);
    entry[CBM_TYPE] = (uint8_t)kind;
    memcpy(entry + CBM_FIRST, &channel->place, sizeof channel->place);
    cbm_name_entry(entry, &channel->name);
    count_block(entry);
    channel->use = CBM_WRITING;
    channel->position = LINK_SIZE;
    return CBM_OK;
}

static void append(CbmDos *dos, const CbmDisc *disc, CbmChannel *channel)
{
    for (unsigned count = 0; count < CBM_MOST_SECTORS && channel->use == CBM_READING && !channel->is_last;
         count++)
        read_block(dos, disc, channel, cbm_link(channel->buffer));
    channel->use = channel->use == CBM_READING ? CBM_WRITING : CBM_SHUT;
    channel->position = channel->end > LINK_SIZE ? channel->end : LINK_SIZE;
}

/* The name may be followed by a kind and a mode, each after a comma and known by its first letter. */
static CbmStatus open_file(CbmDos *dos, CbmDisc *disc, unsigned number, const uint8_t *text, size_t length)
{
    static const char KINDS[] = " SPUL";
    CbmChannel *channel = &dos->channels[number];
    unsigned kind = CBM_DEL;
    uint8_t mode = number == CBM_SAVE_CHANNEL ? 'W' : 'R';
    for (size_t i = 1; i < length; i++) {
        const char *letter = text[i - 1] == ',' ? memchr(KINDS, text[i], sizeof KINDS - 1) : NULL;
        kind = letter != NULL ? (unsigned)(letter - KINDS) : kind;
        mode = text[i - 1] == ',' && letter == NULL && number > CBM_SAVE_CHANNEL ? text[i] : mode;
    }
    channel->name = cbm_dos_name(text, length);
    const bool wild = memchr(text, '*', length) != NULL || memchr(text, '?', length) != NULL;
    kind = kind == CBM_DEL && number <= CBM_SAVE_CHANNEL ? CBM_PRG : kind;
    uint8_t *entry = cbm_next_match(disc, &channel->cursor, &channel->name);
    while (entry != NULL && wild && kind != CBM_DEL && (entry[CBM_TYPE] & CBM_KIND) != kind)
        entry = cbm_next_match(disc, &channel->cursor, &channel->name);
    if (kind == CBM_REL || (entry != NULL && kind == CBM_DEL && (entry[CBM_TYPE] & CBM_KIND) == CBM_REL)) {
        snprintf(dos->refused, sizeof dos->refused, "opens a relative file");
        return CBM_WRONG_TYPE;
    }
    if (mode == 'W') {
        if (wild || (entry != NULL && text[0] != '@'))
            return wild ? CBM_BAD_NAME : CBM_EXISTS;
        if (entry != NULL)
            cbm_scratch(disc, entry);
        return create(disc, channel, kind != CBM_DEL ? kind : CBM_SEQ);
    }
    if (entry == NULL || (kind != CBM_DEL && (entry[CBM_TYPE] & CBM_KIND) != kind))
        return entry == NULL ? CBM_NOT_FOUND : CBM_WRONG_TYPE;
    read_block(dos, disc, channel, cbm_link(entry + CBM_FIRST));
    if (mode == 'A')
        append(dos, disc, channel);
    return CBM_OK;
}

void cbm_dos_open(CbmDos *dos, CbmDisc *disc, unsigned number, const uint8_t *text, size_t length)
{
    if (number == CBM_COMMAND_CHANNEL || length == 0) {
        cbm_dos_command(dos, disc, text, length);
        return;
    }
    CbmChannel *channel = &dos->channels[number];
    *channel = (CbmChannel){0};
    CbmStatus status = CBM_OK;
    cbm_dos_tell(dos, status, (CbmPlace){0});
    if (text[0] == '#')
        *channel = (CbmChannel){.use = CBM_DIRECT, .position = 1, .end = CBM_SECTOR_SIZE, .is_last = true};
    else if (disc->tracks == 0)
        status = CBM_NOT_READY;
    else if (text[0] == '$' && number == CBM_LOAD_CHANNEL)
        open_directory(disc, channel, text, length);
    else if (text[0] == '$')
        read_block(dos, disc, channel, (CbmPlace){CBM_DIRECTORY_TRACK, 0});
    else
        status = open_file(dos, disc, number, text, length);
    if (status != CBM_OK)
        cbm_dos_tell(dos, status, (CbmPlace){0});
}

static void write_block(CbmDisc *disc, CbmChannel *channel, CbmPlace link)
{
    memcpy(channel->buffer, &link, sizeof link);
    memcpy(disc->sectors[cbm_find_sector(disc, channel->place)], channel->buffer, CBM_SECTOR_SIZE);
}

/* Closing the command channel closes all. */
void cbm_dos_close(CbmDos *dos, CbmDisc *disc, unsigned number)
{
    for (unsigned i = 0; i < CBM_COMMAND_CHANNEL; i++) {
        CbmChannel *channel = &dos->channels[i];
        if (i != number && number != CBM_COMMAND_CHANNEL)
            continue;
        if (channel->use == CBM_WRITING) {
            write_block(disc, channel, (CbmPlace){0, (uint8_t)(channel->position - 1)});
            entry_at(disc, channel->cursor)[CBM_TYPE] |= CBM_CLOSED;
        }
        channel->use = CBM_SHUT;
    }
}

void cbm_dos_write(CbmDos *dos, CbmDisc *disc, unsigned number, uint8_t byte)
{
    CbmChannel *channel = &dos->channels[number];
    if (channel->use == CBM_WRITING && channel->position == CBM_SECTOR_SIZE) {
        const CbmPlace next = cbm_allocate(disc, false);
        if (next.track == 0) {
            cbm_dos_tell(dos, CBM_FULL, next);
            return;
        }
        write_block(disc, channel, next);
        count_block(entry_at(disc, channel->cursor));
        channel->place = next;
        channel->position = LINK_SIZE;
    }
    if (channel->use == CBM_WRITING || channel->use == CBM_DIRECT)
        channel->buffer[channel->position++] = byte;
    if (channel->use == CBM_DIRECT)
        channel->position %= CBM_SECTOR_SIZE;
}

int cbm_dos_peek(const CbmDos *dos, unsigned number)
{
    const CbmChannel *channel = &dos->channels[number];
    if (channel->use == CBM_SHUT || channel->use == CBM_WRITING || channel->position >= channel->end)
        return CBM_NO_BYTE;
    const bool last = channel->is_last && channel->position + 1 == channel->end;
    return channel->buffer[channel->position] | (last ? CBM_LAST_BYTE : 0);
}

void cbm_dos_advance(CbmDos *dos, CbmDisc *disc, unsigned number)
{
    CbmChannel *channel = &dos->channels[number];
    if (++channel->position < channel->end)
        return;
    if (channel->use == CBM_TELLING)
        cbm_dos_tell(dos, CBM_OK, (CbmPlace){0});
    else if (channel->use == CBM_DIRECT)
        channel->position = 0;
    else if (channel->use == CBM_LISTING && !channel->is_last)
        list_next(disc, channel);
    else if (channel->use == CBM_READING && !channel->is_last)
        read_block(dos, disc, channel, cbm_link(channel->buffer));
}
