#include "symbols/symbols.h"

#include "symbols/acme_rows.h"
#include "symbols/inventory.h"
#include "symbols/matching.h"
#include "symbols/reading.h"
#include "symbols/review.h"

enum { FARTHEST_FROM_SYMBOL = 255, NEIGHBOURS = 4 /* statements, on each side */ };

Symbols *symbols_new(void)
{
    Symbols *symbols = g_new(Symbols, 1);
    *symbols = (Symbols){.space = FB_SPACE_ROM,
                         .spans = g_array_new(FALSE, FALSE, sizeof(Span)),
                         .transients = g_array_new(FALSE, FALSE, sizeof(Span)),
                         .patterns = patterns_new(),
                         .acme_rows = acme_rows_new(),
                         .values = g_hash_table_new(g_str_hash, g_str_equal),
                         .labels = g_hash_table_new(g_str_hash, g_str_equal),
                         .variables = g_hash_table_new(NULL, NULL),
                         .warnings = g_ptr_array_new_with_free_func(g_free),
                         .lines = g_ptr_array_new_with_free_func(g_free),
                         .strings = g_string_chunk_new(4096)};
    symbols->review = review_new(symbols->patterns);
    return symbols;
}

void symbols_free(Symbols *symbols)
{
    g_array_unref(symbols->spans);
    g_array_unref(symbols->transients);
    review_free(symbols->review);
    acme_rows_free(symbols->acme_rows);
    g_clear_pointer(&symbols->inventory, inventory_free);
    patterns_free(symbols->patterns);
    g_hash_table_unref(symbols->values);
    g_hash_table_unref(symbols->labels);
    g_hash_table_unref(symbols->variables);
    g_ptr_array_unref(symbols->warnings);
    g_ptr_array_unref(symbols->lines);
    g_string_chunk_free(symbols->strings);
    g_free(symbols);
}

void symbols_review(const Symbols *symbols, const Runner *runner)
{
    review_ram(symbols->review, runner);
}

bool symbols_are_stale(const Symbols *symbols)
{
    return review_stale_listing(symbols->review) != NULL;
}

char *symbols_late_warning(const Symbols *symbols, const Program *program)
{
    const char *stale = review_stale_listing(symbols->review);
    const char *missing = review_missing_listing(symbols->review);
    if (stale != NULL)
        return stale_listing_warning(stale, program);
    return missing == NULL ? NULL
                           : g_strdup_printf("the code of %s never turned up as %s ran: the listing is from "
                                             "another build, or the run ended before that code was loaded",
                                             missing, program->path);
}

bool symbols_statement(const Symbols *symbols, unsigned index, Span *span)
{
    const unsigned spans = symbols->spans->len;
    if (index >= spans + symbols->transients->len)
        return false;
    *span = index < spans ? g_array_index(symbols->spans, Span, index)
                          : g_array_index(symbols->transients, Span, index - spans);
    return true;
}

static int locate_cell(const void *key, const void *element)
{
    const FbAddress *address = key;
    const Span *span = element;
    const uint32_t cell = address->cell;
    if (address->space != span->space)
        return address->space < span->space ? -1 : 1;
    return cell < span->cell ? -1 : cell - span->cell >= span->size;
}

const Span *symbols_span(const Symbols *symbols, FbAddress address)
{
    if (symbols->spans->len == 0)
        return NULL;
    return bsearch(&address, symbols->spans->data, symbols->spans->len, sizeof(Span), locate_cell);
}

static char *name_with_offset(const char *name, unsigned offset)
{
    return offset == 0 ? g_strdup(name) : g_strdup_printf("%s+%u", name, offset);
}

static char *nearest_symbol(const Symbols *symbols, unsigned address)
{
    const char *best = NULL;
    unsigned best_offset = FARTHEST_FROM_SYMBOL + 1;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, symbols->values);
    for (gpointer name, value; g_hash_table_iter_next(&iterator, &name, &value);) {
        const unsigned offset = address - GPOINTER_TO_UINT(value);
        if (offset < best_offset || (offset == best_offset && g_strcmp0(name, best) < 0)) {
            best = name;
            best_offset = offset;
        }
    }
    return best != NULL ? name_with_offset(best, best_offset) : NULL;
}

