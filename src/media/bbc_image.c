#include "media/bbc_image.h"

#include "base/files.h"
#include "media/bbc_disc.h"
#include "media/bbc_firmware.h"

bool bbc_image_claims(const char *path, GBytes *file)
{
    return bbc_is_disc(file) || file_has_extension(path, "ssd") || file_has_extension(path, "dsd");
}

static bool expect_boot_file(const DfsDisc *disc, GError **error)
{
    BbcDiscFile boot;
    const bool has_file = bbc_disc_find(disc, "!BOOT", &boot);
    if (has_file && dfs_boot(disc->bytes[0]) != DFS_BOOT_NOTHING)
        return true;
    g_autofree char *files = bbc_disc_describe_files(disc);
    return FAIL(error, FB_UNUSABLE, "%s; %s%s",
                has_file ? "the disc's boot option is off" : "the disc has no !BOOT", files,
                dfs_file_count(disc->bytes[0]) > 0 ? "; --entry NAME starts one" : "");
}

/* BASIC saves its programs with an address in its own ROM, and text has none. */
static char *command_for(const DfsDisc *disc, const BbcDiscFile *found)
{
    g_autofree char *name = bbc_disc_name(found);
    const uint16_t execute = (uint16_t)found->file.execute;
    const bool has_address = execute != 0 && execute != 0xFFFF;
    const bool begins_as_basic = found->file.length > 1 && *bbc_disc_bytes(disc, found) == '\r';
    if (has_address ? execute >= BBC_PAGED && execute < BBC_OS && begins_as_basic : begins_as_basic)
        return g_strdup_printf("CHAIN\"%s\"", name);
    return g_strconcat(has_address ? "*RUN " : "*EXEC ", name, NULL);
}

static bool refuse_name(const DfsDisc *disc, const char *option, const char *name, GError **error)
{
    g_autofree char *files = bbc_disc_describe_files(disc);
    return FAIL(error, FB_UNUSABLE, "%s: there is no file \"%s\" on the disc; %s", option, name, files);
}

/* What to type at the prompt; NULL to boot the disc. */
static bool choose_command(const DfsDisc *disc, const Placing *placing, char **command, GError **error)
{
    BbcDiscFile found;
    if (placing->entry_name != NULL && bbc_disc_find(disc, placing->entry_name, &found)) {
        *command = command_for(disc, &found);
        return true;
    }
    if (placing->entry_name != NULL && placing->entry == NO_ADDRESS)
        return disc->sides > 0 ? refuse_name(disc, "--entry", placing->entry_name, error)
                               : placing_expect_address(placing, error);
    if (placing->entry >= BBC_MAIN_RAM)
        return FAIL(error, FB_UNUSABLE, "--entry needs an address in the RAM, below &8000");
    if (placing->entry != NO_ADDRESS && placing_skips_loader(placing)) {
        *command = g_strdup_printf("CALL &%X", (unsigned)placing->entry);
        return true;
    }
    return disc->sides > 0
               ? expect_boot_file(disc, error)
               : FAIL(error, FB_UNUSABLE, "plain bytes do not say where to start; give --entry ADDR");
}

static const char *why_nothing_starts(const DfsDisc *disc, const char *command)
{
    const DfsBoot boot = command == NULL ? dfs_boot(disc->bytes[0]) : DFS_BOOT_NOTHING;
    const char *typed = boot == DFS_BOOT_EXEC                                    ? "!BOOT"
                        : command != NULL && g_str_has_prefix(command, "*EXEC ") ? command + strlen("*EXEC ")
                                                                                 : NULL;
    BbcDiscFile found;
    if (typed != NULL && bbc_disc_find(disc, typed, &found)) {
        const uint8_t *text = bbc_disc_bytes(disc, &found);
        for (uint32_t left = found.file.length; left > 0 && text[left - 1] != '\r'; left--)
            if (g_ascii_isgraph(text[left - 1]))
                return "the last line of the text file is typed but never obeyed: lines must end with CR "
                       "(13), and LF alone will not do";
    }
    return boot == DFS_BOOT_LOAD
               ? "no program is started, since boot option 1 only loads !BOOT; --entry '!BOOT' runs it"
               : "no program is started; --entry NAME starts one of the disc's files";
}

static bool place_file(Beeb *beeb, const PlacedFile *asked, GError **error)
{
    PlacedFile file = *asked;
    g_autoptr(GBytes) from_disc = NULL;
    if (file.bytes == NULL && beeb->disc.sides > 0) {
        BbcDiscFile found;
        if (!bbc_disc_find(&beeb->disc, file.name, &found))
            return refuse_name(&beeb->disc, "--load", file.name, error);
        from_disc = g_bytes_new(bbc_disc_bytes(&beeb->disc, &found), found.file.length);
        file.bytes = from_disc;
        file.address = file.address != NO_ADDRESS ? file.address : (uint16_t)found.file.load;
    }
    if (!placed_file_fits(&file, 0, BBC_MAIN_RAM, error))
        return false;
    memcpy(beeb->ram + file.address, g_bytes_get_data(file.bytes, NULL), g_bytes_get_size(file.bytes));
    return true;
}

bool bbc_image_load(Program *program, GBytes *file, const ProgramOptions *options, GError **error)
{
    const Placing *placing = &program->placing;
    g_autofree BbcMedium *medium = g_new0(BbcMedium, 1);
    Beeb *beeb = &medium->start;
    g_autofree char *command = NULL;
    if ((!placing->is_bare &&
         !bbc_disc_read(&beeb->disc, file, file_has_extension(program->path, "dsd"), error)) ||
        !choose_command(&beeb->disc, placing, &command, error)) {
        if (!placing->is_bare && !bbc_image_claims(program->path, file))
            g_prefix_error(error,
                           "if this is plain code, give --load FILE@ADDR and --entry ADDR; if a disc, ");
        return false;
    }
    if (!bbc_firmware_read(medium, options->roms, error))
        return false;
    if (!bbc_boot(medium, command))
        return FAIL(error, FB_UNUSABLE, "while %s, %s", command != NULL ? "starting" : "booting",
                    beeb->stopped[0] != '\0' ? beeb->stopped : why_nothing_starts(&beeb->disc, command));
    for (size_t i = 0; i < placing->count; i++)
        if (!place_file(beeb, &placing->files[i], error))
            return false;
    if (command == NULL && placing->entry != NO_ADDRESS)
        beeb->cpu.pc = (uint16_t)placing->entry;
    program->model = BBC.models;
    program->format_name = beeb->disc.sides == 2 ? "dsd" : beeb->disc.sides == 1 ? "ssd" : "bytes";
    program->medium = (FbMedium){medium->rom, sizeof medium->rom, 0};
    program->image = g_bytes_new_take(g_steal_pointer(&medium), program->medium.size);
    return true;
}
