#include "media/payload.h"

#include "base/files.h"
#include "media/bbc_disc.h"

GBytes *program_payload(const char *path, GError **error)
{
    g_autoptr(GBytes) file = file_read(path, MAX_PROGRAM_MIB, error);
    g_autofree DfsDisc *disc = g_new0(DfsDisc, 1);
    if (file == NULL || !bbc_is_disc(file) || !bbc_disc_read(disc, file, false, NULL))
        return g_steal_pointer(&file);
    GByteArray *bytes = g_byte_array_new();
    for (unsigned side = 0; side < disc->sides; side++) {
        for (unsigned i = bbc_disc_file_count(disc, side); i-- > 0;) {
            const BbcDiscFile found = {dfs_file(disc->bytes[side], i), side};
            g_byte_array_append(bytes, bbc_disc_bytes(disc, &found), found.file.length);
        }
    }
    return g_byte_array_free_to_bytes(bytes);
}
