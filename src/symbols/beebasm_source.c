#include "symbols/beebasm_source.h"

#include "base/text.h"
#include "symbols/m6502_text.h"

enum { MOST_ITEMS = 1 << 20 /* beyond which no loop is unrolled */ };

typedef struct {
    unsigned jump;  /* the item before its body */
    unsigned depth; /* of the blocks */
    int64_t turns;  /* 0 if it is not known */
} Loop;

typedef struct {
    BeebasmSource *source;
    const SourceFile *file;
    unsigned line;
    GArray *blocks;
    GArray *loops; /* which need not nest with the blocks */
} Writer;

/* Up to the first of `ends` that is in no string or character; a comma must be in no brackets either. */
static size_t length_to(const char *text, const char *ends)
{
    const char *at = text;
    int brackets = 0;
    for (bool quoted = false;
         *at != '\0' && (quoted || strchr(ends, *at) == NULL || (*at == ',' && brackets > 0)); at++) {
        quoted ^= *at == '"';
        if (!quoted && *at == '\'' && at[1] != '\0' && at[2] == '\'')
            at += 2;
        else if (!quoted)
            brackets += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
    }
    return (size_t)(at - text);
}

static int64_t value_at(const Writer *writer, const char *text)
{
    return constant_value(writer->source->uses_names ? writer->source->names : NULL, text);
}

static void note_name(const Writer *writer, const char *text, const char *expression)
{
    if (!writer->source->uses_names)
        constants_bind(writer->source->names, text, expression);
}

/* NULL unless the argument is one string and no more. */
static char *string_at(const char *text)
{
    text = skip_spaces(text);
    const char *end = *text == '"' ? strchr(text + 1, '"') : NULL;
    return end != NULL && strchr(",", *skip_spaces(end + 1)) != NULL
               ? g_strndup(text + 1, (gsize)(end - text - 1))
               : NULL;
}

static const char *keep_text(const Writer *writer, const char *text)
{
    return g_string_chunk_insert_const(writer->source->symbols->strings, text);
}

static BeebasmPattern *add_pattern(const Writer *writer, unsigned kinds, const char *text)
{
    GArray *patterns = writer->source->patterns;
    const bool is_in_macro =
        writer->blocks->len > 0 && g_array_index(writer->blocks, Block, 0).kind == BLOCK_BODY;
    const BeebasmPattern pattern = {kinds,
                                    text != NULL ? keep_text(writer, text) : NULL,
                                    -1,
                                    -1,
                                    writer->file,
                                    writer->line,
                                    .follows_move = writer->source->has_moved && !is_in_macro};
    writer->source->has_moved &= is_in_macro;
    script_add(writer->source->script, (Item){.kind = ITEM_OUTPUT, .size = patterns->len});
    g_array_append_val(patterns, pattern);
    return &g_array_index(patterns, BeebasmPattern, patterns->len - 1);
}

static void add_optional(const Writer *writer, unsigned kinds)
{
    const Block option = script_open_block(writer->source->script, BLOCK_CONDITION);
    add_pattern(writer, kinds, NULL);
    script_close_block(writer->source->script, option);
}

/* A width of 1 allows strings. */
static void take_data(const Writer *writer, const char *list, int64_t width)
{
    for (bool more = true; more && !beebasm_is_full(writer->source); writer->source->statements++) {
        const size_t length = length_to(list, ",");
        g_autofree char *item = g_strndup(list, length);
        g_autofree char *string = string_at(item);
        BeebasmPattern *pattern = add_pattern(writer, 1U << BEEBASM_DATA, NULL);
        pattern->value = value_at(writer, item);
        if (width > 1 || pattern->value >= 0)
            pattern->size = width;
        else if (string != NULL && g_str_is_ascii(string))
            pattern->size = (int64_t)strlen(string);
        /* An empty string's row is a bare address. */
        if (pattern->size <= 0)
            pattern->kinds |= 1U << BEEBASM_SKIP;
        more = list[length] == ',' && *skip_spaces(list + length + 1) != '\0';
        list += length + 1;
    }
}

static void take_include(const Writer *writer, const char *argument)
{
    BeebasmSource *source = writer->source;
    g_autofree char *name = string_at(argument);
    const SourceFile *file = name != NULL ? source_files_open(source->files, name) : NULL;
    if (file != NULL && file->text != NULL) {
        script_include(source->script, file);
        return;
    }
    script_add(source->script, (Item){.kind = ITEM_ANYTHING});
    if (source->lacking == NULL)
        source->lacking = keep_text(writer, name != NULL ? name : argument);
}

static void open_block(const Writer *writer, BlockKind kind)
{
    const Block block = script_open_block(writer->source->script, kind);
    g_array_append_val(writer->blocks, block);
}

