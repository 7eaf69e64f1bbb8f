/* The disc filing system's calls for whole files and sectors, and its commands. They take no time. */
#include <ctype.h>
#include <string.h>

#include "machines/bbc_os/files.h"

enum {
    BLOCK_LOAD = 2,
    BLOCK_ENTRY = 6,
    BLOCK_START = 10,
    BLOCK_END = 14,
    LOCKED = 0x08,
    ADDRESS_BITS = 0x3FFFF
};

/* The filing system's own ROM would be paged in. */
static void transfer(BbcRun *run, uint8_t *byte, unsigned address, bool reads_disc)
{
    const bool is_paged = (uint16_t)address >= BBC_PAGED && (uint16_t)address < BBC_OS;
    if (byte == NULL)
        bbc_stop(run, "the program asks for a file that lies past the end of the disc");
    else if (!reads_disc)
        *byte = is_paged ? 0xFF : os_peek(run, address);
    else if (!is_paged)
        os_poke(run, address, *byte);
}

static void transfer_file(BbcRun *run, const FileEntry *entry, unsigned address, bool reads_disc)
{
    for (uint32_t i = 0; i < entry->file.length; i++)
        transfer(run, files_byte(entry, i), address + i, reads_disc);
}

static uint32_t widened(uint32_t address)
{
    return address >> 16 == 3 ? address | 0xFFFF0000 : address;
}

static void describe(BbcRun *run, const DfsFile *file, unsigned block)
{
    os_store(run, block + BLOCK_LOAD, 4, widened(file->load));
    os_store(run, block + BLOCK_ENTRY, 4, widened(file->execute));
    os_store(run, block + BLOCK_START, 4, file->length);
    os_store(run, block + BLOCK_END, 4, file->is_locked ? LOCKED : 0);
}

void os_file(BbcRun *run, M6502 *cpu)
{
    enum { SAVE, SET_ALL, SET_LOAD, SET_ENTRY, SET_LOCK, DESCRIBE, DELETE, LOAD = 0xFF };
    const unsigned action = cpu->a;
    const unsigned block = os_xy(cpu);
    OsText name = os_text(run, os_load(run, block, 2));
    FileEntry entry;
    cpu->a = 0;
    if ((action > DELETE && action != LOAD) || !files_take(run, &name, &entry))
        return;
    cpu->a = action == SAVE || entry.index >= 0;
    if ((cpu->a == 0 && (action != LOAD || !files_exists(run, &entry))) ||
        (action == DELETE && !files_can_change(run, &entry)))
        return;
    DfsFile *file = &entry.file;
    if (action == SAVE || action == SET_ALL || action == SET_LOAD)
        file->load = os_load(run, block + BLOCK_LOAD, 4) & ADDRESS_BITS;
    if (action == SAVE || action == SET_ALL || action == SET_ENTRY)
        file->execute = os_load(run, block + BLOCK_ENTRY, 4) & ADDRESS_BITS;
    if (action == SET_ALL || action == SET_LOCK)
        file->is_locked = os_peek(run, block + BLOCK_END) & 0x0A;
    const unsigned start = os_load(run, block + BLOCK_START, 4);
    const unsigned to =
        os_peek(run, block + BLOCK_ENTRY) == 0 ? os_load(run, block + BLOCK_LOAD, 2) : file->load;
    if (action == SAVE) {
        file->length = (os_load(run, block + BLOCK_END, 4) - start) & ADDRESS_BITS;
        if (!files_create(run, &entry))
            return;
    }
    if (action >= SET_ALL && action <= SET_LOCK)
        files_update(&entry);
    else
        describe(run, file, block);
    if (action == SAVE || action == LOAD)
        transfer_file(run, &entry, action == SAVE ? start : to, action == LOAD);
    else if (action == DELETE)
        files_delete(&entry);
}

/* Code that lies above the RAM, and is not marked as the host's. */
static bool is_for_other_memory(const DfsFile *file)
{
    const uint16_t entry = (uint16_t)file->execute;
    return widened(file->load) == file->load && entry >= BBC_PAGED &&
           (uint16_t)(entry - file->load) < file->length;
}

