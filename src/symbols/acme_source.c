#include "symbols/acme_source.h"

#include "base/text.h"
#include "symbols/m6502_text.h"

/* What a pair of braces holds. */
typedef struct {
    AcmeScope outer;
    bool sets_origin, has_block;
    Block block;
    unsigned first_name; /* of the layout's, that was defined within */
} Braces;

AcmeSource acme_source_new(Symbols *symbols, Layout *layout, SourceFiles *files)
{
    AcmeSource source = {symbols,
                         layout,
                         acme_space_new(),
                         files,
                         script_new(symbols),
                         g_array_new(FALSE, FALSE, sizeof(Braces)),
                         g_array_new(FALSE, TRUE, sizeof(AcmeOrigin)),
                         .moving_macros = g_hash_table_new(NULL, NULL)};
    g_array_set_size(source.origins, 1);
    return source;
}

void acme_source_clear(AcmeSource *source)
{
    acme_space_clear(&source->space);
    g_array_unref(source->blocks);
    g_array_unref(source->origins);
    g_hash_table_unref(source->moving_macros);
}

void acme_source_begin_group(AcmeSource *source)
{
    source->group = (AcmeGroup){.first_item = script_length(source->script)};
}

/* The first of `stops` outside quotes, or the comment, or the end. */
static const char *find_stop(const char *text, const char *stops)
{
    for (char quote = 0; *text != '\0'; text++) {
        if (quote != 0 && text[0] == '\\' && text[1] != '\0')
            text++;
        else if (quote != 0 ? *text == quote : *text == '"' || *text == '\'')
            quote = (char)(quote != 0 ? 0 : *text);
        else if (quote == 0 &&
                 (*text == ';' || (text[0] == '/' && text[1] == '/') || strchr(stops, *text) != NULL))
            break;
    }
    return text;
}

/* With the mark of a local one. */
static const char *take_name(AcmeSource *source, const char **text)
{
    const size_t mark = **text == '.' || **text == '@';
    g_autofree char *name = g_strndup(*text, mark + name_length(*text + mark));
    *text = skip_spaces(*text + strlen(name));
    return g_string_chunk_insert_const(source->symbols->strings, name);
}

static void add_output(AcmeSource *source, Item item)
{
    script_add(source->script, item);
    if (source->scope.macro != NULL)
        return;
    if (!source->group.makes_bytes) {
        source->group.scope = source->scope;
        source->group.label = source->label;
    }
    source->group.makes_bytes = true;
    source->label = NULL;
}

static void note_move(AcmeSource *source)
{
    if (source->scope.macro != NULL) {
        g_hash_table_add(source->moving_macros, (gpointer)source->scope.macro);
        return;
    }
    source->group.moves |= source->group.makes_bytes;
    source->has_moved = true;
    source->label = NULL;
}

static void add_move(AcmeSource *source)
{
    script_add(source->script, (Item){.kind = ITEM_MOVE});
    note_move(source);
}

/* A gap before its first byte would hide where a !pseudopc block is stored. */
static void add_gap(AcmeSource *source)
{
    unsigned address = 0;
    if (source->scope.macro == NULL && source->label != NULL &&
        symbols_value(source->symbols, source->label, &address))
        g_hash_table_insert(source->symbols->variables, GUINT_TO_POINTER(address), (gpointer)source->label);
    if (g_array_index(source->origins, AcmeOrigin, source->scope.origin).stored < 0)
        source->scope.origin = 0;
    add_move(source);
}

/* A list of numbers has a size that can be told; one with strings or brackets may not. */
static int64_t count_values(const char *arguments)
{
    int64_t count = 1;
    int depth = 0;
    for (const char *at = arguments; *at != '\0'; at++) {
        if (strchr("\"'[", *at) != NULL)
            return -1;
        depth += (*at == '(') - (*at == ')');
        count += *at == ',' && depth == 0;
    }
    return count;
}

/* !binary "NAME", SIZE, SKIP */
static int64_t binary_size(const AcmeSource *source, const char *arguments)
{
    const char *size = find_stop(arguments, ",");
    const char *skip = *size == ',' ? find_stop(size + 1, ",") : size;
    if (*size == ',' && skip_spaces(size + 1) != skip)
        return sum_at(size + 1, source->symbols->values);
    if (*arguments != '"')
        return -1;
    g_autofree char *name = g_strndup(arguments + 1, strcspn(arguments + 1, "\""));
    const int64_t skipped = *skip == ',' ? sum_at(skip + 1, source->symbols->values) : 0;
    return skipped < 0 ? -1 : (int64_t)source_files_size(source->files, name) - skipped;
}

