#include "symbols/difference.h"

#include "symbols/inventory.h"

enum { ALLOWANCE = 1 << 26 };

typedef struct {
    const Layout *layout;
    const Statement *first, *end; /* of a stretch */
    const Statement *farthest;    /* the first that differs, where the stretch fits best */
    int64_t allowance;
} Search;

static bool is_at(const Search *search, const Statement *statement, const uint8_t *bytes, size_t room)
{
    const size_t offset = (uint16_t)(statement->stored - search->first->stored);
    for (uint32_t i = 0; i < statement->byte_count && !statement->reserved; i++)
        if (offset + i >= room || !layout_has_byte(search->layout, statement, i, bytes[offset + i]))
            return false;
    return true;
}

static void search_in(Search *search, const uint8_t *bytes, size_t size)
{
    for (size_t start = 0; start < size && search->farthest < search->end && search->allowance > 0; start++) {
        const Statement *at = search->first;
        while (search->allowance-- > 0 && at < search->end && is_at(search, at, bytes + start, size - start))
            at++;
        search->farthest = MAX(search->farthest, at);
    }
}

static void search_program(Search *search, const Reading *reading)
{
    const ProgramMemory *memory = reading->memory;
    search_in(search, memory->rom, memory->rom_size);
    search_in(search, memory->ram, memory->ram != NULL ? reading->program->machine->ram_cells : 0);
    for (unsigned i = 0; memory->files != NULL && i < memory->files->len; i++)
        search_in(search, g_array_index(memory->files, MemoryFile, i).bytes,
                  g_array_index(memory->files, MemoryFile, i).size);
}

void layout_note_difference(const Layout *layout, const Reading *reading)
{
    Inventory *inventory = reading->symbols->inventory;
    if (inventory == NULL || layout->statements->len == 0)
        return;
    const Statement *end = layout_statement(layout, layout->statements->len - 1) + 1;
    Search search = {layout, .end = layout_statement(layout, 0), .allowance = ALLOWANCE};
    do {
        search.farthest = search.first = search.end;
        while (++search.end < end && statement_follows_on(search.end))
            continue;
        search_program(&search, reading);
    } while (search.farthest == search.end && search.end < end);
    if (search.farthest == search.end)
        return;
    const SourceLine *line = source_line_to_show(search.farthest->source);
    g_autofree char *place =
        line != NULL ? g_strdup_printf(" (%s:%u)", line->file, line->line) : g_strdup("");
    inventory_note_mismatch(inventory, "%s is from another build than %s: they part at $%04X%s",
                            reading->path, reading->program->path, search.farthest->address, place);
}
