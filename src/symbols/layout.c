#include "symbols/layout.h"

#include "symbols/inventory.h"
#include "symbols/m6502_text.h"
#include "symbols/patterns.h"

Layout layout_new(FbProcessor processor)
{
    return (Layout){.statements = g_array_new(FALSE, FALSE, sizeof(Statement)),
                    .bytes = g_byte_array_new(),
                    .names = g_array_new(FALSE, FALSE, sizeof(LayoutName)),
                    .processor = processor};
}

void layout_clear(Layout *layout)
{
    g_array_unref(layout->statements);
    g_byte_array_unref(layout->bytes);
    g_array_unref(layout->names);
}

Statement *layout_add(Layout *layout, uint16_t address, SpanKind kind)
{
    const Statement statement = {.address = address,
                                 .stored = (uint16_t)(address - layout->displacement),
                                 .output = (uint16_t)(address - layout->displacement),
                                 .bank = ANY_BANK,
                                 .kind = kind,
                                 .begins_stretch = layout->moved,
                                 .first_byte = layout->bytes->len,
                                 .label = layout->label_address <= address ? layout->label : NULL,
                                 .label_address = layout->label_address,
                                 .names = layout->names,
                                 .first_name = layout->first_name,
                                 .end_name = layout->names->len};
    layout->first_name = layout->names->len;
    layout->moved = false;
    g_array_append_val(layout->statements, statement);
    return layout_statement(layout, layout->statements->len - 1);
}

void layout_add_bytes(Layout *layout, const char *hex)
{
    if (layout->statements->len == 0)
        return;
    Statement *last = layout_statement(layout, layout->statements->len - 1);
    for (; g_ascii_isxdigit(hex[0]) && g_ascii_isxdigit(hex[1]); hex += 2 + (hex[2] == ' ')) {
        const uint8_t byte = (uint8_t)(g_ascii_xdigit_value(hex[0]) << 4 | g_ascii_xdigit_value(hex[1]));
        g_byte_array_append(layout->bytes, &byte, 1);
        last->size = ++last->byte_count;
    }
}

void layout_spell(Layout *layout, uint8_t spelling, uint32_t size)
{
    Statement *last = layout_statement(layout, layout->statements->len - 1);
    g_byte_array_append(layout->bytes, &spelling, 1);
    last->kind = SPAN_CODE;
    last->is_spelt = true;
    last->byte_count = 1;
    last->size = size;
}

void layout_set_label(Layout *layout, const char *label, uint16_t address)
{
    layout->label = label;
    layout->label_address = address;
}

void layout_name(Layout *layout, const char *name, int address, bool is_local)
{
    g_array_append_vals(layout->names, &(LayoutName){name, address, is_local}, 1);
}

void layout_move(Layout *layout)
{
    layout->moved = true;
    layout->label = NULL;
}

/* A label before data at a new origin may be the one that ended the last stretch. */
void layout_add_labels(const Layout *layout, Symbols *symbols)
{
    for (unsigned i = 0; i < layout->statements->len; i++) {
        const Statement *statement = layout_statement(layout, i);
        const bool is_doubtful =
            i > 0 && statement->begins_stretch && statement->kind != SPAN_CODE && !statement->reserved;
        if (statement->label != NULL && statement->label_address == statement->address && !is_doubtful)
            symbols_add_label(symbols, statement->label, statement->address);
    }
}

bool layout_has_byte(const Layout *layout, const Statement *statement, uint32_t offset, uint8_t byte)
{
    const uint8_t listed = layout->bytes->data[statement->first_byte + offset];
    return statement->is_spelt ? m6502_is_instruction(byte, listed, statement->size) : byte == listed;
}

bool statement_follows_on(const Statement *statement)
{
    const Statement *before = statement - 1;
    return !statement->begins_stretch && statement->address == before->address + before->size &&
           statement->stored == before->stored + before->size;
}

void layout_await_rest(Layout *layout)
{
    static const uint8_t NOTHING = 0;
    for (unsigned i = 0; i < layout->statements->len; i++) {
        Statement *statement = layout_statement(layout, i);
        const uint32_t shown = shown_bytes(statement);
        if (statement->place.bytes == NULL)
            statement->place =
                (Whereabouts){.bytes = shown > 0 ? layout->bytes->data + statement->first_byte : &NOTHING,
                              .room = shown,
                              .bank = statement->bank,
                              .is_awaited = true};
    }
}