static void add_data(AcmeSource *source, const char *word, const char *arguments, SourceLine line)
{
    static const char *const WIDTHS[] = {" 8 08 by byte ", " 16 wo word be16 le16 ", " 24 be24 le24 ",
                                         " 32 be32 le32 "};
    const bool is_binary = starts_with_word(word, " binary bin ");
    bool is_data = starts_with_word(word, " fill fi align h hex text tx pet raw scr scrxor ");
    int64_t size = is_binary                             ? binary_size(source, arguments)
                   : starts_with_word(word, " fill fi ") ? sum_at(arguments, source->symbols->values)
                                                         : -1;
    for (unsigned i = 0; i < G_N_ELEMENTS(WIDTHS); i++) {
        if (starts_with_word(word, WIDTHS[i])) {
            is_data = true;
            size = (i + 1) * count_values(arguments);
        }
    }
    if (is_data || is_binary)
        add_output(source, (Item){.kind = size > 0 && size <= ADDRESSES ? ITEM_OUTPUT : ITEM_ANYTHING,
                                  .line = line,
                                  .makes = is_binary ? SPAN_BINARY : SPAN_DATA,
                                  .size = (uint32_t)CLAMP(size, 0, ADDRESSES)});
}

static void open_block(AcmeSource *source, const char *word, const char *arguments, SourceLine line)
{
    Braces braces = {source->scope, .first_name = source->layout->names->len,
                     .has_block = starts_with_word(word, " macro for do while if ifdef ifndef ")};
    if (starts_with_word(word, " macro ")) {
        braces.block = script_open_block(source->script, BLOCK_BODY);
        source->scope.macro = take_name(source, &arguments);
        script_define(source->script, source->scope.macro);
    } else if (starts_with_word(word, " for do while ")) {
        braces.block = script_open_block(source->script, BLOCK_LOOP);
        source->group.loop = source->scope.repeats ? source->group.loop : line;
        source->scope.repeats = true;
    } else if (braces.has_block) {
        braces.block = script_open_block(source->script, BLOCK_CONDITION);
    } else if (starts_with_word(word, " pseudopc ")) {
        const int64_t address = sum_at(arguments, source->symbols->values);
        braces.sets_origin = true;
        if (source->scope.macro == NULL)
            acme_space_move(&source->space, source->layout,
                            address >= 0 && address < ADDRESSES ? (int)address : NO_ADDRESS);
        add_move(source);
        source->scope.origin = address >= 0 && address < ADDRESSES ? source->origins->len : 0;
        g_array_append_vals(source->origins, &(AcmeOrigin){(uint16_t)address, -1}, 1);
    } else if (starts_with_word(word, " xor ")) {
        source->scope.is_scrambled = true;
    }
    g_array_append_val(source->blocks, braces);
}

static bool is_condition(const Braces *braces)
{
    return braces->has_block && braces->block.kind == BLOCK_CONDITION;
}

/* Labels that no bytes have followed in their branch may have been skipped. */
static void doubt_labels(AcmeSource *source, const Braces *braces)
{
    const Layout *layout = source->layout;
    for (unsigned i = MAX(braces->first_name, layout->first_name); i < layout->names->len; i++)
        g_array_index(layout->names, LayoutName, i).is_local = true;
    source->label = NULL;
}

static void close_block(AcmeSource *source)
{
    const Braces braces = g_array_index(source->blocks, Braces, source->blocks->len - 1);
    AcmeOrigin *outer_origin = &g_array_index(source->origins, AcmeOrigin, braces.outer.origin);
    g_array_set_size(source->blocks, source->blocks->len - 1);
    if (braces.has_block)
        script_close_block(source->script, braces.block);
    if (is_condition(&braces))
        doubt_labels(source, &braces);
    if (braces.sets_origin) {
        if (source->scope.macro == NULL)
            acme_space_move(&source->space, source->layout, NO_ADDRESS);
        add_move(source);
        outer_origin->stored = outer_origin->stored < 0 ? ADDRESSES : outer_origin->stored;
    }
    source->scope = braces.outer;
}