/* A file is looked for in the current directory, and then in the library. */
static void run_file(BbcRun *run, OsText *text)
{
    BbcOs *os = &run->beeb->os;
    OsText again = *text;
    FileEntry entry;
    if (!files_take(run, text, &entry))
        return;
    if (entry.index < 0 && (!files_take_path(run, &again, os->library, &entry.path) ||
                            files_side(run, entry.path.folder.drive) == NULL))
        return;
    if (!files_look_up(run, entry.path, &entry)) {
        os_fail(run, 0xFE, "Bad command");
        return;
    }
    if (is_for_other_memory(&entry.file)) {
        bbc_stop(run,
                 "the file \"%s\" runs at &%04X, above the RAM: it is a ROM, or needs a second processor, "
                 "which Flyback does not emulate",
                 entry.file.name, (uint16_t)entry.file.execute);
        return;
    }
    os->command_tail = (uint16_t)(text->address + text->at);
    transfer_file(run, &entry, entry.file.load, true);
    os_store(run, OS_TARGET, 2, entry.file.execute);
    os_set_xy(&run->beeb->cpu, text->at << 8 | 0xFF);
    os_go(run, OS_RUN);
}

static void set_access(BbcRun *run, OsText *text)
{
    FileEntry entry;
    if (strpbrk(text->bytes + text->at, "#*") != NULL)
        os_lack(run, "*ACCESS with wild cards");
    if (!files_take(run, text, &entry) || !files_exists(run, &entry))
        return;

    entry.file.is_locked = toupper((unsigned char)os_next(text)) == 'L';
    files_update(&entry);
}

static void delete_file(BbcRun *run, OsText *text)
{
    FileEntry entry;
    if (files_take(run, text, &entry) && files_exists(run, &entry) && files_can_change(run, &entry))
        files_delete(&entry);
}

static void set_directory(BbcRun *run, OsText *text)
{
    files_take_folder(run, text, &run->beeb->os.current);
}

static void set_library(BbcRun *run, OsText *text)
{
    files_take_folder(run, text, &run->beeb->os.library);
}

static void set_drive(BbcRun *run, OsText *text)
{
    uint32_t drive = 0;
    os_take(text, ':');
    if ((os_take_number(text, 10, &drive) && drive < 4) || os_fail(run, 0xCD, "Bad drive"))
        run->beeb->os.current.drive = (uint8_t)drive;
}

static void choose_disc(BbcRun *run, OsText *text)
{
    (void)text; /* it has no arguments */
    os_choose_files(run, false);
}

static void obey_command(BbcRun *run, OsText *text)
{
    /* An abbreviation means the first that it fits. */
    static const struct {
        const char *name;
        void (*obey)(BbcRun *run, OsText *text);
    } COMMANDS[] = {{"BUILD", NULL},        {"DISC", choose_disc}, {"DISK", choose_disc},   {"DUMP", NULL},
                    {"LIST", NULL},         {"TYPE", NULL},        {"ACCESS", set_access},  {"BACKUP", NULL},
                    {"COMPACT", NULL},      {"COPY", NULL},        {"DELETE", delete_file}, {"DESTROY", NULL},
                    {"DIR", set_directory}, {"DRIVE", set_drive},  {"ENABLE", NULL},        {"INFO", NULL},
                    {"LIB", set_library},   {"RENAME", NULL},      {"TITLE", NULL},         {"WIPE", NULL}};
    for (size_t i = 0; i < sizeof COMMANDS / sizeof *COMMANDS; i++) {
        if (!os_take_word(text, COMMANDS[i].name, true))
            continue;
        if (COMMANDS[i].obey != NULL)
            COMMANDS[i].obey(run, text);
        else
            os_lack(run, "*%s", COMMANDS[i].name);
        return;
    }
    run_file(run, text);
}

