#include "base/files.h"
#include "map/map.h"
#include "targets.h"

/* The mutator leaves a bundle's program alone, so each is booted once. */
static const Program *program_at(const char *path)
{
    static GHashTable *known;
    if (known == NULL)
        known = g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    g_autoptr(GBytes) file = file_read(path, MAX_PROGRAM_MIB, NULL);
    if (!g_hash_table_contains(known, file))
        g_hash_table_insert(known, g_bytes_ref(file), program_load(path, &(ProgramOptions){0}, NULL));
    return g_hash_table_lookup(known, file);
}

static void describe_start(const Symbols *symbols, const Runner *runner)
{
    enum { DESCRIBED = 48 };
    const uint16_t start = runner->machine->get_cpu(runner->state).pc;
    for (unsigned i = 0; i < DESCRIBED; i++) {
        const FbTarget target =
            runner->machine->locate(runner->state, &runner->medium, (uint16_t)(start + i), false);
        g_autofree char *name = NULL;
        symbols_describe(symbols, runner, target.address, &name);
    }
}

static bool describes_program(const Program *program)
{
    GError *error = NULL;
    g_autoptr(Symbols) symbols = symbols_load(program, NULL, &error);
    if (!verdict(symbols != NULL, &error))
        return false;
    g_autoptr(Runner) runner = program_start(program, false);
    symbols_review(symbols, runner);
    describe_start(symbols, runner);
    g_free(symbols_late_warning(symbols, program));
    const Span *spans = (const void *)symbols->spans->data;
    for (unsigned i = 0; i < symbols->spans->len; i++) {
        g_assert(i == 0 || spans[i - 1].space < spans[i].space ||
                 spans[i - 1].cell + spans[i - 1].size <= spans[i].cell);
        g_free(symbols_name(symbols, (FbAddress){.space = (uint8_t)spans[i].space, .cell = spans[i].cell}));
    }
    return symbols_have_statements(symbols) && symbols->warnings->len == 0;
}

/* Without the program, nothing shows a changed listing to be from another build. */
static bool maps(const Program *program, const char *listing, bool with_program)
{
    GError *error = NULL;
    const MapRequest request = {.machine = program->machine,
                                .listings = with_program ? NULL : (const char *[]){listing, NULL},
                                .run.program = with_program ? program : NULL};
    g_autoptr(Map) map = map_make(&request, &error);
    return verdict(map != NULL, &error);
}

bool fuzz_listings(const char *const *paths)
{
    enum { WITH_PROGRAM, WITHOUT_PROGRAM, CHOICES = 8 }; /* a map takes much longer than the reading */
    const Program *program = paths[1] != NULL ? program_at(paths[0]) : NULL;
    if (program == NULL)
        return false;
    unsigned hash = 0;
    for (const char *const *path = paths + 1; *path != NULL; path++) {
        g_autoptr(GBytes) file = file_read(*path, MAX_TEXT_MIB, NULL);
        hash += g_bytes_hash(file);
    }
    if (hash % CHOICES == WITHOUT_PROGRAM)
        maps(program, paths[1], false);
    return describes_program(program) && (hash % CHOICES != WITH_PROGRAM || maps(program, NULL, true));
}
