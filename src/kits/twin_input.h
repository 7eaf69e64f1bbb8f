/* What the twins share in reading the machine's RAM, and in handing back a picture. */
#ifndef KITS_TWIN_INPUT_H
#define KITS_TWIN_INPUT_H

#include "kits/kit.h"

typedef struct {
    const Symbols *symbols;
    const uint8_t *ram; /* by cell */
} Ram;

/* Of one of the kit's variables; 0 if the scene does without it. */
unsigned kit_address(const Symbols *symbols, const char *name);

/* These fail if the game has chosen no backdrop of the scene's, or a score that is not BCD. */
bool kit_check_backdrop(unsigned number, unsigned count, GError **error);
bool kit_check_score(uint8_t digits, GError **error);
bool kit_read_score(const uint8_t digits[3], long *score, GError **error);

/* What a twin has drawn inside a border. */
typedef struct {
    uint8_t *pixels;
    unsigned width, lines;
    unsigned x, y;        /* of its corner, in the raw picture */
    unsigned left, right; /* pixels that the border covers */
    uint8_t border;
} TwinInside;

/* Makes the raw picture, in which the scene's areas are the game's; and so is the border, if it has code. */
void kit_add_border(const Scene *scene, TwinInside inside, uint8_t *pixels);

#endif
