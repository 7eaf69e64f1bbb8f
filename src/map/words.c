#include "map/words.h"

#include "base/text.h"
#include "cpu/z80_opcodes.h"
#include "symbols/m6502_text.h"

typedef struct {
    Words *words;
    CommentStyle comments;
    FbProcessor processor;
    const char *line, *at;
    char before;       /* the last mark or word in the statement; 0 at its start */
    unsigned position; /* of the next word in the statement, after any label */
    bool is_value;
    uint8_t sum;
} Scanner;

void word_copy(Word word, char name[LONGEST_NAME + 1])
{
    memcpy(name, word.text, word.length);
    name[word.length] = '\0';
}

const char *words_last_name(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && strchr(".:@!", name[-1]) == NULL)
        name--;
    return *name != '\0' ? name : path;
}

const char *words_after_directive(const char *line, const char *directives)
{
    const char *first = line + strspn(line, " \t.!");
    const char *second = first + strcspn(first, " \t;");
    second += strspn(second, " \t.!");
    const char *word = starts_with_word(first, directives)    ? first
                       : starts_with_word(second, directives) ? second
                                                              : NULL;
    return word != NULL ? word + strcspn(word, " \t&$") : NULL;
}

static bool is_mnemonic(const Scanner *scanner, Word word)
{
    char name[LONGEST_NAME + 1];
    Z80Mnemonic mnemonic = Z80_NOP;
    word_copy(word, name);
    return scanner->processor == FB_Z80 ? z80_mnemonic_named(name, &mnemonic)
                                        : m6502_spelling(name) != SPELLING_NONE;
}

static bool ends_line(const Scanner *scanner, const char *at)
{
    return *at == '\0' ||
           (scanner->comments == COMMENTS_SLASHES ? at[0] == '/' && at[1] == '/' : *at == ';') ||
           (*at == '\\' && scanner->comments == COMMENTS_BEEBASM);
}

static bool ends_operand(const Scanner *scanner, const char *at)
{
    return ends_line(scanner, at) || strchr(",):;}", *at) != NULL;
}

/* Gives the length of what makes the word before it a constant, or 0. */
static size_t defining_length(const char *text, FbProcessor processor)
{
    const char *at = skip_spaces(text + (text[0] == ':' && text[1] != '='));
    if ((at[0] == '=' && at[1] != '=') || (at[0] == ':' && at[1] == '='))
        return (size_t)(at - text) + 1 + (at[0] == ':');
    at += *at == '.';
    return starts_with_word(at, processor == FB_Z80 ? " equ defl " : " equ eqm set ")
               ? (size_t)(at - text) + name_length(at)
               : 0;
}

static void take_offset(const Scanner *scanner, Word *word)
{
    const char *at = skip_spaces(scanner->at);
    if (*at == '+' || *at == '-') {
        const char *digits = skip_spaces(at + 1);
        const bool is_hex = *digits == '$' || *digits == '&';
        char *end = NULL;
        const guint64 number = g_ascii_strtoull(digits + is_hex, &end, is_hex ? 16 : 10);
        if (g_ascii_isxdigit(digits[is_hex]) && end > digits + is_hex && name_length(end) == 0 &&
            number <= INT16_MAX) {
            word->offset = (int16_t)(*at == '+' ? (int)number : -(int)number);
            at = skip_spaces(end);
        }
    }
    word->is_plain = ends_operand(scanner, at) && strchr("+-*/|^", scanner->before) == NULL;
}

static LineKind kind_of_directive(const char *word)
{
    if (starts_with_word(
            word, " org save end guard clear copyblock savebin savesna savetap pseudopc logical rorg disp "))
        return LINE_PLACES;
    if (starts_with_word(word, " export exportzp global globalzp public "))
        return LINE_EXPORTS;
    return starts_with_word(
               word, " print echo display warn warning out error err cerror cwarn serious assert if elif "
                     "elseif ifdef ifndef ifconst ifnconst import importzp local proc scope zone macro mac ")
               ? LINE_IDLE
               : LINE_OTHER;
}

/* Or the directive before a constant's name. Without a colon, a label is in the first column or before a
 * mnemonic. */
static bool is_label(const Scanner *scanner, Word word)
{
    const char *next = skip_spaces(scanner->at);
    if (scanner->comments == COMMENTS_BEEBASM)
        return scanner->before != 0;
    if (starts_with_word(word.text, " label const var addr eval set ") && scanner->before != 0 &&
        defining_length(next + name_length(next), scanner->processor) > 0)
        return true;
    if (is_mnemonic(scanner, word) || scanner->at[0] == ':')
        return !is_mnemonic(scanner, word) && scanner->at[1] != ':';
    const bool is_in_margin = word.text - (scanner->before == '.' || scanner->before == '@') == scanner->line;
    return is_mnemonic(scanner, (Word){next, .length = (uint8_t)MIN(name_length(next), LONGEST_NAME)}) ||
           (is_in_margin &&
            (scanner->before == 0 || *next == '.' || *next == '!' || name_length(next) == 0) &&
            kind_of_directive(word.text) == LINE_OTHER && strchr("(<>", *next) == NULL);
}

