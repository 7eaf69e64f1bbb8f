/* The listing marks where each macro begins and ends. So a call is one unit of the walk that it is in, and
 * its rows get a walk of their own, however deep it recurses.
 *
 * Where that leaves doubt, as between two loops that make alike rows, the source's constants may settle it.
 */
#include "symbols/beebasm_lines.h"

#include "symbols/beebasm_source.h"

enum { MNEMONIC = 3, MOST_SHOWN = 3 };

typedef struct {
    BeebasmSource source;
    GArray *rows;
    GPtrArray *units;        /* the rows of the present walk */
    GHashTable *entries;     /* for each macro's name, an item that calls it */
    BeebasmPattern farthest; /* that the last walk reached */
    uint32_t farthest_position;
    bool may_be_part, is_part; /* the source made only some of the rows */
    bool has_doubt;
} Match;

static BeebasmRow *row_at(const Match *match, unsigned index)
{
    return &g_array_index(match->rows, BeebasmRow, index);
}

/* As much of the addressing mode as shows without working the operand out. */
static unsigned shape_of(const char *instruction)
{
    const char *operand = instruction + MNEMONIC + strspn(instruction + MNEMONIC, " \t");
    const char *comma = strrchr(operand, ',');
    const char *index = comma != NULL ? comma + 1 + strspn(comma + 1, " \t") : "";
    if (*operand == '#' || *operand == '\0')
        return (uint8_t)*operand;
    return g_ascii_isalpha(*index) && index[1] == '\0' ? (uint8_t)g_ascii_toupper(*index) : 1;
}

static bool fits(const BeebasmPattern *pattern, const BeebasmRow *row)
{
    const bool has_value = pattern->value < 0 || pattern->value == row->value;
    if (!(pattern->kinds >> row->kind & 1))
        return false;
    if (row->kind == BEEBASM_DATA)
        return has_value && (pattern->size < 0 ||
                             (row->is_cut ? pattern->size > MOST_SHOWN : pattern->size == row->byte_count));
    if (pattern->text == NULL)
        return true;
    if (row->kind == BEEBASM_INSTRUCTION)
        return g_ascii_strncasecmp(pattern->text, row->text, MNEMONIC) == 0 &&
               shape_of(pattern->text) == shape_of(row->text) && has_value;
    return constant_name_length(pattern->text) == strlen(row->text) &&
           g_str_has_prefix(pattern->text, row->text);
}

static const BeebasmPattern *pattern_of(const Match *match, const Item *item)
{
    return &g_array_index(match->source.patterns, BeebasmPattern, item->size);
}

/* An item with a name stands for the rows of another source, up to a SAVE. */
static uint32_t measure(const void *context, const Item *item, uint32_t position)
{
    Match *match = *(Match *const *)context;
    const BeebasmRow *const *units = (const BeebasmRow *const *)match->units->pdata;
    for (uint32_t end = position; item->name != NULL && end < match->units->len; end++)
        if (units[end]->kind == BEEBASM_SAVE)
            return end + 1 - position;
    if (item->name != NULL)
        return 0;
    const BeebasmPattern *pattern = pattern_of(match, item);
    if (pattern->kinds != 0 && position >= match->farthest_position) {
        match->farthest = *pattern;
        match->farthest_position = position + 1;
    }
    return fits(pattern, units[position]);
}

/* Where a macro's line is in doubt, the call's is given. */
static bool walk_rows(Match *match, Walk walk, unsigned first_row, unsigned end_row, const SourceLine *caller)
{
    g_ptr_array_set_size(match->units, 0);
    for (unsigned i = first_row; i < end_row; i = row_at(match, i)->end) {
        g_ptr_array_add(match->units, row_at(match, i));
        row_at(match, i)->source = caller;
    }
    match->farthest_position = 0;
    walk.least = walk.most = match->units->len;
    walk.measure = measure;
    walk.context = &match;
    g_autoptr(GArray) pieces = script_walk(match->source.script, &walk);
    for (unsigned i = 0; pieces != NULL && i < pieces->len; i++) {
        const Piece *piece = &g_array_index(pieces, Piece, i);
        match->has_doubt |= piece->item == NULL;
        if (piece->item == NULL || piece->item->kind != ITEM_OUTPUT || piece->item->name != NULL)
            continue;
        const BeebasmPattern *pattern = pattern_of(match, piece->item);
        BeebasmRow *row = match->units->pdata[piece->start];
        row->source = symbols_quote_line(match->source.symbols, pattern->file, pattern->line, caller);
        const int64_t size =
            pattern->count != NULL ? constant_value(match->source.names, pattern->count) : pattern->size;
        row->size = (uint32_t)MAX(size, 0);
        row->has_size = size >= 0;
        row->follows_move = pattern->follows_move;
    }
    return pieces != NULL;
}

