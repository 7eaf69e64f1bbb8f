#include "media/bbc_disc.h"

#include "media/bytes.h"

enum { CATALOGUE_SIZE = DFS_FIRST_FREE_SECTOR * DFS_SECTOR_SIZE, UNUSED_OPTIONS = 0xCC, USUAL_TRACKS = 80 };

static size_t end_of(const DfsFile *file)
{
    return (size_t)file->sector * DFS_SECTOR_SIZE + file->length;
}

static bool is_catalogue(const uint8_t *side)
{
    const unsigned sectors = dfs_sector_count(side);
    bool is_sound = side[DFS_ENTRY_BYTES] % DFS_ENTRY_SIZE == 0 && !(side[DFS_OPTIONS] & UNUSED_OPTIONS) &&
                    sectors >= DFS_FIRST_FREE_SECTOR;
    for (unsigned i = 0; is_sound && i < dfs_file_count(side); i++) {
        const DfsFile file = dfs_file(side, i);
        is_sound = g_ascii_isprint(file.directory) && file.sector >= DFS_FIRST_FREE_SECTOR &&
                   end_of(&file) <= (size_t)sectors * DFS_SECTOR_SIZE;
    }
    return is_sound;
}

bool bbc_is_disc(GBytes *file)
{
    gsize size = 0;
    const uint8_t *bytes = g_bytes_get_data(file, &size);
    return size >= CATALOGUE_SIZE && is_catalogue(bytes) && dfs_file_count(bytes) > 0 &&
           dfs_sector_count(bytes) % DFS_TRACK_SECTORS == 0 && g_ascii_isgraph(dfs_file(bytes, 0).name[0]);
}

static bool has_second_catalogue(const uint8_t *bytes, size_t size, size_t at)
{
    return size >= at + CATALOGUE_SIZE && is_catalogue(bytes + at) &&
           dfs_sector_count(bytes + at) == dfs_sector_count(bytes);
}

/* An image may stop after its last file. A file's last sector may be short, but none may be missing. */
static bool check_files(const DfsDisc *disc, unsigned side, size_t size, GError **error)
{
    const uint8_t *bytes = disc->bytes[side];
    if (bytes[DFS_ENTRY_BYTES] % DFS_ENTRY_SIZE != 0)
        return FAIL(error, FB_UNUSABLE,
                    "the catalogue is damaged: it gives its entries %u bytes, at offset &105, and each has 8",
                    bytes[DFS_ENTRY_BYTES]);
    for (unsigned i = 0; i < dfs_file_count(bytes); i++) {
        const BbcDiscFile entry = {dfs_file(bytes, i), side};
        const DfsFile *file = &entry.file;
        g_autofree char *name = bbc_disc_name(&entry);
        if (file->length > 0 && file->sector < DFS_FIRST_FREE_SECTOR)
            return FAIL(error, FB_UNUSABLE,
                        "the catalogue is damaged: file %u, \"%s\", starts at sector %u, within it", i + 1,
                        name, file->sector);
        if (file->length > 0 && end_of(file) > DFS_SIDE_SIZE)
            return FAIL(
                error, FB_UNUSABLE,
                "the catalogue is damaged: file %u, \"%s\", has %u bytes from sector %u, past the disc's end",
                i + 1, name, file->length, file->sector);
        if (file->length > 0 && end_of(file) > size)
            return FAIL(
                error, FB_UNUSABLE,
                "the image is cut off, or its catalogue damaged: it lacks %zu of the %u bytes of \"%s\"",
                MIN(end_of(file) - size, file->length), file->length, name);
    }
    return true;
}

