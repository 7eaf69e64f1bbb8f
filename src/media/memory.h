/* Where a program's bytes lie as it starts, for those who must find an assembler's output among them. */
#ifndef MEDIA_MEMORY_H
#define MEDIA_MEMORY_H

#include "media/program.h"

enum { MEMORY_PAGE = 0x1000 };

typedef struct {
    const uint8_t *bytes; /* the program's */
    uint32_t size;
    int32_t address; /* at which it would load */
} MemoryFile;

typedef struct {
    FbProcessor processor;

    uint8_t *ram; /* by cell; NULL if it is too small for a program */
    /* While a bank is paged in; negative outside the RAM. */
    int32_t (*ram_cell)(int32_t address, int bank);
    int banks;
    unsigned banked_from; /* the lowest address that does not say which bank it is in */
    int32_t file_origin;  /* the address that the first byte of the program's file would have; or negative */

    GArray *files; /* of MemoryFile, where a program loads its own as it runs; or NULL */

    /* A cartridge's banks, in the order in which an assembler would write them; or NULL. */
    uint8_t *rom;
    uint32_t rom_size;
    uint32_t rom_alignment; /* of its banks, there and in the addresses */
    uint32_t *rom_cells;    /* of each MEMORY_PAGE of it */
    uint16_t rom_pages;     /* a bit for each MEMORY_PAGE of addresses in which it can appear */
    bool rom_is_output;     /* the assembler wrote just this, from the program's `lead_in` on */
} ProgramMemory;

ProgramMemory *program_memory(const Program *program);
/* It has no bytes. */
ProgramMemory *blank_memory(const FbMachine *machine);
void program_memory_free(ProgramMemory *memory);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ProgramMemory, program_memory_free)

static inline bool is_rom_address(const ProgramMemory *memory, uint16_t address)
{
    return memory->rom_pages >> address / MEMORY_PAGE & 1;
}

#endif
