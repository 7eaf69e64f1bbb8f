/* A look or a tile on its way into the sheet. */
#ifndef KITS_BBC_PIECE_H
#define KITS_BBC_PIECE_H

#include "kits/bbc/calls.h"

typedef enum { LAYER_OBJECT, LAYER_FRONT, LAYER_BEHIND } Layer;

/* The value, from 1 to 3, that each colour has in the sheet; 0 if it has none. */
typedef struct {
    uint8_t of[COLOURS];
} Values;

typedef struct {
    const Art *art;
    Box box;
    unsigned line;
    Layer layer;
    int palette_class;

    unsigned ink_count;
    uint8_t inks[MOST_INKS];
    Values values;
    uint8_t palette; /* unless it has a class */
    Geometry geometry;
} Piece;

/* Only in front does black cover anything: elsewhere it is the background's colour. */
static inline uint8_t piece_ink(const Piece *piece, unsigned x, unsigned y)
{
    const uint8_t colour = art_at(piece->art, piece->box.x + x, piece->box.y + y);
    return colour == BLACK && piece->layer != LAYER_FRONT ? ART_CLEAR : colour;
}

enum { ORDERS = 6 };

/* colours.c: finds the pieces' inks, the classes' palettes, and pairs enough for every piece. */
bool pipeline_choose_pairs(const Scene *scene, Piece *pieces, unsigned count, Tables *tables, GError **error);
/* One of the ways to give a piece's inks their values. */
Values pipeline_values(const Piece *piece, unsigned order);
/* The palette byte for those values, or -1. With `may_add`, the table may gain a pair. */
int pipeline_palette(Sheet *sheet, const Piece *piece, Values values, bool may_add);

/* packer.c: gives each piece its values, palette and geometry. */
bool pipeline_pack(const Scene *scene, Piece *pieces, unsigned count, Sheet *sheet, GError **error);

#endif
