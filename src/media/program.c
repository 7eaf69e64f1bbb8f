#include "media/program.h"

#include "base/files.h"
#include "base/text.h"
#include "machines/atari2600.h"
#include "machines/bbc.h"
#include "machines/c64.h"
#include "machines/spectrum.h"
#include "media/atari2600_image.h"
#include "media/bbc_firmware.h"
#include "media/bbc_image.h"
#include "media/c64_firmware.h"
#include "media/c64_image.h"
#include "media/spectrum_firmware.h"
#include "media/spectrum_image.h"

/* In the order in which they are asked. The 2600 is last, since its images carry no mark. */
static const struct {
    const FbMachine *machine;
    bool (*claims)(const char *path, GBytes *file);
    bool (*load)(Program *program, GBytes *file, const ProgramOptions *options, GError **error);
    bool (*has_firmware)(const char *folder);
    bool has_cartridge_types;
    bool finds_own_addresses; /* for the files of --load */
} LOADERS[] = {{&BBC, bbc_image_claims, bbc_image_load, bbc_has_firmware, .finds_own_addresses = true},
               {&C64, c64_image_claims, c64_image_load, .has_firmware = c64_has_firmware},
               {&SPECTRUM, spectrum_image_claims, spectrum_image_load, .has_firmware = spectrum_has_firmware},
               {&ATARI2600, NULL, atari2600_image_load, .has_cartridge_types = true}};

char *machine_choices(void)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (const FbMachine *const *machine = fb_machines(); *machine != NULL; machine++)
        g_strv_builder_add(names, (*machine)->name);
    g_auto(GStrv) list = g_strv_builder_end(names);
    return text_choices((const char *const *)list);
}

char *model_choices(const FbMachine *machine)
{
    g_autofree const char **names = g_new0(const char *, machine->model_count + 1);
    for (size_t i = 0; i < machine->model_count; i++)
        names[i] = machine->models[i].name;
    return text_choices(names);
}

const FbMachine *machine_named(const char *name, GError **error)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    const FbMachine *found = fb_machine_find(lower);
    if (found == NULL) {
        g_autofree char *choices = machine_choices();
        g_set_error(error, FB_ERROR, FB_UNUSABLE, "unknown machine \"%s\"; use %s", name, choices);
    }
    return found;
}

const FbModel *model_named(const FbMachine *machine, const char *name, GError **error)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    const FbModel *found = fb_model_find(machine, lower);
    if (found == NULL) {
        g_autofree char *choices = model_choices(machine);
        g_set_error(error, FB_ERROR, FB_UNUSABLE, "the %s has no model \"%s\"; use %s", machine->title, name,
                    choices);
    }
    return found;
}

/* Names the kinds of file that get passed by mistake. */
static const char *foreign_kind(GBytes *file)
{
    static const struct {
        const char *magic, *kind;
    } KINDS[] = {
        {"\x89PNG", "a PNG picture"},
        {"GIF8", "a GIF picture"},
        {"\xFF\xD8\xFF\xE0", "a JPEG picture"},
        {"%PDF", "a PDF document"},
        {"PK\x03\x04", "a ZIP archive"},
        {"\x1F\x8B\x08", "a gzip archive"},
        {"\177ELF", "a Linux executable"},
        {"NES\x1A", "an NES cartridge"},
        {"\001ATARI7800", "an Atari 7800 cartridge"},
        {"C64 CARTRIDGE", NULL},
        {"C128 CARTRIDGE", "a Commodore 128 cartridge"},
        {"VIC20 CARTRIDGE", "a VIC-20 cartridge"},
        {"C64 tape image", "a T64 archive"},
        {"C64S tape", "a T64 archive"},
        {"C64File", "a P00 archive"},
        {"GCR-1541", "a G64 disc"},
        {"VICE Snapshot", "a VICE snapshot"},
        {"PSID", "a SID tune"},
        {"RSID", "a SID tune"},
        {"C64-TAPE-RAW", "a Commodore 64 tape"},
        {"MV - CPC", "a Spectrum +3 or Amstrad disc"},
        {"EXTENDED CPC", "a Spectrum +3 or Amstrad disc"},
        {"SINCLAIR", "a TR-DOS disc"},
        {"PZXT", "a PZX tape"},
        {"Compressed Square Wave", "a CSW tape"},
        {"RZX!", "an RZX recording"},
        {"UEF File!", "a UEF tape"},
        {"HXCPICFE", "an HFE disc"},
        {"HXCHFEV3", "an HFE disc"},
        {"ZXTape!", NULL}, /* a short one could pass for text */
    };
    gsize size = 0;
    const char *bytes = g_bytes_get_data(file, &size);
    if (size == 0)
        return "empty";
    for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++)
        if (size >= strlen(KINDS[i].magic) && memcmp(bytes, KINDS[i].magic, strlen(KINDS[i].magic)) == 0)
            return KINDS[i].kind;
    return g_utf8_validate_len(bytes, size, NULL) ? "text" : NULL;
}