Statement statement_part(const Statement *statement, uint32_t start, uint32_t size)
{
    Statement part = *statement;
    part.address = (uint16_t)(part.address + start);
    part.stored = (uint16_t)(part.stored + start);
    part.output += start;
    part.size = size;
    part.first_name = start > 0 ? part.end_name : part.first_name;
    part.place.bytes += start;
    part.place.room -= start;
    part.place.first_byte = *part.place.bytes;
    return part;
}

/* One span for each run of cells. */
static void add_spans_in(FbSpace space, const Statement *statement, const Reading *reading)
{
    const ProgramMemory *memory = reading->memory;
    const Whereabouts *place = &statement->place;
    GArray *spans = reading->symbols->spans;
    const bool in_rom = space == FB_SPACE_ROM;
    const uint32_t start = in_rom ? (uint32_t)(place->bytes - memory->rom) : statement->address;
    const uint32_t end = MIN(start + statement->size, in_rom ? memory->rom_size : ADDRESSES);
    int64_t next_cell = -1;
    for (uint32_t at = start, size = 0; at < end; at += size) {
        const int64_t cell = in_rom ? (int64_t)memory->rom_cells[at / MEMORY_PAGE] + at % MEMORY_PAGE
                                    : memory->ram_cell((int32_t)at, place->bank);
        size = MIN(end - at, MEMORY_PAGE - at % MEMORY_PAGE);
        const Span span = {.space = space,
                           .cell = (uint32_t)cell,
                           .size = size,
                           .kind = statement->kind,
                           .source = statement->source,
                           .label = statement->label,
                           .label_cell =
                               (uint32_t)cell - (at - start + statement->address - statement->label_address),
                           .is_presumed = place->is_presumed,
                           .has_first_byte = place->first_byte >= 0 && at == start && !in_rom,
                           .first_byte = (uint8_t)place->first_byte};
        if (cell >= 0 && cell == next_cell)
            g_array_index(spans, Span, spans->len - 1).size += size;
        else if (cell >= 0)
            g_array_append_val(spans, span);
        next_cell = cell >= 0 ? cell + size : -1;
    }
}

static ByteRole first_role(const Statement *statement, FbProcessor processor)
{
    if (statement->is_spelt && statement->place.is_awaited)
        return processor == FB_Z80 ? BYTE_Z80_MNEMONIC : BYTE_M6502_SPELLING;
    return statement->kind == SPAN_CODE ? BYTE_OPCODE : BYTE_DATA;
}

static void add_pattern(const Statement *statement, const Reading *reading, bool is_transient)
{
    const ProgramMemory *memory = reading->memory;
    const Whereabouts *place = &statement->place;
    Patterns *patterns = reading->symbols->patterns;
    const int32_t in_ram =
        memory->ram != NULL ? memory->ram_cell(statement->address, MAX(place->bank, 0)) : -1;
    const uint32_t cell = in_ram >= 0 ? (uint32_t)in_ram : statement->address;
    const Pattern pattern = {
        .span = {.space = FB_SPACE_RAM,
                 .cell = cell,
                 .size = statement->size,
                 .kind = statement->kind,
                 .source = statement->source,
                 .label = statement->label,
                 .label_cell = cell - (uint32_t)(statement->address - statement->label_address),
                 .is_transient = is_transient},
        .address = statement->address,
        .stored = statement->stored,
        .knows_bank = place->bank != ANY_BANK,
        .is_awaited = place->is_awaited};
    const unsigned count = patterns->all->len;
    patterns_add(patterns, pattern, first_role(statement, memory->processor), place->bytes,
                 statement->reserved ? 0 : place->room);
    if (is_transient && patterns->all->len > count)
        g_array_append_vals(reading->symbols->transients, &pattern_at(patterns, count)->span, 1);
}

void statement_add_spans(const Statement *statement, const Reading *reading)
{
    const bool is_transient = statement->place.is_awaited || reading->memory->files != NULL;
    inventory_add(reading->symbols->inventory, statement, reading->memory);
    add_pattern(statement, reading, is_transient);
    if (is_transient)
        return;
    if (statement->place.in_rom)
        add_spans_in(FB_SPACE_ROM, statement, reading);
    if (!statement->place.in_rom || (statement->place.is_copied && reading->memory->ram != NULL))
        add_spans_in(FB_SPACE_RAM, statement, reading);
}