static bool walk_calls(Match *match, const bool *is_matched)
{
    Script *script = match->source.script;
    for (unsigned i = 0; i < match->rows->len; i++) {
        const BeebasmRow *row = row_at(match, i);
        if (row->kind != BEEBASM_CALL || !is_matched[i])
            continue;
        const char *name = g_string_chunk_insert_const(match->source.symbols->strings, row->text);
        unsigned entry = GPOINTER_TO_UINT(g_hash_table_lookup(match->entries, name));
        if (entry == 0) {
            entry = script_add(script, (Item){.kind = ITEM_CALL, .name = name});
            g_hash_table_insert(match->entries, (gpointer)name, GUINT_TO_POINTER(entry));
        }
        if (!walk_rows(match, (Walk){.first = entry, .end = entry + 1}, i + 1, row->end, row->source))
            return false;
    }
    return true;
}

/* A build may append the listings of several sources to one file. */
static Walk among_others(Script *script, unsigned top)
{
    const unsigned first = script_length(script);
    const Item inclusion = *script_item(script, top);
    for (unsigned side = 0; side < 2; side++) {
        const Block others = script_open_block(script, BLOCK_LOOP);
        script_add(script, (Item){.kind = ITEM_OUTPUT, .name = "others"});
        script_close_block(script, others);
        if (side == 0)
            script_add(script, inclusion);
    }
    return (Walk){.first = first, .end = script_length(script)};
}

/* A call that the top walk did not place may be of another source's macro with the same name. */
static bool walk_all(Match *match, const SourceFile *file)
{
    g_autoptr(Script) script = script_new(match->source.symbols);
    g_autoptr(GArray) patterns = g_array_new(FALSE, FALSE, sizeof(BeebasmPattern));
    g_autoptr(GPtrArray) units = g_ptr_array_new();
    g_autoptr(GHashTable) entries = g_hash_table_new(NULL, NULL);
    const unsigned count = match->rows->len;
    match->source.script = script;
    match->source.patterns = patterns;
    match->units = units;
    match->entries = entries;
    script_allow(script, count);
    const unsigned top = beebasm_write_script(&match->source, file);
    if (beebasm_is_full(&match->source))
        return false;
    match->is_part = !walk_rows(match, (Walk){.first = top, .end = top + 1}, 0, count, NULL);
    const BeebasmPattern farthest = match->farthest;
    if (match->is_part &&
        !(match->may_be_part && walk_rows(match, among_others(script, top), 0, count, NULL))) {
        match->farthest = farthest;
        return false;
    }
    const bool has_strangers = match->is_part || match->source.lacking != NULL;
    g_autofree bool *is_matched = g_new0(bool, count + 1);
    for (unsigned i = 0; i < count; i = row_at(match, i)->end)
        memset(is_matched + i, row_at(match, i)->source != NULL || !has_strangers, row_at(match, i)->end - i);
    return walk_calls(match, is_matched);
}

/* On a copy of the rows, which is kept if they fit. */
static bool try_walks(Match *match, GArray *rows, const SourceFile *file)
{
    g_autoptr(GArray) copy = g_array_copy(rows);
    match->rows = copy;
    const bool fitted = walk_all(match, file);
    if (fitted)
        memcpy(rows->data, copy->data, rows->len * sizeof(BeebasmRow));
    return fitted;
}

static bool lacks_lines(const GArray *rows)
{
    bool lacks = false;
    for (unsigned i = 0; i < rows->len; i++)
        lacks |= g_array_index(rows, BeebasmRow, i).kind == BEEBASM_INSTRUCTION &&
                 g_array_index(rows, BeebasmRow, i).source == NULL;
    return lacks;
}

bool beebasm_match_lines(GArray *rows, Symbols *symbols, SourceFiles *files, const char *top,
                         const char *listing, char **warning)
{
    g_autoptr(GHashTable) names = constants_new();
    const SourceFile *file = source_files_put(files, top, top);
    Match match = {.source = {.symbols = symbols, .files = files, .names = names},
                   .farthest = {.file = file},
                   .may_be_part = true};
    const bool fitted = try_walks(&match, rows, file);
    if (beebasm_is_full(&match.source)) {
        *warning =
            g_strdup_printf("%s has over %d statements" NO_SOURCE_LINES, file->name, BEEBASM_MOST_LINES);
        return false;
    }
    Match closer = match;
    closer.source.uses_names = true;
    closer.may_be_part = match.is_part || !fitted;
    /* Too many ways may be why the first did not fit. */
    const bool is_closer =
        (match.has_doubt || !fitted) && match.source.lacking == NULL && try_walks(&closer, rows, file);
    if (!fitted && !is_closer)
        *warning = g_strdup_printf("the source differs from the listing %s near %s:%u" NO_SOURCE_LINES,
                                   listing, match.farthest.file->name, MAX(match.farthest.line, 1));
    else if (match.source.lacking != NULL && lacks_lines(rows))
        *warning =
            g_strdup_printf("%s is not to be found, so not all source lines are given", match.source.lacking);
    else if ((is_closer ? closer : match).is_part && lacks_lines(rows))
        *warning = g_strdup_printf("%s accounts for only part of %s, so not all source lines are given",
                                   file->name, listing);
    return fitted || is_closer;
}