/* The first word of a statement. */
static void take_head(Scanner *scanner, Word word)
{
    Words *words = scanner->words;
    const size_t defining = words->statements == 0 ? defining_length(scanner->at, scanner->processor) : 0;
    if (defining == 0 && is_label(scanner, word)) {
        scanner->before = 0;
        return;
    }
    const LineKind kind = defining > 0                 ? LINE_CONSTANT
                          : is_mnemonic(scanner, word) ? LINE_INSTRUCTION
                                                       : kind_of_directive(word.text);
    words->kind = words->statements++ == 0 || words->kind == kind ? kind : LINE_OTHER;
    words->defined = word;
    scanner->at += defining;
    scanner->before = ' ';
    scanner->position++;
}

static void take_word(Scanner *scanner)
{
    Words *words = scanner->words;
    size_t length = name_length(scanner->at);
    length +=
        scanner->comments == COMMENTS_BEEBASM && (scanner->at[length] == '%' || scanner->at[length] == '$');
    Word word = {scanner->at, (uint8_t)MIN(length, LONGEST_NAME), .sum = scanner->sum,
                 .is_value = scanner->is_value, .is_subtracted = scanner->before == '-'};
    scanner->at += length;
    if (g_ascii_isdigit(*word.text) || scanner->before == '$' ||
        (scanner->before == '&' && scanner->comments == COMMENTS_BEEBASM)) {
        scanner->before = '0';
        return;
    }
    if (scanner->position == 0) {
        take_head(scanner, word);
        return;
    }
    const bool is_operator =
        starts_with_word(word.text, " lo low lobyte ") && !ends_operand(scanner, skip_spaces(scanner->at));
    words->takes_byte |= is_operator;
    words->uses_own_address |= length == 2 && strncmp(word.text, "P%", 2) == 0;
    take_offset(scanner, &word);
    const bool is_index = length == 1 && scanner->before == ',' && strchr("xyXY", *word.text) != NULL &&
                          words->kind == LINE_INSTRUCTION;
    const bool is_register =
        scanner->processor == FB_Z80
            ? starts_with_word(
                  word.text, " a b c d e h l i r af bc de hl sp ix iy ixh ixl iyh iyl nz z nc po pe p m ") &&
                  words->kind == LINE_INSTRUCTION && scanner->before != '.'
            : is_index;
    if (!is_register)
        words->words[words->count++] = word;
    scanner->before = 'a';
}

static void take_mark(Scanner *scanner)
{
    const char mark = *scanner->at++;
    const char *closing =
        mark == '"' || (mark == '\'' && scanner->before != 'a') ? strchr(scanner->at, mark) : NULL;
    const bool begins_term = strchr("a0)]", scanner->before) == NULL || scanner->before == 0;
    if (closing != NULL && (mark == '"' || closing == scanner->at + 1 || scanner->processor == FB_Z80)) {
        scanner->at = closing + 1;
        scanner->before = '0';
    } else if (mark == ':' && *scanner->at == ':') {
        scanner->at++;
    } else if (mark == ':' || mark == ';' ||
               ((mark == '{' || mark == '}') && !g_ascii_isdigit(*scanner->at) && scanner->before != '0')) {
        *scanner = (Scanner){scanner->words, scanner->comments, scanner->processor,
                             scanner->line,  .at = scanner->at, .sum = (uint8_t)(scanner->sum + 1)};
    } else if (mark != ' ' && mark != '\t' && (scanner->position == 0 || (mark != '.' && mark != '@'))) {
        const bool is_own = begins_term && (mark == '*' || (mark == '$' && name_length(scanner->at) == 0));
        if (mark == '=' && scanner->position == 0) { /* "* =" */
            scanner->words->kind = LINE_PLACES;
            scanner->position++;
        }
        scanner->is_value |= mark == '#';
        scanner->sum = (uint8_t)(scanner->sum + (mark == ','));
        scanner->words->uses_own_address |= is_own && scanner->position > 0;
        scanner->words->takes_byte |=
            scanner->position > 0 &&
            (begins_term
                 ? mark == '<' && scanner->before != '<'
                 : (mark == '&' || mark == '%') &&
                       starts_with_word(scanner->at + strspn(scanner->at, " $"), " ff 0ffh 0xff 255 256 "));
        scanner->before = (char)(is_own && scanner->position > 0 ? '0' : mark);
    } else if (mark == '.' && begins_term && name_length(scanner->at) == 0) {
        scanner->words->uses_own_address = true;
    }
}

static void scan(Scanner *scanner)
{
    Words *words = scanner->words;
    words->count = 0;
    while (!ends_line(scanner, scanner->at) && words->count < MOST_WORDS) {
        if (name_length(scanner->at) > 0)
            take_word(scanner);
        else
            take_mark(scanner);
    }
    words->rest = ends_line(scanner, scanner->at) ? NULL : scanner->at;
}

void words_read(Words *words, const char *line, CommentStyle comments, FbProcessor processor)
{
    words->kind = LINE_OTHER;
    words->statements = 0;
    words->uses_own_address = words->takes_byte = false;
    scan(&(Scanner){words, comments, processor, line, .at = line});
}

bool words_read_on(Words *words, CommentStyle comments, FbProcessor processor)
{
    if (words->rest == NULL)
        return false;
    scan(&(Scanner){words, comments, processor, words->rest, words->rest, 'a', 1, true, 0});
    return true;
}
