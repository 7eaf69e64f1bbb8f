/* The watch on what only Acorn's ROMs have: their inner routines, and their bytes as data. */
#include "machines/bbc_os/parts.h"

/* These are as os.asm and entries.asm lay them out. */
enum { ENTRY_LIST = 0xEE00, OS_NOTHING = 0x12 };

static const uint8_t *in_rom(const BbcRun *run, unsigned address)
{
    return run->medium->rom + address % BBC_BANK_SIZE;
}

static bool is_entry(const BbcRun *run, unsigned address)
{
    for (const uint8_t *entry = in_rom(run, ENTRY_LIST); word_at(entry) != 0; entry += 2)
        if (word_at(entry) == address)
            return true;
    return false;
}

static void refuse(BbcRun *run, const char *verb, unsigned address, const char *link, unsigned from)
{
    const uint8_t bank = run->beeb->bank;
    const char *rom = address >= BBC_OS        ? "Acorn's operating system"
                      : bank == BBC_BASIC_BANK ? "BASIC"
                      : bank == BBC_DFS_BANK   ? "Acorn's disc filing system"
                                               : "a paged ROM";
    bbc_stop(run,
             "the instruction %s &%04X %s &%04X in %s, which Flyback does not have; give Acorn's firmware "
             "with --roms DIR",
             link, (uint16_t)from, verb, address, rom);
}

void bbc_os_follow_jump(BbcRun *run)
{
    const uint16_t to = run->beeb->cpu.pc;
    const bool is_inside = run->bus.jumped_from >= BBC_OS && to >= BBC_OS_CODE;
    if (!is_inside && bbc_locate(run->beeb, to).space == FB_SPACE_ROM && !is_entry(run, to))
        refuse(run, "jumps to", to, "at", run->bus.jumped_from - 2U);
}

/* The font, the tables that entries.asm works out, the default vectors, and a byte of ones. */
static bool is_as_acorns(unsigned address)
{
    static const uint16_t RANGES[][2] = {
        {0xC000, 0xC300}, {0xC31F, 0xC333}, {0xC375, 0xC3E7}, {0xD940, 0xD97E}, {0xD9B7, 0xD9B8}};
    for (size_t i = 0; i < sizeof RANGES / sizeof *RANGES; i++)
        if (address >= RANGES[i][0] && address < RANGES[i][1])
            return true;
    return false;
}

/* Programs look at a bank's first bytes to tell ROM from RAM, and drawing strays there from the screen. */
static bool could_matter(const Beeb *beeb, unsigned address)
{
    enum { STRAY_END = BBC_PAGED + 0x500 };
    return address >= BBC_OS ? !is_as_acorns(address) : address >= STRAY_END && beeb->bank >= BBC_DFS_BANK;
}

void bbc_os_watch_read(BbcRun *run, uint16_t address, FbRole role)
{
    const bool is_data = role == FB_ROLE_DATA || role == FB_ROLE_POINTER;
    const bool is_no_code =
        role == FB_ROLE_OPCODE && (address < BBC_OS || *in_rom(run, address) == OS_NOTHING);
    if (is_no_code) {
        bbc_stop(run,
                 "the program returns or branches to &%04X, in a ROM that Flyback does not have; give "
                 "Acorn's firmware with --roms DIR",
                 address);
    } else if (is_data && could_matter(run->beeb, address)) {
        run->beeb->os.doubtful_read = address;
        run->os_call = OS_JUDGE_READ;
        run->bus.until = 0;
    }
}

/* BIT is how code skips two bytes, which may make any address. A test for RAM reads a few in a bank. */
void os_judge_read(BbcRun *run, M6502 *cpu)
{
    enum { BIT = 0x2C, MOST_BANK_READS = 0x100 };
    BbcOs *os = &run->beeb->os;
    const FbAddress start = bbc_locate(run->beeb, (uint16_t)(cpu->pc - 3));
    const uint8_t *code = run->beeb->ram + start.cell;
    if (start.space == FB_SPACE_RAM && start.cell + 3 <= BBC_RAM_CELLS && code[0] == BIT &&
        word_at(code + 1) == os->doubtful_read)
        return;
    if (os->doubtful_read >= BBC_OS || ++os->bank_reads > MOST_BANK_READS)
        refuse(run, "reads", os->doubtful_read, "before", cpu->pc);
}