static Block *open_block_of(const Writer *writer)
{
    return writer->blocks->len > 0 ? &g_array_index(writer->blocks, Block, writer->blocks->len - 1) : NULL;
}

static void close_block(const Writer *writer)
{
    script_close_block(writer->source->script, *open_block_of(writer));
    g_array_set_size(writer->blocks, writer->blocks->len - 1);
}

/* A directive needs no space after it. Gives its arguments, or NULL. */
static const char *after(const char *text, const char *directive)
{
    const size_t length = strlen(directive);
    return g_ascii_strncasecmp(text, directive, length) == 0 ? skip_spaces(text + length) : NULL;
}

/* The fork that begins a branch becomes a jump, into it or past it. */
static void decide(const Writer *writer, const char *condition)
{
    Script *script = writer->source->script;
    const int64_t value = writer->source->uses_names ? value_at(writer, condition) : UNKNOWN_CONSTANT;
    Block *block = open_block_of(writer);
    if (value == UNKNOWN_CONSTANT)
        return;
    *script_item(script, block->item) = (Item){.kind = ITEM_JUMP, .target = block->item + 1};
    if (value != 0) {
        script_item(script, block->item)->target++;
        block->item = script_add(script, (Item){.kind = ITEM_JUMP});
    }
}

/* NAME, FIRST, LAST and maybe STEP. */
static void open_loop(const Writer *writer, const char *arguments)
{
    int64_t values[3] = {UNKNOWN_CONSTANT, UNKNOWN_CONSTANT, 1};
    bool is_known = writer->source->uses_names;
    note_name(writer, arguments, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
        arguments += length_to(arguments, ",");
        if (*arguments == ',')
            values[i] = value_at(writer, ++arguments);
        is_known &= values[i] != UNKNOWN_CONSTANT;
    }
    Script *script = writer->source->script;
    const unsigned jump = script_add(script, (Item){.kind = ITEM_JUMP, .target = script_length(script) + 1});
    const Loop loop = {jump, writer->blocks->len,
                       is_known && values[2] != 0 ? MAX((values[1] - values[0]) / values[2], 0) + 1 : 0};
    g_array_append_val(writer->loops, loop);
}

/* A loop runs at least once. One whose turns are known is included so many times. */
static void close_loop(const Writer *writer)
{
    Script *script = writer->source->script;
    const Loop loop = g_array_index(writer->loops, Loop, writer->loops->len - 1);
    g_array_set_size(writer->loops, writer->loops->len - 1);
    const Block *block = open_block_of(writer);
    if (loop.turns == 0 || script_length(script) + loop.turns > MOST_ITEMS ||
        loop.depth != writer->blocks->len || (block != NULL && MAX(block->item, block->exit) > loop.jump)) {
        script_add(script, (Item){.kind = ITEM_FORK, .target = loop.jump});
        return;
    }
    script_add(script, (Item){.kind = ITEM_RETURN});
    script_land(script, loop.jump);
    for (int64_t turn = 0; turn < loop.turns; turn++)
        script_add(script, (Item){.kind = ITEM_INCLUDE, .target = loop.jump + 1});
}

static void open_macro(const Writer *writer, const char *text)
{
    g_autofree char *name = g_strndup(text, constant_name_length(text));
    open_block(writer, BLOCK_BODY);
    script_define(writer->source->script, keep_text(writer, name));
    for (text += strlen(name); *(text += strspn(text, " \t,")) != '\0'; text += strcspn(text, ","))
        note_name(writer, text, NULL);
}

static bool take_structure(const Writer *writer, const char *text)
{
    Block *block = open_block_of(writer);
    const bool may_branch = block != NULL && block->kind == BLOCK_CONDITION && !block->is_last_branch;
    if (after(text, "IF")) {
        open_block(writer, BLOCK_CONDITION);
        decide(writer, after(text, "IF"));
    } else if (after(text, "ELIF") && may_branch) {
        script_add_branch(writer->source->script, block, false, false);
        decide(writer, after(text, "ELIF"));
    } else if (after(text, "ELSE") && may_branch) {
        script_add_branch(writer->source->script, block, true, false);
    } else if (after(text, "MACRO")) {
        open_macro(writer, skip_spaces(text + strlen("MACRO")));
    } else if ((after(text, "ENDIF") || after(text, "ENDMACRO")) && block != NULL) {
        close_block(writer);
    } else if (after(text, "FOR")) {
        open_loop(writer, skip_spaces(text + strlen("FOR")));
    } else if (after(text, "INCLUDE")) {
        take_include(writer, after(text, "INCLUDE"));
    } else {
        return false;
    }
    return true;
}

