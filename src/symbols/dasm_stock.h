/* A dasm listing's inventory. Unlike its spans, that has the variables, and goes by RORG's addresses. */
#ifndef SYMBOLS_DASM_STOCK_H
#define SYMBOLS_DASM_STOCK_H

#include "symbols/dasm_row.h"
#include "symbols/layout.h"

typedef struct {
    Layout layout;
    GHashTable *constants;
    GHashTable *displacements; /* of each segment that was left */
    char segment[sizeof((DasmRow){0}).operand];
    bool may_grow; /* the last statement, up to the next row's address */
} DasmStock;

DasmStock dasm_stock_new(void);
void dasm_stock_clear(DasmStock *stock);
void dasm_stock_take(DasmStock *stock, const DasmRow *row, const SourceLine *source, Symbols *symbols);

#endif