/* A .dsd has its sides' tracks in turn, and a long .ssd one side after the other. */
bool bbc_disc_read(DfsDisc *disc, GBytes *file, bool is_named_dsd, GError **error)
{
    enum { ADFS_MARK = 0x201 };
    gsize size = 0;
    const uint8_t *bytes = g_bytes_get_data(file, &size);
    if (size < CATALOGUE_SIZE)
        return FAIL(error, FB_UNUSABLE, "the image is cut off: it has %zu bytes, and a catalogue takes 512",
                    size);
    if (size > ADFS_MARK + 4 && memcmp(bytes + ADFS_MARK, "Hugo", 4) == 0)
        return FAIL(error, FB_UNUSABLE, "this is an ADFS disc, and only DFS is emulated");
    const size_t declared = (size_t)dfs_sector_count(bytes) * DFS_SECTOR_SIZE;
    const bool is_long = size > DFS_SIDE_SIZE && !are_all_alike(bytes + DFS_SIDE_SIZE, size - DFS_SIDE_SIZE);
    const bool follows = declared % DFS_TRACK_SIZE == 0 && declared > DFS_TRACK_SIZE &&
                         has_second_catalogue(bytes, size, declared);
    const bool alternates =
        has_second_catalogue(bytes, size, DFS_TRACK_SIZE) || (!follows && (is_named_dsd || is_long));
    size_t sizes[2] = {0};
    for (size_t at = 0; at < size; at += DFS_TRACK_SIZE) {
        const size_t side = alternates ? at / DFS_TRACK_SIZE % 2 : follows && at >= declared;
        const size_t count = MIN(size - at, DFS_TRACK_SIZE);
        if (sizes[side] == DFS_SIDE_SIZE && !are_all_alike(bytes + at, size - at))
            return FAIL(error, FB_UNUSABLE, "the image has more than %d tracks of single density",
                        DFS_MOST_TRACKS);
        if (sizes[side] == DFS_SIDE_SIZE)
            break;
        memcpy(disc->bytes[side] + sizes[side], bytes + at, count);
        sizes[side] += count;
    }
    disc->sides = alternates || follows ? 2 : 1;
    disc->tracks = (uint8_t)MAX(USUAL_TRACKS, (sizes[0] + DFS_TRACK_SIZE - 1) / DFS_TRACK_SIZE);
    return check_files(disc, 0, sizes[0], error) &&
           (!is_catalogue(disc->bytes[1]) || check_files(disc, 1, sizes[1], error));
}

unsigned bbc_disc_file_count(const DfsDisc *disc, unsigned side)
{
    return side == 0 || is_catalogue(disc->bytes[side]) ? dfs_file_count(disc->bytes[side]) : 0;
}

bool bbc_disc_find(const DfsDisc *disc, const char *name, BbcDiscFile *found)
{
    found->side = g_str_has_prefix(name, ":2.") ? 1 : 0;
    name += found->side == 1 || g_str_has_prefix(name, ":0.") ? 3 : 0;
    const bool has_directory = name[0] != '\0' && name[1] == '.';
    const uint8_t *side = disc->bytes[found->side];
    const int index = dfs_find(side, *(has_directory ? name : "$"), has_directory ? name + 2 : name);
    if (index < 0 || bbc_disc_file_count(disc, found->side) == 0)
        return false;
    found->file = dfs_file(side, (unsigned)index);
    return true;
}

char *bbc_disc_name(const BbcDiscFile *found)
{
    const char directory[] = {found->file.directory, '.', '\0'};
    return g_strconcat(found->side == 1 ? ":2." : "", directory[0] != '$' ? directory : "", found->file.name,
                       NULL);
}

char *bbc_disc_describe_files(const DfsDisc *disc)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (unsigned side = 0; side < disc->sides; side++) {
        for (unsigned i = bbc_disc_file_count(disc, side); i > 0; i--) {
            g_autofree char *name = bbc_disc_name(&(BbcDiscFile){dfs_file(disc->bytes[side], i - 1), side});
            g_strv_builder_add(builder, name);
        }
    }
    g_auto(GStrv) names = g_strv_builder_end(builder);
    g_autofree char *list = g_strjoinv(", ", names);
    return names[0] != NULL ? g_strconcat("its files are ", list, NULL) : g_strdup("it has no files");
}
