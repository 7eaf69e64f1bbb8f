#include "media/memory.h"

#include "base/files.h"
#include "machines/atari2600.h"
#include "machines/bbc_state.h"
#include "machines/c64_state.h"
#include "machines/spectrum.h"
#include "media/bbc_disc.h"
#include "media/bytes.h"
#include "media/c64_disc.h"

enum { SPECTRUM_PAGED_FROM = 0xC000 };

static int32_t plain_ram_cell(int32_t address, G_GNUC_UNUSED int bank)
{
    return address < ADDRESSES ? address : -1;
}

static void describe_plain_ram(ProgramMemory *memory, const Program *program)
{
    g_autoptr(Runner) runner = program_start(program, false);
    memory->ram = g_malloc(runner->machine->ram_cells);
    runner_copy_ram(runner, memory->ram);
    memory->ram_cell = plain_ram_cell;
}

static void describe_atari2600(ProgramMemory *memory, const Program *program)
{
    enum { SMALLEST_BANK = 0x400, ODD_PAGES = 0xAAAA };
    memory->rom_size = (uint32_t)program->medium.size;
    memory->rom = g_memdup2(program->medium.bytes, memory->rom_size);
    memory->rom_cells = g_new(uint32_t, memory->rom_size / MEMORY_PAGE + 1);
    for (uint32_t page = 0; page <= memory->rom_size / MEMORY_PAGE; page++)
        memory->rom_cells[page] = page * MEMORY_PAGE;
    memory->rom_alignment = SMALLEST_BANK;
    memory->rom_pages = ODD_PAGES;
    memory->rom_is_output = true;
    memory->banked_from = program->banked ? 0 : ADDRESSES;
}

static int32_t spectrum_ram_cell(int32_t address, int bank)
{
    if (address < SPECTRUM_BANK_SIZE || address >= ADDRESSES)
        return -1;
    return address < SPECTRUM_PAGED_FROM ? (int32_t)spectrum_cell((uint16_t)address)
                                         : bank * SPECTRUM_BANK_SIZE + address - SPECTRUM_PAGED_FROM;
}

static void describe_spectrum(ProgramMemory *memory, const Program *program)
{
    describe_plain_ram(memory, program);
    memory->ram_cell = spectrum_ram_cell;
    memory->banks = SPECTRUM_BANKS;
    memory->banked_from = program->banked ? SPECTRUM_PAGED_FROM : ADDRESSES;
}

/* The .prg, or the disc's first. */
static int32_t c64_file_origin(const Program *program, const C64Medium *medium)
{
    g_autofree CbmDisc *disc = g_memdup2(&medium->start.disc, sizeof *disc);
    g_autoptr(GBytes) file = disc->tracks > 0 ? c64_disc_program(disc, "*", NULL)
                                              : file_read(program->path, MAX_PROGRAM_MIB, NULL);
    const bool has_header = !program->placing.is_bare || program->placing.files[0].address == NO_ADDRESS;
    return file != NULL && g_bytes_get_size(file) >= 2 && has_header
               ? word_at(g_bytes_get_data(file, NULL)) - 2
               : -1;
}

/* A bank's high 8K follows its low, if the cartridge has any. */
static void describe_c64(ProgramMemory *memory, const Program *program)
{
    enum { ROM_PAGES = 0xCF00, HALF = C64_CARTRIDGE_HIGH - C64_CARTRIDGE_LOW };
    const C64Medium *medium = (const void *)program->medium.bytes;
    const C64Cartridge *cartridge = &medium->start.machine.cartridge;
    describe_plain_ram(memory, program);
    if (cartridge->type == C64_NO_CARTRIDGE) {
        memory->file_origin = c64_file_origin(program, medium);
        return;
    }
    const uint8_t *high = medium->rom + C64_CARTRIDGE_HIGH;
    const uint32_t halves = are_all_alike(high, HALF) ? 1 : 2;
    memory->rom_size = (cartridge->bank_mask + 1U) * halves * C64_BANK_SIZE;
    memory->rom = g_malloc(memory->rom_size);
    memory->rom_cells = g_new(uint32_t, memory->rom_size / MEMORY_PAGE);
    for (uint32_t offset = 0; offset < memory->rom_size; offset += MEMORY_PAGE) {
        const uint32_t chip = offset / C64_BANK_SIZE;
        const uint32_t cell =
            C64_CARTRIDGE_LOW + chip % halves * HALF + chip / halves * C64_BANK_SIZE + offset % C64_BANK_SIZE;
        memory->rom_cells[offset / MEMORY_PAGE] = cell;
        memcpy(memory->rom + offset, medium->rom + cell, MEMORY_PAGE);
    }
    memory->rom_alignment = C64_BANK_SIZE;
    memory->rom_pages = ROM_PAGES;
    memory->banked_from = program->banked ? 0 : ADDRESSES;
}

static void add_file(ProgramMemory *memory, const uint8_t *bytes, size_t size, int32_t address)
{
    g_array_append_vals(memory->files, &(MemoryFile){bytes, (uint32_t)size, address}, 1);
}

static void describe_bbc(ProgramMemory *memory, const Program *program)
{
    const DfsDisc *disc = &((const BbcMedium *)(const void *)program->medium.bytes)->start.disc;
    memory->banked_from = BBC_PAGED;
    memory->files = g_array_new(FALSE, FALSE, sizeof(MemoryFile));
    for (size_t i = 0; i < program->placing.count; i++) {
        const PlacedFile *file = &program->placing.files[i];
        if (file->bytes != NULL)
            add_file(memory, g_bytes_get_data(file->bytes, NULL), g_bytes_get_size(file->bytes),
                     file->address);
    }
    for (unsigned side = 0; side < disc->sides; side++) {
        for (unsigned i = 0; i < bbc_disc_file_count(disc, side); i++) {
            const BbcDiscFile found = {dfs_file(disc->bytes[side], i), side};
            add_file(memory, bbc_disc_bytes(disc, &found), found.file.length, (uint16_t)found.file.load);
        }
    }
}

static const struct {
    const FbMachine *machine;
    void (*describe)(ProgramMemory *memory, const Program *program);
} MACHINES[] = {{&ATARI2600, describe_atari2600},
                {&BBC, describe_bbc},
                {&C64, describe_c64},
                {&SPECTRUM, describe_spectrum}};

ProgramMemory *blank_memory(const FbMachine *machine)
{
    ProgramMemory *memory = g_new(ProgramMemory, 1);
    *memory = (ProgramMemory){
        .processor = machine->processor, .banks = 1, .banked_from = ADDRESSES, .file_origin = -1};
    return memory;
}

ProgramMemory *program_memory(const Program *program)
{
    ProgramMemory *memory = blank_memory(program->machine);
    for (size_t i = 0; i < G_N_ELEMENTS(MACHINES); i++)
        if (MACHINES[i].machine == program->machine)
            MACHINES[i].describe(memory, program);
    return memory;
}

void program_memory_free(ProgramMemory *memory)
{
    g_free(memory->ram);
    g_clear_pointer(&memory->files, g_array_unref);
    g_free(memory->rom);
    g_free(memory->rom_cells);
    g_free(memory);
}