static bool is_silent(const char *text)
{
    static const char *const DIRECTIVES[] = {"CPU",      "ORG",       "ASSERT",    "ALIGN",     "SKIPTO",
                                             "GUARD",    "CLEAR",     "MAPCHAR",   "PUTFILE",   "PUTTEXT",
                                             "PUTBASIC", "COPYBLOCK", "RANDOMIZE", "SOURCELINE"};
    bool is_silent = false;
    for (size_t i = 0; i < G_N_ELEMENTS(DIRECTIVES); i++)
        is_silent |= after(text, DIRECTIVES[i]) != NULL;
    return is_silent;
}

/* With -w, a macro's name may begin with a mnemonic. Without it, an operand may touch its mnemonic. */
static void take_instruction_or_call(const Writer *writer, const char *text)
{
    const char *operand = skip_spaces(text + strnlen(text, strlen("LDA")));
    add_pattern(writer, 1U << BEEBASM_INSTRUCTION | 1U << BEEBASM_CALL, text)->value =
        value_at(writer, operand + (*operand == '#'));
}

static void take_statement(const Writer *writer, const char *text)
{
    /* The command line may define a name in place of one with "=?", or of one in a condition. */
    const char *sign = skip_spaces(text + constant_name_length(text));
    if (*sign == '=')
        note_name(writer, text, writer->blocks->len == 0 ? sign + 1 : NULL);
    else if (after(text, "ORG") || after(text, "ALIGN") || after(text, "SKIPTO"))
        writer->source->has_moved = true;
    if (*sign == '=' || is_silent(text) || take_structure(writer, text))
        return;
    if (after(text, "EQUB") || after(text, "EQUS") || after(text, "EQUW") || after(text, "EQUD"))
        take_data(writer, text + strlen("EQUB"), after(text, "EQUW") ? 2 : after(text, "EQUD") ? 4 : 1);
    else if (after(text, "SKIP"))
        add_pattern(writer, 1U << BEEBASM_SKIP, NULL)->count = keep_text(writer, after(text, "SKIP"));
    else if (after(text, "INCBIN")) /* older versions do not list it */
        add_optional(writer, 1U << BEEBASM_BINARY);
    else if (after(text, "SAVE"))
        add_pattern(writer, 1U << BEEBASM_SAVE, NULL);
    else if (after(text, "ASM"))
        add_pattern(writer, 1U << BEEBASM_INSTRUCTION, NULL);
    else if (after(text, "ERROR"))
        add_pattern(writer, 0, NULL);
    else if (!after(text, "PRINT"))
        take_instruction_or_call(writer, text);
    else if (strstr(text, "\".") != NULL) /* what it prints may look like a label */
        add_optional(writer, 1U << BEEBASM_LABEL);
}

static bool shapes_source(const char *text)
{
    return after(text, "NEXT") || after(text, "FOR") || after(text, "IF") || after(text, "EL") ||
           after(text, "END");
}

/* BeebAsm goes back for a loop's next turn only at the end of the line, so what follows NEXT is repeated. */
static void take_line(const Writer *writer, const char *text)
{
    bool has_next = false;
    for (text += strspn(text, " \t:{}"); strchr(";\\", *text) == NULL && !beebasm_is_full(writer->source);
         text += strspn(text, " \t:{}")) {
        writer->source->statements++;
        const bool is_label = *text == '.';
        text += is_label ? 1 + (text[1] == '*' || text[1] == '^') : 0;
        const size_t length = is_label ? constant_name_length(text) : length_to(text, ":;\\{}");
        g_autofree char *part = g_strchomp(g_strndup(text, length));
        if (has_next && !is_label && shapes_source(part)) {
            close_loop(writer);
            has_next = false;
        }
        if (is_label) {
            add_pattern(writer, 1U << BEEBASM_LABEL, part);
            note_name(writer, part, NULL);
        } else if (g_ascii_strcasecmp(part, "NEXT") == 0 && writer->loops->len > 0) {
            has_next = true;
        } else {
            take_statement(writer, part);
        }
        text += length;
    }
    if (has_next)
        close_loop(writer);
}

static void write_file(void *context, const void *file)
{
    g_autoptr(GArray) blocks = g_array_new(FALSE, FALSE, sizeof(Block));
    g_autoptr(GArray) loops = g_array_new(FALSE, FALSE, sizeof(Loop));
    Writer writer = {context, file, 1, blocks, loops};
    for (; writer.line <= writer.file->lines->len; writer.line++)
        take_line(&writer, source_file_line(writer.file, writer.line));
    while (blocks->len > 0)
        close_block(&writer);
}

unsigned beebasm_write_script(BeebasmSource *source, const SourceFile *top)
{
    const unsigned first = script_length(source->script);
    source->statements = 0;
    script_include(source->script, top);
    script_write_files(source->script, write_file, source);
    return first;
}
