/* The names in a line of source, in any assembler's dialect. Where it is in doubt, a word is a use of a name.
 */
#ifndef MAP_WORDS_H
#define MAP_WORDS_H

#include "symbols/reading.h"

enum { LONGEST_NAME = 127, MOST_WORDS = 256 };

typedef enum {
    LINE_OTHER,
    LINE_INSTRUCTION,
    LINE_CONSTANT, /* it defines one */
    LINE_PLACES,   /* such as ORG, SAVE and END, which may name where the program starts */
    LINE_EXPORTS,
    LINE_IDLE /* its names change nothing in the output: a message, a condition or a declaration */
} LineKind;

typedef struct {
    const char *text;
    uint8_t length;
    int16_t offset;     /* the k of NAME+k or NAME-k */
    uint8_t sum;        /* which of the line's it is in */
    bool is_value;      /* it follows a # */
    bool is_plain;      /* the operand is no more than the name and that offset */
    bool is_subtracted; /* it follows a minus sign */
} Word;

typedef struct {
    LineKind kind;
    Word defined; /* by a constant's line */
    unsigned statements;
    bool uses_own_address; /* by *, $ or P% */
    bool takes_byte;       /* of something, by <, LO( and their like */
    unsigned count;
    const char *rest; /* NULL, or what did not fit */
    Word words[MOST_WORDS];
} Words;

/* The labels that the line defines are left out. */
void words_read(Words *words, const char *line, CommentStyle comments, FbProcessor processor);
/* Goes on with the rest of a long line. Returns false if there is none. */
bool words_read_on(Words *words, CommentStyle comments, FbProcessor processor);
void word_copy(Word word, char name[LONGEST_NAME + 1]);

/* Without its scopes, or the mark of a local one. */
const char *words_last_name(const char *path);
/* Gives the arguments if the line's statement is one of these directives, which have spaces between and
 * around them; otherwise NULL. */
const char *words_after_directive(const char *line, const char *directives);

#endif
