#include "symbols/sld.h"

#include "base/text.h"
#include "cpu/z80_opcodes.h"
#include "symbols/inventory.h"
#include "symbols/sjasmplus_row.h"
#include "symbols/source_files.h"

enum { FILE_NAME, LINE, MACRO_FILE_NAME, MACRO_LINE, PAGE, VALUE, TYPE, DATA, FIELDS };

/* So many wrong instructions among the last few are not the work of code that modifies itself. */
enum { TOO_MANY_WRONG = 3, LATELY = 8, WIDEST_GAP = 256 };

/* The 128K's, as sjasmplus numbers them. */
enum { PAGES = 8, PAGED_FROM = 0xC000 };

struct Sld {
    GHashTable *banks; /* by line and address, plus one */
};

typedef struct {
    const char *fields[FIELDS];
    int bank;
    uint16_t address;
} Record;

/* An instruction, and what its source says. */
typedef struct {
    Statement statement;
    int32_t cell;
    const char *text; /* from its column on; NULL if unknown */
} Traced;

typedef struct {
    Reading *reading;
    SourceFiles *files;
    GArray *traced;
} Alone;

bool is_sld(const char *text)
{
    return g_str_has_prefix(text, "|SLD.data.version|");
}

/* Only on a device with the 128K's pages is a page a bank. */
static bool next_record(char **text, bool *paged_like_128k, Record *record)
{
    for (char *line; (line = text_next_line(text)) != NULL;) {
        unsigned count = 1;
        record->fields[0] = line;
        for (char *bar = line; count < FIELDS && (bar = strchr(bar, '|')) != NULL;
             record->fields[count++] = bar)
            *bar++ = '\0';
        if (count < FIELDS)
            continue;
        if (record->fields[TYPE][0] == 'Z')
            *paged_like_128k = g_str_has_prefix(record->fields[DATA], "pages.size:16384,") &&
                               strstr(record->fields[DATA], "pages.count:4,") == NULL;
        const uint64_t page = g_ascii_strtoull(record->fields[PAGE], NULL, 10);
        record->address = (uint16_t)g_ascii_strtoull(record->fields[VALUE], NULL, 10);
        record->bank =
            *paged_like_128k && page < PAGES && record->address >= PAGED_FROM ? (int)page : ANY_BANK;
        return true;
    }
    return false;
}

static gpointer key_of(uint64_t line, uint16_t address)
{
    return GSIZE_TO_POINTER((gsize)line << 16 | address);
}

bool sld_read_banks(Reading *reading, G_GNUC_UNUSED const char *path, char *text)
{
    if (reading->sld == NULL)
        reading->sld = g_memdup2(&(Sld){g_hash_table_new(NULL, NULL)}, sizeof(Sld));
    GHashTable *banks = reading->sld->banks;
    g_autofree char *copy = g_strdup(text);
    char *rest = copy;
    bool paged_like_128k = false;
    for (Record record; next_record(&rest, &paged_like_128k, &record);) {
        const char type = record.fields[TYPE][0];
        if (type == 'F' || type == 'D')
            symbols_add_value(reading->symbols, record.fields[DATA], record.address);
        if (record.bank == ANY_BANK || (type != 'T' && type != 'F'))
            continue;
        gpointer key = key_of(g_ascii_strtoull(record.fields[LINE], NULL, 10), record.address);
        const bool conflicts = g_hash_table_contains(banks, key) &&
                               GPOINTER_TO_INT(g_hash_table_lookup(banks, key)) != record.bank + 1;
        g_hash_table_insert(banks, key, GINT_TO_POINTER(conflicts ? 0 : record.bank + 1));
    }
    return true;
}

int sld_bank(const Sld *sld, unsigned line, uint16_t address)
{
    return sld != NULL ? GPOINTER_TO_INT(g_hash_table_lookup(sld->banks, key_of(line, address))) - 1
                       : ANY_BANK;
}

void sld_free(Sld *sld)
{
    g_hash_table_unref(sld->banks);
    g_free(sld);
}

