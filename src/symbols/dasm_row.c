#include "symbols/dasm_row.h"

#include "base/text.h"

/* Columns, with tabs expanded and a four-digit address. */
enum {
    NUMBER_WIDTH = 7,
    SEGMENT_MARK = 8,
    ADDRESS = 9,
    BYTES = 31,
    ROW_MARK = 42,
    STATEMENT = 43,
    WIDEST = 256
};

static void expand_tabs(const char *line, char wide[WIDEST + 1])
{
    memset(wide, ' ', WIDEST);
    for (size_t column = 0; *line != '\0' && column < WIDEST; line++) {
        if (*line == '\t')
            column += 8 - column % 8;
        else
            wide[column++] = *line;
    }
    wide[WIDEST] = '\0';
}

static const char *copy_word(const char *from, char *word, size_t size, bool lower)
{
    const size_t length = strcspn(from, " ;");
    g_strlcpy(word, from, MIN(size, length + 1));
    for (char *at = word; lower && *at != '\0'; at++)
        *at = g_ascii_tolower(*at);
    return from + length + strspn(from + length, " ");
}

static void split_statement(const char *statement, DasmRow *row)
{
    const char *at = copy_word(statement, row->label, sizeof row->label, false);
    at = copy_word(at + (*at == '.' || *at == '#'), row->operation, sizeof row->operation, true);
    row->operation[strcspn(row->operation, ".")] = '\0';
    copy_word(at, row->operand, sizeof row->operand, true);

    /* dasm has already lost the author's spacing, so one space stands for any. */
    size_t length = 0;
    for (at = statement + strspn(statement, " "); *at != '\0' && length + 1 < sizeof row->text; at++)
        if (at[0] != ' ' || (at[1] != ' ' && at[1] != '\0'))
            row->text[length++] = *at;
}

bool dasm_row_parse(const char *line, DasmRow *row)
{
    char wide[WIDEST + 1];
    expand_tabs(line, wide);
    *row = (DasmRow){.uninitialised = wide[SEGMENT_MARK] == 'U'};
    char *end = NULL;
    row->number = (unsigned)g_ascii_strtoull(wide, &end, 10);
    if (end != wide + NUMBER_WIDTH)
        return false;
    row->address = (uint32_t)g_ascii_strtoull(wide + ADDRESS, &end, 16);
    const ptrdiff_t shift = end - (wide + ADDRESS + 4);
    if (shift < 0 || shift > 12)
        return false;

    for (const char *at = wide + BYTES + shift;
         row->byte_count < sizeof row->bytes && g_ascii_isxdigit(at[0]) && g_ascii_isxdigit(at[1]); at += 3)
        row->bytes[row->byte_count++] =
            (uint8_t)(g_ascii_xdigit_value(at[0]) << 4 | g_ascii_xdigit_value(at[1]));
    row->skipped = wide[ROW_MARK + shift] == '-';
    row->more_bytes = wide[ROW_MARK + shift] == '*';
    split_statement(wide + STATEMENT + shift, row);
    return true;
}

bool dasm_row_is(const DasmRow *row, const char *operations)
{
    return is_among_words(row->operation, operations);
}

SpanKind dasm_row_kind(const DasmRow *row)
{
    return dasm_row_is(row, " incbin ")                            ? SPAN_BINARY
           : dasm_row_is(row, " byte word long dc ds dv hex res ") ? SPAN_DATA
                                                                   : SPAN_CODE;
}
