#include "symbols/sjasmplus_lines.h"

#include "base/text.h"

enum { LONGEST_TEXT = 400 };

static const char OPENERS[] = " dup rept while ";
static const char CLOSERS[] = " edup endr endw ";

/* A statement in a macro's definition. */
typedef struct {
    const SourceLine *line;
    const char *operation; /* NULL if it is a parameter */
    int times;
    bool opens, closes;
    unsigned partner; /* the other end of a repeated block */
} Step;

typedef struct {
    GArray *steps;
    const char *parameters; /* as is_among_words wants them */
} Macro;

typedef struct {
    const Macro *macro;
    const SourceLine *call;
    unsigned next;
    int done; /* of the next step's times */
} Expansion;

typedef struct {
    const char *name;
    GHashTable *lines;         /* by number, twice over: plain, and in a repeated block */
    const SourceLine *include; /* the row that opened it, if that was expanded */
    bool begun, in_macro;      /* and then its rows have the numbers of the macro's lines */
    GArray *expansions;
    const SourceLine *use; /* of the outermost macro, until a row comes that is not part of it */
    bool use_is_repeated, lost;
    GPtrArray *given; /* since that use */
} File;

struct SjasmplusLines {
    Symbols *symbols;
    GArray *files;
    GPtrArray *all_macros;
    GHashTable *macros;
    Macro *defining;
    GArray *open_blocks; /* in that definition */
    const SourceLine *last_expanded;
};

static void macro_free(void *macro)
{
    g_array_unref(((Macro *)macro)->steps);
    g_free(macro);
}

SjasmplusLines *sjasmplus_lines_new(Symbols *symbols)
{
    SjasmplusLines *lines = g_new(SjasmplusLines, 1);
    *lines = (SjasmplusLines){.symbols = symbols,
                              .files = g_array_new(FALSE, FALSE, sizeof(File)),
                              .all_macros = g_ptr_array_new_with_free_func(macro_free),
                              .macros = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                              .open_blocks = g_array_new(FALSE, FALSE, sizeof(unsigned))};
    return lines;
}

void sjasmplus_lines_free(SjasmplusLines *lines)
{
    while (lines->files->len > 0)
        sjasmplus_lines_leave_file(lines);
    g_array_unref(lines->files);
    g_ptr_array_unref(lines->all_macros);
    g_hash_table_unref(lines->macros);
    g_array_unref(lines->open_blocks);
    g_free(lines);
}

static File *top_file(const SjasmplusLines *lines)
{
    return lines->files->len > 0 ? &g_array_index(lines->files, File, lines->files->len - 1) : NULL;
}

const char *sjasmplus_lines_file(const SjasmplusLines *lines)
{
    return lines->files->len > 0 ? top_file(lines)->name : NULL;
}

/* NULL once all have ended. */
static Expansion *innermost(File *file)
{
    for (; file->expansions->len > 0; g_array_set_size(file->expansions, file->expansions->len - 1)) {
        Expansion *expansion = &g_array_index(file->expansions, Expansion, file->expansions->len - 1);
        if (expansion->next < expansion->macro->steps->len)
            return expansion;
    }
    return NULL;
}

static void lose_track(File *file)
{
    for (unsigned i = 0; i < file->given->len; i++)
        *(SourceLine *)file->given->pdata[i] = (SourceLine){NULL, 0, "", file->use};
    g_ptr_array_set_size(file->given, 0);
    g_array_set_size(file->expansions, 0);
    file->lost = true;
}

static void end_use(File *file)
{
    if (innermost(file) != NULL)
        lose_track(file);
    g_ptr_array_set_size(file->given, 0);
    file->use = NULL;
    file->lost = false;
}

void sjasmplus_lines_enter_file(SjasmplusLines *lines, const char *name)
{
    const File *outer = top_file(lines);
    const File file = {.name = name,
                       .lines = g_hash_table_new(NULL, NULL),
                       .include = outer != NULL && outer->in_macro ? outer->include : lines->last_expanded,
                       .in_macro = outer != NULL && (outer->in_macro || outer->use != NULL),
                       .expansions = g_array_new(FALSE, FALSE, sizeof(Expansion)),
                       .given = g_ptr_array_new()};
    g_array_append_val(lines->files, file);
}

void sjasmplus_lines_leave_file(SjasmplusLines *lines)
{
    File *file = top_file(lines);
    if (file == NULL)
        return;
    end_use(file);
    g_hash_table_unref(file->lines);
    g_array_unref(file->expansions);
    g_ptr_array_unref(file->given);
    g_array_set_size(lines->files, lines->files->len - 1);
}

/* Each statement of a line has a row of its own, and the last has the comment. */
static const SourceLine *own_line(SjasmplusLines *lines, File *file, const SjasmplusRow *row)
{
    const char *text = row->text + strspn(row->text, " \t");
    SourceLine *line = g_hash_table_lookup(file->lines, GUINT_TO_POINTER(2 * row->number));
    if (line != NULL && row->expanded)
        return line;
    gpointer key = GUINT_TO_POINTER(2 * row->number + row->expanded);
    line = g_hash_table_lookup(file->lines, key);
    if (line == NULL) {
        line = symbols_add_line(
            lines->symbols, (SourceLine){file->name, row->number,
                                         g_string_chunk_insert_const(lines->symbols->strings, text), NULL});
        g_hash_table_insert(file->lines, key, line);
    } else if (strlen(line->text) < LONGEST_TEXT && strstr(line->text, text) == NULL) {
        g_autofree char *both = g_strconcat(line->text, " : ", text, NULL);
        line->text = g_string_chunk_insert_const(lines->symbols->strings, both);
    }
    return line;
}