/* `place` is "LINE" or "LINE:COLUMN...". Gives the text from that column on as well. */
static const SourceLine *source_line(Alone *alone, const char *name, const char *place,
                                     const SourceLine *caller, const char **statement)
{
    const SourceFile *file = source_files_open(alone->files, name);
    char *end = NULL;
    const unsigned number = (unsigned)g_ascii_strtoull(place, &end, 10);
    const size_t column = *end == ':' ? MAX(g_ascii_strtoull(end + 1, NULL, 10), 1) - 1 : 0;
    const char *text = source_file_line(file, number);
    /* The colon before a later statement keeps it from being taken for a label. */
    *statement = file->text != NULL ? text + MIN(column - (column > 0), strlen(text)) : NULL;
    return symbols_quote_line(alone->reading->symbols, file, number, caller);
}

static void take_records(Alone *alone, char *text)
{
    bool paged_like_128k = false;
    Statement labelled = {0};
    for (Record record; next_record(&text, &paged_like_128k, &record);) {
        const char *const *fields = record.fields;
        /* A label is given by its module, its name, a local name, and what kind it is. */
        if (fields[TYPE][0] == 'L' && fields[PAGE][0] != '-' && strstr(fields[DATA], "+local") == NULL) {
            g_auto(GStrv) parts = g_strsplit(fields[DATA], ",", 3);
            g_autofree char *name =
                g_strv_length(parts) < 2
                    ? NULL
                    : g_strconcat(parts[0], parts[0][0] != '\0' ? "." : "", parts[1], NULL);
            labelled = (Statement){
                .bank = record.bank,
                .label =
                    name != NULL ? g_string_chunk_insert_const(alone->reading->symbols->strings, name) : NULL,
                .label_address = record.address};
        }
        if (fields[TYPE][0] != 'T')
            continue;
        const bool is_after_label = labelled.label_address <= record.address &&
                                    (labelled.bank == record.bank || labelled.bank == ANY_BANK);
        Traced traced = {.statement = {.address = record.address,
                                       .stored = record.address,
                                       .bank = alone->reading->program->banked ? MAX(record.bank, 0) : 0,
                                       .label = is_after_label ? labelled.label : NULL,
                                       .label_address = labelled.label_address}};
        traced.cell = alone->reading->memory->ram_cell(record.address, traced.statement.bank);
        traced.statement.source = source_line(alone, fields[FILE_NAME], fields[LINE], NULL, &traced.text);
        const char *macro_file = fields[fields[MACRO_FILE_NAME][0] != '\0' ? MACRO_FILE_NAME : FILE_NAME];
        if (fields[MACRO_LINE][0] != '0')
            traced.statement.source =
                source_line(alone, macro_file, fields[MACRO_LINE], traced.statement.source, &traced.text);
        if (traced.cell >= 0)
            g_array_append_val(alone->traced, traced);
    }
}

/* Sets the instruction's size. One statement may make several, and then they need not have its mnemonic. */
static bool is_in_ram(const GArray *all, unsigned index, const ProgramMemory *memory)
{
    Traced *traced = &g_array_index(all, Traced, index);
    const Traced *next = index + 1 < all->len ? traced + 1 : NULL;
    Statement *statement = &traced->statement;
    uint8_t bytes[Z80_LONGEST];
    for (int i = 0; i < Z80_LONGEST; i++)
        bytes[i] = memory->ram[MAX(memory->ram_cell(statement->address + i, statement->bank), 0)];
    const Z80Instruction instruction = z80_decode(statement->address, bytes);
    statement->size = instruction.length;
    if (next != NULL && next->cell > traced->cell && next->cell < traced->cell + instruction.length)
        return false;
    if (traced->text == NULL || (index > 0 && traced[-1].text == traced->text) ||
        (next != NULL && next->text == traced->text))
        return true;
    const SjasmplusStatement written = sjasmplus_split(traced->text);
    Z80Mnemonic mnemonic = instruction.mnemonic;
    return written.operation[0] != '\0' &&
           (!z80_mnemonic_named(written.operation, &mnemonic) || mnemonic == instruction.mnemonic);
}

