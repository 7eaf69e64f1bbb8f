#include "map/lines.h"

#include "symbols/m6502_text.h"

enum { FARTHEST_NEIGHBOUR = 4096 /* lines */, LONGEST_ECHO = 160 };

struct Lines {
    GHashTable *firsts; /* for each text, where each of its lines begins in `made`, and where the last ends */
    Made *made;
};

static const SourceText *text_of(const Contents *contents, const SourceLine *line)
{
    const SourceText *text =
        line->file != NULL ? g_hash_table_lookup(contents->inventory->texts_by_name, line->file) : NULL;
    return text != NULL && line->line - 1 < text->lines->len ? text : NULL;
}

/* The first time, it only counts. */
static void gather(Lines *lines, const Contents *contents)
{
    for (unsigned i = contents->atom_count; i-- > 0;) {
        Atom *atom = &contents->atoms[i];
        for (const SourceLine *line = atom->bytes != NULL ? atom->source : NULL; line != NULL;
             line = line->caller) {
            unsigned *firsts = g_hash_table_lookup(lines->firsts, text_of(contents, line));
            if (firsts != NULL && lines->made == NULL)
                firsts[line->line - 1]++;
            else if (firsts != NULL)
                lines->made[--firsts[line->line - 1]] = (Made){atom, line != atom->source};
        }
    }
}

Lines *lines_new(const Contents *contents)
{
    const GPtrArray *texts = contents->inventory->texts;
    Lines *lines = g_new0(Lines, 1);
    lines->firsts = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (unsigned i = 0; i < texts->len; i++)
        g_hash_table_insert(lines->firsts, texts->pdata[i],
                            g_new0(unsigned, ((const SourceText *)texts->pdata[i])->lines->len + 1));
    gather(lines, contents);
    unsigned total = 0;
    for (unsigned i = 0; i < texts->len; i++) {
        unsigned *firsts = g_hash_table_lookup(lines->firsts, texts->pdata[i]);
        for (unsigned line = 0; line <= ((const SourceText *)texts->pdata[i])->lines->len; line++)
            firsts[line] = total += firsts[line];
    }
    lines->made = g_new(Made, total + 1);
    gather(lines, contents);
    return lines;
}

void lines_free(Lines *lines)
{
    g_hash_table_unref(lines->firsts);
    g_free(lines->made);
    g_free(lines);
}

unsigned lines_made(const Lines *lines, const SourceText *text, unsigned number, const Made **made)
{
    const unsigned *firsts = g_hash_table_lookup(lines->firsts, text);
    *made = lines->made + firsts[number - 1];
    return firsts[number] - firsts[number - 1];
}

const Atom *lines_nearest(const Lines *lines, const SourceText *text, unsigned number, int direction)
{
    for (unsigned steps = 0;
         steps < FARTHEST_NEIGHBOUR && (number += (unsigned)direction) - 1 < text->lines->len; steps++) {
        const Made *made = NULL;
        const unsigned count = lines_made(lines, text, number, &made);
        if (count > 0)
            return made[direction > 0 ? 0 : count - 1].atom;
    }
    return NULL;
}

/* The listing may have changed the spacing, added a size to a directive, or cut the line short. */
static bool has_words_of(const char *line, const char *echo)
{
    for (const char *at = echo; *at != '\0' && *at != ';' && at - echo < LONGEST_ECHO;
         at += MAX(name_length(at), 1)) {
        const size_t length = name_length(at);
        if (length == 0 || (length == 1 && at > echo && at[-1] == '.'))
            continue;
        while (*line != '\0' && !(name_length(line) == length && g_ascii_strncasecmp(line, at, length) == 0))
            line += MAX(name_length(line), 1);
        if (*line == '\0')
            return false;
        line += length;
    }
    return true;
}

bool lines_are_current(const Contents *contents, GError **error)
{
    for (const Atom *atom = contents->atoms; atom < contents->atoms + contents->atom_count; atom++) {
        const SourceLine *line = atom->source;
        if (atom->role != ATOM_CODE || line == NULL || line->caller != NULL || line->file == NULL ||
            line->line == 0)
            continue;
        const SourceText *text = g_hash_table_lookup(contents->inventory->texts_by_name, line->file);
        if (text->is_echoed && !text->is_absent &&
            !has_words_of(text_of(contents, line) != NULL ? text->lines->pdata[line->line - 1] : "",
                          line->text))
            return FAIL(error, FB_UNUSABLE,
                        "%s:%u: the source has changed since its listing was written, which has \"%s\" there",
                        line->file, line->line, line->text);
    }
    return true;
}