static void begin_definition(SjasmplusLines *lines, const SjasmplusStatement *statement)
{
    const bool labelled = statement->label[0] != '\0';
    const size_t length = labelled ? 0 : strcspn(statement->operands, " \t;");
    g_autofree char *parameters = g_strdup_printf(" %.*s ", (int)strcspn(statement->operands + length, ";"),
                                                  statement->operands + length);
    lines->defining = g_new(Macro, 1);
    *lines->defining =
        (Macro){g_array_new(FALSE, FALSE, sizeof(Step)),
                g_string_chunk_insert_const(lines->symbols->strings, g_strdelimit(parameters, ",\t", ' '))};
    g_ptr_array_add(lines->all_macros, lines->defining);
    g_hash_table_insert(lines->macros,
                        labelled ? g_strdup(statement->label) : g_strndup(statement->operands, length),
                        lines->defining);
    g_array_set_size(lines->open_blocks, 0);
}

static void add_step(SjasmplusLines *lines, const SjasmplusStatement *statement, const SourceLine *line)
{
    GArray *steps = lines->defining->steps;
    GArray *open = lines->open_blocks;
    Step step = {.line = line,
                 .operation =
                     is_among_words(statement->operation, lines->defining->parameters)
                         ? NULL
                         : g_string_chunk_insert_const(lines->symbols->strings, statement->operation),
                 .times = statement->times,
                 .opens = is_among_words(statement->operation, OPENERS),
                 .closes = is_among_words(statement->operation, CLOSERS) && open->len > 0};
    if (step.opens)
        g_array_append_val(open, steps->len);
    if (step.closes) {
        step.partner = g_array_index(open, unsigned, open->len - 1);
        g_array_index(steps, Step, step.partner).partner = steps->len;
        g_array_set_size(open, open->len - 1);
    }
    g_array_append_val(steps, step);
}

/* A block's ends are listed once, however often it is repeated. NULL if the row is not the next step's. */
static const Step *take_step(Expansion *expansion, const SjasmplusStatement *statement)
{
    const Step *steps = (const Step *)(void *)expansion->macro->steps->data;
    const bool closes = is_among_words(statement->operation, CLOSERS);
    if (steps[expansion->next].closes && !closes)
        expansion->next = steps[expansion->next].partner + 1;
    else if (closes && expansion->next > 0 && steps[expansion->next - 1].opens)
        expansion->next = MAX(expansion->next, steps[expansion->next - 1].partner);
    const Step *step = &steps[expansion->next];
    if (step->times < 1 || (step->operation != NULL && strcmp(step->operation, statement->operation) != 0))
        return NULL;
    expansion->done = (expansion->done + 1) % step->times;
    expansion->next += expansion->done == 0;
    return step;
}

static const Macro *macro_used(const SjasmplusLines *lines, const SjasmplusRow *row)
{
    return row->skipped || g_ascii_isxdigit(row->bytes[0])
               ? NULL
               : g_hash_table_lookup(lines->macros, row->statement.operation);
}

static const SourceLine *line_in_macro(SjasmplusLines *lines, File *file, const SjasmplusRow *row)
{
    Expansion *expansion = innermost(file);
    const Step *step = expansion != NULL ? take_step(expansion, &row->statement) : NULL;
    if (step == NULL) {
        lose_track(file);
        return symbols_add_line(lines->symbols, (SourceLine){NULL, 0, "", file->use});
    }
    SourceLine *line = symbols_add_line(
        lines->symbols, (SourceLine){step->line->file, step->line->line, step->line->text, expansion->call});
    g_ptr_array_add(file->given, line);
    return line;
}

/* In a repeated block, what follows a macro is marked as expanded too. */
static bool is_in_use(const SjasmplusLines *lines, File *file, const SjasmplusRow *row)
{
    return file->use != NULL && row->expanded && row->number == file->use->line &&
           (file->lost || innermost(file) != NULL ||
            (!file->use_is_repeated && macro_used(lines, row) == NULL));
}

static const SourceLine *follow(SjasmplusLines *lines, File *file, const SjasmplusRow *row)
{
    const SjasmplusStatement *statement = &row->statement;
    const bool in_use = is_in_use(lines, file, row);
    if (in_use && statement->operation[0] == '\0')
        return file->use;
    if (!in_use)
        end_use(file);
    const SourceLine *line = in_use ? line_in_macro(lines, file, row) : own_line(lines, file, row);
    const Macro *macro = file->lost ? NULL : macro_used(lines, row);
    lines->defining = row->skipped ? lines->defining : NULL;
    if (lines->defining != NULL && statement->operation[0] != '\0') {
        add_step(lines, statement, line);
    } else if (!in_use && !row->skipped && g_ascii_strcasecmp(statement->operation, "macro") == 0) {
        begin_definition(lines, statement);
    } else if (macro != NULL) {
        g_array_append_vals(file->expansions, &(Expansion){.macro = macro, .call = line}, 1);
        file->use_is_repeated = in_use ? file->use_is_repeated : row->expanded;
        file->use = in_use ? file->use : line;
    }
    return line;
}

const SourceLine *sjasmplus_lines_follow(SjasmplusLines *lines, const SjasmplusRow *row)
{
    File *file = top_file(lines);
    if (file == NULL || row->number == 0)
        return NULL;
    /* A macro whose definition is not listed may have included it. */
    file->in_macro |= !file->begun && file->include != NULL && row->number != 1;
    file->begun = true;
    if (file->in_macro)
        return file->include != NULL
                   ? symbols_add_line(lines->symbols, (SourceLine){NULL, 0, "", file->include})
                   : NULL;
    if (row->text[0] == '\0')
        return NULL;
    const SourceLine *line = follow(lines, file, row);
    lines->last_expanded = row->expanded ? line : NULL;
    return line;
}