char *symbols_name(const Symbols *symbols, FbAddress address)
{
    const Span *span = symbols_span(symbols, address);
    if (span != NULL && span->label != NULL)
        return name_with_offset(span->label, address.cell - span->label_cell);
    const char *variable = g_hash_table_lookup(symbols->variables, GUINT_TO_POINTER(address.offset));
    if (address.space == FB_SPACE_RAM && variable != NULL)
        return g_strdup(variable);
    /* A symbol's value does not say which bank it is in. */
    const bool by_value = address.space == symbols->space && !symbols_have_statements(symbols) &&
                          address.offset < symbols->banked_from;
    return by_value ? nearest_symbol(symbols, address.offset) : NULL;
}

static bool is_overwritten(const Runner *runner, const Span *span)
{
    return span->has_first_byte &&
           runner_peek(runner, (FbAddress){.space = FB_SPACE_RAM, .cell = span->cell}, 0) != span->first_byte;
}

/* Other code may have the same opcode there by chance, but not those around it too. */
static bool is_still_there(const Symbols *symbols, const Runner *runner, const Span *span)
{
    const Span *all = (const Span *)(void *)symbols->spans->data;
    unsigned neighbours = 0;
    unsigned lost = 0;
    for (int step = -1; step <= 1; step += 2) {
        for (ptrdiff_t i = span - all + step;
             i >= 0 && i < symbols->spans->len && labs(all + i - span) <= NEIGHBOURS; i += step) {
            const Span *lower = &all[MIN(i, i - step)];
            if (all[i].kind != SPAN_CODE || lower->cell + lower->size != lower[1].cell)
                break;
            neighbours++;
            lost += is_overwritten(runner, &all[i]);
        }
    }
    return !is_overwritten(runner, span) && (lost < 2 || 3 * lost <= neighbours);
}

/* Code that has patched itself heavily fits no pattern, but is known by having been there from the start. */
static bool find_in_ram(const Symbols *symbols, const Runner *runner, FbAddress address, Span *found)
{
    if (acme_rows_find(symbols, runner, address, found))
        return true;
    const Match match = match_in_place(symbols, runner, address, found);
    if (match != MATCH_NONE)
        return match == MATCH_ONE;
    const Span *span = symbols_span(symbols, address);
    const bool is_there = span != NULL && is_still_there(symbols, runner, span);
    if (is_there)
        *found = *span;
    return (is_there && span->kind == SPAN_CODE) || match_moved(symbols, runner, address, found) || is_there;
}

bool symbols_find(const Symbols *symbols, const Runner *runner, FbAddress address, Span *found)
{
    if (symbols_are_stale(symbols) || !symbols_have_statements(symbols))
        return false;
    if (address.space == FB_SPACE_RAM)
        return find_in_ram(symbols, runner, address, found);
    const Span *span = symbols_span(symbols, address);
    if (span != NULL)
        *found = *span;
    return span != NULL;
}

const SourceLine *symbols_describe(const Symbols *symbols, const Runner *runner, FbAddress address,
                                   char **name)
{
    *name = NULL;
    if (symbols_are_stale(symbols))
        return NULL;
    if (address.space != FB_SPACE_RAM || !symbols_have_statements(symbols)) {
        const Span *span = symbols_span(symbols, address);
        *name = symbols_name(symbols, address);
        return span != NULL ? span->source : NULL;
    }
    Span span;
    if (!find_in_ram(symbols, runner, address, &span)) {
        *name = symbols_span(symbols, address) == NULL ? symbols_name(symbols, address) : NULL;
        return NULL;
    }
    if (span.label != NULL)
        *name = name_with_offset(span.label, address.cell - span.label_cell);
    return span.source;
}

bool symbols_value(const Symbols *symbols, const char *name, unsigned *value)
{
    gpointer found = NULL;
    const bool known = g_hash_table_lookup_extended(symbols->values, name, NULL, &found);
    *value = GPOINTER_TO_UINT(found);
    return known;
}

const SourceLine *source_line_to_show(const SourceLine *line)
{
    if (line == NULL)
        return NULL;
    const SourceLine *outermost = line;
    while (outermost->caller != NULL)
        outermost = outermost->caller;
    while (line != outermost && line->file != outermost->file)
        line = line->caller;
    return line->line > 0 ? line : NULL;
}
