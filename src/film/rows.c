#include "film/rows.h"

#include <gio/gio.h>

/* How a row is told. From AS_EARLIER on, it is so many rows on from the one that its line had last. */
enum { AS_BEFORE, AS_NEW, AS_EARLIER };

typedef struct {
    GHashTable *kept; /* each distinct row, to its number once it is packed */
    GBytes *at[MOST_LINES][CLIP_FRAMES];
    unsigned lines;
} Sheaf;

struct Rows {
    Sheaf tracks[TRACKS];
};

void row_put(GByteArray *row, uint32_t number)
{
    uint8_t bytes[5];
    unsigned count = 0;
    for (; number >= 0x80; number >>= 7)
        bytes[count++] = (uint8_t)(number | 0x80);
    bytes[count++] = (uint8_t)number;
    g_byte_array_append(row, bytes, count);
}

GBytes *deflated(const void *bytes, size_t size)
{
    g_autoptr(GZlibCompressor) compressor = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_ZLIB, -1);
    g_autoptr(GOutputStream) memory = g_memory_output_stream_new_resizable();
    g_autoptr(GOutputStream) stream = g_converter_output_stream_new(memory, G_CONVERTER(compressor));
    g_output_stream_write_all(stream, bytes, size, NULL, NULL, NULL);
    g_output_stream_close(stream, NULL, NULL);
    return g_memory_output_stream_steal_as_bytes(G_MEMORY_OUTPUT_STREAM(memory));
}

Rows *rows_new(void)
{
    Rows *rows = g_new0(Rows, 1);
    for (Track track = 0; track < TRACKS; track++)
        rows->tracks[track].kept = g_hash_table_new(g_bytes_hash, g_bytes_equal);
    return rows;
}

void rows_set(Rows *rows, Track track, unsigned frame, unsigned line, GByteArray *row)
{
    Sheaf *sheaf = &rows->tracks[track];
    if (row->len == 0)
        return;
    g_autoptr(GBytes) bytes = g_bytes_new(row->data, row->len);
    gpointer kept = NULL;
    if (!g_hash_table_lookup_extended(sheaf->kept, bytes, &kept, NULL))
        g_hash_table_insert(sheaf->kept, kept = g_bytes_ref(bytes), NULL);
    sheaf->at[line][frame] = kept;
    sheaf->lines = MAX(sheaf->lines, line + 1);
    g_byte_array_set_size(row, 0);
}

/* The number of lines, how each row is told, and then the new rows. Row 0 is the empty one. */
static void pack_track(Sheaf *sheaf, unsigned frames, GByteArray *packed)
{
    g_autoptr(GByteArray) fresh = g_byte_array_new();
    uint32_t count = 0;
    uint32_t last = 0;
    row_put(packed, sheaf->lines);
    for (unsigned line = 0; line < sheaf->lines; line++) {
        for (unsigned frame = 0; frame < frames; frame++) {
            GBytes *row = sheaf->at[line][frame];
            uint32_t number = row != NULL ? GPOINTER_TO_UINT(g_hash_table_lookup(sheaf->kept, row)) : 0;
            if (row != NULL && number == 0) {
                g_hash_table_insert(sheaf->kept, row, GUINT_TO_POINTER(number = ++count));
                row_put(packed, AS_NEW);
                row_put(fresh, (uint32_t)g_bytes_get_size(row));
                g_byte_array_append(fresh, g_bytes_get_data(row, NULL), (unsigned)g_bytes_get_size(row));
            } else {
                row_put(packed,
                        number == last ? AS_BEFORE : AS_EARLIER + unsigned_form((int32_t)(number - last)));
            }
            last = number;
        }
    }
    g_byte_array_append(packed, fresh->data, fresh->len);
}

GBytes *rows_pack(Rows *rows, unsigned frames)
{
    g_autoptr(GByteArray) packed = g_byte_array_new();
    for (Sheaf *sheaf = rows->tracks; sheaf < rows->tracks + TRACKS; sheaf++) {
        pack_track(sheaf, frames, packed);
        g_list_free_full(g_hash_table_get_keys(sheaf->kept), (GDestroyNotify)g_bytes_unref);
        g_hash_table_unref(sheaf->kept);
    }
    g_free(rows);
    return deflated(packed->data, packed->len);
}
