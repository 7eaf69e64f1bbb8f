#include "scene/tiled.h"

#include "base/files.h"
#include "scene/tiled_document.h"

/* The top bits of a tile's number. */
#define MIRRORED 0x80000000U
#define UPSIDE_DOWN 0x40000000U
#define TURNED 0x20000000U
#define NUMBER 0x0FFFFFFFU

/* Far more than a world can use. They bound the work, since a packed layer or a template is a few bytes. */
enum { MOST_SETS = 256, MOST_OBJECTS = 4096, MOST_LAID = 16 * LARGEST_MAP_SIDE * LARGEST_MAP_SIDE };

typedef struct {
    TiledMap *map;
    const char *folder;
    json_t *sets;      /* each with its own fields, and the "folder" that its pictures are named from */
    GHashTable *known; /* a tile's place in the map's list plus one, by its number */
} Reader;

static bool open_sets(const json_t *sets, const char *from, GError **error)
{
    if (json_array_size(sets) > MOST_SETS)
        return FAIL(error, FB_UNUSABLE, "it has more than the limit of %d tile sets", MOST_SETS);
    for (size_t i = 0; i < json_array_size(sets); i++) {
        json_t *set = json_array_get(sets, i);
        if (*tiled_text(set, "source") == '\0')
            continue;
        g_autofree char *path = file_resolve(from, tiled_text(set, "source"));
        g_autofree char *folder = g_path_get_dirname(path);
        json_auto_t *outside = tiled_document(path, error);
        if (outside == NULL)
            return false;
        json_object_update_missing(set, outside);
        json_object_set_new(set, "folder", json_string_nocheck(folder));
    }
    return true;
}

static void clear_colour(const Picture *picture, const char *colour)
{
    const guint64 rgb = g_ascii_strtoull(colour + (*colour == '#'), NULL, 16) & 0xFFFFFF;
    for (Rgba *pixel = picture->pixels; pixel < picture_at(picture, 0, picture->height); pixel++)
        if ((guint64)(pixel->red << 16 | pixel->green << 8 | pixel->blue) == rgb)
            *pixel = (Rgba){0};
}

/* `holder` is the set, or the tile if it has a picture to itself. */
static bool open_picture(const Reader *reader, const json_t *set, const json_t *holder, TiledTile *tile,
                         GError **error)
{
    const char *folder = json_object_get(set, "source") != NULL ? tiled_text(set, "folder") : reader->folder;
    g_autofree char *path = file_resolve(folder, tiled_text(holder, "image"));
    if (!g_hash_table_contains(reader->map->pictures, path)) {
        Picture *picture = picture_read_png(path, error);
        if (picture == NULL)
            return false;
        if (*tiled_text(holder, "transparentcolor") != '\0')
            clear_colour(picture, tiled_text(holder, "transparentcolor"));
        g_hash_table_insert(reader->map->pictures, g_strdup(path), picture);
    }
    return g_hash_table_lookup_extended(reader->map->pictures, path, (void **)&tile->path,
                                        (void **)&tile->picture);
}

static json_t *set_of(const json_t *sets, uint32_t number)
{
    json_t *set = NULL;
    for (size_t i = 0; i < json_array_size(sets); i++)
        if (tiled_number(json_array_get(sets, i), "firstgid", 1) <= number)
            set = json_array_get(sets, i);
    return set;
}

/* What the set says of that one tile; or NULL. */
static const json_t *entry_of(const json_t *set, int64_t id)
{
    const json_t *tiles = json_object_get(set, "tiles");
    for (size_t i = 0; i < json_array_size(tiles); i++)
        if (tiled_number(json_array_get(tiles, i), "id", -1) == id)
            return json_array_get(tiles, i);
    return NULL;
}

static bool find_tile(const Reader *reader, uint32_t number, TiledTile *tile, GError **error)
{
    const TiledMap *map = reader->map;
    const json_t *set = set_of(reader->sets, number);
    const int64_t id = number - tiled_number(set, "firstgid", 1);
    const json_t *holder = *tiled_text(set, "image") != '\0' ? set : entry_of(set, id);
    if (holder == NULL)
        return FAIL(error, FB_UNUSABLE, "is in no tile set");
    if (!open_picture(reader, set, holder, tile, error)) {
        g_prefix_error(error, "has no picture: ");
        return false;
    }
    const int64_t width = holder == set ? tiled_number(set, "tilewidth", 0) : tile->picture->width;
    const int64_t height = holder == set ? tiled_number(set, "tileheight", 0) : tile->picture->height;
    if (width != map->tile_width || height != map->tile_height)
        return FAIL(error, FB_UNUSABLE, "is %" PRId64 " x %" PRId64 ", and the map's cells are %u x %u",
                    width, height, map->tile_width, map->tile_height);
    const int64_t margin = holder == set ? CLAMP(tiled_number(set, "margin", 0), 0, MAX_PICTURE_SIDE) : 0;
    const int64_t gap = CLAMP(tiled_number(set, "spacing", 0), 0, MAX_PICTURE_SIDE);
    const int64_t columns = MAX((tile->picture->width - margin + gap) / (width + gap), 1);
    const int64_t x = holder == set ? margin + id % columns * (width + gap) : 0;
    const int64_t y = holder == set ? margin + id / columns * (height + gap) : 0;
    tile->box = (Box){(unsigned)x, (unsigned)y, (unsigned)width, (unsigned)height};
    return (x + width <= tile->picture->width && y + height <= tile->picture->height) ||
           FAIL(error, FB_UNUSABLE, "lies outside %s", tile->path);
}

