#include "symbols/data_size.h"

#include "symbols/m6502_text.h"

static uint32_t count_items(const char *list, uint32_t width)
{
    uint32_t count = 1;
    int depth = 0;
    for (const char *at = list; *at != '\0' && *at != ';'; at++) {
        const size_t length = *at == '"' ? strcspn(at + 1, "\"") : 0;
        if (strchr("\\':{", *at) != NULL || (*at == '"' && (length == 0 || at[length + 1] != '"')))
            return 0;
        for (size_t i = 1; i <= length; i++)
            if (at[i] == '\\' || (uint8_t)at[i] >= 0x80)
                return 0;
        count += length > 0 ? (uint32_t)length - 1 : *at == ',' && depth == 0;
        depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
        at += length > 0 ? length + 1 : 0;
    }
    return count * width;
}

static uint32_t count_hex(const char *digits)
{
    uint32_t count = 0;
    for (; g_ascii_isxdigit(*digits) || g_ascii_isspace(*digits); digits++)
        count += g_ascii_isxdigit(*digits);
    return *digits == '\0' || *digits == ';' ? count / 2 : 0;
}

uint32_t data_size(const char *line)
{
    /* The directive is the first word, or follows a label. */
    for (unsigned word = 0; word < 2; word++) {
        line += strspn(line, " \t.!");
        const char *rest = line + strcspn(line, " \t");
        const bool is_wide = rest - line > 2 && g_ascii_strncasecmp(rest - 2, ".w", 2) == 0;
        if (starts_with_word(line, " word wo dw defw 16 ") || (is_wide && starts_with_word(line, " dc ")))
            return count_items(rest, 2);
        if (starts_with_word(line, " byte by db defb defm dm dc 8 text tx pet scr raw "))
            return count_items(rest, 1);
        if (starts_with_word(line, " hex "))
            return count_hex(rest);
        line = rest;
    }
    return 0;
}