/* Only the next one's address tells an instruction's size. What lies between them is not known. */
static void await_stretch(const Alone *alone, unsigned first, unsigned end)
{
    for (unsigned i = first; i < end; i++) {
        const Traced *traced = &g_array_index(alone->traced, Traced, i);
        const bool is_last = i + 1 == end;
        const uint32_t gap = is_last ? 1 : (uint32_t)(traced[1].cell - traced->cell);
        const bool is_one_of_several =
            (i > first && traced[-1].text == traced->text) || (!is_last && traced[1].text == traced->text);
        Z80Mnemonic mnemonic = Z80_LD;
        const bool is_named = traced->text != NULL && !is_one_of_several &&
                              z80_mnemonic_named(sjasmplus_split(traced->text).operation, &mnemonic);
        const uint8_t spelling = (uint8_t)mnemonic;
        Statement statement = traced->statement;
        statement.is_spelt = true;
        statement.size = gap <= Z80_LONGEST ? gap : 1;
        statement.place =
            (Whereabouts){.bytes = &spelling, .room = is_named, .bank = statement.bank, .is_awaited = true};
        statement_add_spans(&statement, alone->reading);
        statement.address = (uint16_t)(statement.address + statement.size);
        statement.size = gap - statement.size;
        statement.label = NULL;
        statement.place.room = 0;
        statement_add_spans(&statement, alone->reading);
    }
}

/* Code that is mostly not there may be loaded or copied later. Code that is partly there has changed. */
static bool place_stretch(const Alone *alone, unsigned first, unsigned end)
{
    const ProgramMemory *memory = alone->reading->memory;
    g_autofree bool *right = g_new(bool, end - first);
    unsigned rights = 0;
    unsigned lately = 0;
    bool changed = false;
    for (unsigned i = 0; i < end - first; i++) {
        rights += right[i] = is_in_ram(alone->traced, first + i, memory);
        lately += (unsigned)(!right[i] - (i >= LATELY && !right[i - LATELY]));
        changed |= lately >= MIN(TOO_MANY_WRONG, (end - first + 1) / 2);
    }
    for (unsigned i = first; i < end && !changed; i++) {
        Traced *traced = &g_array_index(alone->traced, Traced, i);
        traced->statement.place = (Whereabouts){
            .bytes = memory->ram + traced->cell,
            .room = (uint32_t)(alone->reading->program->machine->ram_cells - (size_t)traced->cell),
            .bank = traced->statement.bank,
            .first_byte = memory->ram[traced->cell]};
        if (right[i - first])
            statement_add_spans(&traced->statement, alone->reading);
    }
    if (changed)
        await_stretch(alone, first, end);
    return !changed || rights < LATELY || 3 * rights < end - first;
}

bool sld_read_lines(Reading *reading, const char *path, char *text)
{
    if (reading->has_sjasmplus_listing)
        return true;
    if (reading->symbols->inventory != NULL) {
        inventory_note_mismatch(reading->symbols->inventory,
                                "%s has no data or sizes; give sjasmplus's --lst too", path);
        return true;
    }
    if (reading->memory->processor != FB_Z80)
        return false;
    g_autoptr(SourceFiles) files = source_files_new(reading, path);
    g_autoptr(GArray) traced = g_array_new(FALSE, FALSE, sizeof(Traced));
    Alone alone = {reading, files, traced};
    take_records(&alone, text);
    for (unsigned first = 0, end = 1; end <= traced->len; end++) {
        const Traced *last = &g_array_index(traced, Traced, end - 1);
        if (end < traced->len && (unsigned)(last[1].cell - last->cell) <= WIDEST_GAP)
            continue;
        if (!place_stretch(&alone, first, end))
            return false;
        first = end;
    }
    return true;
}
