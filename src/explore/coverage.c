#include "explore/coverage.h"

#include <glib/gstdio.h>

#include "check/detector.h"
#include "cpu/m6502_opcodes.h"
#include "cpu/z80_opcodes.h"

enum { SPACES = FB_SPACE_REGISTER + 1, OPCODES = 256 };

typedef struct {
    uint8_t length, opcode; /* of the last instruction that began there; both 0 until one has */
} Cell;

struct Coverage {
    const Program *program;
    Cell *cells[SPACES];
    size_t cell_counts[SPACES];
    bool (*is_firmware)(FbAddress pc);
    /* For each cell of RAM, a bit for each opcode that has run there: these tell overlays apart. */
    uint8_t (*opcodes)[OPCODES / 8];
};

Coverage *coverage_new(const Program *program)
{
    Coverage *coverage = g_new0(Coverage, 1);
    coverage->program = program;
    coverage->cell_counts[FB_SPACE_RAM] = program->machine->ram_cells;
    coverage->cell_counts[FB_SPACE_ROM] = program->medium.size;
    for (unsigned space = 0; space < SPACES; space++)
        coverage->cells[space] = g_new0(Cell, coverage->cell_counts[space]);
    coverage->opcodes = g_malloc0_n(program->machine->ram_cells, sizeof *coverage->opcodes);
    coverage->is_firmware = checks_for(program->machine)->is_firmware;
    return coverage;
}

void coverage_free(Coverage *coverage)
{
    for (unsigned space = 0; space < SPACES; space++)
        g_free(coverage->cells[space]);
    g_free(coverage->opcodes);
    g_free(coverage);
}

bool coverage_is_own(const Coverage *coverage, FbAddress pc)
{
    return pc.cell < coverage->cell_counts[pc.space] &&
           (pc.space == FB_SPACE_RAM || coverage->is_firmware == NULL || !coverage->is_firmware(pc));
}

static void add_instruction(Coverage *coverage, const FbEvent *event)
{
    uint8_t bytes[LONGEST_INSTRUCTION];
    instruction_bytes(event, bytes);
    const unsigned length = coverage->program->machine->processor == FB_Z80
                                ? z80_decode(event->pc.offset, bytes).length
                                : m6502_length(m6502_opcode(event->value));
    coverage->cells[event->pc.space][event->pc.cell] = (Cell){(uint8_t)length, event->value};
    if (event->pc.space == FB_SPACE_RAM)
        coverage->opcodes[event->pc.cell][event->value / 8] |= (uint8_t)(1U << event->value % 8);
}

bool coverage_add(Coverage *coverage, Events instructions)
{
    bool any = false;
    FOR_EACH_EVENT (event, instructions) {
        if (!coverage_is_own(coverage, event->pc))
            continue;
        const Cell cell = coverage->cells[event->pc.space][event->pc.cell];
        if (cell.length == 0 || cell.opcode != event->value)
            add_instruction(coverage, event);
        any = true;
    }
    return any;
}

static bool has_run(const Coverage *coverage, const Span *span)
{
    if (span->is_transient && span->has_first_byte)
        return span->cell < coverage->cell_counts[FB_SPACE_RAM] &&
               coverage->opcodes[span->cell][span->first_byte / 8] >> span->first_byte % 8 & 1;
    const size_t end = MIN((size_t)span->cell + span->size, coverage->cell_counts[span->space]);
    for (size_t cell = span->cell; cell < end; cell++)
        if (coverage->cells[span->space][cell].length > 0)
            return true;
    return false;
}

static uint64_t bytes_run(const Coverage *coverage)
{
    uint64_t count = 0;
    for (unsigned space = 0; space < SPACES; space++) {
        for (size_t cell = 0, reach = 0; cell < coverage->cell_counts[space]; cell++) {
            reach = MAX(reach, cell + coverage->cells[space][cell].length);
            count += cell < reach;
        }
    }
    return count;
}

static uint64_t bytes_given(const Program *program)
{
    GStatBuf status;
    uint64_t count =
        !program->placing.is_bare && g_stat(program->path, &status) == 0 ? (uint64_t)status.st_size : 0;
    for (size_t i = 0; i < program->placing.count; i++)
        if (program->placing.files[i].bytes != NULL)
            count += g_bytes_get_size(program->placing.files[i].bytes);
    return count;
}

CodeShare coverage_share(const Coverage *coverage, const Symbols *symbols)
{
    CodeShare share = {.is_listed = true};
    Span span;
    for (unsigned i = 0; !symbols_are_stale(symbols) && symbols_statement(symbols, i, &span); i++) {
        share.total += span.kind == SPAN_CODE;
        share.ran += span.kind == SPAN_CODE && has_run(coverage, &span);
    }
    return share.total > 0 ? share : (CodeShare){bytes_run(coverage), bytes_given(coverage->program), false};
}
