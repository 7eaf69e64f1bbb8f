#include "testing/opening.h"

#include "base/files.h"
#include "build/assembler.h"
#include "build/sources.h"
#include "build/workshop.h"
#include "testing/places.h"

#define TOP_SOURCE KIT_FILE_PREFIX "top.asm"
#define ANY_ENTRY "$7000"

static bool load_by_number(Assembled *game, const char *path, const char *at, const SessionRequest *request,
                           GError **error)
{
    ProgramOptions options = request->program;
    g_autofree char *placed = g_strconcat(path, "@", at, NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (at != NULL)
        g_strv_builder_add(builder, placed);
    if (options.loads != NULL)
        g_strv_builder_addv(builder, (const char **)options.loads);
    g_auto(GStrv) loads = g_strv_builder_end(builder);
    options.loads = (const char *const *)loads;
    options.entry = options.entry != NULL ? options.entry : at;
    return (game->program = program_load(path, &options, error)) != NULL &&
           (game->symbols =
                symbols_load_with_source(game->program, request->symbols, request->source, error)) != NULL;
}

/* The symbols are read against the program, so for an entry that is one of them it is loaded twice. */
static bool load(Assembled *game, const char *path, const char *at, const SessionRequest *request,
                 GError **error)
{
    const char *entry = request->program.entry;
    if (entry == NULL || g_ascii_isdigit(*entry) || strchr("$&", *entry) != NULL)
        return load_by_number(game, path, at, request, error);
    SessionRequest numbered = *request;
    numbered.program.entry = at != NULL ? at : ANY_ENTRY;
    unsigned address = 0;
    if (!load_by_number(game, path, at, &numbered, error) ||
        !place_find(game->symbols, entry, &address, error))
        return false;
    g_autofree char *number = g_strdup_printf("$%04X", address);
    numbered.program.entry = number;
    g_clear_pointer(&game->symbols, symbols_free);
    g_clear_pointer(&game->program, program_free);
    return load_by_number(game, path, at, &numbered, error);
}

static bool write_top_source(const Assembly *assembly, const char *const *defines, GError **error)
{
    g_autofree char *name = g_path_get_basename(assembly->code_path);
    if (name[strcspn(name, "\"\\\r\n")] != '\0')
        return FAIL(error, FB_UNUSABLE, "%s: an assembler cannot include a file of that name",
                    assembly->code_path);
    GString *text = g_string_new(NULL);
    for (; defines != NULL && *defines != NULL; defines++) {
        g_auto(GStrv) parts = g_strsplit(*defines, "=", 2);
        g_string_append_printf(text, "%s %s %s\n", parts[0],
                               assembly->assembler == ASSEMBLER_PASMO ? "equ" : "=", parts[1]);
    }
    g_string_append_printf(text, "        %s \"%s\"\n",
                           assembly->assembler == ASSEMBLER_ACME ? "!source" : "include", name);
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(text);
    return file_write_into(assembly->folder, TOP_SOURCE, bytes, error);
}

/* acme puts the address before the bytes, and pasmo ends its trace with it. Leaves the bare bytes, unless
 * they begin with a line of BASIC. */
static bool find_origin(const Assembly *assembly, const char *binary, GBytes *listing,
                        const FbMachine *machine, int *origin, GError **error)
{
    static const char PASMO_SAYS[] = "Emiting raw binary from ";
    *origin = NO_ADDRESS;
    if (assembly->assembler == ASSEMBLER_PASMO) {
        const char *said =
            g_strrstr_len(g_bytes_get_data(listing, NULL), (gssize)g_bytes_get_size(listing), PASMO_SAYS);
        *origin = said != NULL ? (int)g_ascii_strtoull(said + strlen(PASMO_SAYS), NULL, 16) : 0;
    }
    if (assembly->assembler != ASSEMBLER_ACME)
        return true;
    g_autoptr(GBytes) file = file_read(binary, MAX_PROGRAM_MIB, error);
    if (file == NULL)
        return false;
    gsize size = 0;
    const uint8_t *bytes = g_bytes_get_data(file, &size);
    if (size <= 2)
        return FAIL(error, FB_FALLS_SHORT, "%s makes no bytes", assembly->code_path);
    const int address = bytes[0] | bytes[1] << 8;
    if (address != 0 && address == (int)kit_for_machine(machine)->basic_start)
        return true;
    *origin = address;
    return file_write(binary, bytes + 2, size - 2, error);
}

static bool assemble_source(Build *build, const SessionRequest *request, GError **error)
{
    if (request->program.machine == NULL)
        return FAIL(error, FB_UNUSABLE, "%s: assembly source needs the name of its machine", request->path);
    const FbMachine *machine = machine_named(request->program.machine, error);
    g_autoptr(GBytes) exists = machine != NULL ? file_read(request->path, MAX_TEXT_MIB, error) : NULL;
    if (exists == NULL || (build->workshop = g_dir_make_tmp("flyback-XXXXXX", error)) == NULL ||
        (build->originals = sources_copy(kit_for_machine(machine)->assembler, request->path, build->workshop,
                                         error)) == NULL)
        return false;
    build->output = kit_output_new();
    const Assembly assembly = {build->workshop,
                               TOP_SOURCE,
                               PROGRAM_STEM,
                               build->originals,
                               request->path,
                               .assembler = kit_for_machine(machine)->assembler,
                               .warnings = build->output->warnings};
    g_autoptr(GBytes) listing =
        write_top_source(&assembly, request->defines, error) && assemble(&assembly, error)
            ? listing_with_paths(&assembly, NULL, error)
            : NULL;
    g_autofree char *binary = workshop_path(build, PROGRAM_STEM, ".bin");
    int origin = NO_ADDRESS;
    if (listing == NULL || !file_write_into(build->workshop, PROGRAM_STEM ".lst", listing, error) ||
        !find_origin(&assembly, binary, listing, machine, &origin, error))
        return false;
    g_autofree char *at = origin != NO_ADDRESS ? g_strdup_printf("$%04X", (unsigned)origin) : NULL;
    if (load(&build->game, binary, at, request, error))
        return true;
    if (error != NULL && g_str_has_prefix((*error)->message, binary)) {
        char *message = g_strconcat(request->path, (*error)->message + strlen(binary), NULL);
        g_free((*error)->message);
        (*error)->message = message;
    }
    return false;
}

bool opening_make_program(Build *build, const SessionRequest *request, GError **error)
{
    static const char *const SOURCES[] = {".asm", ".a", ".s", NULL};
    const char *dot = strrchr(request->path, '.');
    g_autofree char *extension = g_ascii_strdown(dot != NULL ? dot : "", -1);
    const bool is_source = g_strv_contains(SOURCES, extension);
    if (!is_source && request->defines != NULL && request->defines[0] != NULL)
        return FAIL(error, FB_UNUSABLE, "%s: only assembly source can be given definitions", request->path);
    for (const char *const *define = request->defines; define != NULL && *define != NULL; define++)
        if (!g_regex_match_simple("\\A[A-Za-z_][A-Za-z0-9_]*=-?[0-9]+\\z", *define, G_REGEX_RAW, 0))
            return FAIL(error, FB_UNUSABLE, "a definition is a label and a whole number, not \"%s\"",
                        *define);
    const bool made = is_source ? assemble_source(build, request, error)
                      : strcmp(extension, ".lua") == 0
                          ? build_assemble(build, request->path, request->program.model, error)
                          : load(&build->game, request->path, request->at, request, error);
    if (made && build->workshop != NULL)
        workshop_cite_in(build, "");
    if (build->workshop != NULL)
        folder_remove(build->workshop);
    g_clear_pointer(&build->workshop, g_free);
    return made;
}