static void set_boot_option(BbcRun *run, unsigned option)
{
    uint8_t *side = files_side(run, run->beeb->os.current.drive);
    if (side != NULL)
        side[DFS_OPTIONS] = (uint8_t)((side[DFS_OPTIONS] & ~0x30U) | (option & 3) << 4);
}

/* FSCV. */
void os_control(BbcRun *run, M6502 *cpu)
{
    if (cpu->a == OS_FS_OPT && cpu->x == 4) {
        set_boot_option(run, cpu->y);
    } else if (cpu->a == OS_FS_EOF) {
        cpu->x = files_is_at_end(run, cpu->x) ? 0xFF : 0;
    } else if (cpu->a >= OS_FS_SLASH && cpu->a <= OS_FS_RUN) {
        OsText text = os_text(run, os_xy(cpu));
        (cpu->a == OS_FS_COMMAND ? obey_command : run_file)(run, &text);
    } else if (cpu->a == OS_FS_CAT) {
        os_lack(run, "*CAT");
    } else if (cpu->a == OS_FS_HANDLES) {
        os_set_xy(cpu, (FILES_FIRST_HANDLE + OS_CHANNELS - 1) << 8 | FILES_FIRST_HANDLE);
    }
}

/* Returns the 8271's result. */
static unsigned move_sectors(BbcRun *run, unsigned drive, unsigned address, uint32_t parameters,
                             int direction)
{
    enum { SECTOR_NOT_FOUND = 0x18, OF_256_BYTES = 1 };
    DfsDisc *disc = &run->beeb->disc;
    const unsigned track = parameters & 0xFF;
    const unsigned first = parameters >> 8 & 0xFF;
    const unsigned count = parameters >> 16 & 0x1F;
    if (parameters >> 21 != OF_256_BYTES)
        os_lack(run, "OSWORD 127 for sectors that are not of 256 bytes");
    for (unsigned i = 0; i < count * DFS_SECTOR_SIZE; i++) {
        const unsigned offset = first * DFS_SECTOR_SIZE + i;
        if (drive / 2 >= disc->sides || track >= disc->tracks || offset >= DFS_TRACK_SIZE)
            return SECTOR_NOT_FOUND;
        if (direction != 0)
            transfer(run, &disc->bytes[drive / 2][track * DFS_TRACK_SIZE + offset], address + i,
                     direction > 0);
    }
    return 0;
}

/* OSWORD 125 to 127. */
void os_drive_disc(BbcRun *run, M6502 *cpu)
{
    enum {
        WRITE = 0x0B,
        READ = 0x13,
        READ_ANY = 0x17,
        VERIFY = 0x1F,
        SEEK = 0x29,
        STATUS = 0x2C,
        SPECIFY = 0x35,
        SET_REGISTER = 0x3A,
        READY = 0x85
    };
    const unsigned block = os_xy(cpu);
    OsFolder *current = &run->beeb->os.current;
    if (cpu->a != 0x7F) {
        const uint8_t *side = files_side(run, current->drive);
        if (side != NULL)
            os_store(run, block, cpu->a == 0x7D ? 1 : 4,
                     cpu->a == 0x7D ? side[DFS_ENTRY_BYTES - 1] : dfs_sector_count(side) << 8);
        return;
    }
    const unsigned drive = os_peek(run, block);
    current->drive = drive < 0x80 ? drive % 4 : current->drive;
    const unsigned command = os_peek(run, block + 6) & 0x3F;
    const unsigned result_at = block + 7 + os_peek(run, block + 5);
    unsigned result = command == STATUS ? READY : 0;
    if (current->drive % 2 != 0)
        files_side(run, current->drive);
    else if (command == WRITE || command == READ || command == READ_ANY || command == VERIFY)
        result = move_sectors(run, current->drive, os_load(run, block + 1, 2), os_load(run, block + 7, 3),
                              command == WRITE ? -1 : command != VERIFY);
    else if (command != SEEK && command != STATUS && command != SPECIFY && command != SET_REGISTER)
        os_lack(run, "OSWORD 127 with the 8271's command &%02X", command);
    os_poke(run, result_at, result);
}