/* Content comes before the name. */
static size_t claimant(const char *path, GBytes *file)
{
    const size_t last = G_N_ELEMENTS(LOADERS) - 1;
    for (size_t i = 0; i < 2 * last; i++)
        if (LOADERS[i % last].claims(i < last ? "" : path, file))
            return i % last;
    return last;
}

/* One folder can serve all machines: each looks in a subfolder of its own name, and then in the folder. */
static bool load(size_t loader, Program *program, GBytes *file, ProgramOptions options, GError **error)
{
    if (options.roms != NULL || options.usual_roms == NULL || LOADERS[loader].has_firmware == NULL)
        return LOADERS[loader].load(program, file, &options, error);
    if (!g_file_test(options.usual_roms, G_FILE_TEST_IS_DIR))
        return FAIL(error, FB_UNUSABLE, "FLYBACK_ROMS needs a folder, and \"%s\" is none",
                    options.usual_roms);
    g_autofree char *own = file_resolve(options.usual_roms, program->machine->name);
    options.roms = LOADERS[loader].has_firmware(own)                  ? own
                   : LOADERS[loader].has_firmware(options.usual_roms) ? options.usual_roms
                                                                      : NULL;
    return LOADERS[loader].load(program, file, &options, error);
}

static bool recognise(Program *program, GBytes *file, const ProgramOptions *options, GError **error)
{
    const bool is_bare = program->placing.is_bare;
    const char *kind = is_bare ? NULL : foreign_kind(file);
    if (kind != NULL)
        return FAIL(error, FB_UNUSABLE, "this file is %s, not a program that Flyback can run", kind);
    size_t loader = claimant(program->path, file);
    const bool claimed = LOADERS[loader].claims != NULL;
    if (is_bare && !claimed && program->machine == NULL)
        return FAIL(error, FB_UNUSABLE, "the file does not show which machine it is for; give --machine");
    if (!is_bare && claimed && program->machine != NULL && program->machine != LOADERS[loader].machine)
        return FAIL(error, FB_UNUSABLE, "this file is for the %s, not the %s", LOADERS[loader].machine->title,
                    program->machine->title);
    while (program->machine != NULL && LOADERS[loader].machine != program->machine)
        loader = (loader + 1) % G_N_ELEMENTS(LOADERS);
    program->machine = LOADERS[loader].machine;
    if (options->cartridge != NULL && !LOADERS[loader].has_cartridge_types)
        return FAIL(error, FB_UNUSABLE, "--cartridge is for the Atari 2600, and this is a %s's file",
                    program->machine->title);
    if (options->model != NULL &&
        (program->model = model_named(program->machine, options->model, error)) == NULL)
        return false;
    return (LOADERS[loader].finds_own_addresses || placing_expect_address(&program->placing, error)) &&
           load(loader, program, file, *options, error);
}

Program *program_load(const char *path, const ProgramOptions *options, GError **error)
{
    g_autoptr(Program) program = g_new0(Program, 1);
    program->path = g_strdup(path);
    if (options->machine != NULL && (program->machine = machine_named(options->machine, error)) == NULL)
        return NULL;
    g_autoptr(GBytes) file = file_read(path, MAX_PROGRAM_MIB, error);
    if (file == NULL || !placing_read(&program->placing, path, options->loads, options->entry, error))
        return NULL;
    if (recognise(program, file, options, error))
        return g_steal_pointer(&program);
    g_prefix_error(error, "%s: ", path);
    return NULL;
}

const FbMachine *program_machine(const char *path, const ProgramOptions *options)
{
    if (options->machine != NULL)
        return machine_named(options->machine, NULL);
    g_autoptr(GBytes) file = file_read(path, MAX_PROGRAM_MIB, NULL);
    return file != NULL ? LOADERS[claimant(path, file)].machine : NULL;
}

void program_free(Program *program)
{
    g_free(program->path);
    g_free(program->warning);
    placing_clear(&program->placing);
    g_clear_pointer(&program->image, g_bytes_unref);
    g_free(program);
}
