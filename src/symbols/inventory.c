#include "symbols/inventory.h"

#include "base/files.h"
#include "base/text.h"
#include "symbols/data_size.h"

enum { MOST_ECHOED_LINES = 1 << 20 };

static void text_free(void *text)
{
    g_ptr_array_unref(((SourceText *)text)->lines);
    g_free(text);
}

Inventory *inventory_new(void)
{
    Inventory *inventory = g_new(Inventory, 1);
    *inventory = (Inventory){.entries = g_array_new(FALSE, FALSE, sizeof(Entry)),
                             .labels = g_array_new(FALSE, FALSE, sizeof(EntryLabel)),
                             .linked = g_array_new(FALSE, FALSE, sizeof(Linked)),
                             .bytes = g_byte_array_new(),
                             .texts = g_ptr_array_new_with_free_func(text_free),
                             .texts_by_name = g_hash_table_new(g_str_hash, g_str_equal),
                             .expansions = g_hash_table_new(g_str_hash, g_str_equal),
                             .strings = g_string_chunk_new(1 << 16)};
    return inventory;
}

void inventory_free(Inventory *inventory)
{
    g_array_unref(inventory->entries);
    g_array_unref(inventory->labels);
    g_array_unref(inventory->linked);
    g_byte_array_unref(inventory->bytes);
    g_ptr_array_unref(inventory->texts);
    g_hash_table_unref(inventory->texts_by_name);
    g_hash_table_unref(inventory->expansions);
    g_string_chunk_free(inventory->strings);
    g_free(inventory->mismatch);
    g_free(inventory);
}

static void add_labels(Inventory *inventory, const GArray *names, unsigned first, unsigned end, int address)
{
    for (unsigned i = first; i < end; i++) {
        const LayoutName *name = &g_array_index(names, LayoutName, i);
        const int place = name->address != NO_ADDRESS ? name->address : address;
        const EntryLabel label = {g_string_chunk_insert_const(inventory->strings, name->name),
                                  (uint16_t)place, inventory->entries->len, name->is_local};
        if (place != NO_ADDRESS)
            g_array_append_val(inventory->labels, label);
    }
}

void inventory_add(Inventory *inventory, const Statement *statement, const ProgramMemory *memory)
{
    if (inventory == NULL)
        return;
    const Whereabouts *place = &statement->place;
    const uint32_t told =
        statement->is_open && statement->source != NULL ? data_size(statement->source->text) : 0;
    const uint32_t size = MIN(MAX(statement->size, told), (uint32_t)ADDRESSES - statement->address);
    const bool has_bytes = !statement->reserved && !(statement->is_spelt && place->is_awaited);
    const Entry entry = {.address = statement->address,
                         .stored = statement->stored,
                         .output = place->in_rom ? (uint32_t)(place->bytes - memory->rom) : statement->output,
                         .listing = inventory->listing,
                         .bank = statement->bank,
                         .size = size,
                         .kind = statement->kind,
                         .is_reserved = statement->reserved,
                         .is_unwritten = statement->is_unwritten,
                         .is_open = statement->is_open && told < MAX(statement->size, 1),
                         .first_byte = inventory->bytes->len,
                         .byte_count = has_bytes ? MIN(size, place->room) : 0,
                         .source = statement->source};
    add_labels(inventory, statement->names, statement->first_name, statement->end_name, statement->address);
    g_byte_array_append(inventory->bytes, place->bytes, entry.byte_count);
    g_array_append_val(inventory->entries, entry);
    for (const SourceLine *line = statement->source; line != NULL; line = line->caller)
        inventory_add_source(inventory, line->file);
}

void inventory_add_last_labels(Inventory *inventory, const Layout *layout)
{
    if (inventory == NULL || inventory->entries->len == 0)
        return;
    const Entry *last = &g_array_index(inventory->entries, Entry, inventory->entries->len - 1);
    add_labels(inventory, layout->names, layout->first_name, layout->names->len,
               (uint16_t)(last->address + last->size));
}

static SourceText *open_text(Inventory *inventory, const char *file)
{
    SourceText *text = g_hash_table_lookup(inventory->texts_by_name, file);
    if (text != NULL)
        return text;
    g_autofree char *whole = g_file_test(file, G_FILE_TEST_IS_REGULAR) ? file_read_listing(file, NULL) : NULL;
    text = g_new(SourceText, 1);
    *text = (SourceText){g_string_chunk_insert(inventory->strings, file), inventory->comments,
                         g_ptr_array_new(), .is_absent = whole == NULL};
    char *rest = whole != NULL ? g_string_chunk_insert(inventory->strings, whole) : NULL;
    for (char *line; rest != NULL && (line = text_next_line(&rest)) != NULL;)
        g_ptr_array_add(text->lines, line);
    g_ptr_array_add(inventory->texts, text);
    g_hash_table_insert(inventory->texts_by_name, (gpointer)text->name, text);
    return text;
}

void inventory_add_source(Inventory *inventory, const char *file)
{
    if (inventory != NULL && file != NULL)
        open_text(inventory, file);
}

void inventory_echo(Inventory *inventory, const char *file, unsigned line, const char *text)
{
    if (inventory == NULL || file == NULL || line - 1 >= MOST_ECHOED_LINES)
        return;
    SourceText *source = open_text(inventory, file);
    source->is_echoed = true;
    if (!source->is_absent)
        return;
    g_ptr_array_set_size(source->lines, (int)MAX(source->lines->len, line));
    source->lines->pdata[line - 1] = g_string_chunk_insert_const(inventory->strings, text);
}

void inventory_add_expansion(Inventory *inventory, const char *text)
{
    if (inventory == NULL || g_hash_table_contains(inventory->expansions, text))
        return;
    g_autofree char *indented = g_strconcat(" ", text, NULL);
    char *line = g_string_chunk_insert(inventory->strings, indented);
    g_hash_table_add(inventory->expansions, line + 1);
    inventory_echo(inventory, "", g_hash_table_size(inventory->expansions), line);
}

void inventory_note_mismatch(Inventory *inventory, const char *format, ...)
{
    if (inventory == NULL || inventory->mismatch != NULL)
        return;
    va_list arguments;
    va_start(arguments, format);
    inventory->mismatch = g_strdup_vprintf(format, arguments);
    va_end(arguments);
}
