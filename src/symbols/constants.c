#include "symbols/constants.h"

#include "symbols/m6502_text.h"

enum { DEEPEST = 64, UNARY = 7 };

typedef struct {
    char *expression; /* until it has been worked out */
    int64_t value;
} Meaning;

typedef struct {
    GHashTable *names;
    const char *at;
    unsigned depth;
} Parser;

/* One that begins another comes after it. */
static const struct {
    const char *spelling;
    char code;
    int rank;
} OPERATORS[] = {{"*", '*', 6},  {"/", '/', 6},  {"DIV", 'd', 6}, {"MOD", '%', 6}, {"%", '%', 6},
                 {"<<", 'l', 6}, {">>", 'r', 6}, {"+", '+', 5},   {"-", '-', 5},   {"==", '=', 4},
                 {"=", '=', 4},  {"<>", '!', 4}, {"!=", '!', 4},  {"<=", '[', 4},  {">=", ']', 4},
                 {"<", '<', 4},  {">", '>', 4},  {"AND", '&', 3}, {"OR", '|', 2},  {"EOR", '^', 2}};

size_t constant_name_length(const char *text)
{
    const size_t length = name_length(text);
    return length + (length > 0 && (text[length] == '%' || text[length] == '$'));
}

static void meaning_free(void *meaning)
{
    g_free(((Meaning *)meaning)->expression);
    g_free(meaning);
}

GHashTable *constants_new(void)
{
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, meaning_free);
    constants_bind(names, "TRUE", "-1");
    constants_bind(names, "FALSE", "0");
    return names;
}

void constants_bind(GHashTable *names, const char *text, const char *expression)
{
    char *name = g_strndup(text, constant_name_length(text));
    const Meaning meaning = {g_hash_table_contains(names, name) ? NULL : g_strdup(expression),
                             UNKNOWN_CONSTANT};
    g_hash_table_insert(names, name, g_memdup2(&meaning, sizeof meaning));
}

static bool take(Parser *parser, const char *spelling)
{
    parser->at += strspn(parser->at, " \t");
    const bool is_there = g_ascii_strncasecmp(parser->at, spelling, strlen(spelling)) == 0;
    parser->at += is_there ? strlen(spelling) : 0;
    return is_there;
}

/* Truth is -1. Fractions, and what BeebAsm does with negative numbers, are left unknown. */
static int64_t apply(char code, int64_t a, int64_t b)
{
    const bool divides = a >= 0 && b > 0;
    const bool shifts = a >= 0 && b >= 0 && b < 31;
    switch (code) {
    case '*':
        return a * b;
    case '/':
        return divides && a % b == 0 ? a / b : UNKNOWN_CONSTANT;
    case 'd':
        return divides ? a / b : UNKNOWN_CONSTANT;
    case '%':
        return divides ? a % b : UNKNOWN_CONSTANT;
    case 'l':
        return shifts ? a << b : UNKNOWN_CONSTANT;
    case 'r':
        return shifts ? a >> b : UNKNOWN_CONSTANT;
    case '+':
        return a + b;
    case '-':
        return a - b;
    case '=':
        return -(a == b);
    case '!':
        return -(a != b);
    case '[':
        return -(a <= b);
    case ']':
        return -(a >= b);
    case '<':
        return -(a < b);
    case '>':
        return -(a > b);
    case '&':
        return a & b;
    case '|':
        return a | b;
    default:
        return a ^ b;
    }
}

static int64_t combine(char code, int64_t a, int64_t b)
{
    const int64_t value =
        a != UNKNOWN_CONSTANT && b != UNKNOWN_CONSTANT ? apply(code, a, b) : UNKNOWN_CONSTANT;
    return value >= INT32_MIN && value <= INT32_MAX ? value : UNKNOWN_CONSTANT;
}

// NOLINTBEGIN(misc-no-recursion): no deeper than DEEPEST
static int64_t take_expression(Parser *parser, int least_rank);

static int64_t whole_value(Parser parser)
{
    const int64_t value = take_expression(&parser, 0);
    return take(&parser, ",") || *parser.at == '\0' ? value : UNKNOWN_CONSTANT;
}

static int64_t take_word(Parser *parser)
{
    const unsigned base = take(parser, "&") || take(parser, "$") ? 16 : take(parser, "%") ? 2 : 10;
    const bool is_number = base != 10 || g_ascii_isdigit(*parser->at);
    g_autofree char *word =
        g_strndup(parser->at, is_number ? name_length(parser->at) : constant_name_length(parser->at));
    parser->at += strlen(word);
    guint64 number = 0;
    if (is_number)
        return g_ascii_string_to_unsigned(word, base, 0, INT32_MAX, &number, NULL) ? (int64_t)number
                                                                                   : UNKNOWN_CONSTANT;
    Meaning *meaning = parser->names != NULL ? g_hash_table_lookup(parser->names, word) : NULL;
    g_autofree char *expression = meaning != NULL ? g_steal_pointer(&meaning->expression) : NULL;
    if (expression != NULL)
        meaning->value = whole_value((Parser){parser->names, expression, parser->depth});
    return meaning != NULL ? meaning->value : UNKNOWN_CONSTANT;
}

static int64_t take_bracketed(Parser *parser)
{
    const int64_t value = take_expression(parser, 0);
    return take(parser, ")") ? value : UNKNOWN_CONSTANT;
}

static int64_t take_term(Parser *parser)
{
    if (take(parser, "-"))
        return combine('-', 0, take_expression(parser, UNARY));
    if (take(parser, "NOT("))
        return combine('^', take_bracketed(parser), -1);
    if (take(parser, "LO("))
        return combine('&', take_bracketed(parser), UINT8_MAX);
    if (take(parser, "HI("))
        return combine('&', combine('r', take_bracketed(parser), 8), UINT8_MAX);
    return take(parser, "(") ? take_bracketed(parser) : take_word(parser);
}

static int64_t take_expression(Parser *parser, int least_rank)
{
    if (parser->depth == DEEPEST)
        return UNKNOWN_CONSTANT;
    parser->depth++;
    int64_t value = take_term(parser);
    while (value != UNKNOWN_CONSTANT) {
        Parser ahead = *parser;
        size_t index = 0;
        while (index < G_N_ELEMENTS(OPERATORS) && !take(&ahead, OPERATORS[index].spelling))
            index++;
        if (index == G_N_ELEMENTS(OPERATORS) || OPERATORS[index].rank < least_rank)
            break;
        *parser = ahead;
        value = combine(OPERATORS[index].code, value, take_expression(parser, OPERATORS[index].rank + 1));
    }
    parser->depth--;
    return value;
}
// NOLINTEND(misc-no-recursion)

int64_t constant_value(GHashTable *names, const char *text)
{
    return whole_value((Parser){names, text, 0});
}