static bool add_cell(const Reader *reader, unsigned x, unsigned y, uint32_t number, GError **error)
{
    TiledMap *map = reader->map;
    void *key = GUINT_TO_POINTER(number & NUMBER);
    if ((number & TURNED) != 0)
        return FAIL(error, FB_UNUSABLE, "is rotated, and a tile can only be flipped");
    if (map->cells->len == MOST_LAID)
        return FAIL(error, FB_UNUSABLE, "is past the limit of %d tiles in all layers", MOST_LAID);
    if (!g_hash_table_contains(reader->known, key)) {
        TiledTile tile;
        if (!find_tile(reader, number & NUMBER, &tile, error))
            return false;
        g_array_append_val(map->tiles, tile);
        g_hash_table_insert(reader->known, key, GUINT_TO_POINTER(map->tiles->len));
    }
    const TiledCell cell = {x, y, GPOINTER_TO_UINT(g_hash_table_lookup(reader->known, key)) - 1,
                            (number & MIRRORED) != 0, (number & UPSIDE_DOWN) != 0};
    g_array_append_val(map->cells, cell);
    return true;
}

static bool read_cells(const Reader *reader, const json_t *layer, GError **error)
{
    const unsigned width = reader->map->width;
    const unsigned count = width * reader->map->height;
    g_autofree uint32_t *numbers = tiled_layer_data(layer, count, error);
    for (unsigned i = 0; numbers != NULL && i < count; i++) {
        if ((numbers[i] & NUMBER) != 0 && !add_cell(reader, i % width, i / width, numbers[i], error)) {
            g_prefix_error(error, "the tile at (%u, %u) in the layer \"%s\" ", i % width, i / width,
                           tiled_text(layer, "name"));
            return false;
        }
    }
    return numbers != NULL;
}

/* The item gains what it does not say itself. Of two properties with one name, the later counts. */
static void inherit(json_t *item, const json_t *parent)
{
    static const char *const KEYS[] = {"type", "class", "name", "gid", "width", "height", "text"};
    json_t *properties = json_array();
    json_array_extend(properties, json_object_get(parent, "properties"));
    json_array_extend(properties, json_object_get(item, "properties"));
    json_object_set_new(item, "properties", properties);
    for (size_t i = 0; i < G_N_ELEMENTS(KEYS); i++) {
        const json_t *own = json_object_get(item, KEYS[i]);
        if (own == NULL || (json_is_string(own) && json_string_length(own) == 0))
            json_object_set(item, KEYS[i], json_object_get(parent, KEYS[i]));
    }
}

static void inherit_from_tile(json_t *item, const json_t *sets)
{
    const uint32_t number = (uint32_t)tiled_number(item, "gid", 0) & NUMBER;
    const json_t *set = set_of(sets, number);
    inherit(item, entry_of(set, number - tiled_number(set, "firstgid", 1)));
}

/* A template has one object, and the tile set of that if it wears a tile. */
static bool inherit_from_template(const Reader *reader, json_t *item, GError **error)
{
    g_autofree char *path = file_resolve(reader->folder, tiled_text(item, "template"));
    g_autofree char *folder = g_path_get_dirname(path);
    json_auto_t *document = tiled_document(path, error);
    json_auto_t *sets = json_array();
    json_array_extend(sets, json_object_get(document, "tilesets"));
    json_array_append(sets, json_object_get(document, "tileset"));
    if (document == NULL || !open_sets(sets, folder, error))
        return false;
    json_t *parent = json_object_get(document, "object");
    parent = parent != NULL ? parent : json_array_get(json_object_get(document, "objects"), 0);
    inherit_from_tile(parent, sets);
    inherit(item, parent);
    return true;
}

static void read_properties(TiledObject *object, const json_t *properties)
{
    for (size_t i = 0; i < json_array_size(properties); i++) {
        const json_t *property = json_array_get(properties, i);
        const char *name = tiled_text(property, "name");
        const char *text = tiled_text(property, "value");
        if (g_ascii_strcasecmp(name, "role") == 0) {
            g_free(object->role);
            object->role = g_ascii_strdown(text, -1);
        } else if (g_ascii_strcasecmp(name, "state") == 0 || g_ascii_strcasecmp(name, "count") == 0) {
            object->state = text[strspn(text, "0123456789")] != '\0'
                                ? INT_MAX
                                : (int)MIN((uint32_t)tiled_number(property, "value", 0), INT_MAX);
        }
    }
}

