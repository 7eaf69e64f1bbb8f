#include "symbols/dasm_stock.h"

#include "symbols/constants.h"
#include "symbols/inventory.h"

DasmStock dasm_stock_new(void)
{
    return (DasmStock){layout_new(FB_6502), constants_new(),
                       .displacements = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

void dasm_stock_clear(DasmStock *stock)
{
    layout_clear(&stock->layout);
    g_hash_table_unref(stock->constants);
    g_hash_table_unref(stock->displacements);
}

/* The word after the label. */
static const char *operation_in(const DasmRow *row)
{
    const char *text = row->text + strnlen(row->text, strlen(row->label));
    return text + strspn(text, " .#");
}

/* dasm's sums are BeebAsm's, but for their brackets. */
static int64_t operand_value(const DasmStock *stock, const DasmRow *row)
{
    const char *operand = operation_in(row) + strcspn(operation_in(row), " ");
    g_autofree char *sum = g_strndup(operand, strcspn(operand, ";"));
    return constant_value(stock->constants, g_strdelimit(g_strdelimit(sum, "[", '('), "]", ')'));
}

/* A constant's row has its value, high byte first. */
static void take_constant(const DasmStock *stock, const DasmRow *row)
{
    uint32_t value = 0;
    for (unsigned i = 0; i < row->byte_count; i++)
        value = value << 8 | row->bytes[i];
    g_autofree char *number = g_strdup_printf("%u", value);
    g_hash_table_remove(stock->constants, row->label);
    constants_bind(stock->constants, row->label, number);
}

static bool take_move(DasmStock *stock, const DasmRow *row)
{
    Layout *layout = &stock->layout;
    if (dasm_row_is(row, " seg ")) {
        g_hash_table_insert(stock->displacements, g_strdup(stock->segment),
                            GINT_TO_POINTER(layout->displacement));
        g_strlcpy(stock->segment, row->operand, sizeof stock->segment);
        layout->displacement = GPOINTER_TO_INT(g_hash_table_lookup(stock->displacements, stock->segment));
    } else if (dasm_row_is(row, " rend ")) {
        layout->displacement = 0;
    } else if (dasm_row_is(row, " rorg ") && operand_value(stock, row) >= 0) {
        layout->displacement = (int)((operand_value(stock, row) - row->address) & UINT16_MAX);
    }
    return dasm_row_is(row, " seg org align ");
}

static void add_statement(DasmStock *stock, const DasmRow *row, const SourceLine *source)
{
    Layout *layout = &stock->layout;
    Statement *statement =
        layout_add(layout, (uint16_t)(row->address + (uint32_t)layout->displacement), dasm_row_kind(row));
    statement->output = row->address;
    statement->source = source;
    statement->is_unwritten = row->uninitialised;
    statement->reserved = row->uninitialised || dasm_row_is(row, " ds ");
    statement->size = statement->byte_count = statement->kind == SPAN_BINARY ? 0 : row->byte_count;
    g_byte_array_append(layout->bytes, row->bytes, statement->byte_count);
    statement->is_open = row->more_bytes || statement->kind == SPAN_BINARY;
    const int64_t count = dasm_row_is(row, " ds ") ? operand_value(stock, row) : 0;
    if (row->more_bytes && count > 0 && count <= ADDRESSES) {
        const char *suffix = operation_in(row) + strlen("ds");
        const unsigned width = *suffix != '.'                      ? 1
                               : g_ascii_tolower(suffix[1]) == 'w' ? 2
                               : g_ascii_tolower(suffix[1]) == 'l' ? 4
                                                                   : 1;
        statement->size = (uint32_t)count * width;
        statement->is_open = false;
    }
}

void dasm_stock_take(DasmStock *stock, const DasmRow *row, const SourceLine *source, Symbols *symbols)
{
    Layout *layout = &stock->layout;
    Statement *last = stock->may_grow ? layout_statement(layout, layout->statements->len - 1) : NULL;
    if (source->caller == NULL && !dasm_row_is(row, " include "))
        inventory_echo(symbols->inventory, source->file, source->line, source->text);
    else if (source->caller != NULL)
        inventory_add_expansion(symbols->inventory,
                                dasm_row_is(row, DASM_EQUATES) ? row->text : operation_in(row));
    if (dasm_row_is(row, DASM_EQUATES)) {
        take_constant(stock, row);
        return;
    }
    if (take_move(stock, row)) {
        stock->may_grow = false;
    } else if (last != NULL && row->address > last->output + last->size) {
        /* Past a statement that is whole, LIST OFF has hidden others. */
        const uint32_t end = last->output + (last->is_open ? 0 : last->size);
        if (!last->is_open) {
            last = layout_add(layout, (uint16_t)(end + (uint32_t)layout->displacement), SPAN_BINARY);
            last->output = end;
            last->is_unwritten = last->reserved = row->uninitialised;
        }
        last->size = row->address - end;
        last->is_open = false;
    }
    if (row->label[0] != '\0')
        layout_name(layout, g_string_chunk_insert_const(symbols->strings, row->label),
                    (uint16_t)(row->address + (uint32_t)layout->displacement),
                    row->label[0] == '.' || strchr(row->label, '$') != NULL);
    if (!dasm_row_is(row, " org align ") && (row->byte_count > 0 || dasm_row_kind(row) == SPAN_BINARY)) {
        add_statement(stock, row, source);
        stock->may_grow = true;
    }
}