/* Gives what follows the brace, or the whole of an "else". */
static const char *take_closing_brace(AcmeSource *source, const char *text)
{
    const char *next = skip_spaces(text + 1);
    const char *brace = starts_with_word(next, " else ") ? find_stop(next, "{") : next;
    if (source->blocks->len <= source->floor)
        return brace + (*brace == '{');
    Braces *braces = &g_array_index(source->blocks, Braces, source->blocks->len - 1);
    if (brace == next || *brace != '{' || !is_condition(braces) || braces->block.is_last_branch) {
        close_block(source);
        return next;
    }
    /* A group that begins here may be either branch's. */
    script_add_branch(source->script, &braces->block, skip_spaces(next + strlen("else")) == brace,
                      braces->block.item < source->group.first_item && source->scope.macro == NULL);
    doubt_labels(source, braces);
    return brace + 1;
}

/* The report shows the lines that a condition skips like any others. */
static bool is_in_doubt(const AcmeSource *source)
{
    for (unsigned i = source->floor; i < source->blocks->len; i++)
        if (g_array_index(source->blocks, Braces, i).has_block)
            return true;
    return false;
}

/* Gives what follows the label, if the statement has one. */
static const char *take_label(AcmeSource *source, const char *text)
{
    if (*text == '-' || (*text == '+' && strchr("+ \t", text[1]) != NULL))
        return skip_spaces(text + strspn(text, "+-"));
    /* Only some processors have an instruction TOP. */
    const char *next = skip_spaces(text + name_length(text));
    const bool is_label = starts_with_word(text, " top ") &&
                          (strchr("!=", *next) != NULL || m6502_spelling(next) != SPELLING_NONE);
    if ((m6502_spelling(text) != SPELLING_NONE && !is_label) ||
        (name_length(text) == 0 && *text != '.' && *text != '@'))
        return text;
    const char *name = take_name(source, &text);
    const bool is_constant = *text == '=' || (*text == '+' && g_ascii_isdigit(text[1]));
    if (source->scope.macro != NULL)
        return text;
    if (*text == '=') {
        acme_space_define(&source->space, name, text + 1);
    } else if (!is_constant) {
        if (!is_in_doubt(source))
            acme_space_label(&source->space, source->symbols, name);
        layout_name(source->layout, name, NO_ADDRESS, name_length(name) == 0);
    }
    if (name_length(name) > 0 && !is_constant)
        source->label = name;
    return text;
}

/* Returns whether it is a !source. */
static bool take_statement(AcmeSource *source, const char *text, bool opens_block, SourceLine line)
{
    text = take_label(source, text);
    const bool is_directive = *text == '!';
    const char *word = is_directive ? text + 1 : "";
    const char *arguments = skip_spaces(word + name_length(word));
    if (opens_block) {
        open_block(source, word, arguments, line);
    } else if (*text == '*' || starts_with_word(word, " skip ")) {
        if (source->scope.macro == NULL)
            acme_space_take(&source->space, source->layout, text, is_in_doubt(source),
                            symbols_add_line(source->symbols, line));
        add_gap(source);
    } else if (*text == '+' && !g_ascii_isdigit(text[1])) {
        text++;
        const char *name = take_name(source, &text);
        add_output(source, (Item){.kind = ITEM_CALL, .name = name, .line = line, .makes = SPAN_BINARY});
        if (g_hash_table_contains(source->moving_macros, name))
            note_move(source);
    } else if (m6502_spelling(text) != SPELLING_NONE) {
        add_output(source, (Item){.kind = ITEM_OUTPUT, .line = line, .spelling = m6502_spelling(text)});
    } else if (starts_with_word(word, " xor ")) {
        source->scope.is_scrambled = true;
    } else if (starts_with_word(word, " ifdef ifndef ") ||
               (starts_with_word(word, " source src ") && source->scope.macro != NULL)) {
        /* "!ifdef NAME STATEMENT" mostly guards a constant, or a file's end. */
        if (*skip_spaces(arguments + name_length(arguments)) != '\0')
            script_add(source->script, (Item){.kind = ITEM_ANYTHING, .line = line, .makes = SPAN_BINARY});
    } else {
        add_data(source, word, arguments, line);
    }
    return starts_with_word(word, " source src ");
}

bool acme_source_add_line(AcmeSource *source, SourceLine line, bool to_include)
{
    for (const char *text = line.text;;) {
        const char *end = find_stop(text, ":{}");
        g_autofree char *statement = g_strndup(text, (gsize)(end - text));
        if (take_statement(source, g_strstrip(statement), *end == '{', line) && to_include)
            return true;
        if (*end != ':' && *end != '{' && *end != '}')
            return false;
        text = *end == '}' ? take_closing_brace(source, end) : end + 1;
    }
}

void acme_source_end_file(AcmeSource *source)
{
    while (source->blocks->len > source->floor)
        close_block(source);
}
