/* From the assembler's image of memory to a disc that boots. */
#include "chips/dfs_disc.h"
#include "kits/bbc/emit.h"
#include "kits/binary.h"
#include "kits/ranges.h"

/* One file, !BOOT, which Shift+Break runs. Its addresses are the host's, for a machine with a Tube. */
static GBytes *make_disc(const char *title, const GByteArray *file, unsigned load, unsigned execute)
{
    enum { TRACKS = 40, SECTORS = TRACKS * DFS_TRACK_SECTORS, TITLE_SIZE = 12, IN_THE_HOST = 0xCC };
    const size_t size =
        (DFS_FIRST_FREE_SECTOR + (file->len + DFS_SECTOR_SIZE - 1) / DFS_SECTOR_SIZE) * DFS_SECTOR_SIZE;
    uint8_t *disc = g_malloc0(size);
    g_autofree char *ascii = g_str_to_ascii(title, "C");
    for (size_t i = 0; i < MIN(strlen(ascii), TITLE_SIZE); i++)
        disc[i < 8 ? i : DFS_SECTOR_SIZE + i - 8] = (uint8_t)g_ascii_toupper(ascii[i]);
    const uint8_t name[DFS_ENTRY_SIZE] = "!BOOT  $";
    const uint8_t entry[DFS_ENTRY_SIZE] = {
        (uint8_t)load,      (uint8_t)(load >> 8),      (uint8_t)execute, (uint8_t)(execute >> 8),
        (uint8_t)file->len, (uint8_t)(file->len >> 8), IN_THE_HOST,      DFS_FIRST_FREE_SECTOR};
    memcpy(disc + DFS_ENTRY_SIZE, name, sizeof name);
    memcpy(disc + DFS_SECTOR_SIZE + DFS_ENTRY_SIZE, entry, sizeof entry);
    disc[DFS_ENTRY_BYTES] = DFS_ENTRY_SIZE;
    disc[DFS_OPTIONS] = DFS_BOOT_RUN << 4 | SECTORS >> 8;
    disc[DFS_SECTORS_LOW] = (uint8_t)SECTORS;
    memcpy(disc + (size_t)DFS_FIRST_FREE_SECTOR * DFS_SECTOR_SIZE, file->data, file->len);
    return g_bytes_new_take(disc, size);
}

static void add_kit_binary(const Plan *plan, const Symbols *values, GBytes *bytes, KitOutput *output)
{
    static const EquateStyle STYLES[] = {{"fb_binary.inc", "acme, ca65 and 64tass", ";", "", " = $"},
                                         {"fb_binary_beebasm.inc", "BeebAsm", ";", "", " = &"},
                                         {0}};
    static const char *const NAMES[] = {"fb_kit",
                                        "fb_kit_end",
                                        "fb_zero_page_end",
                                        "fb_x",
                                        "fb_x_fraction",
                                        "fb_y",
                                        "fb_y_fraction",
                                        "fb_look",
                                        "fb_palette",
                                        "fb_flips",
                                        "fb_shrink",
                                        "fb_kind",
                                        "fb_state",
                                        "fb_home",
                                        "fb_dx",
                                        "fb_dy",
                                        "fb_point",
                                        "fb_camera",
                                        "fb_origin",
                                        "fb_follow",
                                        "fb_water",
                                        "fb_sky",
                                        "fb_score",
                                        "fb_tick",
                                        "fb_turns",
                                        "fb_lag",
                                        "fb_backdrop",
                                        "FB_UP",
                                        "FB_DOWN",
                                        "FB_LEFT",
                                        "FB_RIGHT",
                                        "FB_FIRE",
                                        "FB_MIRRORED",
                                        "FB_UPSIDE_DOWN",
                                        "FB_TYPE",
                                        "FB_EMPTY",
                                        "FB_SLOTS",
                                        "FB_OBJECTS",
                                        "FB_BACKDROPS",
                                        "fb_look_palettes",
                                        NULL};
    g_autoptr(GArray) names = pipeline_names(plan);
    add_binary(output, bytes, &(BinaryInterface){STYLES, NAMES}, names, values);
}

/* acme's file begins with its address, and has a gap before the starter, which the disc leaves out. */
GBytes *pipeline_package(const void *any_plan, const Symbols *values, GBytes *code, const char *title,
                         KitOutput *output, GError **error)
{
    const Plan *plan = any_plan;
    const Range image = range_between(values, NULL, "fb_image", 0);
    const Range kit = range_between(values, NULL, "fb_kit", 0);
    const Range starter = range_between(values, NULL, "fb_starter", 0);
    const uint8_t *bytes = g_bytes_get_data(code, NULL);
    const unsigned lowest = MIN(kit.start, range_between(values, NULL, "fb_game", 0).start);
    if (image.end > SCREEN_AT || g_bytes_get_size(code) != 2 + starter.end - lowest) {
        scene_fail(
            plan->scene, 0, error, FB_FALLS_SHORT,
            "the game's code sets * itself; remove that, and say where it goes with place { code = ... }");
        return NULL;
    }
    g_autoptr(GByteArray) file = g_byte_array_new();
    g_byte_array_set_size(file, lowest - image.start);
    if (file->len > 0)
        memset(file->data, 0, file->len);
    g_byte_array_append(file, bytes + 2, image.end - lowest);
    g_byte_array_append(file, bytes + 2 + starter.start - lowest, range_size(starter));
    add_kit_binary(plan, values, g_bytes_new_from_bytes(code, 2 + kit.start - lowest, range_size(kit)),
                   output);
    return make_disc(title, file, starter.start - range_size(image), starter.start);
}
