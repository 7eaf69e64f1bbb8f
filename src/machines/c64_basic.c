#include "machines/c64_basic.h"

#include <string.h>

#include "machines/c64_state.h"

/* A line is a link, a number, its text and a zero. */
enum { TEXT = 4, LONGEST_LINE = 255 };
enum { FIRST_TOKEN = 0x80, REM = 0x8F, POKE = 0x97, PRINT = 0x99, SYS = 0x9E, PLUS = 0xAA, OR = 0xB0 };

/* BASIC passes over spaces, even within a number. */
static void read_sys(C64Basic *basic, const uint8_t *text)
{
    unsigned address = 0;
    const bool bracketed = text[strspn((const char *)text, " ")] == '(';
    text += strspn((const char *)text, " (");
    const uint8_t *start = text;
    for (; (*text == ' ' || (*text >= '0' && *text <= '9')) && address <= UINT16_MAX; text++)
        address = *text == ' ' ? address : address * 10 + (unsigned)(*text - '0');
    const bool has_digits = text > start;
    text += strspn((const char *)text, " )");
    if (!has_digits || address > UINT16_MAX || (*text >= PLUS && *text <= OR) || *text == ',')
        return;
    basic->sys = (int)address;
    basic->sys_is_bare = !bracketed && (*text == ':' || *text == '\0');
}

static void read_line(C64Basic *basic, const uint8_t *text)
{
    bool quoted = false;
    for (bool begins = true; *text != '\0' && (quoted || *text != REM); text++) {
        quoted ^= *text == '"';
        if (quoted || *text == ' ')
            continue;
        if (begins && *text >= FIRST_TOKEN && basic->statements++ == 0 && *text == SYS)
            read_sys(basic, text + 1);
        basic->has_sys |= *text == SYS;
        basic->has_output |= *text == POKE || *text == PRINT;
        begins = *text == ':' || (begins && *text < FIRST_TOKEN);
    }
}

/* LOAD makes the links anew, so all that counts in one is whether it ends the program. */
C64Basic c64_basic_read(const uint8_t *bytes, size_t size)
{
    C64Basic basic = {.sys = -1};
    for (size_t at = 0; at + 1 < size && bytes[at + 1] != 0;) {
        const uint8_t *text = bytes + (at + TEXT < size ? at + TEXT : size);
        const size_t room = (size_t)(bytes + size - text);
        const uint8_t *end = memchr(text, 0, room < LONGEST_LINE ? room : LONGEST_LINE);
        basic.is_cut = end == NULL && room < LONGEST_LINE;
        const size_t length = end != NULL ? (size_t)(end - text) : 0;
        /* Machine code often follows at once, with no end marked; its bytes make no link to its next line. */
        const size_t link = word_at(bytes + at);
        if (end == NULL || (basic.has_sys && link != C64_BASIC_START + at + TEXT + length + 1))
            break;
        read_line(&basic, text);
        basic.lines += length > 0;
        at += TEXT + length + 1;
    }
    return basic;
}

void c64_basic_link(uint8_t *bytes, size_t size)
{
    for (size_t at = 0; at + TEXT + 1 < size && bytes[at + 1] != 0;) {
        const uint8_t *end = memchr(bytes + at + TEXT + 1, 0, size - at - TEXT - 1);
        if (end == NULL)
            return;
        set_word_at(bytes + at, C64_BASIC_START + (unsigned)(end + 1 - bytes));
        at = (size_t)(end + 1 - bytes);
    }
}
