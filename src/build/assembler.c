#include "build/assemblers.h"

#include "base/files.h"
#include "base/text.h"

static const Assembler *const ASSEMBLERS[] = {
    [ASSEMBLER_DASM] = &DASM, [ASSEMBLER_PASMO] = &PASMO, [ASSEMBLER_ACME] = &ACME};

const Assembler *assembler_of_kind(AssemblerKind kind)
{
    return ASSEMBLERS[kind];
}

GRegex *assembler_directives(const Assembler *assembler)
{
    return g_regex_new(assembler->directives, G_REGEX_CASELESS | G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
}

char *assembly_include_folder(const Assembly *assembly)
{
    g_autofree char *game = assembly->originals != NULL ? g_path_get_dirname(assembly->code_path) : NULL;
    return g_canonicalize_filename(game != NULL ? game : assembly->folder, NULL);
}

char *assembly_listing_path(const Assembly *assembly)
{
    g_autofree char *name = g_strconcat(assembly->stem, ".lst", NULL);
    return g_build_filename(assembly->folder, name, NULL);
}

char *assembly_read_listing(const Assembly *assembly, GError **error)
{
    g_autofree char *path = assembly_listing_path(assembly);
    return file_read_listing(path, error);
}

char *assembly_original(const Assembly *assembly, const char *name)
{
    if (assembly->originals == NULL || g_str_has_prefix(name, KIT_FILE_PREFIX))
        return NULL;
    if (g_hash_table_contains(assembly->originals, name))
        return g_strdup(g_hash_table_lookup(assembly->originals, name));
    g_autofree char *folder = assembly_include_folder(assembly);
    g_autofree char *path = g_canonicalize_filename(name, folder);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&path) : NULL;
}

char *assembly_shown_name(const Assembly *assembly, const char *name)
{
    g_autofree char *path = assembly_original(assembly, name);
    return path != NULL ? file_short_path(path) : g_strdup(name);
}

char *assembly_read_source(const Assembly *assembly, const char *name)
{
    g_autofree char *original = assembly_original(assembly, name);
    g_autofree char *kit = g_build_filename(assembly->folder, name, NULL);
    return file_read_listing(original != NULL ? original : kit, NULL);
}

void assembly_add_remark(GString *text, const Assembly *assembly, const char *file, unsigned line,
                         const char *what)
{
    g_autofree char *source = assembly_read_source(assembly, file);
    g_autofree char *shown = assembly_shown_name(assembly, file);
    char *rest = source;
    char *quoted = NULL;
    for (unsigned number = 0; rest != NULL && number < line; number++)
        if ((quoted = text_next_line(&rest)) == NULL)
            break;
    g_string_append_printf(text, "\n%s:%u: %s", shown, line, what);
    if (quoted != NULL)
        g_string_append_printf(text, "\n%5u | %.200s", line, g_strstrip(quoted));
}

bool assembly_warn(const Assembly *assembly, const char *file, unsigned line, const char *what)
{
    g_autofree char *original = assembly_original(assembly, file);
    if (original == NULL)
        return false;
    g_autofree char *shown = file_short_path(original);
    g_ptr_array_add(assembly->warnings, g_strdup_printf("%s:%u: %s warns: %s", shown, line,
                                                        ASSEMBLERS[assembly->assembler]->name, what));
    return true;
}

char *path_from(const char *from, const char *path)
{
    return from != NULL ? file_relative_path(from, path) : g_strdup(path);
}

bool assembly_blame_hook(const Assembly *assembly, const char *name, GString *text)
{
    const Scene *scene = assembly->scene;
    for (unsigned i = 0; scene != NULL && i < scene->hooks->len; i++) {
        const Hook *hook = &g_array_index(scene->hooks, Hook, i);
        if (strcmp(hook->name, name) != 0)
            continue;
        g_string_append_printf(text, "\n%s:%u: error: the game's code has no routine %s for this hook",
                               scene->path, hook->line, name);
        return true;
    }
    return false;
}

bool assemble(const Assembly *assembly, GError **error)
{
    const Assembler *assembler = ASSEMBLERS[assembly->assembler];
    g_autofree char *found = g_find_program_in_path(assembler->name);
    if (found == NULL)
        return FAIL(error, FB_UNUSABLE,
                    "the assembler %s is not installed, or not on the PATH; on Debian: apt install %s",
                    assembler->name, assembler->name);
    g_autofree char *program = g_canonicalize_filename(found, NULL);
    return assembler->assemble(assembly, program, error);
}

GBytes *listing_with_paths(const Assembly *assembly, const char *from, GError **error)
{
    g_autofree char *listing = assembly_read_listing(assembly, error);
    if (listing == NULL)
        return NULL;
    GString *result = g_string_new(NULL);
    ASSEMBLERS[assembly->assembler]->add_paths(result, assembly, listing, from);
    return g_string_free_to_bytes(result);
}