/* An object that wears a tile has its corner at the bottom. One that is text is a note. */
static bool add_object(const Reader *reader, json_t *item, GError **error)
{
    enum { FURTHEST = 1 << 24 };
    inherit_from_tile(item, reader->sets);
    if (*tiled_text(item, "template") != '\0' && !inherit_from_template(reader, item, error))
        return false;
    if (tiled_number(item, "visible", 1) == 0 || json_object_get(item, "text") != NULL)
        return true;
    if (reader->map->objects->len == MOST_OBJECTS)
        return FAIL(error, FB_UNUSABLE, "it has more than the limit of %d objects", MOST_OBJECTS);
    const uint32_t number = (uint32_t)tiled_number(item, "gid", 0);
    const int64_t x = tiled_number(item, "x", 0) + tiled_number(item, "width", 0) / 2;
    const int64_t y = tiled_number(item, "y", 0) + tiled_number(item, "height", 0) / (number != 0 ? -2 : 2);
    const char *key = *tiled_text(item, "type") != '\0'    ? "type"
                      : *tiled_text(item, "class") != '\0' ? "class"
                                                           : "name";
    TiledObject object = {.name = g_strdup(tiled_text(item, key)),
                          .x = (int)CLAMP(x, -FURTHEST, FURTHEST),
                          .y = (int)CLAMP(y, -FURTHEST, FURTHEST),
                          .state = -1,
                          .mirrored = (number & MIRRORED) != 0,
                          .upside_down = (number & UPSIDE_DOWN) != 0};
    read_properties(&object, json_object_get(item, "properties"));
    g_array_append_val(reader->map->objects, object);
    return true;
}

/* NOLINTNEXTLINE(misc-no-recursion): groups nest, as deep as the parsers allow */
static bool read_layers(const Reader *reader, const json_t *group, GError **error)
{
    const json_t *layers = json_object_get(group, "layers");
    for (size_t i = 0; i < json_array_size(layers); i++) {
        const json_t *layer = json_array_get(layers, i);
        const json_t *objects = json_object_get(layer, "objects");
        if (tiled_number(layer, "visible", 1) == 0)
            continue;
        if (tiled_number(layer, "offsetx", 0) != 0 || tiled_number(layer, "offsety", 0) != 0)
            return FAIL(error, FB_UNUSABLE, "the layer \"%s\" is offset from the grid",
                        tiled_text(layer, "name"));
        if ((strcmp(tiled_text(layer, "type"), "tilelayer") == 0 && !read_cells(reader, layer, error)) ||
            !read_layers(reader, layer, error))
            return false;
        for (size_t each = 0; each < json_array_size(objects); each++)
            if (!add_object(reader, json_array_get(objects, each), error))
                return false;
    }
    return true;
}

static bool read_grid(TiledMap *map, const json_t *document, GError **error)
{
    const char *orientation = tiled_text(document, "orientation");
    map->width = (unsigned)tiled_number(document, "width", 0);
    map->height = (unsigned)tiled_number(document, "height", 0);
    map->tile_width = (unsigned)tiled_number(document, "tilewidth", 0);
    map->tile_height = (unsigned)tiled_number(document, "tileheight", 0);
    if (*orientation == '\0' || map->width == 0 || map->height == 0 || map->tile_width == 0 ||
        map->tile_height == 0)
        return FAIL(error, FB_UNUSABLE, "it is not a Tiled map");
    if (strcmp(orientation, "orthogonal") != 0)
        return FAIL(error, FB_UNUSABLE, "the map is %s, and must be orthogonal", orientation);
    if (tiled_number(document, "infinite", 0) != 0)
        return FAIL(error, FB_UNUSABLE, "the map is infinite; untick that in its properties");
    return (map->width <= LARGEST_MAP_SIDE && map->height <= LARGEST_MAP_SIDE) ||
           FAIL(error, FB_UNUSABLE, "the map is %u x %u cells, and the limit is %d x %d", map->width,
                map->height, LARGEST_MAP_SIDE, LARGEST_MAP_SIDE);
}

static void clear_object(void *item)
{
    g_free(((TiledObject *)item)->name);
    g_free(((TiledObject *)item)->role);
}

TiledMap *tiled_read(const char *path, GError **error)
{
    json_auto_t *document = tiled_document(path, error);
    if (document == NULL)
        return NULL;
    g_autoptr(TiledMap) map = g_new0(TiledMap, 1);
    map->tiles = g_array_new(FALSE, FALSE, sizeof(TiledTile));
    map->cells = g_array_new(FALSE, FALSE, sizeof(TiledCell));
    map->objects = g_array_new(FALSE, FALSE, sizeof(TiledObject));
    g_array_set_clear_func(map->objects, clear_object);
    map->pictures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)picture_free);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    const Reader reader = {map, folder, json_object_get(document, "tilesets"), known};
    if (read_grid(map, document, error) && open_sets(reader.sets, folder, error) &&
        read_layers(&reader, document, error))
        return g_steal_pointer(&map);
    g_prefix_error(error, "%s: ", path);
    return NULL;
}

void tiled_free(TiledMap *map)
{
    g_array_unref(map->tiles);
    g_array_unref(map->cells);
    g_array_unref(map->objects);
    g_hash_table_unref(map->pictures);
    g_free(map);
}
