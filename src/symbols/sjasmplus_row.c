#include "symbols/sjasmplus_row.h"

#include "base/text.h"

/* Columns. */
enum { ADDRESS = 6, AFTER_ADDRESS = 10, BYTES = 11, MARK = 23, TEXT = 24 };

static const char *copy_word(const char *from, char word[LONGEST_WORD])
{
    static const char CHARACTERS[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_.?!#@";
    const size_t length = *from == '=' ? 1 : strspn(from, CHARACTERS);
    g_strlcpy(word, from, MIN(LONGEST_WORD, length + 1));
    return from + length;
}

SjasmplusStatement sjasmplus_split(const char *text)
{
    /* With --dirbol, these may begin a line. */
    static const char DIRECTIVES[] =
        " db dw ds defb defw defs defm incbin include org macro endm dup edup rept "
        "endr disp ent module endmodule ";
    SjasmplusStatement statement = {.times = 1};
    const char *at = copy_word(text, statement.label);
    if (*at != ':' && is_among_words(statement.label, DIRECTIVES)) {
        statement.label[0] = '\0';
        at = text;
    }
    at += at > text && *at == '+' ? strcspn(at, ": \t") : 0; /* a label for an operand */
    at = skip_spaces(at + (*at == ':'));
    if (at[0] == '.' && (g_ascii_isdigit(at[1]) || at[1] == '(')) {
        char *end = NULL;
        const uint64_t times = g_ascii_strtoull(at + 1, &end, 10);
        statement.times = g_ascii_isspace(*end) && times <= UINT16_MAX ? (int)times : -1;
        at = skip_spaces(at + strcspn(at, " \t"));
    }
    statement.operands = skip_spaces(copy_word(at + (*at == '.' || *at == '@'), statement.operation));
    return statement;
}

bool sjasmplus_row_parse(char *line, SjasmplusRow *row)
{
    const size_t length = strlen(line);
    const size_t width = strspn(line, " +" G_CSET_DIGITS);
    /* From line 100,000 on, the first digit is some other character. */
    if (length < AFTER_ADDRESS || strspn(line + ADDRESS, G_CSET_DIGITS "ABCDEF") != AFTER_ADDRESS - ADDRESS ||
        strspn(line + 1, " +" G_CSET_DIGITS) < ADDRESS - 1)
        return false;
    const int mark = length > MARK ? line[MARK] : ' ';
    *row = (SjasmplusRow){.number = width >= ADDRESS ? (unsigned)g_ascii_strtoull(line, NULL, 10) : 0,
                          .address = (uint16_t)g_ascii_strtoull(line + ADDRESS, NULL, 16),
                          .bytes = line + MIN(BYTES, length),
                          .expanded = mark == '>',
                          .filtered = mark == '{',
                          .text = line + MIN(TEXT, length)};
    line[MIN(MARK, length)] = '\0';
    row->skipped = row->bytes[0] == '~';
    row->more_bytes = strstr(line, "...") != NULL;
    row->statement = sjasmplus_split(row->text);
    return true;
}
