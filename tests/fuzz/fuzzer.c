/* libFuzzer's entries for the target TARGET. A mutation changes one file of a bundle. */
#include "targets.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    bundle_try(bytes, size, TARGET);
    return 0;
}

typedef struct {
    gssize start, size;
} Piece;

static size_t below(GRand *dice, size_t limit)
{
    return g_rand_int(dice) % limit;
}

/* A line, with its end; or else a word. */
static Piece any_piece(const GString *text, bool is_line, GRand *dice)
{
    size_t start = below(dice, text->len);
    size_t end = start;
    while (start > 0 && (is_line ? text->str[start - 1] != '\n' : g_ascii_isalnum(text->str[start - 1])))
        start--;
    while (end < text->len && (is_line ? text->str[end] != '\n' : g_ascii_isalnum(text->str[end])))
        end++;
    return (Piece){(gssize)start, (gssize)(end - start) + (is_line && end < text->len)};
}

static void change_text(GString *text, GRand *dice)
{
    static const char *const EDGES[] = {"0",
                                        "-1",
                                        "1",
                                        "255",
                                        "256",
                                        "ffff",
                                        "FFFF",
                                        "fffe",
                                        "10000",
                                        "65535",
                                        "65536",
                                        "2147483647",
                                        "2147483648",
                                        "4294967295",
                                        "ffffffff",
                                        "7fffffff",
                                        "1e99",
                                        "",
                                        "16777216",
                                        "9223372036854775807",
                                        "18446744073709551615"};
    enum { DROP_LINE, COPY_LINE, REPLACE_LINE, REPLACE_WORD, EDGE_VALUE, KINDS };
    const size_t kind = below(dice, KINDS);
    const Piece from = any_piece(text, kind < REPLACE_WORD, dice);
    const Piece to = any_piece(text, kind < REPLACE_WORD, dice);
    g_autofree char *copy = g_strndup(text->str + from.start, kind == DROP_LINE ? 0 : (gsize)from.size);
    g_string_erase(text, to.start, kind == COPY_LINE ? 0 : to.size);
    g_string_insert(text, to.start, kind == EDGE_VALUE ? EDGES[below(dice, G_N_ELEMENTS(EDGES))] : copy);
}

static void change_bytes(GString *file)
{
    enum { GROWTH = 64 };
    const size_t size = file->len;
    g_string_set_size(file, size + GROWTH);
    g_string_truncate(file, LLVMFuzzerMutate((uint8_t *)file->str, size, size + GROWTH));
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed)
{
    Bundled files[MOST_BUNDLED];
    size_t count = bundle_list(bytes, size, files);
    /* Neither a listing's program nor a map's pictures, which come last, are the target's own. */
    const size_t first = TARGET == fuzz_listings ? 1 : 0;
    while (count > 0 && g_str_has_suffix(files[count - 1].name, ".png"))
        count--;
    if (count <= first)
        return size;
    g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
    const Bundled *chosen = &files[first + below(dice, count - first)];
    uint8_t *start = bytes + chosen->start;
    g_autoptr(GString) file = g_string_new_len((const char *)start, (gssize)chosen->size);
    if (file->len > 0 && strlen(file->str) == file->len && g_rand_boolean(dice))
        change_text(file, dice);
    else
        change_bytes(file);
    /* A crossing with another input may have brought in the start of one of its files. */
    Bundled brought[MOST_BUNDLED];
    if (size - chosen->size + file->len > room ||
        bundle_list((const uint8_t *)file->str, file->len, brought) > 0)
        return size;
    memmove(start + file->len, start + chosen->size, size - chosen->start - chosen->size);
    memcpy(start, file->str, file->len);
    return size - chosen->size + file->len;
}
